//! The three scopes, for chat and for the scene.

use orebit_core::abi::{Command, Node, Pos, Tile};
use orebit_protocol::{Cue, Notice, Scope, SyncMode};

use crate::sim::{OPERATOR, Sim, ms};

/// Ada and Bob see each other, and Cy sees neither.
fn three() -> (Sim, [usize; 3]) {
    let mut sim =
        Sim::new(30, |options| options.plan.settings.push(("wildlife".into(), "0".into())));
    let peers = ["ada", "bob", "Cy"].map(|name| sim.join(name, SyncMode::Verified));
    let selected = sim.client(peers[0]).selected();
    let near = sim.world().entity(selected).unwrap().at;
    let id = sim.bots_of(peers[1])[0].id;
    let at = Pos { x: near.x + 3, ..near };
    let floor = Command::set_tiles(at, Pos::new(1, 1), &[Tile::FLOOR]);
    sim.client(OPERATOR).order(Command::bundle([floor, Node::teleport(id, at).into()]));
    sim.finish(OPERATOR);
    (sim, peers)
}

/// Who gets a notice of this kind from a line.
pub fn audience(
    sim: &mut Sim,
    peer: usize,
    line: &str,
    is_it: impl Fn(&Notice) -> bool,
) -> Vec<usize> {
    sim.peers.iter_mut().for_each(|peer| peer.notices.clear());
    sim.line(peer, line);
    sim.run(ms(100));
    (0..sim.peers.len()).filter(|&peer| sim.peers[peer].notices.iter().any(&is_it)).collect()
}

#[test]
fn chat_reaches_those_in_view_those_named_or_everyone() {
    let (mut sim, [ada, bob, cy]) = three();
    let mut hear = |peer, line| {
        audience(
            &mut sim,
            peer,
            line,
            |it| matches!(it, Notice::Chat { text, .. } if text == "<b>hi</b> \x1b[2J"),
        )
    };
    assert_eq!(hear(ada, "/say <b>hi</b> \x1b[2J"), [ada, bob]);
    assert_eq!(hear(cy, "/SAY  <b>hi</b> \x1b[2J\r"), [cy]);
    assert_eq!(hear(ada, "/tell cy,Operator <b>hi</b> \x1b[2J"), [OPERATOR, ada, cy]);
    assert_eq!(hear(bob, "/shout <b>hi</b>\n\x1b[2J"), [OPERATOR, ada, bob, cy]);
    assert_eq!(hear(ada, "/tell cy,dee <b>hi</b> \x1b[2J"), [0_usize; 0]);
    assert!(sim.peers[ada].was_told("no player is called `dee`"));
    sim.cut(cy, true);
    sim.line(ada, "/tell cy hello");
    assert!(sim.peers[ada].was_told("Cy is away"));
}

#[test]
fn chat_is_limited_in_length_and_rate() {
    let (mut sim, [ada, bob, _]) = three();
    sim.client(ada).chat(Scope::Global, &"x".repeat(1025));
    (0..14).for_each(|_| sim.client(ada).chat(Scope::Global, "spam"));
    sim.finish(ada);
    let heard =
        sim.peers[bob].notices.iter().filter(|it| matches!(it, Notice::Chat { .. })).count();
    assert!(
        heard == 10 && sim.peers[ada].was_told("too fast") && sim.peers[ada].was_told("1024 bytes")
    );
}

#[test]
fn the_scene_reaches_those_in_view_those_named_or_everyone() {
    let (mut sim, [ada, bob, cy]) = three();
    let at = sim.bots_of(cy)[0].at;
    let mut see = |peer, line: &str, name: &str| {
        audience(&mut sim, peer, line, |it| matches!(it, Notice::Cue(cue) if cue.name == name))
    };
    assert_eq!(see(ada, "animate-object me wave", "wave"), [OPERATOR, ada, bob]);
    assert_eq!(see(OPERATOR, &format!("/cue boom {},{}", at.x, at.y), "boom"), [OPERATOR, cy]);
    assert_eq!(see(OPERATOR, "/weather snow bob,cy", "snow"), [bob, cy]);
    assert_eq!(see(OPERATOR, "call set-weather rain", "rain"), [OPERATOR, ada, bob, cy]);
    assert_eq!(see(ada, "/weather snow", "snow"), [0_usize; 0]);
    assert!(sim.peers[ada].was_told("only the operator"));

    // It lasts, for a newcomer and across a restart.
    sim.stop();
    sim.restart();
    let dee = sim.join("dee", SyncMode::Verified);
    assert_eq!(sim.client(dee).weather(), Some(&Cue::weather("rain", 1)));
}
