//! What can be wrong with the bytes that the other end sent.

/// Why a connection cannot go on. Its text is safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProtocolError {
    /// The stream does not start as the protocol does.
    #[error("this is not Orebit's protocol")]
    Foreign,
    /// A message has more bytes than this limit.
    #[error("a message is past the limit of {0} bytes")]
    TooLarge(usize),
    /// A message cannot be decoded, or makes no sense where it stands.
    #[error("a message is malformed: {0}")]
    Malformed(&'static str),
    /// In lockstep, this tick left the client with another hash than the server's.
    #[error("the client's world parts from the server's on tick {0}")]
    Desync(u64),
}

/// Fails as a malformed message unless the condition holds.
pub(crate) fn require(condition: bool, what: &'static str) -> Result<(), ProtocolError> {
    if condition { Ok(()) } else { Err(ProtocolError::Malformed(what)) }
}
