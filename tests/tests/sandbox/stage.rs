//! A small real match in which to try a module, on each way of running it.

use std::sync::LazyLock;

use orebit_abi::{
    Command, Dir, Entry, Kind, KindId, LevelSpec, Node, Observation, Op, Pos, Rules, Seat,
};
use orebit_core::{Call, Entrant, FaultKind, Match, Plan, Record, Script, Standing, Stop};
use orebit_runtime::{Sandbox, SandboxOptions};
use orebit_sandbox::{Import, Returns};
use orebit_tests::wasmi_engine;

/// A hundredth of the usual budget, so that an interpreter soon reaches the cap.
pub const BUDGET: u64 = 100_000;
pub const CAP: u64 = 10 * BUDGET;
pub const SUBJECT: Seat = Seat(1);
const RIVAL: Seat = Seat(2);

fn new_sandbox(optimise: bool, copy_on_write: bool) -> Sandbox {
    let mut options = SandboxOptions::default();
    (options.cache, options.optimise, options.copy_on_write) = (None, optimise, copy_on_write);
    Sandbox::new(options).unwrap()
}

pub fn sandbox() -> &'static Sandbox {
    static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| new_sandbox(true, true));
    &SANDBOX
}

pub type Engine = fn(&[u8]) -> Box<dyn Script>;

/// Every way to run a module. The first is the usual one.
pub const ENGINES: [(&str, Engine); 5] = [
    ("wasmtime", |wasm| sandbox().load(wasm).unwrap().script()),
    ("unoptimised", |wasm| new_sandbox(false, true).load(wasm).unwrap().script()),
    ("no copy-on-write", |wasm| new_sandbox(true, false).load(wasm).unwrap().script()),
    ("profiled", |wasm| sandbox().profiled(&sandbox().load(wasm).unwrap()).unwrap().0),
    ("wasmi", wasmi_engine::script),
];

/// A bot with every import, a page of memory, more `fields`, and this body for `tick`.
pub fn bot(fields: &str, tick: &str) -> Vec<u8> {
    let imports = Import::ALL.iter().map(|import| {
        let (name, parameters) = (import.name(), "i32 ".repeat(import.parameters()));
        let result = match import.returns() {
            Returns::Nothing => "",
            Returns::I32 => "i32",
            Returns::I64 => "i64",
        };
        format!(
            r#"(import "orebit_v1" "{name}" (func ${name} (param {parameters}) (result {result})))"#
        )
    });
    let imports: String = imports.collect();
    let own = format!(r#"(memory (export "memory") 1) (func $tick (export "tick") {tick})"#);
    wat::parse_str(format!("(module {imports} {own} {fields})")).unwrap()
}

/// A data segment.
pub fn data(at: usize, bytes: &[u8]) -> String {
    let text: String = bytes.iter().map(|byte| format!("\\{byte:02x}")).collect();
    format!(r#"(data (i32.const {at}) "{text}")"#)
}

/// Puts two bots in sight of each other on an empty map.
pub struct Level(pub Rules);

impl Default for Level {
    fn default() -> Self {
        let (mut rules, mut kind) = (Rules::default(), Kind::new("bot", 'b'));
        (kind.points, kind.unit, kind.actions) = (2, true, 1 << Op::Move as u8);
        (rules.kinds, rules.fuel_per_tick, rules.fuel_per_unit) = (vec![kind], BUDGET, 0);
        Self(rules)
    }
}

impl Script for Level {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        if entry == Entry::Configure {
            call.reply(&self.0.encode());
        } else if entry == Entry::Prepare {
            let spawn = |seat: Seat| Node::spawn(KindId(0), seat, Pos::new(0, seat.0.into()), 0, 0);
            assert_eq!(call.submit(0, Command::bundle([SUBJECT, RIVAL].map(spawn)).bytes()), 0);
        }
        Ok(())
    }

    fn reset(&mut self) {}
}

/// Steps east on every tick.
struct Rival;

impl Script for Rival {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        if entry == Entry::Tick {
            let id = Observation::parse(call.observation()).unwrap().entities[0].id;
            call.submit(0, Command::from(Node::go(id, Dir::East)).bytes());
        }
        Ok(())
    }

    fn reset(&mut self) {}
}

pub fn plan(ticks: u64) -> Plan {
    Plan::new(&LevelSpec::new("stage", "", 0..=2), 1).ticks(ticks)
}

/// What a script did in a match.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Played {
    pub standing: Standing,
    pub lines: Vec<String>,
    /// The tick and the fuel of each call of `tick`.
    pub calls: Vec<(u64, u64)>,
    /// The tick on which each of its commands was queued.
    pub submits: Vec<u64>,
    pub hashes: Vec<u64>,
    /// Where its bot ended.
    pub at: Pos,
}

impl Played {
    pub fn faults(&self) -> Vec<(u64, FaultKind)> {
        self.standing.faults.iter().map(|report| (report.tick, report.fault.kind)).collect()
    }
}

/// Plays a script against a rival, and checks that the rival was not held up for one tick.
pub fn play_on(level: Level, script: Box<dyn Script>, ticks: u64) -> Played {
    let players = vec![Entrant::new("subject", script), Entrant::new("rival", Box::new(Rival))];
    let mut game = Match::start(plan(ticks), Box::new(level), players).unwrap();
    let mut played = Played::default();
    while !game.is_over() {
        game.step().unwrap();
        let tick = game.world().tick();
        for record in &game.log().records {
            match *record {
                Record::Call { seat: SUBJECT, entry: Entry::Tick, fuel, .. } => {
                    played.calls.push((tick, fuel))
                }
                Record::Submit(sender, _) if sender.seat() == SUBJECT => played.submits.push(tick),
                _ => {}
            }
        }
        played.lines.extend_from_slice(&game.notes(SUBJECT).lines);
        played.hashes.push(game.world().hash());
    }
    let at = |seat| game.world().owned_by(seat).next().unwrap().at;
    assert_eq!(at(RIVAL), Pos::new(ticks as i32, 2), "the rival plays on");
    Played { standing: game.summary().players.remove(0), at: at(SUBJECT), ..played }
}

pub fn play(script: Box<dyn Script>, ticks: u64) -> Played {
    play_on(Level::default(), script, ticks)
}

/// Plays a module on every engine, and checks that they agree on everything.
pub fn everywhere_on(rules: &Rules, wasm: &[u8], ticks: u64) -> Played {
    let [(_, usual), others @ ..] = ENGINES;
    let expected = play_on(Level(rules.clone()), usual(wasm), ticks);
    for (name, engine) in others {
        let mut played = play_on(Level(rules.clone()), engine(wasm), ticks);
        if name == "wasmi" {
            for (report, usual) in played.standing.faults.iter_mut().zip(&expected.standing.faults)
            {
                report.fault.backtrace.clone_from(&usual.fault.backtrace);
            }
        }
        assert_eq!(played, expected, "{name}");
    }
    expected
}

pub fn everywhere(wasm: &[u8], ticks: u64) -> Played {
    everywhere_on(&Level::default().0, wasm, ticks)
}

/// `$say` logs a number in decimal, using the end of the first page.
pub const SAY: &str = r#"
    (func $say (param $n i64) (local $at i32)
      (if (i64.lt_s (local.get $n) (i64.const 0))
        (then (i32.store (i32.const 65500) (i32.const 0x67656e))
              (return (call $log (i32.const 65500) (i32.const 3)))))
      (local.set $at (i32.const 65536))
      (loop
        (i64.store8 (local.tee $at (i32.sub (local.get $at) (i32.const 1)))
                    (i64.add (i64.const 48) (i64.rem_u (local.get $n) (i64.const 10))))
        (br_if 0 (i64.ne (local.tee $n (i64.div_u (local.get $n) (i64.const 10))) (i64.const 0))))
      (call $log (local.get $at) (i32.sub (i32.const 65536) (local.get $at))))
    (func $say32 (param i32) (call $say (i64.extend_i32_s (local.get 0))))"#;

/// Code that burns exactly `5 * rounds + 2` fuel, with the `i32` local `$n`.
pub fn spin(rounds: u64) -> String {
    format!(
        "(local.set $n (i32.const {rounds}))
         (loop (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))"
    )
}
