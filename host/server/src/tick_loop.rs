//! The threads round the hub: one plays the world, one writes the disk, and one has uploads
//! compiled. Every channel between them is bounded.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, bounded, select};
use orebit_core::Summary;
use orebit_protocol::Cause;
use orebit_runtime::{Admission, Program, ProgramRole, Sandbox, Upload};

use crate::folder::{Batch, Folder};
use crate::hub::{ConnectionId, Hub, Output};
use crate::metrics::Metrics;
use crate::net::{Inbound, SocketSender};
use crate::threads::{Notes, join, spawn};
use crate::{Options, ServerError};

/// Past this many batches, the world waits for the disk.
const MAX_BATCHES: usize = 8;
/// Each seat has at most one upload with the compiler, but a seat can change hands meanwhile.
const MAX_COMPILES: usize = 1024;
const REMEMBERED_UPLOADS: usize = 64;
/// How long clients are heard between two ticks that are both overdue.
const LISTENING_TIME: Duration = Duration::from_millis(5);

type Compiled = (u64, Result<Program, String>);

/// How a server that did not fail came to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Whether the match has ended, so that it cannot be carried on.
    pub is_over: bool,
    /// The result so far.
    pub summary: Summary,
}

pub(crate) struct TickLoop {
    hub: Hub,
    inbox: Receiver<Inbound>,
    sockets: BTreeMap<ConnectionId, SocketSender>,
    backlog_bytes: usize,
    batches: Sender<Batch>,
    stored: Receiver<u64>,
    disk: JoinHandle<Result<(), ServerError>>,
    uploads: Sender<(u64, Upload)>,
    compiled: Receiver<Compiled>,
    metrics: Arc<Metrics>,
    notes: Notes,
}

impl TickLoop {
    pub fn new(
        hub: Hub,
        mut folder: Folder,
        options: &Options,
        inbox: Receiver<Inbound>,
        metrics: Arc<Metrics>,
        notes: Notes,
    ) -> Result<Self, ServerError> {
        let (batches, to_write) = bounded::<Batch>(MAX_BATCHES);
        // Room for all that can be under way, or each thread could wait for the other.
        let (written, stored) = bounded(4 * MAX_BATCHES);
        let timer = metrics.sync_seconds.clone();
        let disk = spawn("orebit-disk", move || {
            for batch in to_write {
                let start = Instant::now();
                let number = batch.number;
                folder.write(batch)?;
                timer.observe(start.elapsed().as_secs_f64());
                written.send(number).ok();
            }
            Ok(())
        })?;
        let (uploads, to_compile) = bounded(MAX_COMPILES);
        let (finished, compiled) = bounded(1);
        let sandbox = options.sandbox.clone();
        let admission = options.admission.clone();
        spawn("orebit-compile", move || compile(&sandbox, &admission, &to_compile, &finished))?;
        Ok(Self {
            hub,
            inbox,
            sockets: BTreeMap::new(),
            backlog_bytes: options.limits.backlog_bytes,
            batches,
            stored,
            disk,
            uploads,
            compiled,
            metrics,
            notes,
        })
    }

    /// Plays until `stop` is set, the match is over or something fails, and then ends the log.
    pub fn run(mut self, stop: &AtomicBool) -> Result<Ending, ServerError> {
        let mut result = Ok(());
        let goes_on = |this: &Self| {
            !stop.load(Ordering::Relaxed) && !this.hub.game().is_over() && !this.disk.is_finished()
        };
        while result.is_ok() && goes_on(&self) {
            result = self.turn();
        }
        let stopped = self.hub.stop(result.is_err() || self.disk.is_finished(), Instant::now());
        let dispatched = self.dispatch();
        let Self { hub, batches, disk, sockets, .. } = self;
        drop((batches, sockets));
        join(disk).and(result).and(stopped).and(dispatched)?;
        Ok(Ending { is_over: hub.game().is_over(), summary: hub.live().summary() })
    }

    /// Does what is due, and then listens until more is.
    fn turn(&mut self) -> Result<(), ServerError> {
        let due_at = self.hub.advance(Instant::now())?;
        self.dispatch()?;
        if let Some(due_at) = due_at {
            self.metrics.tick_seconds.observe(due_at.elapsed().as_secs_f64());
        }
        self.metrics.beat(self.hub.stats());
        for number in self.stored.clone().try_iter() {
            self.hub.stored(number, Instant::now());
        }
        let listen_until = Instant::now() + LISTENING_TIME;
        loop {
            let wait = self.hub.wake_at().saturating_duration_since(Instant::now());
            if wait.is_zero() && Instant::now() > listen_until {
                return Ok(());
            }
            select! {
                recv(self.inbox) -> inbound => match inbound {
                    Ok(inbound) => self.hear(inbound)?,
                    Err(_) => return Err(ServerError::System(std::io::Error::other("its sockets have failed"))),
                },
                recv(self.stored) -> number => match number {
                    Ok(number) => self.hub.stored(number, Instant::now()),
                    // The disk's thread has the error.
                    Err(_) => return Ok(()),
                },
                recv(self.compiled) -> compiled => match compiled {
                    Ok((ticket, result)) => self.hub.compiled(ticket, result)?,
                    Err(_) => return Err(ServerError::System(std::io::Error::other("its compiler has failed"))),
                },
                default(wait) => return Ok(()),
            }
            if self.inbox.is_empty() {
                self.dispatch()?;
            }
        }
    }

    fn hear(&mut self, inbound: Inbound) -> Result<(), ServerError> {
        match inbound {
            Inbound::Opened(id, address, sender) => {
                self.sockets.insert(id, sender);
                self.hub.connect(id, address, Instant::now());
            }
            Inbound::Bytes(id, bytes) => {
                self.metrics.received_bytes.inc_by(bytes.len() as u64);
                self.hub.receive(id, &bytes, Instant::now())?;
            }
            Inbound::Closed(id) => {
                self.sockets.remove(&id);
                self.hub.disconnect(id);
            }
        }
        Ok(())
    }

    fn dispatch(&mut self) -> Result<(), ServerError> {
        for output in self.hub.outputs() {
            match output {
                Output::Send(id, bytes) => {
                    self.metrics.sent_bytes.inc_by(bytes.len() as u64);
                    let sender = self.sockets.get_mut(&id);
                    if sender.is_some_and(|sender| !sender.send(bytes, self.backlog_bytes)) {
                        self.sockets.remove(&id).into_iter().for_each(SocketSender::abort);
                        self.hub.disconnect(id);
                        self.metrics.count_closed("slow");
                    }
                }
                Output::Close(id, cause) => {
                    self.sockets.remove(&id);
                    let name = if cause == Cause::UnknownToken {
                        "unknown_token".into()
                    } else {
                        format!("{cause:?}")
                    };
                    self.metrics.count_closed(&name);
                }
                Output::Compile(ticket, upload) => {
                    if self.uploads.try_send((ticket, upload)).is_err() {
                        self.hub
                            .compiled(ticket, Err("the compiler is busy: try again soon".into()))?;
                    }
                }
                // If it has gone, its thread has the error.
                Output::Store(batch) => drop(self.batches.send(batch)),
                Output::Note(text) => (self.notes)(&text),
            }
        }
        Ok(())
    }
}

/// One upload at a time, so that strangers' modules take at most one core from the world.
fn compile(
    sandbox: &Sandbox,
    admission: &Admission,
    uploads: &Receiver<(u64, Upload)>,
    finished: &Sender<Compiled>,
) {
    // Many players upload the same file, and can share its code.
    let mut remembered = VecDeque::<((blake3::Hash, bool), Program)>::new();
    for (ticket, upload) in uploads {
        let key = (blake3::hash(upload.bytes()), matches!(upload, Upload::Text(_)));
        let known = remembered.iter().find(|(other, _)| *other == key).map(|(_, it)| it.clone());
        let admit = || {
            let program = admission.admit(sandbox, &upload).map_err(|error| error.to_string())?;
            program.check(ProgramRole::Bot).map_err(|error| error.to_string())?;
            remembered.truncate(REMEMBERED_UPLOADS - 1);
            remembered.push_front((key, program.clone()));
            Ok(program)
        };
        if finished.send((ticket, known.map_or_else(admit, Ok))).is_err() {
            return;
        }
    }
}
