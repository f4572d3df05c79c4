//! Entities as one seat knows them. The console finds entities only here, so the fog holds.

use std::collections::BTreeMap;

use orebit_abi::{Dir, EntityId, EntityRecord, Kind, KindId, Pos, Printable, Seat};
use orebit_core::{IVec2, World};

use crate::words;

/// Numbers entities from 1, as the seat first sees them, so a number tells nothing of the unseen.
#[derive(Debug, Default)]
pub(crate) struct SeenEntities {
    numbers: BTreeMap<EntityId, usize>,
    /// How many numbers went to entities that are no longer in `numbers`.
    forgotten: usize,
    /// The entities in sight with their numbers, in that order.
    seen: Vec<(usize, EntityRecord)>,
}

impl SeenEntities {
    pub fn with_numbers(numbers: BTreeMap<EntityId, usize>, last_number: usize) -> Self {
        Self { forgotten: last_number.saturating_sub(numbers.len()), numbers, seen: Vec::new() }
    }

    pub fn numbers(&self) -> &BTreeMap<EntityId, usize> {
        &self.numbers
    }

    pub fn last_number(&self) -> usize {
        self.numbers.len() + self.forgotten
    }

    pub fn look(&mut self, world: &World, seat: Seat) {
        let mut seen = Vec::new();
        if seat == Seat::LEVEL && world.rules().revision >= 2 {
            // Here the operator can change any entity, and so must be able to name it.
            seen.extend(world.within(IVec2::ZERO, world.size()).into_iter().copied());
        } else {
            world.entities_seen(seat, &mut seen);
        }
        let is_unit = |kind: KindId| world.rules().kinds[usize::from(kind.0)].unit;
        // Newcomers count from the seat's own bots, then its allies', and then in reading order.
        seen.sort_by_key(|it| {
            (Closeness::of(world, seat, it), !is_unit(it.kind), it.at.y, it.at.x)
        });
        self.seen.clear();
        for entity in seen {
            let next = self.last_number() + 1;
            self.seen.push((*self.numbers.entry(entity.id).or_insert(next), entity));
        }
        self.seen.sort_unstable_by_key(|&(number, _)| number);
    }
}

/// Whose an entity is, to a seat.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Closeness {
    Own,
    Ally,
    Stranger,
}

impl Closeness {
    fn of(world: &World, seat: Seat, entity: &EntityRecord) -> Self {
        match entity.owner {
            owner if owner == seat => Self::Own,
            owner if world.rules().are_allies(seat, owner) => Self::Ally,
            _ => Self::Stranger,
        }
    }
}

/// Whose entity a kind's name means, when there is a choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Ally,
    Enemy,
}

#[derive(Clone, Copy)]
pub(crate) struct ConsoleView<'a> {
    pub world: &'a World,
    pub seat: Seat,
    pub entities: &'a SeenEntities,
}

impl<'a> ConsoleView<'a> {
    pub fn seen(self) -> impl Iterator<Item = &'a EntityRecord> + Clone {
        self.entities.seen.iter().map(|(_, entity)| entity)
    }

    pub fn own(self) -> impl Iterator<Item = &'a EntityRecord> {
        self.seen().filter(move |entity| entity.owner == self.seat)
    }

    pub fn get(self, id: EntityId) -> Option<&'a EntityRecord> {
        self.numbered(self.number(id)?)
    }

    pub fn number(self, id: EntityId) -> Option<usize> {
        self.entities.numbers.get(&id).copied()
    }

    fn numbered(self, number: usize) -> Option<&'a EntityRecord> {
        let seen = &self.entities.seen;
        seen.binary_search_by_key(&number, |entry| entry.0).ok().map(|place| &seen[place].1)
    }

    pub fn kind(self, kind: KindId) -> &'a Kind {
        &self.world.rules().kinds[usize::from(kind.0)]
    }

    pub fn kinds(self) -> impl Iterator<Item = &'a str> + Clone {
        self.world.rules().kinds.iter().map(|kind| &*kind.name)
    }

    pub fn verbs(self) -> impl Iterator<Item = &'a str> + Clone {
        self.world.rules().verbs.iter().map(|verb| &*verb.name)
    }

    pub fn statuses(self) -> impl Iterator<Item = &'a str> + Clone {
        self.world.rules().statuses.iter().map(|status| &*status.name)
    }

    pub fn values(self) -> impl Iterator<Item = &'a str> + Clone {
        self.world.rules().values.iter().map(|value| &*value.name)
    }

    pub fn closeness(self, entity: &EntityRecord) -> Closeness {
        Closeness::of(self.world, self.seat, entity)
    }

    fn named(self) -> impl Iterator<Item = (&'a str, &'a EntityRecord)> + Clone {
        self.seen().filter_map(move |entity| Some((self.world.name_of(entity.id)?, entity)))
    }

    /// The names of attributes, and of the entities in sight.
    pub fn names(self) -> impl Iterator<Item = &'a str> + Clone {
        let public = self.world.rules().attributes.iter().filter(|spec| spec.public);
        let attributes = ["health", "cargo"].into_iter().chain(public.map(|spec| &*spec.name));
        attributes.chain(self.named().map(|(name, _)| name))
    }

    /// The words that name an entity, apart from numbers and directions.
    pub fn entity_words(self) -> impl Iterator<Item = String> {
        let names = self.named().map(|(name, _)| name);
        ["me"].into_iter().chain(names).chain(self.kinds()).map(String::from)
    }

    /// The entity on a tile: the solid one, if there are several.
    pub fn at(self, place: Pos) -> Option<&'a EntityRecord> {
        let there = self.seen().filter(|entity| entity.at == place);
        there.min_by_key(|entity| !self.kind(entity.kind).solid)
    }

    /// The entity that passes a test and is nearest to `from`, with those of `side` first.
    pub fn nearest(
        self,
        from: Option<&EntityRecord>,
        side: Side,
        test: impl Fn(&EntityRecord) -> bool,
    ) -> Option<&'a EntityRecord> {
        self.seen().filter(|entity| test(entity)).min_by_key(|entity| {
            let closeness = self.closeness(entity) as i8;
            let other_side = if side == Side::Ally { closeness } else { -closeness };
            let is_self = from.is_some_and(|from| from.id == entity.id);
            (other_side, is_self, from.map(|from| from.at.distance(entity.at)))
        })
    }

    /// The entity that a word names. The dead and the hidden get the same answer.
    pub fn find(
        self,
        word: &str,
        from: Option<&'a EntityRecord>,
        side: Side,
    ) -> Result<&'a EntityRecord, String> {
        let found = if let Ok(number) = word.parse() {
            self.numbered(number)
        } else if let Some(id) = words::id(word) {
            self.get(id)
        } else if let Some(place) = words::position(word, self.named().map(|(name, _)| name)) {
            self.named().nth(place).map(|(_, entity)| entity)
        } else if word.eq_ignore_ascii_case("me") {
            return from.ok_or_else(|| "nothing is selected".into());
        } else if let Some(dir) = Dir::from_word(word) {
            let neighbour = from.and_then(|from| self.at(from.at.step(dir)));
            return neighbour.ok_or_else(|| format!("nothing stands to the {dir}"));
        } else if let Some(kind) = words::position(word, self.kinds()) {
            self.nearest(from, side, |entity| usize::from(entity.kind.0) == kind)
        } else {
            let advice = "`list` shows those that are";
            return Err(words::unknown(word, "an entity in sight", self.entity_words(), advice));
        };
        found.ok_or_else(|| {
            format!("no entity {} is in sight; `list` shows those that are", words::quote(word))
        })
    }

    /// `bot 2`, or `entity 2` once it is out of sight.
    pub fn label(self, id: EntityId) -> String {
        match (self.number(id), self.get(id)) {
            (Some(_), Some(entity)) => self.label_as(id, entity.kind),
            (Some(number), None) => format!("entity {number}"),
            (None, _) => "something unseen".into(),
        }
    }

    /// [`Self::label`], for an entity whose kind an event gives.
    pub fn label_as(self, id: EntityId, kind: KindId) -> String {
        let number = self.number(id).map_or(String::new(), |number| format!(" {number}"));
        format!("{}{number}", Printable(&self.kind(kind).name))
    }
}
