//! The viewer for a static site with many games. Each game is a script beside the page, since a page
//! that is opened from disk can load a script but fetch nothing. `page/site.js` is the other side.

use serde_json::json;

use crate::page;

const SCRIPT_SOURCES: &str = "script-src ";

/// A page that plays the game in `ID.js` beside it, when it is opened with `?game=ID`.
pub fn site_page() -> String {
    let page = page::viewer_page(json!({"source": "site"}));
    page.replacen(SCRIPT_SOURCES, &format!("{SCRIPT_SOURCES}'self' file: "), 1)
}

/// A replay as the script that [`site_page`] loads.
pub fn site_script(replay: &[u8]) -> String {
    format!("orebitReplay = \"{}\";\n", page::base64(replay))
}
