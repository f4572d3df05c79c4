//! A game that embeds Orebit. It plays a level and a bot, adds a native function of its own, calls
//! that from a console, prints events, and records the match.
//!
//! `cargo run -p orebit-runtime --example embed`

use std::error::Error;
use std::io::Write;

use orebit_runtime::core::abi::{EventKind, Seat, Variant, VariantType};
use orebit_runtime::core::{Entrant, Match, Native, NativeCall, Natives};
use orebit_runtime::{Bot, Console, Level, Recorder, Reply, Sandbox, SandboxOptions};

/// How many steps apart two entities are. `entity` refuses one that the caller cannot see.
fn distance(call: &mut NativeCall<'_>) -> Result<Variant, String> {
    let (from, to) = (call.entity(0)?, call.entity(1)?);
    Ok(Variant::Integer(from.at.distance(to.at).into()))
}

/// Plays a short match, and gives its replay.
pub fn play(out: &mut impl Write) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut natives = Natives::default();
    let params = [("from", VariantType::Entity), ("to", VariantType::Entity)];
    natives.register(Native::new("distance", "steps between two entities", &params, distance))?;

    let sandbox = Sandbox::new(SandboxOptions::default())?;
    let (level, bot) = (Level::load(&sandbox, "mining")?, Bot::load(&sandbox, "miner")?);
    let players = vec![Entrant::unscripted("you"), bot.entrant()];
    let mut game = Match::start_with(level.plan(7).ticks(150), level.script(), players, natives)?;
    let mut recorder = Recorder::start(&game, Vec::new(), true)?;

    let mut console = Console::new(&game, Seat(1));
    for line in ["help distance", "distance me base", "repeat 2 move north"] {
        console.line(&mut game, line)?;
    }

    while !game.is_over() {
        console.before_tick(&mut game);
        game.step()?;
        recorder.record(&game)?;
        console.after_tick(&game);

        for reply in console.replies() {
            if let Reply::Text(text) | Reply::Refused(text) = reply {
                writeln!(out, "{text}")?;
            }
        }
        // The game gets every event, fog or no fog.
        for event in game.world().events() {
            if event.kind() == Some(EventKind::Banked) {
                writeln!(out, "tick {}: seat {} banked {}", event.tick, event.owner, event.change)?;
            }
        }
    }
    Ok(recorder.finish()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let replay = play(&mut std::io::stdout())?;
    println!("the replay takes {} bytes", replay.len());
    Ok(())
}
