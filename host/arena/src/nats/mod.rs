//! Games on many machines, through NATS JetStream: the connection and the streams.
//!
//! A message is acknowledged only once what follows from it is stored, so a crash anywhere can
//! cost a repeat but never a loss. Every step can be tried again, and is, until the server answers.

mod coordinator;
mod messages;
mod worker;

use std::path::PathBuf;
use std::time::Duration;

use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::object_store::{self, GetErrorKind, ObjectStore};
use async_nats::jetstream::stream::{self, RetentionPolicy, Stream};
use async_nats::jetstream::{self, Context, Message};
use async_nats::{ConnectOptions, ServerAddr};
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;
use serde::Serialize;
use tokio::io::AsyncReadExt;
use tokio::runtime::Runtime;

use crate::error::{ArenaError, Event, Listener, Result};
pub(crate) use coordinator::Coordinator;

/// A message that nobody has touched for this long goes to someone else.
const ACK_WAIT: Duration = Duration::from_secs(10);
/// What an abandoned tournament leaves on the server goes after this long.
const MAX_AGE: Duration = Duration::from_secs(7 * 24 * 3600);
/// The most that one step may take. A transfer that a restart cut off would never end.
const STEP_LIMIT: Duration = Duration::from_secs(60);
/// No module or replay is larger.
const MAX_OBJECT_BYTES: u64 = 64 << 20;

type NatsResult<T> = Result<T, async_nats::Error>;

/// How to reach a NATS server.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct NatsOptions {
    /// `nats://` or `tls://`, perhaps with `USER:PASSWORD@` or `TOKEN@`.
    pub url: String,
    /// A `.creds` file.
    pub credentials: Option<PathBuf>,
    /// The certificates to trust, in place of the system's. It makes TLS a must.
    pub authority: Option<PathBuf>,
    /// A client certificate and its key. It makes TLS a must.
    pub identity: Option<(PathBuf, PathBuf)>,
}

/// A connection to a NATS server with JetStream. If it drops, it is made again.
pub struct Nats {
    streams: std::cell::RefCell<Streams>,
    runtime: Runtime,
}

#[derive(Clone)]
struct Streams {
    context: Context,
    jobs: Stream,
    results: Stream,
    objects: ObjectStore,
}

impl Nats {
    /// Connects, and creates the streams that are missing.
    pub fn connect(options: &NatsOptions) -> Result<Self> {
        // The URL may hold a password, so no message repeats it.
        let address: ServerAddr = options.url.parse().map_err(|_| {
            ArenaError::Input(
                "--nats takes a URL such as nats://HOST:4222 or tls://HOST:4222".into(),
            )
        })?;
        let place = format!("NATS at {}:{}", address.host(), address.port());
        let runtime = tokio::runtime::Builder::new_current_thread()
            .thread_stack_size(orebit_runtime::SCRIPT_STACK_BYTES)
            .enable_all()
            .build();
        let runtime = runtime.map_err(ArenaError::host)?;
        let streams = runtime.block_on(async {
            let client = options.prepare(&address).await?.connect(address).await;
            let client = client.map_err(|error| {
                ArenaError::Network(format!("cannot connect to {place}: {error}"))
            })?;
            Streams::open(jetstream::new(client)).await.map_err(|error| {
                ArenaError::Network(format!(
                    "cannot use JetStream on {place}: {error}; is it turned on (nats-server -js)?"
                ))
            })
        })?;
        Ok(Self { streams: streams.into(), runtime })
    }

    /// Tries a step until it works.
    async fn retry<T>(
        &self,
        listener: Listener<'_>,
        step: impl AsyncFn(&Streams) -> NatsResult<T>,
    ) -> T {
        let mut warned = false;
        loop {
            let streams = self.streams.borrow().clone();
            let error = match tokio::time::timeout(STEP_LIMIT, step(&streams)).await {
                Ok(Ok(value)) => return value,
                Ok(Err(error)) => error.to_string(),
                Err(_) => "no answer".into(),
            };
            if !std::mem::replace(&mut warned, true) {
                listener(Event::Warning(format!("NATS: {error}; trying again until it works")));
            }
            tokio::time::sleep(Duration::from_millis(500)).await;
            // The server may have come back without its streams.
            if let Ok(streams) = Streams::open(streams.context).await {
                self.streams.replace(streams);
            }
        }
    }
}

impl NatsOptions {
    async fn prepare(&self, address: &ServerAddr) -> Result<ConnectOptions> {
        let plain = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let options = ConnectOptions::new().name("orebit").max_reconnects(None);
        let mut options = match (address.username().map(plain), address.password().map(plain)) {
            (Some(user), Some(password)) => options.user_and_password(user, password),
            (Some(token), None) => options.token(token),
            _ => options,
        };
        if let Some(path) = &self.credentials {
            let read = options.credentials_file(path).await;
            options = read.map_err(|error| {
                ArenaError::file(path, format_args!("cannot read the credentials: {error}"))
            })?;
        }
        let identity = self.identity.iter().flat_map(|(certificate, key)| [certificate, key]);
        for path in self.authority.iter().chain(identity) {
            path.metadata().map_err(|error| ArenaError::file(path, error))?;
            options = options.require_tls(true);
        }
        if let Some(path) = self.authority.clone() {
            options = options.add_root_certificates(path);
        }
        if let Some((certificate, key)) = self.identity.clone() {
            options = options.add_client_certificate(certificate, key);
        }
        Ok(options)
    }
}

impl Streams {
    /// Two that start together can both find a stream missing, and the server then refuses the
    /// slower one. That can happen once for each of the three.
    async fn open(context: Context) -> NatsResult<Self> {
        for _ in 0..3 {
            if let Ok(streams) = Self::open_once(context.clone()).await {
                return Ok(streams);
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        Self::open_once(context).await
    }

    async fn open_once(context: Context) -> NatsResult<Self> {
        let queue = |name: &str| stream::Config {
            name: format!("OREBIT_{}", name.to_uppercase()),
            subjects: vec![format!("orebit.{name}.>")],
            retention: RetentionPolicy::WorkQueue,
            max_age: MAX_AGE,
            ..Default::default()
        };
        let jobs = context.get_or_create_stream(queue("jobs")).await?;
        let results = context.get_or_create_stream(queue("results")).await?;
        let objects = match context.get_object_store("orebit").await {
            Ok(objects) => objects,
            Err(_) => {
                let config = object_store::Config {
                    bucket: "orebit".into(),
                    max_age: MAX_AGE,
                    ..Default::default()
                };
                context.create_object_store(config).await?
            }
        };
        Ok(Self { context, jobs, results, objects })
    }

    async fn publish(&self, subject: String, message: &impl Serialize) -> NatsResult<()> {
        self.context.publish(subject, messages::encode(message).into()).await?.await?;
        Ok(())
    }

    /// An object's bytes, unless it is missing, empty or too large.
    async fn download(&self, name: &str) -> NatsResult<Option<Vec<u8>>> {
        let object = match self.objects.get(name).await {
            Err(error) if error.kind() == GetErrorKind::NotFound => return Ok(None),
            object => object?,
        };
        if !(1..=MAX_OBJECT_BYTES).contains(&(object.info().size as u64)) {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        object.take(MAX_OBJECT_BYTES).read_to_end(&mut bytes).await?;
        Ok(Some(bytes))
    }
}

async fn consumer(stream: &Stream, name: &str, filter_subject: String) -> NatsResult<PullConsumer> {
    let config = pull::Config {
        durable_name: Some(name.into()),
        filter_subject,
        ack_wait: ACK_WAIT,
        max_ack_pending: -1,
        inactive_threshold: MAX_AGE,
        ..Default::default()
    };
    Ok(stream.get_or_create_consumer(name, config).await?)
}

/// The next message, if one comes within a second.
async fn next(consumer: &PullConsumer) -> NatsResult<Option<Message>> {
    let batch = consumer.batch().max_messages(1).expires(Duration::from_secs(1));
    batch.messages().await?.next().await.transpose()
}
