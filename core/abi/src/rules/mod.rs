//! Every number and limit of a game. The level returns them before the world exists.

mod appearance;
mod records;
mod status;
mod team;
mod value;

use alloc::string::String;
use alloc::vec::Vec;

pub use appearance::{Appearance, Ink, Sprite, TileTag};
use records::{Row, table};
pub use records::{RuleRecord, RulesError};
pub use status::{Abilities, Status};
pub use team::Team;
pub use value::{ValueSpec, Visibility};

use crate::{Attribute, Failure, KindId, Op, Reason, RefusalId, StatusId, ValueId, VerbId};

table! {
    /// The rules of a match. Start from `Rules::default()`, and set what differs.
    ///
    /// Whatever is marked "Revision 2" needs [`revision`](Self::revision) to be 2.
    pub struct Rules, first revision up to 28 {
        /// The kinds of entity, at most 32. A [`KindId`] is a place in this list.
        kinds: Vec<Kind>,
        /// The level's own actions, at most 32. A [`VerbId`] is a place in this list.
        verbs: Vec<Verb>,
        /// The level's own numbers on each entity, at most [`Attribute::COUNT`].
        attributes: Vec<AttributeSpec>,
        /// The teams, at most 32. With none, each player plays alone. Revision 2.
        teams: Vec<Team>,
        /// What can change one entity's abilities, at most 32. Revision 2.
        statuses: Vec<Status>,
        /// The level's own numbers for the world and for each seat, at most 256. Revision 2.
        values: Vec<ValueSpec>,
        /// The reasons for which the level may refuse an act, at most 128. Revision 2.
        refusals: Vec<RefusalSpec>,
        /// What tiles' tags are called and how they are drawn, at most 256. Revision 2.
        tile_tags: Vec<TileTag>;
        /// The map's width in tiles.
        1 width: u32 = 64, 1..=4096;
        /// The map's height in tiles.
        2 height: u32 = 64, 1..=4096;
        /// The last tick, or 0 for a match with no set end.
        3 ticks: u64 = 500, 0..=i64::MAX;
        /// The side of a cell of sight, in tiles. An entity sees the 3×3 cells around its own.
        4 cell: u32 = 4, 2..=64;
        /// The highest seat.
        5 max_players: u32 = 1024, 0..=1024;
        /// The most entities alive at once.
        6 max_entities: u32 = 1_000_000, 0..=1_000_000;
        /// The fleet at which a player can build no more units.
        7 max_fleet: u32 = 1_000_000, 0..=1_000_000;
        /// The [`EventKind::bit`](crate::EventKind::bit)s of the events that the level is sent.
        8 level_events: u32 = 0, 0..=0xffff_ffff;
        /// The action points for a move or a swap.
        9 move_points: u32 = 1, 0..=255;
        /// The same, for an entity that is over half loaded.
        10 loaded_move_points: u32 = 2, 0..=255;
        /// The action points for mining.
        11 mine_points: u32 = 2, 0..=255;
        /// The action points that a giver pays for a transfer.
        12 transfer_points: u32 = 1, 0..=255;
        /// The action points that a receiver pays, unless it banks the ore.
        13 receive_points: u32 = 1, 0..=255;
        /// The action points for an attack.
        14 attack_points: u32 = 1, 0..=255;
        /// The action points for building.
        15 build_points: u32 = 1, 0..=255;
        /// Mining takes a tile's ore divided by this, rounded up.
        16 mine_divisor: u32 = 4, 1..=1_000_000;
        /// How many steps from its builder a new entity may appear.
        17 build_reach: u32 = 4, 1..=7;
        /// A player's budget of fuel for each tick, before its units are counted.
        18 fuel_per_tick: u64 = 10_000_000, 1..=1_000_000_000;
        /// What each living unit adds to the budget.
        19 fuel_per_unit: u64 = 20_000, 0..=10_000_000;
        /// The hard cap on one call of a bot, in budgets.
        20 hard_cap_budgets: u32 = 10, 1..=100;
        /// The hard cap on one call of the level, before the map is counted.
        21 level_fuel: u64 = 100_000_000, 1..=10_000_000_000;
        /// What each tile of the map adds to the level's hard cap.
        22 level_fuel_per_tile: u64 = 2_000, 0..=100_000;
        /// The ticks from a bot's fault to its restart.
        23 restart_ticks: u32 = 10, 1..=1_000_000;
        /// The most memory that a bot may have, in pages of 64 KiB.
        24 memory_pages: u32 = 1024, 1..=16_384;
        /// The most memory that the level may have, in pages of 64 KiB.
        25 level_memory_pages: u32 = 1024, 1..=16_384;
        /// The most commands in one queue.
        26 queue_commands: u32 = 1024, 1..=65_536;
        /// The most bytes in one queue. A player gets 128 more for each unit, and the level 128
        /// more for each entity and 16 for each tile.
        27 queue_bytes: u32 = 1 << 20, 1024..=64 << 20;
        /// The most bytes of log and drawings from one script in one tick.
        28 log_bytes: u32 = 16 << 10, 0..=1 << 20;
        /// The revision of the world's behaviour. The second adds rules and commands, and bounds
        /// each player's [work](Self::work_per_tick).
        29 revision: u32 = 1, 1..=0xffff;
        /// Whether the level's `resolve` is called. Revision 2.
        30 resolves: bool = false, 0..=1;
        /// Whether attacks and auras hurt the other seats of one's own team. Revision 2.
        31 friendly_fire: bool = false, 0..=1;
        /// The [`Terrain::bit`](crate::Terrain::bit)s of the terrains that hide the entities behind
        /// them, and their events. Revision 2.
        32 blocks_sight: u32 = 0, 0..=7;
        /// The [`Terrain::bit`](crate::Terrain::bit)s of the terrains that stop attacks and verbs.
        /// Revision 2.
        33 blocks_shots: u32 = 0, 0..=7;
        /// Whether a player's bank counts towards its score. Revision 2.
        34 bank_scores: bool = true, 0..=1;
        /// The work that a player's commands may cause in one tick, before its units are counted.
        /// Each node is 1, whether or not it runs, and a `build` is 16. Revision 2.
        35 work_per_tick: u32 = 1024, 1..=1_000_000_000;
        /// What each living unit adds to that work. Revision 2.
        36 work_per_unit: u32 = 32, 0..=1_000_000;
    }
}

table! {
    /// A kind of entity. The default is a solid prop that does nothing and cannot be hurt.
    pub struct Kind, first revision up to 18, with appearance {
        /// What it is called. Must pass [`is_name`](crate::is_name).
        name: String,
        /// How a viewer draws it. Revision 2.
        appearance: Appearance;
        /// Its character on a text map: visible ASCII.
        1 look: char = '?', 33..=126;
        /// Its health when new, or 0 if it cannot be hurt.
        2 health: u32 = 0, 0..=1_000_000_000;
        /// Its action points for each tick.
        3 points: u32 = 0, 0..=255;
        /// The most ore that it carries.
        4 cargo: u32 = 0, 0..=1_000_000_000;
        /// Whether it fills its tile. At most one solid entity stands on a tile.
        5 solid: bool = true, 0..=1;
        /// Whether its owner sees around it.
        6 sees: bool = true, 0..=1;
        /// Whether it is a bot: one of the fleet, which adds to its owner's fuel.
        7 unit: bool = false, 0..=1;
        /// Whether ore transferred to it goes into its owner's bank.
        8 banks: bool = false, 0..=1;
        /// The actions that it may take, as bits `1 << op`. See [`Kind::allow`].
        9 actions: u32 = 0, 0..=255;
        /// The kinds that it may build, as bits `1 << kind`.
        10 builds: u32 = 0, 0..=0xffff_ffff;
        /// The verbs that it may use, as bits `1 << verb`.
        11 verbs: u32 = 0, 0..=0xffff_ffff;
        /// The ore that it costs to build.
        12 cost: u32 = 0, 0..=1_000_000_000;
        /// What each one that the builder's owner already has adds to the cost.
        13 cost_step: u32 = 0, 0..=1_000_000_000;
        /// If not 0: it cannot be built nearer than this to a solid entity that has spacing too.
        14 spacing: u32 = 0, 0..=32;
        /// The damage that its attack does.
        15 damage: u32 = 0, 0..=1_000_000_000;
        /// How many steps away it can attack. At most a cell's side.
        16 range: u32 = 1, 0..=64;
        /// The damage that it does to each adjacent solid enemy on every tick.
        17 aura: u32 = 0, 0..=1_000_000_000;
        /// The hardness that it wears off rock each time it mines.
        18 dig: u32 = 1, 0..=255;
    }
}

table! {
    /// An action that a level defines. The core charges for it and emits `Acted`; the level answers.
    pub struct Verb, first revision up to 3 {
        /// What it is called. Must pass [`is_name`](crate::is_name).
        name: String;
        /// The action points that it costs.
        1 points: u32 = 1, 0..=255;
        /// How many steps away its target may be. At most a cell's side.
        2 range: u32 = 1, 0..=64;
        /// The ore that it costs, from the bank.
        3 cost: u32 = 0, 0..=1_000_000_000;
        /// Whether it passes over terrain that [blocks shots](Rules::blocks_shots). Revision 2.
        4 ignores_cover: bool = false, 0..=1;
    }
}

table! {
    /// A number that a level keeps on entities.
    pub struct AttributeSpec, first revision up to 1 {
        /// What it is called. Must pass [`is_name`](crate::is_name).
        name: String;
        /// Whether bots can read it on the entities that they see. If not, only the level can.
        1 public: bool = false, 0..=1;
    }
}

table! {
    /// A reason for which a level refuses an act.
    pub struct RefusalSpec {
        /// What the player is told: a few words, in up to 64 bytes.
        name: String;
    }
}

impl Rules {
    /// The newest [`revision`](Self::revision).
    pub const LATEST_REVISION: u32 = 2;
    /// The largest [`cell`](Self::cell) in a world with [`blocks_sight`](Self::blocks_sight). It
    /// bounds the lines of sight that one entity can cause.
    pub const MAX_CELL_WITH_COVER: u32 = 16;

    /// The kind with this name.
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        position(&self.kinds, name).map(KindId)
    }

    /// The verb with this name.
    pub fn verb_named(&self, name: &str) -> Option<VerbId> {
        position(&self.verbs, name).map(VerbId)
    }

    /// The attribute with this name: one of the level's, `health` or `cargo`.
    pub fn attribute_named(&self, name: &str) -> Option<Attribute> {
        match name {
            "health" => Some(Attribute::HEALTH),
            "cargo" => Some(Attribute::CARGO),
            _ => position(&self.attributes, name).map(Attribute),
        }
    }

    /// The status with this name.
    pub fn status_named(&self, name: &str) -> Option<StatusId> {
        position(&self.statuses, name).map(StatusId)
    }

    /// The value with this name.
    pub fn value_named(&self, name: &str) -> Option<ValueId> {
        position(&self.values, name).map(ValueId)
    }

    /// Why a node failed, in words. They are untrusted if they are the level's own.
    pub fn explain(&self, failure: &Failure) -> &str {
        let refusal = failure.refusal().and_then(|RefusalId(row)| self.refusals.get(row as usize));
        match refusal {
            Some(refusal) => &refusal.name,
            None => failure.reason().map_or("no known reason", Reason::name),
        }
    }

    /// The action points that a step costs an entity of this kind with this cargo.
    #[inline]
    pub fn step_points(&self, kind: &Kind, cargo: u32) -> u32 {
        if cargo > kind.cargo / 2 { self.loaded_move_points } else { self.move_points }
    }

    /// The ore that mining takes from a tile that holds `ore`, given room for it.
    #[inline]
    pub fn mine_yield(&self, ore: u32) -> u32 {
        ore.div_ceil(self.mine_divisor)
    }
}

fn position(rows: &[impl Row], name: &str) -> Option<u8> {
    rows.iter().position(|row| row.name() == name).map(|row| row as u8)
}

/// An action's bit in a set of actions.
#[inline]
const fn action_bit(op: Op) -> u32 {
    1u32.unbounded_shl(if matches!(op, Op::Aim) { Op::Act } else { op } as u32)
}

impl Kind {
    /// A solid prop with a name and a look.
    pub fn new(name: &str, look: char) -> Self {
        Self { name: name.into(), look, ..Self::default() }
    }

    /// Lets it take these actions too.
    pub fn allow(&mut self, actions: &[Op]) {
        for &op in actions {
            self.actions |= action_bit(op);
        }
    }

    /// Lets it build `kind`.
    pub fn allow_building(&mut self, kind: KindId) {
        self.allow(&[Op::Build]);
        self.builds |= 1u32.unbounded_shl(kind.0.into());
    }

    /// Lets it use `verb`.
    pub fn allow_verb(&mut self, verb: VerbId) {
        self.allow(&[Op::Act]);
        self.verbs |= 1u32.unbounded_shl(verb.0.into());
    }

    /// Whether it may take an action.
    #[inline]
    pub fn can(&self, op: Op) -> bool {
        self.actions & action_bit(op) != 0
    }

    /// Whether it may build `kind`.
    #[inline]
    pub fn can_build(&self, kind: KindId) -> bool {
        self.can(Op::Build) && self.builds.unbounded_shr(kind.0.into()) & 1 != 0
    }

    /// Whether it may use `verb`.
    #[inline]
    pub fn can_use(&self, verb: VerbId) -> bool {
        self.can(Op::Act) && self.verbs.unbounded_shr(verb.0.into()) & 1 != 0
    }

    /// What one more costs an owner who has `owned` of them.
    #[inline]
    pub fn price(&self, owned: u32) -> i64 {
        i64::from(self.cost_step).saturating_mul(owned.into()).saturating_add(self.cost.into())
    }
}

impl Verb {
    /// A verb that costs one action point and reaches one step.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl AttributeSpec {
    /// An attribute that bots can read if it is `public`.
    pub fn new(name: &str, public: bool) -> Self {
        Self { name: name.into(), public }
    }
}

impl RefusalSpec {
    /// A reason, in the words that the player is told.
    pub fn new(words: &str) -> Self {
        Self { name: words.into() }
    }
}
