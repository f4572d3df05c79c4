//! A pack of Orebit levels. From this folder:
//!
//! - `orebit run miner miner --level .` plays its first level;
//! - `orebit dev miner miner --level .` shows what each save changes;
//! - `orebit run --level . --map FILE` plays on a map of your own;
//! - `cargo test` runs the tests below;
//! - `cargo doc --open -p orebit-sdk` shows all that a level can do.

use orebit_sdk::glam::IVec2;
use orebit_sdk::level::*;

const BOT: KindId = KindId(0);
const BASE: KindId = KindId(1);

/// Try `--set goal=500`.
const GOAL: Setting<u32> = Setting::integer("goal", "The ore to bank.", 2000, 1..=4000);

/// `#` is wall, `%` rock, `*` rock with ore, and `$` ore on the floor.
const MAP: &str = "
    ####################
    #B.b..%%*$$*%%...$.#
    #b...%%**%%**%%....#
    #....%%**%%**%%...r#
    #.$...%%*$$*%%..r.R#
    ####################";

/// The level's memory. Its fields last for the match.
#[derive(Default)]
struct Rush {
    map: TextMap,
}

impl Level for Rush {
    fn spec() -> Spec<Self> {
        Spec::new("rush", "Be the first to bank the goal.")
            .players(1..=2)
            .setting(GOAL)
            .takes_map()
            .demo_bots(&["miner", "miner"])
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        let legend = Legend::default().entity('b', BOT, Seat(1)).home('B', BASE, Seat(1));
        let legend = match settings.players() {
            1 => legend.tile('r', Tile::FLOOR).tile('R', Tile::FLOOR),
            _ => legend.entity('r', BOT, Seat(2)).home('R', BASE, Seat(2)),
        };
        self.map = TextMap::parse(settings.map().unwrap_or(MAP), &legend)?;

        let mut bot = Kind::new("bot", 'b');
        bot.unit = true;
        bot.points = 2;
        bot.cargo = 1000;
        bot.allow(&[Op::Move, Op::Swap, Op::Mine, Op::Transfer]);
        let mut base = Kind::new("base", 'B');
        base.banks = true;

        let mut rules = Rules::default();
        // The second revision has teams, cover, statuses, values, looks and `resolve`.
        rules.revision = 2;
        rules.width = self.map.size().x as u32;
        rules.height = self.map.size().y as u32;
        rules.ticks = 300;
        rules.kinds = vec![bot, base];
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.map.build(world, IVec2::ZERO);
        world.environment.brief(&format!("Bank {} ore first.", world.settings.get(GOAL)));
    }

    fn animate(&mut self, world: &World) {
        let goal = i64::from(world.settings.get(GOAL));
        let there = world.players.seats().filter(|&seat| world.players.bank(seat) >= goal);
        match there.collect::<Vec<_>>()[..] {
            [] => {}
            [seat] => world.environment.end(Verdict::Won, Some(seat), "The goal is banked."),
            _ => world.environment.end(Verdict::Finished, None, "A dead heat."),
        }
    }

    fn finish(&mut self, world: &World) {
        if world.environment.ending() == Ending::TimeUp {
            world.environment.end(Verdict::Lost, None, "Time ran out.");
        }
    }

    /// What the level remembers beyond `configure`, for the test of determinism: so far, nothing.
    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }
}

// List more levels here, and choose one with `--level .:NAME`.
orebit_sdk::export_levels!(Rush);

#[cfg(test)]
mod tests {
    use orebit_harness::Playtest;
    use orebit_sdk::{Bot, Game, Params};

    use super::*;

    /// A bot that shows the level can be won.
    struct Solution;

    impl Bot for Solution {
        fn new(_: &Game, _: &mut Params) -> Self {
            Self
        }

        fn tick(&mut self, game: &Game) {
            for bot in game.bots() {
                if bot.cargo() >= 400 { bot.deliver() } else { bot.gather(20) }.ok();
            }
        }

        fn save(&self) -> Option<Vec<u8>> {
            Some(Vec::new())
        }

        fn restore(_: &Game, _: &[u8]) -> Result<Self, String> {
            Ok(Self)
        }
    }

    fn verdict(playtest: Playtest) -> Verdict {
        playtest.start().run_to_end().outcome.unwrap().verdict
    }

    #[test]
    fn mining_wins_and_waiting_loses() {
        assert_eq!(verdict(Playtest::new(link).bot::<Solution>()), Verdict::Won);
        assert_eq!(verdict(Playtest::new(link).idle_player()), Verdict::Lost);
    }

    /// A replay, a second run and a restored match all go as the match did.
    #[test]
    fn the_level_is_deterministic() {
        Playtest::new(link).bot::<Solution>().bot::<Solution>().assert_deterministic(10);
    }
}
