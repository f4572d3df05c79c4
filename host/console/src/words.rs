//! A line cut into words, and words matched against what was meant.

use orebit_abi::{EntityId, Printable};

const MARKS: &str = "{};:,()";

/// A word, a mark, or text in quotes.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub text: String,
    pub quoted: bool,
    /// Whether space comes before it.
    pub spaced: bool,
}

impl Word {
    pub fn is(&self, text: &str) -> bool {
        !self.quoted && self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_mark(&self) -> bool {
        !self.quoted && MARKS.contains(&self.text)
    }
}

/// Files that were joined end to end have byte-order marks on later lines too.
fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub(crate) fn ends_word(c: char) -> bool {
    is_space(c) || MARKS.contains(c)
}

/// The words of a line, up to its comment.
pub(crate) fn split(line: &str) -> Result<Vec<Word>, String> {
    let (mut words, mut rest) = (Vec::<Word>::new(), line);
    loop {
        let spaced = rest.starts_with(is_space);
        rest = rest.trim_start_matches(is_space);
        let Some(first) = rest.chars().next() else { return Ok(words) };
        let end = rest.find(ends_word).unwrap_or(rest.len()).max(first.len_utf8());
        let apart = spaced || words.last().is_none_or(|last| last.is(";") || last.is("}"));
        if apart && (rest.starts_with("//") || (first == '#' && id(&rest[..end]).is_none())) {
            return Ok(words);
        }
        // Word processors and phones curl the quotes that are typed.
        let quoted = matches!(first, '"' | '“');
        let text;
        (text, rest) = if quoted { unquote(rest)? } else { (rest[..end].into(), &rest[end..]) };
        words.push(Word { text, quoted, spaced });
    }
}

/// The text between an opening quote and its closing one, and what follows it.
fn unquote(rest: &str) -> Result<(String, &str), String> {
    let (mut text, mut chars) = (String::new(), rest.chars());
    let curly = chars.next() == Some('“');
    while let Some(c) = chars.next() {
        match c {
            '"' | '”' if c == '"' || curly => return Ok((text, chars.as_str())),
            '\\' if chars.as_str().starts_with(['"', '\\']) => text.extend(chars.next()),
            c => text.push(c),
        }
    }
    Err("a quote is not closed; end the text with \"".into())
}

/// An id as it is printed: `#` and 16 hexadecimal digits.
pub(crate) fn id(word: &str) -> Option<EntityId> {
    let digits = word.strip_prefix('#').filter(|digits| digits.len() == 16)?;
    u64::from_str_radix(digits, 16).ok().map(EntityId)
}

/// The place of the name that a word spells: exactly, or else in any letter case.
pub(crate) fn position<'a>(
    word: &str,
    mut names: impl Iterator<Item = &'a str> + Clone,
) -> Option<usize> {
    let folded = word.to_lowercase();
    let exact = names.clone().position(|name| name == word);
    exact.or_else(|| names.position(|name| name.to_lowercase() == folded))
}

/// A user's word in backticks, safe and short enough for a message.
pub(crate) fn quote(word: &str) -> String {
    let end = word.floor_char_boundary(64);
    format!("`{}{}`", Printable(&word[..end]), if end < word.len() { "…" } else { "" })
}

/// Says that a word is not a `what`, and suggests the nearest name, or else gives `advice`.
pub(crate) fn unknown(
    word: &str,
    what: &str,
    names: impl IntoIterator<Item = impl AsRef<str>>,
    advice: &str,
) -> String {
    let typed = word[..word.floor_char_boundary(64)].to_lowercase();
    let near = names.into_iter().filter_map(|name| {
        let folded = name.as_ref().to_lowercase();
        let edits = strsim::osa_distance(&typed, &folded);
        let close = edits <= (typed.len() + 1) / 3 || typed.len() > 2 && folded.starts_with(&typed);
        close.then_some((edits, name))
    });
    match near.min_by_key(|&(edits, _)| edits) {
        Some((_, name)) => {
            format!("{} is not {what}; did you mean {}?", quote(word), quote(name.as_ref()))
        }
        None => format!("{} is not {what}; {advice}", quote(word)),
    }
}
