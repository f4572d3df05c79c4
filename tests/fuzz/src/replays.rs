//! A damaged replay is refused or played, and never takes unbounded memory.
//!
//! Under `cfg(fuzzing)` the codec neither compresses nor checks checksums, and a saved world may
//! have any hash. So edits reach the decoders behind those checks, as a forger's would.

use std::io;
use std::sync::{Arc, LazyLock};

use orebit_core::abi::{Command, Dir, Node, Queue, Seat};
use orebit_core::{
    EarlierFile, Playback, Replay, ReplayError, ReplayWriter, Rerun, Salvage, Sender, World,
    compare, find_log_end, write_mark,
};

use crate::inputs::{edited, forged};
use crate::stage::{self, Cast};

static SOUND: LazyLock<Replay> = LazyLock::new(|| {
    let mut game = stage::start();
    let mut writer = ReplayWriter::new(game.header(), 1, true);
    writer.record(game.log());
    writer.flush();
    while !game.is_over() {
        game.step().unwrap();
        writer.record(game.log());
    }
    Replay::open(writer.finish()).unwrap()
});

/// It has a start, a keyframe with faults' texts, and an index.
static CLIP: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut clip = Vec::new();
    SOUND.cut(4..=SOUND.last_tick(), true, &mut clip).unwrap();
    clip
});

static SAVED_WORLD: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut game = stage::start();
    let id = game.world().owned_by(Seat(1)).next().unwrap().id;
    let waiting = Command::repeat(3, Node::go(id, Dir::South));
    game.submit(Sender::Console(Seat(1)), Queue::Tick, waiting.nodes()).unwrap();
    game.step().unwrap();
    game.world().snapshot()
});

const TICKS_OF_A_SEGMENT: u64 = 2;

/// Three segments as a server writes them, with a mark before each write.
static CHAIN: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let mut game = stage::start();
    let mut writer = ReplayWriter::new(game.header(), 1, true).without_index();
    let (mut files, mut file) = (Vec::new(), Vec::new());
    loop {
        writer.record(game.log());
        writer.flush();
        file.extend(writer.take_bytes());
        file.extend(write_mark(file.len() as u64));
        if game.world().next_tick().is_multiple_of(TICKS_OF_A_SEGMENT) {
            let next = ReplayWriter::following("earlier", &game, 1, true).without_index();
            file.extend(std::mem::replace(&mut writer, next).finish());
            files.push(std::mem::take(&mut file));
        }
        if files.len() == 3 {
            return files;
        }
        game.step().unwrap();
    }
});

fn salvage(files: &[&[u8]]) -> Result<(), ReplayError> {
    let mut earlier: Option<Salvage> = None;
    for file in files {
        let _ = find_log_end(&file.to_vec());
        let mut found = Salvage::of(Arc::new(file.to_vec()), earlier.as_ref())?;
        let last = earlier.as_mut().and_then(|it| it.stretches.last_mut());
        if let Some((last, sequel)) = last.zip(found.sequel.take()) {
            last.join(sequel);
            last.write_to(&mut io::sink())?;
        }
        found.stretches.iter().try_for_each(|stretch| stretch.write_to(&mut io::sink()))?;
        earlier = Some(found);
    }
    Ok(())
}

fn read(replay: &Replay) -> Result<(), ReplayError> {
    replay.without_scripts();
    let last = replay.last_tick();
    replay.ticks_of_part_with(last / 2);
    let _ = (Playback::seek(replay, last), replay.write_part_with(last, &mut io::sink()));
    let _ = (replay.check_all(), replay.cut(last..=last, true, &mut io::sink()));
    let _ = (replay.code(&[0; 32]), replay.scan(|_, _| {}), compare(&SOUND, replay));
    let mut playback = Playback::new(replay)?;
    while playback.step()? {
        playback.summary();
    }
    Ok(())
}

fn read_file(file: Vec<u8>) -> Result<Replay, ReplayError> {
    let _ = salvage(&[&file]);
    let replay = Replay::open_from(Arc::new(file))?;
    read(&replay).map(|()| replay)
}

fn rerun(replay: &Replay) -> Result<(), ReplayError> {
    let mut rerun = Rerun::new(replay, |_, _| Ok(Box::new(Cast)))?;
    while rerun.step(&mut ())? {}
    Ok(())
}

/// The input is tried as a file, and as edits to a sound one.
pub fn replay(bytes: &[u8]) {
    let _ = read_file(bytes.into());
    let result = read_file(edited(SOUND.bytes(), bytes)).and_then(|replay| rerun(&replay));
    assert!(result.is_ok() || !bytes.is_empty(), "{result:?}");
}

/// The input is edits to a file with a keyframe and an index, and to a keyframe's world.
pub fn keyframes(bytes: &[u8]) {
    let is_read = read_file(edited(&CLIP, bytes)).is_ok();
    let world = World::restore(&forged(&SAVED_WORLD, "world 2", bytes));
    assert!((is_read && world.is_ok()) || !bytes.is_empty());
    let Ok(mut world) = world else { return };
    stage::play_every_action(&mut world);
    World::restore(&world.snapshot()).expect("a world can restore what it saved");
}

/// The first byte chooses a segment of a chain, and the second how much of its end is lost. The
/// rest is edits to it.
pub fn segments(bytes: &[u8]) {
    let (&[which, lost], edits) = bytes.split_first_chunk().unwrap_or((&[0, 0], &[]));
    let mut files = CHAIN.clone();
    let damaged = &mut files[usize::from(which) % CHAIN.len()];
    *damaged = edited(damaged, edits);
    damaged.truncate(damaged.len().saturating_sub(lost.into()));
    let _ = Replay::open_to_append(damaged.clone());
    let salvaged = salvage(&files.iter().map(Vec::as_slice).collect::<Vec<_>>());

    let newest = Replay::open_from(Arc::new(files.pop().unwrap()));
    let earlier = files.into_iter().zip(0..).map(|(file, number)| {
        EarlierFile::new("earlier".into(), number * TICKS_OF_A_SEGMENT, Arc::new(file))
    });
    let result = newest.and_then(|newest| read(&newest.preceded_by(earlier.collect())));
    assert!(result.and(salvaged).is_ok() || !bytes.is_empty());
}
