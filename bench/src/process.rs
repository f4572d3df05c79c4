//! The memory that the `orebit` binary takes.

use std::ffi::OsStr;
use std::fs;
use std::process::Command;

use crate::release::output_of;
use crate::table::built;

pub const REFERENCE: &str = "wanderer wanderer --set bots=50 --set creatures=0";

fn with_seed(words: &str) -> Vec<&OsStr> {
    words.split(' ').chain(["--seed", "1"]).map(OsStr::new).collect()
}

/// The most memory that `orebit` held at once with these arguments, by GNU time.
pub fn peak_mib_of(arguments: &[&OsStr]) -> anyhow::Result<f64> {
    let folder = tempfile::tempdir()?;
    // This fills the cache, since compiling takes more memory than a small match.
    let warm_up = format!("run {REFERENCE} --ticks 1 --out warm-up.orb");
    output_of(Command::new(built("orebit")?).args(with_seed(&warm_up)).current_dir(&folder))?;
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["--format", "%M", "--output", "peak"]).arg(built("orebit")?).args(arguments);
    output_of(timed.current_dir(&folder))?;
    Ok(fs::read_to_string(folder.path().join("peak"))?.trim().parse::<f64>()? / 1024.0)
}

/// [`peak_mib_of`], with seed 1.
pub fn peak_mib(words: &str) -> anyhow::Result<f64> {
    peak_mib_of(&with_seed(words))
}
