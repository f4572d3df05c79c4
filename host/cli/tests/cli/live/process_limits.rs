//! A server with little address space and stack runs its bots as usual.
#![cfg(target_os = "linux")]

use super::peer::{COUNTER, Peer};
use super::server::{NEW, SERVE, Server};
use crate::process_limits::{RECURSER, TIGHT};
use crate::support::Folder;

#[test]
fn many_bots_start_and_one_that_recurses_only_faults() {
    let folder = Folder::new();
    let command = folder.command_after(TIGHT, &format!("{SERVE} {NEW} --rate 100 --scripts"));
    let server = Server::launch(&folder, command).unwrap();
    let bots = [RECURSER, COUNTER, COUNTER, COUNTER, COUNTER];
    for (number, bot) in bots.into_iter().enumerate() {
        let mut peer = Peer::newcomer(&server, &format!("p{number}"));
        peer.upload("bot", bot).unwrap();
        peer.pass(5);
    }
    server.close();
    let checked = folder.json("verify world/world.orb --rerun");
    let players = checked["players"].as_array().unwrap();
    assert_eq!(players[0]["faults"][0]["kind"], "stack");
    assert_eq!(players.iter().filter(|it| it["fuel"] != 0 && it["fault_count"] == 0).count(), 4);
}
