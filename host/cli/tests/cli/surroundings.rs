//! Every command among awkward names, on a terminal, and with nobody reading. Also what the binary
//! says of itself.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;
#[cfg(target_os = "linux")]
use std::process::Stdio;

#[cfg(target_os = "linux")]
use regex::Regex;

use crate::support::{EMPTY_BOT, Folder, Ran, unread};

/// Each `@` in a command stands for this. It has a space, a quote, both ways of writing an accent,
/// and a wide character.
const AWKWARD: &str = "l'été e\u{301} 鉱";
const LOGGER: &str = r#"(module (import "orebit_v1" "log" (func $log (param i32 i32)))
    (memory (export "memory") 1) (data (i32.const 0) "hello")
    (func (export "tick") (call $log (i32.const 0) (i32.const 5))))"#;

/// Each command's words, its status, and the file that it writes. Each may read the earlier files.
/// Those that need a server or a compiler are here as they fail.
const TOUR: &[(&str, i32, &str)] = &[
    ("--help", 0, ""),
    ("--version", 0, ""),
    ("help run", 0, ""),
    ("run --nonsense", 2, ""),
    ("completions bash", 0, ""),
    ("levels --level @/@.wasm", 0, ""),
    ("check @/@.wat", 0, ""),
    ("run @/@.wat miner --level @/@.wasm:mining --ticks 9 --seed 1 --out @/a.orb", 0, "@/a.orb"),
    ("replay @/a.orb", 0, ""),
    ("verify @/a.orb --rerun", 0, ""),
    ("fork @/a.orb --at 1 --bot 2=@/@.wat --out @/b.orb", 0, "@/b.orb"),
    ("diff @/a.orb @/b.orb", 1, ""),
    ("cut @/a.orb --from 2 --to 5 --out @/clip.orb", 0, "@/clip.orb"),
    ("repair @/a.orb", 0, ""),
    ("stats @/a.orb --csv @/stats.csv", 0, "@/stats.csv"),
    ("export @/a.orb --seat 1", 0, ""),
    ("debug @/a.orb --seat 1 --bot @/@.wat --profile @/@.svg", 0, "@/@.svg"),
    ("view @/a.orb --logs --html @/@.html", 0, "@/@.html"),
    ("playground --out @/site", 0, "@/site/index.html"),
    ("new @/@", 0, "@/@/Cargo.toml"),
    ("build @", 2, ""),
    ("dev miner --ticks 9 --rate 100 --out @/c.orb --no-scripts", 0, "@/c.orb"),
    ("console @/@.wat --seed 1 --out @/d.orb --no-scripts", 0, "@/d.orb"),
    ("compare @/@.wat idle --ticks 9 --games 2", 0, ""),
    ("tune miner --vary fleet=0..9 --against @/@.wat --ticks 9 --games 8", 0, ""),
    ("tournament @/@.wat idle --ticks 9 --db @/@.db --csv @/@.csv --html @/t.html", 0, "@/@.csv"),
    ("serve --listen 127.0.0.1:0 --data @/w --set size=48 --ticks 3", 0, "@/w/world.orb"),
    ("backup @/w @/copy", 0, "@/copy/world.orb"),
    ("worker", 2, ""),
    ("join ftp://@", 2, ""),
];

fn awkward(text: &str) -> String {
    text.replace('@', AWKWARD)
}

/// Has `run` run each command of the tour in a new folder and give its status, and checks that
/// and the files.
fn tour(mut run: impl FnMut(&Folder, Command) -> Option<i32>) {
    let folder = Folder::new();
    fs::create_dir(folder.path(AWKWARD)).unwrap();
    folder.write(&awkward("@/@.wat"), LOGGER);
    folder.write(&awkward("@/@.wasm"), include_bytes!("../../../runtime/builtins/levels.wasm"));
    folder.write("typed", "map\nstep 3\nquit\n");
    for &(words, code, file) in TOUR {
        let mut command = folder.command("");
        command.args(words.split(' ').map(awkward)).env("TERM", "xterm");
        command.env("OREBIT_CACHE", folder.path(&awkward("@/cache")));
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command.stdin(File::open(folder.path("typed")).unwrap());
        assert_eq!(run(&folder, command), Some(code), "orebit {words}");
        assert!(file.is_empty() || !folder.read(&awkward(file)).is_empty(), "orebit {words}");
        if file.ends_with(".orb") {
            assert!(folder.command("verify").arg(awkward(file)).output().unwrap().status.success());
        }
    }
}

/// Runs a command with its output and errors on a pseudo-terminal.
#[cfg(target_os = "linux")]
fn on_terminal(folder: &Folder, command: &Command) -> Ran {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let quoted = words.map(|word| format!(" '{}'", word.to_str().unwrap().replace('\'', r"'\''")));
    let line = format!("stty rows 40 cols 100; exec{} < typed", quoted.collect::<String>());
    let mut script = Command::new("script");
    script.args(["--quiet", "--return", "--command", &line, "/dev/null"]).env("SHELL", "/bin/sh");
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => script.env(name, value),
            None => script.env_remove(name),
        };
    }
    script.current_dir(folder.path("")).stdin(Stdio::null()).output().unwrap().into()
}

fn subcommands(folder: &Folder) -> Vec<String> {
    let help = folder.ok("--help").out;
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    list.map_while(|line| line.split_whitespace().next()).map(String::from).collect()
}

#[test]
fn the_tour_has_every_command() {
    let names = subcommands(&Folder::new());
    assert!(names.contains(&"run".into()));
    for name in names {
        let is_it = |&(words, ..): &(&str, _, _)| words.split(' ').next() == Some(&name);
        assert!(TOUR.iter().any(is_it), "add `{name}` to the tour");
    }
}

#[test]
fn a_pipe_gets_plain_text_with_names_as_they_were_typed() {
    tour(|_, mut command| {
        let ran = Ran::from(command.output().unwrap());
        let text = format!("{}{}", ran.out, ran.err);
        assert!(!text.is_empty() && !text.contains(['\x1b', '\u{fffd}']), "{text}");
        assert_eq!(text.matches('鉱').count(), text.matches("été e\u{301} 鉱").count(), "{text}");
        ran.code
    });
}

#[test]
fn a_reader_that_has_gone_changes_no_status_and_loses_no_file() {
    tour(|_, command| unread(command));
}

#[test]
fn endless_lines_that_nobody_answers_end_with_the_match() {
    let folder = Folder::new();
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::thread::spawn(move || while writer.write_all(b"step\nstatus\n").is_ok() {});
    let mut command = folder.command("console --ticks 5 --out m.orb");
    command.stdin(reader);
    assert_eq!(unread(command), Some(0));
    assert_eq!(folder.json("verify m.orb")["ticks"], 5);
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let (style, mut styled) = (Regex::new(r"\x1b\[[0-9;]*m").unwrap(), Vec::new());
    tour(|folder, command| {
        let ran = on_terminal(folder, &command);
        if style.is_match(&ran.out) {
            styled.push(command.get_args().next().unwrap().to_owned());
        }
        ran.code
    });
    for name in ["--help", "run", "levels", "build", "dev"] {
        assert!(styled.contains(&name.into()), "{name} is not among {styled:?}");
    }
    tour(|folder, mut command| {
        let ran = on_terminal(folder, command.env("NO_COLOR", "1"));
        assert!(!style.is_match(&ran.out), "{ran:?}");
        ran.code
    });
}

#[test]
fn scores_line_up_whatever_the_names() {
    let folder = Folder::new();
    folder.write("e\u{301}鉱.wat", EMPTY_BOT);
    let out = folder.ok("run e\u{301}鉱.wat idle --ticks 1").out;
    let rows = out.lines().skip_while(|line| !line.starts_with("rank")).take(3);
    let widths: Vec<usize> = rows.map(console::measure_text_width).collect();
    assert_eq!(widths, [widths[0]; 3], "{out}");
}

#[test]
fn no_output_overwrites_an_input_under_another_name() {
    let folder = Folder::new();
    folder.write("bot.wat", EMPTY_BOT);
    folder.ok("run bot.wat --ticks 1 --out m.orb");
    fs::hard_link(folder.path("m.orb"), folder.path("link")).unwrap();
    folder.refuses("view m.orb --html link", &["link", "will not overwrite"]);
    folder.refuses("debug m.orb --seat 1 --bot bot.wat --profile bot.wat", &["will not overwrite"]);
    let ran = folder.run("tournament bot.wat idle --ticks 1 --db t.db --csv ./bot.wat");
    assert!(ran.code == Some(2) && ran.err.contains("--csv will not overwrite"), "{ran:?}");
    folder.ok("tournament bot.wat idle --ticks 1 --db t.db");
    folder.refuses("tournament --db t.db --csv same --html same", &["--html will not overwrite"]);
    assert_eq!(folder.read("bot.wat"), EMPTY_BOT.as_bytes());
    folder.ok("verify m.orb");
}

#[test]
fn a_flag_that_would_be_ignored_is_refused() {
    for (words, missing) in [
        ("tournament --db t.db --ticks 5", "<BOT"),
        ("tournament --db t.db --replace", "<BOT"),
        ("dev --no-scripts", "--out"),
    ] {
        let ran = Folder::new().run(words);
        assert!(ran.code == Some(2) && ran.err.contains(missing), "{ran:?}");
    }
}

#[test]
fn every_report_counts_a_bots_faults() {
    let folder = Folder::new();
    folder.write("bot.wat", EMPTY_BOT.replace(r#""tick")"#, r#""tick") unreachable"#));
    let json = |words: &str| folder.json(&format!("{words} bot.wat idle --ticks 1"));
    assert_eq!(json("run --out m.orb")["players"][0]["fault_count"], 1);
    assert_eq!(folder.json("debug m.orb --seat 1")["fault_count"], 1);
    assert_eq!(json("tournament --db t.db --games 2")["standings"][0]["fault_count"], 2);
    assert_eq!(json("compare --games 2")["faulty_games"], serde_json::json!([2, 0]));
}

#[test]
fn completions_offer_the_listed_commands_and_no_other() {
    let folder = Folder::new();
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let script = folder.ok(&format!("completions {shell}")).out;
        assert!(script.contains("no-scripts") && !script.contains("compile-for-parent"), "{shell}");
    }
    folder.write("orebit.bash", folder.ok("completions bash").out);
    let offered = |before: &str, word: &str| {
        let ask = format!(
            ". ./orebit.bash; COMP_WORDS=({before} '{word}'); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _orebit orebit '{word}' \"${{COMP_WORDS[COMP_CWORD - 1]}}\"; echo \"${{COMPREPLY[@]}}\""
        );
        let mut bash = Command::new("bash");
        Ran::from(bash.args(["-c", &ask]).current_dir(folder.path("")).output().unwrap()).out
    };
    let all = offered("orebit", "");
    let names: Vec<&str> = all.split_whitespace().filter(|word| !word.starts_with('-')).collect();
    assert_eq!(names, subcommands(&folder));
    assert_eq!(offered("orebit verify", "--re"), "--rerun\n");
}

#[test]
fn the_long_version_gives_each_formats_revision() {
    let (folder, release) = (Folder::new(), concat!("orebit ", env!("CARGO_PKG_VERSION"), "\n"));
    assert_eq!(folder.ok("-V").out, release);
    let revisions = format!(
        "replay format: 1\nworld: 2\nguest interface: 2\nmeter: 2\n\
        tournament database: 2\nnetwork protocol: {}\nserver data: 2\ntrace format: 1\n",
        orebit_protocol::VERSION
    );
    assert_eq!(folder.ok("--version").out, format!("{release}{revisions}"));
}

#[test]
fn each_commands_help_starts_with_its_line_in_the_list() {
    let folder = Folder::new();
    let list = folder.ok("--help").out;
    let rows = list.lines().skip_while(|line| *line != "Commands:").skip(1);
    let rows: Vec<_> = rows.map_while(|row| row.trim().split_once(' ')).collect();
    assert!(rows.len() > 20);
    for (name, about) in rows.into_iter().filter(|(name, _)| *name != "help") {
        for flag in ["-h", "--help"] {
            let help = folder.ok(&format!("{name} {flag}")).out;
            assert!(help.starts_with(about.trim()), "{name} {flag}: {help}");
        }
    }
}
