//! Serves the page, on a thread of its own.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread::{self, JoinHandle};

use axum::body::Bytes;
use axum::extract::Query;
use axum::response::Html;
use axum::routing::get;
use axum::{Json, Router, middleware};
use orebit_core::Replay;
use orebit_core::abi::Seat;
use orebit_runtime::Sandbox;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use crate::replay_notes::ReplayNotes;
use crate::{Live, guard, notes, page};

/// A running server. Dropping it stops it.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    thread: JoinHandle<()>,
    _running: oneshot::Sender<()>,
}

#[derive(Deserialize)]
pub(crate) struct NotesQuery {
    pub seat: u16,
    pub block: u32,
}

/// Lets a response share a replay's bytes.
struct ReplayBytes(Replay);

impl AsRef<[u8]> for ReplayBytes {
    fn as_ref(&self) -> &[u8] {
        self.0.bytes()
    }
}

impl Server {
    /// Serves a replay. Its scripts run in `sandbox`, and only once the page asks for their logs.
    pub fn replay(listener: TcpListener, replay: Replay, sandbox: Sandbox) -> io::Result<Self> {
        let file = Bytes::from_owner(ReplayBytes(replay.clone()));
        let (ask, mut asked) = mpsc::channel::<(NotesQuery, oneshot::Sender<Value>)>(16);
        orebit_runtime::script_thread("viewer scripts").spawn(move || {
            let mut replay_notes = ReplayNotes::new(&sandbox, &replay);
            while let Some((NotesQuery { seat, block }, answer)) = asked.blocking_recv() {
                if !answer.is_closed() {
                    let found = match replay_notes.notes(Seat(seat), notes::ticks_of(block)) {
                        Ok(ticks) => json!({"ticks": ticks}),
                        Err(_) if seat == 0 => json!({"error": notes::NONE_OF_THE_LEVEL}),
                        Err(error) => json!({"error": error.to_string()}),
                    };
                    answer.send(found).ok();
                }
            }
        })?;
        let notes = async move |Query(query): Query<NotesQuery>| {
            let (answer, answered) = oneshot::channel();
            ask.send((query, answer)).await.ok();
            Json(answered.await.unwrap_or_else(|_| json!({"error": "the scripts have stopped"})))
        };
        let routes = Router::new().route("/replay", get(file)).route("/notes", get(notes));
        Self::start(listener, "replay", routes)
    }

    /// Serves whatever match `live` is given.
    pub fn live(listener: TcpListener, live: &Live) -> io::Result<Self> {
        Self::start(listener, "live", live.routes())
    }

    fn start(listener: TcpListener, source: &str, routes: Router) -> io::Result<Self> {
        let address = listener.local_addr()?;
        let page = Html(Bytes::from(page::viewer_page(json!({"source": source}))));
        let service = routes
            .route("/", get(page))
            .layer(middleware::from_fn_with_state(address.ip(), guard::guard))
            .into_make_service_with_connect_info::<SocketAddr>();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        runtime.spawn(axum::serve(listener, service).into_future());
        let (running, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name("viewer".into()).spawn(move || {
            runtime.block_on(stopped).ok();
        })?;
        Ok(Self { address, thread, _running: running })
    }

    /// Where a browser on this machine finds the page.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// Serves until the process ends.
    pub fn wait(self) {
        self.thread.join().ok();
    }
}
