//! Kills and power cuts at any call to the disk lose nothing that was acknowledged.

use std::sync::Arc;

use orebit_core::{Playback, Replay};
use orebit_protocol::SyncMode::Verified;
use orebit_protocol::{Identity, Notice};
use orebit_runtime::{older_segments, open_replay};
use orebit_server::{Keep, ServerError};
use orebit_tests::golden;

use crate::fragile_disk::{Flaw, FragileDisk};
use crate::sim::{IDLE, SANDBOX, Sim, ms, wat};

fn require(holds: bool, lost: &str) -> Result<(), String> {
    holds.then_some(()).ok_or(format!("{lost} was lost"))
}

fn is_death(error: &ServerError) -> bool {
    error.to_string().contains("the power is off")
}

/// Plays until the process dies, and starts it again until it lives.
fn crash(sim: &mut Sim, disk: &FragileDisk, calls: u64) -> Result<(), String> {
    disk.die_after(calls);
    let mut error = (0..100_000).find_map(|_| sim.try_step().err());
    while let Some(death) = error {
        if !is_death(&death) {
            return Err(death.to_string());
        }
        sim.kill();
        if sim.rng.u8(..4) != 0 {
            disk.cut_power(&mut sim.rng);
        }
        disk.die_after(if sim.rng.bool() { sim.rng.u64(..25) } else { u64::MAX });
        error = sim.try_restart().err();
    }
    disk.die_after(u64::MAX);
    Ok(())
}

fn log(sim: &Sim) -> Result<Replay, String> {
    open_replay(&sim.options.data).map_err(|error| error.to_string())
}

/// Checks that the tick that was stored, and each seat and bot that a player was told of, is there.
fn check(sim: &Sim) -> Result<(), String> {
    let (log, (tick, hash)) = (log(sim)?, sim.stored_tick);
    log.check_all().map_err(|error| error.to_string())?;
    require(sim.world().tick() >= tick && sim.world().tick() == log.last_tick(), "a tick")?;
    if tick >= log.first_tick() {
        require(Playback::seek(&log, tick).is_ok_and(|it| it.world().hash() == hash), "a state")?;
    }
    for peer in &sim.peers[1..] {
        require(peer.goodbye().is_none(), "a token")?;
        let Some(about) = peer.client.about() else { continue };
        require(sim.world().is_present(about.seat), "a seat")?;
        let told = peer.notices.iter().rev().find_map(|notice| match notice {
            Notice::Loaded(name) => Some(name),
            _ => None,
        });
        // Bots are named in rising order, and a later one may be running unacknowledged.
        require(told <= sim.game().script(about.seat).map(|it| &it.name), "a bot")?;
    }
    Ok(())
}

/// Gives how many of its crashes tore the log.
fn survive(seed: u64, flaw: Option<Flaw>) -> Result<usize, String> {
    let mut sim = Sim::new(seed, |options| {
        options.segment_bytes = 1500;
        options.snapshot_ticks = 60;
        options.log_scripts = seed.is_multiple_of(2);
        options.keep = if seed.is_multiple_of(3) { Keep::Bytes(40_000) } else { Keep::All };
    });
    sim.kill();
    let disk = FragileDisk::of(&sim.options.data, flaw);
    sim.device = Arc::new(disk.clone());
    sim.restart();
    let mut torn = 0;
    for round in 0..30 {
        if round % 7 == 0 && sim.peers.len() <= 4 {
            sim.add(Identity::newcomer(&format!("player{round}"), None), Verified);
        }
        let peer = sim.rng.usize(1..sim.peers.len());
        if sim.peers[peer].client.about().is_some() && sim.rng.bool() {
            let mut bot = wat(&IDLE.replace(") 1)", &format!(") {})", 1 + round % 3)));
            bot.name = format!("bot{round:03}");
            sim.client(peer).upload(bot);
        }
        let calls = sim.rng.u64(..70);
        crash(&mut sim, &disk, calls)?;
        torn += sim.opening.warnings.iter().filter(|it| it.contains("set aside")).count();
        check(&sim)?;
    }
    sim.run(ms(2000));
    require(sim.peers.iter().all(|peer| peer.client.is_live()), "a player")?;
    sim.stop();
    let log = log(&sim)?;
    assert!(older_segments(&sim.options.data).unwrap().len() > 1 && log.check_whole().is_ok());
    let played = golden::play(&log);
    if sim.options.log_scripts && log.first_tick() == 0 {
        assert_eq!(golden::rerun(&log, |wasm| SANDBOX.load(wasm).unwrap().script()), played);
    }
    assert!(played.players.len() == 4);
    Ok(torn)
}

#[test]
fn nothing_that_was_acknowledged_is_lost() {
    let seeds = std::env::var("OREBIT_CRASH_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    let torn: usize = (0..seeds).map(|seed| survive(seed, None).unwrap()).sum();
    assert!(torn >= 5, "only {torn} crashes tore a write");
}

#[test]
fn a_disk_that_does_not_sync_is_found_out() {
    for flaw in [Flaw::SyncsNoFile, Flaw::SyncsNoFolder] {
        assert!(survive(1, Some(flaw)).is_err(), "{flaw:?}");
    }
}
