//! Lists the sources that `orebit new` writes into a project, for the binary to carry.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Each crate's folder in this repository, and in a project's copy of the SDK.
const CRATES: [(&str, &str); 4] =
    [("core/abi", "abi"), ("core", "core"), ("guest-sdk", "sdk"), ("guest-sdk/harness", "harness")];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let mut list = String::from("&[\n");
    for (from, to) in CRATES {
        let folder = root.join(from);
        // A file's content is tracked by `include_str!`. This notices files that come and go.
        println!("cargo::rerun-if-changed={}", folder.join("src").display());
        let mut files = vec![String::from("Cargo.toml")];
        find_sources(&folder, "src", &mut files)?;
        files.sort();
        for file in files {
            writeln!(list, "(\"{to}/{file}\", include_str!({:?})),", folder.join(&file))?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("sdk_files.rs"), list + "]")?)
}

fn find_sources(base: &Path, folder: &str, files: &mut Vec<String>) -> std::io::Result<()> {
    for entry in fs::read_dir(base.join(folder))? {
        let entry = entry?;
        let name = format!("{folder}/{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            find_sources(base, &name, files)?;
        } else if name.ends_with(".rs") {
            files.push(name);
        }
    }
    Ok(())
}
