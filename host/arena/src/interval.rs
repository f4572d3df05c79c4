//! How wide a 95% interval must be, and the interval of a mean.

use std::f64::consts::FRAC_2_PI;

use serde::Serialize;

/// From this many degrees of freedom, Student's distribution is as good as normal.
const MAX_FREEDOM: u64 = 1000;

/// A measured value, and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    pub(crate) fn new([low, value, high]: [f64; 3]) -> Self {
        Self { value, low, high }
    }
}

/// What decided how many games were played.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sampling {
    /// The number was fixed beforehand.
    Fixed,
    /// A sequential test could stop at any pair.
    Sequential,
}

impl Sampling {
    /// The level at which a textbook interval holds the truth at least 95% of the time. A test
    /// stops on a lucky run, so after one it must be higher: `compare/simulation.rs` measures that.
    fn level(self) -> f64 {
        match self {
            Self::Fixed => 0.95,
            Self::Sequential => 0.99,
        }
    }

    /// How many standard errors the interval reaches to each side, in a large sample.
    pub fn reach(self) -> f64 {
        student_reach(self.level(), MAX_FREEDOM)
    }
}

/// The point between `yes` and `no` at which `holds` changes.
pub(crate) fn bisect(mut yes: f64, mut no: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..32 {
        let middle = (yes + no) / 2.0;
        *(if holds(middle) { &mut yes } else { &mut no }) = middle;
    }
    (yes + no) / 2.0
}

/// The `t` within which a share `level` of Student's distribution lies. For whole degrees of
/// freedom that share is a finite series in the angle `atan(t / √freedom)`.
fn student_reach(level: f64, freedom: u64) -> f64 {
    let share_within = |angle: f64| {
        let (sine, cosine) = angle.sin_cos();
        let is_odd = freedom % 2 == 1;
        let mut term = if is_odd { cosine } else { 1.0 };
        let mut sum = 0.0;
        for power in (freedom % 2..freedom - 1).step_by(2) {
            sum += term;
            term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
        }
        if is_odd { FRAC_2_PI * (angle + sine * sum) } else { sine * sum }
    };
    let angle = bisect(0.0, 1.0 / FRAC_2_PI, |angle| share_within(angle) < level);
    angle.tan() * (freedom as f64).sqrt()
}

/// A running mean and spread, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mean {
    count: u64,
    mean: f64,
    squared_deviations: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let deviation = value - self.mean;
        self.mean += deviation / self.count as f64;
        self.squared_deviations += deviation * (value - self.mean);
    }

    pub fn value(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// With Student's interval, which one value leaves without bounds.
    pub fn estimate(&self, sampling: Sampling) -> Option<Estimate> {
        let reach = match self.count.checked_sub(1)? {
            0 => f64::INFINITY,
            freedom => {
                let error = (self.squared_deviations / freedom as f64 / self.count as f64).sqrt();
                error * student_reach(sampling.level(), freedom.min(MAX_FREEDOM))
            }
        };
        Some(Estimate::new([self.mean - reach, self.mean, self.mean + reach]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_reach_is_that_of_the_tables() {
        for (freedom, reach) in [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (1000, 1.962)] {
            assert!((student_reach(0.95, freedom) - reach).abs() < 1e-3, "{freedom}");
        }
    }

    #[test]
    fn a_mean_has_no_bounds_until_its_second_value() {
        let mut mean = Mean::default();
        assert_eq!(mean.estimate(Sampling::Fixed), None);
        mean.add(1.0);
        assert_eq!(mean.estimate(Sampling::Fixed).unwrap().high, f64::INFINITY);
        mean.add(2.0);
        mean.add(6.0);
        let Estimate { value, high, .. } = mean.estimate(Sampling::Fixed).unwrap();
        assert_eq!(value, 3.0);
        assert!((high - value - 4.303 * (7.0f64 / 3.0).sqrt()).abs() < 1e-3);
    }
}
