//! One module for each subcommand.

pub mod check;
pub mod diff;
pub mod fork;
pub mod replay;
pub mod run;
pub mod verify;
