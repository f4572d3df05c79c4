//! A project's folder, and what comes of building it.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::Context;

use crate::clang::Clang;
use crate::language::{FLAGS_FILE, JAVASCRIPT_FILE, Language};
use crate::{cargo, go, sdk};

/// Is told, in a line, of each thing that is done beside the build itself.
pub type Progress = fn(&str);

/// A folder with a script's sources.
pub struct Project {
    pub(crate) shown: PathBuf,
    folder: PathBuf,
    pub(crate) language: Language,
    pub(crate) progress: Progress,
}

/// Where the compiler's messages go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Messages {
    /// To standard error, as they come.
    Shown,
    /// Into [`Build::messages`], in colour and without cargo's progress.
    Kept,
}

/// What came of building.
pub struct Build {
    /// The module's file.
    pub module: anyhow::Result<PathBuf>,
    /// What the compiler said, if that was [kept](Messages::Kept).
    pub messages: String,
    /// The local files that went into it, if it succeeded.
    pub sources: Vec<PathBuf>,
}

impl Project {
    /// Checks that the folder is a project.
    pub fn open(shown: &Path, progress: Progress) -> anyhow::Result<Self> {
        let language = Language::of(shown).with_context(|| {
            format!(
                "{} is not a folder with a Cargo.toml, a go.mod, a {FLAGS_FILE} or a {JAVASCRIPT_FILE}: \
                 `orebit new DIR` starts a project",
                shown.display()
            )
        })?;
        Ok(Self { shown: shown.into(), folder: shown.canonicalize()?, language, progress })
    }

    /// Its folder, as an absolute path.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Refreshes the project's SDK, and builds its module.
    pub fn build(&self, messages: Messages) -> Build {
        let failed = |error| Build { module: Err(error), messages: String::new(), sources: vec![] };
        let refreshed = sdk::refresh(&self.folder, self.language, self.progress);
        let built = refreshed.and_then(|()| match self.language {
            Language::Rust => cargo::build(self, messages),
            Language::C => Clang::C.build(self, messages),
            Language::Cpp => Clang::CPP.build(self, messages),
            Language::Go => go::build(self, messages),
            Language::JavaScript => {
                let file = self.folder.join(JAVASCRIPT_FILE);
                Ok(Build { module: Ok(file.clone()), messages: String::new(), sources: vec![file] })
            }
        });
        built.unwrap_or_else(failed)
    }

    /// A place for a compiler to write to, in the project's `target`.
    pub(crate) fn output_file(&self, name: &str) -> anyhow::Result<PathBuf> {
        let target = self.folder.join("target");
        fs::create_dir_all(&target).with_context(|| format!("cannot make {}", target.display()))?;
        Ok(target.join(name))
    }

    /// A program run from the project, whose folder may choose its toolchain and settings.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    /// What a compiler's run came to: a module and its sources, or a failure.
    pub(crate) fn outcome(&self, done: &Output, made: Option<(PathBuf, Vec<PathBuf>)>) -> Build {
        let (module, sources) = made.unzip();
        Build {
            module: module.with_context(|| format!("cannot build {}", self.shown.display())),
            messages: String::from_utf8_lossy(&done.stderr).into(),
            sources: sources.unwrap_or_default(),
        }
    }
}
