//! Orebit's deterministic core: the world, its commands, the match loop and the replay codec.
//!
//! A [`World`] is a pure function of its rules, its seed and the commands submitted to it. A
//! [`Match`] drives one with [`Script`]s and logs all that they do, and a replay is that log as
//! bytes. Nothing here knows of files, clocks, threads, floats or WebAssembly.
//!
//! Snapshots are caches, so the `rkyv` traits and `Archived` types that they give to public types
//! are not part of the promise.
#![warn(clippy::float_arithmetic)]

#[cfg(feature = "store")]
mod archive;
mod command;
mod game;
mod log;
mod observer;
mod random;
#[cfg(feature = "store")]
mod replay;
mod script;
mod seat_times;
mod sketch;
#[cfg(feature = "store")]
mod trace;
mod view;
mod world;

pub use glam::IVec2;
pub use orebit_abi as abi;

pub use command::{Meta, MetaEvent, Sender, check, describe, describe_node, walk};
#[cfg(feature = "store")]
#[doc(hidden)]
pub use game::Capture;
pub use game::{
    Entrant, FaultReport, Job, Match, MatchError, Plan, PlanError, Standing, Summary, TeamStanding,
    Workers, list_levels,
};
pub use log::{Header, Record, ScriptRef, TickLog};
#[doc(hidden)]
pub use observer::Observer;
#[cfg(feature = "store")]
pub use replay::{
    Checkpoint, CompareError, FORMAT_VERSION, Interventions, Mismatch, Playback, RecordError,
    Replay, ReplayError, ReplaySource, ReplayWriter, Rerun, Shadow, ShadowTick, Split, compare,
};
#[cfg(feature = "store")]
#[doc(hidden)]
pub use replay::{EarlierFile, LogEnd, Salvage, Sequel, Stretch, find_log_end, write_mark};
pub use script::{
    Call, Code, CodeHash, Fault, FaultKind, HostError, NameClash, Native, NativeCall, NativeResult,
    Natives, Notes, Role, Script, Stop,
};
#[doc(hidden)]
pub use sketch::{SeatView, Sketch};
#[cfg(feature = "store")]
#[doc(hidden)]
pub use trace::{TRACE_VERSION, Trace, TraceError, TracePlayback, TracedRun};
pub use view::News;
#[cfg(feature = "store")]
pub use world::snapshot::SnapshotError;
#[doc(hidden)]
pub use world::{Input, InputError};
pub use world::{Outcome, Phase, SeatError, World};

/// The newest revision of the world's behaviour. A level chooses its own, in its rules.
pub const REVISION: u32 = abi::Rules::LATEST_REVISION;
