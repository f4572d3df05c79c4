//! Maps that users give to `mining` and `flags`.

use orebit_core::{Match, MatchError, Plan, PlanError, Replay, ReplayWriter, Rerun, list_levels};

use crate::{draw, play, seats};

const MINE: &str = "1..%*=@=*%..2\n..$.#.c.#.$..\n";

fn start(level: &str, map: &str) -> Result<Match, MatchError> {
    let levels = list_levels(&mut *orebit_levels::link())?;
    let plan = Plan::new(levels.iter().find(|spec| spec.name == level).unwrap(), 1);
    Match::start(plan.with_map(map)?, orebit_levels::link(), seats(2))
}

#[test]
fn mining_plays_a_drawn_map_and_mirrors_where_the_bots_start() {
    let game = start("mining", MINE).unwrap();
    assert_eq!(draw(game.world()), "\nBbb%*%*%*%bbB\nb.$.#.c.#.$.b");
    assert_eq!(game.world().rules().revision, 1);
}

#[test]
fn a_map_means_the_same_however_it_was_saved() {
    for (level, map) in [("mining", MINE), ("flags", "Rr..~..bB\n...#.#...\n")] {
        let hash = |text: &str| start(level, text).unwrap().world().hash();
        let untidy = format!("\u{feff}\n  {}\n\n", map.replace('\n', " \n\n\t"));
        for saved in [map.replace('\n', "\r\n"), map.replace('\n', "\r"), map.trim().into(), untidy]
        {
            assert_eq!(hash(&saved), hash(map), "{saved:?}");
        }
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_column() {
    let lairs = format!("1...{0}...2\n", "c".repeat(1000))
        + &format!("....{0}....\n", "c".repeat(1000)).repeat(20);
    let cases = [
        ("mining", &*lairs, "line 21, column 5: a map has at most 20000 lairs"),
        ("mining", "\n  1...\n  ..x2", "line 3, column 5: 'x' is not in the legend"),
        ("mining", "1...\n..2", "line 2, column 4: this row has 3 tiles"),
        ("mining", "1.......", "line 1, column 1: the map has no `2`, for the home base of seat 2"),
        ("mining", "1...2\n\n...1.", "line 3, column 4: a second `1`"),
        ("mining", "1...#2", "line 1, column 6: there is no floor for 3 robots"),
        ("flags", "Rr.b", "the map has no `B`, for the blue stand"),
        ("flags", "Rr..\n...B", "line 2, column 4: blue has 1 player(s), so it needs as many `b`"),
        ("flags", "", "line 1, column 1: the map has no rows"),
    ];
    for (level, map, problem) in cases {
        let Err(MatchError::Refused(text)) = start(level, map) else { panic!("{map:?}") };
        assert!(text.contains(problem), "{text}");
    }
    let refusal = |level, map: &str| start(level, map).err().unwrap();
    assert_eq!(refusal("maze", MINE), PlanError::TakesNoMap("maze".into()).into());
    assert_eq!(
        refusal("flags", &".".repeat(Plan::MAX_MAP_BYTES + 1)),
        PlanError::MapTooLarge.into()
    );
}

#[test]
fn the_replay_keeps_the_map_even_without_scripts() {
    let mut game = start("mining", MINE).unwrap();
    let mut writer = ReplayWriter::new(game.header(), 1, false);
    for _ in 0..10 {
        writer.try_record(game.log()).unwrap();
        play(&mut game, 1);
    }
    let replay = Replay::open(writer.finish()).unwrap();
    assert_eq!(replay.header().map.as_deref(), Some(MINE));
    let mut rerun = Rerun::new(&replay, |_, _| Ok(orebit_levels::link())).unwrap();
    while rerun.step(&mut ()).unwrap() {}
    assert_eq!(rerun.game().world().tick(), 9);
}
