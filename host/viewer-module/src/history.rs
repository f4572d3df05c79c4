//! The ticks checked so far in a bounded number of samples, for the charts and the scrub bar's marks.

use std::ops::RangeInclusive;

use orebit_core::abi::EventKind;
use serde::Serialize;

use crate::view::View;

const MAX_SAMPLES: usize = 512;
const MAX_FAULTS: usize = 1000;

/// The ticks since the sample before.
#[derive(Serialize)]
struct Sample {
    tick: u64,
    /// The first of them on which anything was hurt.
    fight: Option<u64>,
    /// Each player's score, fleet and fuel so far, where known. A chart can do without the last digits.
    players: Vec<[Option<f64>; 3]>,
}

#[derive(Serialize)]
struct Fault {
    tick: u64,
    seat: u16,
    kind: &'static str,
    message: String,
}

#[derive(Default, Serialize)]
pub struct History {
    samples: Vec<Sample>,
    /// The first [`MAX_FAULTS`].
    faults: Vec<Fault>,
    /// How often the samples' spacing has been doubled.
    #[serde(skip)]
    thinnings: u32,
    #[serde(skip)]
    fight: Option<u64>,
}

impl History {
    /// Adds a tick of a replay that has these `ticks`.
    pub fn count(&mut self, view: View<'_>, ticks: RangeInclusive<u64>) {
        let tick = view.tick();
        for (seat, fault) in view.faults().take(MAX_FAULTS - self.faults.len()) {
            let kind = fault.kind.name();
            let message = fault.message;
            self.faults.push(Fault { tick, seat: seat.0, kind, message });
        }
        let hurt = || view.events().iter().any(|event| event.kind() == Some(EventKind::Damaged));
        if self.fight.is_none() && hurt() {
            self.fight = Some(tick);
        }
        let is_due = |tick: u64, thinnings| (tick - ticks.start()).trailing_zeros() >= thinnings;
        if !is_due(tick, self.thinnings) && tick != *ticks.end() {
            return;
        }
        // A live match's last tick so far was sampled out of turn, and gives way to this one.
        let stale = self.samples.pop_if(|last| !is_due(last.tick, self.thinnings));
        let fight = stale.and_then(|sample| sample.fight).or(self.fight);
        self.fight = None;
        let players = view.standings().into_iter().map(|player| {
            let fuel = player.fuel.map(|fuel| fuel as f64);
            [Some(player.score as f64), player.fleet.map(f64::from), fuel]
        });
        self.samples.push(Sample { tick, fight, players: players.collect() });
        if self.samples.len() > MAX_SAMPLES {
            self.thinnings += 1;
            let thinnings = self.thinnings;
            self.thin(|sampled| is_due(sampled, thinnings) || sampled == tick);
        }
    }

    fn thin(&mut self, is_kept: impl Fn(u64) -> bool) {
        let mut carried = None;
        self.samples.retain_mut(|sample| {
            sample.fight = carried.take().or(sample.fight);
            let keep = is_kept(sample.tick);
            carried = sample.fight.filter(|_| !keep);
            keep
        });
    }
}
