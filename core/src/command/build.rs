//! `build`.

use orebit_abi::legal::{self, EntityState};
use orebit_abi::{Dir, EventKind, KindId, Node, Pos, Reason};

use super::context::Context;
use super::surroundings::Whole;
use crate::random::Stream;
use crate::world::World;

pub(super) fn build(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    _: &[u8],
) -> Result<(), Reason> {
    let (handle, builder) = context.actor(world, node)?;
    let kind = KindId(node.index as u8);
    let cost = legal::build(&Whole(world), &builder, kind)?;
    let builder_id = builder.id;
    let search = || find_site(world, &builder, kind, node.dir());
    let at = context.refused_sites.judge(world, builder_id, node, search)?;

    world.edit(handle).turn.points_spent += cost.points;
    world.edit_purse(handle.owner()).bank -= cost.ore;
    let built = world.create(kind, handle.owner(), at, 0);
    let event = world.emit(EventKind::Built, built);
    event.other = builder_id;
    event.change = cost.ore.try_into().unwrap_or(i32::MAX);
    context.newest = event.entity;
    Ok(())
}

fn find_site(
    world: &World,
    builder: &EntityState<'_>,
    kind: KindId,
    dir: Option<Dir>,
) -> Result<Pos, Reason> {
    let at = match dir {
        Some(dir) => builder.at.step(dir),
        None => legal::nearest_free(&Whole(world), builder.at, |free| {
            let mut ties = Stream::new(world.tie_key, [world.tick(), builder.id.0]);
            Ok(free[ties.below(free.len())])
        })?,
    };
    legal::site(&Whole(world), world.kind(kind), at)?;
    Ok(at)
}
