//! `orebit dev`.

mod screen;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Context;
use orebit_core::abi::Seat;
use orebit_core::{Match, MatchError};
use orebit_project::{Change, DevMatch, Lineup, LogEntry, MapFile, Reloaded, Watcher};
use orebit_runtime::{Bot, Clock, OutputFile, Runner};
use orebit_viewer::{Live, Tape};

use super::view::{self, LiveArguments};
use crate::lineup::{self, LevelArguments, SeedArguments};
use crate::replay_file::RecordArguments;
use crate::{Status, interrupt, output, report};
use screen::Screen;

/// The longest that the loop sleeps before it looks for a signal.
const NAP: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(
    mut_arg("out", |out| out.help("Record the match; each time that it is played again, the file is replaced")),
    mut_arg("no_scripts", |flag| flag.requires("out"))
)]
pub struct Arguments {
    /// The players, from seat 1 [default: the level's demo bots, or else miner]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    level: LevelArguments,
    #[command(flatten)]
    seed: SeedArguments,
    /// Ticks a second
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=i64::from(Clock::MAX_RATE)))]
    rate: u32,
    /// Put new code into the running match, and do not play it again from the start
    #[arg(long)]
    swap: bool,
    #[command(flatten)]
    record: RecordArguments,
    #[command(flatten)]
    view: LiveArguments,
}

impl Arguments {
    /// Starts a match, and its tape if a page is to show it.
    fn start(
        &self,
        seed: u64,
        lineup: &Lineup,
    ) -> anyhow::Result<(Runner<OutputFile>, Option<Tape>)> {
        let players = lineup.bots.iter().map(Bot::entrant).collect();
        let plan = self.level.plan_with_map(&lineup.level, seed, lineup.map.as_deref())?;
        let game = Match::start(plan, lineup.level.script(), players);
        let game = game.map_err(|error| self.level.naming_map(error))?;
        let mut runner = match self.record.out {
            Some(_) => self.record.start(game)?,
            None => Runner::start(game, None, false)?,
        };
        let tape = self.view.view.then(|| view::tape(&mut runner));
        Ok((runner.checking_parameters(), tape))
    }
}

/// The match on show, and what is needed to play it again.
struct DevLoop<'a> {
    arguments: &'a Arguments,
    seed: u64,
    playing: DevMatch,
    screen: Screen,
    stop: Arc<AtomicBool>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let sandbox = lineup::sandbox()?;
    let Arguments { level, bots, .. } = arguments;
    level.spare_map("--out", arguments.record.out.as_deref())?;
    let map = level.map.clone().map(|path| MapFile { path, read: lineup::read_map });
    let (watcher, mut lineup) =
        Watcher::start(sandbox.clone(), &level.level, bots, map, |line| output::note(line))?;
    if lineup.bots.is_empty() {
        lineup.bots = lineup::load_demo(&sandbox, &lineup.level, &["miner"])?;
    }
    let seed = arguments.seed.or_random();
    let (_server, page) = arguments.view.serve(Live::without_console())?;
    let stop = interrupt::listen()?;
    let (runner, tape) = arguments.start(seed, &lineup)?;
    let playing = DevMatch::new(lineup, runner)?;

    let watched = watcher.names().join(", ");
    if watched.is_empty() {
        output::warning(
            "built-ins never change: name a project, a .wasm, a .wat, a .js or a --map to watch",
        );
    }
    let (sender, changes) = mpsc::channel();
    watcher.spawn(sender)?;

    // With no save to wait for and no page to serve, the match is all that there is.
    let stays = !watched.is_empty() || page.is_some();
    let mut dev = DevLoop { arguments, seed, playing, screen: Screen::new(page), stop };
    let watched = if watched.is_empty() { "nothing" } else { &watched };
    dev.begin(tape, &format!("Watching {watched}, with seed {seed}. Ctrl-C stops."))?;
    let played = dev.play(&changes, stays);
    dev.screen.erase();
    if dev.playing.game().is_over() {
        return played.map(|()| Status::Done);
    }
    let finished = dev.playing.runner.finish();
    let ended = dev.end();
    played.and(ended).and(finished.map_err(Into::into)).map(|()| Status::Done)
}

fn is_stopped(stop: &AtomicBool) -> bool {
    stop.load(Ordering::Relaxed) || output::reader_has_gone()
}

impl DevLoop<'_> {
    fn play(&mut self, changes: &mpsc::Receiver<Change>, stays: bool) -> anyhow::Result<()> {
        let mut clock = Clock::new(self.arguments.rate, Instant::now());
        while !is_stopped(&self.stop) && (stays || !self.playing.game().is_over()) {
            for _ in 0..clock.due(Instant::now()) {
                self.tick()?;
            }
            self.screen.draw(self.playing.game()).context("cannot draw the match")?;
            let next = clock.next_at().filter(|_| !self.playing.game().is_over());
            let wait = next.map_or(NAP, |next| next.saturating_duration_since(Instant::now()));
            match changes.recv_timeout(wait.min(NAP)) {
                Ok(change) => self.follow(change)?,
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(_) => anyhow::bail!("the watcher has stopped"),
            }
        }
        Ok(())
    }

    /// Puts on show a match that has started, or started again.
    fn begin(&mut self, tape: Option<Tape>, news: &str) -> anyhow::Result<()> {
        self.screen.show(tape);
        // The result of a match that is over tells of its faults.
        let over = self.playing.game().is_over();
        self.playing.log.retain(|entry| !over || matches!(entry, LogEntry::Line(..)));
        self.screen.print_log(&mut self.playing);
        if over {
            self.end()?;
        }
        self.screen.tell(news)
    }

    /// Plays one tick of the match on show.
    fn tick(&mut self) -> anyhow::Result<()> {
        if self.playing.game().is_over() {
            return Ok(());
        }
        let result = self.playing.step();
        self.screen.print_log(&mut self.playing);
        self.screen.ticked(self.playing.game())?;
        match result {
            Ok(()) if self.playing.game().is_over() => self.end(),
            Ok(()) => Ok(()),
            Err(error) => self.break_off(error),
        }
    }

    /// A level's fault ends the match, and not the command: the next save may mend it.
    fn break_off(&mut self, error: MatchError) -> anyhow::Result<()> {
        if !self.playing.game().is_over() {
            return Err(error.into());
        }
        self.screen.error(&error.into(), "a save plays the match again");
        self.playing.runner.save()?;
        Ok(())
    }

    /// Prints the result of a match that is over.
    fn end(&mut self) -> anyhow::Result<()> {
        self.screen.erase();
        self.screen.set_status("The match is over; a save plays it again. Ctrl-C stops.");
        let replay = self.playing.runner.save()?;
        let summary = self.playing.game().summary();
        report::warn_about_players(self.playing.game(), &summary);
        let saved = replay.map(|path| format!("\nReplay saved to {}\n", output::path(&path)));
        output::result(format_args!(
            "\n{}\n{}",
            report::result(self.playing.game().world(), &summary, Seat::LEVEL),
            saved.unwrap_or_default()
        ))
    }

    /// Takes up new code or a new map, or shows why it cannot be used.
    fn follow(&mut self, change: Change) -> anyhow::Result<()> {
        let (name, messages, scripts) = match change {
            Change::Built { name, messages, scripts } => (name, messages, scripts),
            Change::Saved(name) => {
                self.screen.set_status(format_args!("Building {name}"));
                return Ok(());
            }
        };
        self.screen.compiler(&messages);
        let is_map = self.arguments.level.map.as_ref().is_some_and(|map| *map == *name);
        let what = if is_map { "map" } else { "code" };
        let mut tape = None;
        let start = |lineup: &Lineup| {
            let started = self.arguments.start(self.seed, lineup)?;
            tape = started.1;
            Ok(started.0)
        };
        let reloaded = scripts.and_then(|scripts| {
            self.playing.reload(scripts, self.arguments.swap, start, || is_stopped(&self.stop))
        });
        match reloaded {
            Ok(Reloaded::Unchanged) => {
                self.screen.tell(format_args!("{name} was saved, and its {what} is the same"))
            }
            Ok(Reloaded::Swapped(Ok(()))) => {
                self.screen.tell(format!("Swapped in {name} after tick {}", self.playing.tick()))
            }
            Ok(Reloaded::Swapped(Err(error))) => self.break_off(error),
            Ok(Reloaded::Replayed(mut before)) => {
                before.runner.save()?;
                self.begin(
                    tape,
                    &format!("Reloaded {name}{}", what_changed(&before, &self.playing)),
                )
            }
            Err(_) if is_stopped(&self.stop) => Ok(()),
            Err(error) => {
                self.screen.error(&error, &format!("the old {what} stays"));
                Ok(())
            }
        }
    }
}

/// What an edit did to the match so far, in words that follow the name of what was edited.
fn what_changed(before: &DevMatch, after: &DevMatch) -> String {
    let tick = before.tick();
    let Some(first) = after.first_difference(before) else {
        return format!(": the match is the same up to tick {tick}");
    };
    let [old, new] = [before, after].map(|playing| report::rivals(&playing.game().summary()));
    let change = |((_, old), (name, new))| format!("{name} {old} -> {new}");
    let scores: Vec<String> = old.into_iter().zip(new).map(change).collect();
    let when = match after.tick() {
        end if end < tick => format!("it now ends on tick {end}"),
        _ => format!("at tick {tick}"),
    };
    format!(": the match differs from tick {first}; {when}: {}", scores.join(", "))
}
