//! A damaged replay is refused or played, and never panics or takes unbounded memory.
//!
//! Under `cfg(fuzzing)` the codec neither compresses nor checks checksums, so edits reach the
//! decoders behind them.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use orebit_core::{Playback, Replay, ReplayError, ReplayWriter, compare};

static SOUND: LazyLock<Replay> = LazyLock::new(|| {
    let mut game = orebit_fuzz::start();
    let mut writer = ReplayWriter::new(game.header(), 1, true);
    writer.record(game.log());
    writer.flush();
    while !game.is_over() {
        game.step().unwrap();
        writer.record(game.log());
    }
    Replay::open(writer.finish()).unwrap()
});

fn read(file: Vec<u8>) -> Result<(), ReplayError> {
    let replay = Replay::open(file)?;
    replay.without_scripts();
    let _ = (replay.code(&[0; 32]), replay.scan(|_, _| {}), compare(&SOUND, &replay));
    let mut playback = Playback::new(&replay)?;
    while playback.step()? {
        playback.summary();
    }
    Ok(())
}

// The input is tried as a file, and as edits to a sound one: two bytes of place, and one to put there.
fuzz_target!(|bytes: &[u8]| {
    let _ = read(bytes.into());
    let mut file = SOUND.bytes().to_vec();
    let len = file.len();
    for &[low, high, byte] in bytes.as_chunks().0 {
        file[usize::from(u16::from_le_bytes([low, high])) % len] = byte;
    }
    let is_sound = file == SOUND.bytes();
    assert!(read(file).is_ok() || !is_sound);
});
