//! The live match in a terminal, redrawn under all that is printed. Piped, it is plain lines.

use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use console::Term;
use orebit_core::abi::{Printable, Seat};
use orebit_core::{IVec2, Match};
use orebit_project::{DevMatch, LogEntry};
use orebit_runtime::Picture;
use orebit_viewer::{Live, Pace, Tape};

use super::errors::{Culprit, StandingErrors};
use crate::{labels, output, report};

const FRAME: Duration = Duration::from_millis(50);
/// How often the scores are printed when there is no terminal.
const PLAIN_TICKS: u64 = 100;
/// The rows that are left to the log, and to the map's frame, legend and headings.
const SPARE_ROWS: usize = 12;

pub struct Screen {
    terminal: Option<Term>,
    /// How many lines of the view stand above the cursor.
    drawn: usize,
    drawn_at: Option<Instant>,
    /// Whether the view is behind the match.
    stale: bool,
    status: String,
    /// Whether the map is left out, so that it does not push an error off the screen.
    small: bool,
    /// The page in the browser, which is told the status and errors too.
    page: Option<Live>,
    /// What the compiler has said since the last result or error.
    messages: String,
    errors: StandingErrors,
}

impl Screen {
    pub fn new(page: Option<Live>) -> Self {
        let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let terminal = Some(Term::buffered_stdout()).filter(|term| term.is_term() && !dumb);
        Self {
            terminal,
            drawn: 0,
            drawn_at: None,
            stale: true,
            status: String::new(),
            small: false,
            page,
            messages: String::new(),
            errors: StandingErrors::default(),
        }
    }

    /// Takes up a new match, and puts it on the page if there is one.
    pub fn show(&mut self, tape: Option<Tape>) {
        self.mend(&Culprit::Match);
        if let (Some(page), Some(tape)) = (&self.page, tape) {
            page.show(&tape);
        }
    }

    /// Takes the view away, to make room for something to be printed.
    pub fn erase(&mut self) {
        if let Some(terminal) = self.terminal.as_ref().filter(|_| self.drawn > 0) {
            let back = terminal.move_cursor_up(self.drawn);
            back.and_then(|()| terminal.clear_to_end_of_screen())
                .and_then(|()| terminal.flush())
                .ok();
        }
        self.drawn = 0;
        self.drawn_at = None;
        self.stale = true;
    }

    /// Sets the view's last line.
    pub fn set_status(&mut self, status: impl Display) {
        self.status = Printable(&status.to_string()).to_string();
        self.stale = true;
        self.page.iter().for_each(|page| page.status(&self.status));
    }

    /// Prints a result, and keeps it as the status.
    pub fn tell(&mut self, news: impl Display) -> anyhow::Result<()> {
        self.erase();
        self.set_status(format_args!("{news}{}", self.errors.reminder()));
        self.small = false;
        self.messages.clear();
        output::result(&self.status)
    }

    /// Passes on what the compiler said.
    pub fn compiler(&mut self, messages: &str) {
        self.erase();
        anstream::stderr().write_all(messages.as_bytes()).ok();
        self.messages = anstream::adapter::strip_str(messages).to_string();
    }

    /// Prints an error, and what follows from it. It stands until its culprit is mended.
    pub fn error(&mut self, culprit: Culprit, error: &anyhow::Error, sequel: &str) {
        self.erase();
        output::error(format_args!("{error:#}; {sequel}"));
        report::note_level_backtrace(error);
        self.set_status(format_args!("There is an error above; {sequel}"));
        self.small = true;
        self.errors.add(culprit, error, &std::mem::take(&mut self.messages));
        if let Some(page) = &self.page {
            page.status(&format!("There is an error; {sequel}"));
            self.errors.show(page);
        }
    }

    /// Takes away one culprit's error.
    pub fn mend(&mut self, culprit: &Culprit) {
        self.errors.remove(culprit);
        self.page.iter().for_each(|page| self.errors.show(page));
    }

    /// Prints what the scripts have said since the last time.
    pub fn print_log(&mut self, playing: &mut DevMatch) {
        for entry in playing.log.drain(..) {
            self.erase();
            match entry {
                LogEntry::Line(tick, seat, text) => report::note_line(tick, seat, &text),
                LogEntry::Fault(tick, seat, fault) => {
                    let name = &playing.lineup.bots[seat.index() - 1].name;
                    report::note_fault(&format!("{name} (seat {seat})"), tick, &fault);
                }
            }
        }
    }

    /// Takes note that a tick has been played.
    pub fn ticked(&mut self, game: &Match) -> anyhow::Result<()> {
        self.stale = true;
        let tick = game.world().tick();
        if self.terminal.is_some() || !tick.is_multiple_of(PLAIN_TICKS) || game.is_over() {
            return Ok(());
        }
        let score = |(name, score)| format!("{name} {score}");
        let scores: Vec<String> = report::rivals(&game.summary()).into_iter().map(score).collect();
        output::result(format_args!("tick {tick}: {}", Printable(&scores.join(", "))))
    }

    /// Brings the view up to date, unless it was drawn a moment ago.
    pub fn draw(&mut self, game: &Match) -> io::Result<()> {
        let pace = if game.is_over() { Pace::Over } else { Pace::Running };
        self.page.iter().for_each(|page| page.pace(pace));
        let due = self.stale && self.drawn_at.is_none_or(|at| at.elapsed() >= FRAME);
        let Some(terminal) = self.terminal.as_ref().filter(|_| due) else { return Ok(()) };
        let (rows, columns) = terminal.size();
        let mut view = self.view(game, rows.into(), columns.into());
        if AutoStream::choice(&io::stdout()) == ColorChoice::Never {
            view = anstream::adapter::strip_str(&view).to_string();
        }
        // A line that wrapped or scrolled away could not be drawn over.
        let lines: Vec<&str> = view.lines().take(usize::from(rows).saturating_sub(1)).collect();
        terminal.move_cursor_up(self.drawn)?;
        for line in &lines {
            terminal.clear_line()?;
            terminal.write_line(&console::truncate_str(line, columns.into(), ""))?;
        }
        terminal.clear_to_end_of_screen()?;
        self.drawn = lines.len();
        self.drawn_at = Some(Instant::now());
        self.stale = false;
        terminal.flush()
    }

    fn view(&self, game: &Match, rows: usize, columns: usize) -> String {
        let (summary, mut text) = (game.summary(), String::from("\n"));
        // The table of a finished match has been printed, and stands just above.
        if game.is_over() {
            return text + &self.status;
        }
        let values = report::value_lines(game.world(), Seat::LEVEL);
        let lines = summary.players.len() + summary.teams.len() + values.len();
        let height = rows.saturating_sub(SPARE_ROWS + lines).min(22) as i32;
        if !self.small && height >= 4 && columns >= 8 {
            let most = IVec2::new((3 * height).min(columns as i32 - 2), height);
            writeln!(text, "{}", report::draw(&Picture::whole(game.world(), most))).ok();
        }
        let (level, seed, tick) = (Printable(&summary.level), summary.seed, summary.ticks);
        writeln!(text, "{level}, seed {seed}, tick {tick}").ok();
        for team in &summary.teams {
            let seats: Vec<String> = team.seats.iter().map(Seat::to_string).collect();
            let name = Printable(&team.name);
            writeln!(text, "team {name} ({}): {}", seats.join(", "), team.score).ok();
        }
        let names = labels::of_players(&summary);
        for (player, seat) in summary.players.iter().zip((1..).map(Seat)) {
            let style = output::seat_style(seat);
            let name = Printable(&names[seat.index() - 1]);
            write!(
                text,
                "{style}{seat} {name}{style:#}: {}, {} robots",
                player.score, player.fleet
            )
            .ok();
            for (count, what) in [(player.fault_count, "fault(s)"), (player.late_calls, "late")] {
                if count > 0 {
                    write!(text, ", {count} {what}").ok();
                }
            }
            text.push('\n');
        }
        text.extend(values.iter().map(|line| format!("{line}\n")));
        text + &self.status
    }
}
