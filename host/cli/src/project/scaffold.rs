//! Starts a project from a template.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};
use serde::Deserialize;

use super::manifests;
use super::sdk::{self, write_file};

/// What a new project starts as.
pub struct Template {
    /// The word for it.
    pub noun: &'static str,
    manifest: &'static str,
    source: &'static str,
}

impl Template {
    pub const BOT: Self = Self {
        noun: "bot",
        manifest: include_str!("../../templates/bot/Cargo.toml.in"),
        source: include_str!("../../templates/bot/lib.rs"),
    };
    pub const LEVEL: Self = Self {
        noun: "level",
        manifest: include_str!("../../templates/level/Cargo.toml.in"),
        source: include_str!("../../templates/level/lib.rs"),
    };
}

const OWN_WORKSPACE: &str = include_str!("../../templates/workspace.toml");
const IGNORED: &str = "/target\n*.orb\n";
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

/// Fills a folder that is new or empty.
pub fn create(shown: &Path, template: &Template) -> anyhow::Result<()> {
    let cannot = || format!("cannot start a project in {}", shown.display());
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
    write_file(&folder.join("src/lib.rs"), template.source)?;
    write_file(&folder.join(".gitignore"), IGNORED)?;

    let workspace = claiming_workspace(&folder)?;
    let members = workspace.as_ref().map_or(&[][..], |workspace| &workspace.packages);
    // A workspace cannot hold two packages of one name, so its members share one SDK.
    let shared = members.iter().find(|member| member.name == "orebit-sdk");
    let shared = shared.and_then(|sdk| sdk::copy_holding(sdk.manifest_path.parent()?));
    let copy = shared.and_then(|copy| copy.canonicalize().ok());
    let copy = copy.unwrap_or_else(|| folder.join(sdk::FOLDER));
    sdk::write(&copy)?;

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
fn claiming_workspace(folder: &Path) -> anyhow::Result<Option<Workspace>> {
    let stand_in = "[package]\nname = \"orebit-new-project\"\nedition = \"2024\"\n";
    write_file(&folder.join("Cargo.toml"), stand_in)?;
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(folder);
    let answer = cargo.output().ok().and_then(|output| serde_json::from_slice(&output.stdout).ok());
    Ok(answer.filter(|workspace: &Workspace| {
        workspace.workspace_root.canonicalize().is_ok_and(|root| root != folder)
    }))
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
