//! Command files and lists of entrants, as people save and type them.

use std::fs::{self, File};

use crate::support::{EMPTY_BOT, Folder, Ran};

const LIST: &str = "[[entrant]]\nname = \"Zoë\"\nbot = \"entries/bot.wat\"\n\n\
                    [[entrant]]\nname = \"House\"\nbot = \"miner,return_at=800\"\n";
const TOURNAMENT: &str = "tournament list.toml --seed 1 --games 1 --ticks 5 --db";

/// As Notepad and PowerShell write it, and as older Windows programs do.
fn other_encodings(text: &str) -> [Vec<u8>; 2] {
    let utf16 = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    [utf16.collect(), text.chars().map(|c| u8::try_from(c).unwrap()).collect()]
}

fn console(commands: impl AsRef<[u8]>) -> Ran {
    let folder = Folder::new();
    folder.write("commands", commands);
    let input = File::open(folder.path("commands")).unwrap();
    folder.command("console --seed 7").stdin(input).output().unwrap().into()
}

#[test]
fn a_list_of_entrants_reads_the_same_however_it_was_written() {
    let folder = Folder::new();
    fs::create_dir(folder.path("entries")).unwrap();
    folder.write("entries/bot.wat", EMPTY_BOT);
    let play = |db: usize, list: &str| {
        folder.write("list.toml", list);
        folder.json(&format!("{TOURNAMENT} {db}.db"))
    };
    let clean = play(0, LIST);
    assert!(clean["games"] == 1 && clean.to_string().contains("\"Zoë\""), "{clean}");
    let lists = [
        format!("\u{feff}\r\n{}", LIST.replace('\n', " \r\n\r\n")),
        LIST.replace("entrant", "Entrant").replace("name", "Name").replace("bot =", "BOT ="),
        LIST.replace("miner,", "Miner, "),
        LIST.replace('"', "'").replace('/', "\\"),
        LIST.replace('/', "\\\\"),
    ];
    for (db, list) in (1..).zip(lists) {
        assert_eq!(play(db, &list), clean, "{list}");
    }
}

#[test]
fn a_list_that_cannot_be_read_gets_the_cause() {
    let [utf16, latin] = other_encodings(LIST);
    for (list, cause) in [
        (utf16, ["list.toml", "save it as UTF-8"]),
        (latin, ["list.toml", "save it as UTF-8"]),
        (LIST.replace('\n', "\r").into(), ["line 1", "LF or CRLF"]),
        (LIST.replace("\"House\"", "“House”").into(), ["line 6", "straight quotes"]),
        (LIST.replacen("name ", "name\u{a0}", 1).into(), ["line 2", "no-break space"]),
        (format!("{LIST}\u{feff}{LIST}").into(), ["line 8", "byte-order mark"]),
        (LIST.replace("/bot", "\\ada").into(), ["line 3", "write paths with /"]),
        (LIST.replace('/', "\\").into(), ["entrant 1", "write paths with /"]),
    ] {
        let folder = Folder::new();
        folder.write("list.toml", list);
        folder.refuses(&format!("{TOURNAMENT} t.db"), &cause);
    }
}

#[test]
fn commands_in_another_encoding_are_refused_and_not_misread() {
    let files = other_encodings("mine\ncall find-object Zoë\n");
    for (file, line) in files.iter().zip(1..) {
        let (ran, cause) = (console(file), format!("line {line} is not UTF-8 text; save"));
        assert!(ran.code == Some(2) && ran.err.contains(&cause), "{ran:?}");
    }
}

#[test]
fn curly_quotes_round_a_text_are_quotes() {
    let ran = console("echo “Zoë # 1”\necho \"a “b” c\"");
    assert!(ran.out.starts_with("Zoë # 1\na “b” c\n"), "{ran:?}");
}
