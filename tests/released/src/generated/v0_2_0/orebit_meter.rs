// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

#[cfg(feature = "host")] mod constant_LATEST_VERSION {
    use orebit_meter::LATEST_VERSION as _;
    const _: u32 = orebit_meter::LATEST_VERSION;
}
#[cfg(feature = "host")] mod enum_Limit {
    use orebit_meter::Limit as _;
    same!(orebit_meter::Limit, orebit_runtime::Limit);
    fn build_FileBytes() -> orebit_meter::Limit { orebit_meter::Limit::FileBytes }
    fn build_CodeBytes() -> orebit_meter::Limit { orebit_meter::Limit::CodeBytes }
    fn build_Functions() -> orebit_meter::Limit { orebit_meter::Limit::Functions }
    fn build_Sections() -> orebit_meter::Limit { orebit_meter::Limit::Sections }
    fn build_Types() -> orebit_meter::Limit { orebit_meter::Limit::Types }
    fn build_Parameters() -> orebit_meter::Limit { orebit_meter::Limit::Parameters }
    fn build_Results() -> orebit_meter::Limit { orebit_meter::Limit::Results }
    fn build_Imports() -> orebit_meter::Limit { orebit_meter::Limit::Imports }
    fn build_Exports() -> orebit_meter::Limit { orebit_meter::Limit::Exports }
    fn build_Globals() -> orebit_meter::Limit { orebit_meter::Limit::Globals }
    fn build_Segments() -> orebit_meter::Limit { orebit_meter::Limit::Segments }
    fn build_Tables() -> orebit_meter::Limit { orebit_meter::Limit::Tables }
    fn build_TableSlots() -> orebit_meter::Limit { orebit_meter::Limit::TableSlots }
    fn build_DeclarationBytes() -> orebit_meter::Limit { orebit_meter::Limit::DeclarationBytes }
    fn build_MemoryPages() -> orebit_meter::Limit { orebit_meter::Limit::MemoryPages }
    fn build_FunctionBytes() -> orebit_meter::Limit { orebit_meter::Limit::FunctionBytes }
    fn build_Locals() -> orebit_meter::Limit { orebit_meter::Limit::Locals }
    fn build_BlockDepth() -> orebit_meter::Limit { orebit_meter::Limit::BlockDepth }
    fn build_LoopDepth() -> orebit_meter::Limit { orebit_meter::Limit::LoopDepth }
    fn build_EdgesByLocals() -> orebit_meter::Limit { orebit_meter::Limit::EdgesByLocals }
    fn build_FrameBytes() -> orebit_meter::Limit { orebit_meter::Limit::FrameBytes }
    fn build_SourceBytes() -> orebit_meter::Limit { orebit_meter::Limit::SourceBytes }
    fn value_ALL() { let _: &'static [orebit_meter::Limit] = <orebit_meter::Limit>::ALL; }
    const fn call_most(a0: orebit_meter::Limit) -> u64 { <orebit_meter::Limit>::most(a0) }
    const fn call_name(a0: orebit_meter::Limit) -> &'static str { <orebit_meter::Limit>::name(a0) }
    fn call_check(a0: orebit_meter::Limit, a1: u64) -> std::result::Result<(), orebit_meter::Refusal> { <orebit_meter::Limit>::check(a0, a1) }
    implements!(orebit_meter::Limit: std::clone::Clone);
    implements!(orebit_meter::Limit: std::cmp::Eq);
    implements!(orebit_meter::Limit: std::cmp::PartialEq);
    implements!(orebit_meter::Limit: std::fmt::Debug);
    implements!(orebit_meter::Limit: std::marker::Copy);
    implements!(orebit_meter::Limit: std::marker::Send);
    implements!(orebit_meter::Limit: std::marker::Sync);
    implements!(orebit_meter::Limit: std::marker::Unpin);
    implements!(orebit_meter::Limit: std::panic::RefUnwindSafe);
    implements!(orebit_meter::Limit: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod enum_Refusal {
    use orebit_meter::Refusal as _;
    same!(orebit_meter::Refusal, orebit_runtime::Refusal);
    fn build_NotWasm() -> orebit_meter::Refusal { orebit_meter::Refusal::NotWasm }
    fn build_Invalid(a0: std::string::String) -> orebit_meter::Refusal { orebit_meter::Refusal::Invalid(a0) }
    fn read_Limit(it: &orebit_meter::Refusal) { if let orebit_meter::Refusal::Limit { limit: a0, found: a1, function: a2, .. } = it { let _: *const orebit_meter::Limit = a0; let _: *const u64 = a1; let _: *const std::option::Option<u32> = a2; } }
    fn build_Forbidden(a0: std::string::String) -> orebit_meter::Refusal { orebit_meter::Refusal::Forbidden(a0) }
    implements!(orebit_meter::Refusal: std::clone::Clone);
    implements!(orebit_meter::Refusal: std::cmp::Eq);
    implements!(orebit_meter::Refusal: std::cmp::PartialEq);
    implements!(orebit_meter::Refusal: std::error::Error);
    implements!(orebit_meter::Refusal: std::fmt::Debug);
    implements!(orebit_meter::Refusal: std::fmt::Display);
    implements!(orebit_meter::Refusal: std::marker::Send);
    implements!(orebit_meter::Refusal: std::marker::Sync);
    implements!(orebit_meter::Refusal: std::marker::Unpin);
    implements!(orebit_meter::Refusal: std::panic::RefUnwindSafe);
    implements!(orebit_meter::Refusal: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod constant_VERSION {
    use orebit_meter::VERSION as _;
    const _: u32 = orebit_meter::VERSION;
}
