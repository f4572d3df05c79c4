//! Carries one WebSocket's bytes to the tick thread and back. The tick thread never waits for it.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use bytes::Bytes;
use crossbeam_channel::{Sender, TrySendError};
use futures_util::{SinkExt, StreamExt};
use orebit_protocol::{RateLimit, wire};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep};

use crate::hub::ConnectionId;

/// How long goodbyes have to get out.
pub(super) const CLOSING_TIME: Duration = Duration::from_secs(2);
/// The most bytes in a WebSocket message from a client.
pub(super) const MAX_PACKET_BYTES: usize = 2 * wire::MAX_REQUEST_BYTES;
/// Packets are read no faster than this, after a burst, so that crumbs cannot keep a thread busy.
const PACKET_SPACING: Duration = Duration::from_millis(2);
const PACKET_BURST: u32 = 500;
/// What a waiting packet costs beyond its bytes.
const PACKET_OVERHEAD: usize = 64;
/// A larger packet goes out in pieces, which no client's WebSocket library refuses.
const MAX_PIECE_BYTES: usize = 1 << 20;

/// What the sockets tell the tick thread.
pub(crate) enum Inbound {
    Opened(ConnectionId, Option<IpAddr>, SocketSender),
    Bytes(ConnectionId, Bytes),
    Closed(ConnectionId),
}

/// The tick thread's end. Dropping it closes the socket, after what it has been given.
pub(crate) struct SocketSender {
    /// Bounded by `waiting`, since a bound on packets would not bound bytes.
    packets: mpsc::UnboundedSender<Bytes>,
    waiting: Arc<AtomicUsize>,
    largest: usize,
    abort: oneshot::Sender<()>,
}

impl SocketSender {
    /// Says whether the client is keeping up. One snapshot can be larger than any backlog.
    pub fn send(&mut self, bytes: Bytes, backlog_bytes: usize) -> bool {
        self.largest = self.largest.max(bytes.len());
        let waiting = self.waiting.fetch_add(bytes.len() + PACKET_OVERHEAD, Ordering::Relaxed);
        // If the task has ended, the tick thread is about to hear so.
        self.packets.send(bytes).ok();
        waiting <= backlog_bytes.saturating_add(4 * self.largest)
    }

    /// Closes the socket now.
    pub fn abort(self) {
        self.abort.send(()).ok();
    }
}

/// Says whether the tick thread is still there.
async fn post(inbox: &Sender<Inbound>, mut inbound: Inbound) -> bool {
    loop {
        match inbox.try_send(inbound) {
            Err(TrySendError::Full(back)) => inbound = back,
            sent => return sent.is_ok(),
        }
        sleep(Duration::from_millis(5)).await;
    }
}

pub(super) async fn serve(
    socket: WebSocket,
    id: ConnectionId,
    address: Option<IpAddr>,
    inbox: &Sender<Inbound>,
) {
    let (packets, mut to_send) = mpsc::unbounded_channel();
    let (abort, aborted) = oneshot::channel();
    let waiting = Arc::new(AtomicUsize::new(0));
    let sender = SocketSender { packets, waiting: waiting.clone(), largest: 0, abort };
    if !post(inbox, Inbound::Opened(id, address, sender)).await {
        return;
    }
    let (mut sink, mut stream) = socket.split();
    let read = async {
        let mut rate_limit = RateLimit::new(PACKET_SPACING, PACKET_BURST, Instant::now());
        loop {
            match stream.next().await {
                Some(Ok(Message::Binary(bytes))) => {
                    post(inbox, Inbound::Bytes(id, bytes)).await;
                }
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Text(_))) => return Err("messages must be binary".into()),
                Some(Err(_)) => {
                    return Err(format!(
                        "messages must be sound, and at most {MAX_PACKET_BYTES} bytes"
                    ));
                }
                Some(Ok(Message::Close(_))) | None => return Ok::<(), String>(()),
            }
            while !rate_limit.take(Instant::now()) {
                sleep(PACKET_SPACING).await;
            }
        }
    };
    let write = async {
        while let Some(bytes) = to_send.recv().await {
            for start in (0..bytes.len()).step_by(MAX_PIECE_BYTES) {
                let piece = bytes.slice(start..bytes.len().min(start + MAX_PIECE_BYTES));
                sink.send(Message::Binary(piece)).await?;
            }
            waiting.fetch_sub(bytes.len() + PACKET_OVERHEAD, Ordering::Relaxed);
        }
        sink.send(close_frame(close_code::NORMAL, String::new())).await?;
        // To close with bytes unread would reset the connection, and could lose the goodbye.
        std::future::pending::<Result<(), axum::Error>>().await
    };
    let dismissed = async {
        if aborted.await.is_err() {
            sleep(CLOSING_TIME).await;
        }
    };
    let read = tokio::select! {
        read = read => Some(read),
        _ = write => None,
        () = dismissed => None,
    };
    post(inbox, Inbound::Closed(id)).await;
    let last_words = async {
        match read {
            // The library has queued its answer to the client's Close frame.
            Some(Ok(())) => sink.flush().await,
            Some(Err(complaint)) => sink.send(close_frame(close_code::POLICY, complaint)).await,
            None => Ok(()),
        }
    };
    tokio::time::timeout(CLOSING_TIME, last_words).await.ok();
}

fn close_frame(code: u16, reason: String) -> Message {
    Message::Close(Some(CloseFrame { code, reason: reason.into() }))
}
