//! What the panels say. `page/core.js` has the type of each answer.

use orebit_core::abi::{EntityRecord, Op, Rules, Seat, Tile};
use orebit_core::{IVec2, Replay, ReplayError, World};
use serde_json::{Value, json};

use crate::playback::ViewerPlayback;
use crate::viewed_replay::ViewedReplay;

pub fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// What the map needs of the rules.
pub fn layout(rules: &Rules) -> Value {
    let kinds = rules.kinds.iter().map(|kind| {
        json!({
            "name": kind.name, "look": kind.look, "health": kind.health, "cargo": kind.cargo,
            "solid": kind.solid, "unit": kind.unit, "banks": kind.banks,
            "moves": kind.can(Op::Move), "fights": kind.can(Op::Attack) || kind.aura > 0,
        })
    });
    json!({
        "kinds": Value::from_iter(kinds),
        "width": rules.width, "height": rules.height, "cell": rules.cell,
    })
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
    let replay = viewing.replay();
    let problem = viewing.problem.as_ref().map(|problem| match problem {
        ReplayError::Mismatch(mismatch) => format!("the replay fails at {mismatch}"),
        other => other.to_string(),
    });
    json!({
        "checked": viewing.checked_tick, "hash": hex(viewing.checked_hash),
        "last": replay.last_tick(), "problem": problem,
        "cutOff": replay.check_whole().err().map(|error| error.to_string()),
    })
}

/// The standings and texts at the tick shown.
pub fn moment(playback: &ViewerPlayback, seat: Seat) -> Value {
    let world = playback.world();
    let summary = playback.inner.summary();
    let players = summary.players.iter().zip(1..).map(|(player, seat)| {
        json!({
            "seat": seat, "name": player.name, "score": player.score.to_string(),
            "rank": player.rank, "fleet": player.fleet, "faults": player.fault_count,
            "present": world.is_present(Seat(seat)),
        })
    });
    let outcome = world.outcome().map(|outcome| {
        let winner = outcome.winner.map(|seat| seat.0);
        json!({"verdict": outcome.verdict.name(), "winner": winner, "text": outcome.text})
    });
    let echoes = playback.echoes.iter();
    let echoes =
        echoes.map(|(tick, seat, text)| json!({"tick": tick, "seat": seat.0, "text": **text}));
    let weather = playback.weather.as_ref();
    json!({
        "tick": world.tick(), "hash": hex(world.hash()), "players": Value::from_iter(players),
        "over": world.phase() == orebit_core::Phase::Finished, "outcome": outcome,
        "briefing": world.briefing(if seat == Seat::LEVEL { Seat(1) } else { seat }),
        "weather": weather.map(|(name, strength)| json!({"name": **name, "strength": strength})),
        "echoes": Value::from_iter(echoes),
    })
}

/// The watched entity, if it is alive and in sight, and its log.
pub fn inspect(viewing: &ViewedReplay, seat: Seat) -> Value {
    let Some(entity_log) = &viewing.entity_log else { return Value::Null };
    let world = viewing.shown.world();
    let entity = world.entity(entity_log.id).filter(|entity| world.knows(seat, entity));
    let entity =
        entity.map(|it| details(world.rules(), it, world.name_of(it.id), seat == Seat::LEVEL));
    let lines = Vec::from_iter(entity_log.lines(seat));
    json!({"id": entity_log.id.to_string(), "entity": entity, "lines": lines})
}

/// A tile and the entities on it, the solid one first, if the seat sees them.
pub fn pick(world: &World, seat: Seat, at: IVec2) -> Value {
    let tile = world.tile(at).filter(|_| world.sees(seat, at)).map(tile);
    let mut found = world.within(at, IVec2::ONE);
    found.retain(|entity| world.knows(seat, entity));
    found.sort_by_key(|entity| world.occupant(at).is_none_or(|solid| solid.id != entity.id));
    json!({"tile": tile, "ids": Value::from_iter(found.iter().map(|entity| entity.id.to_string()))})
}

/// An entity, with its private attributes or without.
pub fn details(rules: &Rules, entity: &EntityRecord, name: Option<&str>, private: bool) -> Value {
    let attributes = rules.attributes.iter().zip(entity.attributes);
    let attributes = attributes.filter(|(spec, _)| spec.public || private);
    json!({
        "at": entity.at.xy(), "owner": entity.owner.0, "kind": entity.kind.0,
        "home": entity.is_home(), "health": entity.health, "cargo": entity.cargo, "name": name,
        "attributes": Value::from_iter(attributes.map(|(spec, value)| json!([spec.name, value]))),
    })
}

pub fn tile(tile: Tile) -> Value {
    let terrain = tile.terrain().name();
    json!({"terrain": terrain, "hardness": tile.hardness, "ore": tile.ore, "tag": tile.tag})
}
