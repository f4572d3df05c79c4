//! The revisions that a job needs, which decide who can play it.

use std::fmt;

use orebit_runtime::LATEST_METER_VERSION;
use serde::{Deserialize, Serialize};

/// Revisions of the world, the guest interface and the meter, stored as in `2.2.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Revision {
    pub world: u32,
    pub interface: u32,
    pub meter: u32,
}

impl Revision {
    /// All that the first release has.
    pub const FIRST: Self = Self { world: 1, interface: 1, meter: 1 };
    const SECOND: Self = Self { world: 2, interface: 2, meter: 2 };
    /// The most that this release has.
    pub const OWN: Self = Self {
        world: orebit_core::REVISION,
        interface: orebit_core::abi::VERSION,
        meter: LATEST_METER_VERSION,
    };

    /// Every revision that this release asks for, and can play.
    pub fn playable() -> impl Iterator<Item = Self> {
        let worlds = (1..=Self::OWN.world).flat_map(|world| {
            (1..=Self::OWN.interface).map(move |interface| Self { world, interface, meter: 1 })
        });
        worlds.chain([Self::SECOND])
    }

    pub fn is_playable(self) -> bool {
        Self::playable().any(|playable| playable == self)
    }

    /// This, with at least that revision of the interface.
    pub fn with_interface(self, interface: u32) -> Self {
        Self { interface: self.interface.max(interface), ..self }
    }

    /// This, with at least that revision of the meter. Whoever has the second has the second of all
    /// three, so its jobs need only one queue.
    pub fn with_meter(self, meter: u32) -> Self {
        if meter > self.meter { Self { meter, ..Self::SECOND } } else { self }
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.world, self.interface, self.meter)
    }
}

impl From<Revision> for String {
    fn from(revision: Revision) -> Self {
        revision.to_string()
    }
}

impl TryFrom<String> for Revision {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let numbers: Result<Vec<u32>, _> = text.split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[world, interface, meter]) => Ok(Self { world, interface, meter }),
            _ => Err("a revision is three numbers"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_revision_that_a_job_can_ask_for_is_playable() {
        let playable = |text: &str| Revision::try_from(text.to_owned()).map(Revision::is_playable);
        for text in ["1.1.1", "1.2.1", "2.1.1", "2.2.1", "2.2.2"] {
            assert_eq!(playable(text), Ok(true), "{text}");
        }
        for text in ["9.1.1", "1.9.1", "1.1.9", "0.1.1"] {
            assert_eq!(playable(text), Ok(false), "{text}");
        }
        for text in ["", "1.1", "1.1.1.1", "1.*.>", "1.1.1 x"] {
            assert!(playable(text).is_err(), "{text}");
        }
    }
}
