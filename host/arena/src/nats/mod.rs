//! Games on many machines, through NATS JetStream: the connection.
//!
//! A message is acknowledged only once what follows from it is stored, so a crash anywhere can
//! cost a repeat but never a loss. Every step can be tried again, and is, until the server answers.

mod account;
mod coordinator;
mod messages;
mod objects;
mod queue_turns;
mod streams;
mod worker;

use std::path::PathBuf;
use std::time::Duration;

use async_nats::{ConnectOptions, ServerAddr, jetstream};
use percent_encoding::percent_decode_str;
use tokio::runtime::Runtime;

use crate::error::{ArenaError, Event, Listener, Result};
pub(crate) use coordinator::Coordinator;
use streams::Streams;

/// A message that nobody has touched for this long goes to someone else.
const ACK_WAIT: Duration = Duration::from_secs(10);
/// What an abandoned tournament leaves on the server goes after this long.
const MAX_AGE: Duration = Duration::from_secs(7 * 24 * 3600);
/// The most that one step may take. A transfer that a restart cut off would never end.
const STEP_LIMIT: Duration = Duration::from_secs(60);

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
            let context = jetstream::new(client);
            let error = match Streams::open(context.clone()).await {
                Ok(streams) => return Ok(streams),
                Err(error) => error,
            };
            let advice = account::jetstream_advice(&context).await;
            let advice = advice.map_or(String::new(), |advice| format!("; {advice}"));
            Err(ArenaError::Network(format!("cannot use JetStream on {place}: {error}{advice}")))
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
