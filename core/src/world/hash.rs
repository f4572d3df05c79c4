//! The state hash: a wrapping sum of one hash per record.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::World;

/// The kinds of record. Each seeds its own hash, so equal bytes of two kinds differ.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Header = 1,
    Rules = 2,
    Tile = 3,
    Entity = 4,
    Pool = 5,
    Name = 6,
    Player = 7,
    Text = 8,
    Command = 9,
    Queue = 10,
    Status = 11,
    Value = 12,
}

pub(super) fn of_bytes(part: Part, bytes: &[u8]) -> u64 {
    xxh3_64_with_seed(bytes, part as u64)
}

/// The hash of a record whose first word says which one it is. A default record adds zero, so a
/// new component leaves old hashes alone.
#[inline]
pub(super) fn of_record<const N: usize>(part: Part, words: [u64; N]) -> u64 {
    if words[1..].iter().all(|&word| word == 0) {
        return 0;
    }
    xxh3_64_with_seed(bytemuck::cast_slice(&words), part as u64)
}

pub(super) fn of_text(text: &str) -> u64 {
    if text.is_empty() { 0 } else { of_bytes(Part::Text, text.as_bytes()) }
}

pub(super) fn sum(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hashes.into_iter().fold(0, u64::wrapping_add)
}

impl World {
    fn header_hash(&self, rules_hash: u64) -> u64 {
        let (ending, text) = self.outcome.as_ref().map_or((0, 0), |outcome| {
            let winner = u64::from(outcome.winner.unwrap_or_default().0);
            (1 | (outcome.verdict as u64) << 8 | winner << 16, of_text(&outcome.text))
        });
        of_record(
            Part::Header,
            [0, self.seed, rules_hash, self.tick, self.phase as u64, ending, text],
        )
    }

    /// Brings the hash up to date from the sums that each part keeps.
    pub(super) fn seal(&mut self) {
        let players = sum(self.players.iter_mut().zip(0..).map(|(player, seat)| player.hash(seat)));
        let parts = [
            self.grid.hash(),
            self.entities.hash(),
            self.names.hash(),
            self.statuses.hash(),
            self.values.hash(),
            players,
        ];
        self.hash = sum(parts).wrapping_add(self.header_hash(self.rules_hash));
    }

    /// The state hash, computed with no cache. Just after a tick it equals [`World::hash`].
    ///
    /// It is for our own tests, and not part of the promise.
    #[doc(hidden)]
    pub fn hash_from_scratch(&self) -> u64 {
        let players =
            self.players.iter().zip(0..).map(|(player, seat)| player.hash_from_scratch(seat));
        sum([
            self.header_hash(of_bytes(Part::Rules, &self.rules.encode())),
            self.grid.hash_from_scratch(),
            self.entities.hash_from_scratch(),
            self.names.hash_from_scratch(),
            self.statuses.hash_from_scratch(),
            self.values.hash_from_scratch(),
            sum(players),
        ])
    }
}
