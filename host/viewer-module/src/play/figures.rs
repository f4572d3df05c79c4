//! The entities as the latest frame shows them, and which way each faces.

use std::collections::BTreeMap;
use std::time::Duration;

use orebit_core::abi::{EntityId, EventKind, Pos};
use orebit_protocol::{Client, Shown};

use crate::scene::{Area, status_bits};

const SOUTH: u8 = 2;

#[derive(Default)]
pub struct Figures {
    /// Solid entities come last, to be drawn on top.
    shown: Vec<Shown>,
    /// In quarter turns from north. The world has no facing, so it comes from what each last did.
    facings: BTreeMap<EntityId, u8>,
}

impl Figures {
    pub fn advance(&mut self, client: &mut Client, now: Duration) {
        self.shown = client.draw(now);
        if let Some(about) = client.about() {
            self.shown.sort_by_key(|it| about.rules.kinds[usize::from(it.entity.kind.0)].solid);
        }
        if self.facings.len() > 2 * self.shown.len() {
            self.facings.retain(|&id, _| client.entity(id).is_some());
        }
        for event in client.events() {
            let at = point(event.at);
            let place = point(event.place);
            match event.kind() {
                Some(EventKind::Mined | EventKind::Acted) => self.turn(event.entity, at, place),
                Some(EventKind::Damaged) => self.turn(event.other, place, at),
                _ => {}
            }
        }
        for index in 0..self.shown.len() {
            let Shown { entity, at, .. } = self.shown[index];
            self.turn(entity.id, at, point(entity.at));
        }
    }

    fn turn(&mut self, id: EntityId, from: [f64; 2], to: [f64; 2]) {
        let dx = to[0] - from[0];
        let dy = to[1] - from[1];
        if dx.abs() > dy.abs() {
            self.facings.insert(id, if dx > 0.0 { 1 } else { 3 });
        } else if dy != 0.0 {
            self.facings.insert(id, if dy > 0.0 { SOUTH } else { 0 });
        }
    }

    pub fn get(&self, id: EntityId) -> Option<&Shown> {
        self.shown.iter().find(|shown| shown.entity.id == id)
    }

    /// Nine 64-bit floats an entity: its column and row, owner, kind, flags, health, cargo,
    /// [`status_bits`] and facing.
    pub fn within(&self, client: &Client, area: Area) -> Vec<u8> {
        let mut bytes = Vec::new();
        for &Shown { entity, at: [x, y], .. } in &self.shown {
            if area.holds(Pos::new(x as i32, y as i32)) {
                let facing = self.facings.get(&entity.id).copied().unwrap_or(SOUTH);
                let owner = entity.owner.0;
                let kind = entity.kind.0;
                let flags = entity.flags;
                let statuses = status_bits(client.statuses_of(entity.id));
                let rest = [
                    owner.into(),
                    kind.into(),
                    flags.into(),
                    entity.health,
                    entity.cargo,
                    statuses,
                ];
                let numbers = [x, y].into_iter().chain(rest.map(f64::from)).chain([facing.into()]);
                numbers.for_each(|number| bytes.extend(number.to_le_bytes()));
            }
        }
        bytes
    }

    /// The ids of those within so many tiles of a point on both axes: the nearest and topmost first.
    pub fn near(&self, [x, y]: [f64; 2], reach: f64) -> Vec<String> {
        let away = |shown: &Shown| (shown.at[0] - x).abs().max((shown.at[1] - y).abs());
        let mut found = Vec::from_iter(self.shown.iter().rev().filter(|it| away(it) <= reach));
        found.sort_by(|a, b| away(a).total_cmp(&away(b)));
        found.iter().map(|shown| shown.entity.id.to_string()).collect()
    }
}

fn point(at: Pos) -> [f64; 2] {
    [at.x.into(), at.y.into()]
}
