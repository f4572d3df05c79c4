//! A damaged replay is refused or played, and never panics or takes unbounded memory.
//!
//! Under `cfg(fuzzing)` the codec neither compresses nor checks checksums, so edits reach the
//! decoders behind them.
#![no_main]

use std::io;
use std::sync::{Arc, LazyLock};

use libfuzzer_sys::fuzz_target;
use orebit_core::{Playback, Replay, ReplayError, ReplayWriter, Salvage, compare, find_log_end};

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

/// It has a start, a keyframe and an index.
static CLIP: LazyLock<Replay> = LazyLock::new(|| {
    let mut clip = Vec::new();
    SOUND.cut(1..=SOUND.last_tick(), true, &mut clip).unwrap();
    Replay::open(clip).unwrap()
});

fn salvage(file: &[u8]) -> Result<(), ReplayError> {
    let _ = find_log_end(&file.to_vec());
    let found = Salvage::of(Arc::new(file.to_vec()), None)?;
    found.stretches.iter().try_for_each(|stretch| stretch.write_to(&mut io::sink()))
}

fn read(file: Vec<u8>) -> Result<(), ReplayError> {
    let _ = salvage(&file);
    let replay = Replay::open_from(Arc::new(file))?;
    replay.without_scripts();
    let last = replay.last_tick();
    let _ = (Playback::seek(&replay, last), replay.write_part_with(last, &mut io::sink()));
    let _ = replay.check_all();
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
    for sound in [&SOUND, &CLIP] {
        let mut file = sound.bytes().to_vec();
        let len = file.len();
        for &[low, high, byte] in bytes.as_chunks().0 {
            file[usize::from(u16::from_le_bytes([low, high])) % len] = byte;
        }
        let is_sound = file == sound.bytes();
        assert!(read(file).is_ok() || !is_sound);
    }
});
