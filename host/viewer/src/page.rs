//! Makes each page one file, of its HTML, its bundles from `dist/` and the core.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

struct Page {
    html: &'static str,
    style: &'static str,
    script: &'static str,
    /// Where else its scripts may come from, each with a space after it.
    script_sources: &'static str,
}

const VIEWER: Page = Page {
    html: include_str!("../page/index.html"),
    style: include_str!("../dist/viewer.min.css"),
    script: include_str!("../dist/viewer.min.js"),
    script_sources: "",
};

const SITE: Page = Page { script_sources: "'self' file: ", ..VIEWER };

const PLAYGROUND: Page = Page {
    style: include_str!("../dist/playground.min.css"),
    script: include_str!("../dist/playground.min.js"),
    script_sources: "blob: ",
    ..VIEWER
};

const PLAY: Page = Page {
    html: include_str!("../page/play/index.html"),
    style: include_str!("../dist/play.min.css"),
    script: include_str!("../dist/play.min.js"),
    script_sources: "",
};

pub(crate) fn base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

/// The viewer's whole page. `boot` tells `page/main.js` where its match comes from.
pub(crate) fn viewer_page(boot: Value) -> String {
    assemble(VIEWER, with_core(boot))
}

/// The viewer that loads its match as a script.
pub(crate) fn site_page() -> String {
    assemble(SITE, with_core(json!({"source": "site"})))
}

/// The viewer with the workshop beside it. It fetches the modules that `boot` names.
pub(crate) fn playground_page(mut boot: Value) -> String {
    boot["worker"] = include_str!("../dist/worker.min.js").into();
    let workshop = include_str!("../page/playground/workshop.html");
    assemble(PLAYGROUND, boot).replacen("<body>\n", &format!("<body>\n{workshop}"), 1)
}

/// The page on which one plays in a live world, as one self-contained HTML file.
///
/// It opens a WebSocket at `play`, relative to its own address, and reaches for nothing else.
pub fn play_page() -> String {
    assemble(PLAY, with_core(json!({})))
}

fn with_core(mut boot: Value) -> Value {
    boot["core"] = base64(include_bytes!("../core.wasm")).into();
    boot
}

fn assemble(Page { html, style, script, script_sources }: Page, boot: Value) -> String {
    // With no `<` in it, no text of a user's can end its element or open a comment.
    let boot = boot.to_string().replace('<', "\\u003c");
    let head = include_str!("../page/head.html");
    let head = head.replacen("script-src ", &format!("script-src {script_sources}"), 1);
    let parts = format!(
        "{head}<style>{style}</style>\n\
         <script type=\"application/json\" id=\"boot\">{boot}</script>\n\
         <script type=\"module\">{script}</script>"
    );
    html.replacen("<!-- bundle -->", &parts, 1)
}
