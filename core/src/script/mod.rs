//! Scripts as the core sees them: something that can be called, and the call it is handed.

mod call;
mod natives;
mod query;

use std::fmt;
use std::sync::Arc;

use orebit_abi::Entry;

#[cfg(feature = "store")]
pub(crate) use call::Recalled;
pub use call::{Call, Notes};
pub(crate) use call::{Grant, Outbox};
pub(crate) use natives::check_arguments;
pub use natives::{NameClash, Native, NativeCall, NativeResult, Natives, Role};

/// A bot or a level pack, in a sandbox or linked natively.
pub trait Script: Send {
    /// Runs one export to its end, serving its imports from `call`, and sets the fuel that it
    /// burned. An optional export that the script lacks does nothing.
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop>;

    /// Forgets everything, so that the next run is a fresh instance's first.
    fn reset(&mut self);

    /// The script's whole state between calls, if it can give it.
    fn save(&mut self) -> Option<Vec<u8>> {
        None
    }

    /// Takes on a state that [`Script::save`] gave for the same code.
    fn restore(&mut self, _state: &[u8]) -> Result<(), HostError> {
        Err(HostError("this script cannot be restored from a snapshot".into()))
    }

    /// Another script of the same code, which has not run. [`Match::rewind`](crate::Match::rewind)
    /// and [`Match::try_clone`](crate::Match::try_clone) restore a saved state into one.
    fn fresh(&self) -> Option<Box<dyn Script>> {
        None
    }

    /// The size of its memory, if it runs in a sandbox and has started.
    fn memory_bytes(&self) -> u64 {
        0
    }

    /// Whether it must always run on the thread that first ran it.
    fn pinned(&self) -> bool {
        false
    }

    /// The revision of the fuel meter that it runs under, which the log records.
    fn meter(&self) -> u32 {
        1
    }

    /// Has a script that has not run use the revision that it was recorded under, if it can.
    fn use_meter(&mut self, _revision: u32) {}

    /// The module that it runs, for the replay. A native script has none.
    fn code(&self) -> Option<Code> {
        None
    }
}

/// Identifies a module: the BLAKE3 hash of its bytes, without debug information.
pub type CodeHash = [u8; 32];

/// A WebAssembly module as a replay keeps it.
#[derive(Clone)]
pub struct Code {
    hash: CodeHash,
    wasm: Arc<[u8]>,
    /// Another module that this one starts with, which a replay then holds only once.
    base: Option<Arc<Self>>,
    /// Compressing a module takes longer than a short match, so it is done once for all its matches.
    #[cfg(feature = "store")]
    pub(crate) packed: Arc<std::sync::OnceLock<crate::replay::Packed>>,
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Code {}

impl Code {
    /// Hashes a module.
    pub fn new(wasm: impl Into<Arc<[u8]>>) -> Self {
        let wasm = wasm.into();
        Self {
            hash: blake3::hash(&wasm).into(),
            wasm,
            base: None,
            #[cfg(feature = "store")]
            packed: Arc::default(),
        }
    }

    /// This module with more bytes at its end, as an interpreter has its source. It is for Orebit's
    /// own hosts, and no promise.
    #[doc(hidden)]
    pub fn extended(&self, tail: &[u8]) -> Self {
        Self { base: Some(self.clone().into()), ..Self::new([self.wasm(), tail].concat()) }
    }

    /// The module that this one [extends](Self::extended), or else itself. It is no promise either.
    #[doc(hidden)]
    pub fn base(&self) -> &Self {
        self.base.as_deref().unwrap_or(self)
    }

    /// The module's hash.
    pub fn hash(&self) -> CodeHash {
        self.hash
    }

    /// The module's bytes.
    pub fn wasm(&self) -> &[u8] {
        &self.wasm
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Code({})", blake3::Hash::from(self.hash))
    }
}

/// Why a call did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The script did wrong. This is part of the match.
    Fault(Fault),
    /// The host could not go on. This is an error, never a different match.
    Host(HostError),
    /// The host gave up waiting for a bot. The match goes on as if the bot had been unloaded just
    /// before the tick, and the log says that it was, so no clock is needed to play it again.
    Overdue,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// The host ran out of memory or native stack, or broke in some other way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct HostError(pub String);

/// How a script went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "store", derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize))]
#[non_exhaustive]
pub enum FaultKind {
    /// It called `panic` or `refuse`.
    Panic,
    /// It trapped, or gave an import a bad pointer.
    Trap,
    /// It passed the hard cap.
    Fuel,
    /// Its calls nested too deeply.
    Stack,
}

impl FaultKind {
    /// The kind as JSON reports give it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Panic => "panic",
            Self::Trap => "trap",
            Self::Fuel => "fuel",
            Self::Stack => "stack",
        }
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A call that went wrong. Its texts come from the script, and are untrusted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "store", derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize))]
#[non_exhaustive]
pub struct Fault {
    /// How it went wrong.
    pub kind: FaultKind,
    /// What the script or the sandbox said. Empty if a replay left it out.
    pub message: String,
    /// The functions that were running, innermost first.
    pub backtrace: Vec<String>,
    /// Whether the script blames the settings or parameters that it was given.
    pub refused: bool,
}

impl Fault {
    /// The most bytes kept of a message, and of each name in a backtrace.
    pub const MAX_TEXT_BYTES: usize = 1024;
    /// The most frames kept of a backtrace.
    pub const MAX_FRAMES: usize = 24;

    /// A fault with no backtrace. A long message is cut.
    pub fn new(kind: FaultKind, message: &str) -> Self {
        Self { kind, message: cut(message), backtrace: Vec::new(), refused: false }
    }

    /// What the `panic` import makes of its bytes.
    pub fn panic(message: &[u8]) -> Self {
        let kept = &message[..message.len().min(Self::MAX_TEXT_BYTES)];
        Self::new(FaultKind::Panic, &String::from_utf8_lossy(kept))
    }

    /// What the `refuse` import makes of its bytes.
    pub fn refusal(message: &[u8]) -> Self {
        Self { refused: true, ..Self::panic(message) }
    }

    pub(crate) fn text_bytes(&self) -> usize {
        self.message.len() + self.backtrace.iter().map(String::len).sum::<usize>()
    }

    /// This fault with a backtrace. A long one is cut.
    pub fn with_backtrace(self, frames: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let frames = frames.into_iter().take(Self::MAX_FRAMES);
        Self { backtrace: frames.map(|frame| cut(frame.as_ref())).collect(), ..self }
    }
}

fn cut(text: &str) -> String {
    text[..text.floor_char_boundary(Fault::MAX_TEXT_BYTES)].into()
}
