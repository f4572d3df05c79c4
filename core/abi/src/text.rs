//! Rules for text that comes from scripts and players.

use core::fmt::{self, Write};

/// Whether `text` can name a level, setting, function, kind, verb, attribute or entity: 1 to 64
/// bytes of ASCII letters, digits, `-`, `_` and `.`, or of anything past ASCII and its controls.
/// Such a name can be typed as one word anywhere.
pub fn is_name(text: &str) -> bool {
    // Unicode's own tables grow with each compiler, and must not decide what a match accepts.
    (1..=64).contains(&text.len())
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.' | '\u{a1}'..))
}

/// Shows untrusted text on one line of a terminal, with its control characters spelled out.
///
/// ```
/// assert_eq!(orebit_abi::Printable("a\x1b[2J\né").to_string(), r"a\u{1b}[2J\né");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for c in self.0.chars() {
            // Line separators and direction overrides rearrange a line as control codes do.
            if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
                write!(f, "{}", c.escape_default())?;
            } else {
                f.write_char(c)?;
            }
        }
        Ok(())
    }
}
