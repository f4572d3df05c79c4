//! The routes by which the page asks for a replay's parts and logs.

use std::io;
use std::time::{Duration, Instant};

use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use orebit_core::abi::Seat;
use orebit_core::{Replay, ReplayError};
use orebit_runtime::Sandbox;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use crate::download::download;
use crate::notes;
use crate::replay_notes::ReplayNotes;
use crate::server::NotesQuery;

/// How long a script runs towards the ticks asked for before the page hears how far it has come.
const NOTES_SLICE: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub(crate) struct ServedReplay {
    replay: Replay,
    scripts: mpsc::Sender<(NotesQuery, oneshot::Sender<Value>)>,
}

impl ServedReplay {
    /// Starts the thread on which the replay's scripts run.
    pub fn start(replay: Replay, sandbox: Sandbox) -> io::Result<Self> {
        let (scripts, mut asked) = mpsc::channel(16);
        let served = Self { replay: replay.clone(), scripts };
        orebit_runtime::script_thread("viewer scripts").spawn(move || {
            let mut replay_notes = ReplayNotes::new(&sandbox, &replay);
            while let Some((query, answer)) = asked.blocking_recv() {
                if !answer.is_closed() {
                    let found = match find_notes(&mut replay_notes, &query) {
                        Ok(found) => found,
                        Err(_) if query.seat == 0 => json!({"error": notes::NONE_OF_THE_LEVEL}),
                        Err(error) => json!({"error": error.to_string()}),
                    };
                    answer.send(found).ok();
                }
            }
        })?;
        Ok(served)
    }

    /// What the page knows before it has any part.
    pub fn boot(&self) -> Value {
        let replay = &self.replay;
        let cut_off = replay.check_whole().err().map(|error| error.to_string());
        let extent =
            json!({"first": replay.first_tick(), "last": replay.last_tick(), "cutOff": cut_off});
        json!({"source": "replay", "extent": extent})
    }

    pub fn routes(self) -> Router {
        Router::new()
            .route("/replay", get(whole))
            .route("/part", get(part))
            .route("/notes", get(regenerated_notes))
            .with_state(self)
    }
}

fn find_notes(replay_notes: &mut ReplayNotes, query: &NotesQuery) -> Result<Value, ReplayError> {
    let (seat, ticks) = (Seat(query.seat), notes::ticks_of(query.block));
    Ok(match replay_notes.approach(seat, ticks.start, Instant::now() + NOTES_SLICE)? {
        Some(tick) => json!({"reached": tick}),
        None => json!({"ticks": replay_notes.notes(seat, ticks)?}),
    })
}

async fn whole(State(served): State<ServedReplay>) -> Response {
    download(move |out| served.replay.write_to(out, true)).await
}

#[derive(Deserialize)]
struct PartQuery {
    tick: u64,
}

/// The header `part-ticks` says which ticks the part has, even if it is too damaged to be sent.
async fn part(
    State(ServedReplay { replay, .. }): State<ServedReplay>,
    Query(query): Query<PartQuery>,
) -> Response {
    if let Err(error) = replay.check_tick(query.tick) {
        return (StatusCode::NOT_FOUND, error.to_string()).into_response();
    }
    let chain = replay.clone();
    // It may have a segment to open.
    let ticks = tokio::task::spawn_blocking(move || chain.ticks_of_part_with(query.tick)).await;
    let Ok(ticks) = ticks else { return StatusCode::INTERNAL_SERVER_ERROR.into_response() };
    let file = download(move |out| replay.write_part_with(query.tick, out)).await;
    ([("part-ticks", format!("{}-{}", ticks.start(), ticks.end()))], file).into_response()
}

async fn regenerated_notes(
    State(served): State<ServedReplay>,
    Query(query): Query<NotesQuery>,
) -> Json<Value> {
    let (answer, answered) = oneshot::channel();
    served.scripts.send((query, answer)).await.ok();
    Json(answered.await.unwrap_or_else(|_| json!({"error": "the scripts have stopped"})))
}
