//! What a script can ask of its host: WASI's calls, and Orebit's own imports.

use orebit_core::abi::{Entry, Seat};
use orebit_core::{Call, Entrant, Script, Stop};
use orebit_sandbox::{Guest, Import, NumberType, System, SystemCall};

use crate::inputs::pieces;
use crate::stage::{self, Cast};

const MEMORY_BYTES: usize = 256;
const FUEL: i64 = 100_000;
/// A byte is an argument by itself, but for the last few, which stand for these.
const LARGE: [u64; 6] = [1 << 16, (1 << 31) - 1, 1 << 31, (1 << 32) - 1, 1 << 63, u64::MAX];

/// The input's first piece is its memory. Each later one is a call: which, and then its arguments.
struct Caller {
    input: Vec<u8>,
    system: System,
}

fn argument(bytes: &[u8], place: usize) -> u64 {
    let byte = bytes.get(place).copied().unwrap_or(0);
    LARGE.get(usize::from(u8::MAX - byte)).copied().unwrap_or(byte.into())
}

impl Script for Caller {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        if !matches!(entry, Entry::Tick | Entry::Animate | Entry::Resolve) {
            return Cast.run(entry, call);
        }
        let mut pieces = pieces(&self.input);
        let mut memory = pieces.next().unwrap_or_default().to_vec();
        memory.resize(MEMORY_BYTES, 0);
        for (&which, args) in pieces.filter_map(<[u8]>::split_first) {
            let mut guest = Guest { memory: &mut memory[..], fuel: FUEL };
            if let Some(system_call) = SystemCall::ALL.get(usize::from(which)) {
                let types = system_call.parameters().iter().enumerate();
                let args = types.map(|(place, number)| match number {
                    NumberType::I32 => argument(args, place) & u64::from(u32::MAX),
                    _ => argument(args, place),
                });
                let args: Vec<_> = args.collect();
                let _ = system_call.serve(&args, 0, &mut guest, &mut self.system, call);
            } else {
                let import = Import::ALL[usize::from(which / 2) % Import::ALL.len()];
                let args = [0, 1, 2, 3].map(|place| argument(args, place) as i32);
                let _ = import.serve(1 + u32::from(which % 2), args, &mut guest, call);
            }
            assert!(guest.fuel < FUEL, "a call was free");
        }
        self.system.end_call(call);
        Ok(())
    }

    fn reset(&mut self) {}
}

/// Any calls, from bots and from the level, are answered or are faults.
pub fn system(bytes: &[u8]) {
    let caller = || -> Box<dyn Script> {
        Box::new(Caller { input: bytes.into(), system: System::default() })
    };
    let mut game = stage::start_with(caller);
    game.load(Seat::LEVEL, Entrant::new("fuzz", caller())).unwrap();
    for _ in 0..2 {
        if !game.is_over() {
            game.step().unwrap();
        }
    }
}
