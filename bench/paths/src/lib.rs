//! A flood fill and Dijkstra's search on a 64×64 map: what a bot spends its fuel on.
//!
//! `paths.lua` does the same work, step for step. Each gives the sum of its distances, so the
//! benchmark can check that every side found the same ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const SIDE: usize = 64;
const AREA: usize = SIDE * SIDE;
const START: usize = AREA / 2 + SIDE / 2;
const FAR: u32 = u32::MAX;

/// The cost of entering each tile, or 0 for a wall. Walls ring the map, so no step leaves it.
fn map() -> Vec<u32> {
    let mut state = 1;
    let tile = |index: usize| {
        state = (state * 75 + 74) % 65_537;
        let edge = [index % SIDE, index / SIDE].iter().any(|&n| n == 0 || n == SIDE - 1);
        if edge || (state % 5 == 0 && index != START) { 0 } else { 1 + state % 7 }
    };
    (0..AREA).map(tile).collect()
}

fn neighbours(index: usize) -> [usize; 4] {
    [index - SIDE, index + 1, index + SIDE, index - 1]
}

fn total(distances: &[u32]) -> u32 {
    distances.iter().filter(|&&distance| distance != FAR).sum()
}

fn flood_once(costs: &[u32]) -> u32 {
    let (mut distances, mut queue, mut head) = (vec![FAR; AREA], vec![START], 0);
    distances[START] = 0;
    while let Some(&index) = queue.get(head) {
        head += 1;
        for next in neighbours(index) {
            if costs[next] != 0 && distances[next] == FAR {
                distances[next] = distances[index] + 1;
                queue.push(next);
            }
        }
    }
    total(&distances)
}

fn dijkstra_once(costs: &[u32]) -> u32 {
    let (mut distances, mut heap) = (vec![FAR; AREA], BinaryHeap::from([Reverse(START as u32)]));
    distances[START] = 0;
    while let Some(Reverse(key)) = heap.pop() {
        let (distance, index) = (key / AREA as u32, key as usize % AREA);
        if distance > distances[index] {
            continue;
        }
        for next in neighbours(index) {
            let through = distance + costs[next];
            if costs[next] != 0 && through < distances[next] {
                distances[next] = through;
                heap.push(Reverse(through * AREA as u32 + next as u32));
            }
        }
    }
    total(&distances)
}

fn repeat(rounds: u32, search: fn(&[u32]) -> u32) -> u32 {
    let costs = map();
    (0..rounds).map(|_| search(std::hint::black_box(&costs))).sum()
}

/// The sandbox finds exports by their plain names, which nothing else in this module has.
#[cfg_attr(target_arch = "wasm32", allow(unsafe_code))]
mod exports {
    /// Floods the map `rounds` times.
    #[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
    pub extern "C" fn flood(rounds: u32) -> u32 {
        super::repeat(rounds, super::flood_once)
    }

    /// Searches the map `rounds` times.
    #[cfg_attr(target_arch = "wasm32", unsafe(no_mangle))]
    pub extern "C" fn dijkstra(rounds: u32) -> u32 {
        super::repeat(rounds, super::dijkstra_once)
    }

    /// Makes the module a heavy bot, which burns most of its budget on every tick.
    #[cfg(target_arch = "wasm32")]
    #[unsafe(no_mangle)]
    pub extern "C" fn tick() {
        std::hint::black_box(dijkstra(4));
    }
}

pub use exports::{dijkstra, flood};
