//! The matches that the benchmarks time.

use orebit_core::{Entrant, Match, Plan, Playback, Replay, Workers};
use orebit_runtime::{Bot, Level, Runner, Sandbox, SandboxOptions};

/// A match on `mining` with seed 1, compiled and ready to play again and again.
pub struct Workload {
    level: Level,
    bots: Vec<Bot>,
    plan: Plan,
}

impl Workload {
    /// These bots with these settings.
    pub fn new(bots: &[&str], settings: &[(&str, u32)]) -> anyhow::Result<Self> {
        let sandbox = Sandbox::new(SandboxOptions::default())?;
        let level = Level::load(&sandbox, "mining")?;
        let bots = bots.iter().map(|bot| Bot::load(&sandbox, bot)).collect::<Result<_, _>>()?;
        let work = Self { plan: level.plan(1), level, bots };
        settings.iter().try_fold(work, |work, &(name, value)| work.set(name, value))
    }

    /// The reference match: two fleets of 50 wanderers on 64×64, for 500 ticks.
    pub fn reference() -> anyhow::Result<Self> {
        Self::reference_of("wanderer")
    }

    /// The reference match, with another bot in both seats.
    pub fn reference_of(bot: &str) -> anyhow::Result<Self> {
        Self::new(&[bot; 2], &[("bots", 50), ("creatures", 0)])
    }

    /// The same match, with one setting changed.
    pub fn set(self, name: &str, value: u32) -> anyhow::Result<Self> {
        Ok(Self { plan: self.plan.set(name, &value.to_string())?, ..self })
    }

    /// The same match, of another length.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { plan: self.plan.ticks(ticks), ..self }
    }

    /// Plays tick 0 in the sandbox.
    pub fn start(&self) -> anyhow::Result<Match> {
        let entrants = self.bots.iter().map(Bot::entrant).collect();
        Ok(Match::start(self.plan.clone(), self.level.script(), entrants)?)
    }

    /// Plays tick 0 with the level and a wanderer in each seat linked natively.
    pub fn start_native(&self) -> anyhow::Result<Match> {
        let link = orebit_sdk::link_bot::<orebit_bot_wanderer::Wanderer>;
        let entrants = self.bots.iter().map(|bot| Entrant::new(&bot.name, link())).collect();
        Ok(Match::start(self.plan.clone(), orebit_levels::link(), entrants)?)
    }
}

/// Plays a match to its end, unrecorded.
pub fn play(mut game: Match) -> anyhow::Result<Match> {
    while !game.is_over() {
        game.step()?;
    }
    Ok(game)
}

/// Plays a match to its end, and gives its replay.
pub fn record(
    game: Match,
    with_scripts: bool,
    workers: &mut dyn Workers,
) -> anyhow::Result<Vec<u8>> {
    let mut runner = Runner::start(game, Some(Vec::new()), with_scripts)?;
    while runner.step_with(workers)? {}
    Ok(runner.close()?.unwrap_or_default())
}

/// Does what `orebit verify` does, and gives the final hash.
pub fn verify(bytes: &[u8]) -> anyhow::Result<u64> {
    let replay = Replay::open(bytes.into())?;
    replay.check_whole()?;
    let mut playback = Playback::new(&replay)?;
    playback.play_to(replay.last_tick())?;
    Ok(playback.world().hash())
}
