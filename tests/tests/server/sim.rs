//! A hub, its disk and its clients, with a network between them that one seed makes unkind.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use orebit_core::abi::{Command, EntityId, EntityRecord, KindId, Node, Pos, Seat};
use orebit_core::{Record, World};
use orebit_protocol::wire::{self, Decoder, Message};
use orebit_protocol::{Cause, Client, Identity, Module, Notice, SyncMode};
use orebit_runtime::{Admission, Bot, ProgramRole, Sandbox, SandboxOptions, Upload, open_replay};
use orebit_server::bare::{Batch, ConnectionId, Disk, Folder, Hub, Output, SystemDisk, open_on};
use orebit_server::{Opening, Options, ServerError};

pub static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| {
    let mut options = SandboxOptions::default();
    options.cache = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    options.interruptible = true;
    Sandbox::new(options).unwrap()
});

const STEP: Duration = Duration::from_millis(5);
/// The operator is always the first peer.
pub const OPERATOR: usize = 0;

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn builtin(name: &str) -> Module {
    Module::new(name, Bot::load(&SANDBOX, name).unwrap().program.code().wasm().into())
}

pub fn wat(text: &str) -> Module {
    let mut module = Module::new("typed", text.into());
    module.is_text = true;
    module
}

pub const IDLE: &str = r#"(module (memory (export "memory") 1) (func (export "tick")))"#;

/// The records that are on the disk now.
pub fn stored(sim: &Sim) -> Vec<Record> {
    let mut records = Vec::new();
    let replay = open_replay(&sim.options.data.join("world.orb")).unwrap();
    replay.scan(|_, record| records.push(record.clone())).unwrap();
    records
}

/// One direction of a connection. As in TCP, bytes keep their order but not their packets.
#[derive(Default)]
struct Pipe(VecDeque<(Duration, Vec<u8>)>);

impl Pipe {
    fn send(&mut self, mut bytes: &[u8], earliest: Duration, jitter: u64, rng: &mut fastrand::Rng) {
        while !bytes.is_empty() {
            let len = if jitter == 0 { bytes.len() } else { rng.usize(1..=2 * bytes.len()) };
            let piece = bytes.split_off(..len.min(bytes.len())).unwrap();
            self.0.push_back((earliest + ms(rng.u64(..=jitter)), piece.into()));
        }
    }

    fn receive(&mut self, now: Duration) -> Vec<u8> {
        std::iter::from_fn(|| self.0.pop_front_if(|(at, _)| *at <= now))
            .flat_map(|it| it.1)
            .collect()
    }
}

pub struct Peer {
    pub client: Client,
    /// The version of the protocol that its stream begins with.
    pub version: u32,
    /// Each way, in milliseconds.
    pub delay: u64,
    pub jitter: u64,
    /// What its clock read as the server's read 0, and how many seconds it counts in one.
    pub skew: Duration,
    pub pace: f64,
    /// While set, it reads nothing.
    pub stalled: bool,
    pub notices: Vec<Notice>,
    /// All that it has been sent on its latest connection.
    pub heard: Vec<u8>,
    pub id: Option<ConnectionId>,
    up: Pipe,
    down: Pipe,
}

impl Peer {
    pub fn clock(&self, now: Duration) -> Duration {
        self.skew + now.mul_f64(self.pace)
    }

    pub fn seat(&self) -> Seat {
        self.client.about().unwrap().seat
    }

    /// Takes the messages that it has been sent. No tick may be half delivered.
    pub fn take_messages(&mut self) -> Vec<Message> {
        let mut decoder = Decoder::of_messages();
        decoder.push(&std::mem::take(&mut self.heard));
        std::iter::from_fn(|| decoder.pop().unwrap()).collect()
    }

    pub fn goodbye(&self) -> Option<(Cause, &str)> {
        self.notices.iter().rev().find_map(|notice| match notice {
            Notice::Goodbye(cause, text) => Some((*cause, text.as_str())),
            _ => None,
        })
    }

    /// Whether it has been told something with these words.
    pub fn was_told(&self, words: &str) -> bool {
        self.notices.iter().any(|notice| match notice {
            Notice::Text(text) | Notice::Refused(text) | Notice::Goodbye(_, text) => {
                text.contains(words)
            }
            _ => false,
        })
    }
}

pub struct Sim {
    pub options: Options,
    pub opening: Opening,
    server: Option<(Hub, Folder)>,
    pub peers: Vec<Peer>,
    pub rng: fastrand::Rng,
    pub now: Duration,
    /// How long the disk takes over a batch.
    pub disk_time: Duration,
    /// Where new connections come from.
    pub address: Option<std::net::IpAddr>,
    /// The latest tick that the server has been told is on the disk, and its hash.
    pub stored_tick: (u64, u64),
    pub device: Arc<dyn Disk>,
    /// Each batch, with when it is written and the tick that it goes up to.
    disk: VecDeque<(Duration, Batch, (u64, u64))>,
    origin: Instant,
    last_id: u64,
    _folder: tempfile::TempDir,
}

impl Sim {
    /// A small frontier, with the operator connected.
    pub fn new(seed: u64, set_up: impl FnOnce(&mut Options)) -> Self {
        println!("the simulation's seed is {seed}");
        let folder = tempfile::tempdir().unwrap();
        // Uploads are compiled here, so they are in the cache when a world is carried on.
        let admission = Admission::new("no-child".into(), [""; 0]);
        let mut options = Options::new(folder.path().join("world"), SANDBOX.clone(), admission);
        options.plan.seed = Some(seed ^ 0x5eed_5eed_5eed_5eed);
        options.plan.settings.push(("size".into(), "50".into()));
        options.stopwatch = || Duration::ZERO;
        set_up(&mut options);
        let origin = Instant::now();
        let device = Arc::new(SystemDisk);
        let (hub, data, opening) = open_on(device.clone(), &options, origin).unwrap();
        let stored_tick = (0, hub.game().world().hash());
        let token = opening.operator_token.clone().unwrap();
        let mut sim = Self {
            options,
            opening,
            server: Some((hub, data)),
            peers: Vec::new(),
            rng: fastrand::Rng::with_seed(seed),
            now: Duration::ZERO,
            disk_time: ms(10),
            address: None,
            stored_tick,
            device,
            disk: VecDeque::new(),
            origin,
            last_id: 0,
            _folder: folder,
        };
        sim.enter(Identity::Token(token), SyncMode::Verified);
        sim
    }

    pub fn hub(&mut self) -> &mut Hub {
        &mut self.server.as_mut().unwrap().0
    }

    pub fn game(&self) -> &orebit_core::Match {
        self.server.as_ref().unwrap().0.game()
    }

    pub fn world(&self) -> &World {
        self.game().world()
    }

    pub fn instant(&self) -> Instant {
        self.origin + self.now
    }

    pub fn client(&mut self, peer: usize) -> &mut Client {
        &mut self.peers[peer].client
    }

    pub fn bots_of(&self, peer: usize) -> Vec<EntityRecord> {
        let is_unit = |it: &&EntityRecord| self.world().rules().kinds[usize::from(it.kind.0)].unit;
        self.world().owned_by(self.peers[peer].seat()).filter(is_unit).copied().collect()
    }

    /// Connects a client, without waiting.
    pub fn add(&mut self, identity: Identity, sync: SyncMode) -> usize {
        self.peers.push(Peer {
            client: Client::new(identity, sync, self.rng.u128(..).to_le_bytes()),
            version: orebit_protocol::VERSION,
            delay: 0,
            jitter: 0,
            skew: Duration::ZERO,
            pace: 1.0,
            stalled: false,
            notices: Vec::new(),
            heard: Vec::new(),
            id: None,
            up: Pipe::default(),
            down: Pipe::default(),
        });
        self.reconnect(self.peers.len() - 1);
        self.peers.len() - 1
    }

    /// Connects a client, and waits until it is let in or refused.
    pub fn enter(&mut self, identity: Identity, sync: SyncMode) -> usize {
        self.enter_speaking(orebit_protocol::VERSION, identity, sync)
    }

    pub fn enter_speaking(&mut self, version: u32, identity: Identity, sync: SyncMode) -> usize {
        let peer = self.add(identity, sync);
        self.peers[peer].version = version;
        self.until(|sim| sim.peers[peer].client.is_live() || sim.peers[peer].goodbye().is_some());
        peer
    }

    pub fn join(&mut self, name: &str, sync: SyncMode) -> usize {
        self.enter(Identity::newcomer(name, None), sync)
    }

    /// Gives an order as the operator, and waits for it to run.
    pub fn operate(&mut self, order: impl Into<Command>) {
        self.client(OPERATOR).order(order);
        self.finish(OPERATOR);
    }

    /// Has the operator make an entity, and gives its id.
    pub fn spawn(&mut self, kind: KindId, owner: Seat, at: Pos) -> EntityId {
        self.operate(Node::spawn(kind, owner, at, 0, 0));
        self.world().owned_by(owner).find(|it| it.at == at && it.kind == kind).unwrap().id
    }

    /// Types a line, and waits for its answer and for its order to run.
    pub fn line(&mut self, peer: usize, line: &str) {
        self.client(peer).line(line);
        self.finish(peer);
    }

    pub fn finish(&mut self, peer: usize) {
        self.until(|sim| {
            let client = &sim.peers[peer].client;
            client.unconfirmed() + client.waiting() == 0 || !client.is_live()
        });
    }

    /// Breaks a connection, with all that is on its way. The server may not notice.
    pub fn cut(&mut self, peer: usize, noticed: bool) {
        let peer = &mut self.peers[peer];
        peer.up = Pipe::default();
        peer.down = Pipe::default();
        peer.client.disconnected();
        if let Some(id) = peer.id.take().filter(|_| noticed) {
            self.hub().disconnect(id);
        }
    }

    pub fn reconnect(&mut self, peer: usize) {
        self.cut(peer, false);
        let id = self.connect();
        let peer = &mut self.peers[peer];
        peer.id = Some(id);
        peer.heard = Vec::new();
        peer.client.connected();
    }

    /// Opens a connection that no client has.
    pub fn connect(&mut self) -> ConnectionId {
        self.last_id += 1;
        let id = ConnectionId(self.last_id);
        let now = self.instant();
        let address = self.address;
        self.hub().connect(id, address, now);
        id
    }

    /// Stops the server as a signal does.
    pub fn stop(&mut self) {
        let now = self.instant();
        self.hub().stop(false, now).unwrap();
        self.dispatch();
        let (_, mut folder) = self.server.take().unwrap();
        self.disk.drain(..).for_each(|(_, batch, _)| folder.write(batch).unwrap());
    }

    /// Starts the server again. One that was running loses all that is not on the disk.
    pub fn restart(&mut self) {
        self.try_restart().unwrap();
    }

    /// Ends the server at once, with the batches that it has not begun to write.
    pub fn kill(&mut self) {
        self.server = None;
        self.disk.clear();
    }

    pub fn try_restart(&mut self) -> Result<(), ServerError> {
        self.kill();
        let (hub, folder, opening) = open_on(self.device.clone(), &self.options, self.instant())?;
        self.server = Some((hub, folder));
        self.opening = opening;
        (0..self.peers.len()).for_each(|peer| self.reconnect(peer));
        Ok(())
    }

    /// Moves time on a little, and says whether a tick was played.
    pub fn step(&mut self) -> bool {
        self.try_step().unwrap()
    }

    pub fn try_step(&mut self) -> Result<bool, ServerError> {
        self.now += STEP;
        let now = self.now;
        let instant = self.instant();
        let (hub, folder) = self.server.as_mut().unwrap();
        for peer in &mut self.peers {
            let mut bytes = peer.client.transmit(peer.clock(now));
            if bytes.starts_with(&wire::preamble()) {
                bytes[4..8].copy_from_slice(&peer.version.to_le_bytes());
            }
            peer.up.send(&bytes, now + ms(peer.delay), peer.jitter, &mut self.rng);
            if let Some(id) = peer.id {
                hub.receive(id, &peer.up.receive(now), instant).unwrap();
            }
        }
        while let Some((_, batch, tick)) = self.disk.pop_front_if(|(at, ..)| *at <= now) {
            let number = batch.number;
            folder.write(batch)?;
            self.stored_tick = tick;
            hub.stored(number, instant);
        }
        let played = hub.advance(instant)?.is_some();
        self.dispatch();
        Ok(played)
    }

    fn dispatch(&mut self) {
        let now = self.now;
        for output in self.hub().outputs() {
            match output {
                Output::Send(id, bytes) => {
                    for peer in self.peers.iter_mut().filter(|peer| peer.id == Some(id)) {
                        peer.down.send(&bytes, now + ms(peer.delay), peer.jitter, &mut self.rng);
                    }
                }
                Output::Compile(ticket, upload) => {
                    let wasm = match upload {
                        Upload::Text(text) => wat::parse_bytes(&text).unwrap().into_owned(),
                        binary => binary.bytes().into(),
                    };
                    let program = SANDBOX.load(&wasm);
                    let program = program.and_then(|it| it.check(ProgramRole::Bot).map(|()| it));
                    self.hub().compiled(ticket, program.map_err(|it| it.to_string())).unwrap();
                }
                Output::Store(batch) => {
                    let tick = (self.world().tick(), self.world().hash());
                    self.disk.push_back((now + self.disk_time, batch, tick));
                }
                Output::Close(..) | Output::Note(_) => {}
            }
        }
        for peer in self.peers.iter_mut().filter(|peer| !peer.stalled) {
            let bytes = peer.down.receive(now);
            peer.client.receive(peer.clock(now), &bytes).unwrap();
            peer.heard.extend(bytes);
            peer.notices.extend(peer.client.notices());
        }
    }

    pub fn run(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            self.step();
        }
    }

    pub fn tick(&mut self) {
        while !self.step() {}
    }

    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let end = self.now + Duration::from_secs(120);
        while !done(self) {
            assert!(self.now < end, "two virtual minutes were not enough");
            self.step();
        }
    }
}
