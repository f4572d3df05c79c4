//! Capture the flag, for two teams.
//!
//! All that changes is kept in the world, as statuses and values, so the level has nothing to
//! resume or to save.

mod pitch;
mod rules;

use orebit_sdk::Place;
use orebit_sdk::glam::IVec2;
use orebit_sdk::level::{
    Act, Ending, Entity, EntityId, Level, RefusalId, Rules, Seat, Setting, Settings, Spec, Verdict,
    World,
};
use pitch::Pitch;
use rules::{
    ALREADY_TAGGED, AT_A_WALL, CARRYING, GHOST, GOAL, NOT_A_RIVAL, NOT_YOUR_HALF, ONE_SHOT,
    RELOAD_TICKS, RELOADING, RETURN_TICKS, RETURNING, RUNNER, STAND, STUN_TICKS, STUNNED, TAG,
    TAGS, TEAMS, WALL,
};

const CAPTURES: Setting<u32> = Setting::integer("captures", "The captures that win.", 3, 1..=1000);

const BRIEFING: &str = "Seats 1 and 3 play against 2 and 4. End a tick on or beside the other \
    team's flag to take it, and carry it to your own stand. A runner has 3 points a tick, and a \
    carrier 2. `tag` a rival next to you on your own half: it is out for 12 ticks, and a flag that \
    it has goes home. `stun` a tile or a rival up to 5 steps away: rivals on or beside that tile \
    lose 4 ticks, and you reload for 10. Walls block sight and stuns.";

#[derive(Default)]
pub struct Flags {
    pitch: Pitch,
}

/// A player's place in [`TEAMS`].
fn team_of(seat: Seat) -> usize {
    usize::from(!TEAMS[0].seats.contains(&seat.0))
}

/// Those of a team's seats that the match has.
fn seats_of(world: &World, team: usize) -> impl Iterator<Item = Seat> + Clone + use<> {
    let players = world.settings.players();
    TEAMS[team].seats.into_iter().filter(move |&seat| seat <= players).map(Seat)
}

fn members(world: &World, team: usize) -> impl Iterator<Item = Entity> {
    seats_of(world, team).flat_map(|seat| world.entities.owned_by(seat))
}

fn is_rival_runner(entity: &Entity, of: Seat) -> bool {
    entity.kind == RUNNER && entity.owner != Seat::LEVEL && team_of(entity.owner) != team_of(of)
}

impl Level for Flags {
    fn spec() -> Spec<Self> {
        Spec::new("flags", "Capture the flag, with seats 1 and 3 against 2 and 4.")
            .players(2..=4)
            .setting(CAPTURES)
            .takes_map()
            .demo_bots(&["captain", "sprinter", "captain", "sprinter"])
    }

    fn configure(&mut self, settings: &Settings) -> Result<Rules, String> {
        self.pitch = Pitch::new(settings.map(), settings.players())?;
        Ok(rules::rules(self.pitch.size(), settings.players()))
    }

    fn prepare(&mut self, world: &World) {
        self.pitch.lay(&world.grid);
        for (team, camp) in self.pitch.camps.iter().enumerate() {
            for (&at, seat) in camp.starts.iter().zip(seats_of(world, team).cycle()) {
                world.entities.spawn(RUNNER, at).owner(seat);
            }
            world.entities.spawn(STAND, camp.stand).owner(Seat(TEAMS[team].seats[0]));
            world.entities.spawn(TEAMS[team].flag, camp.stand);
            publish_flag(world, team, camp.stand);
        }
        world.values.set(GOAL, world.settings.get(CAPTURES).into());
        world.environment.brief(BRIEFING);
    }

    /// Brings back each ghost that has served its time, at a start that is free.
    fn animate(&mut self, world: &World) {
        let mut taken = Vec::new();
        for (team, camp) in self.pitch.camps.iter().enumerate() {
            let ghosts = members(world, team).filter(|it| it.kind == GHOST);
            for ghost in ghosts.filter(|it| !world.entities.has_status(it.id, RETURNING)) {
                let is_free =
                    |at: &&IVec2| world.entities.at(**at).is_none() && !taken.contains(*at);
                let free = camp.starts.iter().filter(is_free);
                if let Some(&at) = free.min_by_key(|at| at.steps_to(ghost.at)) {
                    taken.push(at);
                    world.attempt(|| {
                        world.entities.teleport(ghost.id, at);
                        world.entities.set_kind(ghost.id, RUNNER);
                    });
                }
            }
        }
    }

    fn resolve(&mut self, world: &World) {
        let mut tagged = Vec::new();
        let mut shooters = Vec::new();
        for act in world.acts() {
            let answered = match act.verb {
                TAG => self.tag(world, &act, &mut tagged),
                _ => stun(world, &act, &mut shooters),
            };
            if let Err(reason) = answered {
                world.refuse(&act, reason);
            }
        }
        let scores = [0, 1].map(|team| {
            let has_captured = self.follow_flag(world, 1 - team, &tagged);
            score(world, team) + i64::from(has_captured)
        });
        if scores.iter().any(|&score| score >= world.values.get(GOAL)) {
            conclude(world, scores, "");
        }
    }

    fn finish(&mut self, world: &World) {
        let scores = [0, 1].map(|team| score(world, team));
        match world.environment.ending() {
            Ending::TimeUp => conclude(world, scores, "Time ran out. "),
            Ending::Quit => world.environment.end(Verdict::Finished, None, "The game was stopped."),
            _ => {}
        }
    }

    fn save(&self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }
}

impl Flags {
    fn tag(&self, world: &World, act: &Act, tagged: &mut Vec<EntityId>) -> Result<(), RefusalId> {
        let target = act.target.and_then(|id| world.entities.get(id));
        let rival = target.filter(|it| is_rival_runner(it, act.owner)).ok_or(NOT_A_RIVAL)?;
        if self.pitch.half_of(act.place) != Some(team_of(act.owner)) {
            return Err(NOT_YOUR_HALF);
        }
        if tagged.contains(&rival.id) {
            return Err(ALREADY_TAGGED);
        }
        tagged.push(rival.id);
        world.entities.hurt(rival.id, rival.health, act.actor);
        world.values.add(act.owner, TAGS, 1);
        // It comes back on the side of the pitch where it fell, which is the same for both teams.
        let starts = self.pitch.camps[team_of(rival.owner)].starts.iter();
        let start = starts.min_by_key(|at| at.steps_to(rival.at)).unwrap_or(&rival.at);
        world.entities.spawn(GHOST, *start).owner(rival.owner).with_status(RETURNING, RETURN_TICKS);
        Ok(())
    }

    /// Has a team's flag taken, carried, dropped or captured. Says whether it was captured.
    fn follow_flag(&self, world: &World, team: usize, tagged: &[EntityId]) -> bool {
        let home = self.pitch.camps[team].stand;
        let is_free = |it: &Entity| it.kind == RUNNER && !tagged.contains(&it.id);
        let held_by = EntityId(world.values.get(TEAMS[team].thief).cast_unsigned());
        let thief = if held_by == EntityId::NONE {
            let near =
                members(world, 1 - team).filter(|it| is_free(it) && it.at.steps_to(home) <= 1);
            let Some(thief) = near.min_by_key(|it| it.at.steps_to(home)) else { return false };
            world.entities.give_status_for_good(thief.id, CARRYING);
            Some(thief)
        } else {
            world.entities.get(held_by).filter(is_free)
        };
        let goal = self.pitch.camps[1 - team].stand;
        let captor = thief.filter(|thief| thief.at.steps_to(goal) <= 1);
        if let Some(captor) = captor {
            world.entities.remove_status(captor.id, CARRYING);
            world.players.add_score(captor.owner, 1);
            world.environment.effect("capture", goal);
        }
        let carrier = thief.filter(|_| captor.is_none());
        let id = carrier.map_or(EntityId::NONE, |carrier| carrier.id);
        if id != held_by {
            world.values.set(TEAMS[team].thief, id.0.cast_signed());
        }
        move_flag(world, team, carrier.map_or(home, |carrier| carrier.at));
        captor.is_some()
    }
}

fn stun(world: &World, act: &Act, shooters: &mut Vec<EntityId>) -> Result<(), RefusalId> {
    if shooters.contains(&act.actor) {
        return Err(ONE_SHOT);
    }
    // The burst would reach the far side.
    if world.grid.get(act.place) == WALL {
        return Err(AT_A_WALL);
    }
    shooters.push(act.actor);
    world.entities.give_status(act.actor, RELOADING, RELOAD_TICKS);
    world.environment.effect("stun", act.place);
    // The target may have had its turn since, and run on.
    let target = act.target.and_then(|id| world.entities.get(id));
    let bystanders = world.entities.near(act.place, 1).into_iter().filter(|it| Some(*it) != target);
    for rival in bystanders.chain(target).filter(|it| is_rival_runner(it, act.owner)) {
        world.entities.give_status(rival.id, STUNNED, STUN_TICKS);
    }
    Ok(())
}

fn move_flag(world: &World, team: usize, to: IVec2) {
    let props = world.entities.owned_by(Seat::LEVEL);
    if let Some(flag) = props.iter().find(|it| it.kind == TEAMS[team].flag && it.at != to) {
        world.entities.teleport(flag.id, to);
        publish_flag(world, team, to);
    }
}

/// Everyone knows where the flags are, in sight or not.
fn publish_flag(world: &World, team: usize, at: IVec2) {
    world.values.set(TEAMS[team].flag_x, at.x.into());
    world.values.set(TEAMS[team].flag_y, at.y.into());
}

fn score(world: &World, team: usize) -> i64 {
    seats_of(world, team).map(|seat| world.players.score(seat)).sum()
}

fn conclude(world: &World, [red, blue]: [i64; 2], preface: &str) {
    if red == blue {
        let text = format!("{preface}A draw, at {red} captures each.");
        return world.environment.end(Verdict::Finished, None, &text);
    }
    let winner = &TEAMS[usize::from(blue > red)];
    let text =
        format!("{preface}Team {} wins by {} to {}.", winner.name, red.max(blue), red.min(blue));
    world.environment.end(Verdict::Won, Some(Seat(winner.seats[0])), &text);
}
