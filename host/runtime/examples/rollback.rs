//! Rollback, as a networked game needs it. A linked match of `flags` runs in ggrs's
//! `SyncTestSession`, which goes back several ticks on every frame and checks that the same inputs
//! give the same states. The recording follows, and ends as the replay of one plain match.
//!
//! `cargo run -p orebit-runtime --example rollback`

use std::error::Error;

use ggrs::{GgrsRequest, PredictRepeatLast, SessionBuilder};
use orebit_bot_captain::Captain;
use orebit_bot_sprinter::Sprinter;
use orebit_runtime::Recorder;
use orebit_runtime::core::abi::{Dir, Node, Queue, Seat};
use orebit_runtime::core::{Entrant, Match, Plan, Script, Sender, list_levels};
use orebit_sdk::link_bot;

/// The seat that a person plays.
const PERSON: Seat = Seat(1);

struct Session;

impl ggrs::Config for Session {
    /// The code of the direction that the person holds, or 0.
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    /// A snapshot of the match.
    type State = Vec<u8>;
    type Address = ();
}

/// Starts `flags` with a person in seat 1, `rival` in seat 2, and two more bots.
pub fn start(rival: Box<dyn Script>) -> Result<Match, Box<dyn Error>> {
    let levels = list_levels(&mut *orebit_levels::link())?;
    let flags = levels.iter().find(|level| level.name == "flags").ok_or("no such level")?;
    let players = vec![
        Entrant::unscripted("you"),
        Entrant::new("rival", rival),
        Entrant::new("captain", link_bot::<Captain>()),
        Entrant::new("sprinter", link_bot::<Sprinter>()),
    ];
    let plan = Plan::new(flags, 7).set("captures", "100")?;
    Ok(Match::start(plan, orebit_levels::link(), players)?)
}

/// Stands in for a gamepad.
pub fn input_on(frame: u32) -> u8 {
    (frame / 7 % 5) as u8
}

/// Plays one tick, in which the person's first runner steps as the input says.
pub fn advance(game: &mut Match, input: u8) -> Result<(), Box<dyn Error>> {
    let runner = game.world().owned_by(PERSON).next().map(|runner| runner.id);
    if let Some((runner, dir)) = runner.zip(Dir::from_code(input)) {
        game.submit(Sender::Console(PERSON), Queue::Tick, &[Node::go(runner, dir)])?;
    }
    Ok(game.step()?)
}

/// Plays so many frames with rollback, and gives the replay.
pub fn play(mut game: Match, frames: u32) -> Result<Vec<u8>, Box<dyn Error>> {
    let builder = SessionBuilder::<Session>::new().with_num_players(1)?;
    let mut session = builder.with_check_distance(5).start_synctest_session()?;
    let mut recorder = Recorder::start(&game, Vec::new(), true)?;
    for frame in 0..frames {
        session.add_local_input(0, input_on(frame))?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(game.snapshot()?), Some(game.world().hash().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    game.rewind(&cell.load().ok_or("the frame was not saved")?)?;
                }
                GgrsRequest::AdvanceFrame { .. } if game.is_over() => {}
                GgrsRequest::AdvanceFrame { inputs } => {
                    advance(&mut game, inputs[0].0)?;
                    recorder.record(&game)?;
                }
            }
        }
    }
    Ok(recorder.finish()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let replay = play(start(link_bot::<Captain>())?, 700)?;
    println!("700 frames stayed in sync, and their replay takes {} bytes", replay.len());
    Ok(())
}
