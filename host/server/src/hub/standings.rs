//! The scoreboard: the leaders, each client's own row, and the teams.

use std::cmp::Reverse;

use orebit_core::World;
use orebit_core::abi::Seat;
use orebit_protocol::{Standing, TeamStanding};

use super::clients::Clients;
use super::connection::Connection;
use super::live_world::LiveWorld;

/// A scoreboard of everyone would grow with the whole world.
const LEADERS: usize = 10;

/// Shows the seats the standings as they are now.
pub(super) fn send_standings(live: &LiveWorld, clients: &mut Clients) {
    let name_of = |seat: Seat| Some(live.registry().seats.get(&seat.0)?.name.as_str());
    show_standings(live.game().world(), name_of, clients.all_seated());
}

/// Shows each of `audience` the teams, the leaders among the seats that have a name, and its own
/// row.
pub(super) fn show_standings<'a, 'n>(
    world: &World,
    name_of: impl Fn(Seat) -> Option<&'n str>,
    audience: impl Iterator<Item = &'a mut Connection>,
) {
    let teams = team_rows(world);
    let rows = player_rows(world, &teams, name_of);
    let (leaders, rest) = rows.split_at(rows.len().min(LEADERS));
    for connection in audience {
        let own = rest.iter().find(|row| Some(Seat(row.seat)) == connection.seat());
        connection.show_standings(leaders.iter().chain(own));
        connection.show_teams(&teams);
    }
}

/// The best first.
fn team_rows(world: &World) -> Vec<TeamStanding> {
    let rows = world.teams().into_iter().map(|team| {
        let mut row = TeamStanding::default();
        row.team = team.id.0;
        row.rank = team.rank as u16;
        row.score = team.score;
        row
    });
    let mut rows: Vec<TeamStanding> = rows.collect();
    rows.sort_by_key(|row| row.rank);
    rows
}

/// The best first. In a game with teams they go by team, and have its rank.
fn player_rows<'n>(
    world: &World,
    teams: &[TeamStanding],
    name_of: impl Fn(Seat) -> Option<&'n str>,
) -> Vec<Standing> {
    let rows = world.players().filter_map(|player| {
        let mut row = Standing::default();
        row.name = name_of(player.seat)?.into();
        row.seat = player.seat.0;
        row.score = player.score;
        Some(row)
    });
    let place_of_team = |row: &Standing| {
        let team = world.rules().team_of(Seat(row.seat))?;
        teams.iter().position(|it| it.team == team.0)
    };
    let mut rows: Vec<Standing> = rows.collect();
    rows.sort_by_cached_key(|row| (place_of_team(row), Reverse(row.score)));
    for index in 0..rows.len() {
        rows[index].rank = match place_of_team(&rows[index]) {
            Some(place) => teams[place].rank,
            None => 1 + rows.partition_point(|row| row.score > rows[index].score) as u16,
        };
    }
    rows
}
