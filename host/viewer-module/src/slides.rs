//! Teleports that are drawn as movement. A level can move an entity only by teleporting it, so a
//! push, a fall and a carried flag are all teleports, and their event does not say where they began.

use std::collections::BTreeMap;

use orebit_core::World;
use orebit_core::abi::{EntityId, EventKind, Pos};

/// Each tick costs a copy of this many places at most. Later entities jump.
const MAX_ENTITIES: usize = 16_384;
/// A longer teleport is drawn as a jump, unless it is a fall.
const MAX_TILES: u32 = 8;

/// Where the entities stood before a tick.
pub struct Starts(Vec<(EntityId, Pos)>);

impl Starts {
    pub fn of(world: &World) -> Self {
        let most = if world.rules().revision < 2 { 0 } else { MAX_ENTITIES };
        Self(world.entities().take(most).map(|entity| (entity.id, entity.at)).collect())
    }
}

/// Where each slide of a tick began, by its entity and where it ended.
#[derive(Clone, Default)]
pub struct Slides(BTreeMap<(EntityId, Pos), Pos>);

impl Slides {
    /// Those of the tick that the world has played since `starts`.
    pub fn since(Starts(starts): Starts, world: &World) -> Self {
        let mut slides = BTreeMap::new();
        let events = world.events();
        if starts.is_empty() || events.iter().all(|it| it.kind() != Some(EventKind::Teleported)) {
            return Self(slides);
        }
        let mut places = BTreeMap::from_iter(starts);
        for event in events {
            let is_teleport = event.kind() == Some(EventKind::Teleported);
            if (is_teleport || event.kind() == Some(EventKind::Moved))
                && let Some(from) = places.insert(event.entity, event.at)
            {
                let is_fall = from.x == event.at.x && from.y < event.at.y;
                if is_teleport && (is_fall || from.distance(event.at) <= MAX_TILES) {
                    slides.insert((event.entity, event.at), from);
                }
            }
        }
        Self(slides)
    }

    /// Those whose first place passes a test.
    pub fn starting(&self, test: impl Fn(Pos) -> bool) -> Self {
        Self(
            self.0
                .iter()
                .filter(|(_, from)| test(**from))
                .map(|(&end, &from)| (end, from))
                .collect(),
        )
    }

    pub fn start_of(&self, entity: EntityId, end: Pos) -> Option<Pos> {
        self.0.get(&(entity, end)).copied()
    }
}
