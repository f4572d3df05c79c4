//! What every language's declarations of the guest interface must agree with, from `core/abi`.

use std::fmt::Debug;
use std::mem::offset_of;

use orebit_core::abi::*;

/// A number that a language's compiler can work out. Names are in snake case, with no prefix.
#[derive(Clone)]
pub enum Fact {
    Size(&'static str),
    Alignment(&'static str),
    Offset(&'static str, &'static str),
    FieldSize(&'static str, &'static str),
    Constant(String),
}

fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

/// The pattern names every field, so a new one fails to compile.
macro_rules! records {
    ($($name:ident = $rust:ident { $($field:ident)* })*) => {{
        let mut facts = Vec::new();
        $(
            let ($rust { $($field: _),* }, name) = ($rust::default(), stringify!($name));
            facts.push((Fact::Size(name), size_of::<$rust>()));
            facts.push((Fact::Alignment(name), align_of::<$rust>()));
            $(
                let (field, size) = (stringify!($field), size_of_field(|r: &$rust| &r.$field));
                facts.push((Fact::Offset(name, field), offset_of!($rust, $field)));
                facts.push((Fact::FieldSize(name, field), size));
            )*
        )*
        facts
    }};
}

macro_rules! codes {
    ($($prefix:ident = $rust:ident)*) => {
        [$($rust::ALL.iter().map(|&code| (constant(stringify!($prefix), code), code as u64))
            .collect::<Vec<_>>()),*].concat()
    };
}

fn constant(prefix: &str, code: impl Debug) -> Fact {
    let part = |c: char| if c.is_uppercase() { format!("_{c}") } else { c.into() };
    let name: String = format!("{code:?}").chars().map(part).collect();
    Fact::Constant(format!("{prefix}{}", name.to_lowercase()))
}

/// Each fact, with what it must come to.
pub fn facts() -> Vec<(Fact, u64)> {
    let layouts = layouts().into_iter().map(|(fact, bytes)| (fact, bytes as u64));
    layouts.chain(constants()).collect()
}

fn layouts() -> Vec<(Fact, usize)> {
    let mut facts = records! {
        pos = Pos { x y }
        node = Node { op mode index value entity target at size }
        header = ObservationHeader {
            tick budget seat flags queued players entities events failures tiles own
        }
        player = PlayerRecord { score bank seat present reserved }
        entity = EntityRecord { id at owner kind flags health cargo attributes }
        event = Event {
            tick entity other at place value change kind index owner entity_kind reserved
        }
        failure = Failure { tick entity node op reason reserved }
        tile = Tile { terrain hardness tag ore }
        tile_record = TileRecord { at tile }
        tail = ObservationTail { statuses values }
        status = StatusRecord { entity last_tick status reserved }
        value = ValueRecord { value seat id reserved }
        query_record = Query { entity at size owner kind reserved }
        drawing = Drawing { shape reserved text_len colour from to }
        rule = RuleRecord { table row tag value }
    };
    // A variant's record is private, so its fields are found in its bytes.
    let place =
        |variant, byte| Variant::encode(&[variant]).iter().position(|&b| b == byte).unwrap();
    facts.extend([
        (Fact::Size("variant"), Variant::encode(&[Variant::Nil]).len()),
        (Fact::Offset("variant", "type"), place(Variant::Integer(9), VariantType::Integer as u8)),
        (Fact::Offset("variant", "text_len"), place(Variant::Text("abc".into()), 3)),
        (Fact::Offset("variant", "value"), place(Variant::Integer(9), 9)),
    ]);
    facts
}

fn constants() -> Vec<(Fact, u64)> {
    let mut facts = codes! {
        queue = Queue rejection = Rejection document = Document op = Op dir = Dir verdict = Verdict
        cue = CueKind terrain = Terrain event = EventKind reason = Reason query = QueryKind
        shape = Shape variant = VariantType
    };
    let others = [
        ("id_none", EntityId::NONE.0),
        ("id_newest", EntityId::NEWEST.0),
        ("seat_level", Seat::LEVEL.0.into()),
        ("max_depth", Command::MAX_DEPTH as u64),
        ("header_full", ObservationHeader::FULL.into()),
        ("header_time_up", ObservationHeader::TIME_UP.into()),
        ("header_ended", ObservationHeader::ENDED.into()),
        ("header_has_tail", ObservationHeader::HAS_TAIL.into()),
        ("status_for_good", StatusRecord::FOR_GOOD),
        ("entity_home", EntityRecord::HOME.into()),
        ("attribute_count", Attribute::COUNT as u64),
        ("attribute_health", Attribute::HEALTH.0.into()),
        ("attribute_cargo", Attribute::CARGO.0.into()),
    ];
    facts.extend(others.map(|(name, value)| (Fact::Constant(name.into()), value)));
    facts
}
