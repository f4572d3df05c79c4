//! `orebit dev`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Context;
use orebit_core::abi::Seat;
use orebit_runtime::Clock;

use crate::lineup::{self, LevelArguments, SeedArguments};
use crate::reload::{Cast, Change, Play, Screen, Setup, Watcher, Word};
use crate::replay_file::RecordArguments;
use crate::{Status, interrupt, output, report};

/// The longest that the loop sleeps before it looks for a signal.
const NAP: Duration = Duration::from_millis(50);
/// How many of the latest log lines are shown from ticks that are played again.
const REPLAYED_LINES: usize = 20;

#[derive(clap::Args)]
#[command(
    mut_arg("out", |out| out.help("Record the match; each time that it is played again, the file is replaced")),
    mut_arg("no_scripts", |flag| flag.requires("out"))
)]
pub struct Arguments {
    /// The players, from seat 1 [default: miner, in as many seats as the level needs]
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
    view: super::view::LiveArguments,
}

/// The match on show, and what is needed to play it again.
struct Session<'a> {
    setup: Setup<'a>,
    swap: bool,
    play: Play,
    screen: Screen,
    stop: Arc<AtomicBool>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let sandbox = lineup::sandbox()?;
    let (watcher, mut cast) =
        Watcher::start(sandbox.clone(), &arguments.level.level, &arguments.bots)?;
    if cast.bots.is_empty() {
        let seats = cast.level.spec.min_players.max(1).into();
        cast.bots = vec![lineup::load_bot(&sandbox, "miner")?; seats];
    }
    let seed = arguments.seed.or_random();
    let (_server, page) = arguments.view.serve(orebit_viewer::Live::without_console())?;
    let setup =
        Setup { level: &arguments.level, seed, record: &arguments.record, taped: page.is_some() };
    let play = Play::start(&setup, cast)?;

    let stop = interrupt::listen()?;
    let watched = watcher.names().join(", ");
    if watched.is_empty() {
        output::warning("built-ins never change: name a project, a .wasm or a .wat to watch");
    }
    let (sender, changes) = mpsc::channel();
    watcher.spawn(sender);

    // With no save to wait for and no page to serve, the match is all that there is.
    let stays = !watched.is_empty() || page.is_some();
    let screen = Screen::new(page);
    let mut session = Session { setup, swap: arguments.swap, play, screen, stop };
    let watched = if watched.is_empty() { "nothing" } else { &watched };
    session.begin(&format!("Watching {watched}, with seed {seed}. Ctrl-C stops."))?;
    let mut clock = Clock::new(arguments.rate, Instant::now());
    while !session.is_stopped() && (stays || !session.play.game.is_over()) {
        for _ in 0..clock.due(Instant::now()) {
            session.tick()?;
        }
        session.screen.draw(&session.play.game).context("cannot draw the match")?;
        let next = clock.next_at().filter(|_| !session.play.game.is_over());
        let wait = next.map_or(NAP, |next| next.saturating_duration_since(Instant::now()));
        match changes.recv_timeout(wait.min(NAP)) {
            Ok(change) => session.follow(change)?,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => anyhow::bail!("the watcher has stopped"),
        }
    }
    session.screen.erase();
    if !session.play.game.is_over() {
        let finished = session.play.finish();
        session.end()?;
        finished?;
    }
    Ok(Status::Done)
}

impl Session<'_> {
    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || output::reader_has_gone()
    }

    /// Puts on show a match that has started, or started again.
    fn begin(&mut self, news: &str) -> anyhow::Result<()> {
        self.play.open_replay(&self.setup)?;
        self.screen.show(&self.play);
        // The result of a match that is over tells of its faults.
        let over = self.play.game.is_over();
        let words = self.play.words.drain(..);
        self.screen.words(words.filter(|word| !over || matches!(word, Word::Line { .. })));
        if over {
            self.end()?;
        }
        self.screen.tell(news)
    }

    /// Plays one tick of the match on show.
    fn tick(&mut self) -> anyhow::Result<()> {
        if self.play.game.is_over() {
            return Ok(());
        }
        let result = self.play.step();
        self.screen.words(self.play.words.drain(..));
        self.screen.ticked(&self.play.game)?;
        match result {
            Ok(()) if self.play.game.is_over() => self.end(),
            Ok(()) => Ok(()),
            Err(error) => self.break_off(error),
        }
    }

    /// A level's fault ends the match, and not the session: the next save may mend it.
    fn break_off(&mut self, error: anyhow::Error) -> anyhow::Result<()> {
        if !error.is::<orebit_core::MatchError>() {
            return Err(error);
        }
        self.screen.error(&error, "a save plays the match again");
        self.play.close_replay().map(drop)
    }

    /// Prints the result of a match that is over.
    fn end(&mut self) -> anyhow::Result<()> {
        self.screen.erase();
        self.screen.set_status("The match is over; a save plays it again. Ctrl-C stops.");
        let replay = self.play.close_replay()?;
        let (game, summary) = (&self.play.game, self.play.game.summary());
        report::warn_about_players(game, &summary);
        let saved = replay.map(|path| format!("\nReplay saved to {}\n", output::path(&path)));
        output::result(format_args!(
            "\n{}\n{}",
            report::scores(&summary),
            saved.unwrap_or_default()
        ))
    }

    /// Takes up new code, or shows why it cannot be used.
    fn follow(&mut self, change: Change) -> anyhow::Result<()> {
        let (name, messages, scripts) = match change {
            Change::Built { name, messages, scripts } => (name, messages, scripts),
            Change::Saved(name) => {
                self.screen.set_status(format_args!("Building {name}"));
                return Ok(());
            }
        };
        self.screen.compiler(&messages);
        let swapping = self.swap && !self.play.game.is_over();
        let tried = scripts.and_then(|scripts| {
            let (cast, seats) = self.play.cast.with(scripts);
            // Code that is to be swapped in must first show that it can start.
            let until = if swapping { 0 } else { self.play.tick() };
            (!seats.is_empty()).then(|| Ok((self.play_again(cast, until)?, seats))).transpose()
        });
        match tried {
            _ if self.is_stopped() => Ok(()),
            Ok(None) => {
                self.screen.tell(format_args!("{name} was saved, and its code is the same"))
            }
            Ok(Some((play, seats))) if swapping => self.swap_in(&name, play.cast, &seats),
            Ok(Some((play, _))) => {
                let news = format!("Reloaded {name}{}", what_changed(&self.play, &play));
                self.play.close_replay()?;
                self.play = play;
                self.begin(&news)
            }
            Err(error) => {
                self.screen.error(&error, "the old code stays");
                Ok(())
            }
        }
    }

    /// Plays a new match up to a tick, out of sight, keeping its faults and the end of its log.
    fn play_again(&self, cast: Cast, until: u64) -> anyhow::Result<Play> {
        let mut play = Play::start(&self.setup, cast)?;
        while play.tick() < until && !play.game.is_over() && !self.is_stopped() {
            play.step()?;
            let is_line = |word: &mut Word| matches!(word, Word::Line { .. });
            let earlier = play.words.len().saturating_sub(REPLAYED_LINES);
            play.words.extract_if(..earlier, is_line).for_each(drop);
        }
        Ok(play)
    }

    fn swap_in(&mut self, name: &str, cast: Cast, seats: &[Seat]) -> anyhow::Result<()> {
        match self.play.swap(cast, seats) {
            Ok(()) => {
                self.screen.tell(format!("Swapped in {name} after tick {}", self.play.tick()))
            }
            Err(error) => self.break_off(error),
        }
    }
}

/// What an edit did to the match so far, in words that follow the name of what was edited.
fn what_changed(before: &Play, after: &Play) -> String {
    let tick = before.tick();
    let Some(first) = after.first_difference(before) else {
        return format!(": the match is the same up to tick {tick}");
    };
    let players = before.game.summary().players.into_iter().zip(after.game.summary().players);
    let scores: Vec<String> =
        players.map(|(old, new)| format!("{} {} -> {}", new.name, old.score, new.score)).collect();
    let when = match after.tick() {
        end if end < tick => format!("it now ends on tick {end}"),
        _ => format!("at tick {tick}"),
    };
    format!(": the match differs from tick {first}; {when}: {}", scores.join(", "))
}
