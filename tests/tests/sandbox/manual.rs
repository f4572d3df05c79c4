//! docs/abi.md says what the code does.

use orebit_abi::{EventKind, Op, Reason, Rejection, RuleRecord, Rules, RulesError};
use orebit_meter::Limit;
use orebit_sandbox::Import;

use crate::stage::everywhere;

const PAGE: &str = include_str!("../../../docs/abi.md");

fn row(start: &str) -> &'static str {
    let found = PAGE.lines().find(|line| line.starts_with(&format!("| {start}")));
    found.unwrap_or_else(|| panic!("docs/abi.md has no row for `{start}`"))
}

#[test]
fn the_example_bot_walks_east() {
    let text = PAGE.split("```").find_map(|part| part.strip_prefix("wat file=east.wat")).unwrap();
    assert_eq!(everywhere(&wat::parse_str(text).unwrap(), 5).at.x, 5);
}

#[test]
fn its_limits_prices_and_codes_are_current() {
    for limit in Limit::ALL {
        assert!(
            row(limit.name()).replace(',', "").ends_with(&format!("| {} |", limit.most())),
            "{limit:?}"
        );
    }
    for import in Import::ALL {
        assert!(
            row(&format!("`{}(", import.name())).contains(&format!("| {} ", import.base_price())),
            "{import:?}"
        );
    }
    let ops = Op::ALL.iter().map(|&op| format!("{} {op} |", op as u8));
    let events = EventKind::ALL.iter().map(|&kind| format!("{} {kind} |", kind as u8));
    let reasons = Reason::ALL.iter().map(|&reason| format!("{} | {reason} |", reason as u8));
    let rejections = Rejection::ALL.iter().map(|&why| format!("{} | {why} |", why as u8));
    for start in ops.chain(events).chain(reasons).chain(rejections) {
        row(&start);
    }
    let is_known = |tag| {
        let record = RuleRecord { table: 0, row: 0, tag, value: -1 };
        let bytes = [0u32.to_le_bytes(), tag.to_le_bytes(), [0xff; 4], [0xff; 4]].concat();
        Rules::decode(&bytes) != Err(RulesError::Unknown(record))
    };
    let rule_count = (1..).take_while(|&tag| is_known(tag)).count();
    assert_eq!(row("0 rules | 1 ").matches('`').count(), 2 * rule_count);
}
