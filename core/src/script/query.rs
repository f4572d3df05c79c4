//! Answers a level's questions about the world.

use orebit_abi::{EntityRecord, Query, QueryKind, Tile};

use crate::world::World;

/// Appends the answer to `out`, and gives the work that it took, counted as bytes read.
pub(super) fn answer(world: &World, query: &Query, out: &mut Vec<u8>) -> Option<u64> {
    let mut put = |record: &EntityRecord| out.extend_from_slice(bytemuck::bytes_of(record));
    let records_read = match QueryKind::from_code(query.kind)? {
        QueryKind::Tiles => {
            let rows = world.grid.rows(query.at, query.size)?;
            out.reserve(query.size.x as usize * query.size.y as usize * size_of::<Tile>());
            for index in rows.flatten() {
                out.extend_from_slice(bytemuck::bytes_of(&world.grid.get(index)));
            }
            0
        }
        QueryKind::Entity => {
            world.entity(query.entity).map(put);
            0
        }
        QueryKind::Within => {
            let (found, work) = world.search(query.at, query.size);
            found.into_iter().for_each(put);
            work
        }
        QueryKind::Owned => {
            world.owned_by(query.owner).for_each(&mut put);
            world.slots_of(query.owner)
        }
        QueryKind::Name => {
            out.extend_from_slice(world.name_of(query.entity).unwrap_or_default().as_bytes());
            0
        }
        QueryKind::Statuses if world.rules().revision >= 2 => {
            for status in world.statuses_of(query.entity) {
                out.extend_from_slice(bytemuck::bytes_of(&status));
            }
            0
        }
        _ => return None,
    };
    Some(out.len().max(records_read * size_of::<EntityRecord>()) as u64)
}
