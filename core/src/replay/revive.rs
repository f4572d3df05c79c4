//! Carries a match on from its replay alone, when its scripts' memories are lost.

use orebit_abi::Seat;

use super::error::{ReplayError, damaged};
use super::playback::Playback;
use super::reader::Replay;
use super::rerun::level_of;
use super::script_index::ScriptIndex;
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
        let mut playback = Playback::new(replay)?;
        let mut index = ScriptIndex::default();
        while playback.step()? {
            let log = playback.log();
            log.records.iter().for_each(|record| index.follow(log.tick, record, |_, _| false));
        }
        let mut running = index.running;
        running.retain(|&seat, _| playback.world().is_present(seat));
        let level = running.remove(&Seat::LEVEL).ok_or_else(|| damaged("it names no level"))?;
        let mut pack = find(Seat::LEVEL, &level).map_err(MatchError::from)?;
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
