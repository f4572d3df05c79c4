//! Does in this process what no command does, for the benchmarks that compare two releases.
//!
//! `bench/run` builds this file into the first release too, so it uses only what that has.

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use orebit_core::Match;
use orebit_meter::Mode;
use orebit_runtime::{Bot, Level, Recorder, Sandbox, SandboxOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = env::args().skip(1).collect();
    match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["meter", from, to] => {
            let wasm = orebit_meter::strip(&fs::read(from)?)?;
            Ok(fs::write(to, orebit_meter::meter(&wasm, Mode::Plain)?)?)
        }
        ["play", bot, matches, settings @ ..] => play(bot, matches.parse()?, settings),
        _ => Err("usage: probe meter FROM TO, or probe play BOT MATCHES [KEY=VALUE...]".into()),
    }
}

/// Records a bot against itself so many times. Prints the median's seconds.
fn play(bot: &str, matches: usize, settings: &[&str]) -> Result<(), Box<dyn Error>> {
    let sandbox = Sandbox::new(SandboxOptions::default())?;
    let (level, bot) = (Level::load(&sandbox, "mining")?, Bot::load(&sandbox, bot)?);
    let mut plan = level.plan(1);
    for setting in settings {
        let (name, value) = setting.split_once('=').ok_or("a setting is KEY=VALUE")?;
        plan = plan.set(name, value)?;
    }
    let mut times = Vec::new();
    for _ in 0..matches {
        let start = Instant::now();
        let entrants = vec![bot.entrant(), bot.entrant()];
        let mut game = Match::start(plan.clone(), level.script(), entrants)?;
        let mut recorder = Recorder::start(&game, Vec::new(), true)?;
        while !game.is_over() {
            game.step()?;
            recorder.record(&game)?;
        }
        recorder.finish()?;
        drop(game);
        times.push(start.elapsed());
    }
    times.sort();
    println!("{}", times.get(matches / 2).ok_or("no match was played")?.as_secs_f64());
    Ok(())
}
