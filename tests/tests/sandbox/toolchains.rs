//! What ordinary compilers make of ordinary programs plays, and plays alike everywhere.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use orebit_abi::Rules;
use orebit_core::FaultKind;
use orebit_meter::{Outline, WASI_MODULE};
use orebit_runtime::ProgramRole;
use orebit_sandbox::SystemCall;

use crate::calls::Nomad;
use crate::stage::{ENGINES, Level, Played, play_on, sandbox};

const CLANG: &str = "--target=wasm32-wasi -O2 -Wall -Wextra -Werror";
const TICKS: u64 = 14;

/// Runs a compiler on one of the programs.
fn build(words: &str, program: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/sandbox/programs");
    std::fs::copy(programs.join(program), folder.path().join(program)).unwrap();
    let (compiler, flags) = words.split_once(' ').unwrap();
    let mut command = Command::new(compiler);
    command.args(flags.split(' ')).args(["-o", "out.wasm", program]).current_dir(&folder);
    let ran = command.envs([("GOOS", "wasip1"), ("GOARCH", "wasm")]).output();
    let ran = ran.unwrap_or_else(|error| panic!("{compiler}: {error}; tests/run installs it"));
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    std::fs::read(folder.path().join("out.wasm")).unwrap()
}

/// Plays with the usual budget: on wasmtime, on wasmi, and moving between them at every call.
pub fn play_alike(wasm: &[u8], ticks: u64) -> Played {
    let [(_, wasmtime), .., (_, wasmi)] = ENGINES;
    let scripts = [wasmtime(wasm), wasmi(wasm), Box::new(Nomad(vec![wasmtime(wasm), wasmi(wasm)]))];
    let [first, others @ ..] = scripts.map(|script| {
        let rules = Rules::default();
        let mut level = Level::default();
        level.0.fuel_per_tick = rules.fuel_per_tick;
        let mut played = play_on(level, script, ticks);
        played.standing.faults.iter_mut().for_each(|it| it.fault.backtrace.clear());
        played
    });
    others.iter().for_each(|other| assert_eq!(other, &first));
    first
}

/// Checks that it kept count from its start-up on, and drew something new on each tick.
#[track_caller]
fn assert_is_a_diary(lines: &[String]) {
    let drawn = lines.iter().zip(1..).map(|(line, visit)| {
        let rest = line.strip_prefix(&format!("made before the first call: {visit} drew "));
        rest.unwrap_or_else(|| panic!("{lines:#?}")).split(' ').next()
    });
    assert!(lines.len() >= 12 && drawn.collect::<BTreeSet<_>>().len() == lines.len(), "{lines:#?}");
}

#[test]
fn every_call_of_wasi_answers_as_the_c_library_expects() {
    let wasm = build(&format!("clang {CLANG} -mexec-model=reactor"), "every_call.c");
    let imports = Outline::read(&wasm).unwrap().imports;
    let ours = SystemCall::ALL.iter().filter(|call| call.module() == WASI_MODULE);
    let unused =
        ours.map(|call| call.name()).filter(|name| imports.iter().all(|it| it.name != *name));
    // The specification has it, but the library no longer declares it.
    assert!(unused.eq(["proc_raise"]));
    let played = play_alike(&wasm, 1);
    assert_eq!(played.lines, ["177 checks"]);
    assert_eq!(played.standing.faults[0].fault.message, "the script exited with status 3");
}

#[test]
fn a_cpp_program_plays() {
    let wasm = build(
        &format!("clang++ {CLANG} -std=c++17 -fno-exceptions -mexec-model=reactor"),
        "diary.cpp",
    );
    assert_is_a_diary(&play_alike(&wasm, TICKS).lines);
}

#[test]
fn a_go_program_plays() {
    let played = play_alike(&build("go build -buildmode=c-shared", "diary.go"), TICKS);
    assert_is_a_diary(&played.lines);
    assert!(
        played.lines.iter().all(|line| line.ends_with("and slept 1m0s")),
        "{:#?}",
        played.lines
    );
}

#[test]
fn an_assemblyscript_program_plays() {
    let played = play_alike(&build("asc -O", "diary.ts"), TICKS);
    assert_is_a_diary(&played.lines);
    assert!(played.lines[0].ends_with(" 0.5"));
    assert_eq!(played.faults(), [(12, FaultKind::Panic)]);
    assert_eq!(played.standing.faults[0].fault.message, "diary.ts:8:3: that is enough");
}

#[test]
fn a_program_built_as_a_command_is_told_the_flag_that_it_lacks() {
    let wasm = build("go build", "diary.go");
    let error =
        sandbox().load(&wasm).and_then(|it| it.check(ProgramRole::Bot)).unwrap_err().to_string();
    assert!(
        error.contains("-mexec-model=reactor") && error.contains("-buildmode=c-shared"),
        "{error}"
    );
}
