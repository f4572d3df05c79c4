//! The bot's picture of the world: the remembered map, and who stands where once this tick's
//! orders so far have run.

use std::cell::{Cell, RefCell};
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use glam::IVec2;
use orebit_abi::{Abilities, EntityId, EntityRecord, Observation, Op, Rules, Tile};

use super::chunks::{CellSet, Chunks};
use super::entity::Entity;
use super::route::Route;
use crate::Place;
use crate::geometry::vec;

/// The extra action points that a path pays to pass through an enemy's aura.
const AURA_TOLL: u32 = 30;

/// All that is known of one tile.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KnownTile {
    pub tile: Tile,
    /// The solid entity here: its place among the fleet and then the others, counted from 1.
    pub who: u32,
    /// What paths pay to enter, for this tick.
    pub toll: u8,
    /// How many robots have claimed it.
    pub claims: u8,
    pub known: bool,
    /// Whether `who` can never move away.
    pub fixed: bool,
}

impl KnownTile {
    /// `who`, for an entity that this tick's orders will build.
    const UNBUILT: u32 = u32::MAX;

    /// The tile, if it has been seen.
    #[inline(always)]
    pub fn seen(&self) -> Option<Tile> {
        self.known.then_some(self.tile)
    }
}

/// One of the player's entities, shared by every handle to it.
#[derive(Debug)]
pub(super) struct RobotState {
    pub entity: Cell<Entity>,
    pub abilities: Cell<Abilities>,
    pub turn: Cell<Turn>,
    pub alive: Cell<bool>,
    pub claim: Cell<Option<IVec2>>,
    pub route: RefCell<Route>,
}

/// What a robot has left of this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    /// Where it began the tick, which is where its attacks are judged from.
    pub start: IVec2,
    pub points: u32,
    /// Ore that it was handed, and cannot hand on.
    pub received: u32,
    pub attacked: bool,
}

/// What is known of an ally's entity in this tick. Its own player's orders are not.
#[derive(Clone, Copy, Debug)]
pub(super) struct AllyState {
    pub id: EntityId,
    pub abilities: Abilities,
    pub turn: Turn,
}

#[derive(Debug)]
pub(super) struct Board {
    pub map: Chunks<KnownTile>,
    /// The tiles that have been seen, and those of them with ore.
    pub seen: CellSet,
    pub veins: CellSet,
    /// How many tiles have never been seen.
    pub unseen: u32,
    pub fleet: Vec<Rc<RobotState>>,
    /// Where in the fleet its bases are.
    pub bases: Vec<usize>,
    pub others: Vec<Entity>,
    /// Those of the others that are in the player's team, by id.
    pub allies: Vec<AllyState>,
    /// How many of each kind the player has.
    pub counts: Vec<u32>,
    pub bank: i64,
    /// The solid entities that this tick's orders will build on known tiles. Only their places,
    /// kinds and owners mean anything.
    pub unbuilt: Vec<Entity>,
    /// The tiles that this tick's orders should change, as they really are. An order can fail,
    /// and then no record would come to put its tile right.
    pub guesses: Vec<(IVec2, Tile)>,
    /// Whether any tile has a toll.
    pub has_tolls: bool,
    /// The places in the map with a `who` or a `toll`.
    marked: Vec<usize>,
    /// Tiles with no way to them, oldest first, each held by a claim of nobody's until a tick.
    pub shunned: VecDeque<(IVec2, u64)>,
}

impl Board {
    pub fn new(size: IVec2) -> Self {
        Self {
            map: Chunks::new(size, KnownTile::default()),
            seen: CellSet::default(),
            veins: CellSet::default(),
            unseen: size.element_product() as u32,
            fleet: Vec::new(),
            bases: Vec::new(),
            others: Vec::new(),
            allies: Vec::new(),
            counts: Vec::new(),
            bank: 0,
            unbuilt: Vec::new(),
            guesses: Vec::new(),
            has_tolls: false,
            marked: Vec::new(),
            shunned: VecDeque::new(),
        }
    }

    pub fn take_in_tiles(&mut self, seen: &Observation<'_>) {
        while let Some((at, tile)) = self.guesses.pop() {
            self.remember(at, tile);
        }
        for record in seen.tiles {
            self.remember(vec(record.at), record.tile);
        }
    }

    #[inline(always)]
    fn remember(&mut self, at: IVec2, tile: Tile) {
        if let Some(place) = self.map.place_mut(at) {
            self.learn(place, tile);
        }
    }

    /// Takes in the tile at a place in the map.
    #[inline(always)]
    pub fn learn(&mut self, place: usize, tile: Tile) {
        let spot = &mut self.map.cells[place];
        let had_ore = std::mem::replace(&mut spot.tile, tile).ore > 0;
        if !spot.known {
            spot.known = true;
            self.unseen -= 1;
            self.seen.set(place, true);
        }
        if had_ore != (tile.ore > 0) {
            self.veins.set(place, !had_ore);
        }
    }

    /// Changes a tile until the next tick.
    pub fn guess(&mut self, at: IVec2, tile: Tile) {
        if let Some(place) = self.map.place_mut(at) {
            self.guesses.push((at, std::mem::replace(&mut self.map.cells[place].tile, tile)));
            if tile.ore == 0 {
                self.veins.set(place, false);
            }
        }
    }

    /// A tile as the tick began.
    #[cfg(feature = "forward")]
    pub fn unguessed(&self, at: IVec2) -> Option<Tile> {
        let spot = self.map.get(at).filter(|spot| spot.known)?;
        Some(self.guesses.iter().find(|guess| guess.0 == at).map_or(spot.tile, |guess| guess.1))
    }

    pub fn take_in_entities(&mut self, seen: &Observation<'_>, rules: &Rules) {
        let spots = &mut self.map.cells[..];
        for &place in &self.marked {
            let spot = &mut spots[place];
            spot.who = 0;
            spot.toll = 0;
            spot.fixed = false;
        }
        self.marked.clear();
        self.has_tolls = false;
        while let Some((at, _)) = self.shunned.pop_front_if(|(_, end)| *end <= seen.header.tick) {
            self.count_claim(Some(at), -1);
        }
        let seat = seen.header.seat;
        self.bank = seen.players.iter().find(|player| player.seat == seat).map_or(0, |me| me.bank);
        self.match_fleet(seen);
        self.counts.clear();
        self.counts.resize(rules.kinds.len(), 0);
        self.bases.clear();
        self.others.clear();
        self.allies.clear();
        self.unbuilt.clear();
        for (index, record) in seen.entities.iter().enumerate() {
            let at = vec(record.at);
            let kind = &rules.kinds[usize::from(record.kind.0)];
            if kind.solid {
                self.stand(at, index as u32 + 1, !kind.can(Op::Move));
            }
            let abilities = if seen.statuses.is_empty() {
                kind.abilities()
            } else {
                rules.abilities(kind, seen.statuses_of(record.id).iter().map(|it| it.status))
            };
            let turn = Turn { start: at, points: abilities.points(), ..Turn::default() };
            if let Some(robot) = self.fleet.get(index) {
                robot.entity.set(record.into());
                robot.abilities.set(abilities);
                robot.turn.set(turn);
                self.counts[usize::from(record.kind.0)] += 1;
                if kind.banks {
                    self.bases.push(index);
                }
            } else {
                self.others.push(record.into());
                if rules.are_allies(seat, record.owner) {
                    self.allies.push(AllyState { id: record.id, abilities, turn });
                }
                if kind.aura > 0 && rules.can_harm(record.owner, seat) {
                    at.neighbours().into_iter().for_each(|at| self.charge(at, AURA_TOLL));
                }
            }
        }
    }

    /// Lines the fleet up with the observation. On most ticks it already is.
    fn match_fleet(&mut self, seen: &Observation<'_>) {
        let own = &seen.entities[..seen.header.own as usize];
        let id = |robot: &RobotState| robot.entity.get().id;
        let same = own.iter().zip(&self.fleet).take_while(|(new, old)| new.id == id(old)).count();
        if same == own.len() && same == self.fleet.len() {
            return;
        }
        self.change_fleet(own, same);
    }

    /// Lines the fleet up with `own`, after the first so many, which are the same.
    #[inline(never)]
    fn change_fleet(&mut self, own: &[EntityRecord], same: usize) {
        let id = |robot: &RobotState| robot.entity.get().id;
        // Every bot holds this code, and a heap sorts in a tenth of what a map or a sort takes.
        let places = self.fleet[same..].iter().map(|robot| id(robot)).zip(0..);
        let by_id = places.collect::<BinaryHeap<(EntityId, usize)>>().into_sorted_vec();
        let mut rest: Vec<_> = self.fleet.drain(same..).map(Some).collect();
        self.fleet.extend(own[same..].iter().map(|record| {
            let found = by_id.binary_search_by_key(&record.id, |&(id, _)| id);
            found.ok().and_then(|found| rest[by_id[found].1].take()).unwrap_or_else(|| {
                Rc::new(RobotState {
                    entity: Cell::new(record.into()),
                    abilities: Cell::default(),
                    turn: Cell::default(),
                    alive: Cell::new(true),
                    claim: Cell::new(None),
                    route: RefCell::default(),
                })
            })
        }));
        for dead in rest.into_iter().flatten() {
            self.claim(&dead, None);
            dead.alive.set(false);
            dead.turn.set(Turn::default());
        }
    }

    /// Changes an ally's entity, as an order of the player's will.
    pub fn change_ally(&mut self, id: EntityId, change: impl FnOnce(&mut Entity, &mut Turn)) {
        if let Ok(ally) = self.allies.binary_search_by_key(&id, |ally| ally.id)
            && let Ok(other) = self.others.binary_search_by_key(&id, |other| other.id)
        {
            change(&mut self.others[other], &mut self.allies[ally].turn);
        }
    }

    /// Keeps a tile for a solid entity that is about to be built.
    pub fn reserve(&mut self, entity: Entity) {
        self.stand(entity.at, KnownTile::UNBUILT, true);
        self.unbuilt.push(entity);
    }

    #[inline(always)]
    fn stand(&mut self, at: IVec2, who: u32, fixed: bool) {
        if let Some(place) = self.map.place_mut(at) {
            let spot = &mut self.map.cells[place];
            spot.who = who;
            spot.fixed = fixed;
            self.marked.push(place);
        }
    }

    /// Moves whoever stands on a tile to another, and whoever stands there the other way.
    #[inline(always)]
    pub fn exchange(&mut self, from: IVec2, to: IVec2) {
        let Some(to) = self.map.place_mut(to) else { return };
        let Some(from) = self.map.place_mut(from) else { return };
        let spots = &mut self.map.cells[..];
        let mover = spots[from];
        spots[from].who = std::mem::replace(&mut spots[to].who, mover.who);
        spots[from].fixed = std::mem::replace(&mut spots[to].fixed, mover.fixed);
        self.marked.push(to);
    }

    pub fn charge(&mut self, at: IVec2, points: u32) {
        if let Some(place) = self.map.place_mut(at) {
            let spot = &mut self.map.cells[place];
            spot.toll = u32::from(spot.toll).saturating_add(points).min(u8::MAX.into()) as u8;
            self.has_tolls = true;
            self.marked.push(place);
        }
    }

    #[inline]
    pub fn claim(&mut self, robot: &RobotState, at: Option<IVec2>) {
        if robot.claim.get() != at {
            self.count_claim(robot.claim.replace(at), -1);
            self.count_claim(at, 1);
        }
    }

    /// Makes a tile read as taken until a tick.
    pub fn shun(&mut self, at: IVec2, until: u64) {
        self.count_claim(Some(at), 1);
        self.shunned.push_back((at, until));
    }

    fn count_claim(&mut self, at: Option<IVec2>, change: i8) {
        if let Some(spot) = at.and_then(|at| self.map.get_mut(at)) {
            spot.claims = spot.claims.saturating_add_signed(change);
        }
    }

    /// Where the player's bases stand.
    #[inline(always)]
    pub fn base_places(&self) -> impl Iterator<Item = IVec2> {
        self.bases.iter().map(|&base| self.fleet[base].entity.get().at)
    }

    pub fn own_at(&self, at: IVec2) -> Option<&Rc<RobotState>> {
        self.fleet.get(self.map.get(at)?.who.checked_sub(1)? as usize)
    }

    pub fn entity_at(&self, at: IVec2) -> Option<Entity> {
        let index = self.map.get(at)?.who.checked_sub(1)? as usize;
        match self.fleet.get(index) {
            Some(robot) => Some(robot.entity.get()),
            None => self.others.get(index - self.fleet.len()).copied(),
        }
    }
}
