//! The languages that a project can be in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::folders::{children, is_hidden, source_folders};

/// A project's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Built by cargo.
    Rust,
    /// Built by clang, with wasi-libc.
    C,
    /// Built by clang++, with libc++.
    Cpp,
    /// Built by go.
    Go,
    /// Needs no building.
    JavaScript,
}

/// Holds a C or C++ project's flags, one a line. Editors that use clangd read it too.
pub const FLAGS_FILE: &str = "compile_flags.txt";
/// A JavaScript project's one source.
pub const JAVASCRIPT_FILE: &str = "bot.js";
/// Tells a JavaScript project's editor where the declarations are.
pub const EDITOR_FILE: &str = "jsconfig.json";

impl Language {
    /// The language of the project in a folder, if it holds one.
    pub(crate) fn of(folder: &Path) -> Option<Self> {
        let has = |name| folder.join(name).is_file();
        if has("Cargo.toml") {
            Some(Self::Rust)
        } else if has("go.mod") {
            Some(Self::Go)
        } else if has(FLAGS_FILE) {
            Some(if Self::Cpp.sources(folder).is_empty() { Self::C } else { Self::Cpp })
        } else {
            has(JAVASCRIPT_FILE).then_some(Self::JavaScript)
        }
    }

    /// The files in this language under a project's `src`, in order, as paths from its folder.
    pub(crate) fn sources(self, project: &Path) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::new();
        source_folders(&project.join("src"), &mut folders);
        let files = folders.iter().flat_map(|folder| children(folder));
        let files = files.filter(|file| !is_hidden(file) && ends_in(file, self.endings()));
        files.filter_map(|file| Some(file.strip_prefix(project).ok()?.into())).collect()
    }

    /// Whether a build may read a file of this name.
    pub(crate) fn may_read(self, file: &Path) -> bool {
        let is_other_input = match self {
            Self::Rust => ends_in(file, &["toml"]),
            Self::C | Self::Cpp => ends_in(file, &["h", "hpp"]) || file.ends_with(FLAGS_FILE),
            Self::Go => ends_in(file, &["mod", "sum"]),
            Self::JavaScript => file.ends_with(JAVASCRIPT_FILE),
        };
        !is_hidden(file) && (is_other_input || ends_in(file, self.endings()))
    }

    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Rust => &["rs"],
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx"],
            Self::Go => &["go"],
            Self::JavaScript => &[],
        }
    }
}

fn ends_in(file: &Path, endings: &[&str]) -> bool {
    file.extension().is_some_and(|own| endings.iter().any(|&ending| own == ending))
}
