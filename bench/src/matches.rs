//! Whole matches in this process, with compiling left out.

use anyhow::ensure;
use orebit_bench::{Workload, play, record, verify};
use orebit_runtime::ThreadPool;

use crate::paths;
use crate::process::{REFERENCE, peak_mib};
use crate::table::{Table, Target, race};

pub fn reference(table: &mut Table) -> anyhow::Result<()> {
    let work = Workload::reference()?;
    let summary = play(work.start()?)?.summary();
    let (replay, bare) =
        (record(work.start()?, true, &mut ())?, record(work.start()?, false, &mut ())?);
    ensure!(play(work.start_native()?)?.world().hash() == summary.hash, "the native match differs");
    ensure!(verify(&replay)? == summary.hash, "the replay differs");
    let [recorded, unscripted, unrecorded, native, verified] = race(
        200,
        [
            &mut || record(work.start()?, true, &mut ()).map(drop),
            &mut || record(work.start()?, false, &mut ()).map(drop),
            &mut || play(work.start()?).map(drop),
            &mut || record(work.start_native()?, true, &mut ()).map(drop),
            &mut || verify(&replay).map(drop),
        ],
    )?;
    let bot_ticks = summary.bot_ticks as f64;
    table.row(
        "Reference match, recorded, on one core",
        bot_ticks / recorded / 1e6,
        " million bot-ticks/s",
        Target::AtLeast(5.0),
    );
    table.row(
        "The same, against its scripts linked natively",
        recorded / native,
        "×",
        Target::AtMost(1.5),
    );
    table.row("Recording, against not recording", recorded / unrecorded, "×", Target::AtMost(1.15));
    table.row(
        "Recording without scripts, against not recording",
        unscripted / unrecorded,
        "×",
        Target::None,
    );
    table.row(
        "Replay without scripts",
        bare.len() as f64 / bot_ticks,
        " bytes a bot-tick",
        Target::AtMost(1.0),
    );
    table.row(
        "Speed of `verify`, against playing the match",
        recorded / verified,
        "×",
        Target::AtLeast(2.0),
    );
    let peak = peak_mib(&format!("run {REFERENCE}"))?;
    table.row("Peak memory of the whole process", peak, " MiB", Target::AtMost(40.0));
    Ok(())
}

pub fn threads(table: &mut Table) -> anyhow::Result<()> {
    let heavy = paths::module()?;
    let work = Workload::new(&[&*heavy.to_string_lossy(); 4], &[("creatures", 0)])?.ticks(100);
    let (mut one, mut two, mut pool) = (Vec::new(), Vec::new(), ThreadPool::new(2)?);
    let spin = || {
        ensure!(orebit_bench_paths::dijkstra(std::hint::black_box(300)) > 0, "no paths");
        Ok(())
    };
    let [alone, shared, in_turn, at_once] = race(
        15,
        [
            &mut || record(work.start()?, true, &mut ()).map(|bytes| one = bytes),
            &mut || record(work.start()?, true, &mut pool).map(|bytes| two = bytes),
            &mut || spin().and(spin()),
            &mut || std::thread::scope(|scope| (scope.spawn(spin), spin()).1),
        ],
    )?;
    ensure!(one == two, "two threads gave other bytes than one");
    table.row(
        "Speed of four heavy bots on two threads, against one",
        alone / shared,
        "×",
        Target::AtLeast(1.7),
    );
    table.row(
        "The machine's own gain from a second thread, on unrelated work",
        in_turn / at_once,
        "×",
        Target::None,
    );
    Ok(())
}
