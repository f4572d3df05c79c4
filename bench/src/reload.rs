//! `orebit dev`, from a save to the new code running.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{bail, ensure};

use crate::table::{Table, Target, built, race};

pub fn starters(table: &mut Table) -> anyhow::Result<()> {
    let measure = |language| {
        format!("From saving the {language} starter to its new code at tick 500, in `orebit dev`")
    };
    table.row(&measure("Rust"), seconds("rust", "src/lib.rs")?, " s", Target::AtMost(1.5));
    table.row(&measure("JavaScript"), seconds("js", "bot.js")? * 1e3, " ms", Target::AtMost(200.0));
    Ok(())
}

/// Each save changes a number in the starter bot, so nothing comes from a cache. The match is over
/// by then, so each reload plays all 500 ticks again.
fn seconds(language: &str, source_file: &str) -> anyhow::Result<f64> {
    let (folder, binary) = (tempfile::tempdir()?, built("orebit")?);
    let orebit = |words: &str| {
        let mut command = Command::new(&binary);
        command.args(words.split(' ')).current_dir(&folder).stdout(Stdio::piped());
        command.env("OREBIT_CACHE", folder.path().join("cache"));
        command
    };
    let started = orebit(&format!("new mybot --lang {language}")).output()?;
    ensure!(started.status.success(), "orebit new failed");
    ensure!(orebit("build mybot").output()?.status.success(), "the starter bot does not build");
    let file = folder.path().join("mybot").join(source_file);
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
    Ok(timed?[0])
}
