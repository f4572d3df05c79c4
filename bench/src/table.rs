//! Times the sides of a comparison in turn, and prints the results as a Markdown table.

use std::path::PathBuf;
use std::time::Instant;

/// What a figure should be.
#[derive(Clone, Copy)]
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    None,
}

pub struct Table(());

impl Table {
    pub fn start() -> Self {
        println!("| Measure | Figure | Target | Met |\n|---|---|---|---|");
        Self(())
    }

    /// Prints a row. `unit` follows the number directly, as in `×` or ` ms`.
    pub fn row(&mut self, measure: &str, figure: f64, unit: &str, target: Target) {
        let (target, met) = match target {
            Target::AtMost(most) => (format!("at most {most}{unit}"), Some(figure <= most)),
            Target::AtLeast(least) => (format!("at least {least}{unit}"), Some(figure >= least)),
            Target::None => (String::new(), None),
        };
        let met = met.map_or("", |met| if met { "yes" } else { "**no**" });
        println!("| {measure} | {}{unit} | {target} | {met} |", rounded(figure));
    }

    /// Prints how many times as fast the working tree is, given the first release's time and its own.
    pub fn speed_row(&mut self, measure: &str, times: [f64; 2], unit: &str, least: f64) {
        let measure = format!("{measure}: speed, {}", change(times, unit));
        self.row(&measure, times[0] / times[1], "×", Target::AtLeast(least));
    }

    /// [`Self::speed_row`], as the share of the first release's time.
    pub fn time_row(&mut self, measure: &str, times: [f64; 2], unit: &str, most: f64) {
        let measure = format!("{measure}: {}", change(times, unit));
        self.row(&measure, times[1] / times[0], "×", Target::AtMost(most));
    }
}

fn rounded(figure: f64) -> String {
    let decimals = if figure < 10.0 { 2 } else { usize::from(figure < 100.0) };
    format!("{figure:.decimals$}")
}

fn change([first, current]: [f64; 2], unit: &str) -> String {
    format!("from {} to {}{unit}", rounded(first), rounded(current))
}

/// One side of a comparison.
pub type Side<'a, T = ()> = &'a mut dyn FnMut() -> anyhow::Result<T>;

/// Each side's median figure. The sides take turns, so that the machine's moods fall on all alike,
/// and the first round only warms up.
pub fn take_turns<const N: usize>(
    rounds: usize,
    mut sides: [Side<'_, f64>; N],
) -> anyhow::Result<[f64; N]> {
    let mut figures = [const { Vec::new() }; N];
    for _ in 0..=rounds {
        for (side, figures) in sides.iter_mut().zip(&mut figures) {
            figures.push(side()?);
        }
    }
    Ok(figures.map(|mut figures| {
        figures[1..].sort_by(f64::total_cmp);
        figures[1 + rounds / 2]
    }))
}

/// [`take_turns`], where each figure is the seconds that the side took.
pub fn race<const N: usize>(rounds: usize, sides: [Side<'_>; N]) -> anyhow::Result<[f64; N]> {
    let mut timed = sides.map(|side| move || seconds_of(&mut *side));
    take_turns(rounds, timed.each_mut().map(|side| side as Side<'_, f64>))
}

pub fn seconds_of<T>(work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// Something that `bench/run` built, by its path from the folder of the `orebit` binary.
pub fn built(path: &str) -> anyhow::Result<PathBuf> {
    let path = std::env::current_exe()?.with_file_name("..").join(path);
    anyhow::ensure!(path.exists(), "{} is missing: use bench/run", path.display());
    Ok(path)
}
