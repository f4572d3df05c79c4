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
        let decimals = if figure < 10.0 { 2 } else { usize::from(figure < 100.0) };
        println!("| {measure} | {figure:.decimals$}{unit} | {target} | {met} |");
    }
}

/// One side of a comparison.
pub type Side<'a> = &'a mut dyn FnMut() -> anyhow::Result<()>;

/// Each side's median time in seconds. The sides take turns, so that the machine's moods fall on
/// all alike, and the first round only warms up.
pub fn race<const N: usize>(rounds: usize, mut sides: [Side<'_>; N]) -> anyhow::Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..=rounds {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            let start = Instant::now();
            side()?;
            times.push(start.elapsed().as_secs_f64());
        }
    }
    Ok(times.map(|mut times| {
        times[1..].sort_by(f64::total_cmp);
        times[1 + rounds / 2]
    }))
}

/// Something that `bench/run` built, by its path from the folder of the `orebit` binary.
pub fn built(path: &str) -> anyhow::Result<PathBuf> {
    let path = std::env::current_exe()?.with_file_name("..").join(path);
    anyhow::ensure!(path.exists(), "{} is missing: use bench/run", path.display());
    Ok(path)
}
