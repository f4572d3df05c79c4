//! Where a match was won: each player's ore, robots, time, failed orders and fuel.

mod columns;
mod counting;
mod json;
mod ledger;
mod measures;
mod race;
mod table;

use std::ops::RangeInclusive;

use orebit_core::abi::{Failure, KindId, Op, Rules, Seat};
use orebit_core::{Playback, Record, Replay, ReplayError};

use counting::Tick;
use ledger::{Holdings, Ledger};
use measures::{MEASURES, Measure};
use race::Race;
pub use table::Row;

/// Each player's totals, over the ticks of a replay that have been counted.
#[derive(Clone, Debug)]
pub struct Statistics {
    rules: Rules,
    /// How many seats the match began with.
    first_players: u16,
    ticks: RangeInclusive<u64>,
    /// By seat. The level has one too, which is never reported.
    ledgers: Vec<Ledger>,
    race: Race,
}

impl Statistics {
    /// Stands before a replay's first tick. In a clip, the players open with what they then have.
    pub fn new(replay: &Replay) -> Result<Self, ReplayError> {
        let mut ledgers = vec![Ledger::default()];
        if replay.first_tick() > 0 {
            let before = Playback::new(replay)?;
            let world = before.world();
            let players = world.players().zip(before.summary().players);
            ledgers.extend(
                players.map(|(player, it)| Ledger::open(&it.name, Holdings::of(world, &player))),
            );
        }
        Ok(Self {
            rules: replay.header().rules.clone(),
            first_players: replay.header().players,
            ticks: replay.first_tick()..=replay.first_tick(),
            ledgers,
            race: Race::default(),
        })
    }

    /// Adds the tick that a playback has just played. Every tick must be added, in order.
    pub fn count(&mut self, playback: &Playback) {
        let world = playback.world();
        self.ticks = *self.ticks.start()..=world.tick();
        self.ledgers.resize_with(world.players().len() + 1, Ledger::default);
        playback.log().records.iter().for_each(|record| self.count_record(record));
        Tick::of(world).enter(&mut self.ledgers);
        self.race.follow(world, *self.ticks.start(), playback.replay().last_tick());
    }

    fn count_record(&mut self, record: &Record) {
        let (Record::Join(seat, _) | Record::Fork(seat, _) | Record::Call { seat, .. }) = record
        else {
            return;
        };
        let Some(ledger) = self.ledgers.get_mut(seat.index()) else { return };
        match record {
            // One player's deeds are not the next one's.
            Record::Join(_, name) if *name != ledger.name => {
                *ledger = Ledger::open(name, ledger.now)
            }
            Record::Fork(_, script) => ledger.name.clone_from(&script.name),
            Record::Call { fuel, .. } => ledger.fuel += i128::from(*fuel),
            _ => {}
        }
    }

    /// The first tick and the latest that has been counted.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.ticks.clone()
    }

    /// Every seat up to the highest that has had a player.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (1..self.ledgers.len() as u16).map(Seat)
    }

    /// The name of the player in one of [`Self::seats`]. Untrusted.
    pub fn name(&self, seat: Seat) -> &str {
        &self.ledgers[seat.index()].name
    }

    /// The seats of the player or the team that is ahead on score, and the tick from which it has been.
    pub fn lead(&self) -> Option<(&[Seat], u64)> {
        self.race.lead.as_ref().map(|(seats, tick)| (&seats[..], *tick))
    }

    /// Those that apply to this level.
    fn measures(&self) -> impl Iterator<Item = &'static Measure> {
        MEASURES.iter().filter(|measure| (measure.applies)(&self.rules))
    }

    fn kind_name(&self, kind: KindId) -> &str {
        &self.rules.kinds[usize::from(kind.0)].name
    }

    /// An op and a reason in words, from their codes.
    fn explain(&self, (op, reason): (u8, u8)) -> (&'static str, &str) {
        let failure = Failure { op, reason, ..Failure::default() };
        (failure.op().map_or("unknown", Op::name), self.rules.explain(&failure))
    }
}
