//! What a host tells the page of a live match, and the routes by which the page asks.

use std::fmt;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use axum::extract::{ConnectInfo, Query, State};
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use orebit_core::Meta;
use orebit_core::abi::{CueKind, EntityId, Seat};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::console_line::{self, ConsoleLine, MAX_LINE_BYTES};
use crate::feed::{Feed, Heard, Pace};
use crate::listeners::Listeners;
use crate::server::NotesQuery;
use crate::tape::{self, Tape};

/// How long a request for news waits before it answers that there is none.
const NEWS_TIMEOUT: Duration = Duration::from_secs(20);
const REPLACED: (StatusCode, &str) = (StatusCode::GONE, "the match has been replaced");

/// Feeds a [`Server`](crate::Server). Only [`Live::close`] waits for a page, and clones
/// share one match.
#[derive(Clone)]
pub struct Live(Arc<Shared>);

struct Shared {
    feed: Mutex<Feed>,
    /// Counts the changes to the feed.
    version: watch::Sender<u32>,
    console: Option<Arc<ConsoleLine>>,
    listeners: Listeners,
}

impl Live {
    /// A feed for a page with no console line.
    pub fn without_console() -> Self {
        Self::new(None)
    }

    /// A feed for a page with a console line. `take` is given each line that is typed. It must not
    /// wait, and says whether it had room for the line.
    pub fn with_console(take: impl Fn(String) -> bool + Send + Sync + 'static) -> Self {
        Self::new(Some(ConsoleLine { take: Box::new(take), complete: OnceLock::new() }))
    }

    fn new(console: Option<ConsoleLine>) -> Self {
        Self(Arc::new(Shared {
            feed: Mutex::default(),
            version: watch::Sender::new(fastrand::u32(..)),
            console: console.map(Arc::new),
            listeners: Listeners::default(),
        }))
    }

    /// Has Tab complete the console line. `complete` answers as
    /// [`Console::complete`](orebit_runtime::Console::complete) does, and may wait.
    #[doc(hidden)]
    pub fn completing(
        self,
        complete: impl Fn(&str) -> (usize, Vec<String>) + Send + Sync + 'static,
    ) -> Self {
        if let Some(console) = &self.0.console {
            console.complete.get_or_init(|| Box::new(complete));
        }
        self
    }

    /// Shows a match in place of any other. The page keeps its camera and its tick.
    pub fn show(&self, tape: &Tape) {
        tape.report_changes_to(&self.0.version);
        self.change(|feed| {
            feed.tape = Some(tape.clone());
            feed.numbers.clear();
        });
    }

    /// Says what the match's clock is doing.
    #[doc(hidden)]
    pub fn pace(&self, pace: Pace) {
        if std::mem::replace(&mut self.feed().pace, pace) != pace {
            tape::bump(&self.0.version);
        }
    }

    /// Says how the host ends, and gives the pages a few seconds to hear that and all before it.
    #[doc(hidden)]
    pub fn close(&self, pace: Pace) {
        self.pace(pace);
        let version = *self.0.version.borrow();
        self.0.listeners.wait_for(version);
    }

    /// Labels entities of the match on show with the console's numbers, which count up from 1.
    #[doc(hidden)]
    pub fn number(&self, numbered: impl IntoIterator<Item = (usize, EntityId)>) {
        self.change(|feed| feed.numbers.extend(numbered));
    }

    /// Passes on a selection, a camera order or an animation, which no log has if it was instant.
    pub fn forward(&self, meta: &Meta) {
        let id = |id: EntityId| (id != EntityId::NONE).then(|| id.to_string());
        let notice = match meta {
            Meta::Select(entity) => return self.change(|feed| feed.selected = id(*entity)),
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

    /// Shows warnings under the error, or takes them away.
    #[doc(hidden)]
    pub fn warnings(&self, text: Option<&str>) {
        self.change(|feed| feed.warnings = text.map(Into::into));
    }

    fn feed(&self) -> MutexGuard<'_, Feed> {
        self.0.feed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The tape with an id, if it is still on show.
    fn tape(&self, id: u32) -> Option<Tape> {
        self.feed().tape.clone().filter(|tape| tape.id == id)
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
            .with_state(self.clone())
            .merge(self.0.console.clone().map(ConsoleLine::routes).unwrap_or_default())
    }
}

impl fmt::Debug for Live {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Live").finish_non_exhaustive()
    }
}

async fn news(
    State(live): State<Live>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Query(heard): Query<Heard>,
) -> Json<Value> {
    if let Some(page) = heard.page {
        live.0.listeners.note(page, heard.version);
    }
    let mut versions = live.0.version.subscribe();
    let change = versions.wait_for(|version| Some(*version) != heard.version);
    tokio::time::timeout(NEWS_TIMEOUT, change).await.ok();
    let version = *versions.borrow();
    let mut news = live.feed().news(&heard);
    news["version"] = version.into();
    if live.0.console.is_some() {
        news["console"] = json!({"open": console_line::may_type(peer), "maxBytes": MAX_LINE_BYTES});
    }
    Json(news)
}

#[derive(Deserialize)]
struct LogQuery {
    r#match: u32,
    from: usize,
}

async fn log(
    State(live): State<Live>,
    Query(query): Query<LogQuery>,
) -> Result<Vec<u8>, (StatusCode, &'static str)> {
    live.tape(query.r#match).and_then(|tape| tape.log(query.from)).ok_or(REPLACED)
}

#[derive(Deserialize)]
struct MatchQuery {
    r#match: u32,
}

async fn recent_notes(
    State(live): State<Live>,
    Query(shown): Query<MatchQuery>,
    Query(query): Query<NotesQuery>,
) -> Result<Json<Value>, (StatusCode, &'static str)> {
    let tape = live.tape(shown.r#match).ok_or(REPLACED)?;
    Ok(Json(json!({"ticks": tape.notes(Seat(query.seat), query.block)})))
}
