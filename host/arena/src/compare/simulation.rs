//! Comparisons of imaginary bots whose true gap is known, through the code that judges real ones.

use super::*;
use crate::job::Score;
use crate::tune::normal;

/// How far one game's gap in score strays from its mean.
const SCORE_SPREAD: f64 = 1e6;

#[derive(Clone, Copy)]
struct Scenario {
    gap_elo: f64,
    /// The share of pairs in which the seat decides both games.
    seat_decides: f64,
    margin_elo: f64,
    games: u64,
}

const USUAL: Scenario = Scenario { gap_elo: 0.0, seat_decides: 0.0, margin_elo: 50.0, games: 2000 };

/// Percentages of the comparisons.
struct Rates {
    better: f64,
    worse: f64,
    win_rate_held: f64,
    score_gap_held: f64,
    /// Two standard errors of a rate of 95%, in this many comparisons.
    tolerance: f64,
}

fn game(gap: f64) -> [Score; 2] {
    let side = |score: f64| Score {
        score: (score.max(0.0) * SCORE_SPREAD) as i64,
        rank: if score > 0.0 { 1 } else { 2 },
        fuel: 0,
        faults: 0,
        unloaded: None,
    };
    [side(gap), side(-gap)]
}

/// A game's gap in score is its mean plus logistic noise, whose tails are heavier than normal.
/// The score decides the game, so that stopping biases its estimate as much as it can.
fn simulate(scenario: Scenario, comparisons: u32) -> Rates {
    let Scenario { gap_elo, seat_decides, margin_elo, games } = scenario;
    let mut random = fastrand::Rng::with_seed(1);
    let log_odds = |chance: f64| (chance / (1.0 - chance)).ln();
    let true_rate = sprt::share(gap_elo);
    let mean_gap = log_odds(0.5 + (true_rate - 0.5) / (1.0 - seat_decides));
    let true_gap = mean_gap * (1.0 - seat_decides) * SCORE_SPREAD;
    let holds = |estimate: Option<Estimate>, truth| {
        estimate.is_some_and(|it| (it.low..=it.high).contains(&truth))
    };
    let mut counts = [0; 4];
    for _ in 0..comparisons {
        let mut keeper = Scorekeeper::new(&"AB".parse().unwrap());
        for seed in 0..games / 2 {
            let gaps = if random.f64() < seat_decides {
                [8.0, -8.0].map(|seat| seat + normal(&mut random))
            } else {
                [(); 2].map(|()| mean_gap + log_odds(random.f64()))
            };
            keeper.count(Some(&Pair { seed, games: gaps.map(game) }));
            if keeper.test(margin_elo).is_break() {
                break;
            }
        }
        let found = keeper.finish(Sampling::Sequential);
        counts[0] += u32::from(found.verdict == Verdict::Better);
        counts[1] += u32::from(found.verdict == Verdict::Worse);
        counts[2] += u32::from(holds(found.win_rate, true_rate));
        counts[3] += u32::from(holds(found.score_gap, true_gap));
    }
    let rates = counts.map(|count| 100.0 * f64::from(count) / f64::from(comparisons));
    println!(
        "gap {gap_elo}, seat decides {seat_decides}, margin {margin_elo}, games {games}: \
        better, worse, win rate held, score gap held {rates:.1?}"
    );
    let [better, worse, win_rate_held, score_gap_held] = rates;
    let tolerance = 2.0 * (95.0 * 5.0 / f64::from(comparisons)).sqrt();
    Rates { better, worse, win_rate_held, score_gap_held, tolerance }
}

impl Rates {
    fn are_honest(&self) -> bool {
        self.win_rate_held.min(self.score_gap_held) >= 95.0 - self.tolerance
    }
}

#[test]
fn equal_bots_are_called_different_at_about_the_stated_rate() {
    for seat_decides in [0.0, 0.6] {
        let rates = simulate(Scenario { seat_decides, ..USUAL }, 1000);
        assert!((3.0..6.0).contains(&(rates.better + rates.worse)) && rates.are_honest());
    }
}

#[test]
fn a_gap_of_the_margin_is_found_and_its_intervals_hold() {
    let rates = simulate(Scenario { gap_elo: 50.0, ..USUAL }, 2000);
    assert!(rates.better > 93.5 && rates.worse < 0.5 && rates.are_honest());
}

#[test]
#[ignore = "takes minutes"]
fn the_intervals_hold_whatever_the_gap_the_margin_and_the_games() {
    let mut scenarios = vec![Scenario { gap_elo: 20.0, margin_elo: 20.0, ..USUAL }];
    for margin_elo in [50.0, 200.0] {
        for margins in [0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0] {
            scenarios.push(Scenario { gap_elo: margins * margin_elo, margin_elo, ..USUAL });
        }
    }
    for gap_elo in [0.0, 25.0, 50.0, 100.0] {
        scenarios.push(Scenario { gap_elo, seat_decides: 0.6, ..USUAL });
        scenarios.extend([20, 200].map(|games| Scenario { gap_elo, games, ..USUAL }));
    }
    let all: Vec<Rates> = scenarios.into_iter().map(|it| simulate(it, 10_000)).collect();
    assert!(all.iter().all(Rates::are_honest));
}
