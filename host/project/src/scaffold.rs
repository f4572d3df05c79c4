//! Starts a project from a template.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};
use serde::Deserialize;

use crate::language::Language;
use crate::manifests;
use crate::sdk::{self, write_file};
use crate::template::Template;

const OWN_WORKSPACE: &str = include_str!("../templates/workspace.toml");
const IGNORED: &str = "/target\n*.orb\n";
/// Where starters find their SDK in this repository, so that they can be linted there, and where
/// that is in a project's copy.
const SDK_PATHS: [(&str, &str); 2] =
    [("../../../../guest-sdk/go", "/go"), ("../../../../guest-sdk/js", "")];
/// Names that Rust keeps for itself, with `-` for `_`.
const RESERVED: [&str; 8] =
    ["alloc", "core", "crate", "proc-macro", "self", "std", "super", "test"];

/// What `cargo metadata` says of a workspace.
#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Package>,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
}

/// Fills a folder that is new or empty. A workspace that cannot take it in is left as it was.
pub fn create(shown: &Path, template: &Template, warn: impl Fn(&str)) -> anyhow::Result<()> {
    let cannot = || format!("cannot start a project in {}", shown.display());
    let missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
    let made: Vec<&Path> = shown.ancestors().take_while(missing).collect();
    match fs::read_dir(shown) {
        Ok(mut entries) => ensure!(
            entries.next().is_none(),
            "{} is not empty: name a new folder, or an empty one",
            shown.display()
        ),
        Err(_) if shown.is_file() => bail!("{} is a file: name a new folder", shown.display()),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(shown).with_context(cannot)?
        }
        Err(error) => return Err(error).with_context(cannot),
    }
    let folder = shown.canonicalize().with_context(cannot)?;
    write_file(&folder.join(template.source_file), template.source)?;
    if template.language != Language::Rust {
        let manifest =
            SDK_PATHS.iter().fold(template.manifest.into(), |text: String, (from, to)| {
                text.replace(from, &format!("./{}{to}", sdk::FOLDER))
            });
        write_file(&folder.join(template.manifest_file), &manifest)?;
        write_file(&folder.join(".gitignore"), IGNORED)?;
        return sdk::write(&folder.join(sdk::FOLDER), template.language).map(drop);
    }
    let workspace = claiming_workspace(&folder, &warn).inspect_err(|_| {
        for file in ["Cargo.toml", "src/lib.rs"] {
            fs::remove_file(folder.join(file)).ok();
        }
        // Even an empty folder breaks a workspace whose `members` match it.
        for empty in [&*folder.join("src")].into_iter().chain(made) {
            fs::remove_dir(empty).ok();
        }
    });
    let workspace = workspace.with_context(cannot)?;
    write_file(&folder.join(".gitignore"), IGNORED)?;

    let members = workspace.as_ref().map_or(&[][..], |workspace| &workspace.packages);
    // A workspace cannot hold two packages of one name, so its members share one SDK. That lies at
    // the root, so that any member can go.
    let root = workspace.as_ref().map_or(&folder, |workspace| &workspace.workspace_root);
    let copy = root.join(sdk::FOLDER);
    sdk::write(&copy, Language::Rust)?;
    if workspace.is_some() && takes_copy_for_member(root) {
        warn(&format!(
            "add \"{}\" to the workspace's `exclude`, or `*` will take it for a member",
            sdk::FOLDER
        ));
    }

    let (lock, mut taken) = manifests::lock();
    taken.extend(members.iter().map(|member| member.name.clone()));
    let name = package_name(&folder.file_name().unwrap_or_default().to_string_lossy(), &taken);
    let mut manifest =
        template.manifest.replace("{name}", &name).replace("{sdk}", &relative(&folder, &copy));
    if workspace.is_none() {
        manifest += OWN_WORKSPACE;
        write_file(&folder.join("Cargo.lock"), &lock)?;
    }
    write_file(&folder.join("Cargo.toml"), &manifest)
}

/// The workspace above a folder, if its list of members takes in a package there. Cargo alone knows
/// all of its rules for that, so it is asked about a stand-in.
fn claiming_workspace(folder: &Path, warn: impl Fn(&str)) -> anyhow::Result<Option<Workspace>> {
    let stand_in = "[package]\nname = \"orebit-new-project\"\nedition = \"2024\"\n";
    write_file(&folder.join("Cargo.toml"), stand_in)?;
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1", "--color=never"]);
    cargo.current_dir(folder);
    // A project can be started before Rust is installed.
    let Ok(answer) = cargo.output() else { return Ok(None) };
    let Ok(mut workspace) = serde_json::from_slice::<Workspace>(&answer.stdout) else {
        let said = String::from_utf8_lossy(&answer.stderr);
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        let said = said.trim_start_matches("error: ").replace(" Caused by:", ":");
        // If this workspace lists the folder, a second workspace there would break it for good.
        ensure!(
            !said.contains("for workspace member"),
            "mend the workspace above it first, which cargo cannot read: {said}"
        );
        if !said.contains("believes it's in a workspace") {
            warn(&format!(
                "the project stands alone, as cargo cannot tell if a workspace lists it: {said}"
            ));
        }
        return Ok(None);
    };
    workspace.workspace_root = workspace.workspace_root.canonicalize()?;
    if workspace.workspace_root == folder {
        return Ok(None);
    }
    let shared = workspace.workspace_root.join(sdk::FOLDER);
    let used = workspace.packages.iter().find(|member| member.name == "orebit-sdk");
    if let Some(copy) = used.and_then(|sdk| sdk::copy_holding(sdk.manifest_path.parent()?)) {
        ensure!(
            copy.canonicalize().ok() == shared.canonicalize().ok(),
            "a workspace has one SDK, at its root: move {} to {}, and change the paths to it",
            copy.display(),
            shared.display()
        );
    }
    Ok(Some(workspace))
}

/// Whether `*` in a workspace's members matches the SDK's folder, which is no package.
fn takes_copy_for_member(root: &Path) -> bool {
    let lists = |key: &str, entry: &str| -> Option<bool> {
        let manifest: toml::Table =
            fs::read_to_string(root.join("Cargo.toml")).ok()?.parse().ok()?;
        Some(manifest.get("workspace")?.get(key)?.as_array()?.contains(&entry.into()))
    };
    lists("members", "*") == Some(true) && lists("exclude", sdk::FOLDER) != Some(true)
}

/// A name that cargo accepts, as near to the folder's as can be.
fn package_name(folder: &str, taken: &BTreeSet<String>) -> String {
    let plain = deunicode::deunicode(folder).to_ascii_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    // A library's name has `_` for each `-`, so the two count as one.
    let is_taken = |name: &str| {
        let mut all = taken.iter().map(String::as_str).chain(RESERVED);
        all.any(|other| other.replace('_', "-") == name.replace('_', "-"))
    };
    if name.is_empty() {
        name = "script".into();
    }
    while !name.starts_with(|c: char| c.is_ascii_alphabetic()) || is_taken(&name) {
        name.insert_str(0, "my-");
    }
    name
}

/// The way from one folder to another, as it stands between a manifest's quotes.
fn relative(from: &Path, to: &Path) -> String {
    let common = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(common).map(|_| "..".into());
    let down = to.iter().skip(common).map(|part| part.to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/").replace('\\', r"\\").replace('"', "\\\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_name_that_cargo_takes() {
        let taken = BTreeSet::from(["glam", "my-glam", "a-b"].map(String::from));
        for (folder, name) in [
            ("my_bot", "my_bot"),
            ("Mon Été v1.2", "mon-ete-v1-2"),
            ("Mon E\u{301}te\u{301}", "mon-ete"),
            ("2048", "my-2048"),
            ("...", "script"),
            ("Test", "my-test"),
            ("glam", "my-my-glam"),
            ("a_b", "my-a_b"),
        ] {
            assert_eq!(package_name(folder, &taken), name);
        }
    }
}
