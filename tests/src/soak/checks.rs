//! Each way of playing a match again.

use std::error::Error;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use orebit_core::{Match, Natives, Playback, Rerun, Script, Summary};
use orebit_runtime::Program;

use super::Cast;
use super::play::{Played, play};
use crate::{golden, wasmi_engine};

/// The interpreter is slow, so it plays only the seeds that this divides.
const WASMI_EVERY: u64 = 100;

pub(super) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A match that did not come out alike.
#[derive(Debug)]
pub struct Failure {
    /// The seed that makes the match.
    pub seed: u64,
    /// Which way of playing it.
    pub check: &'static str,
    /// What differed.
    pub cause: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {} fails the check `{}`: {}", self.seed, self.check, self.cause)
    }
}

/// Plays a seed's match in every way. Gives its level and a digest of its replay, which has every
/// command, hash, fault and amount of fuel, and so must be the same on any machine.
pub fn check(cast: &Cast, seed: u64) -> Result<String, Failure> {
    let rng = &mut Rng::with_seed(seed);
    let played = attempt(seed, "play", || play(cast, rng))?;
    attempt(seed, "replay", || replay(&played))?;
    attempt(seed, "re-run", || rerun(cast, &played, Program::script))?;
    attempt(seed, "restore", || restore(cast, &played))?;
    attempt(seed, "seek", || seek(&played, rng))?;
    if seed.is_multiple_of(WASMI_EVERY) {
        let on_wasmi = |program: &Program| wasmi_engine::script(program.code().wasm());
        attempt(seed, "wasmi", || rerun(cast, &played, on_wasmi))?;
    }
    Ok(format!("{} {}", played.summary.level, blake3::hash(played.replay.bytes())))
}

fn attempt<T>(
    seed: u64,
    check: &'static str,
    run: impl FnOnce() -> Outcome<T>,
) -> Result<T, Failure> {
    let outcome = catch_unwind(AssertUnwindSafe(run)).unwrap_or(Err("it panicked".into()));
    outcome.map_err(|cause| Failure { seed, check, cause: cause.to_string() })
}

fn same_result(again: &Summary, played: &Played) -> Outcome {
    let [again, first] = [again, &played.summary].map(golden::describe);
    if again == first { Ok(()) } else { Err(format!("it gives {again}, and gave {first}").into()) }
}

fn play_out(mut playback: Playback, played: &Played) -> Outcome {
    loop {
        let world = playback.world();
        if world.hash() != played.hashes[world.tick() as usize] {
            return Err(format!("tick {} has another hash", world.tick()).into());
        }
        if !playback.step()? {
            return same_result(&playback.summary(), played);
        }
    }
}

fn replay(played: &Played) -> Outcome {
    play_out(Playback::seek(&played.replay, 0)?, played)
}

fn seek(played: &Played, rng: &mut Rng) -> Outcome {
    let tick = rng.u64(played.sequel.first_tick()..=played.sequel.last_tick());
    play_out(Playback::seek(&played.sequel, tick)?, played)
}

/// A re-run checks each tick's commands, fuel, faults and hash against the replay's.
fn run_out(mut rerun: Rerun<'_>, played: &Played) -> Outcome {
    while rerun.step(&mut ())? {}
    same_result(&rerun.game().summary(), played)
}

fn rerun(cast: &Cast, played: &Played, run: fn(&Program) -> Box<dyn Script>) -> Outcome {
    run_out(Rerun::new(&played.replay, |_, script| Ok(cast.find(script, run)))?, played)
}

fn restore(cast: &Cast, played: &Played) -> Outcome {
    let find = |_, script: &_| Ok(cast.find(script, Program::script));
    let game = Match::restore(&played.snapshot, Natives::default(), find)?;
    run_out(Rerun::resume(&played.replay, game, find)?, played)
}
