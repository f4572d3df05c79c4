//! From the world that a host asks for to a match's plan, and whether a stored world is that one.

use orebit_core::abi::Printable;
use orebit_core::{Entrant, Match, MatchError, Plan, PlanError};
use orebit_runtime::Level;

use crate::WorldPlan;

pub(crate) fn plan_for(wanted: &WorldPlan, mut plan: Plan) -> Result<Plan, MatchError> {
    for (name, value) in &wanted.settings {
        plan = plan.set(name, value)?;
    }
    if let Some(map) = &wanted.map {
        plan = plan.with_map(map)?;
    }
    Ok(wanted.ticks.into_iter().fold(plan, Plan::ticks))
}

pub(crate) fn unclaimed(players: u16) -> Vec<Entrant> {
    (1..=players).map(|seat| Entrant::unscripted(&format!("player-{seat}"))).collect()
}

/// How a world differs from the one that was asked for.
pub(crate) fn conflict(wanted: &WorldPlan, game: &Match) -> Result<Option<String>, MatchError> {
    let header = game.header();
    if wanted.level.as_ref().is_some_and(|level| level.spec.name != header.level) {
        return Ok(Some(format!("its level is `{}`", Printable(&header.level))));
    }
    match (&wanted.map, &header.map) {
        (Some(_), None) => return Ok(Some("it was made without a map".into())),
        (Some(asked), Some(has)) if !rows(asked).eq(rows(has)) => {
            return Ok(Some("its map is another".into()));
        }
        _ => {}
    }
    let plan = match plan_for(wanted, Plan::new(game.level(), header.seed)) {
        // A later build of the level may well have it.
        Err(MatchError::Plan(error @ PlanError::UnknownSetting { .. })) => {
            return Ok(Some(format!("its build of {error}")));
        }
        plan => plan?,
    };
    let is_given =
        |name: &str| wanted.settings.iter().any(|it| it.0.trim().eq_ignore_ascii_case(name));
    let mut settings = plan.settings().iter().zip(&header.settings);
    let setting = settings.find(|(asked, has)| is_given(&asked.0) && asked != has);
    let differences = [
        setting.map(|(_, (name, _))| format!("its setting `{name}` is another")),
        wanted.seed.filter(|&seed| seed != header.seed).map(|_| "its seed is another".into()),
        wanted
            .ticks
            .filter(|&it| it != header.rules.ticks)
            .map(|_| "its last tick is another".into()),
        (wanted.players.filter(|&players| players != header.players))
            .map(|_| format!("it was built for {} players", header.players)),
    ];
    Ok(differences.into_iter().flatten().next())
}

/// A map without what an editor changes as it saves: line ends, byte order marks and blank space.
fn rows(map: &str) -> impl Iterator<Item = &str> {
    let rows = map.split(['\n', '\r']).map(|row| row.trim_start_matches('\u{feff}').trim());
    rows.filter(|row| !row.is_empty())
}

/// What keeps a changed pack's level from carrying a world on, found by making a world with it.
pub(crate) fn misfit(level: &Level, game: &Match) -> Result<Option<&'static str>, MatchError> {
    let header = game.header();
    let mut plan = level.plan(header.seed);
    let names =
        |settings: &[(String, i64)]| settings.iter().map(|it| it.0.clone()).collect::<Vec<_>>();
    if names(plan.settings()) != names(&header.settings) {
        return Ok(Some("has other settings than it was made with"));
    }
    for (spec, (name, value)) in level.spec.settings.iter().zip(&header.settings) {
        let choice = usize::try_from(*value).ok().and_then(|index| spec.choices.get(index));
        plan = plan.set(name, choice.unwrap_or(&value.to_string()))?;
    }
    match &header.map {
        Some(_) if !level.spec.takes_map => return Ok(Some("cannot take its map")),
        Some(map) => plan = plan.with_map(map)?,
        None => {}
    }
    let trial =
        Match::start(plan.ticks(header.rules.ticks), level.script(), unclaimed(header.players))?;
    Ok((trial.header().rules != header.rules).then_some("has other rules than it was made with"))
}
