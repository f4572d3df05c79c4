//! How the lead went: who has held it since when, and the scores at each quarter of the ticks.

use orebit_core::World;
use orebit_core::abi::Seat;

#[derive(Clone, Debug, Default)]
pub(super) struct Race {
    /// The seats of the side that is ahead, and the tick from which it has been.
    pub lead: Option<(Vec<Seat>, u64)>,
    /// A tick, and each player's score after it.
    pub splits: Vec<(u64, Vec<i64>)>,
}

impl Race {
    /// Takes the latest tick of a replay that has the ticks from `first` to `last`.
    pub fn follow(&mut self, world: &World, first: u64, last: u64) {
        let tick = world.tick();
        let leaders = leaders(world);
        if leaders.as_ref() != self.lead.as_ref().map(|(seats, _)| seats) {
            self.lead = leaders.map(|seats| (seats, tick));
        }
        let quarter = (last - first) / 4;
        let next_split = first + quarter * (self.splits.len() as u64 + 1);
        if quarter > 0 && self.splits.len() < 3 && tick == next_split {
            self.splits.push((tick, world.players().map(|player| player.score).collect()));
        }
    }
}

/// The seats of the team or the player with the highest score, unless it is level with another, or
/// has no rival.
fn leaders(world: &World) -> Option<Vec<Seat>> {
    let mut sides: Vec<_> =
        world.teams().into_iter().map(|team| (team.score, team.seats)).collect();
    if sides.is_empty() {
        sides.extend(world.players().map(|player| (player.score, vec![player.seat])));
    }
    sides.sort_unstable();
    let (score, seats) = sides.pop()?;
    (score > sides.last()?.0).then_some(seats)
}
