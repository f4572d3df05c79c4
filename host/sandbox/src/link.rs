//! What a module's import stands for.

use crate::{Import, SystemCall};

/// A function that the host gives to scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// One of Orebit's own, in a revision of the interface.
    Own(Import, u32),
    /// A system call.
    System(SystemCall),
}

impl Link {
    /// The function that is imported by these names, if there is one.
    pub fn named(module: &str, name: &str) -> Option<Self> {
        let own = Import::of_all_revisions().find(|it| it.0 == module && it.2.name() == name);
        let system =
            || SystemCall::ALL.iter().find(|it| it.module() == module && it.name() == name);
        own.map(|(_, revision, import)| Self::Own(import, revision))
            .or_else(|| system().copied().map(Self::System))
    }

    /// Its name within its module.
    pub fn name(self) -> &'static str {
        match self {
            Self::Own(import, _) => import.name(),
            Self::System(call) => call.name(),
        }
    }

    /// Its type, written as a [`Signature`](orebit_meter::Signature) shows.
    pub fn signature(self) -> String {
        match self {
            Self::Own(import, _) => import.signature(),
            Self::System(call) => call.signature(),
        }
    }
}
