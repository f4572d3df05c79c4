//! Runs Orebit matches with sandboxed WebAssembly scripts. This is what a game embeds.
//!
//! A [`Sandbox`] compiles [`Bot`]s and [`Level`]s, [`orebit_core::Match`] plays them, and a
//! [`Recorder`] writes the replay. It knows nothing of terminals or sockets.

mod admission;
mod builtins;
mod choice;
mod file_kind;
mod locked_file;
mod output_file;
mod recording;
mod referee;
mod replay_files;
mod runner;
mod sandbox;
mod thread_time;
mod threads;

/// ```
/// use orebit_runtime::core::{Entrant, Match, abi::Seat};
/// use orebit_runtime::{Console, Level, Reply, Sandbox, SandboxOptions};
///
/// let level = Level::load(&Sandbox::new(SandboxOptions::default())?, "mining")?;
/// let mut game = Match::start(level.plan(7), level.script(), vec![Entrant::unscripted("me")])?;
/// let mut console = Console::new(&game, Seat(1));
/// console.line(&mut game, "bundle { move north; echo done }")?;
/// console.before_tick(&mut game);
/// game.step()?;
/// console.after_tick(&game);
/// assert!(console.replies().contains(&Reply::Text("[1] done".into())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub use orebit_console::Console;
pub use orebit_console::{Clock, Glyph, Picture, Reply};
pub use orebit_core as core;
pub use orebit_meter::{Limit, Refusal};
#[doc(hidden)]
pub use orebit_sandbox as engine;
pub use orebit_sandbox::{LoadError, ProgramRole};

pub use admission::{Admission, AdmissionError};
pub use builtins::{DEFAULT_LEVEL, builtin_bots};
pub use choice::{Bot, BotChoice, CastError, Level, LevelChoice, Source};
pub use recording::{Recorder, recorded_program};
pub use replay_files::{MAX_REPLAY_BYTES, OpenError, open_replay};
pub use sandbox::source::Upload;
pub use sandbox::{
    LATEST_METER_VERSION, METER_VERSION, ModuleInfo, Profile, Program, Sandbox, SandboxOptions,
};
pub use threads::ThreadPool;
// For Orebit's own hosts, and no part of the promise.
#[doc(hidden)]
pub use {
    builtins::{JAVASCRIPT_LICENCE, builtin_modules},
    locked_file::{LockedFile, is_same_file},
    output_file::{OutputFile, OutputKind},
    referee::{Foul, Referee, SeatLimits},
    replay_files::{
        FileSource, NEWEST_SEGMENT, NEXT_SEGMENT, data_folder_of, older_segments,
        open_newest_segment, open_source, segment_name, with_older_segments,
    },
    runner::{Playable, Runner},
    thread_time::thread_time,
    threads::{SCRIPT_STACK_BYTES, script_thread},
};
