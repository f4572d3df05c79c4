//! Many episodes, stepped together on a pool of threads, into arrays that Python lends.

use std::sync::Mutex;

use anyhow::{Context, ensure};
use numpy::{Element, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use orebit_policy::{Action, CHANNELS, Shape, global_names, robot_names};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::episode::{EVENTS, Episode, Outputs, STATUS, Setting, VERDICTS};
use crate::errors::raised;
use crate::frame::frame_of;
use crate::game::{Game, bot};
use crate::replay::{Recording, result_of};
use crate::workers::Workers;

/// The most tiles that all agents together may remember. Each takes about 40 bytes.
const MAX_TILES: u64 = 1 << 27;

/// The arrays of one step. The first two axes of each are the episode and the agent.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Arrays<'py> {
    map: PyReadwriteArrayDyn<'py, u8>,
    windows: PyReadwriteArrayDyn<'py, u8>,
    robots: PyReadwriteArrayDyn<'py, f32>,
    globals: PyReadwriteArrayDyn<'py, f32>,
    mask: PyReadwriteArrayDyn<'py, bool>,
    events: PyReadwriteArrayDyn<'py, i32>,
    status: PyReadwriteArrayDyn<'py, i64>,
}

/// Hands out an array in so many even parts, which may be empty.
fn parts<'a, T: Element>(
    array: &'a mut PyReadwriteArrayDyn<'_, T>,
    count: usize,
) -> PyResult<impl FnMut() -> &'a mut [T]> {
    let mut rest = array.as_slice_mut()?;
    let len = rest.len() / count;
    Ok(move || rest.split_off_mut(..len).unwrap_or_default())
}

impl Arrays<'_> {
    fn split(&mut self, agents: usize) -> PyResult<Vec<Outputs<'_>>> {
        let (mut map, mut windows) =
            (parts(&mut self.map, agents)?, parts(&mut self.windows, agents)?);
        let (mut robots, mut globals) =
            (parts(&mut self.robots, agents)?, parts(&mut self.globals, agents)?);
        let (mut mask, mut events) =
            (parts(&mut self.mask, agents)?, parts(&mut self.events, agents)?);
        let mut status = parts(&mut self.status, agents)?;
        let outputs = |_| Outputs {
            map: map(),
            windows: windows(),
            robots: robots(),
            globals: globals(),
            mask: mask(),
            events: events(),
            status: status(),
        };
        Ok((0..agents).map(outputs).collect())
    }
}

/// One environment. The lock is never waited for: it is only that Python's objects must be `Sync`.
#[derive(Default)]
struct Lane {
    episode: Mutex<Option<Episode>>,
    /// The seed of its next episode, unless one is given.
    next_seed: u64,
}

impl Lane {
    fn episode(&mut self) -> anyhow::Result<&mut Episode> {
        self.episode.get_mut().ok().and_then(Option::as_mut).context("no episode has started")
    }

    fn reset(
        &mut self,
        setting: &Setting,
        seed: u64,
        outputs: &mut [Outputs<'_>],
    ) -> anyhow::Result<()> {
        // The old one goes first, so that the two are never in memory together.
        self.episode = Mutex::default();
        self.episode = Some(Episode::start(setting, seed)?).into();
        self.next_seed = seed_after(seed);
        self.episode().map(|episode| episode.show(setting, outputs))
    }
}

/// A step of a generator whose period is all 64-bit numbers, so that neighbouring seeds part at once.
fn seed_after(seed: u64) -> u64 {
    seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f)
}

#[pyclass]
pub struct Batch {
    pub setting: Setting,
    lanes: Vec<Lane>,
    workers: Workers,
}

impl Batch {
    /// Does a job for every lane, and gives the error of the first that fails.
    fn each(
        &mut self,
        py: Python<'_>,
        mut arrays: Arrays<'_>,
        job: impl Fn(usize, &mut Lane, &Setting, &mut [Outputs<'_>]) -> anyhow::Result<()> + Sync,
    ) -> PyResult<()> {
        let Self { setting, lanes, workers } = self;
        let agents = setting.agent_count();
        let mut outputs = arrays.split(lanes.len() * agents)?;
        let work = lanes.iter_mut().zip(outputs.chunks_mut(agents));
        let done = py.detach(|| {
            workers.each(work, |index, (lane, outputs)| job(index, lane, setting, outputs))
        });
        done.map_err(raised)
    }

    fn episode(&mut self, index: usize) -> anyhow::Result<&mut Episode> {
        self.lanes.get_mut(index).context("there is no such environment")?.episode()
    }
}

#[pymethods]
impl Batch {
    /// `seating` has each seat's bot, or `None` for an agent, and whether the seed moves the agent.
    /// `shape` is the slots and the radius.
    #[new]
    fn new(
        py: Python<'_>,
        game: &Game,
        seating: (Vec<Option<String>>, bool),
        shape: (usize, usize),
        count: usize,
        threads: usize,
        is_recorded: bool,
    ) -> PyResult<Self> {
        let (seats, takes_turns) = seating;
        let make = || {
            let seats = seats.iter().map(|text| text.as_deref().map(bot).transpose());
            let seats = seats.collect::<anyhow::Result<Vec<_>>>()?;
            let rules = game.start(0, Setting::entrants(&seats))?.world().rules().clone();
            let (actions, shape) = (Action::all(&rules), Shape { slots: shape.0, radius: shape.1 });
            let setting = Setting {
                game: game.clone(),
                seats,
                takes_turns,
                shape,
                is_recorded,
                rules,
                actions,
            };
            let area = u64::from(setting.rules.width) * u64::from(setting.rules.height);
            let tiles = area * (count * setting.agent_count()) as u64;
            ensure!(
                tiles <= MAX_TILES,
                "all agents' maps would have {tiles} tiles, and the limit is {MAX_TILES}"
            );
            let workers = Workers::new(threads, count)?;
            Ok(Self { setting, lanes: (0..count).map(|_| Lane::default()).collect(), workers })
        };
        py.detach(make).map_err(raised)
    }

    /// The map's size, and the names along each axis.
    fn layout<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Setting { rules, actions, .. } = &self.setting;
        let layout = PyDict::new(py);
        layout.set_item("size", (rules.height, rules.width))?;
        layout.set_item("channels", CHANNELS)?;
        layout.set_item("robots", robot_names(rules))?;
        layout.set_item("globals", global_names(rules))?;
        layout
            .set_item("actions", Vec::from_iter(actions.iter().map(|action| action.name(rules))))?;
        layout.set_item("events", EVENTS)?;
        layout.set_item("status", STATUS)?;
        layout.set_item("verdicts", VERDICTS)?;
        Ok(layout)
    }

    /// Starts each wanted episode on its seed, or with none on its next.
    fn reset(
        &mut self,
        py: Python<'_>,
        seeds: Vec<Option<u64>>,
        wanted: Vec<bool>,
        arrays: Arrays<'_>,
    ) -> PyResult<()> {
        self.each(py, arrays, |index, lane, setting, outputs| match wanted[index] {
            true => lane.reset(setting, seeds[index].unwrap_or(lane.next_seed), outputs),
            false => lane.episode().map(|episode| episode.show(setting, outputs)),
        })
    }

    /// Plays a tick of each episode, or starts the next if it is over. The choices have been checked.
    fn step(
        &mut self,
        py: Python<'_>,
        choices: PyReadonlyArrayDyn<'_, i64>,
        arrays: Arrays<'_>,
    ) -> PyResult<()> {
        let choices = choices.as_slice()?;
        let each = choices.len() / self.lanes.len();
        self.each(py, arrays, |index, lane, setting, outputs| match lane.episode()? {
            episode if episode.game().is_over() => lane.reset(setting, lane.next_seed, outputs),
            episode => episode.step(setting, &choices[index * each..][..each], outputs),
        })
    }

    /// The result so far of the first episode in whose latest tick a bot faulted.
    fn result_with_fault(&mut self) -> Option<String> {
        let mut games = self.lanes.iter_mut().filter_map(|lane| Some(lane.episode().ok()?.game()));
        let game = games.find(|game| game.log().all_faults().next().is_some())?;
        Some(result_of(&game.summary()))
    }

    fn frame<'py>(&mut self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyDict>> {
        frame_of(py, self.episode(index).map_err(raised)?.game().world(), true)
    }

    fn recording(&mut self, index: usize) -> PyResult<Recording> {
        let file = self.episode(index).and_then(Episode::file).context("there is no replay");
        file.and_then(Recording::of).map_err(raised)
    }
}
