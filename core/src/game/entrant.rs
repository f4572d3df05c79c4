//! A player on its way into a seat.

use std::fmt;

use super::MatchError;
use super::driver::NamedScript;
use crate::log::ScriptRef;
use crate::script::Script;

/// A name, and the script that plays under it, if any.
pub struct Entrant {
    pub(crate) name: String,
    pub(crate) params: Vec<(String, String)>,
    pub(crate) script: Option<Box<dyn Script>>,
}

impl Entrant {
    /// The most bytes in a name, and in all of a bot's parameters.
    pub const MAX_TEXT_BYTES: usize = 4096;

    /// A player with a script.
    pub fn new(name: &str, script: Box<dyn Script>) -> Self {
        Self { script: Some(script), ..Self::unscripted(name) }
    }

    /// A player who gives commands from outside, as at a console.
    pub fn unscripted(name: &str) -> Self {
        Self { name: name.into(), params: Vec::new(), script: None }
    }

    /// Adds a parameter for the script to read.
    pub fn param(mut self, name: &str, value: &str) -> Self {
        self.params.push((name.into(), value.into()));
        self
    }

    /// The script that a log names, with the name, the parameters and the meter that it had.
    pub fn recorded(reference: &ScriptRef, mut script: Box<dyn Script>) -> Self {
        script.use_meter(reference.meter);
        Self { params: reference.params.clone(), ..Self::new(&reference.name, script) }
    }

    pub(crate) fn check(&self) -> Result<(), MatchError> {
        let params: usize =
            self.params.iter().map(|(name, value)| name.len() + value.len() + 2).sum();
        if self.name.len().max(params) > Self::MAX_TEXT_BYTES {
            return Err(MatchError::TooLong("a player's name or parameters", Self::MAX_TEXT_BYTES));
        }
        Ok(())
    }

    pub(crate) fn into_script(self) -> Option<NamedScript> {
        let script = self.script?;
        let hash = script.code().map(|code| code.hash());
        let meter = script.meter();
        Some((script, ScriptRef { name: self.name, params: self.params, hash, meter }))
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant")
            .field("name", &self.name)
            .field("params", &self.params)
            .finish_non_exhaustive()
    }
}
