//! Orebit's network protocol, and a client for it.
//!
//! A [`Client`] owns no socket or clock. Its host hands it the bytes that arrive and the time, and
//! sends on the bytes that it gives. So the same code runs in a terminal, in a browser and in tests.
//!
//! ```
//! use std::time::Duration;
//!
//! use orebit_protocol::{Client, Identity, SyncMode};
//!
//! let session = [7; 16]; // Draw these bytes at random.
//! let mut client = Client::new(Identity::newcomer("ada", None), SyncMode::Predicted, session);
//! client.connected();
//! client.line("move north");
//! let greeting = client.transmit(Duration::ZERO);
//! assert!(greeting.starts_with(b"ORBT"));
//! // Send that in a WebSocket's binary message, give the answers to `client.receive`, and show
//! // what `client.notices` returns.
//! ```

mod client;
mod error;
mod rate_limit;
/// The messages, for the server. Their bytes are promised, but not these types.
#[doc(hidden)]
pub mod wire;

pub use client::{About, Client, Link, Module, Notice, Shown, TYPED_HELP};
pub use error::ProtocolError;
/// For the server. It is no part of the promised API.
#[doc(hidden)]
pub use rate_limit::RateLimit;
pub use wire::terms::{
    BotReport, Cause, Cue, Identity, Role, Scope, Standing, SyncMode, TeamStanding, Wait,
};

/// The latest version of the protocol. Client and server speak all up to it.
pub const VERSION: u32 = 2;
/// Where a server takes WebSocket connections.
pub const SOCKET_PATH: &str = "/play";
/// The HTTP header in which a server names its world, so that a client can keep tokens by world.
pub const WORLD_HEADER: &str = "orebit-world";
