//! `orebit export`.

use std::path::PathBuf;

use orebit_analysis::{Export, ExportError};
use orebit_core::abi::Seat;

use crate::replay_file::{self, InFile};
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay, or a server's data folder
    file: PathBuf,
    /// Give only what this seat saw
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    seat: Option<u16>,
}

pub fn run(Arguments { file, seat }: &Arguments) -> anyhow::Result<Status> {
    let replay = replay_file::open(file)?;
    let mut export = match Export::start(&replay, seat.map(Seat)) {
        Err(ExportError::Replay(error)) => Err(error).in_file(file),
        started => started.in_file(file),
    }?;
    output::stream(|out| {
        output::write_json(out, &export.header())?;
        loop {
            output::write_json(out, &export.line())?;
            if !export.step().in_file(file)? {
                return Ok(());
            }
        }
    })?;
    Ok(Status::Done)
}
