//! The workers' end of the queue. A worker keeps nothing that matters, so it can die at any time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use async_nats::jetstream::{AckKind, Message};
use orebit_runtime::{Admission, AdmissionError, Program, ProgramRole, Sandbox, Upload};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use super::messages::{self, JobMessage, Reply, module_object, replay_object};
use super::streams::{JobQueue, result_subject, tournament_of};
use super::{ACK_WAIT, Nats};
use crate::error::{ArenaError, Event, Listener, Result};
use crate::game::{ReadyGame, Stage};
use crate::job::{Digest, GameResult, revision};

/// How many modules, and how many refusals, a worker remembers.
const CACHE_ENTRIES: usize = 128;
/// A job that is refused rests a second for each time that it has been offered, up to this.
const LONGEST_REST_SECONDS: i64 = 30;

struct Worker<'a> {
    nats: &'a Nats,
    sandbox: &'a Sandbox,
    admission: &'a Admission,
    listener: Listener<'a>,
    queue: JobQueue,
    /// Locked while one is compiled, so that none is compiled twice.
    modules: Mutex<VecDeque<(Digest, Result<Program, String>)>>,
    refusals: RefCell<VecDeque<(Option<Digest>, String)>>,
}

impl Nats {
    /// Plays the games of every tournament on the server, `threads` at a time. It outlasts any
    /// failure of the server, so expect it to run until the process ends.
    pub fn work(
        &self,
        sandbox: &Sandbox,
        admission: &Admission,
        threads: usize,
        listener: Listener<'_>,
    ) -> Result<()> {
        let worker = Worker {
            nats: self,
            sandbox,
            admission,
            listener,
            queue: JobQueue::of(&revision()).map_err(ArenaError::Input)?,
            modules: Mutex::default(),
            refusals: RefCell::default(),
        };
        listener(Event::Note(format!("ready for games of revision {}", revision())));
        self.runtime
            .block_on(futures_util::future::join_all((0..threads.max(1)).map(|_| worker.serve())));
        Ok(())
    }
}

fn remember<T>(latest: &mut VecDeque<T>, item: T) {
    latest.truncate(CACHE_ENTRIES - 1);
    latest.push_front(item);
}

impl Worker<'_> {
    async fn serve(&self) {
        loop {
            let message =
                self.nats.retry(self.listener, async |streams| streams.next_job(&self.queue).await);
            let Some(message) = message.await else { continue };
            let hold = async {
                loop {
                    tokio::time::sleep(ACK_WAIT / 5).await;
                    message.ack_with(AckKind::Progress).await.ok();
                }
            };
            let answer =
                tokio::select! { answer = self.handle(&message) => answer, never = hold => never };
            // If this is lost the job is played again, which is harmless.
            message.ack_with(answer).await.ok();
        }
    }

    async fn handle(&self, message: &Message) -> AckKind {
        let reason = match self.take(message).await {
            Ok(()) => return AckKind::Ack,
            Err(reason) => reason,
        };
        self.refuse(message, reason).await;
        let offers = message.info().map_or(1, |info| info.delivered);
        AckKind::Nak(Some(Duration::from_secs(offers.clamp(1, LONGEST_REST_SECONDS) as u64)))
    }

    /// Plays a job and reports on it, or moves it to the queue of its own revision.
    async fn take(&self, message: &Message) -> Result<(), String> {
        let order: JobMessage = messages::decode(&message.payload)
            .map_err(|cause| format!("the job cannot be read: {cause}"))?;
        let needed = &order.job.terms.revision;
        let queue = JobQueue::of(needed)?;
        if queue == self.queue {
            self.report(&order, self.play(&order).await?).await;
            return Ok(());
        }
        let subject = queue.subject(order.tournament, order.job.key());
        let moved = self.nats.retry(self.listener, async |streams| {
            streams.jobs(&queue).await?;
            streams.publish(&subject, &message.payload).await
        });
        moved.await;
        let reason =
            format!("it has revision {} of the rules, and the job needs {needed}", revision());
        self.refuse(message, reason).await;
        Ok(())
    }

    /// Tells both ends why, once.
    async fn refuse(&self, message: &Message, reason: String) {
        // The subject names the tournament even when the job cannot be read.
        let tournament = tournament_of(&message.subject);
        let refusal = (tournament, reason.clone());
        if !self.refusals.borrow().contains(&refusal) {
            remember(&mut self.refusals.borrow_mut(), refusal);
            (self.listener)(Event::Warning(format!("this worker refuses a job: {reason}")));
            if let Some(tournament) = tournament {
                self.reply(tournament, "refusal", &Reply::Refused(reason)).await;
            }
        }
    }

    async fn reply(&self, tournament: Digest, topic: &str, reply: &Reply) {
        let subject = result_subject(tournament, topic);
        let reply = messages::encode(reply);
        self.nats
            .retry(self.listener, async |streams| streams.publish(&subject, reply.as_bytes()).await)
            .await;
    }

    async fn report(&self, order: &JobMessage, result: GameResult) {
        let GameResult { key, outcome, replay } = result;
        let replay = self.nats.retry(self.listener, async |streams| {
            let Some(bytes) = &replay else { return Ok(None) };
            let name = Digest::random().map_err(|error| error.to_string())?;
            streams.objects.upload(&replay_object(name), bytes).await?;
            Ok(Some(name))
        });
        let reply = Reply::Played { key, outcome, replay: replay.await, unloads: true };
        self.reply(order.tournament, &key.to_string(), &reply).await;
        let names: Vec<&str> = order.job.seats.iter().map(|player| &*player.name).collect();
        (self.listener)(Event::Note(format!("played {}", names.join(" v "))));
    }

    async fn play(
        &self,
        JobMessage { job, limit_ms, .. }: &JobMessage,
    ) -> Result<GameResult, String> {
        let pack = self.load(job.terms.pack, ProgramRole::Pack).await?;
        let mut programs = Vec::new();
        for player in &job.seats {
            programs.push(self.load(player.module, ProgramRole::Bot).await?);
        }
        let job = job.clone();
        let time_limit = Duration::from_millis(*limit_ms);
        let played = spawn_blocking(move || {
            let stage =
                Stage::of_terms(pack, &job.terms, time_limit).map_err(|error| error.to_string())?;
            let game = ReadyGame { job, stage, programs, recorded: true };
            game.play(&AtomicBool::new(false)).map_err(|error| error.to_string())
        });
        played.await.map_err(|error| error.to_string())?
    }

    /// A copy that is not sound is deleted, and its tournament then uploads it again.
    async fn download(&self, module: Digest) -> Result<Vec<u8>, String> {
        let name = module_object(module);
        let wasm = self.nats.retry(self.listener, async |streams| {
            let found = streams.objects.download(&name).await?;
            let sound = found.filter(|wasm| Digest::of(wasm) == module);
            if sound.is_none() {
                streams.objects.delete(&name).await;
            }
            Ok(sound)
        });
        wasm.await.ok_or(format!("the server has no sound copy of {name} until it is sent again"))
    }

    async fn load(&self, module: Digest, role: ProgramRole) -> Result<Program, String> {
        let mut modules = self.modules.lock().await;
        let known = modules.iter().find(|(digest, _)| *digest == module);
        let loaded = match known.map(|(_, loaded)| loaded.clone()) {
            Some(loaded) => loaded,
            None => {
                let upload = Upload::Binary(self.download(module).await?);
                let sandbox = self.sandbox.clone();
                let admission = self.admission.clone();
                let admitted = spawn_blocking(move || admission.readmit(&sandbox, &upload)).await;
                let loaded = match admitted.map_err(|error| error.to_string())? {
                    Err(passing @ AdmissionError::Host(_)) => return Err(passing.to_string()),
                    verdict => verdict.map_err(|error| error.to_string()),
                };
                remember(&mut modules, (module, loaded.clone()));
                loaded
            }
        };
        let checked = |program: Program| {
            program.check(role).map(|()| program).map_err(|error| error.to_string())
        };
        loaded.and_then(checked).map_err(|reason| format!("module {module}: {reason}"))
    }
}
