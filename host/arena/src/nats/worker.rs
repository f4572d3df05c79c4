//! The workers' end of the queue. A worker keeps nothing that matters, so it can die at any time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use async_nats::jetstream::{AckKind, Message};
use orebit_runtime::{Admission, AdmissionError, Program, ProgramRole, Sandbox, Upload};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use super::messages::{self, JobMessage, Reply, map_object, module_object, replay_object};
use super::queue_turns::QueueTurns;
use super::streams::{JobQueue, result_subject, tournament_of};
use super::{ACK_WAIT, Nats};
use crate::error::{Event, Listener, Result};
use crate::game::{ReadyGame, Stage};
use crate::job::{Digest, GameResult};
use crate::revision::Revision;

/// How many modules, and how many refusals, a worker remembers.
const CACHE_ENTRIES: usize = 128;
const CACHED_MAPS: usize = 8;
/// A job that is refused rests a second for each time that it has been offered, up to this.
const LONGEST_REST_SECONDS: i64 = 30;

struct Worker<'a> {
    nats: &'a Nats,
    sandbox: &'a Sandbox,
    admission: &'a Admission,
    listener: Listener<'a>,
    turns: RefCell<QueueTurns>,
    /// Locked while one is compiled, so that none is compiled twice.
    modules: Mutex<VecDeque<(Digest, Result<Program, String>)>>,
    maps: Mutex<VecDeque<(Digest, Arc<str>)>>,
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
            turns: QueueTurns::new(Instant::now()).into(),
            modules: Mutex::default(),
            maps: Mutex::default(),
            refusals: RefCell::default(),
        };
        listener(Event::Note(format!("ready for games up to revision {}", Revision::OWN)));
        self.runtime
            .block_on(futures_util::future::join_all((0..threads.max(1)).map(|_| worker.serve())));
        Ok(())
    }
}

fn remember<T>(latest: &mut VecDeque<T>, most: usize, item: T) {
    latest.truncate(most - 1);
    latest.push_front(item);
}

impl Worker<'_> {
    async fn serve(&self) {
        loop {
            let (queue, if_empty) = self.turns.borrow_mut().next(Instant::now());
            let message = self
                .nats
                .retry(self.listener, async |streams| streams.next_job(queue, if_empty).await);
            let Some(message) = message.await else { continue };
            self.turns.borrow_mut().found_work(queue, Instant::now());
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
        let needed = order.job.terms.revision;
        if needed.is_playable() {
            self.report(&order, self.play(&order).await?).await;
            return Ok(());
        }
        let queue = JobQueue(needed);
        let subject = queue.subject(order.tournament, order.job.key());
        let moved = self.nats.retry(self.listener, async |streams| {
            streams.jobs(queue).await?;
            streams.publish(&subject, &message.payload).await
        });
        moved.await;
        let reason =
            format!("it has revision {} of the rules, and the job needs {needed}", Revision::OWN);
        self.refuse(message, reason).await;
        Ok(())
    }

    /// Tells both ends why, once.
    async fn refuse(&self, message: &Message, reason: String) {
        // The subject names the tournament even when the job cannot be read.
        let tournament = tournament_of(&message.subject);
        let refusal = (tournament, reason.clone());
        if !self.refusals.borrow().contains(&refusal) {
            remember(&mut self.refusals.borrow_mut(), CACHE_ENTRIES, refusal);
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
        (self.listener)(Event::Note(format!("played {}", order.job.names().join(" v "))));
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
        let map = match job.terms.map {
            Some(map) => Some(self.load_map(map).await?),
            None => None,
        };
        let job = job.clone();
        let time_limit = Duration::from_millis(*limit_ms);
        let played = spawn_blocking(move || {
            let stage = Stage::of_terms(pack, &job.terms, map, time_limit)
                .map_err(|error| error.to_string())?;
            let game = ReadyGame { job, stage, programs, recorded: true };
            game.play(&AtomicBool::new(false)).map_err(|error| error.to_string())
        });
        played.await.map_err(|error| error.to_string())?
    }

    /// A copy that is not sound is deleted, and its tournament then uploads it again.
    async fn download(&self, name: String, hash: Digest) -> Result<Vec<u8>, String> {
        let bytes = self.nats.retry(self.listener, async |streams| {
            let found = streams.objects.download(&name).await?;
            let sound = found.filter(|bytes| Digest::of(bytes) == hash);
            if sound.is_none() {
                streams.objects.delete(&name).await;
            }
            Ok(sound)
        });
        bytes.await.ok_or(format!("the server has no sound copy of {name} until it is sent again"))
    }

    async fn load_map(&self, hash: Digest) -> Result<Arc<str>, String> {
        let mut maps = self.maps.lock().await;
        if let Some((_, map)) = maps.iter().find(|(known, _)| *known == hash) {
            return Ok(map.clone());
        }
        let bytes = self.download(map_object(hash), hash).await?;
        let map: Arc<str> = str::from_utf8(&bytes).map_err(|_| "the map is not text")?.into();
        remember(&mut maps, CACHED_MAPS, (hash, map.clone()));
        Ok(map)
    }

    async fn load(&self, module: Digest, role: ProgramRole) -> Result<Program, String> {
        let mut modules = self.modules.lock().await;
        let known = modules.iter().find(|(digest, _)| *digest == module);
        let loaded = match known.map(|(_, loaded)| loaded.clone()) {
            Some(loaded) => loaded,
            None => {
                let upload = Upload::Binary(self.download(module_object(module), module).await?);
                let sandbox = self.sandbox.clone();
                let admission = self.admission.clone();
                let admitted = spawn_blocking(move || admission.readmit(&sandbox, &upload)).await;
                let loaded = match admitted.map_err(|error| error.to_string())? {
                    Err(passing @ AdmissionError::Host(_)) => return Err(passing.to_string()),
                    verdict => verdict.map_err(|error| error.to_string()),
                };
                remember(&mut modules, CACHE_ENTRIES, (module, loaded.clone()));
                loaded
            }
        };
        let checked = |program: Program| {
            program.check(role).map(|()| program).map_err(|error| error.to_string())
        };
        loaded.and_then(checked).map_err(|reason| format!("module {module}: {reason}"))
    }
}
