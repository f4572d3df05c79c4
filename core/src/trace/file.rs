//! A trace as bytes, and the checks that make untrusted ones safe to play.

use std::ops::RangeInclusive;

use orebit_abi::{Node, Observation, Rules, RulesError, Seat, Setup};

use super::stored::{CUT_SHORT, Patched, StoredRun, StoredTrace, StoredTurn};
use crate::archive;
use crate::log::ScriptRef;
use crate::observer::Observer;
use crate::script::{Code, FaultKind};

/// The version of a trace's layout that this release writes.
pub const TRACE_VERSION: u32 = 1;

const MAGIC: [u8; 8] = *b"\x89ORT\r\n\x1a\n";
const EDITION: &str = "trace";
const MAX_RUNS: usize = 2;
const MAX_TURNS: usize = 1024;

/// Why a trace cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TraceError {
    /// The file does not start as a trace does.
    #[error("this is not an Orebit trace")]
    NotATrace,
    /// Its checksum fails, or a part is impossible.
    #[error("the trace is damaged: {0}")]
    Damaged(String),
    /// It uses something that this release does not know.
    #[error("the trace needs a newer release of Orebit: it has {0}")]
    Newer(String),
}

fn damaged(what: impl Into<String>) -> TraceError {
    TraceError::Damaged(what.into())
}

/// A trace that has passed its checks.
pub struct Trace {
    pub(super) rules: Rules,
    pub(super) rule_bytes: Vec<u8>,
    runs: Vec<TracedRun>,
}

/// One instance of a bot, over some ticks.
pub struct TracedRun {
    code: Code,
    pub(super) setup: Setup,
    /// It has a turn, and its patches are sound.
    pub(super) stored: StoredRun,
}

impl Trace {
    /// The most bytes in a file.
    pub const MAX_BYTES: usize = 256 << 20;
    /// The most bytes of a bot's saved memory that are recorded.
    pub const MAX_STATE_BYTES: usize = 16 << 20;

    /// Whether a file that starts so is meant as a trace.
    pub fn is_marked(start: &[u8]) -> bool {
        start.starts_with(&MAGIC)
    }

    pub(super) fn encode(stored: &StoredTrace) -> Vec<u8> {
        [&MAGIC[..], &TRACE_VERSION.to_le_bytes(), &archive::seal(stored, EDITION)].concat()
    }

    /// Reads a file, for a host that has this revision of the fuel meter.
    pub fn open(bytes: &[u8], meter: u32) -> Result<Self, TraceError> {
        let rest = bytes.strip_prefix(&MAGIC).ok_or(TraceError::NotATrace)?;
        let unsound = || damaged("it is cut off, or fails its checksum");
        let (version, sealed) = rest.split_first_chunk().ok_or_else(unsound)?;
        match u32::from_le_bytes(*version) {
            0 => return Err(damaged("it has version 0")),
            TRACE_VERSION => {}
            later => return Err(TraceError::Newer(format!("version {later} of the format"))),
        }
        if bytes.len() > Self::MAX_BYTES {
            return Err(damaged(format!("it is past the limit of {} MiB", Self::MAX_BYTES >> 20)));
        }
        let stored: StoredTrace = archive::unseal(sealed, EDITION).ok_or_else(unsound)?;
        if stored.meter != meter {
            return Err(TraceError::Newer(format!("version {} of the fuel meter", stored.meter)));
        }
        let rules = Rules::decode(&stored.rules).map_err(|error| match error {
            RulesError::Unknown(_) => TraceError::Newer("an unknown rule".into()),
            other => damaged(format!("its rules are not valid: {other}")),
        })?;
        if !(1..=MAX_RUNS).contains(&stored.runs.len()) {
            return Err(damaged(format!("it must have 1 to {MAX_RUNS} runs")));
        }
        let runs = stored.runs.into_iter().map(|run| TracedRun::check(run, &stored.modules));
        Ok(Self { runs: runs.collect::<Result<_, _>>()?, rules, rule_bytes: stored.rules })
    }

    /// The rules of the world that it comes from.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The bot's seat.
    pub fn seat(&self) -> Seat {
        self.runs[0].setup.seat
    }

    /// The run that ended in the latest fault, and then the latest. It has at least one of them.
    pub fn runs(&self) -> &[TracedRun] {
        &self.runs
    }
}

impl TracedRun {
    fn check(stored: StoredRun, modules: &[Vec<u8>]) -> Result<Self, TraceError> {
        let module = modules.get(stored.module as usize);
        let module = module.ok_or_else(|| damaged("a bot's module is missing"))?;
        let setup = Setup::decode(&stored.setup).ok().filter(|it| it.seat != Seat::LEVEL);
        let setup = setup.ok_or_else(|| damaged("a bot's setup is malformed"))?;
        let turns = &stored.turns;
        let (last, others) = turns.split_last().ok_or_else(|| damaged("a run is empty"))?;
        if turns.len() > MAX_TURNS {
            return Err(damaged(format!("a run is past the limit of {MAX_TURNS} turns")));
        }
        let is_ordered = turns.is_sorted_by(|a, b| a.tick < b.tick);
        if !is_ordered || others.iter().any(|it| it.ending != 0) || last.ending > CUT_SHORT {
            return Err(damaged("its turns cannot have followed each other"));
        }
        let mut patched = Patched::default();
        for turn in turns {
            let malformed = || damaged(format!("the turn of tick {} is malformed", turn.tick));
            patched.advance(turn).filter(|()| is_sound(turn, &patched)).ok_or_else(malformed)?;
        }
        Ok(Self { code: Code::new(module.as_slice()), setup, stored })
    }

    /// The bot's module.
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// The bot's name and parameters, which are untrusted, and its module's hash.
    pub fn script(&self) -> ScriptRef {
        let (name, params) = (self.stored.name.clone(), self.setup.params.clone());
        ScriptRef { name, params, hash: Some(self.code.hash()), meter: self.stored.meter }
    }

    /// The ticks of its first and last calls.
    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.stored.turns[0].tick..=self.last_turn().tick
    }

    /// Whether it begins with the instance's first call, and so needs no saved memory.
    pub fn is_fresh(&self) -> bool {
        self.stored.state.is_empty()
    }

    /// The fault that it ends in.
    pub fn fault(&self) -> Option<FaultKind> {
        self.last_turn().fault()
    }

    /// Whether the host gave up on its last call.
    pub fn is_cut_short(&self) -> bool {
        self.last_turn().ending == CUT_SHORT
    }

    fn last_turn(&self) -> &StoredTurn {
        &self.stored.turns[self.stored.turns.len() - 1]
    }
}

/// The fleet decides the fuel, so a file must not be able to claim any that it likes.
fn is_sound(turn: &StoredTurn, patched: &Patched) -> bool {
    let observer = Observer::showing(&patched.observation);
    let has_fleet = |seen: Observation<'_>| turn.fleet as usize <= seen.entities.len();
    Observation::parse(observer.bytes()).is_ok_and(has_fleet)
        && patched.commands.len().is_multiple_of(Node::BYTES)
}
