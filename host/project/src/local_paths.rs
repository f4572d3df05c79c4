//! Keeps the paths of the author's machine out of a Rust module, whose panics name source files.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

/// What `cargo metadata` says of where a project's sources are.
#[derive(Deserialize)]
pub struct Layout {
    packages: Vec<Package>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
    build_directory: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    /// Absent for a path dependency.
    source: Option<String>,
    manifest_path: PathBuf,
}

impl Layout {
    /// Has cargo compile every crate with a neutral name for each local folder.
    pub fn hide_from(&self, cargo: &mut Command, target_libraries: &Path) {
        let flags = self.folders(target_libraries).into_iter();
        let flags =
            flags.map(|(folder, name)| format!("--remap-path-prefix={}={name}", folder.display()));
        // Cargo ignores the flags in its configuration if the environment has any.
        match flags_in_environment() {
            Some(own) => {
                let all: Vec<String> = own.into_iter().chain(flags).collect();
                cargo.env("CARGO_ENCODED_RUSTFLAGS", all.join("\x1f"))
            }
            None => {
                let list = toml::Value::from(flags.collect::<Vec<_>>());
                cargo.arg(format!("--config=target.'cfg(target_os=\"wasi\")'.rustflags={list}"))
            }
        };
    }

    /// Cargo rebuilds every crate when these change, so projects that share a target folder should
    /// get the same ones. A workspace's own files need none: cargo names them from its root.
    fn folders(&self, target_libraries: &Path) -> Vec<(PathBuf, String)> {
        let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let cargo_home = cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo")));
        let shared = [
            (cargo_home.as_deref(), "cargo"),
            // The libraries are in SYSROOT/lib/rustlib/TARGET/lib.
            (target_libraries.ancestors().nth(4), "rust"),
            (Some(&self.target_directory), "target"),
            (self.build_directory.as_deref(), "target"),
        ];
        let shared = shared.into_iter().filter_map(|(folder, name)| Some((folder?, name)));
        let mut folders: Vec<(PathBuf, String)> = shared
            .filter(|(folder, _)| folder.is_absolute())
            .map(|(folder, name)| (folder.into(), name.into()))
            .collect();
        for package in &self.packages {
            let Some(folder) = package.manifest_path.parent() else { continue };
            let usual = match package.source {
                Some(_) => cargo_home.as_ref(),
                None => Some(&self.workspace_root),
            };
            if !usual.is_some_and(|usual| folder.starts_with(usual)) {
                folders.push((folder.into(), format!("{}-{}", package.name, package.version)));
            }
        }
        // Of the folders that hold a file, rustc takes the last.
        folders.sort();
        folders.dedup();
        folders
    }
}

fn flags_in_environment() -> Option<Vec<String>> {
    let split = |variable, separator| {
        let flags = env::var(variable).ok()?;
        Some(flags.split(separator).filter(|flag| !flag.is_empty()).map(String::from).collect())
    };
    split("CARGO_ENCODED_RUSTFLAGS", '\x1f').or_else(|| split("RUSTFLAGS", ' '))
}
