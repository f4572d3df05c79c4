//! What a seat should see, by brute force and without the core's own bookkeeping of sight.

use std::collections::{BTreeMap, BTreeSet};

use orebit_core::abi::{EntityRecord, Pos, Seat, Tile};
use orebit_core::{IVec2, World};
use orebit_protocol::Client;

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub entities: Vec<EntityRecord>,
    pub tiles: BTreeMap<Pos, Tile>,
}

fn places(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

fn cell_of(world: &World, at: IVec2) -> Pos {
    let cell = at / world.rules().cell as i32;
    Pos::new(cell.x, cell.y)
}

/// The 3×3 cells round each of the seat's entities.
pub fn cells(world: &World, seat: Seat) -> BTreeSet<Pos> {
    let sees =
        |it: &&EntityRecord| it.owner == seat && world.rules().kinds[usize::from(it.kind.0)].sees;
    let eyes: Vec<Pos> =
        world.entities().filter(sees).map(|it| cell_of(world, it.at.xy().into())).collect();
    let is_near = |cell: &Pos| {
        eyes.iter().any(|eye| (eye.x - cell.x).abs() <= 1 && (eye.y - cell.y).abs() <= 1)
    };
    let last = cell_of(world, world.size() - 1);
    places(IVec2::from(last.xy()) + 1).map(|at| Pos::new(at.x, at.y)).filter(is_near).collect()
}

impl Picture {
    fn new(
        entities: impl Iterator<Item = EntityRecord>,
        size: IVec2,
        tile: impl Fn(IVec2) -> Option<Tile>,
    ) -> Self {
        let mut entities: Vec<_> = entities.collect();
        entities.sort_by_key(|entity| entity.id);
        let tiles = places(size).filter_map(|at| Some((Pos::new(at.x, at.y), tile(at)?)));
        Self { entities, tiles: tiles.collect() }
    }

    pub fn of_seat(world: &World, seat: Seat) -> Self {
        let cells = cells(world, seat);
        let sees = |at: IVec2| cells.contains(&cell_of(world, at));
        let known = world.entities().filter(|it| it.owner == seat || sees(it.at.xy().into()));
        let censored = known.map(|&(mut entity)| {
            for (value, spec) in entity.attributes.iter_mut().zip(&world.rules().attributes) {
                *value *= i32::from(spec.public);
            }
            entity
        });
        Self::new(censored, world.size(), |at| world.tile(at).filter(|_| sees(at)))
    }

    pub fn of_all(world: &World) -> Self {
        Self::new(world.entities().copied(), world.size(), |at| world.tile(at))
    }

    pub fn of_client(client: &Client) -> Self {
        let rules = &client.about().unwrap().rules;
        let size = IVec2::new(rules.width as i32, rules.height as i32);
        Self::new(client.entities().copied(), size, |at| {
            client.tile(at).filter(|_| client.sees(at))
        })
    }
}
