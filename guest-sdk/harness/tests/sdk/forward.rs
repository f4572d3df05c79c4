//! The forward model.

use orebit_harness::Scenario;
use orebit_sdk::prelude::*;

/// The square's corner is not the map's, and one bot is outside it.
const MAP: &str = "
    b...............
    ..........9*....
    .........Bbr....
    ..........b.....
";

#[test]
fn a_forecast_comes_true() {
    let mut foreseen: Option<orebit_sdk::Forecast> = None;
    let mut run = Scenario::new(MAP).bank(700).drive(move |game| {
        if let Some(future) = foreseen.take() {
            assert_eq!(future.bank(), game.bank());
            assert_eq!(future.failures().collect::<Vec<_>>().len(), game.failures().len());
            for entity in future.entities() {
                let real = game.entity_at(entity.at).unwrap();
                assert_eq!((entity.health, entity.cargo), (real.health, real.cargo));
            }
            for at in [ivec2(10, 1), ivec2(11, 1), ivec2(11, 2)] {
                assert_eq!(Some(future.tile(at)), game.tile(at));
            }
        }
        let [base, bot] = [9, 10].map(|x| crate::robot(game, x, 2));
        let rival = game.others().next().map_or(EntityId::NONE, |rival| rival.id);
        let order = match game.tick() % 4 {
            0 => Order::build(base.id(), bot.entity().kind, Dir::North),
            1 => Order::mine(bot.id(), Dir::North),
            _ => Order::bundle([
                Order::echo("an order with a payload that is longer than one node"),
                Order::attack(bot.id(), rival),
                Order::transfer(bot.id(), base.id(), 100),
            ]),
        };
        let mut future = game.forecast(bot.at(), 3);
        future.order(order.clone());
        assert_eq!(future.step(), Ok(()));
        assert_eq!(future.entity(bot.id()).map(|entity| entity.at), Some(bot.at()));
        game.order(order);
        foreseen = Some(future);
    });
    run.run(20);
    assert_eq!((run.bots().len(), run.world().fleet(Seat(2))), (4, 0));
}

#[test]
fn robots_outside_the_square_count_towards_the_fleet() {
    let scenario = Scenario::new(MAP).bank(9000).rules(|rules| rules.max_fleet = 3);
    let mut run = scenario.drive(|game| {
        let base = crate::robot(game, 9, 2);
        let mut future = game.forecast(base.at(), 3);
        future.order(Order::build(base.id(), base.blueprint().unwrap(), Dir::North));
        future.step().unwrap();
        assert_eq!(future.failures().next().unwrap().reason(), Some(Reason::LimitReached));
    });
    run.step();
}

#[test]
fn rivals_can_be_given_orders_and_the_game_is_untouched() {
    let mut run = Scenario::new("br").drive(|game| {
        let bot = crate::robot(game, 0, 0);
        let rival = game.others().next().unwrap();
        let mut future = game.forecast(IVec2::MAX, u32::MAX);
        for _ in 0..10 {
            future.order(Order::attack(bot.id(), rival.id));
            future.order_as(rival.owner, Order::attack(rival.id, bot.id()));
            future.step().unwrap();
        }
        assert_eq!(future.entities().count(), 0);
    });
    run.run(2);
    run.assert_map("br");
}
