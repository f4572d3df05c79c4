//! The top of the page: the standings and the cross table.

use std::io::{self, Write};

use super::games::{DECIDED, filter_id};
use super::text::{HtmlText, Tooltip};
use crate::results::Results;

const HEAD: &str = r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Orebit tournament</title>"#;

pub fn write(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let Results { level, games, pending, decided_by_clock, decided_by_log, .. } = results;
    writeln!(out, "{HEAD}\n<style>\n{}</style>", include_str!("style.css"))?;
    writeln!(out, "<h1>Tournament on {}</h1><p>Games scored: {games}.", HtmlText(level))?;
    for (how, games) in DECIDED.iter().zip([decided_by_clock, decided_by_log]) {
        if !games.is_empty() {
            writeln!(out, "{how}: {}.", games.len())?;
        }
    }
    if *pending > 0 {
        writeln!(out, "Still to play: {pending}.")?;
    }
    write_standings(out, results)?;
    write_cross_table(out, results)
}

fn write_standings(out: &mut impl Write, results: &Results) -> io::Result<()> {
    writeln!(
        out,
        "<h2>Standings</h2><table id=standings><tr><th>Rank<th class=name>Entrant<th>Rating\
         <th>Points<th>Games<th>Won-drawn-lost<th>Unscored<th>Faults"
    )?;
    for (one, number) in results.standings.iter().zip(1..) {
        let points = one.points.map_or(String::new(), |share| format!("{:.1}%", share * 100.0));
        let games = filter_id(number, number);
        let name = HtmlText(&one.name);
        write!(out, "<tr><td>{}<td class=name><a href=#{games}>{name}</a>", one.rank)?;
        write!(out, "<td>{:.1} ± {:.1}<td>{points}", one.rating, one.uncertainty)?;
        writeln!(out, "<td>{}<td>{}<td>{}<td>{}", one.games, one.record, one.unscored, one.faults)?;
    }
    writeln!(out, "</table>")?;
    results.forfeits.iter().try_for_each(|it| {
        writeln!(out, "<p><b>{}</b> forfeits: {}", HtmlText(&it.name), HtmlText(&it.public_reason))
    })
}

fn write_cross_table(out: &mut impl Write, results: &Results) -> io::Result<()> {
    writeln!(
        out,
        "<h2>Cross table</h2><p>Won-drawn-lost by the row against the column. A name or a result \
         leads to its games.<div id=cross tabindex=0><table><tr><th class=name>"
    )?;
    (1..=results.standings.len()).try_for_each(|number| write!(out, "<th>{number}"))?;
    for (one, number) in results.standings.iter().zip(1..) {
        write!(out, "\n<tr><th class=name{}>", Tooltip(&one.name))?;
        let games = filter_id(number, number);
        write!(out, "<a href=#{games}><span>{number}</span>{}</a>", HtmlText(&one.name))?;
        for (record, rival) in one.against.iter().zip(1..) {
            match record.share() {
                None | Some(0.5) => write!(out, "<td>")?,
                Some(0.5..) => write!(out, "<td class=ahead>")?,
                Some(_) => write!(out, "<td class=behind>")?,
            }
            if record.meetings() > 0 {
                write!(out, "<a href=#{}>{record}</a>", filter_id(number, rival))?;
            }
        }
    }
    writeln!(out, "</table></div>")
}
