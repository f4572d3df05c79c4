//! What a player may be called, in any script, and which names count as the same.

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};

const MAX_CHARS: usize = 24;

/// Gives the name without the spaces round it, or else the rule.
pub(crate) fn check(name: &str) -> Result<&str, String> {
    let name = name.trim();
    // Vowel signs, tone marks and accents are parts of letters, though not letters themselves.
    let is_mark =
        |c| GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c));
    let is_plain = |c: char| c.is_alphanumeric() || is_mark(c) || matches!(c, '-' | '_' | '.');
    // With one of these, a name could pass for another.
    let is_invisible = |c| CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c);
    let fits = (1..=MAX_CHARS).contains(&name.chars().count())
        && !name.starts_with(is_mark)
        && name.chars().all(|c| is_plain(c) && !is_invisible(c));
    fits.then_some(name).ok_or_else(|| {
        format!("a name is 1 to {MAX_CHARS} letters, digits, `-`, `_` or `.`, with no spaces")
    })
}

/// The same for names that differ only in letter case, or in how their accents are encoded.
pub(crate) fn folded(name: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(&name.trim().to_lowercase()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_letters_of_any_script_with_their_marks_and_nothing_unseen() {
        for name in ["हिन्दी", "สมศักดิ์", "தமிழ்", "Rene\u{301}", "a.b-c_1"]
        {
            assert_eq!(check(name), Ok(name));
        }
        for name in ["", "a b", "\u{301}a", "ada\u{fe0f}", "ada\u{34f}", "ada\u{3164}", "<b>"] {
            assert!(check(name).is_err(), "{name:?}");
        }
        assert_eq!(folded(" RENE\u{301}"), folded("ren\u{e9}"));
    }
}
