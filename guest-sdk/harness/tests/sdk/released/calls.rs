//! Every function, called with the arguments that it took and giving what it gave.

use std::fmt::Display;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::path::Path;
use std::str::FromStr;

use orebit_harness::*;
use orebit_sdk::abi::{Failure, Observation, PlayerRecord, Rejection, Setup};
use orebit_sdk::creature::*;
use orebit_sdk::level::{World, *};
use orebit_sdk::prelude::*;
use orebit_sdk::{Forecast, NativeError, Repeat, Search, link_bot, native};

mod functions {
    use super::*;
    fn mining_rules() -> Rules { super::mining_rules() }
    fn mining_legend() -> Legend { super::mining_legend() }
    fn link_bot<B: Bot>() -> Box<dyn orebit_core::Script> { super::link_bot::<B>() }
    fn beside(at: IVec2) -> Goal { super::beside(at) }
    async fn race<T>(first: impl Future<Output = T>, second: impl Future<Output = T>) -> T { super::race(first, second).await }
    fn fuel_left() -> i64 { super::fuel_left() }
    fn native(name: &str, args: &[Variant]) -> Result<Variant, NativeError> { super::native(name, args) }
}

mod review {
    use super::*;
    fn open<B: Bot>(path: impl AsRef<Path>, seat: u16) -> Result<Review, ReviewError> { Review::open::<B>(path, seat) }
    fn step(x: &mut Review) -> Result<bool, ReviewError> { x.step() }
    fn run_to(x: &mut Review, tick: u64) -> Result<(), ReviewError> { x.run_to(tick) }
    fn run_to_end(x: &mut Review) -> Result<(), ReviewError> { x.run_to_end() }
    fn tick(x: &Review) -> u64 { x.tick() }
    fn world(x: &Review) -> &orebit_harness::World { x.world() }
    fn log(x: &Review) -> &[String] { x.log() }
    fn first_difference(x: &Review) -> Option<&Difference> { x.first_difference() }
}

mod run {
    use super::*;
    fn step(x: &mut Run) { x.step() }
    fn run(x: &mut Run, ticks: u64) { x.run(ticks) }
    fn run_until(x: &mut Run, ticks: u64, condition: impl FnMut(&Run) -> bool) -> u64 { x.run_until(ticks, condition) }
    fn tick(x: &Run) -> u64 { x.tick() }
    fn world(x: &Run) -> &orebit_harness::World { x.world() }
    fn bank(x: &Run) -> i64 { x.bank() }
    fn bots(x: &Run) -> Vec<Entity> { x.bots() }
    fn log(x: &Run) -> &[String] { x.log() }
    fn failures(x: &Run) -> &[Failure] { x.failures() }
    fn map(x: &Run) -> String { x.map() }
    fn assert_map(x: &Run, expected: &str) { x.assert_map(expected) }
}

mod scenario {
    use super::*;
    fn new(map: &str) -> Scenario { Scenario::new(map) }
    fn legend(x: Scenario, change: impl FnOnce(Legend) -> Legend) -> Scenario { x.legend(change) }
    fn rules(x: Scenario, change: impl FnOnce(&mut Rules)) -> Scenario { x.rules(change) }
    fn ticks(x: Scenario, last: u64) -> Scenario { x.ticks(last) }
    fn seed(x: Scenario, seed: u64) -> Scenario { x.seed(seed) }
    fn bank(x: Scenario, ore: u32) -> Scenario { x.bank(ore) }
    fn param(x: Scenario, name: &str, value: impl Display) -> Scenario { x.param(name, value) }
    fn rival<B: Bot>(x: Scenario) -> Scenario { x.rival::<B>() }
    fn start<B: Bot>(x: Scenario) -> Run { x.start::<B>() }
    fn drive(x: Scenario, tick: impl FnMut(&Game) + 'static) -> Run { x.drive(tick) }
    fn task<F: Future + 'static>(x: Scenario, job: impl FnMut(Robot) -> F + 'static) -> Run { x.task(job) }
}

mod robot {
    use super::*;
    fn go(x: &Robot, dir: Dir) -> Result<(), Reason> { x.go(dir) }
    fn swap(x: &Robot, dir: Dir) -> Result<(), Reason> { x.swap(dir) }
    fn mine(x: &Robot, at: IVec2) -> Result<(), Reason> { x.mine(at) }
    fn transfer(x: &Robot, to: &Robot, amount: u32) -> Result<(), Reason> { x.transfer(to, amount) }
    fn can_reach(x: &Robot, target: &Entity) -> bool { x.can_reach(target) }
    fn attack(x: &Robot, target: &Entity) -> Result<(), Reason> { x.attack(target) }
    fn blueprint(x: &Robot) -> Option<KindId> { x.blueprint() }
    fn build(x: &Robot, kind: KindId) -> Result<(), Reason> { x.build(kind) }
    fn build_at(x: &Robot, kind: KindId, dir: Dir) -> Result<(), Reason> { x.build_at(kind, dir) }
    fn act(x: &Robot, verb: VerbId, aim: impl Into<Aim>, value: i32) -> Result<(), Reason> { x.act(verb, aim, value) }
    fn find_ore(x: &Robot, least: u32) -> Option<IVec2> { x.find_ore(least) }
    fn mine_nearby(x: &Robot, least: u32) -> Result<(), Reason> { x.mine_nearby(least) }
    fn explore(x: &Robot) -> Result<(), Reason> { x.explore() }
    fn gather(x: &Robot, least: u32) -> Result<(), Reason> { x.gather(least) }
    fn deliver(x: &Robot) -> Result<(), Reason> { x.deliver() }
    async fn keep_trying<T>(x: &Robot, action: impl FnMut() -> Result<T, Reason>) -> Result<T, Reason> { x.keep_trying(action).await }
    async fn walk_to(x: &Robot, goal: impl Into<Goal>) -> Result<(), Reason> { x.walk_to(goal).await }
    async fn mine_until_full(x: &Robot) -> Result<(), Reason> { x.mine_until_full().await }
    async fn mine_down_to(x: &Robot, least: u32) -> Result<(), Reason> { x.mine_down_to(least).await }
    async fn bank_cargo(x: &Robot) -> Result<(), Reason> { x.bank_cargo().await }
    fn game(x: &Robot) -> &Game { x.game() }
    fn entity(x: &Robot) -> Entity { x.entity() }
    fn id(x: &Robot) -> EntityId { x.id() }
    fn kind(x: &Robot) -> &Kind { x.kind() }
    fn is_alive(x: &Robot) -> bool { x.is_alive() }
    fn at(x: &Robot) -> IVec2 { x.at() }
    fn health(x: &Robot) -> u32 { x.health() }
    fn cargo(x: &Robot) -> u32 { x.cargo() }
    fn room(x: &Robot) -> u32 { x.room() }
    fn is_full(x: &Robot) -> bool { x.is_full() }
    fn points(x: &Robot) -> u32 { x.points() }
    fn step_points(x: &Robot) -> u32 { x.step_points() }
    fn nearest_base(x: &Robot) -> Option<Robot> { x.nearest_base() }
    fn claim(x: &Robot, at: impl Into<Option<IVec2>>) { x.claim(at) }
    fn claimed(x: &Robot) -> Option<IVec2> { x.claimed() }
    fn is_taken(x: &Robot, at: IVec2) -> bool { x.is_taken(at) }
    fn search(x: &Robot) -> Search<'_> { x.search() }
    fn head_for(x: &Robot, goal: impl Into<Goal>) -> Result<(), Reason> { x.head_for(goal) }
    fn route(x: &Robot) -> Vec<IVec2> { x.route() }
}

mod field {
    use super::*;
    fn cost(x: &Field, at: IVec2) -> Option<u32> { x.cost(at) }
    fn downhill(x: &Field, at: IVec2) -> Option<Dir> { x.downhill(at) }
    fn path(x: &Field, at: IVec2) -> impl Iterator<Item = IVec2> { x.path(at) }
}

mod game {
    use super::*;
    fn forecast(x: &Game, centre: IVec2, radius: u32) -> Forecast { x.forecast(centre, radius) }
    fn observe<T>(x: &Game, read: impl FnOnce(Observation<'_>) -> T) -> T { x.observe(read) }
    fn tick(x: &Game) -> u64 { x.tick() }
    fn ticks_left(x: &Game) -> u64 { x.ticks_left() }
    fn seat(x: &Game) -> Seat { x.seat() }
    fn rules(x: &Game) -> &Rules { x.rules() }
    fn setup(x: &Game) -> &Setup { x.setup() }
    fn kind(x: &Game, kind: KindId) -> &Kind { x.kind(kind) }
    fn briefing(x: &Game) -> String { x.briefing() }
    fn rng(x: &Game) -> Rng { x.rng() }
    fn bank(x: &Game) -> i64 { x.bank() }
    fn price(x: &Game, kind: KindId) -> i64 { x.price(kind) }
    fn players(x: &Game) -> Vec<PlayerRecord> { x.players() }
    fn events(x: &Game) -> Vec<Event> { x.events() }
    fn failures(x: &Game) -> Vec<Failure> { x.failures() }
    fn size(x: &Game) -> IVec2 { x.size() }
    fn tile(x: &Game, at: IVec2) -> Option<Tile> { x.tile(at) }
    fn ore(x: &Game, at: IVec2) -> u32 { x.ore(at) }
    fn tiles_with_ore(x: &Game, least: u32) -> Vec<(IVec2, Tile)> { x.tiles_with_ore(least) }
    fn sees(x: &Game, at: IVec2) -> bool { x.sees(at) }
    fn fleet(x: &Game) -> impl Iterator<Item = Robot> + use<> { x.fleet() }
    fn bots(x: &Game) -> impl Iterator<Item = Robot> + use<> { x.bots() }
    fn bases(x: &Game) -> impl Iterator<Item = Robot> + use<> { x.bases() }
    fn robot(x: &Game, id: EntityId) -> Option<Robot> { x.robot(id) }
    fn robot_at(x: &Game, at: IVec2) -> Option<Robot> { x.robot_at(at) }
    fn others(x: &Game) -> impl Iterator<Item = Entity> + use<> { x.others() }
    fn enemies(x: &Game) -> impl Iterator<Item = Entity> + use<> { x.enemies() }
    fn other(x: &Game, id: EntityId) -> Option<Entity> { x.other(id) }
    fn entity_at(x: &Game, at: IVec2) -> Option<Entity> { x.entity_at(at) }
    fn avoid(x: &Game, centre: IVec2, radius: u32, points: u32) { x.avoid(centre, radius, points) }
    fn tiles_searched(x: &Game) -> u32 { x.tiles_searched() }
    fn order(x: &Game, order: Order) { x.order(order) }
    fn enqueue(x: &Game, command: impl Into<Command>) { x.enqueue(command) }
    fn clear_queue(x: &Game) { x.clear_queue() }
    fn queued(x: &Game) -> u32 { x.queued() }
    async fn next_tick(x: &Game) { x.next_tick().await }
    async fn sleep(x: &Game, ticks: u64) { x.sleep(ticks).await }
    async fn until(x: &Game, condition: impl FnMut() -> bool) { x.until(condition).await }
    async fn unless<T>(x: &Game, condition: impl FnMut() -> bool, work: impl Future<Output = T>) -> Option<T> { x.unless(condition, work).await }
}

mod forecast {
    use super::*;
    fn order(x: &mut Forecast, order: Order) { x.order(order) }
    fn order_as(x: &mut Forecast, seat: Seat, order: Order) { x.order_as(seat, order) }
    fn step(x: &mut Forecast) -> Result<(), Rejection> { x.step() }
    fn entity(x: &Forecast, id: EntityId) -> Option<Entity> { x.entity(id) }
    fn entities(x: &Forecast) -> impl Iterator<Item = Entity> { x.entities() }
    fn tile(x: &Forecast, at: IVec2) -> Tile { x.tile(at) }
    fn bank(x: &Forecast) -> i64 { x.bank() }
    fn failures(x: &Forecast) -> impl Iterator<Item = Failure> { x.failures() }
}

mod order {
    use super::*;
    fn go(robot: EntityId, dir: Dir) -> Order { Order::go(robot, dir) }
    fn swap(robot: EntityId, dir: Dir) -> Order { Order::swap(robot, dir) }
    fn mine(robot: EntityId, dir: impl Into<Option<Dir>>) -> Order { Order::mine(robot, dir) }
    fn transfer(robot: EntityId, to: EntityId, amount: u32) -> Order { Order::transfer(robot, to, amount) }
    fn attack(robot: EntityId, target: EntityId) -> Order { Order::attack(robot, target) }
    fn build(robot: EntityId, kind: KindId, dir: impl Into<Option<Dir>>) -> Order { Order::build(robot, kind, dir) }
    fn act(robot: EntityId, verb: VerbId, aim: impl Into<Aim>, value: i32) -> Order { Order::act(robot, verb, aim, value) }
    fn echo(text: &str) -> Order { Order::echo(text) }
    fn nothing() -> Order { Order::nothing() }
    fn bundle(orders: impl IntoIterator<Item = Order>) -> Order { Order::bundle(orders) }
    fn atomic(orders: impl IntoIterator<Item = Order>) -> Order { Order::atomic(orders) }
    fn branch(x: Order, then: Order, otherwise: Order) -> Order { x.branch(then, otherwise) }
    fn or_else(x: Order, otherwise: Order) -> Order { x.or_else(otherwise) }
    fn repeat(x: Order, ticks: u32) -> Repeat { x.repeat(ticks) }
}

mod params {
    use super::*;
    fn get<T: FromStr<Err: Display> + Display>(x: &mut Params, name: &str, default: T) -> T { x.get(name, default) }
    fn get_in<T>(x: &mut Params, name: &str, default: T, range: RangeInclusive<T>) -> T where T: FromStr + Display + PartialOrd { x.get_in(name, default, range) }
}

mod goal {
    use super::*;
    const fn near(at: IVec2, within: u32) -> Goal { Goal::near(at, within) }
    fn steps_from(x: Goal, at: IVec2) -> u32 { x.steps_from(at) }
}

mod reached {
    use super::*;
    fn ore(x: &Reached) -> u32 { x.ore() }
}

mod search {
    use super::*;
    fn from(x: Search<'_>, start: IVec2) -> Search<'_> { x.from(start) }
    fn loaded(x: Search<'_>) -> Search<'_> { x.loaded() }
    fn unloaded(x: Search<'_>) -> Search<'_> { x.unloaded() }
    fn without_digging(x: Search<'_>) -> Search<'_> { x.without_digging() }
    fn unknown(x: Search<'_>, points: impl Into<Option<u32>>) -> Search<'_> { x.unknown(points) }
    fn crowd(x: Search<'_>, points: u32) -> Search<'_> { x.crowd(points) }
    fn effort(x: Search<'_>, tiles: u32) -> Search<'_> { x.effort(tiles) }
    fn within(x: Search<'_>, points: u32) -> Search<'_> { x.within(points) }
    fn each(x: Search<'_>, visit: impl FnMut(Reached) -> ControlFlow<()>) { x.each(visit) }
    fn nearest(x: Search<'_>, suits: impl FnMut(Reached) -> bool) -> Option<Reached> { x.nearest(suits) }
    fn best<W: Ord>(x: Search<'_>, worth: impl FnMut(Reached) -> Option<W>) -> Option<Reached> { x.best(worth) }
    fn path_to(x: Search<'_>, goal: impl Into<Goal>) -> Option<Vec<IVec2>> { x.path_to(goal) }
    fn field(x: Search<'_>, sources: impl IntoIterator<Item = IVec2>) -> Field { x.field(sources) }
}

mod tasks {
    use super::*;
    fn new() -> Tasks { Tasks::new() }
    fn run<F: Future + 'static>(x: &mut Tasks, game: &Game, job: impl FnMut(Robot) -> F) { x.run(game, job) }
    fn poll(x: &mut Tasks) { x.poll() }
    fn assign(x: &mut Tasks, robot: &Robot, task: impl Future + 'static) { x.assign(robot, task) }
    fn cancel(x: &mut Tasks, robot: &Robot) { x.cancel(robot) }
    fn is_busy(x: &Tasks, robot: &Robot) -> bool { x.is_busy(robot) }
}

mod creature {
    use super::*;
    fn name<'a>(x: &'a Creature<'_>) -> &'a str { x.name() }
    fn lair(x: &Creature<'_>) -> IVec2 { x.lair() }
    fn mood(x: &Creature<'_>) -> Mood { x.mood() }
    fn heading(x: &Creature<'_>) -> Option<Dir> { x.heading() }
    fn set_mood(x: &mut Creature<'_>, mood: Mood) { x.set_mood(mood) }
    fn strength_of(x: &Creature<'_>, entity: &Entity) -> i64 { x.strength_of(entity) }
    fn is_willing(x: &Creature<'_>) -> bool { x.is_willing() }
    fn nearby<'a>(x: &'a Creature<'_>) -> &'a [Entity] { x.nearby() }
    fn strangers<'a>(x: &'a Creature<'_>) -> impl Iterator<Item = &'a Entity> { x.strangers() }
    fn choose_target(x: &mut Creature<'_>) -> Option<Entity> { x.choose_target() }
    fn main_threat(x: &mut Creature<'_>) -> Option<Entity> { x.main_threat() }
    fn attack(x: &Creature<'_>, target: &Entity) -> bool { x.attack(target) }
    fn react(x: &mut Creature<'_>, change: &Change) { x.react(change) }
    fn act_on_instinct(x: &mut Creature<'_>) { x.act_on_instinct() }
    fn is_free(x: &Creature<'_>, at: IVec2) -> bool { x.is_free(at) }
    fn step(x: &mut Creature<'_>, dir: Dir) { x.step(dir) }
    fn wander(x: &mut Creature<'_>) { x.wander() }
    fn flee(x: &mut Creature<'_>, threat: &Entity) { x.flee(threat) }
    fn pursue(x: &mut Creature<'_>, target: &Entity) { x.pursue(target) }
    fn approach(x: &mut Creature<'_>, goal: IVec2) -> bool { x.approach(goal) }
}

mod creatures {
    use super::*;
    fn add_species(x: &mut Creatures, species: Species, mind: impl Mind + 'static) -> SpeciesId { x.add_species(species, mind) }
    fn add(x: &mut Creatures, species: SpeciesId, name: impl Into<String>, lair: IVec2) { x.add(species, name, lair) }
    fn alive(x: &Creatures) -> usize { x.alive() }
    fn prepare(x: &mut Creatures, world: &World) { x.prepare(world) }
    fn resume(x: &mut Creatures, world: &World) { x.resume(world) }
    fn animate(x: &mut Creatures, world: &World) { x.animate(world) }
}

mod personality {
    use super::*;
    const fn new(aggression: u32, caution: u32, restlessness: u32) -> Personality { Personality::new(aggression, caution, restlessness) }
    fn fights_on(x: Personality, health: u32, full: u32) -> bool { x.fights_on(health, full) }
}

mod rhythm {
    use super::*;
    const fn new(fighting: u32, idle: u32, asleep: u32) -> Rhythm { Rhythm::new(fighting, idle, asleep) }
}

mod species {
    use super::*;
    fn new(kind: KindId) -> Species { Species::new(kind) }
}

mod drawing {
    use super::*;
    fn line(from: IVec2, to: IVec2, colour: u32) { draw::line(from, to, colour) }
    fn path(tiles: &[IVec2], colour: u32) { draw::path(tiles, colour) }
    fn tile(at: IVec2, colour: u32) { draw::tile(at, colour) }
    fn tiles(corner: IVec2, opposite: IVec2, colour: u32) { draw::tiles(corner, opposite, colour) }
    fn label(at: IVec2, text: &str, colour: u32) { draw::label(at, text, colour) }
}

mod entity {
    use super::*;
    fn get(x: &Entity, attribute: Attribute) -> i32 { x.get(attribute) }
}

mod entities {
    use super::*;
    fn get(x: &Entities, entity: EntityId) -> Option<Entity> { x.get(entity) }
    fn at(x: &Entities, at: IVec2) -> Option<Entity> { x.at(at) }
    fn within(x: &Entities, at: IVec2, size: IVec2) -> Vec<Entity> { x.within(at, size) }
    fn near(x: &Entities, at: IVec2, steps: u32) -> Vec<Entity> { x.near(at, steps) }
    fn owned_by(x: &Entities, owner: Seat) -> Vec<Entity> { x.owned_by(owner) }
    fn named(x: &Entities, name: &str) -> Option<Entity> { x.named(name) }
    fn name_of(x: &Entities, entity: EntityId) -> Option<String> { x.name_of(entity) }
    fn spawn(x: &Entities, kind: KindId, at: IVec2) -> Spawn<'_> { x.spawn(kind, at) }
    fn despawn(x: &Entities, entity: EntityId) { x.despawn(entity) }
    fn set(x: &Entities, entity: EntityId, attribute: Attribute, value: i32) { x.set(entity, attribute, value) }
    fn set_by(x: &Entities, entity: EntityId, attribute: Attribute, value: i32, cause: EntityId) { x.set_by(entity, attribute, value, cause) }
    fn teleport(x: &Entities, entity: EntityId, to: IVec2) { x.teleport(entity, to) }
    fn rename(x: &Entities, entity: EntityId, name: &str) { x.rename(entity, name) }
}

mod spawn {
    use super::*;
    fn owner(x: Spawn<'_>, seat: Seat) -> Spawn<'_> { x.owner(seat) }
    fn home(x: Spawn<'_>) -> Spawn<'_> { x.home() }
    fn label(x: Spawn<'_>, label: i32) -> Spawn<'_> { x.label(label) }
    fn named<'a>(x: Spawn<'a>, name: &str) -> Spawn<'a> { x.named(name) }
    fn with(x: Spawn<'_>, attribute: Attribute, value: i32) -> Spawn<'_> { x.with(attribute, value) }
}

mod environment {
    use super::*;
    fn tick(x: &Environment) -> u64 { x.tick() }
    fn rules(x: &Environment) -> &Rules { x.rules() }
    fn brief(x: &Environment, text: &str) { x.brief(text) }
    fn end(x: &Environment, verdict: Verdict, winner: Option<Seat>, text: &str) { x.end(verdict, winner, text) }
    fn has_ended(x: &Environment) -> bool { x.has_ended() }
    fn echo(x: &Environment, text: &str) { x.echo(text) }
    fn weather(x: &Environment, name: &str, strength: u16) { x.weather(name, strength) }
    fn effect(x: &Environment, name: &str, at: IVec2) { x.effect(name, at) }
}

mod grid {
    use super::*;
    fn size(x: &Grid) -> IVec2 { x.size() }
    fn contains(x: &Grid, at: IVec2) -> bool { x.contains(at) }
    fn get(x: &Grid, at: IVec2) -> Tile { x.get(at) }
    fn read(x: &Grid, at: IVec2, size: IVec2) -> Vec<Tile> { x.read(at, size) }
    fn set(x: &Grid, at: IVec2, tile: Tile) { x.set(at, tile) }
    fn fill(x: &Grid, at: IVec2, size: IVec2, tile: Tile) { x.fill(at, size, tile) }
    fn write(x: &Grid, at: IVec2, width: i32, tiles: &[Tile]) { x.write(at, width, tiles) }
    fn generate(x: &Grid, tile_at: impl FnMut(IVec2) -> Tile) { x.generate(tile_at) }
}

mod players {
    use super::*;
    fn seats(x: &Players) -> impl Iterator<Item = Seat> { x.seats() }
    fn is_present(x: &Players, seat: Seat) -> bool { x.is_present(seat) }
    fn score(x: &Players, seat: Seat) -> i64 { x.score(seat) }
    fn bank(x: &Players, seat: Seat) -> i64 { x.bank(seat) }
    fn add_score(x: &Players, seat: Seat, points: i32) { x.add_score(seat, points) }
    fn grant(x: &Players, seat: Seat, ore: i32) { x.grant(seat, ore) }
    fn brief(x: &Players, seat: Seat, text: &str) { x.brief(seat, text) }
}

mod setting {
    use super::*;
    const fn integer(name: &'static str, help: &'static str, default: u32, range: RangeInclusive<u32>) -> Setting<u32> { Setting::integer(name, help, default, range) }
    const fn signed(name: &'static str, help: &'static str, default: i64, range: RangeInclusive<i64>) -> Setting<i64> { Setting::signed(name, help, default, range) }
    const fn switch(name: &'static str, help: &'static str, default: bool) -> Setting<bool> { Setting::switch(name, help, default) }
    const fn choice<T>(name: &'static str, help: &'static str, choices: &'static [(&'static str, T)]) -> Setting<T> { Setting::choice(name, help, choices) }
}

mod settings {
    use super::*;
    fn get<T: Clone>(x: &Settings, setting: Setting<T>) -> T { x.get(setting) }
    fn players(x: &Settings) -> u16 { x.players() }
    fn seed(x: &Settings) -> u64 { x.seed() }
}

mod spec {
    use super::*;
    fn new<L>(name: &str, summary: &str) -> Spec<L> { Spec::new(name, summary) }
    fn players<L>(x: Spec<L>, range: RangeInclusive<u16>) -> Spec<L> { x.players(range) }
    fn setting<L, T>(x: Spec<L>, setting: Setting<T>) -> Spec<L> { x.setting(setting) }
    fn function<L>(x: Spec<L>, name: &str, help: &str, params: &[(&str, VariantType)], body: fn(&mut L, &World, &[Variant]) -> Variant) -> Spec<L> { x.function(name, help, params, body) }
}

mod legend {
    use super::*;
    fn tile(x: Legend, symbol: char, tile: Tile) -> Legend { x.tile(symbol, tile) }
    fn entity(x: Legend, symbol: char, kind: KindId, owner: Seat) -> Legend { x.entity(symbol, kind, owner) }
    fn home(x: Legend, symbol: char, kind: KindId, owner: Seat) -> Legend { x.home(symbol, kind, owner) }
}

mod text_map {
    use super::*;
    fn parse(text: &str, legend: &Legend) -> Result<TextMap, MapError> { TextMap::parse(text, legend) }
    fn size(x: &TextMap) -> IVec2 { x.size() }
    fn tiles(x: &TextMap) -> &[Tile] { x.tiles() }
    fn entities(x: &TextMap) -> &[Placement] { x.entities() }
    fn places(x: &TextMap, symbol: char) -> impl Iterator<Item = IVec2> { x.places(symbol) }
    fn build(x: &TextMap, world: &World, origin: IVec2) { x.build(world, origin) }
}

mod world {
    use super::*;
    fn events(x: &World) -> &[Event] { x.events() }
    fn failures(x: &World) -> &[Failure] { x.failures() }
    fn order(x: &World, command: impl Into<Command>) { x.order(command) }
    fn attempt(x: &World, orders: impl FnOnce()) { x.attempt(orders) }
    fn rng(x: &World, purpose: u64) -> Rng { x.rng(purpose) }
}

mod rng {
    use super::*;
    const fn new(seed: u64) -> Rng { Rng::new(seed) }
    fn next_u64(x: &mut Rng) -> u64 { x.next_u64() }
    fn below(x: &mut Rng, n: u32) -> u32 { x.below(n) }
    fn range(x: &mut Rng, range: Range<i32>) -> i32 { x.range(range) }
    fn chance(x: &mut Rng, num: u32, den: u32) -> bool { x.chance(num, den) }
    fn dir(x: &mut Rng) -> Dir { x.dir() }
    fn dirs(x: &mut Rng) -> [Dir; 4] { x.dirs() }
    fn pick<'a, T>(x: &mut Rng, items: &'a [T]) -> Option<&'a T> { x.pick(items) }
    fn shuffle<T>(x: &mut Rng, items: &mut [T]) { x.shuffle(items) }
}

mod native_error {
    use super::*;
    fn message(x: &NativeError) -> &str { x.message() }
}
