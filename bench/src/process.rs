//! The `orebit` binary from start to exit.

use std::ffi::OsStr;
use std::process::{Command, Stdio};

use anyhow::ensure;

use crate::table::{Table, Target, built, race};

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

pub fn whole(table: &mut Table) -> anyhow::Result<()> {
    let (orebit, words) = (built("orebit")?, format!("run {REFERENCE}"));
    let [time] = race(100, [&mut || run(Command::new(&orebit), &with_seed(&words)).map(drop)])?;
    table.row(
        "Whole process for the reference match, warm cache",
        time * 1e3,
        " ms",
        Target::AtMost(20.0),
    );
    table.row("Its peak memory", peak_mib(&words)?, " MiB", Target::AtMost(40.0));
    Ok(())
}
