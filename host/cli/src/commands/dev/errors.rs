//! The errors that still stand: one for each file or project, and one for the match.

use std::collections::BTreeMap;

use orebit_viewer::Live;

/// What must change for an error to go.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Culprit {
    /// A file or a project, as the user named it.
    Source(String),
    /// The match has broken off.
    Match,
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Report {
    errors: String,
    warnings: String,
}

#[derive(Default)]
pub struct StandingErrors(BTreeMap<Culprit, Report>);

impl StandingErrors {
    /// `messages` is what the compiler said, without colours.
    pub fn add(&mut self, culprit: Culprit, error: &anyhow::Error, messages: &str) {
        let mut report = sort(messages);
        report.errors.insert_str(0, &format!("{error:#}\n"));
        self.0.insert(culprit, report);
    }

    pub fn remove(&mut self, culprit: &Culprit) {
        self.0.remove(culprit);
    }

    /// Words that go after other news.
    pub fn reminder(&self) -> String {
        let clause = |culprit: &Culprit| match culprit {
            Culprit::Source(name) => format!("; {name} still has an error"),
            Culprit::Match => "; the match broke off, and only a change plays it again".into(),
        };
        self.0.keys().map(clause).collect()
    }

    pub fn show(&self, page: &Live) {
        let all = |part: fn(&Report) -> &str| {
            let texts = self.0.values().map(|it| part(it).trim_end()).filter(|it| !it.is_empty());
            Some(Vec::from_iter(texts).join("\n\n")).filter(|text| !text.is_empty())
        };
        page.warnings(all(|report| &report.warnings).as_deref());
        page.error(all(|report| &report.errors).as_deref());
    }
}

/// Tells a compiler's warnings, each with the lines that follow it, from the rest of what it said.
fn sort(messages: &str) -> Report {
    let mut report = Report::default();
    let mut is_warning = false;
    for line in messages.split_inclusive('\n') {
        // As in `warning: …`, `error[E0425]: …` and `src/bot.c:3:5: fatal error: …`.
        let labels = line.split(": ").take(2).filter(|_| !line.starts_with(' '));
        let mut labels = labels.filter_map(|label| label.split('[').next());
        if let Some(label) = labels.find(|it| ["warning", "error", "fatal error"].contains(it)) {
            is_warning = label == "warning";
        }
        *(if is_warning { &mut report.warnings } else { &mut report.errors }) += line;
    }
    report
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_compilers_warnings_are_told_from_its_errors() {
        for (warning, error) in [
            (
                "warning: unused variable: `error`\n --> src/lib.rs:2:9\n2 | let error: u8;\n\n",
                "error[E0425]: cannot find value `warning`\n --> src/lib.rs:3:5\n\n",
            ),
            (
                "src/bot.c:2:7: warning: unused variable 'x'\n  int x;\nsrc/bot.c:1:1: note: here\n",
                "src/bot.c:3:1: fatal error: 'a.h' file not found\n1 error generated.\n",
            ),
        ] {
            let expected = Report { errors: error.into(), warnings: warning.repeat(2) };
            assert_eq!(sort(&format!("{warning}{error}{warning}")), expected);
        }
        assert_eq!(sort("./bot.go:3:2: undefined: x\n").warnings, "");
    }
}
