//! A `.js` file as a `BOT`, in each command that takes one.

use crate::reloading::{Dev, save_by_rename};
use crate::support::Folder;
use crate::tournaments::SHORT;

const DIGGER: &str = "export function tick(game) {
  for (const bot of game.bots()) {
    if (bot.isFull()) bot.deliver();
    else bot.gather(50);
  }
  console.log(`tick
${game.tick()}`.replace('\\n', ' '));
}
";

/// A folder with `a.js` and `b.js`, which differ, and `bad.js`.
fn with_bots() -> Folder {
    let folder = Folder::new();
    folder.write("a.js", DIGGER);
    folder.write("b.js", DIGGER.replace("50", "400"));
    folder.write("bad.js", DIGGER.replace("else", "elsewhere"));
    folder
}

#[test]
fn a_replay_holds_the_engine_once_and_runs_again_without_the_files() {
    let folder = with_bots();
    let result = folder.json("run a.js b.js --seed 1 --ticks 100 --out two.orb");
    assert!(result["players"][0]["score"].as_i64() > Some(0), "{result}");
    folder.ok("run a.js a.js --seed 1 --ticks 100 --out one.orb");
    folder.ok("cut two.orb --from 0 --to 99 --out clip.orb");
    let [one, two, clip] = ["one.orb", "two.orb", "clip.orb"].map(|it| folder.read(it).len());
    assert!(one > 500_000 && two.abs_diff(one) < 10_000 && clip.abs_diff(one) < 10_000);

    folder.ok("fork two.orb --at 50 --bot 2=a.js --out fork.orb");
    std::fs::remove_file(folder.path("a.js")).unwrap();
    for replay in ["two.orb", "clip.orb", "fork.orb"] {
        folder.ok(&format!("verify {replay} --rerun"));
    }
    assert_eq!(folder.log("two.orb")[41], "[42] tick 42");
}

#[test]
fn the_engine_is_compiled_once_for_all_scripts() {
    let folder = with_bots();
    for script in ["a.js", "b.js"] {
        let mut check = folder.command(&format!("check {script}"));
        assert!(check.env("OREBIT_CACHE", folder.path("cache")).output().unwrap().status.success());
    }
    assert_eq!(folder.list("cache").len(), 1);
}

#[test]
fn however_a_file_was_saved_it_is_the_same_bot() {
    let folder = with_bots();
    let hash = || folder.json("check a.js")["hash"].clone();
    let clean = hash();
    for saved in [
        format!("\u{feff}{}", DIGGER.replace('\n', "\r\n")),
        DIGGER.replace('\n', "\r"),
        format!("{DIGGER}\n\n"),
        DIGGER.trim_end().into(),
    ] {
        folder.write("a.js", saved);
        assert_eq!(hash(), clean);
    }
    for name in ["LOUD.JS", "module.mjs"] {
        folder.write(name, DIGGER);
        folder.ok(&format!("check {name}"));
    }
    folder.write("a.js", Vec::from_iter(DIGGER.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.refuses("run a.js idle", &["a.js", "save it as UTF-8"]);
}

#[test]
fn mistakes_are_told_with_their_line() {
    let folder = with_bots();
    folder.refuses("run bad.js idle", &["error: bad.js:4:", "SyntaxError"]);
    folder.refuses("run ./bad.js idle", &["error: ./bad.js:4:"]);
    folder.refuses("run a.js,speed=1 idle", &["no parameter `speed`"]);
    folder.refuses("run idle --level a.js", &["is a bot, not a level"]);
    folder.refuses("run idle --out a.js", &["a.js"]);
    folder.write("c.js", DIGGER.replace("isFull", "isFul"));
    let err = folder.ok("run c.js idle --ticks 5").err;
    assert!(err.contains("c.js:3:") && err.contains("    in tick (c.js:3:"), "{err}");
}

#[test]
fn dev_follows_a_file_and_keeps_the_old_code_after_a_syntax_error() {
    let folder = with_bots();
    let dev =
        Dev::start(folder.command("dev a.js idle --seed 1 --ticks 60 --rate 1000 --out m.orb"));
    dev.until("Replay saved");
    save_by_rename(&folder, "a.js", folder.read("bad.js"));
    assert!(dev.until("the old code stays").contains("a.js:4:"));
    save_by_rename(&folder, "a.js", folder.read("b.js"));
    assert!(dev.until("Reloaded").contains("the match differs from tick"));
}

#[test]
fn a_tournament_takes_files_and_resumes_without_them() {
    let folder = with_bots();
    folder.write("twin.js", DIGGER);
    let words = format!("tournament a.js b.js twin.js bad.js --db t.db --games 2 --seed 1 {SHORT}");
    let ran = folder.ok(&format!("{words} --json"));
    assert!(ran.out.contains("bad.js:4:"), "{ran:?}");
    assert_eq!(folder.ok(&format!("{words} --json")).out, ran.out);
    std::fs::remove_file(folder.path("a.js")).unwrap();
    let more = folder.json("tournament --db t.db --resume --games 4");
    assert_eq!(more["games"], 12);
}
