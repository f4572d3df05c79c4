//! `orebit replay`.

use std::path::PathBuf;

use orebit_core::Playback;

use crate::replay_file::{self, InFile};
use crate::{Status, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay, or a server's data folder
    file: PathBuf,
    /// The tick to show [default: the last]
    #[arg(long, value_name = "TICK")]
    at: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { file, at, json }: &Arguments) -> anyhow::Result<Status> {
    let replay = replay_file::open(file)?;
    let playback = Playback::seek(&replay, at.unwrap_or(replay.last_tick())).in_file(file)?;
    report::print(playback.world(), &playback.summary(), None, *json)?;
    Ok(Status::Done)
}
