//! From lines to requests: which comes when, and when it is time to leave.

use std::io::IsTerminal;
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use orebit_protocol::{Cause, Module, Notice, Role, TYPED_HELP};

use super::remote::{News, Remote};
use super::screen::{self, Screen};
use crate::output;
use crate::prompt::{self, Inbox, Input, Terminal};

const OWN_HELP: &str = "\
/upload BOT             have a bot run your fleet, in place of any that does
/status                 show the tick and the ping
/scores                 show the leaders";
const SPECTATOR_HINT: &str = "A spectator has `map`, `/scores`, `/status`, `/who` and `quit`.";
const PLAYER_HINT: &str = "Type `help` for orders, `/help` for chat and bots, and `quit` to go.";
/// So many lines that need no answer can pass before the connection gets its turn.
const LINES_A_TURN: usize = 256;

pub struct Session {
    remote: Remote,
    screen: Screen,
    /// A bot that is being built, which can take longer than a server waits.
    building: Option<JoinHandle<anyhow::Result<Module>>>,
    /// The line of a file that is being obeyed.
    number: Option<u64>,
    /// The prompt, while it waits for the last line's answer.
    asker: Option<Sender<()>>,
    refused: u64,
    is_giving_up_seat: bool,
    has_read_all: bool,
    has_ended: bool,
}

impl Session {
    pub fn new(remote: Remote, as_json: bool) -> Self {
        Self {
            remote,
            screen: Screen::new(as_json),
            building: None,
            number: None,
            asker: None,
            refused: 0,
            is_giving_up_seat: false,
            has_read_all: false,
            has_ended: false,
        }
    }

    pub fn play(mut self, bot: Option<Module>) -> anyhow::Result<()> {
        let inbox = Inbox::new()?;
        let played = self.enter(&inbox, bot).and_then(|()| self.converse(&inbox));
        let terminal = self.screen.terminal.take().filter(|_| !inbox.is_interrupted());
        drop((inbox, self.asker));
        if let Some(terminal) = terminal {
            terminal.close("The connection has ended.");
        }
        if self.remote.has_entered() {
            self.screen.summary(&self.remote.client)?;
        }
        played?;
        let (client, refused) = (&self.remote.client, self.refused);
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
            let mut news = self.remote.turn(&mut self.screen)?;
            if let Some(module) = bot.take_if(|_| self.remote.has_entered()) {
                self.upload(module).context("cannot upload the bot")?;
                news.extend(self.remote.news(&mut self.screen)?);
            }
            match news.into_iter().next() {
                Some(News::Refused(cause)) => bail!("cannot upload the bot: {cause}"),
                Some(News::Ended(_, cause)) => bail!("cannot join: {cause}"),
                _ => {}
            }
        }
        Ok(())
    }

    fn converse(&mut self, inbox: &Inbox) -> anyhow::Result<()> {
        if std::io::stdin().is_terminal() {
            let hint = if self.is_spectator() { SPECTATOR_HINT } else { PLAYER_HINT };
            self.screen.note(format!("{}\n{hint}", self.remote.client.briefing()).trim_start());
            self.screen.terminal = Some(Terminal::open(inbox.sender())?);
        } else {
            prompt::read_piped(inbox.sender());
        }
        while !self.has_ended && !inbox.is_interrupted() {
            self.read(inbox)?;
            let is_stranded = self.is_typed() && !self.remote.client.is_live();
            if self.has_read_all && (self.is_settled() || is_stranded) {
                break;
            }
            if self.is_settled() || is_stranded {
                self.asker.take().map(|asker| asker.send(()));
            }
            if let Some(thread) = self.building.take_if(|thread| thread.is_finished()) {
                let built = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if let Err(error) = built.and_then(|module| self.upload(module)) {
                    self.refuse(&format!("{error:#}"))?;
                }
            }
            let news = self.remote.turn(&mut self.screen)?;
            self.hear(news)?;
        }
        Ok(())
    }

    fn is_spectator(&self) -> bool {
        self.remote.client.about().is_some_and(|about| about.role == Role::Spectator)
    }

    fn is_typed(&self) -> bool {
        self.screen.terminal.is_some()
    }

    /// Whether all so far is answered and, for a file, played. The next answer is then the next
    /// line's, and that line finds the world as the earlier ones left it.
    fn is_settled(&self) -> bool {
        let client = &self.remote.client;
        let is_played = client.waiting() == 0 || client.is_paused() || self.is_typed();
        let is_answered = client.unconfirmed() == 0;
        client.is_live() && is_answered && is_played && self.building.is_none()
    }

    fn read(&mut self, inbox: &Inbox) -> anyhow::Result<()> {
        for _ in 0..LINES_A_TURN {
            if self.has_read_all || !(self.is_typed() || self.is_settled()) {
                break;
            }
            self.number = None;
            match inbox.next(Some(Instant::now())) {
                Some(Input::Line(line, number)) => {
                    self.number = number;
                    self.line(&line)?;
                }
                Some(Input::Complete(line, asker)) => {
                    asker.send((0, complete(&line))).unwrap_or(())
                }
                Some(Input::Ready(asker)) => self.asker = Some(asker),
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
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim_start()) {
            // It must work with no server to ask.
            ("quit" | "/quit", "") => self.has_read_all = true,
            ("/help" | "/?", _) => self.say(format!("{OWN_HELP}\n{TYPED_HELP}"))?,
            ("/status", _) => self.screen.status(&self.remote.client)?,
            ("/scores", _) => self.screen.standings(&self.remote.client)?,
            ("map", _) if self.is_spectator() => self.say(screen::map(&self.remote.client))?,
            ("help", _) if self.is_spectator() => self.say(SPECTATOR_HINT.into())?,
            ("/upload", "") => self.refuse("type it as `/upload BOT`")?,
            ("/upload", _) if self.building.is_some() => {
                self.refuse("the last bot is still being built")?;
            }
            ("/upload", bot) => {
                // A path needs no quotes here, but people give them, round all of it or before a comma.
                let bot = match bot.chars().next() {
                    Some(quote @ ('"' | '\'')) => bot.replacen(quote, "", 2),
                    _ => bot.into(),
                };
                self.building = Some(thread::spawn(move || super::module(&bot)));
            }
            (word, rest) => {
                self.is_giving_up_seat |= (word, rest) == ("/leave", "");
                self.remote.client.line(line);
            }
        }
        let news = self.remote.news(&mut self.screen)?;
        self.hear(news)
    }

    fn upload(&mut self, module: Module) -> anyhow::Result<()> {
        let most = self.remote.client.about().map_or(u64::MAX, |about| about.max_upload_bytes);
        let (name, len) = (&module.name, module.bytes.len() as u64);
        ensure!(len <= most, "{name} has {len} bytes, and this server takes at most {most}");
        self.remote.client.upload(module);
        Ok(())
    }

    fn hear(&mut self, news: Vec<News>) -> anyhow::Result<()> {
        for item in news {
            match item {
                News::Refused(cause) => self.refuse(&cause)?,
                News::Ended(cause, text) => {
                    let was_meant = cause == Cause::Left && self.is_giving_up_seat;
                    if !was_meant && !matches!(cause, Cause::Quit | Cause::Over) {
                        // The prompt holds the error back until it has its last Enter.
                        if self.is_typed() {
                            self.screen.note(&text);
                        }
                        bail!("the server closed the connection: {text}");
                    }
                    if cause == Cause::Over {
                        self.screen.standings(&self.remote.client)?;
                    }
                    self.screen.note(&text);
                    self.has_ended = true;
                }
            }
        }
        Ok(())
    }

    fn say(&mut self, text: String) -> anyhow::Result<()> {
        self.screen.notice(&self.remote.client, Notice::Text(text))
    }

    fn refuse(&mut self, cause: &str) -> anyhow::Result<()> {
        self.refused += u64::from(!self.is_typed());
        self.screen.refusal(cause, self.number)
    }
}

/// The commands with a slash that start as the line does. Only the server knows the others.
fn complete(line: &str) -> Vec<String> {
    let rows = OWN_HELP.lines().chain(TYPED_HELP.lines()).chain(["/help"]);
    let words = rows.filter_map(|row| row.split(' ').next());
    let start = line.to_lowercase();
    words.filter(|word| word.starts_with('/') && word.starts_with(&start)).map(Into::into).collect()
}
