//! Prints the table of benchmarks. `bench/run` builds what it needs, and runs it.

mod arena;
mod builds;
mod matches;
mod paths;
mod process;
mod release;
mod reload;
mod rollback;
mod scale;
mod seeks;
mod server;
mod table;
mod traces;
mod unused;
mod waits;

use table::Table;

/// Measures some rows of the table.
type Group = fn(&mut Table) -> anyhow::Result<()>;

/// It runs only when it is named.
const SLOW_GROUP: &str = "first-build";

const GROUPS: &[(&str, Group)] = &[
    ("waits", waits::matches),
    ("new-matches", waits::new_matches),
    ("first-test", builds::first_test),
    (SLOW_GROUP, builds::orebit),
    ("reference", matches::reference),
    ("unused", unused::features),
    ("paths", paths::all),
    ("fleet", scale::fleet),
    ("largest-fleet", scale::largest_fleet),
    ("quiet", scale::quiet),
    ("length", scale::length),
    ("seeks", seeks::long_against_short),
    ("threads", matches::threads),
    ("rollback", rollback::flags),
    ("tournaments", arena::tournaments),
    ("reload", reload::starters),
    ("server", server::crowd),
    ("server-miners", server::miners),
    ("first-server-miners", server::first_miners),
    ("traces", traces::crowd),
];

fn main() -> anyhow::Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = GROUPS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        anyhow::bail!("there is no group `{unknown}`; the groups are {}", names.join(", "));
    }
    let mut table = Table::start();
    let is_wanted = |name: &str| match wanted.is_empty() {
        true => name != SLOW_GROUP,
        false => wanted.iter().any(|wanted| wanted == name),
    };
    for (_, group) in GROUPS.iter().filter(|(name, _)| is_wanted(name)) {
        group(&mut table)?;
    }
    Ok(())
}
