//! One tick, from the queues to the hash.

use orebit_abi::{Op, Seat};

use super::{Phase, World};
use crate::command::{self, Sender};
use crate::random::Stream;
use crate::seat_times::SeatTimes;

impl World {
    /// Plays one tick: the level's command, the players' in an order drawn from the seed, the
    /// level's answer to those, and then damage. Tick 0 runs all of the level's commands, and no
    /// others. Once the last tick has been played, it does nothing.
    pub fn step(&mut self) {
        if matches!(self.phase, Phase::Preparing | Phase::Running) {
            self.run_commands(&mut SeatTimes::default());
            self.complete_tick();
        }
    }

    /// The first half of a tick, counting the time that each seat's commands take.
    pub(crate) fn run_commands(&mut self, times: &mut SeatTimes) {
        self.events.clear();
        self.failures.clear();
        self.meta.clear();
        self.changed_tiles.clear();
        self.sight.entered.clear();
        self.players.iter_mut().for_each(|player| player.attempts = 0);
        self.tick = self.next_tick();
        self.begin(times);
        if self.phase == Phase::Preparing {
            self.run_all(Sender::Level);
        } else {
            self.run_senders(times);
            if self.rules.resolves {
                self.start_resolving();
            }
        }
    }

    /// The second half of a tick.
    pub(crate) fn complete_tick(&mut self) {
        if self.is_resolving {
            self.finish_resolving();
        }
        if self.phase != Phase::Preparing {
            self.radiate();
        }
        let over = self.is_time_up() || self.outcome.is_some();
        self.end(if over { Phase::Closing } else { Phase::Running });
    }

    /// Whether the rules' last tick has been reached.
    pub(crate) fn is_time_up(&self) -> bool {
        self.rules.ticks != 0 && self.tick >= self.rules.ticks
    }

    /// Within a tick: the next tick on which the players' commands run.
    pub(crate) fn next_turn(&self) -> u64 {
        let is_past = self.is_resolving || self.phase != Phase::Running;
        self.tick.saturating_add(is_past.into())
    }

    /// Ends the match: runs all of the level's commands, as part of the latest tick.
    pub fn finish(&mut self) {
        if matches!(self.phase, Phase::Running | Phase::Closing) {
            self.begin(&mut SeatTimes::default());
            self.run_all(Sender::Level);
            self.end(Phase::Finished);
        }
    }

    fn begin(&mut self, times: &mut SeatTimes) {
        // A few bytes can ask for the whole map to be filled, so the work needs its own bound.
        self.tile_writes_left = 4 * self.grid.area() + (1 << 16);
        for (seat, kind) in std::mem::take(&mut self.arrivals) {
            self.announce(kind, seat);
        }
        self.run_instant(times);
    }

    fn run_senders(&mut self, times: &mut SeatTimes) {
        self.run_next(Sender::Level, times, &mut None);
        self.run_next(Sender::Operator, times, &mut None);
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend((1..self.players.len() as u16).map(Seat));
        Stream::new(self.order_key, [self.tick, 0]).shuffle(&mut order);
        for &seat in &order {
            let mut work_left = self.work_allowed(seat);
            self.run_next(Sender::Console(seat), times, &mut work_left);
            self.run_next(Sender::Script(seat), times, &mut work_left);
        }
        self.order = order;
    }

    /// The work that a player's commands may cause in this tick, if there is a bound.
    fn work_allowed(&self, seat: Seat) -> Option<u64> {
        let for_units = u64::from(self.rules.work_per_unit) * u64::from(self.fleet(seat));
        (self.rules.revision >= 2).then(|| u64::from(self.rules.work_per_tick) + for_units)
    }

    fn run_all(&mut self, sender: Sender) {
        while self.run_front(sender, &mut None).is_some() {
            self.tick_queue_mut(sender).pop();
        }
    }

    fn run_next(&mut self, sender: Sender, times: &mut SeatTimes, work_left: &mut Option<u64>) {
        // Reading a stopwatch costs more than most commands do.
        if self.tick_queue_mut(sender).front().is_none() {
            return;
        }
        let Some(runs_wanted) = times.time(sender.seat(), || self.run_front(sender, work_left))
        else {
            return;
        };
        let queue = self.tick_queue_mut(sender);
        queue.repeats += 1;
        if queue.repeats >= runs_wanted {
            queue.pop();
        }
    }

    /// Runs the command at a queue's head, and says how many runs it wants in all.
    fn run_front(&mut self, sender: Sender, work_left: &mut Option<u64>) -> Option<u32> {
        let queue = self.tick_queue_mut(sender);
        let range = queue.front()?;
        let nodes = std::mem::take(&mut queue.nodes);
        let root = nodes[range.start];
        let succeeded = match work_left {
            Some(left) => command::execute_within(self, sender, &nodes[range], left),
            None => command::execute(self, sender, &nodes[range]),
        };
        self.tick_queue_mut(sender).nodes = nodes;
        Some(if succeeded && root.op() == Some(Op::Repeat) { root.value as u32 } else { 1 })
    }

    fn end(&mut self, phase: Phase) {
        self.land_heals();
        self.land_hits();
        self.statuses.expire(self.tick);
        self.acts.clear();
        self.phase = phase;
        self.commit();
        self.changed_tiles.sort_unstable();
        self.changed_tiles.dedup();
    }

    /// Brings sight and the hash up to date with the entities that were touched.
    pub(super) fn commit(&mut self) {
        for handle in self.touched.drain(..) {
            self.entities.settle(handle);
            self.sight.follow(&mut self.entities, &self.rules, handle);
        }
        self.sight.finish();
        if self.rules.resolves {
            self.sight.forget_glimpses();
        }
        self.spot();
        self.seal();
    }
}
