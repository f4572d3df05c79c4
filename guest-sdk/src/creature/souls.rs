//! The spawn table: who exists, who breathes when, and who returns.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use glam::IVec2;
use orebit_abi::{Attribute, EntityId, Event, EventKind, Seat};

use super::body::Memory;
use super::wheel::Wheel;
use super::{Change, Creature, Death, Mind, Mood, Species};
use crate::Rng;
use crate::geometry::vec;
use crate::level::World;

/// The purpose of the creatures' random stream.
const STREAM: u64 = u64::from_le_bytes(*b"creature");
/// The ticks between tries to return, while something stands on the lair.
const RETRY_TICKS: u64 = 8;

/// Names a species in the [`Creatures`] that it was added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeciesId(usize);

/// What outlasts a creature's body.
struct Soul {
    name: String,
    lair: IVec2,
    species: usize,
    body: Option<EntityId>,
    /// It breathes on the ticks that are a whole number of periods from this.
    phase: u64,
    /// The one alarm that counts: its next breath, or with no body its return.
    due: Option<u64>,
    memory: Memory,
}

/// Ids are scrambled already, so they serve as their own hash.
#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, id: u64) {
        self.0 = id;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// All of a level's creatures. A tick costs in proportion to those that breathe in it.
#[derive(Default)]
pub struct Creatures {
    species: Vec<(Species, Box<dyn Mind>)>,
    souls: Vec<Soul>,
    /// Only ever looked up, so its order cannot reach the world.
    living: HashMap<EntityId, u32, BuildHasherDefault<IdHasher>>,
    wheel: Wheel,
    due: Vec<(u64, u32)>,
    rng: Rng,
}

impl Creatures {
    /// The events that creatures live by. Put them in the rules' `level_events`.
    pub const EVENTS: u32 = EventKind::Spawned.bit()
        | EventKind::Despawned.bit()
        | EventKind::Damaged.bit()
        | EventKind::AttributeChanged.bit()
        | EventKind::Died.bit();

    /// Adds a species, and the mind that all of its creatures think with.
    pub fn add_species(&mut self, species: Species, mind: impl Mind + 'static) -> SpeciesId {
        self.species.push((species, Box::new(mind)));
        SpeciesId(self.species.len() - 1)
    }

    /// Adds a row to the spawn table: a creature with a one-word name of its own, born at `lair`.
    ///
    /// Rows added before [`prepare`](Self::prepare) are born with the world, and later ones at the
    /// next [`animate`](Self::animate). Their `Spawned` events have negative labels.
    pub fn add(&mut self, species: SpeciesId, name: impl Into<String>, lair: IVec2) {
        let name = name.into();
        let species = species.0;
        let memory = Memory::default();
        self.souls.push(Soul { name, lair, species, body: None, phase: 0, due: None, memory });
        self.schedule(self.souls.len() as u32 - 1, 0);
    }

    /// How many are alive.
    pub fn alive(&self) -> usize {
        self.living.len()
    }

    /// Spawns the whole table. Call it from the level's `prepare`, after the tiles are written.
    ///
    /// # Panics
    /// If the rules lack [`Self::EVENTS`], or a species' [kind](Species::kind) cannot act.
    #[track_caller]
    pub fn prepare(&mut self, world: &World) {
        let events = world.environment.rules().level_events;
        assert!(
            self.species.is_empty() || events & Self::EVENTS == Self::EVENTS,
            "creatures need their events: set `rules.level_events |= Creatures::EVENTS`"
        );
        for (species, _) in &self.species {
            species.check(world.environment.rules());
        }
        self.living.reserve(self.souls.len());
        self.wheel = Wheel::default();
        for number in 0..self.souls.len() as u32 {
            self.souls[number as usize].due = None;
            self.spawn(world, number);
        }
    }

    /// Finds each creature again by its name. Call it from the level's `resume`. The living start
    /// out asleep, and the dead start their wait afresh.
    pub fn resume(&mut self, world: &World) {
        self.rng = world.rng(!STREAM);
        let ours = world.entities.owned_by(Seat::LEVEL).into_iter();
        let bodies: BTreeMap<_, _> =
            ours.filter_map(|body| Some((world.entities.name_of(body.id)?, body.id))).collect();
        for number in 0..self.souls.len() as u32 {
            match bodies.get(&self.souls[number as usize].name) {
                Some(&id) => self.embody(world, number, id),
                None => self.bury(world, number),
            }
        }
    }

    /// Runs the reflexes to the last tick's events, and then the breaths and returns that are due.
    /// Call it from the level's `animate`, on every tick.
    pub fn animate(&mut self, world: &World) {
        if self.souls.is_empty() {
            return;
        }
        self.rng = world.rng(STREAM);
        for event in world.events().iter().filter(|event| event.owner == Seat::LEVEL) {
            self.notice(world, event);
        }
        let now = world.environment.tick();
        let mut due = std::mem::take(&mut self.due);
        self.wheel.turn(now, &mut due);
        for (tick, number) in due.drain(..) {
            let soul = &mut self.souls[number as usize];
            if soul.due.take_if(|due| *due == tick).is_none() {
                continue;
            }
            if soul.body.is_none() {
                world.attempt(|| self.spawn(world, number));
                self.schedule(number, now + RETRY_TICKS);
            } else if self.rouse(world, number, |mind, me| mind.think(me)) {
                self.schedule(number, self.next_breath(number, now + 1));
            } else {
                self.bury(world, number);
            }
        }
        self.due = due;
    }

    fn notice(&mut self, world: &World, event: &Event) {
        if event.kind() == Some(EventKind::Spawned) {
            let number = !event.value as u32;
            if let Some(soul) = self.souls.get(number as usize)
                && (soul.body, soul.lair) == (None, vec(event.at))
            {
                self.embody(world, number, event.entity);
            }
            return;
        }
        let Some(&number) = self.living.get(&event.entity) else { return };
        let by = Some(event.other).filter(|&other| other != EntityId::NONE);
        let (attribute, amount, from) = match event.kind() {
            Some(EventKind::Damaged) => (Attribute::HEALTH, -event.change, event.place),
            Some(EventKind::AttributeChanged) => (Attribute(event.index), event.change, event.at),
            Some(EventKind::Died) => {
                let soul = &self.souls[number as usize];
                let death = Death { name: &soul.name, at: vec(event.at), killer: by };
                self.species[soul.species].1.on_die(world, &death);
                return self.bury(world, number);
            }
            Some(EventKind::Despawned) => return self.bury(world, number),
            _ => return,
        };
        let change = Change { attribute, by, amount, value: event.value, from: vec(from) };
        if self.rouse(world, number, |mind, me| mind.on_attribute_changed(me, &change)) {
            let sooner = self.next_breath(number, world.environment.tick());
            if self.souls[number as usize].due.is_none_or(|due| sooner < due) {
                self.schedule(number, sooner);
            }
        }
    }

    /// Runs a thought, and the reflex to any new mood. Says whether there was a body to think it.
    fn rouse(
        &mut self,
        world: &World,
        number: u32,
        thought: impl FnOnce(&mut dyn Mind, &mut Creature<'_>),
    ) -> bool {
        let Soul { name, lair, species, body, memory, .. } = &mut self.souls[number as usize];
        let Some(body) = body.and_then(|id| world.entities.get(id)) else { return false };
        let (species, mind) = &mut self.species[*species];
        let before = memory.mood;
        let rng = &mut self.rng;
        let nearby = OnceCell::new();
        let ground = OnceCell::new();
        let me =
            &mut Creature { world, body, species, rng, name, lair: *lair, memory, nearby, ground };
        thought(&mut **mind, me);
        match me.mood() {
            same if same == before => {}
            Mood::Asleep => mind.on_sleep(me),
            Mood::Following(target) => mind.on_follow(me, target),
            Mood::Escaping(threat) => mind.on_escape(me, threat),
            Mood::Idle => {}
        }
        true
    }

    /// Its first breath at or after `from`. Keeping to its phase stops a crowd that was woken
    /// together from breathing together ever after.
    fn next_breath(&self, number: u32, from: u64) -> u64 {
        let soul = &self.souls[number as usize];
        let period = self.species[soul.species].0.rhythm.period(soul.memory.mood);
        from + (soul.phase % period + period - from % period) % period
    }

    fn schedule(&mut self, number: u32, tick: u64) {
        self.souls[number as usize].due = Some(tick);
        self.wheel.set(tick, number);
    }

    #[track_caller]
    fn spawn(&self, world: &World, number: u32) {
        let soul = &self.souls[number as usize];
        let kind = self.species[soul.species].0.kind;
        world.entities.spawn(kind, soul.lair).label(!number as i32).named(&soul.name);
    }

    fn embody(&mut self, world: &World, number: u32, id: EntityId) {
        let now = world.environment.tick();
        let soul = &mut self.souls[number as usize];
        // The draw spreads those that are born in one tick, as a whole table is.
        soul.body = Some(id);
        soul.phase = now + (self.rng.next_u64() >> 32);
        self.living.insert(id, number);
        self.schedule(number, self.next_breath(number, now));
    }

    fn bury(&mut self, world: &World, number: u32) {
        let soul = &mut self.souls[number as usize];
        if let Some(id) = soul.body.take() {
            self.living.remove(&id);
        }
        soul.memory = Memory::default();
        soul.due = None;
        if let Some(wait) = self.species[soul.species].0.returns_after {
            // It died in the last tick.
            let died = world.environment.tick().saturating_sub(1);
            self.schedule(number, died + u64::from(wait));
        }
    }
}
