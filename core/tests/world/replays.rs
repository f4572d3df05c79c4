//! Replay files that are cut off, damaged, forged or from the future.

use orebit_core::abi::*;
use orebit_core::*;

use crate::forging::*;
use crate::matches::{start, steady};
use crate::scripts::*;

fn sample() -> (Vec<u8>, Vec<u64>) {
    record(&mut start(steady(), 600), |_| {})
}

#[track_caller]
fn assert_fails(bytes: &[u8], expected: &str) {
    let error = replayed_hashes(bytes).unwrap_err().to_string();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn a_file_cut_anywhere_gives_its_whole_chunks_and_says_that_it_is_cut() {
    let (bytes, hashes) = sample();
    let mut lengths = std::collections::BTreeSet::new();
    for len in 1..bytes.len() {
        match Replay::open(bytes[..len].into()) {
            Err(error) => assert_eq!(error, ReplayError::CutOff(None), "at {len}"),
            Ok(replay) => {
                assert_eq!(
                    replay.check_whole(),
                    Err(ReplayError::CutOff(Some(replay.last_tick())))
                );
                if lengths.insert(replay.last_tick()) {
                    assert_eq!(
                        replayed_hashes(&bytes[..len]).unwrap(),
                        hashes[..=replay.last_tick() as usize]
                    );
                }
            }
        }
    }
    assert_eq!(lengths, [255, 511, 600].into());
}

#[test]
fn a_change_to_any_byte_is_noticed() {
    let (bytes, _) = sample();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        let error = Replay::open(changed).unwrap_err();
        match at {
            0..8 => assert_eq!(error, ReplayError::NotAReplay),
            8..PREAMBLE => assert!(matches!(error, ReplayError::Newer(_))),
            _ => assert!(matches!(error, ReplayError::Damaged(_)), "byte {at}: {error}"),
        }
    }
    assert_fails(&[&bytes[..], b"x"].concat(), "stray bytes");
}

#[test]
fn chunks_cannot_be_dropped_repeated_or_reordered() {
    let (bytes, _) = sample();
    assert_fails(&forged(&bytes, |chunks| drop(chunks.remove(0))), "header is missing");
    assert_fails(
        &forged(&bytes, |chunks| drop(chunks.remove(2))),
        "it claims 600 ticks, but holds 344",
    );
    assert_fails(&forged(&bytes, |chunks| chunks.swap(1, 2)), "tick 0 is missing or out of order");
    assert_fails(&forged(&bytes, |chunks| chunks[2] = chunks[1].clone()), "tick 256 is missing");
}

#[test]
fn a_forged_hash_is_a_mismatch_at_its_tick() {
    let (bytes, hashes) = sample();
    let error = replayed_hashes(&forged(&bytes, |chunks| {
        patch(&mut chunks[2], &hashes[300].to_le_bytes(), &[0; 8])
    }));
    assert!(matches!(error, Err(ReplayError::Mismatch(Mismatch { tick: 300, .. }))), "{error:?}");
    assert_fails(
        &forged(&bytes, |chunks| patch(&mut chunks[4], &hashes[600].to_le_bytes(), &[0; 8])),
        "end record has another hash",
    );
}

#[test]
fn a_huge_map_chunk_or_tick_count_is_refused_on_opening() {
    let (bytes, _) = sample();
    let width = |value| RuleRecord { table: 0, row: 0, tag: 1, value };
    let cases = [
        (
            forged(&bytes, |chunks| {
                patch(
                    &mut chunks[0],
                    bytemuck::bytes_of(&width(700)),
                    bytemuck::bytes_of(&width(1 << 30)),
                )
            }),
            "`width` is 1073741824",
        ),
        (forged(&bytes, |chunks| chunks[1][8..12].fill(0xff)), "past the limits of 80 MiB"),
        (forged(&bytes, |chunks| chunks[1][12..16].fill(0xff)), "past the limits of 80 MiB"),
        (forged(&bytes, |chunks| chunks[1][4..8].fill(0xff)), "and 256 ticks"),
        (
            forged(&bytes, |chunks| patch(&mut chunks[4], &600u64.to_le_bytes(), &[0xff; 8])),
            "it claims 18446744073709551615 ticks",
        ),
    ];
    for (bytes, expected) in cases {
        let error = Replay::open(bytes).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn what_a_later_release_could_add_asks_for_a_newer_one() {
    let (bytes, _) = sample();
    let rule = |tag| RuleRecord { table: 0, row: 0, tag, value: 700 };
    let revisions = |core| bytemuck::cast::<[u32; 3], [u8; 12]>([core, 1, 1]);
    for later in [
        forged(&bytes, |chunks| chunks[1][0] = 99),
        forged(&bytes, |chunks| {
            patch(&mut chunks[0], bytemuck::bytes_of(&rule(1)), bytemuck::bytes_of(&rule(999)))
        }),
        forged(&bytes, |chunks| patch(&mut chunks[0], &revisions(1), &revisions(REVISION + 1))),
        forged(&bytes, |chunks| patch(&mut chunks[2], &[10, 12, 12, 8], &[99, 12, 12, 8])),
    ] {
        assert_fails(&later, "needs a newer release");
    }
}

#[test]
fn a_tick_too_large_for_one_chunk_spans_several() {
    let mut game = start(steady(), 2);
    let flood = Command::bundle(vec![Node::despawn(EntityId(1)); 30_000]);
    let mut writer = ReplayWriter::new(game.header(), 1, true);
    writer.record(game.log());
    for _ in 0..20 {
        game.clear(Sender::Operator, Queue::Tick);
        game.submit(Sender::Operator, Queue::Tick, flood.nodes()).unwrap();
    }
    while game.step().is_ok() {
        writer.record(game.log());
    }
    let bytes = writer.finish();
    assert_eq!(chunks(&bytes).len(), 5);
    assert_eq!(replayed_hashes(&bytes).unwrap().last(), Some(&game.world().hash()));
}

#[test]
fn a_damaged_snapshot_is_refused() {
    let mut bytes = start(steady(), 1).world().snapshot();
    assert!(World::restore(&bytes).is_ok());
    assert_eq!(World::restore(&bytes[1..]).err(), Some(SnapshotError::Unusable));
    bytes[100] ^= 1;
    assert_eq!(World::restore(&bytes).err(), Some(SnapshotError::Unusable));
}

#[test]
fn one_fault_text_cannot_be_multiplied_by_repeating_its_record() {
    let mut game = start(script(|_, _, _| Err(Fault::panic(b"oops").into())), 1);
    let mut writer = ReplayWriter::new(game.header(), 1, true);
    writer.record(game.log());
    game.step().unwrap();
    let mut log = game.log().clone();
    let fault =
        log.records.iter().find(|record| matches!(record, Record::Call { fault: Some(_), .. }));
    log.records.insert(0, fault.unwrap().clone());
    writer.record(&log);
    assert_fails(&writer.finish(), "seat 1 faults twice on tick 1");
}
