//! First builds, beside the first release's. The crates are fetched beforehand.

use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use crate::release::{Release, output_of};
use crate::table::{Table, seconds_of, take_turns};

fn cargo(mut command: Command, words: &str, folder: &Path, target: &Path) -> anyhow::Result<()> {
    command.args(words.split(' ')).current_dir(folder).env("CARGO_TARGET_DIR", target);
    output_of(&mut command).map(drop)
}

/// The minutes of processor time that the README's first command takes to build.
fn minutes_to_build(release: &Release) -> anyhow::Result<f64> {
    let target = tempfile::tempdir()?;
    cargo(Command::new("cargo"), "fetch --locked", &release.source, target.path())?;
    let (mut timed, times) = (Command::new("/usr/bin/time"), target.path().join("times"));
    timed.args(["-f", "%U %S", "-o"]).arg(&times).arg("cargo");
    cargo(timed, "build --release --locked", &release.source, target.path())?;
    let seconds: Result<f64, _> =
        fs::read_to_string(times)?.split_whitespace().map(str::parse::<f64>).sum();
    Ok(seconds? / 60.0)
}

/// Each build outlasts many of the machine's moods, so the two run side by side, once.
pub fn orebit(table: &mut Table) -> anyhow::Result<()> {
    let [first, current] = Release::both()?;
    let (first, current) = thread::scope(|scope| {
        let first = scope.spawn(|| minutes_to_build(&first));
        let current = minutes_to_build(&current);
        (first.join().expect("it returns its errors"), current)
    });
    let measure = "`cargo build --release` from cold, in processor time";
    table.time_row(measure, [first?, current?], " minutes", 0.6);
    Ok(())
}

pub fn first_test(table: &mut Table) -> anyhow::Result<()> {
    let releases = Release::both()?;
    let [mut first, mut current] = releases.each_ref().map(|release| {
        || {
            let folder = tempfile::tempdir()?;
            output_of(&mut release.command(folder.path(), "new mybot"))?;
            let project = folder.path().join("mybot");
            let run =
                |words| cargo(Command::new("cargo"), words, &project, &project.join("target"));
            run("fetch")?;
            seconds_of(|| run("test"))
        }
    });
    let times = take_turns(1, [&mut first, &mut current])?;
    table.time_row("The first `cargo test` in a new bot's project", times, " s", 0.5);
    Ok(())
}
