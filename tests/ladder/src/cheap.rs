//! Strategies that take little thought, and would make the game dull if they won.
//!
//! The blocker and the rusher have the foreman's economy behind them, so that they lose on their
//! merits. The chain and the turtle are economies themselves.

use orebit_crew::Crew;
use orebit_sdk::prelude::*;

/// The least ore that makes a tile worth mining.
const LEAST: u32 = 80;

fn home(game: &Game) -> Option<IVec2> {
    game.bases().next().map(|base| base.at())
}

/// In a match of two, the homes face each other across the middle.
fn rival_home(game: &Game) -> Option<IVec2> {
    Some(game.size() - 1 - home(game)?)
}

fn is_loaded(bot: &Robot) -> bool {
    bot.room() < 50 || bot.cargo() > 0 && bot.game().ticks_left() < 50
}

fn mine(bot: &Robot) {
    if is_loaded(bot) { bot.deliver() } else { bot.gather(LEAST) }.ok();
}

fn strike(bot: &Robot) -> bool {
    let near = bot.game().enemies().filter(|enemy| bot.can_reach(enemy));
    near.min_by_key(|enemy| enemy.health).is_some_and(|enemy| bot.attack(&enemy).is_ok())
}

fn hire(game: &Game, most: usize) {
    if game.bots().count() < most && game.ticks_left() > 200 {
        for base in game.bases() {
            base.blueprint().map(|kind| base.build(kind));
        }
    }
}

/// Keeps up to `size` bots on a job, as long as `keep` others are left to mine.
struct Squad {
    members: Vec<Robot>,
    size: usize,
    keep: usize,
}

impl Squad {
    fn new(params: &mut Params, size: usize, keep: usize) -> Self {
        Self {
            members: Vec::new(),
            size: params.get("squad", size),
            keep: params.get("keep", keep),
        }
    }

    /// Fills the squad, and gives the other bots.
    fn muster(&mut self, game: &Game) -> Vec<Robot> {
        self.members.retain(Robot::is_alive);
        let mut rest: Vec<_> = game.bots().filter(|bot| !self.members.contains(bot)).collect();
        while self.members.len() < self.size && rest.len() > self.keep {
            let Some(empty) = rest.iter().position(|bot| bot.cargo() == 0) else { break };
            rest[empty].claim(None);
            self.members.push(rest.remove(empty));
        }
        rest
    }
}

/// Walls the rival's home in, just outside its aura, and strikes whoever comes near.
pub struct Blocker {
    crew: Crew,
    squad: Squad,
}

impl Bot for Blocker {
    fn new(_: &Game, params: &mut Params) -> Self {
        Self { crew: Crew::new(params), squad: Squad::new(params, 8, 6) }
    }

    fn tick(&mut self, game: &Game) {
        let Some(target) = rival_home(game) else { return };
        self.crew.look(game);
        self.squad.muster(game);
        let ring = [(1, 1), (-1, -1), (1, -1), (-1, 1), (2, 0), (-2, 0), (0, 2), (0, -2)];
        for (bot, offset) in self.squad.members.iter().zip(ring.into_iter().cycle()) {
            strike(bot);
            bot.head_for(target + IVec2::from(offset)).ok();
        }
        self.crew.work(game, &self.squad.members);
    }
}

/// Sends its first bots straight at the rival's, and takes up mining later.
pub struct Rusher {
    crew: Crew,
    squad: Squad,
    /// The tick after which the squad goes back to mining.
    until: u64,
}

impl Bot for Rusher {
    fn new(_: &Game, params: &mut Params) -> Self {
        Self {
            crew: Crew::new(params),
            squad: Squad::new(params, 3, 0),
            until: params.get("until", 120),
        }
    }

    fn tick(&mut self, game: &Game) {
        let Some(target) = rival_home(game) else { return };
        if game.tick() > self.until {
            self.squad.members.clear();
            self.squad.size = 0;
        }
        self.crew.look(game);
        self.squad.muster(game);
        // All go for one victim, which is what wins an even fight.
        let lead = self.squad.members.first().map_or(target, Robot::at);
        let rivals = game.enemies().filter(|enemy| game.kind(enemy.kind).unit);
        let victim = rivals.min_by_key(|enemy| enemy.at.steps_to(lead));
        for bot in &self.squad.members {
            strike(bot);
            let goal = victim.map_or(Goal::near(target, 3), |enemy| beside(enemy.at));
            bot.head_for(goal).ok();
        }
        self.crew.work(game, &self.squad.members);
    }
}

/// Lines bots up from its home towards the middle, and passes ore down the line by hand.
pub struct Chain {
    squad: Squad,
    line: Vec<IVec2>,
}

impl Bot for Chain {
    fn new(_: &Game, params: &mut Params) -> Self {
        Self { squad: Squad::new(params, 24, 10), line: Vec::new() }
    }

    fn tick(&mut self, game: &Game) {
        let Some(base) = game.bases().next() else { return };
        let miners = self.squad.muster(game);
        if let Some(bot) = self.squad.members.first().filter(|_| self.line.is_empty()) {
            let middle = Goal::near(game.size() / 2, 4);
            self.line = bot.search().from(base.at()).path_to(middle).unwrap_or_default();
        }
        self.line.retain(|&at| game.tile(at) != Some(Tile::WALL));
        // From the base outwards, so that each link has made room before the next hands on.
        let (mut end, mut whole) = (base, true);
        for (bot, &post) in self.squad.members.iter().zip(&self.line) {
            strike(bot);
            whole &= bot.head_for(post).is_ok() && bot.at().steps_to(end.at()) == 1;
            if whole {
                bot.transfer(&end, bot.cargo()).ok();
                end = bot.clone();
            }
        }
        for bot in miners.iter().filter(|bot| !strike(bot)) {
            let nearer = |base: Robot| end.at().steps_to(bot.at()) < base.at().steps_to(bot.at());
            if is_loaded(bot) && bot.nearest_base().is_some_and(nearer) {
                bot.head_for(beside(end.at())).and_then(|()| bot.transfer(&end, bot.cargo())).ok();
            } else {
                mine(bot);
            }
        }
        hire(game, 40);
    }
}

/// Stays near home with a small fleet, strikes whatever comes, and spends next to nothing.
pub struct Turtle {
    reach: u32,
}

impl Bot for Turtle {
    fn new(_: &Game, params: &mut Params) -> Self {
        Self { reach: params.get("reach", 24) }
    }

    fn tick(&mut self, game: &Game) {
        let Some(home) = home(game) else { return };
        for bot in game.bots().filter(|bot| !strike(bot)) {
            let wanted = |at: IVec2| game.tile(at).is_none_or(|tile| tile.ore >= LEAST / 2);
            let suits =
                |at: IVec2| wanted(at) && at.steps_to(home) <= self.reach && !bot.is_taken(at);
            let look = || Some(bot.search().effort(900).nearest(|tile| suits(tile.at))?.at);
            // With nothing left to find, looking on every tick would only burn fuel.
            let vein = bot.claimed().filter(|&at| wanted(at));
            let vein = vein.or_else(|| if game.tick().is_multiple_of(2) { look() } else { None });
            match vein {
                _ if is_loaded(&bot) => bot.deliver(),
                Some(vein) => {
                    bot.claim(vein);
                    bot.head_for(beside(vein)).and_then(|()| bot.mine(vein))
                }
                None => Ok(()),
            }
            .ok();
        }
        hire(game, 10);
    }
}
