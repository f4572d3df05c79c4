//! The built-in bots, the balance of `mining`, and the tutorial.

mod ladder;
mod review;
mod sandbox;
mod tutorial;
mod tutorial_bot;
