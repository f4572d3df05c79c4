// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

mod struct_Call {
    use orebit_core::Call as _;
    #[cfg(feature = "host")] same!(orebit_core::Call, orebit_runtime::core::Call);
    fn value_MAX_REPLY_BYTES() { let _: usize = <orebit_core::Call>::MAX_REPLY_BYTES; }
    fn value_MAX_NATIVE_BYTES() { let _: usize = <orebit_core::Call>::MAX_NATIVE_BYTES; }
    fn value_MAX_NATIVE_CALLS() { let _: usize = <orebit_core::Call>::MAX_NATIVE_CALLS; }
    fn call_budget<'this>(a0: &'this orebit_core::Call) -> u64 { <orebit_core::Call>::budget(a0) }
    fn call_fuel_cap<'this>(a0: &'this orebit_core::Call) -> u64 { <orebit_core::Call>::fuel_cap(a0) }
    fn call_memory_pages<'this>(a0: &'this orebit_core::Call) -> u32 { <orebit_core::Call>::memory_pages(a0) }
    fn call_tick<'this>(a0: &'this orebit_core::Call) -> u64 { <orebit_core::Call>::tick(a0) }
    fn call_set_fuel_used<'this>(a0: &'this mut orebit_core::Call, a1: u64) { <orebit_core::Call>::set_fuel_used(a0, a1) }
    fn call_observation<'this>(a0: &'this orebit_core::Call) -> &'this [u8] { <orebit_core::Call>::observation(a0) }
    fn call_observation_v2<'this>(a0: &'this orebit_core::Call) -> &'this [u8] { <orebit_core::Call>::observation_v2(a0) }
    fn call_read<'this>(a0: &'this orebit_core::Call, a1: i32) -> std::option::Option<&'this [u8]> { <orebit_core::Call>::read(a0, a1) }
    fn call_query<'this>(a0: &'this mut orebit_core::Call, a1: &orebit_abi::Query) -> std::option::Option<(&'this [u8], u64)> { <orebit_core::Call>::query(a0, a1) }
    fn call_submit<'this>(a0: &'this mut orebit_core::Call, a1: i32, a2: &[u8]) -> i32 { <orebit_core::Call>::submit(a0, a1, a2) }
    fn call_clear<'this>(a0: &'this mut orebit_core::Call, a1: i32) -> i32 { <orebit_core::Call>::clear(a0, a1) }
    fn call_reply<'this>(a0: &'this mut orebit_core::Call, a1: &[u8]) { <orebit_core::Call>::reply(a0, a1) }
    fn call_log<'this>(a0: &'this mut orebit_core::Call, a1: &[u8]) { <orebit_core::Call>::log(a0, a1) }
    fn call_draw<'this>(a0: &'this mut orebit_core::Call, a1: &[u8]) { <orebit_core::Call>::draw(a0, a1) }
    fn call_native<'this>(a0: &'this mut orebit_core::Call, a1: &[u8], a2: &[u8]) -> u64 { <orebit_core::Call>::native(a0, a1, a2) }
    implements!(orebit_core::Call: std::default::Default);
    implements!(orebit_core::Call: std::fmt::Debug);
    implements!(orebit_core::Call: std::marker::Send);
    implements!(orebit_core::Call: std::marker::Sync);
    implements!(orebit_core::Call: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_Checkpoint {
    use orebit_core::Checkpoint as _;
    same!(orebit_core::Checkpoint, orebit_runtime::core::Checkpoint);
    implements!(orebit_core::Checkpoint: std::marker::Send);
    implements!(orebit_core::Checkpoint: std::marker::Sync);
    implements!(orebit_core::Checkpoint: std::marker::Unpin);
    implements!(orebit_core::Checkpoint: std::panic::RefUnwindSafe);
    implements!(orebit_core::Checkpoint: std::panic::UnwindSafe);
}
mod struct_Code {
    use orebit_core::Code as _;
    #[cfg(feature = "host")] same!(orebit_core::Code, orebit_runtime::core::Code);
    fn call_new(a0: impl std::convert::Into<std::sync::Arc<[u8]>>) -> orebit_core::Code { <orebit_core::Code>::new(a0) }
    fn call_hash<'this>(a0: &'this orebit_core::Code) -> orebit_core::CodeHash { <orebit_core::Code>::hash(a0) }
    fn call_wasm<'this>(a0: &'this orebit_core::Code) -> &'this [u8] { <orebit_core::Code>::wasm(a0) }
    implements!(orebit_core::Code: std::clone::Clone);
    implements!(orebit_core::Code: std::cmp::Eq);
    implements!(orebit_core::Code: std::cmp::PartialEq);
    implements!(orebit_core::Code: std::fmt::Debug);
    implements!(orebit_core::Code: std::marker::Send);
    implements!(orebit_core::Code: std::marker::Sync);
    implements!(orebit_core::Code: std::marker::Unpin);
    implements!(orebit_core::Code: std::panic::RefUnwindSafe);
    implements!(orebit_core::Code: std::panic::UnwindSafe);
}
mod type_alias_CodeHash {
    use orebit_core::CodeHash as _;
    #[cfg(feature = "host")] same!(orebit_core::CodeHash, orebit_runtime::core::CodeHash);
    fn alias(it: *const orebit_core::CodeHash) { let _: *const [u8; 32] = it; }
}
#[cfg(feature = "host")] mod struct_CompareError {
    use orebit_core::CompareError as _;
    same!(orebit_core::CompareError, orebit_runtime::core::CompareError);
    fn field_side(it: &orebit_core::CompareError) { let _: *const usize = &raw const it.side; }
    fn field_cause(it: &orebit_core::CompareError) { let _: *const orebit_core::ReplayError = &raw const it.cause; }
    implements!(orebit_core::CompareError: std::clone::Clone);
    implements!(orebit_core::CompareError: std::cmp::Eq);
    implements!(orebit_core::CompareError: std::cmp::PartialEq);
    implements!(orebit_core::CompareError: std::error::Error);
    implements!(orebit_core::CompareError: std::fmt::Debug);
    implements!(orebit_core::CompareError: std::fmt::Display);
    implements!(orebit_core::CompareError: std::marker::Send);
    implements!(orebit_core::CompareError: std::marker::Sync);
    implements!(orebit_core::CompareError: std::marker::Unpin);
    implements!(orebit_core::CompareError: std::panic::RefUnwindSafe);
    implements!(orebit_core::CompareError: std::panic::UnwindSafe);
}
mod struct_Entrant {
    use orebit_core::Entrant as _;
    #[cfg(feature = "host")] same!(orebit_core::Entrant, orebit_runtime::core::Entrant);
    fn value_MAX_TEXT_BYTES() { let _: usize = <orebit_core::Entrant>::MAX_TEXT_BYTES; }
    fn call_new(a0: &str, a1: std::boxed::Box<dyn orebit_core::Script>) -> orebit_core::Entrant { <orebit_core::Entrant>::new(a0, a1) }
    fn call_unscripted(a0: &str) -> orebit_core::Entrant { <orebit_core::Entrant>::unscripted(a0) }
    fn call_param(a0: orebit_core::Entrant, a1: &str, a2: &str) -> orebit_core::Entrant { <orebit_core::Entrant>::param(a0, a1, a2) }
    fn call_recorded(a0: &orebit_core::ScriptRef, a1: std::boxed::Box<dyn orebit_core::Script>) -> orebit_core::Entrant { <orebit_core::Entrant>::recorded(a0, a1) }
    implements!(orebit_core::Entrant: std::fmt::Debug);
    implements!(orebit_core::Entrant: std::marker::Send);
    implements!(orebit_core::Entrant: std::marker::Unpin);
}
#[cfg(feature = "host")] mod constant_FORMAT_VERSION {
    use orebit_core::FORMAT_VERSION as _;
    same!(orebit_core::FORMAT_VERSION, orebit_runtime::core::FORMAT_VERSION);
    const _: u32 = orebit_core::FORMAT_VERSION;
}
mod struct_Fault {
    use orebit_core::Fault as _;
    #[cfg(feature = "host")] same!(orebit_core::Fault, orebit_runtime::core::Fault);
    fn field_kind(it: &orebit_core::Fault) { let _: *const orebit_core::FaultKind = &raw const it.kind; }
    fn field_message(it: &orebit_core::Fault) { let _: *const std::string::String = &raw const it.message; }
    fn field_backtrace(it: &orebit_core::Fault) { let _: *const std::vec::Vec<std::string::String> = &raw const it.backtrace; }
    fn field_refused(it: &orebit_core::Fault) { let _: *const bool = &raw const it.refused; }
    fn value_MAX_TEXT_BYTES() { let _: usize = <orebit_core::Fault>::MAX_TEXT_BYTES; }
    fn value_MAX_FRAMES() { let _: usize = <orebit_core::Fault>::MAX_FRAMES; }
    fn call_new(a0: orebit_core::FaultKind, a1: &str) -> orebit_core::Fault { <orebit_core::Fault>::new(a0, a1) }
    fn call_panic(a0: &[u8]) -> orebit_core::Fault { <orebit_core::Fault>::panic(a0) }
    fn call_refusal(a0: &[u8]) -> orebit_core::Fault { <orebit_core::Fault>::refusal(a0) }
    fn call_with_backtrace(a0: orebit_core::Fault, a1: impl std::iter::IntoIterator<Item = impl std::convert::AsRef<str>>) -> orebit_core::Fault { <orebit_core::Fault>::with_backtrace(a0, a1) }
    implements!(orebit_core::Fault: std::clone::Clone);
    implements!(orebit_core::Fault: std::cmp::Eq);
    implements!(orebit_core::Fault: std::cmp::PartialEq);
    implements!(orebit_core::Fault: std::fmt::Debug);
    implements!(orebit_core::Fault: std::marker::Send);
    implements!(orebit_core::Fault: std::marker::Sync);
    implements!(orebit_core::Fault: std::marker::Unpin);
    implements!(orebit_core::Fault: std::panic::RefUnwindSafe);
    implements!(orebit_core::Fault: std::panic::UnwindSafe);
    implements!(orebit_core::Stop: std::convert::From<orebit_core::Fault>);
}
mod enum_FaultKind {
    use orebit_core::FaultKind as _;
    #[cfg(feature = "host")] same!(orebit_core::FaultKind, orebit_runtime::core::FaultKind);
    fn build_Panic() -> orebit_core::FaultKind { orebit_core::FaultKind::Panic }
    fn build_Trap() -> orebit_core::FaultKind { orebit_core::FaultKind::Trap }
    fn build_Fuel() -> orebit_core::FaultKind { orebit_core::FaultKind::Fuel }
    fn build_Stack() -> orebit_core::FaultKind { orebit_core::FaultKind::Stack }
    fn call_name(a0: orebit_core::FaultKind) -> &'static str { <orebit_core::FaultKind>::name(a0) }
    implements!(orebit_core::FaultKind: std::clone::Clone);
    implements!(orebit_core::FaultKind: std::cmp::Eq);
    implements!(orebit_core::FaultKind: std::cmp::PartialEq);
    implements!(orebit_core::FaultKind: std::fmt::Debug);
    implements!(orebit_core::FaultKind: std::fmt::Display);
    implements!(orebit_core::FaultKind: std::marker::Copy);
    implements!(orebit_core::FaultKind: std::marker::Send);
    implements!(orebit_core::FaultKind: std::marker::Sync);
    implements!(orebit_core::FaultKind: std::marker::Unpin);
    implements!(orebit_core::FaultKind: std::panic::RefUnwindSafe);
    implements!(orebit_core::FaultKind: std::panic::UnwindSafe);
}
mod struct_FaultReport {
    use orebit_core::FaultReport as _;
    #[cfg(feature = "host")] same!(orebit_core::FaultReport, orebit_runtime::core::FaultReport);
    fn field_tick(it: &orebit_core::FaultReport) { let _: *const u64 = &raw const it.tick; }
    fn field_fault(it: &orebit_core::FaultReport) { let _: *const orebit_core::Fault = &raw const it.fault; }
    implements!(orebit_core::FaultReport: std::clone::Clone);
    implements!(orebit_core::FaultReport: std::cmp::Eq);
    implements!(orebit_core::FaultReport: std::cmp::PartialEq);
    implements!(orebit_core::FaultReport: std::fmt::Debug);
    implements!(orebit_core::FaultReport: std::marker::Send);
    implements!(orebit_core::FaultReport: std::marker::Sync);
    implements!(orebit_core::FaultReport: std::marker::Unpin);
    implements!(orebit_core::FaultReport: std::panic::RefUnwindSafe);
    implements!(orebit_core::FaultReport: std::panic::UnwindSafe);
}
mod struct_Header {
    use orebit_core::Header as _;
    #[cfg(feature = "host")] same!(orebit_core::Header, orebit_runtime::core::Header);
    fn field_level(it: &orebit_core::Header) { let _: *const std::string::String = &raw const it.level; }
    fn field_seed(it: &orebit_core::Header) { let _: *const u64 = &raw const it.seed; }
    fn field_settings(it: &orebit_core::Header) { let _: *const std::vec::Vec<(std::string::String, i64)> = &raw const it.settings; }
    fn field_players(it: &orebit_core::Header) { let _: *const u16 = &raw const it.players; }
    fn field_rules(it: &orebit_core::Header) { let _: *const orebit_abi::Rules = &raw const it.rules; }
    fn field_map(it: &orebit_core::Header) { let _: *const std::option::Option<std::sync::Arc<str>> = &raw const it.map; }
    implements!(orebit_core::Header: std::clone::Clone);
    implements!(orebit_core::Header: std::cmp::Eq);
    implements!(orebit_core::Header: std::cmp::PartialEq);
    implements!(orebit_core::Header: std::fmt::Debug);
    implements!(orebit_core::Header: std::marker::Send);
    implements!(orebit_core::Header: std::marker::Sync);
    implements!(orebit_core::Header: std::marker::Unpin);
    implements!(orebit_core::Header: std::panic::RefUnwindSafe);
    implements!(orebit_core::Header: std::panic::UnwindSafe);
}
mod struct_HostError {
    use orebit_core::HostError as _;
    #[cfg(feature = "host")] same!(orebit_core::HostError, orebit_runtime::core::HostError);
    fn field_0(it: &orebit_core::HostError) { let _: *const std::string::String = &raw const it.0; }
    fn build(a0: std::string::String) -> orebit_core::HostError { orebit_core::HostError(a0) }
    implements!(orebit_core::HostError: std::clone::Clone);
    implements!(orebit_core::HostError: std::cmp::Eq);
    implements!(orebit_core::HostError: std::cmp::PartialEq);
    implements!(orebit_core::HostError: std::error::Error);
    implements!(orebit_core::HostError: std::fmt::Debug);
    implements!(orebit_core::HostError: std::fmt::Display);
    implements!(orebit_core::HostError: std::marker::Send);
    implements!(orebit_core::HostError: std::marker::Sync);
    implements!(orebit_core::HostError: std::marker::Unpin);
    implements!(orebit_core::HostError: std::panic::RefUnwindSafe);
    implements!(orebit_core::HostError: std::panic::UnwindSafe);
    implements!(orebit_core::MatchError: std::convert::From<orebit_core::HostError>);
}
mod struct_IVec2 {
    use orebit_core::IVec2 as _;
    #[cfg(feature = "host")] same!(orebit_core::IVec2, orebit_runtime::core::IVec2);
    same!(orebit_core::IVec2, orebit_sdk::prelude::IVec2);
}
#[cfg(feature = "host")] mod struct_Interventions {
    use orebit_core::Interventions as _;
    same!(orebit_core::Interventions, orebit_runtime::core::Interventions);
    fn field_commands(it: &orebit_core::Interventions) { let _: *const u64 = &raw const it.commands; }
    fn field_level_calls(it: &orebit_core::Interventions) { let _: *const u64 = &raw const it.level_calls; }
    fn field_script_changes(it: &orebit_core::Interventions) { let _: *const u64 = &raw const it.script_changes; }
    fn call_total<'this>(a0: &'this orebit_core::Interventions) -> u64 { <orebit_core::Interventions>::total(a0) }
    implements!(orebit_core::Interventions: std::clone::Clone);
    implements!(orebit_core::Interventions: std::cmp::Eq);
    implements!(orebit_core::Interventions: std::cmp::PartialEq);
    implements!(orebit_core::Interventions: std::default::Default);
    implements!(orebit_core::Interventions: std::fmt::Debug);
    implements!(orebit_core::Interventions: std::marker::Copy);
    implements!(orebit_core::Interventions: std::marker::Send);
    implements!(orebit_core::Interventions: std::marker::Sync);
    implements!(orebit_core::Interventions: std::marker::Unpin);
    implements!(orebit_core::Interventions: std::panic::RefUnwindSafe);
    implements!(orebit_core::Interventions: std::panic::UnwindSafe);
}
mod struct_Job {
    use orebit_core::Job as _;
    #[cfg(feature = "host")] same!(orebit_core::Job, orebit_runtime::core::Job);
    fn call_run<'this>(a0: &'this mut orebit_core::Job) { <orebit_core::Job>::run(a0) }
    fn call_seat<'this>(a0: &'this orebit_core::Job) -> orebit_abi::Seat { <orebit_core::Job>::seat(a0) }
    fn call_weight<'this>(a0: &'this orebit_core::Job) -> std::option::Option<u64> { <orebit_core::Job>::weight(a0) }
    implements!(orebit_core::Job: std::marker::Send);
    implements!(orebit_core::Job: std::marker::Unpin);
}
mod struct_Match {
    use orebit_core::Match as _;
    #[cfg(feature = "host")] same!(orebit_core::Match, orebit_runtime::core::Match);
    fn call_join<'this>(a0: &'this mut orebit_core::Match, a1: orebit_abi::Seat, a2: orebit_core::Entrant) -> std::result::Result<(), orebit_core::MatchError> { <orebit_core::Match>::join(a0, a1, a2) }
    fn call_leave<'this>(a0: &'this mut orebit_core::Match, a1: orebit_abi::Seat) -> std::result::Result<(), orebit_core::MatchError> { <orebit_core::Match>::leave(a0, a1) }
    fn call_load<'this>(a0: &'this mut orebit_core::Match, a1: orebit_abi::Seat, a2: orebit_core::Entrant) -> std::result::Result<(), orebit_core::MatchError> { <orebit_core::Match>::load(a0, a1, a2) }
    fn call_submit<'this>(a0: &'this mut orebit_core::Match, a1: orebit_core::Sender, a2: orebit_abi::Queue, a3: &[orebit_abi::Node]) -> std::result::Result<(), orebit_abi::Rejection> { <orebit_core::Match>::submit(a0, a1, a2, a3) }
    fn call_clear<'this>(a0: &'this mut orebit_core::Match, a1: orebit_core::Sender, a2: orebit_abi::Queue) { <orebit_core::Match>::clear(a0, a1, a2) }
    fn call_drain_instant<'this>(a0: &'this mut orebit_core::Match) -> std::vec::Vec<orebit_core::MetaEvent> { <orebit_core::Match>::drain_instant(a0) }
    fn call_call_native<'this>(a0: &'this mut orebit_core::Match, a1: orebit_core::Role, a2: &str, a3: &[orebit_abi::Variant]) -> orebit_abi::Variant { <orebit_core::Match>::call_native(a0, a1, a2, a3) }
    fn call_call_level<'this>(a0: &'this mut orebit_core::Match, a1: &str, a2: &[orebit_abi::Variant]) -> std::result::Result<orebit_abi::Variant, orebit_core::MatchError> { <orebit_core::Match>::call_level(a0, a1, a2) }
    #[cfg(feature = "host")] fn call_snapshot<'this>(a0: &'this mut orebit_core::Match) -> std::result::Result<std::vec::Vec<u8>, orebit_core::SnapshotError> { <orebit_core::Match>::snapshot(a0) }
    #[cfg(feature = "host")] fn call_restore(a0: &[u8], a1: orebit_core::Natives, a2: impl std::ops::FnMut(orebit_abi::Seat, &orebit_core::ScriptRef) -> std::result::Result<std::boxed::Box<dyn orebit_core::Script>, orebit_core::HostError>) -> std::result::Result<orebit_core::Match, orebit_core::SnapshotError> { <orebit_core::Match>::restore(a0, a1, a2) }
    #[cfg(feature = "host")] fn call_rewind<'this>(a0: &'this mut orebit_core::Match, a1: &[u8]) -> std::result::Result<(), orebit_core::SnapshotError> { <orebit_core::Match>::rewind(a0, a1) }
    #[cfg(feature = "host")] fn call_try_clone<'this>(a0: &'this mut orebit_core::Match) -> std::result::Result<orebit_core::Match, orebit_core::SnapshotError> { <orebit_core::Match>::try_clone(a0) }
    fn call_start(a0: orebit_core::Plan, a1: std::boxed::Box<dyn orebit_core::Script>, a2: std::vec::Vec<orebit_core::Entrant>) -> std::result::Result<orebit_core::Match, orebit_core::MatchError> { <orebit_core::Match>::start(a0, a1, a2) }
    fn call_start_with(a0: orebit_core::Plan, a1: std::boxed::Box<dyn orebit_core::Script>, a2: std::vec::Vec<orebit_core::Entrant>, a3: orebit_core::Natives) -> std::result::Result<orebit_core::Match, orebit_core::MatchError> { <orebit_core::Match>::start_with(a0, a1, a2, a3) }
    fn call_step<'this>(a0: &'this mut orebit_core::Match) -> std::result::Result<(), orebit_core::MatchError> { <orebit_core::Match>::step(a0) }
    fn call_step_with<'this>(a0: &'this mut orebit_core::Match, a1: &mut dyn orebit_core::Workers) -> std::result::Result<(), orebit_core::MatchError> { <orebit_core::Match>::step_with(a0, a1) }
    fn call_finish<'this>(a0: &'this mut orebit_core::Match) -> std::result::Result<(), orebit_core::MatchError> { <orebit_core::Match>::finish(a0) }
    fn call_is_over<'this>(a0: &'this orebit_core::Match) -> bool { <orebit_core::Match>::is_over(a0) }
    fn call_world<'this>(a0: &'this orebit_core::Match) -> &'this orebit_core::World { <orebit_core::Match>::world(a0) }
    fn call_header<'this>(a0: &'this orebit_core::Match) -> &'this orebit_core::Header { <orebit_core::Match>::header(a0) }
    fn call_level<'this>(a0: &'this orebit_core::Match) -> &'this orebit_abi::LevelSpec { <orebit_core::Match>::level(a0) }
    fn call_natives<'this>(a0: &'this orebit_core::Match) -> &'this orebit_core::Natives { <orebit_core::Match>::natives(a0) }
    fn call_log<'this>(a0: &'this orebit_core::Match) -> &'this orebit_core::TickLog { <orebit_core::Match>::log(a0) }
    fn call_all_notes<'this>(a0: &'this orebit_core::Match) -> impl std::iter::Iterator<Item = (orebit_abi::Seat, &'this orebit_core::Notes)> { <orebit_core::Match>::all_notes(a0) }
    fn call_notes<'this>(a0: &'this orebit_core::Match, a1: orebit_abi::Seat) -> &'this orebit_core::Notes { <orebit_core::Match>::notes(a0, a1) }
    fn call_script<'this>(a0: &'this orebit_core::Match, a1: orebit_abi::Seat) -> std::option::Option<&'this orebit_core::ScriptRef> { <orebit_core::Match>::script(a0, a1) }
    fn call_news<'this>(a0: &'this orebit_core::Match, a1: orebit_abi::Seat) -> std::option::Option<&'this orebit_core::News> { <orebit_core::Match>::news(a0, a1) }
    fn call_first_rejection<'this>(a0: &'this orebit_core::Match, a1: orebit_abi::Seat) -> std::option::Option<orebit_abi::Rejection> { <orebit_core::Match>::first_rejection(a0, a1) }
    fn call_summary<'this>(a0: &'this orebit_core::Match) -> orebit_core::Summary { <orebit_core::Match>::summary(a0) }
    #[cfg(feature = "host")] fn call_revive(a0: &orebit_core::Replay, a1: orebit_core::Natives, a2: impl std::ops::FnMut(orebit_abi::Seat, &orebit_core::ScriptRef) -> std::result::Result<std::boxed::Box<dyn orebit_core::Script>, orebit_core::HostError>) -> std::result::Result<orebit_core::Match, orebit_core::ReplayError> { <orebit_core::Match>::revive(a0, a1, a2) }
    implements!(orebit_core::Match: std::marker::Send);
    implements!(orebit_core::Match: std::marker::Unpin);
}
mod enum_MatchError {
    use orebit_core::MatchError as _;
    #[cfg(feature = "host")] same!(orebit_core::MatchError, orebit_runtime::core::MatchError);
    fn build_Plan(a0: orebit_core::PlanError) -> orebit_core::MatchError { orebit_core::MatchError::Plan(a0) }
    fn build_Refused(a0: std::string::String) -> orebit_core::MatchError { orebit_core::MatchError::Refused(a0) }
    fn build_BadLevel(a0: std::string::String) -> orebit_core::MatchError { orebit_core::MatchError::BadLevel(a0) }
    fn build_Rules(a0: orebit_abi::RulesError) -> orebit_core::MatchError { orebit_core::MatchError::Rules(a0) }
    fn read_LevelFault(it: &orebit_core::MatchError) { if let orebit_core::MatchError::LevelFault { tick: a0, fault: a1, .. } = it { let _: *const u64 = a0; let _: *const orebit_core::Fault = a1; } }
    fn build_Seat(a0: orebit_core::SeatError) -> orebit_core::MatchError { orebit_core::MatchError::Seat(a0) }
    fn build_TooLong(a0: &'static str, a1: usize) -> orebit_core::MatchError { orebit_core::MatchError::TooLong(a0, a1) }
    fn build_Over() -> orebit_core::MatchError { orebit_core::MatchError::Over }
    fn build_Host(a0: orebit_core::HostError) -> orebit_core::MatchError { orebit_core::MatchError::Host(a0) }
    implements!(orebit_core::MatchError: std::clone::Clone);
    implements!(orebit_core::MatchError: std::cmp::Eq);
    implements!(orebit_core::MatchError: std::cmp::PartialEq);
    implements!(orebit_core::MatchError: std::convert::From<orebit_abi::RulesError>);
    implements!(orebit_core::MatchError: std::convert::From<orebit_core::HostError>);
    implements!(orebit_core::MatchError: std::convert::From<orebit_core::PlanError>);
    implements!(orebit_core::MatchError: std::convert::From<orebit_core::SeatError>);
    implements!(orebit_core::MatchError: std::error::Error);
    implements!(orebit_core::MatchError: std::fmt::Debug);
    implements!(orebit_core::MatchError: std::fmt::Display);
    implements!(orebit_core::MatchError: std::marker::Send);
    implements!(orebit_core::MatchError: std::marker::Sync);
    implements!(orebit_core::MatchError: std::marker::Unpin);
    implements!(orebit_core::MatchError: std::panic::RefUnwindSafe);
    implements!(orebit_core::MatchError: std::panic::UnwindSafe);
    #[cfg(feature = "host")] implements!(orebit_core::ReplayError: std::convert::From<orebit_core::MatchError>);
}
mod enum_Meta {
    use orebit_core::Meta as _;
    #[cfg(feature = "host")] same!(orebit_core::Meta, orebit_runtime::core::Meta);
    fn build_Echo(a0: std::string::String) -> orebit_core::Meta { orebit_core::Meta::Echo(a0) }
    fn build_Select(a0: orebit_abi::EntityId) -> orebit_core::Meta { orebit_core::Meta::Select(a0) }
    fn build_Follow(a0: orebit_abi::EntityId) -> orebit_core::Meta { orebit_core::Meta::Follow(a0) }
    fn read_Cue(it: &orebit_core::Meta) { if let orebit_core::Meta::Cue { kind: a0, name: a1, entity: a2, at: a3, strength: a4, .. } = it { let _: *const orebit_abi::CueKind = a0; let _: *const std::string::String = a1; let _: *const orebit_abi::EntityId = a2; let _: *const orebit_abi::Pos = a3; let _: *const u16 = a4; } }
    fn build_Pause() -> orebit_core::Meta { orebit_core::Meta::Pause }
    fn build_Resume() -> orebit_core::Meta { orebit_core::Meta::Resume }
    fn build_Step(a0: u32) -> orebit_core::Meta { orebit_core::Meta::Step(a0) }
    fn build_Rate(a0: u32) -> orebit_core::Meta { orebit_core::Meta::Rate(a0) }
    implements!(orebit_core::Meta: std::clone::Clone);
    implements!(orebit_core::Meta: std::cmp::Eq);
    implements!(orebit_core::Meta: std::cmp::PartialEq);
    implements!(orebit_core::Meta: std::fmt::Debug);
    implements!(orebit_core::Meta: std::marker::Send);
    implements!(orebit_core::Meta: std::marker::Sync);
    implements!(orebit_core::Meta: std::marker::Unpin);
    implements!(orebit_core::Meta: std::panic::RefUnwindSafe);
    implements!(orebit_core::Meta: std::panic::UnwindSafe);
}
mod struct_MetaEvent {
    use orebit_core::MetaEvent as _;
    #[cfg(feature = "host")] same!(orebit_core::MetaEvent, orebit_runtime::core::MetaEvent);
    fn field_sender(it: &orebit_core::MetaEvent) { let _: *const orebit_core::Sender = &raw const it.sender; }
    fn field_meta(it: &orebit_core::MetaEvent) { let _: *const orebit_core::Meta = &raw const it.meta; }
    fn call_weather<'this>(a0: &'this orebit_core::MetaEvent) -> std::option::Option<(&'this str, u16)> { <orebit_core::MetaEvent>::weather(a0) }
    implements!(orebit_core::MetaEvent: std::clone::Clone);
    implements!(orebit_core::MetaEvent: std::cmp::Eq);
    implements!(orebit_core::MetaEvent: std::cmp::PartialEq);
    implements!(orebit_core::MetaEvent: std::fmt::Debug);
    implements!(orebit_core::MetaEvent: std::marker::Send);
    implements!(orebit_core::MetaEvent: std::marker::Sync);
    implements!(orebit_core::MetaEvent: std::marker::Unpin);
    implements!(orebit_core::MetaEvent: std::panic::RefUnwindSafe);
    implements!(orebit_core::MetaEvent: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Mismatch {
    use orebit_core::Mismatch as _;
    same!(orebit_core::Mismatch, orebit_runtime::core::Mismatch);
    fn field_tick(it: &orebit_core::Mismatch) { let _: *const u64 = &raw const it.tick; }
    fn field_what(it: &orebit_core::Mismatch) { let _: *const std::string::String = &raw const it.what; }
    implements!(orebit_core::Mismatch: std::clone::Clone);
    implements!(orebit_core::Mismatch: std::cmp::Eq);
    implements!(orebit_core::Mismatch: std::cmp::PartialEq);
    implements!(orebit_core::Mismatch: std::error::Error);
    implements!(orebit_core::Mismatch: std::fmt::Debug);
    implements!(orebit_core::Mismatch: std::fmt::Display);
    implements!(orebit_core::Mismatch: std::marker::Send);
    implements!(orebit_core::Mismatch: std::marker::Sync);
    implements!(orebit_core::Mismatch: std::marker::Unpin);
    implements!(orebit_core::Mismatch: std::panic::RefUnwindSafe);
    implements!(orebit_core::Mismatch: std::panic::UnwindSafe);
    implements!(orebit_core::ReplayError: std::convert::From<orebit_core::Mismatch>);
}
mod struct_NameClash {
    use orebit_core::NameClash as _;
    #[cfg(feature = "host")] same!(orebit_core::NameClash, orebit_runtime::core::NameClash);
    implements!(orebit_core::NameClash: std::clone::Clone);
    implements!(orebit_core::NameClash: std::cmp::Eq);
    implements!(orebit_core::NameClash: std::cmp::PartialEq);
    implements!(orebit_core::NameClash: std::error::Error);
    implements!(orebit_core::NameClash: std::fmt::Debug);
    implements!(orebit_core::NameClash: std::fmt::Display);
    implements!(orebit_core::NameClash: std::marker::Send);
    implements!(orebit_core::NameClash: std::marker::Sync);
    implements!(orebit_core::NameClash: std::marker::Unpin);
    implements!(orebit_core::NameClash: std::panic::RefUnwindSafe);
    implements!(orebit_core::NameClash: std::panic::UnwindSafe);
}
mod struct_Native {
    use orebit_core::Native as _;
    #[cfg(feature = "host")] same!(orebit_core::Native, orebit_runtime::core::Native);
    fn call_new(a0: &str, a1: &str, a2: &[(&str, orebit_abi::VariantType)], a3: impl std::ops::Fn(&mut orebit_core::NativeCall<'_>) -> std::result::Result<orebit_abi::Variant, std::string::String> + std::marker::Send + std::marker::Sync + 'static) -> orebit_core::Native { <orebit_core::Native>::new(a0, a1, a2, a3) }
    fn call_price(a0: orebit_core::Native, a1: u64) -> orebit_core::Native { <orebit_core::Native>::price(a0, a1) }
    fn call_only_for(a0: orebit_core::Native, a1: fn(orebit_core::Role) -> bool) -> orebit_core::Native { <orebit_core::Native>::only_for(a0, a1) }
    implements!(orebit_core::Native: std::clone::Clone);
    implements!(orebit_core::Native: std::fmt::Debug);
    implements!(orebit_core::Native: std::marker::Send);
    implements!(orebit_core::Native: std::marker::Sync);
    implements!(orebit_core::Native: std::marker::Unpin);
}
mod struct_NativeCall {
    use orebit_core::NativeCall as _;
    #[cfg(feature = "host")] same!(orebit_core::NativeCall, orebit_runtime::core::NativeCall);
    fn field_world<'a>(it: &orebit_core::NativeCall<'a>) { let _: *const &'a orebit_core::World = &raw const it.world; }
    fn field_role<'a>(it: &orebit_core::NativeCall<'a>) { let _: *const orebit_core::Role = &raw const it.role; }
    fn field_args<'a>(it: &orebit_core::NativeCall<'a>) { let _: *const &'a [orebit_abi::Variant] = &raw const it.args; }
    fn call_submit<'this, 'any>(a0: &'this mut orebit_core::NativeCall<'any>, a1: orebit_abi::Queue, a2: impl std::convert::Into<orebit_abi::Command>) { <orebit_core::NativeCall<'any>>::submit(a0, a1, a2) }
    fn call_entity<'this, 'any>(a0: &'this orebit_core::NativeCall<'any>, a1: usize) -> std::result::Result<&'this orebit_abi::EntityRecord, std::string::String> { <orebit_core::NativeCall<'any>>::entity(a0, a1) }
    fn call_text<'this, 'any>(a0: &'this orebit_core::NativeCall<'any>, a1: usize) -> &'this str { <orebit_core::NativeCall<'any>>::text(a0, a1) }
    const _: () = { fn need<'a>() where orebit_core::NativeCall<'a>: std::fmt::Debug {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_core::NativeCall<'a>: std::marker::Send {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_core::NativeCall<'a>: std::marker::Sync {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_core::NativeCall<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_core::NativeCall<'a>: std::panic::RefUnwindSafe {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_core::NativeCall<'a>: std::panic::UnwindSafe {} fn has<'a>() { need::<'a>() } };
}
mod struct_NativeResult {
    use orebit_core::NativeResult as _;
    #[cfg(feature = "host")] same!(orebit_core::NativeResult, orebit_runtime::core::NativeResult);
    fn field_key(it: &orebit_core::NativeResult) { let _: *const u64 = &raw const it.key; }
    fn field_price(it: &orebit_core::NativeResult) { let _: *const u64 = &raw const it.price; }
    fn field_value(it: &orebit_core::NativeResult) { let _: *const std::vec::Vec<u8> = &raw const it.value; }
    fn field_commands(it: &orebit_core::NativeResult) { let _: *const std::vec::Vec<(orebit_abi::Queue, std::vec::Vec<u8>)> = &raw const it.commands; }
    implements!(orebit_core::NativeResult: std::clone::Clone);
    implements!(orebit_core::NativeResult: std::cmp::Eq);
    implements!(orebit_core::NativeResult: std::cmp::PartialEq);
    implements!(orebit_core::NativeResult: std::fmt::Debug);
    implements!(orebit_core::NativeResult: std::marker::Send);
    implements!(orebit_core::NativeResult: std::marker::Sync);
    implements!(orebit_core::NativeResult: std::marker::Unpin);
    implements!(orebit_core::NativeResult: std::panic::RefUnwindSafe);
    implements!(orebit_core::NativeResult: std::panic::UnwindSafe);
}
mod struct_Natives {
    use orebit_core::Natives as _;
    #[cfg(feature = "host")] same!(orebit_core::Natives, orebit_runtime::core::Natives);
    fn call_register<'this>(a0: &'this mut orebit_core::Natives, a1: orebit_core::Native) -> std::result::Result<(), orebit_core::NameClash> { <orebit_core::Natives>::register(a0, a1) }
    fn call_spec<'this>(a0: &'this orebit_core::Natives, a1: &str) -> std::option::Option<&'this orebit_abi::FunctionSpec> { <orebit_core::Natives>::spec(a0, a1) }
    fn call_specs<'this>(a0: &'this orebit_core::Natives, a1: orebit_core::Role) -> std::vec::Vec<&'this orebit_abi::FunctionSpec> { <orebit_core::Natives>::specs(a0, a1) }
    implements!(orebit_core::Natives: std::clone::Clone);
    implements!(orebit_core::Natives: std::default::Default);
    implements!(orebit_core::Natives: std::fmt::Debug);
    implements!(orebit_core::Natives: std::marker::Send);
    implements!(orebit_core::Natives: std::marker::Sync);
    implements!(orebit_core::Natives: std::marker::Unpin);
}
mod struct_News {
    use orebit_core::News as _;
    #[cfg(feature = "host")] same!(orebit_core::News, orebit_runtime::core::News);
    fn field_events(it: &orebit_core::News) { let _: *const std::vec::Vec<orebit_abi::Event> = &raw const it.events; }
    fn field_failures(it: &orebit_core::News) { let _: *const std::vec::Vec<orebit_abi::Failure> = &raw const it.failures; }
    fn field_tiles(it: &orebit_core::News) { let _: *const std::vec::Vec<orebit_abi::TileRecord> = &raw const it.tiles; }
    implements!(orebit_core::News: std::clone::Clone);
    implements!(orebit_core::News: std::cmp::Eq);
    implements!(orebit_core::News: std::cmp::PartialEq);
    implements!(orebit_core::News: std::default::Default);
    implements!(orebit_core::News: std::fmt::Debug);
    implements!(orebit_core::News: std::marker::Send);
    implements!(orebit_core::News: std::marker::Sync);
    implements!(orebit_core::News: std::marker::Unpin);
    implements!(orebit_core::News: std::panic::RefUnwindSafe);
    implements!(orebit_core::News: std::panic::UnwindSafe);
}
mod struct_Notes {
    use orebit_core::Notes as _;
    #[cfg(feature = "host")] same!(orebit_core::Notes, orebit_runtime::core::Notes);
    fn field_lines(it: &orebit_core::Notes) { let _: *const std::vec::Vec<std::string::String> = &raw const it.lines; }
    fn field_drawings(it: &orebit_core::Notes) { let _: *const std::vec::Vec<u8> = &raw const it.drawings; }
    fn field_cut(it: &orebit_core::Notes) { let _: *const bool = &raw const it.cut; }
    implements!(orebit_core::Notes: std::clone::Clone);
    implements!(orebit_core::Notes: std::cmp::Eq);
    implements!(orebit_core::Notes: std::cmp::PartialEq);
    implements!(orebit_core::Notes: std::default::Default);
    implements!(orebit_core::Notes: std::fmt::Debug);
    implements!(orebit_core::Notes: std::marker::Send);
    implements!(orebit_core::Notes: std::marker::Sync);
    implements!(orebit_core::Notes: std::marker::Unpin);
    implements!(orebit_core::Notes: std::panic::RefUnwindSafe);
    implements!(orebit_core::Notes: std::panic::UnwindSafe);
}
mod struct_Outcome {
    use orebit_core::Outcome as _;
    #[cfg(feature = "host")] same!(orebit_core::Outcome, orebit_runtime::core::Outcome);
    fn field_verdict(it: &orebit_core::Outcome) { let _: *const orebit_abi::Verdict = &raw const it.verdict; }
    fn field_winner(it: &orebit_core::Outcome) { let _: *const std::option::Option<orebit_abi::Seat> = &raw const it.winner; }
    fn field_text(it: &orebit_core::Outcome) { let _: *const std::string::String = &raw const it.text; }
    implements!(orebit_core::Outcome: std::clone::Clone);
    implements!(orebit_core::Outcome: std::cmp::Eq);
    implements!(orebit_core::Outcome: std::cmp::PartialEq);
    implements!(orebit_core::Outcome: std::fmt::Debug);
    implements!(orebit_core::Outcome: std::marker::Send);
    implements!(orebit_core::Outcome: std::marker::Sync);
    implements!(orebit_core::Outcome: std::marker::Unpin);
    implements!(orebit_core::Outcome: std::panic::RefUnwindSafe);
    implements!(orebit_core::Outcome: std::panic::UnwindSafe);
}
mod enum_Phase {
    use orebit_core::Phase as _;
    #[cfg(feature = "host")] same!(orebit_core::Phase, orebit_runtime::core::Phase);
    fn build_Preparing() -> orebit_core::Phase { orebit_core::Phase::Preparing }
    const _: () = assert!(orebit_core::Phase::Preparing as i128 == 0);
    fn build_Running() -> orebit_core::Phase { orebit_core::Phase::Running }
    const _: () = assert!(orebit_core::Phase::Running as i128 == 1);
    fn build_Closing() -> orebit_core::Phase { orebit_core::Phase::Closing }
    const _: () = assert!(orebit_core::Phase::Closing as i128 == 2);
    fn build_Finished() -> orebit_core::Phase { orebit_core::Phase::Finished }
    const _: () = assert!(orebit_core::Phase::Finished as i128 == 3);
    implements!(orebit_core::Phase: std::clone::Clone);
    implements!(orebit_core::Phase: std::cmp::Eq);
    implements!(orebit_core::Phase: std::cmp::PartialEq);
    implements!(orebit_core::Phase: std::fmt::Debug);
    implements!(orebit_core::Phase: std::marker::Copy);
    implements!(orebit_core::Phase: std::marker::Send);
    implements!(orebit_core::Phase: std::marker::Sync);
    implements!(orebit_core::Phase: std::marker::Unpin);
    implements!(orebit_core::Phase: std::panic::RefUnwindSafe);
    implements!(orebit_core::Phase: std::panic::UnwindSafe);
}
mod struct_Plan {
    use orebit_core::Plan as _;
    #[cfg(feature = "host")] same!(orebit_core::Plan, orebit_runtime::core::Plan);
    fn value_MAX_MAP_BYTES() { let _: usize = <orebit_core::Plan>::MAX_MAP_BYTES; }
    fn call_new(a0: &orebit_abi::LevelSpec, a1: u64) -> orebit_core::Plan { <orebit_core::Plan>::new(a0, a1) }
    fn call_set(a0: orebit_core::Plan, a1: &str, a2: &str) -> std::result::Result<orebit_core::Plan, orebit_core::PlanError> { <orebit_core::Plan>::set(a0, a1, a2) }
    fn call_ticks(a0: orebit_core::Plan, a1: u64) -> orebit_core::Plan { <orebit_core::Plan>::ticks(a0, a1) }
    fn call_with_map(a0: orebit_core::Plan, a1: &str) -> std::result::Result<orebit_core::Plan, orebit_core::PlanError> { <orebit_core::Plan>::with_map(a0, a1) }
    fn call_map<'this>(a0: &'this orebit_core::Plan) -> std::option::Option<&'this str> { <orebit_core::Plan>::map(a0) }
    fn call_with_seed(a0: orebit_core::Plan, a1: u64) -> orebit_core::Plan { <orebit_core::Plan>::with_seed(a0, a1) }
    fn call_level<'this>(a0: &'this orebit_core::Plan) -> &'this orebit_abi::LevelSpec { <orebit_core::Plan>::level(a0) }
    fn call_settings<'this>(a0: &'this orebit_core::Plan) -> &'this [(std::string::String, i64)] { <orebit_core::Plan>::settings(a0) }
    fn call_check_players<'this>(a0: &'this orebit_core::Plan, a1: usize) -> std::result::Result<(), orebit_core::PlanError> { <orebit_core::Plan>::check_players(a0, a1) }
    implements!(orebit_core::Plan: std::clone::Clone);
    implements!(orebit_core::Plan: std::cmp::Eq);
    implements!(orebit_core::Plan: std::cmp::PartialEq);
    implements!(orebit_core::Plan: std::fmt::Debug);
    implements!(orebit_core::Plan: std::marker::Send);
    implements!(orebit_core::Plan: std::marker::Sync);
    implements!(orebit_core::Plan: std::marker::Unpin);
    implements!(orebit_core::Plan: std::panic::RefUnwindSafe);
    implements!(orebit_core::Plan: std::panic::UnwindSafe);
}
mod enum_PlanError {
    use orebit_core::PlanError as _;
    #[cfg(feature = "host")] same!(orebit_core::PlanError, orebit_runtime::core::PlanError);
    fn read_UnknownSetting(it: &orebit_core::PlanError) { if let orebit_core::PlanError::UnknownSetting { level: a0, name: a1, valid: a2, .. } = it { let _: *const std::string::String = a0; let _: *const std::string::String = a1; let _: *const std::vec::Vec<std::string::String> = a2; } }
    fn read_BadValue(it: &orebit_core::PlanError) { if let orebit_core::PlanError::BadValue { name: a0, value: a1, expected: a2, .. } = it { let _: *const std::string::String = a0; let _: *const std::string::String = a1; let _: *const std::string::String = a2; } }
    fn build_TakesNoMap(a0: std::string::String) -> orebit_core::PlanError { orebit_core::PlanError::TakesNoMap(a0) }
    fn build_MapTooLarge() -> orebit_core::PlanError { orebit_core::PlanError::MapTooLarge }
    fn read_TooManyPlayers(it: &orebit_core::PlanError) { if let orebit_core::PlanError::TooManyPlayers { level: a0, most: a1, given: a2, .. } = it { let _: *const std::string::String = a0; let _: *const u16 = a1; let _: *const usize = a2; } }
    fn read_TooFewPlayers(it: &orebit_core::PlanError) { if let orebit_core::PlanError::TooFewPlayers { level: a0, least: a1, given: a2, .. } = it { let _: *const std::string::String = a0; let _: *const u16 = a1; let _: *const usize = a2; } }
    implements!(orebit_core::PlanError: std::clone::Clone);
    implements!(orebit_core::PlanError: std::cmp::Eq);
    implements!(orebit_core::PlanError: std::cmp::PartialEq);
    implements!(orebit_core::PlanError: std::error::Error);
    implements!(orebit_core::PlanError: std::fmt::Debug);
    implements!(orebit_core::PlanError: std::fmt::Display);
    implements!(orebit_core::PlanError: std::marker::Send);
    implements!(orebit_core::PlanError: std::marker::Sync);
    implements!(orebit_core::PlanError: std::marker::Unpin);
    implements!(orebit_core::PlanError: std::panic::RefUnwindSafe);
    implements!(orebit_core::PlanError: std::panic::UnwindSafe);
    implements!(orebit_core::MatchError: std::convert::From<orebit_core::PlanError>);
}
#[cfg(feature = "host")] mod struct_Playback {
    use orebit_core::Playback as _;
    same!(orebit_core::Playback, orebit_runtime::core::Playback);
    fn call_new(a0: &orebit_core::Replay) -> std::result::Result<orebit_core::Playback, orebit_core::ReplayError> { <orebit_core::Playback>::new(a0) }
    fn call_seek(a0: &orebit_core::Replay, a1: u64) -> std::result::Result<orebit_core::Playback, orebit_core::ReplayError> { <orebit_core::Playback>::seek(a0, a1) }
    fn call_step<'this>(a0: &'this mut orebit_core::Playback) -> std::result::Result<bool, orebit_core::ReplayError> { <orebit_core::Playback>::step(a0) }
    fn call_play_to<'this>(a0: &'this mut orebit_core::Playback, a1: u64) -> std::result::Result<(), orebit_core::ReplayError> { <orebit_core::Playback>::play_to(a0, a1) }
    fn call_checkpoint<'this>(a0: &'this orebit_core::Playback, a1: std::option::Option<&orebit_core::Checkpoint>) -> orebit_core::Checkpoint { <orebit_core::Playback>::checkpoint(a0, a1) }
    fn call_resume(a0: &orebit_core::Replay, a1: &orebit_core::Checkpoint) -> std::result::Result<orebit_core::Playback, orebit_core::ReplayError> { <orebit_core::Playback>::resume(a0, a1) }
    fn call_follow<'this>(a0: &'this mut orebit_core::Playback, a1: &orebit_core::Replay) { <orebit_core::Playback>::follow(a0, a1) }
    fn call_replay<'this>(a0: &'this orebit_core::Playback) -> &'this orebit_core::Replay { <orebit_core::Playback>::replay(a0) }
    fn call_world<'this>(a0: &'this orebit_core::Playback) -> &'this orebit_core::World { <orebit_core::Playback>::world(a0) }
    fn call_log<'this>(a0: &'this orebit_core::Playback) -> &'this orebit_core::TickLog { <orebit_core::Playback>::log(a0) }
    fn call_summary<'this>(a0: &'this orebit_core::Playback) -> orebit_core::Summary { <orebit_core::Playback>::summary(a0) }
    implements!(orebit_core::Playback: std::clone::Clone);
    implements!(orebit_core::Playback: std::fmt::Debug);
    implements!(orebit_core::Playback: std::marker::Send);
    implements!(orebit_core::Playback: std::marker::Sync);
    implements!(orebit_core::Playback: std::marker::Unpin);
    implements!(orebit_core::Playback: std::panic::RefUnwindSafe);
    implements!(orebit_core::Playback: std::panic::UnwindSafe);
}
mod constant_REVISION {
    use orebit_core::REVISION as _;
    #[cfg(feature = "host")] same!(orebit_core::REVISION, orebit_runtime::core::REVISION);
    const _: u32 = orebit_core::REVISION;
}
mod enum_Record {
    use orebit_core::Record as _;
    #[cfg(feature = "host")] same!(orebit_core::Record, orebit_runtime::core::Record);
    fn build_Join(a0: orebit_abi::Seat, a1: std::string::String) -> orebit_core::Record { orebit_core::Record::Join(a0, a1) }
    fn build_Leave(a0: orebit_abi::Seat) -> orebit_core::Record { orebit_core::Record::Leave(a0) }
    fn build_Load(a0: orebit_abi::Seat, a1: std::boxed::Box<orebit_core::ScriptRef>) -> orebit_core::Record { orebit_core::Record::Load(a0, a1) }
    fn build_Fork(a0: orebit_abi::Seat, a1: std::boxed::Box<orebit_core::ScriptRef>) -> orebit_core::Record { orebit_core::Record::Fork(a0, a1) }
    fn build_Unload(a0: orebit_abi::Seat) -> orebit_core::Record { orebit_core::Record::Unload(a0) }
    fn build_Restart(a0: orebit_abi::Seat) -> orebit_core::Record { orebit_core::Record::Restart(a0) }
    fn build_Request(a0: std::vec::Vec<u8>) -> orebit_core::Record { orebit_core::Record::Request(a0) }
    fn build_Submit(a0: orebit_core::Sender, a1: std::ops::Range<usize>) -> orebit_core::Record { orebit_core::Record::Submit(a0, a1) }
    fn build_Clear(a0: orebit_core::Sender) -> orebit_core::Record { orebit_core::Record::Clear(a0) }
    fn build_Observe() -> orebit_core::Record { orebit_core::Record::Observe }
    fn build_Native(a0: orebit_abi::Seat, a1: std::boxed::Box<orebit_core::NativeResult>) -> orebit_core::Record { orebit_core::Record::Native(a0, a1) }
    fn read_Call(it: &orebit_core::Record) { if let orebit_core::Record::Call { seat: a0, entry: a1, fuel: a2, late: a3, fault: a4, .. } = it { let _: *const orebit_abi::Seat = a0; let _: *const orebit_abi::Entry = a1; let _: *const u64 = a2; let _: *const u8 = a3; let _: *const std::option::Option<orebit_core::FaultKind> = a4; } }
    fn build_Resolve(a0: std::ops::Range<usize>) -> orebit_core::Record { orebit_core::Record::Resolve(a0) }
    fn build_Step(a0: u64) -> orebit_core::Record { orebit_core::Record::Step(a0) }
    fn build_Finish(a0: u64) -> orebit_core::Record { orebit_core::Record::Finish(a0) }
    implements!(orebit_core::Record: std::clone::Clone);
    implements!(orebit_core::Record: std::cmp::Eq);
    implements!(orebit_core::Record: std::cmp::PartialEq);
    implements!(orebit_core::Record: std::fmt::Debug);
    implements!(orebit_core::Record: std::marker::Send);
    implements!(orebit_core::Record: std::marker::Sync);
    implements!(orebit_core::Record: std::marker::Unpin);
    implements!(orebit_core::Record: std::panic::RefUnwindSafe);
    implements!(orebit_core::Record: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_RecordError {
    use orebit_core::RecordError as _;
    same!(orebit_core::RecordError, orebit_runtime::core::RecordError);
    fn build_Gap(a0: u64) -> orebit_core::RecordError { orebit_core::RecordError::Gap(a0) }
    fn build_OtherMatch(a0: u64) -> orebit_core::RecordError { orebit_core::RecordError::OtherMatch(a0) }
    fn build_TooFarBack(a0: usize) -> orebit_core::RecordError { orebit_core::RecordError::TooFarBack(a0) }
    implements!(orebit_core::RecordError: std::clone::Clone);
    implements!(orebit_core::RecordError: std::cmp::Eq);
    implements!(orebit_core::RecordError: std::cmp::PartialEq);
    implements!(orebit_core::RecordError: std::error::Error);
    implements!(orebit_core::RecordError: std::fmt::Debug);
    implements!(orebit_core::RecordError: std::fmt::Display);
    implements!(orebit_core::RecordError: std::marker::Copy);
    implements!(orebit_core::RecordError: std::marker::Send);
    implements!(orebit_core::RecordError: std::marker::Sync);
    implements!(orebit_core::RecordError: std::marker::Unpin);
    implements!(orebit_core::RecordError: std::panic::RefUnwindSafe);
    implements!(orebit_core::RecordError: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Replay {
    use orebit_core::Replay as _;
    same!(orebit_core::Replay, orebit_runtime::core::Replay);
    fn call_write_to<'this>(a0: &'this orebit_core::Replay, a1: &mut dyn std::io::Write, a2: bool) -> std::result::Result<(), orebit_core::ReplayError> { <orebit_core::Replay>::write_to(a0, a1, a2) }
    fn call_cut<'this>(a0: &'this orebit_core::Replay, a1: std::ops::RangeInclusive<u64>, a2: bool, a3: &mut dyn std::io::Write) -> std::result::Result<(), orebit_core::ReplayError> { <orebit_core::Replay>::cut(a0, a1, a2, a3) }
    fn call_interventions<'this>(a0: &'this orebit_core::Replay) -> std::result::Result<std::collections::BTreeMap<orebit_abi::Seat, orebit_core::Interventions>, orebit_core::ReplayError> { <orebit_core::Replay>::interventions(a0) }
    fn call_code<'this>(a0: &'this orebit_core::Replay, a1: &orebit_core::CodeHash) -> std::result::Result<std::option::Option<orebit_core::Code>, orebit_core::ReplayError> { <orebit_core::Replay>::code(a0, a1) }
    fn call_open(a0: std::vec::Vec<u8>) -> std::result::Result<orebit_core::Replay, orebit_core::ReplayError> { <orebit_core::Replay>::open(a0) }
    fn call_open_from(a0: std::sync::Arc<dyn orebit_core::ReplaySource>) -> std::result::Result<orebit_core::Replay, orebit_core::ReplayError> { <orebit_core::Replay>::open_from(a0) }
    fn call_open_to_append(a0: std::vec::Vec<u8>) -> std::result::Result<orebit_core::Replay, orebit_core::ReplayError> { <orebit_core::Replay>::open_to_append(a0) }
    fn call_header<'this>(a0: &'this orebit_core::Replay) -> &'this orebit_core::Header { <orebit_core::Replay>::header(a0) }
    fn call_meter<'this>(a0: &'this orebit_core::Replay) -> u32 { <orebit_core::Replay>::meter(a0) }
    fn call_first_tick<'this>(a0: &'this orebit_core::Replay) -> u64 { <orebit_core::Replay>::first_tick(a0) }
    fn call_last_tick<'this>(a0: &'this orebit_core::Replay) -> u64 { <orebit_core::Replay>::last_tick(a0) }
    fn call_size<'this>(a0: &'this orebit_core::Replay) -> u64 { <orebit_core::Replay>::size(a0) }
    fn call_bytes<'this>(a0: &'this orebit_core::Replay) -> &'this [u8] { <orebit_core::Replay>::bytes(a0) }
    fn call_without_scripts<'this>(a0: &'this orebit_core::Replay) -> std::vec::Vec<u8> { <orebit_core::Replay>::without_scripts(a0) }
    fn call_check_whole<'this>(a0: &'this orebit_core::Replay) -> std::result::Result<(), orebit_core::ReplayError> { <orebit_core::Replay>::check_whole(a0) }
    fn call_check_all<'this>(a0: &'this orebit_core::Replay) -> std::result::Result<(), orebit_core::ReplayError> { <orebit_core::Replay>::check_all(a0) }
    fn call_check_tick<'this>(a0: &'this orebit_core::Replay, a1: u64) -> std::result::Result<(), orebit_core::ReplayError> { <orebit_core::Replay>::check_tick(a0, a1) }
    fn call_scan<'this>(a0: &'this orebit_core::Replay, a1: impl std::ops::FnMut(u64, &orebit_core::Record)) -> std::result::Result<(), orebit_core::ReplayError> { <orebit_core::Replay>::scan(a0, a1) }
    implements!(orebit_core::Replay: std::clone::Clone);
    implements!(orebit_core::Replay: std::fmt::Debug);
    implements!(orebit_core::Replay: std::marker::Send);
    implements!(orebit_core::Replay: std::marker::Sync);
    implements!(orebit_core::Replay: std::marker::Unpin);
    implements!(orebit_core::Replay: std::panic::RefUnwindSafe);
    implements!(orebit_core::Replay: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_ReplayError {
    use orebit_core::ReplayError as _;
    same!(orebit_core::ReplayError, orebit_runtime::core::ReplayError);
    fn build_NotAReplay() -> orebit_core::ReplayError { orebit_core::ReplayError::NotAReplay }
    fn build_CutOff(a0: std::option::Option<u64>) -> orebit_core::ReplayError { orebit_core::ReplayError::CutOff(a0) }
    fn build_Damaged(a0: std::string::String) -> orebit_core::ReplayError { orebit_core::ReplayError::Damaged(a0) }
    fn build_Newer(a0: std::string::String) -> orebit_core::ReplayError { orebit_core::ReplayError::Newer(a0) }
    fn build_Mismatch(a0: orebit_core::Mismatch) -> orebit_core::ReplayError { orebit_core::ReplayError::Mismatch(a0) }
    fn read_NoSuchTick(it: &orebit_core::ReplayError) { if let orebit_core::ReplayError::NoSuchTick { asked: a0, last: a1, .. } = it { let _: *const u64 = a0; let _: *const u64 = a1; } }
    fn read_TooEarly(it: &orebit_core::ReplayError) { if let orebit_core::ReplayError::TooEarly { asked: a0, first: a1, .. } = it { let _: *const u64 = a0; let _: *const u64 = a1; } }
    fn build_StartsLate(a0: u64) -> orebit_core::ReplayError { orebit_core::ReplayError::StartsLate(a0) }
    fn build_Unreadable(a0: std::string::String) -> orebit_core::ReplayError { orebit_core::ReplayError::Unreadable(a0) }
    fn build_Unwritable(a0: std::string::String) -> orebit_core::ReplayError { orebit_core::ReplayError::Unwritable(a0) }
    fn build_Match(a0: orebit_core::MatchError) -> orebit_core::ReplayError { orebit_core::ReplayError::Match(a0) }
    implements!(orebit_core::ReplayError: std::clone::Clone);
    implements!(orebit_core::ReplayError: std::cmp::Eq);
    implements!(orebit_core::ReplayError: std::cmp::PartialEq);
    implements!(orebit_core::ReplayError: std::convert::From<orebit_core::MatchError>);
    implements!(orebit_core::ReplayError: std::convert::From<orebit_core::Mismatch>);
    implements!(orebit_core::ReplayError: std::error::Error);
    implements!(orebit_core::ReplayError: std::fmt::Debug);
    implements!(orebit_core::ReplayError: std::fmt::Display);
    implements!(orebit_core::ReplayError: std::marker::Send);
    implements!(orebit_core::ReplayError: std::marker::Sync);
    implements!(orebit_core::ReplayError: std::marker::Unpin);
    implements!(orebit_core::ReplayError: std::panic::RefUnwindSafe);
    implements!(orebit_core::ReplayError: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod trait_ReplaySource {
    use orebit_core::ReplaySource as _;
    same!(orebit_core::ReplaySource, orebit_runtime::core::ReplaySource);
    fn call_size<'this, This>(a0: &'this This) -> u64 where This: orebit_core::ReplaySource { <This as orebit_core::ReplaySource>::size(a0) }
    fn call_read_at<'this, This>(a0: &'this This, a1: u64, a2: &mut [u8]) -> std::io::Result<()> where This: orebit_core::ReplaySource { <This as orebit_core::ReplaySource>::read_at(a0, a1, a2) }
    fn call_as_bytes<'this, This>(a0: &'this This) -> std::option::Option<&'this [u8]> where This: orebit_core::ReplaySource { <This as orebit_core::ReplaySource>::as_bytes(a0) }
    fn object(_: &dyn orebit_core::ReplaySource) {}
    fn supertraits<T: std::fmt::Debug + std::marker::Send + std::marker::Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    fn implies<T: orebit_core::ReplaySource>() { supertraits::<T>() }
    struct Least<Any>(Any);
    impl<Any> orebit_core::ReplaySource for Least<Any> where Self: std::fmt::Debug + std::marker::Send + std::marker::Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe { fn size(self: &Self) -> u64 { loop {} } fn read_at(self: &Self, a1: u64, a2: &mut [u8]) -> std::io::Result<()> { loop {} } }
    struct Most<Any>(Any);
    impl<Any> orebit_core::ReplaySource for Most<Any> where Self: std::fmt::Debug + std::marker::Send + std::marker::Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe { fn size(self: &Self) -> u64 { loop {} } fn read_at(self: &Self, a1: u64, a2: &mut [u8]) -> std::io::Result<()> { loop {} } fn as_bytes(self: &Self) -> std::option::Option<&[u8]> { loop {} } }
    implements!(std::vec::Vec<u8>: orebit_core::ReplaySource);
}
#[cfg(feature = "host")] mod struct_ReplayWriter {
    use orebit_core::ReplayWriter as _;
    same!(orebit_core::ReplayWriter, orebit_runtime::core::ReplayWriter);
    fn call_new(a0: &orebit_core::Header, a1: u32, a2: bool) -> orebit_core::ReplayWriter { <orebit_core::ReplayWriter>::new(a0, a1, a2) }
    fn call_append(a0: &orebit_core::Replay, a1: &orebit_core::World, a2: bool) -> std::result::Result<orebit_core::ReplayWriter, orebit_core::ReplayError> { <orebit_core::ReplayWriter>::append(a0, a1, a2) }
    fn call_record_match<'this>(a0: &'this mut orebit_core::ReplayWriter, a1: &orebit_core::Match) -> std::result::Result<(), orebit_core::RecordError> { <orebit_core::ReplayWriter>::record_match(a0, a1) }
    fn call_record<'this>(a0: &'this mut orebit_core::ReplayWriter, a1: &orebit_core::TickLog) { <orebit_core::ReplayWriter>::record(a0, a1) }
    fn call_try_record<'this>(a0: &'this mut orebit_core::ReplayWriter, a1: &orebit_core::TickLog) -> std::result::Result<(), orebit_core::RecordError> { <orebit_core::ReplayWriter>::try_record(a0, a1) }
    fn call_flush<'this>(a0: &'this mut orebit_core::ReplayWriter) { <orebit_core::ReplayWriter>::flush(a0) }
    fn call_take_bytes<'this>(a0: &'this mut orebit_core::ReplayWriter) -> std::vec::Vec<u8> { <orebit_core::ReplayWriter>::take_bytes(a0) }
    fn call_finish(a0: orebit_core::ReplayWriter) -> std::vec::Vec<u8> { <orebit_core::ReplayWriter>::finish(a0) }
    implements!(orebit_core::ReplayWriter: std::fmt::Debug);
    implements!(orebit_core::ReplayWriter: std::marker::Send);
    implements!(orebit_core::ReplayWriter: std::marker::Sync);
    implements!(orebit_core::ReplayWriter: std::marker::Unpin);
    implements!(orebit_core::ReplayWriter: std::panic::RefUnwindSafe);
    implements!(orebit_core::ReplayWriter: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Rerun {
    use orebit_core::Rerun as _;
    same!(orebit_core::Rerun, orebit_runtime::core::Rerun);
    fn call_new<'a>(a0: &orebit_core::Replay, a1: impl std::ops::FnMut(orebit_abi::Seat, &orebit_core::ScriptRef) -> std::result::Result<std::boxed::Box<dyn orebit_core::Script>, orebit_core::HostError> + 'a) -> std::result::Result<orebit_core::Rerun<'a>, orebit_core::ReplayError> { <orebit_core::Rerun<'a>>::new(a0, a1) }
    fn call_fork<'a>(a0: &orebit_core::Replay, a1: impl std::ops::FnMut(orebit_abi::Seat, &orebit_core::ScriptRef) -> std::result::Result<std::boxed::Box<dyn orebit_core::Script>, orebit_core::HostError> + 'a, a2: u64, a3: orebit_abi::Seat, a4: orebit_core::Entrant) -> std::result::Result<orebit_core::Rerun<'a>, orebit_core::ReplayError> { <orebit_core::Rerun<'a>>::fork(a0, a1, a2, a3, a4) }
    fn call_resume<'a>(a0: &orebit_core::Replay, a1: orebit_core::Match, a2: impl std::ops::FnMut(orebit_abi::Seat, &orebit_core::ScriptRef) -> std::result::Result<std::boxed::Box<dyn orebit_core::Script>, orebit_core::HostError> + 'a) -> std::result::Result<orebit_core::Rerun<'a>, orebit_core::ReplayError> { <orebit_core::Rerun<'a>>::resume(a0, a1, a2) }
    fn call_game<'this, 'a>(a0: &'this orebit_core::Rerun<'a>) -> &'this orebit_core::Match { <orebit_core::Rerun<'a>>::game(a0) }
    fn call_into_game<'a>(a0: orebit_core::Rerun<'a>) -> orebit_core::Match { <orebit_core::Rerun<'a>>::into_game(a0) }
    fn call_step<'this, 'a>(a0: &'this mut orebit_core::Rerun<'a>, a1: &mut dyn orebit_core::Workers) -> std::result::Result<bool, orebit_core::ReplayError> { <orebit_core::Rerun<'a>>::step(a0, a1) }
    const _: () = { fn need<'a>() where orebit_core::Rerun<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
}
mod enum_Role {
    use orebit_core::Role as _;
    #[cfg(feature = "host")] same!(orebit_core::Role, orebit_runtime::core::Role);
    fn build_Bot(a0: orebit_abi::Seat) -> orebit_core::Role { orebit_core::Role::Bot(a0) }
    fn build_Level() -> orebit_core::Role { orebit_core::Role::Level }
    fn build_Console(a0: orebit_abi::Seat) -> orebit_core::Role { orebit_core::Role::Console(a0) }
    fn build_Operator() -> orebit_core::Role { orebit_core::Role::Operator }
    fn call_seat(a0: orebit_core::Role) -> orebit_abi::Seat { <orebit_core::Role>::seat(a0) }
    implements!(orebit_core::Role: std::clone::Clone);
    implements!(orebit_core::Role: std::cmp::Eq);
    implements!(orebit_core::Role: std::cmp::PartialEq);
    implements!(orebit_core::Role: std::fmt::Debug);
    implements!(orebit_core::Role: std::fmt::Display);
    implements!(orebit_core::Role: std::marker::Copy);
    implements!(orebit_core::Role: std::marker::Send);
    implements!(orebit_core::Role: std::marker::Sync);
    implements!(orebit_core::Role: std::marker::Unpin);
    implements!(orebit_core::Role: std::panic::RefUnwindSafe);
    implements!(orebit_core::Role: std::panic::UnwindSafe);
}
mod trait_Script {
    use orebit_core::Script as _;
    #[cfg(feature = "host")] same!(orebit_core::Script, orebit_runtime::core::Script);
    fn call_run<'this, This>(a0: &'this mut This, a1: orebit_abi::Entry, a2: &mut orebit_core::Call) -> std::result::Result<(), orebit_core::Stop> where This: orebit_core::Script { <This as orebit_core::Script>::run(a0, a1, a2) }
    fn call_reset<'this, This>(a0: &'this mut This) where This: orebit_core::Script { <This as orebit_core::Script>::reset(a0) }
    fn call_save<'this, This>(a0: &'this mut This) -> std::option::Option<std::vec::Vec<u8>> where This: orebit_core::Script { <This as orebit_core::Script>::save(a0) }
    fn call_restore<'this, This>(a0: &'this mut This, a1: &[u8]) -> std::result::Result<(), orebit_core::HostError> where This: orebit_core::Script { <This as orebit_core::Script>::restore(a0, a1) }
    fn call_fresh<'this, This>(a0: &'this This) -> std::option::Option<std::boxed::Box<dyn orebit_core::Script>> where This: orebit_core::Script { <This as orebit_core::Script>::fresh(a0) }
    fn call_memory_bytes<'this, This>(a0: &'this This) -> u64 where This: orebit_core::Script { <This as orebit_core::Script>::memory_bytes(a0) }
    fn call_pinned<'this, This>(a0: &'this This) -> bool where This: orebit_core::Script { <This as orebit_core::Script>::pinned(a0) }
    fn call_meter<'this, This>(a0: &'this This) -> u32 where This: orebit_core::Script { <This as orebit_core::Script>::meter(a0) }
    fn call_use_meter<'this, This>(a0: &'this mut This, a1: u32) where This: orebit_core::Script { <This as orebit_core::Script>::use_meter(a0, a1) }
    fn call_code<'this, This>(a0: &'this This) -> std::option::Option<orebit_core::Code> where This: orebit_core::Script { <This as orebit_core::Script>::code(a0) }
    fn object(_: &dyn orebit_core::Script) {}
    fn supertraits<T: std::marker::Send>() {}
    fn implies<T: orebit_core::Script>() { supertraits::<T>() }
    struct Least<Any>(Any);
    impl<Any> orebit_core::Script for Least<Any> where Self: std::marker::Send { fn run(self: &mut Self, a1: orebit_abi::Entry, a2: &mut orebit_core::Call) -> std::result::Result<(), orebit_core::Stop> { loop {} } fn reset(self: &mut Self) { loop {} } }
    struct Most<Any>(Any);
    impl<Any> orebit_core::Script for Most<Any> where Self: std::marker::Send { fn run(self: &mut Self, a1: orebit_abi::Entry, a2: &mut orebit_core::Call) -> std::result::Result<(), orebit_core::Stop> { loop {} } fn reset(self: &mut Self) { loop {} } fn save(self: &mut Self) -> std::option::Option<std::vec::Vec<u8>> { loop {} } fn restore(self: &mut Self, a1: &[u8]) -> std::result::Result<(), orebit_core::HostError> { loop {} } fn fresh(self: &Self) -> std::option::Option<std::boxed::Box<dyn orebit_core::Script>> { loop {} } fn memory_bytes(self: &Self) -> u64 { loop {} } fn pinned(self: &Self) -> bool { loop {} } fn meter(self: &Self) -> u32 { loop {} } fn use_meter(self: &mut Self, a1: u32) { loop {} } fn code(self: &Self) -> std::option::Option<orebit_core::Code> { loop {} } }
}
mod struct_ScriptRef {
    use orebit_core::ScriptRef as _;
    #[cfg(feature = "host")] same!(orebit_core::ScriptRef, orebit_runtime::core::ScriptRef);
    fn field_name(it: &orebit_core::ScriptRef) { let _: *const std::string::String = &raw const it.name; }
    fn field_params(it: &orebit_core::ScriptRef) { let _: *const std::vec::Vec<(std::string::String, std::string::String)> = &raw const it.params; }
    fn field_hash(it: &orebit_core::ScriptRef) { let _: *const std::option::Option<orebit_core::CodeHash> = &raw const it.hash; }
    fn field_meter(it: &orebit_core::ScriptRef) { let _: *const u32 = &raw const it.meter; }
    implements!(orebit_core::ScriptRef: std::clone::Clone);
    implements!(orebit_core::ScriptRef: std::cmp::Eq);
    implements!(orebit_core::ScriptRef: std::cmp::PartialEq);
    implements!(orebit_core::ScriptRef: std::default::Default);
    implements!(orebit_core::ScriptRef: std::fmt::Debug);
    implements!(orebit_core::ScriptRef: std::marker::Send);
    implements!(orebit_core::ScriptRef: std::marker::Sync);
    implements!(orebit_core::ScriptRef: std::marker::Unpin);
    implements!(orebit_core::ScriptRef: std::panic::RefUnwindSafe);
    implements!(orebit_core::ScriptRef: std::panic::UnwindSafe);
}
mod enum_SeatError {
    use orebit_core::SeatError as _;
    #[cfg(feature = "host")] same!(orebit_core::SeatError, orebit_runtime::core::SeatError);
    fn read_NoSuchSeat(it: &orebit_core::SeatError) { if let orebit_core::SeatError::NoSuchSeat { seat: a0, most: a1, .. } = it { let _: *const orebit_abi::Seat = a0; let _: *const u32 = a1; } }
    fn build_Taken(a0: orebit_abi::Seat) -> orebit_core::SeatError { orebit_core::SeatError::Taken(a0) }
    fn build_Empty(a0: orebit_abi::Seat) -> orebit_core::SeatError { orebit_core::SeatError::Empty(a0) }
    implements!(orebit_core::SeatError: std::clone::Clone);
    implements!(orebit_core::SeatError: std::cmp::Eq);
    implements!(orebit_core::SeatError: std::cmp::PartialEq);
    implements!(orebit_core::SeatError: std::error::Error);
    implements!(orebit_core::SeatError: std::fmt::Debug);
    implements!(orebit_core::SeatError: std::fmt::Display);
    implements!(orebit_core::SeatError: std::marker::Copy);
    implements!(orebit_core::SeatError: std::marker::Send);
    implements!(orebit_core::SeatError: std::marker::Sync);
    implements!(orebit_core::SeatError: std::marker::Unpin);
    implements!(orebit_core::SeatError: std::panic::RefUnwindSafe);
    implements!(orebit_core::SeatError: std::panic::UnwindSafe);
    implements!(orebit_core::MatchError: std::convert::From<orebit_core::SeatError>);
}
mod enum_Sender {
    use orebit_core::Sender as _;
    #[cfg(feature = "host")] same!(orebit_core::Sender, orebit_runtime::core::Sender);
    fn build_Level() -> orebit_core::Sender { orebit_core::Sender::Level }
    fn build_Operator() -> orebit_core::Sender { orebit_core::Sender::Operator }
    fn build_Script(a0: orebit_abi::Seat) -> orebit_core::Sender { orebit_core::Sender::Script(a0) }
    fn build_Console(a0: orebit_abi::Seat) -> orebit_core::Sender { orebit_core::Sender::Console(a0) }
    fn call_seat(a0: orebit_core::Sender) -> orebit_abi::Seat { <orebit_core::Sender>::seat(a0) }
    fn call_script_of(a0: orebit_abi::Seat) -> orebit_core::Sender { <orebit_core::Sender>::script_of(a0) }
    fn call_console_of(a0: orebit_abi::Seat) -> orebit_core::Sender { <orebit_core::Sender>::console_of(a0) }
    fn call_is_outside(a0: orebit_core::Sender) -> bool { <orebit_core::Sender>::is_outside(a0) }
    implements!(orebit_core::Sender: std::clone::Clone);
    implements!(orebit_core::Sender: std::cmp::Eq);
    implements!(orebit_core::Sender: std::cmp::Ord);
    implements!(orebit_core::Sender: std::cmp::PartialEq);
    implements!(orebit_core::Sender: std::cmp::PartialOrd);
    implements!(orebit_core::Sender: std::fmt::Debug);
    implements!(orebit_core::Sender: std::fmt::Display);
    implements!(orebit_core::Sender: std::marker::Copy);
    implements!(orebit_core::Sender: std::marker::Send);
    implements!(orebit_core::Sender: std::marker::Sync);
    implements!(orebit_core::Sender: std::marker::Unpin);
    implements!(orebit_core::Sender: std::panic::RefUnwindSafe);
    implements!(orebit_core::Sender: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Shadow {
    use orebit_core::Shadow as _;
    same!(orebit_core::Shadow, orebit_runtime::core::Shadow);
    fn call_new<'a>(a0: &orebit_core::Replay, a1: orebit_abi::Seat, a2: impl std::ops::FnMut(&orebit_core::ScriptRef) -> std::result::Result<orebit_core::Entrant, orebit_core::HostError> + 'a) -> std::result::Result<orebit_core::Shadow<'a>, orebit_core::ReplayError> { <orebit_core::Shadow<'a>>::new(a0, a1, a2) }
    fn call_playback<'this, 'a>(a0: &'this orebit_core::Shadow<'a>) -> &'this orebit_core::Playback { <orebit_core::Shadow<'a>>::playback(a0) }
    fn call_step<'this, 'a>(a0: &'this mut orebit_core::Shadow<'a>) -> std::result::Result<std::option::Option<orebit_core::ShadowTick>, orebit_core::ReplayError> { <orebit_core::Shadow<'a>>::step(a0) }
    const _: () = { fn need<'a>() where orebit_core::Shadow<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
}
#[cfg(feature = "host")] mod struct_ShadowTick {
    use orebit_core::ShadowTick as _;
    same!(orebit_core::ShadowTick, orebit_runtime::core::ShadowTick);
    fn field_tick(it: &orebit_core::ShadowTick) { let _: *const u64 = &raw const it.tick; }
    fn field_notes(it: &orebit_core::ShadowTick) { let _: *const orebit_core::Notes = &raw const it.notes; }
    fn field_fuel(it: &orebit_core::ShadowTick) { let _: *const std::option::Option<u64> = &raw const it.fuel; }
    fn field_late(it: &orebit_core::ShadowTick) { let _: *const bool = &raw const it.late; }
    fn field_fault(it: &orebit_core::ShadowTick) { let _: *const std::option::Option<orebit_core::Fault> = &raw const it.fault; }
    fn field_commands(it: &orebit_core::ShadowTick) { let _: *const std::vec::Vec<std::vec::Vec<orebit_abi::Node>> = &raw const it.commands; }
    fn field_difference(it: &orebit_core::ShadowTick) { let _: *const std::option::Option<(std::string::String, std::string::String)> = &raw const it.difference; }
    implements!(orebit_core::ShadowTick: std::clone::Clone);
    implements!(orebit_core::ShadowTick: std::cmp::Eq);
    implements!(orebit_core::ShadowTick: std::cmp::PartialEq);
    implements!(orebit_core::ShadowTick: std::default::Default);
    implements!(orebit_core::ShadowTick: std::fmt::Debug);
    implements!(orebit_core::ShadowTick: std::marker::Send);
    implements!(orebit_core::ShadowTick: std::marker::Sync);
    implements!(orebit_core::ShadowTick: std::marker::Unpin);
    implements!(orebit_core::ShadowTick: std::panic::RefUnwindSafe);
    implements!(orebit_core::ShadowTick: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_SnapshotError {
    use orebit_core::SnapshotError as _;
    same!(orebit_core::SnapshotError, orebit_runtime::core::SnapshotError);
    fn build_Unusable() -> orebit_core::SnapshotError { orebit_core::SnapshotError::Unusable }
    fn build_MidTick() -> orebit_core::SnapshotError { orebit_core::SnapshotError::MidTick }
    fn build_TooLarge() -> orebit_core::SnapshotError { orebit_core::SnapshotError::TooLarge }
    fn build_Script(a0: orebit_abi::Seat, a1: std::string::String) -> orebit_core::SnapshotError { orebit_core::SnapshotError::Script(a0, a1) }
    implements!(orebit_core::SnapshotError: std::clone::Clone);
    implements!(orebit_core::SnapshotError: std::cmp::Eq);
    implements!(orebit_core::SnapshotError: std::cmp::PartialEq);
    implements!(orebit_core::SnapshotError: std::error::Error);
    implements!(orebit_core::SnapshotError: std::fmt::Debug);
    implements!(orebit_core::SnapshotError: std::fmt::Display);
    implements!(orebit_core::SnapshotError: std::marker::Send);
    implements!(orebit_core::SnapshotError: std::marker::Sync);
    implements!(orebit_core::SnapshotError: std::marker::Unpin);
    implements!(orebit_core::SnapshotError: std::panic::RefUnwindSafe);
    implements!(orebit_core::SnapshotError: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Split {
    use orebit_core::Split as _;
    same!(orebit_core::Split, orebit_runtime::core::Split);
    fn field_tick(it: &orebit_core::Split) { let _: *const u64 = &raw const it.tick; }
    fn field_command(it: &orebit_core::Split) { let _: *const std::option::Option<std::string::String> = &raw const it.command; }
    fn field_state(it: &orebit_core::Split) { let _: *const std::option::Option<(u64, std::string::String)> = &raw const it.state; }
    implements!(orebit_core::Split: std::clone::Clone);
    implements!(orebit_core::Split: std::cmp::Eq);
    implements!(orebit_core::Split: std::cmp::PartialEq);
    implements!(orebit_core::Split: std::fmt::Debug);
    implements!(orebit_core::Split: std::marker::Send);
    implements!(orebit_core::Split: std::marker::Sync);
    implements!(orebit_core::Split: std::marker::Unpin);
    implements!(orebit_core::Split: std::panic::RefUnwindSafe);
    implements!(orebit_core::Split: std::panic::UnwindSafe);
}
mod struct_Standing {
    use orebit_core::Standing as _;
    #[cfg(feature = "host")] same!(orebit_core::Standing, orebit_runtime::core::Standing);
    fn field_name(it: &orebit_core::Standing) { let _: *const std::string::String = &raw const it.name; }
    fn field_score(it: &orebit_core::Standing) { let _: *const i64 = &raw const it.score; }
    fn field_rank(it: &orebit_core::Standing) { let _: *const u32 = &raw const it.rank; }
    fn field_team(it: &orebit_core::Standing) { let _: *const std::option::Option<usize> = &raw const it.team; }
    fn field_fleet(it: &orebit_core::Standing) { let _: *const u32 = &raw const it.fleet; }
    fn field_fuel(it: &orebit_core::Standing) { let _: *const u64 = &raw const it.fuel; }
    fn field_faults(it: &orebit_core::Standing) { let _: *const std::vec::Vec<orebit_core::FaultReport> = &raw const it.faults; }
    fn field_fault_count(it: &orebit_core::Standing) { let _: *const u64 = &raw const it.fault_count; }
    fn field_late_calls(it: &orebit_core::Standing) { let _: *const u64 = &raw const it.late_calls; }
    fn field_actions(it: &orebit_core::Standing) { let _: *const u64 = &raw const it.actions; }
    fn value_MAX_FAULTS() { let _: usize = <orebit_core::Standing>::MAX_FAULTS; }
    fn call_failures<'this>(a0: &'this orebit_core::Standing) -> std::vec::Vec<(orebit_abi::Op, orebit_abi::Reason, u64)> { <orebit_core::Standing>::failures(a0) }
    fn call_explain_failures<'this, 'a>(a0: &'this orebit_core::Standing, a1: &'a orebit_abi::Rules) -> std::vec::Vec<(orebit_abi::Op, &'a str, u64)> { <orebit_core::Standing>::explain_failures(a0, a1) }
    implements!(orebit_core::Standing: std::clone::Clone);
    implements!(orebit_core::Standing: std::cmp::Eq);
    implements!(orebit_core::Standing: std::cmp::PartialEq);
    implements!(orebit_core::Standing: std::default::Default);
    implements!(orebit_core::Standing: std::fmt::Debug);
    implements!(orebit_core::Standing: std::marker::Send);
    implements!(orebit_core::Standing: std::marker::Sync);
    implements!(orebit_core::Standing: std::marker::Unpin);
    implements!(orebit_core::Standing: std::panic::RefUnwindSafe);
    implements!(orebit_core::Standing: std::panic::UnwindSafe);
}
mod enum_Stop {
    use orebit_core::Stop as _;
    #[cfg(feature = "host")] same!(orebit_core::Stop, orebit_runtime::core::Stop);
    fn build_Fault(a0: orebit_core::Fault) -> orebit_core::Stop { orebit_core::Stop::Fault(a0) }
    fn build_Host(a0: orebit_core::HostError) -> orebit_core::Stop { orebit_core::Stop::Host(a0) }
    fn build_Overdue() -> orebit_core::Stop { orebit_core::Stop::Overdue }
    implements!(orebit_core::Stop: std::clone::Clone);
    implements!(orebit_core::Stop: std::cmp::Eq);
    implements!(orebit_core::Stop: std::cmp::PartialEq);
    implements!(orebit_core::Stop: std::convert::From<orebit_core::Fault>);
    implements!(orebit_core::Stop: std::fmt::Debug);
    implements!(orebit_core::Stop: std::marker::Send);
    implements!(orebit_core::Stop: std::marker::Sync);
    implements!(orebit_core::Stop: std::marker::Unpin);
    implements!(orebit_core::Stop: std::panic::RefUnwindSafe);
    implements!(orebit_core::Stop: std::panic::UnwindSafe);
}
mod struct_Summary {
    use orebit_core::Summary as _;
    #[cfg(feature = "host")] same!(orebit_core::Summary, orebit_harness::Summary);
    #[cfg(feature = "host")] same!(orebit_core::Summary, orebit_runtime::core::Summary);
    fn field_level(it: &orebit_core::Summary) { let _: *const std::string::String = &raw const it.level; }
    fn field_seed(it: &orebit_core::Summary) { let _: *const u64 = &raw const it.seed; }
    fn field_ticks(it: &orebit_core::Summary) { let _: *const u64 = &raw const it.ticks; }
    fn field_hash(it: &orebit_core::Summary) { let _: *const u64 = &raw const it.hash; }
    fn field_bot_ticks(it: &orebit_core::Summary) { let _: *const u64 = &raw const it.bot_ticks; }
    fn field_level_fuel(it: &orebit_core::Summary) { let _: *const u64 = &raw const it.level_fuel; }
    fn field_outcome(it: &orebit_core::Summary) { let _: *const std::option::Option<orebit_core::Outcome> = &raw const it.outcome; }
    fn field_players(it: &orebit_core::Summary) { let _: *const std::vec::Vec<orebit_core::Standing> = &raw const it.players; }
    fn field_params(it: &orebit_core::Summary) { let _: *const std::vec::Vec<std::vec::Vec<(std::string::String, std::string::String)>> = &raw const it.params; }
    fn field_teams(it: &orebit_core::Summary) { let _: *const std::vec::Vec<orebit_core::TeamStanding> = &raw const it.teams; }
    implements!(orebit_core::Summary: std::clone::Clone);
    implements!(orebit_core::Summary: std::cmp::Eq);
    implements!(orebit_core::Summary: std::cmp::PartialEq);
    implements!(orebit_core::Summary: std::fmt::Debug);
    implements!(orebit_core::Summary: std::marker::Send);
    implements!(orebit_core::Summary: std::marker::Sync);
    implements!(orebit_core::Summary: std::marker::Unpin);
    implements!(orebit_core::Summary: std::panic::RefUnwindSafe);
    implements!(orebit_core::Summary: std::panic::UnwindSafe);
}
mod struct_TeamStanding {
    use orebit_core::TeamStanding as _;
    #[cfg(feature = "host")] same!(orebit_core::TeamStanding, orebit_runtime::core::TeamStanding);
    fn field_id(it: &orebit_core::TeamStanding) { let _: *const orebit_abi::TeamId = &raw const it.id; }
    fn field_name(it: &orebit_core::TeamStanding) { let _: *const std::string::String = &raw const it.name; }
    fn field_seats(it: &orebit_core::TeamStanding) { let _: *const std::vec::Vec<orebit_abi::Seat> = &raw const it.seats; }
    fn field_score(it: &orebit_core::TeamStanding) { let _: *const i64 = &raw const it.score; }
    fn field_rank(it: &orebit_core::TeamStanding) { let _: *const u32 = &raw const it.rank; }
    implements!(orebit_core::TeamStanding: std::clone::Clone);
    implements!(orebit_core::TeamStanding: std::cmp::Eq);
    implements!(orebit_core::TeamStanding: std::cmp::PartialEq);
    implements!(orebit_core::TeamStanding: std::fmt::Debug);
    implements!(orebit_core::TeamStanding: std::marker::Send);
    implements!(orebit_core::TeamStanding: std::marker::Sync);
    implements!(orebit_core::TeamStanding: std::marker::Unpin);
    implements!(orebit_core::TeamStanding: std::panic::RefUnwindSafe);
    implements!(orebit_core::TeamStanding: std::panic::UnwindSafe);
}
mod struct_TickLog {
    use orebit_core::TickLog as _;
    #[cfg(feature = "host")] same!(orebit_core::TickLog, orebit_runtime::core::TickLog);
    fn field_tick(it: &orebit_core::TickLog) { let _: *const u64 = &raw const it.tick; }
    fn field_records(it: &orebit_core::TickLog) { let _: *const std::vec::Vec<orebit_core::Record> = &raw const it.records; }
    fn field_faults(it: &orebit_core::TickLog) { let _: *const std::vec::Vec<(orebit_abi::Seat, orebit_core::Fault)> = &raw const it.faults; }
    fn field_code(it: &orebit_core::TickLog) { let _: *const std::vec::Vec<(orebit_abi::Seat, orebit_core::Code)> = &raw const it.code; }
    fn call_command<'this>(a0: &'this orebit_core::TickLog, a1: &std::ops::Range<usize>) -> &'this [orebit_abi::Node] { <orebit_core::TickLog>::command(a0, a1) }
    fn call_submits<'this>(a0: &'this orebit_core::TickLog) -> impl std::iter::Iterator<Item = (orebit_core::Sender, &'this [orebit_abi::Node])> { <orebit_core::TickLog>::submits(a0) }
    fn call_all_faults<'this>(a0: &'this orebit_core::TickLog) -> impl std::iter::Iterator<Item = (orebit_abi::Seat, orebit_core::Fault)> { <orebit_core::TickLog>::all_faults(a0) }
    implements!(orebit_core::TickLog: std::clone::Clone);
    implements!(orebit_core::TickLog: std::default::Default);
    implements!(orebit_core::TickLog: std::fmt::Debug);
    implements!(orebit_core::TickLog: std::marker::Send);
    implements!(orebit_core::TickLog: std::marker::Sync);
    implements!(orebit_core::TickLog: std::marker::Unpin);
    implements!(orebit_core::TickLog: std::panic::RefUnwindSafe);
    implements!(orebit_core::TickLog: std::panic::UnwindSafe);
}
mod trait_Workers {
    use orebit_core::Workers as _;
    #[cfg(feature = "host")] same!(orebit_core::Workers, orebit_runtime::core::Workers);
    fn call_run<'this, This>(a0: &'this mut This, a1: &mut std::vec::Vec<orebit_core::Job>) where This: orebit_core::Workers { <This as orebit_core::Workers>::run(a0, a1) }
    fn object(_: &dyn orebit_core::Workers) {}
    struct Least<Any>(Any);
    impl<Any> orebit_core::Workers for Least<Any> { fn run(self: &mut Self, a1: &mut std::vec::Vec<orebit_core::Job>) { loop {} } }
    struct Most<Any>(Any);
    impl<Any> orebit_core::Workers for Most<Any> { fn run(self: &mut Self, a1: &mut std::vec::Vec<orebit_core::Job>) { loop {} } }
    implements!((): orebit_core::Workers);
}
mod struct_World {
    use orebit_core::World as _;
    #[cfg(feature = "host")] same!(orebit_core::World, orebit_harness::World);
    #[cfg(feature = "host")] same!(orebit_core::World, orebit_runtime::core::World);
    fn call_teams<'this>(a0: &'this orebit_core::World) -> std::vec::Vec<orebit_core::TeamStanding> { <orebit_core::World>::teams(a0) }
    fn call_report<'this>(a0: &'this orebit_core::World, a1: &mut std::vec::Vec<orebit_core::News>) { <orebit_core::World>::report(a0, a1) }
    fn call_cells_seen<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat) -> std::vec::Vec<orebit_abi::Pos> { <orebit_core::World>::cells_seen(a0, a1) }
    fn call_tiles_seen<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat) -> std::vec::Vec<orebit_abi::TileRecord> { <orebit_core::World>::tiles_seen(a0, a1) }
    fn call_entities_seen<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat, a2: &mut std::vec::Vec<orebit_abi::EntityRecord>) -> usize { <orebit_core::World>::entities_seen(a0, a1, a2) }
    fn call_describe_entity<'this>(a0: &'this orebit_core::World, a1: orebit_abi::EntityId) -> std::string::String { <orebit_core::World>::describe_entity(a0, a1) }
    fn call_difference<'this>(a0: &'this orebit_core::World, a1: &orebit_core::World) -> std::option::Option<std::string::String> { <orebit_core::World>::difference(a0, a1) }
    fn call_join<'this>(a0: &'this mut orebit_core::World, a1: orebit_abi::Seat) -> std::result::Result<(), orebit_core::SeatError> { <orebit_core::World>::join(a0, a1) }
    fn call_leave<'this>(a0: &'this mut orebit_core::World, a1: orebit_abi::Seat) -> std::result::Result<(), orebit_core::SeatError> { <orebit_core::World>::leave(a0, a1) }
    fn call_submit<'this>(a0: &'this mut orebit_core::World, a1: orebit_core::Sender, a2: orebit_abi::Queue, a3: &[orebit_abi::Node]) -> std::result::Result<(), orebit_abi::Rejection> { <orebit_core::World>::submit(a0, a1, a2, a3) }
    fn call_clear<'this>(a0: &'this mut orebit_core::World, a1: orebit_core::Sender, a2: orebit_abi::Queue) { <orebit_core::World>::clear(a0, a1, a2) }
    fn call_drain_instant<'this>(a0: &'this mut orebit_core::World) -> std::vec::Vec<orebit_core::MetaEvent> { <orebit_core::World>::drain_instant(a0) }
    fn call_queued<'this>(a0: &'this orebit_core::World, a1: orebit_core::Sender) -> impl std::iter::Iterator<Item = &'this [orebit_abi::Node]> { <orebit_core::World>::queued(a0, a1) }
    fn call_queue_len<'this>(a0: &'this orebit_core::World, a1: orebit_core::Sender) -> usize { <orebit_core::World>::queue_len(a0, a1) }
    #[cfg(feature = "host")] fn call_snapshot<'this>(a0: &'this orebit_core::World) -> std::vec::Vec<u8> { <orebit_core::World>::snapshot(a0) }
    #[cfg(feature = "host")] fn call_restore(a0: &[u8]) -> std::result::Result<orebit_core::World, orebit_core::SnapshotError> { <orebit_core::World>::restore(a0) }
    fn call_statuses<'this>(a0: &'this orebit_core::World) -> impl std::iter::Iterator<Item = orebit_abi::StatusRecord> { <orebit_core::World>::statuses(a0) }
    fn call_statuses_of<'this>(a0: &'this orebit_core::World, a1: orebit_abi::EntityId) -> impl std::iter::Iterator<Item = orebit_abi::StatusRecord> { <orebit_core::World>::statuses_of(a0, a1) }
    fn call_abilities<'this>(a0: &'this orebit_core::World, a1: &orebit_abi::EntityRecord) -> orebit_abi::Abilities { <orebit_core::World>::abilities(a0, a1) }
    fn call_step<'this>(a0: &'this mut orebit_core::World) { <orebit_core::World>::step(a0) }
    fn call_finish<'this>(a0: &'this mut orebit_core::World) { <orebit_core::World>::finish(a0) }
    fn call_value<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat, a2: orebit_abi::ValueId) -> i64 { <orebit_core::World>::value(a0, a1, a2) }
    fn call_values_seen<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat) -> impl std::iter::Iterator<Item = orebit_abi::ValueRecord> { <orebit_core::World>::values_seen(a0, a1) }
    fn call_new(a0: &orebit_abi::Rules, a1: u64) -> std::result::Result<orebit_core::World, orebit_abi::RulesError> { <orebit_core::World>::new(a0, a1) }
    fn call_rules<'this>(a0: &'this orebit_core::World) -> &'this orebit_abi::Rules { <orebit_core::World>::rules(a0) }
    fn call_seed<'this>(a0: &'this orebit_core::World) -> u64 { <orebit_core::World>::seed(a0) }
    fn call_tick<'this>(a0: &'this orebit_core::World) -> u64 { <orebit_core::World>::tick(a0) }
    fn call_next_tick<'this>(a0: &'this orebit_core::World) -> u64 { <orebit_core::World>::next_tick(a0) }
    fn call_phase<'this>(a0: &'this orebit_core::World) -> orebit_core::Phase { <orebit_core::World>::phase(a0) }
    fn call_outcome<'this>(a0: &'this orebit_core::World) -> std::option::Option<&'this orebit_core::Outcome> { <orebit_core::World>::outcome(a0) }
    fn call_hash<'this>(a0: &'this orebit_core::World) -> u64 { <orebit_core::World>::hash(a0) }
    fn call_events<'this>(a0: &'this orebit_core::World) -> &'this [orebit_abi::Event] { <orebit_core::World>::events(a0) }
    fn call_failures<'this>(a0: &'this orebit_core::World) -> &'this [(orebit_core::Sender, orebit_abi::Failure)] { <orebit_core::World>::failures(a0) }
    fn call_meta<'this>(a0: &'this orebit_core::World) -> &'this [orebit_core::MetaEvent] { <orebit_core::World>::meta(a0) }
    fn call_size<'this>(a0: &'this orebit_core::World) -> glam::IVec2 { <orebit_core::World>::size(a0) }
    fn call_tile<'this>(a0: &'this orebit_core::World, a1: glam::IVec2) -> std::option::Option<orebit_abi::Tile> { <orebit_core::World>::tile(a0, a1) }
    fn call_occupant<'this>(a0: &'this orebit_core::World, a1: glam::IVec2) -> std::option::Option<&'this orebit_abi::EntityRecord> { <orebit_core::World>::occupant(a0, a1) }
    fn call_entity<'this>(a0: &'this orebit_core::World, a1: orebit_abi::EntityId) -> std::option::Option<&'this orebit_abi::EntityRecord> { <orebit_core::World>::entity(a0, a1) }
    fn call_entities<'this>(a0: &'this orebit_core::World) -> impl std::iter::Iterator<Item = &'this orebit_abi::EntityRecord> { <orebit_core::World>::entities(a0) }
    fn call_owned_by<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat) -> impl std::iter::Iterator<Item = &'this orebit_abi::EntityRecord> { <orebit_core::World>::owned_by(a0, a1) }
    fn call_within<'this>(a0: &'this orebit_core::World, a1: glam::IVec2, a2: glam::IVec2) -> std::vec::Vec<&'this orebit_abi::EntityRecord> { <orebit_core::World>::within(a0, a1, a2) }
    fn call_named<'this>(a0: &'this orebit_core::World, a1: &str) -> std::option::Option<&'this orebit_abi::EntityRecord> { <orebit_core::World>::named(a0, a1) }
    fn call_name_of<'this>(a0: &'this orebit_core::World, a1: orebit_abi::EntityId) -> std::option::Option<&'this str> { <orebit_core::World>::name_of(a0, a1) }
    fn call_sees<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat, a2: glam::IVec2) -> bool { <orebit_core::World>::sees(a0, a1, a2) }
    fn call_witnesses<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat, a2: glam::IVec2) -> bool { <orebit_core::World>::witnesses(a0, a1, a2) }
    fn call_knows<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat, a2: &orebit_abi::EntityRecord) -> bool { <orebit_core::World>::knows(a0, a1, a2) }
    fn call_players<'this>(a0: &'this orebit_core::World) -> impl std::iter::ExactSizeIterator<Item = orebit_abi::PlayerRecord> { <orebit_core::World>::players(a0) }
    fn call_is_present<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat) -> bool { <orebit_core::World>::is_present(a0, a1) }
    fn call_fleet<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat) -> u32 { <orebit_core::World>::fleet(a0, a1) }
    fn call_briefing<'this>(a0: &'this orebit_core::World, a1: orebit_abi::Seat) -> &'this str { <orebit_core::World>::briefing(a0, a1) }
    implements!(orebit_core::World: std::clone::Clone);
    implements!(orebit_core::World: std::fmt::Debug);
    implements!(orebit_core::World: std::marker::Send);
    implements!(orebit_core::World: std::marker::Sync);
    implements!(orebit_core::World: std::marker::Unpin);
    implements!(orebit_core::World: std::panic::RefUnwindSafe);
    implements!(orebit_core::World: std::panic::UnwindSafe);
}
mod module_abi {
    use orebit_core::abi as _;
    same!(orebit_core::abi, orebit_sdk::abi);
    #[cfg(feature = "host")] same!(orebit_core::abi, orebit_runtime::core::abi);
}
mod function_check {
    use orebit_core::check as _;
    #[cfg(feature = "host")] same!(orebit_core::check, orebit_runtime::core::check);
    fn call_check(a0: orebit_core::Sender, a1: orebit_abi::Queue, a2: &[orebit_abi::Node]) -> std::result::Result<(), orebit_abi::Rejection> { orebit_core::check(a0, a1, a2) }
}
#[cfg(feature = "host")] mod function_compare {
    use orebit_core::compare as _;
    same!(orebit_core::compare, orebit_runtime::core::compare);
    fn call_compare(a0: &orebit_core::Replay, a1: &orebit_core::Replay) -> std::result::Result<std::option::Option<orebit_core::Split>, orebit_core::CompareError> { orebit_core::compare(a0, a1) }
}
mod function_describe {
    use orebit_core::describe as _;
    #[cfg(feature = "host")] same!(orebit_core::describe, orebit_runtime::core::describe);
    fn call_describe(a0: &orebit_abi::Rules, a1: &[orebit_abi::Node]) -> std::string::String { orebit_core::describe(a0, a1) }
}
mod function_describe_node {
    use orebit_core::describe_node as _;
    #[cfg(feature = "host")] same!(orebit_core::describe_node, orebit_runtime::core::describe_node);
    fn call_describe_node(a0: &orebit_abi::Rules, a1: &orebit_abi::Node, a2: &[u8]) -> std::string::String { orebit_core::describe_node(a0, a1, a2) }
}
mod function_list_levels {
    use orebit_core::list_levels as _;
    #[cfg(feature = "host")] same!(orebit_core::list_levels, orebit_runtime::core::list_levels);
    fn call_list_levels(a0: &mut dyn orebit_core::Script) -> std::result::Result<std::vec::Vec<orebit_abi::LevelSpec>, orebit_core::MatchError> { orebit_core::list_levels(a0) }
}
mod function_walk {
    use orebit_core::walk as _;
    #[cfg(feature = "host")] same!(orebit_core::walk, orebit_runtime::core::walk);
    fn call_walk(a0: &[orebit_abi::Node]) -> impl std::iter::Iterator<Item = (usize, &orebit_abi::Node, &[u8])> { orebit_core::walk(a0) }
}
