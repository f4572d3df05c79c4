//! Seeded random numbers.

use std::ops::Range;

use orebit_abi::Dir;

/// A stream of random numbers that is the same on every machine, in the sandbox and out of it.
///
/// The generator is SplitMix64. Each draw costs about 50 fuel.
///
/// ```
/// let mut rng = orebit_sdk::Rng::new(7);
/// assert!((-3..3).contains(&rng.range(-3..3)));
/// assert_eq!(rng.pick(&["only"]), Some(&"only"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rng(u64);

impl Rng {
    /// The stream for a seed. Any seed is as good as any other.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The seed of a stream that goes on from here, which is all there is to save.
    pub fn state(&self) -> u64 {
        self.0
    }

    /// 64 random bits. One draw.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// A number from 0 up to but not including `n`, or 0 if `n` is 0. One draw.
    #[inline]
    pub fn below(&mut self, n: u32) -> u32 {
        // The top of a 96-bit product, in halves because wasm has no wide multiply. With 64 bits
        // drawn, the bias is under one part in four billion.
        let bits = self.next_u64();
        let n = u64::from(n);
        (((bits >> 32) * n + (((bits & 0xffff_ffff) * n) >> 32)) >> 32) as u32
    }

    /// A number in the range, or its start if it is empty. One draw.
    #[inline]
    pub fn range(&mut self, range: Range<i32>) -> i32 {
        let span = range.end.max(range.start).abs_diff(range.start);
        range.start.wrapping_add_unsigned(self.below(span))
    }

    /// True in `num` cases out of `den`. One draw.
    #[inline]
    pub fn chance(&mut self, num: u32, den: u32) -> bool {
        self.below(den) < num
    }

    /// One of the four directions. One draw.
    #[inline]
    pub fn dir(&mut self) -> Dir {
        Dir::ALL[(self.next_u64() >> 62) as usize]
    }

    /// The four directions in a random order, for breaking ties fairly. Three draws.
    pub fn dirs(&mut self) -> [Dir; 4] {
        let mut dirs = [Dir::North, Dir::East, Dir::South, Dir::West];
        self.shuffle(&mut dirs);
        dirs
    }

    /// One of the items, unless there are none. One draw.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts the items in a random order. One draw an item.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4]);
    }

    #[test]
    fn below_is_the_top_of_the_wide_product() {
        let mut rng = Rng::new(1);
        for n in [0, 1, 3, 1000, u32::MAX] {
            let wide = (u128::from(rng.clone().next_u64()) * u128::from(n)) >> 64;
            assert_eq!(u128::from(rng.below(n)), wide);
        }
    }

    #[test]
    fn extreme_and_empty_inputs_are_taken() {
        let mut rng = Rng::new(2);
        assert_eq!(rng.range(Range { start: 5, end: -5 }), 5);
        assert_ne!(rng.range(i32::MIN..i32::MAX), i32::MAX);
        assert_eq!(rng.pick::<u8>(&[]), None);
        assert!(rng.chance(1, 1) && !rng.chance(0, 1));
    }

    #[test]
    fn shuffling_gives_every_order_about_as_often() {
        let mut rng = Rng::new(3);
        let mut counts = std::collections::BTreeMap::new();
        for _ in 0..24_000 {
            *counts.entry(rng.dirs()).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (850..1150).contains(count)), "{counts:?}");
    }
}
