//! Serves a pack's exports from a list of [`Level`]s.

use orebit_abi::{Document, Entry, LevelSpec, Setup, Variant};

use super::{Level, Settings, World};
use crate::sys;

/// Makes a pack of [`Level`](crate::level::Level)s: `export_levels!(Mining, Frontier);`. The first
/// is the one played when none is named.
///
/// Built for wasm, the crate exports the pack. Built natively, it gains
/// `pub fn link() -> Box<dyn Script>`, which gives the same levels, and the same hashes, to a game
/// or a test with no sandbox and no file.
#[macro_export]
macro_rules! export_levels {
    ($($level:ty),+ $(,)?) => {
        #[derive(Default)]
        struct OrebitPack($crate::sys::Pack);

        impl $crate::sys::Guest for OrebitPack {
            fn enter(&mut self, entry: $crate::abi::Entry) {
                self.0.enter(&[$($crate::sys::Listing::of::<$level>()),+], entry);
            }
        }

        $crate::export_entries!(OrebitPack:
            levels => Levels, configure => Configure, prepare => Prepare,
            animate => Animate, finish => Finish, call => Call
        );

        /// This pack of levels, linked natively: unmetered, and with the same hashes as its wasm.
        #[cfg(not(target_arch = "wasm32"))]
        pub fn link() -> ::std::boxed::Box<dyn $crate::sys::Script> {
            $crate::sys::link::<OrebitPack>()
        }
    };
}

/// One level of a pack, with its type erased.
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    spec: fn() -> LevelSpec,
    start: fn(Setup) -> Box<dyn AnyLevel>,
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
                let Some(level) = levels.iter().find(|level| (level.spec)().name == setup.level)
                else {
                    sys::refuse(&format!("this pack has no level named `{}`", setup.level))
                };
                self.0 = Some((level.start)(setup));
            }
            _ => self.0.as_mut().expect("the host configures a level first").enter(entry),
        }
    }
}

trait AnyLevel {
    fn enter(&mut self, entry: Entry);
}

struct RunningLevel<L> {
    level: L,
    world: World,
    must_resume: bool,
}

fn start<L: Level>(setup: Setup) -> Box<dyn AnyLevel> {
    let mut level = L::default();
    let must_resume = setup.restarted;
    let settings = Settings(setup);
    let rules = level.configure(&settings).unwrap_or_else(|refusal| sys::refuse(&refusal));
    sys::reply(&rules.encode());
    Box::new(RunningLevel { level, world: World::new(settings), must_resume })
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
            Entry::Finish => level.finish(world),
            _ => {}
        }
        world.end();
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
