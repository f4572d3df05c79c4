//! What instructions cost. [`VERSION`](crate::VERSION) freezes these.

use wasmparser::Operator;

/// Entering a function.
pub const ENTRY: i64 = 1;
/// `memory.fill`, `memory.copy` and `memory.init`, before their length is counted.
pub const BULK: i64 = 32;
/// How many bytes one more unit of fuel fills or copies, rounded down.
pub const BYTES_PER_FUEL: i64 = 4;
/// `memory.grow`, whether or not it succeeds.
pub const GROW: i64 = 100;
/// Each page that `memory.grow` adds.
pub const PAGE: i64 = 8192;

/// The part of an instruction's price that does not depend on its operands.
pub(crate) fn fixed(operator: &Operator) -> i64 {
    use Operator::*;
    match operator {
        Nop | Drop | Block { .. } | Loop { .. } | Else | End | Return | Unreachable => 0,
        MemoryFill { .. } | MemoryCopy { .. } | MemoryInit { .. } => BULK,
        MemoryGrow { .. } => GROW,
        _ => 1,
    }
}
