//! One player's running totals.

use std::collections::BTreeMap;

use orebit_core::World;
use orebit_core::abi::{KindId, PlayerRecord, Seat};

/// What a player has between two ticks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holdings {
    pub score: i64,
    pub bank: i64,
    pub carried: i64,
    pub robots: i64,
}

impl Holdings {
    pub fn of(world: &World, player: &PlayerRecord) -> Self {
        Self {
            score: player.score,
            bank: player.bank,
            carried: world.owned_by(player.seat).map(|entity| i64::from(entity.cargo)).sum(),
            robots: world.fleet(player.seat).into(),
        }
    }
}

/// What a robot did with a tick. One that did several things counts for the first of them here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    Mining,
    Acting,
    Moving,
}

/// Who destroyed a robot: an owner, with the kind of its entity if one is known.
pub(super) type Destroyer = (Seat, Option<KindId>);

/// The totals are wide enough that no replay can overflow them.
#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    pub name: String,
    /// As the count began.
    pub opening: Holdings,
    pub now: Holdings,

    pub mined: i128,
    /// From allies, or put in a cargo by the level.
    pub received: i128,
    /// To allies, or taken from a cargo by the level.
    pub given: i128,
    pub ore_lost: i128,
    pub banked: i128,
    /// What the level paid into the bank, less what it took.
    pub granted: i128,
    pub spent: i128,

    pub robots_spawned: i128,
    pub robots_built: i128,
    pub lost_to: BTreeMap<Destroyer, i128>,
    pub buildings_built: i128,
    pub buildings_lost: i128,

    pub robot_ticks: i128,
    /// Robot-ticks by [`Activity`].
    pub busy: [i128; 3],
    /// By the codes of the op and the reason.
    pub failures: BTreeMap<(u8, u8), i128>,
    pub fuel: i128,
}

impl Ledger {
    pub fn open(name: &str, holdings: Holdings) -> Self {
        Self { name: name.into(), opening: holdings, now: holdings, ..Self::default() }
    }

    /// What the player should carry, going by the totals.
    pub fn cargo_due(&self) -> i128 {
        let gained = i128::from(self.opening.carried) + self.mined + self.received;
        gained - self.banked - self.given - self.ore_lost
    }

    /// What its bank should hold, going by the totals.
    pub fn bank_due(&self) -> i128 {
        i128::from(self.opening.bank) + self.banked + self.granted - self.spent
    }

    pub fn lose_robot(&mut self, destroyer: Destroyer) {
        *self.lost_to.entry(destroyer).or_default() += 1;
    }

    /// How many robots it lost to the owners that pass a test.
    pub fn lost_to(&self, test: impl Fn(Seat) -> bool) -> i128 {
        self.lost_to.iter().filter(|((seat, _), _)| test(*seat)).map(|(_, count)| count).sum()
    }

    /// How many of its orders failed for the reasons whose codes pass a test.
    pub fn failed(&self, test: impl Fn(u8) -> bool) -> i128 {
        self.failures.iter().filter(|((_, reason), _)| test(*reason)).map(|(_, count)| count).sum()
    }
}
