//! The modules that a database keeps, so that a tournament outlasts its files and its release.

use std::time::Duration;

use orebit_runtime::{AdmissionError, DEFAULT_LEVEL, Level, LevelChoice, Program, Upload};

use crate::admission::Gate;
use crate::error::{ArenaError, Result};
use crate::game::Stage;
use crate::job::{Digest, Terms};
use crate::store::Store;

impl Gate<'_> {
    /// The database may be a stranger's, so its modules are compiled under the caps too.
    pub(crate) fn stored_program(&self, store: &Store, module: Digest) -> Result<Program> {
        let upload = Upload::Binary(store.module(module)?);
        self.admission.readmit(self.sandbox, &upload).map_err(|error| match error {
            AdmissionError::Host(_) => ArenaError::host(error),
            _ => ArenaError::Input(format!("the database's module {module} is refused: {error}")),
        })
    }

    pub(crate) fn stored_stage(
        &self,
        store: &Store,
        terms: &Terms,
        time_limit: Duration,
    ) -> Result<Stage> {
        let map = terms.map.map(|map| store.map(map)).transpose()?;
        Stage::of_terms(self.stored_program(store, terms.pack)?, terms, map, time_limit)
    }

    /// The stage that was asked for, with the stored map if it has none, and with the stored build
    /// of its level if it has only this release's build of that.
    pub(crate) fn stage_for_resume(
        &self,
        store: &Store,
        was: &Terms,
        asked: &Stage,
    ) -> Result<Stage> {
        let mut asked = asked.clone();
        if let (Some(map), None) = (was.map, asked.terms.map) {
            asked.terms.map = Some(map);
            asked.map = Some(store.map(map)?);
        }
        let is = &asked.terms;
        let builtin = (was.pack != is.pack && was.level == is.level)
            .then(|| self.builtin_level(is))
            .flatten();
        let Some(builtin) = builtin else { return Ok(asked) };
        // The older build knows nothing of a newer setting, so that must be left at its default.
        let defaults = Terms::new(&builtin, &builtin.plan(0), None).settings;
        let is_new = |name: &String| was.settings.iter().all(|(old, _)| old != name);
        let mut terms = Terms { pack: was.pack, ..is.clone() };
        terms.settings.retain(|one| !(is_new(&one.0) && defaults.contains(one)));
        if let Some((name, _)) = terms.settings.iter().find(|(name, _)| is_new(name)) {
            return Err(ArenaError::Input(format!(
                "this tournament began on a build of `{}` with no setting `{name}`: leave it out",
                was.level
            )));
        }
        // Their order is part of every game's key.
        terms.settings.sort_by_key(|one| was.settings.iter().position(|old| old.0 == one.0));
        Stage::of_terms(self.stored_program(store, was.pack)?, &terms, asked.map, asked.time_limit)
    }

    /// The level of these terms, if their pack is one of this release's own.
    fn builtin_level(&self, terms: &Terms) -> Option<Level> {
        // A file may have the level's name too.
        let mut choice = LevelChoice::parse(DEFAULT_LEVEL);
        choice.name = Some(terms.level.clone());
        let loads = [LevelChoice::load_alone, LevelChoice::load].into_iter();
        let mut levels = loads.filter_map(|load| load(&choice, self.sandbox).ok());
        levels.find(|level| Digest::of_program(&level.program) == terms.pack)
    }
}
