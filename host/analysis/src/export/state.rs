//! The players, entities and values as a tick leaves them.

use std::collections::BTreeMap;

use orebit_core::abi::{EntityRecord, PlayerRecord, Rules, StatusRecord, ValueRecord};
use orebit_core::{Standing, World};
use serde::Serialize;

use super::names::{Id, Table};
use super::view::View;

#[derive(Serialize)]
pub(super) struct Player<'a> {
    seat: u16,
    name: String,
    team: Option<&'a str>,
    present: bool,
    score: i64,
    bank: Option<i64>,
    robots: Option<u32>,
    fuel: Option<u64>,
}

impl<'a> Player<'a> {
    pub fn new(
        rules: &'a Rules,
        view: &View<'_>,
        record: &PlayerRecord,
        standing: Standing,
    ) -> Self {
        let is_open = view.may_read(record.seat);
        Self {
            seat: record.seat.0,
            name: standing.name,
            team: rules.team_of(record.seat).map(|team| &*rules.teams[usize::from(team.0)].name),
            present: record.present != 0,
            score: record.score,
            bank: is_open.then_some(record.bank),
            robots: is_open.then_some(standing.fleet),
            fuel: is_open.then_some(standing.fuel),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Entity<'a> {
    id: Id,
    kind: Option<&'a str>,
    owner: u16,
    x: i16,
    y: i16,
    health: u32,
    cargo: u32,
    home: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    attributes: BTreeMap<&'a str, i32>,
    /// Each with its last tick, unless it is for good.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    statuses: BTreeMap<&'a str, Option<u64>>,
}

impl<'a> Entity<'a> {
    pub fn new(world: &'a World, view: &View<'_>, record: &EntityRecord) -> Self {
        let rules = world.rules();
        let is_whole = view.seat.is_none();
        let attributes = rules.attributes.iter().zip(record.attributes);
        let attributes = attributes.filter(|(spec, _)| spec.public || is_whole);
        let first = view.statuses.partition_point(|it| it.entity < record.id);
        let statuses = view.statuses[first..].iter().take_while(|it| it.entity == record.id);
        let status = |it: &StatusRecord| {
            let last_tick = Some(it.last_tick).filter(|&tick| tick != StatusRecord::FOR_GOOD);
            Some((Table::Statuses.name(rules, it.status.0)?, last_tick))
        };
        Self {
            id: Id(record.id),
            kind: Table::Kinds.name(rules, record.kind.0),
            owner: record.owner.0,
            x: record.at.x,
            y: record.at.y,
            health: record.health,
            cargo: record.cargo,
            home: record.is_home(),
            name: world.name_of(record.id).filter(|_| is_whole),
            attributes: attributes.map(|(spec, value)| (&*spec.name, value)).collect(),
            statuses: statuses.filter_map(status).collect(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct LevelValue<'a> {
    name: Option<&'a str>,
    /// `None` for one of the world's.
    seat: Option<u16>,
    value: i64,
}

impl<'a> LevelValue<'a> {
    pub fn new(rules: &'a Rules, record: &ValueRecord) -> Self {
        let seat = Some(record.seat.0).filter(|&seat| seat != 0);
        Self { name: Table::Values.name(rules, record.id.0), seat, value: record.value }
    }
}

#[derive(Serialize)]
pub(super) struct Outcome<'a> {
    verdict: &'static str,
    winner: Option<u16>,
    text: &'a str,
}

impl<'a> Outcome<'a> {
    pub fn new(outcome: &'a orebit_core::Outcome) -> Self {
        let winner = outcome.winner.map(|seat| seat.0);
        Self { verdict: outcome.verdict.name(), winner, text: &outcome.text }
    }
}
