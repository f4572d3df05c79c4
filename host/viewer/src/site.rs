//! The viewer for a static site with many games. Each game is a script beside the page, since a page
//! that is opened from disk can load a script but fetch nothing. `page/site.js` is the other side.

use crate::page;

/// A page that plays the game in `ID.js` beside it, when it is opened with `?game=ID`.
pub fn site_page() -> String {
    page::site_page()
}

/// A replay as the script that [`site_page`] loads.
pub fn site_script(replay: &[u8]) -> String {
    format!("orebitReplay = \"{}\";\n", page::base64(replay))
}
