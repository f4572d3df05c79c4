//! The built-in bots, and the balance of `mining` and `expedition`.

mod champion;
mod ladder;
mod review;
mod sandbox;
