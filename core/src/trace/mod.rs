//! A trace: one bot's recent calls, with all that they could read, so that they can run again
//! without the world. It holds nothing that the bot's seat could not see.

mod file;
mod patch;
mod playback;
mod recorder;
mod stored;

pub use file::{TRACE_VERSION, Trace, TraceError, TracedRun};
pub use playback::TracePlayback;
pub(crate) use recorder::TraceRecorder;
