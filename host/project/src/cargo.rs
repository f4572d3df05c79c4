//! Has cargo build a project's module.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs, thread};

use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;

use crate::sdk;

const TARGET: &str = "wasm32-unknown-unknown";

/// A profile of our own, given in full, since a workspace's profiles are not ours to set.
const PROFILE: [&str; 10] = [
    "inherits='release'",
    "opt-level=3",
    "codegen-units=1",
    "lto=false",
    "incremental=false",
    "panic='abort'",
    "debug=false",
    "debug-assertions=false",
    "overflow-checks=false",
    "strip='debuginfo'",
];

/// For the author's crate alone, so that its functions keep their names in backtraces and profiles.
/// The first stops a function with one caller from being merged into it, the second lets the linker
/// drop unused code all the same, and the third inlines only what is tiny or marked `#[inline]`.
const KEEP_FUNCTIONS: [&str; 3] =
    ["-Clink-dead-code", "-Clink-arg=--gc-sections", "-Cllvm-args=--inline-threshold=0"];

/// Is told, in a line, of each thing that is done beside the build itself.
pub type Progress = fn(&str);

/// A folder with a manifest, and a toolchain that can build it.
pub struct Project {
    shown: PathBuf,
    folder: PathBuf,
    progress: Progress,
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

/// The line that cargo prints for each crate that it has built, or found fresh.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

impl Project {
    /// Checks the folder, and adds the wasm target if Rust lacks it.
    pub fn open(shown: &Path, progress: Progress) -> anyhow::Result<Self> {
        ensure!(
            shown.join("Cargo.toml").is_file(),
            "{} is not a folder with a Cargo.toml: `orebit new DIR` starts a project",
            shown.display()
        );
        let project = Self { shown: shown.into(), folder: shown.canonicalize()?, progress };
        project.ensure_target()?;
        Ok(project)
    }

    /// Its folder, as an absolute path.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A program run from the project, whose folder may choose its toolchain and settings.
    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    fn has_target(&self) -> anyhow::Result<bool> {
        let mut rustc = self.command(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let answer = run_aloud(rustc.args(["--print", "target-libdir", "--target", TARGET]));
        let answer = answer.map_err(|error| no_rust("rustc", &error))?;
        ensure!(answer.status.success(), "rustc does not run in {}", self.shown.display());
        let libraries = fs::read_dir(String::from_utf8_lossy(&answer.stdout).trim_end());
        Ok(libraries.is_ok_and(|mut libraries| libraries.next().is_some()))
    }

    fn ensure_target(&self) -> anyhow::Result<()> {
        if self.has_target()? {
            return Ok(());
        }
        (self.progress)(&format!("Adding Rust's {TARGET} target with rustup"));
        let added = run_aloud(self.command("rustup").args(["target", "add", TARGET]));
        ensure!(
            added.is_ok_and(|added| added.status.success()) && self.has_target()?,
            "Rust's {TARGET} target is missing, and could not be added. With Rust from \
             https://rustup.rs, type: rustup target add {TARGET}"
        );
        Ok(())
    }

    /// Refreshes the project's SDK, and builds its module.
    pub fn build(&self, messages: Messages) -> Build {
        let failed = |error| Build { module: Err(error), messages: String::new(), sources: vec![] };
        sdk::refresh(&self.folder, self.progress)
            .and_then(|()| self.run_cargo(messages))
            .unwrap_or_else(failed)
    }

    fn run_cargo(&self, messages: Messages) -> anyhow::Result<Build> {
        let mut cargo = self.command("cargo");
        cargo.args(["rustc", "--lib", "--crate-type=cdylib", "--target", TARGET]);
        cargo.args(["--message-format=json-render-diagnostics", "--profile=orebit"]);
        cargo.args(PROFILE.map(|setting| format!("--config=profile.orebit.{setting}")));
        if messages == Messages::Kept {
            cargo.args(["--quiet", "--color=always"]);
        }
        // Copies of a project that share a target folder look alike to cargo, which would hand out
        // one's module for the other. An argument that names the folder tells them apart.
        let own_folder = format!("--remap-path-prefix={}=.", self.folder.display());
        cargo.arg("--").args(KEEP_FUNCTIONS).arg(own_folder);
        let done = if messages == Messages::Kept { cargo.output() } else { run_aloud(&mut cargo) };
        let done = done.map_err(|error| no_rust("cargo", &error))?;

        let lines = done.stdout.split(|&byte| byte == b'\n');
        let artifacts: Vec<Artifact> =
            lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        let mut files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let module = files.rfind(|file| file.extension().is_some_and(|ending| ending == "wasm"));
        let module = module.filter(|_| done.status.success());
        let mut sources = module.map_or(Vec::new(), |module| sources_of(module));
        let local = artifacts.iter().filter(|artifact| artifact.package_id.starts_with("path+"));
        sources.extend(local.map(|artifact| artifact.manifest_path.clone()));
        Ok(Build {
            module: module
                .cloned()
                .with_context(|| format!("cannot build {}", self.shown.display())),
            messages: String::from_utf8_lossy(&done.stderr).into(),
            sources,
        })
    }
}

/// Runs a program with its messages on standard error. Rust's tools give up if a pipe's reader has
/// gone, so only a terminal is handed to them.
fn run_aloud(command: &mut Command) -> io::Result<Output> {
    if io::stderr().is_terminal() {
        return command.stderr(Stdio::inherit()).output();
    }
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut messages = child.stderr.take().expect("it is piped");
    thread::scope(|scope| {
        scope.spawn(move || {
            io::copy(&mut messages, &mut io::stderr())
                .or_else(|_| io::copy(&mut messages, &mut io::sink()))
        });
        child.wait_with_output()
    })
}

fn no_rust(program: &str, error: &io::Error) -> anyhow::Error {
    anyhow!("cannot run {program} ({error}): a project needs Rust, from https://rustup.rs")
}

/// Reads the rule for `make` that cargo leaves beside a module.
fn sources_of(module: &Path) -> Vec<PathBuf> {
    let rule = fs::read_to_string(module.with_extension("d")).unwrap_or_default();
    // No path holds a NUL, so that can stand for the escaped spaces while the rest are split on.
    let rule = rule.trim_end().replace("\\ ", "\0");
    rule.split(' ').skip(1).map(|path| path.replace('\0', " ").into()).collect()
}
