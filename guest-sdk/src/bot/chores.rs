//! A miner's everyday jobs: one tick's worth at a time, or awaited to their end.

use std::ops::ControlFlow;

use glam::IVec2;
use orebit_abi::{Op, Reason, Terrain};

use super::actions::ensure;
use super::{Goal, Reached, Robot, beside};
use crate::Place;

/// How many more tiles the search for ore visits once it has found some.
const SECOND_LOOK_TILES: u32 = 120;
/// The most tiles that it visits in all.
const ORE_EFFORT: u32 = 2048;
/// How many ticks in a row a task waits for a taken tile.
const PATIENCE_TICKS: u32 = 16;

impl Robot {
    /// Chooses a remembered tile with at least `least` ore that no ally has claimed, weighing ore
    /// against the walk, and claims it. It keeps to its claim while that much is left, for a few
    /// dozen fuel. Choosing anew is a [`Search`](crate::Search) of at most 2,048 tiles.
    pub fn find_ore(&self, least: u32) -> Option<IVec2> {
        let least = least.max(1);
        if let Some(at) = self.claimed().filter(|&at| self.game.ore(at) >= least) {
            return Some(at);
        }
        let (mut best, mut most, mut looks) = (None, 0, 0);
        self.search().unknown(None).effort(ORE_EFFORT).each(|tile| {
            if tile.ore() >= least && !self.is_taken(tile.at) {
                let worth = (u64::from(tile.ore()) << 32) / u64::from(tile.cost + 8);
                if worth > most {
                    (best, most) = (Some(tile.at), worth);
                }
            }
            looks += u32::from(best.is_some());
            if looks > SECOND_LOOK_TILES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        if best.is_some() {
            self.claim(best);
        }
        best
    }

    /// Mines the richest tile underfoot or beside it, if that has at least `least` ore, and fails
    /// with `NoOre` if not. About 900 fuel.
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

    /// Spends this tick on heading for the nearest tile never seen, which it claims. It fails with
    /// `Blocked` when there is none to reach. Each new tile costs a [`Search`](crate::Search).
    pub fn explore(&self) -> Result<(), Reason> {
        self.ready(Op::Move, self.step_points())?;
        let unseen = |tile: Reached| tile.tile.is_none() && !self.is_taken(tile.at);
        let target = self.unseen_claim().or_else(|| Some(self.search().nearest(unseen)?.at));
        self.claim(target);
        self.head_for(target.ok_or(Reason::Blocked)?)
    }

    fn unseen_claim(&self) -> Option<IVec2> {
        self.claimed().filter(|&at| self.game.tile(at).is_none())
    }

    /// Spends this tick on getting ore from tiles with at least `least`: it mines the one that
    /// [`find_ore`](Self::find_ore) chose, or heads for it, or [`explore`](Self::explore)s if
    /// there is none, and costs what those do. It succeeds on a tick in which it mines its tile.
    pub fn gather(&self, least: u32) -> Result<(), Reason> {
        ensure(!self.is_full(), Reason::Full)?;
        // An explorer looks for ore again only when it has seen what it set out to see.
        let vein = if self.unseen_claim().is_some() { None } else { self.find_ore(least) };
        let result = match vein {
            Some(vein) => self.head_for(beside(vein)).and_then(|()| self.mine(vein)),
            None => self.explore(),
        };
        if result == Err(Reason::Blocked) {
            self.claim(None);
        }
        result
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
    /// ticks in a row of `Occupied`. About 400 fuel a tick, and the action's own.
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
    /// with `NoOre` if there was none to begin with. About 1,300 fuel a tick.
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
