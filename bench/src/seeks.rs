//! Seeking in a long replay and verifying it, against a short one.

use std::path::Path;

use orebit_bench::{Workload, record};
use orebit_core::Playback;
use orebit_runtime::open_replay;

use crate::process::peak_mib_of;
use crate::table::{Table, Target, race};

const ROBOTS: u32 = 100;
const SHORT: u64 = 20_000;
const LONG: u64 = 400_000;
/// Ten of them reach back a little further than one keyframe.
const SEEK_STEP: u64 = 150;

pub fn long_against_short(table: &mut Table) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let [short, long] = [SHORT, LONG].map(|ticks| folder.path().join(format!("{ticks}.orb")));
    for (path, ticks) in [(&short, SHORT), (&long, LONG)] {
        // Two fleets would wear each other down.
        let workload = Workload::new(&["wanderer"], &[("bots", ROBOTS), ("creatures", 0)])?;
        std::fs::write(path, record(workload.ticks(ticks).start()?, true, &mut ())?)?;
    }
    let mut worst = [0.0f64; 2];
    for back in (0..10).map(|seek| seek * SEEK_STEP) {
        let times =
            race(9, [&mut || seek(&short, SHORT - back), &mut || seek(&long, LONG - back)])?;
        worst = [0, 1].map(|side| worst[side].max(times[side]));
    }
    table.row(
        "The worst of ten seeks near the end of 400,000 ticks",
        worst[1] * 1e3,
        " ms",
        Target::None,
    );
    table.row("The same, against 20,000 ticks", worst[1] / worst[0], "×", Target::AtMost(2.0));
    let verify = |path: &Path| peak_mib_of(&["verify".as_ref(), path.as_os_str()]);
    let memory = verify(&long)?;
    table.row("Peak memory verifying 400,000 ticks", memory, " MiB", Target::None);
    table.row(
        "The same, against 20,000 ticks",
        memory / verify(&short)?,
        "×",
        Target::AtMost(1.25),
    );
    let bytes = long.metadata()?.len() as f64 / LONG as f64 / f64::from(ROBOTS);
    table.row("That replay with its keyframes", bytes, " bytes a bot-tick", Target::None);
    Ok(())
}

/// From opening the file to having the tick.
fn seek(path: &Path, tick: u64) -> anyhow::Result<()> {
    let playback = Playback::seek(&open_replay(path)?, tick)?;
    anyhow::ensure!(playback.summary().players[0].fleet == ROBOTS, "some robots have died");
    Ok(())
}
