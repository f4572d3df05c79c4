//! What a bot is called in the terminal: its name, and whatever tells it from a namesake.

use std::path::{Path, PathBuf};

use orebit_core::Summary;
use orebit_core::abi::Seat;

use crate::lineup;

/// A bot in a table. All its texts are untrusted.
pub struct Labelled<'a> {
    pub name: &'a str,
    /// Bots with the same one need telling apart.
    pub stem: &'a str,
    /// Those that are not in its name.
    pub params: &'a [(String, String)],
    /// Its file or folder, unless it is a built-in or that is not known.
    pub path: Option<&'a Path>,
}

/// A label for each player. A match knows its bots' parameters, but not their paths.
pub fn of_players(summary: &Summary) -> Vec<String> {
    with_paths(summary, &[])
}

/// Puts labels in place of the players' names, given the bots as they were typed, from seat `first`.
pub fn rename(summary: &mut Summary, first: Seat, bots: &[String]) {
    let mut paths = vec![None; first.index() - 1];
    paths.extend(bots.iter().map(|bot| lineup::bot_path(bot)));
    let labels = with_paths(summary, &paths);
    summary.players.iter_mut().zip(labels).for_each(|(player, label)| player.name = label);
}

fn with_paths(summary: &Summary, paths: &[Option<PathBuf>]) -> Vec<String> {
    let players = summary.players.iter().zip(&summary.params).enumerate();
    let bots = players.map(|(place, (player, params))| Labelled {
        name: &player.name,
        stem: &player.name,
        params,
        path: paths.get(place).and_then(Option::as_deref),
    });
    of(&bots.collect::<Vec<_>>())
}

/// Each bot's name, then the parameters that some namesake lacks, and then as much of its path as
/// differs from theirs.
pub fn of(bots: &[Labelled<'_>]) -> Vec<String> {
    let label = |bot: &Labelled<'_>| {
        let namesakes = || bots.iter().filter(|other| other.stem == bot.stem);
        let own =
            bot.params.iter().filter(|it| namesakes().any(|other| !other.params.contains(it)));
        let mut label = bot.name.to_owned();
        label.extend(own.map(|(name, value)| format!(",{name}={value}")));
        if let Some(path) = bot.path.filter(|_| namesakes().any(|other| other.path != bot.path)) {
            let is_shared = |folder: &&Path| {
                namesakes().all(|other| other.path.is_some_and(|it| it.starts_with(folder)))
            };
            let shared = path.ancestors().skip(1).find(is_shared);
            let rest = shared.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
            label += &format!(" ({})", rest.display());
        }
        label
    };
    bots.iter().map(label).collect()
}
