//! The frozen trace, and bad files made from it.

use orebit_core::{Trace, TraceError};
use orebit_runtime::METER_VERSION;
use orebit_tests::golden;
use serde_json::{Value, json};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{open, play, try_play};

const HEAD_BYTES: usize = 12;

fn frozen() -> Vec<u8> {
    std::fs::read(golden::path("diarist.trace")).unwrap()
}

fn describe(trace: &Trace) -> Value {
    let runs = trace.runs().iter().zip(play(trace)).map(|(run, turns)| {
        let last = turns.last().unwrap();
        json!({
            "first_tick": turns[0].tick, "last_tick": last.tick, "fresh": run.is_fresh(),
            "fuel": turns.iter().filter_map(|turn| turn.fuel).sum::<u64>(),
            "late_calls": turns.iter().filter(|turn| turn.late).count(),
            "commands": turns.iter().map(|turn| turn.commands.len()).sum::<usize>(),
            "last_log": last.notes.lines, "fault": last.fault.as_ref().map(|it| it.kind.name()),
        })
    });
    runs.collect()
}

#[test]
fn the_frozen_trace_runs_to_what_is_written_beside_it() {
    assert_eq!(describe(&open(&frozen())), golden::notes(&golden::path("diarist.trace")));
}

#[test]
fn a_file_that_is_foreign_cut_off_damaged_or_newer_says_which() {
    let whole = frozen();
    let error = |bytes: &[u8]| Trace::open(bytes, METER_VERSION).err().unwrap();
    assert_eq!(error(b""), TraceError::NotATrace);
    assert_eq!(error(&std::fs::read(golden::path("tour.orb")).unwrap()), TraceError::NotATrace);
    for at in (HEAD_BYTES..40).chain((40..whole.len()).step_by(997)) {
        assert!(matches!(error(&whole[..at - 4]), TraceError::Damaged(_)));
        let mut flipped = whole.clone();
        flipped[at] ^= 1;
        assert!(matches!(error(&flipped), TraceError::Damaged(_)));
    }
    let mut later = whole.clone();
    later[8] += 1;
    assert!(matches!(error(&later), TraceError::Newer(_)));
    assert!(matches!(Trace::open(&whole, METER_VERSION + 1), Err(TraceError::Newer(_))));
}

#[test]
fn a_forged_file_with_a_good_checksum_is_refused_or_runs_without_a_panic() {
    let (whole, mut rng) = (frozen(), fastrand::Rng::with_seed(17));
    let end = whole.len() - size_of::<u64>();
    let (mut refused, mut differing) = (0, 0);
    for _ in 0..300 {
        let mut forged = whole.clone();
        for _ in 0..3 {
            forged[rng.usize(HEAD_BYTES..end)] = rng.choice([0, 1, 0x7f, 0xff]).unwrap();
        }
        let sum = xxh3_64_with_seed(&forged[HEAD_BYTES..end], xxh3_64(b"trace"));
        forged[end..].copy_from_slice(&sum.to_le_bytes());
        let Ok(trace) = Trace::open(&forged, METER_VERSION) else {
            refused += 1;
            continue;
        };
        let turns = trace.runs().iter().flat_map(|run| try_play(&trace, run)).flatten();
        differing += usize::from(turns.filter(|turn| turn.difference.is_some()).count() > 0);
    }
    assert!(refused > 20 && differing > 20, "{refused} refused, {differing} differ");
}
