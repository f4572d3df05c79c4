//! Messages to a stream of bytes and back. Where packets begin and end in it means nothing.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES};
use crate::error::{ProtocolError, require};

const MAGIC: [u8; 4] = *b"ORBT";
const LEN_BYTES: usize = size_of::<u32>();

/// What a client's stream starts with.
pub fn preamble() -> Vec<u8> {
    [MAGIC, crate::VERSION.to_le_bytes()].concat()
}

/// Appends a message, after its length.
pub fn encode(message: &impl Serialize, out: &mut Vec<u8>) {
    let start = out.len();
    out.extend([0; LEN_BYTES]);
    *out = postcard::to_extend(message, std::mem::take(out)).expect("every list has a length");
    let len = (out.len() - start - LEN_BYTES) as u32;
    out[start..start + LEN_BYTES].copy_from_slice(&len.to_le_bytes());
}

/// Collects a stream's bytes until they make whole messages.
#[derive(Debug)]
pub struct Decoder {
    buffer: Vec<u8>,
    /// How much of the buffer has been decoded.
    read: usize,
    limit: usize,
    wants_preamble: bool,
    version: u32,
}

impl Decoder {
    /// For what a client sends.
    pub fn of_requests() -> Self {
        Self { limit: MAX_REQUEST_BYTES, wants_preamble: true, ..Self::of_messages() }
    }

    /// For what a server sends.
    pub fn of_messages() -> Self {
        Self {
            buffer: Vec::new(),
            read: 0,
            limit: MAX_MESSAGE_BYTES,
            wants_preamble: false,
            version: 1,
        }
    }

    /// The latest version that both this end and a client speak, once a request has come.
    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn push(&mut self, bytes: &[u8]) {
        if self.read == self.buffer.len() {
            // One snapshot should not cost its size for ever.
            self.buffer.clear();
            self.buffer.shrink_to(MAX_REQUEST_BYTES);
        } else {
            self.buffer.drain(..self.read);
        }
        self.read = 0;
        self.buffer.extend_from_slice(bytes);
    }

    /// The next message, if it is whole. One that is too long is refused by its length alone.
    pub fn pop<T: DeserializeOwned>(&mut self) -> Result<Option<T>, ProtocolError> {
        if self.wants_preamble {
            let Some((magic, rest)) = self.buffer.split_first_chunk() else { return Ok(None) };
            if *magic != MAGIC {
                return Err(ProtocolError::Foreign);
            }
            match rest.first_chunk().copied().map(u32::from_le_bytes) {
                None => return Ok(None),
                Some(0) => return Err(ProtocolError::Foreign),
                Some(offered) => self.version = offered.min(crate::VERSION),
            }
            self.wants_preamble = false;
            self.read = MAGIC.len() + size_of::<u32>();
        }
        let Some((len, rest)) = self.buffer[self.read..].split_first_chunk() else {
            return Ok(None);
        };
        let len = u32::from_le_bytes(*len) as usize;
        if len > self.limit {
            return Err(ProtocolError::TooLarge(self.limit));
        }
        let Some(bytes) = rest.get(..len) else { return Ok(None) };
        let (message, stray) = postcard::take_from_bytes(bytes)
            .or(Err(ProtocolError::Malformed("it cannot be decoded")))?;
        require(stray.is_empty(), "it has stray bytes")?;
        self.read += LEN_BYTES + len;
        Ok(Some(message))
    }
}
