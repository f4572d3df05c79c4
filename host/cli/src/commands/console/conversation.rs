//! The console's loop. [`Conversation::tick`] alone plays, and [`Conversation::show`] alone prints.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use orebit_core::{Match, Meta};
use orebit_runtime::{Clock, Console, OutputFile, Reply, Runner};
use orebit_viewer::{Live, Pace};

use super::{Arguments, SEAT};
use crate::commands::view;
use crate::prompt::{Inbox, Input, Terminal};
use crate::{output, replay_file, report};

/// Ticks a second at the start: slow enough to type against.
const RATE: u32 = 2;

#[derive(Clone, Copy)]
enum Shown<'a> {
    Text(&'a str),
    Refusal(&'a str),
}

/// How it ended.
pub struct Played {
    pub runner: Runner<OutputFile>,
    pub replay: PathBuf,
    /// How many lines of a file were refused.
    pub refused: u64,
    /// How many orders were still waiting.
    pub unplayed: usize,
}

pub struct Conversation<'a> {
    arguments: &'a Arguments,
    /// Starts the same match again.
    start: &'a dyn Fn() -> anyhow::Result<Match>,
    runner: Runner<OutputFile>,
    console: Console,
    clock: Clock,
    /// Whether the clock is stopped only until the player's first order.
    awaits_order: bool,
    /// `None` when the lines are piped. Without a page either, the wall clock plays no part.
    terminal: Option<Terminal>,
    page: Option<Live>,
    refused: u64,
    quit: bool,
}

impl<'a> Conversation<'a> {
    pub fn new(
        arguments: &'a Arguments,
        game: Match,
        start: &'a dyn Fn() -> anyhow::Result<Match>,
        terminal: Option<Terminal>,
        page: Option<Live>,
    ) -> anyhow::Result<Self> {
        let runner = arguments.record.start(game)?.checking_parameters();
        Ok(Self {
            arguments,
            start,
            console: console_of(runner.game(), terminal.is_some() || page.is_some()),
            clock: Clock::new(RATE, Instant::now()),
            awaits_order: false,
            runner,
            terminal,
            page,
            refused: 0,
            quit: false,
        })
    }

    /// Plays to the end, and saves the replay.
    pub fn play(mut self, inbox: Inbox) -> anyhow::Result<Played> {
        let played = self.converse(&inbox);
        let terminal = self.terminal.take();
        drop(inbox);
        let unplayed = self.console.waiting(self.runner.game());
        // The replay is whole before anything waits on the player.
        let saved = self.save(played);
        terminal.into_iter().for_each(|terminal| terminal.close("The match has ended."));
        Ok(Played { replay: saved?, runner: self.runner, refused: self.refused, unplayed })
    }

    fn is_live(&self) -> bool {
        self.terminal.is_some() || self.page.is_some()
    }

    /// Shows a match that has just started, and holds its clock until the player is ready.
    fn begin(&mut self) -> anyhow::Result<()> {
        self.clock = Clock::new(self.clock.rate(), Instant::now());
        self.awaits_order = self.is_live() && !self.arguments.paused;
        if let Some(page) = &self.page {
            page.show(&view::tape(&mut self.runner));
            page.forward(&Meta::Select(self.console.selected()));
        }
        if self.awaits_order {
            self.clock.apply(&Meta::Pause, Instant::now());
        }
        if self.is_live() {
            self.line("map", None)?;
            self.line("status", None)?;
            self.show(Shown::Text("Type `help` for the commands, and `pause` to think."))?;
        }
        if self.awaits_order {
            self.show(Shown::Text("The clock starts with your first order, or with `resume`."))?;
        } else if self.arguments.paused {
            self.line("pause", None)?;
        }
        Ok(())
    }

    /// Saves the match so far, unless it has no tick to show, and starts it again.
    fn restart(&mut self) -> anyhow::Result<()> {
        let game = (self.start)()?;
        if self.runner.game().world().tick() > 0 {
            let replay = output::path(&self.save(Ok(()))?);
            self.show(Shown::Text(&format!("Replay saved to {replay}")))?;
        } else {
            self.runner.close()?;
        }
        self.runner = self.arguments.record.start(game)?.checking_parameters();
        self.console = console_of(self.runner.game(), true);
        self.begin()
    }

    fn converse(&mut self, inbox: &Inbox) -> anyhow::Result<()> {
        self.begin()?;
        while !self.quit && !inbox.is_interrupted() {
            self.page.iter().for_each(|page| page.pace(self.pace()));
            let deadline =
                self.clock.next_at().filter(|_| self.is_live() && !self.runner.game().is_over());
            match inbox.next(deadline) {
                Some(Input::Line(line, number)) => self.line(&line, number)?,
                Some(Input::Complete(line, asker)) => {
                    asker.send(self.console.complete(self.runner.game(), &line)).ok();
                }
                Some(Input::Ready(asker)) => asker.send(()).unwrap_or_default(),
                Some(Input::End(read)) => {
                    read.context("cannot read the commands")?;
                    // The page carries on where a file of commands stops.
                    self.quit = self.terminal.is_some() || self.page.is_none();
                }
                None => {}
            }
            self.play_due(inbox)?;
            // With nobody reading, lines count only for as long as they can change the replay.
            self.quit |=
                !self.is_live() && self.runner.game().is_over() && output::reader_has_gone();
        }
        Ok(())
    }

    /// Live, it plays what the clock hands out. Piped, it plays the steps that were asked for, and
    /// the orders that wait, unless it is paused and more lines may come.
    fn play_due(&mut self, inbox: &Inbox) -> anyhow::Result<()> {
        let mut due = 0;
        if self.is_live() && !self.quit {
            due = self.clock.due(Instant::now());
        }
        while !self.runner.game().is_over() && !inbox.is_interrupted() {
            if due == 0 && !self.is_live() {
                let paused = self.clock.is_paused();
                let steps = if paused { self.clock.due(Instant::now()) } else { 0 };
                let orders = (!paused || self.quit) && self.console.waiting(self.runner.game()) > 0;
                due = steps.max(orders.into());
            }
            let Some(left) = due.checked_sub(1) else { break };
            due = left;
            self.tick()?;
        }
        Ok(())
    }

    fn line(&mut self, line: &str, number: Option<u64>) -> anyhow::Result<()> {
        let obeyed = self.console.line(self.runner.game_mut(), line);
        self.answer(number)?;
        obeyed?;
        if self.awaits_order
            && self.console.waiting(self.runner.game()) > 0
            && let Some(text) = self.set_clock(&Meta::Resume)
        {
            self.show(Shown::Text(&text))?;
        }
        Ok(())
    }

    fn tick(&mut self) -> anyhow::Result<()> {
        self.console.before_tick(self.runner.game_mut());
        self.runner.step()?;
        self.console.after_tick(self.runner.game());
        self.answer(None)?;
        if self.runner.game().is_over() && self.is_live() {
            let game = self.runner.game();
            let scores = report::result(game.world(), &game.summary(), SEAT);
            let text = format!(
                "{}\nThe match is over; `restart` plays it again, and `quit` leaves.",
                anstream::adapter::strip_str(&scores)
            );
            self.show(Shown::Text(&text))?;
        }
        Ok(())
    }

    /// Acts on all that the console has said, of the line with this number or of a tick.
    fn answer(&mut self, number: Option<u64>) -> anyhow::Result<()> {
        let mut texts = Vec::new();
        let mut refusals = Vec::new();
        let mut restarts = false;
        if let Some(page) = &self.page {
            page.number(self.console.numbered(self.runner.game()));
        }
        for reply in self.console.replies() {
            match reply {
                Reply::Text(text) => texts.push(text),
                Reply::Refused(cause) => refusals.push(cause),
                Reply::Meta(meta) => {
                    self.page.iter().for_each(|page| page.forward(&meta));
                    texts.extend(self.set_clock(&meta));
                }
                Reply::Restart => restarts = true,
                Reply::Quit => self.quit = true,
                _ => {}
            }
        }
        if !texts.is_empty() {
            self.show(Shown::Text(&texts.join("\n")))?;
        }
        for cause in refusals {
            self.refused += u64::from(!self.is_live());
            let place = number.map_or(String::new(), |number| format!("line {number}: "));
            self.show(Shown::Refusal(&format!("{place}{cause}")))?;
        }
        if restarts { self.restart() } else { Ok(()) }
    }

    fn pace(&self) -> Pace {
        if self.runner.game().is_over() {
            Pace::Over
        } else if self.awaits_order {
            Pace::AwaitingOrder
        } else if self.clock.is_paused() {
            Pace::Paused
        } else {
            Pace::Running
        }
    }

    /// Passes a meta command to the clock, and tells of any change.
    fn set_clock(&mut self, meta: &Meta) -> Option<String> {
        // A clock that only awaits an order has not been said to be paused.
        let is_released = matches!(meta, Meta::Pause | Meta::Step(_));
        let was_paused = self.clock.is_paused() && !(self.awaits_order && is_released);
        let before = (was_paused, self.clock.rate());
        self.awaits_order &= !is_released && *meta != Meta::Resume;
        self.clock.apply(meta, Instant::now());
        let (paused, rate) = (self.clock.is_paused(), self.clock.rate());
        ((paused, rate) != before).then(|| match (paused, before.0) {
            (true, false) => "paused; `resume` starts the clock".into(),
            (true, true) => format!("{rate} ticks a second, once resumed"),
            (false, _) => format!("running at {rate} ticks a second"),
        })
    }

    fn show(&mut self, shown: Shown<'_>) -> anyhow::Result<()> {
        let (text, is_result) = match shown {
            Shown::Text(text) => (text.into(), !self.arguments.json),
            Shown::Refusal(cause) => (format!("error: {cause}"), false),
        };
        self.page.iter().for_each(|page| page.print(&text));
        let redirected = is_result && !std::io::stdout().is_terminal();
        if !redirected && self.terminal.as_mut().is_some_and(|terminal| terminal.print(&text)) {
            return Ok(());
        }
        match shown {
            Shown::Refusal(cause) => output::error(cause),
            Shown::Text(text) if is_result => output::result(text)?,
            Shown::Text(text) => text.split('\n').for_each(output::note),
        }
        Ok(())
    }

    /// Ends the match and its replay, and gives the replay's path.
    fn save(&mut self, played: anyhow::Result<()>) -> anyhow::Result<PathBuf> {
        let game = self.runner.game();
        let played = match played {
            // With nothing played, there is nothing to put in place of an older replay.
            Err(error) if game.world().tick() == 0 && !game.is_over() => return Err(error),
            played => played.and(self.runner.finish().map_err(Into::into)),
        };
        replay_file::save(&mut self.runner, played)
    }
}

fn console_of(game: &Match, is_live: bool) -> Console {
    let console = Console::new(game, SEAT).with_operator();
    if is_live { console.interactive() } else { console }
}
