//! The bot that `orebit.export_policy` gives. Its network is appended to its module as a source, as a
//! JavaScript bot's is to its engine, so exporting takes no compiler.

use orebit_policy::{Action, Policy, View, global_names, robot_names, write_input};
use orebit_sdk::abi::{Command, Document, Entry};
use orebit_sdk::prelude::*;
use orebit_sdk::sys::{self, Guest, Seated};

/// The bits of a float's fraction.
const CHANCES: u32 = 1 << 23;

struct Player {
    policy: Policy,
    view: View,
    actions: Vec<Action>,
    window: Vec<u8>,
    robot: Vec<f32>,
    globals: Vec<f32>,
}

impl Bot for Player {
    fn new(game: &Game, _: &mut Params) -> Self {
        let source = sys::bytes(Document::Source);
        // A source starts with a line for its name.
        let policy = source.splitn(2, |&byte| byte == b'\n').nth(1).and_then(Policy::decode);
        let policy = policy.expect("its network is missing or damaged");
        let rules = game.rules();
        let fits = policy.interface == Policy::describe(rules);
        assert!(fits, "its network was made for a level with other kinds, verbs or values");
        Self {
            view: View::new(rules, game.seat(), policy.shape),
            actions: Action::all(rules),
            window: vec![0; policy.shape.window_bytes()],
            robot: vec![0.0; robot_names(rules).len()],
            globals: vec![0.0; global_names(rules).len()],
            policy,
        }
    }

    fn tick(&mut self, game: &Game) {
        let Self { policy, view, actions, window, robot, globals } = self;
        game.observe(|seen| view.update(&seen));
        view.write_globals(globals);
        let mut input = vec![0.0; window.len() + robot.len() + globals.len()];
        let mut mask = vec![false; actions.len()];
        let mut orders = Vec::new();
        let mut rng = game.rng();
        for slot in (0..policy.shape.slots).filter(|&slot| view.is_filled(slot)) {
            view.write_window(slot, window);
            view.write_robot(slot, robot);
            view.write_mask(slot, actions, &mut mask);
            write_input(window, robot, globals, &mut input);
            let chance = rng.below(CHANCES) as f32 / CHANCES as f32;
            view.order(slot, actions[policy.choose(&input, &mask, chance)], &mut orders);
        }
        if !orders.is_empty() {
            game.enqueue(Command::bundle(orders));
        }
    }
}

/// The module's exports.
#[derive(Default)]
pub struct Exported(Seated<Player>);

impl Guest for Exported {
    fn enter(&mut self, entry: Entry) {
        // A host first tries a module that has a source with no world.
        if entry != Entry::Init || sys::has(Document::Rules) {
            self.0.enter(entry);
        }
    }

    fn save(&self) -> Option<Vec<u8>> {
        None
    }

    fn restore(_: &[u8]) -> Result<Self, String> {
        Err("only the sandbox can restore an exported policy".into())
    }
}

orebit_sdk::export_entries!(Exported: init => Init, tick => Tick);
