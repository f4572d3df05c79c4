//! The numbers that describe a robot and the match. Each is from -1 to 1.

use orebit_abi::legal::Surroundings;
use orebit_abi::{Pos, Rules};

use crate::pixels::{ON, rough_log, share};
use crate::view::{Seen, View};

/// The amounts up to 2 to this power are told apart.
const AMOUNT_BITS: f32 = 20.0;
/// An offset of this many tiles reads as a half.
const HALF_TILES: f32 = 4.0;

const ROBOT: [&str; 10] = [
    "present",
    "x",
    "y",
    "health",
    "cargo",
    "points",
    "base-x",
    "base-y",
    "stranger-x",
    "stranger-y",
];
const GLOBAL: [&str; 6] = ["time", "seat", "bank", "score", "rival-score", "fleet"];

/// The names of a robot's features under some rules.
pub fn robot_names(rules: &Rules) -> Vec<String> {
    let kinds = rules.kinds.iter().map(|it| format!("kind:{}", it.name));
    let statuses = rules.statuses.iter().map(|it| format!("status:{}", it.name));
    let attributes = rules.attributes.iter().map(|it| format!("attribute:{}", it.name));
    ROBOT.map(String::from).into_iter().chain(kinds).chain(statuses).chain(attributes).collect()
}

/// The names of the match's features under some rules.
pub fn global_names(rules: &Rules) -> Vec<String> {
    let values = rules.values.iter().map(|it| format!("value:{}", it.name));
    GLOBAL.map(String::from).into_iter().chain(values).collect()
}

fn amount(amount: i64) -> f32 {
    (rough_log(amount.unsigned_abs()) / AMOUNT_BITS).min(1.0) * amount.signum() as f32
}

/// The way to the nearest of some entities, or zeros if there are none.
fn way_to_nearest<'a>(from: Pos, entities: impl Iterator<Item = &'a Seen>) -> [f32; 2] {
    let nearest =
        entities.map(|it| it.record.at).min_by_key(|at| at.distance(from)).unwrap_or(from);
    [nearest.x - from.x, nearest.y - from.y].map(f32::from).map(|it| it / (it.abs() + HALF_TILES))
}

fn fill(out: &mut [f32], values: impl Iterator<Item = f32>) {
    out.iter_mut().zip(values).for_each(|(place, value)| *place = value);
}

impl View {
    /// Writes the features of a slot's robot, or zeros if it has none.
    pub fn write_robot(&self, slot: usize, out: &mut [f32]) {
        let Some(robot) = self.robot(slot) else { return out.fill(0.0) };
        let (rules, record, state) = (&self.rules, robot.record, self.state(robot));
        let across = |at: i16, side: u32| 2.0 * share(at as u32, side - 1) - 1.0;
        let is_base = |it: &&Seen| rules.kinds[usize::from(it.record.kind.0)].banks;
        let [base_x, base_y] =
            way_to_nearest(record.at, self.entities[..self.own].iter().filter(is_base));
        let [stranger_x, stranger_y] = way_to_nearest(record.at, self.strangers());
        let fixed: [f32; ROBOT.len()] = [
            1.0,
            across(record.at.x, rules.width),
            across(record.at.y, rules.height),
            share(record.health, state.kind.health),
            share(record.cargo, state.kind.cargo),
            share(state.points, state.kind.points),
            base_x,
            base_y,
            stranger_x,
            stranger_y,
        ];
        let kinds = (0..rules.kinds.len()).map(|row| row == usize::from(record.kind.0));
        let statuses =
            (0..rules.statuses.len() as u32).map(|row| robot.statuses.unbounded_shr(row) & 1 == 1);
        let attributes = record.attributes.map(|value| amount(value.into()));
        fill(out, fixed.into_iter().chain(kinds.chain(statuses).map(f32::from)).chain(attributes));
    }

    /// Writes the match's features.
    pub fn write_globals(&self, out: &mut [f32]) {
        let fixed: [f32; GLOBAL.len()] = [
            self.tick.min(self.rules.ticks) as f32 / self.rules.ticks.max(1) as f32,
            share(self.seat.0.into(), self.rules.max_players),
            amount(self.bank),
            amount(self.score),
            amount(self.rival_score),
            amount(self.fleet(self.seat).into()),
        ];
        fill(out, fixed.into_iter().chain(self.values.iter().copied().map(amount)));
    }
}

/// Writes what a network is given for one robot: its window from 0 to 1, its features, and the match's.
pub fn write_input(window: &[u8], robot: &[f32], globals: &[f32], out: &mut [f32]) {
    let (first, rest) = out.split_at_mut(window.len());
    fill(first, window.iter().map(|&byte| f32::from(byte) / f32::from(ON)));
    fill(rest, robot.iter().chain(globals).copied());
}
