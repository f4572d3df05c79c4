//! What is saved of a damaged replay, and where a damaged log is carried on from.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use orebit_core::*;

use crate::forging::*;
use crate::keyframes::{KEYFRAME, LAST, LONG, TICKS, assert_is_of_the_match};
use crate::matches::{start, steady};

fn spoiled(bytes: &[u8], range: Range<usize>, with: u8) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[range].fill(with);
    bytes
}

/// Checks all that is saved, and gives its ticks.
fn saved(bytes: Vec<u8>) -> Vec<RangeInclusive<u64>> {
    let found = Salvage::of(Arc::new(bytes), None).unwrap();
    assert_eq!(found.last_tick, LAST);
    let check = |stretch: &Stretch| {
        let mut bytes = Vec::new();
        stretch.write_to(&mut bytes).unwrap();
        let replay = Replay::open(bytes).unwrap();
        assert_eq!(
            replay.check_whole().map(|()| replay.first_tick()..=replay.last_tick()),
            Ok(stretch.ticks())
        );
        assert_is_of_the_match(&replay);
        stretch.ticks()
    };
    found.stretches.iter().map(check).collect()
}

#[test]
fn a_sound_replay_is_saved_as_it_is() {
    let found = Salvage::of(Arc::new(LONG.bytes.clone()), None).unwrap();
    let mut bytes = Vec::new();
    found.stretches[0].write_to(&mut bytes).unwrap();
    assert!(bytes == LONG.bytes && found.damage.is_empty() && found.last_tick == LAST);
}

#[test]
fn damage_costs_only_the_ticks_up_to_the_next_keyframe() {
    let keyframes = places(&LONG.bytes, KEYFRAME);
    let tick_chunks = places(&LONG.bytes, TICKS);
    let mut start = PREAMBLE + chunks(&LONG.bytes)[0].len();
    for chunk in &chunks(&LONG.bytes)[1..] {
        let ticks_before = |offset: usize| -> u64 {
            let earlier = tick_chunks.iter().filter(|it| it.start < offset);
            earlier
                .map(|it| {
                    u64::from(LONG.bytes[it.start + 4]) + 256 * u64::from(LONG.bytes[it.start + 5])
                })
                .sum()
        };
        let expected: Vec<_> = if chunk[0] == TICKS {
            let next = keyframes.iter().find(|it| it.start > start);
            let before = ticks_before(start).checked_sub(1).map(|last| 0..=last);
            before.into_iter().chain(next.map(|it| ticks_before(it.start)..=LAST)).collect()
        } else {
            vec![0..=LAST]
        };
        let end = start + chunk.len();
        for (range, with) in [(start + 8..start + 18, 0xab), (end - 10..end, 0xcd), (start..end, 0)]
        {
            assert_eq!(saved(spoiled(&LONG.bytes, range.clone(), with)), expected, "{range:?}");
        }
        start = end;
    }
}

#[test]
fn a_file_that_has_lost_its_first_keyframe_can_follow_the_one_before() {
    let whole = Replay::open(LONG.bytes.clone()).unwrap();
    let [first, second] = [0..=99, 100..=LAST].map(|ticks| {
        let mut bytes = Vec::new();
        whole.cut(ticks, true, &mut bytes).map(|()| bytes).unwrap()
    });
    let keyframe = places(&second, KEYFRAME).remove(0);
    for range in [keyframe.end - 10..keyframe.end, places(&second, 11)[0].start..keyframe.end] {
        let found = Salvage::of(Arc::new(spoiled(&second, range, 0xee)), None).unwrap();
        let mut stretch = Salvage::of(Arc::new(first.clone()), None).unwrap().stretches.remove(0);
        assert!(found.damage.len() == 1 && stretch.join(found.sequel.unwrap()).is_none());
        assert_eq!(stretch.ticks().end() + 1..=LAST, found.stretches[0].ticks());
        let mut bytes = Vec::new();
        stretch.write_to(&mut bytes).unwrap();
        assert_is_of_the_match(&Replay::open(bytes).unwrap());
    }
}

/// Each read to its end from each of its parts, this would take minutes.
#[test]
fn a_keyframe_of_countless_parts_is_read_once() {
    let bytes = forged(&LONG.bytes, |chunks| {
        let mut empty = vec![0; FRAME];
        empty[0] = KEYFRAME;
        chunks.splice(1..1, vec![empty; 200_000]);
    });
    assert_eq!(saved(bytes), [0..=LAST]);
}

#[test]
fn a_lost_header_is_taken_from_a_relative() {
    let headless = Arc::new(spoiled(&LONG.bytes, 0..60, 0));
    assert_eq!(Salvage::of(headless.clone(), None).err(), Some(ReplayError::NotAReplay));
    let relative = Salvage::of(Arc::new(LONG.bytes.clone()), None).unwrap();
    let found = Salvage::of(headless, Some(&relative)).unwrap();
    assert_eq!((found.damage, found.stretches[0].ticks()), (vec![0], 0..=LAST));
}

/// A log of five writes, each of two chunks of ticks, and where each write starts.
fn log(with_marks: bool) -> (Vec<u8>, Vec<usize>) {
    let mut game = start(steady(), 100);
    let mut writer = ReplayWriter::new(game.header(), 1, true);
    let (mut log, mut starts) = (Vec::new(), Vec::new());
    for write in 0..5 {
        starts.push(log.len());
        if with_marks && write > 0 {
            log.extend(write_mark(log.len() as u64));
        }
        for _ in 0..2 {
            writer.record(game.log());
            writer.flush();
            game.step().unwrap();
        }
        log.extend(writer.take_bytes());
    }
    (log, starts)
}

#[test]
fn only_damage_in_the_last_write_is_taken_for_a_torn_one() {
    let (log, starts) = log(true);
    let ends: Vec<u64> = places(&log, TICKS).iter().map(|it| it.end as u64).collect();
    assert_eq!(
        find_log_end(&log),
        Ok(LogEnd { kept: log.len() as u64, is_damaged: false, is_unfinished: false })
    );
    for at in PREAMBLE..log.len() {
        let found = find_log_end(&spoiled(&log, at..at + 1, !log[at]));
        if at < starts[4] {
            assert!(matches!(found, Err(ReplayError::Damaged(_))), "{at}: {found:?}");
        } else {
            let kept = *ends.iter().rfind(|&&end| end <= at as u64).unwrap();
            assert_eq!(found, Ok(LogEnd { kept, is_damaged: true, is_unfinished: false }), "{at}");
        }
    }
    // An old copy of a mark is no sign of a later write.
    let stale =
        [&spoiled(&log, log.len() - 9..log.len(), 7)[..], &write_mark(starts[1] as u64)].concat();
    assert_eq!(find_log_end(&stale).map(|end| end.kept), Ok(ends[8]));
}

#[test]
fn without_marks_only_the_last_chunk_of_ticks_can_be_torn() {
    let (log, _) = log(false);
    let [.., before, last] = &places(&log, TICKS)[..] else { panic!() };
    let found = find_log_end(&spoiled(&log, last.start + 40..last.start + 50, 0xee));
    assert_eq!(
        found,
        Ok(LogEnd { kept: before.end as u64, is_damaged: true, is_unfinished: false })
    );
    assert!(find_log_end(&spoiled(&log, before.start + 40..before.start + 50, 0xee)).is_err());
}
