//! Every message, as `docs/protocol.md` specifies it.
//!
//! postcard writes a variant as its place in its enum, and fields in order without names. So
//! nothing here may be moved or changed: a later version adds variants at the end.
#![allow(missing_docs, reason = "docs/protocol.md describes each field")]

mod frame;
mod records;
pub(crate) mod terms;

use serde::{Deserialize, Serialize};

pub use frame::{Decoder, encode, preamble};
pub use records::{Change, Entity, Event, Id, Input, Place, Status, Tile, Value};
use terms::{BotReport, Cause, Cue, Identity, Role, Scope, Standing, SyncMode, TeamStanding, Wait};

/// The most bytes in a client's message.
pub const MAX_REQUEST_BYTES: usize = 64 << 10;
/// The most bytes in a server's message: a snapshot of the largest world.
pub const MAX_MESSAGE_BYTES: usize = 512 << 20;
/// The most requests that a client may have unconfirmed.
pub const WINDOW: usize = 16;
pub const MAX_CHAT_BYTES: usize = 1024;
/// The most players that a remote message names.
pub const MAX_NAMED: usize = 32;
pub const MAX_WATCHED: usize = 1024;
pub const MAX_TRACE_BYTES: u64 = orebit_core::Trace::MAX_BYTES as u64;

/// What a client sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Rises through a session, from 1. A hello and a pong have 0, and are not confirmed.
    pub number: u64,
    pub ask: Ask,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    Own(Action),
    Scene(Scope, Cue),
    Sync(Watch),
    Interface(Talk),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Line(String),
    Order(Vec<u8>),
    Upload(UploadHead),
    Part(Vec<u8>),
    Unload,
    Leave,
    /// From version 2: takes a trace of the seat's bot, and asks for its first part.
    Trace,
    /// From version 2.
    NextTracePart,
    /// From version 2: the selection that a client had before the server forgot its session.
    Reselect(Id),
}

impl Action {
    /// The first version that has it.
    pub fn version(&self) -> u32 {
        match self {
            Self::Trace | Self::NextTracePart | Self::Reselect(_) => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UploadHead {
    pub name: String,
    pub params: Vec<(String, String)>,
    pub is_text: bool,
    pub len: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub entities: Vec<Id>,
    pub only: bool,
    pub logs: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Talk {
    Hello { identity: Identity, sync: SyncMode, session: [u8; 16] },
    Pong { server_ms: u64, client_ms: u64, tick: u64 },
    Chat(Scope, String),
    Who,
    Invite,
    Kick(String),
    Stop(String),
}

/// What a server sends, in its four classes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    Own(Own),
    Scene(Scene),
    Sync(Sync),
    Interface(Interface),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Own {
    Confirmed {
        number: u64,
        verdict: Verdict,
    },
    Done {
        number: u64,
    },
    Fleet {
        bank: i64,
        score: i64,
        changes: Vec<Change>,
    },
    Text(String),
    Focus {
        selected: Id,
        followed: Id,
    },
    Loaded {
        number: u64,
        refusal: Option<String>,
    },
    Log(Vec<String>),
    Invitation(String),
    /// From version 2: answers the request with this number. `len` is that of the whole trace.
    TracePart {
        number: u64,
        len: u64,
        bytes: Vec<u8>,
    },
    /// From version 2, in place of `Log`.
    TickLog {
        tick: u64,
        lines: Vec<String>,
    },
    /// From version 2.
    Bot(BotReport),
    /// From version 2: the tick from which this run of the server carried the world on.
    Started {
        tick: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Obeyed,
    /// It is an order, and waits for its tick.
    Queued,
    Refused(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scene {
    /// Closes a tick's messages.
    Time {
        tick: u64,
    },
    Clock {
        rate: u32,
        paused: bool,
    },
    Cue(Scope, Cue),
    Briefing(String),
    /// From version 2.
    Waiting(Option<Wait>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sync {
    View(View),
    Snapshot {
        world: Vec<u8>,
        applied: u32,
    },
    Relay(Vec<Input>),
    /// From version 2: each entity in view whose statuses have changed, with all that it now has.
    Statuses(Vec<(Id, Vec<Status>)>),
    /// From version 2: the values that have changed.
    Values(Vec<Value>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub left: Vec<Place>,
    pub entered: Vec<(Place, Vec<Tile>)>,
    pub tiles: Vec<(Place, Tile)>,
    pub changes: Vec<Change>,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Interface {
    /// First, so that a client of any version can read why it is refused.
    Goodbye(Cause, String),
    Welcome(Welcome),
    Ping {
        server_ms: u64,
        round_trip_ms: u32,
        offset_ms: i64,
    },
    Chat {
        scope: Scope,
        from: String,
        text: String,
    },
    Notice(String),
    Names(Vec<(u16, String)>),
    Standings(Vec<Standing>),
    /// From version 2.
    Teams(Vec<TeamStanding>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    /// The version that the connection speaks: the lower of the two ends' own.
    pub version: u32,
    pub role: Role,
    pub seat: u16,
    pub name: String,
    pub token: Option<String>,
    pub level: String,
    pub rules: Vec<u8>,
    pub progress: Progress,
    pub requests_per_second: u32,
    pub max_upload_bytes: u64,
    pub delay_ticks: u32,
}

/// What a server remembers of a session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Changes whenever the server has forgotten the session, and counts afresh.
    pub epoch: u64,
    /// The latest order that has left the queue.
    pub done: u64,
}
