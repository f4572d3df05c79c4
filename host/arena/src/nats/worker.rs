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
use super::{ACK_WAIT, Nats, consumer, next};
use crate::error::{Event, Listener, Result};
use crate::game::{Fixture, Stage};
use crate::job::{Digest, Played, revision};

/// How many modules, and how many refusals, a worker remembers.
const CACHE_ENTRIES: usize = 128;

struct Worker<'a> {
    nats: &'a Nats,
    sandbox: &'a Sandbox,
    admission: &'a Admission,
    listener: Listener<'a>,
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
            let message = self.nats.retry(self.listener, async |streams| {
                next(&consumer(&streams.jobs, "workers", String::new()).await?).await
            });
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
        let reason = match messages::decode(&message.payload) {
            Ok(order) => match self.play(&order).await {
                Ok(played) => return self.report(&order, played).await,
                Err(reason) => reason,
            },
            Err(cause) => format!("the job cannot be read: {cause}"),
        };
        // The subject names the tournament even when the job cannot be read.
        let tournament =
            message.subject.split('.').nth(2).and_then(|id| id.to_owned().try_into().ok());
        let refusal = (tournament, reason.clone());
        if !self.refusals.borrow().contains(&refusal) {
            remember(&mut self.refusals.borrow_mut(), refusal);
            (self.listener)(Event::Warning(format!("this worker refuses a job: {reason}")));
            if let Some(tournament) = tournament {
                self.reply(tournament, "refusal", &Reply::Refused(reason)).await;
            }
        }
        AckKind::Nak(Some(Duration::from_secs(2)))
    }

    async fn reply(&self, tournament: Digest, topic: &str, reply: &Reply) {
        let subject = format!("orebit.results.{tournament}.{topic}");
        self.nats
            .retry(self.listener, async |streams| streams.publish(subject.clone(), reply).await)
            .await;
    }

    async fn report(&self, order: &JobMessage, Played { key, outcome, replay }: Played) -> AckKind {
        let replay = self.nats.retry(self.listener, async |streams| {
            let Some(bytes) = &replay else { return Ok(None) };
            let name = Digest::random().map_err(|error| error.to_string())?;
            streams.objects.put(replay_object(name).as_str(), &mut bytes.as_slice()).await?;
            Ok(Some(name))
        });
        let reply = Reply::Played { key, outcome, replay: replay.await };
        self.reply(order.tournament, &key.to_string(), &reply).await;
        let names: Vec<&str> = order.job.seats.iter().map(|player| &*player.name).collect();
        (self.listener)(Event::Note(format!("played {}", names.join(" v "))));
        AckKind::Ack
    }

    async fn play(&self, JobMessage { job, limit_ms, .. }: &JobMessage) -> Result<Played, String> {
        if job.terms.revision != revision() {
            return Err(format!(
                "it has revision {} of the rules, and the job needs {}",
                revision(),
                job.terms.revision
            ));
        }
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
            let fixture = Fixture { job, stage, programs, recorded: true };
            fixture.play(&AtomicBool::new(false)).map_err(|error| error.to_string())
        });
        played.await.map_err(|error| error.to_string())?
    }

    async fn load(&self, module: Digest, role: ProgramRole) -> Result<Program, String> {
        let mut modules = self.modules.lock().await;
        let known = modules.iter().find(|(digest, _)| *digest == module);
        let loaded = match known.map(|(_, loaded)| loaded.clone()) {
            Some(loaded) => loaded,
            None => {
                let name = module_object(module);
                let wasm =
                    self.nats.retry(self.listener, async |streams| streams.download(&name).await);
                let wasm = wasm.await.filter(|wasm| Digest::of(wasm) == module);
                let upload =
                    Upload::Binary(wasm.ok_or(format!("the server has no sound copy of {name}"))?);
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
