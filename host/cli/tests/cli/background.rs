//! A process that runs beside a test, and is killed with it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::support::Ran;

const PATIENCE: Duration = Duration::from_secs(300);

pub struct Background {
    child: Child,
    lines: Receiver<String>,
    heard: String,
}

impl Background {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (errors, (sender, lines)) = (BufReader::new(child.stderr.take().unwrap()), channel());
        std::thread::spawn(move || {
            errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines, heard: String::new() }
    }

    /// The next line of standard error, or `None` at its end.
    fn line(&mut self, start: Instant) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE.saturating_sub(start.elapsed()));
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "it hangs after: {}", self.heard);
        line.ok().inspect(|line| self.heard += &format!("{line}\n"))
    }

    /// Waits for a line of standard error that holds `part`, and gives what follows that.
    pub fn wait_for(&mut self, part: &str) -> String {
        let start = Instant::now();
        while let Some(line) = self.line(start) {
            if let Some((_, rest)) = line.split_once(part) {
                return rest.into();
            }
        }
        panic!("it ended without `{part}`: {}", self.heard);
    }

    pub fn kill(mut self) -> Ran {
        self.child.kill().unwrap();
        self.finish()
    }

    /// Waits for a process that prints less than a pipe holds.
    pub fn finish(mut self) -> Ran {
        let (start, mut out) = (Instant::now(), String::new());
        while self.line(start).is_some() {}
        self.child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        Ran { code: self.child.wait().unwrap().code(), out, err: self.heard.clone() }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
