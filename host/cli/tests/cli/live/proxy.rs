//! A reverse proxy that keeps its port while servers come and go behind it. It serves under a
//! sub-path, and cuts and merges the WebSocket's messages in both directions.

use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use orebit_protocol::WORLD_HEADER;
use orebit_protocol::wire::{self, Decoder, Message};
use tungstenite::handshake::server::{Request, Response};
use tungstenite::http::StatusCode;

use super::peer::{Socket, handshake, listen, make_brisk};
use super::server::Server;

/// The sizes of the pieces, in turn. They end within lengths, within bodies and past both.
const PIECES: [usize; 7] = [1, 2, 3, 9, 40, 700, 64 << 10];

type Target = Mutex<Option<String>>;

pub struct Proxy {
    pub url: String,
    target: Arc<Target>,
}

impl Proxy {
    /// `edit` may change each of the server's messages.
    pub fn before(server: &Server, edit: fn(&mut Message)) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}/games/one/", listener.local_addr().unwrap());
        let target = Arc::new(Mutex::new(Some(server.address.clone())));
        let watched = Arc::downgrade(&target);
        thread::spawn(move || {
            while watched.strong_count() > 0 {
                match (listener.accept(), watched.clone()) {
                    (Ok((stream, _)), target) => {
                        drop(thread::spawn(move || carry(stream, target, edit)))
                    }
                    _ => thread::sleep(Duration::from_millis(10)),
                }
            }
        });
        Self { url, target }
    }

    /// Give it `None` before a server stops, since that one's port is then anybody's.
    pub fn aim(&self, server: Option<&Server>) {
        *self.target.lock().unwrap() = server.map(|server| server.address.clone());
    }
}

fn carry(stream: TcpStream, target: Weak<Target>, edit: fn(&mut Message)) -> Option<()> {
    stream.set_nonblocking(false).ok()?;
    let (mut far, answer) = handshake(target.upgrade()?.lock().unwrap().as_ref()?, &[]).ok()?;
    let route = |request: &Request, mut response: Response| {
        response.headers_mut().insert(WORLD_HEADER, answer.headers()[WORLD_HEADER].clone());
        match request.uri().path() {
            "/games/one/play" => Ok(response),
            _ => Err(Response::builder().status(StatusCode::NOT_FOUND).body(None).unwrap()),
        }
    };
    let mut near = make_brisk(tungstenite::accept_hdr(stream, route).ok()?);
    let (mut decoder, mut sizes) = (Decoder::of_messages(), PIECES.into_iter().cycle());
    let mut pass = |mut bytes: &[u8], socket: &mut Socket| {
        while !bytes.is_empty() {
            let piece = bytes.split_off(..bytes.len().min(sizes.next()?))?;
            socket.send(tungstenite::Message::binary(piece.to_vec())).ok()?;
        }
        Some(())
    };
    loop {
        pass(&listen(&mut near)?, &mut far);
        let arrived = [listen(&mut far), listen(&mut far)];
        arrived.iter().flatten().for_each(|bytes| decoder.push(bytes));
        let mut merged = Vec::new();
        while let Some(mut message) = decoder.pop().unwrap() {
            edit(&mut message);
            wire::encode(&message, &mut merged);
        }
        pass(&merged, &mut near)?;
        if arrived.contains(&None) {
            // To close with unread bytes would reset the connection, and lose the last words.
            near.close(None).ok()?;
            while listen(&mut near).is_some() {}
            return None;
        }
    }
}
