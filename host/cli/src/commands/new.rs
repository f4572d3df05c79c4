//! `orebit new`.

use std::path::{Path, PathBuf};

use orebit_project::Template;
use orebit_runtime::{BotChoice, LevelChoice, Source};

use crate::{Status, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start a pack of levels, and not a bot
    #[arg(long)]
    level: bool,
    /// The language of the starter
    #[arg(long, value_name = "LANGUAGE", default_value = "rust")]
    lang: Lang,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Lang {
    Rust,
    #[value(alias = "javascript")]
    Js,
    C,
    Cpp,
    Go,
}

pub fn run(Arguments { folder, level, lang }: &Arguments) -> anyhow::Result<Status> {
    let template = match (lang, level) {
        (Lang::Rust, true) => Template::LEVEL,
        (_, true) => {
            anyhow::bail!("a level's starter is in Rust only: leave out --lang or --level")
        }
        (Lang::Rust, false) => Template::BOT,
        (Lang::Js, false) => Template::JAVASCRIPT_BOT,
        (Lang::C, false) => Template::C_BOT,
        (Lang::Cpp, false) => Template::CPP_BOT,
        (Lang::Go, false) => Template::GO_BOT,
    };
    orebit_project::create(folder, &template, |line| output::warning(line))?;
    let word = as_argument(folder);
    let lineup =
        if *level { format!("miner miner --level {word}") } else { format!("{word} miner") };
    let test = match lang {
        Lang::Rust => format!("\n  test it:         cd {word} && cargo test"),
        _ => String::new(),
    };
    output::result(format_args!(
        "Started a {} in {}\n\n  play it:         orebit run {lineup}\n  \
         reload on save:  orebit dev {lineup}{test}",
        template.noun,
        output::path(&folder.join(template.source_file)),
    ))?;
    Ok(Status::Done)
}

/// The folder as it must be typed: told from a built-in or a flag, and quoted for a shell.
fn as_argument(folder: &Path) -> String {
    let mut word = output::path(folder);
    let sources = [
        BotChoice::parse(&word).ok().map(|bot| bot.source),
        Some(LevelChoice::parse(&word).source),
    ];
    let builtin = sources.iter().any(|source| matches!(source, Some(Source::Builtin(_))));
    if builtin || word.starts_with('-') {
        word.insert_str(0, "./");
    }
    output::shell_word(&word)
}
