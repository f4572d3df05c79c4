//! The copy of the SDK that a project builds against, written from the sources in this binary.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::language::{EDITOR_FILE, FLAGS_FILE, Language};
use crate::manifests;

/// The copy's folder.
pub const FOLDER: &str = ".orebit";
/// The release that wrote the copy, a hash of its sources, and then each file that it wrote.
const STAMP: &str = "stamp";
const RELEASE: &str = env!("CARGO_PKG_VERSION");
const RUST_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rust_files.rs"));
const GO_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/go_files.rs"));
const C_FILES: &[(&str, &str)] =
    &[("include/orebit.h", include_str!("../../../guest-sdk/include/orebit.h"))];
const JAVASCRIPT_FILES: &[(&str, &str)] =
    &[("orebit.d.ts", include_str!("../../../guest-sdk/js/orebit.d.ts"))];
const NOTICES: [(&str, &str); 3] = [
    ("README.md", include_str!("../templates/sdk-readme.md")),
    ("LICENSE-APACHE", include_str!("../../../LICENSE-APACHE")),
    ("LICENSE-MIT", include_str!("../../../LICENSE-MIT")),
];

/// Brings the copy that a project's manifest points to up to this release. An SDK from anywhere
/// else is left alone, and so is a manifest that cargo will have to complain of.
pub fn refresh(project: &Path, language: Language, progress: impl Fn(&str)) -> anyhow::Result<()> {
    let own_copy = |manifest| {
        let manifest = fs::read_to_string(project.join(manifest)).ok()?;
        manifest.contains(FOLDER).then(|| project.join(FOLDER))
    };
    let copy = match language {
        Language::Rust => copy_named_by_cargo(project),
        Language::C | Language::Cpp => own_copy(FLAGS_FILE),
        Language::Go => own_copy("go.mod"),
        Language::JavaScript => own_copy(EDITOR_FILE),
    };
    if let Some(copy) = copy
        && write(&copy, language)?
    {
        progress(&format!("Refreshed the SDK in {} to release {RELEASE}", copy.display()));
    }
    Ok(())
}

fn copy_named_by_cargo(project: &Path) -> Option<PathBuf> {
    let manifest: toml::Table =
        fs::read_to_string(project.join("Cargo.toml")).ok()?.parse().ok()?;
    let path = manifest.get("dependencies")?.get("orebit-sdk")?.get("path")?.as_str()?;
    let copy = project.join(copy_holding(Path::new(path))?);
    // A copy lies beside a project's or a workspace's manifest. One that has gone stays gone.
    copy.with_file_name("Cargo.toml").is_file().then_some(copy)
}

/// The copy that an `orebit-sdk` crate's folder is part of, if it is.
pub fn copy_holding(sdk: &Path) -> Option<&Path> {
    sdk.parent().filter(|copy| copy.ends_with(FOLDER))
}

/// Writes a copy, unless it is whole and from this release or a later one. Says whether it did.
pub fn write(copy: &Path, language: Language) -> anyhow::Result<bool> {
    let files = match language {
        Language::Rust => RUST_FILES,
        Language::C | Language::Cpp => C_FILES,
        Language::Go => GO_FILES,
        Language::JavaScript => JAVASCRIPT_FILES,
    };
    let files: Vec<(&str, String)> = files
        .iter()
        .map(|&(name, text)| match name.ends_with("Cargo.toml") {
            true => (name, manifests::standalone(text)),
            false => (name, text.into()),
        })
        .chain(NOTICES.map(|(name, text)| (name, text.into())))
        .collect();
    let names: Vec<&str> = files.iter().map(|&(name, _)| name).collect();
    let hash = blake3::hash(&serde_json::to_vec(&files)?);
    let stamp = format!("{RELEASE}\n{hash}\n{}\n", names.join("\n"));

    let old = fs::read_to_string(copy.join(STAMP)).unwrap_or_default();
    let current = old.lines().eq(stamp.lines());
    if numbers(old.lines().next().unwrap_or_default()) > numbers(RELEASE)
        || (current && names.iter().all(|name| copy.join(name).exists()))
    {
        return Ok(false);
    }
    let dropped = old.lines().skip(2).filter(|name| !names.contains(name));
    for name in dropped.filter(|name| is_inside(copy, name)) {
        // A module that has become a folder would otherwise be found twice.
        fs::remove_file(copy.join(name)).ok();
    }
    // The stamp goes last, so that a write that was cut short is taken up again.
    for (name, text) in files.iter().chain([&(STAMP, stamp)]) {
        let path = copy.join(name);
        // Cargo rebuilds whatever has been written to, changed or not.
        if !fs::read(&path).is_ok_and(|old| current || old == text.as_bytes()) {
            write_file(&path, text)?;
        }
    }
    Ok(true)
}

fn numbers(release: &str) -> Vec<u64> {
    release.split(['.', '-', '+']).map_while(|part| part.parse().ok()).collect()
}

/// A project may be a stranger's, so its stamp must not be able to name the user's own files.
fn is_inside(copy: &Path, name: &str) -> bool {
    let real = copy.canonicalize().ok().zip(copy.join(name).canonicalize().ok());
    !copy.is_symlink() && real.is_some_and(|(copy, file)| file.starts_with(copy))
}

/// Writes a file, and the folders above it.
pub fn write_file(path: &Path, text: &str) -> anyhow::Result<()> {
    let folders = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folders.and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}
