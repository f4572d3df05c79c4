//! An Orebit bot. From this folder:
//!
//! - `orebit run . miner` plays a match;
//! - `orebit dev . miner` shows what each save changes;
//! - `cargo test` runs the test below;
//! - `cargo doc --open -p orebit-sdk` shows all that a bot can do.

use orebit_sdk::prelude::*;

/// The whole fleet's mind. Its fields last for the match.
struct MyBot {
    /// The cargo at which a robot heads home. Try `orebit run .,return_at=500 miner`.
    return_at: u32,
}

impl Bot for MyBot {
    fn new(_game: &Game, params: &mut Params) -> Self {
        Self { return_at: params.get_in("return_at", 900, 1..=1000) }
    }

    fn tick(&mut self, game: &Game) {
        for robot in game.bots() {
            // An order that cannot be carried out gives its reason, and costs nothing.
            self.work(game, &robot).ok();
        }
        // A robot built late would not earn its price.
        if game.ticks_left() > 250 {
            for base in game.bases() {
                if let Some(kind) = base.blueprint() {
                    base.build(kind).ok();
                }
            }
        }
        if game.tick().is_multiple_of(100) {
            log!("{} robots at work", game.bots().count());
        }
    }
}

impl MyBot {
    /// One robot's turn: a step towards home, or towards a tile with at least 60 ore.
    fn work(&self, game: &Game, robot: &Robot) -> Result<(), Reason> {
        if robot.cargo() >= self.return_at || game.ticks_left() < 40 {
            robot.deliver()
        } else {
            robot.gather(60)
        }
    }
}

export_bot!(MyBot);

#[cfg(test)]
mod tests {
    use orebit_harness::Scenario;

    use super::*;

    #[test]
    fn digs_to_ore_and_banks_it() {
        // B is the base, b a robot, % rock, # wall, and 9 a tile with 900 ore.
        let map = "
            Bb.%99
            ...###";
        let mut run = Scenario::new(map).ticks(200).start::<MyBot>();
        run.run_until(100, |run| run.bank() >= 900);
    }
}
