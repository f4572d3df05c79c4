//! A live bot's trace: what it reproduces, what it keeps secret, and who can fetch it.

mod fetching;
mod files;
mod reproducing;
mod secrecy;

use orebit_core::abi::{Dir, EntityId, Node, Pos, Seat, Variant};
use orebit_core::{Entrant, HostError, ShadowTick, Trace, TracePlayback, TracedRun};
use orebit_protocol::{Module, Notice, SyncMode};
use orebit_runtime::METER_VERSION;
use orebit_server::Options;

use crate::levels::{self, SCOUT};
use crate::sim::{SANDBOX, Sim, wat};

/// A bot that logs a hash of all that it has ever been told, by every import that tells anything.
/// It keeps its queue full, is late on each fortieth call, and divides by zero on call `faults_at`.
fn diarist(faults_at: u32) -> Module {
    let id = EntityId(0x7777_7777_7777_7777);
    let arguments = Variant::encode(&[Variant::Entity(id), Variant::Text("wave".into())]);
    let id_at = 256 + arguments.iter().position(|&byte| byte == 0x77).unwrap();
    let one_argument = Variant::encode(&[Variant::Entity(id)]).len();
    let escaped = |bytes: &[u8]| String::from_iter(bytes.iter().map(|it| format!("\\{it:02x}")));
    let step = escaped(orebit_core::abi::Command::from(Node::go(id, Dir::North)).bytes());
    let (two_arguments, arguments) = (arguments.len(), escaped(&arguments));
    wat(&format!(
        r#"(module
        (import "orebit_v2" "observe" (func $observe (param i32 i32) (result i32)))
        (import "orebit_v1" "observe" (func $observe_v1 (param i32 i32) (result i32)))
        (import "orebit_v2" "read" (func $read (param i32 i32 i32) (result i32)))
        (import "orebit_v2" "native" (func $native (param i32 i32 i32 i32) (result i32)))
        (import "orebit_v2" "submit" (func $submit (param i32 i32 i32) (result i32)))
        (import "orebit_v2" "clear" (func $clear (param i32) (result i32)))
        (import "orebit_v2" "fuel_left" (func $fuel_left (result i64)))
        (import "orebit_v2" "log" (func $log (param i32 i32)))
        (memory (export "memory") 4) (global $calls (mut i32) (i32.const 0))
        (data (i32.const 0) "{step}") (data (i32.const 256) "{arguments}")
        (data (i32.const 128) "get-object-pos") (data (i32.const 160) "animate-object")
        (func $note (param $number i64)
            (i64.store (i32.const 32)
                (i64.mul (i64.const 0x100000001b3) (i64.xor (local.get $number)
                    (i64.rotl (i64.load (i32.const 32)) (i64.const 7))))))
        (func $note_buffer (param $left i32)
            (call $note (i64.extend_i32_s (local.get $left)))
            (loop (if (i32.gt_s (local.get $left) (i32.const 0)) (then
                (local.set $left (i32.sub (local.get $left) (i32.const 1)))
                (call $note (i64.load8_u offset=1024 (local.get $left)))
                (br 1)))))
        (func $note_document (param i32)
            (call $note_buffer (call $read (local.get 0) (i32.const 1024) (i32.const 200000))))
        (func (export "init") (call $note (call $fuel_left)))
        (func $tick (export "tick") (local $id i64) (local $count i32)
            (global.set $calls (i32.add (global.get $calls) (i32.const 1)))
            (call $note_buffer (call $observe_v1 (i32.const 1024) (i32.const 200000)))
            (call $note_buffer (call $observe (i32.const 1024) (i32.const 200000)))
            (local.set $id (i64.load offset=1072 (i32.mul (i32.load (i32.const 1048)) (i32.const 24))))
            (i64.store (i32.const 8) (local.get $id))
            (i64.store (i32.const {id_at}) (local.get $id))
            (drop (call $native (i32.const 160) (i32.const 14) (i32.const 256) (i32.const {two_arguments})))
            (drop (call $native (i32.const 128) (i32.const 14) (i32.const 256) (i32.const {one_argument})))
            (loop (call $note_document (local.get $count))
                (br_if 0 (i32.le_u (local.tee $count (i32.add (local.get $count) (i32.const 1))) (i32.const 5))))
            (if (i32.eqz (i32.rem_u (global.get $calls) (i32.const 250))) (then (drop (call $clear (i32.const 0)))))
            (loop (call $note (call $fuel_left))
                (br_if 0 (i32.eqz (call $submit (i32.const 0) (i32.const 0) (i32.const 32)))))
            (if (i32.eqz (i32.rem_u (global.get $calls) (i32.const 40))) (then
                (loop (br_if 0 (i64.gt_s (call $fuel_left) (i64.const 0))))))
            (i64.store (i32.const 40) (i64.add (i64.const 0x6161616161616161)
                (i64.and (i64.load (i32.const 32)) (i64.const 0x0f0f0f0f0f0f0f0f))))
            (call $log (i32.const 40) (i32.const 8))
            (drop (i32.div_u (i32.const 1) (i32.sub (global.get $calls) (i32.const {faults_at}))))))"#
    ))
}

/// Ada has a scout just west of the wall, on a field of the second revision.
fn field(seed: u64, set_up: impl FnOnce(&mut Options)) -> (Sim, usize) {
    let mut sim = Sim::new(seed, |options| {
        levels::field(options);
        set_up(options);
    });
    let ada = sim.join("ada", SyncMode::Verified);
    sim.spawn(SCOUT, Seat(1), Pos::new(9, 5));
    (sim, ada)
}

fn load(sim: &mut Sim, peer: usize, module: Module) {
    sim.client(peer).upload(module);
    sim.finish(peer);
}

fn ticks(sim: &mut Sim, count: u32) {
    (0..count).for_each(|_| sim.tick());
}

/// The traces and refusals that a peer has had since this was last asked.
fn take_answers(sim: &mut Sim, peer: usize) -> Vec<Result<Vec<u8>, String>> {
    let is_answer = |it: &mut Notice| matches!(it, Notice::Trace(_) | Notice::Refused(_));
    let answers = sim.peers[peer].notices.extract_if(.., is_answer);
    let answer = |notice| match notice {
        Notice::Trace(bytes) => Ok(bytes),
        other => Err(format!("{other:?}")),
    };
    answers.map(answer).collect()
}

fn fetch(sim: &mut Sim, peer: usize) -> Result<Vec<u8>, String> {
    sim.client(peer).request_trace();
    sim.step();
    sim.finish(peer);
    let [answer] = take_answers(sim, peer).try_into().expect("one answer");
    answer
}

fn open(bytes: &[u8]) -> Trace {
    Trace::open(bytes, METER_VERSION).unwrap()
}

fn try_play(trace: &Trace, run: &TracedRun) -> Result<Vec<ShadowTick>, HostError> {
    let program = SANDBOX.load(run.code().wasm()).map_err(|it| HostError(it.to_string()))?;
    let bot = Entrant::recorded(&run.script(), program.script());
    let mut playback = TracePlayback::new(trace, run, bot)?.expect("it is the recorded bot");
    std::iter::from_fn(|| playback.step().transpose()).collect()
}

/// Each run's turns, which must go as they were recorded.
#[track_caller]
fn play(trace: &Trace) -> Vec<Vec<ShadowTick>> {
    let runs = Vec::from_iter(trace.runs().iter().map(|run| try_play(trace, run).unwrap()));
    for turn in runs.iter().flatten() {
        assert_eq!(turn.difference, None, "on tick {}", turn.tick);
    }
    runs
}
