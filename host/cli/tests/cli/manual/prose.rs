//! What a page names outside its blocks.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::REPO;
use super::page::{Page, Piece};
use crate::support::Folder;

const TOP_FOLDERS: [&str; 8] =
    [".ci", "bench", "bots", "core", "docs", "guest-sdk", "host", "tests"];

/// The help of each command, and under "" that of the program.
pub struct Help(BTreeMap<String, String>);

impl Help {
    pub fn read() -> Self {
        let folder = Folder::new();
        let top = folder.ok("--help").out;
        let rows = top.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = rows.map_while(|row| row.split_whitespace().next());
        let pages = names.map(|name| (name.into(), folder.ok(&format!("help {name}")).out));
        Self(pages.chain([(String::new(), top.clone())]).collect())
    }

    pub fn commands(&self) -> impl Iterator<Item = &String> {
        self.0.keys().filter(|name| !name.is_empty())
    }
}

pub fn faults(page: &Page, help: &Help) -> Vec<String> {
    let code = page.code.iter().map(|code| (code, check_code(&code.text, page, help)));
    let links = page.links.iter().map(|link| (link, check_link(&link.text, page)));
    let fault = |(piece, checked): (&Piece, Result<()>)| {
        checked.err().map(|error| format!("{}: {error}", piece.place))
    };
    code.chain(links).filter_map(fault).collect()
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.filter(|word| word.len() > 2 && word.starts_with("--"))
}

fn check_code(code: &str, page: &Page, help: &Help) -> Result<()> {
    let words: Vec<_> = code.split_whitespace().collect();
    let known: Vec<&String> = match words[..] {
        ["orebit", name, ..] if name.starts_with(|c: char| c.is_ascii_lowercase()) => {
            vec![help.0.get(name).with_context(|| format!("orebit has no command `{name}`"))?]
        }
        ["orebit", ..] => help.0.values().collect(),
        [name, ..] if help.0.contains_key(name) => vec![&help.0[name]],
        // A flag on its own may be that of another program, in one of the page's blocks.
        [flag, ..] if flag.starts_with("--") => {
            help.0.values().chain(page.blocks.iter().map(|(_, block)| &block.text)).collect()
        }
        [path, ..] if is_in_a_top_folder(path) => {
            ensure!(Path::new(REPO).join(path).exists(), "{path} is not in the repository");
            return Ok(());
        }
        _ => return Ok(()),
    };
    for flag in flags(code) {
        let exists = known.iter().any(|text| flags(text).any(|other| other == flag));
        ensure!(exists, "`{code}`: there is no such flag as `{flag}`");
    }
    Ok(())
}

/// Whether it is one path, and not a pattern such as `bots/NAME` or `tests/*.rs`.
fn is_in_a_top_folder(path: &str) -> bool {
    path.split_once('/').is_some_and(|(top, _)| TOP_FOLDERS.contains(&top))
        && path.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "/._-".contains(c))
}

fn check_link(link: &str, page: &Page) -> Result<()> {
    if link.contains("://") {
        return Ok(());
    }
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = Path::new(&page.name).with_file_name(file);
    ensure!(Path::new(REPO).join(&target).exists(), "{link} leads to no file");
    if !anchor.is_empty() {
        let other = (!file.is_empty()).then(|| Page::read(&target.to_string_lossy()));
        let anchors = &other.as_ref().unwrap_or(page).anchors;
        ensure!(anchors.iter().any(|known| known == anchor), "{link} leads to no heading");
    }
    Ok(())
}
