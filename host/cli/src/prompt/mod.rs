//! Lines that are typed or piped, for the commands that take them.

mod input;
mod terminal;

pub use input::{Inbox, Input, complete, read_piped};
pub use terminal::Terminal;
