//! `orebit debug`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use orebit_core::abi::{Printable, Rules, Seat};
use orebit_core::{
    Entrant, HostError, Replay, ScriptRef, Shadow, ShadowTick, Trace, TracePlayback,
};
use orebit_runtime::{Bot, OutputFile, OutputKind, Profile, Program, Sandbox, recorded_program};
use serde::Serialize;
use serde_json::{Value, json};

use crate::fuel_profile::FuelProfile;
use crate::replay_file::{self, InFile};
use crate::{Status, lineup, output, report, trace_file};

#[derive(clap::Args)]
pub struct Arguments {
    /// A replay, a server's data folder, or a live bot's trace
    file: PathBuf,
    /// The seat whose script is run again, from 1; a trace needs none
    #[arg(long, value_name = "N")]
    seat: Option<u16>,
    /// Run this bot in place of the recorded one, and report the first command that differs. In a
    /// trace, it can run only the ticks that begin with a bot's start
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
    /// What was played of a trace.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    runs: Vec<Value>,
    #[serde(skip)]
    recorded_params: Vec<(String, String)>,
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

/// Makes the scripts that are run, and keeps their profiles.
struct Scripts {
    sandbox: Sandbox,
    /// What `--bot` names.
    bot: Option<Bot>,
    profiles: Option<RefCell<Vec<Profile>>>,
}

impl Scripts {
    /// The bot of `--bot`, or else the recorded one, whose module `load` gives.
    fn entrant(
        &self,
        recorded: &ScriptRef,
        load: impl FnOnce() -> Result<Program, HostError>,
    ) -> Result<Entrant, HostError> {
        let program = self.bot.as_ref().map_or_else(load, |bot| Ok(bot.program.clone()))?;
        let mut instance = program.script();
        if let Some(profiles) = &self.profiles {
            let profiled = self.sandbox.profiled(&program).map_err(|e| HostError(e.to_string()))?;
            instance = profiled.0;
            profiles.borrow_mut().push(profiled.1);
        }
        if recorded.hash == Some(program.code().hash()) {
            instance.use_meter(recorded.meter);
        }
        Ok(match &self.bot {
            Some(bot) => bot.entrant_running(instance),
            None => Entrant::recorded(recorded, instance),
        })
    }

    fn name<'a>(&'a self, recorded: &'a ScriptRef) -> &'a String {
        self.bot.as_ref().map_or(&recorded.name, |bot| &bot.name)
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let file = &arguments.file;
    let (findings, scripts) = match trace_file::open(file)? {
        Some(trace) => {
            let scripts = load_scripts(arguments)?;
            (play_trace(&trace, &scripts, arguments)?, scripts)
        }
        None => {
            let (replay, scripts) = (replay_file::open(file)?, load_scripts(arguments)?);
            (play_replay(&replay, &scripts, arguments)?, scripts)
        }
    };
    let recorded = &findings.recorded_params;
    if findings.difference.is_some() && scripts.bot.is_some_and(|bot| bot.params != *recorded) {
        let params: Vec<_> = recorded.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let params = if params.is_empty() { "none".into() } else { params.join(",") };
        output::note(format_args!("The recorded bot had other parameters: {params}"));
    }
    let profile = FuelProfile::of(&scripts.profiles.unwrap_or_default().into_inner());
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

fn load_scripts(arguments: &Arguments) -> anyhow::Result<Scripts> {
    let sandbox = lineup::sandbox()?;
    if let Some(graph) = &arguments.profile {
        let bot = arguments.bot.as_deref().and_then(lineup::bot_path);
        output::spare_inputs("--profile", graph, bot.iter().chain([&arguments.file]))?;
    }
    let bot = arguments.bot.as_ref().map(|bot| lineup::load_bot(&sandbox, bot)).transpose()?;
    Ok(Scripts { sandbox, bot, profiles: arguments.profile.as_ref().map(|_| RefCell::default()) })
}

fn play_replay(
    replay: &Replay,
    scripts: &Scripts,
    arguments: &Arguments,
) -> anyhow::Result<Findings> {
    let file = &arguments.file;
    let seat = arguments.seat.map(Seat).ok_or("a replay needs --seat N").in_file(file)?;
    if let Some(bot) = &scripts.bot {
        lineup::try_parameters(replay, seat, bot).in_file(file)?;
    }
    let recorded = RefCell::new(ScriptRef::default());
    let find = |script: &ScriptRef| {
        recorded.replace(script.clone());
        scripts.entrant(script, || {
            recorded_program(&scripts.sandbox, replay, script)
                .map_err(|error| HostError(format!("{error}; give that seat's bot with --bot")))
        })
    };
    let mut shadow = Shadow::new(replay, seat, find).in_file(file)?;
    let mut findings = Findings::new(seat, &replay.header().rules);
    while let Some(tick) = shadow.step().in_file(file)? {
        findings.name.clone_from(scripts.name(&recorded.borrow()));
        findings.ticks = tick.tick;
        findings.add(tick, arguments.json)?;
    }
    ensure!(findings.calls > 0, "{}: no script played in seat {seat}", file.display());
    findings.recorded_params.clone_from(&recorded.borrow().params);
    Ok(findings)
}

fn play_trace(trace: &Trace, scripts: &Scripts, arguments: &Arguments) -> anyhow::Result<Findings> {
    let (file, seat) = (&arguments.file, trace.seat());
    let is_own_seat = arguments.seat.is_none_or(|asked| asked == seat.0);
    ensure!(is_own_seat, "{}: it is a trace of seat {seat}; leave out --seat", file.display());
    let mut findings = Findings::new(seat, trace.rules());
    let mut skipped = Vec::new();
    for run in trace.runs() {
        let recorded = run.script();
        let load = || {
            let program = scripts.sandbox.load(run.code().wasm());
            program.map_err(|error| HostError(format!("cannot run its bot: {error}")))
        };
        let entrant = scripts.entrant(&recorded, load).in_file(file)?;
        let Some(mut playback) = TracePlayback::new(trace, run, entrant).in_file(file)? else {
            skipped.push(trace_file::describe(run));
            continue;
        };
        if !arguments.json {
            output::note(format_args!("Running {}", trace_file::describe(run)));
        }
        findings.name.clone_from(scripts.name(&recorded));
        findings.recorded_params = recorded.params;
        findings.runs.push(trace_file::to_json(run));
        let mut last_tick = *run.ticks().start();
        while let Some(tick) = playback.step().in_file(file)? {
            if let Some((bot, fault)) = scripts.bot.as_ref().zip(tick.fault.as_ref()) {
                ensure!(!fault.refused, "{}: {}", bot.name, fault.message);
            }
            last_tick = tick.tick;
            findings.add(tick, arguments.json)?;
        }
        let ticks = (last_tick - run.ticks().start()).saturating_add(1);
        findings.ticks = findings.ticks.saturating_add(ticks);
    }
    if !skipped.is_empty() {
        let why = format!(
            "--bot cannot run {}: they start from saved memory, which fits only the recorded \
             module with the recorded parameters",
            skipped.join(", or ")
        );
        ensure!(findings.calls > 0, "{}: {why}", file.display());
        output::warning(why);
    }
    Ok(findings)
}

impl Findings {
    fn new(seat: Seat, rules: &Rules) -> Self {
        let team = rules.team_of(seat).map(|id| rules.teams[usize::from(id.0)].name.clone());
        Self { seat: seat.0, team, ..Self::default() }
    }

    fn who(&self) -> String {
        let team = self.team.as_ref().map_or(String::new(), |team| format!(", team {team}"));
        format!("{} (seat {}{team})", self.name, self.seat)
    }

    /// Takes in one tick. Text is printed as it comes, and JSON is kept for the end.
    fn add(&mut self, seen: ShadowTick, as_json: bool) -> anyhow::Result<()> {
        let tick = seen.tick;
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
        let (same, differs, label) = match self.runs.is_empty() {
            true => (
                "Its commands are those of the replay.",
                "Its commands first differ",
                "the replay has:",
            ),
            false => ("It does what the trace recorded.", "It first differs", "the trace has:"),
        };
        match &self.difference {
            None => output::result(same),
            Some(Difference { tick, bot, replay }) => output::result(format_args!(
                "{differs} on tick {tick}:\n  it gives:        {}\n  {label:<17}{}",
                Printable(bot),
                Printable(replay)
            )),
        }
    }
}
