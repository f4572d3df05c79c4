// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

#[cfg(feature = "host")] mod struct_Admission {
    use orebit_runtime::Admission as _;
    fn field_seconds(it: &orebit_runtime::Admission) { let _: *const u32 = &raw const it.seconds; }
    fn field_memory_mib(it: &orebit_runtime::Admission) { let _: *const u32 = &raw const it.memory_mib; }
    fn value_DEFAULT_SECONDS() { let _: u32 = <orebit_runtime::Admission>::DEFAULT_SECONDS; }
    fn value_DEFAULT_MEMORY_MIB() { let _: u32 = <orebit_runtime::Admission>::DEFAULT_MEMORY_MIB; }
    fn call_new(a0: std::path::PathBuf, a1: impl std::iter::IntoIterator<Item: std::convert::Into<std::ffi::OsString>>) -> orebit_runtime::Admission { <orebit_runtime::Admission>::new(a0, a1) }
    fn call_admit<'this>(a0: &'this orebit_runtime::Admission, a1: &orebit_runtime::Sandbox, a2: &orebit_runtime::Upload) -> std::result::Result<orebit_runtime::Program, orebit_runtime::AdmissionError> { <orebit_runtime::Admission>::admit(a0, a1, a2) }
    fn call_readmit<'this>(a0: &'this orebit_runtime::Admission, a1: &orebit_runtime::Sandbox, a2: &orebit_runtime::Upload) -> std::result::Result<orebit_runtime::Program, orebit_runtime::AdmissionError> { <orebit_runtime::Admission>::readmit(a0, a1, a2) }
    fn call_serve() -> std::process::ExitCode { <orebit_runtime::Admission>::serve() }
    implements!(orebit_runtime::Admission: std::clone::Clone);
    implements!(orebit_runtime::Admission: std::cmp::Eq);
    implements!(orebit_runtime::Admission: std::cmp::PartialEq);
    implements!(orebit_runtime::Admission: std::fmt::Debug);
    implements!(orebit_runtime::Admission: std::marker::Send);
    implements!(orebit_runtime::Admission: std::marker::Sync);
    implements!(orebit_runtime::Admission: std::marker::Unpin);
    implements!(orebit_runtime::Admission: std::panic::RefUnwindSafe);
    implements!(orebit_runtime::Admission: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_AdmissionError {
    use orebit_runtime::AdmissionError as _;
    fn build_Refused(a0: std::string::String) -> orebit_runtime::AdmissionError { orebit_runtime::AdmissionError::Refused(a0) }
    fn build_TooSlow(a0: u32) -> orebit_runtime::AdmissionError { orebit_runtime::AdmissionError::TooSlow(a0) }
    fn build_TooHungry(a0: u32) -> orebit_runtime::AdmissionError { orebit_runtime::AdmissionError::TooHungry(a0) }
    fn build_Crashed(a0: std::string::String) -> orebit_runtime::AdmissionError { orebit_runtime::AdmissionError::Crashed(a0) }
    fn build_Host(a0: std::string::String) -> orebit_runtime::AdmissionError { orebit_runtime::AdmissionError::Host(a0) }
    implements!(orebit_runtime::AdmissionError: std::clone::Clone);
    implements!(orebit_runtime::AdmissionError: std::cmp::Eq);
    implements!(orebit_runtime::AdmissionError: std::cmp::PartialEq);
    implements!(orebit_runtime::AdmissionError: std::error::Error);
    implements!(orebit_runtime::AdmissionError: std::fmt::Debug);
    implements!(orebit_runtime::AdmissionError: std::fmt::Display);
    implements!(orebit_runtime::AdmissionError: std::marker::Send);
    implements!(orebit_runtime::AdmissionError: std::marker::Sync);
    implements!(orebit_runtime::AdmissionError: std::marker::Unpin);
    implements!(orebit_runtime::AdmissionError: std::panic::RefUnwindSafe);
    implements!(orebit_runtime::AdmissionError: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Bot {
    use orebit_runtime::Bot as _;
    fn field_name(it: &orebit_runtime::Bot) { let _: *const std::string::String = &raw const it.name; }
    fn field_params(it: &orebit_runtime::Bot) { let _: *const std::vec::Vec<(std::string::String, std::string::String)> = &raw const it.params; }
    fn field_program(it: &orebit_runtime::Bot) { let _: *const orebit_runtime::Program = &raw const it.program; }
    fn call_new(a0: &str, a1: orebit_runtime::Program) -> orebit_runtime::Bot { <orebit_runtime::Bot>::new(a0, a1) }
    fn call_load(a0: &orebit_runtime::Sandbox, a1: &str) -> std::result::Result<orebit_runtime::Bot, orebit_runtime::CastError> { <orebit_runtime::Bot>::load(a0, a1) }
    fn call_entrant<'this>(a0: &'this orebit_runtime::Bot) -> orebit_core::Entrant { <orebit_runtime::Bot>::entrant(a0) }
    fn call_entrant_running<'this>(a0: &'this orebit_runtime::Bot, a1: std::boxed::Box<dyn orebit_core::Script>) -> orebit_core::Entrant { <orebit_runtime::Bot>::entrant_running(a0, a1) }
    implements!(orebit_runtime::Bot: std::clone::Clone);
    implements!(orebit_runtime::Bot: std::marker::Send);
    implements!(orebit_runtime::Bot: std::marker::Sync);
    implements!(orebit_runtime::Bot: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_BotChoice {
    use orebit_runtime::BotChoice as _;
    fn field_name(it: &orebit_runtime::BotChoice) { let _: *const std::string::String = &raw const it.name; }
    fn field_source(it: &orebit_runtime::BotChoice) { let _: *const orebit_runtime::Source = &raw const it.source; }
    fn field_built(it: &orebit_runtime::BotChoice) { let _: *const std::option::Option<std::path::PathBuf> = &raw const it.built; }
    fn field_params(it: &orebit_runtime::BotChoice) { let _: *const std::vec::Vec<(std::string::String, std::string::String)> = &raw const it.params; }
    fn call_parse(a0: &str) -> std::result::Result<orebit_runtime::BotChoice, orebit_runtime::CastError> { <orebit_runtime::BotChoice>::parse(a0) }
    fn call_demo(a0: &orebit_abi::LevelSpec, a1: &[&str]) -> std::result::Result<std::vec::Vec<orebit_runtime::BotChoice>, orebit_runtime::CastError> { <orebit_runtime::BotChoice>::demo(a0, a1) }
    fn call_load<'this>(a0: &'this orebit_runtime::BotChoice, a1: &orebit_runtime::Sandbox) -> std::result::Result<orebit_runtime::Bot, orebit_runtime::CastError> { <orebit_runtime::BotChoice>::load(a0, a1) }
    implements!(orebit_runtime::BotChoice: std::clone::Clone);
    implements!(orebit_runtime::BotChoice: std::cmp::Eq);
    implements!(orebit_runtime::BotChoice: std::cmp::PartialEq);
    implements!(orebit_runtime::BotChoice: std::fmt::Debug);
    implements!(orebit_runtime::BotChoice: std::marker::Send);
    implements!(orebit_runtime::BotChoice: std::marker::Sync);
    implements!(orebit_runtime::BotChoice: std::marker::Unpin);
    implements!(orebit_runtime::BotChoice: std::panic::RefUnwindSafe);
    implements!(orebit_runtime::BotChoice: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_CastError {
    use orebit_runtime::CastError as _;
    fn build_UnknownBot(a0: std::string::String) -> orebit_runtime::CastError { orebit_runtime::CastError::UnknownBot(a0) }
    fn build_NotABot(a0: std::string::String) -> orebit_runtime::CastError { orebit_runtime::CastError::NotABot(a0) }
    fn build_NotALevel(a0: std::string::String) -> orebit_runtime::CastError { orebit_runtime::CastError::NotALevel(a0) }
    fn read_UnknownLevel(it: &orebit_runtime::CastError) { if let orebit_runtime::CastError::UnknownLevel { pack: a0, name: a1, valid: a2, .. } = it { let _: *const std::string::String = a0; let _: *const std::string::String = a1; let _: *const std::vec::Vec<std::string::String> = a2; } }
    fn build_BadParameter(a0: std::string::String) -> orebit_runtime::CastError { orebit_runtime::CastError::BadParameter(a0) }
    fn read_BadDemoBot(it: &orebit_runtime::CastError) { if let orebit_runtime::CastError::BadDemoBot { level: a0, bot: a1, .. } = it { let _: *const std::string::String = a0; let _: *const std::string::String = a1; } }
    fn read_Module(it: &orebit_runtime::CastError) { if let orebit_runtime::CastError::Module { origin: a0, cause: a1, .. } = it { let _: *const std::string::String = a0; let _: *const orebit_sandbox::LoadError = a1; } }
    fn read_Pack(it: &orebit_runtime::CastError) { if let orebit_runtime::CastError::Pack { origin: a0, cause: a1, .. } = it { let _: *const std::string::String = a0; let _: *const orebit_core::MatchError = a1; } }
    implements!(orebit_runtime::CastError: std::error::Error);
    implements!(orebit_runtime::CastError: std::fmt::Debug);
    implements!(orebit_runtime::CastError: std::fmt::Display);
    implements!(orebit_runtime::CastError: std::marker::Send);
    implements!(orebit_runtime::CastError: std::marker::Sync);
    implements!(orebit_runtime::CastError: std::marker::Unpin);
}
#[cfg(feature = "host")] mod constant_DEFAULT_LEVEL {
    use orebit_runtime::DEFAULT_LEVEL as _;
    const _: &'static str = orebit_runtime::DEFAULT_LEVEL;
}
#[cfg(feature = "host")] mod constant_LATEST_METER_VERSION {
    use orebit_runtime::LATEST_METER_VERSION as _;
    const _: u32 = orebit_runtime::LATEST_METER_VERSION;
}
#[cfg(feature = "host")] mod struct_Level {
    use orebit_runtime::Level as _;
    fn field_spec(it: &orebit_runtime::Level) { let _: *const orebit_abi::LevelSpec = &raw const it.spec; }
    fn field_pack(it: &orebit_runtime::Level) { let _: *const std::vec::Vec<orebit_abi::LevelSpec> = &raw const it.pack; }
    fn field_program(it: &orebit_runtime::Level) { let _: *const orebit_runtime::Program = &raw const it.program; }
    fn field_source(it: &orebit_runtime::Level) { let _: *const orebit_runtime::Source = &raw const it.source; }
    fn call_load(a0: &orebit_runtime::Sandbox, a1: &str) -> std::result::Result<orebit_runtime::Level, orebit_runtime::CastError> { <orebit_runtime::Level>::load(a0, a1) }
    fn call_plan<'this>(a0: &'this orebit_runtime::Level, a1: u64) -> orebit_core::Plan { <orebit_runtime::Level>::plan(a0, a1) }
    fn call_script<'this>(a0: &'this orebit_runtime::Level) -> std::boxed::Box<dyn orebit_core::Script> { <orebit_runtime::Level>::script(a0) }
    implements!(orebit_runtime::Level: std::clone::Clone);
    implements!(orebit_runtime::Level: std::marker::Send);
    implements!(orebit_runtime::Level: std::marker::Sync);
    implements!(orebit_runtime::Level: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_LevelChoice {
    use orebit_runtime::LevelChoice as _;
    fn field_source(it: &orebit_runtime::LevelChoice) { let _: *const orebit_runtime::Source = &raw const it.source; }
    fn field_built(it: &orebit_runtime::LevelChoice) { let _: *const std::option::Option<std::path::PathBuf> = &raw const it.built; }
    fn field_name(it: &orebit_runtime::LevelChoice) { let _: *const std::option::Option<std::string::String> = &raw const it.name; }
    fn call_parse(a0: &str) -> orebit_runtime::LevelChoice { <orebit_runtime::LevelChoice>::parse(a0) }
    fn call_load<'this>(a0: &'this orebit_runtime::LevelChoice, a1: &orebit_runtime::Sandbox) -> std::result::Result<orebit_runtime::Level, orebit_runtime::CastError> { <orebit_runtime::LevelChoice>::load(a0, a1) }
    implements!(orebit_runtime::LevelChoice: std::clone::Clone);
    implements!(orebit_runtime::LevelChoice: std::cmp::Eq);
    implements!(orebit_runtime::LevelChoice: std::cmp::PartialEq);
    implements!(orebit_runtime::LevelChoice: std::fmt::Debug);
    implements!(orebit_runtime::LevelChoice: std::marker::Send);
    implements!(orebit_runtime::LevelChoice: std::marker::Sync);
    implements!(orebit_runtime::LevelChoice: std::marker::Unpin);
    implements!(orebit_runtime::LevelChoice: std::panic::RefUnwindSafe);
    implements!(orebit_runtime::LevelChoice: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod constant_MAX_REPLAY_BYTES {
    use orebit_runtime::MAX_REPLAY_BYTES as _;
    const _: u64 = orebit_runtime::MAX_REPLAY_BYTES;
}
#[cfg(feature = "host")] mod constant_METER_VERSION {
    use orebit_runtime::METER_VERSION as _;
    const _: u32 = orebit_runtime::METER_VERSION;
}
#[cfg(feature = "host")] mod struct_ModuleInfo {
    use orebit_runtime::ModuleInfo as _;
    fn field_bytes(it: &orebit_runtime::ModuleInfo) { let _: *const usize = &raw const it.bytes; }
    fn field_functions(it: &orebit_runtime::ModuleInfo) { let _: *const u32 = &raw const it.functions; }
    fn field_imports(it: &orebit_runtime::ModuleInfo) { let _: *const std::vec::Vec<std::string::String> = &raw const it.imports; }
    fn field_interface(it: &orebit_runtime::ModuleInfo) { let _: *const u32 = &raw const it.interface; }
    fn field_meter(it: &orebit_runtime::ModuleInfo) { let _: *const u32 = &raw const it.meter; }
    fn field_exports(it: &orebit_runtime::ModuleInfo) { let _: *const std::vec::Vec<std::string::String> = &raw const it.exports; }
    implements!(orebit_runtime::ModuleInfo: std::clone::Clone);
    implements!(orebit_runtime::ModuleInfo: std::cmp::Eq);
    implements!(orebit_runtime::ModuleInfo: std::cmp::PartialEq);
    implements!(orebit_runtime::ModuleInfo: std::fmt::Debug);
    implements!(orebit_runtime::ModuleInfo: std::marker::Send);
    implements!(orebit_runtime::ModuleInfo: std::marker::Sync);
    implements!(orebit_runtime::ModuleInfo: std::marker::Unpin);
    implements!(orebit_runtime::ModuleInfo: std::panic::RefUnwindSafe);
    implements!(orebit_runtime::ModuleInfo: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_OpenError {
    use orebit_runtime::OpenError as _;
    fn build_Io(a0: std::io::Error) -> orebit_runtime::OpenError { orebit_runtime::OpenError::Io(a0) }
    fn build_TooLarge() -> orebit_runtime::OpenError { orebit_runtime::OpenError::TooLarge }
    fn build_Replay(a0: orebit_core::ReplayError) -> orebit_runtime::OpenError { orebit_runtime::OpenError::Replay(a0) }
    implements!(orebit_runtime::OpenError: std::convert::From<orebit_core::ReplayError>);
    implements!(orebit_runtime::OpenError: std::convert::From<std::io::Error>);
    implements!(orebit_runtime::OpenError: std::error::Error);
    implements!(orebit_runtime::OpenError: std::fmt::Debug);
    implements!(orebit_runtime::OpenError: std::fmt::Display);
    implements!(orebit_runtime::OpenError: std::marker::Send);
    implements!(orebit_runtime::OpenError: std::marker::Sync);
    implements!(orebit_runtime::OpenError: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_Profile {
    use orebit_runtime::Profile as _;
    fn call_stacks<'this>(a0: &'this orebit_runtime::Profile) -> std::vec::Vec<(std::vec::Vec<std::string::String>, u64)> { <orebit_runtime::Profile>::stacks(a0) }
    implements!(orebit_runtime::Profile: std::clone::Clone);
    implements!(orebit_runtime::Profile: std::fmt::Debug);
    implements!(orebit_runtime::Profile: std::marker::Send);
    implements!(orebit_runtime::Profile: std::marker::Sync);
    implements!(orebit_runtime::Profile: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_Program {
    use orebit_runtime::Program as _;
    fn call_code<'this>(a0: &'this orebit_runtime::Program) -> orebit_core::Code { <orebit_runtime::Program>::code(a0) }
    fn call_info<'this>(a0: &'this orebit_runtime::Program) -> orebit_runtime::ModuleInfo { <orebit_runtime::Program>::info(a0) }
    fn call_check<'this>(a0: &'this orebit_runtime::Program, a1: orebit_sandbox::ProgramRole) -> std::result::Result<(), orebit_sandbox::LoadError> { <orebit_runtime::Program>::check(a0, a1) }
    fn call_script<'this>(a0: &'this orebit_runtime::Program) -> std::boxed::Box<dyn orebit_core::Script> { <orebit_runtime::Program>::script(a0) }
    fn call_script_within<'this>(a0: &'this orebit_runtime::Program, a1: std::time::Duration) -> std::boxed::Box<dyn orebit_core::Script> { <orebit_runtime::Program>::script_within(a0, a1) }
    implements!(orebit_runtime::Program: std::clone::Clone);
    implements!(orebit_runtime::Program: std::fmt::Debug);
    implements!(orebit_runtime::Program: std::marker::Send);
    implements!(orebit_runtime::Program: std::marker::Sync);
    implements!(orebit_runtime::Program: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_Recorder {
    use orebit_runtime::Recorder as _;
    fn call_start<W>(a0: &orebit_core::Match, a1: W, a2: bool) -> std::io::Result<orebit_runtime::Recorder<W>> where W: std::io::Write { <orebit_runtime::Recorder<W>>::start(a0, a1, a2) }
    fn call_record<'this, W>(a0: &'this mut orebit_runtime::Recorder<W>, a1: &orebit_core::Match) -> std::io::Result<()> where W: std::io::Write { <orebit_runtime::Recorder<W>>::record(a0, a1) }
    fn call_flush<'this, W>(a0: &'this mut orebit_runtime::Recorder<W>) -> std::io::Result<()> where W: std::io::Write { <orebit_runtime::Recorder<W>>::flush(a0) }
    fn call_get_mut<'this, W>(a0: &'this mut orebit_runtime::Recorder<W>) -> &'this mut W where W: std::io::Write { <orebit_runtime::Recorder<W>>::get_mut(a0) }
    fn call_finish<W>(a0: orebit_runtime::Recorder<W>) -> std::io::Result<W> where W: std::io::Write { <orebit_runtime::Recorder<W>>::finish(a0) }
    const _: () = { fn need<W>() where W: std::marker::Send, orebit_runtime::Recorder<W>: std::marker::Send {} fn has<W>() where W: std::marker::Send { need::<W>() } };
    const _: () = { fn need<W>() where W: std::marker::Sync, orebit_runtime::Recorder<W>: std::marker::Sync {} fn has<W>() where W: std::marker::Sync { need::<W>() } };
    const _: () = { fn need<W>() where W: std::marker::Unpin, orebit_runtime::Recorder<W>: std::marker::Unpin {} fn has<W>() where W: std::marker::Unpin { need::<W>() } };
    const _: () = { fn need<W>() where W: std::panic::UnwindSafe, orebit_runtime::Recorder<W>: std::panic::UnwindSafe {} fn has<W>() where W: std::panic::UnwindSafe { need::<W>() } };
    const _: () = { fn need<W>() where W: std::panic::RefUnwindSafe, orebit_runtime::Recorder<W>: std::panic::RefUnwindSafe {} fn has<W>() where W: std::panic::RefUnwindSafe { need::<W>() } };
    const _: () = { fn need<W>() where W: std::fmt::Debug, orebit_runtime::Recorder<W>: std::fmt::Debug {} fn has<W>() where W: std::fmt::Debug { need::<W>() } };
}
#[cfg(feature = "host")] mod struct_Sandbox {
    use orebit_runtime::Sandbox as _;
    fn call_new(a0: orebit_runtime::SandboxOptions) -> std::result::Result<orebit_runtime::Sandbox, orebit_core::HostError> { <orebit_runtime::Sandbox>::new(a0) }
    fn call_load<'this>(a0: &'this orebit_runtime::Sandbox, a1: &[u8]) -> std::result::Result<orebit_runtime::Program, orebit_sandbox::LoadError> { <orebit_runtime::Sandbox>::load(a0, a1) }
    fn call_load_file<'this>(a0: &'this orebit_runtime::Sandbox, a1: &std::path::Path) -> std::result::Result<orebit_runtime::Program, orebit_sandbox::LoadError> { <orebit_runtime::Sandbox>::load_file(a0, a1) }
    fn call_profiled<'this>(a0: &'this orebit_runtime::Sandbox, a1: &orebit_runtime::Program) -> std::result::Result<(std::boxed::Box<dyn orebit_core::Script>, orebit_runtime::Profile), orebit_sandbox::LoadError> { <orebit_runtime::Sandbox>::profiled(a0, a1) }
    implements!(orebit_runtime::Sandbox: std::clone::Clone);
    implements!(orebit_runtime::Sandbox: std::fmt::Debug);
    implements!(orebit_runtime::Sandbox: std::marker::Send);
    implements!(orebit_runtime::Sandbox: std::marker::Sync);
    implements!(orebit_runtime::Sandbox: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_SandboxOptions {
    use orebit_runtime::SandboxOptions as _;
    fn field_cache(it: &orebit_runtime::SandboxOptions) { let _: *const std::option::Option<std::path::PathBuf> = &raw const it.cache; }
    fn field_optimise(it: &orebit_runtime::SandboxOptions) { let _: *const bool = &raw const it.optimise; }
    fn field_copy_on_write(it: &orebit_runtime::SandboxOptions) { let _: *const bool = &raw const it.copy_on_write; }
    fn field_interruptible(it: &orebit_runtime::SandboxOptions) { let _: *const bool = &raw const it.interruptible; }
    fn field_reserve_address_space(it: &orebit_runtime::SandboxOptions) { let _: *const bool = &raw const it.reserve_address_space; }
    fn field_compile_threads(it: &orebit_runtime::SandboxOptions) { let _: *const usize = &raw const it.compile_threads; }
    implements!(orebit_runtime::SandboxOptions: std::clone::Clone);
    implements!(orebit_runtime::SandboxOptions: std::cmp::Eq);
    implements!(orebit_runtime::SandboxOptions: std::cmp::PartialEq);
    implements!(orebit_runtime::SandboxOptions: std::default::Default);
    implements!(orebit_runtime::SandboxOptions: std::fmt::Debug);
    implements!(orebit_runtime::SandboxOptions: std::marker::Send);
    implements!(orebit_runtime::SandboxOptions: std::marker::Sync);
    implements!(orebit_runtime::SandboxOptions: std::marker::Unpin);
    implements!(orebit_runtime::SandboxOptions: std::panic::RefUnwindSafe);
    implements!(orebit_runtime::SandboxOptions: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_Source {
    use orebit_runtime::Source as _;
    fn build_Builtin(a0: &'static str) -> orebit_runtime::Source { orebit_runtime::Source::Builtin(a0) }
    fn build_Path(a0: std::path::PathBuf) -> orebit_runtime::Source { orebit_runtime::Source::Path(a0) }
    implements!(orebit_runtime::Source: std::clone::Clone);
    implements!(orebit_runtime::Source: std::cmp::Eq);
    implements!(orebit_runtime::Source: std::cmp::PartialEq);
    implements!(orebit_runtime::Source: std::fmt::Debug);
    implements!(orebit_runtime::Source: std::fmt::Display);
    implements!(orebit_runtime::Source: std::marker::Send);
    implements!(orebit_runtime::Source: std::marker::Sync);
    implements!(orebit_runtime::Source: std::marker::Unpin);
    implements!(orebit_runtime::Source: std::panic::RefUnwindSafe);
    implements!(orebit_runtime::Source: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_ThreadPool {
    use orebit_runtime::ThreadPool as _;
    fn call_new(a0: usize) -> std::io::Result<orebit_runtime::ThreadPool> { <orebit_runtime::ThreadPool>::new(a0) }
    implements!(orebit_runtime::ThreadPool: orebit_core::Workers);
    implements!(orebit_runtime::ThreadPool: std::fmt::Debug);
    implements!(orebit_runtime::ThreadPool: std::marker::Send);
    implements!(orebit_runtime::ThreadPool: std::marker::Sync);
    implements!(orebit_runtime::ThreadPool: std::marker::Unpin);
}
#[cfg(feature = "host")] mod enum_Upload {
    use orebit_runtime::Upload as _;
    fn build_Binary(a0: std::vec::Vec<u8>) -> orebit_runtime::Upload { orebit_runtime::Upload::Binary(a0) }
    fn build_Text(a0: std::vec::Vec<u8>) -> orebit_runtime::Upload { orebit_runtime::Upload::Text(a0) }
    fn call_read(a0: &std::path::Path) -> std::result::Result<orebit_runtime::Upload, orebit_sandbox::LoadError> { <orebit_runtime::Upload>::read(a0) }
    fn call_bytes<'this>(a0: &'this orebit_runtime::Upload) -> &'this [u8] { <orebit_runtime::Upload>::bytes(a0) }
    implements!(orebit_runtime::Upload: std::clone::Clone);
    implements!(orebit_runtime::Upload: std::cmp::Eq);
    implements!(orebit_runtime::Upload: std::cmp::PartialEq);
    implements!(orebit_runtime::Upload: std::fmt::Debug);
    implements!(orebit_runtime::Upload: std::marker::Send);
    implements!(orebit_runtime::Upload: std::marker::Sync);
    implements!(orebit_runtime::Upload: std::marker::Unpin);
    implements!(orebit_runtime::Upload: std::panic::RefUnwindSafe);
    implements!(orebit_runtime::Upload: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod function_builtin_bots {
    use orebit_runtime::builtin_bots as _;
    fn call_builtin_bots() -> impl std::iter::Iterator<Item = &'static str> { orebit_runtime::builtin_bots() }
}
#[cfg(feature = "host")] mod module_core {
    use orebit_runtime::core as _;
}
#[cfg(feature = "host")] mod function_open_replay {
    use orebit_runtime::open_replay as _;
    fn call_open_replay(a0: &std::path::Path) -> std::result::Result<orebit_core::Replay, orebit_runtime::OpenError> { orebit_runtime::open_replay(a0) }
}
#[cfg(feature = "host")] mod function_recorded_program {
    use orebit_runtime::recorded_program as _;
    fn call_recorded_program(a0: &orebit_runtime::Sandbox, a1: &orebit_core::Replay, a2: &orebit_core::ScriptRef) -> std::result::Result<orebit_runtime::Program, orebit_core::HostError> { orebit_runtime::recorded_program(a0, a1, a2) }
}
