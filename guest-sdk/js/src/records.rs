//! What a bot is told, as plain objects.

use std::rc::Rc;

use orebit_sdk::abi::{
    EntityId, EntityRecord, Event, Failure, Observation, PlayerRecord, Pos, Setup, StatusRecord,
    Tile, TileRecord, ValueRecord, Variant,
};
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::{Entity, Reached, Robot};
use rquickjs::BigInt;

use crate::convert::{ToScript, dictionary, field, from_script, list, record, to_script};
use crate::engine::{Result, Value, context};
use crate::game;

/// 64 bits, which a number cannot hold.
pub struct Bits(pub u64);

fn attributes(entity: &Entity) -> Result<Value> {
    let game = game::current()?;
    let names = game.rules().attributes.iter().map(|attribute| attribute.name.as_str());
    dictionary(names.zip(entity.attributes)).to_script()
}

fn named<T: Clone + ToScript>(pairs: &[(String, T)]) -> Result<Value> {
    dictionary(pairs.iter().map(|(name, value)| (name.as_str(), value.clone()))).to_script()
}

to_script! {
    Bits, |Bits(bits)| BigInt::from_u64(context(), bits)?.into_value();
    Entity, |entity| record! {
        id: entity.id,
        at: entity.at,
        owner: entity.owner,
        kind: entity.kind,
        isHome: entity.is_home,
        health: entity.health,
        cargo: entity.cargo,
        attributes: attributes(&entity),
    };
    Tile, |tile| record! {
        terrain: tile.terrain(),
        hardness: tile.hardness,
        tag: tile.tag,
        ore: tile.ore,
    };
    (IVec2, Tile), |(at, tile)| record! { at: at, tile: tile };
    Reached, |reached| record! {
        at: reached.at,
        tile: reached.tile,
        cost: reached.cost,
        ore: reached.ore(),
    };
    PlayerRecord, |player| record! {
        seat: player.seat,
        score: player.score,
        bank: player.bank,
        present: player.present != 0,
    };
    Event, |event| record! {
        tick: event.tick,
        kind: event.kind(),
        entity: event.entity,
        entityKind: (event.entity != EntityId::NONE).then_some(event.entity_kind),
        owner: event.owner,
        at: event.at,
        other: event.other,
        place: event.place,
        value: event.value,
        change: event.change,
        index: event.index,
    };
    Failure, |failure| record! {
        tick: failure.tick,
        entity: failure.entity,
        node: failure.node,
        op: failure.op(),
        reason: failure.reason(),
        explanation: game::current()?.rules().explain(&failure),
    };
    StatusRecord, |held| record! { entity: held.entity, status: held.status, lastTick: held.last_tick };
    ValueRecord, |held| record! { name: held.id, seat: held.seat, value: held.value };
    TileRecord, |seen| (IVec2::from(seen.at.xy()), seen.tile);
    Observation<'_>, |seen| record! {
        tick: seen.header.tick,
        budget: seen.header.budget,
        players: list(seen.players.iter().copied()),
        entities: list(seen.entities.iter().map(Entity::from)),
        events: list(seen.events.iter().copied()),
        failures: list(seen.failures.iter().copied()),
        tiles: list(seen.tiles.iter().copied()),
        statuses: list(seen.statuses.iter().copied()),
        values: list(seen.values.iter().copied()),
    };
    &Setup, |setup| record! {
        seat: setup.seat,
        seed: Bits(setup.seed),
        players: setup.players,
        restarted: setup.restarted,
        level: setup.level.as_str(),
        settings: named(&setup.settings),
        params: named(&setup.params),
    };
    Variant, |variant| match variant {
        Variant::Bool(value) => value.to_script(),
        Variant::Integer(value) => value.to_script(),
        Variant::Vector(x, y) => ivec2(x, y).to_script(),
        Variant::Entity(id) => id.to_script(),
        Variant::Text(text) => text.to_script(),
        _ => None::<Value>.to_script(),
    };
}

from_script! {
    Bits, "a number from 0 or a bigint", |value| match value.as_big_int() {
        Some(big) => big.clone().to_i64().ok().map(|bits| Bits(bits.cast_unsigned())),
        None => u64::from_script(value).map(Bits),
    };
    // The SDK looks up the rest of a target by its id.
    Entity, "an entity or a robot", |value| match field::<IVec2>(value, "at") {
        Some(at) => {
            let (id, at) = (field(value, "id")?, Pos::new(at.x, at.y));
            Some(Entity::from(&EntityRecord { id, at, ..EntityRecord::default() }))
        }
        None => Rc::<Robot>::from_script(value).map(|robot| robot.entity()),
    };
    Variant, "null, a boolean, a number, a string, a place or an entity", |value| {
        let nil = || (value.is_null() || value.is_undefined()).then_some(Variant::Nil);
        nil()
            .or_else(|| value.as_bool().map(Variant::Bool))
            .or_else(|| value.as_number().map(|number| Variant::Integer(number.floor() as i64)))
            .or_else(|| EntityId::from_script(value).map(Variant::Entity))
            .or_else(|| String::from_script(value).map(Variant::Text))
            .or_else(|| IVec2::from_script(value).map(|at| Variant::Vector(at.x, at.y)))
    };
}
