//! What an export may tell: the whole world, or the observation that a seat's bot is given.

use std::borrow::Cow;

use orebit_core::abi::{
    EntityRecord, Event, Observation, PlayerRecord, Seat, StatusRecord, TileRecord, ValueRecord,
};
use orebit_core::{News, Observer, World};

/// The lists of one tick.
#[derive(Default)]
pub(super) struct View<'a> {
    /// `None` for the whole world.
    pub seat: Option<Seat>,
    pub players: Cow<'a, [PlayerRecord]>,
    pub entities: Cow<'a, [EntityRecord]>,
    pub events: &'a [Event],
    /// By entity.
    pub statuses: Cow<'a, [StatusRecord]>,
    pub values: Cow<'a, [ValueRecord]>,
}

impl View<'_> {
    /// Whether it has what only an owner knows: its bank, its fuel, its orders and their failures.
    pub fn may_read(&self, owner: Seat) -> bool {
        self.seat.is_none_or(|seat| seat == owner)
    }
}

pub(super) struct Viewpoint {
    seat: Option<Seat>,
    observer: Observer,
    news: Vec<News>,
    /// Whether the seat had a player after the latest tick. An empty seat is shown nothing.
    is_watching: bool,
}

impl Viewpoint {
    pub fn new(seat: Option<Seat>) -> Self {
        Self { seat, observer: Observer::default(), news: Vec::new(), is_watching: false }
    }

    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// Takes in the tick that the world has just played.
    pub fn look(&mut self, world: &World) {
        let Some(seat) = self.seat else { return };
        let is_new = !self.is_watching;
        self.is_watching = world.is_present(seat);
        if self.is_watching {
            world.report(&mut self.news);
            self.observer.observe(world, seat, 0, &self.news[seat.index()], is_new);
        }
    }

    fn observation(&self) -> Option<Observation<'_>> {
        let parse = || Observation::parse(self.observer.bytes()).expect("the core laid it out");
        self.is_watching.then(parse)
    }

    /// The tiles that the seat has just been shown, or `None` if this is the whole world's viewpoint.
    pub fn tiles(&self) -> Option<&[TileRecord]> {
        self.seat.map(|_| self.observation().map_or(&[][..], |seen| seen.tiles))
    }

    pub fn view<'a>(&'a self, world: &'a World) -> View<'a> {
        match (self.seat, self.observation()) {
            (None, _) => View {
                seat: None,
                players: world.players().collect(),
                entities: world.entities().copied().collect(),
                events: world.events(),
                statuses: world.statuses().collect(),
                values: world.values_seen(Seat::LEVEL).collect(),
            },
            (seat, Some(seen)) => View {
                seat,
                players: seen.players.into(),
                entities: seen.entities.into(),
                events: seen.events,
                statuses: seen.statuses.into(),
                values: seen.values.into(),
            },
            (seat, None) => View { seat, ..View::default() },
        }
    }
}
