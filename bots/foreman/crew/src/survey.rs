//! What the whole crew knows: where the ore is, how far it is from a base, and who is hostile.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use orebit_sdk::prelude::*;

/// How often the list of veins is made again, in ticks, and how often the distances are.
const VEIN_TICKS: u64 = 10;
const FIELD_TICKS: u64 = 48;
/// The most tiles that distances are known for, and the most veins kept. They bound the fuel.
const FIELD_TILES: u32 = 4096;
const MOST_VEINS: usize = 320;
/// Ground never seen is sampled on a lattice with this spacing, up to so far from a base.
const LATTICE: i32 = 8;
const LATTICE_REACH: i32 = 40;
/// About how many tiles of ore one sample stands for.
const TILES_PER_SAMPLE: u32 = 10;
/// How long an attacker counts as hostile. Longer feuds turn every chance meeting into a fight.
const GRUDGE_TICKS: u64 = 6;

/// A tile of ore, or a guess at ground never seen.
#[derive(Clone, Copy, Debug)]
pub struct Vein {
    pub at: IVec2,
    pub ore: u32,
    /// The action points from the nearest base.
    pub haul: u32,
    pub guessed: bool,
}

impl Vein {
    /// The ore that it stands for.
    pub fn bulk(&self) -> u32 {
        self.ore.saturating_mul(if self.guessed { TILES_PER_SAMPLE } else { 1 })
    }
}

#[derive(Debug)]
pub struct Survey {
    pub veins: Vec<Vein>,
    /// Where rivals' bases were last seen.
    pub rival_bases: Vec<IVec2>,
    bases: Vec<Robot>,
    hauls: Option<Field>,
    next_veins: u64,
    next_field: u64,
    /// How many more bots may choose a vein in this tick. It bounds the fuel.
    choices: usize,
    ore_left: i64,
    /// In sixteenths of an ore a tick.
    wage: u32,
    /// Who has hurt one of the fleet, and until which tick that is held against it.
    grudges: BTreeMap<EntityId, u64>,
}

impl Survey {
    pub fn new() -> Self {
        Self {
            veins: Vec::new(),
            rival_bases: Vec::new(),
            bases: Vec::new(),
            hauls: None,
            next_veins: 0,
            next_field: 0,
            choices: 0,
            ore_left: 0,
            wage: 20 * 16,
            grudges: BTreeMap::new(),
        }
    }

    /// Says whether the veins were listed afresh.
    pub fn update(&mut self, game: &Game) -> bool {
        self.watch_rivals(game);
        self.choices = 24 + game.bots().count() / 8;
        if game.bases().count() != self.bases.len() {
            self.next_field = 0;
            self.next_veins = 0;
        }
        if game.tick() < self.next_veins {
            return false;
        }
        self.bases = game.bases().collect();
        if let Some(bot) = game.bots().next().filter(|_| game.tick() >= self.next_field) {
            let search = bot.search().unloaded().unknown(2).effort(FIELD_TILES);
            self.hauls = Some(search.field(self.bases.iter().map(Robot::at)));
            self.next_field = game.tick() + FIELD_TICKS;
        }
        self.list_veins(game);
        self.next_veins = game.tick() + VEIN_TICKS;
        true
    }

    fn watch_rivals(&mut self, game: &Game) {
        self.grudges.retain(|_, until| *until > game.tick());
        game.observe(|seen| {
            let damage = seen.events.iter().filter(|e| e.kind() == Some(EventKind::Damaged));
            let attackers = damage.filter(|e| e.owner == game.seat()).map(|e| e.other);
            self.grudges.extend(attackers.map(|id| (id, game.tick() + GRUDGE_TICKS)));
        });
        self.rival_bases.retain(|&at| !game.sees(at));
        let bases = game.others().filter(|other| game.kind(other.kind).banks);
        self.rival_bases.extend(bases.map(|base| base.at));
    }

    fn list_veins(&mut self, game: &Game) {
        let seen = game.tiles_with_ore(12).into_iter().map(|(at, tile)| (at, tile.ore, false));
        let guesses = self.samples(game).into_iter().map(|at| (at, guess(game, at), true));
        let safe = |at: IVec2| self.rival_bases.iter().all(|base| base.steps_to(at) > 1);
        let mut veins: Vec<_> = (seen.chain(guesses))
            .filter(|&(at, ..)| safe(at))
            .filter_map(|(at, ore, guessed)| Some(Vein { at, ore, haul: self.haul(at)?, guessed }))
            .collect();
        self.ore_left = veins.iter().map(|vein| i64::from(vein.bulk())).sum();
        veins.sort_by_cached_key(|vein| {
            Reverse(u64::from(vein.ore) * 64 / u64::from(vein.haul + 24))
        });
        veins.truncate(MOST_VEINS);
        self.veins = veins;
    }

    /// The unseen points of a lattice that looks the same from every seat, in a random order.
    fn samples(&self, game: &Game) -> Vec<IVec2> {
        let on_lattice =
            |x: i32, side: i32| (2 * x - (side - 1)).abs() / 2 % LATTICE == LATTICE / 2;
        let axis = |centre: i32, side: i32| {
            let near = (centre - LATTICE_REACH).max(0)..(centre + LATTICE_REACH + 1).min(side);
            near.filter(|&x| on_lattice(x, side)).collect::<Vec<_>>()
        };
        let mut points = BTreeSet::new();
        for base in &self.bases {
            let columns = axis(base.at().x, game.size().x);
            for y in axis(base.at().y, game.size().y) {
                let unseen = columns.iter().filter(|&&x| game.tile(ivec2(x, y)).is_none());
                points.extend(unseen.map(|&x| (x, y)));
            }
        }
        let mut points: Vec<_> = points.into_iter().map(IVec2::from).collect();
        game.rng().shuffle(&mut points);
        points
    }

    /// The action points from the nearest base to a tile.
    pub fn haul(&self, at: IVec2) -> Option<u32> {
        self.hauls.as_ref()?.cost(at)
    }

    pub fn may_choose(&self) -> bool {
        self.choices > 0
    }

    /// Chooses the unclaimed vein that earns a bot the most for its time.
    pub fn choose(&mut self, bot: &Robot) -> Option<Vein> {
        let game = bot.game();
        let here = bot.at();
        let room = u64::from(bot.room());
        let capacity = u64::from(bot.kind().cargo.max(1));
        let step = u64::from(bot.step_points());
        let haul_here = self.haul(here).unwrap_or(0);
        let least = self.least();
        let divisor = u64::from(game.rules().mine_divisor);
        // Time is counted in sixteenths of a tick, so the result is in the wage's units. A point
        // takes 8, but walks are rarely straight, and a haul is there and back.
        let rate = |vein: &Vein, ore: u32| {
            let ore = u64::from(ore);
            let take = (ore - (ore / 2).min(least.into())).min(room);
            let steps = here.steps_to(vein.at).max(vein.haul.abs_diff(haul_here));
            let walk = 11 * step * u64::from(steps.saturating_sub(1));
            let mine = 16 * divisor * take / (ore - take / 2).max(1);
            let haul = 24 * u64::from(vein.haul) * take / capacity;
            (256 * take / (walk + mine + haul + 8)) as u32
        };
        self.choices = self.choices.saturating_sub(1);
        let mut best = None;
        let mut most = 0;
        for vein in &self.veins {
            // Ore seldom grows, so the listed amount rules most veins out, with no look at the map.
            let walk = 11 * u64::from(here.steps_to(vein.at).saturating_sub(1));
            let hopeless = 256 * room.min(vein.ore.into()) <= u64::from(most) * (walk + 8);
            if hopeless || rate(vein, vein.ore) <= most || bot.is_taken(vein.at) {
                continue;
            }
            let ore = match game.tile(vein.at) {
                Some(tile) => tile.ore,
                None => vein.ore,
            };
            let now = rate(vein, ore);
            if now > most {
                best = Some(Vein { ore, ..*vein });
                most = now;
            }
        }
        self.wage = (self.wage * 15 + most) / 16;
        best
    }

    pub fn wage(&self) -> u32 {
        self.wage / 16
    }

    /// The ore below which a tile yields less than a bot could earn elsewhere.
    pub fn least(&self) -> u32 {
        (self.wage * 7 / 32).max(8)
    }

    /// The ore within reach, seen and guessed.
    pub fn ore_left(&self) -> i64 {
        self.ore_left
    }

    pub fn is_hostile(&self, other: &Entity) -> bool {
        other.owner == Seat::LEVEL || self.grudges.contains_key(&other.id)
    }

    /// The base nearest to the best vein.
    pub fn busiest_base(&self) -> Option<&Robot> {
        let best = self.veins.first().map(|vein| vein.at);
        self.bases.iter().min_by_key(|base| best.map(|at| base.at().steps_to(at)))
    }
}

/// The ore to expect in unseen ground, going by the briefing: the middle is rich.
fn guess(game: &Game, at: IVec2) -> u32 {
    let side = game.size().max_element();
    let depth = (100 - (2 * at + 1 - game.size()).abs().element_sum() * 75 / side).max(0) as u32;
    100 + depth * depth / 8
}
