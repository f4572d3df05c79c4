//! The core through its public interface.

mod accounts;
mod actions;
mod composites;
mod fights;
mod fog;
mod generate;
mod hidden;
mod level_commands;
mod matches;
mod properties;
mod queues;
mod replays;
mod scripts;
mod stage;
