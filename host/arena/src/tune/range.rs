//! The values that one parameter may take.

use std::str::FromStr;

use crate::error::{ArenaError, Result};

/// A range of fractions gets decimals until it has this many steps.
const MIN_FRACTION_STEPS: i64 = 1000;
/// Every number of up to this many digits is exact as a float, and so in JSON.
const MAX_DIGITS: u32 = 15;

/// A parameter, and the range to search, read from a text such as `fleet=0..40`.
///
/// Both ends are in the range. It has only whole numbers, unless an end has a decimal point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParameterRange {
    name: String,
    /// In units of the last decimal, as `high` is.
    low: i64,
    high: i64,
    decimals: u32,
}

impl ParameterRange {
    /// The parameter's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many values it has.
    pub(crate) fn count(&self) -> f64 {
        (self.high - self.low + 1) as f64
    }

    /// The value at a place, as a bot is given it. Each value has an equal part of the places from
    /// 0 to 1, and a place outside those gives an end.
    pub(crate) fn value_at(&self, place: f64) -> String {
        let steps = (place * self.count()).clamp(0.0, self.count() - 1.0) as i64;
        let value = (self.low + steps) as f64 / 10f64.powi(self.decimals as i32);
        format!("{value:.0$}", self.decimals as usize)
    }

    /// The place of a value, if it is in the range.
    pub(crate) fn place_of(&self, value: &str) -> Option<f64> {
        let units = value.parse::<f64>().ok()? * 10f64.powi(self.decimals as i32);
        let place = (units - self.low as f64 + 0.5) / self.count();
        (0.0..=1.0).contains(&place).then_some(place)
    }
}

/// A number's digits as a whole number, and how many of them are decimals, if it has a point.
fn read_number(text: &str) -> Option<(i64, Option<u32>)> {
    let text = text.trim();
    let decimals = text.split_once('.').map(|(_, decimals)| decimals);
    let is_plain = |decimals: &str| decimals.bytes().all(|byte| byte.is_ascii_digit());
    let digits = text.replacen('.', "", 1).parse().ok().filter(|_| decimals.is_none_or(is_plain));
    Some((digits?, decimals.map(|decimals| decimals.len() as u32)))
}

impl FromStr for ParameterRange {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self> {
        let refusal = |cause: &str| ArenaError::Input(cause.into());
        let read = || {
            let (name, range) = text.split_once('=')?;
            let name = Some(name.trim()).filter(|name| !name.is_empty() && !name.contains(','))?;
            let (low, high) = range.split_once("..").filter(|_| !range.contains("..."))?;
            Some((name, [read_number(low)?, read_number(high.trim_start_matches('='))?]))
        };
        let (name, ends) = read()
            .ok_or_else(|| refusal("give NAME=LOW..HIGH, as in fleet=0..40 or greed=0.0..1.0"))?;
        let typed_decimals = ends[0].1.max(ends[1].1);
        let mut decimals = typed_decimals.unwrap_or(0);
        loop {
            let units = ends.map(|(digits, own)| {
                let units = digits.checked_mul(10i64.checked_pow(decimals - own.unwrap_or(0))?)?;
                (decimals <= MAX_DIGITS && units.unsigned_abs() < 10u64.pow(MAX_DIGITS))
                    .then_some(units)
            });
            let [Some(low), Some(high)] = units else {
                return Err(refusal(&format!("its values need more than {MAX_DIGITS} digits")));
            };
            if low > high {
                return Err(refusal("the lower end comes first, as in fleet=0..40"));
            }
            if typed_decimals.is_none() || low == high || high - low >= MIN_FRACTION_STEPS {
                return Ok(Self { name: name.into(), low, high, decimals });
            }
            decimals += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_place_gives_a_value_outside_the_range() {
        for (text, values) in [
            ("a=0..40", ["0", "20", "40"]),
            (" a = -3 ..= 3 ", ["-3", "0", "3"]),
            ("a=7..7", ["7", "7", "7"]),
            ("a=0..1.0", ["0.000", "0.500", "1.000"]),
            ("a=-.25..0.25", ["-0.2500", "0.0000", "0.2500"]),
        ] {
            let range: ParameterRange = text.parse().unwrap();
            assert_eq!([-9.0, 0.5, 9.0].map(|place| range.value_at(place)), values);
            assert_eq!(values.map(|it| range.value_at(range.place_of(it).unwrap())), values);
            assert_eq!(range.place_of("41"), None);
        }
    }

    #[test]
    fn a_bad_range_is_refused_with_its_cause() {
        for (texts, cause) in [
            (
                &["a", "a=1", "=0..1", "a,b=0..1", "a=0..x", "a=0...5", "a=0..inf", "a=.-1..1"][..],
                "LOW",
            ),
            (&["a=2..1", "a=0.5..0.25"], "lower end"),
            (&["a=0..9223372036854775807", "a=0..0.0000000000000000000001"], "digits"),
        ] {
            for text in texts {
                let error = text.parse::<ParameterRange>().unwrap_err().to_string();
                assert!(error.contains(cause), "{text}: {error}");
            }
        }
    }
}
