//! `Tasks`, and the waits that take a script's own functions.

use std::cell::RefCell;
use std::rc::Rc;

use orebit_sdk::abi::Reason;
use orebit_sdk::{Game, Robot, Tasks};

use crate::binding::{Binding, Bound, bindings};
use crate::convert::{FromScript, ToScript};
use crate::engine::{Function, Result, Value, type_error};
use crate::faults;
use crate::search::is_truthy;
use crate::waits::{self, Settled, Thrown, task};

impl Bound for RefCell<Tasks> {
    const NAME: &str = "Tasks";
    const METHODS: &[Binding] = bindings! { tasks: Rc<RefCell<Tasks>>;
        run(game: Rc<Game>, job: Function) => waits::apart(|| {
            open(&tasks, |tasks| tasks.run(&game, |robot| job_of(robot, job.clone())))
        });
        poll() => waits::apart(|| open(&tasks, Tasks::poll));
        assign(robot: Rc<Robot>, job: Function) => {
            open(&tasks, |tasks| tasks.assign(&robot, job_of(Robot::clone(&robot), job)))
        };
        cancel(robot: Rc<Robot>) => open(&tasks, |tasks| tasks.cancel(&robot));
        isBusy(robot: Rc<Robot>) => open(&tasks, |tasks| tasks.is_busy(&robot));
    };
}

fn open<T>(tasks: &RefCell<Tasks>, work: impl FnOnce(&mut Tasks) -> T) -> Result<T> {
    let in_use = |_| type_error("a task cannot use the `Tasks` that runs it: do that in `tick`");
    Ok(work(&mut *tasks.try_borrow_mut().map_err(in_use)?))
}

/// Nothing awaits a robot's task, so an exception that leaves it is a fault.
async fn job_of(robot: Robot, job: Function) {
    let run = async { task(job, (robot.to_script()?,)).await };
    if let Err(Thrown(value)) = run.await {
        faults::raise_value(&value);
    }
}

pub async fn keep_trying(bot: Rc<Robot>, action: Function) -> Settled {
    let tried = bot.keep_trying(|| match action.call::<_, Value>(()) {
        Ok(outcome) => Reason::from_script(&outcome).map_or(Ok(Ok(outcome)), Err),
        Err(error) => Ok(Err(error.into())),
    });
    tried.await.unwrap_or_else(|reason| Ok(reason.to_script()?))
}

/// A script's function as a condition of the SDK's. One that throws holds, so that the wait ends.
fn holds(condition: &Function, failure: &mut Option<Thrown>) -> bool {
    let answer = condition.call(()).map_err(|error| *failure = Some(error.into()));
    answer.ok().is_none_or(|answer| is_truthy(&answer))
}

pub async fn until(game: Rc<Game>, condition: Function) -> Settled<()> {
    let mut failure = None;
    game.until(|| holds(&condition, &mut failure)).await;
    failure.map_or(Ok(()), Err)
}

pub async fn unless(game: Rc<Game>, condition: Function, work: Function) -> Settled<Option<Value>> {
    let mut failure = None;
    let done = game.unless(|| holds(&condition, &mut failure), task(work, ())).await;
    failure.map_or(done.transpose(), Err)
}

pub async fn race(first: Function, second: Function) -> Settled {
    orebit_sdk::race(task(first, ()), task(second, ())).await
}
