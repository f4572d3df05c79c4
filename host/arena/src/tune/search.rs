//! A separable natural evolution strategy: a bell curve for each parameter, which moves towards the
//! samples that rank best, and narrows as they agree.
//!
//! It uses only ranks among samples that played the same seed, so neither a rich map nor a freak
//! score misleads it. Every parameter runs from 0 to 1 here.

use std::f64::consts::TAU;

use fastrand::Rng;

const FIRST_SPREAD: f64 = 0.3;
const MAX_SPREAD: f64 = 0.5;
/// In steps of a parameter. Any less, and it would stop trying the values next to its own.
const MIN_SPREAD_STEPS: f64 = 0.4;
/// Enough to narrow a range a few hundredfold. More games go into larger generations.
const MAX_GENERATIONS: u64 = 40;
const MAX_GROUP: u64 = 12;

/// A draw from the standard normal distribution.
pub(crate) fn normal(random: &mut Rng) -> f64 {
    (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos()
}

/// How a number of samples is spent. A group shares one seed.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub group_size: usize,
    groups: u64,
    pub generations: u64,
}

impl Budget {
    /// For at most this many samples, and at least two.
    pub fn of(samples: u64) -> Self {
        let group_size = (samples / MAX_GENERATIONS).clamp(4, MAX_GROUP).min(samples) / 2 * 2;
        let groups = samples / group_size;
        Self { group_size: group_size as usize, groups, generations: groups.min(MAX_GENERATIONS) }
    }

    pub fn samples(&self) -> u64 {
        self.groups * self.group_size as u64
    }

    /// The numbers of a generation's groups.
    pub fn groups_of(&self, generation: u64) -> std::ops::Range<u64> {
        let first = |generation| generation * self.groups / self.generations;
        first(generation)..first(generation + 1)
    }
}

/// One parameter's bell curve.
struct Curve {
    centre: f64,
    spread: f64,
    min_spread: f64,
}

/// A place to try.
pub(super) struct Sample {
    /// For each parameter. It may lie outside 0 to 1.
    pub place: Vec<f64>,
    /// How far that is from the centre, in spreads.
    offsets: Vec<f64>,
}

pub(super) struct Search {
    curves: Vec<Curve>,
    /// The centres after each generation.
    path: Vec<Vec<f64>>,
    random: Rng,
}

impl Search {
    /// Takes each parameter's starting place, and how many values it has.
    pub fn new(parameters: impl Iterator<Item = (f64, f64)>, seed: u64) -> Self {
        let curve = |(centre, count): (f64, f64)| Curve {
            centre,
            spread: FIRST_SPREAD,
            min_spread: MIN_SPREAD_STEPS / count,
        };
        let curves = parameters.map(curve).collect();
        Self { curves, path: Vec::new(), random: Rng::with_seed(seed) }
    }

    /// An even number of samples. Each second one mirrors the one before, so that luck in the draw
    /// cannot pull the centre.
    pub fn draw(&mut self, count: usize) -> Vec<Sample> {
        let mut samples = Vec::new();
        for _ in 0..count / 2 {
            let offsets: Vec<f64> = self.curves.iter().map(|_| normal(&mut self.random)).collect();
            let mirrored = offsets.iter().map(|offset| -offset).collect();
            for offsets in [offsets, mirrored] {
                let place = self.curves.iter().zip(&offsets);
                let place = place.map(|(curve, offset)| curve.centre + curve.spread * offset);
                samples.push(Sample { place: place.collect(), offsets });
            }
        }
        samples
    }

    /// Takes a step, given each sample's merit. Only the merits within a group are compared.
    pub fn learn(&mut self, samples: &[Sample], merits: &[impl PartialOrd], group_size: usize) {
        let weights: Vec<f64> = merits.chunks(group_size).flat_map(weights).collect();
        let groups = (samples.len() / group_size) as f64;
        let dimensions = self.curves.len() as f64;
        let spread_rate = (3.0 + dimensions.ln()) / (5.0 * dimensions.sqrt());
        for (index, curve) in self.curves.iter_mut().enumerate() {
            let pull = |of: fn(f64) -> f64| {
                let weighted = samples.iter().zip(&weights);
                weighted.map(|(it, weight)| weight * of(it.offsets[index])).sum::<f64>() / groups
            };
            curve.centre = (curve.centre + curve.spread * pull(|offset| offset)).clamp(0.0, 1.0);
            curve.spread *= (spread_rate * pull(|offset| offset * offset - 1.0)).exp();
            curve.spread = curve.spread.clamp(curve.min_spread, MAX_SPREAD);
        }
        self.path.push(self.curves.iter().map(|curve| curve.centre).collect());
    }

    /// The mean of the last third of the centres, since noise keeps them wandering about the best.
    pub fn best(&self) -> Vec<f64> {
        let late = &self.path[self.path.len() * 2 / 3..];
        let mean =
            |index| late.iter().map(|it: &Vec<f64>| it[index]).sum::<f64>() / late.len() as f64;
        (0..self.curves.len()).map(mean).collect()
    }
}

/// A weight for each merit: how many it beats, less how many beat it, as a share of all the
/// meetings. They sum to 0. Weighing only the best few would waste most of a noisy sample.
fn weights(merits: &[impl PartialOrd]) -> Vec<f64> {
    let meetings = (merits.len() * (merits.len() - 1)) as f64;
    let weight = |merit| {
        let beaten = merits.iter().filter(|&other| other < merit).count();
        let better = merits.iter().filter(|&other| other > merit).count();
        (beaten as f64 - better as f64) / meetings
    };
    merits.iter().map(weight).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answers of 40 searches of 375 samples, for parameters with 101 values each.
    fn answers(dimensions: usize, merit: impl Fn(&[f64], &mut Rng) -> f64) -> Vec<Vec<f64>> {
        let values = |place: &[f64]| -> Vec<f64> {
            place.iter().map(|it| (it * 101.0).floor().clamp(0.0, 100.0)).collect()
        };
        let run = |seed| {
            let mut noise = Rng::with_seed(seed + 1000);
            let mut search = Search::new((0..dimensions).map(|_| (0.5, 101.0)), seed);
            let budget = Budget::of(375);
            for generation in 0..budget.generations {
                let samples = search.draw(budget.groups_of(generation).count() * budget.group_size);
                let merits = samples.iter().map(|it| merit(&values(&it.place), &mut noise));
                search.learn(&samples, &merits.collect::<Vec<_>>(), budget.group_size);
            }
            values(&search.best())
        };
        (0..40).map(run).collect()
    }

    fn distance(values: &[f64], best: &[f64]) -> f64 {
        values.iter().zip(best).map(|(value, best)| (value - best).powi(2)).sum::<f64>().sqrt()
    }

    #[test]
    fn without_noise_it_finds_the_very_best_even_at_an_end() {
        for best in [[17.0, 83.0], [0.0, 100.0]] {
            for found in answers(2, |values, _| -distance(values, &best)) {
                assert_eq!(found, best);
            }
        }
    }

    #[test]
    fn it_gets_near_the_best_through_noise_as_large_as_the_whole_gain() {
        let six = [20.0, 70.0, 85.0, 35.0, 50.0, 15.0];
        for (best, most_left) in [(&six[..2], 0.1), (&six, 0.2)] {
            let loss = |values: &[f64]| distance(values, best).powi(2);
            let first_loss = loss(&vec![50.0; best.len()]);
            let found = answers(best.len(), |it, noise| first_loss * normal(noise) - loss(it));
            let left = found.iter().map(|it| loss(it) / first_loss).sum::<f64>() / 40.0;
            println!("{} parameters: {left:.3} of the gain is left", best.len());
            assert!(left < most_left);
        }
    }

    #[test]
    fn equal_merits_teach_it_nothing() {
        assert!(answers(1, |_, _| 7.0).iter().all(|found| *found == [50.0]));
    }

    #[test]
    fn a_budget_is_never_passed_and_little_of_it_is_left() {
        for samples in (2..2000).chain([500_000]) {
            let budget = Budget::of(samples);
            let groups: usize =
                (0..budget.generations).map(|it| budget.groups_of(it).count()).sum();
            assert_eq!((groups * budget.group_size) as u64, budget.samples());
            assert!(samples - budget.samples() < MAX_GROUP);
        }
    }
}
