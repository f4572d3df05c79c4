//! Runs a toolchain's programs.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::thread;

use crate::project::Messages;

/// Rust's tools give up if a pipe's reader has gone, so only a terminal is handed to a program.
pub fn run(command: &mut Command, messages: Messages) -> io::Result<Output> {
    if messages == Messages::Kept {
        return command.output();
    }
    if io::stderr().is_terminal() {
        return command.stderr(Stdio::inherit()).output();
    }
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut messages = child.stderr.take().expect("it is piped");
    thread::scope(|scope| {
        scope.spawn(move || {
            io::copy(&mut messages, &mut io::stderr())
                .or_else(|_| io::copy(&mut messages, &mut io::sink()))
        });
        child.wait_with_output()
    })
}

/// The files that rules for `make` depend on.
pub fn prerequisites(rules: &str) -> Vec<PathBuf> {
    // No path holds a NUL, so that can stand for the escaped spaces while the rest are split on.
    let rules = rules.replace("\\\n", " ").replace("\\ ", "\0");
    let paths = rules.lines().flat_map(|rule| rule.split(' ').skip(1));
    paths.filter(|path| !path.is_empty()).map(|path| path.replace('\0', " ").into()).collect()
}
