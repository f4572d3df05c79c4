//! An open replay: one file, or a chain of them.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use orebit_abi::Printable;

use super::cursor::Cursor;
use super::error::{ReplayError, damaged};
use super::segment::{Heading, Segment};
use super::source::{ReplaySource, read_up_to};
use super::torn::find_log_end;
use crate::log::{Header, Record, TickLog};

/// A file with some of the ticks that come before a replay's own. It is read only if they are.
#[derive(Debug)]
pub struct EarlierFile {
    name: String,
    first_tick: u64,
    source: Arc<dyn ReplaySource>,
    opened: OnceLock<Result<Segment, ReplayError>>,
}

impl EarlierFile {
    /// A file that should start at `first_tick`. Errors call it `name`.
    pub fn new(name: String, first_tick: u64, source: Arc<dyn ReplaySource>) -> Self {
        Self { name, first_tick, source, opened: OnceLock::new() }
    }
}

#[derive(Debug)]
struct Contents {
    heading: Heading,
    /// In order.
    earlier: Vec<EarlierFile>,
    last: Arc<Segment>,
    in_memory: OnceLock<Vec<u8>>,
}

/// A replay. Nothing of it is used before its checksum has passed. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Replay(Arc<Contents>);

impl Replay {
    /// Checks every chunk's checksum and size, and reads the header. A file that is cut off opens
    /// with its whole chunks: see [`Replay::check_whole`].
    pub fn open(file: Vec<u8>) -> Result<Self, ReplayError> {
        let replay = Self::open_from(Arc::new(file))?;
        replay.check_all().map(|()| replay)
    }

    /// [`Replay::open`], for bytes that stay where they are. Of a file with an index, it checks
    /// only what it needs to, and the rest as that is read: see [`Replay::check_all`].
    pub fn open_from(source: Arc<dyn ReplaySource>) -> Result<Self, ReplayError> {
        let (last, heading) = Segment::open(source)?;
        Ok(Self::new(heading, Vec::new(), Arc::new(last)))
    }

    fn new(heading: Heading, earlier: Vec<EarlierFile>, last: Arc<Segment>) -> Self {
        Self(Arc::new(Contents { heading, earlier, last, in_memory: OnceLock::new() }))
    }

    /// The replay of a whole chain, whose last file this is. Files that start no earlier than this
    /// one are passed over.
    #[doc(hidden)]
    pub fn preceded_by(&self, mut earlier: Vec<EarlierFile>) -> Self {
        earlier.retain(|file| file.first_tick < self.0.last.outline.first_tick());
        earlier.sort_by_key(|file| file.first_tick);
        Self::new(self.0.heading.clone(), earlier, self.0.last.clone())
    }

    /// Opens a file in order to carry on writing it. It drops the end record, and whatever a crash
    /// left after the last chunk that ends with a whole tick: [`Replay::bytes`] is what stays.
    pub fn open_to_append(mut file: Vec<u8>) -> Result<Self, ReplayError> {
        file.truncate(find_log_end(&file)?.kept as usize);
        Self::open(file)
    }

    /// What was fixed at the start of the match.
    pub fn header(&self) -> &Header {
        &self.0.heading.0
    }

    /// The version of the fuel meter that its scripts ran under.
    pub fn meter(&self) -> u32 {
        self.0.heading.1
    }

    /// The first tick that it holds: 0, unless it is a clip or has lost its oldest files.
    pub fn first_tick(&self) -> u64 {
        self.first_tick_of(0)
    }

    /// The last tick that it holds.
    pub fn last_tick(&self) -> u64 {
        self.0.last.last_tick()
    }

    /// The ticks between the two keyframes that a tick lies between, which
    /// [`Replay::write_part_with`] writes. A file of a chain that cannot be opened is one part.
    #[doc(hidden)]
    pub fn ticks_of_part_with(&self, tick: u64) -> RangeInclusive<u64> {
        let number = self.segment_with(tick);
        let first = self.first_tick_of(number);
        let is_last = number + 1 == self.segments();
        let last = if is_last { self.last_tick() } else { self.first_tick_of(number + 1) - 1 };
        let Ok(segment) = self.segment(number) else { return first..=last };
        let (before, after) = segment.outline.keyframes_around(tick);
        before.last().map_or(first, |it| it.tick + 1)..=after.first().map_or(last, |it| it.tick)
    }

    /// How many bytes its files have.
    pub fn size(&self) -> u64 {
        let earlier = self.0.earlier.iter().map(|file| file.source.size());
        self.0.last.source.size() + earlier.sum::<u64>()
    }

    /// The file's bytes, or a chain's as one file. They are kept in memory from then on, and are
    /// cut off where they cannot be read. [`Replay::write_to`] needs no memory, and gives errors.
    pub fn bytes(&self) -> &[u8] {
        let source = &*self.0.last.source;
        let is_one_file = self.0.earlier.is_empty();
        let read = || match read_up_to(source, 0, if is_one_file { usize::MAX } else { 0 }) {
            Ok(bytes) if is_one_file => bytes,
            _ => self.to_vec(true),
        };
        source
            .as_bytes()
            .filter(|_| is_one_file)
            .unwrap_or_else(|| self.0.in_memory.get_or_init(read))
    }

    /// The same replay without its scripts and fault texts, as `--no-scripts` would have written it.
    /// Like [`Replay::bytes`], it is cut off where it cannot be read.
    pub fn without_scripts(&self) -> Vec<u8> {
        self.to_vec(false)
    }

    fn to_vec(&self, with_scripts: bool) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes, with_scripts).ok();
        bytes
    }

    /// Fails if the file stops before its end record.
    pub fn check_whole(&self) -> Result<(), ReplayError> {
        self.final_hash().map(drop).ok_or(ReplayError::CutOff(Some(self.last_tick())))
    }

    /// Checks every checksum and index, and that each file of a chain leads to the next.
    pub fn check_all(&self) -> Result<(), ReplayError> {
        (0..self.segments()).try_for_each(|number| {
            self.segment(number)?.check_all().map_err(|error| self.naming(number, error))
        })
    }

    /// Fails if it has no such tick.
    pub fn check_tick(&self, asked: u64) -> Result<(), ReplayError> {
        let (first, last) = (self.first_tick(), self.last_tick());
        if asked < first {
            return Err(ReplayError::TooEarly { asked, first });
        }
        if asked > last { Err(ReplayError::NoSuchTick { asked, last }) } else { Ok(()) }
    }

    /// Fails unless it starts at tick 0, as it must for a script to be run again.
    #[doc(hidden)]
    pub fn check_from_start(&self) -> Result<(), ReplayError> {
        match self.first_tick() {
            0 => Ok(()),
            first => Err(ReplayError::StartsLate(first)),
        }
    }

    pub(super) fn final_hash(&self) -> Option<u64> {
        self.0.last.end
    }

    /// Visits every record in order, without playing anything.
    pub fn scan(&self, mut visit: impl FnMut(u64, &Record)) -> Result<(), ReplayError> {
        let (mut cursor, mut log) = (Cursor::new(self), TickLog::default());
        while cursor.read(&mut log)? {
            log.records.iter().for_each(|record| visit(log.tick, record));
        }
        Ok(())
    }

    /// How many files it has.
    pub(super) fn segments(&self) -> usize {
        self.0.earlier.len() + 1
    }

    fn first_tick_of(&self, number: usize) -> u64 {
        self.0.earlier.get(number).map_or(self.0.last.outline.first_tick(), |it| it.first_tick)
    }

    /// The number of the file that should have a tick.
    pub(super) fn segment_with(&self, tick: u64) -> usize {
        if tick >= self.0.last.outline.first_tick() {
            return self.0.earlier.len();
        }
        self.0.earlier.partition_point(|file| file.first_tick <= tick).saturating_sub(1)
    }

    pub(super) fn segment(&self, number: usize) -> Result<&Segment, ReplayError> {
        let Some(file) = self.0.earlier.get(number) else { return Ok(&self.0.last) };
        file.opened.get_or_init(|| self.open_earlier(number)).as_ref().map_err(Clone::clone)
    }

    fn open_earlier(&self, number: usize) -> Result<Segment, ReplayError> {
        let EarlierFile { name, first_tick, source, .. } = &self.0.earlier[number];
        let (segment, heading) = Segment::open(source.clone()).map_err(|error| match error {
            ReplayError::NotAReplay | ReplayError::CutOff(_) => damaged(format!("{name}: {error}")),
            error => self.naming(number, error),
        })?;
        let next_tick = self.first_tick_of(number + 1);
        if heading != self.0.heading
            || segment.outline.first_tick() != *first_tick
            || segment.outline.next_tick > next_tick
        {
            return Err(damaged(format!("{name} does not belong to it")));
        }
        if segment.outline.next_tick < next_tick {
            let lost =
                format!("ticks {} to {} are missing", segment.outline.next_tick, next_tick - 1);
            let next = self.0.earlier.get(number + 1).map(|it| Segment::open(it.source.clone()));
            let next = next.transpose()?;
            let start = &next.as_ref().map_or(&*self.0.last, |(next, _)| next).outline.start;
            return Err(match start.as_ref().filter(|start| !start.previous.is_empty()) {
                Some(start) => damaged(format!("{lost}, which end {}", Printable(&start.previous))),
                None => damaged(lost),
            });
        }
        Ok(segment)
    }

    /// Says which file of a chain an error is in.
    pub(super) fn naming(&self, number: usize, error: ReplayError) -> ReplayError {
        match (self.0.earlier.get(number), error) {
            (Some(file), ReplayError::Damaged(what)) => {
                damaged(format!("in {}, {what}", file.name))
            }
            (_, error) => error,
        }
    }
}
