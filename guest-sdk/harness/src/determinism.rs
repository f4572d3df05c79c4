//! Checks that a match is the same however it is played again.

use std::error::Error;

use orebit_core::{HostError, Match, Playback, Replay, ReplayWriter, Rerun, World};
use orebit_sdk::Rng;
use orebit_sdk::abi::Seat;

use crate::Playtest;

/// The most ticks that are checked of a match with no set end.
const ENDLESS_TICKS: u64 = 1000;
/// How many ticks of each match it is restored at, on average.
const RESTORES: u32 = 4;

type Checked = Result<(), Box<dyn Error>>;

impl Playtest {
    /// Plays the match on so many seeds, drawn from its own, and checks three things of each:
    ///
    /// - its replay gives the same hashes;
    /// - fresh scripts, run again, give the same commands;
    /// - restored at random ticks, it goes on as it did. So `save` must leave nothing out.
    ///
    /// A level with no set end is stopped after 1,000 ticks.
    ///
    /// # Panics
    /// If one of them fails, or the level or a bot cannot be saved. The message has the seed.
    #[track_caller]
    pub fn assert_deterministic(&self, seeds: u32) {
        let mut rng = Rng::new(self.seed);
        for _ in 0..seeds {
            let seed = rng.next_u64();
            if let Err(error) = self.check(seed) {
                panic!("with seed {seed}: {error}");
            }
        }
    }

    fn check(&self, seed: u64) -> Checked {
        let mut game = self.start_match(seed)?;
        // A linked script is not metered, so any revision of the meter will do.
        let mut writer = ReplayWriter::new(game.header(), 1, false);
        writer.try_record(game.log())?;
        while play_tick(&mut game)? {
            writer.try_record(game.log())?;
        }
        let replay = Replay::open(writer.finish())?;
        let played = Playback::new(&replay)?.play_to(replay.last_tick());
        played.map_err(|error| format!("its replay differs, on {error}"))?;
        self.check_rerun(&replay).map_err(|error| format!("a second run differs, on {error}"))?;
        self.check_restores(&replay)
    }

    fn check_rerun(&self, replay: &Replay) -> Checked {
        let find = |seat: Seat, _: &_| {
            let player = seat.index().checked_sub(1).and_then(|index| self.players.get(index));
            let link = player.map_or(Some(self.pack), |player| player.link);
            link.map(|link| link()).ok_or_else(|| HostError(format!("seat {seat} has no bot")))
        };
        let mut rerun = Rerun::new(replay, find)?;
        while rerun.step(&mut ())? {}
        Ok(())
    }

    /// Plays the match once more, swapping it for a restored copy of itself now and then.
    fn check_restores(&self, replay: &Replay) -> Checked {
        let seed = replay.header().seed;
        let mut rng = Rng::new(seed);
        let ticks = replay.last_tick().try_into().unwrap_or(u32::MAX);
        let mut game = self.start_match(seed)?;
        let mut recorded = Playback::new(replay)?;
        let mut restored_at = 0;
        while !game.is_over() {
            // Tick 1 too, since no bot has a state to save before it has run.
            if game.world().tick() <= 1 || rng.chance(RESTORES, ticks) {
                restored_at = game.world().tick();
                game = game.try_clone()?;
            }
            play_tick(&mut game)?;
            // The replay's last tick has the finish too, which may be still to come here.
            if game.world().tick() < replay.last_tick() || game.is_over() {
                recorded.play_to(game.world().tick().min(replay.last_tick()))?;
                compare(game.world(), recorded.world(), restored_at)?;
            }
        }
        Ok(())
    }
}

/// Plays the next tick or the finish, and says whether there was one.
fn play_tick(game: &mut Match) -> Result<bool, Box<dyn Error>> {
    if game.is_over() {
        return Ok(false);
    }
    if game.world().rules().ticks == 0 && game.world().tick() >= ENDLESS_TICKS {
        game.finish()?;
    } else {
        game.step()?;
    }
    Ok(true)
}

fn compare(restored: &World, recorded: &World, restored_at: u64) -> Checked {
    if restored.hash() == recorded.hash() {
        return Ok(());
    }
    let what = restored.difference(recorded).unwrap_or_default();
    let tick = restored.tick();
    let advice = "does a `save` leave something out?";
    Err(format!("restored at tick {restored_at}, it differs on tick {tick}: {what}; {advice}")
        .into())
}
