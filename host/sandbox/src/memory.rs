//! How the host reaches a guest's memory.

use std::borrow::Cow;
use std::ops::Range;

/// The name under which a script exports its memory.
pub const MEMORY: &str = "memory";

/// An instance's memory. A native engine lends it as a slice, but a browser can only copy to and
/// from it. The sandbox checks every range against [`Memory::size`] before it asks.
pub trait Memory {
    /// How many bytes it has.
    fn size(&self) -> usize;

    /// The bytes in a range.
    fn read(&self, range: Range<usize>) -> Cow<'_, [u8]>;

    /// Overwrites the bytes from `start` on.
    fn write(&mut self, start: usize, bytes: &[u8]);
}

impl Memory for [u8] {
    #[inline]
    fn size(&self) -> usize {
        self.len()
    }

    #[inline]
    fn read(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        Cow::Borrowed(&self[range])
    }

    #[inline]
    fn write(&mut self, start: usize, bytes: &[u8]) {
        self[start..][..bytes.len()].copy_from_slice(bytes);
    }
}
