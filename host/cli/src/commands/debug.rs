//! `orebit debug`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use orebit_core::abi::{Printable, Seat};
use orebit_core::{Entrant, HostError, ScriptRef, Shadow, ShadowTick};
use orebit_runtime::{OutputFile, OutputKind, recorded_program};
use serde::Serialize;
use serde_json::{Value, json};

use crate::fuel_profile::FuelProfile;
use crate::replay_file::{self, InFile};
use crate::{Status, lineup, output, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay, or a server's data folder
    file: PathBuf,
    /// The seat whose script is run again, from 1
    #[arg(long, value_name = "N")]
    seat: u16,
    /// Run this bot in place of the recorded one, and report the first command that differs
    #[arg(long, value_name = "BOT", value_hint = clap::ValueHint::AnyPath)]
    bot: Option<String>,
    /// Print fuel by function, and write a flame graph to this SVG file
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// All that the script did.
#[derive(Default, Serialize)]
struct Findings {
    seat: u16,
    team: Option<String>,
    name: String,
    ticks: u64,
    calls: u64,
    late_calls: u64,
    fuel: u64,
    costliest_call: Option<CostliestCall>,
    logs: Vec<Value>,
    fault_count: u64,
    faults: Vec<Value>,
    difference: Option<Difference>,
}

#[derive(Serialize)]
struct CostliestCall {
    tick: u64,
    fuel: u64,
}

#[derive(Serialize)]
struct Difference {
    tick: u64,
    bot: String,
    replay: String,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let (file, seat) = (&arguments.file, Seat(arguments.seat));
    let (replay, sandbox) = (replay_file::open(file)?, lineup::sandbox()?);
    if let Some(graph) = &arguments.profile {
        let bot = arguments.bot.as_deref().and_then(lineup::bot_path);
        output::spare_inputs("--profile", graph, bot.iter().chain([file]))?;
    }
    let bot = arguments.bot.as_ref().map(|bot| lineup::load_bot(&sandbox, bot)).transpose()?;
    if let Some(bot) = &bot {
        lineup::try_parameters(&replay, seat, bot).in_file(file)?;
    }

    let (profiles, recorded) = (RefCell::new(Vec::new()), RefCell::new(ScriptRef::default()));
    let find = |script: &ScriptRef| {
        recorded.replace(script.clone());
        let program = match &bot {
            Some(bot) => bot.program.clone(),
            None => recorded_program(&sandbox, &replay, script)
                .map_err(|error| HostError(format!("{error}; give that seat's bot with --bot")))?,
        };
        let mut instance = program.script();
        if arguments.profile.is_some() {
            let profiled = sandbox.profiled(&program).map_err(|e| HostError(e.to_string()))?;
            instance = profiled.0;
            profiles.borrow_mut().push(profiled.1);
        }
        Ok(match &bot {
            Some(bot) => bot.entrant_running(instance),
            None => Entrant::recorded(script, instance),
        })
    };
    let mut shadow = Shadow::new(&replay, seat, find).in_file(file)?;
    let rules = &replay.header().rules;
    let team = rules.team_of(seat).map(|id| rules.teams[usize::from(id.0)].name.clone());
    let mut findings = Findings { seat: seat.0, team, ..Findings::default() };
    while let Some(tick) = shadow.step().in_file(file)? {
        let recorded = recorded.borrow();
        findings.name.clone_from(bot.as_ref().map_or(&recorded.name, |bot| &bot.name));
        findings.add(tick, arguments.json)?;
    }
    ensure!(findings.calls > 0, "{}: no script played in seat {seat}", file.display());

    let recorded = &recorded.borrow().params;
    if findings.difference.is_some() && bot.as_ref().is_some_and(|bot| bot.params != *recorded) {
        let params: Vec<_> = recorded.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let params = if params.is_empty() { "none".into() } else { params.join(",") };
        output::note(format_args!("The recorded bot had other parameters: {params}"));
    }
    let profile = FuelProfile::of(&profiles.borrow());
    if let Some(graph) = &arguments.profile {
        let svg = profile.flame_graph(&format!("Fuel of {}", findings.who()));
        OutputFile::save(
            graph,
            OutputKind::FlameGraph,
            &svg.context("cannot draw the flame graph")?,
        )?;
    }
    findings.print(arguments.profile.as_deref().map(|graph| (&profile, graph)), arguments.json)?;
    Ok(if findings.difference.is_some() { Status::Differs } else { Status::Done })
}

impl Findings {
    fn who(&self) -> String {
        let team = self.team.as_ref().map_or(String::new(), |team| format!(", team {team}"));
        format!("{} (seat {}{team})", self.name, self.seat)
    }

    /// Takes in one tick. Text is printed as it comes, and JSON is kept for the end.
    fn add(&mut self, seen: ShadowTick, as_json: bool) -> anyhow::Result<()> {
        let tick = seen.tick;
        self.ticks = tick;
        self.late_calls += u64::from(seen.late);
        if let Some(fuel) = seen.fuel {
            (self.calls, self.fuel) = (self.calls + 1, self.fuel.saturating_add(fuel));
            if self.costliest_call.as_ref().is_none_or(|call| fuel > call.fuel) {
                self.costliest_call = Some(CostliestCall { tick, fuel });
            }
        }
        for line in &seen.notes.lines {
            if as_json {
                self.logs.push(json!({"tick": tick, "text": line}));
            } else {
                output::result(format_args!("[{tick}] {}", Printable(line)))?;
            }
        }
        if let Some(fault) = &seen.fault {
            self.fault_count += 1;
            if as_json {
                self.faults.push(report::fault_json(tick, fault));
            } else {
                report::note_fault(&self.who(), tick, fault);
            }
        }
        if let (None, Some((bot, replay))) = (&self.difference, seen.difference) {
            self.difference = Some(Difference { tick, bot, replay });
        }
        Ok(())
    }

    fn print(&self, profile: Option<(&FuelProfile, &Path)>, as_json: bool) -> anyhow::Result<()> {
        if as_json {
            let mut value = serde_json::to_value(self)?;
            if let Some((profile, graph)) = profile {
                value["profile"] = serde_json::to_value(profile.functions())?;
                value["flame_graph"] = graph.to_string_lossy().into();
            }
            return output::json(&value);
        }
        if let Some((profile, graph)) = profile {
            let (table, graph) = (profile.table(), output::path(graph));
            output::result(format_args!("{table}\n\nFlame graph saved to {graph}"))?;
        }
        let Self { calls, late_calls, ticks, fuel, fault_count, .. } = self;
        let most = self
            .costliest_call
            .as_ref()
            .map_or(String::new(), |call| format!(", at most {} (tick {})", call.fuel, call.tick));
        output::result(format_args!(
            "{}: {calls} calls in {ticks} ticks, {late_calls} late, {fault_count} fault(s), \
             {fuel} fuel{most}",
            Printable(&self.who())
        ))?;
        match &self.difference {
            None => output::result("Its commands are those of the replay."),
            Some(Difference { tick, bot, replay }) => output::result(format_args!(
                "Its commands first differ on tick {tick}:\n  it gives:        {}\n  \
                 the replay has:  {}",
                Printable(bot),
                Printable(replay)
            )),
        }
    }
}
