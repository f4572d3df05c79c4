//! `orebit dev`, following bare modules. `projects.rs` has it follow a project.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::debugging::{on_tick, stepper};
use crate::maps::PITCH;
use crate::support::{EMPTY_BOT, Folder};

/// A running `orebit dev`, with both of its streams in one.
pub struct Dev(Child, Receiver<String>);

impl Dev {
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self(child, lines)
    }

    /// Reads on to the next line that holds `part`.
    #[track_caller]
    pub fn until(&self, part: &str) -> String {
        let (end, mut seen) = (Instant::now() + Duration::from_secs(300), Vec::new());
        while let Ok(line) = self.1.recv_timeout(end.saturating_duration_since(Instant::now())) {
            if line.contains(part) {
                return line;
            }
            seen.push(line);
        }
        panic!("no line holds {part:?}: {:#?}", &seen[seen.len().saturating_sub(40)..]);
    }

    #[cfg(unix)]
    fn interrupt(mut self) {
        let kill = format!("kill -INT {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(self.0.wait().unwrap().code(), Some(0));
    }
}

impl Drop for Dev {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// Saves as many editors do.
pub fn save_by_rename(folder: &Folder, name: &str, text: impl AsRef<[u8]>) {
    folder.write(".draft", text);
    std::fs::rename(folder.path(".draft"), folder.path(name)).unwrap();
}

#[test]
fn a_save_plays_the_same_seed_again_and_says_what_changed() {
    let folder = Folder::new();
    folder.write("a.wat", stepper("one", 2, ""));
    let game = "a.wat miner --seed 3 --ticks 30";
    let dev = Dev::start(folder.command(&format!("dev {game} --rate 1000 --out dev.orb")));
    dev.until("Replay saved");

    save_by_rename(&folder, "a.wat", stepper("two", 2, ""));
    dev.until("[30 seat 1] two");
    assert_eq!(dev.until("Reloaded"), "Reloaded a.wat: the match is the same up to tick 30");

    save_by_rename(&folder, "a.wat", stepper("two", 2, &on_tick(1, "unreachable")));
    dev.until("a (seat 1) faulted on tick 1");
    dev.until("Reloaded");

    folder.ok(&format!("run {game} --out run.orb"));
    assert_eq!(folder.read("dev.orb"), folder.read("run.orb"));
}

#[test]
#[cfg(unix)]
fn a_save_that_sends_no_event_is_seen() {
    use std::os::unix::fs::FileExt;

    let (folder, elsewhere) = (Folder::new(), Folder::new());
    folder.write("a.wat", stepper("one", 2, ""));
    // A write through another name tells no watcher of this folder, as on a network drive.
    std::fs::hard_link(folder.path("a.wat"), elsewhere.path("a.wat")).unwrap();
    let dev = Dev::start(folder.command("dev a.wat --seed 3 --ticks 30 --rate 1000 --out m.orb"));
    dev.until("Replay saved");
    let file = std::fs::File::options().write(true).open(elsewhere.path("a.wat")).unwrap();
    file.write_all_at(stepper("two", 2, "").as_bytes(), 0).unwrap();
    dev.until("[30 seat 1] two");
}

#[test]
fn a_half_written_or_missing_file_leaves_the_old_code_running() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("out")).unwrap();
    let wanderer = include_bytes!("../../../runtime/builtins/wanderer.wasm");
    folder.write("out/a.wasm", include_bytes!("../../../runtime/builtins/idle.wasm"));
    let dev = Dev::start(folder.command("dev out/a.wasm --seed 1 --ticks 1000000 --rate 200"));
    dev.until("tick 100: a ");

    folder.write("out/a.wasm", &wanderer[..wanderer.len() / 2]);
    assert!(dev.until("error: ").ends_with("the old code stays"));
    dev.until("00: a ");
    std::fs::remove_dir_all(folder.path("out")).unwrap();
    dev.until("error: ");
    std::fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/a.wasm", wanderer);
    let news = dev.until("Reloaded");
    assert!(news.contains("the match differs from tick 1; at tick ") && news.contains(" -> "));
}

#[test]
#[cfg(unix)]
fn a_swap_is_recorded_and_runs_again() {
    let folder = Folder::new();
    folder.write("a.wat", stepper("old", 2, ""));
    let dev = Dev::start(folder.command("dev a.wat --swap --ticks 1000000 --out m.orb"));
    dev.until("[2 seat 1] old");
    folder.write("a.wat", stepper("new", 3, ""));
    let tick: usize = dev.until("Swapped in").rsplit(' ').next().unwrap().parse().unwrap();
    dev.until("seat 1] new");
    dev.interrupt();

    assert_eq!(folder.ok("verify m.orb --rerun").err, "");
    let logs = &folder.json("debug m.orb --seat 1")["logs"];
    assert_eq!((&logs[tick - 1]["text"], &logs[tick]["text"]), (&"old".into(), &"new".into()));
}

#[test]
fn a_saved_map_plays_the_match_again_even_with_swap() {
    let folder = Folder::new();
    folder.write("pitch.txt", PITCH);
    let words = "dev --level flags --map pitch.txt --set captures=1000 --ticks 1000000 --rate 100";
    let dev = Dev::start(folder.command(&format!("{words} --swap")));
    dev.until("tick 100: team red ");
    save_by_rename(&folder, "pitch.txt", PITCH.replace('\n', "\r\n"));
    dev.until("pitch.txt was saved, and its map is the same");
    save_by_rename(&folder, "pitch.txt", PITCH.replace('~', "x"));
    let error = dev.until("error: pitch.txt: map line 4, column 5");
    assert!(error.ends_with("the old map stays"), "{error}");
    save_by_rename(&folder, "pitch.txt", PITCH.replace('~', "."));
    let news = dev.until("Reloaded pitch.txt: the match differs from tick 0");
    assert!(news.contains(": team red ") && news.contains(", team blue "), "{news}");
}

#[test]
fn it_ends_with_nothing_left_to_watch_or_nobody_to_read() {
    let folder = Folder::new();
    folder.write("a.wat", EMPTY_BOT);
    let (reader, unread) = std::io::pipe().unwrap();
    drop(reader);
    for (words, out) in [
        ("dev miner miner --ticks 5 --out m.orb", Stdio::null()),
        ("dev a.wat --ticks 1000000 --rate 1000 --out m.orb", unread.into()),
    ] {
        let child = folder.command(words).stdout(out).stderr(Stdio::null()).spawn().unwrap();
        let (mut dev, start) = (Dev(child, mpsc::channel().1), Instant::now());
        while dev.0.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < Duration::from_secs(120), "orebit {words} goes on");
            std::thread::sleep(Duration::from_millis(20));
        }
        assert!(dev.0.wait().unwrap().success());
        folder.ok("verify m.orb");
    }
}
