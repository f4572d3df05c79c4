//! The core, for the pages: it plays one replay or is one client of a live world, and answers
//! questions about that.
//!
//! With the feature `playground` it also plays matches, on the browser's engine, and only that needs
//! imports. The page writes to `input`, calls `load`, `add_part`, `ask` or `play`,
//! and reads the answer at `output`. `page/core.js` is the other side. Ids, seeds, hashes and
//! scores are given as text, since a JavaScript number cannot hold 64 bits.
#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "exports need fixed names, and the browser runs the scripts")]

mod checker;
mod checkpoints;
mod entity_log;
mod event_text;
mod gaps;
mod history;
mod layout;
mod orders;
mod parts;
#[cfg(feature = "client")]
mod play;
mod playback;
#[cfg(feature = "playground")]
mod playground;
mod report;
mod scene;
mod seat_survey;
mod slides;
mod statistics;
mod tile_memory;
mod view;
mod viewed_replay;

use std::cell::RefCell;
use std::error::Error;
use std::num::ParseIntError;
use std::thread::LocalKey;

use orebit_core::abi::{EntityId, Seat};
use serde::{Deserialize, Serialize};

use gaps::Gap;
use parts::{Extent, Parts};
use scene::Area;
use viewed_replay::ViewedReplay;

const NOT_OPEN: &str = "no replay is open";

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static REPLAY: RefCell<Option<ViewedReplay>> = const { RefCell::new(None) };
}

/// A `seat` is the one whose sight applies, or 0 for none.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    /// Opens a replay whose parts the page will fetch.
    Open(Extent),
    Wants {},
    /// Tells of a part that cannot be had.
    Gap(Gap),
    Survey {
        ticks: u32,
        #[serde(default)]
        seat: u16,
    },
    Seek {
        tick: u64,
        ticks: u32,
    },
    Watch {
        id: Option<String>,
        seat: u16,
    },
    History {
        #[serde(default)]
        seat: u16,
    },
    File {
        ended: bool,
    },
    Statistics {
        seat: u16,
    },
    #[serde(untagged)]
    OfShown(ShownQuestion),
}

/// About the tick shown.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ShownQuestion {
    About {},
    Locate {
        seat: u16,
        id: String,
    },
    Moment {
        seat: u16,
    },
    Inspect {},
    Pick {
        seat: u16,
        x: i32,
        y: i32,
    },
    Tiles {
        #[serde(default)]
        seat: u16,
        area: Area,
        step: i32,
    },
    Sight {
        seat: u16,
        area: Area,
        step: i32,
    },
    Entities {
        seat: u16,
        area: Area,
    },
    /// Those of the entities, in the same order.
    Ids {
        seat: u16,
        area: Area,
    },
    Effects {
        seat: u16,
        area: Area,
    },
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

/// Takes the input as the part of the open replay with these ticks. Returns as [`ask`] does.
#[unsafe(no_mangle)]
pub extern "C" fn add_part(first: f64, last: f64) -> isize {
    respond(&REPLAY, |viewing, bytes| {
        viewing.as_mut().ok_or(NOT_OPEN)?.add_part(first as u64, last as u64, bytes)?;
        Ok(Vec::new())
    })
}

/// Takes the input as a question in JSON. Returns the answer's length, negated if it is an error.
#[unsafe(no_mangle)]
pub extern "C" fn ask() -> isize {
    respond(&REPLAY, |viewing, bytes| answer(viewing, serde_json::from_slice(&bytes)?))
}

type Answer = Result<Vec<u8>, Box<dyn Error>>;

fn json_of(value: impl Serialize) -> Answer {
    Ok(serde_json::to_vec(&value)?)
}

/// A request's JSON, and the bytes that go with it.
fn split_request(input: &[u8], json_len: usize) -> Result<(&[u8], &[u8]), &'static str> {
    input.split_at_checked(json_len).ok_or("the input is too short")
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

fn answer(open: &mut Option<ViewedReplay>, question: Question) -> Answer {
    match (question, open) {
        (Question::Open(extent), open) => {
            *open = Some(ViewedReplay::new(Parts::none_of(extent)?));
            json_of(())
        }
        (_, None) => Err(NOT_OPEN.into()),
        (Question::Wants {}, Some(viewing)) => json_of(viewing.wants()),
        (Question::Gap(gap), Some(viewing)) => {
            viewing.gaps.add(gap);
            json_of(())
        }
        (Question::Survey { ticks, seat }, Some(viewing)) => {
            viewing.survey(ticks, Seat(seat));
            json_of(report::progress(viewing))
        }
        (Question::Seek { tick, ticks }, Some(viewing)) => json_of(viewing.seek(tick, ticks)?),
        (Question::Watch { id, seat }, Some(viewing)) => {
            viewing.watch(id.map(parse_id).transpose()?, Seat(seat));
            json_of(())
        }
        (Question::History { seat }, Some(viewing)) => json_of(viewing.history(Seat(seat))?),
        (Question::Statistics { seat }, Some(viewing)) => {
            json_of(viewing.checker.statistics.panel(Seat(seat)))
        }
        (Question::File { ended }, Some(viewing)) => viewing.file(ended),
        (Question::OfShown(question), Some(viewing)) => answer_of_shown(viewing, question),
    }
}

fn answer_of_shown(viewing: &ViewedReplay, question: ShownQuestion) -> Answer {
    let view = |seat| viewing.view(Seat(seat));
    match question {
        ShownQuestion::About {} => json_of(report::about(viewing.shown()?.inner.replay())),
        ShownQuestion::Locate { seat, id } => {
            json_of(view(seat)?.entity(parse_id(id)?).map(|entity| entity.at.xy()))
        }
        ShownQuestion::Moment { seat } => json_of(report::moment(view(seat)?, viewing.weather())),
        ShownQuestion::Inspect {} => match &viewing.entity_log {
            Some(log) => json_of(report::inspect(viewing.view(log.seat)?, log)),
            None => json_of(()),
        },
        ShownQuestion::Pick { seat, x, y } => json_of(report::pick(view(seat)?, x, y)),
        ShownQuestion::Tiles { seat, area, step } => {
            let view = view(seat)?;
            Ok(scene::tiles(&view.rules().tile_tags, |at| view.tile(at), area, step))
        }
        ShownQuestion::Sight { seat, area, step } => {
            let view = view(seat)?;
            Ok(scene::sight(|at| view.sight(at, step), area, step))
        }
        ShownQuestion::Entities { seat, area } => Ok(scene::entities(view(seat)?, area)),
        ShownQuestion::Ids { seat, area } => {
            let entities = scene::in_drawing_order(view(seat)?, area);
            json_of(Vec::from_iter(entities.iter().map(|entity| entity.id.to_string())))
        }
        ShownQuestion::Effects { seat, area } => json_of(view(seat)?.effects(area)),
    }
}
