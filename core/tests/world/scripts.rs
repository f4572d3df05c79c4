//! Scripts written straight against the core, and a match's replay as bytes.

use std::sync::{Arc, Mutex};

use orebit_core::abi::*;
use orebit_core::*;

use crate::stage::{ONE, TWO};

/// A script that is a closure, called with the entry and the tick being decided.
#[derive(Clone)]
struct Closure<F>(F);

impl<F: FnMut(Entry, u64, &mut Call) -> Result<(), Stop> + Send> Script for Closure<F> {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        let tick = Observation::parse(call.observation()).map_or(0, |seen| seen.header.tick);
        self.0(entry, tick, call)
    }

    fn reset(&mut self) {}
}

pub fn script(
    run: impl FnMut(Entry, u64, &mut Call) -> Result<(), Stop> + Send + 'static,
) -> Box<dyn Script> {
    Box::new(Closure(run))
}

pub fn spec() -> LevelSpec {
    LevelSpec::new("test", "", 0..=4)
}

/// What each sender submits on each tick, from tick 0.
pub type Tape = Vec<Vec<(Sender, Vec<Node>)>>;

/// On a tape: the level's `resolve`. It is no sender, so nothing else takes its commands.
pub const RESOLVE: Sender = Sender::Script(Seat::LEVEL);

/// What a script was shown on each call.
pub type Seen = Arc<Mutex<Vec<Vec<u8>>>>;

/// Plays one sender's part of a tape.
pub fn taped(rules: &Rules, tape: &Tape, sender: Sender, seen: Seen) -> Box<dyn Script> {
    let rules = rules.encode();
    let tape = tape.clone();
    script(move |entry, tick, call| {
        match entry {
            Entry::Levels => call.reply(&LevelSpec::encode_pack(vec![spec()])),
            Entry::Configure => call.reply(&rules),
            Entry::Prepare | Entry::Animate | Entry::Tick | Entry::Resolve => {
                let sender = if entry == Entry::Resolve { RESOLVE } else { sender };
                seen.lock().unwrap().push(call.observation_v2().into());
                for (_, nodes) in tape
                    .get(tick as usize)
                    .into_iter()
                    .flatten()
                    .filter(|(other, _)| *other == sender)
                {
                    call.submit(0, bytemuck::cast_slice(nodes));
                }
            }
            _ => {}
        }
        Ok(())
    })
}

/// A match in which the level and two seats play a tape. `seen` is of seat 1.
pub fn start_taped(rules: &Rules, seed: u64, tape: &Tape, seen: &Seen) -> Match {
    let players = [(ONE, seen.clone()), (TWO, Seen::default())]
        .map(|(sender, seen)| Entrant::new("bot", taped(rules, tape, sender, seen)));
    Match::start(
        Plan::new(&spec(), seed),
        taped(rules, tape, Sender::Level, Seen::default()),
        players.into(),
    )
    .unwrap()
}

/// Plays a match to its end, with `between` before each tick from 1. Gives the replay and each hash.
pub fn record(game: &mut Match, mut between: impl FnMut(&mut Match)) -> (Vec<u8>, Vec<u64>) {
    let mut writer = ReplayWriter::new(game.header(), 1, true);
    let mut hashes = Vec::new();
    loop {
        writer.record(game.log());
        hashes.push(game.world().hash());
        if game.is_over() {
            return (writer.finish(), hashes);
        }
        between(game);
        game.step().unwrap();
    }
}

pub fn replayed_hashes(bytes: &[u8]) -> Result<Vec<u64>, ReplayError> {
    let mut playback = Playback::new(&Replay::open(bytes.into())?)?;
    let mut hashes = Vec::new();
    while playback.step()? {
        hashes.push(playback.world().hash());
    }
    Ok(hashes)
}

pub fn rerun(
    bytes: &[u8],
    mut find: impl FnMut(Seat) -> Box<dyn Script>,
) -> Result<Summary, ReplayError> {
    let mut rerun = Rerun::new(&Replay::open(bytes.into())?, |seat, _| Ok(find(seat)))?;
    while rerun.step(&mut ())? {}
    Ok(rerun.game().summary())
}
