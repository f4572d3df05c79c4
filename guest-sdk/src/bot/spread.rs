//! The one loop behind every search: Dijkstra's, or A* if it is aimed.
//!
//! Fuel counts instructions, so the loop is written to need few. Each search gets its own copy, with
//! the visitor inlined.

use std::ops::ControlFlow;

use glam::IVec2;
use orebit_abi::{Dir, Terrain};

use super::board::KnownTile;
use super::chunks::{Chunks, ROW, exits};
use super::field::{Field, Mark};
use super::frontier::{Frontier, Lead, MAX_STEP_POINTS};
use super::game::Game;
use super::route::Goal;
use super::search::Reached;
use crate::Place;

/// Entities more steps than this from the start will have moved on by the time it matters.
const CROWD_STEPS: u32 = 3;

/// What one robot pays to get about, in action points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prices {
    pub step: u32,
    /// The hardness that one action wears off. With 0, rock is as wall.
    pub dig: u32,
    pub mine: u32,
    /// The extra points for a tile never seen, unless those are shut.
    pub unknown: Option<u32>,
}

impl Prices {
    /// The points to enter a spot, leaving aside entities that can move.
    #[inline(always)]
    pub fn of(&self, spot: &KnownTile) -> Option<u32> {
        self.of_ground(spot).filter(|_| !spot.fixed)
    }

    /// The points to enter a spot, leaving aside all entities.
    #[inline(always)]
    fn of_ground(&self, spot: &KnownTile) -> Option<u32> {
        let extra = if spot.tile.terrain == Terrain::Floor as u8 {
            if spot.known {
                return Some(self.step + u32::from(spot.toll));
            }
            self.unknown?
        } else if spot.tile.terrain == Terrain::Rock as u8 {
            (u32::from(spot.tile.hardness.saturating_sub(1)).checked_div(self.dig)? + 1) * self.mine
        } else {
            return None;
        };
        Some((self.step + u32::from(spot.toll) + extra).min(MAX_STEP_POINTS))
    }
}

/// A step to a neighbour.
#[derive(Clone, Copy)]
struct Stride {
    offset: IVec2,
    /// How it changes a place within a chunk.
    cells: isize,
    /// Its bit in a set of directions, which go clockwise from the north.
    bit: u8,
    /// The set without it.
    rest: u8,
    back: Dir,
}

/// For each of eight orders of the directions, the first stride in every set of them. The orders
/// are each other's turns and mirror images, so a search that draws one favours no seat.
static FIRST_STRIDES: [[Stride; 16]; 8] = {
    let none = Stride { offset: IVec2::ZERO, cells: 0, bit: 0, rest: 0, back: Dir::North };
    let mut strides = [[none; 16]; 8];
    let mut index = 0;
    while index < 8 * 16 {
        let (order, set) = (index / 16, index % 16);
        let turn = if order < 4 { 1 } else { 3 };
        let mut side = order % 4;
        while set != 0 && set >> side & 1 == 0 {
            side = (side + turn) % 4;
        }
        let (x, y) = Dir::ALL[side].offset();
        strides[order][set] = Stride {
            offset: IVec2::new(x, y),
            cells: (y * ROW as i32 + x) as isize,
            bit: 1 << side,
            rest: set as u8 & !(1 << side),
            back: Dir::ALL[side].opposite(),
        };
        index += 1;
    }
    strides
};

/// The terms of one search.
#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub game: &'a Game,
    pub start: IVec2,
    pub prices: Prices,
    pub crowd: u32,
    pub effort: u32,
    pub within: u32,
}

/// What an aimed search is making for.
pub(super) trait Aim: Copy {
    const IS_AIMED: bool;

    /// The points that it expects to spend after a tile.
    fn estimate(self, at: IVec2) -> u32;
}

/// No aim, for Dijkstra's search.
impl Aim for () {
    const IS_AIMED: bool = false;

    #[inline(always)]
    fn estimate(self, _: IVec2) -> u32 {
        0
    }
}

/// The aim of A*.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// A goal whose place is on the map.
    pub goal: Goal,
    /// The half points to expect of each step.
    pub halves: u32,
}

impl Target {
    /// [`Goal::steps_from`] for a tile of the map, which cannot overflow.
    #[inline(always)]
    pub fn steps_from(self, at: IVec2) -> u32 {
        ((at - self.goal.at).abs().element_sum() as u32).saturating_sub(self.goal.within)
    }
}

impl Aim for Target {
    const IS_AIMED: bool = true;

    #[inline(always)]
    fn estimate(self, at: IVec2) -> u32 {
        self.steps_from(at) * self.halves / 2
    }
}

impl Spread<'_> {
    /// Visits tiles in order of their cost plus the aim's estimate. Says whether it ran out of
    /// effort.
    #[inline(never)]
    pub fn run<A: Aim>(
        self,
        field: &mut Field,
        sources: &[IVec2],
        aim: A,
        mut visit: impl FnMut(Reached) -> ControlFlow<()>,
    ) -> bool {
        let state = &*self.game.0;
        let shape = self.game.board().map.shape;
        let round = field.round;
        let mut frontier = state.spare_frontier.take().unwrap_or_else(Frontier::new);
        frontier.restart();
        for &at in sources {
            let Some(address) = shape.address(at) else { continue };
            let mark = field.marks.claim(address);
            if std::mem::replace(&mut field.marks.cells[mark], round.costing(0)) < round {
                let spot = state.board.borrow().map.place(address);
                frontier.rank = aim.estimate(at);
                frontier.add(Lead { mark, spot }, frontier.rank);
            }
        }
        let strides = &FIRST_STRIDES[state.rng.borrow_mut().next_u64() as usize % 8];
        let mut visited = 0;
        let mut passed_over = 0;
        while visited != self.effort {
            let Some(from) = frontier.take(visited as usize + passed_over) else { break };
            // A tile costs the same to enter from any side. So unless the search is aimed, the first
            // way to it is the best, and it is queued only once.
            let (cost, bar) = if A::IS_AIMED {
                let mark = &mut field.marks.cells[from.mark];
                if !mark.visit() {
                    passed_over += 1;
                    continue;
                }
                (mark.cost(), round.costing(mark.cost() + self.prices.step))
            } else {
                (frontier.rank, round)
            };
            visited += 1;
            let at = if A::IS_AIMED { field.marks.locate(from.mark) } else { IVec2::ZERO };
            let board = state.board.borrow();
            let spots = &board.map.cells[..];
            let exits = exits(from.mark);
            let mut open = exits | field.neighbours_below(from.mark, bar);
            while open != 0 {
                let stride = &strides[open % 16];
                open = stride.rest.into();
                let mut to = Lead {
                    mark: from.mark.wrapping_add_signed(stride.cells),
                    spot: from.spot.wrapping_add_signed(stride.cells),
                };
                if exits & usize::from(stride.bit) != 0 {
                    let Some(across) = cross(field, &board.map, from, stride, bar) else {
                        continue;
                    };
                    to = across;
                }
                let spot = &spots[to.spot];
                let Some(mut points) = self.prices.of_ground(spot) else { continue };
                if spot.who != 0 {
                    if spot.fixed {
                        continue;
                    }
                    if is_close(field, to, self.start) {
                        points = (points + self.crowd).min(MAX_STEP_POINTS);
                    }
                }
                let cost = cost + points;
                let mark = &mut field.marks.cells[to.mark];
                if cost > self.within || A::IS_AIMED && *mark >= round.costing(cost) {
                    continue;
                }
                *mark = round.costing(cost).leading(stride.back);
                let rank = cost + aim.estimate(at + stride.offset);
                // A hasty estimate can rank a tile before the one that led to it.
                frontier.add(to, if A::IS_AIMED { rank.max(frontier.rank) } else { rank });
            }
            let tile = spots.get(from.spot).and_then(KnownTile::seen);
            // The visitor may use the board.
            drop(board);
            // Last, so that it costs nothing on a tile whose place the visitor does not read.
            let at = if A::IS_AIMED { at } else { field.marks.locate(from.mark) };
            if visit(Reached { at, tile, cost }).is_break() {
                break;
            }
        }
        state.spare_frontier.set(Some(frontier));
        self.game.count_searched(visited);
        visited == self.effort
    }
}

/// A neighbour in another chunk, if it is on the map and has a mark below `bar`. This and `is_close`
/// are rare, and would cost every tile some fuel if they were inlined.
#[inline(never)]
fn cross(
    field: &mut Field,
    map: &Chunks<KnownTile>,
    from: Lead,
    stride: &Stride,
    bar: Mark,
) -> Option<Lead> {
    let address = map.shape.address(field.marks.locate(from.mark) + stride.offset)?;
    let mark = field.marks.claim(address);
    (field.marks.cells[mark] < bar).then(|| Lead { mark, spot: map.place(address) })
}

#[inline(never)]
fn is_close(field: &Field, lead: Lead, start: IVec2) -> bool {
    field.marks.locate(lead.mark).steps_to(start) <= CROWD_STEPS
}
