//! All that the program prints. Results go to standard output, and the rest to standard error.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use orebit_core::abi::{Printable, Seat};

static READER_HAS_GONE: AtomicBool = AtomicBool::new(false);

/// Prints a result, which may hold styles but no raw text of a user's. A reader that has gone, as
/// `head` does, is no error.
pub fn result(text: impl Display) -> anyhow::Result<()> {
    match writeln!(anstream::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("cannot print the result")
        }
        written => {
            READER_HAS_GONE.fetch_or(written.is_err(), Ordering::Relaxed);
            Ok(())
        }
    }
}

/// Whether a result has found nobody to read it.
pub fn reader_has_gone() -> bool {
    READER_HAS_GONE.load(Ordering::Relaxed)
}

/// Prints a result as one line of JSON.
pub fn json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    // JSON escapes only the first 32 control codes, and a terminal obeys more than those.
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    result(serde_json::to_string(value)?.chars().map(escape).collect::<String>())
}

/// Prints one line of progress or log. Any control characters in it are spelled out.
pub fn note(text: impl Display) {
    labelled(Style::new(), "", text);
}

pub fn warning(text: impl Display) {
    labelled(AnsiColor::Yellow.on_default().bold(), "warning: ", text);
}

pub fn error(text: impl Display) {
    labelled(AnsiColor::Red.on_default().bold(), "error: ", text);
}

fn labelled(style: Style, label: &str, text: impl Display) {
    let line = format!("{style}{label}{style:#}{}\n", Printable(&text.to_string()));
    // With standard error gone, there is nowhere left to complain.
    anstream::stderr().write_all(line.as_bytes()).ok();
}

/// A path, safe to print.
pub fn path(path: &Path) -> String {
    Printable(&path.to_string_lossy()).to_string()
}

/// A word as it must be typed to a shell.
pub fn shell_word(word: &str) -> String {
    // `=`, `,` and accents are plain to every shell, and most bots would otherwise be in quotes.
    match !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "=,./_-".contains(c)) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// Fails if the file that a flag names for writing is one that the command reads, by any name.
pub fn spare_inputs<P: AsRef<Path>>(
    flag: &str,
    written: &Path,
    inputs: impl IntoIterator<Item = P>,
) -> anyhow::Result<()> {
    anyhow::ensure!(
        !inputs.into_iter().any(|input| orebit_runtime::is_same_file(input.as_ref(), written)),
        "{}: this command uses it, so {flag} will not overwrite it; give another name",
        written.display()
    );
    Ok(())
}

/// The colour of an owner's entities and name.
pub fn seat_style(seat: Seat) -> Style {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    match seat.index().checked_sub(1) {
        Some(index) => [Cyan, Yellow, Magenta, Green, Blue][index % 5].on_default().bold(),
        None => Red.on_default(),
    }
}
