//! `orebit stats`, against sums that are made without it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::exporting::{export, list};
use crate::frozen::{GOLDEN, agrees, copy};
use crate::support::{EMPTY_BOT, Folder, unread};

/// Between them they have every command and event, teams, joins, a leave, a fork and a clip.
pub const REPLAYS: [&str; 8] = [
    "tour.orb",
    "second-tour.orb",
    "mining.orb",
    "frontier.orb",
    "flags.orb",
    "fork.orb",
    "console.orb",
    "clip.orb",
];

fn rows(csv: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn sum<'a>(values: impl IntoIterator<Item = &'a Value>, field: &str) -> i64 {
    values.into_iter().map(|value| value[field].as_i64().unwrap()).sum()
}

#[test]
fn the_books_balance_on_every_tick() {
    let folder = copy(&REPLAYS);
    for replay in REPLAYS {
        for row in rows(&folder.ok(&format!("stats {replay} --csv")).out) {
            let total = |names: &str| -> i64 {
                let is_named = |column: &str| match names.strip_suffix('*') {
                    Some(start) => column.starts_with(start),
                    None => names.split(' ').any(|name| name == column),
                };
                row.iter().filter(|it| is_named(it.0)).map(|it| it.1.parse::<i64>().unwrap()).sum()
            };
            for (gained, went) in [
                ("opening_cargo mined received", "banked given ore_lost carried"),
                ("opening_bank banked granted", "spent bank"),
                ("opening_robots robots_spawned robots_built", "robots_lost robots"),
                ("robot_ticks", "moving_ticks mining_ticks acting_ticks idle_ticks"),
                ("robots_lost", "lost_to_*"),
                ("failed_orders", "failed: *"),
            ] {
                assert_eq!(total(gained), total(went), "{replay}: {gained}: {row:?}");
            }
            assert!(total("idle_ticks") >= 0 && total("ore_lost") >= 0, "{replay}: {row:?}");
        }
    }
}

#[test]
fn the_totals_are_those_that_the_world_and_the_match_show() {
    let folder = copy(&["mining.orb"]);
    let stats = folder.json("stats mining.orb");
    let players = list(&stats["players"]);
    let result = folder.json("replay mining.orb");
    for (player, standing) in players.iter().zip(list(&result["players"])) {
        for (own, theirs) in [("score", "score"), ("fuel", "fuel"), ("robots", "bots")] {
            assert_eq!(player[own], standing[theirs]);
        }
    }
    assert_eq!(sum(players, "robot_ticks"), result["bot_ticks"]);

    // From the states alone, with no event.
    let (header, ticks) = export(&folder, "mining.orb");
    let mut ore = header["map"]["ore"].clone();
    let on_map =
        |ore: &Value| list(ore).iter().flat_map(list).map(|it| it.as_i64().unwrap()).sum::<i64>();
    let at_first = on_map(&ore);
    for tile in ticks.iter().flat_map(|tick| list(&tick["tiles"])) {
        let [x, y] = ["x", "y"].map(|it| tile[it].as_u64().unwrap() as usize);
        ore[y][x] = tile["ore"].clone();
    }
    assert_eq!(at_first - on_map(&ore), sum(players, "mined") - sum(players, "ore_lost"));
    for player in players {
        let fleet = |tick: &Value| -> BTreeSet<String> {
            let is_own = |it: &&Value| it["owner"] == player["seat"] && it["kind"] == "bot";
            list(&tick["entities"]).iter().filter(is_own).map(|it| it["id"].to_string()).collect()
        };
        let ever: BTreeSet<_> = ticks.iter().flat_map(fleet).collect();
        assert_eq!(player["robots_built"], ever.len() - fleet(&ticks[0]).len());
        assert_eq!(player["robots_lost"], ever.len() - fleet(ticks.last().unwrap()).len());
    }
    assert!(sum(players, "robots_lost") > 0 && sum(players, "ore_lost") > 0);
}

#[test]
fn each_tick_of_a_robot_and_each_failed_order_counts_once() {
    let folder = Folder::new();
    let orders = ["move north", "move south", "wait 3", "transfer base", "transfer base"];
    folder.write("orders", orders.join("\n"));
    let mut console = folder.command("console --seed 1 --set bots=1 --set creatures=0 --out c.orb");
    let played =
        console.stdin(std::fs::File::open(folder.path("orders")).unwrap()).output().unwrap();
    assert!(played.status.success(), "{played:?}");
    let player = &folder.json("stats c.orb")["players"][0];
    let expected = json!({
        "robot_ticks": 7, "moving": 2.0 / 7.0, "mining": 0.0, "idle": 5.0 / 7.0,
        "failures": [{"op": "transfer", "reason": "no ore", "count": 2}],
    });
    assert!(agrees(player, &expected), "{player:#}");
}

#[test]
fn the_lead_dates_from_the_last_tick_on_which_it_was_taken() {
    let folder = copy(&["mining.orb"]);
    let stats = folder.json("stats mining.orb");
    let leader = stats["lead"]["seats"][0].as_u64().unwrap() as usize - 1;
    let (_, ticks) = export(&folder, "mining.orb");
    let scores =
        |tick: &Value| Vec::from_iter(list(&tick["players"]).iter().map(|it| it["score"].as_i64()));
    let is_open = |scores: Vec<_>| scores.iter().filter(|&&it| it >= scores[leader]).count() > 1;
    let last_open = ticks.iter().rposition(|tick| is_open(scores(tick))).unwrap();
    assert_eq!(stats["lead"]["from_tick"], last_open + 1);
    assert_eq!(stats["splits"][1]["scores"], json!(scores(&ticks[(ticks.len() - 1) / 4 * 2])));
}

#[test]
fn two_clips_add_up_to_the_whole() {
    let folder = copy(&["mining.orb"]);
    let whole = folder.json("stats mining.orb");
    folder.ok("cut mining.orb --from 0 --to 69 --out a.orb");
    folder.ok(&format!("cut mining.orb --from 70 --to {} --out b.orb", whole["ticks"]));
    let [early, late] = ["a", "b"].map(|it| folder.json(&format!("stats {it}.orb")));
    assert_eq!(late["first_tick"], 70);
    for (seat, player) in list(&whole["players"]).iter().enumerate() {
        let parts = [&early["players"][seat], &late["players"][seat]];
        for total in
            ["mined", "banked", "spent", "robots_lost", "robot_ticks", "failed_orders", "fuel"]
        {
            assert_eq!(sum(parts, total), player[total], "{total}");
        }
        assert_eq!(parts[1]["opening_bank"], parts[0]["bank"]);
    }
}

#[test]
fn a_level_gets_only_those_that_apply() {
    let folder = copy(&["flags.orb"]);
    let player = &folder.json("stats flags.orb")["players"][2];
    assert_eq!(player["failures"][0]["reason"], "only a rival runner can be tagged");
    for text in [
        player.to_string(),
        folder.ok("stats flags.orb").out,
        folder.ok("stats flags.orb --csv").out,
    ] {
        assert!(
            text.contains("moving")
                && ["mined", "mining", "banked"].iter().all(|it| !text.contains(it))
        );
    }
}

#[test]
fn the_csv_goes_to_a_pipe_or_a_file_and_names_stay_text() {
    let folder = Folder::new();
    folder.write("=1+1.wat", EMPTY_BOT);
    folder.ok("run =1+1.wat miner --seed 1 --out m.orb");
    let csv = folder.ok("stats m.orb --csv").out;
    assert_eq!((rows(&csv).len(), &*rows(&csv)[0]["name"]), (2 * 501, "'=1+1"));
    assert_eq!(folder.ok("stats --csv m.orb").out, csv);
    assert_eq!(folder.json("stats m.orb --csv m.csv"), folder.json("stats m.orb"));
    assert_eq!(folder.read("m.csv"), csv.as_bytes());
    folder.refuses("stats m.orb --csv m.orb", &["will not overwrite"]);
    folder.refuses("stats m.orb --csv --json", &["both print"]);
    assert_eq!(unread(folder.command("stats m.orb --csv")), Some(0));
}

#[test]
fn a_frozen_replay_keeps_its_numbers_and_columns() {
    let folder = copy(&["tour.orb", "second-tour.orb"]);
    let frozen = |name: &str| std::fs::read_to_string(format!("{GOLDEN}/analysis/{name}")).unwrap();
    for name in ["tour", "second-tour"] {
        let then = serde_json::from_str(&frozen(&format!("{name}.stats.json"))).unwrap();
        let now = folder.json(&format!("stats {name}.orb"));
        assert!(agrees(&now, &then), "{now:#}");
    }
    let now = json!(rows(&folder.ok("stats second-tour.orb --csv").out));
    assert!(agrees(&now, &json!(rows(&frozen("second-tour.csv")))));
}
