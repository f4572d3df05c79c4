//! What the map shows of a rectangle. `page/scene.js` describes the same records.

use std::collections::BTreeMap;

use orebit_core::abi::{CueKind, EntityId, Event, EventKind, Pos, Seat, Tile};
use orebit_core::{IVec2, Meta, World};
use serde::{Deserialize, Serialize};

/// More than this in one tick could not be told apart on a screen.
const MAX_EFFECTS: usize = 1000;

/// A rectangle of tiles.
#[derive(Clone, Copy, Deserialize)]
pub struct Area {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl Area {
    pub fn holds(self, at: Pos) -> bool {
        let (x, y) = at.xy();
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    /// Every `step`th tile of every `step`th row.
    fn places(self, step: i32) -> impl Iterator<Item = IVec2> {
        let along = move |from, len| (from..from + len).step_by(step.max(1) as usize);
        along(self.y, self.height)
            .flat_map(move |y| along(self.x, self.width).map(move |x| IVec2::new(x, y)))
    }
}

/// Four bytes a tile: terrain (3 if there is none), hardness, tag, and the number of bits in its ore.
pub fn tiles(tile: impl Fn(IVec2) -> Option<Tile>, area: Area, step: i32) -> Vec<u8> {
    let look = |Tile { terrain, hardness, tag, ore }| {
        // A tag past one byte still shows as some tag.
        let tag = tag.checked_sub(1).map_or(0, |tag| (tag % 255 + 1) as u8);
        [terrain, hardness, tag, (u32::BITS - ore.leading_zeros()) as u8]
    };
    let mut looks = Vec::new();
    area.places(step).for_each(|at| looks.push(tile(at).map_or([3, 0, 0, 0], look)));
    looks.into_flattened()
}

/// One byte a tile: 1 if it is in sight.
pub fn sight(sees: impl Fn(IVec2) -> bool, area: Area, step: i32) -> Vec<u8> {
    area.places(step).map(|at| sees(at).into()).collect()
}

/// Eleven 32-bit numbers an entity: its place; its places one and two steps before, in this tick;
/// then its owner, kind, flags, health and cargo. Solid entities come last, to be drawn on top.
pub fn entities(world: &World, seat: Seat, area: Area) -> Vec<u8> {
    let mut trails = BTreeMap::<EntityId, [Pos; 2]>::new();
    for event in world.events() {
        if event.kind() == Some(EventKind::Moved) && area.holds(event.at) {
            trails.entry(event.entity).or_insert([event.place; 2])[0] = event.place;
        }
    }
    let mut found = world.within((area.x, area.y).into(), (area.width, area.height).into());
    found.retain(|entity| world.knows(seat, entity));
    found.sort_by_key(|entity| world.rules().kinds[usize::from(entity.kind.0)].solid);
    let mut bytes = Vec::new();
    for entity in found {
        let [via, from] = trails.get(&entity.id).copied().unwrap_or([entity.at; 2]);
        let places = [entity.at, via, from].into_iter().flat_map(|at| <[i32; 2]>::from(at.xy()));
        let health = entity.health as i32;
        let cargo = entity.cargo as i32;
        let rest =
            [entity.owner.0.into(), entity.kind.0.into(), entity.flags.into(), health, cargo];
        places.chain(rest).for_each(|number| bytes.extend(number.to_le_bytes()));
    }
    bytes
}

/// An event, or a cue.
#[derive(Serialize)]
pub struct Effect {
    kind: &'static str,
    at: (i32, i32),
    place: (i32, i32),
    owner: u16,
    amount: i32,
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
}

pub fn effects(world: &World, seat: Seat, area: Area) -> Vec<Effect> {
    let mut news = Vec::new();
    let events = if seat == Seat::LEVEL {
        world.events()
    } else {
        world.report(&mut news);
        news.get(seat.index()).map_or(&[][..], |news| &news.events)
    };
    let cues = world.meta().iter().filter_map(|event| {
        let Meta::Cue { kind: CueKind::Animation, name, entity, at, strength, .. } = &event.meta
        else {
            return None;
        };
        let at = if *entity == EntityId::NONE { *at } else { world.entity(*entity)?.at };
        (area.holds(at) && world.sees(seat, at.xy().into())).then(|| Effect {
            kind: "cue",
            at: at.xy(),
            place: at.xy(),
            owner: event.sender.seat().0,
            amount: (*strength).into(),
            name: name.clone(),
        })
    });
    cues.chain(effects_of(events, area)).take(MAX_EFFECTS).collect()
}

/// The effects of those events that show in an area.
pub fn effects_of(events: &[Event], area: Area) -> impl Iterator<Item = Effect> {
    let events =
        events.iter().filter(move |event| event.entity != EntityId::NONE && area.holds(event.at));
    let effects = events.filter_map(|event| {
        let kind = event.kind().filter(|&kind| kind != EventKind::Moved)?.name();
        let at = event.at.xy();
        let place = event.place.xy();
        let owner = event.owner.0;
        Some(Effect { kind, at, place, owner, amount: event.change, name: String::new() })
    });
    effects.take(MAX_EFFECTS)
}
