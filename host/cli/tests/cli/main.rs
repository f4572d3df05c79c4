//! The `orebit` binary, run as its users run it.

mod background;
mod builtins;
mod c_language;
mod console;
mod database_file;
mod debugging;
mod fair_play;
mod frozen;
mod live;
mod long_replays;
mod manual;
mod maps;
mod outputs;
mod playing;
mod process_limits;
mod projects;
mod reloading;
mod rust_language;
mod saved_files;
mod support;
mod surroundings;
mod teams;
mod time_travel;
mod tournaments;
mod viewing;
mod workers;
