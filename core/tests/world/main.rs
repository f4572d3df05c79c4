//! The core through its public interface.

mod accounts;
mod actions;
mod composites;
mod cover;
mod effects;
mod fights;
mod fog;
mod forging;
mod generate;
mod hidden;
mod keyframes;
mod level_commands;
mod matches;
mod properties;
mod queues;
mod replays;
mod resolve;
mod revisions;
mod rewinding;
mod salvaging;
mod scripts;
mod stage;
mod teams;
mod work;
