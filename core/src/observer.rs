//! Lays out what a script is shown, as the bytes that each guest interface gives.

use std::sync::OnceLock;

use bytemuck::Pod;
use orebit_abi::{
    EntityRecord, Observation, ObservationHeader, ObservationTail, PlayerRecord, Seat,
};

use crate::command::Sender;
use crate::view::News;
use crate::world::World;

/// Records one after another, starting at a multiple of 8 bytes.
#[derive(Debug, Default)]
struct Records {
    words: Vec<u64>,
    len: usize,
}

impl Records {
    fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len]
    }

    /// Appends a list, at the next multiple of 8 bytes.
    #[inline]
    fn add<T: Pod>(&mut self, list: &[T]) {
        let start = size_of_val(&*self.words);
        self.len = start + size_of_val(list);
        if let Ok(words) = bytemuck::try_cast_slice(list) {
            return self.words.extend_from_slice(words);
        }
        self.words.resize(self.len.div_ceil(size_of::<u64>()), 0);
        bytemuck::cast_slice_mut::<_, u8>(&mut self.words)[start..self.len]
            .copy_from_slice(bytemuck::cast_slice(list));
    }
}

/// Builds observations in a buffer that is used again on every tick.
#[derive(Debug, Default)]
pub struct Observer {
    records: Records,
    /// The header's flags. Any but `FULL` means that the first interface gives other bytes.
    flags: u16,
    first_revision: OnceLock<Records>,
    entities: Vec<EntityRecord>,
}

impl Observer {
    /// One that shows what [`Self::bytes`] once gave.
    #[cfg(feature = "store")]
    pub fn showing(bytes: &[u8]) -> Self {
        let mut records = Records::default();
        records.add(bytes);
        let flags = Observation::parse(records.bytes()).map_or(0, |seen| seen.header.flags);
        Self { records, flags, ..Self::default() }
    }

    /// The observation as the newest interface gives it.
    pub fn bytes(&self) -> &[u8] {
        self.records.bytes()
    }

    /// The observation without what the first interface has no record or code for.
    pub fn first_revision_bytes(&self) -> &[u8] {
        if self.flags & !ObservationHeader::FULL == 0 {
            return self.bytes();
        }
        let reduce = || Observation::parse(self.bytes()).map(reduce).unwrap_or_default();
        self.first_revision.get_or_init(reduce).bytes()
    }

    /// A `full` observation has every tile in sight, in place of those in the news.
    pub fn observe(&mut self, world: &World, seat: Seat, budget: u64, news: &News, full: bool) {
        let is_level = seat == Seat::LEVEL;
        self.entities.clear();
        let own = if is_level { 0 } else { world.entities_seen(seat, &mut self.entities) };
        let all_tiles = full.then(|| world.tiles_seen(seat));
        let tiles = all_tiles.as_ref().unwrap_or(&news.tiles);
        self.flags = flags(world, full);
        let header = ObservationHeader {
            tick: world.next_tick(),
            budget,
            seat,
            flags: self.flags,
            queued: world.queue_len(Sender::script_of(seat)) as u32,
            players: world.players().len() as u32,
            entities: self.entities.len() as u32,
            events: news.events.len() as u32,
            failures: news.failures.len() as u32,
            tiles: tiles.len() as u32,
            own: own as u32,
        };
        self.first_revision.take();
        let records = &mut self.records;
        records.words.clear();
        records.add(&[header]);
        for player in world.players() {
            let bank = if is_level || player.seat == seat { player.bank } else { 0 };
            records.add(&[PlayerRecord { bank, ..player }]);
        }
        records.add(&self.entities);
        records.add(&news.events);
        records.add(&news.failures);
        records.add(tiles);
        if self.flags & ObservationHeader::HAS_TAIL != 0 {
            let statuses = world.statuses_among(&self.entities);
            let values: Vec<_> = world.values_seen(seat).collect();
            let tail =
                ObservationTail { statuses: statuses.len() as u32, values: values.len() as u32 };
            records.add(&[tail]);
            records.add(&statuses);
            records.add(&values);
        }
    }
}

fn flags(world: &World, full: bool) -> u16 {
    let flag = |holds: bool, flag: u16| if holds { flag } else { 0 };
    flag(full, ObservationHeader::FULL)
        | flag(world.is_time_up() && !world.is_resolving(), ObservationHeader::TIME_UP)
        | flag(world.outcome().is_some(), ObservationHeader::ENDED)
        | flag(world.rules().revision >= 2, ObservationHeader::HAS_TAIL)
}

fn reduce(seen: Observation<'_>) -> Records {
    let events: Vec<_> =
        seen.events.iter().filter(|it| it.is_of_first_revision()).copied().collect();
    let failures: Vec<_> = seen.failures.iter().map(|it| it.in_first_revision()).collect();
    let flags = seen.header.flags & ObservationHeader::FULL;
    let mut records = Records::default();
    records.add(&[ObservationHeader { flags, events: events.len() as u32, ..*seen.header }]);
    records.add(seen.players);
    records.add(seen.entities);
    records.add(&events);
    records.add(&failures);
    records.add(seen.tiles);
    records
}
