//! The queues of jobs and of results, and the subjects in them.

use std::time::Duration;

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::response::Response;
use async_nats::jetstream::stream::{self, LastRawMessageErrorKind, RetentionPolicy, Stream};
use async_nats::jetstream::{Context, Message};
use futures_util::StreamExt;

use super::account::{Account, Sizes};
use super::objects::Objects;
use super::{ACK_WAIT, MAX_AGE, NatsResult};
use crate::job::Digest;

/// The first release's workers take every job in their stream, so it has only this revision's.
const FIRST_REVISION: &str = "1.1.1";
const PULL_TIME: Duration = Duration::from_secs(1);
/// How many threads may wait on one queue, in place of the server's 512.
const MAX_WAITING: i64 = 1 << 16;

/// The queue for the jobs of one revision of the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum JobQueue {
    First,
    /// It holds the revision as one word of a subject.
    Later(String),
}

impl JobQueue {
    pub fn of(revision: &str) -> Result<Self, String> {
        let numbers: Result<Vec<u32>, _> = revision.split('.').map(str::parse).collect();
        match numbers.as_deref() {
            _ if revision == FIRST_REVISION => Ok(Self::First),
            Ok([world, interface, meter]) => {
                Ok(Self::Later(format!("{world}-{interface}-{meter}")))
            }
            _ => Err("the job's revision is not three numbers".into()),
        }
    }

    pub fn subject(&self, tournament: Digest, key: Digest) -> String {
        match self {
            Self::First => format!("orebit.jobs.{tournament}.{key}"),
            Self::Later(revision) => format!("orebit.later_jobs.{tournament}.{key}.{revision}"),
        }
    }
}

/// The tournament that a job's subject names.
pub(super) fn tournament_of(subject: &str) -> Option<Digest> {
    subject.split('.').nth(2)?.to_owned().try_into().ok()
}

pub(super) fn result_subject(tournament: Digest, topic: &str) -> String {
    format!("orebit.results.{tournament}.{topic}")
}

#[derive(Clone)]
pub(super) struct Streams {
    pub context: Context,
    first_jobs: Stream,
    pub results: Stream,
    pub objects: Objects,
}

impl Streams {
    /// Creates those that are missing. Two that start together can both find one missing, and the
    /// server then refuses the slower one. That can happen once for each of the three.
    pub async fn open(context: Context) -> NatsResult<Self> {
        let mut sizes = Sizes::UNLIMITED;
        for _ in 0..4 {
            if let Ok(streams) = Self::open_once(context.clone(), sizes).await {
                return Ok(streams);
            }
            if let Ok(Response::Ok::<Account>(account)) = context.request("INFO", &()).await {
                sizes = account.sizes();
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        Self::open_once(context, sizes).await
    }

    async fn open_once(context: Context, sizes: Sizes) -> NatsResult<Self> {
        let first_jobs = open_queue(&context, "jobs", sizes.queue_bytes).await?;
        let results = open_queue(&context, "results", sizes.queue_bytes).await?;
        let objects = Objects::open(&context, sizes.objects_bytes).await?;
        Ok(Self { context, first_jobs, results, objects })
    }

    /// The later revisions' stream is created only when needed, as an account may allow few.
    pub async fn jobs(&self, queue: &JobQueue) -> NatsResult<Stream> {
        let max_bytes = self.first_jobs.cached_info().config.max_bytes;
        match queue {
            JobQueue::First => Ok(self.first_jobs.clone()),
            JobQueue::Later(_) => open_queue(&self.context, "later_jobs", max_bytes).await,
        }
    }

    pub async fn next_job(&self, queue: &JobQueue) -> NatsResult<Option<Message>> {
        let (name, filter) = match queue {
            JobQueue::First => ("workers".into(), String::new()),
            JobQueue::Later(revision) => {
                (format!("workers-{revision}"), format!("orebit.later_jobs.*.*.{revision}"))
            }
        };
        next(&self.jobs(queue).await?, &name, filter).await
    }

    pub async fn next_result(&self, tournament: Digest) -> NatsResult<Option<Message>> {
        next(&self.results, &tournament.to_string(), result_subject(tournament, "*")).await
    }

    /// Returns once the server has stored it.
    pub async fn publish(&self, subject: &str, message: &[u8]) -> NatsResult<()> {
        self.context.publish(subject.to_owned(), message.to_vec().into()).await?.await?;
        Ok(())
    }
}

async fn open_queue(context: &Context, name: &str, max_bytes: i64) -> NatsResult<Stream> {
    let config = stream::Config {
        name: format!("OREBIT_{}", name.to_uppercase()),
        subjects: vec![format!("orebit.{name}.>")],
        retention: RetentionPolicy::WorkQueue,
        max_age: MAX_AGE,
        max_bytes,
        ..Default::default()
    };
    Ok(context.get_or_create_stream(config).await?)
}

pub(super) async fn has_message(stream: &Stream, subject: &str) -> NatsResult<bool> {
    match stream.get_last_raw_message_by_subject(subject).await {
        Err(error) if error.kind() == LastRawMessageErrorKind::NoMessageFound => Ok(false),
        found => Ok(found.map(|_| true)?),
    }
}

/// The next message of the consumer with this name, if one comes within [`PULL_TIME`].
async fn next(stream: &Stream, name: &str, filter_subject: String) -> NatsResult<Option<Message>> {
    let config = pull::Config {
        durable_name: Some(name.into()),
        filter_subject,
        ack_wait: ACK_WAIT,
        max_ack_pending: -1,
        max_waiting: MAX_WAITING,
        inactive_threshold: MAX_AGE,
        ..Default::default()
    };
    let consumer: PullConsumer = stream.get_or_create_consumer(name, config).await?;
    let batch = consumer.batch().max_messages(1).expires(PULL_TIME);
    match batch.messages().await?.next().await.transpose() {
        // An earlier release made this consumer, and its limit cannot be raised. With so many
        // threads waiting, there is no work. The library gives this cause only as text.
        Err(error) if error.to_string().contains("Exceeded MaxWaiting") => {
            tokio::time::sleep(PULL_TIME).await;
            Ok(None)
        }
        next => next,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_revision_has_its_own_subjects_and_no_other_text_reaches_one() {
        let id = Digest::of(b"");
        let subject = |revision| JobQueue::of(revision).map(|queue| queue.subject(id, id));
        assert_eq!(subject("1.1.1"), Ok(format!("orebit.jobs.{id}.{id}")));
        assert_eq!(subject("2.1.10"), Ok(format!("orebit.later_jobs.{id}.{id}.2-1-10")));
        assert_eq!(tournament_of(&subject("2.1.10").unwrap()), Some(id));
        for revision in ["", "1.1", "1.1.1.1", "1.*.>", "1.1.1 x"] {
            assert!(subject(revision).is_err(), "{revision}");
        }
    }
}
