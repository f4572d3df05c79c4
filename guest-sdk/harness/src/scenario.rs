//! A match set up by hand, and the level that builds it.

use std::fmt;

use orebit_core::{Call, Entrant, HostError, Match, Plan, Script, Stop};
use orebit_sdk::abi::{Command, EntityRecord, Entry, LevelSpec, Node, Pos, Queue, Rules, Seat};
use orebit_sdk::level::{Legend, TextMap};
use orebit_sdk::{Bot, Game, Robot, Tasks, link_bot};

use crate::run::{Driven, TickFn};
use crate::{Run, mining_legend, mining_rules};

/// A match to test a bot in: a map drawn as text, under the rules of `mining`.
///
/// The bot has seat 1. [`mining_legend`] lists the map's symbols. Indentation, blank lines, line
/// ends and a byte-order mark mean nothing. No level script runs, so creatures stand still.
#[must_use]
pub struct Scenario {
    map: String,
    legend: Legend,
    rules: Rules,
    seed: u64,
    bank: u32,
    params: Vec<(String, String)>,
    rival: Entrant,
}

impl Scenario {
    /// A scenario with seed 0, an empty bank, and a rival that does nothing.
    pub fn new(map: &str) -> Self {
        Self {
            map: map.into(),
            legend: mining_legend(),
            rules: mining_rules(),
            seed: 0,
            bank: 0,
            params: Vec::new(),
            rival: Entrant::unscripted("rival"),
        }
    }

    /// Changes what the map's symbols stand for.
    pub fn legend(self, change: impl FnOnce(Legend) -> Legend) -> Self {
        Self { legend: change(self.legend), ..self }
    }

    /// Changes the rules. The map sets their width and height.
    pub fn rules(mut self, change: impl FnOnce(&mut Rules)) -> Self {
        change(&mut self.rules);
        self
    }

    /// Sets the last tick. It starts at 500.
    pub fn ticks(self, last: u64) -> Self {
        self.rules(|rules| rules.ticks = last)
    }

    /// Sets the seed, which decides the order of turns and the bots' random numbers.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the ore in the bot's bank at the start.
    pub fn bank(self, ore: u32) -> Self {
        Self { bank: ore, ..self }
    }

    /// Gives the bot a parameter.
    pub fn param(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.params.push((name.into(), value.to_string()));
        self
    }

    /// Puts a bot in seat 2.
    pub fn rival<B: Bot>(self) -> Self {
        Self { rival: Entrant::new("rival", link_bot::<B>()), ..self }
    }

    /// Builds the world, with `B` in seat 1 and tick 1 still to play.
    ///
    /// # Panics
    /// If the map or the rules are not valid. The message says where and why.
    #[track_caller]
    pub fn start<B: Bot>(self) -> Run {
        self.seat(link_bot::<B>(), None)
    }

    /// As [`start`](Self::start), with a closure as the bot's `tick`: the way to test one part of
    /// a bot.
    #[track_caller]
    pub fn drive(self, tick: impl FnMut(&Game) + 'static) -> Run {
        self.seat(link_bot::<Driven>(), Some(Box::new(tick)))
    }

    /// As [`start`](Self::start), giving each bot on the map one task, once.
    #[track_caller]
    pub fn task<F: Future + 'static>(self, mut job: impl FnMut(Robot) -> F + 'static) -> Run {
        let mut tasks = Tasks::new();
        self.drive(move |game| {
            if game.tick() == 1 {
                tasks.run(game, &mut job);
            } else {
                tasks.poll();
            }
        })
    }

    #[track_caller]
    fn seat(mut self, script: Box<dyn Script>, tick_fn: Option<TickFn>) -> Run {
        let map = match TextMap::parse(&self.map, &self.legend) {
            Ok(map) => map,
            Err(error) => panic!("{error}"),
        };
        (self.rules.width, self.rules.height) = map.size().as_uvec2().into();
        let spec = LevelSpec::new("scenario", "", 0..=2);
        let mut bot = Entrant::new("bot", script);
        for (name, value) in &self.params {
            bot = bot.param(name, value);
        }
        let level = MapLevel { rules: self.rules.encode(), commands: build(&map, self.bank) };
        match Match::start(Plan::new(&spec, self.seed), Box::new(level), vec![bot, self.rival]) {
            Ok(game) => Run::new(game, self.legend, tick_fn),
            Err(error) => panic!("{error}"),
        }
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenario").field("map", &self.map).finish_non_exhaustive()
    }
}

fn build(map: &TextMap, bank: u32) -> Vec<Command> {
    let width = map.size().x;
    // In strips, since one command cannot hold the largest map.
    let strips = (0..).step_by(256).zip(map.tiles().chunks(256 * width as usize));
    let tiles = strips.map(|(top, tiles)| {
        Command::set_tiles(Pos::new(0, top), Pos::new(width, tiles.len() as i32 / width), tiles)
    });
    let spawns = map.entities().iter().map(|entity| {
        let flags = if entity.home { EntityRecord::HOME } else { 0 };
        Node::spawn(entity.kind, entity.owner, Pos::new(entity.at.x, entity.at.y), flags, 0)
    });
    let grants = [bank / 2, bank / 2, bank % 2].map(|ore| Node::grant(Seat(1), ore as i32));
    tiles.chain([Command::bundle(spawns.chain(grants))]).collect()
}

/// A level that builds its world, and then leaves it alone.
struct MapLevel {
    rules: Vec<u8>,
    commands: Vec<Command>,
}

impl Script for MapLevel {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        if entry == Entry::Configure {
            call.reply(&self.rules);
        } else if entry == Entry::Prepare {
            let mut codes =
                self.commands.iter().map(|c| call.submit(Queue::Tick as i32, c.bytes()));
            if codes.any(|code| code != 0) {
                let advice = "the map is too large to build: raise `queue_bytes` in the rules";
                return Err(Stop::Host(HostError(advice.into())));
            }
        }
        Ok(())
    }

    fn reset(&mut self) {}
}
