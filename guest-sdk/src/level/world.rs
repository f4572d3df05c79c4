//! The one argument of a level's callbacks.

use std::rc::Rc;

use orebit_abi::{
    Command, Document, Entry, Event, EventKind, Failure, Node, Observation, RefusalId, Rules,
};

use super::orders::Orders;
use super::{Act, Entities, Environment, Grid, Mistake, Players, Settings, Values};
use crate::Rng;
use crate::sys::{self, Buffer, Reader, Writer};

/// All that a level can see and change.
///
/// Reads show the world as it was when the callback began. Changes are orders, which run in the
/// order given once it returns.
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
    /// The level's own numbers.
    pub values: Values,
    /// What the match was started with.
    pub settings: Settings,
    orders: Orders,
    observation: Buffer,
    events: Vec<Event>,
    failures: Vec<Failure>,
    /// The failed attempts that `resolve` was shown. The host does not show them again.
    early_failures: Vec<Failure>,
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
            values: Values::new(orders.clone()),
            settings,
            orders,
            observation: Buffer::default(),
            events: Vec::new(),
            failures: Vec::new(),
            early_failures: Vec::new(),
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
        self.environment.flags = seen.header.flags;
        seen.values.clone_into(&mut self.values.records);
        seen.players.clone_into(&mut self.players.records);
        seen.events.clone_into(&mut self.events);
        self.failures.clear();
        self.orders.set_batching(matches!(entry, Entry::Prepare | Entry::Resolve | Entry::Finish));
        // A published function is shown no news: that is kept for the next tick.
        if entry == Entry::Call {
            return Vec::new();
        }
        self.failures.append(&mut self.early_failures);
        let mistakes = self.orders.sort(seen.failures, self.grid.size, &mut self.failures);
        if entry == Entry::Resolve {
            self.early_failures.clone_from(&self.failures);
        }
        mistakes
    }

    pub(super) fn end(&mut self) {
        self.orders.send();
        self.values.unsent.get_mut().clear();
    }

    /// Writes what it remembers from one tick to the next.
    pub(super) fn save(&self, out: &mut Writer) {
        out.one(u8::from(self.environment.has_ended()));
        out.list(&self.early_failures);
        self.orders.save(out);
    }

    pub(super) fn restore(&mut self, from: &mut Reader<'_>) -> Option<()> {
        self.environment.ended.set(from.one::<u8>()? != 0);
        self.early_failures = from.list()?.collect();
        self.orders.restore(from)
    }

    /// What happened in the last tick, in order: the kinds named in [`Rules::level_events`]. In
    /// [`resolve`](super::Level::resolve) it is what has happened so far in this tick, with every act.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The acts among [`events`](Self::events), in order.
    pub fn acts(&self) -> impl Iterator<Item = Act> {
        let acted = self.events.iter().filter(|event| event.kind() == Some(EventKind::Acted));
        acted.zip(0..).map(|(event, number)| Act::new(event, number))
    }

    /// In [`resolve`](super::Level::resolve): takes an act back. Its player pays nothing, nobody
    /// sees it, and the player gets a failure with one of [`Rules::refusals`].
    ///
    /// The player's command has run by then, with the act as a success. So the rest of an `atomic`
    /// stays done, a `branch` has taken its first side, and a `repeat` goes on.
    #[track_caller]
    pub fn refuse(&self, act: &Act, reason: RefusalId) {
        self.orders.push(&[Node::refuse(act.number, reason)]);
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
