//! What a game remembers from tick to tick, as bytes. All else is read again from the observation.

use glam::IVec2;
use orebit_abi::{Observation, Pos, Rules, Setup, Tile};

use super::board::{Board, KnownTile, RobotState};
use super::field::Field;
use super::game::Game;
use super::roads::Roads;
use super::route::{Goal, Route};
use crate::Rng;
use crate::geometry::{pos, vec};
use crate::sys::{Buffer, Reader, Writer};

impl Game {
    pub(super) fn save(&self, out: &mut Writer) {
        out.list(&self.rules().encode());
        out.list(&self.setup().encode());
        out.list(self.0.seen.borrow().bytes());
        out.one(self.0.rng.borrow().state());
        let board = self.0.board.borrow();
        save_map(&board, out);
        save_roads(&self.0.roads.borrow(), out);
        out.one(u8::from(self.0.tracking.get()));
        board.fleet.iter().for_each(|robot| save_robot(robot, out));
    }

    pub(super) fn restore(from: &mut Reader<'_>) -> Option<Self> {
        let rules = Rules::decode_known(from.bytes()?).ok()?;
        let game = Self::blank(rules, Setup::decode(from.bytes()?).ok()?);
        let seen = Buffer::holding(from.bytes()?);
        game.0.header.set(*Observation::parse(seen.bytes()).ok()?.header);
        game.0.seen.replace(seen);
        game.0.rng.replace(Rng::new(from.one()?));
        restore_map(&mut game.0.board.borrow_mut(), from)?;
        game.0.roads.replace(restore_roads(game.size(), from)?);
        if from.one::<u8>()? != 0 {
            game.board().fleet.iter().try_for_each(|robot| restore_robot(robot, from))?;
        }
        Some(game)
    }
}

fn save_map(board: &Board, out: &mut Writer) {
    // The order in which the map's chunks were made is the order in which they are searched.
    out.list(&board.map.corners().iter().map(|&at| pos(at)).collect::<Vec<_>>());
    let is_alike =
        |a: &KnownTile, b: &KnownTile| (a.tile, a.known, a.claims) == (b.tile, b.known, b.claims);
    let runs = board.map.cells.chunk_by(is_alike).map(|run| {
        let [low, high]: [u32; 2] = bytemuck::cast(run[0].tile);
        [run.len() as u32, low, high, u32::from(run[0].claims) << 1 | u32::from(run[0].known)]
    });
    out.list(&runs.collect::<Vec<_>>());
    out.one(board.guesses.len() as u64);
    for &(at, tile) in &board.guesses {
        out.one(at.to_array());
        out.one(tile);
    }
    out.one(board.shunned.len() as u64);
    for &(at, until) in &board.shunned {
        out.one(at.to_array());
        out.one(until);
    }
}

fn restore_map(board: &mut Board, from: &mut Reader<'_>) -> Option<()> {
    for corner in from.list::<Pos>()? {
        board.map.get_mut(vec(corner))?;
    }
    let mut places = 0..board.map.cells.len();
    for [length, low, high, marks] in from.list::<[u32; 4]>()? {
        for _ in 0..length {
            let place = places.next()?;
            board.map.cells[place].claims = (marks >> 1) as u8;
            let tile = bytemuck::cast([low, high]);
            if marks & 1 == 0 {
                board.map.cells[place].tile = tile;
            } else {
                board.unseen.checked_sub(1)?;
                board.learn(place, tile);
            }
        }
    }
    for _ in 0..from.one::<u64>()? {
        board.guesses.push((read_place(from)?, from.one::<Tile>()?));
    }
    for _ in 0..from.one::<u64>()? {
        board.shunned.push_back((read_place(from)?, from.one()?));
    }
    Some(())
}

fn save_roads(roads: &Roads, out: &mut Writer) {
    let Roads { ref field, tiles, made, missed, kind } = *roads;
    out.one([tiles, missed, kind.into(), field.is_some().into()]);
    out.one(made);
    if let Some(field) = field {
        field.save(out);
    }
}

fn restore_roads(size: IVec2, from: &mut Reader<'_>) -> Option<Roads> {
    let [tiles, missed, kind, has_field] = from.one::<[u32; 4]>()?;
    let made = from.one()?;
    let field = if has_field == 0 { None } else { Some(Field::restore(size, from)?) };
    Some(Roads { field, tiles, made, missed, kind: kind as u8 })
}

fn read_place(from: &mut Reader<'_>) -> Option<IVec2> {
    from.one().map(IVec2::from_array)
}

fn save_robot(robot: &RobotState, out: &mut Writer) {
    out.list(robot.claim.get().map(|at| at.to_array()).as_slice());
    let Route { goal, ref steps, doublings, no_way_until, tried_roads, followed, waits } =
        *robot.route.borrow();
    out.one(goal.at.to_array());
    out.one([goal.within, doublings, waits, tried_roads.into()]);
    out.one([no_way_until, followed]);
    let steps = steps.iter().map(|&(at, points)| [bytemuck::cast(pos(at)), points]);
    out.list(&steps.collect::<Vec<[u32; 2]>>());
}

fn restore_robot(robot: &RobotState, from: &mut Reader<'_>) -> Option<()> {
    robot.claim.set(from.list()?.next().map(IVec2::from_array));
    let at = read_place(from)?;
    let [within, doublings, waits, tried_roads] = from.one::<[u32; 4]>()?;
    let [no_way_until, followed] = from.one::<[u64; 2]>()?;
    let steps = from.list::<[u32; 2]>()?.map(|[at, points]| (vec(bytemuck::cast(at)), points));
    let goal = Goal { at, within };
    let steps = steps.collect();
    let tried_roads = tried_roads != 0;
    let route = Route { goal, steps, doublings, no_way_until, tried_roads, followed, waits };
    robot.route.replace(route);
    Some(())
}
