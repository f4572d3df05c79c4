//! `orebit diff`.

use std::path::PathBuf;

use serde_json::json;

use crate::replay_file;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The first replay
    #[arg(value_name = "FILE")]
    first: PathBuf,
    /// The second replay
    #[arg(value_name = "FILE")]
    second: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { first, second, json }: &Arguments) -> anyhow::Result<Status> {
    let replays = [replay_file::open(first)?, replay_file::open(second)?];
    let split = orebit_core::compare(&replays[0], &replays[1])
        .map_err(|error| anyhow::anyhow!("{}: {error}", [first, second][error.side].display()))?;
    let (first, second) = (output::path(first), output::path(second));
    let Some(split) = split else {
        let ticks = replays[0].last_tick();
        let first_tick = replays[0].first_tick().max(replays[1].first_tick());
        if *json {
            output::json(&json!({"same": true, "first_tick": first_tick, "ticks": ticks}))?;
        } else {
            let ticks = match first_tick {
                0 => format!("all {ticks} ticks"),
                first => format!("ticks {first} to {ticks}"),
            };
            output::result(format_args!(
                "{first} and {second} have the same commands and states for {ticks}"
            ))?;
        }
        return Ok(Status::Done);
    };
    if *json {
        let state = split.state.map(|(tick, field)| json!({"tick": tick, "field": field}));
        output::json(
            &json!({"same": false, "tick": split.tick, "command": split.command, "state": state}),
        )?;
    } else {
        let command = split.command.unwrap_or("none differs".into());
        let state = match split.state {
            Some((tick, field)) if tick == split.tick => field,
            Some((tick, field)) => format!("the same until tick {tick}, when {field}"),
            None => "the same to the end".into(),
        };
        let tick = split.tick;
        output::result(format_args!(
            "{first} and {second} first differ at tick {tick}\n  command: {command}\n  state:   {state}"
        ))?;
    }
    Ok(Status::Differs)
}
