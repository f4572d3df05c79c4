//! Serves the page, on a thread of its own.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::thread::{self, JoinHandle};

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::get;
use axum::{Router, middleware};
use orebit_core::Replay;
use orebit_runtime::Sandbox;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use crate::guard::Identity;
use crate::served_replay::ServedReplay;
use crate::{Live, guard, page, playground};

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

impl Server {
    /// Serves a replay, which is read as the page asks for its parts. Its scripts run in `sandbox`,
    /// and only once the page asks for their logs.
    pub fn replay(listener: TcpListener, replay: Replay, sandbox: Sandbox) -> io::Result<Self> {
        let served = ServedReplay::start(replay, sandbox)?;
        Self::start(listener, viewer(served.boot()), served.routes())
    }

    /// Serves whatever match `live` is given.
    pub fn live(listener: TcpListener, live: &Live) -> io::Result<Self> {
        Self::start(listener, viewer(json!({"source": "live"})), live.routes())
    }

    /// Serves the playground, as any static host would.
    #[doc(hidden)]
    pub fn playground(listener: TcpListener) -> io::Result<Self> {
        Self::start(listener, |_| playground::page(), playground::routes())
    }

    /// `page` is given the server's id.
    fn start(
        listener: TcpListener,
        page: impl FnOnce(u32) -> String,
        routes: Router,
    ) -> io::Result<Self> {
        let address = listener.local_addr()?;
        let identity = Identity { id: fastrand::u32(..), listening: address.ip() };
        let page = Html(Bytes::from(page(identity.id)));
        let service = routes
            .route("/", get(page.clone()))
            .route("/index.html", get(page))
            .route("/ping", get(StatusCode::NO_CONTENT))
            .layer(middleware::from_fn_with_state(identity, guard::guard))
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

fn viewer(mut boot: Value) -> impl FnOnce(u32) -> String {
    move |server| {
        boot["server"] = server.into();
        page::viewer_page(boot)
    }
}
