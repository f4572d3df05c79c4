//! Who wants to play, from the command line or a TOML file.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use orebit_runtime::{BotChoice, Source};
use serde::Deserialize;

use crate::error::{ArenaError, Result};

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_NAME_BYTES: usize = 200;
const BACKSLASH_ADVICE: &str = "in double quotes a backslash starts an escape; write paths with /";

/// A bot that is put forward, and has not been looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The name that the organiser gave, if any.
    pub(crate) name: Option<String>,
    pub(crate) bot: BotChoice,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntrantFile {
    #[serde(alias = "Entrant", alias = "ENTRANT")]
    entrant: Vec<EntrantRow>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntrantRow {
    #[serde(alias = "Name", alias = "NAME")]
    name: Option<String>,
    #[serde(alias = "Bot", alias = "BOT")]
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

    /// The place of the entry that a text means: by its name, or else by its bot. A bot that is not
    /// among them is added.
    pub(crate) fn find_or_add(entries: &mut Vec<Self>, text: &str) -> Result<usize> {
        let is_named = |entry: &Self| entry.name.as_deref() == Some(text.trim());
        if let Some(place) = entries.iter().position(is_named) {
            return Ok(place);
        }
        let bot = match BotChoice::parse(text) {
            Ok(bot) => bot,
            Err(error) => {
                let place = entries.iter().position(|entry| entry.default_name() == text);
                return place.ok_or_else(|| ArenaError::Input(format!("--gauntlet: {error}")));
            }
        };
        let real_path = |bot: &BotChoice| match &bot.source {
            Source::Path(path) => path.canonicalize().ok(),
            _ => None,
        };
        let path = real_path(&bot);
        let is_same = |Self { bot: other, .. }: &Self| {
            let has_path = path.is_some() && real_path(other) == path;
            other.params == bot.params && (other.source == bot.source || has_path)
        };
        Ok(entries.iter().position(is_same).unwrap_or_else(|| {
            entries.push(Self { name: None, bot });
            entries.len() - 1
        }))
    }

    /// What it is called if the name is free: the bot as typed, without folders or ending.
    pub(crate) fn default_name(&self) -> String {
        let params = self.bot.params.iter().map(|(name, value)| format!(",{name}={value}"));
        let name: String = [self.bot.name.clone()].into_iter().chain(params).collect();
        name[..name.floor_char_boundary(MAX_NAME_BYTES)].into()
    }
}

fn read(path: &Path) -> Result<Vec<Entry>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read it: {error}"))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err("it is past the limit of 1 MiB for a list of entrants".into());
    }
    let text = str::from_utf8(&bytes).map_err(|_| "it is not UTF-8 text; save it as UTF-8")?;
    let list: EntrantFile = toml::from_str(text).map_err(|error| explain(text, &error))?;
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let entry = |(EntrantRow { name, bot }, number): (EntrantRow, usize)| {
        let name = name.map(|name| name.trim().to_owned());
        if name.as_ref().is_some_and(|name| !(1..=MAX_NAME_BYTES).contains(&name.len())) {
            return Err(format!("entrant {number}: a name takes 1 to {MAX_NAME_BYTES} bytes"));
        }
        if bot.trim().contains(char::is_control) {
            return Err(format!("entrant {number}: {BACKSLASH_ADVICE}"));
        }
        let head = bot.split(',').next().unwrap_or_default().trim();
        let bot = BotChoice::parse_builtin(&bot, Some(folder)).unwrap_or_else(|| {
            // A list that was written on Windows works elsewhere too.
            let bot = bot.trim().replacen(head, &head.replace('\\', "/"), 1);
            BotChoice::parse(&folder.join(bot).to_string_lossy())
        });
        Ok(Entry { name, bot: bot.map_err(|error| format!("entrant {number}: {error}"))? })
    };
    list.entrant.into_iter().zip(1..).map(entry).collect()
}

/// Says what is wrong, with advice for the causes that are hard to see in an editor.
fn explain(text: &str, error: &toml::de::Error) -> String {
    let start = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let index = text[..start].matches('\n').count();
    let line = text.trim_start_matches('\u{feff}').lines().nth(index).unwrap_or_default();
    let advice = match line.chars().find(|&c| "\r\\“”‘’\u{a0}\u{feff}".contains(c)) {
        Some('\r') => "save the file with LF or CRLF line ends",
        Some('\\') => BACKSLASH_ADVICE,
        Some('“' | '”' | '‘' | '’') => "text goes in straight quotes, not curly ones",
        Some(_) => "the line holds a no-break space or a byte-order mark: type it again",
        None => "each [[entrant]] has a `name` and a `bot`",
    };
    format!("line {}: {}; {advice}", index + 1, error.message())
}
