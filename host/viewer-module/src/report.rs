//! What the panels say. `page/core.js` has the type of each answer.

use orebit_core::abi::{EntityRecord, Rules, Seat, StatusRecord, Tile, ValueId, ValueRecord};
use orebit_core::{IVec2, Replay, World};
use serde_json::{Value, json};

use crate::layout::layout;
use crate::playback::{ViewerPlayback, Weather};
use crate::viewed_replay::ViewedReplay;

/// Of the world, and of each seat. More would crowd out the scores.
const MAX_SHOWN_VALUES: usize = 8;

pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// What is fixed for the whole match.
pub fn about(replay: &Replay) -> Value {
    let header = replay.header();
    let mut about = layout(&header.rules);
    about["level"] = header.level.as_str().into();
    about["seed"] = header.seed.to_string().into();
    about["settings"] =
        header.settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
    // Only the length of a live match's scrub bar depends on it.
    about["ticks"] = (header.rules.ticks as f64).into();
    about
}

/// How far the check has come.
pub fn progress(viewing: &ViewedReplay) -> Value {
    let ViewedReplay { parts, gaps, checker, .. } = viewing;
    let (checked, hash) = checker.checked.unzip();
    json!({
        "first": parts.extent.first, "last": parts.extent.last, "cutOff": parts.extent.cut_off,
        "checked": checked, "hash": hash.map(hex), "problem": checker.problem, "gaps": gaps,
    })
}

/// The standings and texts at the tick shown.
pub fn moment(playback: &ViewerPlayback, weather: Option<&Weather>, seat: Seat) -> Value {
    let world = playback.world();
    let summary = playback.inner.summary();
    let values_of = |owner| values(world.rules(), seat, owner, |id| world.value(owner, id));
    let players = summary.players.iter().zip(1..).map(|(player, seat)| {
        json!({
            "seat": seat, "name": player.name, "score": player.score.to_string(),
            "rank": player.rank, "fleet": player.fleet, "faults": player.fault_count,
            "present": world.is_present(Seat(seat)), "values": values_of(Seat(seat)),
        })
    });
    let teams = summary.teams.iter();
    let teams = teams
        .map(|team| json!({"row": team.id.0, "rank": team.rank, "score": team.score.to_string()}));
    let outcome = world.outcome().map(|outcome| {
        let winner = outcome.winner.map(|seat| seat.0);
        json!({"verdict": outcome.verdict.name(), "winner": winner, "text": outcome.text})
    });
    let echoes = playback.echoes.iter();
    let echoes =
        echoes.map(|(tick, seat, text)| json!({"tick": tick, "seat": seat.0, "text": **text}));
    json!({
        "tick": world.tick(), "hash": hex(world.hash()), "players": Value::from_iter(players),
        "over": world.phase() == orebit_core::Phase::Finished, "outcome": outcome,
        "briefing": world.briefing(if seat == Seat::LEVEL { Seat(1) } else { seat }),
        "weather": weather.map(|(name, strength)| json!({"name": **name, "strength": strength})),
        "echoes": Value::from_iter(echoes), "teams": Value::from_iter(teams),
        "values": values_of(Seat::LEVEL), "keyframe": playback.keyframe,
    })
}

/// The watched entity, if it is alive and in sight, and its log.
pub fn inspect(viewing: &ViewedReplay, seat: Seat) -> Value {
    let (Some(entity_log), Ok(shown)) = (&viewing.entity_log, viewing.shown()) else {
        return Value::Null;
    };
    let world = shown.world();
    let entity = world.entity(entity_log.id).filter(|entity| world.knows(seat, entity));
    let entity = entity.map(|it| {
        let statuses = world.statuses_of(it.id);
        details(
            world.rules(),
            it,
            world.name_of(it.id),
            seat == Seat::LEVEL,
            statuses,
            world.tick(),
        )
    });
    let lines = Vec::from_iter(entity_log.lines(world.rules(), seat));
    json!({"id": entity_log.id.to_string(), "entity": entity, "lines": lines})
}

/// A tile and the entities on it, the solid one first, if the seat sees them.
pub fn pick(world: &World, seat: Seat, at: IVec2) -> Value {
    let tile = world.tile(at).filter(|_| world.sees(seat, at)).map(|it| tile(world.rules(), it));
    let mut found = world.within(at, IVec2::ONE);
    found.retain(|entity| world.knows(seat, entity));
    found.sort_by_key(|entity| world.occupant(at).is_none_or(|solid| solid.id != entity.id));
    json!({"tile": tile, "ids": Value::from_iter(found.iter().map(|entity| entity.id.to_string()))})
}

/// An entity after a tick, with its private attributes or without.
pub fn details(
    rules: &Rules,
    entity: &EntityRecord,
    name: Option<&str>,
    private: bool,
    statuses: impl IntoIterator<Item = StatusRecord>,
    tick: u64,
) -> Value {
    let attributes = rules.attributes.iter().zip(entity.attributes);
    let attributes = attributes.filter(|(spec, _)| spec.public || private);
    let statuses = statuses.into_iter().map(|it| {
        let is_timed = it.last_tick != StatusRecord::FOR_GOOD;
        json!({"row": it.status.0, "left": is_timed.then(|| it.ticks_left(tick.saturating_add(1)))})
    });
    json!({
        "at": entity.at.xy(), "owner": entity.owner.0, "kind": entity.kind.0,
        "home": entity.is_home(), "health": entity.health, "cargo": entity.cargo, "name": name,
        "attributes": Value::from_iter(attributes.map(|(spec, value)| json!([spec.name, value]))),
        "statuses": Value::from_iter(statuses),
    })
}

pub fn tile(rules: &Rules, tile: Tile) -> Value {
    json!({
        "terrain": tile.terrain().name(), "hardness": tile.hardness, "ore": tile.ore,
        "tag": tile.tag, "name": rules.tile_tag(tile).map(|tag| &tag.name),
    })
}

/// The name and number of each shown value that `reader` may read: a seat's, or with
/// [`Seat::LEVEL`] the world's.
pub fn values(rules: &Rules, reader: Seat, seat: Seat, read: impl Fn(ValueId) -> i64) -> Value {
    let rows = rules.values.iter().zip((0..=u8::MAX).map(ValueId));
    rows.filter(|(spec, _)| spec.shown && spec.per_seat == (seat != Seat::LEVEL))
        .filter(|&(_, id)| rules.may_read(reader, &ValueRecord { seat, id, ..Default::default() }))
        .take(MAX_SHOWN_VALUES)
        .map(|(spec, id)| json!([spec.name, read(id).to_string()]))
        .collect()
}
