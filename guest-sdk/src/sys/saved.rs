//! The SDK's own part of a linked script's saved state: lists of plain records, one after another.

use bytemuck::Pod;

#[derive(Default)]
pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn one<T: Pod>(&mut self, value: T) {
        self.0.extend_from_slice(bytemuck::bytes_of(&value));
    }

    pub fn list<T: Pod>(&mut self, list: &[T]) {
        self.one(size_of_val(list) as u64);
        self.0.extend_from_slice(bytemuck::cast_slice(list));
    }
}

/// Reads in the order in which a [`Writer`] wrote.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub const DAMAGED: &'static str = "its saved state is damaged, or is another script's";

    pub fn one<T: Pod>(&mut self) -> Option<T> {
        self.0.split_off(..size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let len = self.one::<u64>()?.try_into().ok()?;
        self.0.split_off(..len)
    }

    pub fn list<T: Pod>(&mut self) -> Option<impl Iterator<Item = T> + use<'a, T>> {
        Some(self.bytes()?.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned))
    }
}
