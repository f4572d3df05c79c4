//! The target that a Cargo project builds for.

use std::path::Path;
use std::{fmt, fs};

use anyhow::Context;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RustTarget {
    /// With WASI, overflow checks and no local paths. The templates ask for it.
    Wasi,
    /// As the first release built, whose projects name no target.
    Bare,
}

impl RustTarget {
    /// The one that a project's manifest asks for. One that is not TOML has none, and is left for
    /// cargo to complain of.
    pub fn of(project: &Path) -> anyhow::Result<Option<Self>> {
        let text = fs::read_to_string(project.join("Cargo.toml")).unwrap_or_default();
        let Ok(manifest) = text.parse::<toml::Table>() else { return Ok(None) };
        let named = || manifest.get("package")?.get("metadata")?.get("orebit")?.get("target");
        let Some(named) = named() else { return Ok(Some(Self::Bare)) };
        let mut known = [Self::Wasi, Self::Bare].into_iter();
        known.find(|target| named.as_str() == Some(target.name())).map(Some).with_context(|| {
            format!(
                "the `target` in [package.metadata.orebit] is {named}: make it \"{}\" or \"{}\"",
                Self::Wasi,
                Self::Bare
            )
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wasi => "wasm32-wasip1",
            Self::Bare => "wasm32-unknown-unknown",
        }
    }
}

impl fmt::Display for RustTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
