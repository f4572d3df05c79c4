//! All that the program prints. Results go to standard output, and the rest to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};
use console::{Alignment, measure_text_width, pad_str};
use orebit_core::abi::{Printable, Seat};

static READER_HAS_GONE: AtomicBool = AtomicBool::new(false);

/// Prints a result, which may hold styles but no raw text of a user's. A reader that has gone, as
/// `head` does, is no error.
pub fn result(text: impl Display) -> anyhow::Result<()> {
    printed(writeln!(anstream::stdout(), "{text}").map_err(Into::into))
}

/// Prints a result as it is made, with no styles. The work stops when the reader goes, as for
/// [`result`], and what was written before any other error is still printed.
pub fn stream(work: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let worked = work(&mut out);
    printed(worked.and(out.flush().map_err(Into::into)))
}

fn printed(outcome: anyhow::Result<()>) -> anyhow::Result<()> {
    let Err(error) = outcome else { return Ok(()) };
    match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::BrokenPipe) => {
            READER_HAS_GONE.store(true, Ordering::Relaxed);
            Ok(())
        }
        Some(_) => Err(error.context("cannot print the result")),
        None => Err(error),
    }
}

/// Whether a result has found nobody to read it.
pub fn reader_has_gone() -> bool {
    READER_HAS_GONE.load(Ordering::Relaxed)
}

/// Prints a result as one line of JSON.
pub fn json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    stream(|out| Ok(write_json(out, value)?))
}

/// Writes one line of JSON.
pub fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, TerminalSafe))?;
    out.write_all(b"\n")
}

/// JSON escapes only the first 32 control codes, and a terminal obeys more than those.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut rest = text;
        while let Some((at, control)) = rest.char_indices().find(|(_, c)| c.is_control()) {
            write!(out, "{}\\u{:04x}", &rest[..at], control as u32)?;
            rest = &rest[at + control.len_utf8()..];
        }
        out.write_all(rest.as_bytes())
    }
}

/// Rows in columns, which are set to the right unless they are among `left`.
pub fn table(rows: &[Vec<String>], left: &[usize]) -> String {
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let widths: Vec<usize> = (0..rows[0].len()).filter_map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let side = if left.contains(&column) { Alignment::Left } else { Alignment::Right };
        pad_str(text, widths[column], side, None).into_owned()
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ");
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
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
