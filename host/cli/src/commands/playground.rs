//! `orebit playground`.

use std::path::PathBuf;

use orebit_viewer::{Server, write_playground};

use super::view::PageArguments;
use crate::{Status, output};

/// A browser keeps work for each address, so the page should be at the same one each time.
const USUAL_PORT: u16 = 7408;

#[derive(clap::Args)]
#[command(mut_arg("port", |port| {
    port.help(format!("The page's port on loopback [default: {USUAL_PORT}, if it is free]"))
}))]
pub struct Arguments {
    /// Write it into this folder as a static site, and serve nothing
    #[arg(long, value_name = "DIR", conflicts_with = "PageArguments")]
    out: Option<PathBuf>,
    #[command(flatten)]
    page: PageArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    if let Some(folder) = &arguments.out {
        output::result(format_args!("Saved {}", output::path(&write_playground(folder)?)))?;
        output::note("Put the folder on any static host. A browser cannot run it from disk.");
        return Ok(Status::Done);
    }
    let server = arguments.page.serve_preferring(USUAL_PORT, Server::playground)?;
    super::view::serve_until_stopped(server)
}
