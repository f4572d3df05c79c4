//! What the map shows of a rectangle. `page/scene.js` describes the same records.

use std::borrow::Cow;
use std::collections::BTreeMap;

use orebit_core::abi::{
    CueKind, EntityId, EntityRecord, Event, EventKind, Pos, Rules, Seat, StatusRecord, Tile,
    TileTag,
};
use orebit_core::{IVec2, Meta, News, World};
use serde::{Deserialize, Serialize};

use crate::slides::Slides;
use crate::view::View;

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
    pub fn tile(x: i32, y: i32) -> Self {
        Self { x, y, width: 1, height: 1 }
    }

    pub fn corner(self) -> IVec2 {
        IVec2::new(self.x, self.y)
    }

    pub fn size(self) -> IVec2 {
        IVec2::new(self.width, self.height)
    }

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

/// Added to a tile's terrain if its tag has a look in the rules.
const HAS_TILE_TAG: u8 = 128;

/// Four bytes a tile: terrain (3 if there is none), hardness, tag, and the number of bits in its
/// ore. With [`HAS_TILE_TAG`], the third is a row of `tags` instead.
pub fn tiles(
    tags: &[TileTag],
    tile: impl Fn(IVec2) -> Option<Tile>,
    area: Area,
    step: i32,
) -> Vec<u8> {
    // Backwards, so that the first row for a tag is the one that stays.
    let rows = BTreeMap::from_iter(tags.iter().enumerate().rev().map(|(row, it)| (it.tag, row)));
    let look = |Tile { terrain, hardness, tag, ore }| {
        let ore = (u32::BITS - ore.leading_zeros()) as u8;
        match rows.get(&tag.into()) {
            Some(&row) => [terrain | HAS_TILE_TAG, hardness, row as u8, ore],
            // A tag past one byte still shows as some tag.
            None => [terrain, hardness, tag.checked_sub(1).map_or(0, |it| it % 255 + 1) as u8, ore],
        }
    };
    let mut looks = Vec::new();
    area.places(step).for_each(|at| looks.push(tile(at).map_or([3, 0, 0, 0], look)));
    looks.into_flattened()
}

/// How much of a tile a seat sees.
#[derive(Clone, Copy)]
pub enum Sight {
    Unseen = 0,
    Seen = 1,
    /// The tile, but no rival on it.
    Covered = 2,
}

impl Sight {
    /// Cover is left out where one tile stands for `step` of them.
    pub fn of(world: &World, seat: Seat, at: IVec2, step: i32) -> Self {
        if !world.sees(seat, at) {
            Self::Unseen
        } else if step > 1 || world.witnesses(seat, at) {
            Self::Seen
        } else {
            Self::Covered
        }
    }
}

/// One byte a tile.
pub fn sight(sight: impl Fn(IVec2) -> Sight, area: Area, step: i32) -> Vec<u8> {
    area.places(step).map(|at| sight(at) as u8).collect()
}

/// Statuses, as bits `1 << row`.
pub fn status_bits(statuses: impl IntoIterator<Item = StatusRecord>) -> u32 {
    statuses.into_iter().fold(0, |bits, it| bits | 1u32.unbounded_shl(it.status.0.into()))
}

/// The entities in an area. Solid ones come last, to be drawn on top.
pub fn in_drawing_order(view: View<'_>, area: Area) -> Vec<EntityRecord> {
    let mut found = view.entities(area);
    found.sort_by_key(|entity| view.rules().kinds[usize::from(entity.kind.0)].solid);
    found
}

/// Twelve 32-bit numbers an entity: its place; its places before its last step and before its
/// first, in this tick; then its owner, kind, flags, health, cargo and [`status_bits`].
pub fn entities(view: View<'_>, area: Area) -> Vec<u8> {
    let slides = view.slides();
    let mut trails = BTreeMap::<EntityId, [Pos; 2]>::new();
    for event in view.events().iter().filter(|event| area.holds(event.at)) {
        let from = match event.kind() {
            Some(EventKind::Moved) => Some(event.place),
            Some(EventKind::Teleported) => slides.start_of(event.entity, event.at),
            _ => continue,
        };
        match from {
            Some(from) => trails.entry(event.entity).or_insert([from; 2])[0] = from,
            None => drop(trails.remove(&event.entity)),
        }
    }
    let mut bytes = Vec::new();
    for entity in in_drawing_order(view, area) {
        let [via, from] = trails.get(&entity.id).copied().unwrap_or([entity.at; 2]);
        let places = [entity.at, via, from].into_iter().flat_map(|at| <[i32; 2]>::from(at.xy()));
        let health = entity.health as i32;
        let cargo = entity.cargo as i32;
        let statuses = status_bits(view.statuses_of(&entity)).cast_signed();
        let rest = [
            entity.owner.0.into(),
            entity.kind.0.into(),
            entity.flags.into(),
            health,
            cargo,
            statuses,
        ];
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

/// What the latest tick told a player.
pub fn news(world: &World, seat: Seat) -> News {
    let mut news = Vec::new();
    world.report(&mut news);
    news.into_iter().nth(seat.index()).unwrap_or_default()
}

/// The latest tick's events as a player was told them, or with [`Seat::LEVEL`] all of them.
pub fn events_told(world: &World, seat: Seat) -> Cow<'_, [Event]> {
    if seat == Seat::LEVEL { world.events().into() } else { news(world, seat).events.into() }
}

/// See [`effects_of`] for `slides`.
pub fn effects(world: &World, slides: Option<&Slides>, seat: Seat, area: Area) -> Vec<Effect> {
    let events = events_told(world, seat);
    let cues = world.meta().iter().filter_map(|event| {
        let Meta::Cue { kind: CueKind::Animation, name, entity, at, strength, .. } = &event.meta
        else {
            return None;
        };
        let at = match *entity {
            EntityId::NONE => Some(*at).filter(|at| world.witnesses(seat, at.xy().into()))?,
            id => world.entity(id).filter(|entity| world.knows(seat, entity))?.at,
        };
        area.holds(at).then(|| Effect {
            kind: "cue",
            at: at.xy(),
            place: at.xy(),
            owner: event.sender.seat().0,
            amount: (*strength).into(),
            name: name.clone(),
        })
    });
    cues.chain(effects_of(world.rules(), &events, slides, area)).take(MAX_EFFECTS).collect()
}

/// The effects of those events that show in an area. A live client has no `slides`: it moves its
/// figures by itself, so in the second revision it marks no teleport.
pub fn effects_of(
    rules: &Rules,
    events: &[Event],
    slides: Option<&Slides>,
    area: Area,
) -> impl Iterator<Item = Effect> {
    let events =
        events.iter().filter(move |event| event.entity != EntityId::NONE && area.holds(event.at));
    let effects = events.filter_map(move |event| {
        let is_solid =
            || rules.kinds.get(usize::from(event.entity_kind.0)).is_some_and(|it| it.solid);
        let (kind, place) = match event.kind()? {
            EventKind::Moved | EventKind::StatusSet => return None,
            EventKind::Acted if rules.revision >= 2 => ("used", event.place),
            EventKind::Teleported if rules.revision >= 2 => {
                match slides?.start_of(event.entity, event.at) {
                    Some(from) if is_solid() => ("slid", from),
                    Some(_) => return None,
                    None => (EventKind::Teleported.name(), event.place),
                }
            }
            kind => (kind.name(), event.place),
        };
        let at = event.at.xy();
        let owner = event.owner.0;
        Some(Effect {
            kind,
            at,
            place: place.xy(),
            owner,
            amount: event.change,
            name: String::new(),
        })
    });
    effects.take(MAX_EFFECTS)
}
