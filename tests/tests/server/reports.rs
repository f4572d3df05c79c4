//! The server's word on a bot, on why no ticks come, and on a token that has become void.

use orebit_protocol::SyncMode::{Lockstep, Verified};
use orebit_protocol::{BotReport, Cause, Identity, Notice, Wait};

use crate::first_version::assert_first_version;
use crate::levels;
use crate::sim::{IDLE, OPERATOR, Sim, ms, wat};

fn reports(sim: &Sim, peer: usize) -> Vec<BotReport> {
    let reports = sim.peers[peer].notices.iter().filter_map(|notice| match notice {
        Notice::Bot(report) => Some(report.clone()),
        _ => None,
    });
    reports.collect()
}

#[test]
fn why_a_bot_stopped_outlasts_a_restart() {
    let mut sim = Sim::new(130, |_| {});
    let ada = sim.join("ada", Verified);
    sim.client(ada).upload(wat(IDLE));
    sim.finish(ada);
    sim.line(OPERATOR, "/stop ada");
    let told = reports(&sim, ada);
    let names = Vec::from_iter(told.iter().map(|it| it.name.as_deref()));
    assert_eq!(names, [None, Some("typed"), None]);
    assert_eq!(told[2].change.as_ref().unwrap().1, "`typed` was unloaded: the operator stopped it");
    sim.restart();
    sim.run(ms(100));
    assert_eq!(reports(&sim, ada)[3..], told[2..]);
}

#[test]
fn a_bot_is_down_until_it_gets_through_a_tick_and_a_first_client_hears_none_of_it() {
    let always = IDLE.replace(r#""tick")"#, r#""tick") unreachable"#);
    let on_its_fifth_call = r#"(module (memory (export "memory") 1) (global $n (mut i32) (i32.const 5))
        (func (export "tick") (global.set $n (i32.sub (global.get $n) (i32.const 1)))
        (drop (i32.div_u (i32.const 1) (global.get $n)))))"#;
    let mut sim = Sim::new(131, |_| {});
    let peers = [(2, "ada", &*always), (2, "bob", on_its_fifth_call), (1, "cy", &*always)];
    let [ada, bob, cy] = peers.map(|(version, name, bot)| {
        let peer = sim.enter_speaking(version, Identity::newcomer(name, None), Verified);
        sim.client(peer).upload(wat(bot));
        peer
    });
    sim.run(ms(2000));
    sim.line(OPERATOR, "pause");
    sim.run(ms(500));
    let states = |peer| {
        let faulted = reports(&sim, peer).into_iter().filter(|it| it.faults > 0);
        Vec::from_iter(faulted.map(|it| (it.faults, it.is_down)).take(3))
    };
    assert_eq!(states(ada), [(1, true), (2, true), (3, true)]);
    assert_eq!(states(bob), [(1, true), (1, false), (2, true)]);
    assert_first_version(&sim.peers[cy].take_messages());
}

#[test]
fn each_client_is_told_what_it_waits_for_and_a_spectator_not_who_has_joined() {
    let mut sim = Sim::new(132, |options| {
        levels::flags(options, 2);
        options.spectator_delay = Some(40);
    });
    let spectator = sim.add(Identity::Spectator(None), Lockstep);
    let waits = |sim: &mut Sim| {
        sim.run(ms(300));
        [OPERATOR, spectator].map(|peer| sim.client(peer).wait())
    };
    sim.join("ada", Verified);
    assert_eq!(waits(&mut sim), [Some(Wait::Players(1)), Some(Wait::Delay(41))]);
    sim.join("bob", Verified);
    assert_eq!(waits(&mut sim), [Some(Wait::Countdown), Some(Wait::Delay(41))]);
    sim.line(OPERATOR, "step 40");
    assert_eq!(waits(&mut sim), [Some(Wait::Operator), Some(Wait::Delay(1))]);
    sim.line(OPERATOR, "resume");
    assert_eq!(waits(&mut sim), [None, None]);
}

#[test]
fn one_who_was_kicked_while_away_is_told_so_even_after_a_restart() {
    let mut sim = Sim::new(133, |_| {});
    let ada = sim.join("ada", Verified);
    sim.cut(ada, true);
    sim.line(OPERATOR, "/kick ada");
    sim.restart();
    sim.run(ms(100));
    let told = (Cause::UnknownToken, "the operator has taken away your seat");
    assert_eq!(sim.peers[ada].goodbye(), Some(told));
}
