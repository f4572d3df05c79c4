//! The two releases that some rows compare: the first, and the working tree.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::ensure;

use crate::table::built;

pub struct Release {
    pub source: PathBuf,
    pub orebit: PathBuf,
    probe: PathBuf,
}

impl Release {
    pub fn first() -> anyhow::Result<Self> {
        let source = built("../first-release")?;
        let [orebit, probe] =
            ["orebit", "orebit-probe"].map(|it| source.join("target/release").join(it));
        Ok(Self { source, orebit, probe })
    }

    pub fn current() -> anyhow::Result<Self> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        Ok(Self { source, orebit: built("orebit")?, probe: built("examples/orebit-probe")? })
    }

    pub fn both() -> anyhow::Result<[Self; 2]> {
        Ok([Self::first()?, Self::current()?])
    }

    /// `orebit` with these words, in a folder that also holds its cache.
    pub fn command(&self, folder: &Path, words: &str) -> Command {
        let mut command = Command::new(&self.orebit);
        command
            .args(words.split(' '))
            .current_dir(folder)
            .env("OREBIT_CACHE", folder.join("cache"));
        command
    }

    /// The program of `probe.rs`.
    pub fn probe(&self) -> Command {
        Command::new(&self.probe)
    }
}

/// What a command prints. It must succeed.
pub fn output_of(command: &mut Command) -> anyhow::Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
