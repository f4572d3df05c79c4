//! Holds each crate to its row in the architecture page's table.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

const REPO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// What each word in the table's last column stands for. Any other must be a crate's name.
const WORDS: [(&str, &[&str]); 5] = [
    ("an engine", &["wasmtime", "wasmi"]),
    ("sockets", &["tokio", "mio", "socket2", "tungstenite", "hyper", "async-nats"]),
    ("a terminal", &["clap", "console", "anstream", "rustyline", "indicatif"]),
    ("a database", &["rusqlite"]),
    ("the system", &["getrandom", "libc", "rustix", "tempfile", "dirs", "crossbeam-channel"]),
];

fn cargo(arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO"));
    let output = command.current_dir(REPO).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each member's folder and name.
fn members() -> Vec<(String, String)> {
    let text = cargo("metadata --no-deps --format-version 1");
    let metadata: serde_json::Value = serde_json::from_str(&text).unwrap();
    let root = metadata["workspace_root"].as_str().unwrap();
    let member = |package: &serde_json::Value| {
        let folder = Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap();
        let folder = folder.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        (folder, package["name"].as_str().unwrap().to_owned())
    };
    metadata["packages"].as_array().unwrap().iter().map(member).collect()
}

/// All that is linked into a crate, however indirectly.
fn dependencies(name: &str) -> BTreeSet<String> {
    let options = "--locked --all-features --edges normal,no-proc-macro --prefix none";
    let tree = cargo(&format!("tree --package {name} {options}"));
    tree.lines().skip(1).map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn no_crate_depends_on_what_its_row_forbids() {
    let page = std::fs::read_to_string(Path::new(REPO).join("docs/architecture.md")).unwrap();
    let members = members();
    let mut breaches = Vec::new();
    for (folder, name) in &members {
        let top = folder.split('/').next().unwrap();
        let start = match top {
            "tests" | "bench" => continue,
            "bots" => "| `bots` |".to_owned(),
            _ => format!("| `{folder}` | `{name}` |"),
        };
        let row = page.lines().find(|line| line.starts_with(&start));
        let row = row.unwrap_or_else(|| panic!("docs/architecture.md has no row for {folder}"));
        let linked = dependencies(name);
        for word in row.rsplit('|').nth(1).unwrap().split(',').map(str::trim) {
            let forbidden = match WORDS.iter().find(|(known, _)| *known == word) {
                Some((_, crates)) => crates.to_vec(),
                None => {
                    let other = word.trim_matches('`');
                    assert!(members.iter().any(|(_, it)| it == other), "{name}: what is {word}?");
                    vec![other]
                }
            };
            let found = forbidden.into_iter().filter(|other| linked.contains(*other));
            breaches.extend(found.map(|other| format!("{name} depends on {other}")));
        }
    }
    assert_eq!(breaches, [""; 0]);
}

#[test]
fn each_word_forbids_something_that_the_workspace_has() {
    let mut linked = dependencies("orebit");
    linked.extend(dependencies("orebit-tests"));
    for name in WORDS.iter().flat_map(|(_, crates)| *crates) {
        assert!(linked.contains(*name), "nothing depends on {name} any more");
    }
}

#[test]
fn no_host_crate_lies_inside_another() {
    let nested = |folder: &str| folder.starts_with("host/") && folder.matches('/').count() > 1;
    let inside: Vec<_> = members().into_iter().filter(|(folder, _)| nested(folder)).collect();
    assert_eq!(inside, []);
}
