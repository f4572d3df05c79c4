//! A level with its settings, from which any number of matches can start.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::ensure;
use orebit_core::{Entrant, HostError, Match, Plan};
use orebit_project::{Progress, load_bot, load_level, read_map};
use orebit_runtime::{Bot, BotChoice, Level, Runner, Sandbox, SandboxOptions};
use pyo3::prelude::*;

use crate::errors::raised;
use crate::replay::{Recording, result_of};

/// How long Python waits to hear of a Ctrl-C.
const SLICE: Duration = Duration::from_millis(20);
const PROGRESS: Progress = |line| eprintln!("{line}");
/// Who plays a level that names no bots of its own.
const USUAL_BOTS: [&str; 2] = ["miner", "miner"];

fn sandbox() -> Result<&'static Sandbox, HostError> {
    static SANDBOX: LazyLock<Result<Sandbox, HostError>> =
        LazyLock::new(|| Sandbox::new(SandboxOptions::default()));
    SANDBOX.as_ref().map_err(HostError::clone)
}

pub fn bot(text: &str) -> anyhow::Result<Bot> {
    load_bot(sandbox()?, text, PROGRESS)
}

/// Calls `step` until it gives false, without the GIL, unless a signal's handler raises first.
pub fn repeat(
    py: Python<'_>,
    mut step: impl FnMut() -> anyhow::Result<bool> + Send,
) -> PyResult<()> {
    let mut slice = || {
        let start = Instant::now();
        while start.elapsed() < SLICE {
            if !step()? {
                return anyhow::Ok(false);
            }
        }
        Ok(true)
    };
    while py.detach(&mut slice).map_err(raised)? {
        py.check_signals()?;
    }
    Ok(())
}

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Game {
    level: Level,
    plan: Plan,
}

impl Game {
    pub fn start(&self, seed: u64, entrants: Vec<Entrant>) -> anyhow::Result<Match> {
        Ok(Match::start(self.plan.clone().with_seed(seed), self.level.script(), entrants)?)
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        py: Python<'_>,
        level: &str,
        settings: Vec<(String, String)>,
        ticks: Option<u64>,
        map: Option<PathBuf>,
    ) -> PyResult<Self> {
        let load = || {
            let level = load_level(sandbox()?, level, PROGRESS)?;
            let mut plan = ticks.into_iter().fold(level.plan(0), Plan::ticks);
            for (name, value) in &settings {
                plan = plan.set(name, value)?;
            }
            if let Some(path) = &map {
                plan = plan.with_map(&read_map(path)?)?;
            }
            anyhow::Ok(Self { level, plan })
        };
        py.detach(load).map_err(raised)
    }

    /// The bots that play it when none are named, as a user would type them.
    fn demo_bots(&self) -> PyResult<Vec<String>> {
        let text = |bot: BotChoice| {
            bot.params.iter().fold(bot.name, |text, (name, value)| format!("{text},{name}={value}"))
        };
        Ok(BotChoice::demo(&self.level.spec, &USUAL_BOTS)
            .map_err(raised)?
            .into_iter()
            .map(text)
            .collect())
    }

    /// Plays a whole match, and gives its result as JSON and its replay.
    fn play(&self, py: Python<'_>, bots: Vec<String>, seed: u64) -> PyResult<(String, Recording)> {
        let start = || {
            let entrants = bots.iter().map(|text| Ok(bot(text)?.entrant()));
            let game = self.start(seed, entrants.collect::<anyhow::Result<_>>()?)?;
            let name = &self.level.spec.name;
            ensure!(game.world().rules().ticks > 0, "level `{name}` has no end, so give `ticks`");
            Ok(Runner::start(game, Some(Vec::new()), true)?.checking_parameters())
        };
        let mut runner = py.detach(start).map_err(raised)?;
        repeat(py, || Ok(runner.step()?))?;
        let file = runner.close().map_err(raised)?.unwrap_or_default();
        Ok((result_of(&runner.game().summary()), Recording::of(file).map_err(raised)?))
    }
}
