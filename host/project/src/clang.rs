//! Has clang build a C or C++ project's module.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{anyhow, ensure};

use crate::language::{FLAGS_FILE, Language};
use crate::project::{Build, Messages, Project};
use crate::tool;

const TARGET: &str = "--target=wasm32-wasi";

/// A module with no `main`. Its stack comes first, so that an overflow traps and spares the globals.
const LINK: [&str; 3] = ["-mexec-model=reactor", "-Wl,--stack-first", "-Wl,-z,stack-size=1048576"];

/// The compiler and libraries of one language.
pub struct Clang {
    language: Language,
    program: &'static str,
    name: &'static str,
    /// What `-x` calls the language.
    dialect: &'static str,
    /// One that only its standard library has.
    header: &'static str,
    debian_packages: &'static str,
}

impl Clang {
    pub const C: Self = Self {
        language: Language::C,
        program: "clang",
        name: "C",
        dialect: "c",
        header: "stdio.h",
        debian_packages: "clang lld wasi-libc libclang-rt-dev-wasm32",
    };
    pub const CPP: Self = Self {
        language: Language::Cpp,
        program: "clang++",
        name: "C++",
        dialect: "c++",
        header: "cstdio",
        debian_packages: "clang lld wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32",
    };

    pub fn build(&self, project: &Project, messages: Messages) -> anyhow::Result<Build> {
        let sources = self.language.sources(project.folder());
        ensure!(!sources.is_empty(), "{} has no .c or .cpp file in src", project.shown.display());
        let module = project.output_file("bot.wasm")?;
        let mut clang = self.command(project, &sources);
        clang.args(LINK).arg("-o").arg(&module);
        if messages == Messages::Kept {
            clang.arg("-fcolor-diagnostics");
        }
        let done = tool::run(&mut clang, messages)
            .map_err(|error| self.missing(&format!("cannot run {} ({error})", self.program)))?;
        if done.status.success() {
            return Ok(project.outcome(&done, Some((module, self.files_read(project, &sources)))));
        }
        if !self.builds_an_empty_module(project)? {
            return Err(self.missing(&format!("{} cannot build for wasm32-wasi", self.program)));
        }
        Ok(project.outcome(&done, None))
    }

    fn command(&self, project: &Project, sources: &BTreeSet<PathBuf>) -> Command {
        let mut clang = project.command(self.program);
        clang.arg(TARGET).arg(format!("@{FLAGS_FILE}")).args(sources);
        clang
    }

    fn files_read(&self, project: &Project, sources: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
        let rules = self.command(project, sources).arg("-MM").output();
        let rules = rules.map(|done| done.stdout).unwrap_or_default();
        let files = tool::prerequisites(&String::from_utf8_lossy(&rules));
        files.iter().map(|file| project.folder().join(file)).collect()
    }

    /// Tells a mistake in the project from a missing linker or library.
    fn builds_an_empty_module(&self, project: &Project) -> anyhow::Result<bool> {
        let module = project.output_file("empty.wasm")?;
        let mut clang = project.command(self.program);
        clang.args([TARGET, "-include", self.header, "-x", self.dialect, "-"]);
        let done = clang.args(LINK).arg("-o").arg(&module).output();
        std::fs::remove_file(module).ok();
        Ok(done.is_ok_and(|done| done.status.success()))
    }

    fn missing(&self, cause: &str) -> anyhow::Error {
        anyhow!(
            "{cause}: a {} project needs clang with WASI's libraries. Put the `bin` of \
             https://github.com/WebAssembly/wasi-sdk on the PATH, or on Debian type: apt install {}",
            self.name,
            self.debian_packages
        )
    }
}
