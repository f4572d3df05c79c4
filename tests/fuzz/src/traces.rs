//! A live bot's trace, as `orebit debug` reads it.

use std::sync::LazyLock;

use orebit_core::abi::{Entry, Seat};
use orebit_core::{Call, Code, Entrant, HostError, Script, Stop, Trace, TracePlayback};
use orebit_meter::Outline;
use orebit_sandbox::State;

use crate::inputs::forged;
use crate::stage::{self, Cast};

/// The magic number and the version.
const PREAMBLE_BYTES: usize = 12;
/// It has a page of memory, and one mutable global.
const MODULE: &[u8] = b"\0asm\x01\0\0\0\x05\x03\x01\0\x01\x06\x06\x01\x7f\x01\x41\0\x0b";

/// The stage's bot, with a module and saved memory as a sandboxed one has.
struct Traced;

impl Script for Traced {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        call.observation();
        Cast.run(entry, call)
    }

    fn reset(&mut self) {}

    fn save(&mut self) -> Option<Vec<u8>> {
        let (hash, outline) = (Code::new(MODULE).hash(), Outline::read(MODULE).unwrap());
        let mut memory = vec![0; 1 << 16];
        memory[0] = 1;
        Some(State::encode(hash, &outline, [7].into_iter(), &Default::default(), &memory[..]))
    }

    fn restore(&mut self, state: &[u8]) -> Result<(), HostError> {
        let state =
            State::decode(Code::new(MODULE).hash(), &Outline::read(MODULE).unwrap(), state)?;
        state.fill(&mut vec![0; 1 << 16][..]);
        Ok(())
    }

    fn code(&self) -> Option<Code> {
        Some(Code::new(MODULE))
    }
}

/// It has a run from saved memory to a fault, and a fresh one.
static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut game = stage::start_with(|| Box::new(Traced));
    game.step().unwrap();
    game.start_trace(Seat(1));
    while !game.is_over() {
        game.step().unwrap();
    }
    game.trace(Seat(1), 1).unwrap()
});

/// Gives how many runs it played.
fn play(file: &[u8]) -> Option<usize> {
    let trace = Trace::open(file, 1).ok()?;
    for run in trace.runs() {
        let _ = (trace.seat(), run.ticks(), run.fault());
        let bot = Entrant::recorded(&run.script(), Box::new(Traced));
        let mut playback = TracePlayback::new(&trace, run, bot).ok()??;
        while playback.step().ok()?.is_some() {}
    }
    Some(trace.runs().len())
}

/// The input is tried as a file, and as edits to a sound one.
pub fn traces(bytes: &[u8]) {
    play(bytes);
    let (preamble, archive) = SOUND.split_at(PREAMBLE_BYTES);
    let runs = play(&[preamble, &forged(archive, "trace", bytes)].concat());
    assert!(runs == Some(2) || !bytes.is_empty());
}
