//! Remembers where a command could not build. Judging a site searches the map, and a failure
//! costs no points, so one command could otherwise ask for the same search thousands of times.

use std::collections::BTreeMap;

use orebit_abi::{EntityId, Node, Pos, Reason};

use crate::world::World;

/// Holds for as long as the map and who stands on it stay the same. Whatever changes them emits an
/// event, or else is an `atomic` being undone.
#[derive(Default)]
pub(super) struct RefusedSites {
    /// By builder, kind and direction.
    reasons: BTreeMap<(EntityId, u16, u8), Reason>,
    /// How many events the tick had when they were judged.
    events: usize,
}

impl RefusedSites {
    /// What `search` gives for a `build` node, without calling it if it is known to fail.
    pub fn judge(
        &mut self,
        world: &World,
        builder: EntityId,
        node: &Node,
        search: impl FnOnce() -> Result<Pos, Reason>,
    ) -> Result<Pos, Reason> {
        if self.events != world.events().len() {
            self.events = world.events().len();
            self.reasons.clear();
        }
        let key = (builder, node.index, node.mode);
        if let Some(&reason) = self.reasons.get(&key) {
            return Err(reason);
        }
        search().inspect_err(|&reason| {
            self.reasons.insert(key, reason);
        })
    }

    /// Forgets what was judged after events that an `atomic` has just taken back.
    pub fn roll_back(&mut self, world: &World) {
        if self.events > world.events().len() {
            self.reasons.clear();
        }
    }
}
