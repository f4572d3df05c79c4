//! What a host tells the page of a live match, and the routes by which the page asks.

use std::collections::VecDeque;
use std::fmt;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::{ConnectInfo, DefaultBodyLimit, Query, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use orebit_core::Meta;
use orebit_core::abi::{CueKind, EntityId, Seat};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::server::NotesQuery;
use crate::tape::{self, MAX_LOG_BYTES, Tape};

const MAX_NOTICES: usize = 500;
const MAX_LINE_BYTES: usize = orebit_runtime::Console::MAX_LINE_BYTES;
/// How long a request for news waits before it answers that there is none.
const NEWS_TIMEOUT: Duration = Duration::from_secs(20);

/// Feeds a [`Server`](crate::Server). No call waits for a page, and clones share one match.
#[derive(Clone)]
pub struct Live(Arc<Shared>);

type TakeLine = Box<dyn Fn(String) -> bool + Send + Sync>;

struct Shared {
    feed: Mutex<Feed>,
    /// Counts the changes to the feed.
    version: watch::Sender<u32>,
    take_line: Option<TakeLine>,
}

#[derive(Default)]
struct Feed {
    tape: Option<Tape>,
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

    /// A feed for a page with a console line. `take` is given each line that is typed. It must not
    /// wait, and says whether it had room for the line.
    pub fn with_console(take: impl Fn(String) -> bool + Send + Sync + 'static) -> Self {
        Self::new(Some(Box::new(take)))
    }

    fn new(take_line: Option<TakeLine>) -> Self {
        let version = watch::Sender::new(fastrand::u32(..));
        Self(Arc::new(Shared { feed: Mutex::default(), version, take_line }))
    }

    /// Shows a match in place of any other. The page keeps its camera and its tick.
    pub fn show(&self, tape: &Tape) {
        tape.report_changes_to(&self.0.version);
        self.change(|feed| feed.tape = Some(tape.clone()));
    }

    /// Passes on a selection, a camera order or an animation, which no log has if it was instant.
    pub fn forward(&self, meta: &Meta) {
        let id = |id: EntityId| (id != EntityId::NONE).then(|| id.to_string());
        let notice = match meta {
            Meta::Select(entity) => json!({"kind": "select", "id": id(*entity)}),
            Meta::Follow(entity) => json!({"kind": "follow", "id": id(*entity)}),
            Meta::Cue { kind: CueKind::Animation, name, entity, at, .. } => {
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
        tape::bump(&self.0.version);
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

impl fmt::Debug for Live {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Live").finish_non_exhaustive()
    }
}

impl Feed {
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
    tokio::time::timeout(NEWS_TIMEOUT, change).await.ok();
    let version = *versions.borrow();
    let feed = live.feed();
    let fresh = feed.noticed.saturating_sub(heard.noticed.unwrap_or(0));
    let notices = feed.notices.iter().skip(feed.notices.len().saturating_sub(fresh));
    let tape = feed.tape.as_ref();
    let full = tape.is_some_and(Tape::is_full).then(|| {
        format!("The match plays on, but the page has only its first {} MiB.", MAX_LOG_BYTES >> 20)
    });
    Json(json!({
        "version": version, "match": tape.map(|tape| tape.id), "status": feed.status,
        "error": feed.error.as_ref().or(full.as_ref()),
        "console": live.0.take_line.is_some(), "noticed": feed.noticed,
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
    let tape = live.feed().tape.clone().filter(|tape| tape.id == query.r#match);
    tape.and_then(|tape| tape.log(query.from)).ok_or(StatusCode::GONE)
}

async fn recent_notes(State(live): State<Live>, Query(query): Query<NotesQuery>) -> Json<Value> {
    let tape = live.feed().tape.clone();
    Json(json!({"ticks": tape.map(|tape| tape.notes(Seat(query.seat), query.block))}))
}

async fn line(
    State(live): State<Live>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    line: String,
) -> (StatusCode, &'static str) {
    let Some(take_line) = &live.0.take_line else {
        return (StatusCode::NOT_FOUND, "This match has no console.");
    };
    // A console is the operator's, and can read files. Others who can reach the server only watch.
    if !peer.ip().to_canonical().is_loopback() {
        return (StatusCode::FORBIDDEN, "Only the machine that runs the match can type here.");
    }
    if line.contains(['\n', '\r']) {
        return (StatusCode::BAD_REQUEST, "Send one line at a time.");
    }
    if take_line(line) {
        (StatusCode::ACCEPTED, "")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "The console is not taking lines now.")
    }
}
