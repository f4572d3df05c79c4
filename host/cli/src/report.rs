//! A match's result, for people and as JSON.

use std::fmt::Write;
use std::path::Path;

use anstyle::Style;
use console::{Alignment, measure_text_width, pad_str};
use orebit_console::values;
use orebit_core::abi::{Printable, Seat, ValueRecord, ValueSpec};
use orebit_core::{
    Fault, FaultKind, IVec2, Match, MatchError, Standing, Summary, TeamStanding, World,
};
use orebit_runtime::Picture;
use serde_json::{Value, json};

use crate::{labels, output};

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
            "team": player.team.map(|team| &summary.teams[team].name),
        })
    });
    let teams = summary.teams.iter().map(|team| {
        let seats: Vec<u16> = team.seats.iter().map(|seat| seat.0).collect();
        json!({"name": team.name, "seats": seats, "score": team.score, "rank": team.rank})
    });
    let outcome = summary.outcome.as_ref().map(|outcome| {
        json!({
            "verdict": outcome.verdict.name(), "winner": outcome.winner.map(|seat| seat.0),
            "winning_team": winning_team(summary).map(|team| &team.name), "text": outcome.text,
        })
    });
    json!({
        "level": summary.level, "seed": summary.seed.to_string(), "ticks": summary.ticks,
        "hash": format!("{:016x}", summary.hash), "bot_ticks": summary.bot_ticks,
        "level_fuel": summary.level_fuel, "outcome": outcome, "players": players.collect::<Value>(),
        "teams": teams.collect::<Value>(),
    })
}

/// [`to_json`], with the shown values that `reader` may read, and a replay that was just written.
pub fn full_json(world: &World, summary: &Summary, reader: Seat, replay: Option<&Path>) -> Value {
    let mut result = to_json(summary);
    let values = shown_values(world, reader).map(|(spec, record)| {
        json!({"name": spec.name, "seat": spec.per_seat.then_some(record.seat.0), "value": record.value})
    });
    result["values"] = values.collect();
    if let Some(path) = replay {
        result["replay"] = path.to_string_lossy().into();
    }
    result
}

fn shown_values(world: &World, reader: Seat) -> impl Iterator<Item = (&ValueSpec, ValueRecord)> {
    values::readable(world, reader).filter(|(spec, _)| spec.shown)
}

fn winning_team(summary: &Summary) -> Option<&TeamStanding> {
    let winner = summary.outcome.as_ref()?.winner?;
    summary.teams.iter().find(|team| team.seats.contains(&winner))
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
        return output::json(&full_json(world, summary, Seat::LEVEL, replay));
    }
    let picture = Picture::whole(world, MAP_SIZE);
    let saved =
        replay.map_or(String::new(), |path| format!("\n\nReplay saved to {}", output::path(path)));
    let result = result(world, summary, Seat::LEVEL);
    output::result(format_args!("{}\n\n{result}{saved}", draw(&picture)))
}

/// A picture in a frame, in the seats' colours, with its legend.
pub fn draw(picture: &Picture<'_>) -> String {
    let (rows, legend) = picture.draw();
    let dim = Style::new().dimmed();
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
    format!("{text}{edge}\n{dim}{legend}{dim:#}")
}

/// The heading, the score table and the outcome.
pub fn scores(summary: &Summary) -> String {
    paragraphs([heading(summary), table(summary), outcome(summary)])
}

/// [`scores`], with the shown values that `reader` may read.
pub fn result(world: &World, summary: &Summary, reader: Seat) -> String {
    let values = value_lines(world, reader).join("\n");
    paragraphs([heading(summary), table(summary), values, outcome(summary)])
}

pub fn value_lines(world: &World, reader: Seat) -> Vec<String> {
    values::lines(shown_values(world, reader))
}

/// The name and score of each team, or else of each player. The names are untrusted.
pub fn rivals(summary: &Summary) -> Vec<(String, i64)> {
    if summary.teams.is_empty() {
        let scores = summary.players.iter().map(|player| player.score);
        return labels::of_players(summary).into_iter().zip(scores).collect();
    }
    summary.teams.iter().map(|team| (format!("team {}", team.name), team.score)).collect()
}

pub fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    texts.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn heading(Summary { level, seed, ticks, hash, .. }: &Summary) -> String {
    format!("{level}, seed {seed}, tick {ticks}, hash {hash:016x}")
}

/// The players by rank, each under its team if it has one.
fn table(summary: &Summary) -> String {
    let Summary { players, teams, .. } = summary;
    let labels = labels::of_players(summary);
    let indent = if teams.is_empty() { "" } else { "  " };
    let name_of = |label: &String| format!("{indent}{}", Printable(label));
    let title_of = |team: &TeamStanding| format!("team {}", Printable(&team.name));
    let names = labels.iter().map(name_of).chain(teams.iter().map(title_of));
    let width = names.map(|name| measure_text_width(&name)).max().unwrap_or(0).max(3);
    let padded = |name: String| pad_str(&name, width, Alignment::Left, None).into_owned();
    let mut text = format!(
        "rank  seat  {:width$}  {:>8}  {:>6}  {:>13}  faults",
        "bot", "score", "robots", "fuel"
    );
    let mut order: Vec<_> = players.iter().zip((1..).map(Seat)).collect();
    order.sort_by_key(|(player, _)| (player.rank, player.team));
    for (player, seat) in order {
        let Standing { rank, score, fleet, fuel, fault_count, .. } = player;
        let team = player.team.map(|team| &teams[team]);
        if let Some(team) = team.filter(|team| team.seats[0] == seat) {
            write!(text, "\n{rank:>4}        {}  {:>8}", padded(title_of(team)), team.score).ok();
        }
        let rank = if team.is_some() { String::new() } else { rank.to_string() };
        let style = output::seat_style(seat);
        let name = padded(name_of(&labels[seat.index() - 1]));
        write!(text, "\n{rank:>4}  {:>4}  {style}{name}{style:#}  ", seat.0).ok();
        write!(text, "{score:>8}  {fleet:>6}  {fuel:>13}  {fault_count:>6}").ok();
    }
    text
}

pub fn outcome(summary: &Summary) -> String {
    let Some(outcome) = &summary.outcome else { return String::new() };
    let winner = match (winning_team(summary), outcome.winner) {
        (Some(team), _) => format!(" by team {}", Printable(&team.name)),
        (None, Some(seat)) => format!(" by seat {seat}"),
        (None, None) => String::new(),
    };
    let colon = if outcome.text.is_empty() { "" } else { ": " };
    format!("Outcome: {}{winner}{colon}{}", outcome.verdict, Printable(&outcome.text))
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
        let failures = player.explain_failures(game.world().rules());
        let failed: u64 = failures.iter().map(|&(.., count)| count).sum();
        if failed * 2 > player.actions {
            let causes: Vec<String> = failures
                .iter()
                .take(3)
                .map(|(op, reason, count)| format!("{op}: {reason} ({count})"))
                .collect();
            output::warning(format_args!(
                "{who}: {failed} of {} actions failed; {}",
                player.actions.max(failed),
                causes.join(", ")
            ));
        }
    }
}
