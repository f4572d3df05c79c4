//! What is a number in Rust and a string in JavaScript: ids, codes and the rows of the rules.

use orebit_sdk::abi::{
    EntityId, EventKind, KindId, Op, Reason, Seat, StatusId, TeamId, Terrain, ValueId, VerbId,
};

use crate::convert::{field, from_script, to_script};
use crate::game;

thread_local! {
    /// Each reason's name in Rust, in camel case.
    static REASONS: Vec<(Reason, String)> = {
        let named = |&reason: &Reason| {
            let mut name = format!("{reason:?}");
            name[..1].make_ascii_lowercase();
            (reason, name)
        };
        Reason::ALL.iter().map(named).collect()
    };
}

fn parse_id(text: &str) -> Option<EntityId> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 16)?;
    u64::from_str_radix(digits, 16).ok().map(EntityId)
}

from_script! {
    EntityId, "an id, or something that has one", |value| {
        parse_id(&String::from_script(value).or_else(|| field(value, "id"))?)
    };
    Seat, "a seat's number", |value| u32::from_script(value)?.try_into().ok().map(Seat);
    Op, "an action, such as \"move\" or \"mine\"", |value| {
        let name = String::from_script(value)?;
        Op::ALL.iter().copied().find(|op| op.name() == name)
    };
    Reason, "a reason", |value| {
        let name = String::from_script(value)?;
        REASONS.with(|all| all.iter().find(|(_, own)| *own == name).map(|&(reason, _)| reason))
    };
}

to_script! {
    EntityId, |id| (id != EntityId::NONE).then(|| id.to_string());
    Seat, |seat| seat.0;
    Op, |op| op.name();
    Terrain, |terrain| terrain.name();
    EventKind, |kind| kind.name();
    Reason, |reason| REASONS.with(|all| {
        all.iter().find(|&&(own, _)| own == reason).map(|(_, name)| name.as_str()).to_script()
    });
    Result<(), Reason>, |result| result.map_or_else(Reason::to_script, |()| "ok".to_script());
}

macro_rules! rows {
    ($($id:ident in $list:ident;)*) => {
        from_script! {$(
            $id, {
                let rows = game::joined().map_or(Vec::new(), |game| game.rules().$list.clone());
                let names: Vec<_> = rows.iter().map(|row| &row.name).collect();
                format!("the name of one of the level's {}, {names:?}", stringify!($list))
            }, |value| {
                let name = String::from_script(value)?;
                let row = game::joined()?.rules().$list.iter().position(|row| row.name == name)?;
                Some($id(row as u8))
            };
        )*}

        to_script! {$(
            $id, |$id(row)| game::joined().as_ref().and_then(|game| {
                game.rules().$list.get(usize::from(row)).map(|row| row.name.as_str())
            }).to_script();
        )*}
    };
}

rows! {
    KindId in kinds;
    VerbId in verbs;
    StatusId in statuses;
    ValueId in values;
    TeamId in teams;
}
