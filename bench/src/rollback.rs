//! Saving and restoring a match whose scripts are linked natively.

use std::hint::black_box;

use anyhow::{Context, ensure};
use orebit_bot_captain::Captain;
use orebit_bot_sprinter::Sprinter;
use orebit_core::{Entrant, Match, Plan, list_levels};
use orebit_sdk::link_bot;

use crate::table::{Table, Target, race};

/// By then the bots have seen the whole map, which is most of what they save.
const TICK: u64 = 100;
const TIMES: u32 = 100;

pub fn flags(table: &mut Table) -> anyhow::Result<()> {
    let levels = list_levels(&mut *orebit_levels::link())?;
    let level = levels.iter().find(|level| level.name == "flags").context("no level `flags`")?;
    let bots = [link_bot::<Captain>, link_bot::<Sprinter>].repeat(2);
    let players = bots.iter().map(|link| Entrant::new("bot", link())).collect();
    let mut game = Match::start(Plan::new(level, 1), orebit_levels::link(), players)?;
    while game.world().tick() < TICK && !game.is_over() {
        game.step()?;
    }
    ensure!(!game.is_over(), "the match ended before tick {TICK}");
    let bytes = game.snapshot()?.len();
    let mut save_and_restore = || {
        for _ in 0..TIMES {
            let snapshot = game.snapshot()?;
            game.rewind(black_box(&snapshot))?;
        }
        Ok(())
    };
    let [time] = race(30, [&mut save_and_restore])?;
    let micros = time * 1e6 / f64::from(TIMES);
    table.row(
        "Saving and restoring a linked match of `flags`",
        micros,
        " µs",
        Target::AtMost(200.0),
    );
    table.row("Its snapshot", bytes as f64 / 1e3, " kB", Target::None);
    Ok(())
}
