//! The tournament's end of the queue.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use async_nats::jetstream::stream::{LastRawMessageErrorKind, Stream};
use orebit_core::Replay;
use orebit_runtime::Program;

use super::messages::{self, JobMessage, Reply, module_object, replay_object};
use super::{Nats, NatsResult, Streams, consumer, next};
use crate::error::{Event, Listener, Result};
use crate::executor::{Executor, OnResult};
use crate::game::Fixture;
use crate::job::{Digest, Outcome, Played};

/// After this long with no result, the server is asked whether it still has every job.
const REQUEUE_AFTER: Duration = Duration::from_secs(5);

pub(crate) struct Coordinator<'a> {
    nats: &'a Nats,
    listener: Listener<'a>,
    tournament: Digest,
    in_flight: HashMap<Digest, Fixture>,
    uploaded: HashSet<Digest>,
    last_result: Instant,
    said_waiting: bool,
}

async fn has_message(stream: &Stream, subject: &str) -> NatsResult<bool> {
    match stream.get_last_raw_message_by_subject(subject).await {
        Err(error) if error.kind() == LastRawMessageErrorKind::NoMessageFound => Ok(false),
        found => Ok(found.map(|_| true)?),
    }
}

async fn upload(streams: &Streams, program: &Program) -> NatsResult<()> {
    let name = module_object(Digest::of_program(program));
    if !streams.objects.info(&name).await.is_ok_and(|info| !info.deleted) {
        streams.objects.put(name.as_str(), &mut program.code().wasm()).await?;
    }
    Ok(())
}

impl<'a> Coordinator<'a> {
    pub fn new(nats: &'a Nats, tournament: Digest, listener: Listener<'a>) -> Self {
        Self {
            nats,
            listener,
            tournament,
            in_flight: HashMap::new(),
            uploaded: HashSet::new(),
            last_result: Instant::now(),
            said_waiting: false,
        }
    }

    fn run<T>(&self, step: impl AsyncFn(&Streams) -> NatsResult<T>) -> T {
        self.nats.runtime.block_on(self.nats.retry(self.listener, step))
    }

    fn warn(&self, text: String) {
        (self.listener)(Event::Warning(text));
    }

    fn replies(&self) -> String {
        format!("orebit.results.{}.*", self.tournament)
    }

    /// Queues a job, unless the server has it or its result, as it may after a restart of ours.
    fn enqueue(&mut self, fixture: Fixture) {
        for program in fixture.programs.iter().chain([&fixture.stage.pack]) {
            if self.uploaded.insert(Digest::of_program(program)) {
                self.run(async |streams| upload(streams, program).await);
            }
        }
        let tournament = self.tournament;
        let key = fixture.job.key();
        let order =
            JobMessage { tournament, job: fixture.job.clone(), limit_ms: fixture.stage.limit_ms() };
        let [job, result] =
            ["jobs", "results"].map(|queue| format!("orebit.{queue}.{tournament}.{key}"));
        self.run(async |streams| {
            // In this order, since a worker stores the result before it removes the job.
            if has_message(&streams.jobs, &job).await?
                || has_message(&streams.results, &result).await?
            {
                return Ok(());
            }
            streams.publish(job.clone(), &order).await
        });
        self.in_flight.insert(key, fixture);
    }

    /// Whether a result has the shape that its job gives it.
    fn matches_job(&self, played: &Played) -> bool {
        let Some(Fixture { job, .. }) = self.in_flight.get(&played.key) else { return true };
        let whole = |bytes: &Vec<u8>| {
            Replay::open(bytes.clone()).is_ok_and(|replay| replay.check_whole().is_ok())
        };
        match &played.outcome {
            Outcome::Finished { seats, .. } => {
                seats.len() == job.seats.len() && played.replay.iter().all(whole)
            }
            Outcome::Unfinished { .. } => played.replay.is_none(),
        }
    }

    /// Handles one reply, and says whether there was one.
    fn receive(&mut self, on_result: OnResult<'_>) -> Result<bool> {
        let name = self.tournament.to_string();
        let message = self.run(async |streams| {
            next(&consumer(&streams.results, &name, self.replies()).await?).await
        });
        let Some(message) = message else { return Ok(false) };
        let mut replay_name = None;
        match messages::decode(&message.payload) {
            Ok(Reply::Played { key, outcome, replay }) => {
                replay_name = replay.map(replay_object);
                let replay = replay_name
                    .as_ref()
                    .and_then(|name| self.run(async |streams| streams.download(name).await));
                let played = Played { key, outcome, replay };
                if self.matches_job(&played) && played.replay.is_some() == replay_name.is_some() {
                    on_result(played)?;
                    self.in_flight.remove(&key);
                    self.last_result = Instant::now();
                } else {
                    self.warn(format!("a result for game {key} is incomplete, and was dropped"));
                }
            }
            Ok(Reply::Refused(reason)) => {
                self.warn(format!("a worker refuses these games: {reason}"))
            }
            Err(cause) => self.warn(format!("a result was dropped: {cause}")),
        }
        self.run(async |streams| {
            // If this fails the result comes again, which is harmless.
            if let (Ok(()), Some(name)) = (message.double_ack().await, &replay_name) {
                streams.objects.delete(name).await.ok();
            }
            Ok(())
        });
        Ok(true)
    }
}

impl Executor for Coordinator<'_> {
    fn capacity(&self) -> usize {
        1024
    }

    fn submit(&mut self, fixture: Fixture) -> Result<()> {
        self.enqueue(fixture);
        Ok(())
    }

    fn collect(&mut self, on_result: OnResult<'_>) -> Result<()> {
        self.receive(on_result)?;
        if self.last_result.elapsed() > REQUEUE_AFTER {
            if !std::mem::replace(&mut self.said_waiting, true) {
                (self.listener)(Event::Note(
                    "waiting for workers; if none is running, start `orebit worker --nats URL`"
                        .into(),
                ));
            }
            self.uploaded.clear();
            std::mem::take(&mut self.in_flight)
                .into_values()
                .for_each(|fixture| self.enqueue(fixture));
            self.last_result = Instant::now();
        }
        Ok(())
    }

    /// A second result for a game may be waiting, and may differ from the first.
    fn close(&mut self, on_result: OnResult<'_>) -> Result<()> {
        while self.run(async |streams| has_message(&streams.results, &self.replies()).await)
            && self.receive(on_result)?
        {}
        let name = self.tournament.to_string();
        // One that is left behind expires by itself.
        self.run(async |streams| Ok(streams.results.delete_consumer(&name).await.is_ok()));
        Ok(())
    }
}
