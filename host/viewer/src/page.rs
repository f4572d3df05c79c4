//! Puts a page's files into one, with no bundler: an import map holds each module as a data URL.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

/// A file's path under `page/`, and its text.
type Module = (&'static str, &'static str);

macro_rules! modules {
    ($($name:literal)*) => {
        &[$((concat!($name, ".js"), include_str!(concat!("../page/", $name, ".js"))),)*]
    };
}

const SHARED: &[Module] = modules! {
    "actions" "camera" "console" "core" "dom" "effects" "facts" "gestures" "ground" "map" "palette"
    "scene" "sprites" "terrain" "weather"
};
const VIEWER: &[Module] = modules! {
    "main" "charts" "controls" "inspector" "live" "logs" "match" "standings" "timeline" "viewer"
};
const PLAY: &[Module] = modules! {
    "play/main" "play/client" "play/controls" "play/door" "play/game" "play/link" "play/panels"
    "play/seats" "play/stage"
};
const STYLE: &str = include_str!("../page/style.css");

pub(crate) fn base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

/// The viewer's whole page. `boot` tells `page/main.js` where its match comes from.
pub(crate) fn bundle(boot: Value) -> String {
    assemble(include_str!("../page/index.html"), STYLE, VIEWER, boot)
}

/// The page on which one plays in a live world, as one self-contained HTML file.
///
/// It opens a WebSocket at `play`, relative to its own address, and reaches for nothing else.
pub fn play_page() -> String {
    let style = [STYLE, include_str!("../page/play/style.css")].concat();
    assemble(include_str!("../page/play/index.html"), &style, PLAY, json!({}))
}

/// The first of a page's `own` modules starts it.
fn assemble(html: &str, style: &str, own: &[Module], mut boot: Value) -> String {
    boot["core"] = base64(include_bytes!("../core.wasm")).into();
    let imports = SHARED.iter().chain(own).map(|(name, source)| {
        // A data URL has no folder for a relative import to start from.
        let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        let source = source
            .replace(" from \"./", &format!(" from \"orebit/{folder}"))
            .replace(" from \"../", " from \"orebit/");
        let url = format!("data:text/javascript;base64,{}", base64(source.as_bytes()));
        (format!("orebit/{name}"), url.into())
    });
    let (imports, (main, _)) = (json!({"imports": Map::from_iter(imports)}), own[0]);
    // With no `<` in it, no text of a user's can end its element or open a comment.
    let boot = boot.to_string().replace('<', "\\u003c");
    let head = include_str!("../page/head.html");
    let parts = format!(
        "{head}<style>{style}</style>\n\
         <script type=\"application/json\" id=\"boot\">{boot}</script>\n\
         <script type=\"importmap\">{imports}</script>\n\
         <script type=\"module\">import \"orebit/{main}\";</script>"
    );
    html.replacen("<!-- bundle -->", &parts, 1)
}
