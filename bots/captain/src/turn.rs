//! How a runner does its job for one tick.

use orebit_bot_pitch::Pitch;
use orebit_sdk::prelude::*;

use crate::jobs::Job;

/// How far a runner can go and still tag, in one tick.
const TAG_REACH: u32 = 3;
/// The extra points that a path pays for a tile within a guard's reach.
const DANGER: u32 = 8;

pub struct Turn<'a> {
    game: &'a Game,
    pitch: &'a Pitch,
    /// The rivals in sight that will be able to act on the next tick, unless they are struck now.
    awake: Vec<Entity>,
    /// The runners that have had their stun in this tick.
    shooters: Vec<EntityId>,
}

impl<'a> Turn<'a> {
    pub fn new(game: &'a Game, pitch: &'a Pitch) -> Self {
        let is_awake = |rival: &Entity| game.status_ticks(rival.id, pitch.stunned) <= 1;
        let awake: Vec<Entity> = game.enemies().filter(is_awake).collect();
        let is_guard = |rival: &&Entity| {
            !pitch.is_own_half(game, rival.at) && !game.has_status(rival.id, pitch.carrying)
        };
        for guard in awake.iter().filter(is_guard) {
            game.avoid(guard.at, TAG_REACH, DANGER);
        }
        Self { game, pitch, awake, shooters: Vec::new() }
    }

    pub fn play(&mut self, runner: &Robot, job: Job) {
        self.tag(runner);
        self.stun(runner);
        let goal = match job {
            Job::Carry | Job::Keep => beside(self.pitch.home),
            Job::Chase(at) => beside(at),
            Job::Raid => beside(self.pitch.rival_flag(self.game)),
        };
        runner.head_for(goal).ok();
        draw::path(&runner.route(), 0xffffff);
        self.tag(runner);
        self.stun(runner);
    }

    /// Tags an intruder next to the runner.
    fn tag(&mut self, runner: &Robot) {
        let mut intruders =
            self.game.enemies().filter(|it| self.pitch.is_own_half(self.game, it.at));
        let tagged = intruders.find(|rival| runner.act(self.pitch.tag, rival.id, 0).is_ok());
        self.awake.retain(|rival| Some(*rival) != tagged);
    }

    /// Stuns a rival in range: the flag's thief, or else the one with most others beside it.
    fn stun(&mut self, runner: &Robot) {
        let Self { game, pitch, awake, shooters } = self;
        if !runner.can_use(pitch.stun) || shooters.contains(&runner.id()) {
            return;
        }
        let crowd = |at: IVec2| awake.iter().filter(|other| other.at.steps_to(at) <= 1).count();
        let mut targets = awake.clone();
        targets.sort_by_key(|rival| {
            let is_thief = game.has_status(rival.id, pitch.carrying);
            (!is_thief, usize::MAX - crowd(rival.at), rival.at.steps_to(runner.at()))
        });
        if let Some(hit) = targets.iter().find(|rival| runner.act(pitch.stun, rival.id, 0).is_ok())
        {
            shooters.push(runner.id());
            awake.retain(|rival| rival.at.steps_to(hit.at) > 1);
        }
    }
}
