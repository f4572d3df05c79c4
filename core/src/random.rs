//! Random streams, each derived from the match's seed and a purpose.

use orebit_abi::Seat;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Keys for one purpose. The derivation is one-way, so a script that learns them learns nothing
/// of the seed, or of any other purpose's keys.
pub(crate) fn derive(seed: u64, purpose: &str, index: u64) -> [u64; 4] {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&seed.to_le_bytes()).update(&index.to_le_bytes()).update(purpose.as_bytes());
    bytemuck::cast(*hasher.finalize().as_bytes())
}

/// The seed that a seat's script is given.
pub(crate) fn script_seed(seed: u64, seat: Seat) -> u64 {
    derive(seed, "script", seat.0.into())[0]
}

/// A script's random bytes, for one moment.
pub(crate) fn fill(script_seed: u64, moment: [u64; 2], bytes: &mut [u8]) {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&script_seed.to_le_bytes()).update(moment.map(u64::to_le_bytes).as_flattened());
    hasher.update(b"random bytes").finalize_xof().fill(bytes);
}

/// A stream that is a function of its key and its moment, so the world need not store it.
pub(crate) struct Stream(Pcg32);

impl Stream {
    pub fn new(key: u64, moment: [u64; 2]) -> Self {
        Self(Pcg32::new(xxh3_64_with_seed(bytemuck::bytes_of(&moment), key), key))
    }

    /// A number from 0 up to `bound`, which must not be 0. Our own code, since libraries change
    /// theirs.
    pub fn below(&mut self, bound: usize) -> usize {
        let wide = u64::from(self.0.next_u32()) << 32 | u64::from(self.0.next_u32());
        ((u128::from(wide) * bound as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_order_of_three_is_about_as_likely() {
        let mut counts = std::collections::BTreeMap::new();
        for tick in 0..6000 {
            let mut order = [1, 2, 3];
            Stream::new(derive(7, "order", 0)[0], [tick, 0]).shuffle(&mut order);
            *counts.entry(order).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
