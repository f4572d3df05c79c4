//! Files as people save them, what is wrong with a module, and the cache.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;

use orebit_abi::Rules;
use orebit_core::Match;
use orebit_runtime::{ProgramRole, Sandbox, SandboxOptions};

use crate::stage::{bot, data, plan, play, sandbox};

const SMALLEST: &str = "(module\n  (memory (export \"memory\") 1)\n  (func (export \"tick\")))\n";

fn load_saved(name: &str, bytes: &[u8]) -> Result<orebit_core::Code, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    sandbox().load_file(&path).map(|program| program.code()).map_err(|error| error.to_string())
}

#[test]
fn a_bot_loads_however_it_was_saved() {
    let wasm = wat::parse_str(SMALLEST).unwrap();
    let code = load_saved("bot.wasm", &wasm).unwrap();
    assert_eq!(load_saved("BOT.WASM", &wasm).unwrap(), code);
    assert_eq!(load_saved("bot.wat", SMALLEST.as_bytes()).unwrap(), code);
    let from_windows = format!("\u{feff};; caf\u{e9}\n\n{SMALLEST}").replace('\n', "\r\n");
    assert_eq!(load_saved("Bot.WAT", from_windows.as_bytes()).unwrap(), code);
}

#[test]
fn a_bad_file_gets_one_line_that_names_the_cause() {
    let wasm = wat::parse_str(SMALLEST).unwrap();
    let long_line = format!("(module {} (oops))", " ".repeat(600));
    for (name, bytes, cause) in [
        ("bot.wasm", &b""[..], "not a WebAssembly module"),
        ("bot.wasm", SMALLEST.as_bytes(), "not a WebAssembly module"),
        ("bot.wasm", &wasm[..wasm.len() - 1], "unexpected end"),
        ("bot.wat", b"(module\n  (func i32.plus))", "text: line 2, column 9: unknown operator"),
        ("bot.wat", long_line.as_bytes(), "text: line 1, column 611: "),
        ("bot.wat", b"\xff\xfe(\0m\0", "not UTF-8"),
        ("bot.wat", b"(module (func i32.add))", "type mismatch"),
    ] {
        let error = load_saved(name, bytes).unwrap_err();
        assert!(error.contains(cause) && !error.contains(['\n', '|']), "{error}");
    }
}

#[test]
fn a_huge_or_missing_file_is_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.wasm");
    assert!(sandbox().load_file(&path).unwrap_err().to_string().starts_with("cannot read"));
    File::create(&path).unwrap().set_len(1 << 30).unwrap();
    let error = sandbox().load_file(&path).unwrap_err().to_string();
    assert!(error.contains("file size in bytes: it has 1073741824"), "{error}");
}

#[test]
fn imports_and_exports_are_checked_by_name_and_type() {
    let (memory, tick) = (r#"(memory (export "memory") 1)"#, r#"(func (export "tick"))"#);
    for (fields, expected) in [
        (r#"(import "env" "log" (func))"#.into(), "unknown import `env.log`"),
        (r#"(import "orebit_v1" "\1b[2J" (func))"#.into(), r"unknown import `orebit_v1.\u{1b}[2J`"),
        (
            r#"(import "orebit_v1" "log" (func (param i32) (result i64)))"#.into(),
            "`log` must be (i32, i32), but is (i32) -> i64",
        ),
        (memory.into(), "missing export `tick`, which a bot must have"),
        (tick.into(), "missing export `memory`"),
        (format!(r#"{tick} (func (export "memory"))"#), "`memory` must be a memory"),
        (
            format!(r#"{memory} {tick} (func (export "init") (param i32))"#),
            "`init` must be a function (), but is a function (i32)",
        ),
    ] {
        let fields: String = fields;
        let loaded = sandbox().load(&wat::parse_str(format!("(module {fields})")).unwrap());
        let error = loaded.and_then(|program| program.check(ProgramRole::Bot)).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
    let program = sandbox().load(&wat::parse_str(SMALLEST).unwrap()).unwrap();
    program.check(ProgramRole::Bot).unwrap();
    assert!(program.check(ProgramRole::Pack).unwrap_err().to_string().contains("`levels`"));
    let info = program.info();
    assert_eq!((info.functions, info.imports.len()), (1, 0));
    assert_eq!(info.exports, ["memory", "tick"]);
}

/// What a bot logs when a fresh sandbox loads it through a cache.
fn said_through(cache: &Path, word: &str) -> Vec<String> {
    let mut options = SandboxOptions::default();
    options.cache = Some(cache.into());
    let wasm = bot(
        &format!(r#"(data (i32.const 0) "{word}")"#),
        "(call $log (i32.const 0) (i32.const 3))",
    );
    play(Sandbox::new(options).unwrap().load(&wasm).unwrap().script(), 1).lines
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_damaged_cache_changes_no_result_and_is_mended() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(said_through(folder.path(), "one"), ["one"]);
    assert_eq!(said_through(elsewhere.path(), "two"), ["two"]);
    let [path] = &files(folder.path())[..] else { panic!("one module leaves one file") };
    let good = fs::read(path).unwrap();

    let mut altered = good.clone();
    let word = good.windows(4).rposition(|bytes| bytes == b"one\0").unwrap_or(good.len() / 2);
    altered[word] ^= 1;
    let of_another = fs::read(&files(elsewhere.path())[0]).unwrap();
    for damaged in [Vec::new(), good[..good.len() / 2].into(), altered, of_another] {
        fs::write(path, damaged).unwrap();
        assert_eq!(said_through(folder.path(), "one"), ["one"]);
        assert!(fs::read(path).unwrap() == good);
    }
}

#[test]
fn a_warm_load_does_not_compile_again() {
    let folder = tempfile::tempdir().unwrap();
    said_through(folder.path(), "one");
    let path = &files(folder.path())[0];
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30);
    File::options().write(true).open(path).unwrap().set_modified(long_ago).unwrap();
    assert_eq!(said_through(folder.path(), "one"), ["one"]);
    assert_eq!(fs::metadata(path).unwrap().modified().unwrap(), long_ago);
}

#[test]
fn a_cache_that_cannot_be_written_changes_no_result() {
    // Permissions do not stop root, so the folder is put inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(said_through(&file.path().join("cache"), "one"), ["one"]);
}

#[test]
fn many_writers_can_share_a_cache() {
    let folder = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(said_through(folder.path(), "one"), ["one"]));
        }
    });
    assert_eq!(files(folder.path()).len(), 1);
}

#[test]
fn a_full_cache_drops_its_oldest_files_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let [stale, foreign] = ["0".repeat(64), "mine".into()].map(|name| {
        let path = folder.path().join(name + ".cwasm");
        let file = File::create(&path).unwrap();
        file.set_len(512 << 20).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        path
    });
    said_through(folder.path(), "one");
    assert_eq!((stale.exists(), foreign.exists(), files(folder.path()).len()), (false, true, 2));
}

#[test]
fn a_level_that_asks_to_resolve_and_cannot_is_told_so() {
    let mut rules = Rules::default();
    (rules.revision, rules.resolves) = (2, true);
    let rules = rules.encode();
    let reply = format!("(call $reply (i32.const 0) (i32.const {}))", rules.len());
    let exports =
        format!(r#"(func (export "configure") {reply}) (func (export "resolve") (param i32))"#);
    let level = sandbox().load(&bot(&(data(0, &rules) + &exports), "")).unwrap().script();
    let error = Match::start(plan(2), level, Vec::new()).unwrap().step().unwrap_err();
    assert!(error.to_string().contains("no function `resolve`"), "{error}");
}
