//! The bot that docs/tutorial.md ends with.

use orebit_sdk::prelude::*;

pub struct MyBot {
    tasks: Tasks,
}

impl Bot for MyBot {
    fn new(_game: &Game, _params: &mut Params) -> Self {
        Self { tasks: Tasks::new() }
    }

    fn tick(&mut self, game: &Game) {
        self.tasks.run(game, shift);
        // Ten robots to a base. What is left over pays for outposts.
        let wanted = 10 * game.bases().count().min(4);
        if game.bots().count() < wanted && game.ticks_left() > 250 {
            let newest = game.bases().last();
            newest.and_then(|base| base.build(base.blueprint()?).ok());
        }
    }
}

/// One robot's work. When it ends, well or badly, `Tasks::run` starts it again.
async fn shift(bot: Robot) -> Result<(), Reason> {
    let game = bot.game();
    if game.unless(|| game.ticks_left() < 30, fill_up(&bot)).await == Some(Ok(())) {
        game.next_tick().await; // Mining has used up this tick's points.
        build_outpost(&bot);
    }
    bot.bank_cargo().await
}

async fn fill_up(bot: &Robot) -> Result<(), Reason> {
    while bot.room() > 100 {
        let Some(vein) = bot.find_ore(150) else {
            bot.explore().ok();
            bot.game().next_tick().await;
            continue;
        };
        draw::line(bot.at(), vein, draw::YELLOW);
        bot.walk_to(beside(vein)).await?;
        bot.mine_down_to(150).await?;
    }
    Ok(())
}

/// Builds a base here, if the nearest is a long haul away and the bank can pay.
fn build_outpost(bot: &Robot) {
    let far = bot.nearest_base().is_some_and(|base| base.at().steps_to(bot.at()) > 12);
    if let Some(kind) = bot.blueprint().filter(|_| far && bot.game().bases().count() < 5) {
        // Trying the directions in a fixed order would favour some seats.
        if bot.game().rng().dirs().into_iter().any(|dir| bot.build_at(kind, dir).is_ok()) {
            log!("{bot} built an outpost");
        }
    }
}

export_bot!(MyBot);

mod tests {
    use orebit_harness::{Review, ReviewError, Scenario};

    use super::*;

    #[test]
    fn builds_an_outpost_by_far_ore() {
        let map = "
            B..............b99
            ...............#99";
        let mut run = Scenario::new(map).bank(2500).ticks(200).start::<MyBot>();
        run.run_until(20, |run| run.map().contains('O'));
        assert_eq!(run.failures(), []);
    }

    #[expect(dead_code, reason = "it opens the reader's own replay")]
    fn tick_212() -> Result<(), ReviewError> {
        let mut review = Review::open::<MyBot>("m.orb", 1)?;
        review.run_to(211)?;
        review.step()?; // A breakpoint here stops just before the bot decides tick 212.
        Ok(())
    }
}
