// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

#[cfg(feature = "host")] mod enum_LoadError {
    use orebit_sandbox::LoadError as _;
    same!(orebit_sandbox::LoadError, orebit_runtime::LoadError);
    fn build_Unreadable(a0: std::io::Error) -> orebit_sandbox::LoadError { orebit_sandbox::LoadError::Unreadable(a0) }
    fn build_Text(a0: std::string::String) -> orebit_sandbox::LoadError { orebit_sandbox::LoadError::Text(a0) }
    fn build_Source(a0: std::string::String) -> orebit_sandbox::LoadError { orebit_sandbox::LoadError::Source(a0) }
    fn build_Refused(a0: orebit_meter::Refusal) -> orebit_sandbox::LoadError { orebit_sandbox::LoadError::Refused(a0) }
    fn build_UnknownImport(a0: std::string::String) -> orebit_sandbox::LoadError { orebit_sandbox::LoadError::UnknownImport(a0) }
    fn read_WrongSignature(it: &orebit_sandbox::LoadError) { if let orebit_sandbox::LoadError::WrongSignature { name: a0, expected: a1, found: a2, .. } = it { let _: *const &'static str = a0; let _: *const std::string::String = a1; let _: *const std::string::String = a2; } }
    fn read_MissingExport(it: &orebit_sandbox::LoadError) { if let orebit_sandbox::LoadError::MissingExport { name: a0, role: a1, .. } = it { let _: *const &'static str = a0; let _: *const &'static str = a1; } }
    fn build_Command() -> orebit_sandbox::LoadError { orebit_sandbox::LoadError::Command }
    fn build_Host(a0: orebit_core::HostError) -> orebit_sandbox::LoadError { orebit_sandbox::LoadError::Host(a0) }
    implements!(orebit_sandbox::LoadError: std::convert::From<orebit_meter::Refusal>);
    implements!(orebit_sandbox::LoadError: std::error::Error);
    implements!(orebit_sandbox::LoadError: std::fmt::Debug);
    implements!(orebit_sandbox::LoadError: std::fmt::Display);
    implements!(orebit_sandbox::LoadError: std::marker::Send);
    implements!(orebit_sandbox::LoadError: std::marker::Sync);
    implements!(orebit_sandbox::LoadError: std::marker::Unpin);
}
#[cfg(feature = "host")] mod enum_ProgramRole {
    use orebit_sandbox::ProgramRole as _;
    same!(orebit_sandbox::ProgramRole, orebit_runtime::ProgramRole);
    fn build_Bot() -> orebit_sandbox::ProgramRole { orebit_sandbox::ProgramRole::Bot }
    fn build_Pack() -> orebit_sandbox::ProgramRole { orebit_sandbox::ProgramRole::Pack }
    implements!(orebit_sandbox::ProgramRole: std::clone::Clone);
    implements!(orebit_sandbox::ProgramRole: std::cmp::Eq);
    implements!(orebit_sandbox::ProgramRole: std::cmp::PartialEq);
    implements!(orebit_sandbox::ProgramRole: std::fmt::Debug);
    implements!(orebit_sandbox::ProgramRole: std::marker::Copy);
    implements!(orebit_sandbox::ProgramRole: std::marker::Send);
    implements!(orebit_sandbox::ProgramRole: std::marker::Sync);
    implements!(orebit_sandbox::ProgramRole: std::marker::Unpin);
    implements!(orebit_sandbox::ProgramRole: std::panic::RefUnwindSafe);
    implements!(orebit_sandbox::ProgramRole: std::panic::UnwindSafe);
}
