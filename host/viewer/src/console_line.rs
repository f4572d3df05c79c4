//! The routes by which a page's console line reaches the host.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use axum::extract::rejection::StringRejection;
use axum::extract::{ConnectInfo, DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

pub(crate) const MAX_LINE_BYTES: usize = orebit_runtime::Console::MAX_LINE_BYTES;

type Complete = Box<dyn Fn(&str) -> (usize, Vec<String>) + Send + Sync>;
type Refusal = (StatusCode, String);

pub(crate) struct ConsoleLine {
    pub take: Box<dyn Fn(String) -> bool + Send + Sync>,
    pub complete: OnceLock<Complete>,
}

impl ConsoleLine {
    pub fn routes(self: Arc<Self>) -> Router {
        Router::new()
            .route("/line", post(line))
            .route("/complete", post(complete))
            .layer(DefaultBodyLimit::max(MAX_LINE_BYTES))
            .with_state(self)
    }
}

/// A console is the operator's, and can read files. Others who can reach the server only watch.
pub(crate) fn may_type(peer: SocketAddr) -> bool {
    peer.ip().to_canonical().is_loopback()
}

fn admit(peer: SocketAddr, body: Result<String, StringRejection>) -> Result<String, Refusal> {
    if !may_type(peer) {
        return Err((
            StatusCode::FORBIDDEN,
            "only the machine that runs the match can type".into(),
        ));
    }
    let line = body.map_err(|rejection| {
        (rejection.status(), format!("a line is UTF-8 text of at most {MAX_LINE_BYTES} bytes"))
    })?;
    if line.contains(['\n', '\r']) {
        return Err((StatusCode::BAD_REQUEST, "send one line at a time".into()));
    }
    Ok(line)
}

async fn line(
    State(console): State<Arc<ConsoleLine>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    body: Result<String, StringRejection>,
) -> Result<StatusCode, Refusal> {
    if (console.take)(admit(peer, body)?) {
        Ok(StatusCode::ACCEPTED)
    } else {
        Err((StatusCode::SERVICE_UNAVAILABLE, "the console is not taking lines now".into()))
    }
}

/// Answers with the line up to its last word, and the words that could follow that.
async fn complete(
    State(console): State<Arc<ConsoleLine>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    body: Result<String, StringRejection>,
) -> Result<Json<Value>, Refusal> {
    let line = admit(peer, body)?;
    let asked = line.clone();
    let found = tokio::task::spawn_blocking(move || console.complete.get().map(|it| it(&asked)));
    let (start, words) = found.await.ok().flatten().unwrap_or_default();
    Ok(Json(json!({"before": line.get(..start).unwrap_or_default(), "words": words})))
}
