//! The one argument of a level's callbacks.

use std::rc::Rc;

use orebit_abi::{Command, Document, Entry, Event, Failure, Observation, Rules};

use super::orders::Orders;
use super::{Entities, Environment, Grid, Mistake, Players, Settings};
use crate::Rng;
use crate::sys::{self, Buffer};

/// All that a level can see and change.
///
/// Reads show the world as the last tick left it. Changes are orders, which run in the order
/// given once the callback returns.
#[derive(Debug)]
pub struct World {
    /// The tiles.
    pub grid: Grid,
    /// Bots, bases, creatures and props.
    pub entities: Entities,
    /// Seats, scores and banks.
    pub players: Players,
    /// Time, rules, weather, the briefing and the end.
    pub environment: Environment,
    /// What the match was started with.
    pub settings: Settings,
    orders: Orders,
    observation: Buffer,
    events: Vec<Event>,
    failures: Vec<Failure>,
    has_rules: bool,
}

impl World {
    pub(super) fn new(settings: Settings) -> Self {
        let orders = Orders::default();
        Self {
            grid: Grid::new(orders.clone()),
            entities: Entities::new(orders.clone()),
            players: Players::new(orders.clone()),
            environment: Environment::new(orders.clone()),
            settings,
            orders,
            observation: Buffer::default(),
            events: Vec::new(),
            failures: Vec::new(),
            has_rules: false,
        }
    }

    /// Takes in the observation, and gives the last tick's mistakes.
    pub(super) fn begin(&mut self, entry: Entry) -> Vec<Mistake> {
        if !std::mem::replace(&mut self.has_rules, true) {
            // Read back rather than kept from `configure`, since `--ticks` overrides them.
            let rules = Rules::decode_known(sys::document(Document::Rules).bytes());
            let rules = Rc::new(rules.expect("the host has checked the rules"));
            self.grid.size = glam::uvec2(rules.width, rules.height).as_ivec2();
            self.entities.rules = rules.clone();
            self.environment.rules = rules;
        }
        sys::observe(&mut self.observation);
        let seen = Observation::parse(self.observation.bytes()).expect("the host gives a world");
        self.environment.tick = seen.header.tick;
        seen.players.clone_into(&mut self.players.records);
        seen.events.clone_into(&mut self.events);
        self.failures.clear();
        self.orders.set_batching(matches!(entry, Entry::Prepare | Entry::Finish));
        // A published function is shown no news: that is kept for the next tick.
        if entry == Entry::Call {
            return Vec::new();
        }
        self.orders.sort(seen.failures, self.grid.size, &mut self.failures)
    }

    pub(super) fn end(&mut self) {
        self.orders.send();
    }

    /// What happened in the last tick, in order: the kinds named in [`Rules::level_events`].
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The [attempts](Self::attempt) that failed in the last tick.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// Gives any command: an action of one of the level's own entities, or a composite.
    #[track_caller]
    pub fn order(&self, command: impl Into<Command>) {
        self.orders.push(command.into().nodes());
    }

    /// Marks the orders given inside as ones that may well fail, such as a step onto a tile that
    /// another may take first. Those that do show in [`failures`](Self::failures), and do not reach
    /// [`Level::failed`](super::Level::failed).
    pub fn attempt(&self, orders: impl FnOnce()) {
        // It returns nothing, so that a `Spawn` cannot slip out and be ordered afterwards.
        let before = self.orders.set_attempting(true);
        orders();
        self.orders.set_attempting(before);
    }

    /// Random numbers that depend only on the seed, the tick and `purpose`, so a restarted level
    /// draws the same ones. Asking twice in a tick with one purpose gives the same stream twice.
    pub fn rng(&self, purpose: u64) -> Rng {
        let of_tick = Rng::new(self.settings.seed() ^ self.environment.tick()).next_u64();
        Rng::new(Rng::new(of_tick ^ purpose).next_u64())
    }
}
