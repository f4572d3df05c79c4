//! A WebSocket that dials again when it breaks, and never makes its caller wait for long.

use std::io;
use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::net::TcpStream;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use orebit_protocol::WORLD_HEADER;
use orebit_protocol::wire::{MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Bytes, Error, HandshakeError, Message, WebSocket};
use url::Url;

/// The longest that one [`ReconnectingSocket::poll`] waits.
const POLL_TIMEOUT: Duration = Duration::from_millis(20);
const DIAL_TIMEOUT: Duration = Duration::from_secs(15);
/// A server pings far more often than this, even while it is paused.
const MAX_SILENCE: Duration = Duration::from_secs(45);
const MIN_BACKOFF: Duration = Duration::from_millis(200);
const MAX_BACKOFF: Duration = Duration::from_secs(5);

/// The error is the cause, in words.
type Attempt<T> = Result<T, String>;
type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

pub(crate) enum SocketEvent {
    /// With the id of the world, unless the server or a proxy leaves it out.
    Opened(Option<String>),
    Data(Bytes),
    /// It broke, or could not be made. Another try follows.
    Lost(String),
}

enum State {
    WaitingUntil(Instant),
    Dialling(JoinHandle<Attempt<(Socket, Option<String>)>>),
    Open { socket: Box<Socket>, last_heard: Instant },
}

pub(crate) struct ReconnectingSocket {
    url: Url,
    state: State,
    backoff: Duration,
}

impl ReconnectingSocket {
    pub fn new(url: &Url) -> Self {
        Self { url: url.clone(), state: State::WaitingUntil(Instant::now()), backoff: MIN_BACKOFF }
    }

    /// Says that the server is well, so that the next break is mended quickly.
    pub fn reset_backoff(&mut self) {
        self.backoff = MIN_BACKOFF;
    }

    /// A failure shows in [`ReconnectingSocket::poll`], after the server's last words.
    pub fn send(&mut self, bytes: &[u8]) {
        if let State::Open { socket, .. } = &mut self.state {
            // What the socket cannot take yet stays in the library's buffer.
            for part in bytes.chunks(MAX_REQUEST_BYTES) {
                socket.write(Message::binary(part.to_vec())).ok();
            }
            socket.flush().ok();
        }
    }

    pub fn poll(&mut self) -> Option<SocketEvent> {
        let polled = match &mut self.state {
            State::Open { socket, last_heard } => read(socket, last_heard),
            State::WaitingUntil(time) if *time <= Instant::now() => {
                let url = self.url.clone();
                self.state = State::Dialling(thread::spawn(move || dial(&url)));
                Ok(None)
            }
            State::Dialling(thread) if thread.is_finished() => self.finish_dialling(),
            _ => {
                thread::sleep(POLL_TIMEOUT);
                Ok(None)
            }
        };
        polled.unwrap_or_else(|cause| {
            self.hang_up();
            Some(SocketEvent::Lost(cause))
        })
    }

    /// Closes it, to dial again after a pause that grows.
    pub fn hang_up(&mut self) {
        if let State::Open { socket, .. } = &mut self.state {
            socket.close(None).ok();
        }
        // By chance, so that a restarted server does not get all its players at once.
        let pause = self.backoff.mul_f32(0.5 + fastrand::f32() / 2.0);
        self.state = State::WaitingUntil(Instant::now() + pause);
        self.backoff = MAX_BACKOFF.min(self.backoff * 2);
    }

    fn finish_dialling(&mut self) -> Attempt<Option<SocketEvent>> {
        let state = std::mem::replace(&mut self.state, State::WaitingUntil(Instant::now()));
        let State::Dialling(thread) = state else { return Ok(None) };
        let (socket, world) =
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        self.state = State::Open { socket: Box::new(socket), last_heard: Instant::now() };
        Ok(Some(SocketEvent::Opened(world)))
    }
}

impl Drop for ReconnectingSocket {
    fn drop(&mut self) {
        self.hang_up();
    }
}

fn read(socket: &mut Socket, last_heard: &mut Instant) -> Attempt<Option<SocketEvent>> {
    match socket.read() {
        Ok(Message::Binary(bytes)) => {
            *last_heard = Instant::now();
            return Ok(Some(SocketEvent::Data(bytes)));
        }
        Ok(Message::Close(_)) | Err(Error::Protocol(_)) => return Err("the server hung up".into()),
        Ok(_) => {}
        Err(Error::Io(error)) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
        Err(error) => return Err(explain(error)),
    }
    if last_heard.elapsed() >= MAX_SILENCE {
        return Err(format!("the server said nothing for {MAX_SILENCE:?}"));
    }
    Ok(None)
}

fn connect(url: &Url) -> io::Result<TcpStream> {
    let mut stream = Err(io::Error::other("its name stands for no address"));
    for address in url.socket_addrs(|| None)? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, DIAL_TIMEOUT));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    set_timeouts(&stream, DIAL_TIMEOUT)?;
    Ok(stream)
}

fn set_timeouts(stream: &TcpStream, time: Duration) -> io::Result<()> {
    stream.set_read_timeout(Some(time))?;
    stream.set_write_timeout(Some(time))
}

fn dial(url: &Url) -> Attempt<(Socket, Option<String>)> {
    let stream = connect(url).map_err(|error| error.to_string())?;
    let handle = stream.try_clone().map_err(|error| error.to_string())?;
    let most = Some(2 * MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(most).max_frame_size(most);
    let handshake = tungstenite::client_tls_with_config(url.as_str(), stream, Some(config), None);
    let (socket, answer) = handshake.map_err(|error| match error {
        HandshakeError::Interrupted(_) => format!("it gave no answer in {DIAL_TIMEOUT:?}"),
        HandshakeError::Failure(Error::Io(error)) if is_not_tls(&error) => {
            "it does not speak TLS; without a reverse proxy, a server takes http://".into()
        }
        HandshakeError::Failure(error) => explain(error),
    })?;
    set_timeouts(&handle, POLL_TIMEOUT).map_err(|error| error.to_string())?;
    let world = answer.headers().get(WORLD_HEADER).and_then(|id| id.to_str().ok());
    Ok((socket, world.map(Into::into)))
}

fn is_not_tls(error: &io::Error) -> bool {
    let cause = error.get_ref().and_then(|cause| cause.downcast_ref());
    matches!(cause, Some(rustls::Error::InvalidMessage(_)))
}

/// The library's errors repeat their causes, and leave out what a server says as it refuses.
fn explain(error: Error) -> String {
    match error {
        Error::Io(error) => error.to_string(),
        Error::Http(answer) => {
            let body = String::from_utf8_lossy(answer.body().as_deref().unwrap_or_default());
            let said = match body.trim() {
                said if said.is_empty() || said.starts_with('<') || said.len() > 300 => {
                    "is this the address that `orebit serve` printed?"
                }
                said => said,
            };
            format!("it answered {}: {said}", answer.status())
        }
        error => error.to_string(),
    }
}
