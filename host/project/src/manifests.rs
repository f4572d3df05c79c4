//! This workspace's manifests and lock file, made to stand alone in someone else's project.

use std::collections::BTreeSet;

use toml::{Table, Value};

const WORKSPACE: &str = include_str!("../../../Cargo.toml");
const LOCK: &str = include_str!("../../../Cargo.lock");

fn parse(text: &str) -> Table {
    text.parse().expect("cargo has read this file to build the binary")
}

/// A member's manifest with all that it inherits filled in, and nothing that only its tests need.
/// The SDK's crates lie side by side, each in a folder named as it is without `orebit-`.
pub fn standalone(manifest: &str) -> String {
    let (workspace, mut manifest) = (&parse(WORKSPACE)["workspace"], parse(manifest));
    for key in ["dev-dependencies", "example", "test", "bench"] {
        manifest.remove(key);
    }
    // A dependency inside a workspace is a member of it, and must add no tests to the author's.
    manifest.insert("lib".into(), parse("test = false\ndoctest = false").into());
    // Nor may it bury the author's warnings under its own, whatever a later compiler thinks of it.
    manifest.insert("lints".into(), parse("rust.warnings = 'allow'").into());
    let package = manifest["package"].as_table_mut().into_iter().flatten();
    for (key, value) in package.filter(|(_, value)| value.get("workspace").is_some()) {
        *value = workspace["package"][key].clone();
    }
    inherit_dependencies(manifest.get_mut("dependencies"), workspace);
    for (_, target) in entries(manifest.get_mut("target")) {
        inherit_dependencies(target.get_mut("dependencies"), workspace);
    }
    manifest.to_string()
}

fn entries(table: Option<&mut Value>) -> impl Iterator<Item = (&String, &mut Value)> {
    table.and_then(Value::as_table_mut).into_iter().flatten()
}

fn inherit_dependencies(dependencies: Option<&mut Value>, workspace: &Value) {
    for (name, dependency) in entries(dependencies) {
        let Value::Table(dependency) = dependency else { continue };
        if dependency.remove("workspace").is_none() {
            continue;
        }
        match workspace["dependencies"][name].clone() {
            Value::Table(inherited) => dependency.extend(inherited),
            version => dependency.extend([("version".into(), version)]),
        }
        if let Some(path) = dependency.get_mut("path") {
            *path = format!("../{}", name.trim_start_matches("orebit-")).into();
        }
    }
}

/// The versions that the SDK was tested with, as a lock file for cargo to complete, and the names
/// of the packages in it.
pub fn lock() -> (String, BTreeSet<String>) {
    let mut lock = parse(LOCK);
    let packages = lock["package"].as_array_mut().expect("a lock file lists packages");
    let name_of = |package: &Value| package["name"].as_str().unwrap_or_default().to_owned();
    let (mut needed, mut waiting) = (BTreeSet::new(), vec![String::from("orebit-harness")]);
    while let Some(name) = waiting.pop() {
        if needed.insert(name.clone()) {
            let versions = packages.iter().filter(|package| name_of(package) == name);
            let lists = versions.filter_map(|package| package.get("dependencies")?.as_array());
            // An entry is a name, followed by a version if the name alone is ambiguous.
            let names = lists.flatten().filter_map(|entry| entry.as_str()?.split(' ').next());
            waiting.extend(names.map(String::from));
        }
    }
    packages.retain(|package| needed.contains(&name_of(package)));
    (lock.to_string(), needed)
}
