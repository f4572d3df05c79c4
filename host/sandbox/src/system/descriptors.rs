//! The three standard descriptors, which are all that there are. They look like a terminal, so that
//! a C library writes each line as it ends.

use orebit_core::Fault;

use super::{Errno, Request, SystemCall};
use crate::Memory;

pub(super) const STDIN: u32 = 0;
pub(super) const STDERR: u32 = 2;

const CHARACTER_DEVICE: u8 = 2;
const MAY_READ: u64 = 1 << 1;
const MAY_WRITE: u64 = 1 << 6;
const MAY_STAT: u64 = 1 << 21;
const MAY_POLL: u64 = 1 << 27;

/// A pointer and a length.
const BUFFER_BYTES: u64 = 8;
const BUFFER_PRICE: u64 = 20;
/// Past what any rules let a tick log, so a longer line would be cut anyway.
const MAX_LINE_BYTES: usize = (1 << 20) + 1;

impl<M: Memory + ?Sized> Request<'_, '_, M> {
    pub(super) fn use_descriptor(&mut self) -> Result<Errno, Fault> {
        use SystemCall::*;
        let descriptor = self.word(if self.which == PathSymlink { 2 } else { 0 });
        Ok(match self.which {
            _ if descriptor > STDERR => Errno::BadDescriptor,
            FdWrite if descriptor != STDIN => self.write(descriptor)?,
            FdRead if descriptor == STDIN => self.put(3, &[0; 4])?,
            // A C library asks for its folders until it is told this.
            FdWrite | FdRead | FdPrestatGet | FdPrestatDirName => Errno::BadDescriptor,
            FdClose => Errno::Success,
            FdFdstatGet => {
                let rights =
                    MAY_STAT | MAY_POLL | if descriptor == STDIN { MAY_READ } else { MAY_WRITE };
                self.put(
                    1,
                    [CHARACTER_DEVICE.into(), rights, 0].map(u64::to_le_bytes).as_flattened(),
                )?
            }
            FdFilestatGet => {
                let mut status = [0; 64];
                status[16] = CHARACTER_DEVICE;
                self.put(1, &status)?
            }
            FdSeek | FdTell | FdPread | FdPwrite | FdAdvise | FdAllocate => Errno::CannotSeek,
            FdSync | FdDatasync | FdFilestatSetSize => Errno::Invalid,
            FdFdstatSetFlags | FdFdstatSetRights | FdFilestatSetTimes | FdRenumber => {
                Errno::NotSupported
            }
            SockAccept | SockRecv | SockSend | SockShutdown => Errno::NotASocket,
            _ => Errno::NotAFolder,
        })
    }

    /// As for Orebit's own imports, every pointer is checked before any byte is paid for.
    fn write(&mut self, descriptor: u32) -> Result<Errno, Fault> {
        let count = u64::from(self.word(2));
        let list = self.range(self.word(1), count * BUFFER_BYTES)?;
        self.range(self.word(3), 4)?;
        self.guest.charge(count * BUFFER_PRICE)?;
        let buffer = |&pair: &[u8; BUFFER_BYTES as usize]| {
            let pair = u64::from_le_bytes(pair);
            self.range(pair as u32, pair >> 32)
        };
        let buffers: Result<Vec<_>, _> =
            self.guest.memory.read(list).as_chunks().0.iter().map(buffer).collect();
        let buffers = buffers?;
        let Ok(written) = u32::try_from(buffers.iter().map(|it| it.len() as u64).sum::<u64>())
        else {
            return Ok(Errno::Invalid);
        };
        self.guest.charge(written.into())?;
        let line = &mut self.system.lines[descriptor as usize - 1];
        for buffer in buffers {
            for piece in self.guest.memory.read(buffer).split_inclusive(|&byte| byte == b'\n') {
                if self.call.is_log_full() {
                    break;
                }
                let ended = piece.strip_suffix(b"\n");
                let text = ended.unwrap_or(piece);
                line.extend_from_slice(&text[..text.len().min(MAX_LINE_BYTES - line.len())]);
                if ended.is_some() {
                    self.call.log(line.strip_suffix(b"\r").unwrap_or(line));
                    line.clear();
                }
            }
        }
        self.put(3, &written.to_le_bytes())
    }
}
