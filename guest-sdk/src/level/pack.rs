//! Serves a pack's exports from a list of [`Level`]s.

use orebit_abi::{Document, Entry, LevelSpec, Rules, Setup, Variant};

use super::{Level, Settings, World};
use crate::sys::{self, Reader, Writer};

/// Makes a pack of [`Level`](crate::level::Level)s: `export_levels!(Mining, Frontier);`. The first
/// is the one played when none is named.
///
/// Built for wasm, the crate exports the pack. Built natively, or with the SDK's feature `link`, it gains
/// `pub fn link() -> Box<dyn Script>`, which gives the same levels, and the same hashes, to a game
/// or a test with no sandbox and no file.
#[macro_export]
macro_rules! export_levels {
    ($($level:ty),+ $(,)?) => {
        #[derive(Default)]
        struct OrebitPack($crate::sys::Pack);

        impl OrebitPack {
            const LEVELS: &'static [$crate::sys::Listing] = &[$($crate::sys::Listing::of::<$level>()),+];
        }

        impl $crate::sys::Guest for OrebitPack {
            fn enter(&mut self, entry: $crate::abi::Entry) {
                self.0.enter(Self::LEVELS, entry);
            }

            fn save(&self) -> ::std::option::Option<::std::vec::Vec<u8>> {
                self.0.save()
            }

            fn restore(saved: &[u8]) -> ::std::result::Result<Self, ::std::string::String> {
                $crate::sys::Pack::restore(Self::LEVELS, saved).map(Self)
            }
        }

        $crate::export_entries!(OrebitPack:
            levels => Levels, configure => Configure, prepare => Prepare,
            animate => Animate, resolve => Resolve, finish => Finish, call => Call
        );

        $crate::if_linked! {
            /// This pack of levels, linked natively: unmetered, and with the same hashes as its wasm.
            pub fn link() -> ::std::boxed::Box<dyn $crate::sys::Script> {
                $crate::sys::link::<OrebitPack>()
            }
        }
    };
}

/// A level and its rules, or why it refuses its settings.
type Configured = Result<(Box<dyn AnyLevel>, Rules), String>;

/// One level of a pack, with its type erased.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    spec: fn() -> LevelSpec,
    start: fn(Settings) -> Configured,
}

impl Listing {
    /// The listing of `L`.
    pub const fn of<L: Level>() -> Self {
        Self { spec: || L::spec().listed, start: start::<L> }
    }
}

/// A pack's state: the level being played, once one is chosen.
#[derive(Default)]
pub struct Pack(Option<Box<dyn AnyLevel>>);

impl Pack {
    /// Runs one export.
    pub fn enter(&mut self, levels: &[Listing], entry: Entry) {
        match entry {
            Entry::Levels => {
                let specs = levels.iter().map(|level| (level.spec)()).collect();
                sys::reply(&LevelSpec::encode_pack(specs));
            }
            Entry::Configure => {
                let setup = Setup::decode(sys::document(Document::Setup).bytes());
                let setup = setup.expect("the host gives a setup");
                let map = sys::text(Document::Map);
                let configured = configure(levels, Settings { setup, map });
                let (level, rules) = configured.unwrap_or_else(|refusal| sys::refuse(&refusal));
                sys::reply(&rules.encode());
                self.0 = Some(level);
            }
            _ => self.0.as_mut().expect("the host configures a level first").enter(entry),
        }
    }

    /// Its state between ticks, if its level can be saved.
    pub fn save(&self) -> Option<Vec<u8>> {
        self.0.as_ref()?.save()
    }

    /// The pack that gave these bytes.
    pub fn restore(levels: &[Listing], saved: &[u8]) -> Result<Self, String> {
        let mut from = Reader(saved);
        let settings = read_settings(&mut from).ok_or(Reader::DAMAGED)?;
        let (mut level, _) = configure(levels, settings)?;
        level.restore(&mut from)?;
        Ok(Self(Some(level)))
    }
}

fn configure(levels: &[Listing], settings: Settings) -> Configured {
    let name = &settings.setup.level;
    let level = levels.iter().find(|level| (level.spec)().name == *name);
    let level = level.ok_or_else(|| format!("this pack has no level named `{name}`"))?;
    (level.start)(settings)
}

fn write_settings(settings: &Settings, out: &mut Writer) {
    out.list(&settings.setup.encode());
    out.one(u8::from(settings.map.is_some()));
    out.list(settings.map().unwrap_or_default().as_bytes());
}

fn read_settings(from: &mut Reader<'_>) -> Option<Settings> {
    let setup = Setup::decode(from.bytes()?).ok()?;
    let has_map = from.one::<u8>()? != 0;
    let map = str::from_utf8(from.bytes()?).ok()?;
    Some(Settings { setup, map: has_map.then(|| map.into()) })
}

trait AnyLevel {
    fn enter(&mut self, entry: Entry);
    fn save(&self) -> Option<Vec<u8>>;
    /// Reads what follows the settings in the bytes that `save` gave.
    fn restore(&mut self, from: &mut Reader<'_>) -> Result<(), String>;
}

struct RunningLevel<L> {
    level: L,
    world: World,
    must_resume: bool,
}

fn start<L: Level>(settings: Settings) -> Configured {
    let mut level = L::default();
    let rules = level.configure(&settings)?;
    let must_resume = settings.setup.restarted;
    Ok((Box::new(RunningLevel { level, world: World::new(settings), must_resume }), rules))
}

impl<L: Level> AnyLevel for RunningLevel<L> {
    fn enter(&mut self, entry: Entry) {
        let Self { level, world, must_resume } = self;
        let mistakes = world.begin(entry);
        if std::mem::take(must_resume) {
            level.resume(world);
        }
        if entry == Entry::Call {
            // Its orders wait for the next tick's: the queue gives up only one command a tick, so
            // a second would leave the level a tick behind for good.
            return sys::reply(&Variant::encode(&[answer(level, world)]));
        }
        for mistake in mistakes {
            level.failed(world, &mistake);
        }
        match entry {
            Entry::Prepare => level.prepare(world),
            Entry::Animate => level.animate(world),
            Entry::Resolve => level.resolve(world),
            Entry::Finish => level.finish(world),
            _ => {}
        }
        world.end();
    }

    fn save(&self) -> Option<Vec<u8>> {
        let mut out = Writer::default();
        write_settings(&self.world.settings, &mut out);
        self.world.save(&mut out);
        out.list(&self.level.save()?);
        Some(out.0)
    }

    fn restore(&mut self, from: &mut Reader<'_>) -> Result<(), String> {
        // A match is saved only after a tick, so the level has resumed if it had to.
        self.must_resume = false;
        self.world.restore(from).ok_or(Reader::DAMAGED)?;
        self.level.restore(from.bytes().ok_or(Reader::DAMAGED)?)
    }
}

fn answer<L: Level>(level: &mut L, world: &World) -> Variant {
    let request = Variant::decode(sys::document(Document::Request).bytes()).unwrap_or_default();
    let [Variant::Text(name), args @ ..] = &request[..] else {
        return Variant::Error("the request names no function".into());
    };
    let spec = L::spec();
    match spec.listed.functions.iter().position(|function| function.name == *name) {
        Some(place) => spec.bodies[place](level, world, args),
        None => Variant::Error(format!("`{}` publishes no function `{name}`", spec.listed.name)),
    }
}
