//! Has go build a project's module.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{anyhow, ensure};

use crate::project::{Build, Messages, Project};
use crate::tool;

/// The first release that can export a function.
const OLDEST: [u32; 2] = [1, 24];
const ADVICE: &str = "a Go project needs Go 1.24 or later, from https://go.dev/dl";

/// Prints the files of each package that is not from the standard library or a download.
const LOCAL_FILES: &str = "{{if and .Module (or .Module.Main .Module.Replace)}}\
    {{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}\
    {{range .EmbedFiles}}{{$.Dir}}/{{println .}}{{end}}{{end}}";

pub fn build(project: &Project, messages: Messages) -> anyhow::Result<Build> {
    check_version(project)?;
    let module = project.output_file("bot.wasm")?;
    let mut go = command(project, "build");
    // With no path and no commit in it, the same sources give the same module anywhere.
    go.args(["-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-o"]).arg(&module);
    let done = tool::run(&mut go, messages)?;
    Ok(project.outcome(&done, done.status.success().then(|| (module, files_read(project)))))
}

fn command(project: &Project, subcommand: &str) -> Command {
    let mut go = project.command("go");
    go.arg(subcommand).env("GOOS", "wasip1").env("GOARCH", "wasm");
    go
}

/// A version that cannot be read, such as a development build's, is given its chance.
fn check_version(project: &Project) -> anyhow::Result<()> {
    let answer = project.command("go").arg("version").output();
    let answer = answer.map_err(|error| anyhow!("cannot run go ({error}): {ADVICE}"))?;
    let answer = String::from_utf8_lossy(&answer.stdout);
    let version = answer.split(' ').nth(2).unwrap_or_default().trim_start_matches("go");
    let numbers: Vec<u32> = version.split('.').map_while(|part| part.parse().ok()).collect();
    ensure!(numbers.len() < 2 || numbers[..2] >= OLDEST[..], "this is Go {version}: {ADVICE}");
    Ok(())
}

fn files_read(project: &Project) -> Vec<PathBuf> {
    let mut go = command(project, "list");
    let listed = go.args(["-buildvcs=false", "-deps", "-f", LOCAL_FILES]).output();
    let listed = listed.map(|done| done.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listed).lines().map(PathBuf::from).collect()
}
