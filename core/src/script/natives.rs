//! Native functions: rare services that scripts and consoles ask of the host by name.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use orebit_abi::{
    Attribute, Command, CueKind, EntityId, EntityRecord, FunctionSpec, Pos, Queue, Seat, Variant,
    VariantType, is_name,
};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Call;
use crate::world::World;

/// Who calls a native function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A player's script.
    Bot(Seat),
    /// The level's script.
    Level,
    /// A player's console.
    Console(Seat),
    /// Whoever runs the match.
    Operator,
}

impl Role {
    /// The seat whose sight limits what it may be told.
    pub fn seat(self) -> Seat {
        match self {
            Self::Bot(seat) | Self::Console(seat) => seat,
            Self::Level | Self::Operator => Seat::LEVEL,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bot(_) => "a bot",
            Self::Level => "the level",
            Self::Console(_) => "a player's console",
            Self::Operator => "the operator",
        })
    }
}

/// What a native function is handed. It changes the world only by submitting commands.
#[derive(Debug)]
#[non_exhaustive]
pub struct NativeCall<'a> {
    /// The whole world, fog and all: tell a player only what [`World::knows`] allows.
    pub world: &'a World,
    /// Who calls.
    pub role: Role,
    /// The arguments, which have the types that the function asked for.
    pub args: &'a [Variant],
    commands: Vec<(Queue, Vec<u8>)>,
}

impl NativeCall<'_> {
    /// Submits a command in the caller's name, and with the caller's rights.
    pub fn submit(&mut self, queue: Queue, command: impl Into<Command>) {
        self.commands.push((queue, command.into().bytes().into()));
    }

    /// The entity that an argument names, unless it is dead or hidden from the caller.
    pub fn entity(&self, argument: usize) -> Result<&EntityRecord, String> {
        let id = match self.args.get(argument) {
            Some(&Variant::Entity(id)) => id,
            _ => EntityId::NONE,
        };
        let entity =
            self.world.entity(id).filter(|entity| self.world.knows(self.role.seat(), entity));
        entity.ok_or_else(|| format!("no entity {id} is in sight"))
    }

    /// The text that an argument holds.
    pub fn text(&self, argument: usize) -> &str {
        match self.args.get(argument) {
            Some(Variant::Text(text)) => text,
            _ => "",
        }
    }
}

/// All that one call of a native function did. The log keeps it, so a re-run needs no table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NativeResult {
    /// The hash of the name and arguments that it answers.
    pub key: u64,
    /// The fuel that it cost.
    pub price: u64,
    /// The variant that it returned, encoded.
    pub value: Vec<u8>,
    /// The commands that it submitted.
    pub commands: Vec<(Queue, Vec<u8>)>,
}

/// Two functions have one name, or two names have one hash.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot register `{new}`: its name has the same hash as `{old}`")]
pub struct NameClash {
    new: String,
    old: String,
}

type Body = dyn Fn(&mut NativeCall<'_>) -> Result<Variant, String> + Send + Sync;

/// One native function.
#[derive(Clone)]
pub struct Native {
    spec: FunctionSpec,
    price: u64,
    allows: fn(Role) -> bool,
    body: Arc<Body>,
}

impl Native {
    /// A function that anyone may call for 1,000 fuel. An `Err` reaches the caller as an error value.
    pub fn new(
        name: &str,
        help: &str,
        params: &[(&str, VariantType)],
        body: impl Fn(&mut NativeCall<'_>) -> Result<Variant, String> + Send + Sync + 'static,
    ) -> Self {
        let spec = FunctionSpec::new(name, help, params);
        Self { spec, price: 1000, allows: |_| true, body: Arc::new(body) }
    }

    /// Sets its price in fuel.
    pub fn price(self, price: u64) -> Self {
        Self { price, ..self }
    }

    /// Keeps it for the roles that pass a test.
    pub fn only_for(self, allows: fn(Role) -> bool) -> Self {
        Self { allows, ..self }
    }

    fn call(&self, call: &mut NativeCall<'_>) -> Result<Variant, String> {
        let name = &self.spec.name;
        if !(self.allows)(call.role) {
            return Err(format!("{name}: {} may not call it", call.role));
        }
        check_arguments(&self.spec, call.args)?;
        (self.body)(call).map_err(|cause| format!("{name}: {cause}"))
    }
}

impl fmt::Debug for Native {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spec.fmt(f)
    }
}

/// Checks the count and the types of arguments. The error names the function and the argument.
pub(crate) fn check_arguments(spec: &FunctionSpec, args: &[Variant]) -> Result<(), String> {
    let FunctionSpec { name, params, .. } = spec;
    if args.len() != params.len() {
        let list: Vec<String> =
            params.iter().map(|(param, kind)| format!("{param}: {kind}")).collect();
        return Err(format!(
            "{name}({}) takes {} argument(s), not {}",
            list.join(", "),
            params.len(),
            args.len()
        ));
    }
    match params.iter().zip(args).zip(1..).find(|(((_, kind), arg), _)| arg.type_of() != *kind) {
        Some((((param, kind), arg), place)) => Err(format!(
            "{name}: argument {place} (`{param}`) must be {kind}, not {}",
            arg.type_of()
        )),
        None => Ok(()),
    }
}

/// As much of a caller's text as an error repeats. Errors are logged, so they must stay short.
fn quoted(text: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(&text[..text.len().min(64)])
}

pub(super) fn request_key(name: &[u8], args: &[u8]) -> u64 {
    xxh3_64_with_seed(args, xxh3_64(name))
}

/// The table of native functions, keyed by the hashes of their names. The default holds the
/// standard ones.
#[derive(Clone, Debug)]
pub struct Natives(BTreeMap<u32, Native>);

impl Natives {
    fn key(name: &[u8]) -> u32 {
        xxh3_64(name) as u32
    }

    /// Adds a function.
    pub fn register(&mut self, native: Native) -> Result<(), NameClash> {
        let key = Self::key(native.spec.name.as_bytes());
        if let Some(old) = self.0.get(&key) {
            return Err(NameClash { new: native.spec.name, old: old.spec.name.clone() });
        }
        self.0.insert(key, native);
        Ok(())
    }

    fn find(&self, name: &[u8]) -> Option<&Native> {
        self.0.get(&Self::key(name)).filter(|native| native.spec.name.as_bytes() == name)
    }

    /// The function with this name, whoever may call it.
    pub fn spec(&self, name: &str) -> Option<&FunctionSpec> {
        self.find(name.as_bytes()).map(|native| &native.spec)
    }

    /// The functions that a role may call, by name.
    pub fn specs(&self, role: Role) -> Vec<&FunctionSpec> {
        let allowed = self.0.values().filter(|native| (native.allows)(role));
        let mut specs: Vec<_> = allowed.map(|native| &native.spec).collect();
        specs.sort_by_key(|spec| &spec.name);
        specs
    }

    pub(crate) fn answer(
        &self,
        world: &World,
        role: Role,
        name: &[u8],
        args: &[u8],
    ) -> NativeResult {
        let native = self.find(name);
        let (shown, list) = (quoted(name), Variant::decode(args));
        let mut call = NativeCall {
            world,
            role,
            args: list.as_deref().unwrap_or_default(),
            commands: Vec::new(),
        };
        let result = match native {
            None => Err(format!("there is no native function named `{shown}`")),
            Some(_) if list.is_err() => {
                Err(format!("{shown}: the arguments are not a list of variants"))
            }
            Some(native) => native.call(&mut call),
        };
        let mut value = Variant::encode(&[result.unwrap_or_else(Variant::Error)]);
        let bytes: usize = call.commands.iter().map(|(_, command)| command.len()).sum();
        if value.len() + bytes > Call::MAX_REPLY_BYTES {
            call.commands.clear();
            value = Variant::encode(&[Variant::Error(format!(
                "{shown}: its result is too large to log"
            ))]);
        }
        let price = native.map_or(0, |native| native.price);
        NativeResult { key: request_key(name, args), price, value, commands: call.commands }
    }
}

impl Default for Natives {
    fn default() -> Self {
        let (entity, name) = (("entity", VariantType::Entity), ("name", VariantType::Text));
        let standard = [
            Native::new("get-object-pos", "where an entity stands", &[entity], get_object_pos),
            Native::new("find-object", "the entity with a name, or nil", &[name], find_object),
            Native::new(
                "get-attribute",
                "an entity's health, cargo or attribute",
                &[entity, name],
                get_attribute,
            ),
            Native::new(
                "animate-object",
                "play a named animation on an entity",
                &[entity, name],
                animate_object,
            ),
        ];
        Self(
            standard
                .into_iter()
                .map(|native| (Self::key(native.spec.name.as_bytes()), native))
                .collect(),
        )
    }
}

fn get_object_pos(call: &mut NativeCall<'_>) -> Result<Variant, String> {
    let (x, y) = call.entity(0)?.at.xy();
    Ok(Variant::Vector(x, y))
}

fn find_object(call: &mut NativeCall<'_>) -> Result<Variant, String> {
    let found =
        call.world.named(call.text(0)).filter(|entity| call.world.knows(call.role.seat(), entity));
    Ok(found.map_or(Variant::Nil, |entity| Variant::Entity(entity.id)))
}

fn get_attribute(call: &mut NativeCall<'_>) -> Result<Variant, String> {
    let (entity, name) = (call.entity(0)?, call.text(1));
    let attribute = call.world.rules().attribute_named(name);
    Ok(Variant::Integer(
        match attribute
            .ok_or_else(|| format!("there is no attribute `{}`", quoted(name.as_bytes())))?
        {
            Attribute::HEALTH => entity.health.into(),
            Attribute::CARGO => entity.cargo.into(),
            own if call.role.seat() == Seat::LEVEL || call.world.is_public(own) => {
                entity.attributes[usize::from(own.0)].into()
            }
            _ => return Err(format!("the attribute `{name}` is private to the level")),
        },
    ))
}

/// Instant, so that it takes no turn from the caller's tick queue.
fn animate_object(call: &mut NativeCall<'_>) -> Result<Variant, String> {
    let (id, name) = (call.entity(0)?.id, call.text(1));
    if !is_name(name) {
        return Err(format!("`{}` is not a one-word name", quoted(name.as_bytes())));
    }
    call.submit(Queue::Instant, Command::cue(CueKind::Animation, name, id, Pos::default(), 0));
    Ok(Variant::Nil)
}
