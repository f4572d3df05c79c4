//! Replays with keyframes, clips, and repairs.

use crate::support::Folder;

/// Long enough for a few keyframes.
fn long() -> Folder {
    let folder = Folder::new();
    folder.ok(
        "run wanderer wanderer --set bots=300 --set creatures=0 --ticks 1800 --seed 1 --out m.orb",
    );
    folder
}

/// Where each chunk of a kind starts.
fn offsets(file: &[u8], kind: u8) -> Vec<usize> {
    let next = |&at: &usize| {
        let end = at + 32 + u32::from_le_bytes(file[at + 12..at + 16].try_into().unwrap()) as usize;
        (end < file.len()).then_some(end)
    };
    std::iter::successors(Some(12), next).filter(|&at| file[at] == kind).collect()
}

#[test]
fn a_clip_verifies_and_plays_by_itself_and_says_what_it_cannot_do() {
    let folder = long();
    let cut = folder.ok("cut m.orb --from 1200 --to 1500 --out clip.orb");
    assert!(
        cut.out.contains("Ticks 1200 to 1500 saved to clip.orb") && cut.err.contains("--rerun")
    );
    assert!(folder.read("clip.orb").len() * 5 < folder.read("m.orb").len());
    assert!(folder.ok("verify clip.orb").out.contains("every hash of ticks 1200 to 1500 checks"));
    for tick in [1200, 1333, 1500] {
        let at = |file| folder.json(&format!("replay {file} --at {tick}"));
        assert_eq!(at("clip.orb"), at("m.orb"));
    }
    folder.refuses("replay clip.orb --at 1199", &["the first tick is 1200"]);
    for words in [
        "verify clip.orb --rerun",
        "debug clip.orb --seat 1",
        "fork clip.orb --at 1300 --bot 1=idle",
    ] {
        folder
            .refuses(words, &["clip.orb: its scripts cannot be run again: it starts at tick 1200"]);
    }
    folder.ok("cut m.orb --from 1400 --out end.orb");
    assert!(folder.ok("diff m.orb end.orb").out.contains("ticks 1400 to 1800"));

    assert_eq!(folder.ok("cut m.orb --to 50 --out start.orb").err, "");
    folder.ok("verify start.orb --rerun");
    folder.refuses("cut m.orb --from 9 --to 8 --out bad.orb", &["--from 9 is after --to 8"]);
    folder.refuses("cut m.orb --to 1801 --out bad.orb", &["the last tick is 1800"]);
    folder.refuses("cut m.orb --to 5 --out m.orb", &["will not overwrite"]);
    assert!(!folder.path("bad.orb").exists());
}

#[test]
fn a_seek_passes_over_early_damage_which_verify_finds_and_repair_cuts_out() {
    let folder = long();
    let end = folder.json("replay m.orb");
    assert!(folder.ok("repair m.orb").out.contains("nothing to repair"));
    let mut file = folder.read("m.orb");
    assert!(offsets(&file, 8).len() >= 3);
    let place = offsets(&file, 2)[2];
    file[place + 100..place + 110].fill(0);
    folder.write("m.orb", &file);
    assert_eq!(folder.json("replay m.orb"), end);
    for words in ["verify m.orb", "replay m.orb --at 700"] {
        folder.refuses(words, &[&format!("the chunk at byte {place} fails"), "`orebit repair`"]);
    }

    let repair = folder.json("repair m.orb");
    assert_eq!(repair["damage"][0]["offsets"][0], place);
    let [start, rest] = [0, 1].map(|stretch| &repair["saved"][stretch]);
    assert_eq!(
        (&start["path"], &start["from"], &rest["to"]),
        (&"m.repaired.orb".into(), &0.into(), &1800.into())
    );
    assert_eq!(repair["lost"][0]["to"].as_u64().unwrap() + 1, rest["from"]);
    folder.ok("verify m.repaired.orb --rerun");
    assert_eq!(
        folder.json(&format!("verify {}", rest["path"].as_str().unwrap()))["hash"],
        end["hash"]
    );
    let [first, last] =
        [0, offsets(&file, 2).len() - 1].map(|chunk| offsets(&file, 2)[chunk] + 100);
    let mut worse = file.clone();
    [first, last].into_iter().for_each(|at| worse[at] ^= 1);
    folder.write("worse.orb", worse);
    let said = folder.ok("repair worse.orb").out;
    assert!(said.contains("\nTicks 0 to ") && said.ends_with(" to 1800 are lost\n"), "{said}");
    folder.refuses("repair m.orb", &["m.repaired.orb", "exists"]);
    assert!(folder.read("m.orb") == file);
}

#[test]
fn a_replay_that_is_cut_off_is_given_its_end() {
    let folder = long();
    let file = folder.read("m.orb");
    folder.write("m.orb", &file[..offsets(&file, 2).pop().unwrap() + 50]);
    let last = folder.json("replay m.orb");
    assert!(folder.ok("repair m.orb --out whole.orb").out.starts_with("Ticks 0 to 17"));
    assert_eq!(folder.json("verify whole.orb")["hash"], last["hash"]);

    folder.write("head.orb", &file[..2000]);
    folder.refuses("repair head.orb", &["not one tick can be saved"]);
    folder.write("text.orb", "no replay");
    folder.refuses("repair text.orb", &["not an Orebit replay", "nothing can be saved"]);
}
