//! Follows the files behind a match's scripts and map, and loads them on a thread of its own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use orebit_core::abi::Seat;
use orebit_runtime::{BotChoice, LevelChoice, Sandbox, Source};

use crate::folders::{children, source_folders};
use crate::lineup::{Lineup, Scripts};
use crate::project::{Messages, Progress, Project};
use crate::stamps::Stamps;

/// The least time between two looks at the files. A save is over once a look finds no change.
const PERIOD: Duration = Duration::from_millis(25);
/// On a slow drive, it rests so many times as long as a look takes, up to [`PATIENCE`].
const REST_PER_LOOK: u32 = 10;
/// The longest that a stream of changes can put a build off.
const PATIENCE: Duration = Duration::from_secs(1);

/// News of one file or project, which is named as the user typed it.
pub enum Change {
    /// It was saved, and is being built.
    Saved(String),
    /// It has been built and loaded, or has failed to.
    Built {
        /// Which it is.
        name: String,
        /// What the compiler said, in colour.
        messages: String,
        /// What it now holds.
        scripts: anyhow::Result<Scripts>,
    },
}

/// A map's file, and how to read it.
pub struct MapFile {
    /// Where it is.
    pub path: PathBuf,
    /// Gives its text.
    pub read: fn(&Path) -> anyhow::Result<String>,
}

/// A built-in, a file or a project, and the parts that it plays.
struct Origin {
    source: Source,
    project: Option<Project>,
    level: Option<LevelChoice>,
    bots: Vec<(Seat, BotChoice)>,
    map: Option<MapFile>,
    /// The file, or the sources of the project's latest good build.
    files: Vec<PathBuf>,
    stamps: Stamps,
}

/// Follows the files and projects that a match is played with.
pub struct Watcher {
    sandbox: Sandbox,
    origins: Vec<Origin>,
}

impl Watcher {
    /// Builds and loads everything once. A save during that is not missed.
    pub fn start(
        sandbox: Sandbox,
        level: &str,
        bots: &[String],
        map: Option<MapFile>,
        progress: Progress,
    ) -> anyhow::Result<(Self, Lineup)> {
        let mut origins = Vec::new();
        let level = LevelChoice::parse(level);
        Origin::find(&mut origins, &level.source, progress)?.level = Some(level.clone());
        for (bot, seat) in bots.iter().zip((1..).map(Seat)) {
            let bot = BotChoice::parse(bot)?;
            Origin::find(&mut origins, &bot.source, progress)?.bots.push((seat, bot.clone()));
        }
        origins.extend(map.map(Origin::of_map));
        let mut this = Self { sandbox, origins };
        this.look();
        let mut level = None;
        let mut bots = Vec::new();
        let mut map = None;
        for origin in &mut this.origins {
            let scripts = origin.load(&this.sandbox, Messages::Shown).1?;
            level = level.or(scripts.level);
            bots.extend(scripts.bots);
            map = map.or(scripts.map);
        }
        bots.sort_by_key(|&(seat, _)| seat);
        let bots = bots.into_iter().map(|(_, bot)| bot).collect();
        Ok((this, Lineup { level: *level.context("no level was loaded")?, bots, map }))
    }

    /// The files and projects that it follows.
    pub fn names(&self) -> Vec<String> {
        let own = self.origins.iter().filter(|origin| matches!(origin.source, Source::Path(_)));
        own.map(|origin| origin.source.to_string()).collect()
    }

    /// Reports each change from now on.
    pub fn spawn(mut self, changes: Sender<Change>) -> anyhow::Result<()> {
        let follow = move || -> anyhow::Result<()> {
            loop {
                for index in self.wait() {
                    let name = self.origins[index].source.to_string();
                    changes.send(Change::Saved(name.clone()))?;
                    let (messages, scripts) =
                        self.origins[index].load(&self.sandbox, Messages::Kept);
                    changes.send(Change::Built { name, messages, scripts })?;
                }
            }
        };
        let started = orebit_runtime::script_thread("orebit-watch").spawn(follow);
        started.map(drop).context("cannot start a thread")
    }

    /// The origins whose files have changed since the last look.
    fn look(&mut self) -> BTreeSet<usize> {
        (0..self.origins.len()).filter(|&index| self.origins[index].has_changed()).collect()
    }

    /// Waits for a save to be over, and gives the origins that it touched.
    fn wait(&mut self) -> BTreeSet<usize> {
        let (mut saved, mut first) = (BTreeSet::new(), None);
        loop {
            let start = Instant::now();
            let changed = self.look();
            if first.is_some_and(|first: Instant| changed.is_empty() || first.elapsed() > PATIENCE)
            {
                return &saved | &changed;
            }
            first = first.or((!changed.is_empty()).then_some(start));
            saved.extend(changed);
            thread::sleep((start.elapsed() * REST_PER_LOOK).clamp(PERIOD, PATIENCE));
        }
    }
}

impl Origin {
    /// The origin of a source, which is added if it is new.
    fn find<'a>(
        origins: &'a mut Vec<Self>,
        source: &Source,
        progress: Progress,
    ) -> anyhow::Result<&'a mut Self> {
        if let Some(index) = origins.iter().position(|origin| origin.source == *source) {
            return Ok(&mut origins[index]);
        }
        let mut origin = Self::new(source.clone());
        match source {
            Source::Path(path) if path.is_dir() => {
                origin.project = Some(Project::open(path, progress)?)
            }
            Source::Path(path) => origin.files.push(path.clone()),
            _ => {}
        }
        Ok(origins.push_mut(origin))
    }

    fn new(source: Source) -> Self {
        let (files, stamps) = Default::default();
        Self { source, project: None, level: None, bots: Vec::new(), map: None, files, stamps }
    }

    fn of_map(map: MapFile) -> Self {
        let path = map.path.clone();
        Self { files: vec![path.clone()], map: Some(map), ..Self::new(Source::Path(path)) }
    }

    fn has_changed(&mut self) -> bool {
        let mut files = self.files.clone();
        // A build that failed may be waiting for a file that no good one has read.
        if let Some(project) = &self.project {
            let mut folders = BTreeSet::new();
            source_folders(project.folder(), &mut folders);
            let all = folders.iter().flat_map(|folder| children(folder));
            files.extend(all.filter(|file| project.language.may_read(file)));
        }
        self.stamps.update(files)
    }

    fn load(&mut self, sandbox: &Sandbox, messages: Messages) -> (String, anyhow::Result<Scripts>) {
        let Some(build) = self.project.as_ref().map(|project| project.build(messages)) else {
            return (String::new(), self.load_module(sandbox, None));
        };
        if build.module.is_ok() {
            self.stamps.add(build.sources.iter().cloned());
            self.files = build.sources;
        }
        (build.messages, build.module.and_then(|module| self.load_module(sandbox, Some(module))))
    }

    fn load_module(&self, sandbox: &Sandbox, built: Option<PathBuf>) -> anyhow::Result<Scripts> {
        let map = self.map.as_ref().map(|map| (map.read)(&map.path)).transpose()?;
        let mut scripts = Scripts { level: None, bots: Vec::new(), map: map.map(Into::into) };
        if let Some(mut level) = self.level.clone() {
            level.built = built.clone();
            scripts.level = Some(level.load_alone(sandbox)?.into());
        }
        for (seat, mut bot) in self.bots.iter().cloned() {
            bot.built = built.clone();
            scripts.bots.push((seat, bot.load(sandbox)?));
        }
        Ok(scripts)
    }
}
