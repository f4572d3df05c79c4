//! Counts the work that a command causes, so that no seat can hold up a tick.

use orebit_abi::{Node, Op};

use super::table;

/// A `build` searches the map for its site.
const BUILD_WORK: usize = 16;

/// Pays for as many of a command's nodes as `work_left` allows, and says how many that is. A node
/// that would be skipped is paid for too, since finding the end of a branch means reading it.
pub(super) fn pay(nodes: &[Node], work_left: &mut u64) -> usize {
    let mut paid = 0;
    let mut next = 0;
    while let Some((node, ..)) = table::read(nodes, &mut next) {
        let work = if node.op == Op::Build as u8 { BUILD_WORK } else { next - paid };
        let Some(left) = work_left.checked_sub(work as u64) else { break };
        *work_left = left;
        paid = next;
    }
    paid
}
