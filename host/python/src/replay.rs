//! A replay, with a place in it.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Context;
use orebit_analysis::Statistics;
use orebit_core::{Playback, Replay, Summary};
use orebit_runtime::{OutputFile, OutputKind, open_replay};
use orebit_viewer::Export;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::{Value, json};

use crate::errors::raised;
use crate::frame::frame_of;
use crate::game::repeat;

/// A result, as `matches.py` reads it.
pub fn result_of(summary: &Summary) -> String {
    let players = summary.players.iter().zip(1..).map(|(player, seat)| {
        let fault =
            player.faults.first().map(|it| format!("tick {}: {}", it.tick, it.fault.message));
        json!({
            "seat": seat, "name": player.name, "score": player.score, "rank": player.rank,
            "fleet": player.fleet, "fuel": player.fuel, "late_calls": player.late_calls,
            "faults": player.fault_count, "first_fault": fault,
        })
    });
    let result = json!({
        "level": summary.level, "seed": summary.seed, "ticks": summary.ticks,
        "hash": format!("{:016x}", summary.hash), "players": Value::from_iter(players),
        "verdict": summary.outcome.as_ref().map(|outcome| outcome.verdict.name()),
        "winner": summary.outcome.as_ref().and_then(|outcome| Some(outcome.winner?.0)),
    });
    result.to_string()
}

#[pyclass]
pub struct Recording {
    replay: Replay,
    /// At the latest tick that was asked for. It is locked only to be `Sync`.
    playback: Mutex<Option<Playback>>,
}

impl Recording {
    pub fn of(file: Vec<u8>) -> anyhow::Result<Self> {
        Ok(Self { replay: Replay::open(file)?, playback: Mutex::default() })
    }
}

#[pymethods]
impl Recording {
    #[new]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let replay = py.detach(|| open_replay(&path));
        let replay = replay.with_context(|| path.display().to_string()).map_err(raised)?;
        Ok(Self { replay, playback: Mutex::default() })
    }

    #[staticmethod]
    fn from_bytes(file: &[u8]) -> PyResult<Self> {
        Self::of(file.to_vec()).map_err(raised)
    }

    /// What `save` would write.
    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let mut file = Vec::new();
        py.detach(|| self.replay.write_to(&mut file, true)).map_err(raised)?;
        Ok(file)
    }

    /// Its level, its seed, and its first and last ticks.
    fn about(&self) -> (&str, u64, u64, u64) {
        let (replay, header) = (&self.replay, self.replay.header());
        (&header.level, header.seed, replay.first_tick(), replay.last_tick())
    }

    fn frame<'py>(
        &mut self,
        py: Python<'py>,
        tick: u64,
        with_tiles: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let start = *self.replay.ticks_of_part_with(tick).start();
        let old = std::mem::take(&mut self.playback).into_inner().ok().flatten();
        let old = old.filter(|it| (start.saturating_sub(1)..=tick).contains(&it.world().tick()));
        let playback = old.map_or_else(|| Playback::seek(&self.replay, start), Ok);
        let mut playback = playback.map_err(raised)?;
        repeat(py, || Ok(playback.world().tick() < tick && playback.step()?))?;
        let frame = frame_of(py, playback.world(), with_tiles);
        self.playback = Some(playback).into();
        frame
    }

    /// What `orebit stats --json` prints.
    fn statistics(&self, py: Python<'_>) -> PyResult<String> {
        let mut statistics = Statistics::new(&self.replay).map_err(raised)?;
        let mut playback =
            Playback::seek(&self.replay, self.replay.first_tick()).map_err(raised)?;
        repeat(py, || {
            statistics.count(&playback);
            Ok(playback.step()?)
        })?;
        Ok(statistics.to_json(&playback.summary()).to_string())
    }

    fn page(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| Export::new(&self.replay).finish()).map_err(raised)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let save = || {
            let mut file = OutputFile::create(&path, OutputKind::Replay)?;
            self.replay.write_to(&mut file, true)?;
            anyhow::Ok(file.keep()?)
        };
        py.detach(save).map(drop).map_err(raised)
    }
}
