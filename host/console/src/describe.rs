//! What a seat knows, in words.

use orebit_abi::{
    Attribute, EntityId, EntityRecord, Event, EventKind, Node, Op, Pos, Printable, Seat, Terrain,
};
use orebit_core::{IVec2, walk};

use crate::Picture;
use crate::view::ConsoleView;

const MAP_SIZE: IVec2 = IVec2::new(41, 17);

/// The most lines in a list.
pub(crate) const MAX_LISTED: usize = 200;

/// The first lines of a list that has `count`, and how many more there are.
pub(crate) fn listing(lines: impl Iterator<Item = String>, count: usize) -> String {
    let more = count.checked_sub(MAX_LISTED).filter(|&more| more > 0);
    let more = more.map(|more| format!("... and {more} more"));
    lines.take(MAX_LISTED).chain(more).collect::<Vec<_>>().join("\n")
}

impl ConsoleView<'_> {
    /// The tiles round a place with their coordinates, and the entities among them.
    pub fn map(self, centre: Pos, selected: EntityId) -> String {
        let picture = Picture::around(self.world, centre.xy().into(), MAP_SIZE, self.seat);
        let origin = picture.origin();
        let rows = picture.rows();
        let size = IVec2::new(rows.first().map_or(0, Vec::len) as i32, rows.len() as i32);
        let marked = self.get(selected).map(|entity| entity.at.xy());
        let columns = origin.x..origin.x + size.x;
        let numbered = columns.clone().filter(|x| x % 5 == 0);
        let mut text = " ".repeat(6 + (-origin.x).rem_euclid(5) as usize);
        text.extend(numbered.map(|x| format!("{x:<5}")));
        text.truncate(text.trim_end().len());
        for (row, y) in rows.iter().zip(origin.y..) {
            let symbols = row.iter().zip(columns.clone());
            let symbols = symbols.map(|(glyph, x)| match glyph.symbol {
                _ if marked == Some((x, y)) => '@',
                ' ' if self.world.tile((x, y).into()).is_some_and(|tile| tile.tag != 0) => '_',
                symbol => symbol,
            });
            text += &format!("\n{y:>4} |{}|", symbols.collect::<String>());
        }
        let shown = self.seen().filter(|entity| {
            let offset = IVec2::from(entity.at.xy()) - origin;
            offset.cmpge(IVec2::ZERO).all() && offset.cmplt(size).all()
        });
        let text = format!(
            "{text}\n{}\n@ the selection  _ tagged floor  ~ out of sight",
            picture.legend()
        );
        format!("{text}\n{}", self.list(shown, selected)).trim_end().into()
    }

    pub fn list<'a>(
        self,
        entities: impl Iterator<Item = &'a EntityRecord> + Clone,
        selected: EntityId,
    ) -> String {
        let line = |entity: &EntityRecord| {
            format!("{} {}", if entity.id == selected { '@' } else { ' ' }, self.entity(entity))
        };
        listing(entities.clone().map(line), entities.count())
    }

    fn entity(self, entity: &EntityRecord) -> String {
        let kind = self.kind(entity.kind);
        let mut text = self.label(entity.id);
        if let Some(name) = self.world.name_of(entity.id) {
            text += &format!(" \"{}\"", Printable(name));
        }
        text += &format!(" at {}, ", entity.at);
        text += &match entity.owner {
            owner if owner == self.seat => "yours".into(),
            Seat::LEVEL => "the level's".into(),
            owner => format!("seat {owner}'s"),
        };
        let gauges = [("health", entity.health, kind.health), ("cargo", entity.cargo, kind.cargo)];
        for (name, value, most) in gauges.into_iter().filter(|&(.., most)| most > 0) {
            text += &format!(", {name} {value}/{most}");
        }
        text
    }

    pub fn inspect(self, place: Pos, entity: Option<EntityId>) -> String {
        let at = place.xy().into();
        let tile = match self.world.tile(at) {
            None => "off the map".into(),
            Some(_) if !self.world.sees(self.seat, at) => "out of sight".into(),
            Some(tile) => {
                let hardness = if tile.terrain() == Terrain::Rock { tile.hardness } else { 0 };
                let parts =
                    [("hardness", hardness.into()), ("ore", tile.ore), ("tag", tile.tag.into())];
                let parts = parts.into_iter().filter(|&(_, value)| value > 0);
                parts.fold(tile.terrain().to_string(), |text, (name, value)| {
                    format!("{text}, {name} {value}")
                })
            }
        };
        let Some(entity) = entity.and_then(|id| self.get(id)) else {
            return format!("tile {place}: {tile}");
        };
        let attributes = self.world.rules().attributes.iter().zip(entity.attributes);
        let attributes = attributes.filter(|(spec, _)| spec.public);
        let attributes =
            attributes.map(|(spec, value)| format!(", {} {value}", Printable(&spec.name)));
        format!("{}{}\ntile {place}: {tile}", self.entity(entity), attributes.collect::<String>())
    }

    /// The tick, the scores, and the seat's own bank and briefing.
    pub fn status(self) -> String {
        let mut text = format!("tick {}", self.world.tick());
        if let last @ 1.. = self.world.rules().ticks {
            text += &format!(" of {last}");
        }
        for player in self.world.players().filter(|player| player.present != 0) {
            text += &format!("\nseat {}: score {}", player.seat, player.score);
            if player.seat == self.seat {
                text +=
                    &format!(", bank {}, bots {} (you)", player.bank, self.world.fleet(self.seat));
            }
        }
        format!("{text}\n{}", self.briefing()).trim_end().into()
    }

    pub fn briefing(self) -> String {
        let lines = self.world.briefing(self.seat).lines().map(|line| Printable(line).to_string());
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The core's words for these nodes, with numbers in place of ids.
    pub fn with_numbers(self, mut text: String, nodes: &[Node]) -> String {
        for (_, node, _) in walk(nodes) {
            for id in [node.entity, EntityId(node.target)] {
                let Some(number) = self.number(id) else { continue };
                let is_action =
                    |op: &Op| id == node.entity && !matches!(op, Op::Select | Op::Follow);
                text = match node.op().filter(is_action) {
                    Some(op) => text.replacen(&format!("{op} {id}"), &format!("{number}: {op}"), 1),
                    None => text.replacen(&id.to_string(), &number.to_string(), 1),
                };
            }
        }
        text
    }

    /// An event that the seat was told of, if it concerns the seat.
    pub fn event(self, event: &Event) -> Option<String> {
        let &Event { at, place, value, change, owner, index, .. } = event;
        let kind = event.kind()?;
        let rules = self.world.rules();
        match kind {
            EventKind::Briefed => return Some(self.briefing()).filter(|text| !text.is_empty()),
            EventKind::Scored => return Some(format!("score {change:+}")),
            EventKind::Joined | EventKind::Left => return Some(format!("seat {owner} {kind}")),
            EventKind::Ended => return None,
            _ => {}
        }
        if owner != self.seat && self.get(event.other).is_none_or(|it| it.owner != self.seat) {
            return None;
        }
        let other = self.label(event.other);
        let what = match kind {
            EventKind::Moved | EventKind::Teleported => format!("{kind} to {at}"),
            EventKind::Mined => format!("mined {change} ore at {place}, and carries {value}"),
            EventKind::Transferred => format!("handed {change} ore to {other}"),
            EventKind::Banked => format!("banked {change} ore"),
            EventKind::Damaged => format!("lost {change} health to {other}, and has {value}"),
            EventKind::Built => format!("was built at {at} for {change} ore"),
            EventKind::Acted => {
                format!("used {} on {place}", Printable(&rules.verbs.get(usize::from(index))?.name))
            }
            EventKind::AttributeChanged => {
                let name = match Attribute(index) {
                    Attribute::HEALTH => "health",
                    Attribute::CARGO => "cargo",
                    _ => &rules.attributes.get(usize::from(index))?.name,
                };
                format!("now has {} {value}", Printable(name))
            }
            _ => format!("{kind} at {at}"),
        };
        Some(format!("{} {what}", self.label_as(event.entity, event.entity_kind)))
    }
}
