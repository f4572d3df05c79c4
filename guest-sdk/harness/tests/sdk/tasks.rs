//! Straight-line scripts.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;

use orebit_harness::Scenario;
use orebit_sdk::prelude::*;

#[test]
fn a_trip_reads_top_to_bottom() {
    let mut run = Scenario::new("Bb.%..99\n###%#..9").task(|bot| async move {
        bot.walk_to(ivec2(7, 0)).await?;
        bot.mine_until_full().await?;
        bot.bank_cargo().await
    });
    run.run(30);
    assert_eq!(run.bank(), 1000);
    assert_eq!(run.failures(), []);
}

#[test]
fn a_sleeping_task_is_not_polled() {
    let mut run = Scenario::new("b").task(|bot| async move {
        let mut sleep = pin!(bot.game().sleep(50));
        poll_fn(|context| {
            log!("polled on {}", bot.game().tick());
            sleep.as_mut().poll(context)
        })
        .await;
    });
    run.run(100);
    assert_eq!(run.log(), ["polled on 1", "polled on 51"]);
}

struct Farewell(Robot);

impl Drop for Farewell {
    fn drop(&mut self) {
        log!("dropped on {}, alive: {}", self.0.game().tick(), self.0.is_alive());
    }
}

#[test]
fn a_task_ends_with_its_robot() {
    let mut run = Scenario::new("bR").task(|bot| async move {
        let farewell = Farewell(bot);
        farewell.0.game().sleep(1000).await;
    });
    let last = run.run_until(20, |run| run.bots().is_empty());
    run.run(3);
    assert_eq!(run.log(), [format!("dropped on {}, alive: false", last + 1)]);
}

#[test]
fn a_cancelled_task_gives_no_more_orders() {
    let mut tasks = Tasks::new();
    let mut run = Scenario::new("b.......").drive(move |game| {
        let bot = game.bots().next().unwrap();
        match game.tick() {
            1 => {
                let walker = bot.clone();
                tasks.assign(&bot, async move { walker.walk_to(ivec2(7, 0)).await });
            }
            3 => tasks.cancel(&bot),
            _ => {}
        }
        tasks.poll();
        assert_eq!(tasks.is_busy(&bot), game.tick() < 3);
    });
    run.run(6);
    run.assert_map("....b...");
}

#[test]
fn a_condition_or_a_timer_cuts_work_short() {
    let mut run = Scenario::new("b...............").task(|bot| async move {
        let game = bot.game();
        let end = ivec2(15, 0);
        assert_eq!(game.unless(|| bot.at().x >= 4, bot.walk_to(end)).await, None);
        log!("{bot}");
        let timer = async {
            game.sleep(2).await;
            Err(Reason::Blocked)
        };
        assert_eq!(race(timer, bot.walk_to(end)).await, Err(Reason::Blocked));
        log!("{bot}");
        assert_eq!(game.unless(|| false, bot.walk_to(end)).await, Some(Ok(())));
        log!("{bot}");
    });
    run.run(12);
    assert_eq!(run.log(), ["bot at (4, 0)", "bot at (8, 0)", "bot at (15, 0)"]);
}

#[test]
fn run_starts_a_finished_task_again_on_the_next_tick() {
    let mut tasks = Tasks::new();
    let starts = Rc::new(Cell::new(0));
    let count = starts.clone();
    let mut run = Scenario::new("bB").drive(move |game| {
        tasks.run(game, |bot| {
            count.set(count.get() + 1);
            async move { bot.mine_until_full().await }
        });
    });
    run.run(5);
    assert_eq!(starts.get(), 5);
}
