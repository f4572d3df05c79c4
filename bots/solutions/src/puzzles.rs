//! Levels 6 and 7: a bot's own search, made in `new`, where it cannot be late.

use std::collections::BTreeSet;

use orebit_sdk::abi::Terrain;
use orebit_sdk::prelude::*;

use crate::Solution;

const GOAL_TAG: u16 = 1;

/// The fewest moves from `start` to a state that is `done`, by breadth-first search.
fn solve<S: Copy + Ord, M: Copy>(
    start: S,
    moves: &[M],
    apply: impl Fn(S, M) -> Option<S>,
    done: impl Fn(S) -> bool,
) -> Vec<M> {
    // Each state found, with the one that it came from and the move between them.
    let mut found = vec![(start, 0, moves[0])];
    let mut seen = BTreeSet::from([start]);
    let mut next = 0;
    while !done(found.get(next).expect("the puzzle has a solution").0) {
        for &step in moves {
            let fresh = apply(found[next].0, step).filter(|&state| seen.insert(state));
            found.extend(fresh.map(|state| (state, next, step)));
        }
        next += 1;
    }
    let back = std::iter::successors(Some(next), |&n| Some(found[n].1)).take_while(|&n| n > 0);
    let mut plan: Vec<_> = back.map(|n| found[n].2).collect();
    plan.reverse();
    plan
}

fn is_floor(game: &Game, at: IVec2) -> bool {
    game.tile(at).is_some_and(|tile| tile.terrain() == Terrain::Floor)
}

fn is_goal(game: &Game, at: IVec2) -> bool {
    game.tile(at).is_some_and(|tile| tile.tag == GOAL_TAG)
}

/// A state is a place and a time.
pub fn pistons(game: &Game) -> Solution {
    let bot = game.bots().next().expect("the level gives a bot");
    let height = game.size().y;
    // Whether a place is floor once the belts have slid `ticks` more times.
    let open = |at: IVec2, ticks: i32| {
        let came_from = match game.tile(at).map_or(0, |tile| tile.tag) {
            2 => (at.y + ticks).rem_euclid(height),
            3 => (at.y - ticks).rem_euclid(height),
            _ => at.y,
        };
        is_floor(game, at.with_y(came_from))
    };
    let moves = [Some(Dir::East), None, Some(Dir::North), Some(Dir::South), Some(Dir::West)];
    let apply = |(at, ticks): ([i32; 2], i32), dir: Option<Dir>| {
        let to = dir.map_or(at.into(), |dir| IVec2::from(at).step(dir));
        // It must be free to step onto after this tick's slide, and stay free through the next.
        (open(to, ticks + 1) && open(to, ticks + 2)).then_some((to.into(), (ticks + 1) % height))
    };
    let plan = solve((bot.at().into(), 0), &moves, apply, |(at, _)| is_goal(game, at.into()));
    let mut plan = plan.into_iter();
    Box::new(move |game| {
        // `Robot::go` would check the step against walls that are about to move.
        if let Some(dir) = plan.next().flatten() {
            game.order(Order::go(bot.id(), dir));
        }
    })
}

/// A state is where the bot and the crates are. No room has more than 64 tiles, so a set of them
/// is one number.
pub fn crates(game: &Game) -> Solution {
    let bot = game.bots().next().expect("the level gives a bot");
    let push = game.rules().verb_named("push").expect("the level has the verb");
    let size = game.size();
    let bit = |at: IVec2| 1u64 << (at.y * size.x + at.x);
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let plates: u64 = places.clone().filter(|&at| is_goal(game, at)).map(bit).sum();
    let floor: u64 = places.filter(|&at| is_floor(game, at)).map(bit).sum();
    let crates: u64 = game.others().map(|other| bit(other.at)).sum();
    // Walls surround each room, so no tile of floor is shifted round an edge.
    let shift = |tiles: u64, dir: Dir| {
        let (x, y) = dir.offset();
        tiles.rotate_left((y * size.x + x).rem_euclid(64) as u32)
    };
    // The tiles from which a crate could still reach a plate. Pushing one anywhere else loses, and
    // a search that tried it would run out of fuel.
    let hopeful = (0..floor.count_ones()).fold(plates, |known, _| {
        let back = |&dir: &Dir| shift(known, dir) & floor & shift(floor, dir.opposite());
        Dir::ALL.iter().map(back).fold(known, |all, more| all | more)
    });

    let moves: Vec<_> = Dir::ALL.iter().flat_map(|&dir| [(dir, false), (dir, true)]).collect();
    let apply = |(crates, at): (u64, u64), (dir, pushing): (Dir, bool)| {
        let ahead = shift(at, dir);
        if !pushing {
            return (ahead & floor & !crates != 0).then_some((crates, ahead));
        }
        let beyond = shift(ahead & crates, dir) & hopeful & !crates;
        (beyond != 0).then_some((crates ^ ahead | beyond, at))
    };
    let plan = solve((crates, bit(bot.at())), &moves, apply, |(crates, _)| crates == plates);
    let mut plan = plan.into_iter();
    Box::new(move |game| match plan.next() {
        Some((dir, true)) => game.order(Order::act(bot.id(), push, dir, 0)),
        // A crate that was just pushed is still in sight on the tile that it is about to leave.
        Some((dir, false)) => game.order(Order::go(bot.id(), dir)),
        None => {}
    })
}
