//! Admits entries, and matches them to the entrants that a database already knows.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use orebit_runtime::{
    Admission, AdmissionError, Bot, Program, ProgramRole, Sandbox, Source, Upload, builtin_bots,
};
use serde::{Deserialize, Serialize};

use crate::entries::Entry;
use crate::error::{ArenaError, Event, Listener, Result};
use crate::game::Stage;
use crate::job::{Digest, Needed, Player};
use crate::results::Forfeit;
use crate::store::Store;

/// Builds a project's folder, and gives its module's path.
pub type Builder<'a> = &'a dyn Fn(&Path) -> Result<PathBuf, String>;

/// How entries are let in.
#[non_exhaustive]
pub struct Gate<'a> {
    pub(crate) sandbox: &'a Sandbox,
    pub(crate) admission: &'a Admission,
    /// Without one, a folder forfeits: building runs its code outside the sandbox.
    pub builder: Option<Builder<'a>>,
    /// Whether an entrant's bot may differ from the one that it had. Its old games stop counting.
    pub replace: bool,
}

/// An entrant as the database keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub name: String,
    /// Its path or built-in's name, as given.
    pub source: String,
    pub params: Vec<(String, String)>,
    /// The hash of its file, and of the module in it, unless it forfeits.
    pub file: Option<Digest>,
    pub module: Option<Digest>,
    #[serde(default, skip_serializing_if = "Needed::is_first")]
    pub interface: Needed,
    #[serde(default, skip_serializing_if = "Needed::is_first")]
    pub meter: Needed,
    pub forfeit: Option<String>,
    /// Whether the latest run named it.
    pub entered: bool,
}

impl Entrant {
    pub fn player(&self) -> Option<Player> {
        let module = self.module.filter(|_| self.entered)?;
        let Self { interface, meter, .. } = *self;
        Some(Player {
            name: self.name.clone(),
            module,
            params: self.params.clone(),
            interface,
            meter,
        })
    }

    pub fn as_forfeit(&self) -> Option<Forfeit> {
        let reason = self.forfeit.clone().filter(|_| self.entered)?;
        let public_reason = self.without_paths(&reason).into();
        Some(Forfeit { name: self.name.clone(), reason, public_reason })
    }

    /// A builder's error may name any of the organiser's files. An earlier release stored a bot's
    /// own objection without its file, and for a project that cannot be told from such an error.
    fn without_paths<'a>(&self, reason: &'a str) -> &'a str {
        let path = Path::new(&self.source);
        if let Some(cause) = reason.strip_prefix(&forfeit_reason(path, "")) {
            return cause;
        }
        // A project's folder can have the name of a later built-in.
        let is_builtin =
            builtin_bots().any(|name| name == self.source) && !reason.contains(['/', '\\']);
        let names_it =
            path.file_name().is_some_and(|name| reason.contains(&*name.to_string_lossy()));
        if is_builtin || (Upload::is_named_as_script(path) && !names_it) {
            return reason;
        }
        "it could not be built or started"
    }
}

/// The file's hash and its program, or the reason for a forfeit.
type Admitted = Result<(Option<Digest>, Program), String>;

impl<'a> Gate<'a> {
    /// A gate that builds nothing, and lets no bot change.
    pub fn new(sandbox: &'a Sandbox, admission: &'a Admission) -> Self {
        Self { sandbox, admission, builder: None, replace: false }
    }

    /// An entrant for each entry and then those of earlier runs, with the programs of those that play.
    pub(crate) fn admit_all(
        &self,
        entries: &[Entry],
        store: Option<&Store>,
        stage: &Stage,
        players: usize,
        listener: Listener<'_>,
    ) -> Result<Vec<(Entrant, Option<Program>)>> {
        let known = &store.map(Store::entrants).transpose()?.unwrap_or_default();
        let mut roster = Vec::new();
        for entry in entries {
            let mut admitted = self.admit(entry, known, store)?;
            let params = entry.bot.params.clone();
            if let Ok((_, program)) = &admitted {
                let mut bot = Bot::new("bot", program.clone());
                bot.params.clone_from(&params);
                admitted = match (stage.objection(&bot, players)?, &entry.bot.source) {
                    (Some(objection), Source::Path(path)) => Err(forfeit_reason(path, objection)),
                    (Some(objection), _) => Err(objection),
                    (None, _) => admitted,
                };
            }
            let forfeit = admitted.as_ref().err().cloned();
            let (file, program) = admitted.ok().unzip();
            let entrant = Entrant {
                name: entry.name.clone().unwrap_or_default(),
                source: entry.bot.source.to_string(),
                params,
                file: file.flatten(),
                module: program.as_ref().map(Digest::of_program),
                interface: program.as_ref().map(Needed::interface_of).unwrap_or_default(),
                meter: program.as_ref().map(Needed::meter_of).unwrap_or_default(),
                forfeit,
                entered: true,
            };
            roster.push((entrant, program));
        }
        give_names(entries, &mut roster, known, listener);
        let mut changes = Vec::new();
        for old in known {
            match roster.iter_mut().find(|(new, _)| new.name == old.name) {
                Some((new, _)) => {
                    // It must play its later games as it played its first.
                    if new.module == old.module {
                        new.meter = old.meter;
                    }
                    changes.extend(change_of(old, new));
                }
                None => {
                    if old.player().is_some() {
                        listener(Event::Warning(format!(
                            "`{}` is no longer entered: its games are kept, but do not count",
                            old.name
                        )));
                    }
                    roster.push((Entrant { entered: false, ..old.clone() }, None));
                }
            }
        }
        self.accept(&changes, listener)?;
        Ok(roster)
    }

    /// `replace` accepts every change, so the error names them all.
    fn accept(&self, changes: &[String], listener: Listener<'_>) -> Result<()> {
        if !changes.is_empty() && !self.replace {
            return Err(ArenaError::Input(format!(
                "{}: undo that, give --replace to set the old games aside, or give --resume in \
                place of the bots to play on with the stored ones",
                changes.join("; ")
            )));
        }
        for change in changes {
            listener(Event::Warning(format!("{change}: its old games no longer count")));
        }
        Ok(())
    }

    /// A built-in or a file that was entered before plays as it did then, although this release
    /// may have another build of the one, and make another module of the other.
    fn admit(&self, entry: &Entry, known: &[Entrant], store: Option<&Store>) -> Result<Admitted> {
        let stored = |is_same: &dyn Fn(&Entrant) -> bool| {
            let module = known.iter().filter(|old| is_same(old)).find_map(|old| old.module);
            store.zip(module).map(|(store, module)| self.stored_program(store, module)).transpose()
        };
        let Source::Path(path) = &entry.bot.source else {
            let name = entry.bot.source.to_string();
            let program = match stored(&|old| old.file.is_none() && old.source == name)? {
                Some(program) => program,
                None => entry.bot.load(self.sandbox).map_err(ArenaError::host)?.program,
            };
            return Ok(Ok((None, program)));
        };
        let upload = match self.read(path) {
            Ok(upload) => upload,
            Err(reason) => return Ok(Err(reason)),
        };
        let file = Some(Digest::of(upload.bytes()));
        if let Some(program) = stored(&|old| old.file == file)? {
            return Ok(Ok((file, program)));
        }
        Ok(match self.admission.admit(self.sandbox, &upload) {
            Err(error @ AdmissionError::Host(_)) => return Err(ArenaError::host(error)),
            Err(error) => Err(forfeit_reason(path, error)),
            Ok(program) => match program.check(ProgramRole::Bot) {
                Ok(()) => Ok((file, program)),
                Err(error) => Err(forfeit_reason(path, error)),
            },
        })
    }

    fn read(&self, path: &Path) -> Result<Upload, String> {
        let module = if path.is_dir() {
            let refusal =
                "it is a folder, and building it would run its code: give --build if you trust it";
            self.builder.ok_or_else(|| forfeit_reason(path, refusal))?(path)?
        } else if !Upload::is_named_as_script(path) {
            return Err(forfeit_reason(
                path,
                "only .wasm files, .wat files, .js files and built-ins are taken",
            ));
        } else {
            path.into()
        };
        // Opening a named pipe would wait for ever.
        if module.exists() && !module.is_file() {
            return Err(forfeit_reason(path, "it is not an ordinary file"));
        }
        Upload::read(&module).map_err(|error| forfeit_reason(path, error))
    }
}

/// A forfeit's reason, with the file that is at fault: an entrant's name need not be its file's.
/// The rest is published, so it must hold no path.
fn forfeit_reason(path: &Path, reason: impl std::fmt::Display) -> String {
    format!("{}: {reason}", path.display())
}

/// An entry with no name of its own takes the one that it had before, found by its path or else by
/// its module, so that no order or spelling of the arguments swaps two entrants.
fn give_names(
    entries: &[Entry],
    roster: &mut [(Entrant, Option<Program>)],
    known: &[Entrant],
    listener: Listener<'_>,
) {
    let mut taken: HashSet<String> =
        entries.iter().filter_map(|entry| entry.name.clone()).collect();
    let stem = |name: &str| name.rsplit_once('#').map_or(name, |(stem, _)| stem).to_owned();
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|&index| roster[index].0.source.clone());
    for pass in 0..3 {
        for &index in &order {
            let new = &mut roster[index].0;
            let wanted = entries[index].default_name();
            if !new.name.is_empty() {
                continue;
            }
            let same = |old: &&Entrant| {
                let alike = new.module.is_some() && old.module == new.module;
                (old.name == wanted || stem(&old.name) == wanted)
                    && !taken.contains(&old.name)
                    && if pass == 0 { old.source == new.source } else { alike }
            };
            if pass < 2 {
                new.name = known.iter().find(same).map(|old| old.name.clone()).unwrap_or_default();
            } else {
                let mut names =
                    [wanted.clone()].into_iter().chain((2..).map(|n| format!("{wanted}#{n}")));
                let free = |name: &String| {
                    !taken.contains(name) && known.iter().all(|old| old.name != *name)
                };
                new.name = names.find(free).unwrap_or_default();
                if new.name != wanted {
                    listener(Event::Note(format!("{} plays as `{}`", new.source, new.name)));
                }
            }
            taken.insert(new.name.clone());
        }
    }
}

/// Says so if an entrant that has played now has another bot.
fn change_of(old: &Entrant, new: &Entrant) -> Option<String> {
    let is_same = old.module.is_none() || (old.module, &old.params) == (new.module, &new.params);
    let now = new.forfeit.as_ref().map_or(String::new(), |why| format!(" (now: {why})"));
    (!is_same).then(|| format!("the bot of `{}` has changed since it was entered{now}", old.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_form_of_reason_that_a_database_holds_publishes_a_path() {
        let unbuilt = "it could not be built or started";
        for (source, stored, public) in [
            ("/home/ann/a.wasm", "/home/ann/a.wasm: missing export", "missing export"),
            ("/home/ann/a.wasm", "no parameter `x`", "no parameter `x`"),
            ("miner", "no parameter `x`", "no parameter `x`"),
            ("in/a", "cannot build in/a", unbuilt),
            ("captain", "cannot write /home/ann/.orebit/sdk: denied", unbuilt),
            ("in/a", "cannot write /home/ann/.orebit/sdk: denied", unbuilt),
            ("in/a.wasm", "in/a.wasm is not a folder with a Cargo.toml", unbuilt),
        ] {
            let entrant = Entrant {
                name: "Ada".into(),
                source: source.into(),
                params: Vec::new(),
                file: None,
                module: None,
                interface: Needed::default(),
                meter: Needed::default(),
                forfeit: Some(stored.into()),
                entered: true,
            };
            let forfeit = entrant.as_forfeit().unwrap();
            assert_eq!([forfeit.reason, forfeit.public_reason], [stored, public]);
        }
    }
}
