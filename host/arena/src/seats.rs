//! Who fills each seat of a game, as a pattern such as `ABAB`.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{ArenaError, Result};

/// A round robin grows with the field to this power.
const MAX_SIDES: usize = 4;

/// Which side fills each seat. A side is one entrant's seats, and there are two to four.
///
/// It is read from a letter for each seat, in any case, as in `"ABAB".parse()`. The entrants take
/// turns at each side, so `BABA` is the same pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seats(Vec<usize>);

impl Seats {
    /// Seats with equal marks are one side. It is `None` with too few sides or too many.
    pub(crate) fn of<T: PartialEq>(marks: impl IntoIterator<Item = T>) -> Option<Self> {
        let seats = Self(number_sides(marks));
        (2..=MAX_SIDES).contains(&seats.side_count()).then_some(seats)
    }

    /// Each seat's side, from seat 1. Sides count from 0, in the order of their first seats.
    pub fn sides(&self) -> &[usize] {
        &self.0
    }

    /// How many entrants meet in a game.
    pub(crate) fn side_count(&self) -> usize {
        self.0.iter().max().map_or(0, |last| last + 1)
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether any entrant has more than one seat.
    #[doc(hidden)]
    pub fn are_shared(&self) -> bool {
        self.side_count() < self.count()
    }
}

/// Numbers marks from 0, in the order in which each first comes.
pub(crate) fn number_sides<T: PartialEq>(marks: impl IntoIterator<Item = T>) -> Vec<usize> {
    let mut known = Vec::new();
    let number = |mark| {
        known.iter().position(|other| *other == mark).unwrap_or_else(|| {
            known.push(mark);
            known.len() - 1
        })
    };
    marks.into_iter().map(number).collect()
}

impl FromStr for Seats {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self> {
        let letters = text.trim().to_ascii_uppercase();
        let seats = Self::of(letters.chars());
        seats.filter(|_| letters.chars().all(|it| it.is_ascii_uppercase())).ok_or_else(|| {
            ArenaError::Input(format!(
                "give a letter for each seat, with 2 to {MAX_SIDES} different letters, as in ABAB"
            ))
        })
    }
}

impl fmt::Display for Seats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&side| f.write_char((b'A' + side as u8).into()))
    }
}

impl From<Seats> for String {
    fn from(seats: Seats) -> Self {
        seats.to_string()
    }
}

impl TryFrom<String> for Seats {
    type Error = ArenaError;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_letters_in_any_case_for_two_to_four_sides() {
        let read = |text: &str| text.parse::<Seats>().ok().map(String::from);
        for (text, pattern) in
            [(" abAB", "ABAB"), ("BABA", "ABAB"), ("rrg", "AAB"), ("dcba", "ABCD")]
        {
            assert_eq!(read(text).as_deref(), Some(pattern));
        }
        for text in ["", "A", "aAaA", "ABCDE", "1212", "A,B", "A B", "ÄB"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
