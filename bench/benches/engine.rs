//! Criterion's view of the main workloads, for watching one change: see `docs/performance.md`.

use criterion::Criterion;
use orebit_bench::{Workload, play, record, verify};

fn main() -> anyhow::Result<()> {
    let mut criterion = Criterion::default().configure_from_args();
    let reference = Workload::reference()?;
    let replay = record(reference.start()?, true, &mut ())?;
    criterion.bench_function("reference", |b| {
        b.iter(|| record(reference.start().unwrap(), true, &mut ()).unwrap())
    });
    criterion.bench_function("verify", |b| b.iter(|| verify(&replay).unwrap()));
    for bot in ["miner", "foreman"] {
        let mirror = Workload::new(&[bot; 2], &[])?;
        criterion.bench_function(bot, |b| b.iter(|| play(mirror.start().unwrap()).unwrap()));
    }
    criterion.final_summary();
    Ok(())
}
