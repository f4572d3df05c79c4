//! Places on the grid, as glam's vectors.

use glam::IVec2;
use orebit_abi::{Dir, Pos};

/// A vector as a record holds it.
#[inline]
pub(crate) fn pos(at: IVec2) -> Pos {
    Pos::new(at.x, at.y)
}

/// A record's place as a vector.
#[inline]
pub(crate) fn vec(at: Pos) -> IVec2 {
    at.xy().into()
}

/// Four-way geometry on [`IVec2`]. `x` grows to the east and `y` to the south.
///
/// Each method costs a few dozen fuel at most.
///
/// ```
/// use orebit_sdk::{Place, abi::Dir, glam::ivec2};
///
/// assert_eq!(ivec2(2, 2).step(Dir::North), ivec2(2, 1));
/// assert_eq!(ivec2(2, 2).steps_to(ivec2(0, 5)), 5);
/// assert_eq!(ivec2(2, 2).dir_to(ivec2(3, 2)), Some(Dir::East));
/// ```
pub trait Place: Copy + sealed::Sealed {
    /// The neighbour in a direction.
    fn step(self, dir: Dir) -> IVec2;

    /// The number of steps to `other` on open ground.
    fn steps_to(self, other: IVec2) -> u32;

    /// The four neighbours, clockwise from the north. Taking the first that suits favours some
    /// seats: [`Rng::dirs`](crate::Rng::dirs) gives a fair order.
    fn neighbours(self) -> [IVec2; 4];

    /// The direction of `other`, if it is a neighbour.
    fn dir_to(self, other: IVec2) -> Option<Dir>;
}

/// No other crate can implement [`Place`], so it can gain methods.
mod sealed {
    pub trait Sealed {}

    impl Sealed for glam::IVec2 {}
}

impl Place for IVec2 {
    #[inline]
    fn step(self, dir: Dir) -> IVec2 {
        // `Dir::offset` builds its table on the stack, which costs fuel.
        static OFFSETS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
        self.wrapping_add(OFFSETS[dir as usize - 1])
    }

    #[inline]
    fn steps_to(self, other: IVec2) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }

    #[inline]
    fn neighbours(self) -> [IVec2; 4] {
        [Dir::North, Dir::East, Dir::South, Dir::West].map(|dir| Place::step(self, dir))
    }

    #[inline]
    fn dir_to(self, other: IVec2) -> Option<Dir> {
        match other.wrapping_sub(self).into() {
            (0, -1) => Some(Dir::North),
            (1, 0) => Some(Dir::East),
            (0, 1) => Some(Dir::South),
            (-1, 0) => Some(Dir::West),
            _ => None,
        }
    }
}
