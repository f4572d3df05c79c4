//! A world whose log has several segments, as the commands see it.

use super::server::{SERVE, Server, until};
use crate::support::Folder;

const QUICK: &str = "--rate 2000 --segment-size 2kB";

fn segments(folder: &Folder, world: &str) -> Vec<String> {
    folder.list(world).into_iter().filter(|name| name.starts_with("world-0")).collect()
}

fn grown(folder: &Folder, flags: &str) -> Server {
    let server = Server::create(folder, &format!("{QUICK} {flags}"));
    folder.ok(&format!("join {} --name ada --bot miner", server.address));
    let before = segments(folder, "world").len();
    until("there are more segments", || segments(folder, "world").len() >= before + 3);
    server
}

#[test]
fn every_command_takes_the_folder_or_its_log_for_the_whole_world() {
    let folder = Folder::new();
    grown(&folder, "--scripts").close();
    let whole = folder.json("verify world/world.orb --rerun");
    assert_eq!((&whole["first_tick"], &whole["players"][0]["name"]), (&0.into(), &"ada".into()));
    assert_eq!(folder.json("verify world")["hash"], whole["hash"]);
    assert_eq!(folder.json("replay world/world.orb --at 3")["ticks"], 3);
    folder.ok("debug world --seat 1");
    assert!(folder.ok("cut world --out all.orb").err.contains("the world's seed"));
    folder.ok("diff world all.orb");
    folder.ok(&format!(
        "fork world --at {} --bot 1=idle --out fork.orb",
        whole["ticks"].as_u64().unwrap() - 5
    ));
    let oldest = format!("world/{}", segments(&folder, "world")[0]);
    folder.refuses(&format!("cut all.orb --out {oldest}"), &["a server's data"]);
    folder.refuses("replay .", &["it is a folder, but has no world.orb"]);
}

#[test]
fn a_running_world_is_backed_up_and_the_copy_carries_on() {
    let folder = Folder::new();
    let server = grown(&folder, "");
    let last = folder.json("backup world copy")["to"].as_u64().unwrap();
    folder.refuses("backup world copy", &["there already"]);
    folder.refuses("backup . other", &["it is no world"]);
    server.crash();
    let copied = folder.json("verify copy");
    assert_eq!(copied["hash"], folder.json(&format!("replay world --at {last}"))["hash"]);

    std::fs::remove_dir_all(folder.path("world")).unwrap();
    std::fs::rename(folder.path("copy"), folder.path("world")).unwrap();
    let server = Server::resume(&folder, "--keep 1KiB");
    assert!(server.first_tick == last && !server.said().contains("afresh"), "{}", server.said());
    until("the old segments have gone", || segments(&folder, "world").is_empty());
    server.close();
    assert!(folder.json("verify world")["first_tick"].as_u64() > Some(0));
    folder.refuses("verify world --rerun", &["cannot be run again"]);
}

#[test]
fn a_torn_write_is_set_aside_and_older_damage_is_left_for_repair() {
    let folder = Folder::new();
    let server = Server::create(&folder, "--rate 200");
    until("several writes", || server.metric("orebit_sync_seconds_count") >= 4);
    server.crash();
    let spoil = |place: fn(usize) -> usize| {
        let mut log = folder.read("world/world.orb");
        let at = place(log.len());
        log[at..at + 10].iter_mut().for_each(|byte| *byte ^= 0xff);
        folder.write("world/world.orb", log);
    };
    spoil(|len| len - 10);
    let server = Server::resume(&folder, "");
    assert!(server.said().contains("are set aside in world/set-aside-1"), "{}", server.said());
    server.close();
    folder.ok("verify world");

    spoil(|len| len - 2000);
    folder.refuses(SERVE, &["world.orb: the replay is damaged", "`orebit repair`"]);
    let repair = folder.ok("repair world/");
    assert!(
        repair.out.contains("saved to world.repaired")
            && repair.err.contains("--data world.repaired")
    );
    folder.ok("verify world.repaired");
}

#[test]
fn what_is_to_be_kept_needs_a_plain_unit() {
    let folder = Folder::new();
    for (keep, advice) in [
        ("5m", "a size or an age"),
        ("100", "such as 20GB"),
        ("0d", "such as 20GB"),
        ("soon", "30d"),
    ] {
        let ran = folder.run(&format!("{SERVE} --keep {keep}"));
        assert!(ran.code == Some(2) && ran.err.contains(advice), "{ran:?}");
    }
    for keep in ["20GB", "1.5gib", "2G", "30d", "12H", "90min", "all"] {
        Server::create(&folder, &format!("--keep {keep}")).close();
    }
}
