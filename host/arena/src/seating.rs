//! Fits the seats that were asked for to a level's players and teams.

use orebit_core::Entrant;
use orebit_core::abi::{Rules, Seat};

use crate::error::{ArenaError, Result};
use crate::game::Stage;
use crate::job::Terms;
use crate::revision::Revision;
use crate::seats::Seats;

impl Stage {
    /// The seats of a game if none are given: a side for each team, or else for each player.
    /// Without a number of `players`, all the seats that the teams name are filled, or else two.
    pub(crate) fn default_seats(&self, players: Option<usize>) -> Result<Seats> {
        let fit = |count: usize| {
            count.max(self.spec.min_players.into()).min(self.spec.max_players.into())
        };
        let rules = self.rules_for(players.unwrap_or(fit(2)))?;
        if rules.teams.is_empty() {
            let players = players.unwrap_or(2);
            let seats = [2, 4].contains(&players).then(|| Seats::of(0..players)).flatten();
            let refusal = || ArenaError::Input(format!("--players takes 2 or 4, not {players}"));
            return seats.ok_or_else(refusal);
        }
        let named = rules.teams.iter().map(|team| team.seats.count_ones() as usize).sum();
        let players = players.unwrap_or(fit(named));
        team_seats(&self.rules_for(players)?, players).ok_or_else(|| {
            ArenaError::Input(format!(
                "with {players} player(s), level `{}` does not have the 2 to 4 teams that can be \
                scored against each other",
                self.terms.level
            ))
        })
    }

    /// The terms of games in these seats, if the level can score them by side.
    pub(crate) fn terms_for(&self, seats: &Seats) -> Result<Terms> {
        let rules = self.rules_for(seats.count())?;
        if let Some(problem) = clash(&rules, seats) {
            let fitting = team_seats(&rules, seats.count());
            let advice = fitting.map_or(String::new(), |it| format!(": its teams sit as {it}"));
            return Err(ArenaError::Input(format!(
                "--seats {seats} {problem}, so level `{}` cannot be scored by side{advice}",
                self.terms.level
            )));
        }
        let revision = Revision { world: rules.revision, ..self.terms.revision };
        Ok(Terms { revision, ..self.terms.clone() })
    }

    /// A level may give other rules to another number of players.
    fn rules_for(&self, players: usize) -> Result<Rules> {
        self.plan(0)?.check_players(players)?;
        let game = self.rehearse((0..players).map(|_| Entrant::unscripted("")).collect())?;
        Ok(game.world().rules().clone())
    }
}

fn team_seats(rules: &Rules, players: usize) -> Option<Seats> {
    Seats::of((1..).take(players).map(|seat| rules.team_of(Seat(seat))))
}

/// The first way in which the sides are not the teams, if there are teams.
fn clash(rules: &Rules, seats: &Seats) -> Option<String> {
    let team = |seat| Some(&rules.teams[usize::from(rules.team_of(Seat(seat))?.0)].name);
    let all = || (1..).zip(seats.sides());
    for (later, side) in all() {
        for (earlier, other_side) in all().take_while(|&(earlier, _)| earlier < later) {
            let teams = [team(earlier)?, team(later)?];
            let problem = match (side == other_side, rules.are_allies(Seat(earlier), Seat(later))) {
                (true, false) => format!("one entrant in teams `{}` and `{}`", teams[0], teams[1]),
                (false, true) => format!("two entrants in team `{}`", teams[0]),
                _ => continue,
            };
            return Some(format!("puts {problem} (seats {earlier} and {later})"));
        }
    }
    None
}
