//! Puts the page's files into one, with no bundler: an import map holds each module as a data URL.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

macro_rules! modules {
    ($($name:literal)*) => {
        [$((concat!($name, ".js"), include_str!(concat!("../page/", $name, ".js"))),)*]
    };
}

const MODULES: &[(&str, &str)] = &modules! {
    "camera" "charts" "controls" "core" "dom" "effects" "gestures" "ground" "inspector" "live"
    "logs" "main"
    "map" "match" "palette" "scene" "sprites" "standings" "terrain" "timeline" "viewer" "weather"
};

pub(crate) fn base64(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

/// The whole page. `boot` tells `page/main.js` where its match comes from.
pub(crate) fn bundle(mut boot: Value) -> String {
    boot["core"] = base64(include_bytes!("../core.wasm")).into();
    let imports = MODULES.iter().map(|(name, source)| {
        // A data URL has no folder for a relative import to start from.
        let source = source.replace(" from \"./", " from \"orebit/");
        let url = format!("data:text/javascript;base64,{}", base64(source.as_bytes()));
        (format!("orebit/{name}"), url.into())
    });
    let imports = json!({"imports": Map::from_iter(imports)});
    // With no `<` in it, no text of a user's can end its element or open a comment.
    let boot = boot.to_string().replace('<', "\\u003c");
    let style = include_str!("../page/style.css");
    let parts = format!(
        "<style>{style}</style>\n\
         <script type=\"application/json\" id=\"boot\">{boot}</script>\n\
         <script type=\"importmap\">{imports}</script>\n\
         <script type=\"module\">import \"orebit/main.js\";</script>"
    );
    include_str!("../page/index.html").replacen("<!-- bundle -->", &parts, 1)
}
