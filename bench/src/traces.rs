//! What it costs a full server to keep a trace of every bot.

use std::time::Duration;

use anyhow::Context;
use orebit_core::Match;
use orebit_core::abi::Seat;
use orebit_runtime::{Bot, Level, METER_VERSION, Sandbox, SandboxOptions, thread_time};

use crate::table::{Table, Target};

/// By then every seat has been saved twice, and so holds all that it ever will.
const WARM_TICKS: u32 = 400;
const MEASURED_TICKS: u32 = 200;

pub fn crowd(table: &mut Table) -> anyhow::Result<()> {
    let sandbox = Sandbox::new(SandboxOptions::default())?;
    for (name, seats) in [("wanderer", 500), ("miner,fleet=20", 150)] {
        let bot = Bot::load(&sandbox, name)?;
        let mut games = [world(&sandbox, &bot, seats)?, world(&sandbox, &bot, seats)?];
        (1..=seats).for_each(|seat| games[1].start_trace(Seat(seat)));
        let mut times = [Duration::ZERO; 2];
        for tick in 0..WARM_TICKS + MEASURED_TICKS {
            for (game, time) in games.iter_mut().zip(&mut times) {
                let start = thread_time();
                game.step()?;
                *time += (thread_time() - start) * u32::from(tick >= WARM_TICKS);
            }
        }
        let [plain, traced] = times.map(|it| it.as_secs_f64() * 1e3 / f64::from(MEASURED_TICKS));
        let memory = games[1].trace_bytes().map(|(_, bytes)| bytes).sum::<u64>();
        let start = thread_time();
        let file = games[1].trace(Seat(1), METER_VERSION).context("seat 1 has no trace")?;
        let taking = thread_time() - start;
        table.row(
            &format!("A tick of {seats} seats of `{}`", bot.name),
            plain,
            " ms",
            Target::None,
        );
        for (measure, figure, unit) in [
            ("What traces add to it", traced - plain, " ms"),
            ("Their memory", memory as f64 / f64::from(1 << 20), " MiB"),
            ("One trace's file", file.len() as f64 / 1024.0, " KiB"),
            ("Taking it", taking.as_secs_f64() * 1e3, " ms"),
        ] {
            table.row(measure, figure, unit, Target::None);
        }
    }
    Ok(())
}

fn world(sandbox: &Sandbox, bot: &Bot, seats: u16) -> anyhow::Result<Match> {
    let level = Level::load(sandbox, "frontier")?;
    let plan = level.plan(1).set("bots", "20")?.set("wildlife", "0")?;
    let mut game = Match::start(plan, level.script(), Vec::new())?;
    for seat in 1..=seats {
        game.join(Seat(seat), bot.entrant())?;
    }
    Ok(game)
}
