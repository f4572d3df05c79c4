// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

mod enum_Aim {
    use orebit_sdk::Aim as _;
    same!(orebit_sdk::Aim, orebit_sdk::prelude::Aim);
    fn build_Here() -> orebit_sdk::Aim { orebit_sdk::Aim::Here }
    fn build_Towards(a0: orebit_abi::Dir) -> orebit_sdk::Aim { orebit_sdk::Aim::Towards(a0) }
    fn build_At(a0: orebit_abi::EntityId) -> orebit_sdk::Aim { orebit_sdk::Aim::At(a0) }
    fn build_Tile(a0: glam::IVec2) -> orebit_sdk::Aim { orebit_sdk::Aim::Tile(a0) }
    implements!(orebit_sdk::Aim: std::clone::Clone);
    implements!(orebit_sdk::Aim: std::cmp::Eq);
    implements!(orebit_sdk::Aim: std::cmp::PartialEq);
    implements!(orebit_sdk::Aim: std::convert::From<glam::IVec2>);
    implements!(orebit_sdk::Aim: std::convert::From<orebit_abi::Dir>);
    implements!(orebit_sdk::Aim: std::convert::From<orebit_abi::EntityId>);
    implements!(orebit_sdk::Aim: std::fmt::Debug);
    implements!(orebit_sdk::Aim: std::marker::Copy);
    implements!(orebit_sdk::Aim: std::marker::Send);
    implements!(orebit_sdk::Aim: std::marker::Sync);
    implements!(orebit_sdk::Aim: std::marker::Unpin);
    implements!(orebit_sdk::Aim: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Aim: std::panic::UnwindSafe);
}
mod trait_Bot {
    use orebit_sdk::Bot as _;
    same!(orebit_sdk::Bot, orebit_sdk::prelude::Bot);
    fn call_new<This>(a0: &orebit_sdk::Game, a1: &mut orebit_sdk::Params) -> This where This: orebit_sdk::Bot { <This as orebit_sdk::Bot>::new(a0, a1) }
    fn call_tick<'this, This>(a0: &'this mut This, a1: &orebit_sdk::Game) where This: orebit_sdk::Bot { <This as orebit_sdk::Bot>::tick(a0, a1) }
    fn call_save<'this, This>(a0: &'this This) -> std::option::Option<std::vec::Vec<u8>> where This: orebit_sdk::Bot { <This as orebit_sdk::Bot>::save(a0) }
    fn call_restore<This>(a0: &orebit_sdk::Game, a1: &[u8]) -> std::result::Result<This, std::string::String> where This: orebit_sdk::Bot { <This as orebit_sdk::Bot>::restore(a0, a1) }
    fn supertraits<T: std::marker::Sized + 'static>() {}
    fn implies<T: orebit_sdk::Bot>() { supertraits::<T>() }
    struct Least<Any>(Any);
    impl<Any> orebit_sdk::Bot for Least<Any> where Self: std::marker::Sized + 'static { fn new(a0: &orebit_sdk::Game, a1: &mut orebit_sdk::Params) -> Self { loop {} } fn tick(self: &mut Self, a1: &orebit_sdk::Game) { loop {} } }
    struct Most<Any>(Any);
    impl<Any> orebit_sdk::Bot for Most<Any> where Self: std::marker::Sized + 'static { fn new(a0: &orebit_sdk::Game, a1: &mut orebit_sdk::Params) -> Self { loop {} } fn tick(self: &mut Self, a1: &orebit_sdk::Game) { loop {} } fn save(self: &Self) -> std::option::Option<std::vec::Vec<u8>> { loop {} } fn restore(a0: &orebit_sdk::Game, a1: &[u8]) -> std::result::Result<Self, std::string::String> { loop {} } }
}
mod struct_Entity {
    use orebit_sdk::Entity as _;
    same!(orebit_sdk::Entity, orebit_sdk::level::Entity);
    same!(orebit_sdk::Entity, orebit_sdk::prelude::Entity);
    fn field_id(it: &orebit_sdk::Entity) { let _: *const orebit_abi::EntityId = &raw const it.id; }
    fn field_at(it: &orebit_sdk::Entity) { let _: *const glam::IVec2 = &raw const it.at; }
    fn field_owner(it: &orebit_sdk::Entity) { let _: *const orebit_abi::Seat = &raw const it.owner; }
    fn field_kind(it: &orebit_sdk::Entity) { let _: *const orebit_abi::KindId = &raw const it.kind; }
    fn field_is_home(it: &orebit_sdk::Entity) { let _: *const bool = &raw const it.is_home; }
    fn field_health(it: &orebit_sdk::Entity) { let _: *const u32 = &raw const it.health; }
    fn field_cargo(it: &orebit_sdk::Entity) { let _: *const u32 = &raw const it.cargo; }
    fn field_attributes(it: &orebit_sdk::Entity) { let _: *const [i32; 6] = &raw const it.attributes; }
    fn call_get<'this>(a0: &'this orebit_sdk::Entity, a1: orebit_abi::Attribute) -> i32 { <orebit_sdk::Entity>::get(a0, a1) }
    implements!(orebit_sdk::Entity: std::clone::Clone);
    implements!(orebit_sdk::Entity: std::cmp::Eq);
    implements!(orebit_sdk::Entity: std::cmp::PartialEq);
    implements!(orebit_sdk::Entity: std::fmt::Debug);
    implements!(orebit_sdk::Entity: std::marker::Copy);
    implements!(orebit_sdk::Entity: std::marker::Send);
    implements!(orebit_sdk::Entity: std::marker::Sync);
    implements!(orebit_sdk::Entity: std::marker::Unpin);
    implements!(orebit_sdk::Entity: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Entity: std::panic::UnwindSafe);
    const _: () = { fn need<'any>() where orebit_sdk::Entity: std::convert::From<&'any orebit_abi::EntityRecord> {} fn has<'any>() { need::<'any>() } };
}
mod struct_Field {
    use orebit_sdk::Field as _;
    same!(orebit_sdk::Field, orebit_sdk::prelude::Field);
    fn call_cost<'this>(a0: &'this orebit_sdk::Field, a1: glam::IVec2) -> std::option::Option<u32> { <orebit_sdk::Field>::cost(a0, a1) }
    fn call_downhill<'this>(a0: &'this orebit_sdk::Field, a1: glam::IVec2) -> std::option::Option<orebit_abi::Dir> { <orebit_sdk::Field>::downhill(a0, a1) }
    fn call_path<'this>(a0: &'this orebit_sdk::Field, a1: glam::IVec2) -> impl std::iter::Iterator<Item = glam::IVec2> { <orebit_sdk::Field>::path(a0, a1) }
    implements!(orebit_sdk::Field: std::clone::Clone);
    implements!(orebit_sdk::Field: std::fmt::Debug);
    implements!(orebit_sdk::Field: std::marker::Send);
    implements!(orebit_sdk::Field: std::marker::Sync);
    implements!(orebit_sdk::Field: std::marker::Unpin);
    implements!(orebit_sdk::Field: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Field: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Forecast {
    use orebit_sdk::Forecast as _;
    fn call_order<'this>(a0: &'this mut orebit_sdk::Forecast, a1: orebit_sdk::Order) { <orebit_sdk::Forecast>::order(a0, a1) }
    fn call_order_as<'this>(a0: &'this mut orebit_sdk::Forecast, a1: orebit_abi::Seat, a2: orebit_sdk::Order) { <orebit_sdk::Forecast>::order_as(a0, a1, a2) }
    fn call_step<'this>(a0: &'this mut orebit_sdk::Forecast) -> std::result::Result<(), orebit_abi::Rejection> { <orebit_sdk::Forecast>::step(a0) }
    fn call_entity<'this>(a0: &'this orebit_sdk::Forecast, a1: orebit_abi::EntityId) -> std::option::Option<orebit_sdk::Entity> { <orebit_sdk::Forecast>::entity(a0, a1) }
    fn call_entities<'this>(a0: &'this orebit_sdk::Forecast) -> impl std::iter::Iterator<Item = orebit_sdk::Entity> { <orebit_sdk::Forecast>::entities(a0) }
    fn call_tile<'this>(a0: &'this orebit_sdk::Forecast, a1: glam::IVec2) -> orebit_abi::Tile { <orebit_sdk::Forecast>::tile(a0, a1) }
    fn call_bank<'this>(a0: &'this orebit_sdk::Forecast) -> i64 { <orebit_sdk::Forecast>::bank(a0) }
    fn call_failures<'this>(a0: &'this orebit_sdk::Forecast) -> impl std::iter::Iterator<Item = orebit_abi::Failure> { <orebit_sdk::Forecast>::failures(a0) }
    implements!(orebit_sdk::Forecast: std::clone::Clone);
    implements!(orebit_sdk::Forecast: std::fmt::Debug);
    implements!(orebit_sdk::Forecast: std::marker::Send);
    implements!(orebit_sdk::Forecast: std::marker::Sync);
    implements!(orebit_sdk::Forecast: std::marker::Unpin);
    implements!(orebit_sdk::Forecast: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Forecast: std::panic::UnwindSafe);
}
mod struct_Game {
    use orebit_sdk::Game as _;
    same!(orebit_sdk::Game, orebit_sdk::prelude::Game);
    #[cfg(feature = "host")] fn call_forecast<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2, a2: u32) -> orebit_sdk::Forecast { <orebit_sdk::Game>::forecast(a0, a1, a2) }
    fn call_observe<'this, T>(a0: &'this orebit_sdk::Game, a1: impl std::ops::FnOnce(orebit_abi::Observation<'_>) -> T) -> T { <orebit_sdk::Game>::observe::<T>(a0, a1) }
    fn call_tick<'this>(a0: &'this orebit_sdk::Game) -> u64 { <orebit_sdk::Game>::tick(a0) }
    fn call_ticks_left<'this>(a0: &'this orebit_sdk::Game) -> u64 { <orebit_sdk::Game>::ticks_left(a0) }
    fn call_seat<'this>(a0: &'this orebit_sdk::Game) -> orebit_abi::Seat { <orebit_sdk::Game>::seat(a0) }
    fn call_rules<'this>(a0: &'this orebit_sdk::Game) -> &'this orebit_abi::Rules { <orebit_sdk::Game>::rules(a0) }
    fn call_setup<'this>(a0: &'this orebit_sdk::Game) -> &'this orebit_abi::Setup { <orebit_sdk::Game>::setup(a0) }
    fn call_kind<'this>(a0: &'this orebit_sdk::Game, a1: orebit_abi::KindId) -> &'this orebit_abi::Kind { <orebit_sdk::Game>::kind(a0, a1) }
    fn call_briefing<'this>(a0: &'this orebit_sdk::Game) -> std::string::String { <orebit_sdk::Game>::briefing(a0) }
    fn call_rng<'this>(a0: &'this orebit_sdk::Game) -> orebit_sdk::Rng { <orebit_sdk::Game>::rng(a0) }
    fn call_bank<'this>(a0: &'this orebit_sdk::Game) -> i64 { <orebit_sdk::Game>::bank(a0) }
    fn call_price<'this>(a0: &'this orebit_sdk::Game, a1: orebit_abi::KindId) -> i64 { <orebit_sdk::Game>::price(a0, a1) }
    fn call_players<'this>(a0: &'this orebit_sdk::Game) -> std::vec::Vec<orebit_abi::PlayerRecord> { <orebit_sdk::Game>::players(a0) }
    fn call_events<'this>(a0: &'this orebit_sdk::Game) -> std::vec::Vec<orebit_abi::Event> { <orebit_sdk::Game>::events(a0) }
    fn call_failures<'this>(a0: &'this orebit_sdk::Game) -> std::vec::Vec<orebit_abi::Failure> { <orebit_sdk::Game>::failures(a0) }
    fn call_size<'this>(a0: &'this orebit_sdk::Game) -> glam::IVec2 { <orebit_sdk::Game>::size(a0) }
    fn call_tile<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2) -> std::option::Option<orebit_abi::Tile> { <orebit_sdk::Game>::tile(a0, a1) }
    fn call_ore<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2) -> u32 { <orebit_sdk::Game>::ore(a0, a1) }
    fn call_tiles_with_ore<'this>(a0: &'this orebit_sdk::Game, a1: u32) -> std::vec::Vec<(glam::IVec2, orebit_abi::Tile)> { <orebit_sdk::Game>::tiles_with_ore(a0, a1) }
    fn call_sees<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2) -> bool { <orebit_sdk::Game>::sees(a0, a1) }
    fn call_others<'this>(a0: &'this orebit_sdk::Game) -> impl std::iter::Iterator<Item = orebit_sdk::Entity> + use<> { <orebit_sdk::Game>::others(a0) }
    fn call_enemies<'this>(a0: &'this orebit_sdk::Game) -> impl std::iter::Iterator<Item = orebit_sdk::Entity> + use<> { <orebit_sdk::Game>::enemies(a0) }
    fn call_other<'this>(a0: &'this orebit_sdk::Game, a1: orebit_abi::EntityId) -> std::option::Option<orebit_sdk::Entity> { <orebit_sdk::Game>::other(a0, a1) }
    fn call_entity_at<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2) -> std::option::Option<orebit_sdk::Entity> { <orebit_sdk::Game>::entity_at(a0, a1) }
    fn call_avoid<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2, a2: u32, a3: u32) { <orebit_sdk::Game>::avoid(a0, a1, a2, a3) }
    fn call_tiles_searched<'this>(a0: &'this orebit_sdk::Game) -> u32 { <orebit_sdk::Game>::tiles_searched(a0) }
    fn call_order<'this>(a0: &'this orebit_sdk::Game, a1: orebit_sdk::Order) { <orebit_sdk::Game>::order(a0, a1) }
    fn call_enqueue<'this>(a0: &'this orebit_sdk::Game, a1: impl std::convert::Into<orebit_abi::Command>) { <orebit_sdk::Game>::enqueue(a0, a1) }
    fn call_clear_queue<'this>(a0: &'this orebit_sdk::Game) { <orebit_sdk::Game>::clear_queue(a0) }
    fn call_queued<'this>(a0: &'this orebit_sdk::Game) -> u32 { <orebit_sdk::Game>::queued(a0) }
    fn call_fleet<'this>(a0: &'this orebit_sdk::Game) -> impl std::iter::Iterator<Item = orebit_sdk::Robot> + use<> { <orebit_sdk::Game>::fleet(a0) }
    fn call_bots<'this>(a0: &'this orebit_sdk::Game) -> impl std::iter::Iterator<Item = orebit_sdk::Robot> + use<> { <orebit_sdk::Game>::bots(a0) }
    fn call_bases<'this>(a0: &'this orebit_sdk::Game) -> impl std::iter::Iterator<Item = orebit_sdk::Robot> + use<> { <orebit_sdk::Game>::bases(a0) }
    fn call_robot<'this>(a0: &'this orebit_sdk::Game, a1: orebit_abi::EntityId) -> std::option::Option<orebit_sdk::Robot> { <orebit_sdk::Game>::robot(a0, a1) }
    fn call_robot_at<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2) -> std::option::Option<orebit_sdk::Robot> { <orebit_sdk::Game>::robot_at(a0, a1) }
    fn call_team<'this>(a0: &'this orebit_sdk::Game) -> std::option::Option<orebit_abi::TeamId> { <orebit_sdk::Game>::team(a0) }
    fn call_is_ally<'this>(a0: &'this orebit_sdk::Game, a1: orebit_abi::Seat) -> bool { <orebit_sdk::Game>::is_ally(a0, a1) }
    fn call_allies<'this>(a0: &'this orebit_sdk::Game) -> impl std::iter::Iterator<Item = orebit_sdk::Entity> + use<> { <orebit_sdk::Game>::allies(a0) }
    fn call_status_ticks<'this>(a0: &'this orebit_sdk::Game, a1: orebit_abi::EntityId, a2: orebit_abi::StatusId) -> u64 { <orebit_sdk::Game>::status_ticks(a0, a1, a2) }
    fn call_has_status<'this>(a0: &'this orebit_sdk::Game, a1: orebit_abi::EntityId, a2: orebit_abi::StatusId) -> bool { <orebit_sdk::Game>::has_status(a0, a1, a2) }
    fn call_value<'this>(a0: &'this orebit_sdk::Game, a1: orebit_abi::ValueId) -> i64 { <orebit_sdk::Game>::value(a0, a1) }
    fn call_value_of<'this>(a0: &'this orebit_sdk::Game, a1: orebit_abi::Seat, a2: orebit_abi::ValueId) -> i64 { <orebit_sdk::Game>::value_of(a0, a1, a2) }
    fn call_has_line_of_sight<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2, a2: glam::IVec2) -> bool { <orebit_sdk::Game>::has_line_of_sight(a0, a1, a2) }
    fn call_has_line_of_fire<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2, a2: glam::IVec2) -> bool { <orebit_sdk::Game>::has_line_of_fire(a0, a1, a2) }
    fn call_can_spot<'this>(a0: &'this orebit_sdk::Game, a1: glam::IVec2) -> bool { <orebit_sdk::Game>::can_spot(a0, a1) }
    async fn call_next_tick<'this>(a0: &'this orebit_sdk::Game) { <orebit_sdk::Game>::next_tick(a0).await }
    async fn call_sleep<'this>(a0: &'this orebit_sdk::Game, a1: u64) { <orebit_sdk::Game>::sleep(a0, a1).await }
    async fn call_until<'this>(a0: &'this orebit_sdk::Game, a1: impl std::ops::FnMut() -> bool) { <orebit_sdk::Game>::until(a0, a1).await }
    async fn call_unless<'this, T>(a0: &'this orebit_sdk::Game, a1: impl std::ops::FnMut() -> bool, a2: impl std::future::Future<Output = T>) -> std::option::Option<T> { <orebit_sdk::Game>::unless::<T>(a0, a1, a2).await }
    implements!(orebit_sdk::Game: std::clone::Clone);
    implements!(orebit_sdk::Game: std::fmt::Debug);
    implements!(orebit_sdk::Game: std::marker::Unpin);
}
mod struct_Goal {
    use orebit_sdk::Goal as _;
    same!(orebit_sdk::Goal, orebit_sdk::prelude::Goal);
    fn field_at(it: &orebit_sdk::Goal) { let _: *const glam::IVec2 = &raw const it.at; }
    fn field_within(it: &orebit_sdk::Goal) { let _: *const u32 = &raw const it.within; }
    const fn call_near(a0: glam::IVec2, a1: u32) -> orebit_sdk::Goal { <orebit_sdk::Goal>::near(a0, a1) }
    fn call_steps_from(a0: orebit_sdk::Goal, a1: glam::IVec2) -> u32 { <orebit_sdk::Goal>::steps_from(a0, a1) }
    implements!(orebit_sdk::Goal: std::clone::Clone);
    implements!(orebit_sdk::Goal: std::cmp::Eq);
    implements!(orebit_sdk::Goal: std::cmp::PartialEq);
    implements!(orebit_sdk::Goal: std::convert::From<glam::IVec2>);
    implements!(orebit_sdk::Goal: std::default::Default);
    implements!(orebit_sdk::Goal: std::fmt::Debug);
    implements!(orebit_sdk::Goal: std::marker::Copy);
    implements!(orebit_sdk::Goal: std::marker::Send);
    implements!(orebit_sdk::Goal: std::marker::Sync);
    implements!(orebit_sdk::Goal: std::marker::Unpin);
    implements!(orebit_sdk::Goal: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Goal: std::panic::UnwindSafe);
}
mod struct_NativeError {
    use orebit_sdk::NativeError as _;
    fn call_message<'this>(a0: &'this orebit_sdk::NativeError) -> &'this str { <orebit_sdk::NativeError>::message(a0) }
    implements!(orebit_sdk::NativeError: std::clone::Clone);
    implements!(orebit_sdk::NativeError: std::cmp::Eq);
    implements!(orebit_sdk::NativeError: std::cmp::PartialEq);
    implements!(orebit_sdk::NativeError: std::error::Error);
    implements!(orebit_sdk::NativeError: std::fmt::Debug);
    implements!(orebit_sdk::NativeError: std::fmt::Display);
    implements!(orebit_sdk::NativeError: std::marker::Send);
    implements!(orebit_sdk::NativeError: std::marker::Sync);
    implements!(orebit_sdk::NativeError: std::marker::Unpin);
    implements!(orebit_sdk::NativeError: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::NativeError: std::panic::UnwindSafe);
}
mod struct_Order {
    use orebit_sdk::Order as _;
    same!(orebit_sdk::Order, orebit_sdk::prelude::Order);
    fn call_go(a0: orebit_abi::EntityId, a1: orebit_abi::Dir) -> orebit_sdk::Order { <orebit_sdk::Order>::go(a0, a1) }
    fn call_swap(a0: orebit_abi::EntityId, a1: orebit_abi::Dir) -> orebit_sdk::Order { <orebit_sdk::Order>::swap(a0, a1) }
    fn call_mine(a0: orebit_abi::EntityId, a1: impl std::convert::Into<std::option::Option<orebit_abi::Dir>>) -> orebit_sdk::Order { <orebit_sdk::Order>::mine(a0, a1) }
    fn call_transfer(a0: orebit_abi::EntityId, a1: orebit_abi::EntityId, a2: u32) -> orebit_sdk::Order { <orebit_sdk::Order>::transfer(a0, a1, a2) }
    fn call_attack(a0: orebit_abi::EntityId, a1: orebit_abi::EntityId) -> orebit_sdk::Order { <orebit_sdk::Order>::attack(a0, a1) }
    fn call_build(a0: orebit_abi::EntityId, a1: orebit_abi::KindId, a2: impl std::convert::Into<std::option::Option<orebit_abi::Dir>>) -> orebit_sdk::Order { <orebit_sdk::Order>::build(a0, a1, a2) }
    fn call_act(a0: orebit_abi::EntityId, a1: orebit_abi::VerbId, a2: impl std::convert::Into<orebit_sdk::Aim>, a3: i32) -> orebit_sdk::Order { <orebit_sdk::Order>::act(a0, a1, a2, a3) }
    fn call_echo(a0: &str) -> orebit_sdk::Order { <orebit_sdk::Order>::echo(a0) }
    fn call_nothing() -> orebit_sdk::Order { <orebit_sdk::Order>::nothing() }
    fn call_bundle(a0: impl std::iter::IntoIterator<Item = orebit_sdk::Order>) -> orebit_sdk::Order { <orebit_sdk::Order>::bundle(a0) }
    fn call_atomic(a0: impl std::iter::IntoIterator<Item = orebit_sdk::Order>) -> orebit_sdk::Order { <orebit_sdk::Order>::atomic(a0) }
    fn call_branch(a0: orebit_sdk::Order, a1: orebit_sdk::Order, a2: orebit_sdk::Order) -> orebit_sdk::Order { <orebit_sdk::Order>::branch(a0, a1, a2) }
    fn call_or_else(a0: orebit_sdk::Order, a1: orebit_sdk::Order) -> orebit_sdk::Order { <orebit_sdk::Order>::or_else(a0, a1) }
    fn call_repeat(a0: orebit_sdk::Order, a1: u32) -> orebit_sdk::Repeat { <orebit_sdk::Order>::repeat(a0, a1) }
    implements!(orebit_sdk::Order: std::clone::Clone);
    implements!(orebit_sdk::Order: std::cmp::Eq);
    implements!(orebit_sdk::Order: std::cmp::PartialEq);
    implements!(orebit_sdk::Order: std::fmt::Debug);
    implements!(orebit_sdk::Order: std::marker::Send);
    implements!(orebit_sdk::Order: std::marker::Sync);
    implements!(orebit_sdk::Order: std::marker::Unpin);
    implements!(orebit_sdk::Order: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Order: std::panic::UnwindSafe);
    implements!(orebit_abi::Command: std::convert::From<orebit_sdk::Order>);
}
mod struct_Params {
    use orebit_sdk::Params as _;
    same!(orebit_sdk::Params, orebit_sdk::prelude::Params);
    fn call_get<'this, T>(a0: &'this mut orebit_sdk::Params, a1: &str, a2: T) -> T where T: std::str::FromStr<Err: std::fmt::Display> + std::fmt::Display { <orebit_sdk::Params>::get::<T>(a0, a1, a2) }
    fn call_get_in<'this, T>(a0: &'this mut orebit_sdk::Params, a1: &str, a2: T, a3: std::ops::RangeInclusive<T>) -> T where T: std::str::FromStr + std::fmt::Display + std::cmp::PartialOrd { <orebit_sdk::Params>::get_in::<T>(a0, a1, a2, a3) }
    implements!(orebit_sdk::Params: std::default::Default);
    implements!(orebit_sdk::Params: std::fmt::Debug);
    implements!(orebit_sdk::Params: std::marker::Send);
    implements!(orebit_sdk::Params: std::marker::Sync);
    implements!(orebit_sdk::Params: std::marker::Unpin);
    implements!(orebit_sdk::Params: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Params: std::panic::UnwindSafe);
}
mod trait_Place {
    use orebit_sdk::Place as _;
    same!(orebit_sdk::Place, orebit_sdk::prelude::Place);
    fn call_step<This>(a0: This, a1: orebit_abi::Dir) -> glam::IVec2 where This: orebit_sdk::Place { <This as orebit_sdk::Place>::step(a0, a1) }
    fn call_steps_to<This>(a0: This, a1: glam::IVec2) -> u32 where This: orebit_sdk::Place { <This as orebit_sdk::Place>::steps_to(a0, a1) }
    fn call_neighbours<This>(a0: This) -> [glam::IVec2; 4] where This: orebit_sdk::Place { <This as orebit_sdk::Place>::neighbours(a0) }
    fn call_dir_to<This>(a0: This, a1: glam::IVec2) -> std::option::Option<orebit_abi::Dir> where This: orebit_sdk::Place { <This as orebit_sdk::Place>::dir_to(a0, a1) }
    implements!(glam::IVec2: orebit_sdk::Place);
}
mod struct_Reached {
    use orebit_sdk::Reached as _;
    same!(orebit_sdk::Reached, orebit_sdk::prelude::Reached);
    fn field_at(it: &orebit_sdk::Reached) { let _: *const glam::IVec2 = &raw const it.at; }
    fn field_tile(it: &orebit_sdk::Reached) { let _: *const std::option::Option<orebit_abi::Tile> = &raw const it.tile; }
    fn field_cost(it: &orebit_sdk::Reached) { let _: *const u32 = &raw const it.cost; }
    fn call_ore<'this>(a0: &'this orebit_sdk::Reached) -> u32 { <orebit_sdk::Reached>::ore(a0) }
    implements!(orebit_sdk::Reached: std::clone::Clone);
    implements!(orebit_sdk::Reached: std::cmp::Eq);
    implements!(orebit_sdk::Reached: std::cmp::PartialEq);
    implements!(orebit_sdk::Reached: std::fmt::Debug);
    implements!(orebit_sdk::Reached: std::marker::Copy);
    implements!(orebit_sdk::Reached: std::marker::Send);
    implements!(orebit_sdk::Reached: std::marker::Sync);
    implements!(orebit_sdk::Reached: std::marker::Unpin);
    implements!(orebit_sdk::Reached: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Reached: std::panic::UnwindSafe);
}
mod struct_Repeat {
    use orebit_sdk::Repeat as _;
    implements!(orebit_sdk::Repeat: std::clone::Clone);
    implements!(orebit_sdk::Repeat: std::cmp::Eq);
    implements!(orebit_sdk::Repeat: std::cmp::PartialEq);
    implements!(orebit_sdk::Repeat: std::fmt::Debug);
    implements!(orebit_sdk::Repeat: std::marker::Send);
    implements!(orebit_sdk::Repeat: std::marker::Sync);
    implements!(orebit_sdk::Repeat: std::marker::Unpin);
    implements!(orebit_sdk::Repeat: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Repeat: std::panic::UnwindSafe);
    implements!(orebit_abi::Command: std::convert::From<orebit_sdk::Repeat>);
}
mod struct_Rng {
    use orebit_sdk::Rng as _;
    same!(orebit_sdk::Rng, orebit_sdk::prelude::Rng);
    const fn call_new(a0: u64) -> orebit_sdk::Rng { <orebit_sdk::Rng>::new(a0) }
    fn call_state<'this>(a0: &'this orebit_sdk::Rng) -> u64 { <orebit_sdk::Rng>::state(a0) }
    fn call_next_u64<'this>(a0: &'this mut orebit_sdk::Rng) -> u64 { <orebit_sdk::Rng>::next_u64(a0) }
    fn call_below<'this>(a0: &'this mut orebit_sdk::Rng, a1: u32) -> u32 { <orebit_sdk::Rng>::below(a0, a1) }
    fn call_range<'this>(a0: &'this mut orebit_sdk::Rng, a1: std::ops::Range<i32>) -> i32 { <orebit_sdk::Rng>::range(a0, a1) }
    fn call_chance<'this>(a0: &'this mut orebit_sdk::Rng, a1: u32, a2: u32) -> bool { <orebit_sdk::Rng>::chance(a0, a1, a2) }
    fn call_dir<'this>(a0: &'this mut orebit_sdk::Rng) -> orebit_abi::Dir { <orebit_sdk::Rng>::dir(a0) }
    fn call_dirs<'this>(a0: &'this mut orebit_sdk::Rng) -> [orebit_abi::Dir; 4] { <orebit_sdk::Rng>::dirs(a0) }
    fn call_pick<'this, 'a, T>(a0: &'this mut orebit_sdk::Rng, a1: &'a [T]) -> std::option::Option<&'a T> { <orebit_sdk::Rng>::pick::<T>(a0, a1) }
    fn call_shuffle<'this, T>(a0: &'this mut orebit_sdk::Rng, a1: &mut [T]) { <orebit_sdk::Rng>::shuffle::<T>(a0, a1) }
    implements!(orebit_sdk::Rng: std::clone::Clone);
    implements!(orebit_sdk::Rng: std::cmp::Eq);
    implements!(orebit_sdk::Rng: std::cmp::PartialEq);
    implements!(orebit_sdk::Rng: std::default::Default);
    implements!(orebit_sdk::Rng: std::fmt::Debug);
    implements!(orebit_sdk::Rng: std::marker::Send);
    implements!(orebit_sdk::Rng: std::marker::Sync);
    implements!(orebit_sdk::Rng: std::marker::Unpin);
    implements!(orebit_sdk::Rng: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::Rng: std::panic::UnwindSafe);
}
mod struct_Robot {
    use orebit_sdk::Robot as _;
    same!(orebit_sdk::Robot, orebit_sdk::prelude::Robot);
    fn call_go<'this>(a0: &'this orebit_sdk::Robot, a1: orebit_abi::Dir) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::go(a0, a1) }
    fn call_swap<'this>(a0: &'this orebit_sdk::Robot, a1: orebit_abi::Dir) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::swap(a0, a1) }
    fn call_mine<'this>(a0: &'this orebit_sdk::Robot, a1: glam::IVec2) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::mine(a0, a1) }
    fn call_transfer<'this>(a0: &'this orebit_sdk::Robot, a1: &orebit_sdk::Robot, a2: u32) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::transfer(a0, a1, a2) }
    fn call_give<'this>(a0: &'this orebit_sdk::Robot, a1: &orebit_sdk::Entity, a2: u32) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::give(a0, a1, a2) }
    fn call_can_reach<'this>(a0: &'this orebit_sdk::Robot, a1: &orebit_sdk::Entity) -> bool { <orebit_sdk::Robot>::can_reach(a0, a1) }
    fn call_attack<'this>(a0: &'this orebit_sdk::Robot, a1: &orebit_sdk::Entity) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::attack(a0, a1) }
    fn call_blueprint<'this>(a0: &'this orebit_sdk::Robot) -> std::option::Option<orebit_abi::KindId> { <orebit_sdk::Robot>::blueprint(a0) }
    fn call_build<'this>(a0: &'this orebit_sdk::Robot, a1: orebit_abi::KindId) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::build(a0, a1) }
    fn call_build_at<'this>(a0: &'this orebit_sdk::Robot, a1: orebit_abi::KindId, a2: orebit_abi::Dir) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::build_at(a0, a1, a2) }
    fn call_act<'this>(a0: &'this orebit_sdk::Robot, a1: orebit_abi::VerbId, a2: impl std::convert::Into<orebit_sdk::Aim>, a3: i32) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::act(a0, a1, a2, a3) }
    fn call_find_ore<'this>(a0: &'this orebit_sdk::Robot, a1: u32) -> std::option::Option<glam::IVec2> { <orebit_sdk::Robot>::find_ore(a0, a1) }
    fn call_mine_nearby<'this>(a0: &'this orebit_sdk::Robot, a1: u32) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::mine_nearby(a0, a1) }
    fn call_explore<'this>(a0: &'this orebit_sdk::Robot) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::explore(a0) }
    fn call_gather<'this>(a0: &'this orebit_sdk::Robot, a1: u32) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::gather(a0, a1) }
    fn call_deliver<'this>(a0: &'this orebit_sdk::Robot) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::deliver(a0) }
    async fn call_keep_trying<'this, T>(a0: &'this orebit_sdk::Robot, a1: impl std::ops::FnMut() -> std::result::Result<T, orebit_abi::Reason>) -> std::result::Result<T, orebit_abi::Reason> { <orebit_sdk::Robot>::keep_trying::<T>(a0, a1).await }
    async fn call_walk_to<'this>(a0: &'this orebit_sdk::Robot, a1: impl std::convert::Into<orebit_sdk::Goal>) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::walk_to(a0, a1).await }
    async fn call_mine_until_full<'this>(a0: &'this orebit_sdk::Robot) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::mine_until_full(a0).await }
    async fn call_mine_down_to<'this>(a0: &'this orebit_sdk::Robot, a1: u32) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::mine_down_to(a0, a1).await }
    async fn call_bank_cargo<'this>(a0: &'this orebit_sdk::Robot) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::bank_cargo(a0).await }
    fn call_game<'this>(a0: &'this orebit_sdk::Robot) -> &'this orebit_sdk::Game { <orebit_sdk::Robot>::game(a0) }
    fn call_entity<'this>(a0: &'this orebit_sdk::Robot) -> orebit_sdk::Entity { <orebit_sdk::Robot>::entity(a0) }
    fn call_id<'this>(a0: &'this orebit_sdk::Robot) -> orebit_abi::EntityId { <orebit_sdk::Robot>::id(a0) }
    fn call_kind<'this>(a0: &'this orebit_sdk::Robot) -> &'this orebit_abi::Kind { <orebit_sdk::Robot>::kind(a0) }
    fn call_is_alive<'this>(a0: &'this orebit_sdk::Robot) -> bool { <orebit_sdk::Robot>::is_alive(a0) }
    fn call_at<'this>(a0: &'this orebit_sdk::Robot) -> glam::IVec2 { <orebit_sdk::Robot>::at(a0) }
    fn call_health<'this>(a0: &'this orebit_sdk::Robot) -> u32 { <orebit_sdk::Robot>::health(a0) }
    fn call_cargo<'this>(a0: &'this orebit_sdk::Robot) -> u32 { <orebit_sdk::Robot>::cargo(a0) }
    fn call_room<'this>(a0: &'this orebit_sdk::Robot) -> u32 { <orebit_sdk::Robot>::room(a0) }
    fn call_is_full<'this>(a0: &'this orebit_sdk::Robot) -> bool { <orebit_sdk::Robot>::is_full(a0) }
    fn call_points<'this>(a0: &'this orebit_sdk::Robot) -> u32 { <orebit_sdk::Robot>::points(a0) }
    fn call_step_points<'this>(a0: &'this orebit_sdk::Robot) -> u32 { <orebit_sdk::Robot>::step_points(a0) }
    fn call_nearest_base<'this>(a0: &'this orebit_sdk::Robot) -> std::option::Option<orebit_sdk::Robot> { <orebit_sdk::Robot>::nearest_base(a0) }
    fn call_claim<'this>(a0: &'this orebit_sdk::Robot, a1: impl std::convert::Into<std::option::Option<glam::IVec2>>) { <orebit_sdk::Robot>::claim(a0, a1) }
    fn call_claimed<'this>(a0: &'this orebit_sdk::Robot) -> std::option::Option<glam::IVec2> { <orebit_sdk::Robot>::claimed(a0) }
    fn call_is_taken<'this>(a0: &'this orebit_sdk::Robot, a1: glam::IVec2) -> bool { <orebit_sdk::Robot>::is_taken(a0, a1) }
    fn call_search<'this>(a0: &'this orebit_sdk::Robot) -> orebit_sdk::Search<'this> { <orebit_sdk::Robot>::search(a0) }
    fn call_has_status<'this>(a0: &'this orebit_sdk::Robot, a1: orebit_abi::StatusId) -> bool { <orebit_sdk::Robot>::has_status(a0, a1) }
    fn call_can<'this>(a0: &'this orebit_sdk::Robot, a1: orebit_abi::Op) -> bool { <orebit_sdk::Robot>::can(a0, a1) }
    fn call_can_use<'this>(a0: &'this orebit_sdk::Robot, a1: orebit_abi::VerbId) -> bool { <orebit_sdk::Robot>::can_use(a0, a1) }
    fn call_head_for<'this>(a0: &'this orebit_sdk::Robot, a1: impl std::convert::Into<orebit_sdk::Goal>) -> std::result::Result<(), orebit_abi::Reason> { <orebit_sdk::Robot>::head_for(a0, a1) }
    fn call_route<'this>(a0: &'this orebit_sdk::Robot) -> std::vec::Vec<glam::IVec2> { <orebit_sdk::Robot>::route(a0) }
    implements!(orebit_sdk::Robot: std::clone::Clone);
    implements!(orebit_sdk::Robot: std::cmp::Eq);
    implements!(orebit_sdk::Robot: std::cmp::PartialEq);
    implements!(orebit_sdk::Robot: std::fmt::Debug);
    implements!(orebit_sdk::Robot: std::fmt::Display);
    implements!(orebit_sdk::Robot: std::marker::Unpin);
}
mod struct_Search {
    use orebit_sdk::Search as _;
    fn call_from<'any>(a0: orebit_sdk::Search<'any>, a1: glam::IVec2) -> orebit_sdk::Search<'any> { <orebit_sdk::Search<'any>>::from(a0, a1) }
    fn call_loaded<'any>(a0: orebit_sdk::Search<'any>) -> orebit_sdk::Search<'any> { <orebit_sdk::Search<'any>>::loaded(a0) }
    fn call_unloaded<'any>(a0: orebit_sdk::Search<'any>) -> orebit_sdk::Search<'any> { <orebit_sdk::Search<'any>>::unloaded(a0) }
    fn call_without_digging<'any>(a0: orebit_sdk::Search<'any>) -> orebit_sdk::Search<'any> { <orebit_sdk::Search<'any>>::without_digging(a0) }
    fn call_unknown<'any>(a0: orebit_sdk::Search<'any>, a1: impl std::convert::Into<std::option::Option<u32>>) -> orebit_sdk::Search<'any> { <orebit_sdk::Search<'any>>::unknown(a0, a1) }
    fn call_crowd<'any>(a0: orebit_sdk::Search<'any>, a1: u32) -> orebit_sdk::Search<'any> { <orebit_sdk::Search<'any>>::crowd(a0, a1) }
    fn call_effort<'any>(a0: orebit_sdk::Search<'any>, a1: u32) -> orebit_sdk::Search<'any> { <orebit_sdk::Search<'any>>::effort(a0, a1) }
    fn call_within<'any>(a0: orebit_sdk::Search<'any>, a1: u32) -> orebit_sdk::Search<'any> { <orebit_sdk::Search<'any>>::within(a0, a1) }
    fn call_each<'any>(a0: orebit_sdk::Search<'any>, a1: impl std::ops::FnMut(orebit_sdk::Reached) -> std::ops::ControlFlow<()>) { <orebit_sdk::Search<'any>>::each(a0, a1) }
    fn call_nearest<'any>(a0: orebit_sdk::Search<'any>, a1: impl std::ops::FnMut(orebit_sdk::Reached) -> bool) -> std::option::Option<orebit_sdk::Reached> { <orebit_sdk::Search<'any>>::nearest(a0, a1) }
    fn call_best<'any, W>(a0: orebit_sdk::Search<'any>, a1: impl std::ops::FnMut(orebit_sdk::Reached) -> std::option::Option<W>) -> std::option::Option<orebit_sdk::Reached> where W: std::cmp::Ord { <orebit_sdk::Search<'any>>::best::<W>(a0, a1) }
    fn call_path_to<'any>(a0: orebit_sdk::Search<'any>, a1: impl std::convert::Into<orebit_sdk::Goal>) -> std::option::Option<std::vec::Vec<glam::IVec2>> { <orebit_sdk::Search<'any>>::path_to(a0, a1) }
    fn call_field<'any>(a0: orebit_sdk::Search<'any>, a1: impl std::iter::IntoIterator<Item = glam::IVec2>) -> orebit_sdk::Field { <orebit_sdk::Search<'any>>::field(a0, a1) }
    const _: () = { fn need<'a>() where orebit_sdk::Search<'a>: std::clone::Clone {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::Search<'a>: std::fmt::Debug {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::Search<'a>: std::marker::Copy {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::Search<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
}
mod struct_Tasks {
    use orebit_sdk::Tasks as _;
    same!(orebit_sdk::Tasks, orebit_sdk::prelude::Tasks);
    fn call_new() -> orebit_sdk::Tasks { <orebit_sdk::Tasks>::new() }
    fn call_run<'this, F>(a0: &'this mut orebit_sdk::Tasks, a1: &orebit_sdk::Game, a2: impl std::ops::FnMut(orebit_sdk::Robot) -> F) where F: std::future::Future + 'static { <orebit_sdk::Tasks>::run::<F>(a0, a1, a2) }
    fn call_poll<'this>(a0: &'this mut orebit_sdk::Tasks) { <orebit_sdk::Tasks>::poll(a0) }
    fn call_assign<'this>(a0: &'this mut orebit_sdk::Tasks, a1: &orebit_sdk::Robot, a2: impl std::future::Future + 'static) { <orebit_sdk::Tasks>::assign(a0, a1, a2) }
    fn call_cancel<'this>(a0: &'this mut orebit_sdk::Tasks, a1: &orebit_sdk::Robot) { <orebit_sdk::Tasks>::cancel(a0, a1) }
    fn call_is_busy<'this>(a0: &'this orebit_sdk::Tasks, a1: &orebit_sdk::Robot) -> bool { <orebit_sdk::Tasks>::is_busy(a0, a1) }
    implements!(orebit_sdk::Tasks: std::default::Default);
    implements!(orebit_sdk::Tasks: std::fmt::Debug);
    implements!(orebit_sdk::Tasks: std::marker::Unpin);
}
mod function_beside {
    use orebit_sdk::beside as _;
    same!(orebit_sdk::beside, orebit_sdk::prelude::beside);
    fn call_beside(a0: glam::IVec2) -> orebit_sdk::Goal { orebit_sdk::beside(a0) }
}
mod module_creature {
    use orebit_sdk::creature as _;
}
mod struct_creature_Change {
    use orebit_sdk::creature::Change as _;
    fn field_attribute(it: &orebit_sdk::creature::Change) { let _: *const orebit_abi::Attribute = &raw const it.attribute; }
    fn field_by(it: &orebit_sdk::creature::Change) { let _: *const std::option::Option<orebit_abi::EntityId> = &raw const it.by; }
    fn field_amount(it: &orebit_sdk::creature::Change) { let _: *const i32 = &raw const it.amount; }
    fn field_value(it: &orebit_sdk::creature::Change) { let _: *const i32 = &raw const it.value; }
    fn field_from(it: &orebit_sdk::creature::Change) { let _: *const glam::IVec2 = &raw const it.from; }
    implements!(orebit_sdk::creature::Change: std::clone::Clone);
    implements!(orebit_sdk::creature::Change: std::cmp::Eq);
    implements!(orebit_sdk::creature::Change: std::cmp::PartialEq);
    implements!(orebit_sdk::creature::Change: std::fmt::Debug);
    implements!(orebit_sdk::creature::Change: std::marker::Copy);
    implements!(orebit_sdk::creature::Change: std::marker::Send);
    implements!(orebit_sdk::creature::Change: std::marker::Sync);
    implements!(orebit_sdk::creature::Change: std::marker::Unpin);
    implements!(orebit_sdk::creature::Change: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::creature::Change: std::panic::UnwindSafe);
}
mod struct_creature_Creature {
    use orebit_sdk::creature::Creature as _;
    fn field_world<'a>(it: &orebit_sdk::creature::Creature<'a>) { let _: *const &'a orebit_sdk::level::World = &raw const it.world; }
    fn field_body<'a>(it: &orebit_sdk::creature::Creature<'a>) { let _: *const orebit_sdk::Entity = &raw const it.body; }
    fn field_species<'a>(it: &orebit_sdk::creature::Creature<'a>) { let _: *const &'a orebit_sdk::creature::Species = &raw const it.species; }
    fn field_rng<'a>(it: &orebit_sdk::creature::Creature<'a>) { let _: *const &'a mut orebit_sdk::Rng = &raw const it.rng; }
    fn call_name<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>) -> &'this str { <orebit_sdk::creature::Creature<'any>>::name(a0) }
    fn call_lair<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>) -> glam::IVec2 { <orebit_sdk::creature::Creature<'any>>::lair(a0) }
    fn call_mood<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>) -> orebit_sdk::creature::Mood { <orebit_sdk::creature::Creature<'any>>::mood(a0) }
    fn call_heading<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>) -> std::option::Option<orebit_abi::Dir> { <orebit_sdk::creature::Creature<'any>>::heading(a0) }
    fn call_set_mood<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>, a1: orebit_sdk::creature::Mood) { <orebit_sdk::creature::Creature<'any>>::set_mood(a0, a1) }
    fn call_strength_of<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>, a1: &orebit_sdk::Entity) -> i64 { <orebit_sdk::creature::Creature<'any>>::strength_of(a0, a1) }
    fn call_is_willing<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>) -> bool { <orebit_sdk::creature::Creature<'any>>::is_willing(a0) }
    fn call_nearby<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>) -> &'this [orebit_sdk::Entity] { <orebit_sdk::creature::Creature<'any>>::nearby(a0) }
    fn call_strangers<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>) -> impl std::iter::Iterator<Item = &'this orebit_sdk::Entity> { <orebit_sdk::creature::Creature<'any>>::strangers(a0) }
    fn call_choose_target<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>) -> std::option::Option<orebit_sdk::Entity> { <orebit_sdk::creature::Creature<'any>>::choose_target(a0) }
    fn call_main_threat<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>) -> std::option::Option<orebit_sdk::Entity> { <orebit_sdk::creature::Creature<'any>>::main_threat(a0) }
    fn call_attack<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>, a1: &orebit_sdk::Entity) -> bool { <orebit_sdk::creature::Creature<'any>>::attack(a0, a1) }
    fn call_react<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>, a1: &orebit_sdk::creature::Change) { <orebit_sdk::creature::Creature<'any>>::react(a0, a1) }
    fn call_act_on_instinct<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>) { <orebit_sdk::creature::Creature<'any>>::act_on_instinct(a0) }
    fn call_is_free<'this, 'any>(a0: &'this orebit_sdk::creature::Creature<'any>, a1: glam::IVec2) -> bool { <orebit_sdk::creature::Creature<'any>>::is_free(a0, a1) }
    fn call_step<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>, a1: orebit_abi::Dir) { <orebit_sdk::creature::Creature<'any>>::step(a0, a1) }
    fn call_wander<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>) { <orebit_sdk::creature::Creature<'any>>::wander(a0) }
    fn call_flee<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>, a1: &orebit_sdk::Entity) { <orebit_sdk::creature::Creature<'any>>::flee(a0, a1) }
    fn call_pursue<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>, a1: &orebit_sdk::Entity) { <orebit_sdk::creature::Creature<'any>>::pursue(a0, a1) }
    fn call_approach<'this, 'any>(a0: &'this mut orebit_sdk::creature::Creature<'any>, a1: glam::IVec2) -> bool { <orebit_sdk::creature::Creature<'any>>::approach(a0, a1) }
    const _: () = { fn need<'a>() where orebit_sdk::creature::Creature<'a>: std::fmt::Debug {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Creature<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
}
mod struct_creature_Creatures {
    use orebit_sdk::creature::Creatures as _;
    fn value_EVENTS() { let _: u32 = <orebit_sdk::creature::Creatures>::EVENTS; }
    fn call_add_species<'this>(a0: &'this mut orebit_sdk::creature::Creatures, a1: orebit_sdk::creature::Species, a2: impl orebit_sdk::creature::Mind + 'static) -> orebit_sdk::creature::SpeciesId { <orebit_sdk::creature::Creatures>::add_species(a0, a1, a2) }
    fn call_add<'this>(a0: &'this mut orebit_sdk::creature::Creatures, a1: orebit_sdk::creature::SpeciesId, a2: impl std::convert::Into<std::string::String>, a3: glam::IVec2) { <orebit_sdk::creature::Creatures>::add(a0, a1, a2, a3) }
    fn call_alive<'this>(a0: &'this orebit_sdk::creature::Creatures) -> usize { <orebit_sdk::creature::Creatures>::alive(a0) }
    fn call_prepare<'this>(a0: &'this mut orebit_sdk::creature::Creatures, a1: &orebit_sdk::level::World) { <orebit_sdk::creature::Creatures>::prepare(a0, a1) }
    fn call_resume<'this>(a0: &'this mut orebit_sdk::creature::Creatures, a1: &orebit_sdk::level::World) { <orebit_sdk::creature::Creatures>::resume(a0, a1) }
    fn call_animate<'this>(a0: &'this mut orebit_sdk::creature::Creatures, a1: &orebit_sdk::level::World) { <orebit_sdk::creature::Creatures>::animate(a0, a1) }
    implements!(orebit_sdk::creature::Creatures: std::default::Default);
    implements!(orebit_sdk::creature::Creatures: std::marker::Unpin);
}
mod struct_creature_Death {
    use orebit_sdk::creature::Death as _;
    fn field_name<'a>(it: &orebit_sdk::creature::Death<'a>) { let _: *const &'a str = &raw const it.name; }
    fn field_at<'a>(it: &orebit_sdk::creature::Death<'a>) { let _: *const glam::IVec2 = &raw const it.at; }
    fn field_killer<'a>(it: &orebit_sdk::creature::Death<'a>) { let _: *const std::option::Option<orebit_abi::EntityId> = &raw const it.killer; }
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::clone::Clone {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::cmp::Eq {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::cmp::PartialEq {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::fmt::Debug {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::marker::Copy {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::marker::Send {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::marker::Sync {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::panic::RefUnwindSafe {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::creature::Death<'a>: std::panic::UnwindSafe {} fn has<'a>() { need::<'a>() } };
}
mod struct_creature_Instinct {
    use orebit_sdk::creature::Instinct as _;
    fn build() -> orebit_sdk::creature::Instinct { orebit_sdk::creature::Instinct }
    implements!(orebit_sdk::creature::Instinct: orebit_sdk::creature::Mind);
    implements!(orebit_sdk::creature::Instinct: std::clone::Clone);
    implements!(orebit_sdk::creature::Instinct: std::default::Default);
    implements!(orebit_sdk::creature::Instinct: std::fmt::Debug);
    implements!(orebit_sdk::creature::Instinct: std::marker::Copy);
    implements!(orebit_sdk::creature::Instinct: std::marker::Send);
    implements!(orebit_sdk::creature::Instinct: std::marker::Sync);
    implements!(orebit_sdk::creature::Instinct: std::marker::Unpin);
    implements!(orebit_sdk::creature::Instinct: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::creature::Instinct: std::panic::UnwindSafe);
}
mod struct_creature_Judges {
    use orebit_sdk::creature::Judges as _;
    fn field_target(it: &orebit_sdk::creature::Judges) { let _: *const fn(&orebit_sdk::creature::Creature<'_>, &orebit_sdk::Entity) -> std::option::Option<i64> = &raw const it.target; }
    fn field_threat(it: &orebit_sdk::creature::Judges) { let _: *const fn(&orebit_sdk::creature::Creature<'_>, &orebit_sdk::Entity) -> std::option::Option<i64> = &raw const it.threat; }
    fn field_danger(it: &orebit_sdk::creature::Judges) { let _: *const fn(&orebit_sdk::creature::Creature<'_>, glam::IVec2) -> i64 = &raw const it.danger; }
    fn field_stroll(it: &orebit_sdk::creature::Judges) { let _: *const fn(&orebit_sdk::creature::Creature<'_>, glam::IVec2) -> u32 = &raw const it.stroll; }
    implements!(orebit_sdk::creature::Judges: std::clone::Clone);
    implements!(orebit_sdk::creature::Judges: std::default::Default);
    implements!(orebit_sdk::creature::Judges: std::fmt::Debug);
    implements!(orebit_sdk::creature::Judges: std::marker::Copy);
    implements!(orebit_sdk::creature::Judges: std::marker::Send);
    implements!(orebit_sdk::creature::Judges: std::marker::Sync);
    implements!(orebit_sdk::creature::Judges: std::marker::Unpin);
    implements!(orebit_sdk::creature::Judges: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::creature::Judges: std::panic::UnwindSafe);
}
mod trait_creature_Mind {
    use orebit_sdk::creature::Mind as _;
    fn call_think<'this, This>(a0: &'this mut This, a1: &mut orebit_sdk::creature::Creature<'_>) where This: orebit_sdk::creature::Mind { <This as orebit_sdk::creature::Mind>::think(a0, a1) }
    fn call_on_attribute_changed<'this, This>(a0: &'this mut This, a1: &mut orebit_sdk::creature::Creature<'_>, a2: &orebit_sdk::creature::Change) where This: orebit_sdk::creature::Mind { <This as orebit_sdk::creature::Mind>::on_attribute_changed(a0, a1, a2) }
    fn call_on_die<'this, This>(a0: &'this mut This, a1: &orebit_sdk::level::World, a2: &orebit_sdk::creature::Death<'_>) where This: orebit_sdk::creature::Mind { <This as orebit_sdk::creature::Mind>::on_die(a0, a1, a2) }
    fn call_on_escape<'this, This>(a0: &'this mut This, a1: &mut orebit_sdk::creature::Creature<'_>, a2: orebit_abi::EntityId) where This: orebit_sdk::creature::Mind { <This as orebit_sdk::creature::Mind>::on_escape(a0, a1, a2) }
    fn call_on_follow<'this, This>(a0: &'this mut This, a1: &mut orebit_sdk::creature::Creature<'_>, a2: orebit_abi::EntityId) where This: orebit_sdk::creature::Mind { <This as orebit_sdk::creature::Mind>::on_follow(a0, a1, a2) }
    fn call_on_sleep<'this, This>(a0: &'this mut This, a1: &mut orebit_sdk::creature::Creature<'_>) where This: orebit_sdk::creature::Mind { <This as orebit_sdk::creature::Mind>::on_sleep(a0, a1) }
    fn object(_: &dyn orebit_sdk::creature::Mind) {}
    struct Least<Any>(Any);
    impl<Any> orebit_sdk::creature::Mind for Least<Any> {  }
    struct Most<Any>(Any);
    impl<Any> orebit_sdk::creature::Mind for Most<Any> { fn think(self: &mut Self, a1: &mut orebit_sdk::creature::Creature<'_>) { loop {} } fn on_attribute_changed(self: &mut Self, a1: &mut orebit_sdk::creature::Creature<'_>, a2: &orebit_sdk::creature::Change) { loop {} } fn on_die(self: &mut Self, a1: &orebit_sdk::level::World, a2: &orebit_sdk::creature::Death<'_>) { loop {} } fn on_escape(self: &mut Self, a1: &mut orebit_sdk::creature::Creature<'_>, a2: orebit_abi::EntityId) { loop {} } fn on_follow(self: &mut Self, a1: &mut orebit_sdk::creature::Creature<'_>, a2: orebit_abi::EntityId) { loop {} } fn on_sleep(self: &mut Self, a1: &mut orebit_sdk::creature::Creature<'_>) { loop {} } }
    implements!(orebit_sdk::creature::Instinct: orebit_sdk::creature::Mind);
}
mod enum_creature_Mood {
    use orebit_sdk::creature::Mood as _;
    fn build_Asleep() -> orebit_sdk::creature::Mood { orebit_sdk::creature::Mood::Asleep }
    fn build_Idle() -> orebit_sdk::creature::Mood { orebit_sdk::creature::Mood::Idle }
    fn build_Following(a0: orebit_abi::EntityId) -> orebit_sdk::creature::Mood { orebit_sdk::creature::Mood::Following(a0) }
    fn build_Escaping(a0: orebit_abi::EntityId) -> orebit_sdk::creature::Mood { orebit_sdk::creature::Mood::Escaping(a0) }
    implements!(orebit_sdk::creature::Mood: std::clone::Clone);
    implements!(orebit_sdk::creature::Mood: std::cmp::Eq);
    implements!(orebit_sdk::creature::Mood: std::cmp::PartialEq);
    implements!(orebit_sdk::creature::Mood: std::default::Default);
    implements!(orebit_sdk::creature::Mood: std::fmt::Debug);
    implements!(orebit_sdk::creature::Mood: std::marker::Copy);
    implements!(orebit_sdk::creature::Mood: std::marker::Send);
    implements!(orebit_sdk::creature::Mood: std::marker::Sync);
    implements!(orebit_sdk::creature::Mood: std::marker::Unpin);
    implements!(orebit_sdk::creature::Mood: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::creature::Mood: std::panic::UnwindSafe);
}
mod struct_creature_Personality {
    use orebit_sdk::creature::Personality as _;
    fn field_aggression(it: &orebit_sdk::creature::Personality) { let _: *const u32 = &raw const it.aggression; }
    fn field_caution(it: &orebit_sdk::creature::Personality) { let _: *const u32 = &raw const it.caution; }
    fn field_restlessness(it: &orebit_sdk::creature::Personality) { let _: *const u32 = &raw const it.restlessness; }
    fn value_SAVAGE() { let _: orebit_sdk::creature::Personality = <orebit_sdk::creature::Personality>::SAVAGE; }
    fn value_STEADY() { let _: orebit_sdk::creature::Personality = <orebit_sdk::creature::Personality>::STEADY; }
    fn value_CAUTIOUS() { let _: orebit_sdk::creature::Personality = <orebit_sdk::creature::Personality>::CAUTIOUS; }
    const fn call_new(a0: u32, a1: u32, a2: u32) -> orebit_sdk::creature::Personality { <orebit_sdk::creature::Personality>::new(a0, a1, a2) }
    fn call_fights_on(a0: orebit_sdk::creature::Personality, a1: u32, a2: u32) -> bool { <orebit_sdk::creature::Personality>::fights_on(a0, a1, a2) }
    implements!(orebit_sdk::creature::Personality: std::clone::Clone);
    implements!(orebit_sdk::creature::Personality: std::cmp::Eq);
    implements!(orebit_sdk::creature::Personality: std::cmp::PartialEq);
    implements!(orebit_sdk::creature::Personality: std::fmt::Debug);
    implements!(orebit_sdk::creature::Personality: std::marker::Copy);
    implements!(orebit_sdk::creature::Personality: std::marker::Send);
    implements!(orebit_sdk::creature::Personality: std::marker::Sync);
    implements!(orebit_sdk::creature::Personality: std::marker::Unpin);
    implements!(orebit_sdk::creature::Personality: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::creature::Personality: std::panic::UnwindSafe);
}
mod enum_creature_Pursuit {
    use orebit_sdk::creature::Pursuit as _;
    fn build_Line() -> orebit_sdk::creature::Pursuit { orebit_sdk::creature::Pursuit::Line }
    fn build_Trail() -> orebit_sdk::creature::Pursuit { orebit_sdk::creature::Pursuit::Trail }
    fn build_InStep() -> orebit_sdk::creature::Pursuit { orebit_sdk::creature::Pursuit::InStep }
    implements!(orebit_sdk::creature::Pursuit: std::clone::Clone);
    implements!(orebit_sdk::creature::Pursuit: std::cmp::Eq);
    implements!(orebit_sdk::creature::Pursuit: std::cmp::PartialEq);
    implements!(orebit_sdk::creature::Pursuit: std::fmt::Debug);
    implements!(orebit_sdk::creature::Pursuit: std::marker::Copy);
    implements!(orebit_sdk::creature::Pursuit: std::marker::Send);
    implements!(orebit_sdk::creature::Pursuit: std::marker::Sync);
    implements!(orebit_sdk::creature::Pursuit: std::marker::Unpin);
    implements!(orebit_sdk::creature::Pursuit: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::creature::Pursuit: std::panic::UnwindSafe);
}
mod struct_creature_Rhythm {
    use orebit_sdk::creature::Rhythm as _;
    fn field_fighting(it: &orebit_sdk::creature::Rhythm) { let _: *const u32 = &raw const it.fighting; }
    fn field_idle(it: &orebit_sdk::creature::Rhythm) { let _: *const u32 = &raw const it.idle; }
    fn field_asleep(it: &orebit_sdk::creature::Rhythm) { let _: *const u32 = &raw const it.asleep; }
    const fn call_new(a0: u32, a1: u32, a2: u32) -> orebit_sdk::creature::Rhythm { <orebit_sdk::creature::Rhythm>::new(a0, a1, a2) }
    implements!(orebit_sdk::creature::Rhythm: std::clone::Clone);
    implements!(orebit_sdk::creature::Rhythm: std::cmp::Eq);
    implements!(orebit_sdk::creature::Rhythm: std::cmp::PartialEq);
    implements!(orebit_sdk::creature::Rhythm: std::fmt::Debug);
    implements!(orebit_sdk::creature::Rhythm: std::marker::Copy);
    implements!(orebit_sdk::creature::Rhythm: std::marker::Send);
    implements!(orebit_sdk::creature::Rhythm: std::marker::Sync);
    implements!(orebit_sdk::creature::Rhythm: std::marker::Unpin);
    implements!(orebit_sdk::creature::Rhythm: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::creature::Rhythm: std::panic::UnwindSafe);
}
mod struct_creature_Species {
    use orebit_sdk::creature::Species as _;
    fn field_kind(it: &orebit_sdk::creature::Species) { let _: *const orebit_abi::KindId = &raw const it.kind; }
    fn field_personality(it: &orebit_sdk::creature::Species) { let _: *const orebit_sdk::creature::Personality = &raw const it.personality; }
    fn field_rhythm(it: &orebit_sdk::creature::Species) { let _: *const orebit_sdk::creature::Rhythm = &raw const it.rhythm; }
    fn field_senses(it: &orebit_sdk::creature::Species) { let _: *const u32 = &raw const it.senses; }
    fn field_territory(it: &orebit_sdk::creature::Species) { let _: *const u32 = &raw const it.territory; }
    fn field_pursuit(it: &orebit_sdk::creature::Species) { let _: *const orebit_sdk::creature::Pursuit = &raw const it.pursuit; }
    fn field_healing(it: &orebit_sdk::creature::Species) { let _: *const u32 = &raw const it.healing; }
    fn field_returns_after(it: &orebit_sdk::creature::Species) { let _: *const std::option::Option<u32> = &raw const it.returns_after; }
    fn field_judges(it: &orebit_sdk::creature::Species) { let _: *const orebit_sdk::creature::Judges = &raw const it.judges; }
    fn call_new(a0: orebit_abi::KindId) -> orebit_sdk::creature::Species { <orebit_sdk::creature::Species>::new(a0) }
    implements!(orebit_sdk::creature::Species: std::clone::Clone);
    implements!(orebit_sdk::creature::Species: std::fmt::Debug);
    implements!(orebit_sdk::creature::Species: std::marker::Send);
    implements!(orebit_sdk::creature::Species: std::marker::Sync);
    implements!(orebit_sdk::creature::Species: std::marker::Unpin);
    implements!(orebit_sdk::creature::Species: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::creature::Species: std::panic::UnwindSafe);
}
mod struct_creature_SpeciesId {
    use orebit_sdk::creature::SpeciesId as _;
    implements!(orebit_sdk::creature::SpeciesId: std::clone::Clone);
    implements!(orebit_sdk::creature::SpeciesId: std::cmp::Eq);
    implements!(orebit_sdk::creature::SpeciesId: std::cmp::PartialEq);
    implements!(orebit_sdk::creature::SpeciesId: std::fmt::Debug);
    implements!(orebit_sdk::creature::SpeciesId: std::marker::Copy);
    implements!(orebit_sdk::creature::SpeciesId: std::marker::Send);
    implements!(orebit_sdk::creature::SpeciesId: std::marker::Sync);
    implements!(orebit_sdk::creature::SpeciesId: std::marker::Unpin);
    implements!(orebit_sdk::creature::SpeciesId: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::creature::SpeciesId: std::panic::UnwindSafe);
}
mod module_draw {
    use orebit_sdk::draw as _;
    same!(orebit_sdk::draw, orebit_sdk::prelude::draw);
}
mod constant_draw_BLUE {
    use orebit_sdk::draw::BLUE as _;
    same!(orebit_sdk::draw::BLUE, orebit_sdk::prelude::draw::BLUE);
    const _: u32 = orebit_sdk::draw::BLUE;
}
mod constant_draw_GREEN {
    use orebit_sdk::draw::GREEN as _;
    same!(orebit_sdk::draw::GREEN, orebit_sdk::prelude::draw::GREEN);
    const _: u32 = orebit_sdk::draw::GREEN;
}
mod constant_draw_RED {
    use orebit_sdk::draw::RED as _;
    same!(orebit_sdk::draw::RED, orebit_sdk::prelude::draw::RED);
    const _: u32 = orebit_sdk::draw::RED;
}
mod constant_draw_WHITE {
    use orebit_sdk::draw::WHITE as _;
    same!(orebit_sdk::draw::WHITE, orebit_sdk::prelude::draw::WHITE);
    const _: u32 = orebit_sdk::draw::WHITE;
}
mod constant_draw_YELLOW {
    use orebit_sdk::draw::YELLOW as _;
    same!(orebit_sdk::draw::YELLOW, orebit_sdk::prelude::draw::YELLOW);
    const _: u32 = orebit_sdk::draw::YELLOW;
}
mod function_draw_label {
    use orebit_sdk::draw::label as _;
    same!(orebit_sdk::draw::label, orebit_sdk::prelude::draw::label);
    fn call_label(a0: glam::IVec2, a1: &str, a2: u32) { orebit_sdk::draw::label(a0, a1, a2) }
}
mod function_draw_line {
    use orebit_sdk::draw::line as _;
    same!(orebit_sdk::draw::line, orebit_sdk::prelude::draw::line);
    fn call_line(a0: glam::IVec2, a1: glam::IVec2, a2: u32) { orebit_sdk::draw::line(a0, a1, a2) }
}
mod function_draw_path {
    use orebit_sdk::draw::path as _;
    same!(orebit_sdk::draw::path, orebit_sdk::prelude::draw::path);
    fn call_path(a0: &[glam::IVec2], a1: u32) { orebit_sdk::draw::path(a0, a1) }
}
mod function_draw_tile {
    use orebit_sdk::draw::tile as _;
    same!(orebit_sdk::draw::tile, orebit_sdk::prelude::draw::tile);
    fn call_tile(a0: glam::IVec2, a1: u32) { orebit_sdk::draw::tile(a0, a1) }
}
mod function_draw_tiles {
    use orebit_sdk::draw::tiles as _;
    same!(orebit_sdk::draw::tiles, orebit_sdk::prelude::draw::tiles);
    fn call_tiles(a0: glam::IVec2, a1: glam::IVec2, a2: u32) { orebit_sdk::draw::tiles(a0, a1, a2) }
}
mod macro_export_bot {
    use orebit_sdk::export_bot as _;
    same!(orebit_sdk::export_bot, orebit_sdk::prelude::export_bot);
}
mod macro_export_levels {
    use orebit_sdk::export_levels as _;
}
mod function_fuel_left {
    use orebit_sdk::fuel_left as _;
    same!(orebit_sdk::fuel_left, orebit_sdk::prelude::fuel_left);
    fn call_fuel_left() -> i64 { orebit_sdk::fuel_left() }
}
mod module_glam {
    use orebit_sdk::glam as _;
}
mod module_level {
    use orebit_sdk::level as _;
}
mod struct_level_Act {
    use orebit_sdk::level::Act as _;
    fn field_verb(it: &orebit_sdk::level::Act) { let _: *const orebit_abi::VerbId = &raw const it.verb; }
    fn field_actor(it: &orebit_sdk::level::Act) { let _: *const orebit_abi::EntityId = &raw const it.actor; }
    fn field_owner(it: &orebit_sdk::level::Act) { let _: *const orebit_abi::Seat = &raw const it.owner; }
    fn field_from(it: &orebit_sdk::level::Act) { let _: *const glam::IVec2 = &raw const it.from; }
    fn field_place(it: &orebit_sdk::level::Act) { let _: *const glam::IVec2 = &raw const it.place; }
    fn field_target(it: &orebit_sdk::level::Act) { let _: *const std::option::Option<orebit_abi::EntityId> = &raw const it.target; }
    fn field_value(it: &orebit_sdk::level::Act) { let _: *const i32 = &raw const it.value; }
    implements!(orebit_sdk::level::Act: std::clone::Clone);
    implements!(orebit_sdk::level::Act: std::cmp::Eq);
    implements!(orebit_sdk::level::Act: std::cmp::PartialEq);
    implements!(orebit_sdk::level::Act: std::fmt::Debug);
    implements!(orebit_sdk::level::Act: std::marker::Copy);
    implements!(orebit_sdk::level::Act: std::marker::Send);
    implements!(orebit_sdk::level::Act: std::marker::Sync);
    implements!(orebit_sdk::level::Act: std::marker::Unpin);
    implements!(orebit_sdk::level::Act: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::level::Act: std::panic::UnwindSafe);
}
mod enum_level_Ending {
    use orebit_sdk::level::Ending as _;
    fn build_Verdict() -> orebit_sdk::level::Ending { orebit_sdk::level::Ending::Verdict }
    fn build_TimeUp() -> orebit_sdk::level::Ending { orebit_sdk::level::Ending::TimeUp }
    fn build_Quit() -> orebit_sdk::level::Ending { orebit_sdk::level::Ending::Quit }
    implements!(orebit_sdk::level::Ending: std::clone::Clone);
    implements!(orebit_sdk::level::Ending: std::cmp::Eq);
    implements!(orebit_sdk::level::Ending: std::cmp::PartialEq);
    implements!(orebit_sdk::level::Ending: std::fmt::Debug);
    implements!(orebit_sdk::level::Ending: std::marker::Copy);
    implements!(orebit_sdk::level::Ending: std::marker::Send);
    implements!(orebit_sdk::level::Ending: std::marker::Sync);
    implements!(orebit_sdk::level::Ending: std::marker::Unpin);
    implements!(orebit_sdk::level::Ending: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::level::Ending: std::panic::UnwindSafe);
}
mod struct_level_Entities {
    use orebit_sdk::level::Entities as _;
    fn call_get<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId) -> std::option::Option<orebit_sdk::Entity> { <orebit_sdk::level::Entities>::get(a0, a1) }
    fn call_at<'this>(a0: &'this orebit_sdk::level::Entities, a1: glam::IVec2) -> std::option::Option<orebit_sdk::Entity> { <orebit_sdk::level::Entities>::at(a0, a1) }
    fn call_within<'this>(a0: &'this orebit_sdk::level::Entities, a1: glam::IVec2, a2: glam::IVec2) -> std::vec::Vec<orebit_sdk::Entity> { <orebit_sdk::level::Entities>::within(a0, a1, a2) }
    fn call_near<'this>(a0: &'this orebit_sdk::level::Entities, a1: glam::IVec2, a2: u32) -> std::vec::Vec<orebit_sdk::Entity> { <orebit_sdk::level::Entities>::near(a0, a1, a2) }
    fn call_owned_by<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::Seat) -> std::vec::Vec<orebit_sdk::Entity> { <orebit_sdk::level::Entities>::owned_by(a0, a1) }
    fn call_named<'this>(a0: &'this orebit_sdk::level::Entities, a1: &str) -> std::option::Option<orebit_sdk::Entity> { <orebit_sdk::level::Entities>::named(a0, a1) }
    fn call_name_of<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId) -> std::option::Option<std::string::String> { <orebit_sdk::level::Entities>::name_of(a0, a1) }
    fn call_statuses<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId) -> std::vec::Vec<orebit_abi::StatusRecord> { <orebit_sdk::level::Entities>::statuses(a0, a1) }
    fn call_has_status<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: orebit_abi::StatusId) -> bool { <orebit_sdk::level::Entities>::has_status(a0, a1, a2) }
    fn call_spawn<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::KindId, a2: glam::IVec2) -> orebit_sdk::level::Spawn<'this> { <orebit_sdk::level::Entities>::spawn(a0, a1, a2) }
    fn call_despawn<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId) { <orebit_sdk::level::Entities>::despawn(a0, a1) }
    fn call_set<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: orebit_abi::Attribute, a3: i32) { <orebit_sdk::level::Entities>::set(a0, a1, a2, a3) }
    fn call_set_by<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: orebit_abi::Attribute, a3: i32, a4: orebit_abi::EntityId) { <orebit_sdk::level::Entities>::set_by(a0, a1, a2, a3, a4) }
    fn call_hurt<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: u32, a3: orebit_abi::EntityId) { <orebit_sdk::level::Entities>::hurt(a0, a1, a2, a3) }
    fn call_heal<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: u32, a3: orebit_abi::EntityId) { <orebit_sdk::level::Entities>::heal(a0, a1, a2, a3) }
    fn call_give_status<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: orebit_abi::StatusId, a3: u32) { <orebit_sdk::level::Entities>::give_status(a0, a1, a2, a3) }
    fn call_give_status_for_good<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: orebit_abi::StatusId) { <orebit_sdk::level::Entities>::give_status_for_good(a0, a1, a2) }
    fn call_remove_status<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: orebit_abi::StatusId) { <orebit_sdk::level::Entities>::remove_status(a0, a1, a2) }
    fn call_set_kind<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: orebit_abi::KindId) { <orebit_sdk::level::Entities>::set_kind(a0, a1, a2) }
    fn call_teleport<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: glam::IVec2) { <orebit_sdk::level::Entities>::teleport(a0, a1, a2) }
    fn call_rename<'this>(a0: &'this orebit_sdk::level::Entities, a1: orebit_abi::EntityId, a2: &str) { <orebit_sdk::level::Entities>::rename(a0, a1, a2) }
    implements!(orebit_sdk::level::Entities: std::fmt::Debug);
    implements!(orebit_sdk::level::Entities: std::marker::Unpin);
}
mod struct_level_Environment {
    use orebit_sdk::level::Environment as _;
    fn call_tick<'this>(a0: &'this orebit_sdk::level::Environment) -> u64 { <orebit_sdk::level::Environment>::tick(a0) }
    fn call_rules<'this>(a0: &'this orebit_sdk::level::Environment) -> &'this orebit_abi::Rules { <orebit_sdk::level::Environment>::rules(a0) }
    fn call_brief<'this>(a0: &'this orebit_sdk::level::Environment, a1: &str) { <orebit_sdk::level::Environment>::brief(a0, a1) }
    fn call_end<'this>(a0: &'this orebit_sdk::level::Environment, a1: orebit_abi::Verdict, a2: std::option::Option<orebit_abi::Seat>, a3: &str) { <orebit_sdk::level::Environment>::end(a0, a1, a2, a3) }
    fn call_has_ended<'this>(a0: &'this orebit_sdk::level::Environment) -> bool { <orebit_sdk::level::Environment>::has_ended(a0) }
    fn call_ending<'this>(a0: &'this orebit_sdk::level::Environment) -> orebit_sdk::level::Ending { <orebit_sdk::level::Environment>::ending(a0) }
    fn call_echo<'this>(a0: &'this orebit_sdk::level::Environment, a1: &str) { <orebit_sdk::level::Environment>::echo(a0, a1) }
    fn call_weather<'this>(a0: &'this orebit_sdk::level::Environment, a1: &str, a2: u16) { <orebit_sdk::level::Environment>::weather(a0, a1, a2) }
    fn call_effect<'this>(a0: &'this orebit_sdk::level::Environment, a1: &str, a2: glam::IVec2) { <orebit_sdk::level::Environment>::effect(a0, a1, a2) }
    implements!(orebit_sdk::level::Environment: std::fmt::Debug);
    implements!(orebit_sdk::level::Environment: std::marker::Unpin);
}
mod struct_level_Grid {
    use orebit_sdk::level::Grid as _;
    fn call_size<'this>(a0: &'this orebit_sdk::level::Grid) -> glam::IVec2 { <orebit_sdk::level::Grid>::size(a0) }
    fn call_contains<'this>(a0: &'this orebit_sdk::level::Grid, a1: glam::IVec2) -> bool { <orebit_sdk::level::Grid>::contains(a0, a1) }
    fn call_get<'this>(a0: &'this orebit_sdk::level::Grid, a1: glam::IVec2) -> orebit_abi::Tile { <orebit_sdk::level::Grid>::get(a0, a1) }
    fn call_read<'this>(a0: &'this orebit_sdk::level::Grid, a1: glam::IVec2, a2: glam::IVec2) -> std::vec::Vec<orebit_abi::Tile> { <orebit_sdk::level::Grid>::read(a0, a1, a2) }
    fn call_set<'this>(a0: &'this orebit_sdk::level::Grid, a1: glam::IVec2, a2: orebit_abi::Tile) { <orebit_sdk::level::Grid>::set(a0, a1, a2) }
    fn call_fill<'this>(a0: &'this orebit_sdk::level::Grid, a1: glam::IVec2, a2: glam::IVec2, a3: orebit_abi::Tile) { <orebit_sdk::level::Grid>::fill(a0, a1, a2, a3) }
    fn call_write<'this>(a0: &'this orebit_sdk::level::Grid, a1: glam::IVec2, a2: i32, a3: &[orebit_abi::Tile]) { <orebit_sdk::level::Grid>::write(a0, a1, a2, a3) }
    fn call_generate<'this>(a0: &'this orebit_sdk::level::Grid, a1: impl std::ops::FnMut(glam::IVec2) -> orebit_abi::Tile) { <orebit_sdk::level::Grid>::generate(a0, a1) }
    implements!(orebit_sdk::level::Grid: std::fmt::Debug);
    implements!(orebit_sdk::level::Grid: std::marker::Unpin);
}
mod struct_level_Legend {
    use orebit_sdk::level::Legend as _;
    fn call_empty() -> orebit_sdk::level::Legend { <orebit_sdk::level::Legend>::empty() }
    fn call_tile(a0: orebit_sdk::level::Legend, a1: char, a2: orebit_abi::Tile) -> orebit_sdk::level::Legend { <orebit_sdk::level::Legend>::tile(a0, a1, a2) }
    fn call_entity(a0: orebit_sdk::level::Legend, a1: char, a2: orebit_abi::KindId, a3: orebit_abi::Seat) -> orebit_sdk::level::Legend { <orebit_sdk::level::Legend>::entity(a0, a1, a2, a3) }
    fn call_home(a0: orebit_sdk::level::Legend, a1: char, a2: orebit_abi::KindId, a3: orebit_abi::Seat) -> orebit_sdk::level::Legend { <orebit_sdk::level::Legend>::home(a0, a1, a2, a3) }
    implements!(orebit_sdk::level::Legend: std::clone::Clone);
    implements!(orebit_sdk::level::Legend: std::default::Default);
    implements!(orebit_sdk::level::Legend: std::fmt::Debug);
    implements!(orebit_sdk::level::Legend: std::marker::Send);
    implements!(orebit_sdk::level::Legend: std::marker::Sync);
    implements!(orebit_sdk::level::Legend: std::marker::Unpin);
    implements!(orebit_sdk::level::Legend: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::level::Legend: std::panic::UnwindSafe);
}
mod trait_level_Level {
    use orebit_sdk::level::Level as _;
    fn call_spec<This>() -> orebit_sdk::level::Spec<This> where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::spec() }
    fn call_configure<'this, This>(a0: &'this mut This, a1: &orebit_sdk::level::Settings) -> std::result::Result<orebit_abi::Rules, std::string::String> where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::configure(a0, a1) }
    fn call_prepare<'this, This>(a0: &'this mut This, a1: &orebit_sdk::level::World) where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::prepare(a0, a1) }
    fn call_resume<'this, This>(a0: &'this mut This, a1: &orebit_sdk::level::World) where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::resume(a0, a1) }
    fn call_animate<'this, This>(a0: &'this mut This, a1: &orebit_sdk::level::World) where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::animate(a0, a1) }
    fn call_resolve<'this, This>(a0: &'this mut This, a1: &orebit_sdk::level::World) where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::resolve(a0, a1) }
    fn call_finish<'this, This>(a0: &'this mut This, a1: &orebit_sdk::level::World) where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::finish(a0, a1) }
    fn call_failed<'this, This>(a0: &'this mut This, a1: &orebit_sdk::level::World, a2: &orebit_sdk::level::Mistake) where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::failed(a0, a1, a2) }
    fn call_save<'this, This>(a0: &'this This) -> std::option::Option<std::vec::Vec<u8>> where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::save(a0) }
    fn call_restore<'this, This>(a0: &'this mut This, a1: &[u8]) -> std::result::Result<(), std::string::String> where This: orebit_sdk::level::Level { <This as orebit_sdk::level::Level>::restore(a0, a1) }
    fn supertraits<T: std::default::Default + 'static>() {}
    fn implies<T: orebit_sdk::level::Level>() { supertraits::<T>() }
    struct Least<Any>(Any);
    impl<Any> orebit_sdk::level::Level for Least<Any> where Self: std::default::Default + 'static { fn spec() -> orebit_sdk::level::Spec<Self> { loop {} } fn configure(self: &mut Self, a1: &orebit_sdk::level::Settings) -> std::result::Result<orebit_abi::Rules, std::string::String> { loop {} } fn prepare(self: &mut Self, a1: &orebit_sdk::level::World) { loop {} } }
    struct Most<Any>(Any);
    impl<Any> orebit_sdk::level::Level for Most<Any> where Self: std::default::Default + 'static { fn spec() -> orebit_sdk::level::Spec<Self> { loop {} } fn configure(self: &mut Self, a1: &orebit_sdk::level::Settings) -> std::result::Result<orebit_abi::Rules, std::string::String> { loop {} } fn prepare(self: &mut Self, a1: &orebit_sdk::level::World) { loop {} } fn resume(self: &mut Self, a1: &orebit_sdk::level::World) { loop {} } fn animate(self: &mut Self, a1: &orebit_sdk::level::World) { loop {} } fn resolve(self: &mut Self, a1: &orebit_sdk::level::World) { loop {} } fn finish(self: &mut Self, a1: &orebit_sdk::level::World) { loop {} } fn failed(self: &mut Self, a1: &orebit_sdk::level::World, a2: &orebit_sdk::level::Mistake) { loop {} } fn save(self: &Self) -> std::option::Option<std::vec::Vec<u8>> { loop {} } fn restore(self: &mut Self, a1: &[u8]) -> std::result::Result<(), std::string::String> { loop {} } }
}
mod struct_level_MapError {
    use orebit_sdk::level::MapError as _;
    fn field_line(it: &orebit_sdk::level::MapError) { let _: *const usize = &raw const it.line; }
    fn field_column(it: &orebit_sdk::level::MapError) { let _: *const usize = &raw const it.column; }
    fn field_problem(it: &orebit_sdk::level::MapError) { let _: *const std::string::String = &raw const it.problem; }
    implements!(orebit_sdk::level::MapError: std::clone::Clone);
    implements!(orebit_sdk::level::MapError: std::cmp::Eq);
    implements!(orebit_sdk::level::MapError: std::cmp::PartialEq);
    implements!(orebit_sdk::level::MapError: std::error::Error);
    implements!(orebit_sdk::level::MapError: std::fmt::Debug);
    implements!(orebit_sdk::level::MapError: std::fmt::Display);
    implements!(orebit_sdk::level::MapError: std::marker::Send);
    implements!(orebit_sdk::level::MapError: std::marker::Sync);
    implements!(orebit_sdk::level::MapError: std::marker::Unpin);
    implements!(orebit_sdk::level::MapError: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::level::MapError: std::panic::UnwindSafe);
    implements!(std::string::String: std::convert::From<orebit_sdk::level::MapError>);
}
mod struct_level_Mistake {
    use orebit_sdk::level::Mistake as _;
    fn field_failure(it: &orebit_sdk::level::Mistake) { let _: *const orebit_abi::Failure = &raw const it.failure; }
    fn field_line(it: &orebit_sdk::level::Mistake) { let _: *const std::option::Option<&'static std::panic::Location<'static>> = &raw const it.line; }
    implements!(orebit_sdk::level::Mistake: std::clone::Clone);
    implements!(orebit_sdk::level::Mistake: std::fmt::Debug);
    implements!(orebit_sdk::level::Mistake: std::fmt::Display);
    implements!(orebit_sdk::level::Mistake: std::marker::Send);
    implements!(orebit_sdk::level::Mistake: std::marker::Sync);
    implements!(orebit_sdk::level::Mistake: std::marker::Unpin);
    implements!(orebit_sdk::level::Mistake: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::level::Mistake: std::panic::UnwindSafe);
}
mod struct_level_Placement {
    use orebit_sdk::level::Placement as _;
    fn field_at(it: &orebit_sdk::level::Placement) { let _: *const glam::IVec2 = &raw const it.at; }
    fn field_kind(it: &orebit_sdk::level::Placement) { let _: *const orebit_abi::KindId = &raw const it.kind; }
    fn field_owner(it: &orebit_sdk::level::Placement) { let _: *const orebit_abi::Seat = &raw const it.owner; }
    fn field_home(it: &orebit_sdk::level::Placement) { let _: *const bool = &raw const it.home; }
    implements!(orebit_sdk::level::Placement: std::clone::Clone);
    implements!(orebit_sdk::level::Placement: std::cmp::Eq);
    implements!(orebit_sdk::level::Placement: std::cmp::PartialEq);
    implements!(orebit_sdk::level::Placement: std::fmt::Debug);
    implements!(orebit_sdk::level::Placement: std::marker::Copy);
    implements!(orebit_sdk::level::Placement: std::marker::Send);
    implements!(orebit_sdk::level::Placement: std::marker::Sync);
    implements!(orebit_sdk::level::Placement: std::marker::Unpin);
    implements!(orebit_sdk::level::Placement: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::level::Placement: std::panic::UnwindSafe);
}
mod struct_level_Players {
    use orebit_sdk::level::Players as _;
    fn call_seats<'this>(a0: &'this orebit_sdk::level::Players) -> impl std::iter::Iterator<Item = orebit_abi::Seat> { <orebit_sdk::level::Players>::seats(a0) }
    fn call_is_present<'this>(a0: &'this orebit_sdk::level::Players, a1: orebit_abi::Seat) -> bool { <orebit_sdk::level::Players>::is_present(a0, a1) }
    fn call_score<'this>(a0: &'this orebit_sdk::level::Players, a1: orebit_abi::Seat) -> i64 { <orebit_sdk::level::Players>::score(a0, a1) }
    fn call_bank<'this>(a0: &'this orebit_sdk::level::Players, a1: orebit_abi::Seat) -> i64 { <orebit_sdk::level::Players>::bank(a0, a1) }
    fn call_add_score<'this>(a0: &'this orebit_sdk::level::Players, a1: orebit_abi::Seat, a2: i32) { <orebit_sdk::level::Players>::add_score(a0, a1, a2) }
    fn call_grant<'this>(a0: &'this orebit_sdk::level::Players, a1: orebit_abi::Seat, a2: i32) { <orebit_sdk::level::Players>::grant(a0, a1, a2) }
    fn call_brief<'this>(a0: &'this orebit_sdk::level::Players, a1: orebit_abi::Seat, a2: &str) { <orebit_sdk::level::Players>::brief(a0, a1, a2) }
    implements!(orebit_sdk::level::Players: std::fmt::Debug);
    implements!(orebit_sdk::level::Players: std::marker::Unpin);
}
mod struct_level_Setting {
    use orebit_sdk::level::Setting as _;
    const fn call_integer(a0: &'static str, a1: &'static str, a2: u32, a3: std::ops::RangeInclusive<u32>) -> orebit_sdk::level::Setting<u32> { <orebit_sdk::level::Setting<u32>>::integer(a0, a1, a2, a3) }
    const fn call_signed(a0: &'static str, a1: &'static str, a2: i64, a3: std::ops::RangeInclusive<i64>) -> orebit_sdk::level::Setting<i64> { <orebit_sdk::level::Setting<i64>>::signed(a0, a1, a2, a3) }
    const fn call_switch(a0: &'static str, a1: &'static str, a2: bool) -> orebit_sdk::level::Setting<bool> { <orebit_sdk::level::Setting<bool>>::switch(a0, a1, a2) }
    const fn call_choice<T>(a0: &'static str, a1: &'static str, a2: &'static [(&'static str, T)]) -> orebit_sdk::level::Setting<T> { <orebit_sdk::level::Setting<T>>::choice(a0, a1, a2) }
    const _: () = { fn need<T>() where T: 'static, T: std::marker::Sync, orebit_sdk::level::Setting<T>: std::marker::Send {} fn has<T>() where T: 'static, T: std::marker::Sync { need::<T>() } };
    const _: () = { fn need<T>() where T: 'static, T: std::marker::Sync, orebit_sdk::level::Setting<T>: std::marker::Sync {} fn has<T>() where T: 'static, T: std::marker::Sync { need::<T>() } };
    const _: () = { fn need<T>() where T: 'static, orebit_sdk::level::Setting<T>: std::marker::Unpin {} fn has<T>() where T: 'static { need::<T>() } };
    const _: () = { fn need<T>() where T: 'static, T: std::panic::RefUnwindSafe, orebit_sdk::level::Setting<T>: std::panic::RefUnwindSafe {} fn has<T>() where T: 'static, T: std::panic::RefUnwindSafe { need::<T>() } };
    const _: () = { fn need<T>() where T: 'static, T: std::panic::RefUnwindSafe, orebit_sdk::level::Setting<T>: std::panic::UnwindSafe {} fn has<T>() where T: 'static, T: std::panic::RefUnwindSafe { need::<T>() } };
    const _: () = { fn need<T>() where T: std::clone::Clone + 'static, orebit_sdk::level::Setting<T>: std::clone::Clone {} fn has<T>() where T: std::clone::Clone + 'static { need::<T>() } };
    const _: () = { fn need<T>() where T: std::marker::Copy + 'static, orebit_sdk::level::Setting<T>: std::marker::Copy {} fn has<T>() where T: std::marker::Copy + 'static { need::<T>() } };
    const _: () = { fn need<T>() where T: std::fmt::Debug + 'static, orebit_sdk::level::Setting<T>: std::fmt::Debug {} fn has<T>() where T: std::fmt::Debug + 'static { need::<T>() } };
}
mod struct_level_Settings {
    use orebit_sdk::level::Settings as _;
    fn call_get<'this, T>(a0: &'this orebit_sdk::level::Settings, a1: orebit_sdk::level::Setting<T>) -> T where T: std::clone::Clone { <orebit_sdk::level::Settings>::get::<T>(a0, a1) }
    fn call_map<'this>(a0: &'this orebit_sdk::level::Settings) -> std::option::Option<&'this str> { <orebit_sdk::level::Settings>::map(a0) }
    fn call_players<'this>(a0: &'this orebit_sdk::level::Settings) -> u16 { <orebit_sdk::level::Settings>::players(a0) }
    fn call_seed<'this>(a0: &'this orebit_sdk::level::Settings) -> u64 { <orebit_sdk::level::Settings>::seed(a0) }
    implements!(orebit_sdk::level::Settings: std::clone::Clone);
    implements!(orebit_sdk::level::Settings: std::fmt::Debug);
    implements!(orebit_sdk::level::Settings: std::marker::Send);
    implements!(orebit_sdk::level::Settings: std::marker::Sync);
    implements!(orebit_sdk::level::Settings: std::marker::Unpin);
    implements!(orebit_sdk::level::Settings: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::level::Settings: std::panic::UnwindSafe);
}
mod struct_level_Spawn {
    use orebit_sdk::level::Spawn as _;
    fn call_owner<'any>(a0: orebit_sdk::level::Spawn<'any>, a1: orebit_abi::Seat) -> orebit_sdk::level::Spawn<'any> { <orebit_sdk::level::Spawn<'any>>::owner(a0, a1) }
    fn call_home<'any>(a0: orebit_sdk::level::Spawn<'any>) -> orebit_sdk::level::Spawn<'any> { <orebit_sdk::level::Spawn<'any>>::home(a0) }
    fn call_label<'any>(a0: orebit_sdk::level::Spawn<'any>, a1: i32) -> orebit_sdk::level::Spawn<'any> { <orebit_sdk::level::Spawn<'any>>::label(a0, a1) }
    fn call_named<'any>(a0: orebit_sdk::level::Spawn<'any>, a1: &str) -> orebit_sdk::level::Spawn<'any> { <orebit_sdk::level::Spawn<'any>>::named(a0, a1) }
    fn call_with<'any>(a0: orebit_sdk::level::Spawn<'any>, a1: orebit_abi::Attribute, a2: i32) -> orebit_sdk::level::Spawn<'any> { <orebit_sdk::level::Spawn<'any>>::with(a0, a1, a2) }
    fn call_with_status<'any>(a0: orebit_sdk::level::Spawn<'any>, a1: orebit_abi::StatusId, a2: impl std::convert::Into<std::option::Option<u32>>) -> orebit_sdk::level::Spawn<'any> { <orebit_sdk::level::Spawn<'any>>::with_status(a0, a1, a2) }
    const _: () = { fn need<'a>() where orebit_sdk::level::Spawn<'a>: std::fmt::Debug {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_sdk::level::Spawn<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
}
mod struct_level_Spec {
    use orebit_sdk::level::Spec as _;
    fn call_new<L>(a0: &str, a1: &str) -> orebit_sdk::level::Spec<L> { <orebit_sdk::level::Spec<L>>::new(a0, a1) }
    fn call_players<L>(a0: orebit_sdk::level::Spec<L>, a1: std::ops::RangeInclusive<u16>) -> orebit_sdk::level::Spec<L> { <orebit_sdk::level::Spec<L>>::players(a0, a1) }
    fn call_takes_map<L>(a0: orebit_sdk::level::Spec<L>) -> orebit_sdk::level::Spec<L> { <orebit_sdk::level::Spec<L>>::takes_map(a0) }
    fn call_demo_bots<L>(a0: orebit_sdk::level::Spec<L>, a1: &[&str]) -> orebit_sdk::level::Spec<L> { <orebit_sdk::level::Spec<L>>::demo_bots(a0, a1) }
    fn call_setting<L, T>(a0: orebit_sdk::level::Spec<L>, a1: orebit_sdk::level::Setting<T>) -> orebit_sdk::level::Spec<L> { <orebit_sdk::level::Spec<L>>::setting::<T>(a0, a1) }
    fn call_function<L>(a0: orebit_sdk::level::Spec<L>, a1: &str, a2: &str, a3: &[(&str, orebit_abi::VariantType)], a4: fn(&mut L, &orebit_sdk::level::World, &[orebit_abi::Variant]) -> orebit_abi::Variant) -> orebit_sdk::level::Spec<L> { <orebit_sdk::level::Spec<L>>::function(a0, a1, a2, a3, a4) }
    const _: () = { fn need<L>() where orebit_sdk::level::Spec<L>: std::marker::Send {} fn has<L>() { need::<L>() } };
    const _: () = { fn need<L>() where orebit_sdk::level::Spec<L>: std::marker::Sync {} fn has<L>() { need::<L>() } };
    const _: () = { fn need<L>() where orebit_sdk::level::Spec<L>: std::marker::Unpin {} fn has<L>() { need::<L>() } };
    const _: () = { fn need<L>() where orebit_sdk::level::Spec<L>: std::panic::RefUnwindSafe {} fn has<L>() { need::<L>() } };
    const _: () = { fn need<L>() where orebit_sdk::level::Spec<L>: std::panic::UnwindSafe {} fn has<L>() { need::<L>() } };
    const _: () = { fn need<L>() where L: std::fmt::Debug, orebit_sdk::level::Spec<L>: std::fmt::Debug {} fn has<L>() where L: std::fmt::Debug { need::<L>() } };
}
mod struct_level_TextMap {
    use orebit_sdk::level::TextMap as _;
    fn call_parse(a0: &str, a1: &orebit_sdk::level::Legend) -> std::result::Result<orebit_sdk::level::TextMap, orebit_sdk::level::MapError> { <orebit_sdk::level::TextMap>::parse(a0, a1) }
    fn call_error_at<'this>(a0: &'this orebit_sdk::level::TextMap, a1: glam::IVec2, a2: impl std::convert::Into<std::string::String>) -> orebit_sdk::level::MapError { <orebit_sdk::level::TextMap>::error_at(a0, a1, a2) }
    fn call_size<'this>(a0: &'this orebit_sdk::level::TextMap) -> glam::IVec2 { <orebit_sdk::level::TextMap>::size(a0) }
    fn call_tiles<'this>(a0: &'this orebit_sdk::level::TextMap) -> &'this [orebit_abi::Tile] { <orebit_sdk::level::TextMap>::tiles(a0) }
    fn call_entities<'this>(a0: &'this orebit_sdk::level::TextMap) -> &'this [orebit_sdk::level::Placement] { <orebit_sdk::level::TextMap>::entities(a0) }
    fn call_places<'this>(a0: &'this orebit_sdk::level::TextMap, a1: char) -> impl std::iter::Iterator<Item = glam::IVec2> { <orebit_sdk::level::TextMap>::places(a0, a1) }
    fn call_only_place<'this>(a0: &'this orebit_sdk::level::TextMap, a1: char, a2: &str) -> std::result::Result<glam::IVec2, orebit_sdk::level::MapError> { <orebit_sdk::level::TextMap>::only_place(a0, a1, a2) }
    fn call_build<'this>(a0: &'this orebit_sdk::level::TextMap, a1: &orebit_sdk::level::World, a2: glam::IVec2) { <orebit_sdk::level::TextMap>::build(a0, a1, a2) }
    implements!(orebit_sdk::level::TextMap: std::clone::Clone);
    implements!(orebit_sdk::level::TextMap: std::cmp::Eq);
    implements!(orebit_sdk::level::TextMap: std::cmp::PartialEq);
    implements!(orebit_sdk::level::TextMap: std::default::Default);
    implements!(orebit_sdk::level::TextMap: std::fmt::Debug);
    implements!(orebit_sdk::level::TextMap: std::marker::Send);
    implements!(orebit_sdk::level::TextMap: std::marker::Sync);
    implements!(orebit_sdk::level::TextMap: std::marker::Unpin);
    implements!(orebit_sdk::level::TextMap: std::panic::RefUnwindSafe);
    implements!(orebit_sdk::level::TextMap: std::panic::UnwindSafe);
}
mod struct_level_Values {
    use orebit_sdk::level::Values as _;
    fn call_get<'this>(a0: &'this orebit_sdk::level::Values, a1: orebit_abi::ValueId) -> i64 { <orebit_sdk::level::Values>::get(a0, a1) }
    fn call_of<'this>(a0: &'this orebit_sdk::level::Values, a1: orebit_abi::Seat, a2: orebit_abi::ValueId) -> i64 { <orebit_sdk::level::Values>::of(a0, a1, a2) }
    fn call_set<'this>(a0: &'this orebit_sdk::level::Values, a1: orebit_abi::ValueId, a2: i64) { <orebit_sdk::level::Values>::set(a0, a1, a2) }
    fn call_set_for<'this>(a0: &'this orebit_sdk::level::Values, a1: orebit_abi::Seat, a2: orebit_abi::ValueId, a3: i64) { <orebit_sdk::level::Values>::set_for(a0, a1, a2, a3) }
    fn call_add<'this>(a0: &'this orebit_sdk::level::Values, a1: orebit_abi::Seat, a2: orebit_abi::ValueId, a3: i64) { <orebit_sdk::level::Values>::add(a0, a1, a2, a3) }
    implements!(orebit_sdk::level::Values: std::fmt::Debug);
    implements!(orebit_sdk::level::Values: std::marker::Unpin);
}
mod struct_level_World {
    use orebit_sdk::level::World as _;
    fn field_grid(it: &orebit_sdk::level::World) { let _: *const orebit_sdk::level::Grid = &raw const it.grid; }
    fn field_entities(it: &orebit_sdk::level::World) { let _: *const orebit_sdk::level::Entities = &raw const it.entities; }
    fn field_players(it: &orebit_sdk::level::World) { let _: *const orebit_sdk::level::Players = &raw const it.players; }
    fn field_environment(it: &orebit_sdk::level::World) { let _: *const orebit_sdk::level::Environment = &raw const it.environment; }
    fn field_values(it: &orebit_sdk::level::World) { let _: *const orebit_sdk::level::Values = &raw const it.values; }
    fn field_settings(it: &orebit_sdk::level::World) { let _: *const orebit_sdk::level::Settings = &raw const it.settings; }
    fn call_events<'this>(a0: &'this orebit_sdk::level::World) -> &'this [orebit_abi::Event] { <orebit_sdk::level::World>::events(a0) }
    fn call_acts<'this>(a0: &'this orebit_sdk::level::World) -> impl std::iter::Iterator<Item = orebit_sdk::level::Act> { <orebit_sdk::level::World>::acts(a0) }
    fn call_refuse<'this>(a0: &'this orebit_sdk::level::World, a1: &orebit_sdk::level::Act, a2: orebit_abi::RefusalId) { <orebit_sdk::level::World>::refuse(a0, a1, a2) }
    fn call_failures<'this>(a0: &'this orebit_sdk::level::World) -> &'this [orebit_abi::Failure] { <orebit_sdk::level::World>::failures(a0) }
    fn call_order<'this>(a0: &'this orebit_sdk::level::World, a1: impl std::convert::Into<orebit_abi::Command>) { <orebit_sdk::level::World>::order(a0, a1) }
    fn call_attempt<'this>(a0: &'this orebit_sdk::level::World, a1: impl std::ops::FnOnce()) { <orebit_sdk::level::World>::attempt(a0, a1) }
    fn call_rng<'this>(a0: &'this orebit_sdk::level::World, a1: u64) -> orebit_sdk::Rng { <orebit_sdk::level::World>::rng(a0, a1) }
    implements!(orebit_sdk::level::World: std::fmt::Debug);
    implements!(orebit_sdk::level::World: std::marker::Unpin);
}
#[cfg(feature = "host")] mod function_link_bot {
    use orebit_sdk::link_bot as _;
    fn call_link_bot<B>() -> std::boxed::Box<dyn orebit_core::Script> where B: orebit_sdk::Bot { orebit_sdk::link_bot::<B>() }
}
mod macro_log {
    use orebit_sdk::log as _;
    same!(orebit_sdk::log, orebit_sdk::prelude::log);
}
mod function_native {
    use orebit_sdk::native as _;
    fn call_native(a0: &str, a1: &[orebit_abi::Variant]) -> std::result::Result<orebit_abi::Variant, orebit_sdk::NativeError> { orebit_sdk::native(a0, a1) }
}
mod module_prelude {
    use orebit_sdk::prelude as _;
}
mod function_prelude_ivec2 {
    use orebit_sdk::prelude::ivec2 as _;
}
mod function_race {
    use orebit_sdk::race as _;
    same!(orebit_sdk::race, orebit_sdk::prelude::race);
    async fn call_race<T>(a0: impl std::future::Future<Output = T>, a1: impl std::future::Future<Output = T>) -> T { orebit_sdk::race::<T>(a0, a1).await }
}
