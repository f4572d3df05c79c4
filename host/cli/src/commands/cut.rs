//! `orebit cut`.

use std::path::PathBuf;

use anyhow::ensure;
use orebit_core::ReplayError;
use orebit_runtime::{OutputFile, OutputKind};
use serde_json::json;

use crate::replay_file::{self, InFile};
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay, or a server's data folder
    file: PathBuf,
    /// The clip's first tick [default: the replay's first]
    #[arg(long, value_name = "TICK")]
    from: Option<u64>,
    /// The clip's last tick [default: the replay's last]
    #[arg(long, value_name = "TICK")]
    to: Option<u64>,
    /// Where to write the clip
    #[arg(long, value_name = "CLIP")]
    out: PathBuf,
    /// Leave the modules and fault texts out of the clip
    #[arg(long)]
    no_scripts: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let Arguments { file, out, .. } = arguments;
    let replay = replay_file::open(file)?;
    let from = arguments.from.unwrap_or(replay.first_tick());
    let to = arguments.to.unwrap_or(replay.last_tick());
    replay.check_tick(from).and(replay.check_tick(to)).in_file(file)?;
    ensure!(from <= to, "--from {from} is after --to {to}");
    output::spare_inputs("--out", out, [file])?;
    let mut clip = OutputFile::create(out, OutputKind::Replay)?;
    match replay.cut(from..=to, !arguments.no_scripts, &mut clip) {
        Err(error @ ReplayError::Unwritable(_)) => return Err(error.into()),
        cut => cut.in_file(file)?,
    }
    let path = clip.keep()?;
    if arguments.json {
        output::json(&json!({"replay": path.to_string_lossy(), "from": from, "to": to}))?;
    } else {
        output::result(format_args!("Ticks {from} to {to} saved to {}", output::path(&path)))?;
    }
    if from > 0 {
        output::note(
            "The clip verifies and plays, but holds no script's memory: `verify --rerun`, `fork`, \
             `debug` and the viewer's logs need a replay from tick 0.",
        );
    }
    if orebit_runtime::data_folder_of(file).is_some() {
        output::warning(
            "the clip has the world's seed and its whole map, so keep it from the players",
        );
    }
    Ok(Status::Done)
}
