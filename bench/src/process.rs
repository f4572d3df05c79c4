//! The memory that the `orebit` binary takes.

use std::ffi::OsStr;
use std::process::{Command, Stdio};

use anyhow::ensure;

use crate::table::built;

pub const REFERENCE: &str = "wanderer wanderer --set bots=50 --set creatures=0";

fn with_seed(words: &str) -> Vec<&OsStr> {
    words.split(' ').chain(["--seed", "1"]).map(OsStr::new).collect()
}

/// Runs a command in an empty folder, and gives its standard error.
fn run(mut command: Command, arguments: &[&OsStr]) -> anyhow::Result<String> {
    let folder = tempfile::tempdir()?;
    let output = command.args(arguments).current_dir(&folder).stdout(Stdio::null()).output()?;
    let errors = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "orebit {arguments:?}: {errors}");
    Ok(errors)
}

/// The most memory that `orebit` held at once with these arguments, by GNU time.
pub fn peak_mib_of(arguments: &[&OsStr]) -> anyhow::Result<f64> {
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%M"]).arg(built("orebit")?);
    Ok(run(timed, arguments)?.lines().last().unwrap_or_default().parse::<f64>()? / 1024.0)
}

/// [`peak_mib_of`], with seed 1.
pub fn peak_mib(words: &str) -> anyhow::Result<f64> {
    peak_mib_of(&with_seed(words))
}
