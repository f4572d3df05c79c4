//! The `orebit` binary from start to exit.

use std::process::{Command, Stdio};

use anyhow::ensure;

use crate::table::{Table, Target, built, race};

pub const REFERENCE: &str = "wanderer wanderer --set bots=50 --set creatures=0";

fn run(mut command: Command, words: &str) -> anyhow::Result<String> {
    let folder = tempfile::tempdir()?;
    command
        .args(["run", "--seed", "1"])
        .args(words.split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null());
    let output = command.output()?;
    let errors = String::from_utf8(output.stderr)?;
    ensure!(output.status.success(), "orebit run {words}: {errors}");
    Ok(errors)
}

/// The most memory that `orebit run` held at once, by GNU time.
pub fn peak_mib(words: &str) -> anyhow::Result<f64> {
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%M"]).arg(built("orebit")?);
    Ok(run(timed, words)?.lines().last().unwrap_or_default().parse::<f64>()? / 1024.0)
}

pub fn whole(table: &mut Table) -> anyhow::Result<()> {
    let orebit = built("orebit")?;
    let [time] = race(100, [&mut || run(Command::new(&orebit), REFERENCE).map(drop)])?;
    table.row(
        "Whole process for the reference match, warm cache",
        time * 1e3,
        " ms",
        Target::AtMost(20.0),
    );
    table.row("Its peak memory", peak_mib(REFERENCE)?, " MiB", Target::AtMost(40.0));
    Ok(())
}
