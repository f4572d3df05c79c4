//! A recorded match, shown to a bot that runs natively.

use std::fmt;
use std::path::{Path, PathBuf};

use orebit_core::{Entrant, Replay, ReplayError, Shadow, World};
use orebit_sdk::abi::{Printable, Seat};
use orebit_sdk::{Bot, link_bot};

/// Shows a bot what one seat of a replay saw, tick by tick, so that a debugger can stop in it on
/// the tick where a match was lost.
///
/// The bot gets the seat's seed and parameters. The world follows the recording whatever the bot
/// orders, and no other player's script is needed. A panic in the bot fails the test at once.
///
/// ```no_run
/// use orebit_harness::{Review, ReviewError};
///
/// fn revisit<B: orebit_sdk::Bot>() -> Result<(), ReviewError> {
///     let mut review = Review::open::<B>("lost.orb", 1)?;
///     review.run_to(211)?;
///     // With a breakpoint here, step into the bot's decision for tick 212.
///     review.step()?;
///     Ok(())
/// }
/// ```
pub struct Review {
    path: PathBuf,
    shadow: Shadow<'static>,
    log: Vec<String>,
    difference: Option<Difference>,
}

/// An order that the bot gave differently from the recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// When.
    pub tick: u64,
    /// What the bot ordered, in words.
    pub given: String,
    /// What the replay has, in words.
    pub recorded: String,
}

/// Why a replay cannot be reviewed. It names the file.
#[derive(Clone, PartialEq, Eq)]
pub struct ReviewError(String);

impl ReviewError {
    fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", Printable(&path.to_string_lossy())))
    }
}

impl fmt::Display for ReviewError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, since this is what a failed test prints.
impl fmt::Debug for ReviewError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ReviewError {}

impl Review {
    /// Opens a replay with `B` in a seat, counted from 1, and tick 1 still to play. Under
    /// `cargo test`, a relative path starts in the bot's folder.
    pub fn open<B: Bot>(path: impl AsRef<Path>, seat: u16) -> Result<Self, ReviewError> {
        let path = path.as_ref();
        let file = std::fs::read(path).map_err(|error| ReviewError::new(path, error))?;
        let start = || -> Result<_, ReplayError> {
            let find = |recorded: &_| Ok(Entrant::recorded(recorded, link_bot::<B>()));
            let mut shadow = Shadow::new(&Replay::open(file)?, Seat(seat), find)?;
            shadow.step()?;
            Ok(shadow)
        };
        let shadow = start().map_err(|error| ReviewError::new(path, error))?;
        Ok(Self { path: path.into(), shadow, log: Vec::new(), difference: None })
    }

    /// Plays one tick, and says whether there was one.
    ///
    /// # Panics
    /// If the bot panics, or refuses the recorded parameters.
    #[track_caller]
    pub fn step(&mut self) -> Result<bool, ReviewError> {
        let step = self.shadow.step().map_err(|error| ReviewError::new(&self.path, error))?;
        let Some(step) = step else { return Ok(false) };
        for line in step.notes.lines {
            println!("tick {}: {}", step.tick, Printable(&line));
            self.log.push(line);
        }
        if let Some(fault) = &step.fault {
            crate::report(step.tick, fault);
        }
        if let Some((given, recorded)) = step.difference {
            self.difference.get_or_insert(Difference { tick: step.tick, given, recorded });
        }
        Ok(true)
    }

    /// Plays up to and including a tick. It panics as [`step`](Self::step) does.
    #[track_caller]
    pub fn run_to(&mut self, tick: u64) -> Result<(), ReviewError> {
        let checked = self.shadow.playback().replay().check_tick(tick);
        checked.map_err(|error| ReviewError::new(&self.path, error))?;
        while self.tick() < tick && self.step()? {}
        Ok(())
    }

    /// Plays every tick that is left. It panics as [`step`](Self::step) does.
    #[track_caller]
    pub fn run_to_end(&mut self) -> Result<(), ReviewError> {
        while self.step()? {}
        Ok(())
    }

    /// The latest tick that was played.
    pub fn tick(&self) -> u64 {
        self.world().tick()
    }

    /// The recorded world, with no fog.
    pub fn world(&self) -> &World {
        self.shadow.playback().world()
    }

    /// Every line that the bot has logged.
    pub fn log(&self) -> &[String] {
        &self.log
    }

    /// The first order so far that differs from the recording's.
    pub fn first_difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }
}

impl fmt::Debug for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Review({:?} at tick {})", self.path, self.tick())
    }
}
