//! `orebit backup`.

use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use crate::{Status, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The world's data folder; its server may be running
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The new folder to copy it to
    #[arg(value_name = "COPY", required_unless_present = "out", conflicts_with = "out")]
    copy: Option<PathBuf>,
    /// The same as COPY
    #[arg(long, value_name = "COPY")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { folder, copy, out, json }: &Arguments) -> anyhow::Result<Status> {
    let to = copy.as_ref().or(out.as_ref()).context("no folder is named for the copy")?;
    let folder = orebit_runtime::data_folder_of(folder).unwrap_or(folder);
    let copy = orebit_server::back_up(folder, to)?;
    let (ticks, _) = copy.runs.first().context("the copy has no tick")?;
    let (from, last) = (ticks.start(), ticks.end());
    if *json {
        output::json(&json!({"folder": to.to_string_lossy(), "from": from, "to": last}))?;
    } else {
        output::result(format_args!(
            "The world, with ticks {from} to {last}, is copied to {}",
            output::path(to)
        ))?;
    }
    Ok(Status::Done)
}
