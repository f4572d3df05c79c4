// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

#[cfg(feature = "host")] mod struct_About {
    use orebit_protocol::About as _;
    fn field_role(it: &orebit_protocol::About) { let _: *const orebit_protocol::Role = &raw const it.role; }
    fn field_seat(it: &orebit_protocol::About) { let _: *const orebit_abi::Seat = &raw const it.seat; }
    fn field_name(it: &orebit_protocol::About) { let _: *const std::string::String = &raw const it.name; }
    fn field_level(it: &orebit_protocol::About) { let _: *const std::string::String = &raw const it.level; }
    fn field_rules(it: &orebit_protocol::About) { let _: *const orebit_abi::Rules = &raw const it.rules; }
    fn field_delay_ticks(it: &orebit_protocol::About) { let _: *const u32 = &raw const it.delay_ticks; }
    fn field_max_upload_bytes(it: &orebit_protocol::About) { let _: *const u64 = &raw const it.max_upload_bytes; }
    implements!(orebit_protocol::About: std::clone::Clone);
    implements!(orebit_protocol::About: std::cmp::Eq);
    implements!(orebit_protocol::About: std::cmp::PartialEq);
    implements!(orebit_protocol::About: std::fmt::Debug);
    implements!(orebit_protocol::About: std::marker::Send);
    implements!(orebit_protocol::About: std::marker::Sync);
    implements!(orebit_protocol::About: std::marker::Unpin);
    implements!(orebit_protocol::About: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::About: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_BotReport {
    use orebit_protocol::BotReport as _;
    fn field_name(it: &orebit_protocol::BotReport) { let _: *const std::option::Option<std::string::String> = &raw const it.name; }
    fn field_change(it: &orebit_protocol::BotReport) { let _: *const std::option::Option<(u64, std::string::String)> = &raw const it.change; }
    fn field_fault(it: &orebit_protocol::BotReport) { let _: *const std::option::Option<(u64, std::string::String)> = &raw const it.fault; }
    fn field_faults(it: &orebit_protocol::BotReport) { let _: *const u64 = &raw const it.faults; }
    fn field_is_down(it: &orebit_protocol::BotReport) { let _: *const bool = &raw const it.is_down; }
    implements!(orebit_protocol::BotReport: serde::ser::Serialize);
    implements!(orebit_protocol::BotReport: std::clone::Clone);
    implements!(orebit_protocol::BotReport: std::cmp::Eq);
    implements!(orebit_protocol::BotReport: std::cmp::PartialEq);
    implements!(orebit_protocol::BotReport: std::default::Default);
    implements!(orebit_protocol::BotReport: std::fmt::Debug);
    implements!(orebit_protocol::BotReport: std::marker::Send);
    implements!(orebit_protocol::BotReport: std::marker::Sync);
    implements!(orebit_protocol::BotReport: std::marker::Unpin);
    implements!(orebit_protocol::BotReport: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::BotReport: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::BotReport: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
#[cfg(feature = "host")] mod enum_Cause {
    use orebit_protocol::Cause as _;
    fn build_Misbehaved() -> orebit_protocol::Cause { orebit_protocol::Cause::Misbehaved }
    fn build_Refused() -> orebit_protocol::Cause { orebit_protocol::Cause::Refused }
    fn build_UnknownToken() -> orebit_protocol::Cause { orebit_protocol::Cause::UnknownToken }
    fn build_Replaced() -> orebit_protocol::Cause { orebit_protocol::Cause::Replaced }
    fn build_Left() -> orebit_protocol::Cause { orebit_protocol::Cause::Left }
    fn build_Quit() -> orebit_protocol::Cause { orebit_protocol::Cause::Quit }
    fn build_Over() -> orebit_protocol::Cause { orebit_protocol::Cause::Over }
    fn build_Idle() -> orebit_protocol::Cause { orebit_protocol::Cause::Idle }
    fn build_Stopping() -> orebit_protocol::Cause { orebit_protocol::Cause::Stopping }
    fn call_is_passing(a0: orebit_protocol::Cause) -> bool { <orebit_protocol::Cause>::is_passing(a0) }
    implements!(orebit_protocol::Cause: serde::ser::Serialize);
    implements!(orebit_protocol::Cause: std::clone::Clone);
    implements!(orebit_protocol::Cause: std::cmp::Eq);
    implements!(orebit_protocol::Cause: std::cmp::PartialEq);
    implements!(orebit_protocol::Cause: std::fmt::Debug);
    implements!(orebit_protocol::Cause: std::marker::Copy);
    implements!(orebit_protocol::Cause: std::marker::Send);
    implements!(orebit_protocol::Cause: std::marker::Sync);
    implements!(orebit_protocol::Cause: std::marker::Unpin);
    implements!(orebit_protocol::Cause: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Cause: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::Cause: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
#[cfg(feature = "host")] mod struct_Client {
    use orebit_protocol::Client as _;
    fn call_request_trace<'this>(a0: &'this mut orebit_protocol::Client) { <orebit_protocol::Client>::request_trace(a0) }
    fn call_is_downloading<'this>(a0: &'this orebit_protocol::Client) -> bool { <orebit_protocol::Client>::is_downloading(a0) }
    fn call_receive<'this>(a0: &'this mut orebit_protocol::Client, a1: std::time::Duration, a2: &[u8]) -> std::result::Result<(), orebit_protocol::ProtocolError> { <orebit_protocol::Client>::receive(a0, a1, a2) }
    fn call_line<'this>(a0: &'this mut orebit_protocol::Client, a1: &str) { <orebit_protocol::Client>::line(a0, a1) }
    fn call_new(a0: orebit_protocol::Identity, a1: orebit_protocol::SyncMode, a2: [u8; 16]) -> orebit_protocol::Client { <orebit_protocol::Client>::new(a0, a1, a2) }
    fn call_connected<'this>(a0: &'this mut orebit_protocol::Client) { <orebit_protocol::Client>::connected(a0) }
    fn call_disconnected<'this>(a0: &'this mut orebit_protocol::Client) { <orebit_protocol::Client>::disconnected(a0) }
    fn call_transmit<'this>(a0: &'this mut orebit_protocol::Client, a1: std::time::Duration) -> std::vec::Vec<u8> { <orebit_protocol::Client>::transmit(a0, a1) }
    fn call_notices<'this>(a0: &'this mut orebit_protocol::Client) -> std::vec::Vec<orebit_protocol::Notice> { <orebit_protocol::Client>::notices(a0) }
    fn call_is_live<'this>(a0: &'this orebit_protocol::Client) -> bool { <orebit_protocol::Client>::is_live(a0) }
    fn call_unconfirmed<'this>(a0: &'this orebit_protocol::Client) -> usize { <orebit_protocol::Client>::unconfirmed(a0) }
    fn call_is_uploading<'this>(a0: &'this orebit_protocol::Client) -> bool { <orebit_protocol::Client>::is_uploading(a0) }
    fn call_waiting<'this>(a0: &'this orebit_protocol::Client) -> usize { <orebit_protocol::Client>::waiting(a0) }
    fn call_link<'this>(a0: &'this orebit_protocol::Client) -> orebit_protocol::Link { <orebit_protocol::Client>::link(a0) }
    fn call_order<'this>(a0: &'this mut orebit_protocol::Client, a1: impl std::convert::Into<orebit_abi::Command>) { <orebit_protocol::Client>::order(a0, a1) }
    fn call_chat<'this>(a0: &'this mut orebit_protocol::Client, a1: orebit_protocol::Scope, a2: &str) { <orebit_protocol::Client>::chat(a0, a1, a2) }
    fn call_cue<'this>(a0: &'this mut orebit_protocol::Client, a1: orebit_protocol::Scope, a2: orebit_protocol::Cue) { <orebit_protocol::Client>::cue(a0, a1, a2) }
    fn call_watch<'this>(a0: &'this mut orebit_protocol::Client, a1: &[orebit_abi::EntityId], a2: bool) { <orebit_protocol::Client>::watch(a0, a1, a2) }
    fn call_show_logs<'this>(a0: &'this mut orebit_protocol::Client, a1: bool) { <orebit_protocol::Client>::show_logs(a0, a1) }
    fn call_upload<'this>(a0: &'this mut orebit_protocol::Client, a1: orebit_protocol::Module) { <orebit_protocol::Client>::upload(a0, a1) }
    fn call_about<'this>(a0: &'this orebit_protocol::Client) -> std::option::Option<&'this orebit_protocol::About> { <orebit_protocol::Client>::about(a0) }
    fn call_tick<'this>(a0: &'this orebit_protocol::Client) -> u64 { <orebit_protocol::Client>::tick(a0) }
    fn call_rate<'this>(a0: &'this orebit_protocol::Client) -> u32 { <orebit_protocol::Client>::rate(a0) }
    fn call_is_paused<'this>(a0: &'this orebit_protocol::Client) -> bool { <orebit_protocol::Client>::is_paused(a0) }
    fn call_wait<'this>(a0: &'this orebit_protocol::Client) -> std::option::Option<orebit_protocol::Wait> { <orebit_protocol::Client>::wait(a0) }
    fn call_world<'this>(a0: &'this orebit_protocol::Client) -> std::option::Option<&'this orebit_core::World> { <orebit_protocol::Client>::world(a0) }
    fn call_tile<'this>(a0: &'this orebit_protocol::Client, a1: glam::IVec2) -> std::option::Option<orebit_abi::Tile> { <orebit_protocol::Client>::tile(a0, a1) }
    fn call_sees<'this>(a0: &'this orebit_protocol::Client, a1: glam::IVec2) -> bool { <orebit_protocol::Client>::sees(a0, a1) }
    fn call_entities<'this>(a0: &'this orebit_protocol::Client) -> impl std::iter::Iterator<Item = &'this orebit_abi::EntityRecord> { <orebit_protocol::Client>::entities(a0) }
    fn call_entity<'this>(a0: &'this orebit_protocol::Client, a1: orebit_abi::EntityId) -> std::option::Option<orebit_abi::EntityRecord> { <orebit_protocol::Client>::entity(a0, a1) }
    fn call_statuses_of<'this>(a0: &'this orebit_protocol::Client, a1: orebit_abi::EntityId) -> std::vec::Vec<orebit_abi::StatusRecord> { <orebit_protocol::Client>::statuses_of(a0, a1) }
    fn call_values<'this>(a0: &'this orebit_protocol::Client) -> std::vec::Vec<orebit_abi::ValueRecord> { <orebit_protocol::Client>::values(a0) }
    fn call_events<'this>(a0: &'this orebit_protocol::Client) -> &'this [orebit_abi::Event] { <orebit_protocol::Client>::events(a0) }
    fn call_draw<'this>(a0: &'this mut orebit_protocol::Client, a1: std::time::Duration) -> std::vec::Vec<orebit_protocol::Shown> { <orebit_protocol::Client>::draw(a0, a1) }
    fn call_lag<'this>(a0: &'this orebit_protocol::Client) -> f64 { <orebit_protocol::Client>::lag(a0) }
    fn call_watched<'this>(a0: &'this orebit_protocol::Client) -> std::vec::Vec<orebit_abi::EntityId> { <orebit_protocol::Client>::watched(a0) }
    fn call_selected<'this>(a0: &'this orebit_protocol::Client) -> orebit_abi::EntityId { <orebit_protocol::Client>::selected(a0) }
    fn call_followed<'this>(a0: &'this orebit_protocol::Client) -> orebit_abi::EntityId { <orebit_protocol::Client>::followed(a0) }
    fn call_bank<'this>(a0: &'this orebit_protocol::Client) -> i64 { <orebit_protocol::Client>::bank(a0) }
    fn call_score<'this>(a0: &'this orebit_protocol::Client) -> i64 { <orebit_protocol::Client>::score(a0) }
    fn call_standings<'this>(a0: &'this orebit_protocol::Client) -> &'this [orebit_protocol::Standing] { <orebit_protocol::Client>::standings(a0) }
    fn call_teams<'this>(a0: &'this orebit_protocol::Client) -> &'this [orebit_protocol::TeamStanding] { <orebit_protocol::Client>::teams(a0) }
    fn call_name_of<'this>(a0: &'this orebit_protocol::Client, a1: orebit_abi::Seat) -> std::option::Option<&'this str> { <orebit_protocol::Client>::name_of(a0, a1) }
    fn call_weather<'this>(a0: &'this orebit_protocol::Client) -> std::option::Option<&'this orebit_protocol::Cue> { <orebit_protocol::Client>::weather(a0) }
    fn call_briefing<'this>(a0: &'this orebit_protocol::Client) -> &'this str { <orebit_protocol::Client>::briefing(a0) }
    implements!(orebit_protocol::Client: std::fmt::Debug);
    implements!(orebit_protocol::Client: std::marker::Send);
    implements!(orebit_protocol::Client: std::marker::Sync);
    implements!(orebit_protocol::Client: std::marker::Unpin);
    implements!(orebit_protocol::Client: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Client: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Cue {
    use orebit_protocol::Cue as _;
    fn field_is_weather(it: &orebit_protocol::Cue) { let _: *const bool = &raw const it.is_weather; }
    fn field_name(it: &orebit_protocol::Cue) { let _: *const std::string::String = &raw const it.name; }
    fn field_at(it: &orebit_protocol::Cue) { let _: *const (i16, i16) = &raw const it.at; }
    fn field_strength(it: &orebit_protocol::Cue) { let _: *const u16 = &raw const it.strength; }
    fn call_weather(a0: &str, a1: u16) -> orebit_protocol::Cue { <orebit_protocol::Cue>::weather(a0, a1) }
    fn call_animation(a0: &str, a1: (i16, i16), a2: u16) -> orebit_protocol::Cue { <orebit_protocol::Cue>::animation(a0, a1, a2) }
    implements!(orebit_protocol::Cue: serde::ser::Serialize);
    implements!(orebit_protocol::Cue: std::clone::Clone);
    implements!(orebit_protocol::Cue: std::cmp::Eq);
    implements!(orebit_protocol::Cue: std::cmp::PartialEq);
    implements!(orebit_protocol::Cue: std::fmt::Debug);
    implements!(orebit_protocol::Cue: std::marker::Send);
    implements!(orebit_protocol::Cue: std::marker::Sync);
    implements!(orebit_protocol::Cue: std::marker::Unpin);
    implements!(orebit_protocol::Cue: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Cue: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::Cue: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
#[cfg(feature = "host")] mod enum_Identity {
    use orebit_protocol::Identity as _;
    fn build_Newcomer(a0: std::string::String, a1: std::option::Option<std::string::String>) -> orebit_protocol::Identity { orebit_protocol::Identity::Newcomer(a0, a1) }
    fn build_Token(a0: std::string::String) -> orebit_protocol::Identity { orebit_protocol::Identity::Token(a0) }
    fn build_Spectator(a0: std::option::Option<std::string::String>) -> orebit_protocol::Identity { orebit_protocol::Identity::Spectator(a0) }
    fn call_newcomer(a0: &str, a1: std::option::Option<&str>) -> orebit_protocol::Identity { <orebit_protocol::Identity>::newcomer(a0, a1) }
    implements!(orebit_protocol::Identity: serde::ser::Serialize);
    implements!(orebit_protocol::Identity: std::clone::Clone);
    implements!(orebit_protocol::Identity: std::cmp::Eq);
    implements!(orebit_protocol::Identity: std::cmp::PartialEq);
    implements!(orebit_protocol::Identity: std::fmt::Debug);
    implements!(orebit_protocol::Identity: std::marker::Send);
    implements!(orebit_protocol::Identity: std::marker::Sync);
    implements!(orebit_protocol::Identity: std::marker::Unpin);
    implements!(orebit_protocol::Identity: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Identity: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::Identity: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
#[cfg(feature = "host")] mod struct_Link {
    use orebit_protocol::Link as _;
    fn field_round_trip(it: &orebit_protocol::Link) { let _: *const std::time::Duration = &raw const it.round_trip; }
    fn field_offset_ms(it: &orebit_protocol::Link) { let _: *const i64 = &raw const it.offset_ms; }
    implements!(orebit_protocol::Link: std::clone::Clone);
    implements!(orebit_protocol::Link: std::cmp::Eq);
    implements!(orebit_protocol::Link: std::cmp::PartialEq);
    implements!(orebit_protocol::Link: std::default::Default);
    implements!(orebit_protocol::Link: std::fmt::Debug);
    implements!(orebit_protocol::Link: std::marker::Copy);
    implements!(orebit_protocol::Link: std::marker::Send);
    implements!(orebit_protocol::Link: std::marker::Sync);
    implements!(orebit_protocol::Link: std::marker::Unpin);
    implements!(orebit_protocol::Link: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Link: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Module {
    use orebit_protocol::Module as _;
    fn field_name(it: &orebit_protocol::Module) { let _: *const std::string::String = &raw const it.name; }
    fn field_bytes(it: &orebit_protocol::Module) { let _: *const std::vec::Vec<u8> = &raw const it.bytes; }
    fn field_is_text(it: &orebit_protocol::Module) { let _: *const bool = &raw const it.is_text; }
    fn field_params(it: &orebit_protocol::Module) { let _: *const std::vec::Vec<(std::string::String, std::string::String)> = &raw const it.params; }
    fn call_new(a0: &str, a1: std::vec::Vec<u8>) -> orebit_protocol::Module { <orebit_protocol::Module>::new(a0, a1) }
    implements!(orebit_protocol::Module: std::clone::Clone);
    implements!(orebit_protocol::Module: std::cmp::Eq);
    implements!(orebit_protocol::Module: std::cmp::PartialEq);
    implements!(orebit_protocol::Module: std::fmt::Debug);
    implements!(orebit_protocol::Module: std::marker::Send);
    implements!(orebit_protocol::Module: std::marker::Sync);
    implements!(orebit_protocol::Module: std::marker::Unpin);
    implements!(orebit_protocol::Module: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Module: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_Notice {
    use orebit_protocol::Notice as _;
    fn build_Welcome() -> orebit_protocol::Notice { orebit_protocol::Notice::Welcome }
    fn build_Token(a0: std::string::String) -> orebit_protocol::Notice { orebit_protocol::Notice::Token(a0) }
    fn build_Text(a0: std::string::String) -> orebit_protocol::Notice { orebit_protocol::Notice::Text(a0) }
    fn build_Refused(a0: std::string::String) -> orebit_protocol::Notice { orebit_protocol::Notice::Refused(a0) }
    fn read_Chat(it: &orebit_protocol::Notice) { if let orebit_protocol::Notice::Chat { scope: a0, from: a1, text: a2, .. } = it { let _: *const orebit_protocol::Scope = a0; let _: *const std::string::String = a1; let _: *const std::string::String = a2; } }
    fn build_Cue(a0: orebit_protocol::Cue) -> orebit_protocol::Notice { orebit_protocol::Notice::Cue(a0) }
    fn build_Loaded(a0: std::string::String) -> orebit_protocol::Notice { orebit_protocol::Notice::Loaded(a0) }
    fn build_Invitation(a0: std::string::String) -> orebit_protocol::Notice { orebit_protocol::Notice::Invitation(a0) }
    fn build_Log(a0: std::string::String) -> orebit_protocol::Notice { orebit_protocol::Notice::Log(a0) }
    fn build_Watched(a0: orebit_abi::EntityId, a1: std::option::Option<orebit_abi::EntityRecord>) -> orebit_protocol::Notice { orebit_protocol::Notice::Watched(a0, a1) }
    fn build_Event(a0: orebit_abi::Event) -> orebit_protocol::Notice { orebit_protocol::Notice::Event(a0) }
    fn build_PulledBack(a0: orebit_abi::EntityId) -> orebit_protocol::Notice { orebit_protocol::Notice::PulledBack(a0) }
    fn build_Goodbye(a0: orebit_protocol::Cause, a1: std::string::String) -> orebit_protocol::Notice { orebit_protocol::Notice::Goodbye(a0, a1) }
    fn build_Trace(a0: std::vec::Vec<u8>) -> orebit_protocol::Notice { orebit_protocol::Notice::Trace(a0) }
    fn build_LogTick(a0: u64) -> orebit_protocol::Notice { orebit_protocol::Notice::LogTick(a0) }
    fn build_Bot(a0: orebit_protocol::BotReport) -> orebit_protocol::Notice { orebit_protocol::Notice::Bot(a0) }
    fn read_Unsaid(it: &orebit_protocol::Notice) { if let orebit_protocol::Notice::Unsaid { text: a0, why: a1, .. } = it { let _: *const std::string::String = a0; let _: *const std::string::String = a1; } }
    implements!(orebit_protocol::Notice: std::clone::Clone);
    implements!(orebit_protocol::Notice: std::cmp::PartialEq);
    implements!(orebit_protocol::Notice: std::fmt::Debug);
    implements!(orebit_protocol::Notice: std::marker::Send);
    implements!(orebit_protocol::Notice: std::marker::Sync);
    implements!(orebit_protocol::Notice: std::marker::Unpin);
    implements!(orebit_protocol::Notice: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Notice: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_ProtocolError {
    use orebit_protocol::ProtocolError as _;
    fn build_Foreign() -> orebit_protocol::ProtocolError { orebit_protocol::ProtocolError::Foreign }
    fn build_TooLarge(a0: usize) -> orebit_protocol::ProtocolError { orebit_protocol::ProtocolError::TooLarge(a0) }
    fn build_Malformed(a0: &'static str) -> orebit_protocol::ProtocolError { orebit_protocol::ProtocolError::Malformed(a0) }
    fn build_Desync(a0: u64) -> orebit_protocol::ProtocolError { orebit_protocol::ProtocolError::Desync(a0) }
    implements!(orebit_protocol::ProtocolError: std::clone::Clone);
    implements!(orebit_protocol::ProtocolError: std::cmp::Eq);
    implements!(orebit_protocol::ProtocolError: std::cmp::PartialEq);
    implements!(orebit_protocol::ProtocolError: std::error::Error);
    implements!(orebit_protocol::ProtocolError: std::fmt::Debug);
    implements!(orebit_protocol::ProtocolError: std::fmt::Display);
    implements!(orebit_protocol::ProtocolError: std::marker::Send);
    implements!(orebit_protocol::ProtocolError: std::marker::Sync);
    implements!(orebit_protocol::ProtocolError: std::marker::Unpin);
    implements!(orebit_protocol::ProtocolError: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::ProtocolError: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_Role {
    use orebit_protocol::Role as _;
    fn build_Player() -> orebit_protocol::Role { orebit_protocol::Role::Player }
    fn build_Operator() -> orebit_protocol::Role { orebit_protocol::Role::Operator }
    fn build_Spectator() -> orebit_protocol::Role { orebit_protocol::Role::Spectator }
    implements!(orebit_protocol::Role: serde::ser::Serialize);
    implements!(orebit_protocol::Role: std::clone::Clone);
    implements!(orebit_protocol::Role: std::cmp::Eq);
    implements!(orebit_protocol::Role: std::cmp::PartialEq);
    implements!(orebit_protocol::Role: std::fmt::Debug);
    implements!(orebit_protocol::Role: std::marker::Copy);
    implements!(orebit_protocol::Role: std::marker::Send);
    implements!(orebit_protocol::Role: std::marker::Sync);
    implements!(orebit_protocol::Role: std::marker::Unpin);
    implements!(orebit_protocol::Role: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Role: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::Role: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
#[cfg(feature = "host")] mod constant_SOCKET_PATH {
    use orebit_protocol::SOCKET_PATH as _;
    const _: &'static str = orebit_protocol::SOCKET_PATH;
}
#[cfg(feature = "host")] mod enum_Scope {
    use orebit_protocol::Scope as _;
    fn build_Local() -> orebit_protocol::Scope { orebit_protocol::Scope::Local }
    fn build_Remote(a0: std::vec::Vec<std::string::String>) -> orebit_protocol::Scope { orebit_protocol::Scope::Remote(a0) }
    fn build_Global() -> orebit_protocol::Scope { orebit_protocol::Scope::Global }
    implements!(orebit_protocol::Scope: serde::ser::Serialize);
    implements!(orebit_protocol::Scope: std::clone::Clone);
    implements!(orebit_protocol::Scope: std::cmp::Eq);
    implements!(orebit_protocol::Scope: std::cmp::PartialEq);
    implements!(orebit_protocol::Scope: std::fmt::Debug);
    implements!(orebit_protocol::Scope: std::marker::Send);
    implements!(orebit_protocol::Scope: std::marker::Sync);
    implements!(orebit_protocol::Scope: std::marker::Unpin);
    implements!(orebit_protocol::Scope: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Scope: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::Scope: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
#[cfg(feature = "host")] mod struct_Shown {
    use orebit_protocol::Shown as _;
    fn field_entity(it: &orebit_protocol::Shown) { let _: *const orebit_abi::EntityRecord = &raw const it.entity; }
    fn field_at(it: &orebit_protocol::Shown) { let _: *const [f64; 2] = &raw const it.at; }
    implements!(orebit_protocol::Shown: std::clone::Clone);
    implements!(orebit_protocol::Shown: std::cmp::PartialEq);
    implements!(orebit_protocol::Shown: std::fmt::Debug);
    implements!(orebit_protocol::Shown: std::marker::Copy);
    implements!(orebit_protocol::Shown: std::marker::Send);
    implements!(orebit_protocol::Shown: std::marker::Sync);
    implements!(orebit_protocol::Shown: std::marker::Unpin);
    implements!(orebit_protocol::Shown: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Shown: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Standing {
    use orebit_protocol::Standing as _;
    fn field_rank(it: &orebit_protocol::Standing) { let _: *const u16 = &raw const it.rank; }
    fn field_seat(it: &orebit_protocol::Standing) { let _: *const u16 = &raw const it.seat; }
    fn field_name(it: &orebit_protocol::Standing) { let _: *const std::string::String = &raw const it.name; }
    fn field_score(it: &orebit_protocol::Standing) { let _: *const i64 = &raw const it.score; }
    implements!(orebit_protocol::Standing: serde::ser::Serialize);
    implements!(orebit_protocol::Standing: std::clone::Clone);
    implements!(orebit_protocol::Standing: std::cmp::Eq);
    implements!(orebit_protocol::Standing: std::cmp::PartialEq);
    implements!(orebit_protocol::Standing: std::default::Default);
    implements!(orebit_protocol::Standing: std::fmt::Debug);
    implements!(orebit_protocol::Standing: std::marker::Send);
    implements!(orebit_protocol::Standing: std::marker::Sync);
    implements!(orebit_protocol::Standing: std::marker::Unpin);
    implements!(orebit_protocol::Standing: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Standing: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::Standing: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
#[cfg(feature = "host")] mod enum_SyncMode {
    use orebit_protocol::SyncMode as _;
    fn build_Verified() -> orebit_protocol::SyncMode { orebit_protocol::SyncMode::Verified }
    fn build_Predicted() -> orebit_protocol::SyncMode { orebit_protocol::SyncMode::Predicted }
    fn build_Lockstep() -> orebit_protocol::SyncMode { orebit_protocol::SyncMode::Lockstep }
    implements!(orebit_protocol::SyncMode: serde::ser::Serialize);
    implements!(orebit_protocol::SyncMode: std::clone::Clone);
    implements!(orebit_protocol::SyncMode: std::cmp::Eq);
    implements!(orebit_protocol::SyncMode: std::cmp::PartialEq);
    implements!(orebit_protocol::SyncMode: std::fmt::Debug);
    implements!(orebit_protocol::SyncMode: std::marker::Copy);
    implements!(orebit_protocol::SyncMode: std::marker::Send);
    implements!(orebit_protocol::SyncMode: std::marker::Sync);
    implements!(orebit_protocol::SyncMode: std::marker::Unpin);
    implements!(orebit_protocol::SyncMode: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::SyncMode: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::SyncMode: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
#[cfg(feature = "host")] mod constant_TYPED_HELP {
    use orebit_protocol::TYPED_HELP as _;
    const _: &'static str = orebit_protocol::TYPED_HELP;
}
#[cfg(feature = "host")] mod struct_TeamStanding {
    use orebit_protocol::TeamStanding as _;
    fn field_team(it: &orebit_protocol::TeamStanding) { let _: *const u8 = &raw const it.team; }
    fn field_rank(it: &orebit_protocol::TeamStanding) { let _: *const u16 = &raw const it.rank; }
    fn field_score(it: &orebit_protocol::TeamStanding) { let _: *const i64 = &raw const it.score; }
    implements!(orebit_protocol::TeamStanding: serde::ser::Serialize);
    implements!(orebit_protocol::TeamStanding: std::clone::Clone);
    implements!(orebit_protocol::TeamStanding: std::cmp::Eq);
    implements!(orebit_protocol::TeamStanding: std::cmp::PartialEq);
    implements!(orebit_protocol::TeamStanding: std::default::Default);
    implements!(orebit_protocol::TeamStanding: std::fmt::Debug);
    implements!(orebit_protocol::TeamStanding: std::marker::Copy);
    implements!(orebit_protocol::TeamStanding: std::marker::Send);
    implements!(orebit_protocol::TeamStanding: std::marker::Sync);
    implements!(orebit_protocol::TeamStanding: std::marker::Unpin);
    implements!(orebit_protocol::TeamStanding: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::TeamStanding: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::TeamStanding: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
#[cfg(feature = "host")] mod constant_VERSION {
    use orebit_protocol::VERSION as _;
    const _: u32 = orebit_protocol::VERSION;
}
#[cfg(feature = "host")] mod constant_WORLD_HEADER {
    use orebit_protocol::WORLD_HEADER as _;
    const _: &'static str = orebit_protocol::WORLD_HEADER;
}
#[cfg(feature = "host")] mod enum_Wait {
    use orebit_protocol::Wait as _;
    fn build_Operator() -> orebit_protocol::Wait { orebit_protocol::Wait::Operator }
    fn build_Players(a0: u16) -> orebit_protocol::Wait { orebit_protocol::Wait::Players(a0) }
    fn build_Countdown() -> orebit_protocol::Wait { orebit_protocol::Wait::Countdown }
    fn build_Delay(a0: u32) -> orebit_protocol::Wait { orebit_protocol::Wait::Delay(a0) }
    implements!(orebit_protocol::Wait: serde::ser::Serialize);
    implements!(orebit_protocol::Wait: std::clone::Clone);
    implements!(orebit_protocol::Wait: std::cmp::Eq);
    implements!(orebit_protocol::Wait: std::cmp::PartialEq);
    implements!(orebit_protocol::Wait: std::fmt::Debug);
    implements!(orebit_protocol::Wait: std::marker::Copy);
    implements!(orebit_protocol::Wait: std::marker::Send);
    implements!(orebit_protocol::Wait: std::marker::Sync);
    implements!(orebit_protocol::Wait: std::marker::Unpin);
    implements!(orebit_protocol::Wait: std::panic::RefUnwindSafe);
    implements!(orebit_protocol::Wait: std::panic::UnwindSafe);
    const _: () = { fn need<'de>() where orebit_protocol::Wait: serde::de::Deserialize<'de> {} fn has<'de>() { need::<'de>() } };
}
