//! What a person needs to play a match by typing: a [`Console`], a [`Picture`] of the map in text,
//! and a [`Clock`] to pace the ticks.
//!
//! It knows no terminal, sandbox or system clock, so a page in a browser can use it too.

mod clock;
mod console;
mod describe;
/// For the client and the server. What can be typed is promised, but not these types.
#[doc(hidden)]
pub mod line;
mod orders;
mod parse;
mod picture;
mod table;
/// For the reports of Orebit's own hosts.
#[doc(hidden)]
pub mod values;
mod view;
mod words;

pub use clock::{Clock, Moment};
pub use console::{Console, Reply};
pub use picture::{Glyph, Picture};
