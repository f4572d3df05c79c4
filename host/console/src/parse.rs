//! The console's grammar: one line in, one request out. Entities are found as the line is read.

use std::ops::RangeInclusive;

use orebit_abi::{
    Command, Dir, EntityId, EntityRecord, FunctionSpec, KindId, Node, Op, Pos, Seat, StatusId,
    ValueId, Variant, VariantType, VerbId,
};
use orebit_core::Natives;

use crate::Clock;
use crate::table::{Action, CommandTable, is_effect};
use crate::view::{Closeness, ConsoleView, Side};
use crate::words::{self, Word, quote};

const COUNTS: RangeInclusive<i64> = 1..=i32::MAX as i64;

/// What a line asks for.
pub(crate) enum Request {
    /// A command for the tick queue.
    Order(Command),
    /// A meta command, which can also be part of an order.
    Meta(Command),
    Clock(Node),
    Map(Option<Pos>),
    Inspect(Pos, Option<EntityId>),
    List,
    Status,
    Queue,
    Clear,
    Print(String),
    Call {
        name: String,
        published: bool,
        args: Vec<Variant>,
    },
    Restart,
    Quit,
}

type Parsed<T> = Result<T, String>;

pub(crate) struct Parser<'a> {
    pub table: &'a CommandTable<'a>,
    pub natives: &'a Natives,
    pub view: ConsoleView<'a>,
    /// What is still to be read.
    pub words: &'a [Word],
    /// Who takes the orders: the selection, unless the line has named another.
    pub actor: Option<&'a EntityRecord>,
    /// Whether the line has named the actor.
    pub named: bool,
    /// How many composites are open.
    pub depth: usize,
}

impl<'a> Parser<'a> {
    pub fn line(mut self) -> Parsed<Request> {
        let request = self.command()?;
        while self.eat(";") {}
        match self.words.first() {
            None => Ok(request),
            Some(word) if word.is("}") => Err("a `}` has no `{`".into()),
            Some(_) => Err("a line holds one command; `bundle { A; B }` runs several".into()),
        }
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.words.first().is_some_and(|word| word.is(text));
        self.words = &self.words[found.into()..];
        found
    }

    /// The next word of this command.
    fn peek(&self) -> Option<&'a Word> {
        self.words.first().filter(|word| !word.is(";") && !word.is("}"))
    }

    fn word(&mut self, what: &str) -> Parsed<&'a str> {
        let word = self.peek().ok_or_else(|| format!("{what} is missing"))?;
        self.words = &self.words[1..];
        Ok(&word.text)
    }

    fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.peek().map(|_| read(self)).transpose()
    }

    /// A command, after `ENTITY:` if it is for another than the selection.
    fn command(&mut self) -> Parsed<Request> {
        let length = words::place(self.words).map_or(1, |(_, length)| length);
        let is_echo = self.words.first().is_some_and(|word| word.is("echo"));
        if is_echo || !self.words.get(length).is_some_and(|word| word.is(":")) {
            return self.bare_command();
        }
        let actor = self.own_entity()?;
        let outer_actor = self.actor.replace(actor);
        let was_named = std::mem::replace(&mut self.named, true);
        self.eat(":");
        let request = self.bare_command();
        self.actor = outer_actor;
        self.named = was_named;
        request
    }

    fn bare_command(&mut self) -> Parsed<Request> {
        let braced = self.peek().is_some_and(|word| word.is("{"));
        let row = self.table.command(if braced { "bundle" } else { self.word("a command")? })?;
        let request = self.arguments(row.action).and_then(|request| match self.peek() {
            Some(word) => Err(format!("{} is one word too many", quote(&word.text))),
            None => Ok(request),
        });
        // The innermost command's usage is the one that helps.
        request.map_err(|cause| match cause.contains([';', '?']) {
            true => cause,
            false => format!("{cause}; usage: {}", row.usage()),
        })
    }

    fn arguments(&mut self, action: Action<'a>) -> Parsed<Request> {
        Ok(match action {
            Action::Op(op @ (Op::Bundle | Op::Atomic | Op::Branch | Op::Repeat)) => {
                Request::Order(self.composite(op)?)
            }
            Action::Op(Op::Echo) => Request::Meta(Command::echo(&self.text()?)),
            Action::Op(Op::Select) => {
                let entity = self.own_entity()?;
                self.actor = Some(entity);
                Request::Meta(Node::select(entity.id).into())
            }
            Action::Op(Op::Follow) => {
                let entity = self.optional(|parser| parser.entity(Side::Ally))?;
                Request::Meta(Node::follow(entity.map_or(EntityId::NONE, |it| it.id)).into())
            }
            Action::Op(op @ (Op::Pause | Op::Resume)) => Request::Clock(Node::new(op)),
            Action::Op(Op::Step) => Request::Clock(Node::step(self.count()?.unwrap_or(1))),
            Action::Op(Op::Rate) => {
                Request::Clock(Node::rate(self.number(1..=Clock::MAX_RATE.into())? as u32))
            }
            Action::Op(op) if is_effect(op) => Request::Order(self.effect(op)?.into()),
            Action::Op(op) => Request::Order(self.action(op)?.into()),
            Action::Verb(verb) => Request::Order(self.act(verb)?.into()),
            Action::Wait => Request::Order(match self.count()? {
                None | Some(1) => nothing(),
                Some(ticks) => Command::repeat(ticks, nothing()),
            }),
            Action::Map => Request::Map(
                self.optional(|parser| parser.spot(Side::Ally))?.map(|(place, _)| place),
            ),
            Action::Inspect => match self.optional(|parser| parser.spot(Side::Ally))? {
                Some((place, entity)) => Request::Inspect(place, entity),
                None => self.actor().map(|actor| Request::Inspect(actor.at, Some(actor.id)))?,
            },
            Action::List => Request::List,
            Action::Status => Request::Status,
            Action::Queue => Request::Queue,
            Action::Clear => Request::Clear,
            Action::Restart => Request::Restart,
            Action::Quit => Request::Quit,
            Action::Help => Request::Print(match self.optional(|parser| parser.word(""))? {
                Some(word) => self.table.help_on(word)?,
                None => self.table.help(),
            }),
            Action::Call => {
                let name = self.word("a function's name")?;
                match (self.table.function(name), self.natives.spec(name)) {
                    (Ok(row), _) => self.arguments(row.action)?,
                    // It is kept for another role, and says so itself.
                    (Err(_), Some(spec)) => self.call(spec, false)?,
                    (Err(unknown), None) => return Err(unknown),
                }
            }
            Action::Native(spec) => self.call(spec, false)?,
            Action::Published(spec) => self.call(spec, true)?,
        })
    }

    fn composite(&mut self, op: Op) -> Parsed<Command> {
        if self.depth == Command::MAX_DEPTH {
            return Err(format!("composites nest more than {} deep", Command::MAX_DEPTH));
        }
        self.depth += 1;
        let command = match op {
            Op::Repeat => Command::repeat(self.number(COUNTS)? as u32, self.child()?),
            Op::Atomic => Command::atomic(self.children(op)?),
            Op::Branch => {
                let mut parts = self.children(op)?;
                if parts.len() == 2 {
                    parts.push(nothing());
                }
                let [test, then, otherwise] = <[Command; 3]>::try_from(parts)
                    .map_err(|parts| format!("a branch has 2 or 3 parts, not {}", parts.len()))?;
                Command::branch(test, then, otherwise)
            }
            _ => Command::bundle(self.children(op)?),
        };
        self.depth -= 1;
        Ok(command)
    }

    /// Commands in braces, or else all up to the end of the line or of the braces around.
    fn children(&mut self, op: Op) -> Parsed<Vec<Command>> {
        let braced = self.eat("{");
        let actor = self.actor;
        let mut children = Vec::new();
        loop {
            while self.eat(";") {}
            if self.peek().is_none() {
                break;
            }
            children.push(self.child()?);
            if op == Op::Branch {
                // Which side runs is not known yet, so a `select` in one cannot reach the next.
                self.actor = actor;
            }
        }
        if braced && !self.eat("}") {
            return Err("a `{` is not closed; its `}` must be on the same line".into());
        }
        if !braced && children.is_empty() {
            return Err("a command is missing".into());
        }
        Ok(children)
    }

    fn child(&mut self) -> Parsed<Command> {
        match self.command()? {
            Request::Order(command) | Request::Meta(command) => Ok(command),
            _ => Err("a composite holds only orders, `echo`, `select` and `follow`".into()),
        }
    }

    fn action(&mut self, op: Op) -> Parsed<Node> {
        let view = self.view;
        let actor = self.actor()?;
        Ok(match op {
            Op::Move => Node::go(actor.id, self.direction()?),
            Op::Swap => Node::swap(actor.id, self.direction()?),
            Op::Mine => Node::mine(actor.id, self.optional(Self::direction)?),
            Op::Transfer => {
                let to = self.target(Side::Ally, "no base of yours", |entity| {
                    entity.owner == view.seat && view.kind(entity.kind).banks
                })?;
                Node::transfer(actor.id, to, self.count()?.unwrap_or(u32::MAX))
            }
            Op::Attack => {
                let target = self.target(Side::Enemy, "no enemy", |entity| {
                    let can_be_hurt = view.kind(entity.kind).health > 0 && !entity.is_home();
                    view.closeness(entity) == Closeness::Stranger && can_be_hurt
                })?;
                Node::attack(actor.id, target)
            }
            Op::Build => {
                let kind = KindId(self.one_of("a kind", view.kinds())?);
                // So that `build bot` works with a bot selected, which cannot build one.
                let able = |entity: &EntityRecord| {
                    entity.owner == view.seat && view.kind(entity.kind).can_build(kind)
                };
                let other = view.nearest(self.actor, Side::Ally, able);
                let builder = other.filter(|_| !self.named && !able(actor)).unwrap_or(actor);
                Node::build(builder.id, kind, self.optional(Self::direction)?)
            }
            Op::Aim => {
                let verb = VerbId(self.one_of("a verb", view.verbs())?);
                self.aim(verb)?
            }
            _ => {
                let verb = VerbId(self.one_of("a verb", view.verbs())?);
                self.act(verb)?
            }
        })
    }

    fn act(&mut self, verb: VerbId) -> Parsed<Node> {
        let actor = self.actor()?.id;
        let is_bare = |((x, y), _)| self.view.at(Pos::new(x, y)).is_none();
        if self.view.world.rules().revision >= 2 && words::place(self.words).is_some_and(is_bare) {
            return self.aim(verb);
        }
        let dir = self.peek().and_then(|word| Dir::from_word(&word.text));
        let target = if dir.is_some() {
            self.word("").map(|_| EntityId::NONE)?
        } else if self.peek().is_none() || self.eat("here") {
            EntityId::NONE
        } else {
            self.entity(Side::Enemy)?.id
        };
        Ok(Node::act(actor, verb, target, dir, self.verb_value()?))
    }

    fn aim(&mut self, verb: VerbId) -> Parsed<Node> {
        let actor = self.actor()?.id;
        self.peek().ok_or("a place is missing")?;
        let (place, _) = self.spot(Side::Enemy)?;
        Ok(Node::aim(actor, verb, place, self.verb_value()?))
    }

    fn verb_value(&mut self) -> Parsed<i32> {
        let value = self.optional(|parser| parser.number(i32::MIN.into()..=i32::MAX.into()))?;
        Ok(value.unwrap_or(0) as i32)
    }

    /// One of the operator's orders, which need no actor.
    fn effect(&mut self, op: Op) -> Parsed<Node> {
        let view = self.view;
        if op == Op::SetValue {
            let id = self.one_of("a value", view.values())?;
            let seat = match view.world.rules().values[usize::from(id)].per_seat {
                true => self.seat()?,
                false => Seat::LEVEL,
            };
            return Ok(Node::set_value(seat, ValueId(id), self.number(i64::MIN..=i64::MAX)?));
        }
        let entity = self.entity(if op == Op::Hurt { Side::Enemy } else { Side::Ally })?.id;
        Ok(match op {
            Op::Hurt => Node::hurt(entity, self.number(COUNTS)? as u32, EntityId::NONE),
            Op::Heal => Node::heal(entity, self.number(COUNTS)? as u32, EntityId::NONE),
            Op::SetKind => Node::set_kind(entity, KindId(self.one_of("a kind", view.kinds())?)),
            _ => {
                let status = StatusId(self.one_of("a status", view.statuses())?);
                let ticks = if self.eat("off") { Some(0) } else { self.count()? };
                Node::set_status(entity, status, ticks)
            }
        })
    }

    /// The seat before a value's number.
    fn seat(&mut self) -> Parsed<Seat> {
        if self.words.get(1).is_none_or(Word::is_mark) {
            return Err("each seat has this value, so give a seat and a number".into());
        }
        Ok(Seat(self.number(1..=self.view.world.players().len() as i64)? as u16))
    }

    fn call(&mut self, spec: &FunctionSpec, published: bool) -> Parsed<Request> {
        let mut args = Vec::new();
        while let Some(word) = self.peek() {
            let wanted = spec.params.get(args.len()).map(|&(_, kind)| kind);
            args.push(self.variant(word, wanted)?);
        }
        Ok(Request::Call { name: spec.name.clone(), published, args })
    }

    /// A value of the wanted type if it can be one, or else of the type that it looks like, which
    /// the function then refuses by name.
    fn variant(&mut self, word: &Word, wanted: Option<VariantType>) -> Parsed<Variant> {
        if wanted == Some(VariantType::Entity) {
            return Ok(Variant::Entity(self.entity(Side::Ally)?.id));
        }
        if let Some((x, y)) = self.take_place() {
            return Ok(Variant::Vector(x, y));
        }
        if word.is_mark() {
            return Err(format!("{} is out of place", quote(&word.text)));
        }
        let folded = self.word("")?.to_lowercase();
        Ok(match (&*folded, folded.parse()) {
            _ if word.quoted => Variant::Text(word.text.clone()),
            (_, Ok(number)) if wanted != Some(VariantType::Text) => Variant::Integer(number),
            ("true" | "false", _) if wanted != Some(VariantType::Text) => {
                Variant::Bool(folded == "true")
            }
            ("nil", _) if wanted != Some(VariantType::Text) => Variant::Nil,
            _ => {
                let place = words::position(&word.text, self.view.names());
                let name = place.and_then(|place| self.view.names().nth(place));
                Variant::Text(name.map_or(folded, String::from))
            }
        })
    }

    /// The rest of the line, or of a composite's part, with each run of spaces as one.
    fn text(&mut self) -> Parsed<String> {
        let mut text = String::new();
        while let Some(word) = if self.depth == 0 { self.words.first() } else { self.peek() } {
            text += if word.spaced && !text.is_empty() { " " } else { "" };
            text += &word.text;
            self.words = &self.words[1..];
        }
        if text.len() > Command::MAX_TEXT_BYTES {
            return Err(format!("the text is past the limit of {} bytes", Command::MAX_TEXT_BYTES));
        }
        Ok(text)
    }

    fn number(&mut self, range: RangeInclusive<i64>) -> Parsed<i64> {
        let word = self.word("a number")?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            format!(
                "{} is not a whole number from {} to {}",
                quote(word),
                range.start(),
                range.end()
            )
        })
    }

    fn count(&mut self) -> Parsed<Option<u32>> {
        self.optional(|parser| Ok(parser.number(COUNTS)? as u32))
    }

    fn direction(&mut self) -> Parsed<Dir> {
        let word = self.word("a direction")?;
        Dir::from_word(word).ok_or_else(|| {
            let advice = match word.parse::<usize>() {
                Ok(number) => format!("to order entity {number}, start the line with `{number}:`"),
                Err(_) => "give north, east, south or west".into(),
            };
            words::unknown(word, "a direction", Dir::ALL.iter().map(|dir| dir.name()), &advice)
        })
    }

    fn one_of(&mut self, what: &str, names: impl Iterator<Item = &'a str> + Clone) -> Parsed<u8> {
        let word = self.word(what)?;
        words::position(word, names.clone()).map(|place| place as u8).ok_or_else(|| {
            let all = names.clone().map(quote).reduce(|all, name| format!("{all}, {name}"));
            let advice = format!("this level has {}", all.as_deref().unwrap_or("none"));
            words::unknown(word, what, names, &advice)
        })
    }

    fn take_place(&mut self) -> Option<(i32, i32)> {
        let (place, length) = words::place(self.words)?;
        self.words = &self.words[length..];
        Some(place)
    }

    /// A tile, which may be empty, or an entity with its tile.
    fn spot(&mut self, side: Side) -> Parsed<(Pos, Option<EntityId>)> {
        let place = if let Some((x, y)) = self.take_place() {
            let place = Some(Pos::new(x, y)).filter(|place| place.xy() == (x, y));
            place.ok_or_else(|| format!("({x}, {y}) is off every map"))?
        } else if self.peek().is_some_and(|word| Dir::from_word(&word.text).is_some()) {
            self.actor()?.at.step(self.direction()?)
        } else {
            return self.entity(side).map(|entity| (entity.at, Some(entity.id)));
        };
        Ok((place, self.view.at(place).map(|entity| entity.id)))
    }

    fn entity(&mut self, side: Side) -> Parsed<&'a EntityRecord> {
        if let Some((x, y)) = self.take_place() {
            let there = self.view.at(Pos::new(x, y));
            return there.ok_or_else(|| format!("no entity is in sight at ({x}, {y})"));
        }
        self.view.find(self.word("an entity")?, self.actor, side)
    }

    fn own_entity(&mut self) -> Parsed<&'a EntityRecord> {
        let entity = self.entity(Side::Ally)?;
        if entity.owner != self.view.seat {
            let label = self.view.label(entity.id);
            return Err(format!("{label} is not yours; `follow` and `inspect` take any in sight"));
        }
        Ok(entity)
    }

    /// The entity that is named next, or else the nearest that passes a test.
    fn target(
        &mut self,
        side: Side,
        none: &str,
        test: impl Fn(&EntityRecord) -> bool,
    ) -> Parsed<EntityId> {
        let named = self.optional(|parser| parser.entity(side))?;
        let target = named.or_else(|| self.view.nearest(self.actor, side, test));
        target.map(|entity| entity.id).ok_or_else(|| format!("{none} is in sight"))
    }

    fn actor(&self) -> Parsed<&'a EntityRecord> {
        self.actor.ok_or_else(|| "you have nothing to give orders to; `step` plays on".into())
    }
}

/// A command that does nothing, and succeeds.
fn nothing() -> Command {
    Node::new(Op::Bundle).into()
}
