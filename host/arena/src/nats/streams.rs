//! The queues of jobs and of results, and the subjects in them.

use std::time::Duration;

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::context::{GetStreamError, GetStreamErrorKind};
use async_nats::jetstream::response::Response;
use async_nats::jetstream::stream::{self, LastRawMessageErrorKind, RetentionPolicy, Stream};
use async_nats::jetstream::{Context, ErrorCode, Message};
use futures_util::StreamExt;

use super::account::{Account, Sizes};
use super::objects::Objects;
use super::{ACK_WAIT, MAX_AGE, NatsResult};
use crate::job::Digest;
use crate::revision::Revision;

const LATER_JOBS: &str = "later_jobs";
pub(super) const PULL_TIME: Duration = Duration::from_secs(1);
/// How many threads may wait on one queue, in place of the server's 512.
const MAX_WAITING: i64 = 1 << 16;

/// The queue for the jobs of one revision of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct JobQueue(pub Revision);

impl JobQueue {
    /// Its revision as one word of a subject, unless it is the first. The first release's workers
    /// take every job in their stream, so the later revisions share another.
    fn later_word(self) -> Option<String> {
        (self.0 != Revision::FIRST).then(|| self.0.to_string().replace('.', "-"))
    }

    pub fn subject(self, tournament: Digest, key: Digest) -> String {
        match self.later_word() {
            None => format!("orebit.jobs.{tournament}.{key}"),
            Some(word) => format!("orebit.{LATER_JOBS}.{tournament}.{key}.{word}"),
        }
    }
}

/// What to do if a queue is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum IfEmpty {
    /// Wait for up to [`PULL_TIME`].
    Wait,
    Return,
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
    pub async fn jobs(&self, queue: JobQueue) -> NatsResult<Stream> {
        let max_bytes = self.first_jobs.cached_info().config.max_bytes;
        match queue.0 {
            Revision::FIRST => Ok(self.first_jobs.clone()),
            _ => open_queue(&self.context, LATER_JOBS, max_bytes).await,
        }
    }

    /// It creates no stream.
    pub async fn next_job(
        &self,
        queue: JobQueue,
        if_empty: IfEmpty,
    ) -> NatsResult<Option<Message>> {
        let Some(word) = queue.later_word() else {
            return next(&self.first_jobs, "workers", String::new(), if_empty).await;
        };
        let stream = match self.context.get_stream(stream_name(LATER_JOBS)).await {
            Err(error) if is_missing(&error) => {
                if if_empty == IfEmpty::Wait {
                    tokio::time::sleep(PULL_TIME).await;
                }
                return Ok(None);
            }
            stream => stream?,
        };
        let filter = format!("orebit.{LATER_JOBS}.*.*.{word}");
        next(&stream, &format!("workers-{word}"), filter, if_empty).await
    }

    pub async fn next_result(&self, tournament: Digest) -> NatsResult<Option<Message>> {
        let filter = result_subject(tournament, "*");
        next(&self.results, &tournament.to_string(), filter, IfEmpty::Wait).await
    }

    /// Returns once the server has stored it.
    pub async fn publish(&self, subject: &str, message: &[u8]) -> NatsResult<()> {
        self.context.publish(subject.to_owned(), message.to_vec().into()).await?.await?;
        Ok(())
    }
}

fn stream_name(queue: &str) -> String {
    format!("OREBIT_{}", queue.to_uppercase())
}

fn is_missing(error: &GetStreamError) -> bool {
    matches!(error.kind(), GetStreamErrorKind::JetStream(cause)
        if cause.error_code() == ErrorCode::STREAM_NOT_FOUND)
}

async fn open_queue(context: &Context, name: &str, max_bytes: i64) -> NatsResult<Stream> {
    let config = stream::Config {
        name: stream_name(name),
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

/// The next message of the consumer with this name.
async fn next(
    stream: &Stream,
    name: &str,
    filter_subject: String,
    if_empty: IfEmpty,
) -> NatsResult<Option<Message>> {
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
    let mut batch = match if_empty {
        IfEmpty::Wait => consumer.batch().max_messages(1).expires(PULL_TIME).messages().await?,
        IfEmpty::Return => consumer.fetch().max_messages(1).messages().await?,
    };
    match batch.next().await.transpose() {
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
    fn each_revision_has_its_own_subjects() {
        let id = Digest::of(b"");
        let later = JobQueue(Revision { world: 2, interface: 1, meter: 10 }).subject(id, id);
        assert_eq!(JobQueue(Revision::FIRST).subject(id, id), format!("orebit.jobs.{id}.{id}"));
        assert_eq!(later, format!("orebit.later_jobs.{id}.{id}.2-1-10"));
        assert_eq!(tournament_of(&later), Some(id));
    }
}
