//! What `compare` and `tune` say of a series of games, for people and as JSON.

use orebit_arena::{Comparison, Estimate};
use serde_json::{Value, json};

use crate::output;

pub fn to_json(found: &Comparison) -> Value {
    json!({
        "games": found.games(), "wins": found.wins, "draws": found.draws, "losses": found.losses,
        "faulty_games": found.faulty_games, "clock_losses": found.clock_losses,
        "decided_by_clock": found.clock_losses.iter().sum::<u64>(),
        "unfinished_pairs": found.unfinished_pairs, "win_rate": found.win_rate, "elo": found.elo(),
        "mean_scores": found.mean_scores, "score_gap": found.score_gap, "seats": found.seats,
    })
}

pub fn warn_of_faults(bots: [&str; 2], found: &Comparison) {
    for (bot, games) in bots.into_iter().zip(found.faulty_games).filter(|&(_, games)| games > 0) {
        output::warning(format_args!("{bot} faulted in {games} games; `orebit run` shows why"));
    }
}

pub fn games_line(found: &Comparison) -> String {
    let Comparison { wins, draws, losses, .. } = found;
    format!("games     {} (won {wins}, drew {draws}, lost {losses})", found.games())
}

/// The win rate, the gap in Elo and the scores, if any pair was scored.
pub fn lines(found: &Comparison) -> Vec<String> {
    let percent = |share| format!("{:.1}%", share * 100.0);
    let means = |[own, theirs]: [f64; 2]| {
        let decimals = decimals_for(own.abs().max(theirs.abs()));
        format!("{own:.decimals$} to {theirs:.decimals$} on average")
    };
    let lines = [
        ("win rate", found.win_rate.map(|rate| with_interval(rate, percent))),
        ("Elo", found.elo().map(|gap| with_interval(gap, |gap| format!("{gap:+.0}")))),
        ("scores", found.mean_scores.map(means)),
        ("gap", found.score_gap.map(score_gap)),
    ];
    lines.into_iter().filter_map(|(label, text)| Some(format!("{label:8}  {}", text?))).collect()
}

pub fn score_gap(gap: Estimate) -> String {
    let sizes = [gap.low, gap.value, gap.high].map(f64::abs).into_iter();
    let decimals = decimals_for(sizes.filter(|size| size.is_finite()).fold(0.0, f64::max));
    with_interval(gap, |gap| format!("{gap:+.decimals$}"))
}

/// One level scores in captures, and another in thousands of ore.
fn decimals_for(size: f64) -> usize {
    if size < 100.0 { 2 } else { 0 }
}

fn with_interval(estimate: Estimate, show: impl Fn(f64) -> String) -> String {
    let Estimate { low, value, high, .. } = estimate;
    let [low, value, high] = [low, value, high].map(|it| show(it).replace("inf", "∞"));
    format!("{value} (95% interval {low} to {high})")
}
