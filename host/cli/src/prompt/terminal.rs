//! The prompt: line editing, history and completion, on a thread of its own.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::Context as _;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, CompletionType, Config, Context, Editor, ExternalPrinter};

use super::input::{ANSWER_TIMEOUT, Input, complete};

pub struct Terminal {
    /// `None` on a terminal that cannot redraw a prompt.
    printer: Option<Box<dyn ExternalPrinter>>,
    reader: JoinHandle<()>,
}

impl Terminal {
    pub fn open(sender: SyncSender<Input>) -> anyhow::Result<Self> {
        let config = Config::builder()
            .auto_add_history(true)
            .behavior(Behavior::PreferTerm)
            .completion_type(CompletionType::List)
            .build();
        let mut editor = Editor::with_history(config.clone(), MemHistory::with_config(&config))
            .context("cannot use the terminal")?;
        editor.set_helper(Some(Completion(sender.clone())));
        let printer = editor.create_external_printer().ok().map(|printer| Box::new(printer) as _);
        let reader = std::thread::spawn(move || {
            if let Some(end) = read(&mut editor, &sender) {
                drop(editor);
                sender.send(Input::End(end)).ok();
            }
        });
        Ok(Self { printer, reader })
    }

    /// Prints above the line that is being typed, and says whether it could.
    pub fn print(&mut self, text: &str) -> bool {
        self.printer.as_mut().is_some_and(|printer| printer.print(format!("{text}\n")).is_ok())
    }

    /// Has the prompt hand the terminal back, once the session has hung up.
    pub fn close(mut self, why: &str) {
        if self.ends_soon() {
            return;
        }
        if cfg!(not(unix)) {
            self.print(&format!("{why} Press Enter to leave."));
            self.reader.join().ok();
        } else if self.print(why) {
            // The editor is reading keys. It takes this signal for Ctrl-C, and restores the terminal.
            signal_hook::low_level::raise(signal_hook::consts::SIGINT).ok();
            self.ends_soon();
        }
    }

    fn ends_soon(&self) -> bool {
        for _ in 0..50 {
            if self.reader.is_finished() {
                return true;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        false
    }
}

/// Sends lines until the player stops, or else, with `None`, until the session does.
fn read(
    editor: &mut Editor<Completion, MemHistory>,
    sender: &SyncSender<Input>,
) -> Option<io::Result<()>> {
    loop {
        let (ready, answer) = mpsc::channel();
        sender.send(Input::Ready(ready)).ok()?;
        if answer.recv_timeout(ANSWER_TIMEOUT) == Err(RecvTimeoutError::Disconnected) {
            return None;
        }
        match editor.readline("> ") {
            // Pasted text can hold many lines.
            Ok(text) => text
                .lines()
                .try_for_each(|line| sender.send(Input::Line(line.into(), None)))
                .ok()?,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Some(Ok(())),
            Err(error) => return Some(Err(io::Error::other(error))),
        }
    }
}

struct Completion(SyncSender<Input>);

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, mut words) = complete(&self.0, &line[..end]);
        if let [only] = &mut words[..] {
            only.push(' ');
        }
        Ok((start, words))
    }
}

impl rustyline::Helper for Completion {}

impl rustyline::highlight::Highlighter for Completion {}

impl rustyline::validate::Validator for Completion {}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}
