//! Prints the table of benchmarks. `bench/run` builds what it needs, and runs it.

mod arena;
mod matches;
mod paths;
mod process;
mod reload;
mod rollback;
mod scale;
mod seeks;
mod server;
mod table;
mod traces;

use table::Table;

/// Measures some rows of the table.
type Group = fn(&mut Table) -> anyhow::Result<()>;

const GROUPS: &[(&str, Group)] = &[
    ("reference", matches::reference),
    ("process", process::whole),
    ("paths", paths::all),
    ("fleet", scale::fleet),
    ("quiet", scale::quiet),
    ("length", scale::length),
    ("seeks", seeks::long_against_short),
    ("threads", matches::threads),
    ("bots", matches::bots),
    ("rollback", rollback::flags),
    ("tournaments", arena::tournaments),
    ("reload", reload::starters),
    ("server", server::crowd),
    ("server-miners", server::miners),
    ("traces", traces::crowd),
];

fn main() -> anyhow::Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = GROUPS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        anyhow::bail!("there is no group `{unknown}`; the groups are {}", names.join(", "));
    }
    let mut table = Table::start();
    for (_, group) in GROUPS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        group(&mut table)?;
    }
    Ok(())
}
