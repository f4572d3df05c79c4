//! What stops a client.

use orebit_protocol::ProtocolError;

pub(crate) type Result<T, E = ClientError> = std::result::Result<T, E>;

/// Why a client cannot start, or cannot go on. The texts may quote a server, and are untrusted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// The text is not a server's address.
    #[error("{0}")]
    Address(String),
    /// This machine cannot keep tokens, or draw a secret.
    #[error("{0}")]
    Host(String),
    /// The server cannot be reached.
    #[error("{0}")]
    Network(String),
    /// The server sent what makes no sense.
    #[error("cannot follow the server")]
    Protocol(#[from] ProtocolError),
}
