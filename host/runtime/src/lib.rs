//! Runs Orebit matches with sandboxed WebAssembly scripts. This is what a game embeds.
//!
//! A [`Sandbox`] compiles [`Bot`]s and [`Level`]s, [`orebit_core::Match`] plays them, and a
//! [`Recorder`] writes the replay. It knows nothing of terminals or sockets.

mod admission;
mod builtins;
mod cast;
mod clock;
mod console;
mod picture;
mod recording;
mod sandbox;
mod threads;

pub use orebit_core as core;
pub use orebit_meter::{Limit, Refusal};

pub use admission::{Admission, AdmissionError, Upload};
pub use builtins::{DEFAULT_LEVEL, builtin_bots};
pub use cast::{Bot, BotChoice, CastError, Level, LevelChoice, Source};
pub use clock::Clock;
pub use console::{Console, Reply};
pub use picture::{Glyph, Picture};
pub use recording::{MAX_REPLAY_BYTES, OpenError, Recorder, open_replay, recorded_program};
pub use sandbox::{
    LoadError, METER_VERSION, ModuleInfo, Profile, Program, ProgramRole, Sandbox, SandboxOptions,
    engine,
};
pub use threads::ThreadPool;
