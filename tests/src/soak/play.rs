//! Plays a seed's match, and keeps all that it is to be checked against.

use fastrand::Rng;
use orebit_core::{Replay, ReplayWriter, Summary};
use orebit_runtime::METER_VERSION;

use super::Cast;
use super::checks::Outcome;

pub struct Played {
    pub replay: Replay,
    /// The state's hash after each tick, from tick 0.
    pub hashes: Vec<u64>,
    pub summary: Summary,
    /// The whole match at a random tick, scripts' memories included.
    pub snapshot: Vec<u8>,
    /// The ticks after another random one, in a file that starts with a keyframe.
    pub sequel: Replay,
}

pub fn play(cast: &Cast, rng: &mut Rng) -> Outcome<Played> {
    let mut game = cast.draw_match(rng)?;
    let mut writer = ReplayWriter::new(game.header(), METER_VERSION, false);
    writer.record_match(&game)?;
    let mut hashes = vec![game.world().hash()];
    let (mut snapshot, mut sequel) = (Vec::new(), None);
    // A level may end a match early, so tick 0 stands until a later tick is reached.
    let [saved_tick, keyframe_tick] = [(); 2].map(|()| rng.u64(..game.world().rules().ticks));
    while !game.is_over() {
        let tick = game.world().tick();
        if tick == 0 || tick == saved_tick {
            snapshot = game.snapshot()?;
        }
        if tick == 0 || tick == keyframe_tick {
            sequel = Some(ReplayWriter::following("", &game, METER_VERSION, false));
        }
        cast.meddle(&mut game, rng)?;
        game.step()?;
        [&mut writer].into_iter().chain(&mut sequel).try_for_each(|it| it.record_match(&game))?;
        hashes.push(game.world().hash());
    }
    if game.world().hash() != game.world().hash_from_scratch() {
        return Err("the running hash is not that of the whole state".into());
    }
    Ok(Played {
        replay: Replay::open(writer.finish())?,
        hashes,
        summary: game.summary(),
        snapshot,
        sequel: Replay::open(sequel.ok_or("the match was over at tick 0")?.finish())?,
    })
}
