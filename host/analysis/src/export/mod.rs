//! A replay as plain data: a header, and then a line for each tick.

mod commands;
mod events;
mod known_map;
mod names;
mod rules;
mod state;
mod view;

use std::collections::BTreeMap;
use std::fmt;

use orebit_core::abi::Seat;
use orebit_core::{Playback, Record, Replay, ReplayError, Standing};
use serde::Serialize;
use serde_json::Value;

use commands::CommandNode;
use events::{Event, Failure};
use known_map::{KnownMap, Layers, Tile};
use state::{Entity, LevelValue, Outcome, Player};
use view::{View, Viewpoint};

/// The revision of the lines. Fields may be added within one.
const FORMAT: u32 = 1;

/// Why a replay cannot be exported.
#[derive(Debug)]
pub enum ExportError {
    /// It cannot be played.
    Replay(ReplayError),
    /// Nobody has this seat in any of its ticks.
    NoPlayer(Seat),
}

impl From<ReplayError> for ExportError {
    fn from(error: ReplayError) -> Self {
        Self::Replay(error)
    }
}

impl fmt::Display for ExportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Replay(error) => error.fmt(f),
            Self::NoPlayer(seat) => write!(f, "it has no player in seat {seat}"),
        }
    }
}

impl std::error::Error for ExportError {}

/// A replay being played, whole or as one seat saw it.
pub struct Export {
    playback: Playback,
    viewpoint: Viewpoint,
    map: KnownMap,
    /// Those that the latest tick changed or showed.
    tiles: Vec<Tile>,
}

#[derive(Serialize)]
struct Header<'a> {
    format: u32,
    level: &'a str,
    /// A seat is not told it, since it predicts the whole match.
    seed: Option<String>,
    settings: BTreeMap<&'a str, i64>,
    seat: Option<u16>,
    first_tick: u64,
    last_tick: u64,
    rules: Value,
    map: Layers<'a>,
}

#[derive(Serialize)]
struct Line<'a> {
    tick: u64,
    players: Vec<Player<'a>>,
    entities: Vec<Entity<'a>>,
    tiles: &'a [Tile],
    commands: Vec<CommandNode<'a>>,
    events: Vec<Event<'a>>,
    failures: Vec<Failure<'a>>,
    values: Vec<LevelValue<'a>>,
    outcome: Option<Outcome<'a>>,
}

impl Export {
    /// Plays the replay's first tick. With a `seat`, it gives only what that seat was shown.
    pub fn start(replay: &Replay, seat: Option<Seat>) -> Result<Self, ExportError> {
        let playback = Playback::seek(replay, replay.first_tick())?;
        let world = playback.world();
        if let Some(seat) = seat.filter(|&seat| seat == Seat::LEVEL || !world.is_present(seat)) {
            let mut joins = false;
            replay
                .scan(|_, record| joins |= matches!(record, Record::Join(it, _) if *it == seat))?;
            joins.then_some(()).ok_or(ExportError::NoPlayer(seat))?;
        }
        let mut viewpoint = Viewpoint::new(seat);
        viewpoint.look(world);
        let map = KnownMap::start(world, &viewpoint);
        Ok(Self { playback, viewpoint, map, tiles: Vec::new() })
    }

    /// Plays the next tick, and says whether there was one.
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        if !self.playback.step()? {
            return Ok(false);
        }
        let world = self.playback.world();
        self.viewpoint.look(world);
        self.tiles = self.map.update(world, &self.viewpoint);
        Ok(true)
    }

    /// The rules, and the map as the latest tick left it.
    pub fn header(&self) -> impl Serialize {
        let replay = self.playback.replay();
        let header = replay.header();
        let seat = self.viewpoint.seat();
        Header {
            format: FORMAT,
            level: &header.level,
            seed: seat.is_none().then(|| header.seed.to_string()),
            settings: header.settings.iter().map(|(name, value)| (&**name, *value)).collect(),
            seat: seat.map(|seat| seat.0),
            first_tick: replay.first_tick(),
            last_tick: replay.last_tick(),
            rules: rules::to_json(&header.rules),
            map: self.map.layers(),
        }
    }

    /// The latest tick.
    pub fn line(&self) -> impl Serialize {
        let world = self.playback.world();
        let rules = world.rules();
        let view: View<'_> = self.viewpoint.view(world);
        let standings: Vec<Standing> = self.playback.summary().players;
        let players = view.players.iter().zip(standings);
        let own_failures =
            world.failures().iter().filter(|(sender, _)| view.may_read(sender.seat()));
        Line {
            tick: world.tick(),
            players: players
                .map(|(it, standing)| Player::new(rules, &view, it, standing))
                .collect(),
            entities: view.entities.iter().map(|it| Entity::new(world, &view, it)).collect(),
            tiles: &self.tiles,
            commands: commands::of(rules, self.playback.log(), &view),
            events: view.events.iter().filter_map(|it| Event::new(rules, it)).collect(),
            failures: own_failures.map(|(sender, it)| Failure::new(rules, *sender, it)).collect(),
            values: view.values.iter().map(|it| LevelValue::new(rules, it)).collect(),
            outcome: world.outcome().map(Outcome::new),
        }
    }
}
