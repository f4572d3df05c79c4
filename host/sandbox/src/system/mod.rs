//! What ordinary toolchains expect of a system: WASI preview 1, AssemblyScript's three imports, and
//! for an interpreter, the room on its stack.
//!
//! None of it reaches the real system. Output goes to the log, time follows the tick and the fuel,
//! and there are no files.

mod assemblyscript;
mod calls;
mod clocks;
mod descriptors;

use orebit_core::{Call, Fault, FaultKind};

pub use calls::{NumberType, SystemCall};

use crate::{Guest, Memory};

/// The price of any call, before its bytes are counted.
const BASE_PRICE: u64 = 100;
/// What `random_get` costs beside that, and for each byte.
const RANDOM_PRICES: [u64; 2] = [400, 2];

/// WASI's numbers for what can go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Errno {
    Success = 0,
    BadDescriptor = 8,
    Invalid = 28,
    NotAFolder = 54,
    NotASocket = 57,
    NotSupported = 58,
    CannotSeek = 70,
}

/// All that one instance's system calls remember.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct System {
    /// How far its clock is ahead of the tick and the fuel, in nanoseconds.
    lead: u64,
    /// The latest time that it has been told.
    latest: u64,
    /// How often it has asked for random bytes.
    draws: u64,
    /// The unfinished line of standard output, and of standard error. No call leaves one.
    lines: [Vec<u8>; 2],
}

impl System {
    /// The size of its saved state.
    pub(crate) const BYTES: usize = 24;

    pub(crate) fn encode(&self) -> impl Iterator<Item = u8> {
        [self.lead, self.latest, self.draws].into_iter().flat_map(u64::to_le_bytes)
    }

    pub(crate) fn decode(bytes: &[u8; Self::BYTES]) -> Self {
        let [lead, latest, draws] =
            bytemuck::cast::<_, [[u8; 8]; 3]>(*bytes).map(u64::from_le_bytes);
        Self { lead, latest, draws, ..Self::default() }
    }

    /// Logs what a call has written without ending its line. Call it as each call ends, however it does.
    #[inline]
    pub fn end_call(&mut self, call: &mut Call) {
        for line in self.lines.iter_mut().filter(|line| !line.is_empty()) {
            call.log(&std::mem::take(line));
        }
    }

    fn random_bytes(&mut self, len: usize, call: &Call) -> Vec<u8> {
        let mut bytes = vec![0; len];
        call.fill_randomly(self.draws, &mut bytes);
        self.draws = self.draws.wrapping_add(1);
        bytes
    }
}

/// One system call under way.
struct Request<'a, 'b, M: ?Sized> {
    which: SystemCall,
    args: &'a [u64],
    guest: &'a mut Guest<'b, M>,
    system: &'a mut System,
    call: &'a mut Call,
}

impl SystemCall {
    /// Runs the call. Each argument, and any result, is the bits of a number of its type. Any past
    /// its parameters are ignored. `stack` is the global [`STACK`](orebit_meter::exports::STACK).
    pub fn serve(
        self,
        args: &[u64],
        stack: i64,
        guest: &mut Guest<impl Memory + ?Sized>,
        system: &mut System,
        call: &mut Call,
    ) -> Result<u64, Fault> {
        guest.charge(BASE_PRICE)?;
        let args = &args[..self.parameters().len()];
        let mut request = Request { which: self, args, guest, system, call };
        let errno = match self {
            Self::Abort => return Err(request.abort()?),
            Self::Trace => return request.trace().map(|()| 0),
            Self::Seed => return request.seed(),
            Self::StackLeft => return Ok(stack.cast_unsigned()),
            Self::ProcExit => {
                let text = format!("the script exited with status {}", request.word(0));
                return Err(Fault::new(FaultKind::Panic, &text));
            }
            Self::ArgsSizesGet | Self::EnvironSizesGet => {
                request.put(0, &[0; 4])?;
                request.put(1, &[0; 4])?
            }
            Self::ArgsGet | Self::EnvironGet | Self::SchedYield => Errno::Success,
            Self::ProcRaise => Errno::NotSupported,
            Self::RandomGet => request.random_get()?,
            Self::ClockResGet => request.clock_res_get()?,
            Self::ClockTimeGet => request.clock_time_get()?,
            Self::PollOneoff => request.poll_oneoff()?,
            _ => request.use_descriptor()?,
        };
        Ok(errno as u64)
    }
}

impl<M: Memory + ?Sized> Request<'_, '_, M> {
    /// An argument of 32 bits.
    fn word(&self, place: usize) -> u32 {
        self.args[place] as u32
    }

    /// So many bytes of memory, which must all be there.
    fn range(&self, start: u32, len: u64) -> Result<std::ops::Range<usize>, Fault> {
        self.guest.range(self.which.name(), start.into(), len)
    }

    /// Writes a result where an argument points.
    fn put(&mut self, place: usize, bytes: &[u8]) -> Result<Errno, Fault> {
        let range = self.range(self.word(place), bytes.len() as u64)?;
        self.guest.memory.write(range.start, bytes);
        Ok(Errno::Success)
    }

    fn draw(&mut self, len: usize) -> Result<Vec<u8>, Fault> {
        self.guest.charge(RANDOM_PRICES[0] + RANDOM_PRICES[1] * len as u64)?;
        Ok(self.system.random_bytes(len, self.call))
    }

    fn random_get(&mut self) -> Result<Errno, Fault> {
        let len = self.range(self.word(0), self.word(1).into())?.len();
        let bytes = self.draw(len)?;
        self.put(0, &bytes)
    }
}
