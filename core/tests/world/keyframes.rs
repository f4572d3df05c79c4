//! Long replays: their keyframes and index, and the clips, parts and chains that are made of them.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use orebit_core::abi::*;
use orebit_core::*;

use crate::forging::*;
use crate::matches::{level, start, steady, walker};
use crate::scripts::*;

pub const TICKS: u8 = 2;
pub const KEYFRAME: u8 = 8;
const INDEX: u8 = 10;
pub const LAST: u64 = 690;

fn faulty() -> Box<dyn Script> {
    walker(
        |_, tick, _| if tick % 97 == 50 { Err(Fault::panic(b"it broke").into()) } else { Ok(()) },
    )
}

/// Plays a tick with enough work for a keyframe in every hundred or so.
fn heavy_step(game: &mut Match) {
    let mut nodes = vec![Node::despawn(EntityId(1)); 1500];
    nodes.push(Node::score(Seat(1), game.world().tick() as i32));
    game.submit(Sender::Operator, Queue::Tick, Command::bundle(nodes).nodes()).unwrap();
    match game.world().tick() {
        420 => game.load(Seat(2), Entrant::new("other", steady()).param("a", "b")).unwrap(),
        500 => game.join(Seat(3), Entrant::unscripted("late")).unwrap(),
        _ => {}
    }
    game.step().unwrap();
}

pub struct Long {
    pub bytes: Vec<u8>,
    bare: Vec<u8>,
    /// After each tick.
    pub summaries: Vec<Summary>,
}

pub static LONG: LazyLock<Long> = LazyLock::new(|| {
    let mut game = start(faulty(), LAST);
    let mut writers = [true, false].map(|scripts| ReplayWriter::new(game.header(), 1, scripts));
    let mut summaries = Vec::new();
    loop {
        writers.iter_mut().for_each(|writer| writer.record_match(&game).unwrap());
        summaries.push(game.summary());
        if game.is_over() {
            let [bytes, bare] = writers.map(ReplayWriter::finish);
            return Long { bytes, bare, summaries };
        }
        heavy_step(&mut game);
    }
});

fn long() -> Replay {
    Replay::open(LONG.bytes.clone()).unwrap()
}

/// Checks a replay from its first tick to its last, and that each tick is the long match's.
#[track_caller]
pub fn assert_is_of_the_match(replay: &Replay) {
    let mut playback = Playback::new(replay).unwrap();
    for tick in replay.first_tick()..=replay.last_tick() {
        assert!(playback.step().unwrap());
        assert_eq!(playback.world().hash(), LONG.summaries[tick as usize].hash);
    }
    assert_eq!((playback.step(), replay.check_all()), (Ok(false), Ok(())));
}

fn verify(bytes: Vec<u8>) -> Result<(), ReplayError> {
    let replay = Replay::open(bytes)?;
    Playback::new(&replay)?.play_to(replay.last_tick())
}

#[derive(Debug)]
struct Counted(Vec<u8>, AtomicU64);

impl ReplaySource for Counted {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        self.1.fetch_min(if offset < 2000 { u64::MAX } else { offset }, Ordering::Relaxed);
        self.0.read_at(offset, into)
    }
}

#[test]
fn a_short_match_has_neither_keyframes_nor_an_index() {
    let mut game = start(steady(), 600);
    let mut writer = ReplayWriter::new(game.header(), 1, true);
    writer.record_match(&game).unwrap();
    while game.step().is_ok() {
        writer.record_match(&game).unwrap();
    }
    assert!(writer.finish() == record(&mut start(steady(), 600), |_| {}).0);
}

#[test]
fn a_seek_gives_what_playing_from_the_start_does_with_or_without_an_index() {
    assert!(places(&LONG.bytes, KEYFRAME).len() >= 4);
    let index = places(&LONG.bytes, INDEX).pop().unwrap();
    for replay in [long(), Replay::open(LONG.bytes[..index.start].into()).unwrap()] {
        let mut played = Playback::new(&replay).unwrap();
        for tick in 0..=LAST {
            played.step().unwrap();
            assert_eq!(played.summary(), LONG.summaries[tick as usize]);
            if tick % 41 == 0 || tick == LAST {
                let sought = Playback::seek(&replay, tick).unwrap();
                assert_eq!(sought.summary(), played.summary());
                assert_eq!(sought.world().events(), played.world().events());
            }
        }
    }
    assert_eq!(LONG.summaries[LAST as usize].players[0].faults[0].fault.message, "it broke");
}

#[test]
fn a_seek_near_the_end_reads_only_the_files_head_and_tail() {
    let source = Arc::new(Counted(LONG.bytes.clone(), u64::MAX.into()));
    Playback::seek(&Replay::open_from(source.clone()).unwrap(), LAST).unwrap();
    let keyframes = places(&LONG.bytes, KEYFRAME);
    assert!(source.1.load(Ordering::Relaxed) >= keyframes[keyframes.len() - 2].end as u64);
}

#[test]
fn leaving_the_scripts_out_afterwards_gives_the_same_bytes_and_no_text() {
    assert!(long().without_scripts() == LONG.bare);
    let summary =
        Playback::seek(&Replay::open(LONG.bare.clone()).unwrap(), LAST).unwrap().summary();
    assert!(summary.players[0].faults.iter().map(|it| it.fault.message.len()).eq([0; 7]));
}

/// The long replay without its index, with a change in its second keyframe.
fn with_forged_keyframe(change: impl FnOnce(&mut Vec<u8>, &[Vec<u8>])) -> (Vec<u8>, u64) {
    let mut tick = 0;
    let bytes = forged(&LONG.bytes, |chunks| {
        chunks.retain(|chunk| chunk[0] != INDEX);
        let keyframes: Vec<_> =
            chunks.iter().filter(|chunk| chunk[0] == KEYFRAME).cloned().collect();
        let place = chunks.iter().position(|chunk| *chunk == keyframes[1]).unwrap();
        tick =
            chunks[..place].iter().map(|it| u64::from(it[4]) + 256 * u64::from(it[5])).sum::<u64>()
                - 1;
        change(&mut chunks[place], &keyframes);
    });
    (bytes, tick)
}

#[test]
fn a_keyframe_of_another_state_fails_a_seek_and_a_playback_at_its_tick() {
    let (bytes, tick) = with_forged_keyframe(|keyframe, all| keyframe.clone_from(&all[0]));
    let replay = Replay::open(bytes.clone()).unwrap();
    for result in [Playback::seek(&replay, tick + 1).map(drop), verify(bytes)] {
        let Err(ReplayError::Mismatch(found)) = result else { panic!("{result:?}") };
        assert!(found.tick == tick && found.what.contains("keyframe has another state"), "{found}");
    }
    assert!(Playback::seek(&replay, tick).is_ok() && Playback::seek(&replay, LAST).is_ok());
}

#[test]
fn a_keyframe_with_another_name_or_script_fails_a_playback() {
    for (old, new) in [(b"first", b"fir5t"), (b"other", b"0ther")] {
        let (bytes, tick) = with_forged_keyframe(|keyframe, _| patch(keyframe, old, new));
        let error = verify(bytes).unwrap_err().to_string();
        assert_eq!(
            error,
            format!("tick {tick}: its keyframe has other names or totals than the log")
        );
    }
}

#[test]
fn no_change_to_the_index_or_the_end_goes_unnoticed_or_panics() {
    let count = chunks(&LONG.bytes).len();
    for place in [count - 2, count - 1] {
        for at in FRAME..chunks(&LONG.bytes)[place].len() {
            let bytes = forged(&LONG.bytes, |chunks| chunks[place][at] ^= 0x41);
            let replay = Replay::open_from(Arc::new(bytes));
            let sought = replay.clone().and_then(|it| Playback::seek(&it, LAST));
            // The index's own offset, or the offset of an empty list, changes nothing that is read.
            if let Ok(sought) = sought
                && replay.is_ok_and(|it| it.check_all().is_ok())
            {
                assert_eq!(sought.summary(), LONG.summaries[LAST as usize], "byte {at}");
            }
        }
    }
    let early = forged(&LONG.bytes, |chunks| {
        let first = (places(&LONG.bytes, KEYFRAME)[0].start as u64).to_le_bytes();
        patch(&mut chunks[count - 2], &first, &12u64.to_le_bytes());
    });
    assert!(verify(early).unwrap_err().to_string().contains("its index is not that of its chunks"));
}

fn cut(replay: &Replay, ticks: std::ops::RangeInclusive<u64>) -> Replay {
    let mut bytes = Vec::new();
    replay.cut(ticks, true, &mut bytes).unwrap();
    Replay::open(bytes).unwrap()
}

#[test]
fn a_clip_plays_by_itself_with_the_totals_of_the_whole() {
    for (from, to) in [(0, 0), (1, 1), (0, 400), (333, 600), (LAST, LAST), (5, LAST)] {
        let clip = cut(&long(), from..=to);
        assert_eq!((clip.first_tick(), clip.last_tick(), clip.check_whole()), (from, to, Ok(())));
        assert_is_of_the_match(&clip);
        assert_eq!(Playback::seek(&clip, to).unwrap().summary(), LONG.summaries[to as usize]);
    }
    let clip = cut(&cut(&long(), 333..=600), 400..=450);
    assert_is_of_the_match(&clip);
    let early = Playback::seek(&clip, 399).unwrap_err().to_string();
    assert_eq!(early, "there is no tick 399: the first tick is 400");
    assert_eq!(clip.interventions().unwrap()[&Seat(2)].script_changes, 1);
    assert_eq!(compare(&cut(&long(), 0..=450), &clip), Ok(None));
}

#[test]
fn only_a_clip_from_the_start_can_be_rerun() {
    let find = |seat: Seat| [level, faulty, steady][seat.index()]();
    assert_eq!(rerun(cut(&long(), 0..=400).bytes(), find).as_ref(), Ok(&LONG.summaries[400]));
    let clip = cut(&long(), 1..=400);
    assert_eq!(rerun(clip.bytes(), find), Err(ReplayError::StartsLate(1)));
    let shadow = Shadow::new(&clip, Seat(1), |_| Ok(Entrant::new("bot", steady())));
    assert_eq!(shadow.err(), Some(ReplayError::StartsLate(1)));
}

fn parts_of(replay: &Replay) -> Vec<Replay> {
    let part = |tick| {
        let mut bytes = Vec::new();
        replay.write_part_with(tick, &mut bytes).ok().map(|()| Replay::open(bytes).unwrap())
    };
    std::iter::successors(part(replay.first_tick()), |last| part(last.last_tick() + 1)).collect()
}

#[test]
fn a_replays_parts_play_alone_and_one_after_another() {
    let parts = parts_of(&long());
    assert_eq!(parts.len(), places(&LONG.bytes, KEYFRAME).len() + 1);
    parts.iter().for_each(assert_is_of_the_match);
    let mut playback = Playback::new(&parts[0]).unwrap();
    assert!(playback.clone().carry_on_in(&parts[2]).is_err());
    for part in &parts {
        playback.carry_on_in(part).unwrap();
        playback.play_to(part.last_tick()).unwrap();
    }
    assert_eq!(playback.summary(), LONG.summaries[LAST as usize]);
}

fn chain(files: &[Replay]) -> Replay {
    let (last, earlier) = files.split_last().unwrap();
    let file = |it: &Replay| {
        EarlierFile::new(
            format!("from-{}", it.first_tick()),
            it.first_tick(),
            Arc::new(it.bytes().to_vec()),
        )
    };
    last.preceded_by(earlier.iter().map(file).collect())
}

#[test]
fn a_chain_of_files_is_one_replay() {
    let files = [0..=99, 100..=100, 101..=560, 561..=LAST].map(|ticks| cut(&long(), ticks));
    for first in 0..files.len() {
        let whole = chain(&files[first..]);
        assert_eq!((whole.first_tick(), whole.last_tick()), (files[first].first_tick(), LAST));
        assert_is_of_the_match(&whole);
        assert_is_of_the_match(&Replay::open(whole.bytes().into()).unwrap());
        parts_of(&whole).iter().for_each(assert_is_of_the_match);
    }
    let whole = chain(&files);
    for tick in [0, 99, 100, 101, 560, 561] {
        assert_eq!(Playback::seek(&whole, tick).unwrap().summary(), LONG.summaries[tick as usize]);
    }
    let mut playback = Playback::seek(&whole, 100).unwrap();
    playback = Playback::resume(&whole, &playback.checkpoint(None)).unwrap();
    playback.play_to(LAST).unwrap();
}

#[test]
fn a_chain_with_a_gap_or_a_strangers_file_says_so() {
    let files = [0..=99, 200..=299, 300..=LAST].map(|ticks| cut(&long(), ticks));
    let error = chain(&files).check_all().unwrap_err().to_string();
    assert!(error.ends_with("ticks 100 to 199 are missing"), "{error}");
    assert!(Playback::seek(&chain(&files), 250).is_ok());

    let other = Replay::open(record(&mut start(steady(), LAST), |_| {}).0).unwrap();
    let mixed = chain(&[cut(&other, 0..=299), files[2].clone()]);
    let error = Playback::new(&mixed).unwrap().play_to(LAST).unwrap_err().to_string();
    assert_eq!(error, "tick 299: its keyframe has another state than the log leads to");
    let shorter = Replay::open(record(&mut start(steady(), 299), |_| {}).0).unwrap();
    let error = chain(&[shorter, files[2].clone()]).check_all().unwrap_err().to_string();
    assert!(error.ends_with("from-0 does not belong to it"), "{error}");
}

#[test]
fn a_rewind_takes_back_the_keyframes_that_it_passes() {
    let (mut game, mut writer) = crate::rewinding::start();
    let mut history = vec![(game.snapshot().unwrap(), game.world().hash())];
    for (ticks, back, mark) in [(500, 200, 1), (300, 1, 2), (100, 150, 3), (200, 0, 4)] {
        for _ in 0..ticks {
            let nodes = Command::bundle(vec![Node::score(Seat(1), mark); 1500]);
            game.submit(Sender::Operator, Queue::Tick, nodes.nodes()).unwrap();
            game.step().unwrap();
            writer.record_match(&game).unwrap();
            history.push((game.snapshot().unwrap(), game.world().hash()));
        }
        history.truncate(history.len() - back);
        game.rewind(&history.last().unwrap().0).unwrap();
    }
    let bytes = writer.finish();
    assert!(places(&bytes, KEYFRAME).len() >= 4 && places(&bytes, 7).len() >= 2);
    assert_eq!(replayed_hashes(&bytes), Ok(history.iter().map(|it| it.1).collect()));
    let replay = Replay::open(bytes).unwrap();
    for tick in (0..history.len()).step_by(23) {
        assert_eq!(Playback::seek(&replay, tick as u64).unwrap().world().hash(), history[tick].1);
    }
    for part in parts_of(&replay) {
        let last = Playback::seek(&part, part.last_tick()).unwrap();
        assert_eq!(last.world().hash(), history[part.last_tick() as usize].1);
    }
}
