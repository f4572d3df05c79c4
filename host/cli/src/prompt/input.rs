//! All that reaches a session comes through one channel, whoever sends it.

use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::{Duration, Instant};

use orebit_runtime::Console;

use crate::interrupt;

const MAX_WAIT: Duration = Duration::from_millis(100);
/// How long a prompt waits for the session. The session may itself be waiting to print, which it
/// can only once the prompt is back.
pub(super) const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

pub enum Input {
    /// A line, with its number if it comes from a file.
    Line(String, Option<u64>),
    /// Asks how an unfinished line could go on.
    Complete(String, Sender<(usize, Vec<String>)>),
    /// Asks to hear when all before it has been answered. A session that ends hangs up instead.
    Ready(Sender<()>),
    /// There are no more lines, perhaps for a cause.
    End(io::Result<()>),
}

pub struct Inbox {
    sender: SyncSender<Input>,
    receiver: Receiver<Input>,
    interrupted: Arc<AtomicBool>,
}

impl Inbox {
    /// It also takes over Ctrl-C, which must not wait behind the lines of a file.
    pub fn new() -> anyhow::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(256);
        Ok(Self { sender, receiver, interrupted: interrupt::listen()? })
    }

    pub fn sender(&self) -> SyncSender<Input> {
        self.sender.clone()
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// The next input, or `None` at the deadline, or soon enough to notice an interruption.
    pub fn next(&self, deadline: Option<Instant>) -> Option<Input> {
        let left = deadline.map_or(MAX_WAIT, |at| at.saturating_duration_since(Instant::now()));
        self.receiver.recv_timeout(left.min(MAX_WAIT)).ok()
    }
}

/// Asks the session where a line's last word starts, and which words could stand there.
pub fn complete(sender: &SyncSender<Input>, line: &str) -> (usize, Vec<String>) {
    let (asker, answer) = mpsc::channel();
    sender.send(Input::Complete(line.into(), asker)).ok();
    answer.recv_timeout(ANSWER_TIMEOUT).unwrap_or_default()
}

/// Sends the lines of standard input, from a thread of their own.
pub fn read_piped(sender: SyncSender<Input>) {
    std::thread::spawn(move || {
        let read = each_line(io::stdin(), |line, number| {
            sender
                .send(Input::Line(line, Some(number)))
                .map_err(|_| io::ErrorKind::BrokenPipe.into())
        });
        sender.send(Input::End(read)).ok();
    });
}

fn not_utf8(line: u64) -> io::Error {
    io::Error::other(format!("line {line} is not UTF-8 text; save the file as UTF-8"))
}

/// Lines end with LF, CRLF or CR. One past the console's limit is sent as soon as it passes it, to
/// be refused, and its rest is skipped.
fn each_line(
    text: impl Read,
    mut send: impl FnMut(String, u64) -> io::Result<()>,
) -> io::Result<()> {
    let mut line = Vec::new();
    let mut number = 1;
    let mut previous = 0;
    let fits = |line: &[u8]| line.len() <= Console::MAX_LINE_BYTES;
    for byte in BufReader::new(text).bytes().chain([Ok(b'\n')]) {
        let byte = byte?;
        match byte {
            // Half of the bytes of UTF-16 are zero, which is valid UTF-8.
            0 => return Err(not_utf8(number)),
            b'\n' if previous == b'\r' => {}
            b'\n' | b'\r' => {
                if fits(&line) {
                    send(str::from_utf8(&line).map_err(|_| not_utf8(number))?.into(), number)?;
                }
                line.clear();
                number += 1;
            }
            _ if fits(&line) => {
                line.push(byte);
                if !fits(&line) {
                    send(String::from_utf8_lossy(&line).into(), number)?;
                }
            }
            _ => {}
        }
        previous = byte;
    }
    Ok(())
}
