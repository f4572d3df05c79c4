//! The frontier's two species.

use orebit_sdk::creature::{Creature, Creatures, Death, Mind, Personality, Pursuit, Species};
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{EntityId, KindId, Seat, World};

use crate::mining::rules::CREATURE;

pub const STALKER: KindId = KindId(3);

/// Pays whoever kills it, and shows those who watch what it is about.
struct Quarry {
    bounty: i32,
}

impl Mind for Quarry {
    fn on_die(&mut self, world: &World, death: &Death<'_>) {
        let killer = death.killer.and_then(|id| world.entities.get(id));
        if let Some(killer) = killer.filter(|killer| killer.owner != Seat::LEVEL) {
            world.players.grant(killer.owner, self.bounty);
        }
    }

    fn on_follow(&mut self, me: &mut Creature<'_>, _: EntityId) {
        me.world.environment.effect("growl", me.body.at);
    }

    fn on_escape(&mut self, me: &mut Creature<'_>, _: EntityId) {
        me.world.environment.effect("yelp", me.body.at);
    }
}

/// One creature for each lair: a savage stalker in every fourth, and a guard in the others.
pub fn table(lairs: &[IVec2]) -> Creatures {
    let mut guard = Species::new(CREATURE);
    guard.territory = 5;
    guard.returns_after = Some(600);
    guard.rhythm.fighting = 2;
    guard.rhythm.asleep = 64;
    let mut stalker = guard.clone();
    stalker.kind = STALKER;
    stalker.personality = Personality::SAVAGE;
    stalker.pursuit = Pursuit::Trail;
    stalker.territory = 7;
    stalker.rhythm.fighting = 1;

    let mut creatures = Creatures::default();
    let guard = ("guard", creatures.add_species(guard, Quarry { bounty: 100 }));
    let stalker = ("stalker", creatures.add_species(stalker, Quarry { bounty: 400 }));
    for (n, &lair) in (1..).zip(lairs) {
        let (name, species) = if n % 4 == 0 { stalker } else { guard };
        creatures.add(species, format!("{name}-{n}"), lair);
    }
    creatures
}
