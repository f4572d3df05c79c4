//! Follows the files behind a match's scripts and map, and loads them on a thread of its own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::Context;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use orebit_core::abi::Seat;
use orebit_runtime::{BotChoice, LevelChoice, Sandbox, Source};

use crate::folders::{is_source_folder, source_folders};
use crate::lineup::{Lineup, Scripts};
use crate::project::{Messages, Progress, Project};

/// A save is several events. It is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(40);
/// The longest that a stream of events can put a build off.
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
    /// The file, or the sources of the project's latest good build. The paths are absolute.
    files: Vec<PathBuf>,
}

/// Follows the files and projects that a match is played with.
pub struct Watcher {
    sandbox: Sandbox,
    origins: Vec<Origin>,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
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
        if let Some(map) = map {
            origins.push(Origin::of_map(map)?);
        }
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
        let mut this = Self { sandbox, origins, watcher, events };
        this.watch()?;
        let mut level = None;
        let mut bots = Vec::new();
        let mut map = None;
        for origin in &mut this.origins {
            let scripts = origin.load(&this.sandbox, Messages::Shown).1?;
            level = level.or(scripts.level);
            bots.extend(scripts.bots);
            map = map.or(scripts.map);
        }
        this.watch()?;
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
        let started = orebit_runtime::script_thread("orebit-watch").spawn(move || {
            while let Some(saved) = self.wait() {
                for index in saved {
                    let name = self.origins[index].source.to_string();
                    changes.send(Change::Saved(name.clone()))?;
                    // Before the build for folders that are new, and after it for what it read.
                    let before = self.watch();
                    let (messages, scripts) =
                        self.origins[index].load(&self.sandbox, Messages::Kept);
                    let scripts = before.and(self.watch()).and(scripts);
                    changes.send(Change::Built { name, messages, scripts })?;
                }
            }
            anyhow::Ok(())
        });
        started.map(drop).context("cannot start a thread")
    }

    /// Watches folders and not files, since an editor that saves by rename replaces the file.
    fn watch(&mut self) -> anyhow::Result<()> {
        let mut folders = BTreeSet::new();
        for origin in &self.origins {
            // Where a folder has been deleted, the one above it tells of its return.
            let above = origin.files.iter().map(|file| file.ancestors().skip(1));
            folders.extend(above.filter_map(|mut all| Some(all.find(|a| a.is_dir())?.to_owned())));
            if let Some(project) = &origin.project {
                source_folders(project.folder(), &mut folders);
            }
        }
        for folder in folders {
            match self.watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Err(error) if folder.exists() => {
                    return Err(error)
                        .with_context(|| format!("cannot watch {}", folder.display()));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Waits for a save to be over, and gives the origins that it touched.
    fn wait(&self) -> Option<BTreeSet<usize>> {
        let mut saved = BTreeSet::new();
        while saved.is_empty() {
            saved.extend(self.touched(self.events.recv().ok()?));
        }
        let (first, mut latest) = (Instant::now(), Instant::now());
        while first.elapsed() < PATIENCE
            && let Some(left) = QUIET.checked_sub(latest.elapsed())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            for index in self.touched(event) {
                saved.insert(index);
                latest = Instant::now();
            }
        }
        Some(saved)
    }

    fn touched(&self, event: notify::Result<Event>) -> Vec<usize> {
        let touches = |origin: &Origin| match &event {
            Ok(event) if event.kind.is_access() => false,
            Ok(event) if !event.need_rescan() => event.paths.iter().any(|path| origin.reads(path)),
            // Events were lost, so anything may have changed.
            _ => matches!(origin.source, Source::Path(_)),
        };
        (0..self.origins.len()).filter(|&index| touches(&self.origins[index])).collect()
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
        let (project, files) = match source {
            Source::Path(path) if path.is_dir() => {
                (Some(Project::open(path, progress)?), Vec::new())
            }
            Source::Path(path) => (None, vec![std::path::absolute(path)?]),
            _ => (None, Vec::new()),
        };
        let (source, files) = (source.clone(), as_watched(files));
        Ok(origins.push_mut(Self {
            source,
            project,
            level: None,
            bots: Vec::new(),
            map: None,
            files,
        }))
    }

    fn of_map(map: MapFile) -> anyhow::Result<Self> {
        let files = as_watched(vec![std::path::absolute(&map.path)?]);
        let source = Source::Path(map.path.clone());
        Ok(Self { source, project: None, level: None, bots: Vec::new(), map: Some(map), files })
    }

    /// Whether a change to this path may change the module.
    fn reads(&self, path: &Path) -> bool {
        // A build that failed may be waiting for a file that no good one has read.
        let is_in_project = self.project.as_ref().is_some_and(|project| {
            path.starts_with(project.folder())
                && (is_source_folder(path) || project.language.may_read(path))
        });
        is_in_project || self.files.iter().any(|file| file.starts_with(path))
    }

    fn load(&mut self, sandbox: &Sandbox, messages: Messages) -> (String, anyhow::Result<Scripts>) {
        let Some(build) = self.project.as_ref().map(|project| project.build(messages)) else {
            return (String::new(), self.load_module(sandbox, None));
        };
        if build.module.is_ok() {
            self.files = as_watched(build.sources);
        }
        (build.messages, build.module.and_then(|module| self.load_module(sandbox, Some(module))))
    }

    fn load_module(&self, sandbox: &Sandbox, built: Option<PathBuf>) -> anyhow::Result<Scripts> {
        let map = self.map.as_ref().map(|map| (map.read)(&map.path)).transpose()?;
        let mut scripts = Scripts { level: None, bots: Vec::new(), map: map.map(Into::into) };
        if let Some(mut level) = self.level.clone() {
            level.built = built.clone();
            scripts.level = Some(level.load(sandbox)?.into());
        }
        for (seat, mut bot) in self.bots.iter().cloned() {
            bot.built = built.clone();
            scripts.bots.push((seat, bot.load(sandbox)?));
        }
        Ok(scripts)
    }
}

/// Files as events will name them: in their real folders, and a link both as itself and as its file.
fn as_watched(files: Vec<PathBuf>) -> Vec<PathBuf> {
    let itself = |file: &Path| Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?));
    files.iter().flat_map(|file| [itself(file), file.canonicalize().ok()]).flatten().collect()
}
