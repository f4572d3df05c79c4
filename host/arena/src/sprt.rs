//! The statistics of a comparison: a sequential probability ratio test on pairs of games.
//!
//! A pair scores 0, ¼, ½, ¾ or 1. A hypothesis fixes only the mean, and takes the likeliest
//! distribution that has it. That needs no estimate of the variance, so a run of equal results is
//! no special case.

use serde::Serialize;

use crate::interval::{Estimate, Sampling, bisect};

/// The most that an equal bot is called better, and the most that it is called worse. The two stay
/// under 5%, since the interval after a wrong verdict misses the truth too.
const FALSE_VERDICT_RATE: f64 = 0.024;
/// The most that a gap of the margin is missed.
const MISS_RATE: f64 = 0.05;
/// Half of the 99.9th percentile of χ² with one degree of freedom: strict, so that it adds little to
/// the error rate.
const FINAL_VERDICT_DROP: f64 = 5.4138;

/// What a comparison says of the first bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It is the stronger.
    Better,
    /// It is the weaker.
    Worse,
    /// Any gap is smaller than the margin.
    Same,
    /// The games ran out first.
    Undecided,
}

/// How many pairs gave the first bot each number of half points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PairCounts(pub [u64; 5]);

/// The gap in Elo that gives this share of the points. It is infinite at 0 and 1.
pub(crate) fn elo(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

/// The reverse of [`elo`].
pub(crate) fn share(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl PairCounts {
    fn sum(&self, of: impl Fn(f64) -> f64) -> f64 {
        let seen = self.0.iter().zip([0.0, 0.25, 0.5, 0.75, 1.0]).filter(|(count, _)| **count > 0);
        seen.map(|(&count, score)| count as f64 * of(score)).sum()
    }

    /// How far the log-likelihood falls when the mean is held at `mean`, by a Lagrange multiplier.
    fn misfit(&self, mean: f64) -> f64 {
        let rising = |pull: f64| self.sum(|x| (x - mean) / (1.0 + pull * (x - mean))) > 0.0;
        let pull = bisect(-1.0 / (1.0 - mean), 1.0 / mean, rising);
        self.sum(|x| (pull * (x - mean)).ln_1p())
    }

    /// Two one-sided tests against equality. Between equal bots, a likelihood ratio ever reaches
    /// `1 / rate` in at most that share of comparisons.
    pub fn verdict(&self, margin_elo: f64) -> Verdict {
        let to_differ = -FALSE_VERDICT_RATE.ln();
        let to_be_same = (MISS_RATE / (1.0 - FALSE_VERDICT_RATE)).ln();
        let equal = self.misfit(0.5);
        let [better, worse] = [margin_elo, -margin_elo].map(|gap| equal - self.misfit(share(gap)));
        match better.max(worse) {
            best if best >= to_differ && better > worse => Verdict::Better,
            best if best >= to_differ => Verdict::Worse,
            best if best <= to_be_same => Verdict::Same,
            _ => Verdict::Undecided,
        }
    }

    /// The verdict when the games run out. The sequential test looks for a gap as small as the
    /// margin, and is slow to call one that is far larger.
    pub fn final_verdict(&self) -> Verdict {
        match self.misfit(0.5) >= FINAL_VERDICT_DROP {
            true if self.sum(|x| x - 0.5) > 0.0 => Verdict::Better,
            true => Verdict::Worse,
            false => Verdict::Undecided,
        }
    }

    /// The share of the points, with the means that the likelihood ratio does not rule out.
    pub fn estimate(&self, sampling: Sampling) -> Option<Estimate> {
        let mean = Some(self.sum(|x| x) / self.sum(|_| 1.0)).filter(|mean| !mean.is_nan())?;
        let most_misfit = sampling.reach().powi(2) / 2.0;
        let end = |far: f64| {
            if mean == far { far } else { bisect(mean, far, |x| self.misfit(x) < most_misfit) }
        };
        Some(Estimate::new([end(0.0), mean, end(1.0)]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARGIN: f64 = 50.0;

    fn run(mut pair: impl FnMut() -> usize) -> (Verdict, PairCounts) {
        let mut pairs = PairCounts::default();
        loop {
            pairs.0[pair()] += 1;
            match pairs.verdict(MARGIN) {
                Verdict::Undecided => {}
                verdict => return (verdict, pairs),
            }
        }
    }

    #[test]
    fn a_run_of_equal_results_ends() {
        for (half_points, verdict, pairs) in
            [(4, Verdict::Better, 28), (0, Verdict::Worse, 28), (2, Verdict::Same, 20)]
        {
            let (found, seen) = run(|| half_points);
            assert_eq!((found, seen.0[half_points]), (verdict, pairs));
            let Estimate { low, value: mean, high } = seen.estimate(Sampling::Sequential).unwrap();
            assert!(low <= mean && mean <= high && (0.05..0.3).contains(&(high - low)));
        }
        assert_eq!(PairCounts::default().estimate(Sampling::Fixed), None);
    }

    #[test]
    fn when_the_games_run_out_only_a_rout_is_called() {
        let words = [[0, 0, 0, 0, 8], [8, 0, 0, 0, 0], [0, 0, 0, 0, 7], [0; 5]]
            .map(|counts| PairCounts(counts).final_verdict());
        assert_eq!(
            words,
            [Verdict::Better, Verdict::Worse, Verdict::Undecided, Verdict::Undecided]
        );
        let mut random = fastrand::Rng::with_seed(1);
        let called = (0..2000).filter(|_| {
            let mut pairs = PairCounts::default();
            (0..20).for_each(|_| pairs.0[2 * (random.usize(..2) + random.usize(..2))] += 1);
            pairs.final_verdict() != Verdict::Undecided
        });
        assert!(called.count() < 10);
    }

    #[test]
    fn a_large_sample_gives_the_textbook_interval() {
        let pairs = PairCounts([2500, 0, 5000, 0, 2500]);
        let Estimate { low, value: mean, high } = pairs.estimate(Sampling::Fixed).unwrap();
        let reach = 1.96 * (0.125f64 / 10_000.0).sqrt();
        assert!((mean - low - reach).abs() < 2e-5 && (high - mean - reach).abs() < 2e-5);
        assert_eq!(elo(0.75).round(), 191.0);
    }
}
