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
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub(crate) fn ends_word(c: char) -> bool {
    is_space(c) || MARKS.contains(c)
}

/// The words of a line, up to its comment or its first mistake.
pub(crate) fn read(line: &str) -> impl Iterator<Item = Result<Word, String>> {
    let mut unread = line;
    let mut starts_command = true;
    std::iter::from_fn(move || {
        let spaced = unread.starts_with(is_space);
        let rest = std::mem::take(&mut unread).trim_start_matches(is_space);
        let first = rest.chars().next()?;
        let end = rest.find(ends_word).unwrap_or(rest.len()).max(first.len_utf8());
        let is_comment = rest.starts_with("//") || (first == '#' && id(&rest[..end]).is_none());
        if is_comment && (spaced || starts_command) {
            return None;
        }
        starts_command = matches!(first, ';' | '}');
        // Word processors and phones curl the quotes that are typed.
        let quoted = matches!(first, '"' | '“');
        let cut = if quoted { unquote(rest) } else { Ok((rest[..end].into(), &rest[end..])) };
        Some(cut.map(|(text, after)| {
            unread = after;
            Word { text, quoted, spaced }
        }))
    })
}

/// `X,Y` or `(X, Y)`, if the words start with that, and how many of them it takes.
pub(crate) fn place(words: &[Word]) -> Option<((i32, i32), usize)> {
    let open = usize::from(words.first()?.is("("));
    let [x, comma, y, rest @ ..] = &words[open..] else { return None };
    let whole = comma.is(",") && (open == 0 || rest.first()?.is(")"));
    whole.then_some(((x.text.parse().ok()?, y.text.parse().ok()?), 3 + 2 * open))
}

/// The text between an opening quote and its closing one, and what follows it.
fn unquote(rest: &str) -> Result<(String, &str), String> {
    let mut text = String::new();
    let mut chars = rest.chars();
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
