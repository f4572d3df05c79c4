// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

#[cfg(feature = "host")] mod enum_ArenaError {
    use orebit_arena::ArenaError as _;
    fn build_Input(a0: std::string::String) -> orebit_arena::ArenaError { orebit_arena::ArenaError::Input(a0) }
    fn read_File(it: &orebit_arena::ArenaError) { if let orebit_arena::ArenaError::File { path: a0, cause: a1, .. } = it { let _: *const std::path::PathBuf = a0; let _: *const std::string::String = a1; } }
    fn build_Network(a0: std::string::String) -> orebit_arena::ArenaError { orebit_arena::ArenaError::Network(a0) }
    fn build_Plan(a0: orebit_core::PlanError) -> orebit_arena::ArenaError { orebit_arena::ArenaError::Plan(a0) }
    fn build_Match(a0: orebit_core::MatchError) -> orebit_arena::ArenaError { orebit_arena::ArenaError::Match(a0) }
    fn build_Host(a0: orebit_core::HostError) -> orebit_arena::ArenaError { orebit_arena::ArenaError::Host(a0) }
    implements!(orebit_arena::ArenaError: std::convert::From<orebit_core::HostError>);
    implements!(orebit_arena::ArenaError: std::convert::From<orebit_core::MatchError>);
    implements!(orebit_arena::ArenaError: std::convert::From<orebit_core::PlanError>);
    implements!(orebit_arena::ArenaError: std::error::Error);
    implements!(orebit_arena::ArenaError: std::fmt::Debug);
    implements!(orebit_arena::ArenaError: std::fmt::Display);
    implements!(orebit_arena::ArenaError: std::marker::Send);
    implements!(orebit_arena::ArenaError: std::marker::Sync);
    implements!(orebit_arena::ArenaError: std::marker::Unpin);
    implements!(orebit_arena::ArenaError: std::panic::RefUnwindSafe);
    implements!(orebit_arena::ArenaError: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod type_alias_Builder {
    use orebit_arena::Builder as _;
    fn alias<'a>(it: *const orebit_arena::Builder<'a>) { let _: *const &'a dyn std::ops::Fn(&std::path::Path) -> std::result::Result<std::path::PathBuf, std::string::String> = it; }
}
#[cfg(feature = "host")] mod struct_CompareOptions {
    use orebit_arena::CompareOptions as _;
    fn field_seed(it: &orebit_arena::CompareOptions) { let _: *const u64 = &raw const it.seed; }
    fn field_games(it: &orebit_arena::CompareOptions) { let _: *const u64 = &raw const it.games; }
    fn field_margin(it: &orebit_arena::CompareOptions) { let _: *const f64 = &raw const it.margin; }
    fn field_threads(it: &orebit_arena::CompareOptions) { let _: *const usize = &raw const it.threads; }
    fn field_seats(it: &orebit_arena::CompareOptions) { let _: *const std::option::Option<orebit_arena::Seats> = &raw const it.seats; }
    implements!(orebit_arena::CompareOptions: std::clone::Clone);
    implements!(orebit_arena::CompareOptions: std::cmp::PartialEq);
    implements!(orebit_arena::CompareOptions: std::default::Default);
    implements!(orebit_arena::CompareOptions: std::fmt::Debug);
    implements!(orebit_arena::CompareOptions: std::marker::Send);
    implements!(orebit_arena::CompareOptions: std::marker::Sync);
    implements!(orebit_arena::CompareOptions: std::marker::Unpin);
    implements!(orebit_arena::CompareOptions: std::panic::RefUnwindSafe);
    implements!(orebit_arena::CompareOptions: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Comparison {
    use orebit_arena::Comparison as _;
    fn field_verdict(it: &orebit_arena::Comparison) { let _: *const orebit_arena::Verdict = &raw const it.verdict; }
    fn field_wins(it: &orebit_arena::Comparison) { let _: *const u64 = &raw const it.wins; }
    fn field_draws(it: &orebit_arena::Comparison) { let _: *const u64 = &raw const it.draws; }
    fn field_losses(it: &orebit_arena::Comparison) { let _: *const u64 = &raw const it.losses; }
    fn field_unfinished_pairs(it: &orebit_arena::Comparison) { let _: *const u64 = &raw const it.unfinished_pairs; }
    fn field_win_rate(it: &orebit_arena::Comparison) { let _: *const std::option::Option<orebit_arena::Estimate> = &raw const it.win_rate; }
    fn field_mean_scores(it: &orebit_arena::Comparison) { let _: *const std::option::Option<[f64; 2]> = &raw const it.mean_scores; }
    fn field_score_gap(it: &orebit_arena::Comparison) { let _: *const std::option::Option<orebit_arena::Estimate> = &raw const it.score_gap; }
    fn field_faulty_games(it: &orebit_arena::Comparison) { let _: *const [u64; 2] = &raw const it.faulty_games; }
    fn field_clock_losses(it: &orebit_arena::Comparison) { let _: *const [u64; 2] = &raw const it.clock_losses; }
    fn field_worst_losses(it: &orebit_arena::Comparison) { let _: *const std::vec::Vec<orebit_arena::Loss> = &raw const it.worst_losses; }
    fn field_seats(it: &orebit_arena::Comparison) { let _: *const orebit_arena::Seats = &raw const it.seats; }
    fn call_games<'this>(a0: &'this orebit_arena::Comparison) -> u64 { <orebit_arena::Comparison>::games(a0) }
    fn call_elo<'this>(a0: &'this orebit_arena::Comparison) -> std::option::Option<orebit_arena::Estimate> { <orebit_arena::Comparison>::elo(a0) }
    implements!(orebit_arena::Comparison: std::clone::Clone);
    implements!(orebit_arena::Comparison: std::cmp::PartialEq);
    implements!(orebit_arena::Comparison: std::fmt::Debug);
    implements!(orebit_arena::Comparison: std::marker::Send);
    implements!(orebit_arena::Comparison: std::marker::Sync);
    implements!(orebit_arena::Comparison: std::marker::Unpin);
    implements!(orebit_arena::Comparison: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Comparison: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod constant_DATABASE_VERSION {
    use orebit_arena::DATABASE_VERSION as _;
    const _: u32 = orebit_arena::DATABASE_VERSION;
}
#[cfg(feature = "host")] mod struct_Decided {
    use orebit_arena::Decided as _;
    fn field_players(it: &orebit_arena::Decided) { let _: *const std::vec::Vec<std::string::String> = &raw const it.players; }
    fn field_seed(it: &orebit_arena::Decided) { let _: *const std::string::String = &raw const it.seed; }
    fn field_unloaded(it: &orebit_arena::Decided) { let _: *const std::vec::Vec<std::string::String> = &raw const it.unloaded; }
    fn field_reason(it: &orebit_arena::Decided) { let _: *const std::string::String = &raw const it.reason; }
    implements!(orebit_arena::Decided: serde::ser::Serialize);
    implements!(orebit_arena::Decided: std::clone::Clone);
    implements!(orebit_arena::Decided: std::cmp::Eq);
    implements!(orebit_arena::Decided: std::cmp::PartialEq);
    implements!(orebit_arena::Decided: std::fmt::Debug);
    implements!(orebit_arena::Decided: std::marker::Send);
    implements!(orebit_arena::Decided: std::marker::Sync);
    implements!(orebit_arena::Decided: std::marker::Unpin);
    implements!(orebit_arena::Decided: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Decided: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Entry {
    use orebit_arena::Entry as _;
    fn call_gather(a0: &[impl std::convert::AsRef<str>]) -> std::result::Result<std::vec::Vec<orebit_arena::Entry>, orebit_arena::ArenaError> { <orebit_arena::Entry>::gather(a0) }
    implements!(orebit_arena::Entry: std::clone::Clone);
    implements!(orebit_arena::Entry: std::cmp::Eq);
    implements!(orebit_arena::Entry: std::cmp::PartialEq);
    implements!(orebit_arena::Entry: std::fmt::Debug);
    implements!(orebit_arena::Entry: std::marker::Send);
    implements!(orebit_arena::Entry: std::marker::Sync);
    implements!(orebit_arena::Entry: std::marker::Unpin);
    implements!(orebit_arena::Entry: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Entry: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Estimate {
    use orebit_arena::Estimate as _;
    fn field_value(it: &orebit_arena::Estimate) { let _: *const f64 = &raw const it.value; }
    fn field_low(it: &orebit_arena::Estimate) { let _: *const f64 = &raw const it.low; }
    fn field_high(it: &orebit_arena::Estimate) { let _: *const f64 = &raw const it.high; }
    implements!(orebit_arena::Estimate: serde::ser::Serialize);
    implements!(orebit_arena::Estimate: std::clone::Clone);
    implements!(orebit_arena::Estimate: std::cmp::PartialEq);
    implements!(orebit_arena::Estimate: std::fmt::Debug);
    implements!(orebit_arena::Estimate: std::marker::Copy);
    implements!(orebit_arena::Estimate: std::marker::Send);
    implements!(orebit_arena::Estimate: std::marker::Sync);
    implements!(orebit_arena::Estimate: std::marker::Unpin);
    implements!(orebit_arena::Estimate: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Estimate: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_Event {
    use orebit_arena::Event as _;
    fn build_Note(a0: std::string::String) -> orebit_arena::Event { orebit_arena::Event::Note(a0) }
    fn build_Warning(a0: std::string::String) -> orebit_arena::Event { orebit_arena::Event::Warning(a0) }
    fn read_Progress(it: &orebit_arena::Event) { if let orebit_arena::Event::Progress { done: a0, total: a1, .. } = it { let _: *const u64 = a0; let _: *const u64 = a1; } }
    implements!(orebit_arena::Event: std::clone::Clone);
    implements!(orebit_arena::Event: std::cmp::Eq);
    implements!(orebit_arena::Event: std::cmp::PartialEq);
    implements!(orebit_arena::Event: std::fmt::Debug);
    implements!(orebit_arena::Event: std::marker::Send);
    implements!(orebit_arena::Event: std::marker::Sync);
    implements!(orebit_arena::Event: std::marker::Unpin);
    implements!(orebit_arena::Event: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Event: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Forfeit {
    use orebit_arena::Forfeit as _;
    fn field_name(it: &orebit_arena::Forfeit) { let _: *const std::string::String = &raw const it.name; }
    fn field_reason(it: &orebit_arena::Forfeit) { let _: *const std::string::String = &raw const it.reason; }
    implements!(orebit_arena::Forfeit: serde::ser::Serialize);
    implements!(orebit_arena::Forfeit: std::clone::Clone);
    implements!(orebit_arena::Forfeit: std::cmp::Eq);
    implements!(orebit_arena::Forfeit: std::cmp::PartialEq);
    implements!(orebit_arena::Forfeit: std::fmt::Debug);
    implements!(orebit_arena::Forfeit: std::marker::Send);
    implements!(orebit_arena::Forfeit: std::marker::Sync);
    implements!(orebit_arena::Forfeit: std::marker::Unpin);
    implements!(orebit_arena::Forfeit: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Forfeit: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Format {
    use orebit_arena::Format as _;
    fn field_players(it: &orebit_arena::Format) { let _: *const std::option::Option<usize> = &raw const it.players; }
    fn field_seats(it: &orebit_arena::Format) { let _: *const std::option::Option<orebit_arena::Seats> = &raw const it.seats; }
    fn field_games(it: &orebit_arena::Format) { let _: *const std::option::Option<u32> = &raw const it.games; }
    fn field_rounds(it: &orebit_arena::Format) { let _: *const std::option::Option<u32> = &raw const it.rounds; }
    fn field_gauntlet(it: &orebit_arena::Format) { let _: *const std::option::Option<std::string::String> = &raw const it.gauntlet; }
    fn field_seed(it: &orebit_arena::Format) { let _: *const std::option::Option<u64> = &raw const it.seed; }
    implements!(orebit_arena::Format: std::clone::Clone);
    implements!(orebit_arena::Format: std::cmp::Eq);
    implements!(orebit_arena::Format: std::cmp::PartialEq);
    implements!(orebit_arena::Format: std::default::Default);
    implements!(orebit_arena::Format: std::fmt::Debug);
    implements!(orebit_arena::Format: std::marker::Send);
    implements!(orebit_arena::Format: std::marker::Sync);
    implements!(orebit_arena::Format: std::marker::Unpin);
    implements!(orebit_arena::Format: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Format: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Gate {
    use orebit_arena::Gate as _;
    fn field_builder<'a>(it: &orebit_arena::Gate<'a>) { let _: *const std::option::Option<orebit_arena::Builder<'a>> = &raw const it.builder; }
    fn field_replace<'a>(it: &orebit_arena::Gate<'a>) { let _: *const bool = &raw const it.replace; }
    fn call_new<'a>(a0: &'a orebit_runtime::Sandbox, a1: &'a orebit_runtime::Admission) -> orebit_arena::Gate<'a> { <orebit_arena::Gate<'a>>::new(a0, a1) }
    const _: () = { fn need<'a>() where orebit_arena::Gate<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
}
#[cfg(feature = "host")] mod enum_Hosts {
    use orebit_arena::Hosts as _;
    fn build_Threads<'a>(a0: usize) -> orebit_arena::Hosts<'a> { orebit_arena::Hosts::Threads(a0) }
    fn build_Workers<'a>(a0: &'a orebit_arena::Nats) -> orebit_arena::Hosts<'a> { orebit_arena::Hosts::Workers(a0) }
    const _: () = { fn need<'a>() where orebit_arena::Hosts<'a>: std::clone::Clone {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_arena::Hosts<'a>: std::marker::Copy {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_arena::Hosts<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
}
#[cfg(feature = "host")] mod type_alias_Listener {
    use orebit_arena::Listener as _;
    fn alias<'a>(it: *const orebit_arena::Listener<'a>) { let _: *const &'a dyn std::ops::Fn(orebit_arena::Event) = it; }
}
#[cfg(feature = "host")] mod struct_Loss {
    use orebit_arena::Loss as _;
    fn field_seed(it: &orebit_arena::Loss) { let _: *const u64 = &raw const it.seed; }
    fn field_swapped(it: &orebit_arena::Loss) { let _: *const bool = &raw const it.swapped; }
    fn field_scores(it: &orebit_arena::Loss) { let _: *const [i64; 2] = &raw const it.scores; }
    implements!(orebit_arena::Loss: std::clone::Clone);
    implements!(orebit_arena::Loss: std::cmp::Eq);
    implements!(orebit_arena::Loss: std::cmp::PartialEq);
    implements!(orebit_arena::Loss: std::fmt::Debug);
    implements!(orebit_arena::Loss: std::marker::Copy);
    implements!(orebit_arena::Loss: std::marker::Send);
    implements!(orebit_arena::Loss: std::marker::Sync);
    implements!(orebit_arena::Loss: std::marker::Unpin);
    implements!(orebit_arena::Loss: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Loss: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Nats {
    use orebit_arena::Nats as _;
    fn call_work<'this>(a0: &'this orebit_arena::Nats, a1: &orebit_runtime::Sandbox, a2: &orebit_runtime::Admission, a3: usize, a4: orebit_arena::Listener<'_>) -> std::result::Result<(), orebit_arena::ArenaError> { <orebit_arena::Nats>::work(a0, a1, a2, a3, a4) }
    fn call_connect(a0: &orebit_arena::NatsOptions) -> std::result::Result<orebit_arena::Nats, orebit_arena::ArenaError> { <orebit_arena::Nats>::connect(a0) }
    implements!(orebit_arena::Nats: std::marker::Send);
    implements!(orebit_arena::Nats: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_NatsOptions {
    use orebit_arena::NatsOptions as _;
    fn field_url(it: &orebit_arena::NatsOptions) { let _: *const std::string::String = &raw const it.url; }
    fn field_credentials(it: &orebit_arena::NatsOptions) { let _: *const std::option::Option<std::path::PathBuf> = &raw const it.credentials; }
    fn field_authority(it: &orebit_arena::NatsOptions) { let _: *const std::option::Option<std::path::PathBuf> = &raw const it.authority; }
    fn field_identity(it: &orebit_arena::NatsOptions) { let _: *const std::option::Option<(std::path::PathBuf, std::path::PathBuf)> = &raw const it.identity; }
    implements!(orebit_arena::NatsOptions: std::clone::Clone);
    implements!(orebit_arena::NatsOptions: std::default::Default);
    implements!(orebit_arena::NatsOptions: std::marker::Send);
    implements!(orebit_arena::NatsOptions: std::marker::Sync);
    implements!(orebit_arena::NatsOptions: std::marker::Unpin);
    implements!(orebit_arena::NatsOptions: std::panic::RefUnwindSafe);
    implements!(orebit_arena::NatsOptions: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_ParameterRange {
    use orebit_arena::ParameterRange as _;
    fn call_name<'this>(a0: &'this orebit_arena::ParameterRange) -> &'this str { <orebit_arena::ParameterRange>::name(a0) }
    implements!(orebit_arena::ParameterRange: std::clone::Clone);
    implements!(orebit_arena::ParameterRange: std::cmp::Eq);
    implements!(orebit_arena::ParameterRange: std::cmp::PartialEq);
    implements!(orebit_arena::ParameterRange: std::fmt::Debug);
    implements!(orebit_arena::ParameterRange: std::marker::Send);
    implements!(orebit_arena::ParameterRange: std::marker::Sync);
    implements!(orebit_arena::ParameterRange: std::marker::Unpin);
    implements!(orebit_arena::ParameterRange: std::panic::RefUnwindSafe);
    implements!(orebit_arena::ParameterRange: std::panic::UnwindSafe);
    implements!(orebit_arena::ParameterRange: std::str::FromStr<Err = orebit_arena::ArenaError>);
}
#[cfg(feature = "host")] mod struct_Record {
    use orebit_arena::Record as _;
    fn field_wins(it: &orebit_arena::Record) { let _: *const u32 = &raw const it.wins; }
    fn field_draws(it: &orebit_arena::Record) { let _: *const u32 = &raw const it.draws; }
    fn field_losses(it: &orebit_arena::Record) { let _: *const u32 = &raw const it.losses; }
    fn call_share<'this>(a0: &'this orebit_arena::Record) -> std::option::Option<f64> { <orebit_arena::Record>::share(a0) }
    implements!(orebit_arena::Record: serde::ser::Serialize);
    implements!(orebit_arena::Record: std::clone::Clone);
    implements!(orebit_arena::Record: std::cmp::Eq);
    implements!(orebit_arena::Record: std::cmp::PartialEq);
    implements!(orebit_arena::Record: std::default::Default);
    implements!(orebit_arena::Record: std::fmt::Debug);
    implements!(orebit_arena::Record: std::fmt::Display);
    implements!(orebit_arena::Record: std::marker::Copy);
    implements!(orebit_arena::Record: std::marker::Send);
    implements!(orebit_arena::Record: std::marker::Sync);
    implements!(orebit_arena::Record: std::marker::Unpin);
    implements!(orebit_arena::Record: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Record: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Results {
    use orebit_arena::Results as _;
    fn field_level(it: &orebit_arena::Results) { let _: *const std::string::String = &raw const it.level; }
    fn field_seats(it: &orebit_arena::Results) { let _: *const std::string::String = &raw const it.seats; }
    fn field_gauntlet(it: &orebit_arena::Results) { let _: *const std::option::Option<std::string::String> = &raw const it.gauntlet; }
    fn field_games(it: &orebit_arena::Results) { let _: *const u64 = &raw const it.games; }
    fn field_pending(it: &orebit_arena::Results) { let _: *const u64 = &raw const it.pending; }
    fn field_standings(it: &orebit_arena::Results) { let _: *const std::vec::Vec<orebit_arena::Standing> = &raw const it.standings; }
    fn field_forfeits(it: &orebit_arena::Results) { let _: *const std::vec::Vec<orebit_arena::Forfeit> = &raw const it.forfeits; }
    fn field_decided_by_clock(it: &orebit_arena::Results) { let _: *const std::vec::Vec<orebit_arena::Decided> = &raw const it.decided_by_clock; }
    fn field_decided_by_log(it: &orebit_arena::Results) { let _: *const std::vec::Vec<orebit_arena::Decided> = &raw const it.decided_by_log; }
    fn field_unfinished(it: &orebit_arena::Results) { let _: *const std::vec::Vec<orebit_arena::Unscored> = &raw const it.unfinished; }
    fn field_desyncs(it: &orebit_arena::Results) { let _: *const std::vec::Vec<orebit_arena::Unscored> = &raw const it.desyncs; }
    fn call_write_csv<'this>(a0: &'this orebit_arena::Results, a1: &std::path::Path) -> std::result::Result<(), orebit_arena::ArenaError> { <orebit_arena::Results>::write_csv(a0, a1) }
    implements!(orebit_arena::Results: serde::ser::Serialize);
    implements!(orebit_arena::Results: std::clone::Clone);
    implements!(orebit_arena::Results: std::cmp::PartialEq);
    implements!(orebit_arena::Results: std::default::Default);
    implements!(orebit_arena::Results: std::fmt::Debug);
    implements!(orebit_arena::Results: std::marker::Send);
    implements!(orebit_arena::Results: std::marker::Sync);
    implements!(orebit_arena::Results: std::marker::Unpin);
    implements!(orebit_arena::Results: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Results: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Seats {
    use orebit_arena::Seats as _;
    fn call_sides<'this>(a0: &'this orebit_arena::Seats) -> &'this [usize] { <orebit_arena::Seats>::sides(a0) }
    implements!(orebit_arena::Seats: serde::ser::Serialize);
    implements!(orebit_arena::Seats: std::clone::Clone);
    implements!(orebit_arena::Seats: std::cmp::Eq);
    implements!(orebit_arena::Seats: std::cmp::PartialEq);
    implements!(orebit_arena::Seats: std::convert::TryFrom<std::string::String, Error = orebit_arena::ArenaError>);
    implements!(orebit_arena::Seats: std::fmt::Debug);
    implements!(orebit_arena::Seats: std::fmt::Display);
    implements!(orebit_arena::Seats: std::marker::Send);
    implements!(orebit_arena::Seats: std::marker::Sync);
    implements!(orebit_arena::Seats: std::marker::Unpin);
    implements!(orebit_arena::Seats: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Seats: std::panic::UnwindSafe);
    implements!(orebit_arena::Seats: std::str::FromStr<Err = orebit_arena::ArenaError>);
    const _: () = { fn need<'de>() where orebit_arena::Seats: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
    implements!(std::string::String: std::convert::From<orebit_arena::Seats>);
}
#[cfg(feature = "host")] mod struct_Stage {
    use orebit_arena::Stage as _;
    fn call_new(a0: &orebit_runtime::Level, a1: &orebit_core::Plan, a2: std::option::Option<u64>, a3: std::time::Duration) -> orebit_arena::Stage { <orebit_arena::Stage>::new(a0, a1, a2, a3) }
    implements!(orebit_arena::Stage: std::clone::Clone);
    implements!(orebit_arena::Stage: std::fmt::Debug);
    implements!(orebit_arena::Stage: std::marker::Send);
    implements!(orebit_arena::Stage: std::marker::Sync);
    implements!(orebit_arena::Stage: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_Standing {
    use orebit_arena::Standing as _;
    fn field_name(it: &orebit_arena::Standing) { let _: *const std::string::String = &raw const it.name; }
    fn field_source(it: &orebit_arena::Standing) { let _: *const std::string::String = &raw const it.source; }
    fn field_rank(it: &orebit_arena::Standing) { let _: *const usize = &raw const it.rank; }
    fn field_rating(it: &orebit_arena::Standing) { let _: *const f64 = &raw const it.rating; }
    fn field_uncertainty(it: &orebit_arena::Standing) { let _: *const f64 = &raw const it.uncertainty; }
    fn field_points(it: &orebit_arena::Standing) { let _: *const std::option::Option<f64> = &raw const it.points; }
    fn field_games(it: &orebit_arena::Standing) { let _: *const u32 = &raw const it.games; }
    fn field_record(it: &orebit_arena::Standing) { let _: *const orebit_arena::Record = &raw const it.record; }
    fn field_unscored(it: &orebit_arena::Standing) { let _: *const u32 = &raw const it.unscored; }
    fn field_decided_by_clock(it: &orebit_arena::Standing) { let _: *const u32 = &raw const it.decided_by_clock; }
    fn field_decided_by_log(it: &orebit_arena::Standing) { let _: *const u32 = &raw const it.decided_by_log; }
    fn field_faults(it: &orebit_arena::Standing) { let _: *const u64 = &raw const it.faults; }
    fn field_against(it: &orebit_arena::Standing) { let _: *const std::vec::Vec<orebit_arena::Record> = &raw const it.against; }
    implements!(orebit_arena::Standing: serde::ser::Serialize);
    implements!(orebit_arena::Standing: std::clone::Clone);
    implements!(orebit_arena::Standing: std::cmp::PartialEq);
    implements!(orebit_arena::Standing: std::default::Default);
    implements!(orebit_arena::Standing: std::fmt::Debug);
    implements!(orebit_arena::Standing: std::marker::Send);
    implements!(orebit_arena::Standing: std::marker::Sync);
    implements!(orebit_arena::Standing: std::marker::Unpin);
    implements!(orebit_arena::Standing: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Standing: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Tournament {
    use orebit_arena::Tournament as _;
    fn call_write_page<'this>(a0: &'this orebit_arena::Tournament, a1: &std::path::Path) -> std::result::Result<(), orebit_arena::ArenaError> { <orebit_arena::Tournament>::write_page(a0, a1) }
    fn call_open(a0: &std::path::Path) -> std::result::Result<orebit_arena::Tournament, orebit_arena::ArenaError> { <orebit_arena::Tournament>::open(a0) }
    fn call_play(a0: &std::path::Path, a1: &orebit_arena::Stage, a2: &orebit_arena::Format, a3: &[orebit_arena::Entry], a4: &orebit_arena::Gate<'_>, a5: orebit_arena::Hosts<'_>, a6: orebit_arena::Listener<'_>) -> std::result::Result<orebit_arena::Tournament, orebit_arena::ArenaError> { <orebit_arena::Tournament>::play(a0, a1, a2, a3, a4, a5, a6) }
    fn call_resume(a0: &std::path::Path, a1: std::time::Duration, a2: &orebit_arena::Format, a3: &orebit_arena::Gate<'_>, a4: orebit_arena::Hosts<'_>, a5: orebit_arena::Listener<'_>) -> std::result::Result<orebit_arena::Tournament, orebit_arena::ArenaError> { <orebit_arena::Tournament>::resume(a0, a1, a2, a3, a4, a5) }
    fn call_results<'this>(a0: &'this orebit_arena::Tournament) -> std::result::Result<orebit_arena::Results, orebit_arena::ArenaError> { <orebit_arena::Tournament>::results(a0) }
    implements!(orebit_arena::Tournament: std::marker::Send);
    implements!(orebit_arena::Tournament: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_TuneOptions {
    use orebit_arena::TuneOptions as _;
    fn field_seed(it: &orebit_arena::TuneOptions) { let _: *const u64 = &raw const it.seed; }
    fn field_games(it: &orebit_arena::TuneOptions) { let _: *const u64 = &raw const it.games; }
    fn field_threads(it: &orebit_arena::TuneOptions) { let _: *const usize = &raw const it.threads; }
    fn field_seats(it: &orebit_arena::TuneOptions) { let _: *const std::option::Option<orebit_arena::Seats> = &raw const it.seats; }
    fn value_MIN_GAMES() { let _: u64 = <orebit_arena::TuneOptions>::MIN_GAMES; }
    fn value_MAX_GAMES() { let _: u64 = <orebit_arena::TuneOptions>::MAX_GAMES; }
    implements!(orebit_arena::TuneOptions: std::clone::Clone);
    implements!(orebit_arena::TuneOptions: std::cmp::Eq);
    implements!(orebit_arena::TuneOptions: std::cmp::PartialEq);
    implements!(orebit_arena::TuneOptions: std::default::Default);
    implements!(orebit_arena::TuneOptions: std::fmt::Debug);
    implements!(orebit_arena::TuneOptions: std::marker::Send);
    implements!(orebit_arena::TuneOptions: std::marker::Sync);
    implements!(orebit_arena::TuneOptions: std::marker::Unpin);
    implements!(orebit_arena::TuneOptions: std::panic::RefUnwindSafe);
    implements!(orebit_arena::TuneOptions: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Tuning {
    use orebit_arena::Tuning as _;
    fn field_best(it: &orebit_arena::Tuning) { let _: *const std::vec::Vec<(std::string::String, std::string::String)> = &raw const it.best; }
    fn field_params(it: &orebit_arena::Tuning) { let _: *const std::vec::Vec<(std::string::String, std::string::String)> = &raw const it.params; }
    fn field_search_games(it: &orebit_arena::Tuning) { let _: *const u64 = &raw const it.search_games; }
    fn field_tuned(it: &orebit_arena::Tuning) { let _: *const orebit_arena::Comparison = &raw const it.tuned; }
    fn field_untuned(it: &orebit_arena::Tuning) { let _: *const std::option::Option<orebit_arena::Comparison> = &raw const it.untuned; }
    fn field_gain(it: &orebit_arena::Tuning) { let _: *const std::option::Option<orebit_arena::Estimate> = &raw const it.gain; }
    implements!(orebit_arena::Tuning: std::clone::Clone);
    implements!(orebit_arena::Tuning: std::cmp::PartialEq);
    implements!(orebit_arena::Tuning: std::fmt::Debug);
    implements!(orebit_arena::Tuning: std::marker::Send);
    implements!(orebit_arena::Tuning: std::marker::Sync);
    implements!(orebit_arena::Tuning: std::marker::Unpin);
    implements!(orebit_arena::Tuning: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Tuning: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Unscored {
    use orebit_arena::Unscored as _;
    fn field_players(it: &orebit_arena::Unscored) { let _: *const std::vec::Vec<std::string::String> = &raw const it.players; }
    fn field_seed(it: &orebit_arena::Unscored) { let _: *const std::string::String = &raw const it.seed; }
    fn field_reason(it: &orebit_arena::Unscored) { let _: *const std::string::String = &raw const it.reason; }
    implements!(orebit_arena::Unscored: serde::ser::Serialize);
    implements!(orebit_arena::Unscored: std::clone::Clone);
    implements!(orebit_arena::Unscored: std::cmp::Eq);
    implements!(orebit_arena::Unscored: std::cmp::PartialEq);
    implements!(orebit_arena::Unscored: std::fmt::Debug);
    implements!(orebit_arena::Unscored: std::marker::Send);
    implements!(orebit_arena::Unscored: std::marker::Sync);
    implements!(orebit_arena::Unscored: std::marker::Unpin);
    implements!(orebit_arena::Unscored: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Unscored: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_Verdict {
    use orebit_arena::Verdict as _;
    fn build_Better() -> orebit_arena::Verdict { orebit_arena::Verdict::Better }
    fn build_Worse() -> orebit_arena::Verdict { orebit_arena::Verdict::Worse }
    fn build_Same() -> orebit_arena::Verdict { orebit_arena::Verdict::Same }
    fn build_Undecided() -> orebit_arena::Verdict { orebit_arena::Verdict::Undecided }
    implements!(orebit_arena::Verdict: serde::ser::Serialize);
    implements!(orebit_arena::Verdict: std::clone::Clone);
    implements!(orebit_arena::Verdict: std::cmp::Eq);
    implements!(orebit_arena::Verdict: std::cmp::PartialEq);
    implements!(orebit_arena::Verdict: std::fmt::Debug);
    implements!(orebit_arena::Verdict: std::marker::Copy);
    implements!(orebit_arena::Verdict: std::marker::Send);
    implements!(orebit_arena::Verdict: std::marker::Sync);
    implements!(orebit_arena::Verdict: std::marker::Unpin);
    implements!(orebit_arena::Verdict: std::panic::RefUnwindSafe);
    implements!(orebit_arena::Verdict: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod function_compare {
    use orebit_arena::compare as _;
    fn call_compare(a0: &orebit_arena::Stage, a1: [&orebit_runtime::Bot; 2], a2: &orebit_arena::CompareOptions, a3: orebit_arena::Listener<'_>) -> std::result::Result<orebit_arena::Comparison, orebit_arena::ArenaError> { orebit_arena::compare(a0, a1, a2, a3) }
}
#[cfg(feature = "host")] mod function_tune {
    use orebit_arena::tune as _;
    fn call_tune(a0: &orebit_arena::Stage, a1: &orebit_runtime::Bot, a2: &[orebit_arena::ParameterRange], a3: &[orebit_runtime::Bot], a4: &orebit_arena::TuneOptions, a5: orebit_arena::Listener<'_>) -> std::result::Result<orebit_arena::Tuning, orebit_arena::ArenaError> { orebit_arena::tune(a0, a1, a2, a3, a4, a5) }
}
