//! The list of games, which a link can narrow to one entrant's or to one pair's.
//!
//! The page has no script. Such a link leads to a heading with the classes `aM` and `bN`, and the style
//! then shows only the rows with both `eM` and `eN`. The numbers are places in the standings.

use std::collections::HashMap;
use std::io::{self, Write};

use super::text::{HtmlText, Tooltip};
use crate::job::Job;
use crate::results::{Decided, Results};
use crate::seats::Seats;
use crate::store::StoredGame;

pub const DECIDED: [&str; 2] = ["Decided by the clock", "Decided by the log's limit"];

/// The heading of the games that have both of these entrants, who may be the same.
pub fn filter_id(one: usize, other: usize) -> String {
    match one == other {
        true => format!("games-{one}"),
        false => format!("games-{}-{}", one.min(other), one.max(other)),
    }
}

#[derive(Default)]
pub struct GameLinks {
    pub viewer: Option<String>,
    pub replay: Option<String>,
}

pub struct GameList<'a> {
    /// Each entrant's place in the standings, from 1.
    numbers: HashMap<&'a str, usize>,
    written: usize,
}

impl<'a> GameList<'a> {
    /// Writes all that comes before the first game.
    pub fn start(out: &mut impl Write, results: &'a Results, seats: &Seats) -> io::Result<Self> {
        writeln!(out, "<style>")?;
        for n in 1..=results.standings.len() {
            write!(out, "#games:has(>.a{n}:target) .e{n}{{--without-a:initial}}")?;
            writeln!(out, "#games:has(>.b{n}:target) .e{n}{{--without-b:initial}}")?;
        }
        writeln!(out, "</style><section id=games><h2>Games</h2>")?;
        write_filters(out, results)?;
        writeln!(
            out,
            "<p><a href=#games id=all>Show all games</a> Entrants are in the order of their seats, and the \
             winner is in bold. See your own bot's log in a saved replay with \
             <code>orebit debug FILE --seat N --bot BOT</code>."
        )?;
        let headings = side_headings(seats);
        writeln!(
            out,
            "<table style=--sides:{}><tr>{headings}<th class=links>Replay",
            seats.side_count()
        )?;
        let numbers = results.standings.iter().map(|one| one.name.as_str()).zip(1..).collect();
        Ok(Self { numbers, written: 0 })
    }

    pub fn write(
        &mut self,
        out: &mut impl Write,
        job: &Job,
        stored: &StoredGame,
        links: &GameLinks,
    ) -> io::Result<()> {
        self.written += 1;
        let names = job.names();
        let numbers = names.iter().filter_map(|name| self.numbers.get(name.as_str()));
        let classes: String = numbers.map(|number| format!(" e{number}")).collect();
        write!(out, "<tr class=\"game{classes}\">")?;
        let scores = job.side_scores(stored.scores().unwrap_or_default());
        for (side, name) in names.iter().enumerate() {
            let score = scores.get(side);
            let tag = if score.is_some_and(|score| score.rank == 1) { "th" } else { "td" };
            let score = score.map_or(String::new(), |score| score.score.to_string());
            write!(out, "<{tag} class=name{}>{}<{tag}>{score}", Tooltip(name), HtmlText(name))?;
        }
        write!(out, "<td class=links>")?;
        if let Some(link) = &links.viewer {
            write!(out, "<a href=\"{link}\">Watch</a> ")?;
        }
        if let Some(link) = &links.replay {
            write!(out, "<a href=\"{link}\" download=game-{}.orb>Save</a>", self.written)?;
        }
        match stored.scores() {
            Ok(scores) => {
                for (how, decided) in DECIDED.iter().zip(Decided::of(job, scores)) {
                    decided
                        .map_or(Ok(()), |it| write!(out, "<p>{how}: {}.", HtmlText(&it.reason)))?;
                }
                writeln!(out)
            }
            Err(reason) => writeln!(out, "<p>Not scored: {}", HtmlText(reason)),
        }
    }
}

/// A heading for each entrant, and for each pair that has met.
fn write_filters(out: &mut impl Write, results: &Results) -> io::Result<()> {
    for (one, a) in results.standings.iter().zip(1..) {
        let rivals = results.standings.iter().zip(&one.against).zip(1..).skip(a - 1);
        for ((rival, _), b) in rivals.filter(|&((_, record), b)| a == b || record.meetings() > 0) {
            write!(out, "<h2 id={} class=\"filter a{a} b{b}\">", filter_id(a, b))?;
            write!(out, "Games of {}", HtmlText(&one.name))?;
            if a != b {
                write!(out, " against {}", HtmlText(&rival.name))?;
            }
            writeln!(out, "</h2>")?;
        }
    }
    Ok(())
}

fn side_headings(seats: &Seats) -> String {
    let heading = |side| {
        let own = (1..).zip(seats.sides()).filter(|(_, other)| **other == side);
        let own: Vec<String> = own.map(|(seat, _): (usize, _)| seat.to_string()).collect();
        let noun = if own.len() == 1 { "Seat" } else { "Seats" };
        format!("<th class=name>{noun} {}<th>Score", own.join(", "))
    };
    (0..seats.side_count()).map(heading).collect()
}
