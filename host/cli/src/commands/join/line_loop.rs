//! From lines to requests: which comes when, and when it is time to leave.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use orebit_client::{Event, Remote};
use orebit_console::line::{self, Line};
use orebit_core::Trace;
use orebit_protocol::{Cause, Module, Notice, Role};
use orebit_runtime::{METER_VERSION, OutputFile, OutputKind};

use super::printer::{self, Printer};
use crate::output;
use crate::prompt::{self, Inbox, Input, Terminal};

const SPECTATOR_HINT: &str = "A spectator has `map`, `/scores`, `/status`, `/who` and `quit`.";
const PLAYER_HINT: &str = "Type `help` for orders, `/help` for chat and bots, and `quit` to go.";
/// So many lines that need no answer can pass before the connection gets its turn.
const LINES_PER_POLL: usize = 256;

/// An event that is more than something to print.
enum Outcome {
    Refused(String),
    Ended(Cause, String),
}

pub struct LineLoop {
    remote: Remote,
    printer: Printer,
    /// A bot that is being built, which can take longer than a server waits.
    building: Option<JoinHandle<anyhow::Result<Module>>>,
    /// Where the trace that is on its way will go, if the player has said.
    trace_path: Option<PathBuf>,
    /// The line of a file that is being obeyed.
    line_number: Option<u64>,
    /// The prompt, while it waits for the last line's answer.
    waiting_prompt: Option<Sender<()>>,
    refused: u64,
    is_giving_up_seat: bool,
    has_read_all: bool,
    has_ended: bool,
}

impl LineLoop {
    pub fn new(remote: Remote, printer: Printer) -> Self {
        Self {
            remote,
            printer,
            building: None,
            trace_path: None,
            line_number: None,
            waiting_prompt: None,
            refused: 0,
            is_giving_up_seat: false,
            has_read_all: false,
            has_ended: false,
        }
    }

    pub fn play(mut self, bot: Option<Module>) -> anyhow::Result<()> {
        let inbox = Inbox::new()?;
        let played = self.enter(&inbox, bot).and_then(|()| self.obey_lines(&inbox));
        let terminal = self.printer.terminal.take().filter(|_| !inbox.is_interrupted());
        drop((inbox, self.waiting_prompt));
        if let Some(terminal) = terminal {
            terminal.close("The connection has ended.");
        }
        if self.remote.has_entered() {
            self.printer.summary(&self.remote.client)?;
        }
        played?;
        let client = &self.remote.client;
        let refused = self.refused;
        if client.unconfirmed() > 0 && !self.has_ended {
            output::warning(format_args!("{} request(s) had no answer", client.unconfirmed()));
        }
        if client.waiting() > 0 && !self.has_ended {
            output::note(format_args!("{} order(s) still wait on the server", client.waiting()));
        }
        ensure!(refused == 0, "{refused} line(s) were refused; the rest were obeyed");
        Ok(())
    }

    /// Gets in, and has the bot playing. Any refusal is the end.
    fn enter(&mut self, inbox: &Inbox, mut bot: Option<Module>) -> anyhow::Result<()> {
        while !self.remote.has_entered() || self.remote.client.unconfirmed() > 0 {
            ensure!(!inbox.is_interrupted(), "interrupted before the server had answered");
            let events = self.remote.poll();
            let mut outcomes = self.print(events)?;
            if let Some(module) = bot.take_if(|_| self.remote.has_entered()) {
                self.upload(module).context("cannot upload the bot")?;
                let events = self.remote.events();
                outcomes.extend(self.print(events)?);
            }
            match outcomes.into_iter().next() {
                Some(Outcome::Refused(cause)) => bail!("cannot upload the bot: {cause}"),
                Some(Outcome::Ended(_, cause)) => bail!("cannot join: {cause}"),
                None => {}
            }
        }
        Ok(())
    }

    fn obey_lines(&mut self, inbox: &Inbox) -> anyhow::Result<()> {
        if std::io::stdin().is_terminal() {
            let hint = if self.is_spectator() { SPECTATOR_HINT } else { PLAYER_HINT };
            self.printer.note(format!("{}\n{hint}", self.remote.client.briefing()).trim_start());
            self.printer.terminal = Some(Terminal::open(inbox.sender())?);
            // Someone is there to decide how long to wait.
            self.remote.gives_up = false;
        } else {
            prompt::read_piped(inbox.sender());
        }
        while !self.has_ended && !inbox.is_interrupted() {
            self.read(inbox)?;
            let is_offline_at_prompt = self.has_prompt() && !self.remote.client.is_live();
            if self.has_read_all && (self.is_settled() || is_offline_at_prompt) {
                break;
            }
            if self.is_settled() || is_offline_at_prompt {
                self.waiting_prompt.take().map(|asker| asker.send(()));
            }
            if let Some(thread) = self.building.take_if(|thread| thread.is_finished()) {
                let built = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if let Err(error) = built.and_then(|module| self.upload(module)) {
                    self.refuse(&format!("{error:#}"))?;
                }
            }
            let events = self.remote.poll();
            self.handle(events)?;
        }
        Ok(())
    }

    fn is_spectator(&self) -> bool {
        self.remote.client.about().is_some_and(|about| about.role == Role::Spectator)
    }

    fn has_prompt(&self) -> bool {
        self.printer.terminal.is_some()
    }

    /// Whether all so far is answered and, for a file, played. The next answer is then the next
    /// line's, and that line finds the world as the earlier ones left it.
    fn is_settled(&self) -> bool {
        let client = &self.remote.client;
        let is_played = client.waiting() == 0 || client.is_paused() || self.has_prompt();
        let is_answered = client.unconfirmed() == 0;
        client.is_live() && is_answered && is_played && self.building.is_none()
    }

    fn read(&mut self, inbox: &Inbox) -> anyhow::Result<()> {
        for _ in 0..LINES_PER_POLL {
            if self.has_read_all || !(self.has_prompt() || self.is_settled()) {
                break;
            }
            self.line_number = None;
            match inbox.next(Some(Instant::now())) {
                Some(Input::Line(line, number)) => {
                    self.line_number = number;
                    self.line(&line)?;
                }
                Some(Input::Complete(line, asker)) => {
                    asker.send((0, line::complete(&line))).unwrap_or(())
                }
                Some(Input::Ready(asker)) => self.waiting_prompt = Some(asker),
                Some(Input::End(read)) => {
                    read.context("cannot read the commands")?;
                    self.has_read_all = true;
                }
                None => break,
            }
        }
        Ok(())
    }

    fn line(&mut self, line: &str) -> anyhow::Result<()> {
        match Line::parse_in_terminal(line) {
            Line::Disconnect => self.has_read_all = true,
            Line::Mistake(cause) => self.refuse(&cause)?,
            Line::SlashHelp => self.say(format!("{}\n{}", line::TERMINAL_HELP, line::HELP))?,
            Line::Status => self.printer.status(&self.remote.client)?,
            Line::Scores => self.printer.standings(&self.remote.client)?,
            Line::Map if self.is_spectator() => self.say(printer::map(&self.remote.client))?,
            Line::Help if self.is_spectator() => self.say(SPECTATOR_HINT.into())?,
            Line::Upload(_) if self.building.is_some() => {
                self.refuse("the last bot is still being built")?;
            }
            Line::Upload(bot) => self.building = Some(thread::spawn(move || super::module(&bot))),
            Line::Trace(_) if self.remote.client.is_downloading() => {
                self.refuse("the last trace is still on its way")?;
            }
            Line::Trace(path) => {
                self.trace_path = path.map(Into::into);
                self.remote.client.request_trace();
            }
            other => {
                self.is_giving_up_seat |= other == Line::Leave;
                self.remote.client.line(line);
            }
        }
        let events = self.remote.events();
        self.handle(events)
    }

    fn upload(&mut self, module: Module) -> anyhow::Result<()> {
        let most = self.remote.client.about().map_or(u64::MAX, |about| about.max_upload_bytes);
        let name = &module.name;
        let len = module.bytes.len() as u64;
        ensure!(len <= most, "{name} has {len} bytes, and this server takes at most {most}");
        self.remote.client.upload(module);
        Ok(())
    }

    fn save_trace(&mut self, bytes: &[u8]) -> anyhow::Result<(Trace, PathBuf)> {
        let trace = Trace::open(bytes, METER_VERSION)?;
        let stem = format!("bot-{}", self.remote.client.tick());
        let mut file = match self.trace_path.take() {
            Some(path) => OutputFile::create(&path, OutputKind::Trace)?,
            None => OutputFile::create_numbered(&stem, "trace", OutputKind::Trace)?,
        };
        file.write_all(bytes)?;
        Ok((trace, file.keep()?))
    }

    /// Prints the events, but for those that it gives back.
    fn print(&mut self, events: Vec<Event>) -> anyhow::Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for event in events {
            match event {
                Event::Notice(Notice::Refused(cause)) => outcomes.push(Outcome::Refused(cause)),
                Event::Notice(Notice::Trace(bytes)) => match self.save_trace(&bytes) {
                    Ok((trace, file)) => self.printer.trace(&trace, &file)?,
                    Err(error) => outcomes.push(Outcome::Refused(format!("{error:#}"))),
                },
                Event::Ended(cause, text) => outcomes.push(Outcome::Ended(cause, text)),
                Event::Failed(error) => return Err(error.into()),
                Event::Entered { again } => self.printer.welcome(&self.remote.client, again)?,
                Event::Notice(notice) => self.printer.notice(&self.remote.client, notice)?,
                Event::TokenSaved(file) => self.printer.token(&file)?,
                Event::Warning(text) => self.printer.note(&text),
                _ => {}
            }
        }
        Ok(outcomes)
    }

    fn handle(&mut self, events: Vec<Event>) -> anyhow::Result<()> {
        for outcome in self.print(events)? {
            match outcome {
                Outcome::Refused(cause) => self.refuse(&cause)?,
                Outcome::Ended(cause, text) => {
                    let was_meant = cause == Cause::Left && self.is_giving_up_seat;
                    if !was_meant && !matches!(cause, Cause::Quit | Cause::Over) {
                        // The prompt holds the error back until it has its last Enter.
                        if self.has_prompt() {
                            self.printer.note(&text);
                        }
                        bail!("the server closed the connection: {text}");
                    }
                    if cause == Cause::Over {
                        self.printer.standings(&self.remote.client)?;
                    }
                    self.printer.note(&text);
                    self.has_ended = true;
                }
            }
        }
        Ok(())
    }

    fn say(&mut self, text: String) -> anyhow::Result<()> {
        self.printer.notice(&self.remote.client, Notice::Text(text))
    }

    fn refuse(&mut self, cause: &str) -> anyhow::Result<()> {
        self.refused += u64::from(!self.has_prompt());
        self.printer.refusal(cause, self.line_number)
    }
}
