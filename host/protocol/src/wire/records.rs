//! The core's records as messages hold them: mostly small numbers, which take a byte each.

use orebit_core::abi::{
    self, Attribute, EntityId, EntityRecord, KindId, Pos, Seat, StatusId, StatusRecord, ValueId,
    ValueRecord,
};
use orebit_core::{Input as Logged, Sender, TickLog, World};
use serde::{Deserialize, Serialize};

/// Ids are scrambled, so eight plain bytes are their shortest form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Id(#[serde(with = "postcard::fixint::le")] pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place(pub i16, pub i16);

/// Terrain, hardness, tag and ore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile(pub u8, pub u8, pub u16, pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entity {
    pub id: Id,
    pub at: Place,
    pub owner: u16,
    pub kind: u8,
    pub flags: u8,
    pub health: u32,
    pub cargo: u32,
    pub attributes: [i32; Attribute::COUNT],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// It came into view, or changed in more than the other variants tell.
    Whole(Entity),
    Moved(Id, Place),
    Changed {
        id: Id,
        at: Place,
        health: u32,
        cargo: u32,
    },
    /// It died or went out of view.
    Gone(Id),
}

impl Change {
    /// The shortest change from one record of an entity to another, if they differ.
    #[inline]
    pub fn between(old: &EntityRecord, new: &EntityRecord) -> Option<Self> {
        let &EntityRecord { id, at, health, cargo, .. } = new;
        if old == new {
            None
        } else if *new == (EntityRecord { at, ..*old }) {
            Some(Self::Moved(id.into(), at.into()))
        } else if *new == (EntityRecord { at, health, cargo, ..*old }) {
            Some(Self::Changed { id: id.into(), at: at.into(), health, cargo })
        } else {
            Some(Self::Whole(new.into()))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub kind: u8,
    pub index: u8,
    pub entity: Id,
    pub entity_kind: u8,
    pub owner: u16,
    pub other: Option<Id>,
    pub at: Place,
    pub place: Place,
    pub value: i32,
    pub change: i32,
}

impl Event {
    pub fn on_tick(self, tick: u64) -> abi::Event {
        let Self { kind, index, value, change, .. } = self;
        abi::Event {
            entity: self.entity.into(),
            other: self.other.map_or(EntityId::NONE, Into::into),
            at: self.at.into(),
            place: self.place.into(),
            owner: Seat(self.owner),
            entity_kind: KindId(self.entity_kind),
            ..abi::Event { tick, kind, index, value, change, ..Default::default() }
        }
    }
}

/// A row in the rules, and the last tick on which it holds, unless it is for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status(pub u8, pub Option<u64>);

impl Status {
    pub fn on(self, entity: EntityId) -> StatusRecord {
        let last_tick = self.1.unwrap_or(StatusRecord::FOR_GOOD);
        StatusRecord { entity, last_tick, status: StatusId(self.0), reserved: [0; 7] }
    }
}

/// A seat or 0, a row in the rules, and the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value(pub u16, pub u8, pub i64);

/// What enters the world in a tick, for lockstep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Join(u16),
    Leave(u16),
    Submit {
        seat: u16,
        outside: bool,
        command: Vec<u8>,
    },
    Clear {
        seat: u16,
        outside: bool,
    },
    Step(#[serde(with = "postcard::fixint::le")] u64),
    Finish(#[serde(with = "postcard::fixint::le")] u64),
    /// From version 2.
    Resolve(Vec<u8>),
}

impl Input {
    /// The records of a log that change the world.
    pub fn all_of(log: &TickLog) -> impl Iterator<Item = Self> {
        log.records.iter().filter_map(|record| log.input(record)).map(|input| match input {
            Logged::Join(seat, _) => Self::Join(seat.0),
            Logged::Leave(seat) => Self::Leave(seat.0),
            Logged::Submit(sender, command) => Self::Submit {
                seat: sender.seat().0,
                outside: sender.is_outside(),
                command: bytemuck::cast_slice(command).into(),
            },
            Logged::Clear(sender) => {
                Self::Clear { seat: sender.seat().0, outside: sender.is_outside() }
            }
            Logged::Resolve(command) => Self::Resolve(bytemuck::cast_slice(command).into()),
            Logged::Step(hash) => Self::Step(hash),
            Logged::Finish(hash) => Self::Finish(hash),
        })
    }

    /// Does it to a world, and says whether that went as it did on the server.
    pub fn apply(&self, world: &mut World) -> bool {
        let sender = |seat, outside| match outside {
            true => Sender::console_of(Seat(seat)),
            false => Sender::script_of(Seat(seat)),
        };
        let decoded;
        let input = match *self {
            Self::Join(seat) => Logged::Join(Seat(seat), ""),
            Self::Leave(seat) => Logged::Leave(Seat(seat)),
            Self::Submit { seat, outside, ref command } => {
                decoded = abi::Command::from_bytes(command);
                let Some(command) = &decoded else { return false };
                Logged::Submit(sender(seat, outside), command.nodes())
            }
            Self::Clear { seat, outside } => Logged::Clear(sender(seat, outside)),
            Self::Resolve(ref command) => {
                decoded = abi::Command::from_bytes(command);
                let Some(command) = &decoded else { return false };
                Logged::Resolve(command.nodes())
            }
            Self::Step(hash) => Logged::Step(hash),
            Self::Finish(hash) => Logged::Finish(hash),
        };
        world.apply(input).is_ok()
    }
}

impl From<EntityId> for Id {
    fn from(id: EntityId) -> Self {
        Self(id.0)
    }
}

impl From<Id> for EntityId {
    fn from(id: Id) -> Self {
        Self(id.0)
    }
}

impl From<Pos> for Place {
    fn from(Pos { x, y }: Pos) -> Self {
        Self(x, y)
    }
}

impl From<Place> for Pos {
    fn from(Place(x, y): Place) -> Self {
        Self { x, y }
    }
}

impl From<abi::Tile> for Tile {
    fn from(tile: abi::Tile) -> Self {
        Self(tile.terrain, tile.hardness, tile.tag, tile.ore)
    }
}

impl From<Tile> for abi::Tile {
    fn from(Tile(terrain, hardness, tag, ore): Tile) -> Self {
        Self { terrain, hardness, tag, ore }
    }
}

impl From<&EntityRecord> for Entity {
    fn from(record: &EntityRecord) -> Self {
        let &EntityRecord { id, at, owner, kind, flags, health, cargo, attributes } = record;
        let (id, at, owner, kind) = (id.into(), at.into(), owner.0, kind.0);
        Self { id, at, owner, kind, flags, health, cargo, attributes }
    }
}

impl From<Entity> for EntityRecord {
    fn from(Entity { id, at, owner, kind, flags, health, cargo, attributes }: Entity) -> Self {
        let (id, at, owner, kind) = (id.into(), at.into(), Seat(owner), KindId(kind));
        Self { id, at, owner, kind, flags, health, cargo, attributes }
    }
}

impl From<StatusRecord> for Status {
    fn from(StatusRecord { status, last_tick, .. }: StatusRecord) -> Self {
        Self(status.0, (last_tick != StatusRecord::FOR_GOOD).then_some(last_tick))
    }
}

impl From<ValueRecord> for Value {
    fn from(record: ValueRecord) -> Self {
        Self(record.seat.0, record.id.0, record.value)
    }
}

impl From<Value> for ValueRecord {
    fn from(Value(seat, row, value): Value) -> Self {
        Self { value, seat: Seat(seat), id: ValueId(row), reserved: [0; 5] }
    }
}

impl From<&abi::Event> for Event {
    fn from(event: &abi::Event) -> Self {
        Self {
            kind: event.kind,
            index: event.index,
            entity: event.entity.into(),
            entity_kind: event.entity_kind.0,
            owner: event.owner.0,
            other: (event.other != EntityId::NONE).then(|| event.other.into()),
            at: event.at.into(),
            place: event.place.into(),
            value: event.value,
            change: event.change,
        }
    }
}
