//! One module for each subcommand.

pub mod backup;
pub mod build;
pub mod check;
pub mod compare;
pub mod completions;
pub mod console;
pub mod cut;
pub mod debug;
pub mod dev;
pub mod diff;
pub mod export;
pub mod fork;
pub mod join;
pub mod levels;
pub mod new;
pub mod playground;
pub mod repair;
pub mod replay;
pub mod run;
pub mod serve;
pub mod stats;
pub mod tournament;
pub mod tune;
pub mod verify;
pub mod view;
pub mod worker;
