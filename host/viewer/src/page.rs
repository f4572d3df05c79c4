//! Makes each page one file, of its HTML, its bundles from `dist/` and the core.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

struct Page {
    html: &'static str,
    style: &'static str,
    script: &'static str,
}

const VIEWER: Page = Page {
    html: include_str!("../page/index.html"),
    style: include_str!("../dist/viewer.min.css"),
    script: include_str!("../dist/viewer.min.js"),
};

const PLAY: Page = Page {
    html: include_str!("../page/play/index.html"),
    style: include_str!("../dist/play.min.css"),
    script: include_str!("../dist/play.min.js"),
};

pub(crate) fn base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

/// The viewer's whole page. `boot` tells `page/main.js` where its match comes from.
pub(crate) fn viewer_page(boot: Value) -> String {
    assemble(VIEWER, boot)
}

/// The page on which one plays in a live world, as one self-contained HTML file.
///
/// It opens a WebSocket at `play`, relative to its own address, and reaches for nothing else.
pub fn play_page() -> String {
    assemble(PLAY, json!({}))
}

fn assemble(Page { html, style, script }: Page, mut boot: Value) -> String {
    boot["core"] = base64(include_bytes!("../core.wasm")).into();
    // With no `<` in it, no text of a user's can end its element or open a comment.
    let boot = boot.to_string().replace('<', "\\u003c");
    let head = include_str!("../page/head.html");
    let parts = format!(
        "{head}<style>{style}</style>\n\
         <script type=\"application/json\" id=\"boot\">{boot}</script>\n\
         <script type=\"module\">{script}</script>"
    );
    html.replacen("<!-- bundle -->", &parts, 1)
}
