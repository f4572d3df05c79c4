//! What a client tells its host.

use std::time::Duration;

use orebit_core::abi::{EntityId, EntityRecord, Event, Rules, Seat};

use crate::{BotReport, Cause, Cue, Role, Scope};

/// Something for the host to show or do. All its text is untrusted, and may have several lines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// The server has let the client in, or in again. See [`Client::about`](crate::Client::about).
    Welcome,
    /// The token of the seat that the client has just taken. It is given once, so keep it.
    Token(String),
    /// An answer to a line, news of an order or of the bot, or an announcement.
    Text(String),
    /// Why a line or another request was not done.
    Refused(String),
    /// Someone said something.
    #[non_exhaustive]
    Chat {
        /// Whom it was for.
        scope: Scope,
        /// The speaker's name.
        from: String,
        /// What was said.
        text: String,
    },
    /// The weather changed, or an animation plays.
    Cue(Cue),
    /// The upload with this name is playing, and is on the server's disk.
    Loaded(String),
    /// An invitation that the operator asked for.
    Invitation(String),
    /// A line that the seat's bot logged.
    Log(String),
    /// An entity on the watch list, as it now is, or `None` once it is dead or out of sight.
    Watched(EntityId, Option<EntityRecord>),
    /// An entity on the watch list struck, was healed, or was given a status or another kind.
    Event(Event),
    /// A move of this entity was predicted, and did not happen.
    PulledBack(EntityId),
    /// The server is closing the connection.
    Goodbye(Cause, String),
    /// The file that [`Client::request_trace`](crate::Client::request_trace) asked for.
    Trace(Vec<u8>),
    /// The tick of the [`Notice::Log`]s that follow.
    LogTick(u64),
    /// How the seat's bot fares. It comes after each welcome, and with each change.
    Bot(BotReport),
    /// A message of the client's own did not go out. A [`Notice::Refused`] gives the reason too.
    #[non_exhaustive]
    Unsaid {
        /// The message.
        text: String,
        /// Why not.
        why: String,
    },
}

/// What the server said as it let the client in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// What the client is.
    pub role: Role,
    /// A player's seat. The others have [`Seat::LEVEL`].
    pub seat: Seat,
    /// Its name. Untrusted.
    pub name: String,
    /// The level's name. Untrusted.
    pub level: String,
    /// The rules. Over version 1 of the protocol, only those of the world's first revision.
    pub rules: Rules,
    /// How far behind the world a spectator is.
    pub delay_ticks: u32,
    /// The largest module that the server takes.
    pub max_upload_bytes: u64,
}

/// The connection, as the server last measured it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// How long a message takes there and back.
    pub round_trip: Duration,
    /// The client's clock less the server's.
    pub offset_ms: i64,
}

/// A bot to upload.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Module {
    /// What it is called.
    pub name: String,
    /// The bytes of its `.wasm` or `.wat` file.
    pub bytes: Vec<u8>,
    /// Whether they are text.
    pub is_text: bool,
    /// Its parameters.
    pub params: Vec<(String, String)>,
}

impl Module {
    /// A binary module without parameters.
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes, is_text: false, params: Vec::new() }
    }
}
