//! Damage lands as a tick ends, so that who moved first cannot decide a fight.

use orebit_abi::{Dir, EntityId, EntityRecord, EventKind, Pos, Tile, legal};

use super::{Handle, World};

/// Damage on its way. One of 0 only asks whether the target's health has run out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub target: EntityId,
    pub by: EntityId,
    pub from: Pos,
    pub damage: u32,
}

impl World {
    pub(crate) fn can_be_hurt(&self, entity: &EntityRecord) -> bool {
        legal::can_be_hurt(self.kind(entity.kind), entity.is_home())
    }

    /// Each entity with an aura hits the enemies beside it. They go by id, which favours no seat.
    pub(super) fn radiate(&mut self) {
        let mut auras = std::mem::take(&mut self.auras);
        auras.retain(|&id| {
            let Some(handle) = self.entities.find(id) else { return false };
            let body = self.entities[handle].body;
            let (source, damage) = (body.record, self.kind(body.record.kind).aura);
            for &dir in Dir::ALL {
                if let Some(victim) = self.occupant(source.at.step(dir).xy().into())
                    && victim.owner != source.owner
                    && self.can_be_hurt(victim)
                    && !body.turn.newborn
                    && damage > 0
                {
                    self.hits.push(Hit { target: victim.id, by: id, from: body.start(), damage });
                }
            }
            damage > 0
        });
        self.auras = auras;
    }

    pub(super) fn land_hits(&mut self) {
        let mut hits = std::mem::take(&mut self.hits);
        for (hit, place) in hits.iter().zip(1..) {
            let Some(handle) = self.entities.find(hit.target) else { continue };
            let body = self.edit(handle);
            let hardest = body.turn.hardest_hit.checked_sub(1).map(|index| &hits[index as usize]);
            if hardest.is_none_or(|hardest| hit.damage > hardest.damage) {
                body.turn.hardest_hit = place;
            }
            let lost = hit.damage.min(body.record.health);
            body.record.health -= lost;
            let left = body.record.health;
            if hit.damage > 0 {
                let event = self.emit(EventKind::Damaged, handle);
                (event.other, event.place) = (hit.by, hit.from);
                (event.change, event.value) = (lost as i32, left as i32);
            }
        }
        for hit in &hits {
            if let Some(handle) = self.entities.find(hit.target)
                && self.entities.record(handle).health == 0
            {
                let hardest = self.entities[handle].body.turn.hardest_hit as usize - 1;
                self.wreck(handle, hits[hardest].by);
            }
        }
        hits.clear();
        self.hits = hits;
    }

    fn wreck(&mut self, handle: Handle, killer: EntityId) {
        let &EntityRecord { at, cargo, .. } = self.entities.record(handle);
        if let Some(index) = self.grid.index(at) {
            let tile = self.grid.get(index);
            self.set_tile(at, index, Tile { ore: tile.ore.saturating_add(cargo), ..tile });
        }
        let event = self.emit(EventKind::Died, handle);
        (event.other, event.value) = (killer, cargo as i32);
        self.destroy(handle);
    }
}
