//! Where the ore is, and what it costs to bring in.
//!
//! Every cost is *toil*: the action points that it takes to get [`LOT`] ore into the bank. Toil for
//! mining, for hauling and for walking simply adds up.

use orebit_sdk::prelude::*;

use crate::land::Land;
use crate::mirror::{Guess, Mirror};
use crate::style::Style;
use crate::worker::Worker;

pub const LOT: u32 = 10_000;

/// How often the veins are listed again, in ticks, and how often the hauls are measured.
const VEIN_TICKS: u64 = 10;
const HAUL_TICKS: u64 = 40;
/// A small fleet's picture changes fast, and is cheap to keep fresh.
const SMALL_FLEET: usize = 8;
/// The most tiles that hauls are known for, and the most veins kept. They bound the fuel.
const HAUL_TILES: u32 = 4600;
const MOST_VEINS: usize = 256;
const MOST_BAD_SITES: usize = 4;
/// A patch's side in tiles, and the patches on a side of their grid, which wraps on a larger map.
const PATCH_SIDE: i32 = 4;
const PATCHES: i32 = 32;
/// Ore this many steps nearer to its own bases than to any rival's is safe for now.
const SAFE_STEPS: u32 = 20;
/// How long rivals are taken to stay where they were seen.
const RIVAL_TICKS: u64 = 20;

/// A tile of ore, seen or guessed.
#[derive(Clone, Copy, Debug)]
pub struct Vein {
    pub at: IVec2,
    pub ore: u32,
    /// A loaded robot's points from beside it to the nearest base.
    pub haul: u32,
    /// The points that it takes to dig a way to it.
    pub burial: u32,
    /// For mining and hauling, but not for getting there.
    pub toil: u32,
}

/// A square of the map.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patch {
    /// The ore that is worth mining in it, and its richest vein.
    pub ore: u32,
    pub richest: Option<Vein>,
    /// What toil here counts for, in percent. Contested ore is taken first.
    pub weight: u32,
    /// How many of the fleet have chosen ore in it.
    pub workers: u32,
    /// How many rivals were last seen in it, and when.
    rivals: u32,
    rivals_tick: u64,
}

impl Patch {
    /// How many rivals have lately been in it.
    pub fn rivals(&self, tick: u64) -> u32 {
        if tick < self.rivals_tick + RIVAL_TICKS { self.rivals } else { 0 }
    }
}

#[derive(Debug)]
pub struct Survey {
    /// The best veins, least toil first.
    pub veins: Vec<Vein>,
    pub patches: Vec<Patch>,
    /// Where the rivals' bases were last seen.
    pub rival_bases: Vec<IVec2>,
    /// The latest places where an outpost could not be built.
    pub bad_sites: Vec<IVec2>,
    /// All the ore that is worth mining, seen and guessed.
    pub ore_left: i64,
    /// The toil of the fleet's latest choices, on average.
    pub usual_toil: u32,
    /// How many more robots may choose ore in this tick. It bounds the fuel.
    pub choices: usize,
    /// In the opening: the most ore that is still wanted from each robot, as soon as possible.
    pub quota: Option<u32>,
    land: Land,
    mirror: Mirror,
    hauls: Option<Field>,
    bases: usize,
    /// A robot's hold, and the toil of mining a tile with one ore in it.
    hold: u32,
    mining_toil: u32,
    next_veins: u64,
    next_hauls: u64,
}

fn patch_index(at: IVec2) -> usize {
    let patch = (at / PATCH_SIDE) & (PATCHES - 1);
    (patch.y * PATCHES + patch.x) as usize
}

impl Survey {
    pub fn new(game: &Game, land: Land) -> Self {
        let rules = game.rules();
        Self {
            veins: Vec::new(),
            patches: vec![Patch::default(); (PATCHES * PATCHES) as usize],
            // With two players, the homes face each other across the middle.
            rival_bases: game.bases().take(1).map(|home| game.size() - 1 - home.at()).collect(),
            bad_sites: Vec::new(),
            ore_left: 0,
            usual_toil: 500,
            choices: 0,
            quota: None,
            land,
            mirror: Mirror::new(game),
            hauls: None,
            bases: 0,
            hold: rules.kinds.iter().map(|kind| kind.cargo).find(|&cargo| cargo > 0).unwrap_or(1),
            // A tile yields less with each action, so a third is added.
            mining_toil: (rules.mine_points * rules.mine_divisor.min(1000)).max(1) * (LOT * 4 / 3),
            next_veins: 0,
            next_hauls: 0,
        }
    }

    /// Takes in what is new, and says whether the veins were listed afresh.
    pub fn update(&mut self, game: &Game, style: &Style, crew: &mut [Worker]) -> bool {
        self.mirror.look(game);
        self.quota = None;
        self.choices = 32 + crew.len() / 64;
        for rival in game.others().filter(|it| it.owner != Seat::LEVEL && !game.is_ally(it.owner)) {
            if !game.kind(rival.kind).banks {
                let patch = self.patch_mut(rival.at);
                let is_new = std::mem::replace(&mut patch.rivals_tick, game.tick()) != game.tick();
                patch.rivals = if is_new { 1 } else { patch.rivals + 1 };
            } else if !self.rival_bases.contains(&rival.at) {
                self.rival_bases.push(rival.at);
            }
        }
        let bases = game.bases().count();
        if std::mem::replace(&mut self.bases, bases) != bases {
            self.next_hauls = 0;
            self.refresh();
            crew.iter_mut().for_each(Worker::think_again);
        }
        let Some(first) = crew.first().filter(|_| game.tick() >= self.next_veins) else {
            return false;
        };
        let haste = if crew.len() <= SMALL_FLEET { 3 } else { 1 };
        if game.tick() >= self.next_hauls {
            let search = first.bot.search().loaded().unknown(1).effort(HAUL_TILES);
            self.hauls = Some(search.field(game.bases().map(|base| base.at())));
            self.next_hauls = game.tick() + HAUL_TICKS / haste;
        }
        self.rival_bases.retain(|&at| game.entity_at(at).is_some() || !game.sees(at));
        self.bad_sites.drain(..self.bad_sites.len().saturating_sub(MOST_BAD_SITES));
        self.list_veins(game, style);
        for at in crew.iter().filter_map(Worker::vein) {
            self.patch_mut(at).workers += 1;
        }
        self.next_veins = game.tick() + VEIN_TICKS / haste;
        true
    }

    /// Has the veins listed again on the next tick.
    pub fn refresh(&mut self) {
        self.next_veins = 0;
    }

    fn list_veins(&mut self, game: &Game, style: &Style) {
        for patch in &mut self.patches {
            *patch = Patch { ore: 0, richest: None, weight: 0, workers: 0, ..*patch };
        }
        self.veins.clear();
        self.ore_left = 0;
        let least = self.least();
        let bases: Vec<_> = game.bases().map(|base| base.at()).collect();
        let seen = game.tiles_with_ore(least).into_iter();
        let seen = seen.map(|(at, tile)| Guess { at, ore: tile.ore, tiles: 1 });
        let guessed = self.mirror.guesses(game, &self.land).into_iter();
        for Guess { at, ore, tiles } in seen.chain(guessed.filter(|guess| guess.ore >= least)) {
            let Some((haul, burial)) = self.way_home(game, at) else { continue };
            if self.patch(at).weight == 0 {
                let nearest = |bases: &[IVec2]| bases.iter().map(|base| base.steps_to(at)).min();
                let theirs = nearest(&self.rival_bases).unwrap_or(u32::MAX);
                let safety = theirs.saturating_sub(nearest(&bases).unwrap_or(0)).min(SAFE_STEPS);
                self.patch_mut(at).weight = 100 + style.contest * safety / SAFE_STEPS;
            }
            let vein = Vein { at, ore, haul, burial, toil: self.toil(at, ore, haul) };
            let worth_mining = (ore - least / 2).saturating_mul(tiles);
            let patch = self.patch_mut(at);
            patch.ore = patch.ore.saturating_add(worth_mining);
            if patch.richest.is_none_or(|richest| richest.ore < ore) {
                patch.richest = Some(vein);
            }
            self.ore_left += i64::from(worth_mining);
            self.veins.push(vein);
        }
        if self.veins.len() > MOST_VEINS {
            self.veins.select_nth_unstable_by_key(MOST_VEINS, |vein| vein.toil);
            self.veins.truncate(MOST_VEINS);
        }
        self.veins.sort_by_key(|vein| vein.toil);
    }

    /// The haul from a vein, and the digging that it takes to get to it.
    fn way_home(&self, game: &Game, vein: IVec2) -> Option<(u32, u32)> {
        let hauls = self.hauls.as_ref()?;
        let mut at = vein.step(hauls.downhill(vein)?);
        let cost = hauls.cost(at)?;
        let mut burial = 0;
        while let Some(rock) = game.tile(at).filter(|tile| tile.terrain() == Terrain::Rock) {
            burial += u32::from(rock.hardness) * game.rules().mine_points;
            at = at.step(hauls.downhill(at)?);
        }
        Some((cost.saturating_sub(burial), burial))
    }

    /// The toil of mining a tile and hauling its ore.
    pub fn toil(&self, at: IVec2, ore: u32, haul: u32) -> u32 {
        (self.mining(ore) + haul * LOT / self.hold) * self.patch(at).weight.max(100) / 100
    }

    /// The toil of mining alone. No tile gives more than a hold at once.
    pub fn mining(&self, ore: u32) -> u32 {
        self.mining_toil / ore.clamp(1, self.hold.saturating_mul(5))
    }

    /// The ore below which a tile is not worth a look.
    pub fn least(&self) -> u32 {
        (self.mining_toil / self.usual_toil.max(1) / 2).clamp(8, 200)
    }

    /// The ore that a robot has lately been earning in a tick.
    pub fn wage(&self) -> u32 {
        2 * LOT / self.usual_toil.max(1)
    }

    /// The ore in a tile, or if it is unseen what such a tile has on average.
    pub fn likely_ore(&self, game: &Game, at: IVec2) -> u32 {
        game.tile(at).map_or_else(|| self.land.grade(at, game.size()) / 4, |tile| tile.ore)
    }

    /// A loaded robot's points from a tile to the nearest base.
    pub fn haul(&self, at: IVec2) -> Option<u32> {
        self.hauls.as_ref()?.cost(at)
    }

    /// The base that is quickest to reach.
    pub fn base_for(&self, bot: &Robot) -> Option<Robot> {
        let end = self.hauls.as_ref().and_then(|hauls| hauls.path(bot.at()).last());
        let base = end.and_then(|at| bot.game().robot_at(at)).filter(|base| base.kind().banks);
        base.or_else(|| bot.nearest_base())
    }

    /// Whether a tile is out of the reach of the rivals' bases.
    pub fn is_clear_of_bases(&self, at: IVec2) -> bool {
        self.rival_bases.iter().all(|base| base.steps_to(at) > 1)
    }

    pub fn patch(&self, at: IVec2) -> &Patch {
        &self.patches[patch_index(at)]
    }

    pub fn patch_mut(&mut self, at: IVec2) -> &mut Patch {
        &mut self.patches[patch_index(at)]
    }
}
