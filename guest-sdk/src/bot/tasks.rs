//! Straight-line scripts: one `async fn` per robot, and the executor that runs them.

use std::collections::BTreeMap;
use std::fmt;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use orebit_abi::EntityId;

use super::game::Game;
use super::robot::Robot;

/// Runs one `async` task per robot. Keep it in the bot, and call [`run`](Self::run) on each tick.
///
/// A task is dropped when its robot dies. Only woken tasks are polled: one that sleeps costs
/// about 400 fuel a tick, however deep its calls. Starting one costs two allocations.
///
/// A task runs until it has to wait, and an `.await` on something already done does not wait. So
/// a `loop` that might do nothing needs a [`Game::next_tick`] in it.
///
/// ```
/// use orebit_sdk::prelude::*;
///
/// struct Crew(Tasks);
///
/// impl Bot for Crew {
///     fn new(_: &Game, _: &mut Params) -> Self {
///         Self(Tasks::new())
///     }
///
///     fn tick(&mut self, game: &Game) {
///         self.0.run(game, trip);
///     }
/// }
///
/// async fn trip(bot: Robot) -> Result<(), Reason> {
///     let Some(vein) = bot.find_ore(50) else { return bot.explore() };
///     bot.walk_to(beside(vein)).await?;
///     bot.mine_until_full().await?;
///     bot.bank_cargo().await
/// }
/// ```
#[derive(Default)]
pub struct Tasks(BTreeMap<EntityId, Task>);

struct Task {
    robot: Robot,
    future: Pin<Box<dyn Future<Output = ()>>>,
    woken: Arc<Woken>,
}

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Tasks {
    /// No tasks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives each bot without a task the one that `job` makes for it, and then
    /// [`poll`](Self::poll)s. So a task that ends, well or badly, starts afresh on the next tick.
    pub fn run<F: Future + 'static>(&mut self, game: &Game, mut job: impl FnMut(Robot) -> F) {
        for bot in game.bots() {
            if !self.is_busy(&bot) {
                self.assign(&bot, job(bot.clone()));
            }
        }
        self.poll();
    }

    /// Runs each woken task until it has to wait, and drops those that end or whose robot died.
    pub fn poll(&mut self) {
        self.0.retain(|_, task| {
            task.robot.is_alive()
                && (!task.woken.0.swap(false, Ordering::Relaxed) || {
                    let waker = Waker::from(task.woken.clone());
                    task.future.as_mut().poll(&mut Context::from_waker(&waker)).is_pending()
                })
        });
    }

    /// Gives a robot a task, in place of any that it has. What the task returns is dropped.
    pub fn assign(&mut self, robot: &Robot, task: impl Future + 'static) {
        let future = Box::pin(async {
            task.await;
        });
        let woken = Arc::new(Woken(AtomicBool::new(true)));
        self.0.insert(robot.id(), Task { robot: robot.clone(), future, woken });
    }

    /// Drops a robot's task, if it has one. Orders that it has given stand.
    pub fn cancel(&mut self, robot: &Robot) {
        self.0.remove(&robot.id());
    }

    /// Whether a robot has a task that has not ended.
    pub fn is_busy(&self, robot: &Robot) -> bool {
        self.0.contains_key(&robot.id())
    }
}

impl fmt::Debug for Tasks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// Runs two futures until one ends, and drops the other. On each tick `first` goes first, so it
/// wins a tie. It costs what the two do.
pub async fn race<T>(first: impl Future<Output = T>, second: impl Future<Output = T>) -> T {
    let mut first = pin!(first);
    let mut second = pin!(second);
    poll_fn(|context| match first.as_mut().poll(context) {
        Poll::Pending => second.as_mut().poll(context),
        ready => ready,
    })
    .await
}

impl Game {
    /// Waits for the next tick, when robots have fresh points. About 800 fuel.
    pub async fn next_tick(&self) {
        self.sleep(1).await;
    }

    /// Waits for so many ticks, and is not polled meanwhile. About 800 fuel.
    pub async fn sleep(&self, ticks: u64) {
        let due = self.tick().saturating_add(ticks);
        let mut set: Option<Waker> = None;
        poll_fn(|context| {
            if self.tick() >= due {
                return Poll::Ready(());
            }
            // In a race it is polled whenever its rival wakes, and needs no second alarm.
            if !set.as_ref().is_some_and(|waker| waker.will_wake(context.waker())) {
                let waker = set.insert(context.waker().clone()).clone();
                self.0.alarms.borrow_mut().set(due, waker);
            }
            Poll::Pending
        })
        .await;
    }

    /// Waits until a condition holds, testing it now and on each tick. About 800 fuel a tick.
    pub async fn until(&self, mut condition: impl FnMut() -> bool) {
        while !condition() {
            self.next_tick().await;
        }
    }

    /// Runs `work` to its end, unless a condition comes to hold first: then it drops the work and
    /// gives `None`. The condition is tested on each tick before the work goes on, at the cost of
    /// [`until`](Self::until).
    ///
    /// ```
    /// use orebit_sdk::prelude::*;
    ///
    /// async fn mine_warily(bot: Robot) -> Result<(), Reason> {
    ///     let health = bot.health();
    ///     bot.game().unless(|| bot.health() < health, bot.mine_until_full()).await;
    ///     bot.bank_cargo().await
    /// }
    /// ```
    pub async fn unless<T>(
        &self,
        condition: impl FnMut() -> bool,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        let stop = async {
            self.until(condition).await;
            None
        };
        race(stop, async { Some(work.await) }).await
    }
}
