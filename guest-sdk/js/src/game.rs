//! `game`.

use std::cell::OnceCell;
use std::rc::Rc;

use orebit_sdk::abi::{Command, EntityId, KindId, Seat, StatusId, ValueId};
use orebit_sdk::glam::IVec2;
use orebit_sdk::{Game, Order};

use crate::binding::{Binding, Bound, bindings, wrap};
use crate::convert::{ToScript, list};
use crate::engine::{Function, Object, Result, Value, type_error};
use crate::{rules, tasks, waits};

thread_local! {
    static GAME: OnceCell<(Game, Object)> = const { OnceCell::new() };
}

/// Makes the one object for the game.
pub fn join(game: &Game) -> Result<Value> {
    let made = wrap::<Game>(game.clone())?;
    GAME.with(|own| own.get_or_init(|| (game.clone(), made)).1.clone().to_script())
}

pub fn object() -> Option<Object> {
    GAME.with(|own| own.get().map(|(_, object)| object.clone()))
}

/// The game, unless the script is still being loaded.
pub fn joined() -> Option<Game> {
    GAME.with(|own| own.get().map(|(game, _)| game.clone()))
}

pub fn current() -> Result<Game> {
    joined().ok_or_else(|| type_error("there is no game until `init` or `tick` is called"))
}

impl Bound for Game {
    const NAME: &str = "Game";
    const METHODS: &[Binding] = bindings! { game: Rc<Game>;
        tick() => game.tick();
        ticksLeft() => game.ticks_left();
        seat() => game.seat();
        rules() => rules::rules();
        setup() => game.setup();
        kind(kind: KindId) => rules::kind(kind);
        briefing() => game.briefing();
        rng() => game.rng();
        bank() => game.bank();
        price(kind: KindId) => game.price(kind);
        players() => game.players();
        events() => game.events();
        failures() => game.failures();
        observe() => game.observe(|seen| seen.to_script());

        size() => game.size();
        tile(at: IVec2) => game.tile(at);
        ore(at: IVec2) => game.ore(at);
        tilesWithOre(least: u32) => game.tiles_with_ore(least);
        sees(at: IVec2) => game.sees(at);
        canSpot(at: IVec2) => game.can_spot(at);
        hasLineOfSight(from: IVec2, to: IVec2) => game.has_line_of_sight(from, to);
        hasLineOfFire(from: IVec2, to: IVec2) => game.has_line_of_fire(from, to);
        avoid(centre: IVec2, radius: u32, points: u32) => game.avoid(centre, radius, points);
        tilesSearched() => game.tiles_searched();

        fleet() => list(game.fleet());
        bots() => list(game.bots());
        bases() => list(game.bases());
        robot(id: EntityId) => game.robot(id);
        robotAt(at: IVec2) => game.robot_at(at);
        others() => list(game.others());
        enemies() => list(game.enemies());
        allies() => list(game.allies());
        other(id: EntityId) => game.other(id);
        entityAt(at: IVec2) => game.entity_at(at);

        team() => game.team();
        isAlly(seat: Seat) => game.is_ally(seat);
        statusTicks(entity: EntityId, status: StatusId) => game.status_ticks(entity, status);
        hasStatus(entity: EntityId, status: StatusId) => game.has_status(entity, status);
        value(name: ValueId) => game.value(name);
        valueOf(seat: Option<Seat>, name: Option<ValueId>) => match seat.zip(name) {
            Some((seat, name)) => game.value_of(seat, name).to_script(),
            // JavaScript itself calls it with no arguments, as in `"" + game`.
            None => object().to_script(),
        };

        order(order: Order) => game.order(order);
        enqueue(command: Command) => game.enqueue(command);
        clearQueue() => game.clear_queue();
        queued() => game.queued();
        forecast(centre: IVec2, radius: u32) => game.forecast(centre, radius);

        nextTick() => waits::promise(async move { game.next_tick().await });
        sleep(ticks: u64) => waits::promise(async move { game.sleep(ticks).await });
        until(condition: Function) => waits::promise(tasks::until(game, condition));
        unless(condition: Function, work: Function) => {
            waits::promise(tasks::unless(game, condition, work))
        };

        toString() => format!("{game:?}");
    };
}
