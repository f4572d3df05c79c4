//! Untrusted text in a page.

use std::fmt::{self, Display, Write};

use orebit_core::abi::Printable;

/// A name of up to so many characters is seldom cut short.
const SHORT_NAME_CHARS: usize = 16;

fn escape(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    Printable(text).to_string().chars().try_for_each(|c| match c {
        '<' | '>' | '&' | '"' => write!(f, "&#{};", u32::from(c)),
        _ => f.write_char(c),
    })
}

/// An element with the text.
pub struct HtmlText<'a>(pub &'a str);

impl Display for HtmlText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<bdi>")?;
        escape(self.0, f)?;
        f.write_str("</bdi>")
    }
}

/// The attribute that shows a long name whole, for a cell that may cut it short.
pub struct Tooltip<'a>(pub &'a str);

impl Display for Tooltip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.chars().count() <= SHORT_NAME_CHARS {
            return Ok(());
        }
        f.write_str(" title=\"")?;
        escape(self.0, f)?;
        f.write_char('"')
    }
}
