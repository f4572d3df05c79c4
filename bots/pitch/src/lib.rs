//! A game of `flags`, as a bot reads it. The level names all that is its own, so nothing here
//! depends on the order of its rules.

use orebit_sdk::abi::{StatusId, ValueId, VerbId};
use orebit_sdk::prelude::*;

/// The ids of what `flags` adds to the core, as one team sees them.
#[derive(Clone, Copy, Debug)]
pub struct Pitch {
    /// The verb that puts a rival out.
    pub tag: VerbId,
    /// The verb that holds rivals still.
    pub stun: VerbId,
    /// The status of a runner with a flag.
    pub carrying: StatusId,
    /// The status of a runner that cannot act.
    pub stunned: StatusId,
    /// The status of a runner that cannot stun.
    pub reloading: StatusId,
    /// Where the team's stand is.
    pub home: IVec2,
    own_flag: [ValueId; 2],
    rival_flag: [ValueId; 2],
    /// The tag of the floor of the team's half, and of the rivals'.
    halves: [u16; 2],
}

impl Pitch {
    /// Reads the rules, unless they are another game's.
    pub fn read(game: &Game) -> Option<Self> {
        let rules = game.rules();
        let team = usize::from(game.team()?.0);
        let names = [&rules.teams.get(team)?.name, &rules.teams.get(team ^ 1)?.name];
        let flag = |name| {
            let [x, y] = ["x", "y"].map(|axis| rules.value_named(&format!("{name}-flag-{axis}")));
            Some([x?, y?])
        };
        let half = |name| {
            let name = format!("{name}-half");
            rules.tile_tags.iter().find(|tag| tag.name == name).map(|tag| tag.tag as u16)
        };
        let stand = rules.kind_named("stand")?;
        let mut own = game.fleet().map(|robot| robot.entity()).chain(game.allies());
        Some(Self {
            tag: rules.verb_named("tag")?,
            stun: rules.verb_named("stun")?,
            carrying: rules.status_named("carrying")?,
            stunned: rules.status_named("stunned")?,
            reloading: rules.status_named("reloading")?,
            home: own.find(|entity| entity.kind == stand)?.at,
            own_flag: flag(names[0])?,
            rival_flag: flag(names[1])?,
            halves: [half(names[0])?, half(names[1])?],
        })
    }

    /// Where the team's own flag is.
    pub fn own_flag(&self, game: &Game) -> IVec2 {
        place(game, self.own_flag)
    }

    /// Where the flag that the team wants is.
    pub fn rival_flag(&self, game: &Game) -> IVec2 {
        place(game, self.rival_flag)
    }

    /// Whether a tile is known to be on the team's half, where its runners can tag.
    pub fn is_own_half(&self, game: &Game, at: IVec2) -> bool {
        game.tile(at).is_some_and(|tile| tile.tag == self.halves[0])
    }

    /// Whether a tile is known to be on the rivals' half, where its runners can be tagged.
    pub fn is_rival_half(&self, game: &Game, at: IVec2) -> bool {
        game.tile(at).is_some_and(|tile| tile.tag == self.halves[1])
    }
}

fn place(game: &Game, [x, y]: [ValueId; 2]) -> IVec2 {
    ivec2(game.value(x) as i32, game.value(y) as i32)
}
