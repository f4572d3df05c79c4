//! The world's state, and what can be read from it.

mod change;
mod cover;
mod damage;
mod difference;
mod entities;
mod grid;
mod hash;
mod input;
mod names;
mod player;
mod queue;
mod resolve;
mod sight;
#[cfg(feature = "store")]
pub(crate) mod snapshot;
mod statuses;
#[cfg(test)]
mod tests;
mod tick;
mod values;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::IVec2;
use orebit_abi::{
    EntityId, EntityRecord, Event, EventKind, Failure, Kind, KindId, PlayerRecord, Pos, Rules,
    RulesError, Seat, Tile, Verdict,
};

use crate::command::{MetaEvent, Sender};
use crate::random;
use change::Journal;
pub(crate) use change::Mark;
use cover::Spotted;
pub(crate) use damage::Hit;
use entities::Entities;
pub(crate) use entities::Handle;
use grid::Grid;
pub(crate) use input::Room;
pub use input::{Input, InputError, SeatError};
use names::Names;
use player::Player;
use queue::CommandQueue;
pub(crate) use resolve::Act;
use sight::Sight;
use statuses::Statuses;
use values::Values;

/// How the level ended a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the goal was met.
    pub verdict: Verdict,
    /// The player who ranks first with its team, whatever the scores, if the level named one.
    pub winner: Option<Seat>,
    /// What the level said. Untrusted.
    pub text: String,
}

/// Where a world is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Tick 0, in which the level builds the world, is still to come.
    Preparing = 0,
    /// There are ticks to play.
    Running = 1,
    /// The last tick has been played, but not the level's closing commands.
    Closing = 2,
    /// Nothing more can happen.
    Finished = 3,
}

/// A whole world: a pure function of its rules, its seed and the commands submitted to it.
///
/// ```
/// use orebit_core::abi::{Kind, KindId, Node, Pos, Queue, Rules, Seat};
/// use orebit_core::{Sender, World};
///
/// let mut rules = Rules::default();
/// rules.kinds.push(Kind::new("crate", 'c'));
/// let mut world = World::new(&rules, 7)?;
/// let spawn = Node::spawn(KindId(0), Seat::LEVEL, Pos::new(2, 3), 0, 0);
/// world.submit(Sender::Level, Queue::Tick, &[spawn]).unwrap();
/// world.step();
/// assert!(world.occupant((2, 3).into()).is_some());
/// # Ok::<(), orebit_core::abi::RulesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    // The state, which the hash covers.
    rules: Rules,
    seed: u64,
    tick: u64,
    phase: Phase,
    outcome: Option<Outcome>,
    pub(crate) grid: Grid,
    pub(crate) entities: Entities,
    names: Names,
    pub(crate) players: Vec<Player>,
    statuses: Statuses,
    values: Values,

    // Derived from the state.
    rule_bytes: Arc<[u8]>,
    rules_hash: u64,
    hash: u64,
    order_key: u64,
    pub(crate) tie_key: u64,
    pub(crate) sight: Sight,
    spotted: Spotted,
    /// Every entity that has an aura, and perhaps some that no longer exist.
    auras: BTreeSet<EntityId>,

    // Waiting for the next tick, outside the state.
    arrivals: Vec<(Seat, EventKind)>,
    instant: Vec<(Sender, CommandQueue)>,
    /// The commands of the level's `resolve`.
    resolutions: CommandQueue,

    // The latest tick's output.
    events: Vec<Event>,
    pub(crate) failures: Vec<(Sender, Failure)>,
    /// How many of the failures came before the level's `resolve`, which was shown its own.
    pub(crate) resolved_failures: usize,
    pub(crate) meta: Vec<MetaEvent>,
    /// The tiles that changed in someone's sight.
    pub(crate) changed_tiles: Vec<u32>,

    // Used within a tick.
    journal: Journal,
    touched: Vec<Handle>,
    pub(crate) hits: Vec<Hit>,
    pub(crate) heals: Vec<Hit>,
    pub(crate) acts: Vec<Act>,
    is_resolving: bool,
    pub(crate) tile_writes_left: usize,
    order: Vec<Seat>,
}

impl World {
    /// A world of bare floor with nobody in it, before tick 0.
    pub fn new(rules: &Rules, seed: u64) -> Result<Self, RulesError> {
        // Through the stored form, which checks every limit before anything large is allocated.
        Ok(Self::with_checked_rules(Rules::decode(&rules.encode())?, seed))
    }

    fn with_checked_rules(rules: Rules, seed: u64) -> Self {
        let rule_bytes = rules.encode();
        let [order_key, tie_key, ..] = random::derive(seed, "turns", 0);
        let mut world = Self {
            seed,
            tick: 0,
            phase: Phase::Preparing,
            outcome: None,
            grid: Grid::new(rules.width, rules.height),
            entities: Entities::new(seed),
            names: Names::default(),
            players: vec![Player { present: true, ..Player::default() }],
            statuses: Statuses::default(),
            values: Values::default(),
            rules_hash: hash::of_bytes(hash::Part::Rules, &rule_bytes),
            rule_bytes: rule_bytes.into(),
            hash: 0,
            order_key,
            tie_key,
            sight: Sight::new(&rules),
            spotted: Spotted::default(),
            auras: BTreeSet::new(),
            arrivals: Vec::new(),
            instant: Vec::new(),
            resolutions: CommandQueue::default(),
            events: Vec::new(),
            failures: Vec::new(),
            resolved_failures: 0,
            meta: Vec::new(),
            changed_tiles: Vec::new(),
            journal: Journal::default(),
            touched: Vec::new(),
            hits: Vec::new(),
            heals: Vec::new(),
            acts: Vec::new(),
            is_resolving: false,
            tile_writes_left: 0,
            order: Vec::new(),
            rules,
        };
        world.seal();
        world
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed. It predicts the whole match, so players must not be told it.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The latest tick that was played.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The tick that [`World::step`] plays.
    pub fn next_tick(&self) -> u64 {
        self.tick.saturating_add((self.phase != Phase::Preparing && !self.is_resolving).into())
    }

    /// Where the world is in its life.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// How the level ended the match, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The state hash as the latest tick left it.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// What happened in the latest tick, hidden things included.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The nodes that failed in the latest tick.
    pub fn failures(&self) -> &[(Sender, Failure)] {
        &self.failures
    }

    /// The meta commands that ran in the latest tick.
    pub fn meta(&self) -> &[MetaEvent] {
        &self.meta
    }

    /// The map's width and height.
    pub fn size(&self) -> IVec2 {
        IVec2::new(self.rules.width as i32, self.rules.height as i32)
    }

    /// The tile at a place on the map.
    #[inline]
    pub fn tile(&self, at: IVec2) -> Option<Tile> {
        self.grid.index(Pos::new(at.x, at.y)).map(|index| self.grid.get(index))
    }

    /// The solid entity at a place.
    pub fn occupant(&self, at: IVec2) -> Option<&EntityRecord> {
        let handle = self.grid.occupant(self.grid.index(Pos::new(at.x, at.y))?)?;
        Some(self.entities.record(handle))
    }

    /// A living entity, private attributes included.
    pub fn entity(&self, id: EntityId) -> Option<&EntityRecord> {
        self.entities.find(id).map(|handle| self.entities.record(handle))
    }

    /// Every living entity, by owner.
    pub fn entities(&self) -> impl Iterator<Item = &EntityRecord> {
        self.entities.pools.iter().flat_map(entities::Pool::records)
    }

    /// One owner's entities, in a steady order.
    pub fn owned_by(&self, owner: Seat) -> impl Iterator<Item = &EntityRecord> {
        let slots = self.entities.pools.get(owner.index()).map_or(&[][..], |pool| &pool.slots);
        slots.iter().filter(|slot| slot.body.is_alive()).map(|slot| &slot.body.record)
    }

    /// The entities in a rectangle, by id. It costs what the rectangle holds, not what the map does.
    pub fn within(&self, at: IVec2, size: IVec2) -> Vec<&EntityRecord> {
        self.search(Pos::new(at.x, at.y), Pos::new(size.x, size.y)).0
    }

    /// [`World::within`], and how many cells and entities it looked at.
    pub(crate) fn search(&self, at: Pos, size: Pos) -> (Vec<&EntityRecord>, usize) {
        let at = IVec2::from(at.xy());
        let (first, last) =
            (at.max(IVec2::ZERO), (at + IVec2::from(size.xy())).min(self.size()) - 1);
        let (mut found, mut work) = (Vec::<&EntityRecord>::new(), 0);
        if first.cmple(last).all() {
            for cell in
                self.sight.cells_between(Pos::new(first.x, first.y), Pos::new(last.x, last.y))
            {
                let residents = self.sight.residents(&self.entities, cell);
                found.extend(residents.map(|handle| self.entities.record(handle)));
                work += 1;
            }
        }
        work += found.len();
        found.retain(|record| {
            let place = IVec2::from(record.at.xy());
            place.cmpge(first).all() && place.cmple(last).all()
        });
        found.sort_unstable_by_key(|record| record.id);
        (found, work)
    }

    /// The entity with this name.
    pub fn named(&self, name: &str) -> Option<&EntityRecord> {
        self.entity(self.names.find(name)?)
    }

    /// An entity's name.
    pub fn name_of(&self, id: EntityId) -> Option<&str> {
        self.names.of(id)
    }

    /// Whether a seat sees a tile, as it does whatever the cover. The level sees the whole map.
    pub fn sees(&self, seat: Seat, at: IVec2) -> bool {
        let at = Pos::new(at.x, at.y);
        self.grid.index(at).is_some() && (seat == Seat::LEVEL || self.sight.sees(seat, at))
    }

    /// Whether a seat sees what happens on a tile: it sees the tile, and no cover is in the way.
    pub fn witnesses(&self, seat: Seat, at: IVec2) -> bool {
        self.sees(seat, at) && (seat == Seat::LEVEL || self.can_spot(seat, Pos::new(at.x, at.y)))
    }

    /// Whether a seat or an ally owns or sees an entity.
    pub fn knows(&self, seat: Seat, entity: &EntityRecord) -> bool {
        seat == Seat::LEVEL
            || self.rules.are_allies(seat, entity.owner)
            || (self.grid.index(entity.at).is_some()
                && self.has_in_sight(seat, entity.id, entity.at))
    }

    /// The standing of every seat up to the highest that has joined, from seat 1.
    pub fn players(&self) -> impl ExactSizeIterator<Item = PlayerRecord> {
        self.players.iter().enumerate().skip(1).map(|(seat, player)| PlayerRecord {
            score: player.purse.score(&self.rules),
            bank: player.purse.bank,
            seat: Seat(seat as u16),
            present: player.present.into(),
            reserved: [0; 5],
        })
    }

    /// Whether a player is in the match.
    pub fn is_present(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(|player| player.present)
    }

    /// How many bots a seat has.
    pub fn fleet(&self, seat: Seat) -> u32 {
        self.entities.pools.get(seat.index()).map_or(0, |pool| pool.units)
    }

    /// A seat's briefing, or else the one for all. Untrusted.
    pub fn briefing(&self, seat: Seat) -> &str {
        let own = self.players.get(seat.index()).map(|player| player.briefing.text());
        own.filter(|text| !text.is_empty()).unwrap_or(self.players[0].briefing.text())
    }

    pub(crate) fn rule_bytes(&self) -> &[u8] {
        &self.rule_bytes
    }

    /// How many slots a walk over an owner's entities visits.
    pub(crate) fn slots_of(&self, owner: Seat) -> usize {
        self.entities.pools.get(owner.index()).map_or(0, |pool| pool.slot_use.used as usize)
    }

    /// The kind of a living entity, or one that has been checked.
    #[inline]
    pub(crate) fn kind(&self, kind: KindId) -> &Kind {
        &self.rules.kinds[usize::from(kind.0)]
    }
}
