//! Released replays and modules. If one gives another result, the code is wrong, not the file.

use std::collections::BTreeSet;
use std::path::PathBuf;

use orebit_core::abi::{Entry, EventKind, Op, Queue, Reason};
use orebit_core::{Match, Playback, Record, Replay, Sender, TickLog, walk};
use orebit_runtime::{Bot, Level, open_replay};
use orebit_sandbox::Import;
use orebit_tests::{golden, wasmi_engine};

use crate::SANDBOX;

fn replays() -> impl Iterator<Item = (PathBuf, Replay)> {
    let mut paths = golden::ending_in("", "orb");
    paths.retain(|path| path.parent() == Some(&golden::path("")));
    paths.into_iter().map(|path| (path.clone(), open_replay(&path).unwrap()))
}

#[test]
fn every_replay_plays_and_reruns_to_what_is_written_beside_it() {
    for (path, replay) in replays() {
        println!("{}", path.display());
        assert_eq!(replay.check_whole().and(replay.check_all()), Ok(()));
        assert_eq!(golden::describe(&golden::play(&replay)), golden::notes(&path));
        if path.ends_with("clip.orb") {
            continue;
        }
        let rerun = golden::rerun(&replay, |wasm| SANDBOX.load(wasm).unwrap().script());
        assert_eq!(golden::describe(&rerun), golden::notes(&path));
    }
}

#[test]
fn fault_texts_are_read_and_can_be_left_out() {
    let [full, bare] = ["tour.orb", "tour-bare.orb"].map(|it| open_replay(&golden::path(it)));
    let (full, bare) = (full.unwrap(), bare.unwrap());
    assert!(full.without_scripts() == bare.bytes());
    let players = golden::play(&full).players;
    let refusal = &players[3].faults.iter().find(|report| report.fault.refused).unwrap().fault;
    assert_eq!(refusal.message, "unruly");
    assert_eq!(refusal.backtrace, ["tick"]);
}

#[test]
fn a_released_bot_and_level_play_a_new_match_alike() {
    let module = |name: &str| golden::path("modules").join(name).display().to_string();
    let level = Level::load(&SANDBOX, &module("level.wasm")).unwrap();
    let bots = ["bot.wasm", "bot.wasm", "bot.wasm,panic_at=50"];
    let entrants = bots.map(|bot| Bot::load(&SANDBOX, &module(bot)).unwrap().entrant());
    let plan = level.plan(5).set("bank", "500").unwrap();
    let mut game = Match::start(plan, level.script(), entrants.into()).unwrap();
    while !game.is_over() {
        game.step().unwrap();
    }
    assert_eq!(golden::describe(&game.summary()), golden::notes(&golden::path("modules/match")));
}

#[test]
fn every_import_is_called_in_some_replay() {
    // The replays of the built-in levels add nothing, and are slow to interpret.
    let can_rerun = replays().filter(|(_, replay)| replay.first_tick() == 0);
    for (path, replay) in can_rerun.filter(|(_, replay)| replay.header().level == "yard") {
        let rerun = golden::rerun(&replay, wasmi_engine::script);
        assert_eq!(golden::describe(&rerun), golden::notes(&path));
    }
    assert_eq!(wasmi_engine::CALLED.take(), Import::ALL.iter().map(|it| it.name()).collect());
}

/// The kinds of thing that a tick's log holds, in words.
fn kinds_in(log: &TickLog, seen: &mut BTreeSet<String>) {
    let variant = |value: &dyn std::fmt::Debug| {
        format!("{value:?}").split(['(', ' ']).next().unwrap().to_owned()
    };
    let nodes = log.submits().flat_map(|(_, command)| walk(command));
    seen.extend(nodes.map(|(_, node, _)| format!("op {}", node.op().unwrap())));
    for record in &log.records {
        seen.insert(format!("record {}", variant(record)));
        match record {
            Record::Submit(sender, _) => {
                seen.insert(format!("sender {}", variant(sender)));
            }
            Record::Load(seat, _) if log.tick > 0 => {
                seen.insert(format!("swap {}", variant(&Sender::script_of(*seat))));
            }
            Record::Native(_, result) => {
                seen.extend(result.commands.iter().map(|(queue, _)| format!("native {queue}")));
            }
            Record::Call { entry, late, fault, .. } => {
                seen.insert(format!("entry {entry}"));
                seen.extend(fault.map(|kind| format!("fault {kind:?}")));
                seen.extend((*late > 0).then(|| "late call".into()));
            }
            _ => {}
        }
    }
}

/// The variants of an enum that has no list of them, from its source.
fn variants(file: &str, name: &str) -> Vec<String> {
    let source = std::fs::read_to_string(golden::path("../../core/src").join(file)).unwrap();
    let (_, body) = source.split_once(&format!("pub enum {name} {{")).unwrap();
    let lines = body.lines().take_while(|line| *line != "}").map(str::trim);
    let heads = lines.filter(|line| line.starts_with(char::is_uppercase));
    heads.map(|line| line.chars().take_while(char::is_ascii_alphanumeric).collect()).collect()
}

#[test]
fn every_kind_of_command_record_and_result_is_in_some_replay() {
    let mut seen = BTreeSet::new();
    for (_, replay) in replays() {
        let is_bare = replay.without_scripts() == replay.bytes();
        seen.insert(if is_bare { "no scripts" } else { "scripts" }.to_owned());
        let mut playback = Playback::new(&replay).unwrap();
        while playback.step().unwrap() {
            kinds_in(playback.log(), &mut seen);
            let (events, failures) = (playback.world().events(), playback.world().failures());
            seen.extend(events.iter().map(|it| format!("event {}", it.kind().unwrap())));
            seen.extend(failures.iter().map(|(_, it)| format!("reason {}", it.reason().unwrap())));
        }
    }
    fn all(what: &str, items: &[impl std::fmt::Display]) -> Vec<String> {
        items.iter().map(|item| format!("{what} {item}")).collect()
    }
    let mut logged = Entry::ALL.to_vec();
    logged.retain(|entry| *entry != Entry::Levels);
    let wanted = [
        all("op", Op::ALL),
        all("event", EventKind::ALL),
        all("reason", Reason::ALL),
        all("native", Queue::ALL),
        all("entry", &logged),
        all("record", &variants("log.rs", "Record")),
        all("sender", &variants("command/mod.rs", "Sender")),
        all("fault", &variants("script/mod.rs", "FaultKind")),
        ["swap Level", "swap Script", "late call", "scripts", "no scripts"].map(Into::into).into(),
    ];
    let wanted: BTreeSet<String> = wanted.into_iter().flatten().collect();
    let odd: Vec<_> = wanted.symmetric_difference(&seen).collect();
    assert!(odd.is_empty(), "add a replay to tests/golden that has each of {odd:?}");
}
