//! The files that `tournament --html` writes. `host/viewer/tests/report.test.js` opens them.

use crate::support::Folder;
use crate::tournaments::SHORT;

#[test]
fn an_export_that_cannot_be_written_fails_before_any_game() {
    let folder = Folder::new();
    folder.write("file", "");
    folder.write("taken-viewer", "");
    std::fs::create_dir(folder.path("folder")).unwrap();
    let before = folder.list("");
    for (flag, cause) in [
        ("--html file/league.html", "file: cannot make the folder"),
        ("--html taken.html", "taken-viewer: cannot make the folder"),
        ("--html folder", "folder: cannot write the page"),
        ("--csv missing/league.csv", "cannot write the CSV"),
    ] {
        folder.refuses(&format!("tournament idle miner --db t {flag}"), &[cause]);
        assert_eq!(folder.list(""), before, "{flag}");
    }
}

#[test]
fn exporting_again_removes_the_games_that_no_longer_count_and_nothing_else() {
    let folder = Folder::new();
    let flags = format!("--db t --games 1 {SHORT} --html new/site/l.html --csv new/site/l.csv");
    let counts = || ["replays", "viewer"].map(|it| folder.list(&format!("new/site/l-{it}")).len());
    folder.ok(&format!("tournament idle miner wanderer {flags}"));
    assert_eq!(counts(), [3, 4]);
    folder.write("new/site/l-replays/final.orb", "the organiser's own");
    folder.ok(&format!("tournament idle miner {flags}"));
    assert_eq!(counts(), [2, 2]);
    assert_eq!(folder.read("new/site/l-replays/final.orb"), b"the organiser's own");
}

#[test]
fn a_name_is_limited_in_characters_however_they_are_encoded() {
    let folder = Folder::new();
    let enter = |name: &str| {
        folder.write("t.toml", format!("[[entrant]]\nname = '{name}'\nbot = 'idle'"));
        format!("tournament t.toml miner --db t --games 1 {SHORT}")
    };
    for name in ["\u{e9}", "e\u{301}", "\u{8a9e}"].map(|letter| letter.repeat(200)) {
        assert!(folder.json(&enter(&name))["standings"].to_string().contains(&name));
    }
    folder.refuses(&enter(&"n".repeat(201)), &["entrant 1: a name has 1 to 200 characters"]);
}
