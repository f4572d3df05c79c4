//! A match that is shown as it is played. The page gets the same command log as a replay holds.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::{ConnectInfo, DefaultBodyLimit, Query, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use crossbeam_channel::{Receiver, Sender};
use orebit_core::abi::{CueKind, EntityId, Seat};
use orebit_core::{Match, Meta, MetaEvent, Notes, Phase};
use orebit_runtime::Recorder;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::notes;
use crate::server::NotesQuery;

/// A match with no end is shown until its log is this long.
const MAX_LOG_BYTES: usize = 64 << 20;
/// Past this, the oldest logs and drawings go.
const MAX_NOTES_BYTES: usize = 32 << 20;
const MAX_NOTICES: usize = 500;
const MAX_LINE_BYTES: usize = 16 << 10;
const MAX_WAITING_LINES: usize = 64;
/// How long a request for news waits before it answers that there is none.
const PATIENCE: Duration = Duration::from_secs(20);

/// Feeds a [`Server`](crate::Server). No call waits for a page, and clones share one match.
#[derive(Clone)]
pub struct Live(Arc<Shared>);

struct Shared {
    feed: Mutex<Feed>,
    /// Counts the changes to the feed.
    version: watch::Sender<u32>,
    typed: Option<Sender<String>>,
}

#[derive(Default)]
struct Feed {
    /// Tells one match from the next, even across processes.
    id: Option<u32>,
    recorder: Option<Recorder<Vec<u8>>>,
    log: Vec<u8>,
    notes: VecDeque<(u64, Seat, Notes)>,
    notes_bytes: usize,
    status: String,
    error: Option<String>,
    notices: VecDeque<Value>,
    /// How many notices there have ever been.
    noticed: usize,
}

impl Live {
    /// A feed for a page with no console line.
    pub fn without_console() -> Self {
        Self::new(None)
    }

    /// A feed for a page with a console line, and the lines that are typed in it.
    pub fn with_console() -> (Self, Receiver<String>) {
        let (typed, lines) = crossbeam_channel::bounded(MAX_WAITING_LINES);
        (Self::new(Some(typed)), lines)
    }

    fn new(typed: Option<Sender<String>>) -> Self {
        let version = watch::Sender::new(fastrand::u32(..));
        Self(Arc::new(Shared { feed: Mutex::default(), version, typed }))
    }

    /// Shows a match that has just started, in place of any other.
    pub fn restart(&self, game: &Match) {
        self.change(|feed| {
            feed.id = Some(fastrand::u32(..));
            feed.recorder = Recorder::start(game, Vec::new(), true).ok();
            (feed.log, feed.notes, feed.notes_bytes) = Default::default();
            feed.add_tick(game);
        });
    }

    /// Adds what the match's latest step or finish did. Call it after each that succeeds.
    pub fn tick(&self, game: &Match) {
        self.change(|feed| {
            if feed.recorder.as_mut().is_some_and(|recorder| recorder.record(game).is_ok()) {
                feed.add_tick(game);
            }
        });
    }

    /// Passes on a selection, a camera order or a cue. An instant one is in no log.
    pub fn show(&self, event: &MetaEvent) {
        let id = |id: EntityId| (id != EntityId::NONE).then(|| id.to_string());
        let notice = match &event.meta {
            Meta::Select(entity) => json!({"kind": "select", "id": id(*entity)}),
            Meta::Follow(entity) => json!({"kind": "follow", "id": id(*entity)}),
            Meta::Cue { kind: CueKind::Weather, name, strength, .. } => {
                json!({"kind": "weather", "name": name, "strength": strength})
            }
            Meta::Cue { name, entity, at, .. } => {
                json!({"kind": "cue", "name": name, "id": id(*entity), "at": at.xy()})
            }
            _ => return,
        };
        self.change(|feed| feed.notice(notice));
    }

    /// Adds a line to the console's output.
    pub fn print(&self, text: &str) {
        let text = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
        self.change(|feed| feed.notice(json!({"kind": "print", "text": text})));
    }

    /// Says in a few words what the host is doing.
    pub fn status(&self, text: &str) {
        self.change(|feed| text.clone_into(&mut feed.status));
    }

    /// Shows an error, such as a compiler's, over the map, or takes it away.
    pub fn error(&self, text: Option<&str>) {
        self.change(|feed| feed.error = text.map(Into::into));
    }

    fn feed(&self) -> MutexGuard<'_, Feed> {
        self.0.feed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Feed)) {
        change(&mut self.feed());
        self.0.version.send_modify(|version| *version = version.wrapping_add(1));
    }

    pub(crate) fn routes(&self) -> Router {
        Router::new()
            .route("/news", get(news))
            .route("/replay", get(log))
            .route("/notes", get(recent_notes))
            .route("/line", post(line).layer(DefaultBodyLimit::max(MAX_LINE_BYTES)))
            .with_state(self.clone())
    }
}

impl Feed {
    fn add_tick(&mut self, game: &Match) {
        let size = |notes: &Notes| {
            let lines = notes.lines.iter().map(|line| line.len() + size_of::<String>());
            size_of::<Notes>() + notes.drawings.len() + lines.sum::<usize>()
        };
        for (seat, notes) in game.all_notes().filter(|(_, notes)| !notes::is_empty(notes)) {
            self.notes_bytes += size(notes);
            self.notes.push_back((game.world().tick(), seat, notes.clone()));
        }
        while self.notes_bytes > MAX_NOTES_BYTES
            && let Some((.., oldest)) = self.notes.pop_front()
        {
            self.notes_bytes -= size(&oldest);
        }
        let Some(recorder) = &mut self.recorder else { return };
        self.log.append(recorder.get_mut());
        if game.world().phase() == Phase::Finished {
            self.log.extend(self.recorder.take().into_iter().flat_map(Recorder::finish).flatten());
        } else if self.log.len() > MAX_LOG_BYTES {
            self.flush();
            self.recorder = None;
            let limit = MAX_LOG_BYTES >> 20;
            self.error =
                Some(format!("The match plays on, but the page shows only its first {limit} MiB."));
        }
    }

    /// Left until a page asks, since every flush makes a chunk.
    fn flush(&mut self) {
        if let Some(recorder) = &mut self.recorder
            && recorder.flush().is_ok()
        {
            self.log.append(recorder.get_mut());
        }
    }

    fn notice(&mut self, notice: Value) {
        if self.notices.len() == MAX_NOTICES {
            self.notices.pop_front();
        }
        self.notices.push_back(notice);
        self.noticed += 1;
    }
}

/// What the page has heard so far.
#[derive(Deserialize)]
struct NewsQuery {
    version: Option<u32>,
    noticed: Option<usize>,
}

async fn news(State(live): State<Live>, Query(heard): Query<NewsQuery>) -> Json<Value> {
    let mut versions = live.0.version.subscribe();
    let change = versions.wait_for(|version| Some(*version) != heard.version);
    tokio::time::timeout(PATIENCE, change).await.ok();
    let version = *versions.borrow();
    let feed = live.feed();
    let fresh = feed.noticed.saturating_sub(heard.noticed.unwrap_or(0));
    let notices = feed.notices.iter().skip(feed.notices.len().saturating_sub(fresh));
    Json(json!({
        "version": version, "match": feed.id, "status": feed.status, "error": feed.error,
        "console": live.0.typed.is_some(), "noticed": feed.noticed,
        "notices": Vec::from_iter(notices),
    }))
}

#[derive(Deserialize)]
struct LogQuery {
    r#match: u32,
    from: usize,
}

async fn log(
    State(live): State<Live>,
    Query(query): Query<LogQuery>,
) -> Result<Vec<u8>, StatusCode> {
    let mut feed = live.feed();
    feed.flush();
    let bytes = feed.log.get(query.from..).filter(|_| feed.id == Some(query.r#match));
    bytes.map(Vec::from).ok_or(StatusCode::GONE)
}

async fn recent_notes(State(live): State<Live>, Query(query): Query<NotesQuery>) -> Json<Value> {
    let (feed, ticks) = (live.feed(), notes::ticks_of(query.block));
    let place = |limit| feed.notes.partition_point(|(tick, ..)| *tick < limit);
    let found = feed.notes.range(place(ticks.start)..place(ticks.end));
    let found = found.filter(|(_, seat, _)| seat.0 == query.seat);
    Json(
        json!({"ticks": Value::from_iter(found.map(|(tick, _, notes)| notes::to_json(*tick, notes)))}),
    )
}

async fn line(
    State(live): State<Live>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    line: String,
) -> (StatusCode, &'static str) {
    let Some(typed) = &live.0.typed else {
        return (StatusCode::NOT_FOUND, "This match has no console.");
    };
    // A console is the operator's, and can read files. Others who can reach the server only watch.
    if !peer.ip().to_canonical().is_loopback() {
        return (StatusCode::FORBIDDEN, "Only the machine that runs the match can type here.");
    }
    if line.contains(['\n', '\r']) {
        return (StatusCode::BAD_REQUEST, "Send one line at a time.");
    }
    match typed.try_send(line) {
        Ok(()) => (StatusCode::ACCEPTED, ""),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "The console is not taking lines now."),
    }
}
