//! Teams: seats that share sight, a rank and a verdict.

use alloc::format;
use alloc::string::String;

use super::records::{RulesError, table};
use super::{Appearance, Rules};
use crate::{Seat, TeamId};

table! {
    /// Seats that play together.
    ///
    /// Each seat up to the highest that the teams name must be in exactly one. Later seats repeat
    /// that pattern, so two teams of seat 1 and of seat 2 set the odd seats against the even.
    pub struct Team {
        /// What it is called. Must pass [`is_name`](crate::is_name).
        name: String;
        /// Its seats, as bits `1 << (seat - 1)`.
        1 seats: u32 = 0, 0..=0xffff_ffff;
        /// Its colour as `0xRRGGBB`, or `None` for that of its first seat.
        2 colour: Option<u32> = None, -1..=Appearance::MAX_COLOUR;
    }
}

impl Team {
    /// A team of these seats.
    ///
    /// # Panics
    /// If a seat is not from 1 to 32.
    pub fn new(name: &str, seats: &[u16]) -> Self {
        let add = |bits: u32, seat: &u16| {
            assert!((1..=32).contains(seat), "a team names seats from 1 to 32");
            bits | 1 << (seat - 1)
        };
        Self { name: name.into(), seats: seats.iter().fold(0, add), colour: None }
    }

    /// This team in a colour, given as `0xRRGGBB`.
    pub fn coloured(self, colour: u32) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

impl Rules {
    fn seats_in_teams(&self) -> u32 {
        self.teams.iter().fold(0, |all, team| all | team.seats)
    }

    /// A player's team, if the game has teams.
    pub fn team_of(&self, seat: Seat) -> Option<TeamId> {
        let pattern = self.seats_in_teams().trailing_ones();
        let bit = 1 << u32::from(seat.0.checked_sub(1)?).checked_rem(pattern)?;
        self.teams.iter().position(|team| team.seats & bit != 0).map(|row| TeamId(row as u8))
    }

    /// Whether two seats are the same, or in one team.
    #[inline]
    pub fn are_allies(&self, a: Seat, b: Seat) -> bool {
        a == b || (!self.teams.is_empty() && self.share_a_team(a, b))
    }

    fn share_a_team(&self, a: Seat, b: Seat) -> bool {
        self.team_of(a).is_some_and(|team| self.team_of(b) == Some(team))
    }

    /// Whether one seat's attacks and auras hurt another's entities.
    #[inline]
    pub fn can_harm(&self, attacker: Seat, victim: Seat) -> bool {
        if self.friendly_fire { attacker != victim } else { !self.are_allies(attacker, victim) }
    }

    pub(super) fn check_teams(&self) -> Result<(), RulesError> {
        let invalid = |text| Err(RulesError::Invalid(text));
        let mut taken = 0;
        for Team { name, seats, .. } in &self.teams {
            if *seats == 0 {
                return invalid(format!("team `{name}` has no seat"));
            }
            if taken & seats != 0 {
                let seat = (taken & seats).trailing_zeros() + 1;
                return invalid(format!("seat {seat} is in two teams"));
            }
            taken |= seats;
        }
        if taken.trailing_ones() != taken.count_ones() {
            return invalid(format!("seat {} is in no team", taken.trailing_ones() + 1));
        }
        Ok(())
    }
}
