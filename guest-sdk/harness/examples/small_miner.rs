//! A whole miner: it explores, digs, mines, banks and builds.

use orebit_sdk::prelude::*;

/// Fills each bot up to `return_at`, and brings it home.
pub struct SmallMiner {
    return_at: u32,
}

impl Bot for SmallMiner {
    fn new(_: &Game, params: &mut Params) -> Self {
        Self { return_at: params.get_in("return_at", 900, 1..=1000) }
    }

    fn tick(&mut self, game: &Game) {
        for bot in game.bots() {
            if bot.cargo() >= self.return_at || game.ticks_left() < 40 {
                bot.deliver().ok();
            } else {
                bot.gather(60).ok();
            }
        }
        for base in game.bases().filter(|_| game.ticks_left() > 250) {
            if let Some(kind) = base.blueprint() {
                base.build(kind).ok();
            }
        }
    }
}

export_bot!(SmallMiner);

fn main() {
    let mut run = orebit_harness::Scenario::new("B.b%%%*99\n...%%%%9*").start::<SmallMiner>();
    run.run(40);
    println!("{run:?}");
}
