//! How a server is set up.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use orebit_runtime::{Admission, Level, Sandbox};

/// The world to make, if the data folder has none. If it has one, what is given here must agree.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct WorldPlan {
    /// The level, by default `frontier`. A running world keeps the pack that it has if this is a
    /// built-in. It takes on any other in place of its own, if that has the same rules and settings.
    pub level: Option<Level>,
    /// The seed, by default 64 random bits. Whoever guesses it knows the whole map.
    pub seed: Option<u64>,
    /// The level's settings, by name, as they are typed.
    pub settings: Vec<(String, String)>,
    /// A map drawn as text, for a level that takes one. The world keeps it.
    pub map: Option<String>,
    /// The last tick, if not the level's. With 0 there is none.
    pub ticks: Option<u64>,
    /// How many seats the level is built for, by default the fewest that it takes. The clock waits
    /// until they are claimed.
    pub players: Option<u16>,
}

/// What clients and their bots may use up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// WebSocket connections at once.
    pub connections: usize,
    /// Connections at once from one address, other than one of [`Options::proxies`].
    pub connections_per_address: usize,
    /// Requests a second on one connection.
    pub requests_per_second: u32,
    /// The size of an uploaded module.
    pub upload_bytes: u64,
    /// The memory and code of all bots together. Past it, the largest is unloaded.
    pub script_memory_bytes: u64,
    /// The memory of all bots' traces together. Past it, the largest is cut. With 0, none are kept.
    pub trace_memory_bytes: u64,
    /// The time that a seat's bot, observations and commands may take in a tick, on average.
    pub script_time: Duration,
    /// What may wait to be sent on one connection, beyond four times its largest packet.
    pub backlog_bytes: usize,
    /// How long a connection may be silent.
    pub idle: Duration,
    /// The size at which the log stops the world. By default there is none.
    pub log_bytes: u64,
}

impl Limits {
    /// How far a bot may be over its time in all, and how long one call may take.
    pub(crate) fn script_debt(&self) -> Duration {
        self.script_time.saturating_mul(50)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 2048,
            connections_per_address: 32,
            requests_per_second: 20,
            upload_bytes: 8 << 20,
            script_memory_bytes: 2 << 30,
            trace_memory_bytes: 1 << 30,
            script_time: Duration::from_millis(10),
            backlog_bytes: 2 << 20,
            idle: Duration::from_secs(30),
            log_bytes: u64::MAX,
        }
    }
}

/// How much of the log stays on the disk. The oldest segments are dropped, but never the newest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// All of it.
    #[default]
    All,
    /// As many segments as fit in this size.
    Bytes(u64),
    /// The segments that were last written to within this time.
    Age(Duration),
}

/// Everything that a [`Server`](crate::Server) needs but its socket.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The data folder. It is made if it is not there.
    pub data: PathBuf,
    /// Where scripts run. Unless it is interruptible, one call can hold up the world for long.
    pub sandbox: Sandbox,
    /// How uploads are compiled.
    pub admission: Admission,
    /// The world.
    pub plan: WorldPlan,
    /// The limits.
    pub limits: Limits,
    /// Ticks a second. The operator's `rate` outlasts a restart, unless this has changed.
    pub rate: u32,
    /// Whether to pause the world until the operator's `resume`. A paused world stays so without it.
    pub paused: bool,
    /// Whether a newcomer or a spectator needs an invitation. With `None` a world stays as it was,
    /// and a new one is open.
    pub invite_only: Option<bool>,
    /// How many ticks spectators are kept behind, if there may be any.
    pub spectator_delay: Option<u32>,
    /// Whether players may use lockstep, which shows them everything.
    pub trusted: bool,
    /// Whether the log holds the modules and fault texts, so that it can be re-run.
    pub log_scripts: bool,
    /// Whether to replace the operator's token.
    pub new_operator_token: bool,
    /// The ticks between snapshots: the most that are played again after a crash.
    pub snapshot_ticks: u64,
    /// How much of the log is kept.
    pub keep: Keep,
    /// The size at which the log's next segment starts, unless little is kept. A restart reads one.
    pub segment_bytes: u64,
    /// The threads that run bots.
    pub threads: usize,
    /// The sites, such as `https://play.example`, whose pages may connect besides the server's own.
    pub origins: Vec<String>,
    /// The addresses that reverse proxies connect from, by default every loopback address. They have
    /// no limits by address, and are believed as to whose connections they bring.
    pub proxies: Vec<IpAddr>,
    /// The HTML that is served at `/`.
    pub page: String,
    /// Reads the time that the calling thread has spent running. Unlike the time of day, it does not
    /// charge a bot for a moment when the machine was busy with something else.
    pub stopwatch: fn() -> Duration,
}

impl Options {
    /// The ticks a second that [`Options::new`] sets.
    pub const DEFAULT_RATE: u32 = 20;
    /// The ticks between snapshots that [`Options::new`] sets.
    pub const DEFAULT_SNAPSHOT_TICKS: u64 = 1200;
    /// The size of a segment that [`Options::new`] sets.
    pub const DEFAULT_SEGMENT_BYTES: u64 = 64 << 20;

    /// An open world on `frontier`, without spectators or a page.
    pub fn new(data: PathBuf, sandbox: Sandbox, admission: Admission) -> Self {
        Self {
            data,
            sandbox,
            admission,
            plan: WorldPlan::default(),
            limits: Limits::default(),
            rate: Self::DEFAULT_RATE,
            paused: false,
            invite_only: None,
            spectator_delay: None,
            trusted: false,
            log_scripts: false,
            new_operator_token: false,
            snapshot_ticks: Self::DEFAULT_SNAPSHOT_TICKS,
            keep: Keep::All,
            segment_bytes: Self::DEFAULT_SEGMENT_BYTES,
            threads: 1,
            origins: Vec::new(),
            proxies: Vec::new(),
            page: String::new(),
            stopwatch: orebit_runtime::thread_time,
        }
    }
}
