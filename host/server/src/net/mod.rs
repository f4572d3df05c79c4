//! The sockets: every connection is a task on one thread. It knows nothing of the protocol.

mod origin;
mod slots;
mod socket;

use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use bytes::Bytes;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use orebit_core::abi::Printable;
use orebit_protocol::{SOCKET_PATH, WORLD_HEADER};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{sleep, timeout};

use crate::hub::ConnectionId;
use crate::metrics::Metrics;
use crate::registry::Digest;
use crate::threads::{self, Notes};
use crate::{Options, ServerError};
use origin::Origins;
use slots::{Slot, Slots};
use socket::{CLOSING_TIME, MAX_PACKET_BYTES};
pub(crate) use socket::{Inbound, SocketSender};

/// Connections beyond the WebSockets, so that a full server can still say so, and be monitored.
const SPARE_CONNECTIONS: usize = 128;
/// How long a request's head may take, and then a whole connection that is no WebSocket.
const HEAD_TIME: Duration = Duration::from_secs(10);
const HTTP_TIME: Duration = Duration::from_secs(120);
const NOT_A_SOCKET: &str = "This address is for the game's WebSocket. The page is at the same one \
    without `play`. A proxy must pass on the headers Upgrade and Connection.";

struct Shared {
    page: Bytes,
    world_id: Digest,
    origins: Origins,
    slots: Slots,
    sockets: Arc<Semaphore>,
    last_id: AtomicU64,
    inbound: crossbeam_channel::Sender<Inbound>,
    metrics: Arc<Metrics>,
    notes: Notes,
    has_noted_origin: AtomicBool,
}

/// The thread that serves the sockets. Dropping it stops it.
pub(crate) struct Net {
    running: oneshot::Sender<()>,
    thread: JoinHandle<()>,
}

impl Net {
    pub fn start(
        listener: TcpListener,
        options: &Options,
        world_id: Digest,
        inbound: crossbeam_channel::Sender<Inbound>,
        metrics: Arc<Metrics>,
        notes: Notes,
    ) -> Result<Self, ServerError> {
        let most = options.limits.connections.min(1 << 20);
        let most_per_address = options.limits.connections_per_address;
        let slots = Slots::new(most + SPARE_CONNECTIONS, most_per_address, &options.proxies);
        let shared = Arc::new(Shared {
            page: options.page.clone().into(),
            world_id,
            origins: Origins::new(&options.origins),
            slots,
            sockets: Arc::new(Semaphore::new(most)),
            last_id: AtomicU64::new(0),
            inbound,
            metrics,
            notes,
            has_noted_origin: AtomicBool::new(false),
        });
        let prepare = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            listener.set_nonblocking(true)?;
            let listener =
                runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
            Ok((runtime, listener))
        };
        let (runtime, listener) = prepare().map_err(ServerError::System)?;
        let (running, stopped) = oneshot::channel();
        let thread = threads::spawn("orebit-net", move || {
            runtime.block_on(async {
                tokio::select! {
                    () = accept(listener, &shared) => {}
                    _ = stopped => {}
                }
                timeout(CLOSING_TIME, shared.sockets.acquire_many(most as u32)).await.ok();
            });
        })?;
        Ok(Self { running, thread })
    }

    pub fn stop(self) {
        drop(self.running);
        threads::join(self.thread);
    }
}

async fn accept(listener: tokio::net::TcpListener, shared: &Arc<Shared>) {
    let routes = Router::new()
        .route("/", get(page))
        .route(SOCKET_PATH, get(play))
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .with_state(shared.clone());
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Most likely the process is out of file descriptors, until a connection ends.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let Some(slot) = shared.slots.admit(peer.ip()) else {
            shared.metrics.count_closed("full");
            continue;
        };
        // A tick's few hundred bytes must not wait for more.
        stream.set_nodelay(true).ok();
        let routes = TowerToHyperService::new(routes.clone());
        let slot = Arc::new(slot);
        tokio::spawn(async move {
            let service = service_fn(|mut request| {
                request.extensions_mut().insert(slot.clone());
                routes.call(request)
            });
            let mut http = hyper::server::conn::http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(32 << 10);
            let served = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
            // Holding the slot for a second bounds how often an address can connect.
            let _ = tokio::join!(timeout(HTTP_TIME, served), sleep(slot.least_time()));
        });
    }
}

async fn page(State(shared): State<Arc<Shared>>, headers: HeaderMap) -> Response {
    if let Err(why) = shared.origins.check_host(&headers) {
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let headers = [
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    (headers, [(WORLD_HEADER, shared.world_id.as_str())], Html(shared.page.clone())).into_response()
}

async fn play(
    State(shared): State<Arc<Shared>>,
    Extension(slot): Extension<Arc<Slot>>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let upgrade = match upgrade {
        Ok(upgrade) => upgrade,
        Err(rejection) => return (rejection.status(), NOT_A_SOCKET).into_response(),
    };
    if let Err(why) = shared.origins.check_origin(&headers) {
        shared.metrics.count_closed("origin");
        // A browser hides the reason from its page, so the operator should hear it.
        if !shared.has_noted_origin.swap(true, Ordering::Relaxed) {
            (shared.notes)(&format!("a page was refused: {}", Printable(&why)));
        }
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    // Only a proxy is believed, and only for the entry that it added itself.
    let forwarded = headers.get_all("x-forwarded-for").iter().next_back();
    let forwarded =
        forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    let slot = match forwarded.filter(|_| slot.address.is_none()) {
        Some(client) => shared.slots.admit(client).map(Arc::new),
        None => Some(slot),
    };
    let (Some(slot), Ok(permit)) = (slot, shared.sockets.clone().try_acquire_owned()) else {
        shared.metrics.count_closed("full");
        let why = "the server has as many connections as it allows";
        return (StatusCode::SERVICE_UNAVAILABLE, why).into_response();
    };
    let id = ConnectionId(shared.last_id.fetch_add(1, Ordering::Relaxed));
    let upgrade = upgrade.max_message_size(MAX_PACKET_BYTES).max_frame_size(MAX_PACKET_BYTES);
    let world = [(WORLD_HEADER, shared.world_id.as_str().to_owned())];
    let response = upgrade.read_buffer_size(4 << 10).on_upgrade(async move |socket| {
        let served = async {
            socket::serve(socket, id, slot.address, &shared.inbound).await;
            drop(permit);
        };
        tokio::join!(served, sleep(slot.least_time()));
    });
    (world, response).into_response()
}

async fn health(State(shared): State<Arc<Shared>>) -> (StatusCode, &'static str) {
    match shared.metrics.is_healthy() {
        true => (StatusCode::OK, "ok\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "the world has stalled\n"),
    }
}

async fn metrics(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, kind)], shared.metrics.encode())
}
