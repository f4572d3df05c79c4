//! Keyframes: a match between two ticks, without its scripts' memories.

use orebit_abi::{Op, Reason};

use super::chunk::{self, Kind};
use super::error::{ReplayError, damaged, mismatch};
use super::framer::Framer;
use super::segment::Segment;
use super::source::ReplaySource;
use super::stored::{KeyframePlace, StoredFault, StoredKeyframe, StoredScript, StoredSeat};
use super::ticks::{MAX_SEAT, fault_code, fault_of};
use crate::archive;
use crate::game::{FaultReport, Standing, Tally};
use crate::log::{Header, ScriptRef, TickLog};
use crate::script::Fault;
use crate::world::World;

/// Work is counted in records, nodes, events and failures, and this much for each tick.
const WORK_OF_A_TICK: u64 = 16;
/// The least work between two keyframes, which takes a few milliseconds to play.
const LEAST_WORK: u64 = 1 << 18;
/// A match has no keyframe before this much work, so that an ordinary one has none at all.
const WORK_BEFORE_ANY: u64 = 1 << 20;
/// The work between keyframes for each 8 bytes of one, which keeps them a small part of a file.
const WORK_PER_WORD: u64 = 16;
/// A larger keyframe goes on in the next chunk.
const PART_BYTES: usize = 64 << 20;

/// Says when the next keyframe is due.
#[derive(Debug)]
pub(super) struct Spacing {
    work: u64,
    least: u64,
}

impl Spacing {
    pub const AT_THE_START: Self = Self { work: 0, least: WORK_BEFORE_ANY };

    /// After a keyframe, and `work` since.
    pub fn after(work: u64) -> Self {
        Self { work, least: LEAST_WORK }
    }

    /// Counts a tick, and says whether a keyframe should follow it.
    pub fn count(&mut self, log: &TickLog, world: &World, tally: &Tally) -> bool {
        let counts =
            [log.records.len(), log.nodes.len(), world.events().len(), world.failures().len()];
        self.work += WORK_OF_A_TICK + counts.iter().sum::<usize>() as u64;
        if self.work < self.least {
            return false;
        }
        let faults = tally.seats.iter().flat_map(|seat| &seat.faults);
        let fault_words: usize = faults.map(|it| 8 + it.fault.text_bytes() / 8).sum();
        let words = world.grid.area() + 8 * world.entities.used as usize + fault_words;
        self.least = WORK_PER_WORD * words as u64;
        let due = self.work >= self.least;
        if due {
            *self = Self::after(0);
        }
        due
    }
}

/// Adds the keyframe of a world that has just played a tick.
pub(super) fn write(framer: &mut Framer, world: &World, tally: &Tally, with_texts: bool) {
    let mut put = |kind, raw: &[u8]| raw.chunks(PART_BYTES).for_each(|part| framer.put(kind, part));
    put(Kind::Keyframe, &archive::encode(&store(world, tally)));
    let faults = tally.seats.iter().flat_map(|seat| &seat.faults);
    let texts: Vec<_> = faults.map(|it| StoredFault::new(it.tick, &it.fault)).collect();
    if with_texts && !texts.is_empty() {
        put(Kind::KeyframeTexts, &archive::encode(&texts));
    }
}

fn store(world: &World, tally: &Tally) -> StoredKeyframe {
    let seat = |(seat, standing): (usize, &Standing)| {
        let script = tally.scripts.get(seat).into_iter().flatten().map(|script| StoredScript {
            name: script.name.clone(),
            hash: script.hash.map_or(Vec::new(), Vec::from),
            params: script.params.clone(),
            meter: script.meter,
        });
        let failures = standing.failures_by_code();
        let faults = standing.faults.iter();
        StoredSeat {
            fuel: standing.fuel,
            fault_count: standing.fault_count,
            late_calls: standing.late_calls,
            actions: standing.actions,
            name: standing.name.clone(),
            script: script.collect(),
            failures: failures
                .map(|(op, reason, count)| [op.into(), reason.into(), count])
                .collect(),
            faults: faults.map(|it| [it.tick, fault_code(Some(it.fault.kind))]).collect(),
        }
    };
    StoredKeyframe {
        bot_ticks: tally.bot_ticks,
        world: world.snapshot(),
        seats: tally.seats.iter().enumerate().map(seat).collect(),
    }
}

/// The payloads of the chunks of one kind from `offset` on, joined. It moves `offset` past them.
fn read_parts(
    source: &dyn ReplaySource,
    offset: &mut u64,
    kind: Kind,
) -> Result<Vec<u8>, ReplayError> {
    let mut raw = Vec::new();
    for chunk in chunk::walk(source, *offset) {
        let Some(chunk) = chunk.ok().filter(|chunk| chunk.kind == kind) else { break };
        raw.append(&mut chunk.unpack(source)?);
        if raw.len() as u64 > archive::MAX_BYTES {
            return Err(damaged("a keyframe is past the limit of 1 GiB"));
        }
        *offset = chunk.end();
    }
    Ok(raw)
}

fn malformed(offset: u64) -> ReplayError {
    damaged(format!("the keyframe at byte {offset} is malformed"))
}

/// Reads the keyframe at `offset`, and moves that past it.
fn read_stored(source: &dyn ReplaySource, offset: &mut u64) -> Result<StoredKeyframe, ReplayError> {
    let start = chunk::Chunk::expect(source, *offset, Kind::Keyframe)?.offset;
    archive::decode(&read_parts(source, offset, Kind::Keyframe)?).ok_or_else(|| malformed(start))
}

/// The world in the keyframe at `offset`, which nothing has been checked against, and where the
/// keyframe ends. That is before its texts, if those are damaged.
pub(super) fn read_world(
    source: &dyn ReplaySource,
    offset: u64,
) -> Result<(World, u64), ReplayError> {
    let mut end = offset;
    let world =
        World::restore(&read_stored(source, &mut end)?.world).map_err(|_| malformed(offset))?;
    let mut texts_end = end;
    Ok((world, if read_texts(source, &mut texts_end).is_ok() { texts_end } else { end }))
}

/// Reads any texts at `offset`, and moves that past them.
fn read_texts(
    source: &dyn ReplaySource,
    offset: &mut u64,
) -> Result<Vec<StoredFault>, ReplayError> {
    let start = *offset;
    match &read_parts(source, offset, Kind::KeyframeTexts)?[..] {
        [] => Ok(Vec::new()),
        raw => archive::decode(raw).ok_or_else(|| malformed(start)),
    }
}

/// The match at a keyframe, which must have the hash that the log has for its tick.
pub(super) fn read(
    segment: &Segment,
    place: &KeyframePlace,
    header: &Header,
) -> Result<(World, Tally), ReplayError> {
    let (source, mut offset) = (&*segment.source, place.offset);
    let stored = read_stored(source, &mut offset)?;
    let texts = read_texts(source, &mut offset)?;
    let parts = World::restore(&stored.world).ok().zip(restore_tally(stored, texts));
    let (world, tally) = parts.ok_or_else(|| malformed(place.offset))?;
    let hash = segment.hash_before(place)?;
    // A snapshot says what its hash is, and that need not be the hash of what it holds.
    if [world.hash(), world.hash_from_scratch()] != [hash; 2]
        || (world.tick(), world.seed(), world.rules()) != (place.tick, header.seed, &header.rules)
    {
        return Err(mismatch(place.tick, "its keyframe has another state than its hash"));
    }
    Ok((world, tally))
}

/// Checks a keyframe against the match that a playback has reached. Faults' texts do not count.
pub(super) fn check(
    segment: &Segment,
    place: &KeyframePlace,
    world: &World,
    tally: &Tally,
) -> Result<(), ReplayError> {
    let (stored, reached) =
        (read_stored(&*segment.source, &mut { place.offset })?, store(world, tally));
    let start = segment.outline.start.as_ref().filter(|start| start.first_tick > place.tick);
    if stored.world != reached.world || start.is_some_and(|start| start.hash != world.hash()) {
        return Err(mismatch(place.tick, "its keyframe has another state than the log leads to"));
    }
    if stored != reached {
        return Err(mismatch(place.tick, "its keyframe has other names or totals than the log"));
    }
    Ok(())
}

fn restore_tally(stored: StoredKeyframe, texts: Vec<StoredFault>) -> Option<Tally> {
    if stored.seats.len() > usize::from(MAX_SEAT) + 1 {
        return None;
    }
    let mut tally = Tally { bot_ticks: stored.bot_ticks, ..Tally::default() };
    let mut texts = texts.into_iter();
    for seat in stored.seats {
        let StoredSeat { fuel, fault_count, late_calls, actions, name, mut script, .. } = seat;
        let mut standing = Standing::default();
        (standing.name, standing.fuel, standing.actions) = (name, fuel, actions);
        (standing.fault_count, standing.late_calls) = (fault_count, late_calls);
        for [op, reason, count] in seat.failures {
            let (op, reason) = (u8::try_from(op).ok()?, u8::try_from(reason).ok()?);
            Op::from_code(op).and(Reason::from_code(reason.min(Reason::Refused as u8)))?;
            standing.count_failure(op, reason, count);
        }
        for &[tick, code] in seat.faults.iter().take(Standing::MAX_FAULTS) {
            let kind = fault_of(code)??;
            let fault = texts.next().map_or(Fault::new(kind, ""), |text| text.to_fault(kind));
            tally.fault_bytes += fault.text_bytes() as u64;
            standing.faults.push(FaultReport { tick, fault });
        }
        tally.seats.push(standing);
        tally.scripts.push(match script.pop() {
            None => None,
            Some(StoredScript { name, hash, params, meter }) => {
                let hash = (!hash.is_empty()).then(|| hash.try_into()).transpose().ok()?;
                Some(ScriptRef { name, params, hash, meter })
            }
        });
    }
    Some(tally)
}
