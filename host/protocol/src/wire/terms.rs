//! The parts of messages that a client's host also handles.
#![warn(missing_docs)]

use serde::{Deserialize, Serialize};

/// Who a client says that it is.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Identity {
    /// Someone who wants a seat: a name, and an invitation if the server needs one.
    Newcomer(String, Option<String>),
    /// The holder of a seat's token, or of the operator's.
    Token(String),
    /// Someone who only watches, in lockstep, with an invitation if the server needs one.
    Spectator(Option<String>),
}

impl Identity {
    /// See [`Identity::Newcomer`].
    pub fn newcomer(name: &str, invitation: Option<&str>) -> Self {
        Self::Newcomer(name.into(), invitation.map(Into::into))
    }
}

/// Leaves out the secrets.
impl std::fmt::Debug for Identity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Newcomer(name, _) => f.debug_tuple("Newcomer").field(name).finish(),
            Self::Token(_) => f.write_str("Token"),
            Self::Spectator(_) => f.write_str("Spectator"),
        }
    }
}

/// What the server took a client for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// It holds a seat.
    Player,
    /// It runs the world.
    Operator,
    /// It watches.
    Spectator,
}

/// How a client stays in step with the server. In none does it decide an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SyncMode {
    /// It shows a move only when the server has confirmed it.
    Verified,
    /// It shows its own moves at once, and pulls back those that the server refuses.
    Predicted,
    /// It simulates the whole world from a snapshot and the relayed commands, and checks hashes.
    Lockstep,
}

/// Who a chat or scene message is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scope {
    /// Those in view.
    Local,
    /// The players with these names.
    Remote(Vec<String>),
    /// Everyone.
    Global,
}

/// Weather or an animation. It is only for show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// Whether it is weather, which lasts until the next.
    pub is_weather: bool,
    /// Which one it is. Untrusted.
    pub name: String,
    /// Where it plays.
    pub at: (i16, i16),
    /// How strong it is. Weather of strength 0 is none.
    pub strength: u16,
}

impl Cue {
    /// Weather.
    pub fn weather(name: &str, strength: u16) -> Self {
        Self { is_weather: true, name: name.into(), at: (0, 0), strength }
    }

    /// An animation on a tile.
    pub fn animation(name: &str, at: (i16, i16), strength: u16) -> Self {
        Self { is_weather: false, name: name.into(), at, strength }
    }
}

/// A row of the scoreboard.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// 1 for the best. Tied players share a rank. In a game with teams it is its team's.
    pub rank: u16,
    /// The player's seat.
    pub seat: u16,
    /// The player's name. Untrusted.
    pub name: String,
    /// The player's score.
    pub score: i64,
}

/// A team's row of the scoreboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamStanding {
    /// The team's row in the rules.
    pub team: u8,
    /// 1 for the best. Tied teams share a rank.
    pub rank: u16,
    /// The sum of its players' scores.
    pub score: i64,
}

/// How a seat's bot fares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BotReport {
    /// The name of the bot that is loaded, if one is. Untrusted.
    pub name: Option<String>,
    /// The latest loading or unloading: the tick that it followed, and what happened. Untrusted.
    pub change: Option<(u64, String)>,
    /// The bot's latest fault: its tick, and its kind and message. Untrusted.
    pub fault: Option<(u64, String)>,
    /// How often it has faulted since it was loaded, or since the server started.
    pub faults: u64,
    /// Whether it has yet to get through a tick since its latest fault.
    pub is_down: bool,
}

/// What must happen before a client is shown further ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wait {
    /// The operator must resume the world.
    Operator,
    /// So many more players must join.
    Players(u16),
    /// All have joined, and have a moment to load their bots.
    Countdown,
    /// So many more ticks must be played before a spectator's picture starts.
    Delay(u32),
}

/// Why a server closed a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// The client broke the protocol or a limit.
    Misbehaved,
    /// The server will not grant what the client asked for.
    Refused,
    /// The server knows no such token, or no longer.
    UnknownToken,
    /// Another connection has taken the seat.
    Replaced,
    /// The player left, or was removed. Its token is void.
    Left,
    /// The client asked to go.
    Quit,
    /// The match is over.
    Over,
    /// The client was silent for too long.
    Idle,
    /// The server is stopping.
    Stopping,
}

impl Cause {
    /// Whether connecting again may work.
    pub fn is_passing(self) -> bool {
        matches!(self, Self::Idle | Self::Stopping)
    }
}
