//! Bots and levels as users name them, loaded and ready to play any number of matches.

use std::path::{Path, PathBuf};

use orebit_core::abi::{LevelSpec, Printable};
use orebit_core::{Entrant, MatchError, Plan, Script, list_levels};

use crate::builtins::{self, builtin_bot, builtin_bot_in, builtin_bots, is_builtin_level};
use crate::{DEFAULT_LEVEL, LoadError, Program, ProgramRole, Sandbox};

/// Why a bot or a level cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CastError {
    /// It is neither a built-in nor a file.
    #[error("there is no bot `{}`: give a .wasm, .wat or .js file, a project's folder, or one of {}",
        Printable(.0), builtin_bots().collect::<Vec<_>>().join(", "))]
    UnknownBot(String),
    /// A level or a pack was given as a bot.
    #[error("`{name}` is a level, not a bot: play it with `--level {name}`", name = Printable(.0))]
    NotABot(String),
    /// A bot was given as a level.
    #[error("`{}` is a bot, not a level: name it as a player, without `--level`", Printable(.0))]
    NotALevel(String),
    /// The pack has no such level.
    #[error("{} has no level `{}`; its levels are {}", Printable(pack), Printable(name), valid.join(", "))]
    #[non_exhaustive]
    UnknownLevel {
        /// The pack, in words.
        pack: String,
        /// What was asked for.
        name: String,
        /// The levels that it has.
        valid: Vec<String>,
    },
    /// A parameter is not `NAME=VALUE`.
    #[error("the bot parameter `{}` must be NAME=VALUE, as in miner,return_at=800", Printable(.0))]
    BadParameter(String),
    /// A level names a demo bot that is not a built-in with parameters.
    #[error("level `{}` names `{}` as a demo bot, but those are built-ins ({}) with NAME=VALUE parameters: name the bots yourself",
        Printable(level), Printable(&bot[..bot.floor_char_boundary(80)]), builtin_bots().collect::<Vec<_>>().join(", "))]
    #[non_exhaustive]
    BadDemoBot {
        /// The level's name.
        level: String,
        /// What it names.
        bot: String,
    },
    /// The module was refused.
    #[error("{}", refusal(origin, cause))]
    #[non_exhaustive]
    Module {
        /// The file, or the built-in's name.
        origin: String,
        /// Why.
        cause: LoadError,
    },
    /// The pack cannot list its levels.
    #[error("{}: {cause}", Printable(origin))]
    #[non_exhaustive]
    Pack {
        /// The file.
        origin: String,
        /// Why.
        cause: MatchError,
    },
}

/// A mistake in a source starts with the file's name, which need not be said twice.
fn refusal(origin: &str, cause: &LoadError) -> String {
    let file_name = Path::new(origin).file_name().unwrap_or_default().to_string_lossy();
    let (origin, cause) = (Printable(origin), cause.to_string());
    match cause.strip_prefix(&format!("{}:", Printable(&file_name))) {
        Some(rest) => format!("{origin}:{rest}"),
        None => format!("{origin}: {cause}"),
    }
}

/// Where a script comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// It comes with Orebit.
    Builtin(&'static str),
    /// A `.wasm`, `.wat` or `.js` file, or a project's folder, which must be built first.
    Path(PathBuf),
}

/// The first release's built-ins are tried first, even if a folder has the name of one; `./miner`
/// means the folder.
fn looks_like_path(text: &str) -> bool {
    let path = Path::new(text);
    path.exists() || path.extension().is_some() || path.components().count() > 1
}

fn load(
    sandbox: &Sandbox,
    source: &Source,
    built: Option<&Path>,
    builtin: &[u8],
    role: ProgramRole,
) -> Result<Program, CastError> {
    let refused = |cause| CastError::Module { origin: source.to_string(), cause };
    let program = match source {
        Source::Builtin(_) => sandbox.load(builtin),
        Source::Path(path) => sandbox.load_file(built.unwrap_or(path)),
    };
    let program = program.map_err(refused)?;
    let Err(cause) = program.check(role) else { return Ok(program) };
    // In its other role, the bare name might mean a built-in.
    let mut path = source.to_string();
    if is_builtin_level(&path) || builtin_bot(&path).is_some() {
        path.insert_str(0, "./");
    }
    Err(match role {
        ProgramRole::Bot if program.check(ProgramRole::Pack).is_ok() => CastError::NotABot(path),
        ProgramRole::Pack if program.check(ProgramRole::Bot).is_ok() => CastError::NotALevel(path),
        _ => refused(cause),
    })
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Builtin(name) => f.write_str(name),
            Self::Path(path) => path.display().fmt(f),
        }
    }
}

/// A bot as a user types it: `miner`, `mybot.wasm` or `miner,return_at=800`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BotChoice {
    /// What it is called in results: the built-in's name, or the file's without its ending.
    pub name: String,
    /// Where it comes from.
    pub source: Source,
    /// The module that was built from `source`, if that is a project. Errors still name `source`.
    pub built: Option<PathBuf>,
    /// Its parameters.
    pub params: Vec<(String, String)>,
}

impl BotChoice {
    /// Reads a bot's name or path, and its parameters.
    pub fn parse(text: &str) -> Result<Self, CastError> {
        // A path can hold commas too, so the longest start that exists wins.
        let ends = text.match_indices(',').map(|(end, _)| end).chain([text.len()]);
        let end = ends.clone().rfind(|&end| Path::new(&text[..end]).exists()).or(ends.min());
        let (head, tail) = text.split_at(end.unwrap_or(text.len()));
        let (name, source) = match builtin_bot(head) {
            Some(name) => (name.into(), Source::Builtin(name)),
            None if looks_like_path(head) => (name_of(Path::new(head)), Source::Path(head.into())),
            None if is_builtin_level(head) => return Err(CastError::NotABot(head.into())),
            None => return Err(CastError::UnknownBot(head.into())),
        };
        Ok(Self { name, source, built: None, params: parse_params(tail)? })
    }

    /// Reads a text that names a built-in, where paths start from `folder`. With no folder, no file
    /// is looked for.
    #[doc(hidden)]
    pub fn parse_builtin(text: &str, folder: Option<&Path>) -> Option<Result<Self, CastError>> {
        let (head, tail) = text.split_once(',').unwrap_or((text, ""));
        let name = builtin_bot_in(head.trim(), folder)?;
        let source = Source::Builtin(name);
        Some(parse_params(tail).map(|params| Self {
            name: name.into(),
            source,
            built: None,
            params,
        }))
    }

    /// A level's demo bots, or `otherwise` if it names none, repeated or cut to a number of players
    /// that it takes. A pack is untrusted, so only built-ins are taken, whatever files there are.
    pub fn demo(level: &LevelSpec, otherwise: &[&str]) -> Result<Vec<Self>, CastError> {
        let own: Vec<&str> = level.demo_bots.iter().map(String::as_str).collect();
        let names = if own.is_empty() { otherwise } else { &own };
        let builtin = |&bot: &&str| {
            let refusal = || CastError::BadDemoBot { level: level.name.clone(), bot: bot.into() };
            Self::parse_builtin(bot, None).and_then(Result::ok).ok_or_else(refusal)
        };
        let bots: Vec<Self> = names.iter().map(builtin).collect::<Result<_, _>>()?;
        let seats = bots.len().max(level.min_players.into()).min(level.max_players.into());
        Ok(bots.iter().cycle().take(seats).cloned().collect())
    }

    /// Compiles it, or finds it in the cache.
    pub fn load(&self, sandbox: &Sandbox) -> Result<Bot, CastError> {
        let builtin =
            builtins::BOTS.iter().find(|&&(name, _)| self.source == Source::Builtin(name));
        let builtin = builtin.map_or(&[][..], |(_, wasm)| wasm);
        let program =
            load(sandbox, &self.source, self.built.as_deref(), builtin, ProgramRole::Bot)?;
        Ok(Bot { name: self.name.clone(), params: self.params.clone(), program })
    }
}

fn parse_params(text: &str) -> Result<Vec<(String, String)>, CastError> {
    let parse = |param: &str| {
        let (name, value) =
            param.split_once('=').ok_or_else(|| CastError::BadParameter(param.into()))?;
        Ok((name.trim().into(), value.trim().into()))
    };
    text.split(',').filter(|param| !param.trim().is_empty()).map(parse).collect()
}

fn name_of(path: &Path) -> String {
    let folder = path.canonicalize().ok().filter(|path| path.is_dir());
    let name = folder.as_ref().map_or(path.file_stem(), |folder| folder.file_name());
    name.map_or("bot".into(), |name| name.to_string_lossy().into())
}

/// A bot that is ready to play.
#[derive(Clone)]
#[non_exhaustive]
pub struct Bot {
    /// What it is called in results.
    pub name: String,
    /// Its parameters.
    pub params: Vec<(String, String)>,
    /// Its compiled module.
    pub program: Program,
}

impl Bot {
    /// A bot that runs a program of your own loading, with no parameters.
    pub fn new(name: &str, program: Program) -> Self {
        Self { name: name.into(), params: Vec::new(), program }
    }

    /// Loads a bot as a user types it. See [`BotChoice`].
    pub fn load(sandbox: &Sandbox, text: &str) -> Result<Self, CastError> {
        BotChoice::parse(text)?.load(sandbox)
    }

    /// A fresh instance, for one seat of one match.
    pub fn entrant(&self) -> Entrant {
        self.entrant_running(self.program.script())
    }

    /// An entrant with this bot's name and parameters, and another instance of its code.
    pub fn entrant_running(&self, script: Box<dyn Script>) -> Entrant {
        let entrant = Entrant::new(&self.name, script);
        self.params.iter().fold(entrant, |entrant, (name, value)| entrant.param(name, value))
    }
}

/// A level as a user types it: `mining`, `pack.wasm` or `pack.wasm:maze`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelChoice {
    /// Where its pack comes from.
    pub source: Source,
    /// The module that was built from `source`, if that is a project. Errors still name `source`.
    pub built: Option<PathBuf>,
    /// Its name in the pack, or `None` for the first.
    pub name: Option<String>,
}

impl LevelChoice {
    /// Reads a built-in's name, `PATH` or `PATH:NAME`.
    pub fn parse(text: &str) -> Self {
        let named = text
            .rsplit_once(':')
            .filter(|(path, _)| !Path::new(text).exists() && looks_like_path(path));
        match named {
            Some((path, name)) => {
                Self { source: Source::Path(path.into()), built: None, name: Some(name.into()) }
            }
            None if looks_like_path(text) && !is_builtin_level(text) => {
                Self { source: Source::Path(text.into()), built: None, name: None }
            }
            None => Self {
                source: Source::Builtin("Orebit"),
                built: None,
                name: Some(text.trim().into()),
            },
        }
    }

    /// Compiles its pack, or finds it in the cache, and finds the level in it.
    pub fn load(&self, sandbox: &Sandbox) -> Result<Level, CastError> {
        self.load_from(sandbox, builtins::LEVELS)
    }

    /// [`Self::load`], for a host that plays no other level of the pack. A built-in may then come
    /// in a smaller pack, which is quicker to compile and to record.
    #[doc(hidden)]
    pub fn load_alone(&self, sandbox: &Sandbox) -> Result<Level, CastError> {
        match &self.name {
            Some(name) if name.eq_ignore_ascii_case(DEFAULT_LEVEL) => {
                self.load_from(sandbox, builtins::DEFAULT_LEVEL_ALONE)
            }
            _ => self.load(sandbox),
        }
    }

    fn load_from(&self, sandbox: &Sandbox, builtin: &[u8]) -> Result<Level, CastError> {
        let origin = self.source.to_string();
        let built = self.built.as_deref();
        let program = load(sandbox, &self.source, built, builtin, ProgramRole::Pack)?;
        let listed = list_levels(&mut *program.script());
        let pack = listed.map_err(|cause| CastError::Pack { origin: origin.clone(), cause })?;
        let wanted = |spec: &LevelSpec| {
            self.name.as_ref().is_none_or(|name| spec.name.eq_ignore_ascii_case(name))
        };
        let Some(spec) = pack.iter().find(|spec| wanted(spec)).cloned() else {
            if let (Source::Builtin(_), Some(bot)) =
                (&self.source, self.name.as_deref().and_then(builtin_bot))
            {
                return Err(CastError::NotALevel(bot.into()));
            }
            let valid = pack.into_iter().map(|spec| spec.name).collect();
            return Err(CastError::UnknownLevel {
                pack: origin,
                name: self.name.clone().unwrap_or_default(),
                valid,
            });
        };
        Ok(Level { spec, pack, program, source: self.source.clone() })
    }
}

/// A level that is ready to play.
#[derive(Clone)]
#[non_exhaustive]
pub struct Level {
    /// Its name, settings and functions.
    pub spec: LevelSpec,
    /// Every level of its pack.
    pub pack: Vec<LevelSpec>,
    /// Its pack's compiled module.
    pub program: Program,
    /// Where its pack came from.
    pub source: Source,
}

impl Level {
    /// Loads a level as a user types it. See [`LevelChoice`].
    pub fn load(sandbox: &Sandbox, text: &str) -> Result<Self, CastError> {
        LevelChoice::parse(text).load(sandbox)
    }

    /// A plan with its default settings.
    pub fn plan(&self, seed: u64) -> Plan {
        Plan::new(&self.spec, seed)
    }

    /// A fresh instance of its pack, for one match.
    pub fn script(&self) -> Box<dyn Script> {
        self.program.script()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn demo(names: &[&str], players: std::ops::RangeInclusive<u16>) -> Result<String, String> {
        let mut level = LevelSpec::new("game", "", players);
        level.demo_bots = names.iter().map(|&name| name.into()).collect();
        let bots = BotChoice::demo(&level, &["idle"]).map_err(|error| error.to_string())?;
        assert!(bots.iter().all(|bot| matches!(bot.source, Source::Builtin(_))));
        let word = |bot: &BotChoice| bot.name.clone() + &"+".repeat(bot.params.len());
        Ok(bots.iter().map(word).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn demo_bots_are_fitted_to_the_numbers_of_players() {
        let names = ["Captain", "miner, return_at=5"];
        assert_eq!(demo(&names, 1..=4).unwrap(), "captain miner+");
        assert_eq!(demo(&names, 3..=4).unwrap(), "captain miner+ captain");
        assert_eq!(demo(&names, 1..=1).unwrap(), "captain");
        assert_eq!(demo(&[], 2..=4).unwrap(), "idle idle");
    }

    #[test]
    fn a_demo_bot_is_never_a_file_or_a_project() {
        for name in ["builtins/idle.wasm", ".", "src", "./miner", "", "miner,x", "\x1b[2J"] {
            let error = demo(&["idle", name], 1..=1).unwrap_err();
            assert!(error.contains("as a demo bot") && !error.contains('\x1b'), "{error}");
        }
    }
}
