//! Copies a data folder, whether or not its server is running: all of a sound one, or what can be
//! saved of a damaged one.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::iter;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use orebit_core::{ReplayError, ReplaySource, Salvage, Sequel, Stretch};
use orebit_runtime::{
    NEWEST_SEGMENT, OpenError, older_segments, open_newest_segment, open_source, segment_name,
};

use crate::ServerError;
use crate::disk::{Disk, SystemDisk, make_private_folder, private_file};
use crate::folder::{REGISTRY, SCRIPTS, SNAPSHOT};
use crate::soundness::{check_registry, check_segment_order, is_damaged_module, script_names};

/// What a copy of a data folder holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldCopy {
    /// Each unbroken run of ticks and the folder that has it, the latest first. The first is the
    /// copy itself, which a server can carry on.
    pub runs: Vec<(RangeInclusive<u64>, PathBuf)>,
    /// Each file that was damaged, and where in it.
    pub damage: Vec<(String, Vec<u64>)>,
    /// The modules that are not what their names say, and that only a sound copy can replace.
    pub damaged_modules: Vec<PathBuf>,
    /// The first tick that the folder had, if that can be told.
    pub first_known_tick: Option<u64>,
    /// The latest tick that the folder showed any sign of.
    pub last_known_tick: u64,
}

/// Copies a world to a new folder, checking every checksum. It fails if any is wrong.
pub fn back_up(folder: &Path, to: &Path) -> Result<WorldCopy, ServerError> {
    Copier::new(folder, to, false)?.run()
}

/// Copies all that can be saved of a world to a new folder. The copy's world is as late as it can be.
pub fn repair(folder: &Path, to: &Path) -> Result<WorldCopy, ServerError> {
    Copier::new(folder, to, true)?.run()
}

struct Copier<'a> {
    from: &'a Path,
    to: &'a Path,
    /// Where the copy is until it is whole.
    draft: tempfile::TempDir,
    accepts_damage: bool,
    /// Those that are still to be joined to an earlier file, the earliest last.
    sequels: Vec<Sequel>,
    copy: WorldCopy,
}

impl<'a> Copier<'a> {
    fn new(from: &'a Path, to: &'a Path, accepts_damage: bool) -> Result<Self, ServerError> {
        if !from.join(REGISTRY).exists() {
            return Err(ServerError::data(
                from,
                format!("it has no {REGISTRY}, so it is no world"),
            ));
        }
        if to.exists() && !fs::read_dir(to).is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(ServerError::data(
                to,
                "it is there already; give a new name or an empty folder",
            ));
        }
        let start = || {
            let parent = std::path::absolute(to)?.parent().map(PathBuf::from).unwrap_or_default();
            fs::create_dir_all(&parent)?;
            let draft =
                tempfile::Builder::new().prefix("orebit-").suffix(".part").tempdir_in(parent)?;
            #[cfg(unix)]
            fs::set_permissions(&draft, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
            make_private_folder(&draft.path().join(SCRIPTS)).map(|()| draft)
        };
        let draft = start().map_err(|error| unwritten(to, &error))?;
        Ok(Self {
            from,
            to,
            draft,
            accepts_damage,
            sequels: Vec::new(),
            copy: WorldCopy::default(),
        })
    }

    /// As after a crash, the snapshot must be no later than the log, and the registry no earlier.
    fn run(mut self) -> Result<WorldCopy, ServerError> {
        check_segment_order(self.from)?;
        self.copy_file(Path::new(SNAPSHOT))?;
        self.copy_scripts()?;
        let newest = open_newest_segment(self.from);
        self.copy_file(Path::new(REGISTRY))?;
        check_registry(self.draft.path(), self.from)?;
        self.copy_scripts()?;
        self.copy_log(newest)?;

        let Self { to, draft, mut copy, .. } = self;
        let keep = || {
            let mut folders =
                copy.runs.iter().map(|(_, folder)| &**folder).chain([Path::new(SCRIPTS)]);
            folders.try_for_each(|folder| SystemDisk.sync_folder(&draft.path().join(folder)))?;
            fs::remove_dir(to).ok();
            fs::rename(draft.path(), to)?;
            SystemDisk.sync_folder(draft.keep().parent().unwrap_or(to))
        };
        keep().map_err(|error| unwritten(to, &error))?;
        copy.runs.iter_mut().for_each(|(_, folder)| *folder = to.iter().chain(&*folder).collect());
        Ok(copy)
    }

    /// A damaged module is copied too, since its name says which one it was.
    fn copy_scripts(&mut self) -> Result<(), ServerError> {
        for name in script_names(self.from) {
            let copy = self.draft.path().join(&name);
            if copy.exists() {
                continue;
            }
            self.copy_file(&name)?;
            if is_damaged_module(&copy) {
                if !self.accepts_damage {
                    return Err(ServerError::data(&self.from.join(name), "it is damaged"));
                }
                self.copy.damaged_modules.push(name);
            }
        }
        Ok(())
    }

    /// Copies a file, unless it is not there.
    fn copy_file(&self, name: &Path) -> Result<(), ServerError> {
        let path = self.from.join(name);
        let mut file = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => file.map_err(|error| ServerError::Read(path, error))?,
        };
        let mut copy = || {
            let mut copy = private_file().create_new(true).open(self.draft.path().join(name))?;
            io::copy(&mut file, &mut copy)?;
            copy.sync_all()
        };
        copy().map_err(|error| unwritten(self.to, &error))
    }

    /// It goes from the newest segment back, since a running server drops the oldest.
    fn copy_log(
        &mut self,
        newest: Result<Arc<dyn ReplaySource>, OpenError>,
    ) -> Result<(), ServerError> {
        let older =
            older_segments(self.from).map_err(|it| ServerError::Read(self.from.into(), it))?;
        let Self { from, accepts_damage, .. } = *self;
        let open = |first_tick| open_source(&from.join(segment_name(first_tick)));
        let salvage = |source: Result<_, OpenError>| {
            let source = source?;
            let found = Salvage::of(Arc::clone(&source), None);
            if !accepts_damage || found.as_ref().is_ok_and(|it| it.damage.is_empty()) {
                return Ok(found?);
            }
            let older = older.iter().rev().map(|&first_tick| open(first_tick));
            let others = older.chain(iter::once_with(|| open_newest_segment(from))).flatten();
            let mut others = others.filter_map(|other| Salvage::of(other, None).ok());
            Ok(Salvage::of(source, others.find(|it| it.damage.is_empty()).as_ref())?)
        };
        self.copy_segment(NEWEST_SEGMENT, salvage(newest))?;
        for &first_tick in older.iter().rev() {
            // The newest may have become one of these since it was opened.
            if self.copy.runs.last().is_some_and(|(ticks, _)| first_tick >= *ticks.start()) {
                continue;
            }
            match open(first_tick) {
                Err(OpenError::Io(error)) if error.kind() == ErrorKind::NotFound => break,
                source => self.copy_segment(&segment_name(first_tick), salvage(source))?,
            }
        }
        if self.copy.runs.is_empty() {
            return Err(ServerError::data(self.from, "not one tick of its log can be saved"));
        }
        Ok(())
    }

    fn copy_segment(
        &mut self,
        name: &str,
        found: Result<Salvage, OpenError>,
    ) -> Result<(), ServerError> {
        let path = self.from.join(name);
        let (sequel, mut stretches, damage) = match found {
            Ok(found) => {
                self.copy.first_known_tick = found.first_tick.or(self.copy.first_known_tick);
                self.copy.last_known_tick = found.last_tick.max(self.copy.last_known_tick);
                (found.sequel, found.stretches, found.damage)
            }
            Err(OpenError::Replay(
                error @ (ReplayError::Newer(_) | ReplayError::Unreadable(_)),
            )) => {
                return Err(ServerError::Log(path, error));
            }
            Err(OpenError::Io(error)) if error.kind() != ErrorKind::NotFound => {
                return Err(ServerError::Read(path, error));
            }
            Err(_) => (None, Vec::new(), vec![0]),
        };
        let accepts_damage = self.accepts_damage;
        let refuse = |what| match accepts_damage {
            true => Ok(()),
            false => Err(ServerError::Log(path.clone(), ReplayError::Damaged(what))),
        };
        if let Some(offset) = damage.first() {
            refuse(format!("it cannot be read at byte {offset}"))?;
            self.copy.damage.push((name.into(), damage));
        }
        if let Some(last) = stretches.last_mut() {
            self.sequels.drain(..).rev().for_each(|sequel| drop(last.join(sequel)));
        }
        self.sequels.extend(sequel);
        for stretch in stretches.iter().rev() {
            let (first, last) = stretch.ticks().into_inner();
            let name = match self.copy.runs.last_mut() {
                Some((ticks, folder)) if *ticks.start() == last + 1 => {
                    *ticks = first..=*ticks.end();
                    folder.join(segment_name(first))
                }
                later => {
                    later
                        .as_ref()
                        .map_or(Ok(()), |_| refuse(format!("tick {} is missing", last + 1)))?;
                    let folder = later.map_or(PathBuf::new(), |_| format!("until-{last}").into());
                    self.copy.runs.push_mut((first..=last, folder)).1.join(NEWEST_SEGMENT)
                }
            };
            self.write(stretch, &name, &path).map_err(|error| unwritten(self.to, &error))?;
        }
        Ok(())
    }

    fn write(&self, stretch: &Stretch, name: &Path, original: &Path) -> io::Result<()> {
        let path = self.draft.path().join(name);
        make_private_folder(path.parent().unwrap_or(&path))?;
        let mut out = BufWriter::new(private_file().create_new(true).open(&path)?);
        stretch.write_to(&mut out).map_err(io::Error::other)?;
        out.flush()?;
        // A segment's age goes by it.
        if let Ok(written_at) = original.metadata().and_then(|file| file.modified()) {
            out.get_ref().set_modified(written_at)?;
        }
        out.get_ref().sync_all()
    }
}

fn unwritten(to: &Path, error: &io::Error) -> ServerError {
    ServerError::data(to, format!("cannot write the copy: {error}"))
}
