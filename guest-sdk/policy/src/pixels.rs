//! A tile as bytes, one for each channel.

use orebit_abi::{EntityRecord, Rules, Seat, Terrain, Tile};

/// The channels' names, in order.
pub const CHANNELS: [&str; 13] = [
    "known", "sight", "wall", "rock", "ore", "tag", "own", "ally", "rival", "neutral", "kind",
    "health", "cargo",
];

/// One tile's channels.
pub type Pixel = [u8; CHANNELS.len()];

const KNOWN: usize = 0;
pub(crate) const SIGHT: usize = 1;
const WALL: usize = 2;
/// The channels from here on are of entities.
const OWN: usize = 6;
const KIND: usize = 10;

pub(crate) const ON: u8 = u8::MAX;
/// What a window shows beyond the map.
pub(crate) const OUTSIDE: Pixel = {
    let mut pixel = [0; CHANNELS.len()];
    (pixel[KNOWN], pixel[WALL]) = (ON, ON);
    pixel
};

/// The logarithm of `1 + amount` to base 2, in straight lines between the powers. It takes no
/// library's arithmetic, so it is the same on every machine.
pub(crate) fn rough_log(amount: u64) -> f32 {
    let bits = (amount.saturating_add(1) as f32).to_bits() - 1.0_f32.to_bits();
    bits as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32
}

/// A part of a whole, from 0 to 1.
pub(crate) fn share(part: u32, whole: u32) -> f32 {
    part.min(whole) as f32 / whole.max(1) as f32
}

pub(crate) fn paint_tile(pixel: &mut Pixel, tile: Tile) {
    let steps = |count: u16| count.saturating_mul(16).min(ON.into()) as u8;
    let is = |terrain| tile.terrain() == terrain;
    pixel[KNOWN] = ON;
    pixel[WALL..OWN].copy_from_slice(&[
        if is(Terrain::Wall) { ON } else { 0 },
        if is(Terrain::Rock) { steps(u16::from(tile.hardness) + 4) } else { 0 },
        (16.0 * rough_log(tile.ore.into())) as u8,
        steps(tile.tag),
    ]);
}

pub(crate) fn paint_entity(pixel: &mut Pixel, entity: &EntityRecord, rules: &Rules, seat: Seat) {
    let side = match entity.owner {
        owner if owner == seat => 0,
        Seat::LEVEL => 3,
        owner if rules.are_allies(seat, owner) => 1,
        _ => 2,
    };
    pixel[OWN + side] = ON;
    let kind = &rules.kinds[usize::from(entity.kind.0)];
    // Of several entities on a tile, the solid one is described.
    if kind.solid || pixel[KIND] == 0 {
        let byte = |part, whole| (share(part, whole) * f32::from(ON)) as u8;
        pixel[KIND..].copy_from_slice(&[
            byte(u32::from(entity.kind.0) + 1, rules.kinds.len() as u32),
            byte(entity.health, kind.health),
            byte(entity.cargo, kind.cargo),
        ]);
    }
}

pub(crate) fn clear_entities(pixel: &mut Pixel) {
    pixel[OWN..].fill(0);
}
