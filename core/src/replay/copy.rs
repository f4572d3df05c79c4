//! Writes a replay, or some of its ticks, as a file that plays by itself.

use std::io::Write;
use std::ops::{Range, RangeInclusive};

use super::chunk::{self, Kind};
use super::error::ReplayError;
use super::framer::Framer;
use super::playback::Playback;
use super::reader::Replay;
use super::segment::FIRST_CHUNK;
use super::source::ReplaySource;
use super::stored::{StoredEnd, StoredStart};
use super::writer::{ReplayWriter, put_header};
use crate::archive;
use crate::log::{Record, TickLog};

/// Copies chunks as they are stored, and gives the copy an index of its own.
pub(super) struct Copier<'a> {
    pub framer: Framer,
    out: &'a mut dyn Write,
}

impl<'a> Copier<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { framer: Framer::new(), out }
    }

    /// Copies the `wanted` chunks that start within a range of a file.
    pub fn copy(
        &mut self,
        source: &dyn ReplaySource,
        range: Range<u64>,
        wanted: impl Fn(Kind) -> bool,
    ) -> Result<(), ReplayError> {
        let mut chunks = chunk::walk(source, range.start);
        let mut offset = range.start;
        while offset < range.end
            && let Some(chunk) = chunks.next().transpose()?
        {
            offset = chunk.end();
            if wanted(chunk.kind) && !matches!(chunk.kind, Kind::Index | Kind::End | Kind::Write) {
                let payload = chunk.read(source)?;
                self.framer.put_packed(chunk.kind, chunk.frame.seat, chunk.frame.ticks, &payload);
                write(self.out, &self.framer.take_bytes())?;
            }
        }
        Ok(())
    }

    /// Without an `end`, the copy is cut off.
    pub fn finish(mut self, end: Option<StoredEnd>) -> Result<(), ReplayError> {
        let rest = match end {
            Some(end) => self.framer.finish(&end),
            None => self.framer.take_bytes(),
        };
        write(self.out, &rest)
    }
}

fn write(out: &mut dyn Write, bytes: &[u8]) -> Result<(), ReplayError> {
    out.write_all(bytes).map_err(|error| ReplayError::Unwritable(error.to_string()))
}

impl Replay {
    /// Writes it as one file, even if it is a chain.
    pub fn write_to(&self, out: &mut dyn Write, with_scripts: bool) -> Result<(), ReplayError> {
        let mut copier = Copier::new(out);
        for number in 0..self.segments() {
            let segment = self.segment(number)?;
            let (before, after) = segment.outline.keyframes_around(segment.last_tick());
            let start = before.first().filter(|_| number > 0).map_or(FIRST_CHUNK, |it| it.offset);
            // The next file starts with the same keyframe.
            let end = after.first().filter(|_| number + 1 < self.segments());
            let range = start..end.map_or(u64::MAX, |keyframe| keyframe.offset);
            let copied =
                copier.copy(&*segment.source, range, |it| with_scripts || !it.is_of_scripts());
            copied.map_err(|error| self.naming(number, error))?;
        }
        copier.finish(self.final_hash().map(|hash| StoredEnd { last_tick: self.last_tick(), hash }))
    }

    /// Writes the ticks between the two keyframes that a tick lies between, without any module.
    /// Nothing is played or checked, so it is quick. [`Playback::carry_on_in`] joins such parts.
    #[doc(hidden)]
    pub fn write_part_with(&self, tick: u64, out: &mut dyn Write) -> Result<(), ReplayError> {
        self.check_tick(tick)?;
        let number = self.segment_with(tick);
        let segment = self.segment(number)?;
        let mut write = || {
            let (before, after) = segment.outline.keyframes_around(tick);
            let mut copier = Copier::new(out);
            let mut range = FIRST_CHUNK..u64::MAX;
            let mut end =
                segment.end.map(|hash| StoredEnd { last_tick: segment.last_tick(), hash });
            if let Some(from) = before.last() {
                let hash = segment.hash_before(from)?;
                let start =
                    StoredStart { first_tick: from.tick + 1, hash, previous: String::new() };
                put_header(&mut copier.framer, self.header(), self.meter());
                copier.framer.put(Kind::Start, &archive::encode(&start));
                range.start = from.offset;
            }
            if let Some(to) = after.first().filter(|to| to.tick < segment.last_tick()) {
                end = Some(StoredEnd { last_tick: to.tick, hash: segment.hash_before(to)? });
                range.end = to.offset;
            }
            copier.copy(&*segment.source, range, |kind| kind != Kind::Script)?;
            copier.finish(end)
        };
        write().map_err(|error| self.naming(number, error))
    }

    /// Plays some of its ticks, and writes them as a clip. Only a clip from tick 0 can be re-run,
    /// so no other gets the modules.
    pub fn cut(
        &self,
        ticks: RangeInclusive<u64>,
        with_scripts: bool,
        out: &mut dyn Write,
    ) -> Result<(), ReplayError> {
        let (from, to) = ticks.into_inner();
        self.check_tick(to)?;
        let mut playback = Playback::before(self, from)?;
        let mut writer = ReplayWriter::new(self.header(), self.meter(), with_scripts);
        if from > 0 {
            writer.start_after(playback.world(), playback.tally(), "");
        }
        let mut log = TickLog::default();
        while playback.step()? {
            log.clone_from(playback.log());
            for record in &log.records {
                if let Record::Load(seat, script) | Record::Fork(seat, script) = record
                    && let Some(hash) = script.hash.filter(|_| from == 0 && with_scripts)
                {
                    log.code.extend(self.code(&hash)?.map(|code| (*seat, code)));
                }
            }
            writer.record(&log);
            if log.tick >= to {
                break;
            }
            writer.offer_keyframe(&log, playback.world(), playback.tally());
            write(out, &writer.take_bytes())?;
        }
        write(out, &writer.finish())
    }
}
