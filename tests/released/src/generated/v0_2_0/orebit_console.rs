// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

#[cfg(feature = "host")] mod struct_Clock {
    use orebit_console::Clock as _;
    same!(orebit_console::Clock, orebit_runtime::Clock);
    fn value_MAX_RATE() { let _: u32 = <orebit_console::Clock>::MAX_RATE; }
    fn call_new<T>(a0: u32, a1: T) -> orebit_console::Clock<T> where T: orebit_console::Moment { <orebit_console::Clock<T>>::new(a0, a1) }
    fn call_due<'this, T>(a0: &'this mut orebit_console::Clock<T>, a1: T) -> u32 where T: orebit_console::Moment { <orebit_console::Clock<T>>::due(a0, a1) }
    fn call_next_at<'this, T>(a0: &'this orebit_console::Clock<T>) -> std::option::Option<T> where T: orebit_console::Moment { <orebit_console::Clock<T>>::next_at(a0) }
    fn call_apply<'this, T>(a0: &'this mut orebit_console::Clock<T>, a1: &orebit_core::Meta, a2: T) where T: orebit_console::Moment { <orebit_console::Clock<T>>::apply(a0, a1, a2) }
    fn call_is_paused<'this, T>(a0: &'this orebit_console::Clock<T>) -> bool where T: orebit_console::Moment { <orebit_console::Clock<T>>::is_paused(a0) }
    fn call_rate<'this, T>(a0: &'this orebit_console::Clock<T>) -> u32 where T: orebit_console::Moment { <orebit_console::Clock<T>>::rate(a0) }
    const _: () = { fn need<T>() where T: std::marker::Send, orebit_console::Clock<T>: std::marker::Send {} fn has<T>() where T: std::marker::Send { need::<T>() } };
    const _: () = { fn need<T>() where T: std::marker::Sync, orebit_console::Clock<T>: std::marker::Sync {} fn has<T>() where T: std::marker::Sync { need::<T>() } };
    const _: () = { fn need<T>() where T: std::marker::Unpin, orebit_console::Clock<T>: std::marker::Unpin {} fn has<T>() where T: std::marker::Unpin { need::<T>() } };
    const _: () = { fn need<T>() where T: std::panic::UnwindSafe, orebit_console::Clock<T>: std::panic::UnwindSafe {} fn has<T>() where T: std::panic::UnwindSafe { need::<T>() } };
    const _: () = { fn need<T>() where T: std::panic::RefUnwindSafe, orebit_console::Clock<T>: std::panic::RefUnwindSafe {} fn has<T>() where T: std::panic::RefUnwindSafe { need::<T>() } };
    const _: () = { fn need<T>() where T: std::clone::Clone, orebit_console::Clock<T>: std::clone::Clone {} fn has<T>() where T: std::clone::Clone { need::<T>() } };
    const _: () = { fn need<T>() where T: std::fmt::Debug, orebit_console::Clock<T>: std::fmt::Debug {} fn has<T>() where T: std::fmt::Debug { need::<T>() } };
}
#[cfg(feature = "host")] mod struct_Console {
    use orebit_console::Console as _;
    same!(orebit_console::Console, orebit_runtime::Console);
    fn value_MAX_LINE_BYTES() { let _: usize = <orebit_console::Console>::MAX_LINE_BYTES; }
    fn value_MAX_BACKLOG_BYTES() { let _: usize = <orebit_console::Console>::MAX_BACKLOG_BYTES; }
    fn call_new(a0: &orebit_core::Match, a1: orebit_abi::Seat) -> orebit_console::Console { <orebit_console::Console>::new(a0, a1) }
    fn call_with_operator(a0: orebit_console::Console) -> orebit_console::Console { <orebit_console::Console>::with_operator(a0) }
    fn call_quiet(a0: orebit_console::Console) -> orebit_console::Console { <orebit_console::Console>::quiet(a0) }
    fn call_with_max_waiting(a0: orebit_console::Console, a1: usize) -> orebit_console::Console { <orebit_console::Console>::with_max_waiting(a0, a1) }
    fn call_replies<'this>(a0: &'this mut orebit_console::Console) -> std::vec::Vec<orebit_console::Reply> { <orebit_console::Console>::replies(a0) }
    fn call_selected<'this>(a0: &'this orebit_console::Console) -> orebit_abi::EntityId { <orebit_console::Console>::selected(a0) }
    fn call_followed<'this>(a0: &'this orebit_console::Console) -> orebit_abi::EntityId { <orebit_console::Console>::followed(a0) }
    fn call_waiting<'this>(a0: &'this orebit_console::Console, a1: &orebit_core::Match) -> usize { <orebit_console::Console>::waiting(a0, a1) }
    fn call_line<'this>(a0: &'this mut orebit_console::Console, a1: &mut orebit_core::Match, a2: &str) -> std::result::Result<(), orebit_core::MatchError> { <orebit_console::Console>::line(a0, a1, a2) }
    fn call_look<'this>(a0: &'this mut orebit_console::Console, a1: &orebit_core::Match) { <orebit_console::Console>::look(a0, a1) }
    fn call_submit<'this>(a0: &'this mut orebit_console::Console, a1: &mut orebit_core::Match, a2: orebit_abi::Command) { <orebit_console::Console>::submit(a0, a1, a2) }
    fn call_complete<'this>(a0: &'this orebit_console::Console, a1: &orebit_core::Match, a2: &str) -> (usize, std::vec::Vec<std::string::String>) { <orebit_console::Console>::complete(a0, a1, a2) }
    fn call_before_tick<'this>(a0: &'this mut orebit_console::Console, a1: &mut orebit_core::Match) { <orebit_console::Console>::before_tick(a0, a1) }
    fn call_after_tick<'this>(a0: &'this mut orebit_console::Console, a1: &orebit_core::Match) { <orebit_console::Console>::after_tick(a0, a1) }
    implements!(orebit_console::Console: std::fmt::Debug);
    implements!(orebit_console::Console: std::marker::Send);
    implements!(orebit_console::Console: std::marker::Sync);
    implements!(orebit_console::Console: std::marker::Unpin);
    implements!(orebit_console::Console: std::panic::RefUnwindSafe);
    implements!(orebit_console::Console: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod struct_Glyph {
    use orebit_console::Glyph as _;
    same!(orebit_console::Glyph, orebit_runtime::Glyph);
    fn field_symbol(it: &orebit_console::Glyph) { let _: *const char = &raw const it.symbol; }
    fn field_owner(it: &orebit_console::Glyph) { let _: *const std::option::Option<orebit_abi::Seat> = &raw const it.owner; }
    implements!(orebit_console::Glyph: std::clone::Clone);
    implements!(orebit_console::Glyph: std::cmp::Eq);
    implements!(orebit_console::Glyph: std::cmp::PartialEq);
    implements!(orebit_console::Glyph: std::fmt::Debug);
    implements!(orebit_console::Glyph: std::marker::Copy);
    implements!(orebit_console::Glyph: std::marker::Send);
    implements!(orebit_console::Glyph: std::marker::Sync);
    implements!(orebit_console::Glyph: std::marker::Unpin);
    implements!(orebit_console::Glyph: std::panic::RefUnwindSafe);
    implements!(orebit_console::Glyph: std::panic::UnwindSafe);
}
#[cfg(feature = "host")] mod trait_Moment {
    use orebit_console::Moment as _;
    fn call_since<This>(a0: This, a1: This) -> std::time::Duration where This: orebit_console::Moment { <This as orebit_console::Moment>::since(a0, a1) }
    fn supertraits<T: std::marker::Copy + std::ops::Add<std::time::Duration, Output = T>>() {}
    fn implies<T: orebit_console::Moment>() { supertraits::<T>() }
    struct Least<Any>(Any);
    impl<Any> orebit_console::Moment for Least<Any> where Self: std::marker::Copy + std::ops::Add<std::time::Duration, Output = Self> { fn since(self: Self, a1: Self) -> std::time::Duration { loop {} } }
    struct Most<Any>(Any);
    impl<Any> orebit_console::Moment for Most<Any> where Self: std::marker::Copy + std::ops::Add<std::time::Duration, Output = Self> { fn since(self: Self, a1: Self) -> std::time::Duration { loop {} } }
    implements!(std::time::Instant: orebit_console::Moment);
    implements!(std::time::Duration: orebit_console::Moment);
}
#[cfg(feature = "host")] mod struct_Picture {
    use orebit_console::Picture as _;
    same!(orebit_console::Picture, orebit_runtime::Picture);
    fn call_whole<'a>(a0: &'a orebit_core::World, a1: glam::IVec2) -> orebit_console::Picture<'a> { <orebit_console::Picture<'a>>::whole(a0, a1) }
    fn call_around<'a>(a0: &'a orebit_core::World, a1: glam::IVec2, a2: glam::IVec2, a3: orebit_abi::Seat) -> orebit_console::Picture<'a> { <orebit_console::Picture<'a>>::around(a0, a1, a2, a3) }
    fn call_origin<'this, 'a>(a0: &'this orebit_console::Picture<'a>) -> glam::IVec2 { <orebit_console::Picture<'a>>::origin(a0) }
    fn call_scale<'this, 'a>(a0: &'this orebit_console::Picture<'a>) -> glam::IVec2 { <orebit_console::Picture<'a>>::scale(a0) }
    fn call_rows<'this, 'a>(a0: &'this orebit_console::Picture<'a>) -> std::vec::Vec<std::vec::Vec<orebit_console::Glyph>> { <orebit_console::Picture<'a>>::rows(a0) }
    fn call_legend<'this, 'a>(a0: &'this orebit_console::Picture<'a>) -> std::string::String { <orebit_console::Picture<'a>>::legend(a0) }
    fn call_draw<'this, 'a>(a0: &'this orebit_console::Picture<'a>) -> (std::vec::Vec<std::vec::Vec<orebit_console::Glyph>>, std::string::String) { <orebit_console::Picture<'a>>::draw(a0) }
    const _: () = { fn need<'a>() where orebit_console::Picture<'a>: std::clone::Clone {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_console::Picture<'a>: std::fmt::Debug {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_console::Picture<'a>: std::marker::Copy {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_console::Picture<'a>: std::marker::Send {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_console::Picture<'a>: std::marker::Sync {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_console::Picture<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_console::Picture<'a>: std::panic::RefUnwindSafe {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_console::Picture<'a>: std::panic::UnwindSafe {} fn has<'a>() { need::<'a>() } };
}
#[cfg(feature = "host")] mod enum_Reply {
    use orebit_console::Reply as _;
    same!(orebit_console::Reply, orebit_runtime::Reply);
    fn build_Text(a0: std::string::String) -> orebit_console::Reply { orebit_console::Reply::Text(a0) }
    fn build_Refused(a0: std::string::String) -> orebit_console::Reply { orebit_console::Reply::Refused(a0) }
    fn build_Meta(a0: orebit_core::Meta) -> orebit_console::Reply { orebit_console::Reply::Meta(a0) }
    fn build_Quit() -> orebit_console::Reply { orebit_console::Reply::Quit }
    fn build_Restart() -> orebit_console::Reply { orebit_console::Reply::Restart }
    implements!(orebit_console::Reply: std::clone::Clone);
    implements!(orebit_console::Reply: std::cmp::Eq);
    implements!(orebit_console::Reply: std::cmp::PartialEq);
    implements!(orebit_console::Reply: std::fmt::Debug);
    implements!(orebit_console::Reply: std::marker::Send);
    implements!(orebit_console::Reply: std::marker::Sync);
    implements!(orebit_console::Reply: std::marker::Unpin);
    implements!(orebit_console::Reply: std::panic::RefUnwindSafe);
    implements!(orebit_console::Reply: std::panic::UnwindSafe);
}
