//! Who wants to play, from the command line or a TOML file.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use orebit_runtime::{BotChoice, builtin_bots};
use serde::Deserialize;

use crate::error::{ArenaError, Result};

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_NAME_BYTES: usize = 200;

/// A bot that is put forward, and has not been looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The name that the organiser gave, if any.
    pub(crate) name: Option<String>,
    pub(crate) bot: BotChoice,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    entrant: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    name: Option<String>,
    bot: String,
}

impl Entry {
    /// Reads each word as a bot, or as a file of entrants if it ends in `.toml`.
    pub fn gather(words: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        let mut entries = Vec::new();
        for word in words.iter().map(AsRef::as_ref) {
            let path = Path::new(word);
            if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
                entries.extend(read(path).map_err(|cause| ArenaError::file(path, cause))?);
            } else {
                let bot = BotChoice::parse(word);
                let bot = bot.map_err(|error| ArenaError::Input(error.to_string()))?;
                entries.push(Self { name: None, bot });
            }
        }
        let mut seen = HashSet::new();
        let mut names = entries.iter().filter_map(|entry| entry.name.as_ref());
        if let Some(name) = names.find(|name| !seen.insert(*name)) {
            return Err(ArenaError::Input(format!("two entrants are named `{name}`: rename one")));
        }
        Ok(entries)
    }

    /// What it is called if the name is free: the bot as typed, without folders or ending.
    pub(crate) fn default_name(&self) -> String {
        let params = self.bot.params.iter().map(|(name, value)| format!(",{name}={value}"));
        let name: String = [self.bot.name.clone()].into_iter().chain(params).collect();
        name[..name.floor_char_boundary(MAX_NAME_BYTES)].into()
    }
}

fn read(path: &Path) -> Result<Vec<Entry>, String> {
    let mut text = String::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_string(&mut text))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err("it is past the limit of 1 MiB for a list of entrants".into());
    }
    let list: List = toml::from_str(&text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        format!("line {line}: {}; each [[entrant]] has a `name` and a `bot`", error.message())
    })?;
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let entry = |(Row { name, bot }, number): (Row, usize)| {
        let name = name.map(|name| name.trim().to_owned());
        if name.as_ref().is_some_and(|name| !(1..=MAX_NAME_BYTES).contains(&name.len())) {
            return Err(format!("entrant {number}: a name takes 1 to {MAX_NAME_BYTES} bytes"));
        }
        let head = bot.split(',').next().unwrap_or_default().trim();
        let bot = if builtin_bots().any(|builtin| builtin.eq_ignore_ascii_case(head)) {
            BotChoice::parse(&bot)
        } else {
            BotChoice::parse(&folder.join(bot.trim()).to_string_lossy())
        };
        Ok(Entry { name, bot: bot.map_err(|error| format!("entrant {number}: {error}"))? })
    };
    list.entrant.into_iter().zip(1..).map(entry).collect()
}
