//! The core, for the pages: it plays one replay or is one client of a live world, and answers
//! questions about that.
//!
//! The module imports nothing. The page writes to `input`, calls `load`, `ask` or `play`,
//! and reads the answer at `output`. `page/core.js` is the other side. Ids, seeds, hashes and
//! scores are given as text, since a JavaScript number cannot hold 64 bits.
#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "exports need fixed names; nothing else here is unsafe")]

mod checkpoints;
mod entity_log;
mod event_text;
mod history;
mod layout;
mod play;
mod playback;
mod report;
mod scene;
mod slides;
mod viewed_replay;

use std::cell::RefCell;
use std::error::Error;
use std::num::ParseIntError;
use std::thread::LocalKey;
use std::time::Duration;

use orebit_core::abi::{EntityId, Seat};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use play::PageClient;
use scene::{Area, Sight};
use viewed_replay::ViewedReplay;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static REPLAY: RefCell<Option<ViewedReplay>> = const { RefCell::new(None) };
    static CLIENT: RefCell<Option<PageClient>> = const { RefCell::new(None) };
}

/// A `seat` is the one whose sight applies, or 0 for none.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    Survey { ticks: u32 },
    Seek { tick: u64, ticks: u32 },
    Watch { id: Option<String> },
    Locate { id: String },
    About {},
    History {},
    Moment { seat: u16 },
    Inspect { seat: u16 },
    Pick { seat: u16, x: i32, y: i32 },
    Tiles { area: Area, step: i32 },
    Sight { seat: u16, area: Area, step: i32 },
    Entities { seat: u16, area: Area },
    Effects { seat: u16, area: Area },
    File {},
}

/// Makes room for `len` bytes of input, and gives their address.
#[unsafe(no_mangle)]
pub extern "C" fn input(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; len];
        buffer.as_mut_ptr()
    })
}

/// The address of the latest answer.
#[unsafe(no_mangle)]
pub extern "C" fn output() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

/// Takes the input as a replay or, if there is one, as more of it. Returns as [`ask`] does.
#[unsafe(no_mangle)]
pub extern "C" fn load() -> isize {
    respond(&REPLAY, |viewing, bytes| {
        match viewing {
            Some(viewing) => viewing.append(&bytes)?,
            None => *viewing = Some(ViewedReplay::open(bytes)?),
        }
        Ok(Vec::new())
    })
}

/// Takes the input as a question in JSON. Returns the answer's length, negated if it is an error.
#[unsafe(no_mangle)]
pub extern "C" fn ask() -> isize {
    respond(&REPLAY, |viewing, bytes| {
        answer(viewing.as_mut().ok_or("no replay is open")?, serde_json::from_slice(&bytes)?)
    })
}

/// Takes the input as a request to the live world's client: `json_len` bytes of JSON, and then any
/// bytes that go with it. Returns as [`ask`] does.
#[unsafe(no_mangle)]
pub extern "C" fn play(json_len: usize, now_ms: f64) -> isize {
    respond(&CLIENT, |client, bytes| {
        let (json, bytes) = bytes.split_at_checked(json_len).ok_or("the input is too short")?;
        let now = Duration::try_from_secs_f64(now_ms / 1000.0)?;
        match client {
            Some(client) => client.answer(serde_json::from_slice(json)?, bytes, now),
            None => {
                *client = Some(PageClient::new(serde_json::from_slice(json)?));
                json_of(())
            }
        }
    })
}

type Answer = Result<Vec<u8>, Box<dyn Error>>;

fn json_of(value: impl Serialize) -> Answer {
    Ok(serde_json::to_vec(&value)?)
}

fn parse_id(id: String) -> Result<EntityId, ParseIntError> {
    u64::from_str_radix(id.trim_start_matches('#'), 16).map(EntityId)
}

fn respond<T>(
    state: &'static LocalKey<RefCell<T>>,
    work: impl FnOnce(&mut T, Vec<u8>) -> Answer,
) -> isize {
    let (sign, bytes) = match state.with_borrow_mut(|state| work(state, BUFFER.take())) {
        Ok(bytes) => (1, bytes),
        Err(error) => (-1, error.to_string().into_bytes()),
    };
    let len = bytes.len() as isize;
    BUFFER.set(bytes);
    sign * len
}

fn answer(viewing: &mut ViewedReplay, question: Question) -> Answer {
    let json = |value: Value| value.to_string().into_bytes();
    Ok(match question {
        Question::Survey { ticks } => {
            viewing.survey(ticks);
            json(report::progress(viewing))
        }
        Question::Seek { tick, ticks } => json(viewing.seek(tick, ticks)?.into()),
        Question::Watch { id } => {
            viewing.watch(id.map(parse_id).transpose()?);
            json(Value::Null)
        }
        Question::Locate { id } => {
            let entity = viewing.shown.world().entity(parse_id(id)?);
            serde_json::to_vec(&entity.map(|entity| entity.at.xy()))?
        }
        Question::About {} => json(report::about(viewing.replay())),
        Question::History {} => serde_json::to_vec(&viewing.history)?,
        Question::Moment { seat } => json(report::moment(&viewing.shown, Seat(seat))),
        Question::Inspect { seat } => json(report::inspect(viewing, Seat(seat))),
        Question::Pick { seat, x, y } => {
            json(report::pick(viewing.shown.world(), Seat(seat), (x, y).into()))
        }
        Question::Tiles { area, step } => {
            let world = viewing.shown.world();
            scene::tiles(&world.rules().tile_tags, |at| world.tile(at), area, step)
        }
        Question::Sight { seat, area, step } => {
            scene::sight(|at| Sight::of(viewing.shown.world(), Seat(seat), at, step), area, step)
        }
        Question::Entities { seat, area } => {
            scene::entities(viewing.shown.world(), &viewing.shown.slides, Seat(seat), area)
        }
        Question::Effects { seat, area } => {
            let shown = &viewing.shown;
            serde_json::to_vec(&scene::effects(
                shown.world(),
                Some(&shown.slides),
                Seat(seat),
                area,
            ))?
        }
        Question::File {} => viewing.replay().bytes().into(),
    })
}
