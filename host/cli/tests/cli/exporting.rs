//! `orebit export`, against the world that a playback gives.

use std::collections::BTreeSet;

use orebit_core::abi::Seat;
use orebit_core::{IVec2, Playback, World};
use serde_json::{Value, json};

use crate::frozen::{GOLDEN, agrees, copy};
use crate::statistics::REPLAYS;
use crate::support::{Folder, unread};

fn parse(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The header, and the ticks.
pub fn export(folder: &Folder, words: &str) -> (Value, Vec<Value>) {
    let mut lines = parse(&folder.ok(&format!("export {words}")).out);
    (lines.remove(0), lines)
}

pub fn list(value: &Value) -> &Vec<Value> {
    value.as_array().unwrap()
}

fn place(value: &Value) -> IVec2 {
    IVec2::from(["x", "y"].map(|axis| value[axis].as_i64().unwrap() as i32))
}

/// Shows `check` each line with its world, and checks the map that the lines add up to: a tile is as
/// it was when `seat` last saw it.
fn follow(folder: &Folder, name: &str, seat: Seat, mut check: impl FnMut(&Value, &World)) {
    let flag = if seat == Seat::LEVEL { String::new() } else { format!("--seat {seat}") };
    let (mut header, ticks) = export(folder, &format!("{name} {flag}"));
    assert_eq!(header["seed"].is_string(), seat == Seat::LEVEL);
    let replay = orebit_runtime::open_replay(&folder.path(name)).unwrap();
    let mut playback = Playback::new(&replay).unwrap();
    let size = playback.world().size();
    let places = || (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let mut last_seen = vec![None; places().count()];
    for line in &ticks {
        assert!(playback.step().unwrap());
        let world = playback.world();
        assert_eq!(line["tick"], world.tick());
        for (at, tile) in places().zip(&mut last_seen) {
            if world.is_present(seat) && world.sees(seat, at) {
                *tile = world.tile(at);
            }
        }
        for tile in list(&line["tiles"]) {
            let at = place(tile);
            assert!(world.sees(seat, at));
            for layer in ["terrain", "hardness", "ore", "tag"] {
                header["map"][layer][at.y as usize][at.x as usize] = tile[layer].clone();
            }
        }
        if world.tick() % 16 == 0 || world.tick() == replay.last_tick() {
            for (at, tile) in places().zip(&last_seen) {
                let told =
                    ["terrain", "ore"].map(|it| &header["map"][it][at.y as usize][at.x as usize]);
                let truth =
                    [json!(tile.map(|it| it.terrain().name())), json!(tile.map(|it| it.ore))];
                assert_eq!(
                    told,
                    truth.each_ref(),
                    "{name}, seat {seat}, tick {}, {at}",
                    world.tick()
                );
            }
        }
        check(line, world);
    }
    assert!(!playback.step().unwrap());
}

fn assert_entities(line: &Value, world: &World, seat: Seat) {
    let known = world.entities().filter(|it| world.is_present(seat) && world.knows(seat, it));
    let truth = known.map(|it| {
        let kind = &world.rules().kinds[usize::from(it.kind.0)].name;
        json!([it.id.to_string(), kind, it.at.x, it.at.y, it.cargo]).to_string()
    });
    let told = list(&line["entities"]).iter();
    let told =
        told.map(|it| json!(["id", "kind", "x", "y", "cargo"].map(|key| &it[key])).to_string());
    assert_eq!(BTreeSet::from_iter(told), BTreeSet::from_iter(truth));
}

#[test]
fn the_lines_add_up_to_the_world() {
    let folder = copy(&REPLAYS);
    for name in REPLAYS {
        follow(&folder, name, Seat::LEVEL, |line, world| {
            assert_entities(line, world, Seat::LEVEL);
            assert_eq!(list(&line["events"]).len(), world.events().len());
            assert_eq!(list(&line["failures"]).len(), world.failures().len());
        });
    }
}

#[test]
fn a_seat_is_told_what_it_saw_and_nothing_else() {
    let folder = copy(&REPLAYS);
    for (name, seat) in REPLAYS.into_iter().flat_map(|name| [(name, Seat(1)), (name, Seat(2))]) {
        follow(&folder, name, seat, |line, world| {
            assert_entities(line, world, seat);
            let rules = world.rules();
            for order in list(&line["commands"]).iter().chain(list(&line["failures"])) {
                assert_eq!(order["seat"], seat.0);
            }
            for player in list(&line["players"]) {
                let is_hidden = ["bank", "robots", "fuel"].map(|it| player[it].is_null());
                assert_eq!(is_hidden, [player["seat"] != seat.0; 3]);
            }
            for event in list(&line["events"]).iter().filter(|it| it["entity"].is_string()) {
                let owner = Seat(event["owner"].as_u64().unwrap() as u16);
                assert!(
                    rules.are_allies(seat, owner) || world.witnesses(seat, place(event)),
                    "{event}"
                );
            }
            for spec in rules.attributes.iter().filter(|spec| !spec.public) {
                assert!(
                    list(&line["entities"]).iter().all(|it| it["attributes"][&spec.name].is_null())
                );
            }
            let readable = if world.is_present(seat) { world.values_seen(seat).count() } else { 0 };
            assert_eq!(list(&line["values"]).len(), readable);
        });
    }
    folder.refuses("export mining.orb --seat 9", &["mining.orb", "no player in seat 9"]);
}

#[test]
fn both_commands_take_a_cut_off_file_and_a_servers_folder_and_refuse_damage() {
    let folder = copy(&["mining.orb"]);
    let mut file = folder.read("mining.orb");
    folder.write("torn.orb", &file[..file.len() - 60]);
    let middle = file.len() - 300;
    file[middle] ^= 1;
    folder.write("bad.orb", file);
    let world = format!("{GOLDEN}/server-2/data");
    for name in ["torn.orb", &world] {
        let last = &folder.json(&format!("replay {name}"))["ticks"];
        let (header, ticks) = export(&folder, name);
        assert_eq!([&header["last_tick"], &json!(ticks.len() - 1)], [last; 2]);
        assert_eq!(folder.json(&format!("stats {name}"))["ticks"], *last);
    }
    for command in ["export", "stats"] {
        assert!(folder.ok(&format!("{command} torn.orb")).err.contains("cut off"));
        folder.refuses(&format!("{command} bad.orb"), &["bad.orb", "damaged"]);
    }
    assert_eq!(unread(folder.command("export mining.orb")), Some(0));
}

#[test]
fn a_frozen_replay_keeps_its_lines() {
    let folder = copy(&["second-tour.orb"]);
    for (flag, name) in [("", "second-tour"), ("--seat 1", "second-tour.seat-1")] {
        let then = std::fs::read_to_string(format!("{GOLDEN}/analysis/{name}.jsonl")).unwrap();
        let now = parse(&folder.ok(&format!("export second-tour.orb {flag}")).out);
        assert!(agrees(&now.into(), &parse(&then).into()), "{name}");
    }
}
