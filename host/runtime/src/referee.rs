//! What a seat may take of the machine's time and of the log. The arena and the server both ask here.
//!
//! A host acts on a foul only by what the log records, so a replay needs no clock.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;

use orebit_core::abi::Seat;

use crate::Runner;

/// What a seat may add to the log in a tick, before compression, and for each of its bots.
const LOG_BYTES: u64 = 256;
const LOG_BYTES_PER_UNIT: u64 = 32;

/// How far seats may go. What a seat takes in a tick beyond its allowance is a debt, and what it
/// leaves of the allowance pays the debt back.
#[derive(Clone, Copy, Debug)]
pub struct SeatLimits {
    /// Each seat's allowance of time in a tick.
    pub time_per_tick: Duration,
    /// The most time that one seat may owe.
    pub seat_time: Duration,
    /// The most time that the seats may owe together.
    pub total_time: Duration,
    /// The most bytes of the log that one seat may owe.
    pub log_bytes: u64,
}

/// Why a seat must stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// It owes too much time, or its side owes the most when the seats together owe too much.
    Time,
    /// It owes too much of the log, and has again passed its share of a tick, in bytes.
    Log(u64),
}

#[derive(Clone, Copy, Debug, Default)]
struct Debts {
    time: Duration,
    log_bytes: u64,
}

/// What a seat took in one tick.
#[derive(Clone, Copy, Debug, Default)]
struct Taken {
    time: Duration,
    log_bytes: u64,
    fleet: u32,
    /// Whether its script was loaded in this tick.
    is_new: bool,
}

/// Keeps each player's debts. The match must be [timing its seats](orebit_core::Match::time_seats).
#[derive(Debug)]
pub struct Referee {
    limits: SeatLimits,
    /// From seat 1.
    debts: Vec<Debts>,
    /// Each seat's side, from seat 1. If it is empty, each seat is a side.
    sides: Vec<usize>,
}

impl Referee {
    /// Starts with no debts.
    pub fn new(limits: SeatLimits) -> Self {
        Self { limits, debts: Vec::new(), sides: Vec::new() }
    }

    /// Has seats with the same number here answer for their time together, so that nobody gains by
    /// spreading it over them.
    pub fn with_sides(self, sides: Vec<usize>) -> Self {
        Self { sides, ..self }
    }

    /// Counts the tick that has just been played, and says who must stop, the worst first. The time
    /// of a seat that is stopped for its time no longer counts.
    pub fn judge<W: Write>(&mut self, runner: &mut Runner<W>) -> Vec<(Seat, Foul)> {
        let seats = runner.game().world().players().len() as u16;
        self.count((1..=seats).map(Seat).map(|seat| Taken {
            time: runner.game_mut().take_time(seat),
            log_bytes: runner.added_by(seat),
            fleet: runner.game().world().fleet(seat),
            is_new: runner.game().log().code.iter().any(|(loaded, _)| *loaded == seat),
        }))
    }

    fn count(&mut self, seats: impl ExactSizeIterator<Item = Taken>) -> Vec<(Seat, Foul)> {
        let limits = self.limits;
        let mut fouls = Vec::new();
        self.debts.resize(seats.len(), Debts::default());
        for ((taken, debts), seat) in seats.zip(&mut self.debts).zip((1..).map(Seat)) {
            let share = LOG_BYTES + LOG_BYTES_PER_UNIT * u64::from(taken.fleet);
            let owed = (debts.log_bytes + taken.log_bytes).saturating_sub(share);
            // A large module alone can run up a debt, and that is no foul until more follows.
            let floods = taken.log_bytes > share && owed > limits.log_bytes && !taken.is_new;
            debts.log_bytes = owed.min(2 * limits.log_bytes);
            debts.time = (debts.time + taken.time).saturating_sub(limits.time_per_tick);
            if floods {
                fouls.push((seat, Foul::Log(share)));
            } else if debts.time > limits.seat_time {
                fouls.push((seat, Foul::Time));
            } else {
                continue;
            }
            debts.time = Duration::ZERO;
        }
        while self.debts.iter().map(|debts| debts.time).sum::<Duration>() > limits.total_time {
            for place in self.slowest_side() {
                self.debts[place].time = Duration::ZERO;
                fouls.push((Seat(place as u16 + 1), Foul::Time));
            }
        }
        fouls
    }

    /// The places of the seats of the side that owes the most time.
    fn slowest_side(&self) -> Vec<usize> {
        let side_of = |place: usize| self.sides.get(place).copied().unwrap_or(place);
        let mut owed = BTreeMap::<usize, Duration>::new();
        for (place, debts) in self.debts.iter().enumerate() {
            *owed.entry(side_of(place)).or_default() += debts.time;
        }
        let slowest = owed.into_iter().max_by_key(|&(_, time)| time).map(|(side, _)| side);
        (0..self.debts.len()).filter(|&place| Some(side_of(place)) == slowest).collect()
    }

    /// Whether a seat owes more of the log than it may.
    pub fn is_past_log_limit(&self, seat: Seat) -> bool {
        let debts = seat.index().checked_sub(1).and_then(|place| self.debts.get(place));
        debts.is_some_and(|debts| debts.log_bytes > self.limits.log_bytes)
    }

    /// Forgets a seat's debts, for the next player.
    pub fn forget(&mut self, seat: Seat) {
        if let Some(debts) = seat.index().checked_sub(1).and_then(|place| self.debts.get_mut(place))
        {
            *debts = Debts::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAX: SeatLimits = SeatLimits {
        time_per_tick: Duration::ZERO,
        seat_time: Duration::MAX,
        total_time: Duration::MAX,
        log_bytes: 1000,
    };

    fn spend(referee: &mut Referee, ms: &[u64]) -> Vec<(Seat, Foul)> {
        let taken = |&ms: &u64| Taken { time: Duration::from_millis(ms), ..Taken::default() };
        referee.count(ms.iter().map(taken))
    }

    fn log(referee: &mut Referee, log_bytes: u64, fleet: u32) -> Vec<(Seat, Foul)> {
        referee.count([Taken { log_bytes, fleet, ..Taken::default() }].into_iter())
    }

    #[test]
    fn the_seat_that_has_used_the_most_stops_and_its_time_no_longer_counts() {
        let mut referee =
            Referee::new(SeatLimits { total_time: Duration::from_millis(100), ..LAX });
        assert_eq!(spend(&mut referee, &[10, 60, 10]), []);
        assert_eq!(spend(&mut referee, &[20, 0, 0]), [], "exactly the limit");
        assert_eq!(spend(&mut referee, &[20, 0, 0]), [(Seat(2), Foul::Time)]);
        assert_eq!(spend(&mut referee, &[20, 0, 20]), []);
        assert_eq!(
            spend(&mut referee, &[100, 0, 900]),
            [(Seat(3), Foul::Time), (Seat(1), Foul::Time)]
        );
    }

    #[test]
    fn time_that_is_spread_over_a_sides_seats_counts_together() {
        let limits = SeatLimits { total_time: Duration::from_millis(100), ..LAX };
        let mut referee = Referee::new(limits).with_sides(vec![0, 1, 0, 1]);
        let fouls = spend(&mut referee, &[35, 40, 35, 0]);
        assert_eq!(fouls, [(Seat(1), Foul::Time), (Seat(3), Foul::Time)]);
        assert_eq!(spend(&mut referee, &[0, 30, 0, 30]), []);
    }

    #[test]
    fn quiet_ticks_pay_back_time_but_save_none_up() {
        let time_per_tick = Duration::from_millis(10);
        let seat_time = Duration::from_millis(50);
        let mut referee = Referee::new(SeatLimits { time_per_tick, seat_time, ..LAX });
        for ms in [60, 0, 0, 0, 0, 0, 0, 0, 0, 60] {
            assert_eq!(spend(&mut referee, &[ms]), []);
        }
        assert_eq!(spend(&mut referee, &[11]), [(Seat(1), Foul::Time)]);
    }

    #[test]
    fn a_flood_is_a_debt_past_the_limit_that_still_grows() {
        let mut referee = Referee::new(LAX);
        assert_eq!(log(&mut referee, 1256, 0), [], "exactly the limit");
        let module = Taken { log_bytes: 5000, is_new: true, ..Taken::default() };
        assert_eq!(referee.count([module].into_iter()), []);
        assert!(referee.is_past_log_limit(Seat(1)));
        assert_eq!(log(&mut referee, 256 + 64, 2), []);
        assert_eq!(log(&mut referee, 256 + 65, 2), [(Seat(1), Foul::Log(256 + 64))]);
        referee.forget(Seat(1));
        assert!(!referee.is_past_log_limit(Seat(1)));
    }
}
