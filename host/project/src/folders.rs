//! Which of a project's folders hold its sources.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Cargo tags the folders that it builds in.
pub fn is_source_folder(path: &Path) -> bool {
    let is_output = path.ends_with("target") || path.join("CACHEDIR.TAG").exists();
    path.is_dir() && !path.is_symlink() && !is_hidden(path) && !is_output
}

pub fn source_folders(folder: &Path, found: &mut BTreeSet<PathBuf>) {
    found.insert(folder.into());
    children(folder)
        .filter(|child| is_source_folder(child))
        .for_each(|child| source_folders(&child, found));
}

pub fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
