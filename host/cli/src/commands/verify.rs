//! `orebit verify`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use orebit_core::abi::{Printable, Seat};
use orebit_core::{Interventions, Mismatch, Playback, Replay, ReplayError, Rerun, Summary};
use orebit_runtime::{Sandbox, open_replay, recorded_program};
use serde_json::json;

use crate::replay_file::InFile;
use crate::{Status, lineup, output, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay, or a server's data folder
    file: PathBuf,
    /// Also run the scripts again, and check their commands, fuel and faults
    #[arg(long)]
    rerun: bool,
    /// Fail if anything came from no script, such as a typed order or a swapped bot
    #[arg(long)]
    scripts_only: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let file = &arguments.file;
    let replay = open_replay(file).in_file(file)?;
    replay.check_whole().in_file(file)?;
    if arguments.rerun {
        replay.check_from_start().in_file(file)?;
    }
    replay.check_all().in_file(file)?;
    let mut playback = match Playback::new(&replay) {
        Err(ReplayError::Mismatch(mismatch)) => return fail_at_start(arguments, &mismatch),
        playback => playback.in_file(file)?,
    };
    let mut result = playback.play_to(replay.last_tick());
    if arguments.rerun && result.is_ok() {
        result = rerun(&lineup::sandbox()?, &replay);
    }
    let mismatch = match result {
        Err(ReplayError::Mismatch(mismatch)) => Some(mismatch),
        other => other.in_file(file).map(|()| None)?,
    };

    let (summary, name) = (playback.summary(), output::path(file));
    let interventions = replay.interventions().in_file(file)?;
    let outside: u64 = interventions.values().map(Interventions::total).sum();
    let is_refused = arguments.scripts_only && outside > 0;
    if arguments.json {
        let mut value = report::full_json(playback.world(), &summary, Seat::LEVEL, None);
        value["verified"] = mismatch.is_none().into();
        value["first_tick"] = replay.first_tick().into();
        value["rerun"] = arguments.rerun.into();
        value["mismatch"] = mismatch.as_ref().map(mismatch_json).into();
        value["outside_commands"] = outside.into();
        value["outside"] = interventions.iter().map(to_json).collect();
        output::json(&value)?;
    } else if let Some(mismatch) = &mismatch {
        output::result(format_args!("{name} fails at {mismatch}"))?;
    } else {
        let checked = match (arguments.rerun, outside) {
            (false, _) => "every hash",
            (true, 0) => "every hash, command, fault and unit of fuel",
            (true, _) => "every hash, and each script's every command, fault and unit of fuel,",
        };
        let verdict = match (outside, is_refused) {
            (0, _) => "is sound",
            (_, false) => "is sound, but scripts alone did not play it",
            (_, true) => "fails --scripts-only",
        };
        let Summary { ticks, hash, .. } = summary;
        let ticks = match replay.first_tick() {
            0 => format!("{ticks} ticks"),
            first => format!("ticks {first} to {ticks}"),
        };
        output::result(format_args!(
            "{name} {verdict}: {checked} of {ticks} checks, ending on {hash:016x}"
        ))?;
        if replay.first_tick() > 0 {
            output::result("The world and the totals that it starts from are taken on trust.")?;
        }
    }
    if !arguments.json && outside > 0 {
        output::result(describe(&interventions, &summary))?;
    }
    Ok(if mismatch.is_some() || is_refused { Status::Differs } else { Status::Done })
}

/// A clip whose keyframe is wrong has no world to report.
fn fail_at_start(arguments: &Arguments, mismatch: &Mismatch) -> anyhow::Result<Status> {
    if arguments.json {
        output::json(
            &json!({"verified": false, "rerun": false, "mismatch": mismatch_json(mismatch)}),
        )?;
    } else {
        output::result(format_args!("{} fails at {mismatch}", output::path(&arguments.file)))?;
    }
    Ok(Status::Differs)
}

fn mismatch_json(mismatch: &Mismatch) -> serde_json::Value {
    json!({"tick": mismatch.tick, "what": mismatch.what})
}

fn to_json((seat, done): (&Seat, &Interventions)) -> serde_json::Value {
    json!({
        "seat": seat.0, "commands": done.commands, "level_calls": done.level_calls,
        "script_changes": done.script_changes,
    })
}

fn describe(interventions: &BTreeMap<Seat, Interventions>, summary: &Summary) -> String {
    let mut text = "From no script:".to_owned();
    for (seat, done) in interventions {
        let who = match seat.index().checked_sub(1).and_then(|place| summary.players.get(place)) {
            Some(player) => format!("seat {seat} ({})", Printable(&player.name)),
            None if *seat == Seat::LEVEL => "the operator".into(),
            None => format!("seat {seat}"),
        };
        let counts = [
            (done.commands, "command", ""),
            (done.level_calls, "call", " into the level"),
            (done.script_changes, "script", " swapped or unloaded"),
        ];
        let said =
            counts.into_iter().filter(|(count, ..)| *count > 0).map(|(count, noun, rest)| {
                format!("{count} {noun}{}{rest}", if count == 1 { "" } else { "s" })
            });
        text += &format!("\n  {who}: {}", said.collect::<Vec<_>>().join(", "));
    }
    text
}

fn rerun(sandbox: &Sandbox, replay: &Replay) -> Result<(), ReplayError> {
    let mut rerun =
        Rerun::new(replay, |_, script| Ok(recorded_program(sandbox, replay, script)?.script()))?;
    while rerun.step(&mut ())? {}
    Ok(())
}
