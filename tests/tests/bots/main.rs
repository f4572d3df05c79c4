//! The built-in bots, and the balance of `mining`.

mod ladder;
mod review;
mod sandbox;
