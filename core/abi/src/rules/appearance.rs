//! How a viewer draws kinds and tiles. None of it changes what happens.

use alloc::string::String;

use super::Rules;
use super::records::table;
use crate::Tile;
use crate::codes::codes;

codes! {
    /// A drawing that every viewer has.
    #[non_exhaustive]
    pub enum Sprite {
        /// The picture, if there is one. If not, the viewer chooses by what the kind can do, and a
        /// tile is plain colour.
        Automatic = 0 => "automatic",
        /// A mining robot.
        Rover = 1 => "rover",
        /// A building.
        Base = 2 => "base",
        /// An animal.
        Creature = 3 => "creature",
        /// A wooden box.
        Crate = 4 => "crate",
        /// A figure on foot.
        Person = 5 => "person",
        /// A faint figure.
        Ghost = 6 => "ghost",
        /// A flag on its pole.
        Flag = 7 => "flag",
        /// A filled circle.
        Disc = 8 => "disc",
        /// An open circle.
        Ring = 9 => "ring",
        /// A cut stone.
        Gem = 10 => "gem",
        /// A square that fills its tile.
        Block = 11 => "block",
        /// Brickwork that fills its tile.
        Bricks = 12 => "bricks",
        /// A ladder, seen from the side.
        Ladder = 13 => "ladder",
        /// A door, seen from the side.
        Door = 14 => "door",
    }
}

codes! {
    /// One pixel of a picture.
    pub enum Ink {
        /// Whatever lies behind.
        Clear = 0 => ".",
        /// The appearance's colour.
        Colour = 1 => "#",
        /// Near black.
        Dark = 2 => "o",
        /// Near white.
        Light = 3 => "+",
    }
}

table! {
    /// A sprite or a small picture, and a colour.
    ///
    /// ```
    /// use orebit_abi::{Appearance, Ink, Sprite};
    ///
    /// let flag = Appearance::sprite(Sprite::Flag).coloured(0xe5484d);
    /// let key = Appearance::picture("
    ///     ........
    ///     ........
    ///     .##.....
    ///     #..#####
    ///     #..#.o.o
    ///     .##.....
    ///     ........
    ///     ........").unwrap();
    /// assert_eq!(key.pixel(5, 4), Ink::Dark);
    /// ```
    #[derive(Copy)]
    pub struct Appearance {
        ;
        /// Which drawing it is.
        64 sprite: Sprite = Sprite::Automatic, 0..=14;
        /// Its colour as `0xRRGGBB`. With `None`, an entity has its owner's.
        65 colour: Option<u32> = None, -1..=Self::MAX_COLOUR;
        /// The picture's upper four rows: an [`Ink`] in each two bits, from the lowest.
        66 picture_top: u64 = 0, i64::MIN..=i64::MAX;
        /// The picture's lower four rows.
        67 picture_bottom: u64 = 0, i64::MIN..=i64::MAX;
    }
}

impl Appearance {
    /// The side of a picture, in pixels.
    pub const PICTURE_SIDE: usize = 8;
    pub(super) const MAX_COLOUR: i64 = 0xff_ffff;

    /// One of the viewer's own drawings.
    pub fn sprite(sprite: Sprite) -> Self {
        Self { sprite, ..Self::default() }
    }

    /// A picture of 8 rows of 8 [`Ink`]s: `.` clear, `#` the colour, `o` dark and `+` light. Space
    /// around the rows means nothing.
    pub fn picture(text: &str) -> Result<Self, &'static str> {
        let rows = || text.split_whitespace();
        let is_whole = |row: &str| row.chars().count() == Self::PICTURE_SIDE;
        if rows().count() != Self::PICTURE_SIDE || !rows().all(is_whole) {
            return Err("a picture is 8 rows of 8 pixels");
        }
        let mut bits = 0;
        for (pixel, symbol) in rows().flat_map(str::chars).enumerate() {
            let ink = Ink::ALL.iter().find(|ink| ink.name().starts_with(symbol));
            bits |= (*ink.ok_or("a picture's pixels are . # o and +")? as u128) << (2 * pixel);
        }
        Ok(Self {
            picture_top: bits as u64,
            picture_bottom: (bits >> 64) as u64,
            ..Self::default()
        })
    }

    /// This appearance in a colour, given as `0xRRGGBB`.
    pub fn coloured(self, colour: u32) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// Whether it has a picture.
    pub fn has_picture(&self) -> bool {
        self.picture_top | self.picture_bottom != 0
    }

    /// A pixel of the picture, counted from its upper left. Outside it all is clear.
    pub fn pixel(&self, x: usize, y: usize) -> Ink {
        if x.max(y) >= Self::PICTURE_SIDE {
            return Ink::Clear;
        }
        let bits = u128::from(self.picture_bottom) << 64 | u128::from(self.picture_top);
        Ink::ALL[(bits >> (2 * (y * Self::PICTURE_SIDE + x))) as usize & 3]
    }
}

table! {
    /// A name and a look for the tiles that have one tag.
    pub struct TileTag, with appearance {
        /// What it is called. Must pass [`is_name`](crate::is_name).
        name: String,
        /// How a viewer draws such a tile, in place of its terrain.
        appearance: Appearance;
        /// The tag.
        1 tag: u32 = 0, 0..=0xffff;
        /// Its character on a text map: visible ASCII.
        2 look: char = '?', 33..=126;
        /// The colour behind its sprite or picture, as `0xRRGGBB`. With `None`, the terrain shows.
        3 background: Option<u32> = None, -1..=Appearance::MAX_COLOUR;
    }
}

impl TileTag {
    /// A look for the tiles with this tag.
    pub fn new(name: &str, tag: u16, look: char, appearance: Appearance) -> Self {
        Self { name: name.into(), appearance, tag: tag.into(), look, background: None }
    }

    /// This look in front of a colour, given as `0xRRGGBB`.
    pub fn on(self, background: u32) -> Self {
        Self { background: Some(background), ..self }
    }
}

impl Rules {
    /// The name and look of a tile, if its tag has them.
    pub fn tile_tag(&self, tile: Tile) -> Option<&TileTag> {
        self.tile_tags.iter().find(|named| named.tag == u32::from(tile.tag))
    }
}
