//! A small world built from what one seat knows, on which the real rules foresee a few ticks.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;
use orebit_abi::{
    Attribute, Command, EntityId, EntityRecord, EventKind, Failure, Node, Op, Pos, Queue,
    Rejection, Rules, RulesError, Seat, StatusRecord, Tile,
};

use crate::command::{Sender, walk};
use crate::world::World;

/// The most grants that fill a bank. Each pays up to `i32::MAX`.
const MAX_GRANTS: usize = 16;

/// What one seat knows.
#[derive(Clone, Copy)]
pub struct SeatView<'a> {
    /// The game's rules.
    pub rules: &'a Rules,
    /// Whose view it is.
    pub seat: Seat,
    /// The ore that it can spend.
    pub bank: i64,
    /// Its own entities, and the others in sight.
    pub entities: &'a [EntityRecord],
    /// The statuses of those entities.
    pub statuses: &'a [StatusRecord],
    /// The tick that is next to be played.
    pub next_tick: u64,
    /// A tile of the map, if it is known.
    pub tile: &'a dyn Fn(IVec2) -> Option<Tile>,
}

/// A rectangle of a [`SeatView`] as a world. Unknown tiles and all outside are wall, rivals have
/// empty banks, and no level runs. It takes and gives the game's own places, ids and seats.
#[derive(Clone, Debug)]
pub struct Sketch {
    world: World,
    seat: Seat,
    /// Where its north-west corner is in the game.
    origin: IVec2,
    /// The game's seats, in order. It numbers them from 1, since a tick costs each seat up to the
    /// highest.
    players: Arc<[Seat]>,
    /// Its ids by the game's, and the reverse. What is built here keeps its own.
    inward: Arc<BTreeMap<EntityId, EntityId>>,
    outward: Arc<BTreeMap<EntityId, EntityId>>,
}

impl Sketch {
    /// Covers the tiles from `first` to `last`, as far as they are on the map. `seed` breaks ties.
    pub fn new(
        view: SeatView<'_>,
        first: IVec2,
        last: IVec2,
        seed: u64,
    ) -> Result<Self, RulesError> {
        // The corner lies on a border between cells, so that sight works as in the game.
        let cell = view.rules.cell as i32;
        let origin = first.max(IVec2::ZERO) / cell * cell;
        let end = (last + 1).min(IVec2::new(view.rules.width as i32, view.rules.height as i32));
        let (inside, outside): (Vec<&EntityRecord>, Vec<_>) =
            view.entities.iter().partition(|entity| {
                let at = IVec2::from(entity.at.xy());
                at.cmpge(origin).all() && at.cmplt(end).all()
            });
        let owners = inside.iter().map(|entity| entity.owner).filter(|&seat| seat != Seat::LEVEL);
        let mut players: Vec<Seat> = owners.chain([view.seat]).collect();
        players.sort_unstable();
        players.dedup();
        if let Some(&highest) = players.last().filter(|_| !view.rules.teams.is_empty()) {
            // Teams go by seat, so each keeps its own.
            players = (1..=highest.0).map(Seat).collect();
        }

        let size = end - origin;
        let mut rules = cropped_rules(view, size, &outside);
        rules.max_players = players.len() as u32;
        let mut sketch = Self {
            world: World::new(&rules, seed)?,
            seat: view.seat,
            origin,
            players: players.into(),
            inward: Arc::default(),
            outward: Arc::default(),
        };
        for seat in 1..=sketch.players.len() as u16 {
            sketch.world.join(Seat(seat)).expect("the rules have a seat for each owner");
        }
        sketch.populate(view, &inside);
        Ok(sketch)
    }

    /// Plays tick 0, which lays the tiles, fills the bank and makes the entities.
    fn populate(&mut self, view: SeatView<'_>, entities: &[&EntityRecord]) {
        let size = self.world.size();
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let tile = |at| (view.tile)(self.origin + at).unwrap_or(Tile::WALL);
        let tiles: Vec<Tile> = places.map(tile).collect();
        let mut parts = vec![Command::set_tiles(Pos::default(), Pos::new(size.x, size.y), &tiles)];
        let mut unpaid = view.bank;
        while unpaid > 0 && parts.len() <= MAX_GRANTS {
            let part = i32::try_from(unpaid).unwrap_or(i32::MAX);
            parts.push(Node::grant(self.own_seat(), part).into());
            unpaid -= i64::from(part);
        }
        parts.extend(
            entities.iter().zip(0..).map(|(entity, label)| self.spawn(view, entity, label)),
        );
        self.world.submit(Sender::Level, Queue::Tick, Command::bundle(parts).nodes()).ok();
        self.world.step();

        let events = self.world.events().iter();
        let spawned = events.filter(|event| event.kind() == Some(EventKind::Spawned));
        let pairs = spawned.map(|event| (entities[event.value as usize].id, event.entity));
        self.outward = Arc::new(pairs.clone().map(|(game, local)| (local, game)).collect());
        self.inward = Arc::new(pairs.collect());
    }

    fn spawn(&self, view: SeatView<'_>, entity: &EntityRecord, label: i32) -> Command {
        let at = IVec2::from(entity.at.xy()) - self.origin;
        let owner = self.local_seat(entity.owner).unwrap_or(Seat::LEVEL);
        let spawn = Node::spawn(entity.kind, owner, Pos::new(at.x, at.y), entity.flags, label);
        let common =
            [(Attribute::HEALTH, entity.health as i32), (Attribute::CARGO, entity.cargo as i32)];
        let defined = (0..self.world.rules().attributes.len() as u8).map(Attribute);
        let numbers = common.into_iter().chain(defined.zip(entity.attributes));
        let set = numbers.filter(|&(_, value)| value != 0).map(|(which, value)| {
            Node::set_attribute(EntityId::NEWEST, which, value, EntityId::NONE)
        });
        let statuses = view.statuses.iter().filter(|it| it.entity == entity.id).map(|it| {
            let ticks = it.ticks_left(view.next_tick).try_into().ok();
            Node::set_status(EntityId::NEWEST, it.status, ticks)
        });
        Command::bundle([spawn].into_iter().chain(set).chain(statuses))
    }

    fn local_seat(&self, seat: Seat) -> Option<Seat> {
        match self.players.binary_search(&seat) {
            Ok(index) => Some(Seat(index as u16 + 1)),
            Err(_) => (seat == Seat::LEVEL).then_some(seat),
        }
    }

    fn own_seat(&self) -> Seat {
        self.local_seat(self.seat).expect("the viewer is one of the players")
    }

    /// Gives a seat's command for the next step, in place of any that it has queued.
    pub fn order(&mut self, seat: Seat, command: &[Node]) -> Result<(), Rejection> {
        let sender = Sender::script_of(self.local_seat(seat).ok_or(Rejection::Absent)?);
        let mut local = command.to_vec();
        for (index, node, _) in walk(command) {
            local[index].entity = translate(&self.inward, node.entity);
            local[index].target = translate(&self.inward, EntityId(node.target)).0;
            if node.op() == Some(Op::Aim) {
                let at = IVec2::from(node.at.xy()) - self.origin;
                local[index].at = Pos::new(at.x, at.y);
            }
        }
        self.world.clear(sender, Queue::Tick);
        self.world.submit(sender, Queue::Tick, &local)
    }

    /// Plays one tick.
    pub fn step(&mut self) {
        self.world.step();
    }

    fn as_in_game(&self, entity: &EntityRecord) -> EntityRecord {
        let at = IVec2::from(entity.at.xy()) + self.origin;
        let player = entity.owner.index().checked_sub(1);
        EntityRecord {
            id: translate(&self.outward, entity.id),
            at: Pos::new(at.x, at.y),
            owner: player.map_or(Seat::LEVEL, |index| self.players[index]),
            ..*entity
        }
    }

    /// An entity, if it is alive and in the rectangle.
    pub fn entity(&self, id: EntityId) -> Option<EntityRecord> {
        self.world.entity(translate(&self.inward, id)).map(|entity| self.as_in_game(entity))
    }

    /// Every living entity in the rectangle.
    pub fn entities(&self) -> impl Iterator<Item = EntityRecord> {
        self.world.entities().map(|entity| self.as_in_game(entity))
    }

    /// A tile.
    pub fn tile(&self, at: IVec2) -> Tile {
        self.world.tile(at.saturating_sub(self.origin)).unwrap_or(Tile::WALL)
    }

    /// The ore that the viewer can spend.
    pub fn bank(&self) -> i64 {
        self.world.players[self.own_seat().index()].purse.bank
    }

    /// The viewer's nodes that failed in the last step.
    pub fn failures(&self) -> impl Iterator<Item = Failure> {
        let seat = self.own_seat();
        let own = self.world.failures().iter().filter(move |(sender, _)| sender.seat() == seat);
        own.map(|&(_, failure)| Failure {
            entity: translate(&self.outward, failure.entity),
            ..failure
        })
    }
}

fn cropped_rules(view: SeatView<'_>, size: IVec2, outside: &[&EntityRecord]) -> Rules {
    let mut rules = view.rules.clone();
    rules.width = size.x as u32;
    rules.height = size.y as u32;
    rules.ticks = 0;
    rules.revision = rules.revision.min(Rules::LATEST_REVISION);
    rules.queue_bytes = Command::MAX_BYTES as u32;
    // What the seat owns elsewhere still raises its prices, and counts towards its fleet.
    for entity in outside.iter().filter(|entity| entity.owner == view.seat) {
        let kind = &mut rules.kinds[usize::from(entity.kind.0)];
        kind.cost = (kind.cost + kind.cost_step).min(1_000_000_000);
        rules.max_fleet = rules.max_fleet.saturating_sub(kind.unit.into());
        if kind.unit && rules.revision >= 2 {
            rules.work_per_tick = (rules.work_per_tick + rules.work_per_unit).min(1_000_000_000);
        }
    }
    rules
}

fn translate(ids: &BTreeMap<EntityId, EntityId>, id: EntityId) -> EntityId {
    ids.get(&id).copied().unwrap_or(id)
}
