//! What the pages need of the rules. `page/core.js` has its type.

use orebit_core::abi::{Appearance, Op, Rules, Seat, Status, TeamId};
use serde_json::{Value, json};

pub fn layout(rules: &Rules) -> Value {
    let kinds = rules.kinds.iter().map(|kind| {
        json!({
            "name": kind.name, "look": kind.look, "health": kind.health, "cargo": kind.cargo,
            "solid": kind.solid, "unit": kind.unit, "banks": kind.banks,
            "moves": kind.can(Op::Move), "fights": kind.can(Op::Attack) || kind.aura > 0,
            "appearance": appearance(&kind.appearance),
        })
    });
    let tile_tags = rules.tile_tags.iter().map(|tag| {
        json!({"appearance": appearance(&tag.appearance), "background": tag.background.map(colour)})
    });
    let teams = rules.teams.iter().zip((0..).map(TeamId)).map(|(team, id)| {
        let seats = 1..=rules.max_players as u16;
        let seats = seats.filter(|&seat| rules.team_of(Seat(seat)) == Some(id));
        json!({"name": team.name, "colour": team.colour.map(colour), "seats": Vec::from_iter(seats)})
    });
    let statuses = rules.statuses.iter().map(|it| json!({"name": it.name, "stops": stops(it)}));
    let actions = [Op::Mine, Op::Transfer, Op::Attack].into_iter().filter(|&op| has(rules, op));
    json!({
        "revision": rules.revision, "width": rules.width, "height": rules.height,
        "cell": rules.cell, "kinds": Value::from_iter(kinds),
        "tileTags": Value::from_iter(tile_tags), "teams": Value::from_iter(teams),
        "statuses": Value::from_iter(statuses),
        "verbs": Value::from_iter(rules.verbs.iter().map(|verb| &*verb.name)),
        "actions": Value::from_iter(actions.map(Op::name)),
        "hasOre": has_ore(rules), "hasBank": has_bank(rules), "hasCover": rules.blocks_sight != 0,
    })
}

/// Every game of the first revision is taken for a mining game.
pub fn has_ore(rules: &Rules) -> bool {
    rules.revision < 2 || orebit_analysis::has_cargo(rules)
}

fn has_bank(rules: &Rules) -> bool {
    rules.revision < 2 || orebit_analysis::has_bank(rules)
}

/// Whether anything in the game can ever take an action.
pub fn has(rules: &Rules, op: Op) -> bool {
    rules.revision < 2 || orebit_analysis::has_action(rules, op)
}

/// Whether it leaves its bearer unable to move.
fn stops(status: &Status) -> bool {
    status.points == Some(0) || status.clone().forbid(&[Op::Move]) == *status
}

fn colour(rgb: u32) -> String {
    format!("#{rgb:06x}")
}

fn appearance(appearance: &Appearance) -> Value {
    let side = Appearance::PICTURE_SIDE;
    let inks = (0..side * side).map(|pixel| appearance.pixel(pixel % side, pixel / side).name());
    json!({
        "sprite": appearance.sprite.name(), "colour": appearance.colour.map(colour),
        "picture": appearance.has_picture().then(|| String::from_iter(inks)),
    })
}
