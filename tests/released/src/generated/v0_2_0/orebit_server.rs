// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

#[cfg(feature = "host")] mod constant_DATA_VERSION {
    use orebit_server::DATA_VERSION as _;
    const _: u32 = orebit_server::DATA_VERSION;
}
#[cfg(feature = "host")] mod struct_Ending {
    use orebit_server::Ending as _;
    fn field_is_over(it: &orebit_server::Ending) { let _: *const bool = &raw const it.is_over; }
    fn field_summary(it: &orebit_server::Ending) { let _: *const orebit_core::Summary = &raw const it.summary; }
    implements!(orebit_server::Ending: std::clone::Clone);
    implements!(orebit_server::Ending: std::cmp::Eq);
    implements!(orebit_server::Ending: std::cmp::PartialEq);
    implements!(orebit_server::Ending: std::fmt::Debug);
    implements!(orebit_server::Ending: std::marker::Send);
    implements!(orebit_server::Ending: std::marker::Sync);
    implements!(orebit_server::Ending: std::marker::Unpin);
    implements!(orebit_server::Ending: std::panic::RefUnwindSafe);
    implements!(orebit_server::Ending: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_Keep {
    use orebit_server::Keep as _;
    fn build_All() -> orebit_server::Keep { orebit_server::Keep::All }
    fn build_Bytes(a0: u64) -> orebit_server::Keep { orebit_server::Keep::Bytes(a0) }
    fn build_Age(a0: std::time::Duration) -> orebit_server::Keep { orebit_server::Keep::Age(a0) }
    implements!(orebit_server::Keep: std::clone::Clone);
    implements!(orebit_server::Keep: std::cmp::Eq);
    implements!(orebit_server::Keep: std::cmp::PartialEq);
    implements!(orebit_server::Keep: std::default::Default);
    implements!(orebit_server::Keep: std::fmt::Debug);
    implements!(orebit_server::Keep: std::marker::Copy);
    implements!(orebit_server::Keep: std::marker::Send);
    implements!(orebit_server::Keep: std::marker::Sync);
    implements!(orebit_server::Keep: std::marker::Unpin);
    implements!(orebit_server::Keep: std::panic::RefUnwindSafe);
    implements!(orebit_server::Keep: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Limits {
    use orebit_server::Limits as _;
    fn field_connections(it: &orebit_server::Limits) { let _: *const usize = &raw const it.connections; }
    fn field_connections_per_address(it: &orebit_server::Limits) { let _: *const usize = &raw const it.connections_per_address; }
    fn field_requests_per_second(it: &orebit_server::Limits) { let _: *const u32 = &raw const it.requests_per_second; }
    fn field_upload_bytes(it: &orebit_server::Limits) { let _: *const u64 = &raw const it.upload_bytes; }
    fn field_script_memory_bytes(it: &orebit_server::Limits) { let _: *const u64 = &raw const it.script_memory_bytes; }
    fn field_trace_memory_bytes(it: &orebit_server::Limits) { let _: *const u64 = &raw const it.trace_memory_bytes; }
    fn field_script_time(it: &orebit_server::Limits) { let _: *const std::time::Duration = &raw const it.script_time; }
    fn field_backlog_bytes(it: &orebit_server::Limits) { let _: *const usize = &raw const it.backlog_bytes; }
    fn field_idle(it: &orebit_server::Limits) { let _: *const std::time::Duration = &raw const it.idle; }
    fn field_log_bytes(it: &orebit_server::Limits) { let _: *const u64 = &raw const it.log_bytes; }
    implements!(orebit_server::Limits: std::clone::Clone);
    implements!(orebit_server::Limits: std::cmp::Eq);
    implements!(orebit_server::Limits: std::cmp::PartialEq);
    implements!(orebit_server::Limits: std::default::Default);
    implements!(orebit_server::Limits: std::fmt::Debug);
    implements!(orebit_server::Limits: std::marker::Send);
    implements!(orebit_server::Limits: std::marker::Sync);
    implements!(orebit_server::Limits: std::marker::Unpin);
    implements!(orebit_server::Limits: std::panic::RefUnwindSafe);
    implements!(orebit_server::Limits: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Opening {
    use orebit_server::Opening as _;
    fn field_origin(it: &orebit_server::Opening) { let _: *const orebit_server::Origin = &raw const it.origin; }
    fn field_level(it: &orebit_server::Opening) { let _: *const std::string::String = &raw const it.level; }
    fn field_keeps_other_build(it: &orebit_server::Opening) { let _: *const bool = &raw const it.keeps_other_build; }
    fn field_tick(it: &orebit_server::Opening) { let _: *const u64 = &raw const it.tick; }
    fn field_last_tick(it: &orebit_server::Opening) { let _: *const std::option::Option<u64> = &raw const it.last_tick; }
    fn field_players(it: &orebit_server::Opening) { let _: *const usize = &raw const it.players; }
    fn field_awaited(it: &orebit_server::Opening) { let _: *const usize = &raw const it.awaited; }
    fn field_paused(it: &orebit_server::Opening) { let _: *const bool = &raw const it.paused; }
    fn field_rate(it: &orebit_server::Opening) { let _: *const u32 = &raw const it.rate; }
    fn field_invite_only(it: &orebit_server::Opening) { let _: *const bool = &raw const it.invite_only; }
    fn field_operator_token(it: &orebit_server::Opening) { let _: *const std::option::Option<std::string::String> = &raw const it.operator_token; }
    fn field_warnings(it: &orebit_server::Opening) { let _: *const std::vec::Vec<std::string::String> = &raw const it.warnings; }
    implements!(orebit_server::Opening: std::clone::Clone);
    implements!(orebit_server::Opening: std::cmp::Eq);
    implements!(orebit_server::Opening: std::cmp::PartialEq);
    implements!(orebit_server::Opening: std::fmt::Debug);
    implements!(orebit_server::Opening: std::marker::Send);
    implements!(orebit_server::Opening: std::marker::Sync);
    implements!(orebit_server::Opening: std::marker::Unpin);
    implements!(orebit_server::Opening: std::panic::RefUnwindSafe);
    implements!(orebit_server::Opening: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Options {
    use orebit_server::Options as _;
    fn field_data(it: &orebit_server::Options) { let _: *const std::path::PathBuf = &raw const it.data; }
    fn field_sandbox(it: &orebit_server::Options) { let _: *const orebit_runtime::Sandbox = &raw const it.sandbox; }
    fn field_admission(it: &orebit_server::Options) { let _: *const orebit_runtime::Admission = &raw const it.admission; }
    fn field_plan(it: &orebit_server::Options) { let _: *const orebit_server::WorldPlan = &raw const it.plan; }
    fn field_limits(it: &orebit_server::Options) { let _: *const orebit_server::Limits = &raw const it.limits; }
    fn field_rate(it: &orebit_server::Options) { let _: *const u32 = &raw const it.rate; }
    fn field_paused(it: &orebit_server::Options) { let _: *const bool = &raw const it.paused; }
    fn field_invite_only(it: &orebit_server::Options) { let _: *const std::option::Option<bool> = &raw const it.invite_only; }
    fn field_spectator_delay(it: &orebit_server::Options) { let _: *const std::option::Option<u32> = &raw const it.spectator_delay; }
    fn field_trusted(it: &orebit_server::Options) { let _: *const bool = &raw const it.trusted; }
    fn field_log_scripts(it: &orebit_server::Options) { let _: *const bool = &raw const it.log_scripts; }
    fn field_new_operator_token(it: &orebit_server::Options) { let _: *const bool = &raw const it.new_operator_token; }
    fn field_snapshot_ticks(it: &orebit_server::Options) { let _: *const u64 = &raw const it.snapshot_ticks; }
    fn field_keep(it: &orebit_server::Options) { let _: *const orebit_server::Keep = &raw const it.keep; }
    fn field_segment_bytes(it: &orebit_server::Options) { let _: *const u64 = &raw const it.segment_bytes; }
    fn field_threads(it: &orebit_server::Options) { let _: *const usize = &raw const it.threads; }
    fn field_origins(it: &orebit_server::Options) { let _: *const std::vec::Vec<std::string::String> = &raw const it.origins; }
    fn field_proxies(it: &orebit_server::Options) { let _: *const std::vec::Vec<std::net::IpAddr> = &raw const it.proxies; }
    fn field_page(it: &orebit_server::Options) { let _: *const std::string::String = &raw const it.page; }
    fn field_stopwatch(it: &orebit_server::Options) { let _: *const fn() -> std::time::Duration = &raw const it.stopwatch; }
    fn value_DEFAULT_RATE() { let _: u32 = <orebit_server::Options>::DEFAULT_RATE; }
    fn value_DEFAULT_SNAPSHOT_TICKS() { let _: u64 = <orebit_server::Options>::DEFAULT_SNAPSHOT_TICKS; }
    fn value_DEFAULT_SEGMENT_BYTES() { let _: u64 = <orebit_server::Options>::DEFAULT_SEGMENT_BYTES; }
    fn call_new(a0: std::path::PathBuf, a1: orebit_runtime::Sandbox, a2: orebit_runtime::Admission) -> orebit_server::Options { <orebit_server::Options>::new(a0, a1, a2) }
    implements!(orebit_server::Options: std::clone::Clone);
    implements!(orebit_server::Options: std::marker::Send);
    implements!(orebit_server::Options: std::marker::Sync);
    implements!(orebit_server::Options: std::marker::Unpin);
}
#[cfg(feature = "host")] mod enum_Origin {
    use orebit_server::Origin as _;
    fn build_New() -> orebit_server::Origin { orebit_server::Origin::New }
    fn build_Snapshot() -> orebit_server::Origin { orebit_server::Origin::Snapshot }
    fn build_Log() -> orebit_server::Origin { orebit_server::Origin::Log }
    implements!(orebit_server::Origin: std::clone::Clone);
    implements!(orebit_server::Origin: std::cmp::Eq);
    implements!(orebit_server::Origin: std::cmp::PartialEq);
    implements!(orebit_server::Origin: std::fmt::Debug);
    implements!(orebit_server::Origin: std::marker::Copy);
    implements!(orebit_server::Origin: std::marker::Send);
    implements!(orebit_server::Origin: std::marker::Sync);
    implements!(orebit_server::Origin: std::marker::Unpin);
    implements!(orebit_server::Origin: std::panic::RefUnwindSafe);
    implements!(orebit_server::Origin: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Server {
    use orebit_server::Server as _;
    fn call_open(a0: std::net::TcpListener, a1: &orebit_server::Options, a2: impl std::ops::Fn(&str) + std::marker::Send + std::marker::Sync + 'static) -> std::result::Result<orebit_server::Server, orebit_server::ServerError> { <orebit_server::Server>::open(a0, a1, a2) }
    fn call_opening<'this>(a0: &'this orebit_server::Server) -> &'this orebit_server::Opening { <orebit_server::Server>::opening(a0) }
    fn call_url<'this>(a0: &'this orebit_server::Server) -> std::string::String { <orebit_server::Server>::url(a0) }
    fn call_run(a0: orebit_server::Server, a1: std::sync::Arc<std::sync::atomic::AtomicBool>) -> std::result::Result<orebit_server::Ending, orebit_server::ServerError> { <orebit_server::Server>::run(a0, a1) }
    implements!(orebit_server::Server: std::marker::Send);
    implements!(orebit_server::Server: std::marker::Unpin);
}
#[cfg(feature = "host")] mod enum_ServerError {
    use orebit_server::ServerError as _;
    fn build_Locked(a0: std::path::PathBuf) -> orebit_server::ServerError { orebit_server::ServerError::Locked(a0) }
    fn build_Read(a0: std::path::PathBuf, a1: std::io::Error) -> orebit_server::ServerError { orebit_server::ServerError::Read(a0, a1) }
    fn build_Write(a0: std::path::PathBuf, a1: std::io::Error) -> orebit_server::ServerError { orebit_server::ServerError::Write(a0, a1) }
    fn build_Data(a0: std::path::PathBuf, a1: std::string::String) -> orebit_server::ServerError { orebit_server::ServerError::Data(a0, a1) }
    fn build_Log(a0: std::path::PathBuf, a1: orebit_core::ReplayError) -> orebit_server::ServerError { orebit_server::ServerError::Log(a0, a1) }
    fn build_Conflict(a0: std::path::PathBuf, a1: std::string::String) -> orebit_server::ServerError { orebit_server::ServerError::Conflict(a0, a1) }
    fn build_Over(a0: std::path::PathBuf) -> orebit_server::ServerError { orebit_server::ServerError::Over(a0) }
    fn build_LogFull(a0: u64) -> orebit_server::ServerError { orebit_server::ServerError::LogFull(a0) }
    fn build_Match(a0: orebit_core::MatchError) -> orebit_server::ServerError { orebit_server::ServerError::Match(a0) }
    fn build_System(a0: std::io::Error) -> orebit_server::ServerError { orebit_server::ServerError::System(a0) }
    implements!(orebit_server::ServerError: std::convert::From<orebit_core::MatchError>);
    implements!(orebit_server::ServerError: std::error::Error);
    implements!(orebit_server::ServerError: std::fmt::Debug);
    implements!(orebit_server::ServerError: std::fmt::Display);
    implements!(orebit_server::ServerError: std::marker::Send);
    implements!(orebit_server::ServerError: std::marker::Sync);
    implements!(orebit_server::ServerError: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_WorldCopy {
    use orebit_server::WorldCopy as _;
    fn field_runs(it: &orebit_server::WorldCopy) { let _: *const std::vec::Vec<(std::ops::RangeInclusive<u64>, std::path::PathBuf)> = &raw const it.runs; }
    fn field_damage(it: &orebit_server::WorldCopy) { let _: *const std::vec::Vec<(std::string::String, std::vec::Vec<u64>)> = &raw const it.damage; }
    fn field_damaged_modules(it: &orebit_server::WorldCopy) { let _: *const std::vec::Vec<std::path::PathBuf> = &raw const it.damaged_modules; }
    fn field_first_known_tick(it: &orebit_server::WorldCopy) { let _: *const std::option::Option<u64> = &raw const it.first_known_tick; }
    fn field_last_known_tick(it: &orebit_server::WorldCopy) { let _: *const u64 = &raw const it.last_known_tick; }
    implements!(orebit_server::WorldCopy: std::clone::Clone);
    implements!(orebit_server::WorldCopy: std::cmp::Eq);
    implements!(orebit_server::WorldCopy: std::cmp::PartialEq);
    implements!(orebit_server::WorldCopy: std::default::Default);
    implements!(orebit_server::WorldCopy: std::fmt::Debug);
    implements!(orebit_server::WorldCopy: std::marker::Send);
    implements!(orebit_server::WorldCopy: std::marker::Sync);
    implements!(orebit_server::WorldCopy: std::marker::Unpin);
    implements!(orebit_server::WorldCopy: std::panic::RefUnwindSafe);
    implements!(orebit_server::WorldCopy: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_WorldPlan {
    use orebit_server::WorldPlan as _;
    fn field_level(it: &orebit_server::WorldPlan) { let _: *const std::option::Option<orebit_runtime::Level> = &raw const it.level; }
    fn field_seed(it: &orebit_server::WorldPlan) { let _: *const std::option::Option<u64> = &raw const it.seed; }
    fn field_settings(it: &orebit_server::WorldPlan) { let _: *const std::vec::Vec<(std::string::String, std::string::String)> = &raw const it.settings; }
    fn field_map(it: &orebit_server::WorldPlan) { let _: *const std::option::Option<std::string::String> = &raw const it.map; }
    fn field_ticks(it: &orebit_server::WorldPlan) { let _: *const std::option::Option<u64> = &raw const it.ticks; }
    fn field_players(it: &orebit_server::WorldPlan) { let _: *const std::option::Option<u16> = &raw const it.players; }
    implements!(orebit_server::WorldPlan: std::clone::Clone);
    implements!(orebit_server::WorldPlan: std::default::Default);
    implements!(orebit_server::WorldPlan: std::marker::Send);
    implements!(orebit_server::WorldPlan: std::marker::Sync);
    implements!(orebit_server::WorldPlan: std::marker::Unpin);
}
#[cfg(feature = "host")] mod function_back_up {
    use orebit_server::back_up as _;
    fn call_back_up(a0: &std::path::Path, a1: &std::path::Path) -> std::result::Result<orebit_server::WorldCopy, orebit_server::ServerError> { orebit_server::back_up(a0, a1) }
}
#[cfg(feature = "host")] mod function_repair {
    use orebit_server::repair as _;
    fn call_repair(a0: &std::path::Path, a1: &std::path::Path) -> std::result::Result<orebit_server::WorldCopy, orebit_server::ServerError> { orebit_server::repair(a0, a1) }
}
