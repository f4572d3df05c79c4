//! The core through its public interface.

mod accounts;
mod actions;
mod composites;
mod cover;
mod effects;
mod fights;
mod fog;
mod generate;
mod hidden;
mod level_commands;
mod matches;
mod properties;
mod queues;
mod replays;
mod resolve;
mod revisions;
mod rewinding;
mod scripts;
mod stage;
mod teams;
mod work;
