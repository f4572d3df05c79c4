//! The rules as JSON, under their own names, with sets of bits as lists of names.

use orebit_core::abi::{EventKind, Op, Rules, Terrain};
use serde_json::{Value, json};

use super::names::Table;

/// An object of the named fields of a row, and then of any other entries.
macro_rules! object {
    ($row:expr; $($field:ident)* $(; $($key:ident: $value:expr),* $(,)?)?) => {
        Value::from_iter([
            $((stringify!($field), json!($row.$field)),)*
            $($((stringify!($key), json!($value)),)*)?
        ])
    };
}

/// The names of the bits that are set.
fn set<'a>(bits: u32, name: impl Fn(u8) -> Option<&'a str>) -> Vec<&'a str> {
    (0..32).filter(|bit| bits >> bit & 1 == 1).filter_map(name).collect()
}

fn each<T>(rows: &[T], object: impl Fn(&T) -> Value) -> Value {
    rows.iter().map(object).collect()
}

/// All but how things are drawn in a viewer.
pub(super) fn to_json(rules: &Rules) -> Value {
    let ops = |bits| set(bits, |code| Op::from_code(code).map(Op::name));
    let terrains = |bits| set(bits, |code| Terrain::from_code(code).map(Terrain::name));
    let verbs = |bits| set(bits, |row| Table::Verbs.name(rules, row));
    let kinds = each(&rules.kinds, |it| {
        object!(it;
            name look health points cargo solid sees unit banks cost cost_step spacing damage range
            aura dig;
            actions: ops(it.actions),
            builds: set(it.builds, |row| Table::Kinds.name(rules, row)),
            verbs: verbs(it.verbs),
        )
    });
    let statuses = each(&rules.statuses, |it| {
        object!(it; name points;
            allowed_actions: ops(it.allowed_actions),
            forbidden_actions: ops(it.forbidden_actions),
            allowed_verbs: verbs(it.allowed_verbs),
            forbidden_verbs: verbs(it.forbidden_verbs),
        )
    });
    let seats = |bits: u32| Vec::from_iter((1..=32).filter(|seat| bits >> (seat - 1) & 1 == 1));
    object!(rules;
        revision width height ticks cell max_players max_entities max_fleet move_points
        loaded_move_points mine_points transfer_points receive_points attack_points build_points
        mine_divisor build_reach fuel_per_tick fuel_per_unit hard_cap_budgets level_fuel
        level_fuel_per_tile restart_ticks memory_pages level_memory_pages queue_commands queue_bytes
        log_bytes resolves friendly_fire bank_scores work_per_tick work_per_unit;
        level_events: set(rules.level_events, |code| EventKind::from_code(code).map(EventKind::name)),
        blocks_sight: terrains(rules.blocks_sight),
        blocks_shots: terrains(rules.blocks_shots),
        kinds: kinds,
        statuses: statuses,
        verbs: each(&rules.verbs, |it| object!(it; name points range cost ignores_cover)),
        attributes: each(&rules.attributes, |it| object!(it; name public)),
        teams: each(&rules.teams, |it| object!(it; name; seats: seats(it.seats))),
        values: each(&rules.values, |it| object!(it; name per_seat shown; visibility: it.visibility.name())),
        refusals: each(&rules.refusals, |it| object!(it; name)),
        tile_tags: each(&rules.tile_tags, |it| object!(it; name tag look)),
    )
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fmt::Debug;

    use super::*;

    #[track_caller]
    fn assert_has_every_field(row: &impl Debug, object: &Value) {
        let text = format!("{row:#?}");
        let top = text.lines().filter_map(|line| line.strip_prefix("    ")?.split_once(':'));
        let is_exported = |name: &&str| !name.starts_with(' ') && *name != "appearance";
        let fields: BTreeSet<_> = top.map(|(name, _)| name).filter(is_exported).collect();
        assert_eq!(fields, object.as_object().unwrap().keys().map(String::as_str).collect());
    }

    #[test]
    fn no_rule_is_left_out() {
        let mut rules = Rules::default();
        rules.kinds.push(Default::default());
        rules.verbs.push(Default::default());
        rules.statuses.push(Default::default());
        rules.values.push(Default::default());
        let json = to_json(&rules);
        assert_has_every_field(&rules, &json);
        assert_has_every_field(&rules.kinds[0], &json["kinds"][0]);
        assert_has_every_field(&rules.verbs[0], &json["verbs"][0]);
        assert_has_every_field(&rules.statuses[0], &json["statuses"][0]);
        assert_has_every_field(&rules.values[0], &json["values"][0]);
    }
}
