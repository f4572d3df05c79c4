//! Marks over the map, for the script's author. They last one tick, and never reach the world.
//!
//! A colour is `0xRRGGBB`. Each mark costs a host call and 16 bytes of the tick's allowance for
//! log and drawings, and a label its text too.
//!
//! ```
//! use orebit_sdk::{draw, glam::ivec2};
//!
//! draw::line(ivec2(1, 1), ivec2(5, 3), draw::YELLOW);
//! draw::label(ivec2(5, 3), "vein", 0xff_88_00);
//! ```

use glam::IVec2;
use orebit_abi::{Drawing, Shape};

use crate::geometry::pos;
use crate::sys;

/// White.
pub const WHITE: u32 = 0xff_ff_ff;
/// Red.
pub const RED: u32 = 0xff_45_45;
/// Green.
pub const GREEN: u32 = 0x45_dd_66;
/// Blue.
pub const BLUE: u32 = 0x45_99_ff;
/// Yellow.
pub const YELLOW: u32 = 0xff_dd_33;

fn mark(shape: Shape, colour: u32, from: IVec2, to: IVec2, text: &str) {
    let mut bytes = Vec::new();
    Drawing::encode(&mut bytes, shape, colour, pos(from), pos(to), text);
    sys::draw(&bytes);
}

/// Draws a line between the centres of two tiles.
pub fn line(from: IVec2, to: IVec2, colour: u32) {
    mark(Shape::Line, colour, from, to, "");
}

/// Draws a line through the centres of the tiles, in order. Each leg is one mark.
pub fn path(tiles: &[IVec2], colour: u32) {
    tiles.windows(2).for_each(|leg| line(leg[0], leg[1], colour));
}

/// Tints a tile.
pub fn tile(at: IVec2, colour: u32) {
    tiles(at, at, colour);
}

/// Tints the rectangle between two corners, both included.
pub fn tiles(corner: IVec2, opposite: IVec2, colour: u32) {
    mark(Shape::Tiles, colour, corner.min(opposite), corner.max(opposite), "");
}

/// Writes text over a tile.
pub fn label(at: IVec2, text: &str, colour: u32) {
    mark(Shape::Label, colour, at, at, text);
}
