//! What is kept in the repository as bytes.

use std::path::Path;
use std::process::Command;

use orebit_tests::golden;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

#[test]
fn no_frozen_file_has_changed_or_gone() {
    let folder = golden::path("");
    let listed = std::fs::read_to_string(folder.join("SUMS")).unwrap();
    let mut found = Vec::new();
    for path in golden::files(&folder) {
        let name = path.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
        let is_hidden = path.file_name().unwrap().as_encoded_bytes().starts_with(b".");
        if !is_hidden && name != "SUMS" && name != "README.md" {
            found.push(format!("{}  {name}", blake3::hash(&std::fs::read(&path).unwrap())));
        }
    }
    for line in listed.lines() {
        assert!(found.iter().any(|other| other == line), "put this file back as it was: {line}");
    }
    found.retain(|line| !listed.contains(line));
    assert!(found.is_empty(), "add these lines to golden/SUMS:\n{}", found.join("\n"));
}

#[test]
fn the_committed_modules_were_built_from_todays_sources() {
    let output = Command::new("bash").arg("bots/sources-hash").current_dir(ROOT).output().unwrap();
    let recorded =
        std::fs::read(Path::new(ROOT).join("host/runtime/builtins/sources.hash")).unwrap();
    assert!(
        output.status.success() && output.stdout == recorded,
        "the modules are stale: run bots/build"
    );
}

#[test]
fn a_checkout_for_windows_has_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let checkout = |autocrlf: &str| {
        let to = folder.path().join(autocrlf);
        let mut git = Command::new("git");
        git.args(["-c", &format!("core.autocrlf={autocrlf}"), "checkout-index", "--all"]);
        let prefix = format!("--prefix={}/", to.display());
        assert!(git.arg(prefix).current_dir(ROOT).status().unwrap().success());
        to
    };
    let (plain, windows) = (checkout("false"), checkout("true"));
    let files = golden::files(&plain);
    assert!(files.len() > 1000);
    for file in files {
        let other = windows.join(file.strip_prefix(&plain).unwrap());
        assert!(
            std::fs::read(&file).unwrap() == std::fs::read(other).unwrap(),
            "{}",
            file.display()
        );
    }
}
