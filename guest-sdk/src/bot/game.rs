//! The match as one player knows it.

use std::cell::{Cell, RefCell, RefMut};
use std::fmt;
use std::rc::Rc;

use glam::{IVec2, ivec2};
use orebit_abi::{
    Command, Document, EntityId, Event, Failure, Kind, KindId, Observation, ObservationHeader,
    PlayerRecord, Reason, Rules, Seat, Setup, Tile, legal,
};

use super::alarms::Alarms;
use super::board::Board;
use super::entity::Entity;
use super::field::Field;
use super::frontier::Frontier;
use super::order::{Order, Outbox};
use super::roads::Roads;
use crate::geometry::vec;
use crate::sys::{self, Buffer};
use crate::{Place, Rng};

/// The budget that lets the SDK's own jobs search one tile. It leaves them about a third.
const BUDGET_PER_TILE: u64 = 1500;

/// The match as one player knows it: the rules, the remembered map, the fleet and what it sees.
///
/// It keeps up with the orders given through [`Robot`](crate::Robot)s. Once a robot has been told to
/// step, mine or build, its place, the tile and the bank read as they will when that has run.
///
/// A clone is another handle to the same game. A method costs about 100 fuel unless it says
/// otherwise. Keeping up costs about 100 fuel for each tile that comes into sight, and 400 a tick
/// for each entity in sight from the first time that the bot asks about one.
#[derive(Clone)]
pub struct Game(pub(super) Rc<GameState>);

pub(super) struct GameState {
    rules: Rules,
    setup: Setup,
    pub seen: RefCell<Buffer>,
    pub header: Cell<ObservationHeader>,
    pub board: RefCell<Board>,
    /// Whether the board follows entities. A bot that never asks about them does not pay for it.
    pub tracking: Cell<bool>,
    pub rng: RefCell<Rng>,
    outbox: RefCell<Outbox>,
    pub alarms: RefCell<Alarms>,
    /// Working memory that one search leaves for the next.
    pub spare_field: Cell<Option<Box<Field>>>,
    pub spare_frontier: Cell<Option<Frontier>>,
    pub roads: RefCell<Roads>,
    searched: Cell<u32>,
}

impl Game {
    pub(super) fn join() -> Self {
        let rules = Rules::decode_known(sys::document(Document::Rules).bytes())
            .expect("the host sends checked rules");
        let setup =
            Setup::decode(sys::document(Document::Setup).bytes()).expect("the host sends a setup");
        let game = Self::blank(rules, setup);
        game.begin_tick();
        game
    }

    /// A game that has been shown nothing.
    pub(super) fn blank(rules: Rules, setup: Setup) -> Self {
        Self(Rc::new(GameState {
            board: Board::new(ivec2(rules.width as i32, rules.height as i32)).into(),
            rng: Rng::new(setup.seed).into(),
            rules,
            setup,
            seen: RefCell::default(),
            header: Cell::default(),
            tracking: Cell::new(false),
            outbox: RefCell::default(),
            alarms: RefCell::default(),
            spare_field: Cell::new(None),
            spare_frontier: Cell::new(None),
            roads: RefCell::default(),
            searched: Cell::new(0),
        }))
    }

    pub(super) fn begin_tick(&self) {
        let shared = &*self.0;
        sys::observe(&mut shared.seen.borrow_mut());
        self.observe(|seen| {
            shared.header.set(*seen.header);
            let mut board = shared.board.borrow_mut();
            board.take_in_tiles(&seen);
            if shared.tracking.get() {
                board.take_in_entities(&seen, &shared.rules);
            }
        });
        shared.searched.set(0);
        shared.alarms.borrow_mut().ring(self.tick());
    }

    pub(super) fn end_tick(&self) {
        self.0.outbox.borrow_mut().send(self.queued() > 0);
    }

    /// The board, with entities on it. No caller holds it while the bot's own code runs.
    #[inline(always)]
    pub(super) fn board(&self) -> RefMut<'_, Board> {
        if !self.0.tracking.get() {
            self.start_tracking();
        }
        self.0.board.borrow_mut()
    }

    #[cold]
    fn start_tracking(&self) {
        self.0.tracking.set(true);
        self.observe(|seen| self.0.board.borrow_mut().take_in_entities(&seen, self.rules()));
    }

    /// Lends out this tick's observation as the host sent it, with nothing copied.
    pub fn observe<T>(&self, read: impl FnOnce(Observation<'_>) -> T) -> T {
        let seen = self.0.seen.borrow();
        read(Observation::parse(seen.bytes()).expect("the host sends a whole observation"))
    }

    /// The tick being decided. The first is 1.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.0.header.get().tick
    }

    /// How many ticks are still to be played, this one included; `u64::MAX` if no end is set.
    pub fn ticks_left(&self) -> u64 {
        match self.rules().ticks {
            0 => u64::MAX,
            last => (last + 1).saturating_sub(self.tick()),
        }
    }

    /// This player's seat.
    pub fn seat(&self) -> Seat {
        self.0.setup.seat
    }

    /// Every number and limit of the game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The level's name and settings, the number of players, and whether this is a restart.
    pub fn setup(&self) -> &Setup {
        &self.0.setup
    }

    /// The numbers of a kind of entity.
    ///
    /// # Panics
    /// If the rules have no such kind. An id from an entity or from the rules is always good.
    #[inline]
    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.rules().kinds[usize::from(kind.0)]
    }

    /// What the level has told this player. It costs a host call and a copy of the text.
    pub fn briefing(&self) -> String {
        String::from_utf8_lossy(sys::document(Document::Briefing).bytes()).into()
    }

    /// A new stream of random numbers, split off the player's own. The same match gives the same
    /// streams.
    pub fn rng(&self) -> Rng {
        Rng::new(self.0.rng.borrow_mut().next_u64())
    }

    /// The ore that this player can spend.
    pub fn bank(&self) -> i64 {
        self.board().bank
    }

    /// What one more of a kind would cost this player.
    pub fn price(&self, kind: KindId) -> i64 {
        self.kind(kind).price(self.board().counts[usize::from(kind.0)])
    }

    /// Each seat's standing as the tick began, from seat 1. It costs a copy of the list.
    pub fn players(&self) -> Vec<PlayerRecord> {
        self.observe(|seen| seen.players.to_vec())
    }

    /// What happened in sight since the last call. It costs a copy of the list.
    /// `IVec2::from(event.at.xy())` makes a vector of an event's place.
    pub fn events(&self) -> Vec<Event> {
        self.observe(|seen| seen.events.to_vec())
    }

    /// The orders that failed since the last call, with the reasons. It costs a copy of the list.
    pub fn failures(&self) -> Vec<Failure> {
        self.observe(|seen| seen.failures.to_vec())
    }

    /// The map's width and height.
    pub fn size(&self) -> IVec2 {
        ivec2(self.rules().width as i32, self.rules().height as i32)
    }

    /// A tile as it was last seen, or `None` if it never was. Off the map is wall.
    #[inline]
    pub fn tile(&self, at: IVec2) -> Option<Tile> {
        match self.0.board.borrow().map.get(at) {
            Some(spot) => spot.seen(),
            None => Some(Tile::WALL),
        }
    }

    /// The ore last seen in a tile, or 0.
    #[inline]
    pub fn ore(&self, at: IVec2) -> u32 {
        self.tile(at).map_or(0, |tile| tile.ore)
    }

    /// Every remembered tile with at least this much ore, in a random order, so that picking the
    /// first of equals is fair. With 0 it is the whole remembered map. It costs about 30 fuel for
    /// each tile with any ore, and 170 for each one returned.
    pub fn tiles_with_ore(&self, least: u32) -> Vec<(IVec2, Tile)> {
        let board = self.0.board.borrow();
        let mut tiles = Vec::new();
        let candidates = if least == 0 { &board.seen } else { &board.veins };
        for row in candidates.rows(&board.map) {
            row.each(|at, spot| {
                if spot.tile.ore >= least {
                    tiles.push((at, spot.tile));
                }
            });
        }
        self.rng().shuffle(&mut tiles);
        tiles
    }

    /// Whether a tile was in sight as the tick began. It costs about 110 fuel for each entity of
    /// the team's. Cover can still hide whoever stands there: see [`Game::can_spot`].
    pub fn sees(&self, at: IVec2) -> bool {
        let cell = |at: IVec2| at.div_euclid(IVec2::splat(self.rules().cell as i32));
        let on_map = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size()).all();
        on_map && self.any_lookout(|from| (cell(from) - cell(at)).abs().max_element() <= 1)
    }

    /// Whether one of the team's entities that see began the tick on a tile that suits.
    pub(super) fn any_lookout(&self, suits: impl Fn(IVec2) -> bool) -> bool {
        self.observe(|seen| {
            let own = seen.header.own as usize;
            let team = if self.rules().teams.is_empty() { own } else { seen.entities.len() };
            seen.entities[..team].iter().any(|entity| {
                self.is_ally(entity.owner) && self.kind(entity.kind).sees && suits(vec(entity.at))
            })
        })
    }

    /// The allies', rivals' and level's entities in sight, as the tick began. About 100 fuel each.
    pub fn others(&self) -> impl Iterator<Item = Entity> + use<> {
        let game = self.clone();
        (0..).map_while(move |index| game.board().others.get(index).copied())
    }

    /// Those of [`Game::others`] that can be hurt, and are not an ally's.
    pub fn enemies(&self) -> impl Iterator<Item = Entity> + use<> {
        let game = self.clone();
        self.others().filter(move |other| {
            legal::can_be_hurt(game.kind(other.kind), other.is_home) && !game.is_ally(other.owner)
        })
    }

    /// One of [`Game::others`], if it is still in sight. A few hundred fuel.
    pub fn other(&self, id: EntityId) -> Option<Entity> {
        let others = &self.board().others;
        others.binary_search_by_key(&id, |other| other.id).ok().map(|index| others[index])
    }

    /// The solid entity on a tile, whoever owns it.
    pub fn entity_at(&self, at: IVec2) -> Option<Entity> {
        self.board().entity_at(at)
    }

    /// For this tick, makes paths pay extra action points to enter any tile within `radius` steps
    /// of `centre`, so that they bend round it. A tile's tolls add up, to at most 255. The tiles
    /// in an enemy's aura have one already. About 200 fuel a tile.
    pub fn avoid(&self, centre: IVec2, radius: u32, points: u32) {
        let reach = IVec2::splat(radius.min(i32::MAX as u32) as i32);
        let first = centre.saturating_sub(reach).max(IVec2::ZERO);
        let last = centre.saturating_add(reach).min(self.size() - 1);
        let mut board = self.board();
        for y in first.y..=last.y {
            for at in (first.x..=last.x).map(|x| ivec2(x, y)) {
                if at.steps_to(centre) <= radius {
                    board.charge(at, points);
                }
            }
        }
    }

    /// How many tiles all searches have visited in this tick. A bot that rations its thinking by
    /// this, and not by [`fuel_left`](crate::fuel_left), plays the same natively as in the sandbox.
    pub fn tiles_searched(&self) -> u32 {
        self.0.searched.get()
    }

    pub(super) fn count_searched(&self, tiles: u32) {
        self.0.searched.update(|sum| sum.saturating_add(tiles));
    }

    /// Fails once this tick's searches have had their share of the fuel. To the caller that is
    /// the same as running out of points: it goes on in the next tick.
    pub(super) fn may_search(&self) -> Result<(), Reason> {
        let share = self.0.header.get().budget / BUDGET_PER_TILE;
        if u64::from(self.tiles_searched()) <= share { Ok(()) } else { Err(Reason::NoPoints) }
    }
}

impl Game {
    /// Adds an order to this tick's bundle, unchecked. [`Robot`](crate::Robot)s and the map do not
    /// show its effects until the next tick. About 100 fuel, and a copy of a composite.
    #[inline]
    pub fn order(&self, order: Order) {
        self.0.outbox.borrow_mut().add(order);
    }

    /// Queues an [`Order`] or a [`Repeat`](crate::Repeat) for a tick of its own, after this
    /// tick's bundle if there is one. It costs a host call.
    ///
    /// The queue runs for as long as the bot gives no other orders: a later tick's bundle
    /// replaces whatever is still waiting.
    pub fn enqueue(&self, command: impl Into<Command>) {
        self.0.outbox.borrow_mut().enqueue(command.into());
    }

    /// Drops every queued command. This tick's bundle stays. It costs a host call.
    pub fn clear_queue(&self) {
        self.0.outbox.borrow_mut().clear_queue();
    }

    /// How many commands were waiting in the queue as the tick began.
    pub fn queued(&self) -> u32 {
        self.0.header.get().queued
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game(seat {}, tick {})", self.seat(), self.tick())
    }
}
