// Written by `generator/pin.py`. Never edit it: each line stands for someone's program.

mod struct_Abilities {
    use orebit_abi::Abilities as _;
    same!(orebit_abi::Abilities, orebit_core::abi::Abilities);
    same!(orebit_abi::Abilities, orebit_sdk::abi::Abilities);
    #[cfg(feature = "host")] same!(orebit_abi::Abilities, orebit_runtime::core::abi::Abilities);
    fn call_points(a0: orebit_abi::Abilities) -> u32 { <orebit_abi::Abilities>::points(a0) }
    fn call_can(a0: orebit_abi::Abilities, a1: orebit_abi::Op) -> bool { <orebit_abi::Abilities>::can(a0, a1) }
    fn call_can_use(a0: orebit_abi::Abilities, a1: orebit_abi::VerbId) -> bool { <orebit_abi::Abilities>::can_use(a0, a1) }
    implements!(orebit_abi::Abilities: std::clone::Clone);
    implements!(orebit_abi::Abilities: std::cmp::Eq);
    implements!(orebit_abi::Abilities: std::cmp::PartialEq);
    implements!(orebit_abi::Abilities: std::default::Default);
    implements!(orebit_abi::Abilities: std::fmt::Debug);
    implements!(orebit_abi::Abilities: std::marker::Copy);
    implements!(orebit_abi::Abilities: std::marker::Send);
    implements!(orebit_abi::Abilities: std::marker::Sync);
    implements!(orebit_abi::Abilities: std::marker::Unpin);
    implements!(orebit_abi::Abilities: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Abilities: std::panic::UnwindSafe);
}
mod struct_Appearance {
    use orebit_abi::Appearance as _;
    same!(orebit_abi::Appearance, orebit_core::abi::Appearance);
    same!(orebit_abi::Appearance, orebit_sdk::abi::Appearance);
    same!(orebit_abi::Appearance, orebit_sdk::level::Appearance);
    #[cfg(feature = "host")] same!(orebit_abi::Appearance, orebit_runtime::core::abi::Appearance);
    fn field_sprite(it: &orebit_abi::Appearance) { let _: *const orebit_abi::Sprite = &raw const it.sprite; }
    fn field_colour(it: &orebit_abi::Appearance) { let _: *const std::option::Option<u32> = &raw const it.colour; }
    fn field_picture_top(it: &orebit_abi::Appearance) { let _: *const u64 = &raw const it.picture_top; }
    fn field_picture_bottom(it: &orebit_abi::Appearance) { let _: *const u64 = &raw const it.picture_bottom; }
    fn value_PICTURE_SIDE() { let _: usize = <orebit_abi::Appearance>::PICTURE_SIDE; }
    fn call_sprite(a0: orebit_abi::Sprite) -> orebit_abi::Appearance { <orebit_abi::Appearance>::sprite(a0) }
    fn call_picture(a0: &str) -> std::result::Result<orebit_abi::Appearance, &'static str> { <orebit_abi::Appearance>::picture(a0) }
    fn call_coloured(a0: orebit_abi::Appearance, a1: u32) -> orebit_abi::Appearance { <orebit_abi::Appearance>::coloured(a0, a1) }
    fn call_has_picture<'this>(a0: &'this orebit_abi::Appearance) -> bool { <orebit_abi::Appearance>::has_picture(a0) }
    fn call_pixel<'this>(a0: &'this orebit_abi::Appearance, a1: usize, a2: usize) -> orebit_abi::Ink { <orebit_abi::Appearance>::pixel(a0, a1, a2) }
    implements!(orebit_abi::Appearance: std::clone::Clone);
    implements!(orebit_abi::Appearance: std::cmp::Eq);
    implements!(orebit_abi::Appearance: std::cmp::PartialEq);
    implements!(orebit_abi::Appearance: std::default::Default);
    implements!(orebit_abi::Appearance: std::fmt::Debug);
    implements!(orebit_abi::Appearance: std::marker::Copy);
    implements!(orebit_abi::Appearance: std::marker::Send);
    implements!(orebit_abi::Appearance: std::marker::Sync);
    implements!(orebit_abi::Appearance: std::marker::Unpin);
    implements!(orebit_abi::Appearance: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Appearance: std::panic::UnwindSafe);
}
mod struct_Attribute {
    use orebit_abi::Attribute as _;
    same!(orebit_abi::Attribute, orebit_core::abi::Attribute);
    same!(orebit_abi::Attribute, orebit_sdk::abi::Attribute);
    same!(orebit_abi::Attribute, orebit_sdk::level::Attribute);
    #[cfg(feature = "host")] same!(orebit_abi::Attribute, orebit_runtime::core::abi::Attribute);
    fn field_0(it: &orebit_abi::Attribute) { let _: *const u8 = &raw const it.0; }
    fn build(a0: u8) -> orebit_abi::Attribute { orebit_abi::Attribute(a0) }
    fn value_COUNT() { let _: usize = <orebit_abi::Attribute>::COUNT; }
    fn value_HEALTH() { let _: orebit_abi::Attribute = <orebit_abi::Attribute>::HEALTH; }
    fn value_CARGO() { let _: orebit_abi::Attribute = <orebit_abi::Attribute>::CARGO; }
    implements!(orebit_abi::Attribute: bytemuck::Pod);
    implements!(orebit_abi::Attribute: bytemuck::Zeroable);
    implements!(orebit_abi::Attribute: std::clone::Clone);
    implements!(orebit_abi::Attribute: std::cmp::Eq);
    implements!(orebit_abi::Attribute: std::cmp::Ord);
    implements!(orebit_abi::Attribute: std::cmp::PartialEq);
    implements!(orebit_abi::Attribute: std::cmp::PartialOrd);
    implements!(orebit_abi::Attribute: std::default::Default);
    implements!(orebit_abi::Attribute: std::fmt::Debug);
    implements!(orebit_abi::Attribute: std::hash::Hash);
    implements!(orebit_abi::Attribute: std::marker::Copy);
    implements!(orebit_abi::Attribute: std::marker::Send);
    implements!(orebit_abi::Attribute: std::marker::Sync);
    implements!(orebit_abi::Attribute: std::marker::Unpin);
    implements!(orebit_abi::Attribute: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Attribute: std::panic::UnwindSafe);
}
mod struct_AttributeSpec {
    use orebit_abi::AttributeSpec as _;
    same!(orebit_abi::AttributeSpec, orebit_core::abi::AttributeSpec);
    same!(orebit_abi::AttributeSpec, orebit_sdk::abi::AttributeSpec);
    same!(orebit_abi::AttributeSpec, orebit_sdk::level::AttributeSpec);
    #[cfg(feature = "host")] same!(orebit_abi::AttributeSpec, orebit_runtime::core::abi::AttributeSpec);
    fn field_name(it: &orebit_abi::AttributeSpec) { let _: *const std::string::String = &raw const it.name; }
    fn field_public(it: &orebit_abi::AttributeSpec) { let _: *const bool = &raw const it.public; }
    fn call_new(a0: &str, a1: bool) -> orebit_abi::AttributeSpec { <orebit_abi::AttributeSpec>::new(a0, a1) }
    implements!(orebit_abi::AttributeSpec: std::clone::Clone);
    implements!(orebit_abi::AttributeSpec: std::cmp::Eq);
    implements!(orebit_abi::AttributeSpec: std::cmp::PartialEq);
    implements!(orebit_abi::AttributeSpec: std::default::Default);
    implements!(orebit_abi::AttributeSpec: std::fmt::Debug);
    implements!(orebit_abi::AttributeSpec: std::marker::Send);
    implements!(orebit_abi::AttributeSpec: std::marker::Sync);
    implements!(orebit_abi::AttributeSpec: std::marker::Unpin);
    implements!(orebit_abi::AttributeSpec: std::panic::RefUnwindSafe);
    implements!(orebit_abi::AttributeSpec: std::panic::UnwindSafe);
}
mod struct_Command {
    use orebit_abi::Command as _;
    same!(orebit_abi::Command, orebit_core::abi::Command);
    same!(orebit_abi::Command, orebit_sdk::abi::Command);
    same!(orebit_abi::Command, orebit_sdk::level::Command);
    #[cfg(feature = "host")] same!(orebit_abi::Command, orebit_runtime::core::abi::Command);
    fn value_MAX_DEPTH() { let _: usize = <orebit_abi::Command>::MAX_DEPTH; }
    fn value_MAX_BYTES() { let _: usize = <orebit_abi::Command>::MAX_BYTES; }
    fn value_MAX_TEXT_BYTES() { let _: usize = <orebit_abi::Command>::MAX_TEXT_BYTES; }
    fn call_from_bytes(a0: &[u8]) -> std::option::Option<orebit_abi::Command> { <orebit_abi::Command>::from_bytes(a0) }
    fn call_nodes<'this>(a0: &'this orebit_abi::Command) -> &'this [orebit_abi::Node] { <orebit_abi::Command>::nodes(a0) }
    fn call_bytes<'this>(a0: &'this orebit_abi::Command) -> &'this [u8] { <orebit_abi::Command>::bytes(a0) }
    fn call_bundle(a0: impl std::iter::IntoIterator<Item = impl std::convert::Into<orebit_abi::Command>>) -> orebit_abi::Command { <orebit_abi::Command>::bundle(a0) }
    fn call_atomic(a0: impl std::iter::IntoIterator<Item = impl std::convert::Into<orebit_abi::Command>>) -> orebit_abi::Command { <orebit_abi::Command>::atomic(a0) }
    fn call_branch(a0: impl std::convert::Into<orebit_abi::Command>, a1: impl std::convert::Into<orebit_abi::Command>, a2: impl std::convert::Into<orebit_abi::Command>) -> orebit_abi::Command { <orebit_abi::Command>::branch(a0, a1, a2) }
    fn call_repeat(a0: u32, a1: impl std::convert::Into<orebit_abi::Command>) -> orebit_abi::Command { <orebit_abi::Command>::repeat(a0, a1) }
    fn call_set_tiles(a0: orebit_abi::Pos, a1: orebit_abi::Pos, a2: &[orebit_abi::Tile]) -> orebit_abi::Command { <orebit_abi::Command>::set_tiles(a0, a1, a2) }
    fn call_name(a0: orebit_abi::EntityId, a1: &str) -> orebit_abi::Command { <orebit_abi::Command>::name(a0, a1) }
    fn call_briefing(a0: std::option::Option<orebit_abi::Seat>, a1: &str) -> orebit_abi::Command { <orebit_abi::Command>::briefing(a0, a1) }
    fn call_end(a0: orebit_abi::Verdict, a1: std::option::Option<orebit_abi::Seat>, a2: &str) -> orebit_abi::Command { <orebit_abi::Command>::end(a0, a1, a2) }
    fn call_echo(a0: &str) -> orebit_abi::Command { <orebit_abi::Command>::echo(a0) }
    fn call_cue(a0: orebit_abi::CueKind, a1: &str, a2: orebit_abi::EntityId, a3: orebit_abi::Pos, a4: u16) -> orebit_abi::Command { <orebit_abi::Command>::cue(a0, a1, a2, a3, a4) }
    implements!(orebit_abi::Command: std::clone::Clone);
    implements!(orebit_abi::Command: std::cmp::Eq);
    implements!(orebit_abi::Command: std::cmp::PartialEq);
    implements!(orebit_abi::Command: std::convert::From<orebit_abi::Node>);
    implements!(orebit_abi::Command: std::fmt::Debug);
    implements!(orebit_abi::Command: std::marker::Send);
    implements!(orebit_abi::Command: std::marker::Sync);
    implements!(orebit_abi::Command: std::marker::Unpin);
    implements!(orebit_abi::Command: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Command: std::panic::UnwindSafe);
}
mod enum_CueKind {
    use orebit_abi::CueKind as _;
    same!(orebit_abi::CueKind, orebit_core::abi::CueKind);
    same!(orebit_abi::CueKind, orebit_sdk::abi::CueKind);
    #[cfg(feature = "host")] same!(orebit_abi::CueKind, orebit_runtime::core::abi::CueKind);
    fn build_Animation() -> orebit_abi::CueKind { orebit_abi::CueKind::Animation }
    const _: () = assert!(orebit_abi::CueKind::Animation as i128 == 0);
    fn build_Weather() -> orebit_abi::CueKind { orebit_abi::CueKind::Weather }
    const _: () = assert!(orebit_abi::CueKind::Weather as i128 == 1);
    fn value_ALL() { let _: &'static [orebit_abi::CueKind] = <orebit_abi::CueKind>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::CueKind> { <orebit_abi::CueKind>::from_code(a0) }
    const fn call_name(a0: orebit_abi::CueKind) -> &'static str { <orebit_abi::CueKind>::name(a0) }
    implements!(orebit_abi::CueKind: std::clone::Clone);
    implements!(orebit_abi::CueKind: std::cmp::Eq);
    implements!(orebit_abi::CueKind: std::cmp::Ord);
    implements!(orebit_abi::CueKind: std::cmp::PartialEq);
    implements!(orebit_abi::CueKind: std::cmp::PartialOrd);
    implements!(orebit_abi::CueKind: std::fmt::Debug);
    implements!(orebit_abi::CueKind: std::fmt::Display);
    implements!(orebit_abi::CueKind: std::hash::Hash);
    implements!(orebit_abi::CueKind: std::marker::Copy);
    implements!(orebit_abi::CueKind: std::marker::Send);
    implements!(orebit_abi::CueKind: std::marker::Sync);
    implements!(orebit_abi::CueKind: std::marker::Unpin);
    implements!(orebit_abi::CueKind: std::panic::RefUnwindSafe);
    implements!(orebit_abi::CueKind: std::panic::UnwindSafe);
}
mod enum_Dir {
    use orebit_abi::Dir as _;
    same!(orebit_abi::Dir, orebit_core::abi::Dir);
    same!(orebit_abi::Dir, orebit_sdk::abi::Dir);
    same!(orebit_abi::Dir, orebit_sdk::level::Dir);
    same!(orebit_abi::Dir, orebit_sdk::prelude::Dir);
    #[cfg(feature = "host")] same!(orebit_abi::Dir, orebit_runtime::core::abi::Dir);
    fn build_North() -> orebit_abi::Dir { orebit_abi::Dir::North }
    const _: () = assert!(orebit_abi::Dir::North as i128 == 1);
    fn build_East() -> orebit_abi::Dir { orebit_abi::Dir::East }
    const _: () = assert!(orebit_abi::Dir::East as i128 == 2);
    fn build_South() -> orebit_abi::Dir { orebit_abi::Dir::South }
    const _: () = assert!(orebit_abi::Dir::South as i128 == 3);
    fn build_West() -> orebit_abi::Dir { orebit_abi::Dir::West }
    const _: () = assert!(orebit_abi::Dir::West as i128 == 4);
    fn exhaust(it: &orebit_abi::Dir) { match *it { orebit_abi::Dir::North { .. } => (), orebit_abi::Dir::East { .. } => (), orebit_abi::Dir::South { .. } => (), orebit_abi::Dir::West { .. } => (), } }
    fn value_ALL() { let _: &'static [orebit_abi::Dir] = <orebit_abi::Dir>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Dir> { <orebit_abi::Dir>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Dir) -> &'static str { <orebit_abi::Dir>::name(a0) }
    fn call_from_word(a0: &str) -> std::option::Option<orebit_abi::Dir> { <orebit_abi::Dir>::from_word(a0) }
    const fn call_offset(a0: orebit_abi::Dir) -> (i32, i32) { <orebit_abi::Dir>::offset(a0) }
    const fn call_opposite(a0: orebit_abi::Dir) -> orebit_abi::Dir { <orebit_abi::Dir>::opposite(a0) }
    implements!(orebit_abi::Dir: std::clone::Clone);
    implements!(orebit_abi::Dir: std::cmp::Eq);
    implements!(orebit_abi::Dir: std::cmp::Ord);
    implements!(orebit_abi::Dir: std::cmp::PartialEq);
    implements!(orebit_abi::Dir: std::cmp::PartialOrd);
    implements!(orebit_abi::Dir: std::fmt::Debug);
    implements!(orebit_abi::Dir: std::fmt::Display);
    implements!(orebit_abi::Dir: std::hash::Hash);
    implements!(orebit_abi::Dir: std::marker::Copy);
    implements!(orebit_abi::Dir: std::marker::Send);
    implements!(orebit_abi::Dir: std::marker::Sync);
    implements!(orebit_abi::Dir: std::marker::Unpin);
    implements!(orebit_abi::Dir: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Dir: std::panic::UnwindSafe);
}
mod enum_Document {
    use orebit_abi::Document as _;
    same!(orebit_abi::Document, orebit_core::abi::Document);
    same!(orebit_abi::Document, orebit_sdk::abi::Document);
    #[cfg(feature = "host")] same!(orebit_abi::Document, orebit_runtime::core::abi::Document);
    fn build_Rules() -> orebit_abi::Document { orebit_abi::Document::Rules }
    const _: () = assert!(orebit_abi::Document::Rules as i128 == 0);
    fn build_Setup() -> orebit_abi::Document { orebit_abi::Document::Setup }
    const _: () = assert!(orebit_abi::Document::Setup as i128 == 1);
    fn build_Briefing() -> orebit_abi::Document { orebit_abi::Document::Briefing }
    const _: () = assert!(orebit_abi::Document::Briefing as i128 == 2);
    fn build_Result() -> orebit_abi::Document { orebit_abi::Document::Result }
    const _: () = assert!(orebit_abi::Document::Result as i128 == 3);
    fn build_Request() -> orebit_abi::Document { orebit_abi::Document::Request }
    const _: () = assert!(orebit_abi::Document::Request as i128 == 4);
    fn build_Map() -> orebit_abi::Document { orebit_abi::Document::Map }
    const _: () = assert!(orebit_abi::Document::Map as i128 == 5);
    fn build_Source() -> orebit_abi::Document { orebit_abi::Document::Source }
    const _: () = assert!(orebit_abi::Document::Source as i128 == 6);
    fn value_ALL() { let _: &'static [orebit_abi::Document] = <orebit_abi::Document>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Document> { <orebit_abi::Document>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Document) -> &'static str { <orebit_abi::Document>::name(a0) }
    implements!(orebit_abi::Document: std::clone::Clone);
    implements!(orebit_abi::Document: std::cmp::Eq);
    implements!(orebit_abi::Document: std::cmp::Ord);
    implements!(orebit_abi::Document: std::cmp::PartialEq);
    implements!(orebit_abi::Document: std::cmp::PartialOrd);
    implements!(orebit_abi::Document: std::fmt::Debug);
    implements!(orebit_abi::Document: std::fmt::Display);
    implements!(orebit_abi::Document: std::hash::Hash);
    implements!(orebit_abi::Document: std::marker::Copy);
    implements!(orebit_abi::Document: std::marker::Send);
    implements!(orebit_abi::Document: std::marker::Sync);
    implements!(orebit_abi::Document: std::marker::Unpin);
    implements!(orebit_abi::Document: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Document: std::panic::UnwindSafe);
}
mod struct_Drawing {
    use orebit_abi::Drawing as _;
    same!(orebit_abi::Drawing, orebit_core::abi::Drawing);
    same!(orebit_abi::Drawing, orebit_sdk::abi::Drawing);
    #[cfg(feature = "host")] same!(orebit_abi::Drawing, orebit_runtime::core::abi::Drawing);
    fn field_shape(it: &orebit_abi::Drawing) { let _: *const u8 = &raw const it.shape; }
    fn field_reserved(it: &orebit_abi::Drawing) { let _: *const u8 = &raw const it.reserved; }
    fn field_text_len(it: &orebit_abi::Drawing) { let _: *const u16 = &raw const it.text_len; }
    fn field_colour(it: &orebit_abi::Drawing) { let _: *const u32 = &raw const it.colour; }
    fn field_from(it: &orebit_abi::Drawing) { let _: *const orebit_abi::Pos = &raw const it.from; }
    fn field_to(it: &orebit_abi::Drawing) { let _: *const orebit_abi::Pos = &raw const it.to; }
    fn build(a0: u8, a1: u8, a2: u16, a3: u32, a4: orebit_abi::Pos, a5: orebit_abi::Pos) -> orebit_abi::Drawing { orebit_abi::Drawing { shape: a0, reserved: a1, text_len: a2, colour: a3, from: a4, to: a5 } }
    fn call_encode(a0: &mut std::vec::Vec<u8>, a1: orebit_abi::Shape, a2: u32, a3: orebit_abi::Pos, a4: orebit_abi::Pos, a5: &str) { <orebit_abi::Drawing>::encode(a0, a1, a2, a3, a4, a5) }
    fn call_decode(a0: &[u8]) -> impl std::iter::Iterator<Item = (orebit_abi::Drawing, &[u8])> { <orebit_abi::Drawing>::decode(a0) }
    implements!(orebit_abi::Drawing: bytemuck::Pod);
    implements!(orebit_abi::Drawing: bytemuck::Zeroable);
    implements!(orebit_abi::Drawing: std::clone::Clone);
    implements!(orebit_abi::Drawing: std::cmp::Eq);
    implements!(orebit_abi::Drawing: std::cmp::PartialEq);
    implements!(orebit_abi::Drawing: std::default::Default);
    implements!(orebit_abi::Drawing: std::fmt::Debug);
    implements!(orebit_abi::Drawing: std::marker::Copy);
    implements!(orebit_abi::Drawing: std::marker::Send);
    implements!(orebit_abi::Drawing: std::marker::Sync);
    implements!(orebit_abi::Drawing: std::marker::Unpin);
    implements!(orebit_abi::Drawing: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Drawing: std::panic::UnwindSafe);
}
mod struct_EntityId {
    use orebit_abi::EntityId as _;
    same!(orebit_abi::EntityId, orebit_core::abi::EntityId);
    same!(orebit_abi::EntityId, orebit_sdk::abi::EntityId);
    same!(orebit_abi::EntityId, orebit_sdk::level::EntityId);
    same!(orebit_abi::EntityId, orebit_sdk::prelude::EntityId);
    #[cfg(feature = "host")] same!(orebit_abi::EntityId, orebit_runtime::core::abi::EntityId);
    fn field_0(it: &orebit_abi::EntityId) { let _: *const u64 = &raw const it.0; }
    fn build(a0: u64) -> orebit_abi::EntityId { orebit_abi::EntityId(a0) }
    fn value_NONE() { let _: orebit_abi::EntityId = <orebit_abi::EntityId>::NONE; }
    fn value_NEWEST() { let _: orebit_abi::EntityId = <orebit_abi::EntityId>::NEWEST; }
    implements!(orebit_abi::EntityId: bytemuck::Pod);
    implements!(orebit_abi::EntityId: bytemuck::Zeroable);
    implements!(orebit_abi::EntityId: std::clone::Clone);
    implements!(orebit_abi::EntityId: std::cmp::Eq);
    implements!(orebit_abi::EntityId: std::cmp::Ord);
    implements!(orebit_abi::EntityId: std::cmp::PartialEq);
    implements!(orebit_abi::EntityId: std::cmp::PartialOrd);
    implements!(orebit_abi::EntityId: std::default::Default);
    implements!(orebit_abi::EntityId: std::fmt::Debug);
    implements!(orebit_abi::EntityId: std::fmt::Display);
    implements!(orebit_abi::EntityId: std::hash::Hash);
    implements!(orebit_abi::EntityId: std::marker::Copy);
    implements!(orebit_abi::EntityId: std::marker::Send);
    implements!(orebit_abi::EntityId: std::marker::Sync);
    implements!(orebit_abi::EntityId: std::marker::Unpin);
    implements!(orebit_abi::EntityId: std::panic::RefUnwindSafe);
    implements!(orebit_abi::EntityId: std::panic::UnwindSafe);
}
mod struct_EntityRecord {
    use orebit_abi::EntityRecord as _;
    same!(orebit_abi::EntityRecord, orebit_core::abi::EntityRecord);
    same!(orebit_abi::EntityRecord, orebit_sdk::abi::EntityRecord);
    #[cfg(feature = "host")] same!(orebit_abi::EntityRecord, orebit_runtime::core::abi::EntityRecord);
    fn field_id(it: &orebit_abi::EntityRecord) { let _: *const orebit_abi::EntityId = &raw const it.id; }
    fn field_at(it: &orebit_abi::EntityRecord) { let _: *const orebit_abi::Pos = &raw const it.at; }
    fn field_owner(it: &orebit_abi::EntityRecord) { let _: *const orebit_abi::Seat = &raw const it.owner; }
    fn field_kind(it: &orebit_abi::EntityRecord) { let _: *const orebit_abi::KindId = &raw const it.kind; }
    fn field_flags(it: &orebit_abi::EntityRecord) { let _: *const u8 = &raw const it.flags; }
    fn field_health(it: &orebit_abi::EntityRecord) { let _: *const u32 = &raw const it.health; }
    fn field_cargo(it: &orebit_abi::EntityRecord) { let _: *const u32 = &raw const it.cargo; }
    fn field_attributes(it: &orebit_abi::EntityRecord) { let _: *const [i32; 6] = &raw const it.attributes; }
    fn build(a0: orebit_abi::EntityId, a1: orebit_abi::Pos, a2: orebit_abi::Seat, a3: orebit_abi::KindId, a4: u8, a5: u32, a6: u32, a7: [i32; 6]) -> orebit_abi::EntityRecord { orebit_abi::EntityRecord { id: a0, at: a1, owner: a2, kind: a3, flags: a4, health: a5, cargo: a6, attributes: a7 } }
    fn value_HOME() { let _: u8 = <orebit_abi::EntityRecord>::HOME; }
    fn call_is_home<'this>(a0: &'this orebit_abi::EntityRecord) -> bool { <orebit_abi::EntityRecord>::is_home(a0) }
    implements!(orebit_abi::EntityRecord: bytemuck::Pod);
    implements!(orebit_abi::EntityRecord: bytemuck::Zeroable);
    implements!(orebit_abi::EntityRecord: std::clone::Clone);
    implements!(orebit_abi::EntityRecord: std::cmp::Eq);
    implements!(orebit_abi::EntityRecord: std::cmp::PartialEq);
    implements!(orebit_abi::EntityRecord: std::default::Default);
    implements!(orebit_abi::EntityRecord: std::fmt::Debug);
    implements!(orebit_abi::EntityRecord: std::marker::Copy);
    implements!(orebit_abi::EntityRecord: std::marker::Send);
    implements!(orebit_abi::EntityRecord: std::marker::Sync);
    implements!(orebit_abi::EntityRecord: std::marker::Unpin);
    implements!(orebit_abi::EntityRecord: std::panic::RefUnwindSafe);
    implements!(orebit_abi::EntityRecord: std::panic::UnwindSafe);
}
mod enum_Entry {
    use orebit_abi::Entry as _;
    same!(orebit_abi::Entry, orebit_core::abi::Entry);
    same!(orebit_abi::Entry, orebit_sdk::abi::Entry);
    #[cfg(feature = "host")] same!(orebit_abi::Entry, orebit_runtime::core::abi::Entry);
    fn build_Init() -> orebit_abi::Entry { orebit_abi::Entry::Init }
    const _: () = assert!(orebit_abi::Entry::Init as i128 == 0);
    fn build_Tick() -> orebit_abi::Entry { orebit_abi::Entry::Tick }
    const _: () = assert!(orebit_abi::Entry::Tick as i128 == 1);
    fn build_Levels() -> orebit_abi::Entry { orebit_abi::Entry::Levels }
    const _: () = assert!(orebit_abi::Entry::Levels as i128 == 2);
    fn build_Configure() -> orebit_abi::Entry { orebit_abi::Entry::Configure }
    const _: () = assert!(orebit_abi::Entry::Configure as i128 == 3);
    fn build_Prepare() -> orebit_abi::Entry { orebit_abi::Entry::Prepare }
    const _: () = assert!(orebit_abi::Entry::Prepare as i128 == 4);
    fn build_Animate() -> orebit_abi::Entry { orebit_abi::Entry::Animate }
    const _: () = assert!(orebit_abi::Entry::Animate as i128 == 5);
    fn build_Finish() -> orebit_abi::Entry { orebit_abi::Entry::Finish }
    const _: () = assert!(orebit_abi::Entry::Finish as i128 == 6);
    fn build_Call() -> orebit_abi::Entry { orebit_abi::Entry::Call }
    const _: () = assert!(orebit_abi::Entry::Call as i128 == 7);
    fn build_Resolve() -> orebit_abi::Entry { orebit_abi::Entry::Resolve }
    const _: () = assert!(orebit_abi::Entry::Resolve as i128 == 8);
    fn value_ALL() { let _: &'static [orebit_abi::Entry] = <orebit_abi::Entry>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Entry> { <orebit_abi::Entry>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Entry) -> &'static str { <orebit_abi::Entry>::name(a0) }
    implements!(orebit_abi::Entry: std::clone::Clone);
    implements!(orebit_abi::Entry: std::cmp::Eq);
    implements!(orebit_abi::Entry: std::cmp::Ord);
    implements!(orebit_abi::Entry: std::cmp::PartialEq);
    implements!(orebit_abi::Entry: std::cmp::PartialOrd);
    implements!(orebit_abi::Entry: std::fmt::Debug);
    implements!(orebit_abi::Entry: std::fmt::Display);
    implements!(orebit_abi::Entry: std::hash::Hash);
    implements!(orebit_abi::Entry: std::marker::Copy);
    implements!(orebit_abi::Entry: std::marker::Send);
    implements!(orebit_abi::Entry: std::marker::Sync);
    implements!(orebit_abi::Entry: std::marker::Unpin);
    implements!(orebit_abi::Entry: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Entry: std::panic::UnwindSafe);
}
mod struct_Event {
    use orebit_abi::Event as _;
    same!(orebit_abi::Event, orebit_core::abi::Event);
    same!(orebit_abi::Event, orebit_sdk::abi::Event);
    same!(orebit_abi::Event, orebit_sdk::level::Event);
    #[cfg(feature = "host")] same!(orebit_abi::Event, orebit_runtime::core::abi::Event);
    fn field_tick(it: &orebit_abi::Event) { let _: *const u64 = &raw const it.tick; }
    fn field_entity(it: &orebit_abi::Event) { let _: *const orebit_abi::EntityId = &raw const it.entity; }
    fn field_other(it: &orebit_abi::Event) { let _: *const orebit_abi::EntityId = &raw const it.other; }
    fn field_at(it: &orebit_abi::Event) { let _: *const orebit_abi::Pos = &raw const it.at; }
    fn field_place(it: &orebit_abi::Event) { let _: *const orebit_abi::Pos = &raw const it.place; }
    fn field_value(it: &orebit_abi::Event) { let _: *const i32 = &raw const it.value; }
    fn field_change(it: &orebit_abi::Event) { let _: *const i32 = &raw const it.change; }
    fn field_kind(it: &orebit_abi::Event) { let _: *const u8 = &raw const it.kind; }
    fn field_index(it: &orebit_abi::Event) { let _: *const u8 = &raw const it.index; }
    fn field_owner(it: &orebit_abi::Event) { let _: *const orebit_abi::Seat = &raw const it.owner; }
    fn field_entity_kind(it: &orebit_abi::Event) { let _: *const orebit_abi::KindId = &raw const it.entity_kind; }
    fn field_reserved(it: &orebit_abi::Event) { let _: *const [u8; 3] = &raw const it.reserved; }
    fn build(a0: u64, a1: orebit_abi::EntityId, a2: orebit_abi::EntityId, a3: orebit_abi::Pos, a4: orebit_abi::Pos, a5: i32, a6: i32, a7: u8, a8: u8, a9: orebit_abi::Seat, a10: orebit_abi::KindId, a11: [u8; 3]) -> orebit_abi::Event { orebit_abi::Event { tick: a0, entity: a1, other: a2, at: a3, place: a4, value: a5, change: a6, kind: a7, index: a8, owner: a9, entity_kind: a10, reserved: a11 } }
    fn call_kind<'this>(a0: &'this orebit_abi::Event) -> std::option::Option<orebit_abi::EventKind> { <orebit_abi::Event>::kind(a0) }
    implements!(orebit_abi::Event: bytemuck::Pod);
    implements!(orebit_abi::Event: bytemuck::Zeroable);
    implements!(orebit_abi::Event: std::clone::Clone);
    implements!(orebit_abi::Event: std::cmp::Eq);
    implements!(orebit_abi::Event: std::cmp::PartialEq);
    implements!(orebit_abi::Event: std::default::Default);
    implements!(orebit_abi::Event: std::fmt::Debug);
    implements!(orebit_abi::Event: std::marker::Copy);
    implements!(orebit_abi::Event: std::marker::Send);
    implements!(orebit_abi::Event: std::marker::Sync);
    implements!(orebit_abi::Event: std::marker::Unpin);
    implements!(orebit_abi::Event: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Event: std::panic::UnwindSafe);
}
mod enum_EventKind {
    use orebit_abi::EventKind as _;
    same!(orebit_abi::EventKind, orebit_core::abi::EventKind);
    same!(orebit_abi::EventKind, orebit_sdk::abi::EventKind);
    same!(orebit_abi::EventKind, orebit_sdk::level::EventKind);
    same!(orebit_abi::EventKind, orebit_sdk::prelude::EventKind);
    #[cfg(feature = "host")] same!(orebit_abi::EventKind, orebit_runtime::core::abi::EventKind);
    fn build_Moved() -> orebit_abi::EventKind { orebit_abi::EventKind::Moved }
    const _: () = assert!(orebit_abi::EventKind::Moved as i128 == 1);
    fn build_Mined() -> orebit_abi::EventKind { orebit_abi::EventKind::Mined }
    const _: () = assert!(orebit_abi::EventKind::Mined as i128 == 2);
    fn build_Transferred() -> orebit_abi::EventKind { orebit_abi::EventKind::Transferred }
    const _: () = assert!(orebit_abi::EventKind::Transferred as i128 == 3);
    fn build_Banked() -> orebit_abi::EventKind { orebit_abi::EventKind::Banked }
    const _: () = assert!(orebit_abi::EventKind::Banked as i128 == 4);
    fn build_Damaged() -> orebit_abi::EventKind { orebit_abi::EventKind::Damaged }
    const _: () = assert!(orebit_abi::EventKind::Damaged as i128 == 5);
    fn build_Died() -> orebit_abi::EventKind { orebit_abi::EventKind::Died }
    const _: () = assert!(orebit_abi::EventKind::Died as i128 == 6);
    fn build_Built() -> orebit_abi::EventKind { orebit_abi::EventKind::Built }
    const _: () = assert!(orebit_abi::EventKind::Built as i128 == 7);
    fn build_Acted() -> orebit_abi::EventKind { orebit_abi::EventKind::Acted }
    const _: () = assert!(orebit_abi::EventKind::Acted as i128 == 8);
    fn build_Spawned() -> orebit_abi::EventKind { orebit_abi::EventKind::Spawned }
    const _: () = assert!(orebit_abi::EventKind::Spawned as i128 == 9);
    fn build_Despawned() -> orebit_abi::EventKind { orebit_abi::EventKind::Despawned }
    const _: () = assert!(orebit_abi::EventKind::Despawned as i128 == 10);
    fn build_AttributeChanged() -> orebit_abi::EventKind { orebit_abi::EventKind::AttributeChanged }
    const _: () = assert!(orebit_abi::EventKind::AttributeChanged as i128 == 11);
    fn build_Teleported() -> orebit_abi::EventKind { orebit_abi::EventKind::Teleported }
    const _: () = assert!(orebit_abi::EventKind::Teleported as i128 == 12);
    fn build_TilesSet() -> orebit_abi::EventKind { orebit_abi::EventKind::TilesSet }
    const _: () = assert!(orebit_abi::EventKind::TilesSet as i128 == 13);
    fn build_Scored() -> orebit_abi::EventKind { orebit_abi::EventKind::Scored }
    const _: () = assert!(orebit_abi::EventKind::Scored as i128 == 14);
    fn build_Briefed() -> orebit_abi::EventKind { orebit_abi::EventKind::Briefed }
    const _: () = assert!(orebit_abi::EventKind::Briefed as i128 == 15);
    fn build_Joined() -> orebit_abi::EventKind { orebit_abi::EventKind::Joined }
    const _: () = assert!(orebit_abi::EventKind::Joined as i128 == 16);
    fn build_Left() -> orebit_abi::EventKind { orebit_abi::EventKind::Left }
    const _: () = assert!(orebit_abi::EventKind::Left as i128 == 17);
    fn build_Ended() -> orebit_abi::EventKind { orebit_abi::EventKind::Ended }
    const _: () = assert!(orebit_abi::EventKind::Ended as i128 == 18);
    fn build_Attacked() -> orebit_abi::EventKind { orebit_abi::EventKind::Attacked }
    const _: () = assert!(orebit_abi::EventKind::Attacked as i128 == 19);
    fn build_Healed() -> orebit_abi::EventKind { orebit_abi::EventKind::Healed }
    const _: () = assert!(orebit_abi::EventKind::Healed as i128 == 20);
    fn build_StatusSet() -> orebit_abi::EventKind { orebit_abi::EventKind::StatusSet }
    const _: () = assert!(orebit_abi::EventKind::StatusSet as i128 == 21);
    fn build_KindChanged() -> orebit_abi::EventKind { orebit_abi::EventKind::KindChanged }
    const _: () = assert!(orebit_abi::EventKind::KindChanged as i128 == 22);
    fn value_ALL() { let _: &'static [orebit_abi::EventKind] = <orebit_abi::EventKind>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::EventKind> { <orebit_abi::EventKind>::from_code(a0) }
    const fn call_name(a0: orebit_abi::EventKind) -> &'static str { <orebit_abi::EventKind>::name(a0) }
    const fn call_bit(a0: orebit_abi::EventKind) -> u32 { <orebit_abi::EventKind>::bit(a0) }
    implements!(orebit_abi::EventKind: std::clone::Clone);
    implements!(orebit_abi::EventKind: std::cmp::Eq);
    implements!(orebit_abi::EventKind: std::cmp::Ord);
    implements!(orebit_abi::EventKind: std::cmp::PartialEq);
    implements!(orebit_abi::EventKind: std::cmp::PartialOrd);
    implements!(orebit_abi::EventKind: std::fmt::Debug);
    implements!(orebit_abi::EventKind: std::fmt::Display);
    implements!(orebit_abi::EventKind: std::hash::Hash);
    implements!(orebit_abi::EventKind: std::marker::Copy);
    implements!(orebit_abi::EventKind: std::marker::Send);
    implements!(orebit_abi::EventKind: std::marker::Sync);
    implements!(orebit_abi::EventKind: std::marker::Unpin);
    implements!(orebit_abi::EventKind: std::panic::RefUnwindSafe);
    implements!(orebit_abi::EventKind: std::panic::UnwindSafe);
}
mod struct_Failure {
    use orebit_abi::Failure as _;
    same!(orebit_abi::Failure, orebit_core::abi::Failure);
    same!(orebit_abi::Failure, orebit_sdk::abi::Failure);
    #[cfg(feature = "host")] same!(orebit_abi::Failure, orebit_runtime::core::abi::Failure);
    fn field_tick(it: &orebit_abi::Failure) { let _: *const u64 = &raw const it.tick; }
    fn field_entity(it: &orebit_abi::Failure) { let _: *const orebit_abi::EntityId = &raw const it.entity; }
    fn field_node(it: &orebit_abi::Failure) { let _: *const u32 = &raw const it.node; }
    fn field_op(it: &orebit_abi::Failure) { let _: *const u8 = &raw const it.op; }
    fn field_reason(it: &orebit_abi::Failure) { let _: *const u8 = &raw const it.reason; }
    fn field_reserved(it: &orebit_abi::Failure) { let _: *const [u8; 2] = &raw const it.reserved; }
    fn build(a0: u64, a1: orebit_abi::EntityId, a2: u32, a3: u8, a4: u8, a5: [u8; 2]) -> orebit_abi::Failure { orebit_abi::Failure { tick: a0, entity: a1, node: a2, op: a3, reason: a4, reserved: a5 } }
    fn call_op<'this>(a0: &'this orebit_abi::Failure) -> std::option::Option<orebit_abi::Op> { <orebit_abi::Failure>::op(a0) }
    fn call_reason<'this>(a0: &'this orebit_abi::Failure) -> std::option::Option<orebit_abi::Reason> { <orebit_abi::Failure>::reason(a0) }
    fn call_refusal<'this>(a0: &'this orebit_abi::Failure) -> std::option::Option<orebit_abi::RefusalId> { <orebit_abi::Failure>::refusal(a0) }
    implements!(orebit_abi::Failure: bytemuck::Pod);
    implements!(orebit_abi::Failure: bytemuck::Zeroable);
    implements!(orebit_abi::Failure: std::clone::Clone);
    implements!(orebit_abi::Failure: std::cmp::Eq);
    implements!(orebit_abi::Failure: std::cmp::PartialEq);
    implements!(orebit_abi::Failure: std::default::Default);
    implements!(orebit_abi::Failure: std::fmt::Debug);
    implements!(orebit_abi::Failure: std::marker::Copy);
    implements!(orebit_abi::Failure: std::marker::Send);
    implements!(orebit_abi::Failure: std::marker::Sync);
    implements!(orebit_abi::Failure: std::marker::Unpin);
    implements!(orebit_abi::Failure: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Failure: std::panic::UnwindSafe);
}
mod struct_FunctionSpec {
    use orebit_abi::FunctionSpec as _;
    same!(orebit_abi::FunctionSpec, orebit_core::abi::FunctionSpec);
    same!(orebit_abi::FunctionSpec, orebit_sdk::abi::FunctionSpec);
    #[cfg(feature = "host")] same!(orebit_abi::FunctionSpec, orebit_runtime::core::abi::FunctionSpec);
    fn field_name(it: &orebit_abi::FunctionSpec) { let _: *const std::string::String = &raw const it.name; }
    fn field_help(it: &orebit_abi::FunctionSpec) { let _: *const std::string::String = &raw const it.help; }
    fn field_params(it: &orebit_abi::FunctionSpec) { let _: *const std::vec::Vec<(std::string::String, orebit_abi::VariantType)> = &raw const it.params; }
    fn call_new(a0: &str, a1: &str, a2: &[(&str, orebit_abi::VariantType)]) -> orebit_abi::FunctionSpec { <orebit_abi::FunctionSpec>::new(a0, a1, a2) }
    implements!(orebit_abi::FunctionSpec: std::clone::Clone);
    implements!(orebit_abi::FunctionSpec: std::cmp::Eq);
    implements!(orebit_abi::FunctionSpec: std::cmp::PartialEq);
    implements!(orebit_abi::FunctionSpec: std::default::Default);
    implements!(orebit_abi::FunctionSpec: std::fmt::Debug);
    implements!(orebit_abi::FunctionSpec: std::marker::Send);
    implements!(orebit_abi::FunctionSpec: std::marker::Sync);
    implements!(orebit_abi::FunctionSpec: std::marker::Unpin);
    implements!(orebit_abi::FunctionSpec: std::panic::RefUnwindSafe);
    implements!(orebit_abi::FunctionSpec: std::panic::UnwindSafe);
}
mod constant_IMPORT_MODULE {
    use orebit_abi::IMPORT_MODULE as _;
    same!(orebit_abi::IMPORT_MODULE, orebit_core::abi::IMPORT_MODULE);
    same!(orebit_abi::IMPORT_MODULE, orebit_sdk::abi::IMPORT_MODULE);
    #[cfg(feature = "host")] same!(orebit_abi::IMPORT_MODULE, orebit_runtime::core::abi::IMPORT_MODULE);
    const _: &'static str = orebit_abi::IMPORT_MODULE;
}
mod constant_IMPORT_MODULES {
    use orebit_abi::IMPORT_MODULES as _;
    same!(orebit_abi::IMPORT_MODULES, orebit_core::abi::IMPORT_MODULES);
    same!(orebit_abi::IMPORT_MODULES, orebit_sdk::abi::IMPORT_MODULES);
    #[cfg(feature = "host")] same!(orebit_abi::IMPORT_MODULES, orebit_runtime::core::abi::IMPORT_MODULES);
    const _: &'static [&'static str] = orebit_abi::IMPORT_MODULES;
}
mod enum_Ink {
    use orebit_abi::Ink as _;
    same!(orebit_abi::Ink, orebit_core::abi::Ink);
    same!(orebit_abi::Ink, orebit_sdk::abi::Ink);
    #[cfg(feature = "host")] same!(orebit_abi::Ink, orebit_runtime::core::abi::Ink);
    fn build_Clear() -> orebit_abi::Ink { orebit_abi::Ink::Clear }
    const _: () = assert!(orebit_abi::Ink::Clear as i128 == 0);
    fn build_Colour() -> orebit_abi::Ink { orebit_abi::Ink::Colour }
    const _: () = assert!(orebit_abi::Ink::Colour as i128 == 1);
    fn build_Dark() -> orebit_abi::Ink { orebit_abi::Ink::Dark }
    const _: () = assert!(orebit_abi::Ink::Dark as i128 == 2);
    fn build_Light() -> orebit_abi::Ink { orebit_abi::Ink::Light }
    const _: () = assert!(orebit_abi::Ink::Light as i128 == 3);
    fn exhaust(it: &orebit_abi::Ink) { match *it { orebit_abi::Ink::Clear { .. } => (), orebit_abi::Ink::Colour { .. } => (), orebit_abi::Ink::Dark { .. } => (), orebit_abi::Ink::Light { .. } => (), } }
    fn value_ALL() { let _: &'static [orebit_abi::Ink] = <orebit_abi::Ink>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Ink> { <orebit_abi::Ink>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Ink) -> &'static str { <orebit_abi::Ink>::name(a0) }
    implements!(orebit_abi::Ink: std::clone::Clone);
    implements!(orebit_abi::Ink: std::cmp::Eq);
    implements!(orebit_abi::Ink: std::cmp::Ord);
    implements!(orebit_abi::Ink: std::cmp::PartialEq);
    implements!(orebit_abi::Ink: std::cmp::PartialOrd);
    implements!(orebit_abi::Ink: std::fmt::Debug);
    implements!(orebit_abi::Ink: std::fmt::Display);
    implements!(orebit_abi::Ink: std::hash::Hash);
    implements!(orebit_abi::Ink: std::marker::Copy);
    implements!(orebit_abi::Ink: std::marker::Send);
    implements!(orebit_abi::Ink: std::marker::Sync);
    implements!(orebit_abi::Ink: std::marker::Unpin);
    implements!(orebit_abi::Ink: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Ink: std::panic::UnwindSafe);
}
mod struct_Kind {
    use orebit_abi::Kind as _;
    same!(orebit_abi::Kind, orebit_core::abi::Kind);
    same!(orebit_abi::Kind, orebit_sdk::abi::Kind);
    same!(orebit_abi::Kind, orebit_sdk::level::Kind);
    #[cfg(feature = "host")] same!(orebit_abi::Kind, orebit_runtime::core::abi::Kind);
    fn field_name(it: &orebit_abi::Kind) { let _: *const std::string::String = &raw const it.name; }
    fn field_appearance(it: &orebit_abi::Kind) { let _: *const orebit_abi::Appearance = &raw const it.appearance; }
    fn field_look(it: &orebit_abi::Kind) { let _: *const char = &raw const it.look; }
    fn field_health(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.health; }
    fn field_points(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.points; }
    fn field_cargo(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.cargo; }
    fn field_solid(it: &orebit_abi::Kind) { let _: *const bool = &raw const it.solid; }
    fn field_sees(it: &orebit_abi::Kind) { let _: *const bool = &raw const it.sees; }
    fn field_unit(it: &orebit_abi::Kind) { let _: *const bool = &raw const it.unit; }
    fn field_banks(it: &orebit_abi::Kind) { let _: *const bool = &raw const it.banks; }
    fn field_actions(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.actions; }
    fn field_builds(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.builds; }
    fn field_verbs(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.verbs; }
    fn field_cost(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.cost; }
    fn field_cost_step(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.cost_step; }
    fn field_spacing(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.spacing; }
    fn field_damage(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.damage; }
    fn field_range(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.range; }
    fn field_aura(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.aura; }
    fn field_dig(it: &orebit_abi::Kind) { let _: *const u32 = &raw const it.dig; }
    fn call_abilities<'this>(a0: &'this orebit_abi::Kind) -> orebit_abi::Abilities { <orebit_abi::Kind>::abilities(a0) }
    fn call_new(a0: &str, a1: char) -> orebit_abi::Kind { <orebit_abi::Kind>::new(a0, a1) }
    fn call_allow<'this>(a0: &'this mut orebit_abi::Kind, a1: &[orebit_abi::Op]) { <orebit_abi::Kind>::allow(a0, a1) }
    fn call_allow_building<'this>(a0: &'this mut orebit_abi::Kind, a1: orebit_abi::KindId) { <orebit_abi::Kind>::allow_building(a0, a1) }
    fn call_allow_verb<'this>(a0: &'this mut orebit_abi::Kind, a1: orebit_abi::VerbId) { <orebit_abi::Kind>::allow_verb(a0, a1) }
    fn call_can<'this>(a0: &'this orebit_abi::Kind, a1: orebit_abi::Op) -> bool { <orebit_abi::Kind>::can(a0, a1) }
    fn call_can_build<'this>(a0: &'this orebit_abi::Kind, a1: orebit_abi::KindId) -> bool { <orebit_abi::Kind>::can_build(a0, a1) }
    fn call_can_use<'this>(a0: &'this orebit_abi::Kind, a1: orebit_abi::VerbId) -> bool { <orebit_abi::Kind>::can_use(a0, a1) }
    fn call_price<'this>(a0: &'this orebit_abi::Kind, a1: u32) -> i64 { <orebit_abi::Kind>::price(a0, a1) }
    implements!(orebit_abi::Kind: std::clone::Clone);
    implements!(orebit_abi::Kind: std::cmp::Eq);
    implements!(orebit_abi::Kind: std::cmp::PartialEq);
    implements!(orebit_abi::Kind: std::default::Default);
    implements!(orebit_abi::Kind: std::fmt::Debug);
    implements!(orebit_abi::Kind: std::marker::Send);
    implements!(orebit_abi::Kind: std::marker::Sync);
    implements!(orebit_abi::Kind: std::marker::Unpin);
    implements!(orebit_abi::Kind: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Kind: std::panic::UnwindSafe);
}
mod struct_KindId {
    use orebit_abi::KindId as _;
    same!(orebit_abi::KindId, orebit_core::abi::KindId);
    same!(orebit_abi::KindId, orebit_sdk::abi::KindId);
    same!(orebit_abi::KindId, orebit_sdk::level::KindId);
    same!(orebit_abi::KindId, orebit_sdk::prelude::KindId);
    #[cfg(feature = "host")] same!(orebit_abi::KindId, orebit_runtime::core::abi::KindId);
    fn field_0(it: &orebit_abi::KindId) { let _: *const u8 = &raw const it.0; }
    fn build(a0: u8) -> orebit_abi::KindId { orebit_abi::KindId(a0) }
    implements!(orebit_abi::KindId: bytemuck::Pod);
    implements!(orebit_abi::KindId: bytemuck::Zeroable);
    implements!(orebit_abi::KindId: std::clone::Clone);
    implements!(orebit_abi::KindId: std::cmp::Eq);
    implements!(orebit_abi::KindId: std::cmp::Ord);
    implements!(orebit_abi::KindId: std::cmp::PartialEq);
    implements!(orebit_abi::KindId: std::cmp::PartialOrd);
    implements!(orebit_abi::KindId: std::default::Default);
    implements!(orebit_abi::KindId: std::fmt::Debug);
    implements!(orebit_abi::KindId: std::hash::Hash);
    implements!(orebit_abi::KindId: std::marker::Copy);
    implements!(orebit_abi::KindId: std::marker::Send);
    implements!(orebit_abi::KindId: std::marker::Sync);
    implements!(orebit_abi::KindId: std::marker::Unpin);
    implements!(orebit_abi::KindId: std::panic::RefUnwindSafe);
    implements!(orebit_abi::KindId: std::panic::UnwindSafe);
}
mod struct_LevelSpec {
    use orebit_abi::LevelSpec as _;
    same!(orebit_abi::LevelSpec, orebit_core::abi::LevelSpec);
    same!(orebit_abi::LevelSpec, orebit_sdk::abi::LevelSpec);
    #[cfg(feature = "host")] same!(orebit_abi::LevelSpec, orebit_runtime::core::abi::LevelSpec);
    fn field_name(it: &orebit_abi::LevelSpec) { let _: *const std::string::String = &raw const it.name; }
    fn field_summary(it: &orebit_abi::LevelSpec) { let _: *const std::string::String = &raw const it.summary; }
    fn field_min_players(it: &orebit_abi::LevelSpec) { let _: *const u16 = &raw const it.min_players; }
    fn field_max_players(it: &orebit_abi::LevelSpec) { let _: *const u16 = &raw const it.max_players; }
    fn field_settings(it: &orebit_abi::LevelSpec) { let _: *const std::vec::Vec<orebit_abi::SettingSpec> = &raw const it.settings; }
    fn field_functions(it: &orebit_abi::LevelSpec) { let _: *const std::vec::Vec<orebit_abi::FunctionSpec> = &raw const it.functions; }
    fn field_takes_map(it: &orebit_abi::LevelSpec) { let _: *const bool = &raw const it.takes_map; }
    fn field_demo_bots(it: &orebit_abi::LevelSpec) { let _: *const std::vec::Vec<std::string::String> = &raw const it.demo_bots; }
    fn call_new(a0: &str, a1: &str, a2: std::ops::RangeInclusive<u16>) -> orebit_abi::LevelSpec { <orebit_abi::LevelSpec>::new(a0, a1, a2) }
    fn call_encode_pack(a0: std::vec::Vec<orebit_abi::LevelSpec>) -> std::vec::Vec<u8> { <orebit_abi::LevelSpec>::encode_pack(a0) }
    fn call_decode_pack(a0: &[u8]) -> std::result::Result<std::vec::Vec<orebit_abi::LevelSpec>, orebit_abi::Malformed> { <orebit_abi::LevelSpec>::decode_pack(a0) }
    implements!(orebit_abi::LevelSpec: std::clone::Clone);
    implements!(orebit_abi::LevelSpec: std::cmp::Eq);
    implements!(orebit_abi::LevelSpec: std::cmp::PartialEq);
    implements!(orebit_abi::LevelSpec: std::default::Default);
    implements!(orebit_abi::LevelSpec: std::fmt::Debug);
    implements!(orebit_abi::LevelSpec: std::marker::Send);
    implements!(orebit_abi::LevelSpec: std::marker::Sync);
    implements!(orebit_abi::LevelSpec: std::marker::Unpin);
    implements!(orebit_abi::LevelSpec: std::panic::RefUnwindSafe);
    implements!(orebit_abi::LevelSpec: std::panic::UnwindSafe);
}
mod struct_Malformed {
    use orebit_abi::Malformed as _;
    same!(orebit_abi::Malformed, orebit_core::abi::Malformed);
    same!(orebit_abi::Malformed, orebit_sdk::abi::Malformed);
    #[cfg(feature = "host")] same!(orebit_abi::Malformed, orebit_runtime::core::abi::Malformed);
    fn build() -> orebit_abi::Malformed { orebit_abi::Malformed }
    implements!(orebit_abi::Malformed: std::clone::Clone);
    implements!(orebit_abi::Malformed: std::cmp::Eq);
    implements!(orebit_abi::Malformed: std::cmp::PartialEq);
    implements!(orebit_abi::Malformed: std::error::Error);
    implements!(orebit_abi::Malformed: std::fmt::Debug);
    implements!(orebit_abi::Malformed: std::fmt::Display);
    implements!(orebit_abi::Malformed: std::marker::Copy);
    implements!(orebit_abi::Malformed: std::marker::Send);
    implements!(orebit_abi::Malformed: std::marker::Sync);
    implements!(orebit_abi::Malformed: std::marker::Unpin);
    implements!(orebit_abi::Malformed: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Malformed: std::panic::UnwindSafe);
}
mod struct_Node {
    use orebit_abi::Node as _;
    same!(orebit_abi::Node, orebit_core::abi::Node);
    same!(orebit_abi::Node, orebit_sdk::abi::Node);
    same!(orebit_abi::Node, orebit_sdk::level::Node);
    #[cfg(feature = "host")] same!(orebit_abi::Node, orebit_runtime::core::abi::Node);
    fn field_op(it: &orebit_abi::Node) { let _: *const u8 = &raw const it.op; }
    fn field_mode(it: &orebit_abi::Node) { let _: *const u8 = &raw const it.mode; }
    fn field_index(it: &orebit_abi::Node) { let _: *const u16 = &raw const it.index; }
    fn field_value(it: &orebit_abi::Node) { let _: *const i32 = &raw const it.value; }
    fn field_entity(it: &orebit_abi::Node) { let _: *const orebit_abi::EntityId = &raw const it.entity; }
    fn field_target(it: &orebit_abi::Node) { let _: *const u64 = &raw const it.target; }
    fn field_at(it: &orebit_abi::Node) { let _: *const orebit_abi::Pos = &raw const it.at; }
    fn field_size(it: &orebit_abi::Node) { let _: *const orebit_abi::Pos = &raw const it.size; }
    fn build(a0: u8, a1: u8, a2: u16, a3: i32, a4: orebit_abi::EntityId, a5: u64, a6: orebit_abi::Pos, a7: orebit_abi::Pos) -> orebit_abi::Node { orebit_abi::Node { op: a0, mode: a1, index: a2, value: a3, entity: a4, target: a5, at: a6, size: a7 } }
    fn value_BYTES() { let _: usize = <orebit_abi::Node>::BYTES; }
    fn call_new(a0: orebit_abi::Op) -> orebit_abi::Node { <orebit_abi::Node>::new(a0) }
    fn call_op<'this>(a0: &'this orebit_abi::Node) -> std::option::Option<orebit_abi::Op> { <orebit_abi::Node>::op(a0) }
    fn call_dir<'this>(a0: &'this orebit_abi::Node) -> std::option::Option<orebit_abi::Dir> { <orebit_abi::Node>::dir(a0) }
    fn call_go(a0: orebit_abi::EntityId, a1: orebit_abi::Dir) -> orebit_abi::Node { <orebit_abi::Node>::go(a0, a1) }
    fn call_swap(a0: orebit_abi::EntityId, a1: orebit_abi::Dir) -> orebit_abi::Node { <orebit_abi::Node>::swap(a0, a1) }
    fn call_mine(a0: orebit_abi::EntityId, a1: std::option::Option<orebit_abi::Dir>) -> orebit_abi::Node { <orebit_abi::Node>::mine(a0, a1) }
    fn call_transfer(a0: orebit_abi::EntityId, a1: orebit_abi::EntityId, a2: u32) -> orebit_abi::Node { <orebit_abi::Node>::transfer(a0, a1, a2) }
    fn call_attack(a0: orebit_abi::EntityId, a1: orebit_abi::EntityId) -> orebit_abi::Node { <orebit_abi::Node>::attack(a0, a1) }
    fn call_build(a0: orebit_abi::EntityId, a1: orebit_abi::KindId, a2: std::option::Option<orebit_abi::Dir>) -> orebit_abi::Node { <orebit_abi::Node>::build(a0, a1, a2) }
    fn call_act(a0: orebit_abi::EntityId, a1: orebit_abi::VerbId, a2: orebit_abi::EntityId, a3: std::option::Option<orebit_abi::Dir>, a4: i32) -> orebit_abi::Node { <orebit_abi::Node>::act(a0, a1, a2, a3, a4) }
    fn call_aim(a0: orebit_abi::EntityId, a1: orebit_abi::VerbId, a2: orebit_abi::Pos, a3: i32) -> orebit_abi::Node { <orebit_abi::Node>::aim(a0, a1, a2, a3) }
    fn call_spawn(a0: orebit_abi::KindId, a1: orebit_abi::Seat, a2: orebit_abi::Pos, a3: u8, a4: i32) -> orebit_abi::Node { <orebit_abi::Node>::spawn(a0, a1, a2, a3, a4) }
    fn call_despawn(a0: orebit_abi::EntityId) -> orebit_abi::Node { <orebit_abi::Node>::despawn(a0) }
    fn call_set_attribute(a0: orebit_abi::EntityId, a1: orebit_abi::Attribute, a2: i32, a3: orebit_abi::EntityId) -> orebit_abi::Node { <orebit_abi::Node>::set_attribute(a0, a1, a2, a3) }
    fn call_teleport(a0: orebit_abi::EntityId, a1: orebit_abi::Pos) -> orebit_abi::Node { <orebit_abi::Node>::teleport(a0, a1) }
    fn call_score(a0: orebit_abi::Seat, a1: i32) -> orebit_abi::Node { <orebit_abi::Node>::score(a0, a1) }
    fn call_grant(a0: orebit_abi::Seat, a1: i32) -> orebit_abi::Node { <orebit_abi::Node>::grant(a0, a1) }
    fn call_hurt(a0: orebit_abi::EntityId, a1: u32, a2: orebit_abi::EntityId) -> orebit_abi::Node { <orebit_abi::Node>::hurt(a0, a1, a2) }
    fn call_heal(a0: orebit_abi::EntityId, a1: u32, a2: orebit_abi::EntityId) -> orebit_abi::Node { <orebit_abi::Node>::heal(a0, a1, a2) }
    fn call_set_status(a0: orebit_abi::EntityId, a1: orebit_abi::StatusId, a2: std::option::Option<u32>) -> orebit_abi::Node { <orebit_abi::Node>::set_status(a0, a1, a2) }
    fn call_set_kind(a0: orebit_abi::EntityId, a1: orebit_abi::KindId) -> orebit_abi::Node { <orebit_abi::Node>::set_kind(a0, a1) }
    fn call_set_value(a0: orebit_abi::Seat, a1: orebit_abi::ValueId, a2: i64) -> orebit_abi::Node { <orebit_abi::Node>::set_value(a0, a1, a2) }
    fn call_refuse(a0: u32, a1: orebit_abi::RefusalId) -> orebit_abi::Node { <orebit_abi::Node>::refuse(a0, a1) }
    fn call_select(a0: orebit_abi::EntityId) -> orebit_abi::Node { <orebit_abi::Node>::select(a0) }
    fn call_follow(a0: orebit_abi::EntityId) -> orebit_abi::Node { <orebit_abi::Node>::follow(a0) }
    fn call_step(a0: u32) -> orebit_abi::Node { <orebit_abi::Node>::step(a0) }
    fn call_rate(a0: u32) -> orebit_abi::Node { <orebit_abi::Node>::rate(a0) }
    implements!(orebit_abi::Node: bytemuck::Pod);
    implements!(orebit_abi::Node: bytemuck::Zeroable);
    implements!(orebit_abi::Node: std::clone::Clone);
    implements!(orebit_abi::Node: std::cmp::Eq);
    implements!(orebit_abi::Node: std::cmp::PartialEq);
    implements!(orebit_abi::Node: std::default::Default);
    implements!(orebit_abi::Node: std::fmt::Debug);
    implements!(orebit_abi::Node: std::marker::Copy);
    implements!(orebit_abi::Node: std::marker::Send);
    implements!(orebit_abi::Node: std::marker::Sync);
    implements!(orebit_abi::Node: std::marker::Unpin);
    implements!(orebit_abi::Node: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Node: std::panic::UnwindSafe);
    implements!(orebit_abi::Command: std::convert::From<orebit_abi::Node>);
}
mod struct_Observation {
    use orebit_abi::Observation as _;
    same!(orebit_abi::Observation, orebit_core::abi::Observation);
    same!(orebit_abi::Observation, orebit_sdk::abi::Observation);
    #[cfg(feature = "host")] same!(orebit_abi::Observation, orebit_runtime::core::abi::Observation);
    fn field_header<'a>(it: &orebit_abi::Observation<'a>) { let _: *const &'a orebit_abi::ObservationHeader = &raw const it.header; }
    fn field_players<'a>(it: &orebit_abi::Observation<'a>) { let _: *const &'a [orebit_abi::PlayerRecord] = &raw const it.players; }
    fn field_entities<'a>(it: &orebit_abi::Observation<'a>) { let _: *const &'a [orebit_abi::EntityRecord] = &raw const it.entities; }
    fn field_events<'a>(it: &orebit_abi::Observation<'a>) { let _: *const &'a [orebit_abi::Event] = &raw const it.events; }
    fn field_failures<'a>(it: &orebit_abi::Observation<'a>) { let _: *const &'a [orebit_abi::Failure] = &raw const it.failures; }
    fn field_tiles<'a>(it: &orebit_abi::Observation<'a>) { let _: *const &'a [orebit_abi::TileRecord] = &raw const it.tiles; }
    fn field_statuses<'a>(it: &orebit_abi::Observation<'a>) { let _: *const &'a [orebit_abi::StatusRecord] = &raw const it.statuses; }
    fn field_values<'a>(it: &orebit_abi::Observation<'a>) { let _: *const &'a [orebit_abi::ValueRecord] = &raw const it.values; }
    fn call_parse<'a>(a0: &'a [u8]) -> std::result::Result<orebit_abi::Observation<'a>, orebit_abi::Malformed> { <orebit_abi::Observation<'a>>::parse(a0) }
    fn call_statuses_of<'this, 'a>(a0: &'this orebit_abi::Observation<'a>, a1: orebit_abi::EntityId) -> &'a [orebit_abi::StatusRecord] { <orebit_abi::Observation<'a>>::statuses_of(a0, a1) }
    fn call_value<'this, 'a>(a0: &'this orebit_abi::Observation<'a>, a1: orebit_abi::Seat, a2: orebit_abi::ValueId) -> i64 { <orebit_abi::Observation<'a>>::value(a0, a1, a2) }
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::clone::Clone {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::cmp::Eq {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::cmp::PartialEq {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::fmt::Debug {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::marker::Copy {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::marker::Send {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::marker::Sync {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::panic::RefUnwindSafe {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Observation<'a>: std::panic::UnwindSafe {} fn has<'a>() { need::<'a>() } };
}
mod struct_ObservationHeader {
    use orebit_abi::ObservationHeader as _;
    same!(orebit_abi::ObservationHeader, orebit_core::abi::ObservationHeader);
    same!(orebit_abi::ObservationHeader, orebit_sdk::abi::ObservationHeader);
    #[cfg(feature = "host")] same!(orebit_abi::ObservationHeader, orebit_runtime::core::abi::ObservationHeader);
    fn field_tick(it: &orebit_abi::ObservationHeader) { let _: *const u64 = &raw const it.tick; }
    fn field_budget(it: &orebit_abi::ObservationHeader) { let _: *const u64 = &raw const it.budget; }
    fn field_seat(it: &orebit_abi::ObservationHeader) { let _: *const orebit_abi::Seat = &raw const it.seat; }
    fn field_flags(it: &orebit_abi::ObservationHeader) { let _: *const u16 = &raw const it.flags; }
    fn field_queued(it: &orebit_abi::ObservationHeader) { let _: *const u32 = &raw const it.queued; }
    fn field_players(it: &orebit_abi::ObservationHeader) { let _: *const u32 = &raw const it.players; }
    fn field_entities(it: &orebit_abi::ObservationHeader) { let _: *const u32 = &raw const it.entities; }
    fn field_events(it: &orebit_abi::ObservationHeader) { let _: *const u32 = &raw const it.events; }
    fn field_failures(it: &orebit_abi::ObservationHeader) { let _: *const u32 = &raw const it.failures; }
    fn field_tiles(it: &orebit_abi::ObservationHeader) { let _: *const u32 = &raw const it.tiles; }
    fn field_own(it: &orebit_abi::ObservationHeader) { let _: *const u32 = &raw const it.own; }
    fn build(a0: u64, a1: u64, a2: orebit_abi::Seat, a3: u16, a4: u32, a5: u32, a6: u32, a7: u32, a8: u32, a9: u32, a10: u32) -> orebit_abi::ObservationHeader { orebit_abi::ObservationHeader { tick: a0, budget: a1, seat: a2, flags: a3, queued: a4, players: a5, entities: a6, events: a7, failures: a8, tiles: a9, own: a10 } }
    fn value_FULL() { let _: u16 = <orebit_abi::ObservationHeader>::FULL; }
    fn value_TIME_UP() { let _: u16 = <orebit_abi::ObservationHeader>::TIME_UP; }
    fn value_ENDED() { let _: u16 = <orebit_abi::ObservationHeader>::ENDED; }
    fn value_HAS_TAIL() { let _: u16 = <orebit_abi::ObservationHeader>::HAS_TAIL; }
    implements!(orebit_abi::ObservationHeader: bytemuck::Pod);
    implements!(orebit_abi::ObservationHeader: bytemuck::Zeroable);
    implements!(orebit_abi::ObservationHeader: std::clone::Clone);
    implements!(orebit_abi::ObservationHeader: std::cmp::Eq);
    implements!(orebit_abi::ObservationHeader: std::cmp::PartialEq);
    implements!(orebit_abi::ObservationHeader: std::default::Default);
    implements!(orebit_abi::ObservationHeader: std::fmt::Debug);
    implements!(orebit_abi::ObservationHeader: std::marker::Copy);
    implements!(orebit_abi::ObservationHeader: std::marker::Send);
    implements!(orebit_abi::ObservationHeader: std::marker::Sync);
    implements!(orebit_abi::ObservationHeader: std::marker::Unpin);
    implements!(orebit_abi::ObservationHeader: std::panic::RefUnwindSafe);
    implements!(orebit_abi::ObservationHeader: std::panic::UnwindSafe);
}
mod struct_ObservationTail {
    use orebit_abi::ObservationTail as _;
    same!(orebit_abi::ObservationTail, orebit_core::abi::ObservationTail);
    same!(orebit_abi::ObservationTail, orebit_sdk::abi::ObservationTail);
    #[cfg(feature = "host")] same!(orebit_abi::ObservationTail, orebit_runtime::core::abi::ObservationTail);
    fn field_statuses(it: &orebit_abi::ObservationTail) { let _: *const u32 = &raw const it.statuses; }
    fn field_values(it: &orebit_abi::ObservationTail) { let _: *const u32 = &raw const it.values; }
    fn build(a0: u32, a1: u32) -> orebit_abi::ObservationTail { orebit_abi::ObservationTail { statuses: a0, values: a1 } }
    implements!(orebit_abi::ObservationTail: bytemuck::Pod);
    implements!(orebit_abi::ObservationTail: bytemuck::Zeroable);
    implements!(orebit_abi::ObservationTail: std::clone::Clone);
    implements!(orebit_abi::ObservationTail: std::cmp::Eq);
    implements!(orebit_abi::ObservationTail: std::cmp::PartialEq);
    implements!(orebit_abi::ObservationTail: std::default::Default);
    implements!(orebit_abi::ObservationTail: std::fmt::Debug);
    implements!(orebit_abi::ObservationTail: std::marker::Copy);
    implements!(orebit_abi::ObservationTail: std::marker::Send);
    implements!(orebit_abi::ObservationTail: std::marker::Sync);
    implements!(orebit_abi::ObservationTail: std::marker::Unpin);
    implements!(orebit_abi::ObservationTail: std::panic::RefUnwindSafe);
    implements!(orebit_abi::ObservationTail: std::panic::UnwindSafe);
}
mod enum_Op {
    use orebit_abi::Op as _;
    same!(orebit_abi::Op, orebit_core::abi::Op);
    same!(orebit_abi::Op, orebit_sdk::abi::Op);
    same!(orebit_abi::Op, orebit_sdk::level::Op);
    #[cfg(feature = "host")] same!(orebit_abi::Op, orebit_runtime::core::abi::Op);
    fn build_Move() -> orebit_abi::Op { orebit_abi::Op::Move }
    const _: () = assert!(orebit_abi::Op::Move as i128 == 1);
    fn build_Swap() -> orebit_abi::Op { orebit_abi::Op::Swap }
    const _: () = assert!(orebit_abi::Op::Swap as i128 == 2);
    fn build_Mine() -> orebit_abi::Op { orebit_abi::Op::Mine }
    const _: () = assert!(orebit_abi::Op::Mine as i128 == 3);
    fn build_Transfer() -> orebit_abi::Op { orebit_abi::Op::Transfer }
    const _: () = assert!(orebit_abi::Op::Transfer as i128 == 4);
    fn build_Attack() -> orebit_abi::Op { orebit_abi::Op::Attack }
    const _: () = assert!(orebit_abi::Op::Attack as i128 == 5);
    fn build_Build() -> orebit_abi::Op { orebit_abi::Op::Build }
    const _: () = assert!(orebit_abi::Op::Build as i128 == 6);
    fn build_Act() -> orebit_abi::Op { orebit_abi::Op::Act }
    const _: () = assert!(orebit_abi::Op::Act as i128 == 7);
    fn build_Aim() -> orebit_abi::Op { orebit_abi::Op::Aim }
    const _: () = assert!(orebit_abi::Op::Aim as i128 == 8);
    fn build_SetTiles() -> orebit_abi::Op { orebit_abi::Op::SetTiles }
    const _: () = assert!(orebit_abi::Op::SetTiles as i128 == 16);
    fn build_Spawn() -> orebit_abi::Op { orebit_abi::Op::Spawn }
    const _: () = assert!(orebit_abi::Op::Spawn as i128 == 17);
    fn build_Despawn() -> orebit_abi::Op { orebit_abi::Op::Despawn }
    const _: () = assert!(orebit_abi::Op::Despawn as i128 == 18);
    fn build_SetAttribute() -> orebit_abi::Op { orebit_abi::Op::SetAttribute }
    const _: () = assert!(orebit_abi::Op::SetAttribute as i128 == 19);
    fn build_Name() -> orebit_abi::Op { orebit_abi::Op::Name }
    const _: () = assert!(orebit_abi::Op::Name as i128 == 20);
    fn build_Teleport() -> orebit_abi::Op { orebit_abi::Op::Teleport }
    const _: () = assert!(orebit_abi::Op::Teleport as i128 == 21);
    fn build_Score() -> orebit_abi::Op { orebit_abi::Op::Score }
    const _: () = assert!(orebit_abi::Op::Score as i128 == 22);
    fn build_Briefing() -> orebit_abi::Op { orebit_abi::Op::Briefing }
    const _: () = assert!(orebit_abi::Op::Briefing as i128 == 23);
    fn build_End() -> orebit_abi::Op { orebit_abi::Op::End }
    const _: () = assert!(orebit_abi::Op::End as i128 == 24);
    fn build_Hurt() -> orebit_abi::Op { orebit_abi::Op::Hurt }
    const _: () = assert!(orebit_abi::Op::Hurt as i128 == 25);
    fn build_Heal() -> orebit_abi::Op { orebit_abi::Op::Heal }
    const _: () = assert!(orebit_abi::Op::Heal as i128 == 26);
    fn build_SetStatus() -> orebit_abi::Op { orebit_abi::Op::SetStatus }
    const _: () = assert!(orebit_abi::Op::SetStatus as i128 == 27);
    fn build_SetKind() -> orebit_abi::Op { orebit_abi::Op::SetKind }
    const _: () = assert!(orebit_abi::Op::SetKind as i128 == 28);
    fn build_SetValue() -> orebit_abi::Op { orebit_abi::Op::SetValue }
    const _: () = assert!(orebit_abi::Op::SetValue as i128 == 29);
    fn build_Refuse() -> orebit_abi::Op { orebit_abi::Op::Refuse }
    const _: () = assert!(orebit_abi::Op::Refuse as i128 == 30);
    fn build_Echo() -> orebit_abi::Op { orebit_abi::Op::Echo }
    const _: () = assert!(orebit_abi::Op::Echo as i128 == 32);
    fn build_Select() -> orebit_abi::Op { orebit_abi::Op::Select }
    const _: () = assert!(orebit_abi::Op::Select as i128 == 33);
    fn build_Follow() -> orebit_abi::Op { orebit_abi::Op::Follow }
    const _: () = assert!(orebit_abi::Op::Follow as i128 == 34);
    fn build_Cue() -> orebit_abi::Op { orebit_abi::Op::Cue }
    const _: () = assert!(orebit_abi::Op::Cue as i128 == 35);
    fn build_Pause() -> orebit_abi::Op { orebit_abi::Op::Pause }
    const _: () = assert!(orebit_abi::Op::Pause as i128 == 40);
    fn build_Resume() -> orebit_abi::Op { orebit_abi::Op::Resume }
    const _: () = assert!(orebit_abi::Op::Resume as i128 == 41);
    fn build_Step() -> orebit_abi::Op { orebit_abi::Op::Step }
    const _: () = assert!(orebit_abi::Op::Step as i128 == 42);
    fn build_Rate() -> orebit_abi::Op { orebit_abi::Op::Rate }
    const _: () = assert!(orebit_abi::Op::Rate as i128 == 43);
    fn build_Bundle() -> orebit_abi::Op { orebit_abi::Op::Bundle }
    const _: () = assert!(orebit_abi::Op::Bundle as i128 == 48);
    fn build_Atomic() -> orebit_abi::Op { orebit_abi::Op::Atomic }
    const _: () = assert!(orebit_abi::Op::Atomic as i128 == 49);
    fn build_Branch() -> orebit_abi::Op { orebit_abi::Op::Branch }
    const _: () = assert!(orebit_abi::Op::Branch as i128 == 50);
    fn build_Repeat() -> orebit_abi::Op { orebit_abi::Op::Repeat }
    const _: () = assert!(orebit_abi::Op::Repeat as i128 == 51);
    fn value_ALL() { let _: &'static [orebit_abi::Op] = <orebit_abi::Op>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Op> { <orebit_abi::Op>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Op) -> &'static str { <orebit_abi::Op>::name(a0) }
    implements!(orebit_abi::Op: std::clone::Clone);
    implements!(orebit_abi::Op: std::cmp::Eq);
    implements!(orebit_abi::Op: std::cmp::Ord);
    implements!(orebit_abi::Op: std::cmp::PartialEq);
    implements!(orebit_abi::Op: std::cmp::PartialOrd);
    implements!(orebit_abi::Op: std::fmt::Debug);
    implements!(orebit_abi::Op: std::fmt::Display);
    implements!(orebit_abi::Op: std::hash::Hash);
    implements!(orebit_abi::Op: std::marker::Copy);
    implements!(orebit_abi::Op: std::marker::Send);
    implements!(orebit_abi::Op: std::marker::Sync);
    implements!(orebit_abi::Op: std::marker::Unpin);
    implements!(orebit_abi::Op: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Op: std::panic::UnwindSafe);
}
mod struct_PlayerRecord {
    use orebit_abi::PlayerRecord as _;
    same!(orebit_abi::PlayerRecord, orebit_core::abi::PlayerRecord);
    same!(orebit_abi::PlayerRecord, orebit_sdk::abi::PlayerRecord);
    #[cfg(feature = "host")] same!(orebit_abi::PlayerRecord, orebit_runtime::core::abi::PlayerRecord);
    fn field_score(it: &orebit_abi::PlayerRecord) { let _: *const i64 = &raw const it.score; }
    fn field_bank(it: &orebit_abi::PlayerRecord) { let _: *const i64 = &raw const it.bank; }
    fn field_seat(it: &orebit_abi::PlayerRecord) { let _: *const orebit_abi::Seat = &raw const it.seat; }
    fn field_present(it: &orebit_abi::PlayerRecord) { let _: *const u8 = &raw const it.present; }
    fn field_reserved(it: &orebit_abi::PlayerRecord) { let _: *const [u8; 5] = &raw const it.reserved; }
    fn build(a0: i64, a1: i64, a2: orebit_abi::Seat, a3: u8, a4: [u8; 5]) -> orebit_abi::PlayerRecord { orebit_abi::PlayerRecord { score: a0, bank: a1, seat: a2, present: a3, reserved: a4 } }
    implements!(orebit_abi::PlayerRecord: bytemuck::Pod);
    implements!(orebit_abi::PlayerRecord: bytemuck::Zeroable);
    implements!(orebit_abi::PlayerRecord: std::clone::Clone);
    implements!(orebit_abi::PlayerRecord: std::cmp::Eq);
    implements!(orebit_abi::PlayerRecord: std::cmp::PartialEq);
    implements!(orebit_abi::PlayerRecord: std::default::Default);
    implements!(orebit_abi::PlayerRecord: std::fmt::Debug);
    implements!(orebit_abi::PlayerRecord: std::marker::Copy);
    implements!(orebit_abi::PlayerRecord: std::marker::Send);
    implements!(orebit_abi::PlayerRecord: std::marker::Sync);
    implements!(orebit_abi::PlayerRecord: std::marker::Unpin);
    implements!(orebit_abi::PlayerRecord: std::panic::RefUnwindSafe);
    implements!(orebit_abi::PlayerRecord: std::panic::UnwindSafe);
}
mod struct_Pos {
    use orebit_abi::Pos as _;
    same!(orebit_abi::Pos, orebit_core::abi::Pos);
    same!(orebit_abi::Pos, orebit_sdk::abi::Pos);
    #[cfg(feature = "host")] same!(orebit_abi::Pos, orebit_runtime::core::abi::Pos);
    fn field_x(it: &orebit_abi::Pos) { let _: *const i16 = &raw const it.x; }
    fn field_y(it: &orebit_abi::Pos) { let _: *const i16 = &raw const it.y; }
    fn build(a0: i16, a1: i16) -> orebit_abi::Pos { orebit_abi::Pos { x: a0, y: a1 } }
    fn call_new(a0: i32, a1: i32) -> orebit_abi::Pos { <orebit_abi::Pos>::new(a0, a1) }
    const fn call_xy(a0: orebit_abi::Pos) -> (i32, i32) { <orebit_abi::Pos>::xy(a0) }
    const fn call_distance(a0: orebit_abi::Pos, a1: orebit_abi::Pos) -> u32 { <orebit_abi::Pos>::distance(a0, a1) }
    const fn call_step(a0: orebit_abi::Pos, a1: orebit_abi::Dir) -> orebit_abi::Pos { <orebit_abi::Pos>::step(a0, a1) }
    implements!(orebit_abi::Pos: bytemuck::Pod);
    implements!(orebit_abi::Pos: bytemuck::Zeroable);
    implements!(orebit_abi::Pos: std::clone::Clone);
    implements!(orebit_abi::Pos: std::cmp::Eq);
    implements!(orebit_abi::Pos: std::cmp::Ord);
    implements!(orebit_abi::Pos: std::cmp::PartialEq);
    implements!(orebit_abi::Pos: std::cmp::PartialOrd);
    implements!(orebit_abi::Pos: std::default::Default);
    implements!(orebit_abi::Pos: std::fmt::Debug);
    implements!(orebit_abi::Pos: std::fmt::Display);
    implements!(orebit_abi::Pos: std::hash::Hash);
    implements!(orebit_abi::Pos: std::marker::Copy);
    implements!(orebit_abi::Pos: std::marker::Send);
    implements!(orebit_abi::Pos: std::marker::Sync);
    implements!(orebit_abi::Pos: std::marker::Unpin);
    implements!(orebit_abi::Pos: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Pos: std::panic::UnwindSafe);
}
mod struct_Printable {
    use orebit_abi::Printable as _;
    same!(orebit_abi::Printable, orebit_core::abi::Printable);
    same!(orebit_abi::Printable, orebit_sdk::abi::Printable);
    #[cfg(feature = "host")] same!(orebit_abi::Printable, orebit_runtime::core::abi::Printable);
    fn field_0<'a>(it: &orebit_abi::Printable<'a>) { let _: *const &'a str = &raw const it.0; }
    fn build<'a>(a0: &'a str) -> orebit_abi::Printable<'a> { orebit_abi::Printable(a0) }
    const _: () = { fn need<'a>() where orebit_abi::Printable<'a>: std::clone::Clone {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Printable<'a>: std::fmt::Debug {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Printable<'a>: std::marker::Copy {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Printable<'a>: std::marker::Send {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Printable<'a>: std::marker::Sync {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Printable<'a>: std::marker::Unpin {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Printable<'a>: std::panic::RefUnwindSafe {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'a>() where orebit_abi::Printable<'a>: std::panic::UnwindSafe {} fn has<'a>() { need::<'a>() } };
    const _: () = { fn need<'any>() where orebit_abi::Printable<'any>: std::fmt::Display {} fn has<'any>() { need::<'any>() } };
}
mod struct_Query {
    use orebit_abi::Query as _;
    same!(orebit_abi::Query, orebit_core::abi::Query);
    same!(orebit_abi::Query, orebit_sdk::abi::Query);
    #[cfg(feature = "host")] same!(orebit_abi::Query, orebit_runtime::core::abi::Query);
    fn field_entity(it: &orebit_abi::Query) { let _: *const orebit_abi::EntityId = &raw const it.entity; }
    fn field_at(it: &orebit_abi::Query) { let _: *const orebit_abi::Pos = &raw const it.at; }
    fn field_size(it: &orebit_abi::Query) { let _: *const orebit_abi::Pos = &raw const it.size; }
    fn field_owner(it: &orebit_abi::Query) { let _: *const orebit_abi::Seat = &raw const it.owner; }
    fn field_kind(it: &orebit_abi::Query) { let _: *const u8 = &raw const it.kind; }
    fn field_reserved(it: &orebit_abi::Query) { let _: *const [u8; 5] = &raw const it.reserved; }
    fn build(a0: orebit_abi::EntityId, a1: orebit_abi::Pos, a2: orebit_abi::Pos, a3: orebit_abi::Seat, a4: u8, a5: [u8; 5]) -> orebit_abi::Query { orebit_abi::Query { entity: a0, at: a1, size: a2, owner: a3, kind: a4, reserved: a5 } }
    implements!(orebit_abi::Query: bytemuck::Pod);
    implements!(orebit_abi::Query: bytemuck::Zeroable);
    implements!(orebit_abi::Query: std::clone::Clone);
    implements!(orebit_abi::Query: std::cmp::Eq);
    implements!(orebit_abi::Query: std::cmp::PartialEq);
    implements!(orebit_abi::Query: std::default::Default);
    implements!(orebit_abi::Query: std::fmt::Debug);
    implements!(orebit_abi::Query: std::marker::Copy);
    implements!(orebit_abi::Query: std::marker::Send);
    implements!(orebit_abi::Query: std::marker::Sync);
    implements!(orebit_abi::Query: std::marker::Unpin);
    implements!(orebit_abi::Query: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Query: std::panic::UnwindSafe);
}
mod enum_QueryKind {
    use orebit_abi::QueryKind as _;
    same!(orebit_abi::QueryKind, orebit_core::abi::QueryKind);
    same!(orebit_abi::QueryKind, orebit_sdk::abi::QueryKind);
    #[cfg(feature = "host")] same!(orebit_abi::QueryKind, orebit_runtime::core::abi::QueryKind);
    fn build_Tiles() -> orebit_abi::QueryKind { orebit_abi::QueryKind::Tiles }
    const _: () = assert!(orebit_abi::QueryKind::Tiles as i128 == 0);
    fn build_Entity() -> orebit_abi::QueryKind { orebit_abi::QueryKind::Entity }
    const _: () = assert!(orebit_abi::QueryKind::Entity as i128 == 1);
    fn build_Within() -> orebit_abi::QueryKind { orebit_abi::QueryKind::Within }
    const _: () = assert!(orebit_abi::QueryKind::Within as i128 == 2);
    fn build_Owned() -> orebit_abi::QueryKind { orebit_abi::QueryKind::Owned }
    const _: () = assert!(orebit_abi::QueryKind::Owned as i128 == 3);
    fn build_Name() -> orebit_abi::QueryKind { orebit_abi::QueryKind::Name }
    const _: () = assert!(orebit_abi::QueryKind::Name as i128 == 4);
    fn build_Statuses() -> orebit_abi::QueryKind { orebit_abi::QueryKind::Statuses }
    const _: () = assert!(orebit_abi::QueryKind::Statuses as i128 == 5);
    fn value_ALL() { let _: &'static [orebit_abi::QueryKind] = <orebit_abi::QueryKind>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::QueryKind> { <orebit_abi::QueryKind>::from_code(a0) }
    const fn call_name(a0: orebit_abi::QueryKind) -> &'static str { <orebit_abi::QueryKind>::name(a0) }
    implements!(orebit_abi::QueryKind: std::clone::Clone);
    implements!(orebit_abi::QueryKind: std::cmp::Eq);
    implements!(orebit_abi::QueryKind: std::cmp::Ord);
    implements!(orebit_abi::QueryKind: std::cmp::PartialEq);
    implements!(orebit_abi::QueryKind: std::cmp::PartialOrd);
    implements!(orebit_abi::QueryKind: std::fmt::Debug);
    implements!(orebit_abi::QueryKind: std::fmt::Display);
    implements!(orebit_abi::QueryKind: std::hash::Hash);
    implements!(orebit_abi::QueryKind: std::marker::Copy);
    implements!(orebit_abi::QueryKind: std::marker::Send);
    implements!(orebit_abi::QueryKind: std::marker::Sync);
    implements!(orebit_abi::QueryKind: std::marker::Unpin);
    implements!(orebit_abi::QueryKind: std::panic::RefUnwindSafe);
    implements!(orebit_abi::QueryKind: std::panic::UnwindSafe);
}
mod enum_Queue {
    use orebit_abi::Queue as _;
    same!(orebit_abi::Queue, orebit_core::abi::Queue);
    same!(orebit_abi::Queue, orebit_sdk::abi::Queue);
    #[cfg(feature = "host")] same!(orebit_abi::Queue, orebit_runtime::core::abi::Queue);
    fn build_Tick() -> orebit_abi::Queue { orebit_abi::Queue::Tick }
    const _: () = assert!(orebit_abi::Queue::Tick as i128 == 0);
    fn build_Instant() -> orebit_abi::Queue { orebit_abi::Queue::Instant }
    const _: () = assert!(orebit_abi::Queue::Instant as i128 == 1);
    fn exhaust(it: &orebit_abi::Queue) { match *it { orebit_abi::Queue::Tick { .. } => (), orebit_abi::Queue::Instant { .. } => (), } }
    fn value_ALL() { let _: &'static [orebit_abi::Queue] = <orebit_abi::Queue>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Queue> { <orebit_abi::Queue>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Queue) -> &'static str { <orebit_abi::Queue>::name(a0) }
    implements!(orebit_abi::Queue: std::clone::Clone);
    implements!(orebit_abi::Queue: std::cmp::Eq);
    implements!(orebit_abi::Queue: std::cmp::Ord);
    implements!(orebit_abi::Queue: std::cmp::PartialEq);
    implements!(orebit_abi::Queue: std::cmp::PartialOrd);
    implements!(orebit_abi::Queue: std::fmt::Debug);
    implements!(orebit_abi::Queue: std::fmt::Display);
    implements!(orebit_abi::Queue: std::hash::Hash);
    implements!(orebit_abi::Queue: std::marker::Copy);
    implements!(orebit_abi::Queue: std::marker::Send);
    implements!(orebit_abi::Queue: std::marker::Sync);
    implements!(orebit_abi::Queue: std::marker::Unpin);
    implements!(orebit_abi::Queue: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Queue: std::panic::UnwindSafe);
}
mod enum_Reason {
    use orebit_abi::Reason as _;
    same!(orebit_abi::Reason, orebit_core::abi::Reason);
    same!(orebit_abi::Reason, orebit_sdk::abi::Reason);
    same!(orebit_abi::Reason, orebit_sdk::prelude::Reason);
    #[cfg(feature = "host")] same!(orebit_abi::Reason, orebit_runtime::core::abi::Reason);
    fn build_NoActor() -> orebit_abi::Reason { orebit_abi::Reason::NoActor }
    const _: () = assert!(orebit_abi::Reason::NoActor as i128 == 1);
    fn build_NotAllowed() -> orebit_abi::Reason { orebit_abi::Reason::NotAllowed }
    const _: () = assert!(orebit_abi::Reason::NotAllowed as i128 == 2);
    fn build_NoPoints() -> orebit_abi::Reason { orebit_abi::Reason::NoPoints }
    const _: () = assert!(orebit_abi::Reason::NoPoints as i128 == 3);
    fn build_Blocked() -> orebit_abi::Reason { orebit_abi::Reason::Blocked }
    const _: () = assert!(orebit_abi::Reason::Blocked as i128 == 4);
    fn build_Occupied() -> orebit_abi::Reason { orebit_abi::Reason::Occupied }
    const _: () = assert!(orebit_abi::Reason::Occupied as i128 == 5);
    fn build_NoTarget() -> orebit_abi::Reason { orebit_abi::Reason::NoTarget }
    const _: () = assert!(orebit_abi::Reason::NoTarget as i128 == 6);
    fn build_OutOfRange() -> orebit_abi::Reason { orebit_abi::Reason::OutOfRange }
    const _: () = assert!(orebit_abi::Reason::OutOfRange as i128 == 7);
    fn build_WrongTarget() -> orebit_abi::Reason { orebit_abi::Reason::WrongTarget }
    const _: () = assert!(orebit_abi::Reason::WrongTarget as i128 == 8);
    fn build_Full() -> orebit_abi::Reason { orebit_abi::Reason::Full }
    const _: () = assert!(orebit_abi::Reason::Full as i128 == 9);
    fn build_NoOre() -> orebit_abi::Reason { orebit_abi::Reason::NoOre }
    const _: () = assert!(orebit_abi::Reason::NoOre as i128 == 10);
    fn build_AlreadyAttacked() -> orebit_abi::Reason { orebit_abi::Reason::AlreadyAttacked }
    const _: () = assert!(orebit_abi::Reason::AlreadyAttacked as i128 == 11);
    fn build_CannotAfford() -> orebit_abi::Reason { orebit_abi::Reason::CannotAfford }
    const _: () = assert!(orebit_abi::Reason::CannotAfford as i128 == 12);
    fn build_NoRoom() -> orebit_abi::Reason { orebit_abi::Reason::NoRoom }
    const _: () = assert!(orebit_abi::Reason::NoRoom as i128 == 13);
    fn build_TooClose() -> orebit_abi::Reason { orebit_abi::Reason::TooClose }
    const _: () = assert!(orebit_abi::Reason::TooClose as i128 == 14);
    fn build_LimitReached() -> orebit_abi::Reason { orebit_abi::Reason::LimitReached }
    const _: () = assert!(orebit_abi::Reason::LimitReached as i128 == 15);
    fn build_NameTaken() -> orebit_abi::Reason { orebit_abi::Reason::NameTaken }
    const _: () = assert!(orebit_abi::Reason::NameTaken as i128 == 16);
    fn build_Unknown() -> orebit_abi::Reason { orebit_abi::Reason::Unknown }
    const _: () = assert!(orebit_abi::Reason::Unknown as i128 == 17);
    fn build_Prevented() -> orebit_abi::Reason { orebit_abi::Reason::Prevented }
    const _: () = assert!(orebit_abi::Reason::Prevented as i128 == 18);
    fn build_TooMuchWork() -> orebit_abi::Reason { orebit_abi::Reason::TooMuchWork }
    const _: () = assert!(orebit_abi::Reason::TooMuchWork as i128 == 19);
    fn build_Refused() -> orebit_abi::Reason { orebit_abi::Reason::Refused }
    const _: () = assert!(orebit_abi::Reason::Refused as i128 == 128);
    fn value_ALL() { let _: &'static [orebit_abi::Reason] = <orebit_abi::Reason>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Reason> { <orebit_abi::Reason>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Reason) -> &'static str { <orebit_abi::Reason>::name(a0) }
    implements!(orebit_abi::Reason: std::clone::Clone);
    implements!(orebit_abi::Reason: std::cmp::Eq);
    implements!(orebit_abi::Reason: std::cmp::Ord);
    implements!(orebit_abi::Reason: std::cmp::PartialEq);
    implements!(orebit_abi::Reason: std::cmp::PartialOrd);
    implements!(orebit_abi::Reason: std::fmt::Debug);
    implements!(orebit_abi::Reason: std::fmt::Display);
    implements!(orebit_abi::Reason: std::hash::Hash);
    implements!(orebit_abi::Reason: std::marker::Copy);
    implements!(orebit_abi::Reason: std::marker::Send);
    implements!(orebit_abi::Reason: std::marker::Sync);
    implements!(orebit_abi::Reason: std::marker::Unpin);
    implements!(orebit_abi::Reason: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Reason: std::panic::UnwindSafe);
}
mod struct_RefusalId {
    use orebit_abi::RefusalId as _;
    same!(orebit_abi::RefusalId, orebit_core::abi::RefusalId);
    same!(orebit_abi::RefusalId, orebit_sdk::abi::RefusalId);
    same!(orebit_abi::RefusalId, orebit_sdk::level::RefusalId);
    #[cfg(feature = "host")] same!(orebit_abi::RefusalId, orebit_runtime::core::abi::RefusalId);
    fn field_0(it: &orebit_abi::RefusalId) { let _: *const u8 = &raw const it.0; }
    fn build(a0: u8) -> orebit_abi::RefusalId { orebit_abi::RefusalId(a0) }
    implements!(orebit_abi::RefusalId: bytemuck::Pod);
    implements!(orebit_abi::RefusalId: bytemuck::Zeroable);
    implements!(orebit_abi::RefusalId: std::clone::Clone);
    implements!(orebit_abi::RefusalId: std::cmp::Eq);
    implements!(orebit_abi::RefusalId: std::cmp::Ord);
    implements!(orebit_abi::RefusalId: std::cmp::PartialEq);
    implements!(orebit_abi::RefusalId: std::cmp::PartialOrd);
    implements!(orebit_abi::RefusalId: std::default::Default);
    implements!(orebit_abi::RefusalId: std::fmt::Debug);
    implements!(orebit_abi::RefusalId: std::hash::Hash);
    implements!(orebit_abi::RefusalId: std::marker::Copy);
    implements!(orebit_abi::RefusalId: std::marker::Send);
    implements!(orebit_abi::RefusalId: std::marker::Sync);
    implements!(orebit_abi::RefusalId: std::marker::Unpin);
    implements!(orebit_abi::RefusalId: std::panic::RefUnwindSafe);
    implements!(orebit_abi::RefusalId: std::panic::UnwindSafe);
}
mod struct_RefusalSpec {
    use orebit_abi::RefusalSpec as _;
    same!(orebit_abi::RefusalSpec, orebit_core::abi::RefusalSpec);
    same!(orebit_abi::RefusalSpec, orebit_sdk::abi::RefusalSpec);
    same!(orebit_abi::RefusalSpec, orebit_sdk::level::RefusalSpec);
    #[cfg(feature = "host")] same!(orebit_abi::RefusalSpec, orebit_runtime::core::abi::RefusalSpec);
    fn field_name(it: &orebit_abi::RefusalSpec) { let _: *const std::string::String = &raw const it.name; }
    fn call_new(a0: &str) -> orebit_abi::RefusalSpec { <orebit_abi::RefusalSpec>::new(a0) }
    implements!(orebit_abi::RefusalSpec: std::clone::Clone);
    implements!(orebit_abi::RefusalSpec: std::cmp::Eq);
    implements!(orebit_abi::RefusalSpec: std::cmp::PartialEq);
    implements!(orebit_abi::RefusalSpec: std::default::Default);
    implements!(orebit_abi::RefusalSpec: std::fmt::Debug);
    implements!(orebit_abi::RefusalSpec: std::marker::Send);
    implements!(orebit_abi::RefusalSpec: std::marker::Sync);
    implements!(orebit_abi::RefusalSpec: std::marker::Unpin);
    implements!(orebit_abi::RefusalSpec: std::panic::RefUnwindSafe);
    implements!(orebit_abi::RefusalSpec: std::panic::UnwindSafe);
}
mod enum_Rejection {
    use orebit_abi::Rejection as _;
    same!(orebit_abi::Rejection, orebit_core::abi::Rejection);
    same!(orebit_abi::Rejection, orebit_sdk::abi::Rejection);
    #[cfg(feature = "host")] same!(orebit_abi::Rejection, orebit_runtime::core::abi::Rejection);
    fn build_NoSuchQueue() -> orebit_abi::Rejection { orebit_abi::Rejection::NoSuchQueue }
    const _: () = assert!(orebit_abi::Rejection::NoSuchQueue as i128 == 1);
    fn build_Malformed() -> orebit_abi::Rejection { orebit_abi::Rejection::Malformed }
    const _: () = assert!(orebit_abi::Rejection::Malformed as i128 == 2);
    fn build_UnknownOp() -> orebit_abi::Rejection { orebit_abi::Rejection::UnknownOp }
    const _: () = assert!(orebit_abi::Rejection::UnknownOp as i128 == 3);
    fn build_BadField() -> orebit_abi::Rejection { orebit_abi::Rejection::BadField }
    const _: () = assert!(orebit_abi::Rejection::BadField as i128 == 4);
    fn build_TooDeep() -> orebit_abi::Rejection { orebit_abi::Rejection::TooDeep }
    const _: () = assert!(orebit_abi::Rejection::TooDeep as i128 == 5);
    fn build_RepeatNotAtRoot() -> orebit_abi::Rejection { orebit_abi::Rejection::RepeatNotAtRoot }
    const _: () = assert!(orebit_abi::Rejection::RepeatNotAtRoot as i128 == 6);
    fn build_Forbidden() -> orebit_abi::Rejection { orebit_abi::Rejection::Forbidden }
    const _: () = assert!(orebit_abi::Rejection::Forbidden as i128 == 7);
    fn build_NotInstant() -> orebit_abi::Rejection { orebit_abi::Rejection::NotInstant }
    const _: () = assert!(orebit_abi::Rejection::NotInstant as i128 == 8);
    fn build_QueueFull() -> orebit_abi::Rejection { orebit_abi::Rejection::QueueFull }
    const _: () = assert!(orebit_abi::Rejection::QueueFull as i128 == 9);
    fn build_Absent() -> orebit_abi::Rejection { orebit_abi::Rejection::Absent }
    const _: () = assert!(orebit_abi::Rejection::Absent as i128 == 10);
    fn value_ALL() { let _: &'static [orebit_abi::Rejection] = <orebit_abi::Rejection>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Rejection> { <orebit_abi::Rejection>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Rejection) -> &'static str { <orebit_abi::Rejection>::name(a0) }
    implements!(orebit_abi::Rejection: std::clone::Clone);
    implements!(orebit_abi::Rejection: std::cmp::Eq);
    implements!(orebit_abi::Rejection: std::cmp::Ord);
    implements!(orebit_abi::Rejection: std::cmp::PartialEq);
    implements!(orebit_abi::Rejection: std::cmp::PartialOrd);
    implements!(orebit_abi::Rejection: std::error::Error);
    implements!(orebit_abi::Rejection: std::fmt::Debug);
    implements!(orebit_abi::Rejection: std::fmt::Display);
    implements!(orebit_abi::Rejection: std::hash::Hash);
    implements!(orebit_abi::Rejection: std::marker::Copy);
    implements!(orebit_abi::Rejection: std::marker::Send);
    implements!(orebit_abi::Rejection: std::marker::Sync);
    implements!(orebit_abi::Rejection: std::marker::Unpin);
    implements!(orebit_abi::Rejection: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Rejection: std::panic::UnwindSafe);
}
mod struct_RuleRecord {
    use orebit_abi::RuleRecord as _;
    same!(orebit_abi::RuleRecord, orebit_core::abi::RuleRecord);
    same!(orebit_abi::RuleRecord, orebit_sdk::abi::RuleRecord);
    #[cfg(feature = "host")] same!(orebit_abi::RuleRecord, orebit_runtime::core::abi::RuleRecord);
    fn field_table(it: &orebit_abi::RuleRecord) { let _: *const u16 = &raw const it.table; }
    fn field_row(it: &orebit_abi::RuleRecord) { let _: *const u16 = &raw const it.row; }
    fn field_tag(it: &orebit_abi::RuleRecord) { let _: *const u32 = &raw const it.tag; }
    fn field_value(it: &orebit_abi::RuleRecord) { let _: *const i64 = &raw const it.value; }
    fn build(a0: u16, a1: u16, a2: u32, a3: i64) -> orebit_abi::RuleRecord { orebit_abi::RuleRecord { table: a0, row: a1, tag: a2, value: a3 } }
    implements!(orebit_abi::RuleRecord: bytemuck::Pod);
    implements!(orebit_abi::RuleRecord: bytemuck::Zeroable);
    implements!(orebit_abi::RuleRecord: std::clone::Clone);
    implements!(orebit_abi::RuleRecord: std::cmp::Eq);
    implements!(orebit_abi::RuleRecord: std::cmp::PartialEq);
    implements!(orebit_abi::RuleRecord: std::default::Default);
    implements!(orebit_abi::RuleRecord: std::fmt::Debug);
    implements!(orebit_abi::RuleRecord: std::marker::Copy);
    implements!(orebit_abi::RuleRecord: std::marker::Send);
    implements!(orebit_abi::RuleRecord: std::marker::Sync);
    implements!(orebit_abi::RuleRecord: std::marker::Unpin);
    implements!(orebit_abi::RuleRecord: std::panic::RefUnwindSafe);
    implements!(orebit_abi::RuleRecord: std::panic::UnwindSafe);
}
mod struct_Rules {
    use orebit_abi::Rules as _;
    same!(orebit_abi::Rules, orebit_core::abi::Rules);
    same!(orebit_abi::Rules, orebit_sdk::abi::Rules);
    same!(orebit_abi::Rules, orebit_sdk::level::Rules);
    #[cfg(feature = "host")] same!(orebit_abi::Rules, orebit_runtime::core::abi::Rules);
    fn field_kinds(it: &orebit_abi::Rules) { let _: *const std::vec::Vec<orebit_abi::Kind> = &raw const it.kinds; }
    fn field_verbs(it: &orebit_abi::Rules) { let _: *const std::vec::Vec<orebit_abi::Verb> = &raw const it.verbs; }
    fn field_attributes(it: &orebit_abi::Rules) { let _: *const std::vec::Vec<orebit_abi::AttributeSpec> = &raw const it.attributes; }
    fn field_teams(it: &orebit_abi::Rules) { let _: *const std::vec::Vec<orebit_abi::Team> = &raw const it.teams; }
    fn field_statuses(it: &orebit_abi::Rules) { let _: *const std::vec::Vec<orebit_abi::Status> = &raw const it.statuses; }
    fn field_values(it: &orebit_abi::Rules) { let _: *const std::vec::Vec<orebit_abi::ValueSpec> = &raw const it.values; }
    fn field_refusals(it: &orebit_abi::Rules) { let _: *const std::vec::Vec<orebit_abi::RefusalSpec> = &raw const it.refusals; }
    fn field_tile_tags(it: &orebit_abi::Rules) { let _: *const std::vec::Vec<orebit_abi::TileTag> = &raw const it.tile_tags; }
    fn field_width(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.width; }
    fn field_height(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.height; }
    fn field_ticks(it: &orebit_abi::Rules) { let _: *const u64 = &raw const it.ticks; }
    fn field_cell(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.cell; }
    fn field_max_players(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.max_players; }
    fn field_max_entities(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.max_entities; }
    fn field_max_fleet(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.max_fleet; }
    fn field_level_events(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.level_events; }
    fn field_move_points(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.move_points; }
    fn field_loaded_move_points(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.loaded_move_points; }
    fn field_mine_points(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.mine_points; }
    fn field_transfer_points(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.transfer_points; }
    fn field_receive_points(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.receive_points; }
    fn field_attack_points(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.attack_points; }
    fn field_build_points(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.build_points; }
    fn field_mine_divisor(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.mine_divisor; }
    fn field_build_reach(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.build_reach; }
    fn field_fuel_per_tick(it: &orebit_abi::Rules) { let _: *const u64 = &raw const it.fuel_per_tick; }
    fn field_fuel_per_unit(it: &orebit_abi::Rules) { let _: *const u64 = &raw const it.fuel_per_unit; }
    fn field_hard_cap_budgets(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.hard_cap_budgets; }
    fn field_level_fuel(it: &orebit_abi::Rules) { let _: *const u64 = &raw const it.level_fuel; }
    fn field_level_fuel_per_tile(it: &orebit_abi::Rules) { let _: *const u64 = &raw const it.level_fuel_per_tile; }
    fn field_restart_ticks(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.restart_ticks; }
    fn field_memory_pages(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.memory_pages; }
    fn field_level_memory_pages(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.level_memory_pages; }
    fn field_queue_commands(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.queue_commands; }
    fn field_queue_bytes(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.queue_bytes; }
    fn field_log_bytes(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.log_bytes; }
    fn field_revision(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.revision; }
    fn field_resolves(it: &orebit_abi::Rules) { let _: *const bool = &raw const it.resolves; }
    fn field_friendly_fire(it: &orebit_abi::Rules) { let _: *const bool = &raw const it.friendly_fire; }
    fn field_blocks_sight(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.blocks_sight; }
    fn field_blocks_shots(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.blocks_shots; }
    fn field_bank_scores(it: &orebit_abi::Rules) { let _: *const bool = &raw const it.bank_scores; }
    fn field_work_per_tick(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.work_per_tick; }
    fn field_work_per_unit(it: &orebit_abi::Rules) { let _: *const u32 = &raw const it.work_per_unit; }
    fn call_tile_tag<'this>(a0: &'this orebit_abi::Rules, a1: orebit_abi::Tile) -> std::option::Option<&'this orebit_abi::TileTag> { <orebit_abi::Rules>::tile_tag(a0, a1) }
    fn call_encode<'this>(a0: &'this orebit_abi::Rules) -> std::vec::Vec<u8> { <orebit_abi::Rules>::encode(a0) }
    fn call_decode(a0: &[u8]) -> std::result::Result<orebit_abi::Rules, orebit_abi::RulesError> { <orebit_abi::Rules>::decode(a0) }
    fn call_decode_known(a0: &[u8]) -> std::result::Result<orebit_abi::Rules, orebit_abi::RulesError> { <orebit_abi::Rules>::decode_known(a0) }
    fn call_check<'this>(a0: &'this orebit_abi::Rules) -> std::result::Result<(), orebit_abi::RulesError> { <orebit_abi::Rules>::check(a0) }
    fn call_abilities<'this>(a0: &'this orebit_abi::Rules, a1: &orebit_abi::Kind, a2: impl std::iter::Iterator<Item = orebit_abi::StatusId>) -> orebit_abi::Abilities { <orebit_abi::Rules>::abilities(a0, a1, a2) }
    fn call_team_of<'this>(a0: &'this orebit_abi::Rules, a1: orebit_abi::Seat) -> std::option::Option<orebit_abi::TeamId> { <orebit_abi::Rules>::team_of(a0, a1) }
    fn call_are_allies<'this>(a0: &'this orebit_abi::Rules, a1: orebit_abi::Seat, a2: orebit_abi::Seat) -> bool { <orebit_abi::Rules>::are_allies(a0, a1, a2) }
    fn call_can_harm<'this>(a0: &'this orebit_abi::Rules, a1: orebit_abi::Seat, a2: orebit_abi::Seat) -> bool { <orebit_abi::Rules>::can_harm(a0, a1, a2) }
    fn call_may_read<'this>(a0: &'this orebit_abi::Rules, a1: orebit_abi::Seat, a2: &orebit_abi::ValueRecord) -> bool { <orebit_abi::Rules>::may_read(a0, a1, a2) }
    fn value_LATEST_REVISION() { let _: u32 = <orebit_abi::Rules>::LATEST_REVISION; }
    fn value_MAX_CELL_WITH_COVER() { let _: u32 = <orebit_abi::Rules>::MAX_CELL_WITH_COVER; }
    fn call_kind_named<'this>(a0: &'this orebit_abi::Rules, a1: &str) -> std::option::Option<orebit_abi::KindId> { <orebit_abi::Rules>::kind_named(a0, a1) }
    fn call_verb_named<'this>(a0: &'this orebit_abi::Rules, a1: &str) -> std::option::Option<orebit_abi::VerbId> { <orebit_abi::Rules>::verb_named(a0, a1) }
    fn call_attribute_named<'this>(a0: &'this orebit_abi::Rules, a1: &str) -> std::option::Option<orebit_abi::Attribute> { <orebit_abi::Rules>::attribute_named(a0, a1) }
    fn call_status_named<'this>(a0: &'this orebit_abi::Rules, a1: &str) -> std::option::Option<orebit_abi::StatusId> { <orebit_abi::Rules>::status_named(a0, a1) }
    fn call_value_named<'this>(a0: &'this orebit_abi::Rules, a1: &str) -> std::option::Option<orebit_abi::ValueId> { <orebit_abi::Rules>::value_named(a0, a1) }
    fn call_explain<'this>(a0: &'this orebit_abi::Rules, a1: &orebit_abi::Failure) -> &'this str { <orebit_abi::Rules>::explain(a0, a1) }
    fn call_step_points<'this>(a0: &'this orebit_abi::Rules, a1: &orebit_abi::Kind, a2: u32) -> u32 { <orebit_abi::Rules>::step_points(a0, a1, a2) }
    fn call_mine_yield<'this>(a0: &'this orebit_abi::Rules, a1: u32) -> u32 { <orebit_abi::Rules>::mine_yield(a0, a1) }
    implements!(orebit_abi::Rules: std::clone::Clone);
    implements!(orebit_abi::Rules: std::cmp::Eq);
    implements!(orebit_abi::Rules: std::cmp::PartialEq);
    implements!(orebit_abi::Rules: std::default::Default);
    implements!(orebit_abi::Rules: std::fmt::Debug);
    implements!(orebit_abi::Rules: std::marker::Send);
    implements!(orebit_abi::Rules: std::marker::Sync);
    implements!(orebit_abi::Rules: std::marker::Unpin);
    implements!(orebit_abi::Rules: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Rules: std::panic::UnwindSafe);
}
mod enum_RulesError {
    use orebit_abi::RulesError as _;
    same!(orebit_abi::RulesError, orebit_core::abi::RulesError);
    same!(orebit_abi::RulesError, orebit_sdk::abi::RulesError);
    #[cfg(feature = "host")] same!(orebit_abi::RulesError, orebit_runtime::core::abi::RulesError);
    fn build_Unknown(a0: orebit_abi::RuleRecord) -> orebit_abi::RulesError { orebit_abi::RulesError::Unknown(a0) }
    fn build_Invalid(a0: std::string::String) -> orebit_abi::RulesError { orebit_abi::RulesError::Invalid(a0) }
    implements!(orebit_abi::RulesError: std::clone::Clone);
    implements!(orebit_abi::RulesError: std::cmp::Eq);
    implements!(orebit_abi::RulesError: std::cmp::PartialEq);
    implements!(orebit_abi::RulesError: std::error::Error);
    implements!(orebit_abi::RulesError: std::fmt::Debug);
    implements!(orebit_abi::RulesError: std::fmt::Display);
    implements!(orebit_abi::RulesError: std::marker::Send);
    implements!(orebit_abi::RulesError: std::marker::Sync);
    implements!(orebit_abi::RulesError: std::marker::Unpin);
    implements!(orebit_abi::RulesError: std::panic::RefUnwindSafe);
    implements!(orebit_abi::RulesError: std::panic::UnwindSafe);
}
mod struct_Seat {
    use orebit_abi::Seat as _;
    same!(orebit_abi::Seat, orebit_core::abi::Seat);
    same!(orebit_abi::Seat, orebit_sdk::abi::Seat);
    same!(orebit_abi::Seat, orebit_sdk::level::Seat);
    same!(orebit_abi::Seat, orebit_sdk::prelude::Seat);
    #[cfg(feature = "host")] same!(orebit_abi::Seat, orebit_runtime::core::abi::Seat);
    fn field_0(it: &orebit_abi::Seat) { let _: *const u16 = &raw const it.0; }
    fn build(a0: u16) -> orebit_abi::Seat { orebit_abi::Seat(a0) }
    fn value_LEVEL() { let _: orebit_abi::Seat = <orebit_abi::Seat>::LEVEL; }
    const fn call_index(a0: orebit_abi::Seat) -> usize { <orebit_abi::Seat>::index(a0) }
    implements!(orebit_abi::Seat: bytemuck::Pod);
    implements!(orebit_abi::Seat: bytemuck::Zeroable);
    implements!(orebit_abi::Seat: std::clone::Clone);
    implements!(orebit_abi::Seat: std::cmp::Eq);
    implements!(orebit_abi::Seat: std::cmp::Ord);
    implements!(orebit_abi::Seat: std::cmp::PartialEq);
    implements!(orebit_abi::Seat: std::cmp::PartialOrd);
    implements!(orebit_abi::Seat: std::default::Default);
    implements!(orebit_abi::Seat: std::fmt::Debug);
    implements!(orebit_abi::Seat: std::fmt::Display);
    implements!(orebit_abi::Seat: std::hash::Hash);
    implements!(orebit_abi::Seat: std::marker::Copy);
    implements!(orebit_abi::Seat: std::marker::Send);
    implements!(orebit_abi::Seat: std::marker::Sync);
    implements!(orebit_abi::Seat: std::marker::Unpin);
    implements!(orebit_abi::Seat: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Seat: std::panic::UnwindSafe);
}
mod struct_SettingSpec {
    use orebit_abi::SettingSpec as _;
    same!(orebit_abi::SettingSpec, orebit_core::abi::SettingSpec);
    same!(orebit_abi::SettingSpec, orebit_sdk::abi::SettingSpec);
    #[cfg(feature = "host")] same!(orebit_abi::SettingSpec, orebit_runtime::core::abi::SettingSpec);
    fn field_name(it: &orebit_abi::SettingSpec) { let _: *const std::string::String = &raw const it.name; }
    fn field_help(it: &orebit_abi::SettingSpec) { let _: *const std::string::String = &raw const it.help; }
    fn field_default(it: &orebit_abi::SettingSpec) { let _: *const i64 = &raw const it.default; }
    fn field_min(it: &orebit_abi::SettingSpec) { let _: *const i64 = &raw const it.min; }
    fn field_max(it: &orebit_abi::SettingSpec) { let _: *const i64 = &raw const it.max; }
    fn field_choices(it: &orebit_abi::SettingSpec) { let _: *const std::vec::Vec<std::string::String> = &raw const it.choices; }
    fn call_new(a0: &str, a1: &str, a2: i64, a3: std::ops::RangeInclusive<i64>) -> orebit_abi::SettingSpec { <orebit_abi::SettingSpec>::new(a0, a1, a2, a3) }
    implements!(orebit_abi::SettingSpec: std::clone::Clone);
    implements!(orebit_abi::SettingSpec: std::cmp::Eq);
    implements!(orebit_abi::SettingSpec: std::cmp::PartialEq);
    implements!(orebit_abi::SettingSpec: std::default::Default);
    implements!(orebit_abi::SettingSpec: std::fmt::Debug);
    implements!(orebit_abi::SettingSpec: std::marker::Send);
    implements!(orebit_abi::SettingSpec: std::marker::Sync);
    implements!(orebit_abi::SettingSpec: std::marker::Unpin);
    implements!(orebit_abi::SettingSpec: std::panic::RefUnwindSafe);
    implements!(orebit_abi::SettingSpec: std::panic::UnwindSafe);
}
mod struct_Setup {
    use orebit_abi::Setup as _;
    same!(orebit_abi::Setup, orebit_core::abi::Setup);
    same!(orebit_abi::Setup, orebit_sdk::abi::Setup);
    #[cfg(feature = "host")] same!(orebit_abi::Setup, orebit_runtime::core::abi::Setup);
    fn field_seat(it: &orebit_abi::Setup) { let _: *const orebit_abi::Seat = &raw const it.seat; }
    fn field_seed(it: &orebit_abi::Setup) { let _: *const u64 = &raw const it.seed; }
    fn field_players(it: &orebit_abi::Setup) { let _: *const u16 = &raw const it.players; }
    fn field_restarted(it: &orebit_abi::Setup) { let _: *const bool = &raw const it.restarted; }
    fn field_level(it: &orebit_abi::Setup) { let _: *const std::string::String = &raw const it.level; }
    fn field_settings(it: &orebit_abi::Setup) { let _: *const std::vec::Vec<(std::string::String, i64)> = &raw const it.settings; }
    fn field_params(it: &orebit_abi::Setup) { let _: *const std::vec::Vec<(std::string::String, std::string::String)> = &raw const it.params; }
    fn call_encode<'this>(a0: &'this orebit_abi::Setup) -> std::vec::Vec<u8> { <orebit_abi::Setup>::encode(a0) }
    fn call_decode(a0: &[u8]) -> std::result::Result<orebit_abi::Setup, orebit_abi::Malformed> { <orebit_abi::Setup>::decode(a0) }
    implements!(orebit_abi::Setup: std::clone::Clone);
    implements!(orebit_abi::Setup: std::cmp::Eq);
    implements!(orebit_abi::Setup: std::cmp::PartialEq);
    implements!(orebit_abi::Setup: std::default::Default);
    implements!(orebit_abi::Setup: std::fmt::Debug);
    implements!(orebit_abi::Setup: std::marker::Send);
    implements!(orebit_abi::Setup: std::marker::Sync);
    implements!(orebit_abi::Setup: std::marker::Unpin);
    implements!(orebit_abi::Setup: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Setup: std::panic::UnwindSafe);
}
mod enum_Shape {
    use orebit_abi::Shape as _;
    same!(orebit_abi::Shape, orebit_core::abi::Shape);
    same!(orebit_abi::Shape, orebit_sdk::abi::Shape);
    #[cfg(feature = "host")] same!(orebit_abi::Shape, orebit_runtime::core::abi::Shape);
    fn build_Line() -> orebit_abi::Shape { orebit_abi::Shape::Line }
    const _: () = assert!(orebit_abi::Shape::Line as i128 == 1);
    fn build_Tiles() -> orebit_abi::Shape { orebit_abi::Shape::Tiles }
    const _: () = assert!(orebit_abi::Shape::Tiles as i128 == 2);
    fn build_Label() -> orebit_abi::Shape { orebit_abi::Shape::Label }
    const _: () = assert!(orebit_abi::Shape::Label as i128 == 3);
    fn value_ALL() { let _: &'static [orebit_abi::Shape] = <orebit_abi::Shape>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Shape> { <orebit_abi::Shape>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Shape) -> &'static str { <orebit_abi::Shape>::name(a0) }
    implements!(orebit_abi::Shape: std::clone::Clone);
    implements!(orebit_abi::Shape: std::cmp::Eq);
    implements!(orebit_abi::Shape: std::cmp::Ord);
    implements!(orebit_abi::Shape: std::cmp::PartialEq);
    implements!(orebit_abi::Shape: std::cmp::PartialOrd);
    implements!(orebit_abi::Shape: std::fmt::Debug);
    implements!(orebit_abi::Shape: std::fmt::Display);
    implements!(orebit_abi::Shape: std::hash::Hash);
    implements!(orebit_abi::Shape: std::marker::Copy);
    implements!(orebit_abi::Shape: std::marker::Send);
    implements!(orebit_abi::Shape: std::marker::Sync);
    implements!(orebit_abi::Shape: std::marker::Unpin);
    implements!(orebit_abi::Shape: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Shape: std::panic::UnwindSafe);
}
mod enum_Sprite {
    use orebit_abi::Sprite as _;
    same!(orebit_abi::Sprite, orebit_core::abi::Sprite);
    same!(orebit_abi::Sprite, orebit_sdk::abi::Sprite);
    same!(orebit_abi::Sprite, orebit_sdk::level::Sprite);
    #[cfg(feature = "host")] same!(orebit_abi::Sprite, orebit_runtime::core::abi::Sprite);
    fn build_Automatic() -> orebit_abi::Sprite { orebit_abi::Sprite::Automatic }
    const _: () = assert!(orebit_abi::Sprite::Automatic as i128 == 0);
    fn build_Rover() -> orebit_abi::Sprite { orebit_abi::Sprite::Rover }
    const _: () = assert!(orebit_abi::Sprite::Rover as i128 == 1);
    fn build_Base() -> orebit_abi::Sprite { orebit_abi::Sprite::Base }
    const _: () = assert!(orebit_abi::Sprite::Base as i128 == 2);
    fn build_Creature() -> orebit_abi::Sprite { orebit_abi::Sprite::Creature }
    const _: () = assert!(orebit_abi::Sprite::Creature as i128 == 3);
    fn build_Crate() -> orebit_abi::Sprite { orebit_abi::Sprite::Crate }
    const _: () = assert!(orebit_abi::Sprite::Crate as i128 == 4);
    fn build_Person() -> orebit_abi::Sprite { orebit_abi::Sprite::Person }
    const _: () = assert!(orebit_abi::Sprite::Person as i128 == 5);
    fn build_Ghost() -> orebit_abi::Sprite { orebit_abi::Sprite::Ghost }
    const _: () = assert!(orebit_abi::Sprite::Ghost as i128 == 6);
    fn build_Flag() -> orebit_abi::Sprite { orebit_abi::Sprite::Flag }
    const _: () = assert!(orebit_abi::Sprite::Flag as i128 == 7);
    fn build_Disc() -> orebit_abi::Sprite { orebit_abi::Sprite::Disc }
    const _: () = assert!(orebit_abi::Sprite::Disc as i128 == 8);
    fn build_Ring() -> orebit_abi::Sprite { orebit_abi::Sprite::Ring }
    const _: () = assert!(orebit_abi::Sprite::Ring as i128 == 9);
    fn build_Gem() -> orebit_abi::Sprite { orebit_abi::Sprite::Gem }
    const _: () = assert!(orebit_abi::Sprite::Gem as i128 == 10);
    fn build_Block() -> orebit_abi::Sprite { orebit_abi::Sprite::Block }
    const _: () = assert!(orebit_abi::Sprite::Block as i128 == 11);
    fn build_Bricks() -> orebit_abi::Sprite { orebit_abi::Sprite::Bricks }
    const _: () = assert!(orebit_abi::Sprite::Bricks as i128 == 12);
    fn build_Ladder() -> orebit_abi::Sprite { orebit_abi::Sprite::Ladder }
    const _: () = assert!(orebit_abi::Sprite::Ladder as i128 == 13);
    fn build_Door() -> orebit_abi::Sprite { orebit_abi::Sprite::Door }
    const _: () = assert!(orebit_abi::Sprite::Door as i128 == 14);
    fn value_ALL() { let _: &'static [orebit_abi::Sprite] = <orebit_abi::Sprite>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Sprite> { <orebit_abi::Sprite>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Sprite) -> &'static str { <orebit_abi::Sprite>::name(a0) }
    implements!(orebit_abi::Sprite: std::clone::Clone);
    implements!(orebit_abi::Sprite: std::cmp::Eq);
    implements!(orebit_abi::Sprite: std::cmp::Ord);
    implements!(orebit_abi::Sprite: std::cmp::PartialEq);
    implements!(orebit_abi::Sprite: std::cmp::PartialOrd);
    implements!(orebit_abi::Sprite: std::fmt::Debug);
    implements!(orebit_abi::Sprite: std::fmt::Display);
    implements!(orebit_abi::Sprite: std::hash::Hash);
    implements!(orebit_abi::Sprite: std::marker::Copy);
    implements!(orebit_abi::Sprite: std::marker::Send);
    implements!(orebit_abi::Sprite: std::marker::Sync);
    implements!(orebit_abi::Sprite: std::marker::Unpin);
    implements!(orebit_abi::Sprite: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Sprite: std::panic::UnwindSafe);
}
mod struct_Status {
    use orebit_abi::Status as _;
    same!(orebit_abi::Status, orebit_core::abi::Status);
    same!(orebit_abi::Status, orebit_sdk::abi::Status);
    same!(orebit_abi::Status, orebit_sdk::level::Status);
    #[cfg(feature = "host")] same!(orebit_abi::Status, orebit_runtime::core::abi::Status);
    fn field_name(it: &orebit_abi::Status) { let _: *const std::string::String = &raw const it.name; }
    fn field_points(it: &orebit_abi::Status) { let _: *const std::option::Option<u32> = &raw const it.points; }
    fn field_allowed_actions(it: &orebit_abi::Status) { let _: *const u32 = &raw const it.allowed_actions; }
    fn field_forbidden_actions(it: &orebit_abi::Status) { let _: *const u32 = &raw const it.forbidden_actions; }
    fn field_allowed_verbs(it: &orebit_abi::Status) { let _: *const u32 = &raw const it.allowed_verbs; }
    fn field_forbidden_verbs(it: &orebit_abi::Status) { let _: *const u32 = &raw const it.forbidden_verbs; }
    fn call_new(a0: &str) -> orebit_abi::Status { <orebit_abi::Status>::new(a0) }
    fn call_with_points(a0: orebit_abi::Status, a1: u32) -> orebit_abi::Status { <orebit_abi::Status>::with_points(a0, a1) }
    fn call_allow(a0: orebit_abi::Status, a1: &[orebit_abi::Op]) -> orebit_abi::Status { <orebit_abi::Status>::allow(a0, a1) }
    fn call_allow_verb(a0: orebit_abi::Status, a1: orebit_abi::VerbId) -> orebit_abi::Status { <orebit_abi::Status>::allow_verb(a0, a1) }
    fn call_forbid(a0: orebit_abi::Status, a1: &[orebit_abi::Op]) -> orebit_abi::Status { <orebit_abi::Status>::forbid(a0, a1) }
    fn call_forbid_verb(a0: orebit_abi::Status, a1: orebit_abi::VerbId) -> orebit_abi::Status { <orebit_abi::Status>::forbid_verb(a0, a1) }
    fn call_forbid_all(a0: orebit_abi::Status) -> orebit_abi::Status { <orebit_abi::Status>::forbid_all(a0) }
    implements!(orebit_abi::Status: std::clone::Clone);
    implements!(orebit_abi::Status: std::cmp::Eq);
    implements!(orebit_abi::Status: std::cmp::PartialEq);
    implements!(orebit_abi::Status: std::default::Default);
    implements!(orebit_abi::Status: std::fmt::Debug);
    implements!(orebit_abi::Status: std::marker::Send);
    implements!(orebit_abi::Status: std::marker::Sync);
    implements!(orebit_abi::Status: std::marker::Unpin);
    implements!(orebit_abi::Status: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Status: std::panic::UnwindSafe);
}
mod struct_StatusId {
    use orebit_abi::StatusId as _;
    same!(orebit_abi::StatusId, orebit_core::abi::StatusId);
    same!(orebit_abi::StatusId, orebit_sdk::abi::StatusId);
    same!(orebit_abi::StatusId, orebit_sdk::level::StatusId);
    same!(orebit_abi::StatusId, orebit_sdk::prelude::StatusId);
    #[cfg(feature = "host")] same!(orebit_abi::StatusId, orebit_runtime::core::abi::StatusId);
    fn field_0(it: &orebit_abi::StatusId) { let _: *const u8 = &raw const it.0; }
    fn build(a0: u8) -> orebit_abi::StatusId { orebit_abi::StatusId(a0) }
    implements!(orebit_abi::StatusId: bytemuck::Pod);
    implements!(orebit_abi::StatusId: bytemuck::Zeroable);
    implements!(orebit_abi::StatusId: std::clone::Clone);
    implements!(orebit_abi::StatusId: std::cmp::Eq);
    implements!(orebit_abi::StatusId: std::cmp::Ord);
    implements!(orebit_abi::StatusId: std::cmp::PartialEq);
    implements!(orebit_abi::StatusId: std::cmp::PartialOrd);
    implements!(orebit_abi::StatusId: std::default::Default);
    implements!(orebit_abi::StatusId: std::fmt::Debug);
    implements!(orebit_abi::StatusId: std::hash::Hash);
    implements!(orebit_abi::StatusId: std::marker::Copy);
    implements!(orebit_abi::StatusId: std::marker::Send);
    implements!(orebit_abi::StatusId: std::marker::Sync);
    implements!(orebit_abi::StatusId: std::marker::Unpin);
    implements!(orebit_abi::StatusId: std::panic::RefUnwindSafe);
    implements!(orebit_abi::StatusId: std::panic::UnwindSafe);
}
mod struct_StatusRecord {
    use orebit_abi::StatusRecord as _;
    same!(orebit_abi::StatusRecord, orebit_core::abi::StatusRecord);
    same!(orebit_abi::StatusRecord, orebit_sdk::abi::StatusRecord);
    #[cfg(feature = "host")] same!(orebit_abi::StatusRecord, orebit_runtime::core::abi::StatusRecord);
    fn field_entity(it: &orebit_abi::StatusRecord) { let _: *const orebit_abi::EntityId = &raw const it.entity; }
    fn field_last_tick(it: &orebit_abi::StatusRecord) { let _: *const u64 = &raw const it.last_tick; }
    fn field_status(it: &orebit_abi::StatusRecord) { let _: *const orebit_abi::StatusId = &raw const it.status; }
    fn field_reserved(it: &orebit_abi::StatusRecord) { let _: *const [u8; 7] = &raw const it.reserved; }
    fn build(a0: orebit_abi::EntityId, a1: u64, a2: orebit_abi::StatusId, a3: [u8; 7]) -> orebit_abi::StatusRecord { orebit_abi::StatusRecord { entity: a0, last_tick: a1, status: a2, reserved: a3 } }
    fn value_FOR_GOOD() { let _: u64 = <orebit_abi::StatusRecord>::FOR_GOOD; }
    fn call_ticks_left<'this>(a0: &'this orebit_abi::StatusRecord, a1: u64) -> u64 { <orebit_abi::StatusRecord>::ticks_left(a0, a1) }
    implements!(orebit_abi::StatusRecord: bytemuck::Pod);
    implements!(orebit_abi::StatusRecord: bytemuck::Zeroable);
    implements!(orebit_abi::StatusRecord: std::clone::Clone);
    implements!(orebit_abi::StatusRecord: std::cmp::Eq);
    implements!(orebit_abi::StatusRecord: std::cmp::PartialEq);
    implements!(orebit_abi::StatusRecord: std::default::Default);
    implements!(orebit_abi::StatusRecord: std::fmt::Debug);
    implements!(orebit_abi::StatusRecord: std::marker::Copy);
    implements!(orebit_abi::StatusRecord: std::marker::Send);
    implements!(orebit_abi::StatusRecord: std::marker::Sync);
    implements!(orebit_abi::StatusRecord: std::marker::Unpin);
    implements!(orebit_abi::StatusRecord: std::panic::RefUnwindSafe);
    implements!(orebit_abi::StatusRecord: std::panic::UnwindSafe);
}
mod struct_Team {
    use orebit_abi::Team as _;
    same!(orebit_abi::Team, orebit_core::abi::Team);
    same!(orebit_abi::Team, orebit_sdk::abi::Team);
    same!(orebit_abi::Team, orebit_sdk::level::Team);
    #[cfg(feature = "host")] same!(orebit_abi::Team, orebit_runtime::core::abi::Team);
    fn field_name(it: &orebit_abi::Team) { let _: *const std::string::String = &raw const it.name; }
    fn field_seats(it: &orebit_abi::Team) { let _: *const u32 = &raw const it.seats; }
    fn field_colour(it: &orebit_abi::Team) { let _: *const std::option::Option<u32> = &raw const it.colour; }
    fn call_new(a0: &str, a1: &[u16]) -> orebit_abi::Team { <orebit_abi::Team>::new(a0, a1) }
    fn call_coloured(a0: orebit_abi::Team, a1: u32) -> orebit_abi::Team { <orebit_abi::Team>::coloured(a0, a1) }
    implements!(orebit_abi::Team: std::clone::Clone);
    implements!(orebit_abi::Team: std::cmp::Eq);
    implements!(orebit_abi::Team: std::cmp::PartialEq);
    implements!(orebit_abi::Team: std::default::Default);
    implements!(orebit_abi::Team: std::fmt::Debug);
    implements!(orebit_abi::Team: std::marker::Send);
    implements!(orebit_abi::Team: std::marker::Sync);
    implements!(orebit_abi::Team: std::marker::Unpin);
    implements!(orebit_abi::Team: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Team: std::panic::UnwindSafe);
}
mod struct_TeamId {
    use orebit_abi::TeamId as _;
    same!(orebit_abi::TeamId, orebit_core::abi::TeamId);
    same!(orebit_abi::TeamId, orebit_sdk::abi::TeamId);
    same!(orebit_abi::TeamId, orebit_sdk::level::TeamId);
    #[cfg(feature = "host")] same!(orebit_abi::TeamId, orebit_runtime::core::abi::TeamId);
    fn field_0(it: &orebit_abi::TeamId) { let _: *const u8 = &raw const it.0; }
    fn build(a0: u8) -> orebit_abi::TeamId { orebit_abi::TeamId(a0) }
    implements!(orebit_abi::TeamId: bytemuck::Pod);
    implements!(orebit_abi::TeamId: bytemuck::Zeroable);
    implements!(orebit_abi::TeamId: std::clone::Clone);
    implements!(orebit_abi::TeamId: std::cmp::Eq);
    implements!(orebit_abi::TeamId: std::cmp::Ord);
    implements!(orebit_abi::TeamId: std::cmp::PartialEq);
    implements!(orebit_abi::TeamId: std::cmp::PartialOrd);
    implements!(orebit_abi::TeamId: std::default::Default);
    implements!(orebit_abi::TeamId: std::fmt::Debug);
    implements!(orebit_abi::TeamId: std::hash::Hash);
    implements!(orebit_abi::TeamId: std::marker::Copy);
    implements!(orebit_abi::TeamId: std::marker::Send);
    implements!(orebit_abi::TeamId: std::marker::Sync);
    implements!(orebit_abi::TeamId: std::marker::Unpin);
    implements!(orebit_abi::TeamId: std::panic::RefUnwindSafe);
    implements!(orebit_abi::TeamId: std::panic::UnwindSafe);
}
mod enum_Terrain {
    use orebit_abi::Terrain as _;
    same!(orebit_abi::Terrain, orebit_core::abi::Terrain);
    same!(orebit_abi::Terrain, orebit_sdk::abi::Terrain);
    same!(orebit_abi::Terrain, orebit_sdk::level::Terrain);
    same!(orebit_abi::Terrain, orebit_sdk::prelude::Terrain);
    #[cfg(feature = "host")] same!(orebit_abi::Terrain, orebit_runtime::core::abi::Terrain);
    fn build_Floor() -> orebit_abi::Terrain { orebit_abi::Terrain::Floor }
    const _: () = assert!(orebit_abi::Terrain::Floor as i128 == 0);
    fn build_Rock() -> orebit_abi::Terrain { orebit_abi::Terrain::Rock }
    const _: () = assert!(orebit_abi::Terrain::Rock as i128 == 1);
    fn build_Wall() -> orebit_abi::Terrain { orebit_abi::Terrain::Wall }
    const _: () = assert!(orebit_abi::Terrain::Wall as i128 == 2);
    fn value_ALL() { let _: &'static [orebit_abi::Terrain] = <orebit_abi::Terrain>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Terrain> { <orebit_abi::Terrain>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Terrain) -> &'static str { <orebit_abi::Terrain>::name(a0) }
    const fn call_bit(a0: orebit_abi::Terrain) -> u32 { <orebit_abi::Terrain>::bit(a0) }
    implements!(orebit_abi::Terrain: std::clone::Clone);
    implements!(orebit_abi::Terrain: std::cmp::Eq);
    implements!(orebit_abi::Terrain: std::cmp::Ord);
    implements!(orebit_abi::Terrain: std::cmp::PartialEq);
    implements!(orebit_abi::Terrain: std::cmp::PartialOrd);
    implements!(orebit_abi::Terrain: std::fmt::Debug);
    implements!(orebit_abi::Terrain: std::fmt::Display);
    implements!(orebit_abi::Terrain: std::hash::Hash);
    implements!(orebit_abi::Terrain: std::marker::Copy);
    implements!(orebit_abi::Terrain: std::marker::Send);
    implements!(orebit_abi::Terrain: std::marker::Sync);
    implements!(orebit_abi::Terrain: std::marker::Unpin);
    implements!(orebit_abi::Terrain: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Terrain: std::panic::UnwindSafe);
}
mod struct_Tile {
    use orebit_abi::Tile as _;
    same!(orebit_abi::Tile, orebit_core::abi::Tile);
    same!(orebit_abi::Tile, orebit_sdk::abi::Tile);
    same!(orebit_abi::Tile, orebit_sdk::level::Tile);
    same!(orebit_abi::Tile, orebit_sdk::prelude::Tile);
    #[cfg(feature = "host")] same!(orebit_abi::Tile, orebit_runtime::core::abi::Tile);
    fn field_terrain(it: &orebit_abi::Tile) { let _: *const u8 = &raw const it.terrain; }
    fn field_hardness(it: &orebit_abi::Tile) { let _: *const u8 = &raw const it.hardness; }
    fn field_tag(it: &orebit_abi::Tile) { let _: *const u16 = &raw const it.tag; }
    fn field_ore(it: &orebit_abi::Tile) { let _: *const u32 = &raw const it.ore; }
    fn build(a0: u8, a1: u8, a2: u16, a3: u32) -> orebit_abi::Tile { orebit_abi::Tile { terrain: a0, hardness: a1, tag: a2, ore: a3 } }
    fn value_FLOOR() { let _: orebit_abi::Tile = <orebit_abi::Tile>::FLOOR; }
    fn value_WALL() { let _: orebit_abi::Tile = <orebit_abi::Tile>::WALL; }
    const fn call_rock(a0: u8) -> orebit_abi::Tile { <orebit_abi::Tile>::rock(a0) }
    const fn call_with_ore(a0: orebit_abi::Tile, a1: u32) -> orebit_abi::Tile { <orebit_abi::Tile>::with_ore(a0, a1) }
    const fn call_with_tag(a0: orebit_abi::Tile, a1: u16) -> orebit_abi::Tile { <orebit_abi::Tile>::with_tag(a0, a1) }
    fn call_terrain(a0: orebit_abi::Tile) -> orebit_abi::Terrain { <orebit_abi::Tile>::terrain(a0) }
    implements!(orebit_abi::Tile: bytemuck::Pod);
    implements!(orebit_abi::Tile: bytemuck::Zeroable);
    implements!(orebit_abi::Tile: std::clone::Clone);
    implements!(orebit_abi::Tile: std::cmp::Eq);
    implements!(orebit_abi::Tile: std::cmp::PartialEq);
    implements!(orebit_abi::Tile: std::default::Default);
    implements!(orebit_abi::Tile: std::fmt::Debug);
    implements!(orebit_abi::Tile: std::marker::Copy);
    implements!(orebit_abi::Tile: std::marker::Send);
    implements!(orebit_abi::Tile: std::marker::Sync);
    implements!(orebit_abi::Tile: std::marker::Unpin);
    implements!(orebit_abi::Tile: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Tile: std::panic::UnwindSafe);
}
mod struct_TileRecord {
    use orebit_abi::TileRecord as _;
    same!(orebit_abi::TileRecord, orebit_core::abi::TileRecord);
    same!(orebit_abi::TileRecord, orebit_sdk::abi::TileRecord);
    #[cfg(feature = "host")] same!(orebit_abi::TileRecord, orebit_runtime::core::abi::TileRecord);
    fn field_at(it: &orebit_abi::TileRecord) { let _: *const orebit_abi::Pos = &raw const it.at; }
    fn field_tile(it: &orebit_abi::TileRecord) { let _: *const orebit_abi::Tile = &raw const it.tile; }
    fn build(a0: orebit_abi::Pos, a1: orebit_abi::Tile) -> orebit_abi::TileRecord { orebit_abi::TileRecord { at: a0, tile: a1 } }
    implements!(orebit_abi::TileRecord: bytemuck::Pod);
    implements!(orebit_abi::TileRecord: bytemuck::Zeroable);
    implements!(orebit_abi::TileRecord: std::clone::Clone);
    implements!(orebit_abi::TileRecord: std::cmp::Eq);
    implements!(orebit_abi::TileRecord: std::cmp::PartialEq);
    implements!(orebit_abi::TileRecord: std::default::Default);
    implements!(orebit_abi::TileRecord: std::fmt::Debug);
    implements!(orebit_abi::TileRecord: std::marker::Copy);
    implements!(orebit_abi::TileRecord: std::marker::Send);
    implements!(orebit_abi::TileRecord: std::marker::Sync);
    implements!(orebit_abi::TileRecord: std::marker::Unpin);
    implements!(orebit_abi::TileRecord: std::panic::RefUnwindSafe);
    implements!(orebit_abi::TileRecord: std::panic::UnwindSafe);
}
mod struct_TileTag {
    use orebit_abi::TileTag as _;
    same!(orebit_abi::TileTag, orebit_core::abi::TileTag);
    same!(orebit_abi::TileTag, orebit_sdk::abi::TileTag);
    same!(orebit_abi::TileTag, orebit_sdk::level::TileTag);
    #[cfg(feature = "host")] same!(orebit_abi::TileTag, orebit_runtime::core::abi::TileTag);
    fn field_name(it: &orebit_abi::TileTag) { let _: *const std::string::String = &raw const it.name; }
    fn field_appearance(it: &orebit_abi::TileTag) { let _: *const orebit_abi::Appearance = &raw const it.appearance; }
    fn field_tag(it: &orebit_abi::TileTag) { let _: *const u32 = &raw const it.tag; }
    fn field_look(it: &orebit_abi::TileTag) { let _: *const char = &raw const it.look; }
    fn field_background(it: &orebit_abi::TileTag) { let _: *const std::option::Option<u32> = &raw const it.background; }
    fn call_new(a0: &str, a1: u16, a2: char, a3: orebit_abi::Appearance) -> orebit_abi::TileTag { <orebit_abi::TileTag>::new(a0, a1, a2, a3) }
    fn call_on(a0: orebit_abi::TileTag, a1: u32) -> orebit_abi::TileTag { <orebit_abi::TileTag>::on(a0, a1) }
    implements!(orebit_abi::TileTag: std::clone::Clone);
    implements!(orebit_abi::TileTag: std::cmp::Eq);
    implements!(orebit_abi::TileTag: std::cmp::PartialEq);
    implements!(orebit_abi::TileTag: std::default::Default);
    implements!(orebit_abi::TileTag: std::fmt::Debug);
    implements!(orebit_abi::TileTag: std::marker::Send);
    implements!(orebit_abi::TileTag: std::marker::Sync);
    implements!(orebit_abi::TileTag: std::marker::Unpin);
    implements!(orebit_abi::TileTag: std::panic::RefUnwindSafe);
    implements!(orebit_abi::TileTag: std::panic::UnwindSafe);
}
mod constant_VERSION {
    use orebit_abi::VERSION as _;
    same!(orebit_abi::VERSION, orebit_core::abi::VERSION);
    same!(orebit_abi::VERSION, orebit_sdk::abi::VERSION);
    #[cfg(feature = "host")] same!(orebit_abi::VERSION, orebit_runtime::core::abi::VERSION);
    const _: u32 = orebit_abi::VERSION;
}
mod struct_ValueId {
    use orebit_abi::ValueId as _;
    same!(orebit_abi::ValueId, orebit_core::abi::ValueId);
    same!(orebit_abi::ValueId, orebit_sdk::abi::ValueId);
    same!(orebit_abi::ValueId, orebit_sdk::level::ValueId);
    same!(orebit_abi::ValueId, orebit_sdk::prelude::ValueId);
    #[cfg(feature = "host")] same!(orebit_abi::ValueId, orebit_runtime::core::abi::ValueId);
    fn field_0(it: &orebit_abi::ValueId) { let _: *const u8 = &raw const it.0; }
    fn build(a0: u8) -> orebit_abi::ValueId { orebit_abi::ValueId(a0) }
    implements!(orebit_abi::ValueId: bytemuck::Pod);
    implements!(orebit_abi::ValueId: bytemuck::Zeroable);
    implements!(orebit_abi::ValueId: std::clone::Clone);
    implements!(orebit_abi::ValueId: std::cmp::Eq);
    implements!(orebit_abi::ValueId: std::cmp::Ord);
    implements!(orebit_abi::ValueId: std::cmp::PartialEq);
    implements!(orebit_abi::ValueId: std::cmp::PartialOrd);
    implements!(orebit_abi::ValueId: std::default::Default);
    implements!(orebit_abi::ValueId: std::fmt::Debug);
    implements!(orebit_abi::ValueId: std::hash::Hash);
    implements!(orebit_abi::ValueId: std::marker::Copy);
    implements!(orebit_abi::ValueId: std::marker::Send);
    implements!(orebit_abi::ValueId: std::marker::Sync);
    implements!(orebit_abi::ValueId: std::marker::Unpin);
    implements!(orebit_abi::ValueId: std::panic::RefUnwindSafe);
    implements!(orebit_abi::ValueId: std::panic::UnwindSafe);
}
mod struct_ValueRecord {
    use orebit_abi::ValueRecord as _;
    same!(orebit_abi::ValueRecord, orebit_core::abi::ValueRecord);
    same!(orebit_abi::ValueRecord, orebit_sdk::abi::ValueRecord);
    #[cfg(feature = "host")] same!(orebit_abi::ValueRecord, orebit_runtime::core::abi::ValueRecord);
    fn field_value(it: &orebit_abi::ValueRecord) { let _: *const i64 = &raw const it.value; }
    fn field_seat(it: &orebit_abi::ValueRecord) { let _: *const orebit_abi::Seat = &raw const it.seat; }
    fn field_id(it: &orebit_abi::ValueRecord) { let _: *const orebit_abi::ValueId = &raw const it.id; }
    fn field_reserved(it: &orebit_abi::ValueRecord) { let _: *const [u8; 5] = &raw const it.reserved; }
    fn build(a0: i64, a1: orebit_abi::Seat, a2: orebit_abi::ValueId, a3: [u8; 5]) -> orebit_abi::ValueRecord { orebit_abi::ValueRecord { value: a0, seat: a1, id: a2, reserved: a3 } }
    implements!(orebit_abi::ValueRecord: bytemuck::Pod);
    implements!(orebit_abi::ValueRecord: bytemuck::Zeroable);
    implements!(orebit_abi::ValueRecord: std::clone::Clone);
    implements!(orebit_abi::ValueRecord: std::cmp::Eq);
    implements!(orebit_abi::ValueRecord: std::cmp::PartialEq);
    implements!(orebit_abi::ValueRecord: std::default::Default);
    implements!(orebit_abi::ValueRecord: std::fmt::Debug);
    implements!(orebit_abi::ValueRecord: std::marker::Copy);
    implements!(orebit_abi::ValueRecord: std::marker::Send);
    implements!(orebit_abi::ValueRecord: std::marker::Sync);
    implements!(orebit_abi::ValueRecord: std::marker::Unpin);
    implements!(orebit_abi::ValueRecord: std::panic::RefUnwindSafe);
    implements!(orebit_abi::ValueRecord: std::panic::UnwindSafe);
}
mod struct_ValueSpec {
    use orebit_abi::ValueSpec as _;
    same!(orebit_abi::ValueSpec, orebit_core::abi::ValueSpec);
    same!(orebit_abi::ValueSpec, orebit_sdk::abi::ValueSpec);
    same!(orebit_abi::ValueSpec, orebit_sdk::level::ValueSpec);
    #[cfg(feature = "host")] same!(orebit_abi::ValueSpec, orebit_runtime::core::abi::ValueSpec);
    fn field_name(it: &orebit_abi::ValueSpec) { let _: *const std::string::String = &raw const it.name; }
    fn field_per_seat(it: &orebit_abi::ValueSpec) { let _: *const bool = &raw const it.per_seat; }
    fn field_visibility(it: &orebit_abi::ValueSpec) { let _: *const orebit_abi::Visibility = &raw const it.visibility; }
    fn field_shown(it: &orebit_abi::ValueSpec) { let _: *const bool = &raw const it.shown; }
    fn call_of_world(a0: &str, a1: orebit_abi::Visibility) -> orebit_abi::ValueSpec { <orebit_abi::ValueSpec>::of_world(a0, a1) }
    fn call_of_seats(a0: &str, a1: orebit_abi::Visibility) -> orebit_abi::ValueSpec { <orebit_abi::ValueSpec>::of_seats(a0, a1) }
    fn call_shown(a0: orebit_abi::ValueSpec) -> orebit_abi::ValueSpec { <orebit_abi::ValueSpec>::shown(a0) }
    implements!(orebit_abi::ValueSpec: std::clone::Clone);
    implements!(orebit_abi::ValueSpec: std::cmp::Eq);
    implements!(orebit_abi::ValueSpec: std::cmp::PartialEq);
    implements!(orebit_abi::ValueSpec: std::default::Default);
    implements!(orebit_abi::ValueSpec: std::fmt::Debug);
    implements!(orebit_abi::ValueSpec: std::marker::Send);
    implements!(orebit_abi::ValueSpec: std::marker::Sync);
    implements!(orebit_abi::ValueSpec: std::marker::Unpin);
    implements!(orebit_abi::ValueSpec: std::panic::RefUnwindSafe);
    implements!(orebit_abi::ValueSpec: std::panic::UnwindSafe);
}
mod enum_Variant {
    use orebit_abi::Variant as _;
    same!(orebit_abi::Variant, orebit_core::abi::Variant);
    same!(orebit_abi::Variant, orebit_sdk::abi::Variant);
    same!(orebit_abi::Variant, orebit_sdk::level::Variant);
    #[cfg(feature = "host")] same!(orebit_abi::Variant, orebit_runtime::core::abi::Variant);
    fn build_Nil() -> orebit_abi::Variant { orebit_abi::Variant::Nil }
    fn build_Bool(a0: bool) -> orebit_abi::Variant { orebit_abi::Variant::Bool(a0) }
    fn build_Integer(a0: i64) -> orebit_abi::Variant { orebit_abi::Variant::Integer(a0) }
    fn build_Vector(a0: i32, a1: i32) -> orebit_abi::Variant { orebit_abi::Variant::Vector(a0, a1) }
    fn build_Entity(a0: orebit_abi::EntityId) -> orebit_abi::Variant { orebit_abi::Variant::Entity(a0) }
    fn build_Text(a0: std::string::String) -> orebit_abi::Variant { orebit_abi::Variant::Text(a0) }
    fn build_Error(a0: std::string::String) -> orebit_abi::Variant { orebit_abi::Variant::Error(a0) }
    fn call_type_of<'this>(a0: &'this orebit_abi::Variant) -> orebit_abi::VariantType { <orebit_abi::Variant>::type_of(a0) }
    fn call_encode(a0: &[orebit_abi::Variant]) -> std::vec::Vec<u8> { <orebit_abi::Variant>::encode(a0) }
    fn call_decode(a0: &[u8]) -> std::result::Result<std::vec::Vec<orebit_abi::Variant>, orebit_abi::Malformed> { <orebit_abi::Variant>::decode(a0) }
    implements!(orebit_abi::Variant: std::clone::Clone);
    implements!(orebit_abi::Variant: std::cmp::Eq);
    implements!(orebit_abi::Variant: std::cmp::PartialEq);
    implements!(orebit_abi::Variant: std::default::Default);
    implements!(orebit_abi::Variant: std::fmt::Debug);
    implements!(orebit_abi::Variant: std::fmt::Display);
    implements!(orebit_abi::Variant: std::marker::Send);
    implements!(orebit_abi::Variant: std::marker::Sync);
    implements!(orebit_abi::Variant: std::marker::Unpin);
    implements!(orebit_abi::Variant: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Variant: std::panic::UnwindSafe);
}
mod enum_VariantType {
    use orebit_abi::VariantType as _;
    same!(orebit_abi::VariantType, orebit_core::abi::VariantType);
    same!(orebit_abi::VariantType, orebit_sdk::abi::VariantType);
    same!(orebit_abi::VariantType, orebit_sdk::level::VariantType);
    #[cfg(feature = "host")] same!(orebit_abi::VariantType, orebit_runtime::core::abi::VariantType);
    fn build_Nil() -> orebit_abi::VariantType { orebit_abi::VariantType::Nil }
    const _: () = assert!(orebit_abi::VariantType::Nil as i128 == 0);
    fn build_Bool() -> orebit_abi::VariantType { orebit_abi::VariantType::Bool }
    const _: () = assert!(orebit_abi::VariantType::Bool as i128 == 1);
    fn build_Integer() -> orebit_abi::VariantType { orebit_abi::VariantType::Integer }
    const _: () = assert!(orebit_abi::VariantType::Integer as i128 == 2);
    fn build_Vector() -> orebit_abi::VariantType { orebit_abi::VariantType::Vector }
    const _: () = assert!(orebit_abi::VariantType::Vector as i128 == 3);
    fn build_Entity() -> orebit_abi::VariantType { orebit_abi::VariantType::Entity }
    const _: () = assert!(orebit_abi::VariantType::Entity as i128 == 4);
    fn build_Text() -> orebit_abi::VariantType { orebit_abi::VariantType::Text }
    const _: () = assert!(orebit_abi::VariantType::Text as i128 == 5);
    fn build_Error() -> orebit_abi::VariantType { orebit_abi::VariantType::Error }
    const _: () = assert!(orebit_abi::VariantType::Error as i128 == 6);
    fn value_ALL() { let _: &'static [orebit_abi::VariantType] = <orebit_abi::VariantType>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::VariantType> { <orebit_abi::VariantType>::from_code(a0) }
    const fn call_name(a0: orebit_abi::VariantType) -> &'static str { <orebit_abi::VariantType>::name(a0) }
    implements!(orebit_abi::VariantType: std::clone::Clone);
    implements!(orebit_abi::VariantType: std::cmp::Eq);
    implements!(orebit_abi::VariantType: std::cmp::Ord);
    implements!(orebit_abi::VariantType: std::cmp::PartialEq);
    implements!(orebit_abi::VariantType: std::cmp::PartialOrd);
    implements!(orebit_abi::VariantType: std::fmt::Debug);
    implements!(orebit_abi::VariantType: std::fmt::Display);
    implements!(orebit_abi::VariantType: std::hash::Hash);
    implements!(orebit_abi::VariantType: std::marker::Copy);
    implements!(orebit_abi::VariantType: std::marker::Send);
    implements!(orebit_abi::VariantType: std::marker::Sync);
    implements!(orebit_abi::VariantType: std::marker::Unpin);
    implements!(orebit_abi::VariantType: std::panic::RefUnwindSafe);
    implements!(orebit_abi::VariantType: std::panic::UnwindSafe);
}
mod struct_Verb {
    use orebit_abi::Verb as _;
    same!(orebit_abi::Verb, orebit_core::abi::Verb);
    same!(orebit_abi::Verb, orebit_sdk::abi::Verb);
    same!(orebit_abi::Verb, orebit_sdk::level::Verb);
    #[cfg(feature = "host")] same!(orebit_abi::Verb, orebit_runtime::core::abi::Verb);
    fn field_name(it: &orebit_abi::Verb) { let _: *const std::string::String = &raw const it.name; }
    fn field_points(it: &orebit_abi::Verb) { let _: *const u32 = &raw const it.points; }
    fn field_range(it: &orebit_abi::Verb) { let _: *const u32 = &raw const it.range; }
    fn field_cost(it: &orebit_abi::Verb) { let _: *const u32 = &raw const it.cost; }
    fn field_ignores_cover(it: &orebit_abi::Verb) { let _: *const bool = &raw const it.ignores_cover; }
    fn call_new(a0: &str) -> orebit_abi::Verb { <orebit_abi::Verb>::new(a0) }
    implements!(orebit_abi::Verb: std::clone::Clone);
    implements!(orebit_abi::Verb: std::cmp::Eq);
    implements!(orebit_abi::Verb: std::cmp::PartialEq);
    implements!(orebit_abi::Verb: std::default::Default);
    implements!(orebit_abi::Verb: std::fmt::Debug);
    implements!(orebit_abi::Verb: std::marker::Send);
    implements!(orebit_abi::Verb: std::marker::Sync);
    implements!(orebit_abi::Verb: std::marker::Unpin);
    implements!(orebit_abi::Verb: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Verb: std::panic::UnwindSafe);
}
mod struct_VerbId {
    use orebit_abi::VerbId as _;
    same!(orebit_abi::VerbId, orebit_core::abi::VerbId);
    same!(orebit_abi::VerbId, orebit_sdk::abi::VerbId);
    same!(orebit_abi::VerbId, orebit_sdk::level::VerbId);
    same!(orebit_abi::VerbId, orebit_sdk::prelude::VerbId);
    #[cfg(feature = "host")] same!(orebit_abi::VerbId, orebit_runtime::core::abi::VerbId);
    fn field_0(it: &orebit_abi::VerbId) { let _: *const u8 = &raw const it.0; }
    fn build(a0: u8) -> orebit_abi::VerbId { orebit_abi::VerbId(a0) }
    implements!(orebit_abi::VerbId: bytemuck::Pod);
    implements!(orebit_abi::VerbId: bytemuck::Zeroable);
    implements!(orebit_abi::VerbId: std::clone::Clone);
    implements!(orebit_abi::VerbId: std::cmp::Eq);
    implements!(orebit_abi::VerbId: std::cmp::Ord);
    implements!(orebit_abi::VerbId: std::cmp::PartialEq);
    implements!(orebit_abi::VerbId: std::cmp::PartialOrd);
    implements!(orebit_abi::VerbId: std::default::Default);
    implements!(orebit_abi::VerbId: std::fmt::Debug);
    implements!(orebit_abi::VerbId: std::hash::Hash);
    implements!(orebit_abi::VerbId: std::marker::Copy);
    implements!(orebit_abi::VerbId: std::marker::Send);
    implements!(orebit_abi::VerbId: std::marker::Sync);
    implements!(orebit_abi::VerbId: std::marker::Unpin);
    implements!(orebit_abi::VerbId: std::panic::RefUnwindSafe);
    implements!(orebit_abi::VerbId: std::panic::UnwindSafe);
}
mod enum_Verdict {
    use orebit_abi::Verdict as _;
    same!(orebit_abi::Verdict, orebit_core::abi::Verdict);
    same!(orebit_abi::Verdict, orebit_sdk::abi::Verdict);
    same!(orebit_abi::Verdict, orebit_sdk::level::Verdict);
    #[cfg(feature = "host")] same!(orebit_abi::Verdict, orebit_runtime::core::abi::Verdict);
    fn build_Finished() -> orebit_abi::Verdict { orebit_abi::Verdict::Finished }
    const _: () = assert!(orebit_abi::Verdict::Finished as i128 == 0);
    fn build_Won() -> orebit_abi::Verdict { orebit_abi::Verdict::Won }
    const _: () = assert!(orebit_abi::Verdict::Won as i128 == 1);
    fn build_Lost() -> orebit_abi::Verdict { orebit_abi::Verdict::Lost }
    const _: () = assert!(orebit_abi::Verdict::Lost as i128 == 2);
    fn value_ALL() { let _: &'static [orebit_abi::Verdict] = <orebit_abi::Verdict>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Verdict> { <orebit_abi::Verdict>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Verdict) -> &'static str { <orebit_abi::Verdict>::name(a0) }
    implements!(orebit_abi::Verdict: std::clone::Clone);
    implements!(orebit_abi::Verdict: std::cmp::Eq);
    implements!(orebit_abi::Verdict: std::cmp::Ord);
    implements!(orebit_abi::Verdict: std::cmp::PartialEq);
    implements!(orebit_abi::Verdict: std::cmp::PartialOrd);
    implements!(orebit_abi::Verdict: std::fmt::Debug);
    implements!(orebit_abi::Verdict: std::fmt::Display);
    implements!(orebit_abi::Verdict: std::hash::Hash);
    implements!(orebit_abi::Verdict: std::marker::Copy);
    implements!(orebit_abi::Verdict: std::marker::Send);
    implements!(orebit_abi::Verdict: std::marker::Sync);
    implements!(orebit_abi::Verdict: std::marker::Unpin);
    implements!(orebit_abi::Verdict: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Verdict: std::panic::UnwindSafe);
}
mod enum_Visibility {
    use orebit_abi::Visibility as _;
    same!(orebit_abi::Visibility, orebit_core::abi::Visibility);
    same!(orebit_abi::Visibility, orebit_sdk::abi::Visibility);
    same!(orebit_abi::Visibility, orebit_sdk::level::Visibility);
    #[cfg(feature = "host")] same!(orebit_abi::Visibility, orebit_runtime::core::abi::Visibility);
    fn build_Private() -> orebit_abi::Visibility { orebit_abi::Visibility::Private }
    const _: () = assert!(orebit_abi::Visibility::Private as i128 == 0);
    fn build_Team() -> orebit_abi::Visibility { orebit_abi::Visibility::Team }
    const _: () = assert!(orebit_abi::Visibility::Team as i128 == 1);
    fn build_Public() -> orebit_abi::Visibility { orebit_abi::Visibility::Public }
    const _: () = assert!(orebit_abi::Visibility::Public as i128 == 2);
    fn value_ALL() { let _: &'static [orebit_abi::Visibility] = <orebit_abi::Visibility>::ALL; }
    const fn call_from_code(a0: u8) -> std::option::Option<orebit_abi::Visibility> { <orebit_abi::Visibility>::from_code(a0) }
    const fn call_name(a0: orebit_abi::Visibility) -> &'static str { <orebit_abi::Visibility>::name(a0) }
    implements!(orebit_abi::Visibility: std::clone::Clone);
    implements!(orebit_abi::Visibility: std::cmp::Eq);
    implements!(orebit_abi::Visibility: std::cmp::Ord);
    implements!(orebit_abi::Visibility: std::cmp::PartialEq);
    implements!(orebit_abi::Visibility: std::cmp::PartialOrd);
    implements!(orebit_abi::Visibility: std::fmt::Debug);
    implements!(orebit_abi::Visibility: std::fmt::Display);
    implements!(orebit_abi::Visibility: std::hash::Hash);
    implements!(orebit_abi::Visibility: std::marker::Copy);
    implements!(orebit_abi::Visibility: std::marker::Send);
    implements!(orebit_abi::Visibility: std::marker::Sync);
    implements!(orebit_abi::Visibility: std::marker::Unpin);
    implements!(orebit_abi::Visibility: std::panic::RefUnwindSafe);
    implements!(orebit_abi::Visibility: std::panic::UnwindSafe);
}
mod function_is_line_clear {
    use orebit_abi::is_line_clear as _;
    same!(orebit_abi::is_line_clear, orebit_core::abi::is_line_clear);
    same!(orebit_abi::is_line_clear, orebit_sdk::abi::is_line_clear);
    #[cfg(feature = "host")] same!(orebit_abi::is_line_clear, orebit_runtime::core::abi::is_line_clear);
    fn call_is_line_clear(a0: orebit_abi::Pos, a1: orebit_abi::Pos, a2: impl std::ops::Fn(orebit_abi::Pos) -> bool) -> bool { orebit_abi::is_line_clear(a0, a1, a2) }
}
mod function_is_name {
    use orebit_abi::is_name as _;
    same!(orebit_abi::is_name, orebit_core::abi::is_name);
    same!(orebit_abi::is_name, orebit_sdk::abi::is_name);
    #[cfg(feature = "host")] same!(orebit_abi::is_name, orebit_runtime::core::abi::is_name);
    fn call_is_name(a0: &str) -> bool { orebit_abi::is_name(a0) }
}
