//! A bot for `yard` that uses every part of a bot's interface. `panic_at=N` panics on tick N.

use orebit_sdk::abi::{Variant, VerbId};
use orebit_sdk::native;
use orebit_sdk::prelude::*;

struct Ringer {
    panic_at: u64,
    rng: Rng,
}

impl Bot for Ringer {
    fn new(game: &Game, params: &mut Params) -> Self {
        log!("{}", game.briefing());
        Self { panic_at: params.get("panic_at", 0), rng: game.rng() }
    }

    fn tick(&mut self, game: &Game) {
        assert!(game.tick() != self.panic_at, "as asked");
        if game.tick() % 40 == 30 {
            // The next tick's orders clear what is left of this.
            let Some(bot) = game.bots().next() else { return };
            let step = |dir| Order::go(bot.id(), dir);
            let there_and_back = Order::atomic([step(Dir::North), step(Dir::South)]);
            return game.enqueue(there_and_back.or_else(Order::echo("stuck")).repeat(9));
        }
        for (bot, place) in game.bots().zip(0..) {
            let done = match game.enemies().find(|enemy| bot.attack(enemy).is_ok()) {
                Some(_) => Ok(()),
                None if place == 0 && self.rng.below(8) == 0 => bot.act(VerbId(0), Aim::Here, 1),
                None if bot.cargo() >= 150 => bot.deliver(),
                None => bot.gather(60),
            };
            draw::tile(bot.at(), if done.is_ok() { draw::GREEN } else { draw::RED });
        }
        for base in game.bases() {
            base.build(KindId(0)).ok();
        }
        if game.tick() % 20 == 0 {
            let bell = native("find-object", &[Variant::Text("bell".into())]);
            log!("{bell:?}, with {} fuel left", fuel_left());
        }
    }
}

export_bot!(Ringer);
