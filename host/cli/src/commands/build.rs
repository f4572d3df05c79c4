//! `orebit build`.

use std::path::PathBuf;

use anyhow::Context;
use orebit_runtime::ProgramRole;
use serde_json::json;

use crate::{Status, lineup, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of a bot's or a level's project
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let module = lineup::build(&arguments.folder)?;
    // JavaScript has no compiler to find its mistakes, so it is loaded instead.
    if module.extension().is_some_and(|ending| ending == "js") {
        let loaded =
            lineup::sandbox()?.load_file(&module).and_then(|it| it.check(ProgramRole::Bot));
        loaded.with_context(|| format!("cannot build {}", output::path(&arguments.folder)))?;
    }
    if arguments.json {
        output::json(&json!({"module": module.to_string_lossy()}))?;
    } else {
        output::result(output::path(&module))?;
    }
    Ok(Status::Done)
}
