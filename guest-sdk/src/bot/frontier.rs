//! The tiles that a search has yet to visit, in order of rank.

/// The dearest single step, in action points. It and a step's estimate fit in the ring.
pub(super) const MAX_STEP_POINTS: u32 = 600;
const RING: usize = 1024;

/// A tile with a way to it. It carries its places in both grids, from which most of its
/// neighbours' are one addition away.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lead {
    /// Its place among the field's marks.
    pub mark: usize,
    /// Its place in the remembered map.
    pub spot: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    lead: Lead,
    /// The number of the entry before it in its bucket.
    next: u32,
}

/// Ranks are small whole numbers, so a ring of buckets does a heap's work in constant time.
#[derive(Debug)]
pub(super) struct Frontier {
    /// The number of the latest entry in each bucket.
    heads: Box<[u32; RING]>,
    entries: Box<[Entry]>,
    /// The number of the first entry. Each search numbers on from the last, so that the heads which
    /// that left behind name no entry, and need no clearing.
    first: u32,
    added: usize,
    /// The rank being visited.
    pub rank: u32,
}

impl Frontier {
    pub fn new() -> Self {
        let heads = Box::new([0; RING]);
        let entries = Box::new([Entry::default(); 64]);
        Self { heads, entries, first: 1, added: 0, rank: 0 }
    }

    /// Empties it, and starts it at rank 0.
    #[inline(always)]
    pub fn restart(&mut self) {
        self.first += self.added as u32;
        if self.first > u32::MAX / 2 {
            self.heads.fill(0);
            self.first = 1;
        }
        self.added = 0;
        self.rank = 0;
    }

    /// Adds a tile, with a rank that has not been passed.
    #[inline(always)]
    pub fn add(&mut self, lead: Lead, rank: u32) {
        #[expect(
            clippy::boxed_local,
            reason = "by value, the rest of the frontier stays out of memory"
        )]
        #[cold]
        #[inline(never)]
        fn doubled(entries: Box<[Entry]>) -> Box<[Entry]> {
            entries.repeat(2).into()
        }
        while self.added >= self.entries.len() {
            self.entries = doubled(std::mem::take(&mut self.entries));
        }
        let head = &mut self.heads[rank as usize % RING];
        self.entries[self.added] = Entry { lead, next: *head };
        *head = self.first + self.added as u32;
        self.added += 1;
    }

    /// The latest tile of the lowest rank, given how many have been taken since the restart.
    #[inline(always)]
    pub fn take(&mut self, taken: usize) -> Option<Lead> {
        if let Some(lead) = self.take_from_bucket() {
            return Some(lead);
        }
        while taken != self.added {
            self.rank += 1;
            if let Some(lead) = self.take_from_bucket() {
                return Some(lead);
            }
        }
        None
    }

    #[inline(always)]
    fn take_from_bucket(&mut self) -> Option<Lead> {
        let head = &mut self.heads[self.rank as usize % RING];
        let entry = self.entries.get(head.wrapping_sub(self.first) as usize)?;
        *head = entry.next;
        Some(entry.lead)
    }
}
