//! The tournament's end of the queue.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use orebit_core::Replay;

use super::messages::{self, JobMessage, Reply, map_object, module_object, replay_object};
use super::streams::{JobQueue, Streams, has_message, result_subject};
use super::{Nats, NatsResult};
use crate::error::{Event, Listener, Result};
use crate::executor::{Executor, OnResult};
use crate::game::ReadyGame;
use crate::job::{Digest, GameResult, Outcome};
use crate::revision::Revision;

/// After this long with no result, the server is asked whether it still has every job.
const REQUEUE_AFTER: Duration = Duration::from_secs(5);
const OUTDATED_WORKER: &str = "a worker of an earlier release is playing; it unloads no bot that \
    stalls or floods the log, so upgrade it";

pub(crate) struct Coordinator<'a> {
    nats: &'a Nats,
    listener: Listener<'a>,
    tournament: Digest,
    in_flight: HashMap<Digest, ReadyGame>,
    uploaded: HashSet<String>,
    last_result: Instant,
    said_waiting: bool,
    said_outdated: bool,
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
            said_outdated: false,
        }
    }

    fn run<T>(&self, step: impl AsyncFn(&Streams) -> NatsResult<T>) -> T {
        self.nats.runtime.block_on(self.nats.retry(self.listener, step))
    }

    fn warn(&self, text: String) {
        (self.listener)(Event::Warning(text));
    }

    /// Gives the server a module or a map, unless it has it.
    fn upload(&mut self, name: String, bytes: &[u8]) {
        if self.uploaded.insert(name.clone()) {
            self.run(async |streams| match streams.objects.has(&name).await? {
                true => Ok(()),
                false => streams.objects.upload(&name, bytes).await,
            });
        }
    }

    /// Queues a job, unless the server has it or its result, as it may after a restart of ours.
    fn enqueue(&mut self, game: ReadyGame) {
        for program in game.programs.iter().chain([&game.stage.pack]) {
            self.upload(module_object(Digest::of_program(program)), program.code().wasm());
        }
        if let Some((hash, map)) = game.job.terms.map.zip(game.stage.map.as_ref()) {
            self.upload(map_object(hash), map.as_bytes());
        }
        let tournament = self.tournament;
        let key = game.job.key();
        let queue = JobQueue(game.job.terms.revision);
        let order =
            JobMessage { tournament, job: game.job.clone(), limit_ms: game.stage.limit_ms() };
        let job = queue.subject(tournament, key);
        let result = result_subject(tournament, &key.to_string());
        self.run(async |streams| {
            // In this order, since a worker stores the result before it removes the job.
            if has_message(&streams.jobs(queue).await?, &job).await?
                || has_message(&streams.results, &result).await?
            {
                return Ok(());
            }
            streams.publish(&job, messages::encode(&order).as_bytes()).await
        });
        self.in_flight.insert(key, game);
    }

    /// Gives the server again each module, map and job that it has lost.
    fn requeue(&mut self) {
        self.uploaded.clear();
        let games = std::mem::take(&mut self.in_flight);
        games.into_values().for_each(|game| self.enqueue(game));
        self.last_result = Instant::now();
    }

    fn what_is_awaited(&self) -> String {
        let advice = "waiting for workers; if none is running, start `orebit worker --nats URL`";
        let needed = self.in_flight.values().map(|game| game.job.terms.revision);
        match needed.max_by_key(|it| (it.world, it.interface, it.meter)) {
            None | Some(Revision::FIRST) => advice.into(),
            Some(revision) => format!("{advice}, of a release that plays revision {revision}"),
        }
    }

    /// Whether a result has the shape that its job gives it.
    fn matches_job(&self, played: &GameResult) -> bool {
        let Some(ReadyGame { job, .. }) = self.in_flight.get(&played.key) else { return true };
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
        let message = self.run(async |streams| streams.next_result(self.tournament).await);
        let Some(message) = message else { return Ok(false) };
        let mut replay_name = None;
        match messages::decode(&message.payload) {
            Ok(Reply::Played { key, outcome, replay, unloads }) => {
                if !unloads && !std::mem::replace(&mut self.said_outdated, true) {
                    self.warn(OUTDATED_WORKER.into());
                }
                replay_name = replay.map(replay_object);
                let replay = replay_name.as_ref().and_then(|name| {
                    self.run(async |streams| streams.objects.download(name).await)
                });
                let played = GameResult { key, outcome, replay };
                if self.matches_job(&played) && played.replay.is_some() == replay_name.is_some() {
                    on_result(played)?;
                    self.in_flight.remove(&key);
                    self.last_result = Instant::now();
                } else {
                    self.warn(format!("a result for game {key} is incomplete, and was dropped"));
                }
            }
            Ok(Reply::Refused(reason)) => {
                self.warn(format!("a worker refuses these games: {reason}"));
                self.requeue();
            }
            Err(cause) => self.warn(format!("a result was dropped: {cause}")),
        }
        self.run(async |streams| {
            // If this fails the result comes again, which is harmless.
            if let (Ok(()), Some(name)) = (message.double_ack().await, &replay_name) {
                streams.objects.delete(name).await;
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

    fn submit(&mut self, game: ReadyGame) -> Result<()> {
        self.enqueue(game);
        Ok(())
    }

    fn collect(&mut self, on_result: OnResult<'_>) -> Result<()> {
        self.receive(on_result)?;
        if self.last_result.elapsed() > REQUEUE_AFTER {
            if !std::mem::replace(&mut self.said_waiting, true) {
                (self.listener)(Event::Note(self.what_is_awaited()));
            }
            self.requeue();
        }
        Ok(())
    }

    /// A second result for a game may be waiting, and may differ from the first.
    fn close(&mut self, on_result: OnResult<'_>) -> Result<()> {
        let replies = result_subject(self.tournament, "*");
        while self.run(async |streams| has_message(&streams.results, &replies).await)
            && self.receive(on_result)?
        {}
        let name = self.tournament.to_string();
        // One that is left behind expires by itself.
        self.run(async |streams| Ok(streams.results.delete_consumer(&name).await.is_ok()));
        Ok(())
    }
}
