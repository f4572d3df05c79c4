//! `orebit verify`.

use std::path::PathBuf;

use orebit_core::{Playback, Replay, ReplayError, Rerun};
use orebit_runtime::{Sandbox, open_replay, recorded_program};
use serde_json::json;

use crate::replay_file::InFile;
use crate::{Status, lineup, output, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay
    file: PathBuf,
    /// Also run the scripts again, and check their commands, fuel and faults
    #[arg(long)]
    rerun: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let file = &arguments.file;
    let replay = open_replay(file).in_file(file)?;
    replay.check_whole().in_file(file)?;
    let mut playback = Playback::new(&replay).in_file(file)?;
    let mut result = playback.play_to(replay.last_tick());
    if arguments.rerun && result.is_ok() {
        result = rerun(&lineup::sandbox()?, &replay);
    }
    let mismatch = match result {
        Err(ReplayError::Mismatch(mismatch)) => Some(mismatch),
        other => other.in_file(file).map(|()| None)?,
    };

    let (summary, name) = (playback.summary(), output::path(file));
    if arguments.json {
        let mut value = report::to_json(&summary);
        value["verified"] = mismatch.is_none().into();
        value["rerun"] = arguments.rerun.into();
        value["mismatch"] =
            mismatch.as_ref().map(|found| json!({"tick": found.tick, "what": found.what})).into();
        output::json(&value)?;
    } else if let Some(mismatch) = &mismatch {
        output::result(format_args!("{name} fails at {mismatch}"))?;
    } else {
        let checked = if arguments.rerun {
            "every hash, command, fault and unit of fuel"
        } else {
            "every hash"
        };
        output::result(format_args!(
            "{name} is sound: {checked} of {} ticks checks, ending on {:016x}",
            summary.ticks, summary.hash
        ))?;
    }
    Ok(if mismatch.is_some() { Status::Differs } else { Status::Done })
}

fn rerun(sandbox: &Sandbox, replay: &Replay) -> Result<(), ReplayError> {
    let mut rerun =
        Rerun::new(replay, |_, script| Ok(recorded_program(sandbox, replay, script)?.script()))?;
    while rerun.step(&mut ())? {}
    Ok(())
}
