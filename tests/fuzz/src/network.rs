//! Both directions of a connection.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use orebit_core::abi::Seat;
use orebit_protocol::wire::{self, Action, Ask, Decoder, Message, Request, Talk};
use orebit_protocol::{Client, Identity, SyncMode};
use orebit_runtime::{Admission, Level, Program, Sandbox, SandboxOptions};
use orebit_server::Options;
use orebit_server::bare::{ConnectionId, Disk, DiskFile, Hub, Output, open_on};

use crate::inputs::{edited, pieces, spelled};
use crate::texts::WORDS;

const MODES: [SyncMode; 3] = [SyncMode::Verified, SyncMode::Predicted, SyncMode::Lockstep];
const TICK: Duration = Duration::from_millis(50);

/// What a server sent to a player, to one in lockstep, to one with a bot, and in version 1.
const STREAMS: [&[u8]; 4] = [
    include_bytes!("../../golden/protocol-2/player.server"),
    include_bytes!("../../golden/protocol-2/lockstep.server"),
    include_bytes!("../../golden/protocol-2/bot.server"),
    include_bytes!("../../golden/protocol/player.server"),
];

fn framed(message: &[u8]) -> Vec<u8> {
    [&(message.len() as u32).to_le_bytes(), message].concat()
}

/// Has a client take messages, and do all that a page does with what it then knows.
fn follow(sync: SyncMode, stream: &[u8]) -> Option<()> {
    let mut client = Client::new(Identity::newcomer("ada", None), sync, [0; 16]);
    client.connected();
    let mut decoder = Decoder::of_messages();
    decoder.push(stream);
    let mut now = Duration::ZERO;
    while let Some(message) = decoder.pop::<Message>().ok()? {
        now += Duration::from_secs(1);
        // It takes a confirmation only of a request that it has sent. An order has it predict.
        if matches!(message, Message::Own(wire::Own::Confirmed { .. })) {
            client.line("move east");
            client.transmit(now);
        }
        let mut bytes = Vec::new();
        wire::encode(&message, &mut bytes);
        client.receive(now, &bytes).ok()?;
        let _ = (client.notices(), client.draw(now), client.values(), client.link());
    }
    for entity in client.entities() {
        let _ = (client.statuses_of(entity.id), client.tile(entity.at.xy().into()));
    }
    client.recall_tiles(&client.explored_tiles()).ok()
}

/// A client refuses or takes whatever a server sends. The first byte chooses a sound stream, and
/// whether the rest is edits to it or messages that follow it.
pub fn messages(bytes: &[u8]) {
    let (&first, rest) = bytes.split_first().unwrap_or((&0, &[]));
    let which = usize::from(first) % STREAMS.len();
    let sync = if which == 1 { SyncMode::Lockstep } else { MODES[usize::from(first / 4 % 2)] };
    let mut decoder = Decoder::of_messages();
    decoder.push(STREAMS[which]);
    let mut sound = Vec::new();
    while let Some(message) = decoder.pop::<Message>().unwrap() {
        if !matches!(message, Message::Interface(wire::Interface::Goodbye(..))) {
            wire::encode(&message, &mut sound);
        }
    }
    let stream = match first < 128 {
        true => edited(&sound, rest),
        false => sound.into_iter().chain(pieces(rest).flat_map(framed)).collect(),
    };
    assert!(follow(sync, &stream).is_some() || !bytes.is_empty());
}

/// It keeps nothing, so every world on it is new.
#[derive(Debug)]
struct NoDisk;

impl Disk for NoDisk {
    fn create(&self, _: &Path) -> io::Result<Box<dyn DiskFile>> {
        Ok(Box::new(Self))
    }

    fn reopen(&self, path: &Path, _: u64) -> io::Result<Box<dyn DiskFile>> {
        self.create(path)
    }

    fn rename(&self, _: &Path, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn remove(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn sync_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }
}

impl Write for NoDisk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl DiskFile for NoDisk {
    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A server's options, and the bot that every upload compiles to.
static SERVER: LazyLock<(Options, Program)> = LazyLock::new(|| {
    let sandbox = Sandbox::new(SandboxOptions::default()).unwrap();
    let data = std::env::temp_dir().join(format!("orebit-fuzz-{}", std::process::id()));
    let mut options = Options::new(data, sandbox.clone(), Admission::new("none".into(), [""; 0]));
    options.plan.level = Some(Level::load(&sandbox, "frontier").unwrap());
    options.plan.seed = Some(1);
    let settings = [("size", "48"), ("revision", "2")];
    options.plan.settings = settings.map(|(name, value)| (name.into(), value.into())).into();
    options.trusted = true;
    options.spectator_delay = Some(1);
    options.stopwatch = || Duration::ZERO;
    let bot = orebit_runtime::Bot::load(&sandbox, "wanderer").unwrap().program;
    (options, bot)
});

struct Server {
    hub: Hub,
    now: Instant,
}

impl Server {
    /// Takes bytes, and plays a tick.
    fn exchange(&mut self, id: u64, bytes: &[u8]) {
        self.now += TICK;
        self.hub.receive(ConnectionId(id), bytes, self.now).unwrap();
        self.hub.advance(self.now).unwrap();
        for output in self.hub.outputs() {
            match output {
                Output::Store(batch) => self.hub.stored(batch.number, self.now),
                Output::Compile(ticket, _) => {
                    self.hub.compiled(ticket, Ok(SERVER.1.clone())).unwrap()
                }
                Output::Note(note) => assert!(!note.contains('\x1b'), "{note:?}"),
                Output::Send(..) | Output::Close(..) => {}
            }
        }
    }

    fn ask(&mut self, id: u64, number: u64, ask: Ask) {
        let mut bytes = Vec::new();
        wire::encode(&Request { number, ask }, &mut bytes);
        self.exchange(id, &bytes);
    }
}

/// A server refuses or obeys whatever clients send, and its world goes on. The first byte chooses
/// their version and mode. Each later piece is a request, whose first byte says who sends it, and
/// whether it is a typed line.
pub fn requests(bytes: &[u8]) {
    let (&first, rest) = bytes.split_first().unwrap_or((&0, &[]));
    let now = Instant::now();
    let (hub, _, opening) = open_on(Arc::new(NoDisk), &SERVER.0, now).unwrap();
    std::fs::remove_dir_all(&SERVER.0.data).unwrap();
    let mut server = Server { hub, now };
    let identities = [
        Some(Identity::newcomer("ada", None)),
        opening.operator_token.map(Identity::Token),
        Some(Identity::Spectator(None)),
        None,
    ];
    let preamble = [*b"ORBT", (1 + u32::from(first % 2)).to_le_bytes()].concat();
    for (id, identity) in (0..).zip(identities) {
        server.hub.connect(ConnectionId(id), None, server.now);
        server.exchange(id, &preamble);
        if let Some(identity) = identity {
            let sync = MODES[if id == 2 { 2 } else { usize::from(first) % MODES.len() }];
            server.ask(
                id,
                0,
                Ask::Interface(Talk::Hello { identity, sync, session: [id as u8; 16] }),
            );
        }
    }
    assert!(server.hub.game().world().is_present(Seat(1)) || !bytes.is_empty());
    let mut numbers = [0; 4];
    for (&how, request) in pieces(rest).filter_map(<[u8]>::split_first).take(24) {
        let (id, number) = (u64::from(how % 4), &mut numbers[usize::from(how % 4)]);
        *number += 1;
        match how / 4 % 4 {
            0 => server.ask(id, *number, Ask::Own(Action::Line(spelled(request, &WORDS)))),
            1 => server.exchange(id, &framed(request)),
            _ => server.exchange(id, &framed(&[&[*number as u8], request].concat())),
        }
    }
    server.hub.stop(false, server.now).unwrap();
}
