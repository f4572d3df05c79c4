//! Carries a match on from its replay alone, when its scripts' memories are lost.

use std::collections::BTreeMap;

use orebit_abi::Seat;

use super::error::{ReplayError, damaged};
use super::playback::Playback;
use super::reader::Replay;
use super::rerun::level_of;
use crate::game::{Match, MatchError};
use crate::log::ScriptRef;
use crate::script::{HostError, Natives, Script};

impl Match {
    /// The match at a replay's last tick, with every script started afresh. The next tick's log
    /// says so, and a re-run of the longer replay does the same.
    ///
    /// `find` gives a fresh script for each that is running. A bot for which it fails is unloaded.
    pub fn revive(
        replay: &Replay,
        natives: Natives,
        mut find: impl FnMut(Seat, &ScriptRef) -> Result<Box<dyn Script>, HostError>,
    ) -> Result<Self, ReplayError> {
        let playback = Playback::seek(replay, replay.last_tick())?;
        let scripts = (0..).map(Seat).zip(playback.tally().scripts.clone());
        let running = scripts.filter_map(|(seat, script)| Some((seat, script?)));
        let mut running: BTreeMap<_, _> =
            running.filter(|&(seat, _)| playback.world().is_present(seat)).collect();
        let level = running.remove(&Seat::LEVEL).ok_or_else(|| damaged("it names no level"))?;
        let mut pack = find(Seat::LEVEL, &level).map_err(MatchError::from)?;
        pack.use_meter(level.meter);
        let spec = level_of(&mut *pack, replay.header())?;
        let mut scripts = vec![(Seat::LEVEL, level, Some(pack))];
        for (seat, reference) in running {
            let script = find(seat, &reference).ok();
            scripts.push((seat, reference, script));
        }
        let game =
            Self::after_tick(replay.header().clone(), spec, playback.into_parts(), natives.into());
        Ok(game.restart_all(scripts)?)
    }
}
