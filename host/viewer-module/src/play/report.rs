//! What the panels say of a live world.

use std::collections::BTreeMap;

use orebit_core::IVec2;
use orebit_core::abi::{EntityId, Seat};
use orebit_protocol::{About, Client, Notice};
use serde_json::{Value, json};

use crate::layout::layout;
use crate::report;

fn text_of(id: EntityId) -> Option<String> {
    (id != EntityId::NONE).then(|| id.to_string())
}

pub fn about(about: &About) -> Value {
    json!({
        "role": about.role, "seat": about.seat.0, "name": about.name, "level": about.level,
        "delay": about.delay_ticks, "maxUpload": about.max_upload_bytes,
        "layout": layout(&about.rules),
    })
}

/// The page shows the watch list as it stands, so it has no use for each change.
pub fn notice(notice: &Notice) -> Option<Value> {
    Some(match notice {
        Notice::Welcome => json!({"kind": "welcome"}),
        Notice::Token(text) => json!({"kind": "token", "text": text}),
        Notice::Text(text) => json!({"kind": "text", "text": text}),
        Notice::Invitation(code) => json!({"kind": "invitation", "code": code}),
        Notice::Refused(text) => json!({"kind": "refused", "text": text}),
        Notice::Loaded(text) => json!({"kind": "loaded", "text": text}),
        Notice::Trace(_) => json!({"kind": "trace"}),
        Notice::Log(text) => json!({"kind": "log", "text": text}),
        Notice::LogTick(tick) => json!({"kind": "logTick", "tick": tick}),
        Notice::Bot(bot) => json!({
            "kind": "bot", "name": bot.name, "change": bot.change, "fault": bot.fault,
            "faults": bot.faults, "isDown": bot.is_down,
        }),
        Notice::Unsaid { text, why, .. } => json!({"kind": "unsaid", "text": text, "why": why}),
        Notice::PulledBack(id) => json!({"kind": "pulled", "id": id.to_string()}),
        Notice::Chat { scope, from, text, .. } => {
            json!({"kind": "chat", "scope": scope, "from": from, "text": text})
        }
        Notice::Cue(cue) if !cue.is_weather => {
            json!({"kind": "cue", "name": cue.name, "at": cue.at})
        }
        Notice::Goodbye(cause, text) => {
            json!({"kind": "goodbye", "cause": cause, "passing": cause.is_passing(), "text": text})
        }
        _ => return None,
    })
}

pub fn status(client: &Client) -> Value {
    let numbers =
        BTreeMap::from_iter(client.values().iter().map(|it| ((it.seat, it.id), it.value)));
    let values_of = |seat| match client.about() {
        Some(about) => report::values(&about.rules, about.seat, seat, |id| {
            numbers.get(&(seat, id)).copied().unwrap_or(0)
        }),
        None => json!([]),
    };
    let standings = client.standings().iter().map(|row| {
        json!({
            "rank": row.rank, "seat": row.seat, "name": row.name, "score": row.score.to_string(),
            "values": values_of(Seat(row.seat)),
        })
    });
    let is_known =
        |row: u8| client.about().is_some_and(|it| usize::from(row) < it.rules.teams.len());
    let teams = client.teams().iter().filter(|it| is_known(it.team));
    let teams =
        teams.map(|it| json!({"row": it.team, "rank": it.rank, "score": it.score.to_string()}));
    let weather = client.weather().map(|cue| json!({"name": cue.name, "strength": cue.strength}));
    let unsent =
        client.unconfirmed_chat().map(|(scope, text)| json!({"scope": scope, "text": text}));
    let has_fleet =
        client.about().is_some_and(|about| client.entities().any(|it| it.owner == about.seat));
    json!({
        "live": client.is_live(), "tick": client.tick(), "rate": client.rate(),
        "paused": client.is_paused(), "ping": client.link().round_trip.as_millis() as u32,
        "hash": client.world().map(|world| report::hex(world.hash())),
        "unconfirmed": client.unconfirmed(), "waiting": client.waiting(),
        "uploading": client.is_uploading(), "downloading": client.is_downloading(),
        "bank": client.bank().to_string(), "score": client.score().to_string(),
        "selected": text_of(client.selected()), "followed": text_of(client.followed()),
        "watched": Value::from_iter(client.watched().iter().map(EntityId::to_string)),
        "standings": Value::from_iter(standings), "briefing": client.briefing(), "weather": weather,
        "teams": Value::from_iter(teams), "values": values_of(Seat::LEVEL),
        "wait": client.wait(), "hasFleet": has_fleet, "unsent": Value::from_iter(unsent),
    })
}

/// The ids of the seat's entities. Those without a seat get each player's home instead.
pub fn fleet(client: &Client) -> Value {
    let seat = client.about().map(|about| about.seat).filter(|&seat| seat != Seat::LEVEL);
    let own = client.entities().filter(|it| seat.map_or(it.is_home(), |seat| it.owner == seat));
    own.map(|entity| entity.id.to_string()).collect()
}

/// An entity as the server last confirmed it, and its owner's name.
pub fn entity(client: &Client, id: EntityId) -> Option<Value> {
    let entity = client.entity(id)?;
    let world = client.world();
    let name = world.and_then(|world| world.name_of(id));
    let rules = &client.about()?.rules;
    let statuses = client.statuses_of(id);
    let mut details =
        report::details(rules, &entity, name, world.is_some(), statuses, client.tick());
    details["player"] = client.name_of(entity.owner).into();
    Some(details)
}

pub fn tile(client: &Client, at: IVec2) -> Value {
    let tile =
        client.about().zip(client.tile(at)).map(|(about, it)| report::tile(&about.rules, it));
    json!({"tile": tile, "seen": client.sees(at)})
}
