//! Reads the frozen files in `tests/golden`, and says of a match what is written down beside them.

use std::path::{Path, PathBuf};

use orebit_core::{Playback, Replay, Rerun, Script, Summary};
use serde_json::{Value, json};

/// Where a frozen file or folder is.
pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("golden").join(name)
}

/// Every file in a folder and in those below it, in order.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let below = |path: PathBuf| if path.is_dir() { files(&path) } else { vec![path] };
    let mut files: Vec<_> = entries.flat_map(below).collect();
    files.sort();
    files
}

/// The files with this ending, however deep in a frozen folder.
pub fn ending_in(folder: &str, ending: &str) -> Vec<PathBuf> {
    let mut files = files(&path(folder));
    files.retain(|path| path.extension().is_some_and(|other| other == ending));
    assert!(!files.is_empty(), "there is no .{ending} file in golden/{folder}");
    files
}

/// The values that are written down beside a file.
pub fn notes(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap()
}

/// All of a result that every release must give alike. The wording of a fault is not part of it.
pub fn describe(summary: &Summary) -> Value {
    let players = summary.players.iter().map(|player| {
        let faults = player.faults.iter().map(|it| format!("{} {}", it.tick, it.fault.kind));
        json!({
            "name": player.name, "score": player.score, "rank": player.rank, "fleet": player.fleet,
            "fuel": player.fuel, "late_calls": player.late_calls, "actions": player.actions,
            "faults": faults.collect::<Vec<_>>(),
        })
    });
    let outcome = summary.outcome.as_ref().map(|outcome| {
        let winner = outcome.winner.map(|seat| seat.0);
        json!({"verdict": outcome.verdict as u8, "winner": winner, "text": outcome.text})
    });
    json!({
        "level": summary.level, "seed": summary.seed.to_string(), "ticks": summary.ticks,
        "hash": format!("{:016x}", summary.hash), "bot_ticks": summary.bot_ticks,
        "level_fuel": summary.level_fuel, "outcome": outcome,
        "players": players.collect::<Vec<_>>(),
    })
}

/// Plays a replay's commands, checking every hash.
pub fn play(replay: &Replay) -> Summary {
    let mut playback = Playback::new(replay).unwrap();
    playback.play_to(replay.last_tick()).unwrap();
    playback.summary()
}

/// Runs a replay's scripts again: its own, or else those in `golden/modules`, and never a built-in.
pub fn rerun(replay: &Replay, script: impl Fn(&[u8]) -> Box<dyn Script>) -> Summary {
    let mut rerun = Rerun::new(replay, |_, reference| {
        let hash = reference.hash.unwrap();
        let own = replay.code(&hash).unwrap().map(|code| code.wasm().to_vec());
        let modules = ending_in("modules", "wasm").into_iter();
        let mut modules = own.into_iter().chain(modules.map(|it| std::fs::read(it).unwrap()));
        let is_it = |wasm: &Vec<u8>| blake3::hash(&orebit_meter::strip(wasm).unwrap()) == hash;
        Ok(script(&modules.find(is_it).expect("its module is frozen too")))
    })
    .unwrap();
    while rerun.step(&mut ()).unwrap() {}
    rerun.game().summary()
}
