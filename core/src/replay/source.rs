//! Where a replay's bytes come from.

use std::fmt::Debug;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::error::ReplayError;

/// A replay's bytes, which are read a piece at a time and never change.
pub trait ReplaySource: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// How many bytes there are.
    fn size(&self) -> u64;

    /// Fills `into` with the bytes from `offset`. None that is asked for lies past the size.
    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()>;

    /// All the bytes, if they are in memory.
    fn as_bytes(&self) -> Option<&[u8]> {
        None
    }
}

impl ReplaySource for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        io::Read::read_exact(&mut self.get(offset as usize..).unwrap_or_default(), into)
    }

    fn as_bytes(&self) -> Option<&[u8]> {
        Some(self)
    }
}

/// `len` bytes from `offset`, or as many as there are.
pub(super) fn read_up_to(
    source: &dyn ReplaySource,
    offset: u64,
    len: usize,
) -> Result<Vec<u8>, ReplayError> {
    let mut bytes = vec![0; source.size().saturating_sub(offset).min(len as u64) as usize];
    if !bytes.is_empty() {
        let read = source.read_at(offset, &mut bytes);
        read.map_err(|error| ReplayError::Unreadable(error.to_string()))?;
    }
    Ok(bytes)
}
