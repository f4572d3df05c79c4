//! Where a script's fuel went: a table by function, and a flame graph.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use inferno::flamegraph;
use orebit_core::abi::Printable;
use orebit_runtime::Profile;

/// The most rows of the table. JSON and the flame graph have every function.
const MAX_ROWS: usize = 25;

/// Fuel by call stack, outermost function first, over all the scripts that held a seat.
pub struct FuelProfile(Vec<(Vec<String>, u64)>);

#[derive(Default, serde::Serialize)]
pub struct Function<'a> {
    name: &'a str,
    /// Burned in the function itself.
    own: u64,
    /// Burned in it and in all that it called.
    total: u64,
}

impl FuelProfile {
    pub fn of(profiles: &[Profile]) -> Self {
        Self(profiles.iter().flat_map(Profile::stacks).collect())
    }

    /// Every function that ran, the costliest in itself first.
    pub fn functions(&self) -> Vec<Function<'_>> {
        let mut functions = BTreeMap::<&str, Function>::new();
        for (stack, fuel) in &self.0 {
            // A function that recurses counts once.
            for name in stack.iter().collect::<BTreeSet<_>>() {
                let function = functions.entry(name).or_insert(Function { name, own: 0, total: 0 });
                function.total += fuel;
                function.own += if stack.last() == Some(name) { *fuel } else { 0 };
            }
        }
        let mut functions: Vec<_> = functions.into_values().collect();
        functions.sort_by_key(|function| Reverse((function.own, function.total)));
        functions
    }

    /// The functions under which the most was burned, callers included, since an author's own code
    /// spends most of its fuel in the SDK.
    pub fn table(&self) -> String {
        let (mut functions, all) = (self.functions(), self.0.iter().map(|(_, f)| f).sum::<u64>());
        functions.sort_by_key(|function| Reverse(function.total));
        let share = |fuel: u64| 100.0 * fuel as f64 / all as f64;
        let mut text = format!("{:>20}  {:>20}  function", "with callees", "in itself");
        for &Function { name, own, total } in functions.iter().take(MAX_ROWS) {
            let (name, own_share, share) = (Printable(name), share(own), share(total));
            write!(text, "\n{total:>13} {share:>5.1}%  {own:>13} {own_share:>5.1}%  {name}").ok();
        }
        if functions.len() > MAX_ROWS {
            write!(text, "\n{} more are in the flame graph", functions.len() - MAX_ROWS).ok();
        }
        text
    }

    /// An SVG, which is the same bytes for the same profile.
    pub fn flame_graph(&self, title: &str) -> std::io::Result<Vec<u8>> {
        let fold = |(stack, fuel): &(Vec<String>, u64)| {
            let frames: Vec<String> = stack.iter().map(|name| frame(name)).collect();
            format!("{} {fuel}", frames.join(";"))
        };
        let (lines, mut svg): (Vec<String>, _) = (self.0.iter().map(fold).collect(), Vec::new());
        let mut options = flamegraph::Options::default();
        (options.title, options.count_name) = (for_xml(title), "fuel".into());
        options.deterministic = true;
        flamegraph::from_lines(&mut options, lines.iter().map(String::as_str), &mut svg)?;
        Ok(svg)
    }
}

/// Inferno escapes markup, but passes on the characters that XML has no place for.
fn for_xml(text: &str) -> String {
    Printable(text).to_string().replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// A name as one frame of a folded stack, where `;` parts frames, a space comes before a count, and
/// `# ` starts a comment. Look-alikes stand in for those.
fn frame(name: &str) -> String {
    let name = for_xml(name).replace(';', "\u{37e}");
    let ends_in_number = name.ends_with(|c: char| c.is_ascii_digit() || c == '.' || c == ' ');
    match name.trim() {
        "" => "(no name)".into(),
        text if ends_in_number || text.starts_with('#') => {
            text.replace(' ', "\u{a0}").replace('#', "\u{ff03}")
        }
        _ => name,
    }
}
