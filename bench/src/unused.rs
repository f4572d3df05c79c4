//! What a match pays for features that it has, but does not use.

use anyhow::ensure;
use orebit_bench::{Workload, play, record};
use orebit_core::ReplayWriter;
use orebit_runtime::{METER_VERSION, Runner};

use crate::table::{Table, Target, built, race};

/// `wanderer`, built for WASI. It imports system calls, and makes none.
const WASI_WANDERER: &str = "../wasm32-wasip1/guest/orebit_bot_wanderer.wasm";

/// Each side is the reference match with one thing changed.
pub fn features(table: &mut Table) -> anyhow::Result<()> {
    let plain = Workload::reference()?;
    let second = Workload::reference()?.set("revision", 2)?;
    let wasi = Workload::reference_of(&built(WASI_WANDERER)?.to_string_lossy())?;
    let robot_ticks = |work: &Workload| anyhow::Ok(play(work.start()?)?.summary().bot_ticks);
    for work in [&second, &wasi] {
        ensure!(robot_ticks(work)? == robot_ticks(&plain)?, "a side plays another match");
    }
    let recorded = |work: &Workload| record(work.start()?, true, &mut ()).map(drop);
    let [as_is, again, on_second, with_wasi, without_keyframes] = race(
        600,
        [
            &mut || recorded(&plain),
            &mut || recorded(&plain),
            &mut || recorded(&second),
            &mut || recorded(&wasi),
            &mut || record_without_keyframes(&plain),
        ],
    )?;
    for (measure, ratio) in [
        ("The reference match on the second world revision, against the first", on_second / as_is),
        (
            "With a writer that would make keyframes, against one that would not",
            as_is / without_keyframes,
        ),
        ("With bots built for WASI, against none", with_wasi / as_is),
        ("Against itself, which shows the noise", again / as_is),
    ] {
        table.row(measure, ratio, "×", Target::None);
    }
    Ok(())
}

fn record_without_keyframes(work: &Workload) -> anyhow::Result<()> {
    let game = work.start()?;
    let writer = ReplayWriter::new(game.header(), METER_VERSION, true).without_keyframes();
    let mut runner = Runner::start_with(game, writer, Vec::new())?;
    while runner.step_with(&mut ())? {}
    Ok(runner.close().map(drop)?)
}
