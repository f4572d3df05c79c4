//! Lists the sources that `orebit new` writes into a project, for the binary to carry.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Each crate's folder in this repository, and in a project's copy of the SDK.
const CRATES: [(&str, &str); 4] =
    [("core/abi", "abi"), ("core", "core"), ("guest-sdk", "sdk"), ("guest-sdk/harness", "harness")];

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let mut rust = String::new();
    for (from, to) in CRATES {
        rust += &entry(&format!("{to}/Cargo.toml"), &root.join(from).join("Cargo.toml"));
        rust += &entries(&format!("{to}/src"), &root.join(from).join("src"), &[".rs"])?;
    }
    let go = entries("go", &root.join("guest-sdk/go"), &[".go", ".mod"])?;
    for (name, list) in [("rust_files.rs", rust), ("go_files.rs", go)] {
        fs::write(Path::new(&env::var("OUT_DIR")?).join(name), format!("&[\n{list}]"))?;
    }
    Ok(())
}

fn entry(name: &str, file: &Path) -> String {
    format!("({name:?}, include_str!({file:?})),\n")
}

/// An entry for each file under a folder that has one of the endings.
fn entries(name: &str, folder: &Path, endings: &[&str]) -> io::Result<String> {
    // A file's content is tracked by `include_str!`. This notices files that come and go.
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut children = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    children.sort_by_key(fs::DirEntry::file_name);
    let mut list = String::new();
    for child in children {
        let name = format!("{name}/{}", child.file_name().display());
        if child.file_type()?.is_dir() {
            list += &entries(&name, &child.path(), endings)?;
        } else if endings.iter().any(|ending| name.ends_with(ending)) {
            list += &entry(&name, &child.path());
        }
    }
    Ok(list)
}
