//! Why a request was not obeyed.

use orebit_protocol::ProtocolError;

use crate::ServerError;

#[derive(Debug)]
pub(super) enum Denial {
    /// The client is told, and carries on.
    Refused(String),
    /// The client has broken the protocol.
    Breach(String),
    /// The world cannot go on.
    Fatal(ServerError),
}

impl<E: Into<ServerError>> From<E> for Denial {
    fn from(error: E) -> Self {
        Self::Fatal(error.into())
    }
}

pub(super) fn refuse<T>(text: impl Into<String>) -> Result<T, Denial> {
    Err(Denial::Refused(text.into()))
}

pub(super) fn breach<T>(what: &'static str) -> Result<T, Denial> {
    Err(Denial::Breach(ProtocolError::Malformed(what).to_string()))
}
