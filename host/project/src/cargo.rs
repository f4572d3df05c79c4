//! Has cargo build a project's module.

use std::path::PathBuf;
use std::process::{Command, Output};
use std::{env, fs};

use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;

use crate::local_paths::Layout;
use crate::project::{Build, Messages, Project};
use crate::rust_target::RustTarget;
use crate::tool;

/// A profile of our own, given in full, since a workspace's profiles are not ours to set.
const PROFILE: [&str; 9] = [
    "inherits='release'",
    "opt-level=3",
    "codegen-units=1",
    "lto=false",
    "incremental=false",
    "panic='abort'",
    "debug=false",
    "debug-assertions=false",
    "strip='debuginfo'",
];

/// For the author's crate alone, so that its functions keep their names in backtraces and profiles.
/// The first stops a function with one caller from being merged into it, the second lets the linker
/// drop unused code all the same, and the third inlines only what is tiny or marked `#[inline]`.
const KEEP_FUNCTIONS: [&str; 3] =
    ["-Clink-dead-code", "-Clink-arg=--gc-sections", "-Cllvm-args=--inline-threshold=0"];

/// The line that cargo prints for each crate that it has built, or found fresh.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

pub fn build(project: &Project, messages: Messages) -> anyhow::Result<Build> {
    let target = RustTarget::of(project.folder())?;
    let libraries = target.map(|target| ensure_target(project, target)).transpose()?;
    let libraries = libraries.unwrap_or_default();
    let target = target.unwrap_or(RustTarget::Wasi);

    let mut cargo = command(project, "rustc", messages);
    cargo.args(["--lib", "--crate-type=cdylib", "--target", target.name()]);
    cargo.args(["--message-format=json-render-diagnostics", "--profile=orebit"]);
    cargo.args(PROFILE.map(|setting| format!("--config=profile.orebit.{setting}")));
    cargo.arg(format!("--config=profile.orebit.overflow-checks={}", target == RustTarget::Wasi));
    if target == RustTarget::Wasi {
        let mut metadata = command(project, "metadata", messages);
        metadata.args(["--format-version=1", "--filter-platform", target.name()]);
        let done = run(&mut metadata, messages)?;
        if !done.status.success() {
            return Ok(project.outcome(&done, None));
        }
        let layout: Layout =
            serde_json::from_slice(&done.stdout).context("cannot read cargo's metadata")?;
        layout.hide_from(&mut cargo, &libraries);
    }
    // Copies of a project that share a target folder look alike to cargo, which would hand out
    // one's module for the other. An argument that names the folder tells them apart.
    let own_folder = format!("--remap-path-prefix={}=.", project.folder().display());
    cargo.arg("--").args(KEEP_FUNCTIONS).arg(own_folder);
    // Without WASI's `_initialize`, the linker has every export run the constructors again.
    let reactor = libraries.join("self-contained/crt1-reactor.o");
    if reactor.is_file() {
        cargo.arg(format!("-Clink-arg={}", reactor.display()));
    }
    let done = run(&mut cargo, messages)?;
    Ok(project.outcome(&done, module_and_sources(&done)))
}

fn module_and_sources(done: &Output) -> Option<(PathBuf, Vec<PathBuf>)> {
    let lines = done.stdout.split(|&byte| byte == b'\n');
    let artifacts: Vec<Artifact> =
        lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
    let mut files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
    let module = files.rfind(|file| file.extension().is_some_and(|ending| ending == "wasm"));
    let module = module.filter(|_| done.status.success())?;
    let rule = fs::read_to_string(module.with_extension("d")).unwrap_or_default();
    let mut sources = tool::prerequisites(&rule);
    let local = artifacts.iter().filter(|artifact| artifact.package_id.starts_with("path+"));
    sources.extend(local.map(|artifact| artifact.manifest_path.clone()));
    Some((module.clone(), sources))
}

/// Adds the target if Rust lacks it, and gives the folder of its libraries.
fn ensure_target(project: &Project, target: RustTarget) -> anyhow::Result<PathBuf> {
    if let Some(libraries) = installed_libraries(project, target)? {
        return Ok(libraries);
    }
    (project.progress)(&format!("Adding Rust's {target} target with rustup"));
    let mut rustup = project.command("rustup");
    let added = run(rustup.args(["target", "add", target.name()]), Messages::Shown);
    let added = added.is_ok_and(|added| added.status.success());
    installed_libraries(project, target)?.filter(|_| added).with_context(|| {
        format!(
            "Rust's {target} target is missing, and could not be added. With Rust from \
             https://rustup.rs, type: rustup target add {target}"
        )
    })
}

fn installed_libraries(project: &Project, target: RustTarget) -> anyhow::Result<Option<PathBuf>> {
    let mut rustc = project.command(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--print", "target-libdir", "--target", target.name()]);
    let answer = run(&mut rustc, Messages::Shown)?;
    ensure!(answer.status.success(), "rustc does not run in {}", project.shown.display());
    let folder = PathBuf::from(String::from_utf8_lossy(&answer.stdout).trim_end());
    let is_filled = fs::read_dir(&folder).is_ok_and(|mut files| files.next().is_some());
    Ok(is_filled.then_some(folder))
}

fn command(project: &Project, subcommand: &str, messages: Messages) -> Command {
    let mut cargo = project.command("cargo");
    cargo.arg(subcommand);
    if messages == Messages::Kept {
        cargo.args(["--quiet", "--color=always"]);
    }
    cargo
}

fn run(command: &mut Command, messages: Messages) -> anyhow::Result<Output> {
    tool::run(command, messages).map_err(|error| {
        let program = command.get_program().display();
        anyhow!("cannot run {program} ({error}): a project needs Rust, from https://rustup.rs")
    })
}
