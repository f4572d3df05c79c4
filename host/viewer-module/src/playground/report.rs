//! Levels and results, as `page/playground/worker.js` types them.

use orebit_core::Match;
use orebit_core::abi::{LevelSpec, SettingSpec};
use serde_json::{Value, json};

use crate::report::hex;

pub fn level(level: &LevelSpec) -> Value {
    let settings = level.settings.iter().map(|setting| {
        let SettingSpec { name, help, default, min, max, choices, .. } = setting;
        let word = usize::try_from(*default).ok().and_then(|place| choices.get(place));
        json!({
            "name": name, "help": help, "min": min.to_string(), "max": max.to_string(),
            "default": word.cloned().unwrap_or_else(|| default.to_string()), "choices": choices,
        })
    });
    json!({
        "name": level.name, "summary": level.summary, "minPlayers": level.min_players,
        "maxPlayers": level.max_players, "takesMap": level.takes_map, "demoBots": level.demo_bots,
        "settings": Value::from_iter(settings),
    })
}

pub fn summary(game: &Match) -> Value {
    let summary = game.summary();
    let players = summary.players.iter().map(|player| {
        let score = player.team.map_or(player.score, |team| summary.teams[team].score);
        json!({
            "score": score.to_string(), "rank": player.rank, "team": player.team,
            "faults": player.fault_count,
        })
    });
    json!({
        "ticks": summary.ticks, "hash": hex(summary.hash), "players": Value::from_iter(players),
        "verdict": summary.outcome.as_ref().map(|outcome| outcome.verdict.name()),
    })
}
