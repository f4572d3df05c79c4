//! Which of the core's mechanisms a game uses, going by its rules.

use orebit_core::abi::{Kind, Op, Rules, StatusId};

/// Whether anything can carry ore.
pub fn has_cargo(rules: &Rules) -> bool {
    rules.kinds.iter().any(|kind| kind.cargo > 0)
}

/// Whether anything can be banked or bought.
pub fn has_bank(rules: &Rules) -> bool {
    let uses_bank = |kind: &Kind| kind.banks || kind.cost > 0 || kind.cost_step > 0;
    rules.kinds.iter().any(uses_bank) || rules.verbs.iter().any(|verb| verb.cost > 0)
}

/// Whether anything can ever take an action.
pub fn has_action(rules: &Rules, op: Op) -> bool {
    let grants = |row| rules.abilities(&Kind::default(), [StatusId(row)].into_iter()).can(op);
    rules.kinds.iter().any(|kind| kind.can(op)) || (0..rules.statuses.len() as u8).any(grants)
}

/// Whether a kind that passes a test can be built.
pub(crate) fn can_build(rules: &Rules, test: impl Fn(&Kind) -> bool) -> bool {
    let built = rules.kinds.iter().fold(0, |all, builder| all | builder.builds);
    rules.kinds.iter().enumerate().any(|(row, kind)| built >> row & 1 == 1 && test(kind))
}
