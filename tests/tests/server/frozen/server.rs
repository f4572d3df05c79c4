//! A hub on a data folder that is already there, with its connections as plain bytes.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use orebit_protocol::{Client, Identity, SyncMode};
use orebit_runtime::{Admission, Upload};
use orebit_server::bare::{ConnectionId, Disk, Folder, Hub, Output, SystemDisk, open_on};
use orebit_server::{Opening, Options, ServerError};
use orebit_tests::golden;

use crate::sim::SANDBOX;

pub const STEP: Duration = Duration::from_millis(50);

/// A copy of the frozen data folder.
pub fn copy() -> tempfile::TempDir {
    copy_of("server/data")
}

pub fn copy_of(folder: &str) -> tempfile::TempDir {
    let from = golden::path(folder);
    let to = tempfile::tempdir().unwrap();
    std::fs::create_dir(to.path().join("scripts")).unwrap();
    for path in golden::files(&from) {
        std::fs::copy(&path, to.path().join(path.strip_prefix(&from).unwrap())).unwrap();
    }
    // Compiled here, they are in the cache, and need no child process.
    for path in golden::ending_in(folder, "wasm") {
        SANDBOX.load_file(&path).unwrap();
    }
    to
}

/// The options that the streams were made under. The folder remembers that it needs invitations.
pub fn options(data: &Path) -> Options {
    let admission = Admission::new("no-child".into(), [""; 0]);
    let mut options = Options::new(data.into(), SANDBOX.clone(), admission);
    options.trusted = true;
    options.log_scripts = true;
    options.spectator_delay = Some(3);
    options.stopwatch = || Duration::ZERO;
    options
}

pub struct BareServer {
    pub hub: Hub,
    pub opening: Opening,
    pub elapsed: Duration,
    folder: Folder,
    origin: Instant,
    unread: BTreeMap<u64, Vec<u8>>,
}

impl BareServer {
    pub fn open(options: &Options) -> Self {
        Self::open_on(Arc::new(SystemDisk), options).unwrap()
    }

    pub fn open_on(disk: Arc<dyn Disk>, options: &Options) -> Result<Self, ServerError> {
        let origin = Instant::now();
        let (hub, folder, opening) = open_on(disk, options, origin)?;
        Ok(Self { hub, opening, elapsed: Duration::ZERO, folder, origin, unread: BTreeMap::new() })
    }

    /// Moves time on a step, with nobody connected.
    pub fn step_alone(&mut self) -> Result<(), ServerError> {
        self.elapsed += STEP;
        self.hub.advance(self.now())?;
        self.hub.outputs().into_iter().try_for_each(|output| match output {
            Output::Store(batch) => self.folder.write(batch),
            _ => Ok(()),
        })
    }

    pub fn now(&self) -> Instant {
        self.origin + self.elapsed
    }

    pub fn connect(&mut self) -> u64 {
        let id = self.unread.len() as u64;
        let now = self.now();
        self.hub.connect(ConnectionId(id), None, now);
        self.unread.insert(id, Vec::new());
        id
    }

    /// Sends bytes, moves time on a step, and gives what the connection has been sent.
    pub fn exchange(&mut self, id: u64, bytes: &[u8]) -> Vec<u8> {
        self.elapsed += STEP;
        let now = self.now();
        self.hub.receive(ConnectionId(id), bytes, now).unwrap();
        self.hub.advance(now).unwrap();
        self.dispatch();
        self.unread.insert(id, Vec::new()).unwrap()
    }

    pub fn dispatch(&mut self) {
        let now = self.now();
        for output in self.hub.outputs() {
            match output {
                Output::Send(id, bytes) => self.unread.get_mut(&id.0).unwrap().extend(bytes),
                Output::Compile(ticket, upload) => {
                    let wasm = match upload {
                        Upload::Text(text) => wat::parse_bytes(&text).unwrap().into_owned(),
                        binary => binary.bytes().into(),
                    };
                    let program = SANDBOX.load(&wasm).map_err(|error| error.to_string());
                    self.hub.compiled(ticket, program).unwrap();
                }
                Output::Store(batch) => {
                    let number = batch.number;
                    self.folder.write(batch).unwrap();
                    self.hub.stored(number, now);
                }
                _ => {}
            }
        }
    }

    /// Connects a client, and gives it time to be let in or refused.
    pub fn enter(&mut self, identity: Identity) -> Client {
        let id = self.connect();
        let mut client = Client::new(identity, SyncMode::Verified, [id as u8; 16]);
        client.connected();
        for _ in 0..12 {
            let heard = self.exchange(id, &client.transmit(self.elapsed));
            client.receive(self.elapsed, &heard).unwrap();
        }
        client
    }

    /// Stops the server as a signal does.
    pub fn stop(&mut self) {
        let now = self.now();
        self.hub.stop(false, now).unwrap();
        self.dispatch();
    }
}
