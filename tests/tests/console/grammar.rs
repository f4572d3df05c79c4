//! Lines typed in the yard, and all that the console says to them.

use orebit_abi::Seat;
use orebit_core::{Match, Meta};
use orebit_runtime::{Console, Reply};
use proptest::prelude::*;

use crate::yard;

fn open() -> (Match, Console) {
    let game = yard::unscripted();
    let console = Console::new(&game, Seat(1)).with_operator();
    (game, console)
}

/// Types every line with no tick between, and then plays the orders.
fn say(lines: &str) -> String {
    say_in(open(), lines)
}

pub fn say_in((mut game, mut console): (Match, Console), lines: &str) -> String {
    lines.lines().for_each(|line| console.line(&mut game, line).unwrap());
    for _ in 0..10 {
        console.before_tick(&mut game);
        game.step().unwrap();
        console.after_tick(&game);
    }
    let said = console.replies().into_iter().filter_map(|reply| match reply {
        Reply::Text(text) => Some(text),
        Reply::Refused(cause) => Some(format!("! {cause}")),
        _ => None,
    });
    said.collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    check_with(say, cases);
}

#[track_caller]
pub fn check_with(say: fn(&str) -> String, cases: &[(&str, &str)]) {
    let said: Vec<_> = cases.iter().map(|&(lines, _)| (lines, say(lines))).collect();
    let wrong: Vec<_> = said.iter().zip(cases).filter(|(got, case)| got.1 != case.1).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_action_can_be_typed() {
    check(&[
        ("bob: move up\n2: GO E", "[1] bot 2 moved to (3, 1)\n[2] bot 2 moved to (4, 1)"),
        ("move s", "[1] 1: move south failed: blocked"),
        ("swap e", "[1] bot 1 moved to (3, 2)\n[1] bot 2 moved to (2, 2)"),
        (
            "mine down\ntransfer bob 30\ntransfer",
            "[1] bot 1 mined 100 ore at (2, 3), and carries 100\n[2] bot 1 handed 30 ore to bot 2\n\
             [3] bot 1 banked 70 ore",
        ),
        ("build bot north", "[1] bot 5 was built at (2, 0) for 0 ore"),
        ("me: build bot", "[1] 1: build bot failed: its kind cannot do that"),
        ("act wave e\nwave rat 3", "[1] bot 1 used wave on (3, 2)\n[2] bot 1 used wave on (1, 2)"),
    ]);
    for target in ["", "4", "RAT", "bot", "west", "1,2", "( 1 , 2 )"] {
        assert_eq!(
            say(&format!("attack {target}")),
            "[1] bot 4 lost 20 health to bot 1, and has 80"
        );
    }
}

#[test]
fn composites_take_one_tick_and_meta_commands_none() {
    let twice = "[1] bot 2 moved to (4, 2)\n[1] bot 2 moved to (5, 2)\n[1] a, b";
    check(&[
        ("2: bundle { move e; move e; echo a, b }", twice),
        ("2: bundle move e; move e; echo \"a, b\";", twice),
        ("2:{move e;move e;echo a,   b}# note", twice),
        ("2: atomic { move e; move e; move e }", "[1] 2: move east failed: too few action points"),
        ("branch { move s; echo yes; echo no }", "[1] 1: move south failed: blocked\n[1] no"),
        ("branch { wave; echo yes }", "[1] bot 1 used wave on (2, 2)\n[1] yes"),
        (
            "2: repeat 9 move n",
            "[1] bot 2 moved to (3, 1)\n[2] bot 2 moved to (3, 0)\n[3] 2: move north failed: blocked",
        ),
        ("wait 3\n{ echo late }\necho now", "now\n[4] late"),
        ("{ select 2; move e }", "[1] bot 2 moved to (4, 2)\n[1] selected bot 2"),
        (
            "move n\n2: { attack 1; follow 2 }\nqueue\nclear",
            "1: move north\nbundle { 2: attack 1; follow 2 }\ndropped 2 order(s)",
        ),
        ("echo \x1b[2J \"# \\\"\"", "\\u{1b}[2J # \""),
    ]);
}

#[test]
fn a_mistake_names_its_cause_and_does_nothing() {
    check(&[
        ("mvoe n", "! `mvoe` is not a command; did you mean `move`?"),
        ("north", "! `north` is not a command; did you mean `move north`?"),
        ("move", "! a direction is missing; usage: move DIR"),
        ("move e 3", "! `3` is one word too many; usage: move DIR"),
        ("{ wave; move est }", "! `est` is not a direction; did you mean `east`?"),
        ("{ wave", "! a `{` is not closed; its `}` must be on the same line"),
        ("wave; wave", "! a line holds one command; `bundle { A; B }` runs several"),
        ("{ repeat 2 wave }", "! `repeat` and `wait N` cannot be inside a composite"),
        ("rate 0", "! `0` is not a whole number from 1 to 10000; usage: rate N"),
        ("select rat", "! bot 4 is not yours; `follow` and `inspect` take any in sight"),
        ("call get-atribute", "! `get-atribute` is not a function; did you mean `get-attribute`?"),
        ("find-object 1,2", "! find-object: argument 1 (`name`) must be text, not vector"),
    ]);
    for line in ["inspect 99999,-1", "map (99999, -1)"] {
        assert!(say(line).starts_with("! (99999, -1) is off every map"), "{}", say(line));
    }
    assert!(say(&"{".repeat(9000)).starts_with("! composites nest more than 16 deep"));
    assert!(say(&"x".repeat(20_000)).starts_with("! the line is past the limit"));
}

#[test]
fn the_fog_holds() {
    let (game, console) = open();
    let spy = yard::id(&game, "spy").to_string();
    for line in ["inspect ?", "follow ?", "map ?", "attack ?", "get-object-pos ?", "find-object ?"]
    {
        for (hidden, absent) in [("spy", "zzz"), (&spy, "#0123456789abcdef")] {
            let answer = |word| say(&line.replace('?', word)).replace(word, "?");
            assert_eq!(answer(hidden), answer(absent));
        }
    }
    check(&[
        ("inspect 35,35", "tile (35, 35): out of sight"),
        (
            "inspect rat",
            "bot 4 \"rat\" at (1, 2), the level's, health 100/100, cargo 0/1000, mood 5\ntile (1, 2): floor",
        ),
        (
            "get-attribute me secret",
            "! get-attribute: the attribute `secret` is private to the level",
        ),
        ("FIND-OBJECT ADA\nGET-ATTRIBUTE ME MOOD", "bot 1\n5"),
    ]);
    assert_eq!(say("list").lines().count(), 4);
    let map = say("map 35,35");
    let rows: Vec<_> = map.lines().filter_map(|line| line.split('|').nth(1)).collect();
    assert_eq!(rows, vec!["~".repeat(40); 17]);
    assert_eq!(console.complete(&game, "inspect sp").1, [""; 0]);
}

#[test]
fn only_an_operator_has_the_clock() {
    let (mut game, mut console) = open();
    console.line(&mut game, "step 5").unwrap();
    assert_eq!(console.replies(), [Reply::Meta(Meta::Step(5))]);
    let mut console = Console::new(&game, Seat(1));
    console.line(&mut game, "step 5").unwrap();
    assert!(matches!(console.replies()[..], [Reply::Refused(_)]));
}

#[test]
fn completion_follows_the_table() {
    let (game, console) = open();
    for (line, start, words) in [
        ("M", 0, "map mine move"),
        ("2: repeat 3 { mine; move s", 25, "south"),
        ("call get-", 5, "get-attribute get-object-pos"),
        ("call get-attribute me m", 22, "mood"),
        ("act ", 4, "wave"),
        ("build b", 6, "base bot"),
        ("select a", 7, "Ada"),
    ] {
        let (at, found) = console.complete(&game, line);
        assert_eq!((at, &*found.join(" ")), (start, words), "{line}");
    }
}

#[test]
fn the_manual_has_every_command() {
    let manual = include_str!("../../../docs/console.md").replace("\\|", "|");
    let help = crate::fort::say("help");
    let rows = help.lines().filter_map(|line| line.strip_prefix("  ")?.split("  ").next());
    let missing: Vec<_> = rows.filter(|usage| !manual.contains(&format!("`{usage}`"))).collect();
    assert_eq!(missing, ["wave [DIR|ENTITY] [N]"], "only the level's own verb is not there");
}

const WORDS: &str = "move|mine|attack|transfer|build|act|wave|bundle|atomic|branch|repeat|echo|select|\
    follow|map|inspect|call|help|get-attribute|queue|n|me|bot|1|4|-2147483648|99999|é|\x1b|[{};:,()\"#]";

proptest! {
    #[test]
    fn no_line_panics_or_reaches_the_terminal_raw(words in prop::collection::vec(WORDS, 0..8)) {
        let (line, (game, console)) = (words.join(" "), open());
        prop_assert!(line.is_char_boundary(console.complete(&game, &line).0));
        prop_assert!(!say(&line).contains('\x1b'));
    }
}
