//! What a seat should see, by brute force and without the core's own bookkeeping of sight.

use std::collections::{BTreeMap, BTreeSet};

use orebit_core::abi::{
    EntityId, EntityRecord, Pos, Seat, StatusRecord, Tile, ValueId, Visibility, is_line_clear,
};
use orebit_core::{IVec2, World};
use orebit_protocol::Client;

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub entities: Vec<EntityRecord>,
    pub tiles: BTreeMap<Pos, Tile>,
    pub statuses: Vec<StatusRecord>,
    pub values: Vec<(Seat, ValueId, i64)>,
}

fn places(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

fn cell_of(world: &World, at: IVec2) -> Pos {
    let cell = at / world.rules().cell as i32;
    Pos::new(cell.x, cell.y)
}

fn are_adjacent(a: Pos, b: Pos) -> bool {
    (a.x - b.x).abs() <= 1 && (a.y - b.y).abs() <= 1
}

/// Where those stand that see for a seat: its entities, and its allies'.
fn eyes(world: &World, seat: Seat) -> impl Iterator<Item = Pos> {
    let rules = world.rules();
    let own = world.entities().filter(move |it| rules.are_allies(seat, it.owner));
    own.filter(|it| rules.kinds[usize::from(it.kind.0)].sees).map(|it| it.at)
}

/// Whether one of the seat's eyes is near enough to a tile, with no cover between.
pub fn witnesses(world: &World, seat: Seat, at: Pos) -> bool {
    let cell = |at: Pos| cell_of(world, at.xy().into());
    let blocks = |at: Pos| {
        world.tile(at.xy().into()).unwrap().terrain().bit() & world.rules().blocks_sight != 0
    };
    eyes(world, seat).any(|eye| are_adjacent(cell(eye), cell(at)) && is_line_clear(eye, at, blocks))
}

fn values(world: &World, reader: Seat) -> Vec<(Seat, ValueId, i64)> {
    let rules = world.rules();
    let seats = (0..=world.players().len() as u16).map(Seat);
    let rows = |seat| (0..rules.values.len() as u8).map(move |row| (seat, ValueId(row)));
    let may_read = |&(seat, id): &(Seat, ValueId)| match rules.values[usize::from(id.0)].visibility
    {
        _ if reader == Seat::LEVEL => true,
        Visibility::Public => true,
        Visibility::Team => rules.team_of(seat) == rules.team_of(reader),
        _ => false,
    };
    let read = seats.flat_map(rows).filter(may_read);
    read.map(|(seat, id)| (seat, id, world.value(seat, id))).filter(|it| it.2 != 0).collect()
}

/// The 3×3 cells round each of the seat's eyes.
pub fn cells(world: &World, seat: Seat) -> BTreeSet<Pos> {
    let eyes: Vec<Pos> = eyes(world, seat).map(|at| cell_of(world, at.xy().into())).collect();
    let is_near = |cell: &Pos| eyes.iter().any(|&eye| are_adjacent(eye, *cell));
    let last = cell_of(world, world.size() - 1);
    places(IVec2::from(last.xy()) + 1).map(|at| Pos::new(at.x, at.y)).filter(is_near).collect()
}

impl Picture {
    fn new(
        entities: impl Iterator<Item = EntityRecord>,
        size: IVec2,
        tile: impl Fn(IVec2) -> Option<Tile>,
        statuses_of: impl Fn(EntityId) -> Vec<StatusRecord>,
        values: Vec<(Seat, ValueId, i64)>,
    ) -> Self {
        let mut entities: Vec<_> = entities.collect();
        entities.sort_by_key(|entity| entity.id);
        let statuses = entities.iter().flat_map(|it| statuses_of(it.id)).collect();
        let tiles = places(size).filter_map(|at| Some((Pos::new(at.x, at.y), tile(at)?)));
        Self { entities, tiles: tiles.collect(), statuses, values }
    }

    pub fn of_seat(world: &World, seat: Seat) -> Self {
        let cells = cells(world, seat);
        let is_known = |it: &&EntityRecord| {
            world.rules().are_allies(seat, it.owner) || witnesses(world, seat, it.at)
        };
        let censored = world.entities().filter(is_known).map(|&(mut entity)| {
            for (value, spec) in entity.attributes.iter_mut().zip(&world.rules().attributes) {
                *value *= i32::from(spec.public);
            }
            entity
        });
        let tile = |at| world.tile(at).filter(|_| cells.contains(&cell_of(world, at)));
        let statuses_of = |id| world.statuses_of(id).collect();
        Self::new(censored, world.size(), tile, statuses_of, values(world, seat))
    }

    /// What a seat has in lockstep.
    pub fn of_all(world: &World, seat: Seat) -> Self {
        let entities = world.entities().copied();
        let statuses_of = |id| world.statuses_of(id).collect();
        Self::new(entities, world.size(), |at| world.tile(at), statuses_of, values(world, seat))
    }

    pub fn of_client(client: &Client) -> Self {
        let rules = &client.about().unwrap().rules;
        let size = IVec2::new(rules.width as i32, rules.height as i32);
        let tile = |at| client.tile(at).filter(|_| client.sees(at));
        let values = client.values().iter().map(|it| (it.seat, it.id, it.value)).collect();
        Self::new(client.entities().copied(), size, tile, |id| client.statuses_of(id), values)
    }

    /// What the first version of the protocol can tell of it.
    pub fn in_first_version(self) -> Self {
        Self { statuses: Vec::new(), values: Vec::new(), ..self }
    }
}
