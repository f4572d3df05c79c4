//! `orebit repair`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use orebit_core::Salvage;
use orebit_runtime::{OutputFile, OutputKind, data_folder_of, open_replay, open_source};
use serde_json::json;

use crate::replay_file::InFile;
use crate::{Status, output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay, or a server's data folder; it is left as it is
    file: PathBuf,
    /// Where to write what can be saved [default: beside it, with `.repaired` in the name]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Repair {
    /// Each damaged file, and where in it.
    damage: Vec<(PathBuf, Vec<u64>)>,
    first_known_tick: Option<u64>,
    last_known_tick: u64,
    /// In order of their ticks.
    saved: Vec<(RangeInclusive<u64>, PathBuf)>,
}

pub fn run(Arguments { file, out, json }: &Arguments) -> anyhow::Result<Status> {
    // A `world.orb` that has been copied by itself is a replay like any other.
    let folder = data_folder_of(file).filter(|it| file.is_dir() || it.join("seats.json").exists());
    let is_sound = match folder {
        Some(folder) => orebit_server::check_folder(folder).is_ok(),
        None => open_replay(file).is_ok_and(|it| it.check_whole().and(it.check_all()).is_ok()),
    };
    let repair = match folder {
        _ if is_sound => Repair::default(),
        Some(folder) => repair_folder(folder, out.as_deref())?,
        None => repair_file(file, out.as_deref())?,
    };
    if *json {
        output::json(&repair.to_json())?;
    } else if is_sound {
        output::result(format_args!(
            "{} passes every checksum, so there is nothing to repair. `orebit verify` checks its hashes.",
            output::path(file)
        ))?;
    } else {
        output::result(repair.describe())?;
    }
    if let (Some(_), Some((ticks, copy))) = (folder, repair.saved.last()) {
        let (tick, copy) = (ticks.end(), output::path(copy));
        output::note(format_args!(
            "`orebit serve --data {copy}` carries the world on from tick {tick}."
        ));
    } else if repair.saved.iter().any(|(ticks, _)| *ticks.start() > 0) {
        output::note(
            "A replay that starts after tick 0 verifies and plays, but its scripts cannot be run again.",
        );
    }
    Ok(Status::Done)
}

fn repair_folder(folder: &Path, out: Option<&Path>) -> anyhow::Result<Repair> {
    // A name such as `.` says nothing of what is beside it.
    let named = match folder.file_name() {
        Some(_) => folder.components().collect(),
        None => folder.join(".").canonicalize().in_file(folder)?,
    };
    let beside = named.with_added_extension("repaired");
    let copy = orebit_server::repair(folder, out.unwrap_or(&beside))?;
    for name in &copy.damaged_modules {
        let path = output::path(&folder.join(name)).to_string();
        output::warning(format_args!(
            "{path} is damaged, and cannot be mended: put the module in the copy from a backup, or \
             if it is a bot's, have its player upload it again"
        ));
    }
    let damage = copy.damage.into_iter().rev().map(|(name, offsets)| (folder.join(name), offsets));
    Ok(Repair {
        first_known_tick: copy.first_known_tick,
        last_known_tick: copy.last_known_tick,
        damage: damage.collect(),
        saved: copy.runs.into_iter().rev().collect(),
    })
}

fn repair_file(file: &Path, out: Option<&Path>) -> anyhow::Result<Repair> {
    let found = Salvage::of(open_source(file).in_file(file)?, None);
    let found = found.map_err(|error| format!("{error}, so nothing can be saved")).in_file(file)?;
    ensure!(!found.stretches.is_empty(), "{}: not one tick can be saved", file.display());
    let first = out.map_or_else(|| file.with_extension("repaired.orb"), PathBuf::from);
    let mut written = Vec::new();
    for stretch in &found.stretches {
        let path = match written.len() {
            0 => first.clone(),
            _ => first.with_extension(format!("{}.orb", stretch.ticks().start())),
        };
        let mut copy = OutputFile::create_new(&path, OutputKind::Replay)?;
        stretch.write_to(&mut copy)?;
        written.push((stretch.ticks(), copy));
    }
    let saved = written.into_iter().map(|(ticks, copy)| Ok((ticks, copy.keep()?)));
    let damage = (!found.damage.is_empty()).then(|| (file.into(), found.damage));
    Ok(Repair {
        damage: damage.into_iter().collect(),
        first_known_tick: found.first_tick,
        last_known_tick: found.last_tick,
        saved: saved.collect::<anyhow::Result<_>>()?,
    })
}

impl Repair {
    /// The ticks that are known to have been there, and are not saved.
    fn lost(&self) -> impl Iterator<Item = RangeInclusive<u64>> {
        let (first, last) = (self.first_known_tick.unwrap_or(u64::MAX), self.last_known_tick);
        let starts = [first].into_iter().chain(self.saved.iter().map(|(ticks, _)| ticks.end() + 1));
        let ends =
            self.saved.iter().map(|(ticks, _)| ticks.start().checked_sub(1)).chain([Some(last)]);
        starts.zip(ends).filter_map(|(start, end)| Some(start..=end?)).filter(|gap| !gap.is_empty())
    }

    fn to_json(&self) -> serde_json::Value {
        let damage = self
            .damage
            .iter()
            .map(|(file, at)| json!({"file": file.to_string_lossy(), "offsets": at}));
        let saved = self.saved.iter().map(|(ticks, path)| {
            json!({"from": ticks.start(), "to": ticks.end(), "path": path.to_string_lossy()})
        });
        let lost = self.lost().map(|ticks| json!({"from": ticks.start(), "to": ticks.end()}));
        json!({"damage": Vec::from_iter(damage), "saved": Vec::from_iter(saved), "lost": Vec::from_iter(lost)})
    }

    fn describe(&self) -> String {
        let damage = self.damage.iter().map(|(file, offsets)| {
            let more = match offsets.len() {
                1 => String::new(),
                all => format!(", and in {} more place(s)", all - 1),
            };
            format!("{} is damaged at byte {}{more}", output::path(file), offsets[0])
        });
        let saved = self.saved.iter().map(|(ticks, path)| {
            format!("Ticks {} to {} saved to {}", ticks.start(), ticks.end(), output::path(path))
        });
        let lost = self.lost().map(|it| format!("Ticks {} to {} are lost", it.start(), it.end()));
        Vec::from_iter(damage.chain(saved).chain(lost)).join("\n")
    }
}
