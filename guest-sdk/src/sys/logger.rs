//! Sends the `log` crate's records to the script's log.

use log::{LevelFilter, Log, Metadata, Record};

struct Logger;

pub fn install() {
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(LevelFilter::Trace);
    }
}

impl Log for Logger {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &Record<'_>) {
        super::log_line(format_args!("{} {}", record.level(), record.args()));
    }

    fn flush(&self) {}
}
