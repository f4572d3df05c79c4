//! Says in words how two worlds differ.

use std::fmt::Display;

use orebit_abi::{EntityId, EntityRecord, Printable, Seat, StatusRecord, ValueRecord};

use super::World;

/// The first of some named fields that differs.
macro_rules! first_field {
    ($($name:expr => $a:expr, $b:expr;)*) => {
        None$(.or_else(|| field($name, $a, $b)))*
    };
}

fn field<T: PartialEq + Display>(name: &str, a: T, b: T) -> Option<String> {
    (a != b).then(|| format!("{name} is {a} against {b}"))
}

impl World {
    /// An entity in words, such as `seat 1's bot #…`.
    pub fn describe_entity(&self, id: EntityId) -> String {
        let Some(entity) = self.entity(id) else { return id.to_string() };
        let kind = Printable(&self.kind(entity.kind).name);
        match entity.owner {
            Seat::LEVEL => format!("the level's {kind} {id}"),
            seat => format!("seat {seat}'s {kind} {id}"),
        }
    }

    /// The first part of the state that differs from `other`'s, with this world's value first.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let basics = first_field! {
            "the map's size" => self.size(), other.size();
            "the seed" => self.seed, other.seed;
            "the last tick" => self.rules.ticks, other.rules.ticks;
            "the tick" => self.tick, other.tick;
            "the number of seats" => self.players().len(), other.players().len();
        };
        basics
            .or_else(|| (self.rules != other.rules).then(|| "the rules differ".into()))
            .or_else(|| self.entity_difference(other))
            .or_else(|| self.tile_difference(other))
            .or_else(|| self.player_difference(other))
            .or_else(|| self.status_difference(other))
            .or_else(|| self.value_difference(other))
            .or_else(|| (self.outcome != other.outcome).then(|| "the outcomes differ".into()))
            .or_else(|| (self.phase != other.phase).then(|| "only one match is over".into()))
            .or_else(|| {
                let differs = self.hash_from_scratch() != other.hash_from_scratch();
                differs.then(|| "the ids still to be handed out differ".into())
            })
    }

    fn entity_difference(&self, other: &Self) -> Option<String> {
        let only_in = |world: &Self, entity: &EntityRecord, which: &str| {
            format!("{} at {} is only in the {which}", world.describe_entity(entity.id), entity.at)
        };
        let changed = self.entities().find_map(|a| {
            let Some(b) = other.entity(a.id) else { return Some(only_in(self, a, "first")) };
            let names = [self, other]
                .map(|world| Printable(world.name_of(a.id).unwrap_or("none")).to_string());
            let mut attributes =
                self.rules.attributes.iter().zip(a.attributes.iter().zip(&b.attributes));
            let found = first_field! {
                "position" => a.at, b.at;
                "kind" => a.kind.0, b.kind.0;
                "flags" => a.flags, b.flags;
                "health" => a.health, b.health;
                "cargo" => a.cargo, b.cargo;
                "name" => &names[0], &names[1];
            }
            .or_else(|| {
                attributes
                    .find_map(|(spec, (a, b))| field(&Printable(&spec.name).to_string(), a, b))
            })?;
            Some(format!("{}: {found}", self.describe_entity(a.id)))
        });
        let missing = || other.entities().find(|b| self.entity(b.id).is_none());
        changed.or_else(|| missing().map(|b| only_in(other, b, "second")))
    }

    fn status_difference(&self, other: &Self) -> Option<String> {
        self.statuses().chain(other.statuses()).find_map(
            |StatusRecord { entity, status, .. }| {
                let [a, b] = [self, other].map(|world| {
                    match world.statuses_of(entity).find(|it| it.status == status) {
                        None => "off".into(),
                        Some(it) if it.last_tick == StatusRecord::FOR_GOOD => "on for good".into(),
                        Some(it) => format!("on to tick {}", it.last_tick),
                    }
                });
                let name = Printable(&self.rules.statuses[usize::from(status.0)].name);
                field(&format!("{}: {name}", self.describe_entity(entity)), a, b)
            },
        )
    }

    fn value_difference(&self, other: &Self) -> Option<String> {
        let mut values = self.values_seen(Seat::LEVEL).chain(other.values_seen(Seat::LEVEL));
        values.find_map(|ValueRecord { seat, id, .. }| {
            let whose =
                if seat == Seat::LEVEL { "the level".into() } else { format!("seat {seat}") };
            let name = Printable(&self.rules.values[usize::from(id.0)].name);
            field(&format!("{whose}: {name}"), self.value(seat, id), other.value(seat, id))
        })
    }

    fn tile_difference(&self, other: &Self) -> Option<String> {
        let index =
            (0..self.grid.area()).find(|&index| self.grid.get(index) != other.grid.get(index))?;
        let (a, b) = (self.grid.get(index), other.grid.get(index));
        let found = first_field! {
            "terrain" => a.terrain(), b.terrain();
            "hardness" => a.hardness, b.hardness;
            "ore" => a.ore, b.ore;
            "tag" => a.tag, b.tag;
        }?;
        Some(format!("tile {}: {found}", self.grid.place(index)))
    }

    fn player_difference(&self, other: &Self) -> Option<String> {
        self.players.iter().zip(&other.players).enumerate().find_map(|(seat, (a, b))| {
            let queues = [a, b]
                .map(|player| player.queues.each_ref().map(|queue| queue.hash_from_scratch()));
            let found = first_field! {
                "presence" => a.present, b.present;
                "the bank" => a.purse.bank, b.purse.bank;
                "the score adjustment" => a.purse.adjustment, b.purse.adjustment;
            }
            .or_else(|| {
                (a.briefing.text() != b.briefing.text()).then(|| "the briefings differ".into())
            })
            .or_else(|| (queues[0] != queues[1]).then(|| "the queued commands differ".into()))?;
            Some(if seat == 0 {
                format!("the level: {found}")
            } else {
                format!("seat {seat}: {found}")
            })
        })
    }
}
