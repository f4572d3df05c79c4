//! Enters a tick's events in the players' ledgers.

use std::collections::BTreeMap;

use orebit_core::World;
use orebit_core::abi::{Attribute, EntityId, Event, EventKind, Kind, KindId, Seat};

use super::ledger::{Activity, Holdings, Ledger};

const THE_LEVEL: (Seat, Option<KindId>) = (Seat::LEVEL, None);

/// The tick that a world has just played.
pub(super) struct Tick<'a> {
    world: &'a World,
    /// The owner and the kind of each entity that did not outlive it.
    gone: BTreeMap<EntityId, (Seat, KindId)>,
}

impl<'a> Tick<'a> {
    pub fn of(world: &'a World) -> Self {
        let is_end =
            |it: &&Event| matches!(it.kind(), Some(EventKind::Died | EventKind::Despawned));
        let ends = world.events().iter().filter(is_end);
        Self { world, gone: ends.map(|it| (it.entity, (it.owner, it.entity_kind))).collect() }
    }

    /// `ledgers` has one for each seat, from the level's.
    pub fn enter(&self, ledgers: &mut [Ledger]) {
        let world = self.world;
        for event in world.events() {
            self.enter_ore(event, ledgers);
            self.enter_fleet(event, &mut ledgers[event.owner.index()]);
        }
        for (sender, failure) in world.failures() {
            let failures = &mut ledgers[sender.seat().index()].failures;
            *failures.entry((failure.op, failure.reason)).or_default() += 1;
        }
        for player in world.players() {
            ledgers[player.seat.index()].now = Holdings::of(world, &player);
        }
        world.events().iter().for_each(|it| enter_unstated(it, &mut ledgers[it.owner.index()]));
        // Tick 0 only builds the world.
        if world.tick() > 0 {
            self.enter_time(ledgers);
        }
    }

    fn kind(&self, kind: KindId) -> &Kind {
        &self.world.rules().kinds[usize::from(kind.0)]
    }

    fn identify(&self, id: EntityId) -> Option<(Seat, KindId)> {
        let living = self.world.entity(id).map(|entity| (entity.owner, entity.kind));
        living.or_else(|| self.gone.get(&id).copied())
    }

    fn enter_ore(&self, event: &Event, ledgers: &mut [Ledger]) {
        let change = i128::from(event.change);
        let own = &mut ledgers[event.owner.index()];
        match event.kind() {
            Some(EventKind::Mined) => own.mined += change,
            Some(EventKind::Died) => own.ore_lost += i128::from(event.value),
            Some(EventKind::Built) => own.spent += change,
            Some(EventKind::Acted) => {
                own.spent += i128::from(self.world.rules().verbs[usize::from(event.index)].cost);
            }
            Some(EventKind::AttributeChanged) if Attribute(event.index) == Attribute::CARGO => {
                own.received += change.max(0);
                own.given -= change.min(0);
            }
            Some(kind @ (EventKind::Transferred | EventKind::Banked)) => {
                let taker = self.identify(event.other).map_or(event.owner, |(owner, _)| owner);
                if taker != event.owner {
                    own.given += change;
                    ledgers[taker.index()].received += change;
                }
                if kind == EventKind::Banked {
                    ledgers[taker.index()].banked += change;
                }
            }
            _ => {}
        }
    }

    fn enter_fleet(&self, event: &Event, own: &mut Ledger) {
        let is_robot = || self.kind(event.entity_kind).unit;
        match event.kind() {
            Some(EventKind::Built) if is_robot() => own.robots_built += 1,
            Some(EventKind::Built) => own.buildings_built += 1,
            Some(EventKind::Spawned) if is_robot() => own.robots_spawned += 1,
            Some(EventKind::Despawned) if is_robot() => own.lose_robot(THE_LEVEL),
            Some(EventKind::Died) if is_robot() => {
                let killer = self.identify(event.other).map(|(seat, kind)| (seat, Some(kind)));
                own.lose_robot(killer.unwrap_or(THE_LEVEL));
            }
            Some(EventKind::Died) => own.buildings_lost += 1,
            Some(EventKind::KindChanged) => match (self.kind(KindId(event.index)).unit, is_robot())
            {
                (true, false) => own.lose_robot(THE_LEVEL),
                (false, true) => own.robots_spawned += 1,
                _ => {}
            },
            _ => {}
        }
    }

    /// Counts the robots that outlived the tick, as a match's `bot_ticks` does.
    fn enter_time(&self, ledgers: &mut [Ledger]) {
        let world = self.world;
        // The first revision tells of an attack only by its damage.
        let tells_attacks = world.rules().revision >= 2;
        let deed = |event: &Event| match event.kind()? {
            EventKind::Mined => Some((event.entity, Activity::Mining)),
            EventKind::Moved => Some((event.entity, Activity::Moving)),
            EventKind::Transferred | EventKind::Banked | EventKind::Acted | EventKind::Attacked => {
                Some((event.entity, Activity::Acting))
            }
            EventKind::Built => Some((event.other, Activity::Acting)),
            EventKind::Damaged if !tells_attacks => Some((event.other, Activity::Acting)),
            _ => None,
        };
        let mut deeds: Vec<_> = world.events().iter().filter_map(deed).collect();
        deeds.sort_unstable();
        deeds.dedup_by_key(|(id, _)| *id);
        for (id, activity) in deeds {
            if let Some(robot) = world.entity(id).filter(|entity| self.kind(entity.kind).unit) {
                ledgers[robot.owner.index()].busy[activity as usize] += 1;
            }
        }
        ledgers.iter_mut().for_each(|ledger| ledger.robot_ticks += i128::from(ledger.now.robots));
    }
}

/// Enters the sums that an event does not state, from what the player is left with.
fn enter_unstated(event: &Event, own: &mut Ledger) {
    match event.kind() {
        // The cargo vanishes, or spills if the new kind carries less.
        Some(EventKind::Despawned | EventKind::KindChanged) => {
            own.ore_lost += own.cargo_due() - i128::from(own.now.carried);
        }
        // A level may ask to take more than the bank holds.
        Some(EventKind::Scored) if event.index == 1 => {
            own.granted += i128::from(own.now.bank) - own.bank_due();
        }
        _ => {}
    }
}
