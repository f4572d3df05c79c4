//! `orebit check`.

use std::collections::BTreeMap;

use anyhow::Context;
use orebit_core::abi::{LevelSpec, Printable};
use orebit_core::{Entrant, Match, MatchError, Plan};
use orebit_runtime::{
    BotChoice, CastError, Level, LevelChoice, LoadError, Program, Sandbox, Source,
};
use serde_json::json;

use crate::{Status, lineup, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A bot, a level pack, or one level as NAME or PATH:NAME
    #[arg(value_name = "SCRIPT", value_hint = clap::ValueHint::AnyPath)]
    script: String,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// A script that has passed.
struct Valid {
    name: String,
    program: Program,
    /// The levels that were started, unless it is a bot.
    levels: Option<Vec<LevelSpec>>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let Valid { name, program, levels } = check(&lineup::sandbox()?, &arguments.script)?;
    let info = program.info();
    let hash: String = program.code().hash().iter().map(|byte| format!("{byte:02x}")).collect();
    let names = |wanted: fn(&LevelSpec) -> bool| -> Option<Vec<String>> {
        Some(levels.as_ref()?.iter().filter(|it| wanted(it)).map(|it| it.name.clone()).collect())
    };
    let map_levels = names(|spec| spec.takes_map);
    let demos = || levels.iter().flatten().filter(|spec| !spec.demo_bots.is_empty());
    if arguments.json {
        let demo_bots: BTreeMap<_, _> = demos().map(|it| (&it.name, &it.demo_bots)).collect();
        output::json(&json!({
            "name": name, "valid": true, "hash": hash, "bytes": info.bytes, "levels": names(|_| true),
            "functions": info.functions, "imports": info.imports, "exports": info.exports,
            "interface": info.interface, "meter": info.meter, "map_levels": map_levels,
            "demo_bots": levels.is_some().then_some(demo_bots),
        }))?;
    } else {
        let list = |names: &[String]| {
            if names.is_empty() { "none".into() } else { Printable(&names.join(", ")).to_string() }
        };
        let mut role = names(|_| true)
            .map_or("bot".into(), |levels| format!("level pack\n  levels:  {}", list(&levels)));
        if let Some(levels) = map_levels.filter(|levels| !levels.is_empty()) {
            role += &format!("\n  maps:    taken by {}", list(&levels));
        }
        for spec in demos() {
            let bots = spec.demo_bots.join(" ");
            role += &format!("\n  demo:    {} on {}", Printable(&bots), Printable(&spec.name));
        }
        output::result(format_args!(
            "{} is a valid {role}\n  needs:   guest interface {}\n  size:    {} bytes, {} function(s)\n  hash:    {hash}\n  imports: {}\n  exports: {}",
            Printable(&name),
            info.interface,
            info.bytes,
            info.functions,
            list(&info.imports),
            list(&info.exports),
        ))?;
    }
    Ok(Status::Done)
}

/// Takes the script as a bot, unless its name or its exports show it to be a pack.
fn check(sandbox: &Sandbox, text: &str) -> anyhow::Result<Valid> {
    let mut pack = LevelChoice::parse(text);
    let names_a_level = matches!(pack.source, Source::Path(_)) && pack.name.is_some();
    let bot = BotChoice::parse(text);
    let level = if names_a_level || matches!(bot, Err(CastError::NotABot(_))) {
        lineup::load_level(sandbox, text)?
    } else {
        let mut bot = bot?;
        bot.built = lineup::build_if_project(&bot.source)?;
        let error = match bot.load(sandbox) {
            Ok(bot) => return Ok(Valid { name: bot.name, program: bot.program, levels: None }),
            Err(error) => error,
        };
        if !matches!(error, CastError::NotABot(_)) && missing_export(&error) != Some("tick") {
            return Err(error.into());
        }
        (pack.source, pack.built) = (bot.source, bot.built);
        // With neither role's first export, it is more likely meant as a bot.
        let is_no_pack = |other: &CastError| missing_export(other) == Some("levels");
        pack.load(sandbox).map_err(|other| if is_no_pack(&other) { error } else { other })?
    };
    let specs = if pack.name.is_some() { std::slice::from_ref(&level.spec) } else { &level.pack };
    for spec in specs {
        try_out(&level, spec).with_context(|| format!("{}:{}", pack.source, spec.name))?;
        BotChoice::demo(spec, &[]).with_context(|| pack.source.to_string())?;
    }
    let levels = Some(specs.to_vec());
    Ok(Valid { name: text.into(), program: level.program, levels })
}

fn missing_export(error: &CastError) -> Option<&'static str> {
    match error {
        CastError::Module { cause: LoadError::MissingExport { name, .. }, .. } => Some(name),
        _ => None,
    }
}

/// Plays to tick 1, which is when a level hears of the orders that failed as it built its world.
fn try_out(level: &Level, spec: &LevelSpec) -> Result<(), MatchError> {
    let players = (0..spec.min_players).map(|_| Entrant::unscripted("nobody"));
    let mut game = Match::start(Plan::new(spec, 0), level.script(), players.collect::<Vec<_>>())?;
    if game.is_over() { Ok(()) } else { game.step() }
}
