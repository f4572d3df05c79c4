//! What a seat knows, in words.

use orebit_abi::{
    Attribute, EntityId, EntityRecord, Event, EventKind, KindId, Node, Op, Pos, Printable, Seat,
    StatusRecord, Terrain,
};
use orebit_core::{IVec2, describe_node, walk};

use crate::table::is_effect;
use crate::view::{Closeness, ConsoleView};
use crate::{Picture, values};

const MAP_SIZE: IVec2 = IVec2::new(41, 17);

/// The most lines in a list.
pub(crate) const MAX_LISTED: usize = 200;

/// The most of a level's values in a status.
const MAX_VALUES: usize = 1000;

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
        let (rows, legend) = picture.for_console(self.get(selected).map(|it| it.at)).draw();
        let size = IVec2::new(rows.first().map_or(0, Vec::len) as i32, rows.len() as i32);
        let numbered = (origin.x..origin.x + size.x).filter(|x| x % 5 == 0);
        let mut text = " ".repeat(6 + (-origin.x).rem_euclid(5) as usize);
        text.extend(numbered.map(|x| format!("{x:<5}")));
        text.truncate(text.trim_end().len());
        for (row, y) in rows.iter().zip(origin.y..) {
            let symbols = row.iter().map(|glyph| glyph.symbol);
            text += &format!("\n{y:>4} |{}|", symbols.collect::<String>());
        }
        let shown = self.seen().filter(|entity| {
            let offset = IVec2::from(entity.at.xy()) - origin;
            offset.cmpge(IVec2::ZERO).all() && offset.cmplt(size).all()
        });
        format!("{text}\n{legend}\n{}", self.list(shown, selected)).trim_end().into()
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
            owner if self.closeness(entity) == Closeness::Ally => {
                format!("your ally's (seat {owner})")
            }
            owner => format!("seat {owner}'s"),
        };
        let gauges = [("health", entity.health, kind.health), ("cargo", entity.cargo, kind.cargo)];
        for (name, value, most) in gauges.into_iter().filter(|&(.., most)| most > 0) {
            text += &format!(", {name} {value}/{most}");
        }
        for StatusRecord { status, last_tick, .. } in self.world.statuses_of(entity.id) {
            let name = self.statuses().nth(status.0.into()).unwrap_or_default();
            text += &format!(", {}", Printable(name));
            if last_tick != StatusRecord::FOR_GOOD {
                text += &format!(" through tick {last_tick}");
            }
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
                let terrain = match self.world.rules().tile_tag(tile) {
                    Some(tag) => format!("{} ({})", Printable(&tag.name), tile.terrain()),
                    None => tile.terrain().to_string(),
                };
                parts.fold(terrain, |text, (name, value)| format!("{text}, {name} {value}"))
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

    /// The tick, the scores, the values that the seat may read, and its own bank and briefing.
    pub fn status(self) -> String {
        let mut text = format!("tick {}", self.world.tick());
        if let last @ 1.. = self.world.rules().ticks {
            text += &format!(" of {last}");
        }
        for team in self.world.teams() {
            let own = if team.seats.contains(&self.seat) { " (yours)" } else { "" };
            text += &format!("\nteam {}: score {}{own}", Printable(&team.name), team.score);
        }
        let rules = self.world.rules();
        for player in self.world.players().filter(|player| player.present != 0) {
            let team = rules.team_of(player.seat).map(|id| &rules.teams[usize::from(id.0)].name);
            let team = team.map_or(String::new(), |name| format!(", team {}", Printable(name)));
            text += &format!("\nseat {}{team}: score {}", player.seat, player.score);
            if player.seat == self.seat {
                text += &format!(
                    ", bank {}, robots {} (you)",
                    player.bank,
                    self.world.fleet(self.seat)
                );
            }
        }
        let values = values::readable(self.world, self.seat)
            .filter(|(_, it)| it.value != 0 || [Seat::LEVEL, self.seat].contains(&it.seat));
        text.extend(values::lines(values.take(MAX_VALUES)).iter().map(|line| format!("\n{line}")));
        format!("{text}\n{}", self.briefing()).trim_end().into()
    }

    pub fn briefing(self) -> String {
        let lines = self.world.briefing(self.seat).lines().map(|line| Printable(line).to_string());
        lines.collect::<Vec<_>>().join("\n")
    }

    /// One node in words.
    pub fn node(self, node: &Node, payload: &[u8]) -> String {
        let words = describe_node(self.world.rules(), node, payload);
        self.with_numbers(words, std::slice::from_ref(node))
    }

    /// The core's words for these nodes, with numbers in place of ids.
    pub fn with_numbers(self, mut text: String, nodes: &[Node]) -> String {
        for (_, node, _) in walk(nodes) {
            for id in [node.entity, EntityId(node.target)] {
                let Some(number) = self.number(id) else { continue };
                let is_action = |op: &Op| {
                    id == node.entity && !matches!(op, Op::Select | Op::Follow) && !is_effect(*op)
                };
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
            EventKind::Attacked => format!("struck at {other} for {change}"),
            EventKind::Healed if event.other == EntityId::NONE => {
                format!("gained {change} health, and has {value}")
            }
            EventKind::Healed => format!("gained {change} health from {other}, and has {value}"),
            EventKind::StatusSet => {
                let status = Printable(self.statuses().nth(index.into())?);
                match value {
                    ..0 => format!("is now {status}"),
                    0 => format!("is no longer {status}"),
                    1 => format!("is {status} for 1 tick"),
                    _ => format!("is {status} for {value} ticks"),
                }
            }
            EventKind::KindChanged => {
                let before = self.label_as(event.entity, KindId(index));
                return Some(format!(
                    "{before} became {}",
                    self.label_as(event.entity, event.entity_kind)
                ));
            }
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
