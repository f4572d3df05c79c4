//! A client on a real socket, which a test steers message by message.

use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use orebit_protocol::{Cause, Client, Identity, Module, Notice, SyncMode};
use tungstenite::client::IntoClientRequest;
use tungstenite::handshake::client::Response;
use tungstenite::{Bytes, Error, HandshakeError, Message, WebSocket};

use super::server::{PATIENCE, Server};

pub type Socket = WebSocket<TcpStream>;

/// A bot that logs the tick less its count of calls. That stays the same for as long as its memory
/// does, and it misses no tick.
pub const COUNTER: &str = r#"(module
    (import "orebit_v1" "observe" (func $observe (param i32 i32) (result i32)))
    (import "orebit_v1" "log" (func $log (param i32 i32)))
    (memory (export "memory") 4) (data (i32.const 16) "born 00000000")
    (func (export "tick") (local $n i32) (local $at i32)
        (drop (call $observe (i32.const 64) (i32.const 250000)))
        (local.set $n (i32.sub (i32.load (i32.const 64)) (i32.load (i32.const 0))))
        (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const 1)))
        (local.set $at (i32.const 28))
        (loop
            (i32.store8 (local.get $at)
                (i32.add (i32.const 48) (i32.rem_u (local.get $n) (i32.const 10))))
            (local.set $n (i32.div_u (local.get $n) (i32.const 10)))
            (br_if 0 (i32.gt_u (local.tee $at (i32.sub (local.get $at) (i32.const 1)))
                (i32.const 20))))
        (call $log (i32.const 16) (i32.const 13))))"#;

pub fn text_module(name: &str, text: &str) -> Module {
    let mut module = Module::new(name, text.into());
    module.is_text = true;
    module
}

/// Opens the socket at `HOST:PORT`, with headers in place of the usual ones.
pub fn dial(address: &str, headers: &[(&'static str, &str)]) -> Result<Socket, Error> {
    Ok(handshake(address, headers)?.0)
}

pub fn handshake(
    address: &str,
    headers: &[(&'static str, &str)],
) -> Result<(Socket, Response), Error> {
    handshake_on(TcpStream::connect(address)?, address, headers)
}

pub fn handshake_on(
    stream: TcpStream,
    address: &str,
    headers: &[(&'static str, &str)],
) -> Result<(Socket, Response), Error> {
    let mut request = format!("ws://{address}/play").into_client_request()?;
    for &(name, value) in headers {
        request.headers_mut().insert(name, value.parse().unwrap());
    }
    stream.set_read_timeout(Some(PATIENCE))?;
    match tungstenite::client(request, stream) {
        Ok((socket, answer)) => Ok((make_brisk(socket), answer)),
        Err(HandshakeError::Failure(error)) => Err(error),
        Err(HandshakeError::Interrupted(_)) => panic!("the server does not answer"),
    }
}

pub fn make_brisk(socket: Socket) -> Socket {
    socket.get_ref().set_nodelay(true).ok();
    socket.get_ref().set_read_timeout(Some(Duration::from_millis(5))).ok();
    socket
}

/// The bytes that arrive within a moment, or `None` once it is closed.
pub fn listen(socket: &mut Socket) -> Option<Bytes> {
    match socket.read() {
        Ok(Message::Binary(bytes)) => Some(bytes),
        Err(Error::Io(error)) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {
            Some(Bytes::new())
        }
        Ok(Message::Close(_)) | Err(_) => None,
        Ok(_) => Some(Bytes::new()),
    }
}

pub struct Peer {
    pub client: Client,
    pub socket: Socket,
    pub heard: Vec<Notice>,
    start: Instant,
}

impl Peer {
    /// It has said nothing yet.
    pub fn on(socket: Socket, identity: Identity, sync: SyncMode) -> Self {
        let mut client = Client::new(identity, sync, fastrand::u128(..).to_le_bytes());
        client.connected();
        Self { client, socket, heard: Vec::new(), start: Instant::now() }
    }

    /// One that has been shown the world, or why it was refused.
    pub fn enter(
        server: &Server,
        identity: Identity,
        sync: SyncMode,
    ) -> Result<Self, (Cause, String)> {
        let mut peer = Self::on(dial(&server.address, &[]).unwrap(), identity, sync);
        if peer.try_until(|peer| peer.client.is_live()) { Ok(peer) } else { Err(peer.goodbye()) }
    }

    #[track_caller]
    pub fn newcomer(server: &Server, name: &str) -> Self {
        Self::enter(server, Identity::newcomer(name, None), SyncMode::Verified).unwrap()
    }

    #[track_caller]
    pub fn holding(server: &Server, token: &str) -> Self {
        Self::enter(server, Identity::Token(token.into()), SyncMode::Verified).unwrap()
    }

    #[track_caller]
    pub fn operator(server: &Server) -> Self {
        Self::holding(server, server.operator_token.as_ref().unwrap())
    }

    /// Carries on with the same session on a new socket.
    #[track_caller]
    pub fn come_back(&mut self, server: &Server) {
        self.socket = dial(&server.address, &[]).unwrap();
        self.client.connected();
        self.until(|peer| peer.client.is_live());
    }

    pub fn seat(&self) -> orebit_core::abi::Seat {
        self.client.about().unwrap().seat
    }

    pub fn token(&self) -> Option<String> {
        self.heard.iter().find_map(|notice| match notice {
            Notice::Token(token) => Some(token.clone()),
            _ => None,
        })
    }

    /// A failure shows as the socket's end, after the server's last words.
    pub fn send(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(64 << 10) {
            self.socket.send(Message::binary(part.to_vec())).ok();
        }
    }

    /// Talks until the condition holds, or else until the socket closes.
    #[track_caller]
    pub fn try_until(&mut self, mut holds: impl FnMut(&Self) -> bool) -> bool {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "it hangs after {:?}", self.latest());
            let bytes = self.client.transmit(self.start.elapsed());
            self.send(&bytes);
            let Some(bytes) = listen(&mut self.socket) else { return false };
            self.client.receive(self.start.elapsed(), &bytes).unwrap();
            self.heard.extend(self.client.notices());
        }
        true
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl FnMut(&Self) -> bool) {
        assert!(self.try_until(holds), "it was closed after {:?}", self.latest());
    }

    fn latest(&self) -> &[Notice] {
        &self.heard[self.heard.len().saturating_sub(10)..]
    }

    /// Waits for the server to close the socket, and gives the cause that it named.
    #[track_caller]
    pub fn goodbye(&mut self) -> (Cause, String) {
        self.try_until(|_| false);
        match self.heard.last() {
            Some(Notice::Goodbye(cause, text)) => (*cause, text.clone()),
            _ => panic!("it was closed without a word, after {:?}", self.latest()),
        }
    }

    /// Waits for the answers to all requests, and gives their text or the first refusal.
    #[track_caller]
    pub fn answers(&mut self) -> Result<String, String> {
        let (from, mut said) = (self.heard.len(), String::new());
        self.heard.extend(self.client.notices());
        self.until(|peer| peer.client.unconfirmed() == 0);
        for notice in &self.heard[from..] {
            match notice {
                Notice::Text(text) => said += &format!("{text}\n"),
                Notice::Refused(cause) => return Err(cause.clone()),
                _ => {}
            }
        }
        Ok(said)
    }

    #[track_caller]
    pub fn line(&mut self, line: &str) -> Result<String, String> {
        self.client.line(line);
        self.answers()
    }

    #[track_caller]
    pub fn upload(&mut self, name: &str, text: &str) -> Result<String, String> {
        self.client.upload(text_module(name, text));
        self.answers()
    }

    /// Sees so many more ticks go by.
    #[track_caller]
    pub fn pass(&mut self, ticks: u64) {
        let tick = self.client.tick() + ticks;
        self.until(|peer| peer.client.tick() >= tick);
    }

    /// What the seat's [`COUNTER`] logs next.
    #[track_caller]
    pub fn birth(&mut self) -> u64 {
        let from = self.heard.len();
        let find = |peer: &Self| {
            peer.heard[from..].iter().find_map(|notice| match notice {
                Notice::Log(line) => line.split_once("born ")?.1.parse().ok(),
                _ => None,
            })
        };
        self.client.show_logs(true);
        self.until(|peer| find(peer).is_some());
        find(self).unwrap()
    }
}
