//! A scenario or a playtest being played.

use std::cell::Cell;
use std::fmt;

use orebit_core::{Match, Sender, Summary, World};
use orebit_sdk::abi::{Command, Failure, KindId, Printable, Queue, Seat, Terrain, Tile};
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

/// A [`Scenario`](crate::Scenario) or a [`Playtest`](crate::Playtest) being played. "The bot" is
/// the one in seat 1.
///
/// A panic in a bot fails the test at once. The bot's log goes to the test's output, which cargo
/// shows when the test fails.
pub struct Run {
    game: Match,
    /// A scenario's. A level is drawn with the characters that its rules give.
    legend: Option<Legend>,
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
        Self { legend: Some(legend), tick_fn, ..Self::of_level(game) }
    }

    pub(crate) fn of_level(game: Match) -> Self {
        Self { game, legend: None, tick_fn: None, log: Vec::new(), failures: Vec::new() }
    }

    /// Queues a command for a seat, as its console would. With [`Seat::LEVEL`] it is the
    /// operator's, who can do all that the level can. Each seat's run one a tick.
    ///
    /// # Panics
    /// If the command is rejected.
    #[track_caller]
    pub fn order(&mut self, seat: Seat, command: impl Into<Command>) {
        let sender = Sender::console_of(seat);
        if let Err(rejection) = self.game.submit(sender, Queue::Tick, command.into().nodes()) {
            panic!("the command was rejected: {rejection}");
        }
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
        for line in &self.game.notes(Seat::LEVEL).lines {
            println!("tick {}, the level: {}", self.tick(), Printable(line));
        }
        let failures = self.game.world().failures().iter();
        let own = failures.filter(|(sender, _)| sender.seat() == SEAT);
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

    /// Plays every tick that is left, and gives the result. It panics as [`step`](Self::step) does,
    /// and if the match has no set end.
    #[track_caller]
    pub fn run_to_end(&mut self) -> Summary {
        assert!(self.world().rules().ticks != 0, "the match has no set end: give it `ticks`");
        while !self.game.is_over() {
            self.step();
        }
        self.summary()
    }

    /// The result so far.
    pub fn summary(&self) -> Summary {
        self.game.summary()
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
    ///
    /// A playtest's has the `look` of each kind and tile tag, and otherwise `.` `#` `%` `*` and `$`.
    pub fn map(&self) -> String {
        let world = self.world();
        let Some(legend) = &self.legend else { return rows(world.size(), |at| look(world, at)) };
        draw(legend, world.size(), |at| {
            let entity = world.occupant(at).map(|e| (e.kind, e.owner, e.is_home()));
            (world.tile(at).unwrap_or_default(), entity)
        })
    }

    /// Checks that [`map`](Self::map) draws the world like this, space and line ends aside.
    ///
    /// # Panics
    /// If it does not. The message shows both maps.
    #[track_caller]
    pub fn assert_map(&self, expected: &str) {
        let expected = match &self.legend {
            Some(legend) => redraw(expected, legend),
            None => expected.split_whitespace().collect::<Vec<_>>().join("\n"),
        };
        assert!(self.map() == expected, "expected\n{expected}\nbut found, after {self:?}");
    }
}

fn rows(size: IVec2, symbol: impl Fn(IVec2) -> char) -> String {
    let row = |y| (0..size.x).map(|x| symbol(ivec2(x, y))).collect::<String>();
    (0..size.y).map(row).collect::<Vec<_>>().join("\n")
}

fn draw(legend: &Legend, size: IVec2, square: impl Fn(IVec2) -> Square) -> String {
    rows(size, |at| {
        let (tile, entity) = square(at);
        legend.symbol(tile, entity).unwrap_or('?')
    })
}

/// A map drawn again, because two symbols can mean the same.
#[track_caller]
fn redraw(text: &str, legend: &Legend) -> String {
    let map = match TextMap::parse(text, legend) {
        Ok(map) => map,
        Err(error) => panic!("the expected {error}"),
    };
    draw(legend, map.size(), |at| {
        let entity = map.entities().iter().find(|entity| entity.at == at);
        let tile = map.tiles()[(at.y * map.size().x + at.x) as usize];
        (tile, entity.map(|entity| (entity.kind, entity.owner, entity.home)))
    })
}

/// The character that the rules give to whatever is on a tile, or else to the tile.
fn look(world: &World, at: IVec2) -> char {
    let rules = world.rules();
    if let Some(entity) = world.occupant(at).or_else(|| world.within(at, IVec2::ONE).pop()) {
        return rules.kinds[usize::from(entity.kind.0)].look;
    }
    let tile = world.tile(at).unwrap_or_default();
    rules.tile_tag(tile).map_or_else(
        || match (tile.terrain(), tile.ore) {
            (Terrain::Floor, 0) => '.',
            (Terrain::Floor, _) => '$',
            (Terrain::Rock, 0) => '%',
            (Terrain::Rock, _) => '*',
            _ => '#',
        },
        |tag| tag.look,
    )
}

/// The tick, the bank and the map.
impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}, with {} in the bank:\n{}", self.tick(), self.bank(), self.map())
    }
}
