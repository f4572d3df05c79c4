//! `orebit dev`, from a save to the new code running.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{bail, ensure};

use crate::table::{Table, Target, built, race};

/// Each save changes a number in the starter bot, so nothing comes from a cache. The match is over
/// by then, so each reload plays all 500 ticks again.
pub fn starter(table: &mut Table) -> anyhow::Result<()> {
    let (folder, binary) = (tempfile::tempdir()?, built("orebit")?);
    let orebit = |words: &str| {
        let mut command = Command::new(&binary);
        command.args(words.split(' ')).current_dir(&folder).stdout(Stdio::piped());
        command.env("OREBIT_CACHE", folder.path().join("cache"));
        command
    };
    ensure!(orebit("new mybot").output()?.status.success(), "orebit new failed");
    ensure!(orebit("build mybot").output()?.status.success(), "the starter bot does not build");
    let file = folder.path().join("mybot/src/lib.rs");
    let source = fs::read_to_string(&file)?;

    let mut dev = orebit("dev mybot miner --seed 1 --rate 10000").stderr(Stdio::null()).spawn()?;
    let mut lines = dev.stdout.take().into_iter().flat_map(|out| BufReader::new(out).lines());
    let mut until = |part: &str| {
        for line in lines.by_ref() {
            let line = line?;
            ensure!(!line.contains("its code is the same"), "the edit changed nothing");
            if line.contains(part) {
                return Ok(());
            }
        }
        bail!("orebit dev stopped")
    };
    let mut least = 60;
    let timed = until("tick 500").and_then(|()| {
        let mut save = || {
            least += 1;
            fs::write(&file, source.replace("gather(60)", &format!("gather({least})")))?;
            until("Reloaded")
        };
        race(9, [&mut save])
    });
    dev.kill().and_then(|()| dev.wait())?;
    let measure = "From saving the starter bot to its new code at tick 500, in `orebit dev`";
    table.row(measure, timed?[0], " s", Target::AtMost(1.5));
    Ok(())
}
