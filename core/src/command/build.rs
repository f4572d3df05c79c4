//! `build`.

use orebit_abi::{Dir, EventKind, Kind, KindId, Node, Op, Pos, Reason};

use super::context::{Context, Found, check_funds, check_ground};
use crate::random::Stream;
use crate::world::World;

pub(super) fn build(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let builder = context.actor(world, node, Op::Build)?;
    let kind = world.rules().kinds.get(usize::from(node.index)).ok_or(Reason::Unknown)?;
    let (kind_id, owner) = (KindId(node.index as u8), builder.handle.owner());
    if !builder.kind.can_build(kind_id) {
        return Err(Reason::NotAllowed);
    }
    let points = builder.afford(world.rules().build_points)?;
    let price = kind.price(world.entities.pools[owner.index()].by_kind[usize::from(kind_id.0)]);
    check_funds(world, owner, price)?;
    if kind.unit && world.fleet(owner) >= world.rules().max_fleet {
        return Err(Reason::LimitReached);
    }
    world.check_capacity(owner)?;
    let at = match node.dir() {
        Some(_) => builder.aim(node),
        None => nearest_free(world, builder).ok_or(Reason::NoRoom)?,
    };
    check_ground(world, kind, at)?;
    check_spacing(world, kind, at)?;
    let (builder, builder_id) = (builder.handle, builder.body.record.id);

    world.edit(builder).turn.points_spent += points;
    world.edit_purse(owner).bank -= price;
    let built = world.create(kind_id, owner, at, 0);
    let event = world.emit(EventKind::Built, built);
    (event.other, event.change) = (builder_id, price.try_into().unwrap_or(i32::MAX));
    context.newest = event.entity;
    Ok(())
}

/// The rules keep `build_reach` at or under this.
const REACH: i16 = 7;
const SIDE: usize = 2 * REACH as usize + 1;

/// The free floor nearest the builder by walking distance, through entities but not through rock.
/// So a crowd cannot stop a base from building, and nothing appears behind a wall.
fn nearest_free(world: &World, builder: Found<'_>) -> Option<Pos> {
    let origin = builder.at();
    let mut seen = [[false; SIDE]; SIDE];
    let mut first_visit = |at: Pos| {
        let (row, column) = (at.y - origin.y + REACH, at.x - origin.x + REACH);
        !std::mem::replace(&mut seen[row as usize][column as usize], true)
    };
    first_visit(origin);
    let (mut reached, mut ring) = ([origin; SIDE * SIDE], 0..1);
    for _ in 0..world.rules().build_reach {
        let mut end = ring.end;
        for index in ring.clone() {
            for &dir in Dir::ALL {
                let at = reached[index].step(dir);
                if world.grid.floor(at).is_some() && first_visit(at) {
                    reached[end] = at;
                    end += 1;
                }
            }
        }
        ring = ring.end..end;
        let mut free =
            reached[ring.clone()].iter().filter(|at| world.occupant(at.xy().into()).is_none());
        let count = free.clone().count();
        if count > 0 {
            let mut ties = Stream::new(world.tie_key, [world.tick(), builder.body.record.id.0]);
            return free.nth(ties.below(count)).copied();
        }
    }
    None
}

fn check_spacing(world: &World, kind: &Kind, at: Pos) -> Result<(), Reason> {
    let ((x, y), reach) = (at.xy(), kind.spacing as i32 - 1);
    for dy in -reach..=reach {
        for dx in dy.abs() - reach..=reach - dy.abs() {
            if world
                .occupant((x + dx, y + dy).into())
                .is_some_and(|other| world.kind(other.kind).spacing > 0)
            {
                return Err(Reason::TooClose);
            }
        }
    }
    Ok(())
}
