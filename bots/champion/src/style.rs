//! The numbers that `orebit tune` can search. Those of the opening are in `opening.rs`.

use orebit_sdk::prelude::*;

/// Each field is a parameter of the same name.
#[derive(Debug)]
pub struct Style {
    /// The share of a full hold, in percent, at which a robot goes to bank it.
    pub full: u32,
    /// The share of a tile's ore, in percent, at which its miner looks for a better one.
    pub leave: u32,
    /// The share of a walk to another base's ground, in percent, that the first load there must pay.
    pub migrate: u32,
    /// The action points that each robot already working a patch adds to a walk there.
    pub crowd: u32,
    /// How much dearer ore counts, in percent, where no rival will take it soon.
    pub contest: u32,
    /// How much dearer than the fleet's usual ore, in percent, the rest of a load may be.
    pub top_up: u32,

    /// The most robots that it builds up to.
    pub fleet: u32,
    /// The share of today's wage, in percent, that a new robot is expected to add for good.
    pub hire: u32,
    /// The share of an even part of the ore left, in percent, that a new robot may cost.
    pub share: u32,
    /// How many robots a drill is worth, in percent.
    pub drill: u32,

    /// The most outposts that it has at once.
    pub outposts: u32,
    /// How many robots it wants for each base before it builds another.
    pub staff: u32,
    /// The share of the hauling that an outpost could save, in percent, that it counts on.
    pub expand: u32,

    /// What harm to a rival is worth against its own ore, in percent. With 0 it only hits back.
    pub temper: u32,
    /// The health that hunters need for each 100 of their prey's and its friends'.
    pub odds: u32,
    /// How many steps away a robot joins a hunt.
    pub reach: u32,
    /// The health at which a robot keeps out of fights.
    pub reserve: u32,
    /// The health of the rivals round a robot, for each 100 of its friends', that it stands up to.
    pub nerve: u32,
    /// The action points that it would pay to keep from each rival that outnumbers it in a patch.
    pub fear: u32,
    /// What a rival's outpost is worth, in percent of the price of one.
    pub raze: u32,
    /// The same for a rival's robot. It is worth less where the dead come back.
    pub slay: u32,
    /// How much a prey's friends still count when it is all but dead: in full with a large number,
    /// and not at all with 0.
    pub swift: u32,
    /// The health at which a rival is struck by whoever is beside it.
    pub finish: u32,

    /// The share of the fleet, in percent, that goes to meet a strike.
    pub party: u32,
    /// How many ticks before a strike the party means to be there.
    pub early: u32,
}

impl Style {
    /// Reads the parameters. The first default of each is for `mining`, and the second for a level
    /// with strikes.
    pub fn new(params: &mut Params, has_strikes: bool) -> Self {
        let mut get = |name, [mining, expedition]: [u32; 2], most| {
            params.get_in(name, if has_strikes { expedition } else { mining }, 0..=most)
        };
        Self {
            full: get("full", [91, 96], 100),
            leave: get("leave", [35, 38], 90),
            migrate: get("migrate", [100, 115], 200),
            crowd: get("crowd", [2, 3], 100),
            contest: get("contest", [55, 22], 500),
            top_up: get("top_up", [83, 101], 1000),
            fleet: get("fleet", [90, 90], 1_000_000),
            hire: get("hire", [60, 75], 1000),
            share: get("share", [130, 80], 1000),
            drill: get("drill", [170, 126], 1000),
            outposts: get("outposts", [12, 12], 1000),
            staff: get("staff", [5, 6], 1000),
            expand: get("expand", [14, 60], 1000),
            temper: get("temper", [107, 80], 10_000),
            odds: get("odds", [65, 25], 10_000),
            reach: get("reach", [3, 2], 12),
            reserve: get("reserve", [29, 2], 100),
            nerve: get("nerve", [500, 300], 100_000),
            fear: get("fear", [2, 0], 1000),
            raze: get("raze", [70, 55], 10_000),
            slay: get("slay", [100, 65], 10_000),
            swift: get("swift", [161, 275], 10_000),
            finish: get("finish", [98, 98], 1000),
            party: get("party", [50, 64], 100),
            early: get("early", [4, 1], 100),
        }
    }
}
