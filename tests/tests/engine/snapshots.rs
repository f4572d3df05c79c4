//! Saving and restoring a whole match, script memory included.

use orebit_core::abi::Seat;
use orebit_core::{Match, Natives, Record, SnapshotError};
use orebit_runtime::{Bot, Level, Program};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::SANDBOX;

/// Counts its calls in a global and in memory that it grows. It is late on every third call, with
/// a command pending, and traps on its eleventh.
const RESTLESS: &str = include_str!("../../golden/restless.wat");

struct Cast {
    level: Level,
    bots: Vec<Bot>,
}

impl Cast {
    fn new(rival: &str) -> Self {
        let program = SANDBOX.load(&wat::parse_str(RESTLESS).unwrap()).unwrap();
        let bots = vec![Bot::load(&SANDBOX, rival).unwrap(), Bot::new("restless", program)];
        Self { level: Level::load(&SANDBOX, "mining").unwrap(), bots }
    }

    fn start(&self, seed: u64) -> Match {
        let plan = self.level.plan(seed).set("size", "32").unwrap().ticks(60);
        Match::start(plan, self.level.script(), self.bots.iter().map(Bot::entrant).collect())
            .unwrap()
    }

    fn program(&self, seat: Seat) -> &Program {
        seat.index().checked_sub(1).map_or(&self.level.program, |index| &self.bots[index].program)
    }

    fn restore(&self, bytes: &[u8]) -> Result<Match, SnapshotError> {
        Match::restore(bytes, Natives::default(), |seat, _| Ok(self.program(seat).script()))
    }
}

/// A tick's whole log: its calls with their fuel, its commands and its hash.
fn step(game: &mut Match) -> (Vec<Record>, Vec<Vec<u8>>) {
    game.step().unwrap();
    let commands = game.log().submits().map(|(_, nodes)| format!("{nodes:?}").into_bytes());
    (game.log().records.clone(), commands.collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_match_restored_at_any_ticks_equals_an_unbroken_run(
        seed: u64,
        rival in prop::sample::select(&["miner", "foreman", "raider"][..]),
        breaks in prop::collection::vec(prop::bool::weighted(0.4), 60),
    ) {
        let cast = Cast::new(rival);
        let (mut unbroken, mut broken) = (cast.start(seed), cast.start(seed));
        for restore in breaks {
            if restore {
                broken = cast.restore(&broken.snapshot().unwrap()).unwrap();
            }
            prop_assert_eq!(step(&mut broken), step(&mut unbroken));
        }
        let summary = broken.summary();
        prop_assert!(summary.players[1].late_calls > 0 && summary.players[1].fault_count > 0);
        prop_assert_eq!(summary, unbroken.summary());
    }
}

#[test]
fn a_snapshot_needs_its_own_scripts_and_a_whole_tick() {
    let (cast, other) = (Cast::new("miner"), Cast::new("idle"));
    let mut game = cast.start(1);
    let bytes = game.snapshot().unwrap();
    assert!(matches!(other.restore(&bytes), Err(SnapshotError::Script(Seat(1), _))));
    assert!(matches!(cast.restore(&bytes[..bytes.len() - 1]), Err(SnapshotError::Unusable)));
    game.leave(Seat(2)).unwrap();
    assert_eq!(game.snapshot(), Err(SnapshotError::MidTick));
}
