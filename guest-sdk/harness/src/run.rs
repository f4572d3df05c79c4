//! A scenario being played.

use std::cell::Cell;
use std::fmt;

use orebit_core::{Match, Sender, World};
use orebit_sdk::abi::{Failure, KindId, Printable, Seat, Tile};
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::{Legend, TextMap};
use orebit_sdk::{Bot, Entity, Game, Params};

const SEAT: Seat = Seat(1);

/// A tile, and the kind, owner and home flag of the entity on it.
type Square = (Tile, Option<(KindId, Seat, bool)>);

pub(crate) type TickFn = Box<dyn FnMut(&Game)>;

thread_local! {
    /// The closure of the run that is stepping. The core makes a bot from its type alone.
    static LENT_TICK: Cell<Option<TickFn>> = const { Cell::new(None) };
}

/// The bot that a closure drives.
pub(crate) struct Driven(TickFn);

impl Bot for Driven {
    fn new(_: &Game, _: &mut Params) -> Self {
        Self(LENT_TICK.take().expect("a run lends its closure for its first tick"))
    }

    fn tick(&mut self, game: &Game) {
        self.0(game);
    }
}

/// A [`Scenario`](crate::Scenario) being played.
///
/// A panic in a bot fails the test at once. The bot's log goes to the test's output, which cargo
/// shows when the test fails.
pub struct Run {
    game: Match,
    legend: Legend,
    tick_fn: Option<TickFn>,
    log: Vec<String>,
    failures: Vec<Failure>,
}

impl Run {
    #[track_caller]
    pub(crate) fn new(game: Match, legend: Legend, tick_fn: Option<TickFn>) -> Self {
        if let Some(reason) = game.world().failures().first().and_then(|(_, f)| f.reason()) {
            panic!("an entity of the map cannot be placed: {reason}");
        }
        Self { game, legend, tick_fn, log: Vec::new(), failures: Vec::new() }
    }

    /// Plays one tick.
    ///
    /// # Panics
    /// If a bot panics or refuses its parameters, or the last tick has been played.
    #[track_caller]
    pub fn step(&mut self) {
        let last = self.tick();
        assert!(!self.game.is_over(), "the match ended on tick {last}: see `Scenario::ticks`");
        LENT_TICK.set(self.tick_fn.take());
        if let Err(error) = self.game.step() {
            panic!("{error}");
        }
        for line in &self.game.notes(SEAT).lines {
            println!("tick {}: {}", self.tick(), Printable(line));
            self.log.push(line.clone());
        }
        let failures = self.game.world().failures().iter();
        let own = failures.filter(|(sender, _)| *sender == Sender::Script(SEAT));
        self.failures.extend(own.map(|(_, failure)| failure));
        if let Some(report) = self.game.summary().players.iter().find_map(|p| p.faults.first()) {
            crate::report(report.tick, &report.fault);
        }
    }

    /// Plays so many ticks. It panics as [`step`](Self::step) does.
    #[track_caller]
    pub fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.step();
        }
    }

    /// Plays until a condition holds, and gives the tick.
    ///
    /// # Panics
    /// If it does not hold within `ticks` more ticks. The message shows the map.
    #[track_caller]
    pub fn run_until(&mut self, ticks: u64, mut condition: impl FnMut(&Self) -> bool) -> u64 {
        let end = self.tick().saturating_add(ticks);
        while !condition(self) {
            assert!(self.tick() < end, "the condition still does not hold after {self:?}");
            self.step();
        }
        self.tick()
    }

    /// The latest tick that was played.
    pub fn tick(&self) -> u64 {
        self.world().tick()
    }

    /// The whole world, with no fog.
    pub fn world(&self) -> &World {
        self.game.world()
    }

    /// The ore in the bot's bank.
    pub fn bank(&self) -> i64 {
        self.world().players().next().map_or(0, |player| player.bank)
    }

    /// The bot's living units. Those on the map at the start come in reading order.
    pub fn bots(&self) -> Vec<Entity> {
        let world = self.world();
        let own = self.world().owned_by(SEAT);
        own.filter(|e| world.rules().kinds[usize::from(e.kind.0)].unit).map(Entity::from).collect()
    }

    /// Every line that the bot has logged.
    pub fn log(&self) -> &[String] {
        &self.log
    }

    /// Every order of the bot's that has failed.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// The world as text, in the scenario's legend. A tile that no symbol matches exactly gets the
    /// nearest of its terrain, and a symbol with ore only if it has some.
    pub fn map(&self) -> String {
        let world = self.world();
        self.draw(world.size(), |at| {
            let entity = world.occupant(at).map(|e| (e.kind, e.owner, e.is_home()));
            (world.tile(at).unwrap_or_default(), entity)
        })
    }

    fn draw(&self, size: IVec2, look: impl Fn(IVec2) -> Square) -> String {
        let symbol = |at| {
            let (tile, entity) = look(at);
            self.legend.symbol(tile, entity).unwrap_or('?')
        };
        let row = |y| (0..size.x).map(|x| symbol(ivec2(x, y))).collect::<String>();
        (0..size.y).map(row).collect::<Vec<_>>().join("\n")
    }

    /// Checks that [`map`](Self::map) draws the world like this, space and line ends aside.
    ///
    /// # Panics
    /// If it does not. The message shows both maps.
    #[track_caller]
    pub fn assert_map(&self, expected: &str) {
        let map = match TextMap::parse(expected, &self.legend) {
            Ok(map) => map,
            Err(error) => panic!("the expected {error}"),
        };
        // Drawn again, because two symbols can mean the same.
        let expected = self.draw(map.size(), |at| {
            let entity = map.entities().iter().find(|entity| entity.at == at);
            let tile = map.tiles()[(at.y * map.size().x + at.x) as usize];
            (tile, entity.map(|entity| (entity.kind, entity.owner, entity.home)))
        });
        assert!(self.map() == expected, "expected\n{expected}\nbut found, after {self:?}");
    }
}

/// The tick, the bank and the map.
impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}, with {} in the bank:\n{}", self.tick(), self.bank(), self.map())
    }
}
