//! The scripts that a soak draws from, and the match that a seed draws.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use orebit_abi::{LevelSpec, Seat, SettingSpec};
use orebit_core::{Entrant, Match, MatchError, Plan, Script, ScriptRef};
use orebit_runtime::{Bot, Level, Program, Sandbox, builtin_bots};

use super::random_bot::RandomBot;
use crate::golden;

/// How far above its least a setting may be drawn, which keeps a match small.
const SETTING_REACH: i64 = 40;
/// The levels that take several players come first in the pack.
const OPEN_LEVELS: usize = 4;

/// Every built-in level, and bots for them.
pub struct Cast {
    level: Level,
    /// Each language's.
    bots: Vec<Vec<Bot>>,
    /// Stands between the match and each sandboxed script, so that a test can plant a fault.
    pub wrap: fn(Box<dyn Script>) -> Box<dyn Script>,
}

impl Cast {
    /// The built-in bots, the campaign's solutions and starters in JavaScript, and `modules`.
    pub fn load(sandbox: &Sandbox, modules: &[PathBuf]) -> Self {
        let load = |path: &PathBuf| Bot::load(sandbox, &path.to_string_lossy()).unwrap();
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let folders = ["bots/solutions/js", "host/viewer/starters"];
        let mut sources = folders.map(|folder| golden::files(&repository.join(folder))).concat();
        sources.retain(|path| path.extension().is_some_and(|ending| ending == "js"));
        let builtins = builtin_bots().map(|name| Bot::load(sandbox, name).unwrap());
        let mut bots = vec![builtins.collect(), sources.iter().map(load).collect()];
        bots.extend(modules.iter().map(|path| vec![load(path)]));
        Self { level: Level::load(sandbox, "mining").unwrap(), bots, wrap: |script| script }
    }

    /// A fresh script for one that a log names, on the engine that `run` stands for.
    pub(super) fn find(
        &self,
        script: &ScriptRef,
        run: impl Fn(&Program) -> Box<dyn Script>,
    ) -> Box<dyn Script> {
        let Some(hash) = script.hash else { return Box::new(RandomBot) };
        let bots = self.bots.iter().flatten().map(|bot| &bot.program);
        let mut programs = bots.chain([&self.level.program]);
        (self.wrap)(run(programs.find(|it| it.code().hash() == hash).expect("it is of the cast")))
    }

    /// Two in five are built-ins and as many send random commands, since those are the quickest.
    pub(super) fn draw_bot(&self, level: &str, rng: &mut Rng) -> Entrant {
        let bots = match rng.usize(..5) {
            0 | 1 => return Entrant::new("random", Box::new(RandomBot)),
            2 | 3 => &self.bots[0],
            _ => &self.bots[rng.usize(1..self.bots.len())],
        };
        // A bot that was written for another level seldom does much but fault.
        let made_for_it = bots.iter().filter(|bot| bot.name == level).collect::<Vec<_>>();
        let bot = rng.choice(made_for_it).filter(|_| rng.u8(..4) > 0);
        let bot = bot.unwrap_or_else(|| &bots[rng.usize(..bots.len())]);
        bot.entrant_running((self.wrap)(bot.program.script()))
    }

    /// Draws again while the level refuses what was drawn.
    pub(super) fn draw_match(&self, rng: &mut Rng) -> Result<Match, MatchError> {
        let pack = &self.level.pack;
        let level =
            &pack[if rng.bool() { rng.usize(..OPEN_LEVELS) } else { rng.usize(..pack.len()) }];
        loop {
            let count = rng.u16(level.min_players.max(1)..=level.max_players.min(4));
            let plan = draw_plan(level, count, rng)?;
            let players = (0..count).map(|_| self.draw_bot(&level.name, rng)).collect();
            match Match::start(plan, (self.wrap)(self.level.script()), players) {
                Err(MatchError::Refused(_)) => {}
                started => return started,
            }
        }
    }

    /// Now and then, does to a match what a console, an upload or a newcomer would.
    pub(super) fn meddle(&self, game: &mut Match, rng: &mut Rng) -> Result<(), MatchError> {
        let seat = Seat(rng.u16(1..=4));
        let level = game.level();
        let is_open = level.min_players == 0;
        match (rng.u8(..40), game.world().is_present(seat)) {
            (0, true) => game.load(seat, self.draw_bot(&level.name, rng)),
            (1, true) if is_open => game.leave(seat),
            (2..6, false) if is_open => game.join(seat, self.draw_bot(&level.name, rng)),
            (6..10, true) => {
                RandomBot::type_orders(game, seat, rng);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

fn draw_plan(level: &LevelSpec, players: u16, rng: &mut Rng) -> Result<Plan, MatchError> {
    let mut plan = Plan::new(level, rng.u64(..)).ticks(rng.u64(4..=60));
    for setting in &level.settings {
        plan = plan.set(&setting.name, &draw_setting(setting, rng))?;
    }
    if level.takes_map && rng.u8(..3) == 0 {
        plan = plan.with_map(&draw_map(&level.name, players, rng))?;
    }
    Ok(plan)
}

fn draw_setting(setting: &SettingSpec, rng: &mut Rng) -> String {
    if let Some(word) = rng.choice(&setting.choices) {
        return word.clone();
    }
    let most = setting.max.min(setting.min + SETTING_REACH);
    let reach = rng.i64(setting.min..=most);
    rng.i64(setting.min..=most.min(reach + 1)).to_string()
}

fn draw_map(level: &str, players: u16, rng: &mut Rng) -> String {
    let (ground, places) = match level {
        "flags" => ("........#~", "RBrbrb"),
        _ => ("........$$%*=@#c", &"1234"[..players.into()]),
    };
    let (width, height) = (rng.usize(4..20), rng.usize(4..20));
    let tiles = (places.len()..width * height).filter_map(|_| rng.choice(ground.bytes()));
    let mut tiles: Vec<u8> = tiles.chain(places.bytes()).collect();
    rng.shuffle(&mut tiles);
    tiles.chunks(width).map(|row| String::from_utf8_lossy(row) + "\n").collect()
}
