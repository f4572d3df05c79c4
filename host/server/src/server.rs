//! A running server.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use crate::metrics::Metrics;
use crate::net::Net;
use crate::tick_loop::{Ending, TickLoop};
use crate::{Opening, Options, ServerError, start, threads};

/// Past this many packets from all clients, the sockets wait for the tick thread.
const INBOX_PACKETS: usize = 1024;

/// A world whose data folder is locked and whose socket is open, ready to [run](Server::run).
pub struct Server {
    address: SocketAddr,
    opening: Opening,
    tick_loop: TickLoop,
    net: Net,
}

impl Server {
    /// Makes a world or carries one on, which reads at most two segments of its log. `notes` is told
    /// of joins, uploads and the like, in lines that are safe for a terminal, and must not block.
    pub fn open(
        listener: TcpListener,
        options: &Options,
        notes: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self, ServerError> {
        let address = listener.local_addr().map_err(ServerError::System)?;
        let for_start = options.clone();
        let started =
            threads::spawn("orebit-start", move || start::open(&for_start, Instant::now()))?;
        let (hub, folder, opening) = threads::join(started)?;
        let world_id = hub.live().registry().world.clone();
        let metrics = Arc::new(Metrics::new());
        let notes = Arc::new(notes);
        let (inbound, inbox) = crossbeam_channel::bounded(INBOX_PACKETS);
        let tick_loop = TickLoop::new(hub, folder, options, inbox, metrics.clone(), notes.clone())?;
        let net = Net::start(listener, options, world_id, inbound, metrics, notes)?;
        Ok(Self { address, opening, tick_loop, net })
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
        let Self { tick_loop, net, .. } = self;
        let ending =
            threads::spawn("orebit-tick", move || tick_loop.run(&stop)).and_then(threads::join);
        net.stop();
        ending
    }
}
