//! A WebSocket that dials again when it breaks, and never makes its caller wait for long.

use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::net::TcpStream;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};
use orebit_protocol::wire::{MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Bytes, Error, HandshakeError, Message, WebSocket};
use url::Url;

/// The longest that one [`Connection::poll`] waits.
const TURN: Duration = Duration::from_millis(20);
const DIAL_PATIENCE: Duration = Duration::from_secs(15);
/// A server pings far more often than this, even while it is paused.
const SILENCE: Duration = Duration::from_secs(45);
const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

pub enum Event {
    Opened,
    Heard(Bytes),
    /// It broke, or could not be made. Another try follows.
    Lost(anyhow::Error),
}

enum State {
    WaitingUntil(Instant),
    Dialling(JoinHandle<anyhow::Result<Socket>>),
    Open { socket: Box<Socket>, heard: Instant },
}

pub struct Connection {
    url: Url,
    state: State,
    pause: Duration,
}

impl Connection {
    pub fn new(url: &Url) -> Self {
        Self { url: url.clone(), state: State::WaitingUntil(Instant::now()), pause: SHORTEST_PAUSE }
    }

    /// Says that the server is well, so that the next break is mended quickly.
    pub fn reset_pause(&mut self) {
        self.pause = SHORTEST_PAUSE;
    }

    /// A failure shows in [`Connection::poll`], after the server's last words.
    pub fn send(&mut self, bytes: &[u8]) {
        if let State::Open { socket, .. } = &mut self.state {
            // What the socket cannot take yet stays in the library's buffer.
            for part in bytes.chunks(MAX_REQUEST_BYTES) {
                socket.write(Message::binary(part.to_vec())).ok();
            }
            socket.flush().ok();
        }
    }

    pub fn poll(&mut self) -> Option<Event> {
        let polled = match &mut self.state {
            State::Open { socket, heard } => read(socket, heard),
            State::WaitingUntil(time) if *time <= Instant::now() => {
                let url = self.url.clone();
                self.state = State::Dialling(thread::spawn(move || dial(&url)));
                Ok(None)
            }
            State::Dialling(thread) if thread.is_finished() => self.answer(),
            _ => {
                thread::sleep(TURN);
                Ok(None)
            }
        };
        polled.unwrap_or_else(|cause| {
            self.hang_up();
            Some(Event::Lost(cause))
        })
    }

    /// Closes it, to dial again after a pause that grows.
    pub fn hang_up(&mut self) {
        if let State::Open { socket, .. } = &mut self.state {
            socket.close(None).ok();
        }
        // By chance, so that a restarted server does not get all its players at once.
        let pause = self.pause.mul_f32(0.5 + fastrand::f32() / 2.0);
        self.state = State::WaitingUntil(Instant::now() + pause);
        self.pause = LONGEST_PAUSE.min(self.pause * 2);
    }

    fn answer(&mut self) -> anyhow::Result<Option<Event>> {
        let state = std::mem::replace(&mut self.state, State::WaitingUntil(Instant::now()));
        let State::Dialling(thread) = state else { return Ok(None) };
        let socket = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        self.state = State::Open { socket: Box::new(socket), heard: Instant::now() };
        Ok(Some(Event::Opened))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.hang_up();
    }
}

fn read(socket: &mut Socket, heard: &mut Instant) -> anyhow::Result<Option<Event>> {
    match socket.read() {
        Ok(Message::Binary(bytes)) => {
            *heard = Instant::now();
            return Ok(Some(Event::Heard(bytes)));
        }
        Ok(Message::Close(_)) | Err(Error::Protocol(_)) => bail!("the server hung up"),
        Ok(_) => {}
        Err(Error::Io(error)) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
        Err(error) => return Err(explain(error)),
    }
    anyhow::ensure!(heard.elapsed() < SILENCE, "the server said nothing for {SILENCE:?}");
    Ok(None)
}

fn dial(url: &Url) -> anyhow::Result<Socket> {
    let mut stream = Err(std::io::Error::other("its name stands for no address"));
    for address in url.socket_addrs(|| None)? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, DIAL_PATIENCE));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    let handle = stream.try_clone()?;
    let wait_at_most =
        |time| handle.set_read_timeout(Some(time)).and(handle.set_write_timeout(Some(time)));
    wait_at_most(DIAL_PATIENCE)?;
    let most = Some(2 * MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(most).max_frame_size(most);
    let shaken = tungstenite::client_tls_with_config(url.as_str(), stream, Some(config), None);
    let (socket, _) = shaken.map_err(|error| match error {
        HandshakeError::Interrupted(_) => anyhow!("it gave no answer in {DIAL_PATIENCE:?}"),
        HandshakeError::Failure(Error::Io(error)) if is_not_tls(&error) => {
            anyhow!("it does not speak TLS; without a reverse proxy, a server takes http://")
        }
        HandshakeError::Failure(error) => explain(error),
    })?;
    wait_at_most(TURN)?;
    Ok(socket)
}

fn is_not_tls(error: &std::io::Error) -> bool {
    let cause = error.get_ref().and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(rustls::Error::InvalidMessage(_)))
}

/// The library's errors repeat their causes, and leave out what a server says as it refuses.
fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::Io(error) => error.into(),
        Error::Http(answer) => {
            let body = String::from_utf8_lossy(answer.body().as_deref().unwrap_or_default());
            let said = match body.trim() {
                said if said.is_empty() || said.starts_with('<') || said.len() > 300 => {
                    "is this the address that `orebit serve` printed?"
                }
                said => said,
            };
            anyhow!("it answered {}: {said}", answer.status())
        }
        error => anyhow!("{error}"),
    }
}
