//! A running server.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use orebit_core::Summary;

use crate::engine::{self, Engine};
use crate::metrics::Metrics;
use crate::net::Net;
use crate::{Opening, Options, ServerError, start};

/// Past this many packets from all clients, the sockets wait for the tick thread.
const INBOX_PACKETS: usize = 1024;

/// How a server that did not fail came to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Whether the match has ended, so that it cannot be carried on.
    pub is_over: bool,
    /// The result so far.
    pub summary: Summary,
}

/// A world whose data folder is locked and whose socket is open, ready to [run](Server::run).
pub struct Server {
    address: SocketAddr,
    opening: Opening,
    engine: Engine,
    net: Net,
}

impl Server {
    /// Makes a world or carries one on, which can take as long as playing its log. `notes` is told
    /// of joins, uploads and the like, in lines that are safe for a terminal, and must not block.
    pub fn open(
        listener: TcpListener,
        options: &Options,
        notes: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self, ServerError> {
        let address = listener.local_addr().map_err(ServerError::System)?;
        let for_start = options.clone();
        let started =
            engine::spawn("orebit-start", move || start::open(&for_start, Instant::now()))?;
        let (hub, folder, opening) = engine::join(started)?;
        let (metrics, notes) = (Arc::new(Metrics::new()), Arc::new(notes));
        let (inbound, inbox) = crossbeam_channel::bounded(INBOX_PACKETS);
        let engine = Engine::new(hub, folder, options, inbox, metrics.clone(), notes.clone())?;
        let net = Net::start(listener, options, inbound, metrics, notes)?;
        Ok(Self { address, opening, engine, net })
    }

    /// What it found as it started.
    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    /// Where a client on this machine finds it.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// Plays until `stop` is set or the match is over. Then, as after most failures, it writes the
    /// log's end record.
    pub fn run(self, stop: Arc<AtomicBool>) -> Result<Ending, ServerError> {
        let Self { engine, net, .. } = self;
        let ending = engine::spawn("orebit-tick", move || engine.run(&stop)).and_then(engine::join);
        net.stop();
        ending
    }
}
