//! Who does what.

use orebit_bot_pitch::Pitch;
use orebit_sdk::prelude::*;

/// A runner farther than this from an intruder leaves it to others.
const CHASE_STEPS: u32 = 12;
/// How many go after the flag's thief.
const CHASERS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Bring the flag home.
    Carry,
    /// Tag the rival who is here.
    Chase(IVec2),
    /// Wait by the stand.
    Keep,
    /// Go for the flag, or stay with the ally who has it.
    Raid,
}

/// A job for each of the team's runners that can act, the most urgent first.
pub fn share_out(game: &Game, pitch: &Pitch) -> Vec<(EntityId, Job)> {
    let team = game.bots().map(|runner| runner.entity()).chain(game.allies());
    let mut free: Vec<Entity> = team
        .filter(|it| game.kind(it.kind).unit && !game.has_status(it.id, pitch.stunned))
        .collect();
    // Each captain lists its own first, and all must break ties alike.
    free.sort_by_key(|runner| runner.id);
    let runners = free.len();
    let carriers = free.extract_if(.., |it| game.has_status(it.id, pitch.carrying));
    let mut jobs: Vec<_> = carriers.map(|carrier| (carrier.id, Job::Carry)).collect();
    let mut give = |job: Job, near: IVec2, within: u32| {
        let steps = free.iter().map(|runner| runner.at.steps_to(near)).zip(0..);
        if let Some((_, place)) = steps.min().filter(|&(steps, _)| steps <= within) {
            jobs.push((free.remove(place).id, job));
        }
    };

    let flag = pitch.own_flag(game);
    let is_stolen = flag != pitch.home;
    if is_stolen && !pitch.is_rival_half(game, flag) {
        (0..CHASERS).for_each(|_| give(Job::Chase(flag), flag, CHASE_STEPS));
    }
    let mut intruders: Vec<IVec2> = game
        .enemies()
        .map(|rival| rival.at)
        .filter(|&at| pitch.is_own_half(game, at) && !(is_stolen && at == flag))
        .collect();
    intruders.sort_by_key(|at| at.steps_to(pitch.home));
    for &at in &intruders {
        give(Job::Chase(at), at, CHASE_STEPS);
    }
    if intruders.is_empty() && !is_stolen && runners > 2 {
        give(Job::Keep, pitch.home, u32::MAX);
    }
    jobs.extend(free.iter().map(|runner| (runner.id, Job::Raid)));
    jobs
}
