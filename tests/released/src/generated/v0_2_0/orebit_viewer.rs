// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

#[cfg(feature = "host")] mod struct_Export {
    use orebit_viewer::Export as _;
    fn call_new<'a>(a0: &'a orebit_core::Replay) -> orebit_viewer::Export<'a> { <orebit_viewer::Export<'a>>::new(a0) }
    fn call_add_scripts<'this, 'a>(a0: &'this mut orebit_viewer::Export<'a>) { <orebit_viewer::Export<'a>>::add_scripts(a0) }
    fn call_add_notes<'this, 'a>(a0: &'this mut orebit_viewer::Export<'a>, a1: &orebit_runtime::Sandbox) -> std::result::Result<std::vec::Vec<(orebit_abi::Seat, orebit_core::ReplayError)>, orebit_viewer::ExportError> { <orebit_viewer::Export<'a>>::add_notes(a0, a1) }
    fn call_finish<'a>(a0: orebit_viewer::Export<'a>) -> std::result::Result<std::string::String, orebit_viewer::ExportError> { <orebit_viewer::Export<'a>>::finish(a0) }
    const _: () = { fn need<'a>() where orebit_viewer::Export<'a>: std::fmt::Debug {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_viewer::Export<'a>: std::marker::Send {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_viewer::Export<'a>: std::marker::Sync {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_viewer::Export<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_viewer::Export<'a>: std::panic::RefUnwindSafe {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_viewer::Export<'a>: std::panic::UnwindSafe {} fn has<'a>() { need::<'a>() } };
}
#[cfg(feature = "host")] mod enum_ExportError {
    use orebit_viewer::ExportError as _;
    fn build_ReplayTooLarge() -> orebit_viewer::ExportError { orebit_viewer::ExportError::ReplayTooLarge }
    fn build_NotesTooLarge() -> orebit_viewer::ExportError { orebit_viewer::ExportError::NotesTooLarge }
    fn build_Replay(a0: orebit_core::ReplayError) -> orebit_viewer::ExportError { orebit_viewer::ExportError::Replay(a0) }
    implements!(orebit_viewer::ExportError: std::convert::From<orebit_core::ReplayError>);
    implements!(orebit_viewer::ExportError: std::error::Error);
    implements!(orebit_viewer::ExportError: std::fmt::Debug);
    implements!(orebit_viewer::ExportError: std::fmt::Display);
    implements!(orebit_viewer::ExportError: std::marker::Send);
    implements!(orebit_viewer::ExportError: std::marker::Sync);
    implements!(orebit_viewer::ExportError: std::marker::Unpin);
    implements!(orebit_viewer::ExportError: std::panic::RefUnwindSafe);
    implements!(orebit_viewer::ExportError: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Live {
    use orebit_viewer::Live as _;
    fn call_without_console() -> orebit_viewer::Live { <orebit_viewer::Live>::without_console() }
    fn call_with_console(a0: impl std::ops::Fn(std::string::String) -> bool + std::marker::Send + std::marker::Sync + 'static) -> orebit_viewer::Live { <orebit_viewer::Live>::with_console(a0) }
    fn call_show<'this>(a0: &'this orebit_viewer::Live, a1: &orebit_viewer::Tape) { <orebit_viewer::Live>::show(a0, a1) }
    fn call_forward<'this>(a0: &'this orebit_viewer::Live, a1: &orebit_core::Meta) { <orebit_viewer::Live>::forward(a0, a1) }
    fn call_print<'this>(a0: &'this orebit_viewer::Live, a1: &str) { <orebit_viewer::Live>::print(a0, a1) }
    fn call_status<'this>(a0: &'this orebit_viewer::Live, a1: &str) { <orebit_viewer::Live>::status(a0, a1) }
    fn call_error<'this>(a0: &'this orebit_viewer::Live, a1: std::option::Option<&str>) { <orebit_viewer::Live>::error(a0, a1) }
    implements!(orebit_viewer::Live: std::clone::Clone);
    implements!(orebit_viewer::Live: std::fmt::Debug);
    implements!(orebit_viewer::Live: std::marker::Send);
    implements!(orebit_viewer::Live: std::marker::Sync);
    implements!(orebit_viewer::Live: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_Server {
    use orebit_viewer::Server as _;
    fn call_replay(a0: std::net::TcpListener, a1: orebit_core::Replay, a2: orebit_runtime::Sandbox) -> std::io::Result<orebit_viewer::Server> { <orebit_viewer::Server>::replay(a0, a1, a2) }
    fn call_live(a0: std::net::TcpListener, a1: &orebit_viewer::Live) -> std::io::Result<orebit_viewer::Server> { <orebit_viewer::Server>::live(a0, a1) }
    fn call_url<'this>(a0: &'this orebit_viewer::Server) -> std::string::String { <orebit_viewer::Server>::url(a0) }
    fn call_wait(a0: orebit_viewer::Server) { <orebit_viewer::Server>::wait(a0) }
    implements!(orebit_viewer::Server: std::fmt::Debug);
    implements!(orebit_viewer::Server: std::marker::Send);
    implements!(orebit_viewer::Server: std::marker::Sync);
    implements!(orebit_viewer::Server: std::marker::Unpin);
}
#[cfg(feature = "host")] mod struct_Tape {
    use orebit_viewer::Tape as _;
    fn call_start(a0: &orebit_core::Match) -> orebit_viewer::Tape { <orebit_viewer::Tape>::start(a0) }
    fn call_record<'this>(a0: &'this orebit_viewer::Tape, a1: &orebit_core::Match) { <orebit_viewer::Tape>::record(a0, a1) }
    implements!(orebit_viewer::Tape: std::clone::Clone);
    implements!(orebit_viewer::Tape: std::fmt::Debug);
    implements!(orebit_viewer::Tape: std::marker::Send);
    implements!(orebit_viewer::Tape: std::marker::Sync);
    implements!(orebit_viewer::Tape: std::marker::Unpin);
    implements!(orebit_viewer::Tape: std::panic::RefUnwindSafe);
    implements!(orebit_viewer::Tape: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod function_play_page {
    use orebit_viewer::play_page as _;
    fn call_play_page() -> std::string::String { orebit_viewer::play_page() }
}
