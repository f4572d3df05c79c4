//! Plays matches for the playground's worker. `page/playground/worker.js` is the other side.

mod browser;
#[path = "../../../viewer/src/notes_json.rs"]
mod notes_json;
mod program;
mod report;
mod script;
mod session;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;

use orebit_core::{Entrant, Match, Plan, list_levels};
use orebit_sandbox::{ProgramRole, check_exports, check_source, javascript_module};
use serde::Deserialize;

use crate::{Answer, json_of, respond, split_request};
use program::{Loader, Program};
use session::Session;

/// A bot's fuel depends on its file's name, so this is the one that a project gives it.
const SOURCE_FILE: &str = "bot.js";

thread_local! {
    static WORKSHOP: RefCell<Workshop> = RefCell::default();
}

#[derive(Default)]
struct Workshop {
    loader: Loader,
    /// By seat, with the pack of levels at 0.
    programs: BTreeMap<u16, Program>,
    session: Option<Session>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Request {
    /// Takes the JavaScript engine.
    Javascript {},
    /// Takes a module, and gives its levels, or none if it is a bot.
    Inspect {},
    /// Takes a seat's module or source.
    Load {
        seat: u16,
        is_source: bool,
    },
    Start(Setup),
    /// Takes a replay, whose scripts are to run again.
    Rerun {},
    /// Plays a tick, and says whether there was one.
    Step {},
    /// Gives what the replay has grown by.
    Log {},
    /// Gives the logs, drawings and faults since it was last asked.
    Notes {},
    Summary {},
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Setup {
    level: String,
    settings: BTreeMap<String, String>,
    seed: String,
    map: Option<String>,
    seats: Vec<Player>,
    /// Whether a page is to show it.
    is_shown: bool,
}

#[derive(Deserialize)]
struct Player {
    name: String,
    params: Vec<(String, String)>,
}

/// Takes the input as a request: `json_len` bytes of JSON, and then any bytes that go with it.
/// Returns as [`ask`](crate::ask) does.
#[unsafe(no_mangle)]
pub extern "C" fn work(json_len: usize) -> isize {
    respond(&WORKSHOP, |workshop, input| {
        let (json, bytes) = split_request(&input, json_len)?;
        workshop.answer(serde_json::from_slice(json)?, bytes)
    })
}

impl Workshop {
    fn answer(&mut self, request: Request, bytes: &[u8]) -> Answer {
        match request {
            Request::Javascript {} => self.loader.javascript = bytes.into(),
            Request::Inspect {} => return self.inspect(bytes),
            Request::Load { seat, is_source: false } => self.load(seat, bytes)?,
            Request::Load { seat, .. } => {
                self.load(seat, &javascript_module(SOURCE_FILE, bytes))?
            }
            Request::Start(setup) => {
                self.session = None;
                self.session = Some(Session::play(self.start(&setup)?, setup.is_shown)?);
            }
            Request::Rerun {} => self.session = Some(Session::rerun(bytes.into())?),
            Request::Step {} => return json_of(self.session()?.step()?),
            Request::Log {} => return Ok(self.session()?.take_log()),
            Request::Notes {} => return json_of(self.session()?.take_notes()),
            Request::Summary {} => return json_of(report::summary(self.session()?.game())),
        }
        json_of(())
    }

    fn session(&mut self) -> Result<&mut Session, &'static str> {
        self.session.as_mut().ok_or("no match has started")
    }

    fn inspect(&mut self, bytes: &[u8]) -> Answer {
        let program = self.loader.load(bytes)?;
        if check_exports(&program.outline, ProgramRole::Pack).is_ok() {
            return json_of(Vec::from_iter(
                list_levels(&mut *program.script())?.iter().map(report::level),
            ));
        }
        check_exports(&program.outline, ProgramRole::Bot)?;
        json_of(())
    }

    fn load(&mut self, seat: u16, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
        let program = self.loader.load(bytes)?;
        let role = if seat == 0 { ProgramRole::Pack } else { ProgramRole::Bot };
        check_exports(&program.outline, role)?;
        if program.outline.source.is_some() {
            check_source(&mut *program.script())?;
        }
        self.programs.insert(seat, program);
        Ok(())
    }

    fn start(&self, setup: &Setup) -> Result<Match, Box<dyn Error>> {
        let script =
            |seat| self.programs.get(&seat).map(Program::script).ok_or("a seat has no script");
        let seed = setup.seed.trim().parse();
        let seed =
            seed.map_err(|_| format!("the seed must be a whole number from 0 to {}", u64::MAX))?;
        let levels = list_levels(&mut *script(0)?)?;
        let level = levels.iter().find(|level| level.name == setup.level);
        let mut plan =
            Plan::new(level.ok_or_else(|| format!("there is no level `{}`", setup.level))?, seed);
        for (name, value) in &setup.settings {
            plan = plan.set(name, value)?;
        }
        if let Some(map) = &setup.map {
            plan = plan.with_map(map)?;
        }
        let mut entrants = Vec::new();
        for (Player { name, params }, seat) in setup.seats.iter().zip(1..) {
            let entrant = Entrant::new(name, script(seat)?);
            entrants.push(params.iter().fold(entrant, |it, (name, value)| it.param(name, value)));
        }
        Ok(Match::start(plan, script(0)?, entrants)?)
    }
}
