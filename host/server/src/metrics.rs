//! The health route and the Prometheus metrics. None of them tells anything of the world's state.

use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use prometheus_client::encoding::text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};

/// The tick thread wakes several times a second, even while the world is paused.
const STALL: Duration = Duration::from_secs(5);
const BUCKETS: [f64; 13] =
    [0.001, 0.0025, 0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.1, 0.25, 1.0, 5.0];

/// The hub's figures.
pub(crate) struct HubStats {
    pub tick: u64,
    pub connections: usize,
    pub players: usize,
    pub script_bytes: u64,
    pub trace_bytes: u64,
    pub log_bytes: u64,
    pub unloads: u64,
    pub slowest_round_trip_ms: u32,
}

pub(crate) struct Metrics {
    registry: Registry,
    beat: Mutex<Instant>,
    pub tick_seconds: Histogram,
    pub sync_seconds: Histogram,
    pub sent_bytes: Counter,
    pub received_bytes: Counter,
    closed: Family<[(&'static str, String); 1], Counter>,
    unloads: Counter,
    tick: Gauge,
    connections: Gauge,
    players: Gauge,
    script_bytes: Gauge,
    trace_bytes: Gauge,
    log_bytes: Gauge,
    round_trip: Gauge<f64, AtomicU64>,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("orebit");
        let all = &mut registry;
        Self {
            beat: Mutex::new(Instant::now()),
            tick_seconds: add(
                all,
                "tick_seconds",
                "From when a tick was due until it was handed to the sockets",
                Histogram::new(BUCKETS),
            ),
            sync_seconds: add(
                all,
                "sync_seconds",
                "How long the disk took over a batch",
                Histogram::new(BUCKETS),
            ),
            sent_bytes: add(all, "sent_bytes", "Bytes for clients", Counter::default()),
            received_bytes: add(all, "received_bytes", "Bytes from clients", Counter::default()),
            closed: add(
                all,
                "closed",
                "Connections that the server closed or refused",
                Family::default(),
            ),
            unloads: add(all, "unloads", "Bots unloaded for passing a limit", Counter::default()),
            tick: add(all, "tick", "The latest tick", Gauge::default()),
            connections: add(all, "connections", "Open WebSocket connections", Gauge::default()),
            players: add(all, "players", "Seats that have a player", Gauge::default()),
            script_bytes: add(
                all,
                "script_memory_bytes",
                "The memory and code of all bots",
                Gauge::default(),
            ),
            log_bytes: add(all, "log_bytes", "The size of the log", Gauge::default()),
            trace_bytes: add(
                all,
                "trace_memory_bytes",
                "The memory of all bots' traces",
                Gauge::default(),
            ),
            round_trip: add(
                all,
                "slowest_ping_seconds",
                "The longest round trip of any client",
                Gauge::default(),
            ),
            registry,
        }
    }

    pub fn count_closed(&self, cause: &str) {
        self.closed.get_or_create(&[("cause", cause.to_lowercase())]).inc();
    }

    /// The tick thread's sign of life.
    pub fn beat(&self, stats: HubStats) {
        *self.beat.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        self.tick.set(stats.tick as i64);
        self.connections.set(stats.connections as i64);
        self.players.set(stats.players as i64);
        self.script_bytes.set(stats.script_bytes as i64);
        self.log_bytes.set(stats.log_bytes as i64);
        self.trace_bytes.set(stats.trace_bytes as i64);
        self.unloads.inc_by(stats.unloads - self.unloads.get());
        self.round_trip.set(f64::from(stats.slowest_round_trip_ms) / 1000.0);
    }

    pub fn is_healthy(&self) -> bool {
        self.beat.lock().unwrap_or_else(PoisonError::into_inner).elapsed() < STALL
    }

    pub fn encode(&self) -> String {
        let mut out = String::new();
        text::encode(&mut out, &self.registry).expect("a string takes any text");
        out
    }
}
