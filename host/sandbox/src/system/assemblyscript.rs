//! The imports that AssemblyScript's runtime expects of any host.

use std::fmt::Write;

use orebit_core::Fault;

use super::Request;
use crate::Memory;

/// Formatting a float takes the host far longer than copying it.
const NUMBER_PRICE: u64 = 500;

impl<M: Memory + ?Sized> Request<'_, '_, M> {
    /// The string that an argument points to: UTF-16, just after its length in bytes.
    fn string(&mut self, place: usize) -> Result<String, Fault> {
        let start = self.word(place);
        if start == 0 {
            return Ok(String::new());
        }
        let header = self.guest.memory.read(self.range(start.wrapping_sub(4), 4)?);
        let range = self.range(start, bytemuck::pod_read_unaligned::<u32>(&header).into())?;
        self.guest.charge(range.len() as u64)?;
        let bytes = self.guest.memory.read(range);
        let units = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes);
        Ok(String::from_utf16_lossy(&units.collect::<Vec<_>>()))
    }

    /// The fault of a failed assertion, or of an error that is thrown.
    pub(super) fn abort(&mut self) -> Result<Fault, Fault> {
        let (message, file) = (self.string(0)?, self.string(1)?);
        let message = if message.is_empty() { "aborted" } else { &message };
        Ok(Fault::panic(format!("{file}:{}:{}: {message}", self.word(2), self.word(3)).as_bytes()))
    }

    /// Logs a message, and as many of five numbers as it asks for.
    pub(super) fn trace(&mut self) -> Result<(), Fault> {
        let mut line = self.string(0)?;
        let numbers = self.args[2..].iter().take(self.word(1) as usize);
        self.guest.charge(numbers.len() as u64 * NUMBER_PRICE)?;
        numbers.for_each(|&bits| write!(line, " {}", f64::from_bits(bits)).unwrap_or_default());
        self.call.log(line.as_bytes());
        Ok(())
    }

    /// A whole number for `Math.random` to start from. It takes 0 for a failure.
    pub(super) fn seed(&mut self) -> Result<u64, Fault> {
        let bits: u64 = bytemuck::pod_read_unaligned(&self.draw(8)?);
        Ok((((bits >> 11) | 1) as f64).to_bits())
    }
}
