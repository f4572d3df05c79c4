//! Looks for a divergence: one seed makes a short match, which must come out alike in every way
//! that it can be played again.

mod cast;
mod checks;
mod play;
mod random_bot;

pub use cast::Cast;
pub use checks::{Failure, check};
