// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

#[cfg(feature = "host")] mod struct_Difference {
    use orebit_harness::Difference as _;
    fn field_tick(it: &orebit_harness::Difference) { let _: *const u64 = &raw const it.tick; }
    fn field_given(it: &orebit_harness::Difference) { let _: *const std::string::String = &raw const it.given; }
    fn field_recorded(it: &orebit_harness::Difference) { let _: *const std::string::String = &raw const it.recorded; }
    implements!(orebit_harness::Difference: std::clone::Clone);
    implements!(orebit_harness::Difference: std::cmp::Eq);
    implements!(orebit_harness::Difference: std::cmp::PartialEq);
    implements!(orebit_harness::Difference: std::fmt::Debug);
    implements!(orebit_harness::Difference: std::marker::Send);
    implements!(orebit_harness::Difference: std::marker::Sync);
    implements!(orebit_harness::Difference: std::marker::Unpin);
    implements!(orebit_harness::Difference: std::panic::RefUnwindSafe);
    implements!(orebit_harness::Difference: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Playtest {
    use orebit_harness::Playtest as _;
    fn call_assert_deterministic<'this>(a0: &'this orebit_harness::Playtest, a1: u32) { <orebit_harness::Playtest>::assert_deterministic(a0, a1) }
    fn call_new(a0: fn() -> std::boxed::Box<dyn orebit_core::Script>) -> orebit_harness::Playtest { <orebit_harness::Playtest>::new(a0) }
    fn call_level(a0: orebit_harness::Playtest, a1: &str) -> orebit_harness::Playtest { <orebit_harness::Playtest>::level(a0, a1) }
    fn call_set(a0: orebit_harness::Playtest, a1: &str, a2: impl std::fmt::Display) -> orebit_harness::Playtest { <orebit_harness::Playtest>::set(a0, a1, a2) }
    fn call_map(a0: orebit_harness::Playtest, a1: &str) -> orebit_harness::Playtest { <orebit_harness::Playtest>::map(a0, a1) }
    fn call_ticks(a0: orebit_harness::Playtest, a1: u64) -> orebit_harness::Playtest { <orebit_harness::Playtest>::ticks(a0, a1) }
    fn call_seed(a0: orebit_harness::Playtest, a1: u64) -> orebit_harness::Playtest { <orebit_harness::Playtest>::seed(a0, a1) }
    fn call_bot<B>(a0: orebit_harness::Playtest) -> orebit_harness::Playtest where B: orebit_sdk::Bot { <orebit_harness::Playtest>::bot::<B>(a0) }
    fn call_param(a0: orebit_harness::Playtest, a1: &str, a2: impl std::fmt::Display) -> orebit_harness::Playtest { <orebit_harness::Playtest>::param(a0, a1, a2) }
    fn call_idle_player(a0: orebit_harness::Playtest) -> orebit_harness::Playtest { <orebit_harness::Playtest>::idle_player(a0) }
    fn call_start<'this>(a0: &'this orebit_harness::Playtest) -> orebit_harness::Run { <orebit_harness::Playtest>::start(a0) }
    implements!(orebit_harness::Playtest: std::clone::Clone);
    implements!(orebit_harness::Playtest: std::fmt::Debug);
    implements!(orebit_harness::Playtest: std::marker::Send);
    implements!(orebit_harness::Playtest: std::marker::Sync);
    implements!(orebit_harness::Playtest: std::marker::Unpin);
    implements!(orebit_harness::Playtest: std::panic::RefUnwindSafe);
    implements!(orebit_harness::Playtest: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Review {
    use orebit_harness::Review as _;
    fn call_open<B>(a0: impl std::convert::AsRef<std::path::Path>, a1: u16) -> std::result::Result<orebit_harness::Review, orebit_harness::ReviewError> where B: orebit_sdk::Bot { <orebit_harness::Review>::open::<B>(a0, a1) }
    fn call_step<'this>(a0: &'this mut orebit_harness::Review) -> std::result::Result<bool, orebit_harness::ReviewError> { <orebit_harness::Review>::step(a0) }
    fn call_run_to<'this>(a0: &'this mut orebit_harness::Review, a1: u64) -> std::result::Result<(), orebit_harness::ReviewError> { <orebit_harness::Review>::run_to(a0, a1) }
    fn call_run_to_end<'this>(a0: &'this mut orebit_harness::Review) -> std::result::Result<(), orebit_harness::ReviewError> { <orebit_harness::Review>::run_to_end(a0) }
    fn call_tick<'this>(a0: &'this orebit_harness::Review) -> u64 { <orebit_harness::Review>::tick(a0) }
    fn call_world<'this>(a0: &'this orebit_harness::Review) -> &'this orebit_core::World { <orebit_harness::Review>::world(a0) }
    fn call_log<'this>(a0: &'this orebit_harness::Review) -> &'this [std::string::String] { <orebit_harness::Review>::log(a0) }
    fn call_first_difference<'this>(a0: &'this orebit_harness::Review) -> std::option::Option<&'this orebit_harness::Difference> { <orebit_harness::Review>::first_difference(a0) }
    implements!(orebit_harness::Review: std::fmt::Debug);
    implements!(orebit_harness::Review: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_ReviewError {
    use orebit_harness::ReviewError as _;
    implements!(orebit_harness::ReviewError: std::clone::Clone);
    implements!(orebit_harness::ReviewError: std::cmp::Eq);
    implements!(orebit_harness::ReviewError: std::cmp::PartialEq);
    implements!(orebit_harness::ReviewError: std::error::Error);
    implements!(orebit_harness::ReviewError: std::fmt::Debug);
    implements!(orebit_harness::ReviewError: std::fmt::Display);
    implements!(orebit_harness::ReviewError: std::marker::Send);
    implements!(orebit_harness::ReviewError: std::marker::Sync);
    implements!(orebit_harness::ReviewError: std::marker::Unpin);
    implements!(orebit_harness::ReviewError: std::panic::RefUnwindSafe);
    implements!(orebit_harness::ReviewError: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Run {
    use orebit_harness::Run as _;
    fn call_order<'this>(a0: &'this mut orebit_harness::Run, a1: orebit_abi::Seat, a2: impl std::convert::Into<orebit_abi::Command>) { <orebit_harness::Run>::order(a0, a1, a2) }
    fn call_step<'this>(a0: &'this mut orebit_harness::Run) { <orebit_harness::Run>::step(a0) }
    fn call_run<'this>(a0: &'this mut orebit_harness::Run, a1: u64) { <orebit_harness::Run>::run(a0, a1) }
    fn call_run_until<'this>(a0: &'this mut orebit_harness::Run, a1: u64, a2: impl std::ops::FnMut(&orebit_harness::Run) -> bool) -> u64 { <orebit_harness::Run>::run_until(a0, a1, a2) }
    fn call_run_to_end<'this>(a0: &'this mut orebit_harness::Run) -> orebit_core::Summary { <orebit_harness::Run>::run_to_end(a0) }
    fn call_summary<'this>(a0: &'this orebit_harness::Run) -> orebit_core::Summary { <orebit_harness::Run>::summary(a0) }
    fn call_tick<'this>(a0: &'this orebit_harness::Run) -> u64 { <orebit_harness::Run>::tick(a0) }
    fn call_world<'this>(a0: &'this orebit_harness::Run) -> &'this orebit_core::World { <orebit_harness::Run>::world(a0) }
    fn call_bank<'this>(a0: &'this orebit_harness::Run) -> i64 { <orebit_harness::Run>::bank(a0) }
    fn call_bots<'this>(a0: &'this orebit_harness::Run) -> std::vec::Vec<orebit_sdk::Entity> { <orebit_harness::Run>::bots(a0) }
    fn call_log<'this>(a0: &'this orebit_harness::Run) -> &'this [std::string::String] { <orebit_harness::Run>::log(a0) }
    fn call_failures<'this>(a0: &'this orebit_harness::Run) -> &'this [orebit_abi::Failure] { <orebit_harness::Run>::failures(a0) }
    fn call_map<'this>(a0: &'this orebit_harness::Run) -> std::string::String { <orebit_harness::Run>::map(a0) }
    fn call_assert_map<'this>(a0: &'this orebit_harness::Run, a1: &str) { <orebit_harness::Run>::assert_map(a0, a1) }
    implements!(orebit_harness::Run: std::fmt::Debug);
    implements!(orebit_harness::Run: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_Scenario {
    use orebit_harness::Scenario as _;
    fn call_new(a0: &str) -> orebit_harness::Scenario { <orebit_harness::Scenario>::new(a0) }
    fn call_legend(a0: orebit_harness::Scenario, a1: impl std::ops::FnOnce(orebit_sdk::level::Legend) -> orebit_sdk::level::Legend) -> orebit_harness::Scenario { <orebit_harness::Scenario>::legend(a0, a1) }
    fn call_rules(a0: orebit_harness::Scenario, a1: impl std::ops::FnOnce(&mut orebit_abi::Rules)) -> orebit_harness::Scenario { <orebit_harness::Scenario>::rules(a0, a1) }
    fn call_ticks(a0: orebit_harness::Scenario, a1: u64) -> orebit_harness::Scenario { <orebit_harness::Scenario>::ticks(a0, a1) }
    fn call_seed(a0: orebit_harness::Scenario, a1: u64) -> orebit_harness::Scenario { <orebit_harness::Scenario>::seed(a0, a1) }
    fn call_bank(a0: orebit_harness::Scenario, a1: u32) -> orebit_harness::Scenario { <orebit_harness::Scenario>::bank(a0, a1) }
    fn call_param(a0: orebit_harness::Scenario, a1: &str, a2: impl std::fmt::Display) -> orebit_harness::Scenario { <orebit_harness::Scenario>::param(a0, a1, a2) }
    fn call_rival<B>(a0: orebit_harness::Scenario) -> orebit_harness::Scenario where B: orebit_sdk::Bot { <orebit_harness::Scenario>::rival::<B>(a0) }
    fn call_start<B>(a0: orebit_harness::Scenario) -> orebit_harness::Run where B: orebit_sdk::Bot { <orebit_harness::Scenario>::start::<B>(a0) }
    fn call_drive(a0: orebit_harness::Scenario, a1: impl std::ops::FnMut(&orebit_sdk::Game) + 'static) -> orebit_harness::Run { <orebit_harness::Scenario>::drive(a0, a1) }
    fn call_task<F>(a0: orebit_harness::Scenario, a1: impl std::ops::FnMut(orebit_sdk::Robot) -> F + 'static) -> orebit_harness::Run where F: std::future::Future + 'static { <orebit_harness::Scenario>::task::<F>(a0, a1) }
    implements!(orebit_harness::Scenario: std::fmt::Debug);
    implements!(orebit_harness::Scenario: std::marker::Send);
    implements!(orebit_harness::Scenario: std::marker::Unpin);
}
#[cfg(feature = "host")] mod function_mining_legend {
    use orebit_harness::mining_legend as _;
    fn call_mining_legend() -> orebit_sdk::level::Legend { orebit_harness::mining_legend() }
}
#[cfg(feature = "host")] mod function_mining_rules {
    use orebit_harness::mining_rules as _;
    fn call_mining_rules() -> orebit_abi::Rules { orebit_harness::mining_rules() }
}
