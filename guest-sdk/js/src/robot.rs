//! Robots. Each has one object for life, so that `===` works and a script can keep notes on it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use orebit_sdk::abi::{Dir, EntityId, KindId, Op, StatusId, VerbId};
use orebit_sdk::glam::IVec2;
use orebit_sdk::{Aim, Entity, Goal, Robot};
use rquickjs::object::Property;

use crate::binding::{Binding, Bound, bindings, wrap};
use crate::convert::ToScript;
use crate::engine::{Function, Object, Result, Value};
use crate::search::SearchPlan;
use crate::{game, rules, tasks, waits};

thread_local! {
    static OBJECTS: RefCell<BTreeMap<EntityId, (Robot, Object)>> = RefCell::default();
}

pub fn forget_the_dead() {
    OBJECTS.with_borrow_mut(|all| all.retain(|_, (robot, _)| robot.is_alive()));
}

impl ToScript for Robot {
    fn to_script(self) -> Result<Value> {
        let id = self.id();
        if let Some(known) = OBJECTS.with_borrow(|all| Some(all.get(&id)?.1.clone())) {
            return known.to_script();
        }
        let object = wrap::<Self>(self.clone())?;
        object.prop("id", Property::from(id.to_script()?).enumerable())?;
        OBJECTS.with_borrow_mut(|all| all.insert(id, (self, object.clone())));
        object.to_script()
    }
}

impl Bound for Robot {
    const NAME: &str = "Robot";
    const METHODS: &[Binding] = bindings! { bot: Rc<Robot>;
        game() => game::object();
        entity() => bot.entity();
        kind() => rules::kind(bot.entity().kind);
        isAlive() => bot.is_alive();
        at() => bot.at();
        health() => bot.health();
        cargo() => bot.cargo();
        room() => bot.room();
        isFull() => bot.is_full();
        points() => bot.points();
        stepPoints() => bot.step_points();
        nearestBase() => bot.nearest_base();
        hasStatus(status: StatusId) => bot.has_status(status);
        can(action: Op) => bot.can(action);
        canUse(verb: VerbId) => bot.can_use(verb);
        canReach(target: Entity) => bot.can_reach(&target);
        blueprint() => bot.blueprint();

        claim(at: Option<IVec2>) => bot.claim(at);
        claimed() => bot.claimed();
        isTaken(at: IVec2) => bot.is_taken(at);

        go(dir: Dir) => bot.go(dir);
        swap(dir: Dir) => bot.swap(dir);
        mine(at: IVec2) => bot.mine(at);
        transfer(to: Rc<Robot>, amount: u32) => bot.transfer(&to, amount);
        give(to: Entity, amount: u32) => bot.give(&to, amount);
        attack(target: Entity) => bot.attack(&target);
        build(kind: KindId) => bot.build(kind);
        buildAt(kind: KindId, dir: Dir) => bot.build_at(kind, dir);
        act(verb: VerbId, aim: Aim, value: Option<i32>) => bot.act(verb, aim, value.unwrap_or(0));

        search() => SearchPlan::new(bot);
        headFor(goal: Goal) => bot.head_for(goal);
        route() => bot.route();
        findOre(least: u32) => bot.find_ore(least);
        mineNearby(least: u32) => bot.mine_nearby(least);
        explore() => bot.explore();
        gather(least: u32) => bot.gather(least);
        deliver() => bot.deliver();

        keepTrying(action: Function) => waits::promise(tasks::keep_trying(bot, action));
        walkTo(goal: Goal) => waits::promise(async move { bot.walk_to(goal).await });
        mineUntilFull() => waits::promise(async move { bot.mine_until_full().await });
        mineDownTo(least: u32) => waits::promise(async move { bot.mine_down_to(least).await });
        bankCargo() => waits::promise(async move { bot.bank_cargo().await });

        toString() => bot.to_string();
    };
}
