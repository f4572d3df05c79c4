//! `orebit levels`.

use anstyle::Style;
use orebit_core::abi::{FunctionSpec, LevelSpec, Printable, SettingSpec};
use orebit_runtime::{DEFAULT_LEVEL, Level, LevelChoice};
use serde_json::{Value, json};

use crate::{Status, lineup, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// A pack's PATH, or one level as NAME or PATH:NAME [default: every built-in]
    #[arg(long, value_name = "L", value_hint = clap::ValueHint::AnyPath)]
    level: Option<String>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let choice = arguments.level.as_deref();
    let sandbox = lineup::sandbox()?;
    let level = match choice {
        Some(text) => lineup::load_level(&sandbox, text)?,
        None => Level::load(&sandbox, DEFAULT_LEVEL)?,
    };
    let just_one = choice.is_some_and(|text| LevelChoice::parse(text).name.is_some());
    let specs = if just_one { vec![level.spec] } else { level.pack };
    if arguments.json {
        output::json(&specs.iter().map(to_json).collect::<Value>())?;
    } else {
        output::result(specs.iter().map(to_text).collect::<Vec<_>>().join("\n\n"))?;
    }
    Ok(Status::Done)
}

/// The word for a choice's default.
fn default_choice(setting: &SettingSpec) -> Option<&str> {
    setting.choices.get(usize::try_from(setting.default).ok()?).map(String::as_str)
}

fn to_json(spec: &LevelSpec) -> Value {
    let settings = spec.settings.iter().map(|setting| {
        let SettingSpec { name, help, default, min, max, choices, .. } = setting;
        match default_choice(setting) {
            Some(word) => json!({"name": name, "help": help, "default": word, "choices": choices}),
            None => json!({"name": name, "help": help, "default": default, "min": min, "max": max}),
        }
    });
    let functions = spec.functions.iter().map(|FunctionSpec { name, help, params, .. }| {
        let params = params.iter().map(|(name, kind)| json!({"name": name, "type": kind.name()}));
        json!({"name": name, "help": help, "params": params.collect::<Value>()})
    });
    json!({
        "name": spec.name, "summary": spec.summary,
        "min_players": spec.min_players, "max_players": spec.max_players,
        "takes_map": spec.takes_map, "demo_bots": spec.demo_bots,
        "settings": settings.collect::<Value>(), "functions": functions.collect::<Value>(),
    })
}

fn to_text(spec: &LevelSpec) -> String {
    let players = match (spec.min_players, spec.max_players) {
        (1, 1) => "1 player".into(),
        (least, most) if least == most => format!("{least} players"),
        (least, most) => format!("{least} to {most} players"),
    };
    let settings = spec.settings.iter().map(|setting| {
        let SettingSpec { name, help, default, min, max, choices, .. } = setting;
        match default_choice(setting) {
            Some(word) => {
                (format!("--set {name}={word}"), format!("{help} [{}]", choices.join(", ")))
            }
            None => (format!("--set {name}={default}"), format!("{help} [{min} to {max}]")),
        }
    });
    let functions = spec.functions.iter().map(|FunctionSpec { name, help, params, .. }| {
        let params =
            params.iter().map(|(name, kind)| format!(" {name}:{}", kind.name().to_uppercase()));
        (format!("call {name}{}", params.collect::<String>()), help.clone())
    });
    let map = spec.takes_map.then(|| ("--map FILE".into(), "A map of your own, as text.".into()));
    let demo = (!spec.demo_bots.is_empty()).then(|| ("demo bots".into(), spec.demo_bots.join(" ")));
    let bold = Style::new().bold();
    let (name, summary) = (Printable(&spec.name), Printable(&spec.summary));
    let mut text = format!("{bold}{name}{bold:#} ({players}): {summary}");
    for (usage, help) in settings.chain(map).chain(functions).chain(demo) {
        text += &format!("\n  {:26} {}", Printable(&usage).to_string(), Printable(&help));
    }
    text
}
