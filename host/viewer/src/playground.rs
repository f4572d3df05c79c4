//! The playground as a static site: one page, and the modules that it fetches as it needs them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use axum::Router;
use axum::http::header;
use axum::routing::get;
use orebit_core::Code;
use orebit_runtime::{JAVASCRIPT_LICENCE, OutputFile, OutputKind, builtin_bots, builtin_modules};
use serde_json::{Map, json};

use crate::page;

const PAGE_FILE: &str = "index.html";
/// The rest has a folder of its own, so that the playground can go among a site's other pages.
const FOLDER: &str = "orebit";
/// What every release's page holds.
const PAGE_MARK: &str = r#"<section id="workshop""#;

/// Why the playground cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlaygroundError {
    /// The folder has a front page of its own.
    #[error("{} is not a playground's page, so Orebit will not overwrite it; name another folder", .0.display())]
    OtherPage(PathBuf),
    /// The folder cannot be made.
    #[error("{}: cannot make the folder: {}", .0.display(), .1)]
    NoFolder(PathBuf, io::Error),
    /// A file cannot be written.
    #[error(transparent)]
    Unwritable(#[from] io::Error),
}

/// Each module's name, its path from the page, and its bytes.
fn modules() -> impl Iterator<Item = (&'static str, String, &'static [u8])> {
    let all = builtin_modules().chain([("core", &include_bytes!("../playground.wasm")[..])]);
    all.map(|(name, wasm)| (name, format!("{FOLDER}/{name}.wasm"), wasm))
}

pub(crate) fn page() -> String {
    // With its hash in its address, no cache can give a page another release's module.
    let address = |(name, path, wasm): (&str, String, &[u8])| {
        let [a, b, c, d, ..] = Code::new(wasm).hash();
        (name.into(), format!("{path}?{:08x}", u32::from_be_bytes([a, b, c, d])).into())
    };
    let modules = Map::from_iter(modules().map(address));
    page::playground_page(json!({"modules": modules, "bots": Vec::from_iter(builtin_bots())}))
}

pub(crate) fn routes() -> Router {
    modules().fold(Router::new(), |routes, (_, path, wasm)| {
        routes.route(&format!("/{path}"), get(([(header::CONTENT_TYPE, "application/wasm")], wasm)))
    })
}

/// Writes the playground into a folder, over any older one, and gives its page's path.
pub fn write_playground(folder: &Path) -> Result<PathBuf, PlaygroundError> {
    let page_path = folder.join(PAGE_FILE);
    let is_ours = |old: Vec<u8>| String::from_utf8_lossy(&old).contains(PAGE_MARK);
    if page_path.exists() && !fs::read(&page_path).is_ok_and(is_ours) {
        return Err(PlaygroundError::OtherPage(page_path));
    }
    let inner = folder.join(FOLDER);
    fs::create_dir_all(&inner).map_err(|error| PlaygroundError::NoFolder(inner.clone(), error))?;
    for (_, path, wasm) in modules() {
        OutputFile::save(&folder.join(path), OutputKind::Module, wasm)?;
    }
    let licence = inner.join("LICENSE-QUICKJS.txt");
    OutputFile::save(&licence, OutputKind::Page, JAVASCRIPT_LICENCE.as_bytes())?;
    OutputFile::save(&page_path, OutputKind::Page, page().as_bytes())?;
    Ok(page_path)
}
