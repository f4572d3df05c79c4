//! The bots and the level pack that come with Orebit. `bots/build` rebuilds them.

/// The built-in bots' names and modules, weakest first.
pub(crate) const BOTS: [(&str, &[u8]); 5] = [
    ("idle", include_bytes!("../builtins/idle.wasm")),
    ("wanderer", include_bytes!("../builtins/wanderer.wasm")),
    ("miner", include_bytes!("../builtins/miner.wasm")),
    ("foreman", include_bytes!("../builtins/foreman.wasm")),
    ("raider", include_bytes!("../builtins/raider.wasm")),
];

/// The pack of all built-in levels.
pub(crate) const LEVELS: &[u8] = include_bytes!("../builtins/levels.wasm");

/// The level that is played when none is named.
pub const DEFAULT_LEVEL: &str = "mining";

/// The built-in bots' names, weakest first.
pub fn builtin_bots() -> impl Iterator<Item = &'static str> {
    BOTS.iter().map(|&(name, _)| name)
}

/// The pack's levels, so that a name can be told from a path before anything is loaded.
const LEVEL_NAMES: [&str; 11] = [
    "mining",
    "frontier",
    "first-steps",
    "first-ore",
    "maze",
    "workforce",
    "outpost",
    "pistons",
    "crates",
    "hunt",
    "last-stand",
];

pub(crate) fn is_builtin_level(text: &str) -> bool {
    LEVEL_NAMES.iter().any(|name| name.eq_ignore_ascii_case(text))
}
