//! Damage lands as a tick ends, so that who moved first cannot decide a fight.

use orebit_abi::{Dir, EntityId, EntityRecord, EventKind, Pos, Tile, legal};

use super::{Handle, World};

/// Damage or healing on its way. Damage of 0 only asks whether the target's health has run out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub target: EntityId,
    pub by: EntityId,
    pub from: Pos,
    pub amount: u32,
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
                    && self.rules.can_harm(source.owner, victim.owner)
                    && self.can_be_hurt(victim)
                    && !body.turn.newborn
                    && damage > 0
                {
                    self.hits.push(Hit {
                        target: victim.id,
                        by: id,
                        from: body.start(),
                        amount: damage,
                    });
                }
            }
            damage > 0
        });
        self.auras = auras;
    }

    /// A hit's target, unless it has since gone, or become a kind that cannot be hurt.
    fn victim(&self, hit: &Hit) -> Option<Handle> {
        let found = self.entities.find(hit.target);
        found.filter(|&handle| self.can_be_hurt(self.entities.record(handle)))
    }

    /// Healing lands before damage, and goes no higher than the kind's health.
    pub(super) fn land_heals(&mut self) {
        for heal in std::mem::take(&mut self.heals) {
            let Some(handle) = self.victim(&heal) else { continue };
            let &EntityRecord { kind, health, .. } = self.entities.record(handle);
            let gained = heal.amount.min(self.kind(kind).health.saturating_sub(health));
            if gained > 0 {
                self.edit(handle).record.health += gained;
                self.report_hit(EventKind::Healed, handle, &heal, gained);
            }
        }
    }

    fn report_hit(&mut self, kind: EventKind, handle: Handle, hit: &Hit, change: u32) {
        let health = self.entities.record(handle).health;
        let event = self.emit(kind, handle);
        event.other = hit.by;
        event.place = hit.from;
        event.change = change as i32;
        event.value = health as i32;
    }

    pub(super) fn land_hits(&mut self) {
        let mut hits = std::mem::take(&mut self.hits);
        for (hit, place) in hits.iter().zip(1..) {
            let Some(handle) = self.victim(hit) else { continue };
            let body = self.edit(handle);
            let hardest = body.turn.hardest_hit.checked_sub(1).map(|index| &hits[index as usize]);
            if hardest.is_none_or(|hardest| hit.amount > hardest.amount) {
                body.turn.hardest_hit = place;
            }
            let lost = hit.amount.min(body.record.health);
            body.record.health -= lost;
            if hit.amount > 0 {
                self.report_hit(EventKind::Damaged, handle, hit, lost);
            }
        }
        for hit in &hits {
            if let Some(handle) = self.victim(hit)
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
        self.spill(at, cargo);
        let event = self.emit(EventKind::Died, handle);
        event.other = killer;
        event.value = cargo as i32;
        self.destroy(handle);
    }

    /// Drops ore on a tile.
    pub(crate) fn spill(&mut self, at: Pos, ore: u32) {
        if let Some(index) = self.grid.index(at) {
            let tile = self.grid.get(index);
            self.set_tile(at, index, Tile { ore: tile.ore.saturating_add(ore), ..tile });
        }
    }
}
