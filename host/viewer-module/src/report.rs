//! What the panels say. `page/core.js` has the type of each answer.

use orebit_core::abi::{EntityRecord, Rules, Seat, StatusRecord, Tile, ValueId, ValueRecord};
use orebit_core::{IVec2, Replay};
use serde_json::{Value, json};

use crate::entity_log::EntityLog;
use crate::layout::layout;
use crate::playback::Weather;
use crate::scene::{self, Area};
use crate::view::View;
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
    let ViewedReplay { parts, gaps, checker, seat_survey, .. } = viewing;
    let (checked, hash) = checker.checked.unzip();
    let seat =
        seat_survey.as_ref().map(|it| json!({"reached": it.reached(), "ended": it.has_ended()}));
    json!({
        "first": parts.extent.first, "last": parts.extent.last, "cutOff": parts.extent.cut_off,
        "checked": checked, "hash": hash.map(hex), "problem": checker.problem, "gaps": gaps,
        "seat": seat,
    })
}

/// The standings and texts at the tick shown.
pub fn moment(view: View<'_>, weather: Option<&Weather>) -> Value {
    let players = view.standings().into_iter().map(|player| {
        json!({
            "seat": player.seat.0, "name": player.name, "score": player.score.to_string(),
            "rank": player.rank, "fleet": player.fleet, "faults": player.faults,
            "present": player.present, "values": view.values(player.seat),
        })
    });
    let teams = view.teams().into_iter();
    let teams = teams
        .map(|team| json!({"row": team.id.0, "rank": team.rank, "score": team.score.to_string()}));
    let outcome = view.outcome().map(|outcome| {
        let winner = outcome.winner.map(|seat| seat.0);
        json!({"verdict": outcome.verdict.name(), "winner": winner, "text": outcome.text})
    });
    let echoes =
        view.echoes().map(|(tick, seat, text)| json!({"tick": tick, "seat": seat.0, "text": text}));
    json!({
        "tick": view.tick(), "hash": hex(view.hash()), "players": Value::from_iter(players),
        "over": view.is_over(), "outcome": outcome, "briefing": view.briefing(),
        "weather": weather.map(|(name, strength)| json!({"name": **name, "strength": strength})),
        "echoes": Value::from_iter(echoes), "teams": Value::from_iter(teams),
        "values": view.values(Seat::LEVEL), "keyframe": view.keyframe(),
    })
}

/// A log's entity, if it is alive and in sight, and its lines.
pub fn inspect(view: View<'_>, log: &EntityLog) -> Value {
    let entity = view.entity(log.id);
    let are_orders_hidden = entity.is_some_and(|it| !view.is_inside(it.owner));
    let entity = entity.map(|it| {
        let statuses = view.statuses_of(&it);
        details(view.rules(), &it, view.name_of(&it), view.is_whole(), statuses, view.tick())
    });
    json!({
        "id": log.id.to_string(), "entity": entity, "lines": log.lines(),
        "hiddenOrders": are_orders_hidden,
    })
}

/// A tile, whether it is in sight, and the entities on it, the solid one first.
pub fn pick(view: View<'_>, x: i32, y: i32) -> Value {
    let at = IVec2::new(x, y);
    let found = scene::in_drawing_order(view, Area::tile(x, y));
    json!({
        "tile": view.tile(at).map(|it| tile(view.rules(), it)), "seen": view.sees(at),
        "ids": Value::from_iter(found.iter().rev().map(|entity| entity.id.to_string())),
    })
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
