//! Entity pools, one for each owner, and the scrambled ids that point into them.
//!
//! With a pool each, what a rival builds cannot move a player's own ids. With the scrambling, a
//! rival's ids do not show how many it has built.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use orebit_abi::{EntityId, EntityRecord, Pos, Rules, Seat};

use super::hash::{self, Part};
use crate::random;

const SLOT_BITS: u32 = 20;

/// An owner and a slot in its pool, plus one, so that a table of zeros means nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle(NonZeroU32);

impl Handle {
    #[inline]
    pub fn new(owner: Seat, slot: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(u32::from(owner.0) << SLOT_BITS | slot))
    }

    #[inline]
    pub fn unpack(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).map(Self)
    }

    #[inline]
    pub fn pack(handle: Option<Self>) -> u32 {
        handle.map_or(0, |handle| handle.0.get())
    }

    #[inline]
    pub fn owner(self) -> Seat {
        Seat(((self.0.get() - 1) >> SLOT_BITS) as u16)
    }

    #[inline]
    pub fn slot(self) -> usize {
        ((self.0.get() - 1) & ((1 << SLOT_BITS) - 1)) as usize
    }
}

/// What an entity has done in this tick. It is reset as the tick ends, so it is not state.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    pub touched: bool,
    pub newborn: bool,
    pub attacked: bool,
    pub points_spent: u8,
    /// Where it stood as the tick began, if `touched`.
    pub start: Pos,
    /// Ore received in this tick, which cannot move on.
    pub received: u32,
    /// One more than the place of the hardest hit on it in the tick's list.
    pub hardest_hit: u32,
}

/// The part of a slot that `atomic` can put back.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    /// All zeros while the slot is free.
    pub record: EntityRecord,
    pub generation: u32,
    /// While the slot is free: one more than the next free slot, or 0.
    pub next_free: u32,
    pub turn: Turn,
}

impl Body {
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.record.id != EntityId::NONE
    }

    /// Where it stood as the tick began.
    pub fn start(&self) -> Pos {
        if self.turn.touched { self.turn.start } else { self.record.at }
    }

    #[inline]
    fn hash(&self, handle: Handle) -> u64 {
        let [a, b, c, d, e, f]: [u64; 6] = bytemuck::cast(self.record);
        let life = u64::from(self.generation) << 32 | u64::from(self.next_free);
        hash::of_record(Part::Entity, [handle.0.get().into(), life, a, b, c, d, e, f])
    }
}

/// Where sight last saw a slot's entity, and its neighbours in that cell's list.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Residence {
    pub cell: Option<Pos>,
    pub sees: bool,
    pub before: Option<Handle>,
    pub after: Option<Handle>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot {
    pub body: Body,
    pub residence: Residence,
    hash: u64,
}

/// Which slots of a pool are taken. Part of the state, since it decides the next id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SlotUse {
    /// How many slots have ever been used.
    pub used: u32,
    /// One more than the first free slot below `used`, or 0.
    pub first_free: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pool {
    /// Can run past `slot_use.used`, where an undone spawn left default slots.
    pub slots: Vec<Slot>,
    pub slot_use: SlotUse,
    pub by_kind: [u32; 32],
    pub units: u32,
    pub alive: u32,
}

impl Pool {
    /// Appends its entities.
    #[inline]
    pub fn copy_to(&self, out: &mut Vec<EntityRecord>) {
        // With no slot to pass over, the length is known, which spares a check for each.
        if self.alive as usize == self.slots.len() {
            out.extend(self.slots.iter().map(|slot| slot.body.record));
        } else {
            out.extend(self.records());
        }
    }

    #[inline]
    pub fn records(&self) -> impl Iterator<Item = &EntityRecord> {
        self.slots.iter().filter(|slot| slot.body.is_alive()).map(|slot| &slot.body.record)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entities {
    pub pools: Vec<Pool>,
    pub alive: u32,
    /// The sum of every pool's `used`.
    pub used: u32,
    keys: [u64; 4],
    hash: u64,
}

impl Entities {
    pub fn new(seed: u64) -> Self {
        let keys = random::derive(seed, "ids", 0);
        Self { pools: vec![Pool::default()], alive: 0, used: 0, keys, hash: 0 }
    }

    /// A Feistel network over the handle and the generation, so that [`Self::find`] can undo it.
    pub fn id(&self, handle: Handle, generation: u32) -> EntityId {
        let mut halves = (generation, handle.0.get());
        for key in self.keys {
            halves = (halves.1, halves.0 ^ mix(halves.1, key));
        }
        EntityId(u64::from(halves.0) << 32 | u64::from(halves.1))
    }

    #[inline]
    fn unscramble(&self, id: EntityId) -> Option<Handle> {
        let mut halves = ((id.0 >> 32) as u32, id.0 as u32);
        for key in self.keys.into_iter().rev() {
            halves = (halves.1 ^ mix(halves.0, key), halves.0);
        }
        Handle::unpack(halves.1)
    }

    /// Whose an entity is, or was.
    pub fn owner_of(&self, id: EntityId) -> Option<Seat> {
        self.unscramble(id).map(Handle::owner)
    }

    /// The slot of a living entity.
    #[inline]
    pub fn find(&self, id: EntityId) -> Option<Handle> {
        let handle = self.unscramble(id)?;
        let slot = self.pools.get(handle.owner().index())?.slots.get(handle.slot())?;
        (slot.body.record.id == id && id != EntityId::NONE).then_some(handle)
    }

    #[inline]
    pub fn record(&self, handle: Handle) -> &EntityRecord {
        &self[handle].body.record
    }

    /// Adds a living entity to the counts with `change` 1, or takes it out with -1.
    pub fn count(&mut self, rules: &Rules, record: &EntityRecord, change: i32) {
        let (pool, kind) = (&mut self.pools[record.owner.index()], usize::from(record.kind.0));
        let units = rules.kinds[kind].unit.then_some(&mut pool.units);
        for count in
            [&mut self.alive, &mut pool.alive, &mut pool.by_kind[kind]].into_iter().chain(units)
        {
            *count = count.wrapping_add_signed(change);
        }
    }

    pub fn set_slot_use(&mut self, owner: Seat, slot_use: SlotUse) {
        let pool = &mut self.pools[owner.index()];
        self.used = self.used - pool.slot_use.used + slot_use.used;
        pool.slot_use = slot_use;
        if pool.slots.len() < slot_use.used as usize {
            pool.slots.resize(slot_use.used as usize, Slot::default());
        }
    }

    /// Ends a touched slot's tick: resets its turn, and brings its hash up to date.
    #[inline]
    pub fn settle(&mut self, handle: Handle) {
        let slot = &mut self[handle];
        slot.body.turn = Turn::default();
        let (old, new) = (slot.hash, slot.body.hash(handle));
        slot.hash = new;
        self.hash = self.hash.wrapping_sub(old).wrapping_add(new);
    }

    pub fn bodies(&self) -> impl Iterator<Item = (Handle, &Body)> {
        self.pools.iter().zip(0..).flat_map(|(pool, owner)| {
            let slots = pool.slots.iter().zip(0..pool.slot_use.used);
            slots.map(move |(slot, index)| (Handle::new(Seat(owner), index), &slot.body))
        })
    }

    fn slot_use_hash(&self) -> u64 {
        hash::sum(self.pools.iter().zip(0..).map(|(Pool { slot_use, .. }, owner)| {
            hash::of_record(
                Part::Pool,
                [owner, u64::from(slot_use.used) << 32 | u64::from(slot_use.first_free)],
            )
        }))
    }

    pub fn hash(&self) -> u64 {
        self.hash.wrapping_add(self.slot_use_hash())
    }

    pub fn hash_from_scratch(&self) -> u64 {
        hash::sum(self.bodies().map(|(handle, body)| body.hash(handle)))
            .wrapping_add(self.slot_use_hash())
    }
}

#[inline]
fn mix(half: u32, key: u64) -> u32 {
    let product = (u64::from(half) ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product >> 32) as u32 ^ product as u32
}

impl Index<Handle> for Entities {
    type Output = Slot;

    #[inline]
    fn index(&self, handle: Handle) -> &Slot {
        &self.pools[handle.owner().index()].slots[handle.slot()]
    }
}

impl IndexMut<Handle> for Entities {
    #[inline]
    fn index_mut(&mut self, handle: Handle) -> &mut Slot {
        &mut self.pools[handle.owner().index()].slots[handle.slot()]
    }
}
