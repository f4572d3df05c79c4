//! A trace holds nothing that its seat could not see, and reaches nobody else.

use orebit_core::abi::{Command, Node, Pos, Seat, Tile};
use orebit_protocol::{Identity, SyncMode};

use super::{diarist, fetch, field, load, open, ticks};
use crate::levels::{PLAN, SCOUT, SECRET, SLOW};
use crate::sim::{IDLE, OPERATOR, builtin, wat};

/// Ada's trace and the world's seed, with Bob's scout at `rival` and all else that she cannot see
/// made from `secret`.
fn trace_with(rival: Pos, secret: i32) -> (Vec<u8>, u64) {
    let (mut sim, ada) = field(110, |_| {});
    let bob = sim.join("bob", SyncMode::Verified);
    let rival = sim.spawn(SCOUT, Seat(2), rival);
    load(&mut sim, ada, diarist(420));
    let mut bot = wat(IDLE);
    bot.params.push(("plan".into(), secret.to_string()));
    load(&mut sim, bob, bot);
    ticks(&mut sim, 300);
    sim.operate(Command::bundle([
        Node::set_value(Seat(1), SECRET, secret.into()).into(),
        Node::set_value(Seat(2), PLAN, secret.into()).into(),
        Node::grant(Seat(2), secret).into(),
        Node::set_status(rival, SLOW, Some(secret as u32)).into(),
        Command::briefing(Some(Seat(2)), &format!("the password is {secret}")),
        Command::set_tiles(Pos::new(30, secret), Pos::new(1, 1), &[Tile::WALL]),
    ]));
    assert_eq!(sim.world().briefing(Seat(2)), format!("the password is {secret}"));
    ticks(&mut sim, 150);
    (fetch(&mut sim, ada).unwrap(), sim.world().seed())
}

#[test]
fn worlds_that_differ_only_out_of_sight_give_the_same_bytes_and_no_seed() {
    let (behind_the_wall, seed) = trace_with(Pos::new(11, 3), 21);
    assert_eq!(open(&behind_the_wall).runs().len(), 2);
    assert!(behind_the_wall == trace_with(Pos::new(33, 33), 29).0);
    assert!(behind_the_wall != trace_with(Pos::new(8, 3), 21).0, "a rival in sight shows");
    for form in [&seed.to_le_bytes()[..], &seed.to_be_bytes(), seed.to_string().as_bytes()] {
        assert!(!behind_the_wall.windows(form.len()).any(|bytes| bytes == form));
    }
}

#[test]
fn only_a_seats_own_player_gets_its_trace() {
    let (mut sim, ada) = field(111, |options| options.spectator_delay = Some(0));
    let bob = sim.join("bob", SyncMode::Verified);
    let spectator = sim.enter(Identity::Spectator(None), SyncMode::Lockstep);
    load(&mut sim, ada, builtin("idle"));
    assert_eq!(open(&fetch(&mut sim, ada).unwrap()).seat(), Seat(1));
    for (peer, why) in [(bob, "no bot of yours"), (spectator, "only watch"), (OPERATOR, "no seat")]
    {
        assert!(fetch(&mut sim, peer).unwrap_err().contains(why), "{why}");
    }
}

#[test]
fn the_next_player_in_a_seat_gets_nothing_of_the_last_ones() {
    let (mut sim, ada) = field(112, |_| {});
    ["bob", "cy", "dee"].into_iter().for_each(|name| _ = sim.join(name, SyncMode::Verified));
    load(&mut sim, ada, diarist(5));
    sim.until(|sim| sim.peers[ada].was_told("your bot faulted"));
    let scout = sim.world().owned_by(Seat(1)).next().unwrap().id;
    sim.line(ada, "/leave");
    assert!(sim.game().trace_bytes().all(|(_, bytes)| bytes == 0));
    sim.operate(Node::despawn(scout));
    let eve = sim.join("eve", SyncMode::Verified);
    assert_eq!(sim.peers[eve].seat(), Seat(1));
    assert!(fetch(&mut sim, eve).unwrap_err().contains("no bot of yours"));
    load(&mut sim, eve, builtin("idle"));
    let trace = open(&fetch(&mut sim, eve).unwrap());
    assert_eq!(Vec::from_iter(trace.runs().iter().map(|run| run.script().name)), ["idle"]);
}
