//! One tick as one seat knows it. The map, the panels and the charts read a replay only through
//! this, so they cannot show a seat more than its script is told. The level's view has everything.

use std::borrow::Cow;

use orebit_core::abi::{
    EntityId, EntityRecord, Event, Rules, Seat, StatusRecord, Tile, TileRecord, ValueId,
};
use orebit_core::{Fault, IVec2, Outcome, Phase, TeamStanding, World};

use crate::orders::{Orders, QueueHeads};
use crate::playback::ViewerPlayback;
use crate::scene::{self, Area, Effect, Sight};
use crate::slides::Slides;
use crate::tile_memory::TileMemory;

#[derive(Clone, Copy)]
pub struct View<'a> {
    playback: &'a ViewerPlayback,
    seat: Seat,
    memory: Option<&'a TileMemory>,
}

/// A player's standing, without what the seat is not told.
pub struct KnownStanding {
    pub seat: Seat,
    pub name: String,
    pub present: bool,
    pub score: i64,
    pub rank: u32,
    pub fleet: Option<u32>,
    pub fuel: Option<u64>,
    pub faults: Option<u64>,
}

impl<'a> View<'a> {
    pub fn new(playback: &'a ViewerPlayback, seat: Seat) -> Self {
        Self { playback, seat, memory: None }
    }

    /// Adds the tiles that have left the seat's sight.
    pub fn remembering(self, memory: Option<&'a TileMemory>) -> Self {
        Self { memory, ..self }
    }

    fn world(self) -> &'a World {
        self.playback.world()
    }

    pub fn is_whole(self) -> bool {
        self.seat == Seat::LEVEL
    }

    /// Whether it has what a seat keeps to itself: its orders, fuel, faults and echoes.
    pub fn is_inside(self, seat: Seat) -> bool {
        self.is_whole() || seat == self.seat
    }

    pub fn rules(self) -> &'a Rules {
        self.world().rules()
    }

    pub fn tick(self) -> u64 {
        self.world().tick()
    }

    pub fn hash(self) -> u64 {
        self.world().hash()
    }

    /// The tick of the keyframe that it was played from, unless that was the replay's start.
    pub fn keyframe(self) -> Option<u64> {
        self.playback.keyframe
    }

    pub fn is_over(self) -> bool {
        self.world().phase() == Phase::Finished
    }

    pub fn outcome(self) -> Option<&'a Outcome> {
        self.world().outcome()
    }

    pub fn briefing(self) -> &'a str {
        self.world().briefing(self.seat.max(Seat(1)))
    }

    pub fn standings(self) -> Vec<KnownStanding> {
        let players = self.playback.inner.summary().players.into_iter();
        let standings = players.zip((1..).map(Seat)).map(|(player, seat)| {
            let is_inside = self.is_inside(seat);
            let sees_fleet = is_inside || self.rules().are_allies(self.seat, seat);
            KnownStanding {
                seat,
                name: player.name,
                present: self.world().is_present(seat),
                score: player.score,
                rank: player.rank,
                fleet: sees_fleet.then_some(player.fleet),
                fuel: is_inside.then_some(player.fuel),
                faults: is_inside.then_some(player.fault_count),
            }
        });
        standings.collect()
    }

    pub fn teams(self) -> Vec<TeamStanding> {
        self.world().teams()
    }

    /// The shown values of a seat, or with [`Seat::LEVEL`] of the world.
    pub fn values(self, owner: Seat) -> serde_json::Value {
        let read = |id: ValueId| self.world().value(owner, id);
        crate::report::values(self.rules(), self.seat, owner, read)
    }

    pub fn faults(self) -> impl Iterator<Item = (Seat, Fault)> {
        self.playback.inner.log().all_faults().filter(move |(seat, _)| self.is_inside(*seat))
    }

    /// The latest echoes, each with its tick and its sender's seat.
    pub fn echoes(self) -> impl Iterator<Item = (u64, Seat, &'a str)> {
        let known = self.playback.echoes.iter().filter(move |(_, seat, _)| self.is_inside(*seat));
        known.map(|(tick, seat, text)| (*tick, *seat, &**text))
    }

    /// The tick's orders. `heads` is what [`Self::queue_heads`] gave on the tick before.
    pub fn orders(self, heads: Option<&'a QueueHeads>) -> Orders<'a> {
        Orders::of(&self.playback.inner, heads, |seat| self.is_inside(seat))
    }

    pub fn queue_heads(self) -> QueueHeads {
        QueueHeads::of(self.world(), |seat| self.is_inside(seat))
    }

    pub fn events(self) -> Cow<'a, [Event]> {
        scene::events_told(self.world(), self.seat)
    }

    /// Those in an area, by id.
    pub fn entities(self, area: Area) -> Vec<EntityRecord> {
        if self.is_whole() {
            return self.world().within(area.corner(), area.size()).into_iter().copied().collect();
        }
        let mut seen = self.entities_seen();
        seen.retain(|entity| area.holds(entity.at));
        seen.sort_unstable_by_key(|entity| entity.id);
        seen
    }

    pub fn entity(self, id: EntityId) -> Option<EntityRecord> {
        if self.is_whole() {
            return self.world().entity(id).copied();
        }
        self.entities_seen().into_iter().find(|entity| entity.id == id)
    }

    fn entities_seen(self) -> Vec<EntityRecord> {
        let mut seen = Vec::new();
        if self.has_seat() {
            self.world().entities_seen(self.seat, &mut seen);
        }
        seen
    }

    /// A seat that has yet to be taken sees nothing, even if its team does.
    fn has_seat(self) -> bool {
        self.seat.index() <= self.world().players().len()
    }

    pub fn name_of(self, entity: &EntityRecord) -> Option<&'a str> {
        self.world().name_of(entity.id)
    }

    pub fn statuses_of(self, entity: &EntityRecord) -> Vec<StatusRecord> {
        self.world().statuses_of(entity.id).collect()
    }

    pub fn sees(self, at: IVec2) -> bool {
        self.has_seat() && self.world().sees(self.seat, at)
    }

    pub fn sight(self, at: IVec2, step: i32) -> Sight {
        if self.has_seat() { Sight::of(self.world(), self.seat, at, step) } else { Sight::Unseen }
    }

    /// The first tile of each cell in sight, in order.
    pub fn cells(self) -> Vec<(i32, i32)> {
        let side = self.rules().cell as i32;
        let cells = if self.has_seat() { self.world().cells_seen(self.seat) } else { Vec::new() };
        cells.iter().map(|cell| (i32::from(cell.x) * side, i32::from(cell.y) * side)).collect()
    }

    /// A tile as it is, or else as the seat last saw it.
    pub fn tile(self, at: IVec2) -> Option<Tile> {
        if self.sees(at) { self.world().tile(at) } else { self.memory?.tile(at, self.tick()) }
    }

    /// The tiles that the tick changed in a player's sight, or brought into it.
    pub fn new_tiles(self) -> Vec<TileRecord> {
        scene::news(self.world(), self.seat).tiles
    }

    /// The slides that began where the seat can see.
    pub fn slides(self) -> Slides {
        self.playback.slides.starting(|at| self.world().witnesses(self.seat, at.xy().into()))
    }

    pub fn effects(self, area: Area) -> Vec<Effect> {
        scene::effects(self.world(), Some(&self.slides()), self.seat, area)
    }
}
