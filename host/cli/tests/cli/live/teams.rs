//! `serve` and `join` on `flags`, with a map from a file.

use serde_json::json;

use super::joining::{objects, pipe, summary};
use super::server::{SERVE, Server, until, verified_log};
use crate::support::Folder;

const MAP: &str = "###########\n#R...rb..B#\n###########\n";

#[test]
fn join_shows_teams_statuses_values_and_events_and_the_map_outlasts_its_file() {
    let folder = Folder::new();
    folder.write("pitch.txt", MAP);
    let server = Server::resume(&folder, "--level flags --map pitch.txt --ticks 0 --scripts");
    let [ada, bob] =
        [("ada", "seat 1, team red"), ("bob", "seat 2, team blue")].map(|(name, seat)| {
            let ran = pipe(&folder, &format!("{} --name {name} --json", server.url), "");
            assert!(ran.err.contains(&format!("Joined flags as {name} ({seat})")), "{ran:?}");
            let saved = objects(&ran).into_iter().find(|it| it["kind"] == "token").unwrap();
            let token = std::fs::read_to_string(saved["file"].as_str().unwrap()).unwrap();
            format!("--token {}", token.trim())
        });
    until("the match starts", || server.metric("orebit_tick") > 0);
    let ran = pipe(&folder, &format!("{} {bob}", server.url), "/watch 5,1\nstun 5,1\n/scores");
    for part in [
        "watched: runner at (5, 1) gets the status stunned for 4 tick(s)\n",
        "rank     score  team\n   1         0  red\n   1         0  blue\n",
        "rank  seat     score  tags  team  name\n   1     1         0     0  red   ada\n",
        "\ncaptures-to-win: 3\n",
    ] {
        assert!(ran.out.contains(part), "{ran:?} lacks {part:?}");
    }
    server.crash();

    std::fs::remove_file(folder.path("pitch.txt")).unwrap();
    let server = Server::resume(&folder, "--scripts");
    until("the match goes on", || server.metric("orebit_tick") > server.first_tick);
    let last = summary(&folder, &format!("{} {bob} --sync predicted", server.url), "move east");
    assert_eq!(last["teams"][1], json!({"rank": 1, "name": "blue", "score": 0}));
    assert_eq!(last["values"][0], json!({"name": "captures-to-win", "seat": null, "value": 3}));
    assert_eq!(last["standings"][0]["team"], "red");
    let ran = pipe(&folder, &format!("{} {ada} --json", server.url), "wait 12\nstun east");
    let objects = objects(&ran);
    let entities = objects.last().unwrap()["entities"].as_array().unwrap();
    let runner = entities.iter().find(|it| it["kind"] == "runner").unwrap();
    assert_eq!(runner["statuses"][0]["name"], "reloading");
    assert_eq!(objects[0]["team"], "red");
    server.close();
    verified_log(&folder, "--rerun");
}

#[test]
fn a_map_that_cannot_be_used_is_refused_with_the_cause() {
    let folder = Folder::new();
    folder.write("pitch.txt", MAP);
    folder.write("bad.txt", MAP.replace("rb", "r?"));
    folder.write("other.txt", MAP.replace("R.", "R~"));
    let assert_refused = |flags: &str, cause: &str| {
        let ran =
            Server::launch(&folder, folder.command(&format!("{SERVE} {flags}"))).err().unwrap();
        assert!(ran.code == Some(2) && ran.err.contains(cause), "{ran:?}");
    };
    assert_refused("--level flags --map lost.txt", "cannot read the map lost.txt");
    assert_refused("--level flags --map bad.txt", "bad.txt: map line 2, column 7");
    assert_refused("--map pitch.txt", "level `frontier` takes no map");
    Server::resume(&folder, "--level flags --map pitch.txt").close();
    assert_refused("--map other.txt", "its map is another");
    Server::resume(&folder, "--level flags --map pitch.txt").close();
}
