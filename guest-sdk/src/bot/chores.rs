//! A miner's everyday jobs: one tick's worth at a time, or awaited to their end.

use std::ops::ControlFlow;

use glam::{IVec2, ivec2};
use orebit_abi::legal::ensure;
use orebit_abi::{Op, Reason, Terrain};

use super::board::KnownTile;
use super::robot::Robot;
use super::route::{Goal, beside};
use crate::Place;

/// How many tiles a search for ore or for unseen ground visits. Farther off, open ground is a
/// good enough guide.
const NEAR_TILES: u32 = 96;
/// How many tiles can be read from the map for the fuel of searching one.
const READS_PER_TILE: u32 = 32;
/// How many places an explorer tries at each of a series of doubling distances.
const PROBES: u32 = 24;
/// How many ticks in a row a task waits for a taken tile.
const PATIENCE_TICKS: u32 = 16;

impl Robot {
    /// Chooses a remembered tile with at least `least` ore that no ally has claimed, weighing ore
    /// against the walk, and claims it. It keeps to its claim while that much is left, for a few
    /// dozen fuel. Choosing anew is a [`Search`](crate::Search) of 96 tiles and, if none of them
    /// will do, about 45 fuel for each tile remembered.
    pub fn find_ore(&self, least: u32) -> Option<IVec2> {
        let least = least.max(1);
        if let Some(at) = self.claimed().filter(|&at| self.game.ore(at) >= least) {
            return Some(at);
        }
        // Ore past what it can carry is no reason to walk farther.
        let room = self.room().max(least);
        let worth =
            |ore: u32, points: u32| (u64::from(ore.min(room)) << 32) / u64::from(points + 8);
        let near = self.search().effort(NEAR_TILES).best(|tile| {
            (tile.ore() >= least && !self.is_taken(tile.at)).then(|| worth(tile.ore(), tile.cost))
        });
        let vein = near.map(|tile| tile.at).or_else(|| {
            let here = self.at();
            let step = self.step_points();
            let mut rng = self.game.rng();
            let mut best = None;
            let free = |spot: &KnownTile| {
                let rich = spot.tile.ore >= least;
                rich && spot.claims == 0 && !spot.fixed && spot.tile.terrain() != Terrain::Wall
            };
            let read = self.game.board().map.each(free, |at, spot| {
                let worth = worth(spot.tile.ore, here.steps_to(at) * step);
                if best.is_none_or(|(most, _, _)| worth >= most) {
                    best = best.max(Some((worth, rng.next_u64(), at.to_array())));
                }
            });
            self.game.count_searched(read / READS_PER_TILE);
            best.map(|(_, _, at)| at.into())
        })?;
        self.claim(vein);
        Some(vein)
    }

    /// Mines the richest tile underfoot or beside it, if that has at least `least` ore, and fails
    /// with `NoOre` if not. About 1,300 fuel.
    pub fn mine_nearby(&self, least: u32) -> Result<(), Reason> {
        ensure(!self.is_full(), Reason::Full)?;
        let around = self.game.rng().dirs().map(|dir| self.at().step(dir));
        let ore = |&at: &IVec2| {
            let tile = self.game.tile(at).filter(|tile| tile.terrain() != Terrain::Wall);
            tile.map_or(0, |tile| tile.ore)
        };
        let richest = around.into_iter().chain([self.at()]).max_by_key(ore);
        self.mine(richest.filter(|at| ore(at) >= least.max(1)).ok_or(Reason::NoOre)?)
    }

    /// Spends this tick on heading for a nearby tile never seen, which it claims. It fails with
    /// `Blocked` when it finds none to reach. Each new tile costs a [`Search`](crate::Search).
    pub fn explore(&self) -> Result<(), Reason> {
        self.ready(Op::Move, self.step_points())?;
        if self.unseen_claim().is_none() {
            ensure(self.game.board().unseen > 0, Reason::Blocked)?;
            self.game.may_search()?;
            self.claim(self.find_unseen());
        }
        self.head_for(self.claimed().ok_or(Reason::Blocked)?)
    }

    fn find_unseen(&self) -> Option<IVec2> {
        let wanted = |&at: &IVec2| self.game.tile(at).is_none() && !self.is_taken(at);
        let mut found = None;
        let tired = self.search().effort(NEAR_TILES).flood(&mut |tile| {
            found = Some(tile.at).filter(wanted);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if found.is_some() || !tired {
            return found;
        }
        let here = self.at();
        let size = self.game.size();
        let mut rng = self.game.rng();
        (3..=size.max_element().ilog2() + 2).find_map(|doublings| {
            let first = (here - (1 << doublings)).max(IVec2::ZERO);
            let end = (here + (1 << doublings) + 1).min(size);
            let probe = |_| ivec2(rng.range(first.x..end.x), rng.range(first.y..end.y));
            (0..PROBES).map(probe).filter(wanted).min_by_key(|at| at.steps_to(here))
        })
    }

    fn unseen_claim(&self) -> Option<IVec2> {
        self.claimed().filter(|&at| self.game.tile(at).is_none())
    }

    /// Spends this tick on getting ore from tiles with at least `least`: it mines the one that
    /// [`find_ore`](Self::find_ore) chose, or heads for it, or [`explore`](Self::explore)s if
    /// there is none, and costs what those do. It succeeds on a tick in which it mines its tile.
    pub fn gather(&self, least: u32) -> Result<(), Reason> {
        ensure(!self.is_full(), Reason::Full)?;
        if self.claimed().is_none_or(|at| self.game.ore(at) < least) {
            // An explorer looks for ore again only when it has seen what it set out to see.
            if self.unseen_claim().is_some() {
                return self.explore();
            }
            self.game.may_search()?;
        }
        let Some(vein) = self.find_ore(least) else { return self.explore() };
        self.head_for(beside(vein))?;
        self.mine(vein)
    }

    /// Spends this tick on taking its cargo to the nearest base, and succeeds once that is
    /// banked. It gives up its claim, and costs what [`head_for`](Self::head_for) does.
    pub fn deliver(&self) -> Result<(), Reason> {
        ensure(self.cargo() > 0, Reason::NoOre)?;
        self.claim(None);
        // A way round can lead nearer to another base, and turning to that could go on for ever.
        let bound_for = self.bound_for().and_then(|goal| self.game.robot_at(goal.at));
        let base = bound_for.filter(|base| base.kind().banks).or_else(|| self.nearest_base());
        let base = base.ok_or(Reason::NoTarget)?;
        self.head_for(beside(base.at()))?;
        self.transfer(&base, self.cargo())
    }

    /// Tries an action on each tick for as long as it fails for want of points, and for up to 16
    /// ticks in a row of `Occupied`. About 800 fuel a tick, and the action's own.
    ///
    /// ```
    /// use orebit_sdk::prelude::*;
    ///
    /// async fn pace(bot: Robot) -> Result<(), Reason> {
    ///     bot.keep_trying(|| bot.go(Dir::East)).await?;
    ///     bot.keep_trying(|| bot.go(Dir::West)).await
    /// }
    /// ```
    pub async fn keep_trying<T>(
        &self,
        mut action: impl FnMut() -> Result<T, Reason>,
    ) -> Result<T, Reason> {
        let mut waited = 0;
        loop {
            match action() {
                Err(Reason::NoPoints) => waited = 0,
                // The rules name this reason first, when an attacker lacks the points too.
                Err(Reason::AlreadyAttacked) if self.points() < self.game.rules().attack_points => {
                    waited = 0
                }
                Err(Reason::Occupied) if waited < PATIENCE_TICKS => waited += 1,
                done => return done,
            }
            self.game.next_tick().await;
        }
    }

    /// Walks to a goal, by [`head_for`](Self::head_for) on each tick and at its cost.
    pub async fn walk_to(&self, goal: impl Into<Goal>) -> Result<(), Reason> {
        let goal = goal.into();
        self.keep_trying(|| self.head_for(goal)).await
    }

    /// Mines where it stands until it is full, or until no ore is left within reach. It fails
    /// with `NoOre` if there was none to begin with. About 2,500 fuel a tick.
    pub async fn mine_until_full(&self) -> Result<(), Reason> {
        self.mine_down_to(1).await
    }

    /// As [`mine_until_full`](Self::mine_until_full), but leaves tiles with under `least` ore,
    /// since each action takes only a share of what is there.
    pub async fn mine_down_to(&self, least: u32) -> Result<(), Reason> {
        let before = self.cargo();
        loop {
            match self.keep_trying(|| self.mine_nearby(least)).await {
                Ok(()) => {}
                Err(Reason::Full) => return Ok(()),
                Err(Reason::NoOre) if self.cargo() > before => return Ok(()),
                failed => return failed,
            }
        }
    }

    /// Takes its cargo to the nearest base, by [`deliver`](Self::deliver) on each tick and at its
    /// cost.
    pub async fn bank_cargo(&self) -> Result<(), Reason> {
        self.keep_trying(|| self.deliver()).await
    }
}
