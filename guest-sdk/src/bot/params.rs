//! The values typed after a bot's name.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use orebit_abi::Printable;

/// The values typed after a bot's name, as in `miner,return_at=800`.
///
/// Asking for a parameter declares it. Once [`Bot::new`](crate::Bot::new) returns, a bad value or
/// a name that was not asked for stops the match, with a message that lists the valid names.
/// Each costs a few thousand fuel, in a call that cannot be late.
///
/// ```
/// use orebit_sdk::prelude::*;
///
/// fn read(params: &mut Params) -> (u32, bool) {
///     (params.get_in("return_at", 800, 1..=1000), params.get("chatty", false))
/// }
/// ```
#[derive(Debug, Default)]
pub struct Params {
    given: Vec<(String, String)>,
    /// Each name asked for, with its default.
    known: Vec<(String, String)>,
    problem: Option<String>,
}

impl Params {
    pub(super) fn new(given: Vec<(String, String)>) -> Self {
        Self { given, known: Vec::new(), problem: None }
    }

    /// A parameter of any type that can be parsed, or its default.
    pub fn get<T: FromStr<Err: Display> + Display>(&mut self, name: &str, default: T) -> T {
        self.read(name, default, |text| {
            let lower = |error: T::Err| text.to_ascii_lowercase().parse().or(Err(error));
            text.parse().or_else(lower).map_err(|error| error.to_string())
        })
    }

    /// A parameter that must lie in a range, or its default.
    pub fn get_in<T>(&mut self, name: &str, default: T, range: RangeInclusive<T>) -> T
    where
        T: FromStr + Display + PartialOrd,
    {
        self.read(name, default, |text| {
            let value = text.parse().ok().filter(|value| range.contains(value));
            value.ok_or_else(|| format!("it must be from {} to {}", range.start(), range.end()))
        })
    }

    fn read<T: Display>(
        &mut self,
        name: &str,
        default: T,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> T {
        self.known.push((name.into(), default.to_string()));
        let mut given = self.given.iter().filter(|(key, _)| same(key, name));
        let problem = match (given.next(), given.next()) {
            (None, _) => return default,
            (Some(_), Some(_)) => format!("parameter `{name}` is given twice"),
            (Some((_, text)), None) => match parse(text.trim()) {
                Ok(value) => return value,
                Err(why) => format!("parameter `{name}` cannot be `{}`: {why}", Printable(text)),
            },
        };
        self.problem.get_or_insert(problem);
        default
    }

    pub(super) fn finish(self) -> Result<(), String> {
        let asked = |key: &str| self.known.iter().any(|(name, _)| same(key, name));
        let unknown = self.given.iter().find(|(key, _)| !asked(key));
        let unknown = unknown.map(|(key, _)| format!("there is no parameter `{}`", Printable(key)));
        let Some(problem) = unknown.or(self.problem) else { return Ok(()) };
        let valid: Vec<_> = self.known.iter().map(|(name, to)| format!("{name}={to}")).collect();
        Err(match &valid[..] {
            [] => format!("{problem}; this bot takes none"),
            _ => format!("{problem}; the parameters and their defaults are {}", valid.join(", ")),
        })
    }
}

fn same(typed: &str, name: &str) -> bool {
    typed.trim().eq_ignore_ascii_case(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(given: &[(&str, &str)]) -> Result<(u32, bool), String> {
        let mut params = Params::new(given.iter().map(|&(k, v)| (k.into(), v.into())).collect());
        let values = (params.get_in("load", 800, 1..=1000), params.get("chatty", false));
        params.finish().map(|()| values)
    }

    #[test]
    fn case_and_spaces_do_not_matter() {
        assert_eq!(read(&[]), Ok((800, false)));
        assert_eq!(read(&[(" LOAD", " 5 "), ("Chatty", "TRUE")]), Ok((5, true)));
    }

    #[test]
    fn a_refusal_names_the_cause_and_the_valid_names() {
        for (given, cause) in [
            (&[("lode", "5")][..], "there is no parameter `lode`"),
            (&[("load", "0")], "parameter `load` cannot be `0`: it must be from 1 to 1000"),
            (&[("load", "\x1b")], r"parameter `load` cannot be `\u{1b}`"),
            (&[("chatty", "2")], "parameter `chatty` cannot be `2`"),
            (&[("load", "5"), ("Load", "6")], "parameter `load` is given twice"),
        ] {
            let message = read(given).unwrap_err();
            assert!(message.starts_with(cause), "{message}");
            assert!(message.ends_with("are load=800, chatty=false"), "{message}");
        }
    }
}
