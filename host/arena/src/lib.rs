//! Measures Orebit bots: comparisons, tuning, tournaments and ratings, on one machine or many.
//!
//! Every game is a job that holds all of its inputs, and is known by their hash. Results are
//! counted in the order of the draw, so where and when a game was played changes nothing.

mod admission;
mod compare;
mod database_file;
mod entries;
mod error;
mod executor;
mod export;
mod game;
mod interval;
mod job;
mod nats;
mod pairs;
mod results;
mod revision;
mod schedule;
mod seating;
mod seats;
mod setup;
mod sides;
mod site;
mod sprt;
mod store;
mod stored_module;
mod tournament;
mod tune;

pub use admission::{Builder, Gate};
pub use compare::{CompareOptions, Comparison, Loss, compare};
pub use entries::Entry;
pub use error::{ArenaError, Event, Listener};
#[doc(hidden)]
pub use export::cell as csv_cell;
pub use game::Stage;
pub use interval::Estimate;
pub use nats::{Nats, NatsOptions};
pub use results::{Decided, Forfeit, Record, Results, Standing, Unscored};
pub use seats::Seats;
pub use setup::Format;
#[doc(hidden)]
pub use site::SiteViewer;
pub use sprt::Verdict;
pub use store::DATABASE_VERSION;
pub use tournament::{Hosts, Tournament};
pub use tune::{ParameterRange, TuneOptions, Tuning, tune};
