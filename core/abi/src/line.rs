//! Straight lines between tiles, for sight and shots.

use core::cmp::Ordering;

use crate::Pos;

/// Whether the straight line between two tiles' centres passes no tile that `blocks`.
///
/// The two ends do not count. A line that only touches a tile's corner passes it, unless it would
/// slip between two that block. The answer is the same in both directions and in every mirror.
///
/// ```
/// use orebit_abi::{Pos, is_line_clear};
///
/// let pillar = |at: Pos| at == Pos::new(1, 0);
/// assert!(!is_line_clear(Pos::new(0, 0), Pos::new(2, 0), pillar));
/// assert!(is_line_clear(Pos::new(0, 0), Pos::new(2, 2), pillar));
/// ```
pub fn is_line_clear(from: Pos, to: Pos, blocks: impl Fn(Pos) -> bool) -> bool {
    let across = i64::from(from.x.abs_diff(to.x));
    let down = i64::from(from.y.abs_diff(to.y));
    let step_x = to.x.cmp(&from.x) as i16;
    let step_y = to.y.cmp(&from.y) as i16;
    // Negative while the line meets the next column before the next row.
    let mut lead = down - across;
    let mut at = from;
    while at != to {
        let (next_x, next_y) = (at.x.wrapping_add(step_x), at.y.wrapping_add(step_y));
        match lead.cmp(&0) {
            Ordering::Less => {
                at.x = next_x;
                lead += 2 * down;
            }
            Ordering::Greater => {
                at.y = next_y;
                lead -= 2 * across;
            }
            Ordering::Equal => {
                if blocks(Pos { x: next_x, ..at }) && blocks(Pos { y: next_y, ..at }) {
                    return false;
                }
                at = Pos { x: next_x, y: next_y };
                lead += 2 * (down - across);
            }
        }
        if at != to && blocks(at) {
            return false;
        }
    }
    true
}
