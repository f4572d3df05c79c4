//! One match, or one re-run of a replay, and what it has written that the page has yet to get.

use std::error::Error;
use std::mem;

use orebit_core::abi::Printable;
use orebit_core::{HostError, Match, Replay, ReplayWriter, Rerun, ScriptRef};
use orebit_meter::{LATEST_VERSION, VERSION};
use serde_json::{Value, json};

use super::notes_json;
use super::program::{Loader, Program};

/// Where a level with no end is stopped.
const ENDLESS_TICKS: u64 = 2000;
/// The page plays each tick again to show it, and must stay quick.
const MAX_TILES: u64 = 1 << 20;
const MAX_ENTITIES: usize = 20_000;

enum Game {
    Played(Box<Match>),
    Rerun(Box<Rerun<'static>>),
}

pub struct Session {
    game: Game,
    writer: Option<ReplayWriter>,
    is_shown: bool,
    log: Vec<u8>,
    notes: Vec<Value>,
    faults: Vec<Value>,
}

impl Session {
    /// Takes a match that has just started.
    pub fn play(game: Match, is_shown: bool) -> Result<Self, Box<dyn Error>> {
        let writer = is_shown.then(|| ReplayWriter::new(game.header(), VERSION, true));
        let mut session = Self::new(Game::Played(game.into()), writer, is_shown);
        session.record()?;
        Ok(session)
    }

    pub fn rerun(file: Vec<u8>) -> Result<Self, Box<dyn Error>> {
        let replay = Replay::open(file)?;
        replay.check_from_start()?;
        let (scripts, mut loader) = (replay.clone(), Loader::default());
        let rerun = Rerun::new(&replay, move |_, script| {
            let failed =
                |cause| HostError(format!("cannot run `{}`: {cause}", Printable(&script.name)));
            Ok(recorded_program(&mut loader, &scripts, script).map_err(failed)?.script())
        })?;
        Ok(Self::new(Game::Rerun(rerun.into()), None, true))
    }

    fn new(game: Game, writer: Option<ReplayWriter>, is_shown: bool) -> Self {
        Self { game, writer, is_shown, log: Vec::new(), notes: Vec::new(), faults: Vec::new() }
    }

    pub fn game(&self) -> &Match {
        match &self.game {
            Game::Played(game) => game,
            Game::Rerun(rerun) => rerun.game(),
        }
    }

    /// Plays a tick, and says whether there was one.
    pub fn step(&mut self) -> Result<bool, Box<dyn Error>> {
        match &mut self.game {
            Game::Played(game) if game.is_over() => return Ok(false),
            Game::Played(game) => {
                let world = game.world();
                let is_up = world.rules().ticks == 0 && world.tick() >= ENDLESS_TICKS;
                if is_up { game.finish()? } else { game.step()? }
            }
            Game::Rerun(rerun) => {
                if !rerun.step(&mut ())? {
                    return Ok(false);
                }
            }
        }
        self.record().map(|()| true)
    }

    fn record(&mut self) -> Result<(), Box<dyn Error>> {
        if !self.is_shown {
            return Ok(());
        }
        let game = match &self.game {
            Game::Played(game) => check_size(game).map(|()| &**game)?,
            Game::Rerun(rerun) => rerun.game(),
        };
        let tick = game.world().tick();
        for (seat, notes) in game.all_notes().filter(|(_, notes)| !notes_json::is_empty(notes)) {
            self.notes.push(json!([seat.0, notes_json::to_json(tick, notes)]));
        }
        self.faults.extend(game.log().faults.iter().map(|(seat, fault)| {
            json!({"tick": tick, "seat": seat.0, "message": fault.message, "frames": fault.backtrace})
        }));
        if let Some(writer) = &mut self.writer {
            writer.record_match(game)?;
        }
        if let Some(writer) = self.writer.take_if(|_| game.is_over()) {
            self.log = writer.finish();
        }
        Ok(())
    }

    pub fn take_log(&mut self) -> Vec<u8> {
        let Some(writer) = &mut self.writer else { return mem::take(&mut self.log) };
        writer.flush();
        writer.take_bytes()
    }

    pub fn take_notes(&mut self) -> Value {
        let (notes, faults) = (mem::take(&mut self.notes), mem::take(&mut self.faults));
        json!({"tick": self.game().world().tick(), "notes": notes, "faults": faults})
    }
}

fn check_size(game: &Match) -> Result<(), String> {
    let world = game.world();
    let (what, most) = if world.size().element_product() as u64 > MAX_TILES {
        ("tiles", MAX_TILES)
    } else if world.entities().count() > MAX_ENTITIES {
        ("entities", MAX_ENTITIES as u64)
    } else {
        return Ok(());
    };
    Err(format!("the playground shows at most {most} {what}; `orebit run` has no such limit"))
}

fn recorded_program(
    loader: &mut Loader,
    replay: &Replay,
    script: &ScriptRef,
) -> Result<Program, Box<dyn Error>> {
    if replay.meter() != VERSION || script.meter > LATEST_VERSION {
        return Err("it needs a newer version of the fuel meter".into());
    }
    let code = script.hash.map(|hash| replay.code(&hash)).transpose()?.flatten();
    Ok(loader.load(code.ok_or("the replay was recorded without it")?.wasm())?)
}
