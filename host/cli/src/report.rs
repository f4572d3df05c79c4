//! A match's result, for people and as JSON.

use std::fmt::Write;
use std::path::Path;

use anstyle::Style;
use console::{Alignment, measure_text_width, pad_str};
use orebit_core::abi::{Printable, Seat};
use orebit_core::{Fault, FaultKind, IVec2, Match, MatchError, Standing, Summary, World};
use orebit_runtime::Picture;
use serde_json::{Value, json};

use crate::output;

/// The most columns and rows of a map. Characters are about twice as tall as they are wide.
pub const MAP_SIZE: IVec2 = IVec2::new(72, 32);

/// The fields that `run`, `replay`, `verify` and `fork` all print. The seed and the hash are text,
/// because JSON's numbers cannot hold 64 bits everywhere.
pub fn to_json(summary: &Summary) -> Value {
    let players = summary.players.iter().zip(1..).map(|(player, seat)| {
        let faults = player.faults.iter().map(|report| fault_json(report.tick, &report.fault));
        json!({
            "seat": seat, "name": player.name, "score": player.score, "rank": player.rank,
            "bots": player.fleet, "fuel": player.fuel, "late_calls": player.late_calls,
            "fault_count": player.fault_count, "faults": faults.collect::<Value>(),
        })
    });
    let outcome = summary.outcome.as_ref().map(|outcome| {
        json!({"verdict": outcome.verdict.name(), "winner": outcome.winner.map(|seat| seat.0), "text": outcome.text})
    });
    json!({
        "level": summary.level, "seed": summary.seed.to_string(), "ticks": summary.ticks,
        "hash": format!("{:016x}", summary.hash), "bot_ticks": summary.bot_ticks,
        "level_fuel": summary.level_fuel, "outcome": outcome, "players": players.collect::<Value>(),
    })
}

pub fn fault_json(tick: u64, Fault { kind, message, backtrace, .. }: &Fault) -> Value {
    json!({"tick": tick, "kind": kind.name(), "message": message, "backtrace": backtrace})
}

/// Prints a world and its result, and where its replay is if one was just written.
pub fn print(
    world: &World,
    summary: &Summary,
    replay: Option<&Path>,
    as_json: bool,
) -> anyhow::Result<()> {
    if as_json {
        let mut value = to_json(summary);
        if let Some(path) = replay {
            value["replay"] = path.to_string_lossy().into();
        }
        return output::json(&value);
    }
    let picture = Picture::whole(world, MAP_SIZE);
    let saved =
        replay.map_or(String::new(), |path| format!("\n\nReplay saved to {}", output::path(path)));
    output::result(format_args!("{}\n\n{}{saved}", draw(&picture), scores(summary)))
}

/// A picture in a frame, in the seats' colours, with its legend.
pub fn draw(picture: &Picture<'_>) -> String {
    let (rows, dim) = (picture.rows(), Style::new().dimmed());
    let edge = format!("+{}+", "-".repeat(rows.first().map_or(0, Vec::len)));
    let mut text = format!("{edge}\n");
    for row in rows {
        text.push('|');
        for run in row.chunk_by(|a, b| a.owner == b.owner) {
            let style = run[0].owner.map_or(dim, output::seat_style);
            write!(
                text,
                "{style}{}{style:#}",
                run.iter().map(|glyph| glyph.symbol).collect::<String>()
            )
            .ok();
        }
        text += "|\n";
    }
    format!("{text}{edge}\n{dim}{}{dim:#}", picture.legend())
}

/// The heading, the score table and the outcome.
pub fn scores(summary: &Summary) -> String {
    let Summary { level, seed, ticks, hash, players, .. } = summary;
    let names: Vec<String> =
        players.iter().map(|player| Printable(&player.name).to_string()).collect();
    let width = names.iter().map(|name| measure_text_width(name)).max().unwrap_or(0).max(3);
    let mut text = format!("{level}, seed {seed}, tick {ticks}, hash {hash:016x}\n\n");
    write!(
        text,
        "rank  seat  {:width$}  {:>8}  {:>5}  {:>13}  faults",
        "bot", "score", "bots", "fuel"
    )
    .ok();
    let mut order: Vec<usize> = (0..players.len()).collect();
    order.sort_by_key(|&index| players[index].rank);
    for index in order {
        let (Standing { rank, score, fleet, fuel, fault_count, .. }, seat) =
            (&players[index], index + 1);
        let name = pad_str(&names[index], width, Alignment::Left, None);
        let style = output::seat_style(Seat(seat as u16));
        write!(text, "\n{rank:>4}  {seat:>4}  {style}{name}{style:#}  ").ok();
        write!(text, "{score:>8}  {fleet:>5}  {fuel:>13}  {fault_count:>6}").ok();
    }
    if let Some(outcome) = &summary.outcome {
        let winner = outcome.winner.map_or(String::new(), |seat| format!(" by seat {seat}"));
        let said = if outcome.text.is_empty() {
            String::new()
        } else {
            format!(": {}", Printable(&outcome.text))
        };
        write!(text, "\n\nOutcome: {}{winner}{said}", outcome.verdict).ok();
    }
    text
}

/// A seat as a log line names it.
pub fn speaker(seat: Seat) -> String {
    if seat == Seat::LEVEL { "level".into() } else { format!("seat {seat}") }
}

/// Prints a line of a script's log.
pub fn note_line(tick: u64, seat: Seat, line: &str) {
    output::note(format_args!("[{tick} {}] {line}", speaker(seat)));
}

/// Tells of a fault, with its backtrace.
pub fn note_fault(who: &str, tick: u64, fault: &Fault) {
    output::warning(format_args!(
        "{who} faulted on tick {tick} ({}): {}",
        fault.kind, fault.message
    ));
    note_backtrace(fault);
}

/// Prints the backtrace behind an error, if a level's fault is its cause.
pub fn note_level_backtrace(error: &anyhow::Error) {
    if let Some(MatchError::LevelFault { fault, .. }) = error.downcast_ref() {
        note_backtrace(fault);
    }
}

/// Starts at the function that panicked, and not at those that carried the panic to the host.
fn note_backtrace(fault: &Fault) {
    let raised = fault.backtrace.iter().rposition(|frame| frame.starts_with("core::panicking::"));
    for frame in &fault.backtrace[raised.map_or(0, |last| last + 1)..] {
        output::note(format_args!("    in {frame}"));
    }
    // Rust reports neither of these as a panic, so all that the sandbox sees is a trap.
    let in_rust = |part| {
        fault.kind == FaultKind::Trap && fault.backtrace.iter().any(|frame| frame.contains(part))
    };
    if in_rust("handle_alloc_error") || in_rust("rust_oom") {
        output::note("    the script ran out of memory");
    } else if in_rust("::") && fault.message.contains("memory access") {
        output::note(
            "    in safe Rust, this means that the stack overflowed: look for recursion or large locals",
        );
    }
}

/// Says what went wrong for each player's script: faults, lateness, and commands that came to nothing.
pub fn warn_about_players(game: &Match, summary: &Summary) {
    for (player, seat) in summary.players.iter().zip((1..).map(Seat)) {
        let who = format!("{} (seat {seat})", player.name);
        if let Some(first) = player.faults.first() {
            note_fault(&who, first.tick, &first.fault);
        }
        if player.fault_count > 1 {
            output::warning(format_args!(
                "{who} faulted {} times in all; --json lists them",
                player.fault_count
            ));
        }
        if player.late_calls > 0 {
            output::warning(format_args!(
                "{who}: the commands of {} call(s) came late, because they burned more than a tick's budget of fuel; \
                 `orebit debug --profile` shows where it went",
                player.late_calls
            ));
        }
        if let Some(rejection) = game.first_rejection(seat) {
            output::warning(format_args!("{who}: a command was refused, because {rejection}"));
        }
        let failures = player.failures();
        let failed: u64 = failures.iter().map(|&(.., count)| count).sum();
        if failed * 2 > player.actions {
            let causes: Vec<String> = failures
                .iter()
                .take(3)
                .map(|(op, reason, count)| format!("{op}: {reason} ({count})"))
                .collect();
            output::warning(format_args!(
                "{who}: {failed} of {} actions failed; {}",
                player.actions,
                causes.join(", ")
            ));
        }
    }
}
