//! The one list of what is reported, for the table, the JSON and the CSV.

use orebit_core::abi::{Op, Rules};

use super::ledger::{Activity, Ledger};
use crate::features::{can_build, has_action, has_bank, has_cargo};

/// When a measure has a row in a table for people.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Always,
    UnlessZero,
    /// As a share of the robots' time.
    AsShare,
    Never,
}

pub(super) struct Measure {
    /// Its name in JSON and CSV.
    pub key: &'static str,
    pub section: &'static str,
    pub label: &'static str,
    pub shown: Shown,
    pub applies: fn(&Rules) -> bool,
    pub read: fn(&Ledger) -> i128,
}

const fn measure(
    key: &'static str,
    section: &'static str,
    label: &'static str,
    shown: Shown,
    applies: fn(&Rules) -> bool,
    read: fn(&Ledger) -> i128,
) -> Measure {
    Measure { key, section, label, shown, applies, read }
}

fn always(_: &Rules) -> bool {
    true
}

fn has_mining(rules: &Rules) -> bool {
    has_action(rules, Op::Mine)
}

fn builds_robots(rules: &Rules) -> bool {
    can_build(rules, |kind| kind.unit)
}

fn builds_buildings(rules: &Rules) -> bool {
    can_build(rules, |kind| !kind.unit)
}

pub(super) const ROBOTS_LOST: &str = "robots_lost";
pub(super) const FAILED_ORDERS: &str = "failed_orders";

#[rustfmt::skip]
pub(super) const MEASURES: &[Measure] = {
    use Shown::{Always, AsShare, Never, UnlessZero};
    &[
        measure("score", "Result", "score", Always, always, |it| it.now.score.into()),

        measure("opening_cargo", "Ore", "carried at first", UnlessZero, has_cargo, |it| it.opening.carried.into()),
        measure("mined", "Ore", "mined", Always, has_cargo, |it| it.mined),
        measure("received", "Ore", "received", UnlessZero, has_cargo, |it| it.received),
        measure("given", "Ore", "given away", UnlessZero, has_cargo, |it| it.given),
        measure("ore_lost", "Ore", "lost", Always, has_cargo, |it| it.ore_lost),
        measure("carried", "Ore", "still carried", Always, has_cargo, |it| it.now.carried.into()),
        measure("banked", "Ore", "banked", Always, has_bank, |it| it.banked),
        measure("opening_bank", "Ore", "in the bank at first", UnlessZero, has_bank, |it| it.opening.bank.into()),
        measure("granted", "Ore", "granted by the level", UnlessZero, has_bank, |it| it.granted),
        measure("spent", "Ore", "spent", Always, has_bank, |it| it.spent),
        measure("bank", "Ore", "left in the bank", Always, has_bank, |it| it.now.bank.into()),

        measure("opening_robots", "Robots", "at first", UnlessZero, always, |it| it.opening.robots.into()),
        measure("robots_spawned", "Robots", "from the level", UnlessZero, always, |it| it.robots_spawned),
        measure("robots_built", "Robots", "built", Always, builds_robots, |it| it.robots_built),
        measure(ROBOTS_LOST, "Robots", "lost", Always, always, |it| it.lost_to(|_| true)),
        measure("robots", "Robots", "alive", Always, always, |it| it.now.robots.into()),

        measure("buildings_built", "Buildings", "built", UnlessZero, builds_buildings, |it| it.buildings_built),
        measure("buildings_lost", "Buildings", "lost", UnlessZero, builds_buildings, |it| it.buildings_lost),

        measure("robot_ticks", "Time", "robot-ticks", Never, always, |it| it.robot_ticks),
        measure("moving", "Time", "moving", AsShare, always, |it| it.busy[Activity::Moving as usize]),
        measure("mining", "Time", "mining", AsShare, has_mining, |it| it.busy[Activity::Mining as usize]),
        measure("acting", "Time", "other actions", AsShare, always, |it| it.busy[Activity::Acting as usize]),
        measure("idle", "Time", "idle", AsShare, always, |it| it.robot_ticks - it.busy.iter().sum::<i128>()),

        measure(FAILED_ORDERS, "Orders", "failed", Always, always, |it| it.failed(|_| true)),
        measure("fuel", "Fuel", "burned", Always, always, |it| it.fuel),
    ]
};

impl Measure {
    /// Its part of the robots' time, from 0 to 1, if they have had any.
    pub fn share(&self, ledger: &Ledger) -> Option<f64> {
        (ledger.robot_ticks > 0).then(|| (self.read)(ledger) as f64 / ledger.robot_ticks as f64)
    }
}
