//! The bots and the level pack that come with Orebit. `bots/build` rebuilds them.

use std::path::Path;

/// The built-in bots' names and modules: those for `mining`, and then those for `flags`.
pub(crate) const BOTS: [(&str, &[u8]); 8] = [
    ("idle", include_bytes!("../builtins/idle.wasm")),
    ("wanderer", include_bytes!("../builtins/wanderer.wasm")),
    ("miner", include_bytes!("../builtins/miner.wasm")),
    ("foreman", include_bytes!("../builtins/foreman.wasm")),
    ("raider", include_bytes!("../builtins/raider.wasm")),
    ("champion", include_bytes!("../builtins/champion.wasm")),
    ("sprinter", include_bytes!("../builtins/sprinter.wasm")),
    ("captain", include_bytes!("../builtins/captain.wasm")),
];

/// The pack of all built-in levels.
pub(crate) const LEVELS: &[u8] = include_bytes!("../builtins/levels.wasm");

/// A pack of only [`DEFAULT_LEVEL`], which a first match compiles in a fraction of the time.
pub(crate) const DEFAULT_LEVEL_ALONE: &[u8] = include_bytes!("../builtins/mining.wasm");

/// The engine that a JavaScript bot's source is appended to.
pub(crate) const JAVASCRIPT: &[u8] = include_bytes!("../builtins/javascript.wasm");

/// The level that is played when none is named.
pub const DEFAULT_LEVEL: &str = "mining";

/// The built-in bots' names, each game's weakest first.
pub fn builtin_bots() -> impl Iterator<Item = &'static str> {
    BOTS.iter().map(|&(name, _)| name)
}

/// Every built-in module by name: the bots, `levels` and `javascript`.
pub fn builtin_modules() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    BOTS.into_iter().chain([("levels", LEVELS), ("javascript", JAVASCRIPT)])
}

/// What must go with any copy of the module `javascript`.
pub const JAVASCRIPT_LICENCE: &str = include_str!("../builtins/LICENSE-QUICKJS");

/// The pack's levels, so that a name can be told from a path before anything is loaded.
const LEVEL_NAMES: [&str; 16] = [
    "mining",
    "frontier",
    "flags",
    "expedition",
    "first-steps",
    "first-ore",
    "maze",
    "workforce",
    "outpost",
    "pistons",
    "crates",
    "hunt",
    "last-stand",
    "ledge",
    "undermine",
    "tower",
];

/// The names that the first release did not have. A command that named a file or a folder by one of
/// these already meant that, and still does.
const LATER_NAMES: [&str; 8] =
    ["champion", "sprinter", "captain", "flags", "expedition", "ledge", "undermine", "tower"];

/// Whether a text means the built-in with this name, where paths start from `folder`.
fn means(text: &str, name: &str, folder: Option<&Path>) -> bool {
    let yields = |folder: &Path| LATER_NAMES.contains(&name) && folder.join(text).exists();
    name.eq_ignore_ascii_case(text.trim()) && !folder.is_some_and(yields)
}

pub(crate) fn is_builtin_level(text: &str) -> bool {
    text == text.trim() && LEVEL_NAMES.iter().any(|name| means(text, name, Some(Path::new(""))))
}

/// The built-in bot that a user's text means, if any.
pub(crate) fn builtin_bot(text: &str) -> Option<&'static str> {
    builtin_bot_in(text, Some(Path::new("")))
}

/// [`builtin_bot`], where paths start from `folder`. With none, no text is a path.
pub(crate) fn builtin_bot_in(text: &str, folder: Option<&Path>) -> Option<&'static str> {
    builtin_bots().find(|name| means(text, name, folder))
}
