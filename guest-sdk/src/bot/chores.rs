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
/// How many steps away ore must be, for such a search to be worth making.
const NEAR_STEPS: i32 = 4;
/// How many points past the first ore it looks for better.
const FURTHER_POINTS: u32 = 2;
/// How many rows of the map can be read for the fuel of searching one tile.
const ROWS_PER_TILE: u32 = 2;
/// How many places an explorer tries at each of a series of doubling distances.
const PROBES: u32 = 24;
/// How many ticks in a row a task waits for a taken tile.
const PATIENCE_TICKS: u32 = 16;

/// The ore that a robot is after.
#[derive(Clone, Copy)]
struct Appetite {
    least: u32,
    room: u32,
}

impl Appetite {
    /// What a walk is taken to cost beyond its steps, so that the nearest ore does not always win.
    const SETTLING_POINTS: u32 = 8;

    #[inline(always)]
    fn suits(self, spot: &KnownTile) -> bool {
        let rich = spot.tile.ore >= self.least;
        rich && spot.claims == 0 && !spot.fixed && spot.tile.terrain != Terrain::Wall as u8
    }

    #[inline(always)]
    fn worth(self, ore: u32, points: u32) -> u64 {
        (u64::from(ore.min(self.room)) << 32) / u64::from(points + Self::SETTLING_POINTS)
    }

    /// With less ore than this, a tile at so many points is too poor, or has less than that worth.
    #[inline(always)]
    fn ore_worth(self, worth: u64, points: u32) -> u32 {
        // An overflow can only make it lower.
        let ore = worth.wrapping_mul((points + Self::SETTLING_POINTS).into()) >> 32;
        self.least.max(ore as u32)
    }
}

impl Robot {
    /// Chooses a remembered tile with at least `least` ore that no ally has claimed, weighing ore
    /// against the walk, and claims it. It keeps to its claim while that much is left, for a few
    /// dozen fuel. Choosing anew is at most a [`Search`](crate::Search) of 96 tiles and, if none of
    /// them will do, about 50 fuel for each remembered tile with ore.
    pub fn find_ore(&self, least: u32) -> Option<IVec2> {
        let least = least.max(1);
        if let Some(at) = self.claimed().filter(|&at| self.game.ore(at) >= least) {
            return Some(at);
        }
        self.choose_ore(least, false)
    }

    /// A robot that `is_setting_out` keeps the way that a search found, which spares it another.
    #[inline(never)]
    fn choose_ore(&self, least: u32, is_setting_out: bool) -> Option<IVec2> {
        // Ore past what it can carry is no reason to walk farther.
        let wants = Appetite { least, room: self.room().max(least) };
        let richest = self.richest_near(wants);
        let searched = || {
            let vein = self.search_for_ore(wants, richest)?;
            if is_setting_out {
                self.keep_searched_way(vein);
            }
            Some(vein)
        };
        let near = (richest > 0).then(|| self.ore_in_reach(wants, richest).or_else(searched));
        let vein = near.flatten().or_else(|| self.recall_ore(wants))?;
        self.claim(vein);
        Some(vein)
    }

    /// The most ore that suits in a tile close by, or 0. It says whether a search is worth making,
    /// and at what cost that can no longer do better.
    fn richest_near(&self, wants: Appetite) -> u32 {
        let mut richest = 0;
        let board = self.game.board();
        board.veins.each_near(&board.map, self.at(), NEAR_STEPS, |spot| {
            if wants.suits(spot) {
                richest = spot.tile.ore.max(richest);
            }
        });
        richest
    }

    /// The best ore beside the robot, unless it is under half the richest close by.
    fn ore_in_reach(&self, wants: Appetite, richest: u32) -> Option<IVec2> {
        let around = self.game.rng().dirs().map(|dir| self.at().step(dir));
        let board = self.game.board();
        let ore = |at| Some((board.map.get(at).filter(|spot| wants.suits(spot))?.tile.ore, at));
        let (ore, at) = around.into_iter().filter_map(ore).max_by_key(|&(ore, _)| ore)?;
        (ore >= richest.min(wants.room) / 2).then_some(at)
    }

    /// The best ore that a short search comes to.
    fn search_for_ore(&self, wants: Appetite, richest: u32) -> Option<IVec2> {
        let mut most = 0;
        let mut best = None;
        let mut farthest = u32::MAX;
        self.search().effort(NEAR_TILES).each(|tile| {
            let worth =
                if tile.ore() >= wants.least { wants.worth(tile.ore(), tile.cost) } else { 0 };
            if worth > most && !self.is_taken(tile.at) {
                most = worth;
                best = Some(tile.at);
                farthest = farthest.min(tile.cost + FURTHER_POINTS);
            }
            let may_improve = tile.cost < farthest && wants.worth(richest, tile.cost) > most;
            if may_improve { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        best
    }

    /// The best ore on the whole remembered map, as though the ground were open.
    fn recall_ore(&self, wants: Appetite) -> Option<IVec2> {
        let here = self.at();
        let step = self.step_points();
        let mut rng = self.game.rng();
        let mut most = 0;
        let mut best = None;
        let mut rows_read = 0;
        let board = self.game.board();
        for row in board.veins.rows(&board.map) {
            rows_read += 1;
            let needed = wants.ore_worth(most, row.steps_from(here) * step);
            if needed > wants.room {
                continue;
            }
            row.each(|at, spot| {
                if spot.tile.ore >= needed {
                    let steps = (here - at).abs().element_sum() as u32;
                    let worth = wants.worth(spot.tile.ore, steps * step);
                    if worth >= most && wants.suits(spot) {
                        most = worth;
                        best = best.max(Some((worth, rng.next_u64(), at.to_array())));
                    }
                }
            });
        }
        self.game.count_searched(rows_read / ROWS_PER_TILE);
        best.map(|(_, _, at)| at.into())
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
        let tired = self.search().effort(NEAR_TILES).flood(|tile| {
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
    /// It mines only once, so for a robot that has points for more, call it again while it succeeds.
    pub fn gather(&self, least: u32) -> Result<(), Reason> {
        ensure(!self.is_full(), Reason::Full)?;
        let vein = match self.claimed().map(|at| (at, self.game.tile(at))) {
            Some((vein, Some(tile))) if tile.ore >= least.max(1) => vein,
            // An explorer looks for ore again only when it has seen what it set out to see.
            Some((_, None)) if least > 0 => return self.explore(),
            _ => {
                self.game.may_search()?;
                let Some(vein) = self.choose_ore(least.max(1), true) else { return self.explore() };
                vein
            }
        };
        self.head_for(beside(vein))?;
        self.mine(vein)
    }

    /// Spends this tick on taking its cargo to the nearest base, and succeeds once that is
    /// banked. It gives up its claim, and costs what [`head_for`](Self::head_for) does.
    pub fn deliver(&self) -> Result<(), Reason> {
        ensure(self.cargo() > 0, Reason::NoOre)?;
        self.claim(None);
        // A way round can lead nearer to another base, and turning to that could go on for ever.
        let is_base = |at: &IVec2| self.game.board().base_places().any(|base| base == *at);
        let bound_for = self.bound_for().map(|goal| goal.at).filter(is_base);
        let place = bound_for.or_else(|| self.nearest_base().map(|base| base.at()));
        let place = place.ok_or(Reason::NoTarget)?;
        self.head_for(beside(place))?;
        let base = self.game.robot_at(place).or_else(|| self.nearest_base());
        let base = base.ok_or(Reason::NoTarget)?;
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
