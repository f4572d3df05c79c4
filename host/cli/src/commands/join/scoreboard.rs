//! The standings, the teams and the level's values, as tables and as JSON. All names are untrusted.

use console::{Alignment, measure_text_width, pad_str};
use orebit_core::abi::{Printable, Rules, Seat, ValueId, ValueRecord, ValueSpec};
use orebit_protocol::{About, Client, Standing, TeamStanding};
use serde_json::{Value, json};

pub fn team_name(rules: &Rules, seat: Seat) -> Option<&str> {
    rules.team_of(seat).map(|team| rules.teams[usize::from(team.0)].name.as_str())
}

/// The teams, the leaders and the values that the level shows, as the server last gave them.
pub fn text(client: &Client) -> String {
    let Some(about) = client.about() else { return String::new() };
    let values = ShownValues { about, known: client.values() };
    let parts = [teams(client, &about.rules), players(client, &values), values.of_world()];
    let parts = parts.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n"));
    parts.collect::<Vec<_>>().join("\n\n")
}

fn teams(client: &Client, rules: &Rules) -> Vec<String> {
    let rows = client.teams().iter().map(|&TeamStanding { team, rank, score, .. }| {
        format!("{rank:>4}  {score:>8}  {}", Printable(&rules.teams[usize::from(team)].name))
    });
    let heading = (!client.teams().is_empty()).then(|| "rank     score  team".into());
    heading.into_iter().chain(rows).collect()
}

fn players(client: &Client, values: &ShownValues<'_>) -> Vec<String> {
    let rules = &values.about.rules;
    let rows = client.standings();
    let mut lines = vec![String::from("rank  seat     score")];
    lines.extend(rows.iter().map(|it| format!("{:>4}  {:>4}  {:>8}", it.rank, it.seat, it.score)));
    let seats = || rows.iter().map(|row| Seat(row.seat));
    for (spec, id) in values.specs().filter(|(spec, _)| spec.per_seat) {
        let cell = |seat| values.get(seat, id).map_or("-".into(), |value| value.to_string());
        add_column(&mut lines, &spec.name, seats().map(cell), Alignment::Right);
    }
    if !rules.teams.is_empty() {
        let cells = seats().map(|seat| team_name(rules, seat).unwrap_or_default().into());
        add_column(&mut lines, "team", cells, Alignment::Left);
    }
    let names = ["name"].into_iter().chain(rows.iter().map(|row| row.name.as_str()));
    lines.iter().zip(names).map(|(line, name)| format!("{line}  {}", Printable(name))).collect()
}

fn add_column(
    lines: &mut [String],
    heading: &str,
    cells: impl Iterator<Item = String>,
    alignment: Alignment,
) {
    let cells = [heading.into()].into_iter().chain(cells);
    let cells: Vec<String> = cells.map(|cell| Printable(&cell).to_string()).collect();
    let width = cells.iter().map(|cell| measure_text_width(cell)).max().unwrap_or_default();
    for (line, cell) in lines.iter_mut().zip(&cells) {
        line.push_str("  ");
        line.push_str(&pad_str(cell, width, alignment, None));
    }
}

/// The values that the level has asked viewers to show.
struct ShownValues<'a> {
    about: &'a About,
    known: Vec<ValueRecord>,
}

impl ShownValues<'_> {
    fn specs(&self) -> impl Iterator<Item = (&ValueSpec, ValueId)> {
        let rows = self.about.rules.values.iter().zip((0..=u8::MAX).map(ValueId));
        rows.filter(|(spec, _)| spec.shown)
    }

    /// `None` if the client may not read it.
    fn get(&self, seat: Seat, id: ValueId) -> Option<i64> {
        let record = self.known.iter().find(|it| it.seat == seat && it.id == id);
        let record = record.copied().unwrap_or(ValueRecord { seat, id, ..Default::default() });
        self.about.rules.may_read(self.about.seat, &record).then_some(record.value)
    }

    fn of_world(&self) -> Vec<String> {
        let lines = self.specs().filter(|(spec, _)| !spec.per_seat).filter_map(|(spec, id)| {
            Some(format!("{}: {}", Printable(&spec.name), self.get(Seat::LEVEL, id)?))
        });
        lines.collect()
    }
}

pub fn players_json(client: &Client) -> Value {
    let rows = client.standings().iter().map(|Standing { rank, seat, name, score, .. }| {
        let team = client.about().and_then(|about| team_name(&about.rules, Seat(*seat)));
        json!({"rank": rank, "seat": seat, "name": name, "score": score, "team": team})
    });
    rows.collect()
}

pub fn teams_json(client: &Client) -> Value {
    let rows = client.teams().iter().filter_map(|it| {
        let name = &client.about()?.rules.teams[usize::from(it.team)].name;
        Some(json!({"rank": it.rank, "name": name, "score": it.score}))
    });
    rows.collect()
}

/// All that the client may read and that are not 0, shown or not.
pub fn values_json(client: &Client) -> Value {
    let rows = client.values().into_iter().filter_map(|it| {
        let name = &client.about()?.rules.values.get(usize::from(it.id.0))?.name;
        let seat = (it.seat != Seat::LEVEL).then_some(it.seat.0);
        Some(json!({"name": name, "seat": seat, "value": it.value}))
    });
    rows.collect()
}
