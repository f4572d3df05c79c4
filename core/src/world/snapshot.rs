//! A world as bytes. Lockstep clients of every release start from them, so the layout is frozen.

use bytemuck::Pod;
use orebit_abi::{
    EntityId, EntityRecord, EventKind, Node, Queue, Rules, Seat, StatusRecord, Terrain, Tile,
    ValueRecord, Verdict, is_name,
};
use rkyv::{Archive, Deserialize, Serialize};

use super::entities::{Body, Handle, SlotUse};
use super::grid::{FrozenTiles, Grid};
use super::player::{Briefing, Player, Purse};
use super::{Outcome, Phase, World};
use crate::archive;
use crate::command::{self, Sender};

/// A [`SavedWorld`], for a world of revision 1.
const FIRST_EDITION: &str = "world 1";
/// A [`SavedWorld`] and its [`SavedAdditions`].
const SECOND_EDITION: &str = "world 2";

/// Why a snapshot cannot be taken or restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes are damaged, or come from another release.
    #[error("the snapshot is damaged, or comes from another release")]
    Unusable,
    /// Something has entered the match since its latest tick.
    #[error("a match can be saved only straight after a tick")]
    MidTick,
    /// The world and the scripts' memories pass 1 GiB.
    #[error("the match is too large to save: a snapshot holds at most 1 GiB")]
    TooLarge,
    /// A script cannot give or take its state.
    #[error("the script of seat {0} cannot be saved or restored: {1}")]
    Script(Seat, String),
}

#[derive(Archive, Serialize, Deserialize)]
struct SavedSeat {
    present: bool,
    bank: i64,
    adjustment: i64,
    briefing: String,
    /// The repeat count and the commands of each tick queue.
    queues: [(u32, Vec<Vec<u8>>); 2],
    first_free: u32,
    records: Vec<u8>,
    /// Each slot's generation and next free slot.
    lives: Vec<(u32, u32)>,
}

#[derive(Archive, Serialize, Deserialize)]
struct SavedWorld {
    rules: Vec<u8>,
    seed: u64,
    tick: u64,
    phase: u8,
    outcome: Option<(u8, u16, String)>,
    tiles: Vec<u8>,
    seats: Vec<SavedSeat>,
    names: Vec<(u64, String)>,
    arrivals: Vec<(u16, bool)>,
    /// The hash as the latest tick left it, and as joins and submits have left it since.
    hashes: (u64, u64),
}

/// The state that the second revision adds, as its records.
#[derive(Default, Archive, Serialize, Deserialize)]
struct SavedAdditions {
    statuses: Vec<u8>,
    values: Vec<u8>,
}

#[derive(Archive, Serialize, Deserialize)]
struct SecondEdition {
    world: SavedWorld,
    additions: SavedAdditions,
}

/// A world in memory, without all that can be derived from its state.
pub(crate) struct Frozen {
    rest: SavedWorld,
    additions: SavedAdditions,
    tiles: FrozenTiles,
}

pub(crate) fn to_bytes<T: Pod>(records: &[T]) -> Vec<u8> {
    bytemuck::cast_slice(records).into()
}

pub(crate) fn from_bytes<T: Pod>(bytes: &[u8]) -> Option<Vec<T>> {
    let records = bytes.chunks_exact(size_of::<T>());
    records.remainder().is_empty().then(|| records.map(bytemuck::pod_read_unaligned).collect())
}

impl World {
    /// The whole state, between ticks. The latest tick's events and the instant queues are left out.
    pub fn snapshot(&self) -> Vec<u8> {
        let tiles =
            (0..self.grid.area()).map(|index| bytemuck::cast::<_, [u8; 8]>(self.grid.get(index)));
        let saved = SavedWorld {
            tiles: tiles.collect::<Vec<_>>().into_flattened(),
            hashes: (self.hash, self.hash_from_scratch()),
            ..self.save_without_tiles()
        };
        if self.rules.revision == 1 {
            return archive::seal(&saved, FIRST_EDITION);
        }
        let whole = SecondEdition { world: saved, additions: self.save_additions() };
        archive::seal(&whole, SECOND_EDITION)
    }

    /// The state as a tick has just left it, sharing the tiles that are as they were in `earlier`.
    pub(crate) fn freeze(&self, earlier: Option<&Frozen>) -> Frozen {
        Frozen {
            rest: self.save_without_tiles(),
            additions: self.save_additions(),
            tiles: self.grid.freeze(
                earlier
                    .filter(|earlier| earlier.rest.rules == *self.rule_bytes)
                    .map(|earlier| &earlier.tiles),
            ),
        }
    }

    pub(crate) fn thaw(frozen: &Frozen) -> Option<Self> {
        Self::rebuild(&frozen.rest, &frozen.additions, |grid| {
            grid.thaw(&frozen.tiles);
            Some(())
        })
    }

    fn save_additions(&self) -> SavedAdditions {
        SavedAdditions {
            statuses: to_bytes(&self.statuses().collect::<Vec<_>>()),
            values: to_bytes(&self.values_seen(Seat::LEVEL).collect::<Vec<_>>()),
        }
    }

    fn save_without_tiles(&self) -> SavedWorld {
        let seats = self.players.iter().zip(&self.entities.pools).map(|(player, pool)| {
            let bodies = || pool.slots[..pool.slot_use.used as usize].iter().map(|slot| slot.body);
            SavedSeat {
                present: player.present,
                bank: player.purse.bank,
                adjustment: player.purse.adjustment,
                briefing: player.briefing.text().into(),
                queues: player
                    .queues
                    .each_ref()
                    .map(|queue| (queue.repeats, queue.iter().map(to_bytes).collect())),
                first_free: pool.slot_use.first_free,
                records: to_bytes(&bodies().map(|body| body.record).collect::<Vec<_>>()),
                lives: bodies().map(|body| (body.generation, body.next_free)).collect(),
            }
        });
        SavedWorld {
            rules: self.rule_bytes.to_vec(),
            seed: self.seed,
            tick: self.tick,
            phase: self.phase as u8,
            outcome: self
                .outcome
                .clone()
                .map(|o| (o.verdict as u8, o.winner.unwrap_or_default().0, o.text)),
            tiles: Vec::new(),
            seats: seats.collect(),
            names: self.names.iter().map(|(id, name)| (id.0, name.into())).collect(),
            arrivals: self
                .arrivals
                .iter()
                .map(|&(seat, kind)| (seat.0, kind == EventKind::Joined))
                .collect(),
            hashes: (self.hash, self.hash),
        }
    }

    /// The world that [`World::snapshot`] saved. Everything in it is checked.
    pub fn restore(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let first = archive::unseal(bytes, FIRST_EDITION);
        let first = first.map(|world| SecondEdition { world, additions: Default::default() });
        let whole = first.or_else(|| archive::unseal(bytes, SECOND_EDITION));
        let SecondEdition { world: saved, additions } = whole.ok_or(SnapshotError::Unusable)?;
        let fill = |grid: &mut Grid| {
            require(saved.tiles.len() == grid.area() * size_of::<Tile>())?;
            for (index, tile) in saved.tiles.chunks_exact(size_of::<Tile>()).enumerate() {
                let tile: Tile = bytemuck::pod_read_unaligned(tile);
                Terrain::from_code(tile.terrain)?;
                grid.set(index, tile);
            }
            Some(())
        };
        Self::rebuild(&saved, &additions, fill).ok_or(SnapshotError::Unusable)
    }

    fn rebuild(
        saved: &SavedWorld,
        additions: &SavedAdditions,
        fill: impl FnOnce(&mut Grid) -> Option<()>,
    ) -> Option<Self> {
        let rules = Rules::decode(&saved.rules).ok()?;

        require((1..=rules.max_players as usize + 1).contains(&saved.seats.len()))?;
        let mut world = Self::with_checked_rules(rules, saved.seed);
        let phases = [Phase::Preparing, Phase::Running, Phase::Closing, Phase::Finished];
        (world.tick, world.phase) = (saved.tick, *phases.get(usize::from(saved.phase))?);
        if let Some((verdict, winner, text)) = saved.outcome.clone() {
            let winner = (winner != 0).then_some(Seat(winner));
            world.outcome = Some(Outcome { verdict: Verdict::from_code(verdict)?, winner, text });
        }
        fill(&mut world.grid)?;
        world.players.clear();
        world.entities.pools.resize_with(saved.seats.len(), Default::default);
        for (seat, saved) in (0..).map(Seat).zip(&saved.seats) {
            world.players.push(restore_player(world.rules.revision, seat, saved)?);
            world.restore_pool(seat, saved)?;
        }
        for &(id, ref name) in &saved.names {
            world.entity(EntityId(id))?;
            require(is_name(name) && world.names.find(name).is_none())?;
            world.names.replace(EntityId(id), Some(name.as_str().into()));
        }
        for &(seat, joined) in &saved.arrivals {
            require(usize::from(seat) < world.players.len())?;
            world
                .arrivals
                .push((Seat(seat), if joined { EventKind::Joined } else { EventKind::Left }));
        }
        world.restore_additions(additions)?;
        world.commit();
        world.sight.entered.clear();
        require(world.hash == saved.hashes.1 || cfg!(fuzzing))?;
        world.hash = saved.hashes.0;
        Some(world)
    }

    fn restore_additions(&mut self, saved: &SavedAdditions) -> Option<()> {
        for StatusRecord { entity, last_tick, status, .. } in from_bytes(&saved.statuses)? {
            self.entity(entity)?;
            self.rules.statuses.get(usize::from(status.0))?;
            self.statuses.replace(entity, status, Some(last_tick));
        }
        for ValueRecord { value, seat, id, .. } in from_bytes(&saved.values)? {
            self.players.get(seat.index())?;
            self.rules.values.get(usize::from(id.0))?;
            self.values.replace(seat, id, value);
        }
        Some(())
    }

    fn restore_pool(&mut self, owner: Seat, saved: &SavedSeat) -> Option<()> {
        let records: Vec<EntityRecord> = from_bytes(&saved.records)?;
        require(
            records.len() == saved.lives.len() && records.len() <= self.rules.max_entities as usize,
        )?;
        let used = records.len() as u32;
        self.entities.set_slot_use(owner, SlotUse { used, first_free: saved.first_free });
        for ((&record, &(generation, next_free)), slot) in records.iter().zip(&saved.lives).zip(0..)
        {
            let handle = Handle::new(owner, slot);
            let body = self.edit(handle);
            *body = Body { record, generation, next_free, turn: body.turn };
            if body.is_alive() {
                let kind = self.rules.kinds.get(usize::from(record.kind.0))?;
                let index = self.grid.index(record.at)?;
                require(
                    record.id == self.entities.id(handle, generation) && record.owner == owner,
                )?;
                require(
                    record.cargo <= kind.cargo
                        && !(kind.solid && self.grid.occupant(index).is_some()),
                )?;
                self.enlist(handle);
            }
        }
        // The free list must pass through each free slot once, and then end.
        let mut next = saved.first_free;
        for _ in self.entities.pools[owner.index()].alive..used {
            let slot = next.checked_sub(1)? as usize;
            require(records.get(slot)?.id == EntityId::NONE)?;
            next = saved.lives[slot].1;
        }
        require(next == 0)
    }
}

fn restore_player(revision: u32, seat: Seat, saved: &SavedSeat) -> Option<Player> {
    let mut player = Player {
        present: saved.present,
        purse: Purse { bank: saved.bank, adjustment: saved.adjustment },
        briefing: Briefing::new(&saved.briefing),
        ..Player::default()
    };
    for sender in [Sender::script_of(seat), Sender::console_of(seat)] {
        let (queue, (repeats, commands)) =
            (&mut player.queues[sender.slot()], &saved.queues[sender.slot()]);
        queue.repeats = i32::try_from(*repeats).ok()? as u32;
        for bytes in commands {
            let nodes: Vec<Node> = from_bytes(bytes)?;
            command::check_in_revision(revision, sender, Queue::Tick, &nodes).ok()?;
            queue.push(&nodes);
        }
    }
    Some(player)
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
