//! The tournament's end of the queue.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use async_nats::jetstream::stream::{LastRawMessageErrorKind, Stream};
use orebit_core::Replay;
use orebit_runtime::Program;

use super::messages::{self, Order, Reply, module_object, replay_object};
use super::{Attempt, Link, Nats, consumer, next};
use crate::error::{Event, Listener, Result};
use crate::game::Fixture;
use crate::job::{Digest, Outcome, Played};
use crate::venue::{Keep, Venue};

/// After this long with no result, the server is asked whether it still has every job.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct Coordinator<'a> {
    nats: &'a Nats,
    listener: Listener<'a>,
    tournament: Digest,
    under_way: HashMap<Digest, Fixture>,
    uploaded: HashSet<Digest>,
    last_result: Instant,
    said_waiting: bool,
}

async fn holds(stream: &Stream, subject: &str) -> Attempt<bool> {
    match stream.get_last_raw_message_by_subject(subject).await {
        Err(error) if error.kind() == LastRawMessageErrorKind::NoMessageFound => Ok(false),
        found => Ok(found.map(|_| true)?),
    }
}

async fn upload(link: &Link, program: &Program) -> Attempt<()> {
    let name = module_object(Digest::of_program(program));
    if !link.objects.info(&name).await.is_ok_and(|info| !info.deleted) {
        link.objects.put(name.as_str(), &mut program.code().wasm()).await?;
    }
    Ok(())
}

impl<'a> Coordinator<'a> {
    pub fn new(nats: &'a Nats, tournament: Digest, listener: Listener<'a>) -> Self {
        let (under_way, uploaded) = Default::default();
        Self {
            nats,
            listener,
            tournament,
            under_way,
            uploaded,
            last_result: Instant::now(),
            said_waiting: false,
        }
    }

    fn run<T>(&self, step: impl AsyncFn(&Link) -> Attempt<T>) -> T {
        self.nats.runtime.block_on(self.nats.persist(self.listener, step))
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
                self.run(async |link| upload(link, program).await);
            }
        }
        let (tournament, key) = (self.tournament, fixture.job.key());
        let order =
            Order { tournament, job: fixture.job.clone(), limit_ms: fixture.stage.limit_ms() };
        let [job, result] =
            ["jobs", "results"].map(|queue| format!("orebit.{queue}.{tournament}.{key}"));
        self.run(async |link| {
            // In this order, since a worker stores the result before it removes the job.
            if holds(&link.jobs, &job).await? || holds(&link.results, &result).await? {
                return Ok(());
            }
            link.publish(job.clone(), &order).await
        });
        self.under_way.insert(key, fixture);
    }

    /// Whether a result has the shape that its job gives it.
    fn fits(&self, played: &Played) -> bool {
        let Some(Fixture { job, .. }) = self.under_way.get(&played.key) else { return true };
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
    fn receive(&mut self, keep: Keep<'_>) -> Result<bool> {
        let name = self.tournament.to_string();
        let message = self
            .run(async |link| next(&consumer(&link.results, &name, self.replies()).await?).await);
        let Some(message) = message else { return Ok(false) };
        let mut spent = None;
        match messages::decode(&message.payload) {
            Ok(Reply::Played { key, outcome, replay }) => {
                spent = replay.map(replay_object);
                let replay = spent
                    .as_ref()
                    .and_then(|name| self.run(async |link| link.download(name).await));
                let played = Played { key, outcome, replay };
                if self.fits(&played) && played.replay.is_some() == spent.is_some() {
                    keep(played)?;
                    self.under_way.remove(&key);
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
        self.run(async |link| {
            // If this fails the result comes again, which is harmless.
            if let (Ok(()), Some(name)) = (message.double_ack().await, &spent) {
                link.objects.delete(name).await.ok();
            }
            Ok(())
        });
        Ok(true)
    }
}

impl Venue for Coordinator<'_> {
    fn room(&self) -> usize {
        1024
    }

    fn submit(&mut self, fixture: Fixture) -> Result<()> {
        self.enqueue(fixture);
        Ok(())
    }

    fn collect(&mut self, keep: Keep<'_>) -> Result<()> {
        self.receive(keep)?;
        if self.last_result.elapsed() > PATIENCE {
            if !std::mem::replace(&mut self.said_waiting, true) {
                (self.listener)(Event::Note(
                    "waiting for workers; if none is running, start `orebit worker --nats URL`"
                        .into(),
                ));
            }
            self.uploaded.clear();
            std::mem::take(&mut self.under_way)
                .into_values()
                .for_each(|fixture| self.enqueue(fixture));
            self.last_result = Instant::now();
        }
        Ok(())
    }

    /// A second result for a game may be waiting, and may differ from the first.
    fn close(&mut self, keep: Keep<'_>) -> Result<()> {
        while self.run(async |link| holds(&link.results, &self.replies()).await)
            && self.receive(keep)?
        {}
        let name = self.tournament.to_string();
        // One that is left behind expires by itself.
        self.run(async |link| Ok(link.results.delete_consumer(&name).await.is_ok()));
        Ok(())
    }
}
