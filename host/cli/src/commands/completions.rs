//! `orebit completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Status, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    // Given standard output itself, the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(
        arguments.shell,
        &mut crate::Arguments::command(),
        "orebit",
        &mut script,
    );
    output::result(String::from_utf8(script)?.trim())?;
    Ok(Status::Done)
}
