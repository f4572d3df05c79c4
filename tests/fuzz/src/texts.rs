//! What people type: maps, the console's lines, and the command line's arguments.

use std::sync::LazyLock;

use orebit_arena::{ParameterRange, Seats};
use orebit_client::Address;
use orebit_console::line::{self, Line};
use orebit_console::{Console, Reply};
use orebit_core::abi::Seat;
use orebit_core::{Entrant, Match, MatchError, Plan};
use orebit_runtime::BotChoice;

use crate::inputs::spelled;
use crate::stage;

const PITCH: &str = "########\n#r.R..b#\n#r..B.b#\n########\n";
const CANYON: &str = "1..%*..2\n.$=#c@$.\n3..%*..4\n";
/// What editors leave in a file.
const STRAYS: [&str; 7] = ["\u{feff}", "\r\n", "\u{a0}", "\u{2028}", "é", "“", "🚀"];

/// A map is refused with its cause, or is played. The first byte chooses the number of players.
pub fn maps(bytes: &[u8]) {
    let (first, text) = bytes.split_first().unwrap_or((&0, b"\x87"));
    for (name, sound) in [("mining", CANYON), ("flags", PITCH)] {
        let level = stage::BUILTINS.iter().find(|level| level.name == name).unwrap();
        let words: Vec<_> = STRAYS.into_iter().chain([sound]).chain(sound.lines()).collect();
        let Ok(plan) = Plan::new(level, 1).with_map(&spelled(text, &words)) else { continue };
        let players = (0..(first % 5).max(2)).map(|_| Entrant::unscripted("nobody"));
        match Match::start(plan, orebit_levels::link(), players.collect()) {
            // A level hears on tick 1 of the orders that failed as it built its world.
            Ok(mut game) => (0..2).for_each(|_| game.step().unwrap()),
            Err(MatchError::Refused(_)) if !bytes.is_empty() => {}
            Err(error) => panic!("{error}"),
        }
    }
}

/// All that a console would complete, and what it would not.
pub static WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let game = stage::start();
    let mut words = Console::new(&game, Seat(1)).with_operator().complete(&game, "").1;
    words.extend(line::complete("/"));
    let others = "north me bot base last slow keys mood health off nil true 1 3,1 -2147483648";
    words.extend(others.split(' ').map(String::from));
    words.iter_mut().for_each(|word| word.push(' '));
    words.extend(STRAYS.into_iter().chain(["miner", "ws://", "#token=", ".."]).map(String::from));
    assert!(words.len() <= 128, "a byte cannot choose among so many");
    words
});

/// Any line is obeyed or refused, and no reply can control a terminal.
pub fn lines(bytes: &[u8]) {
    let text = spelled(bytes, &WORDS);
    let mut game = stage::start();
    let mut console = Console::new(&game, Seat(1)).with_operator();
    for line in text.split('\n') {
        let _ = (line.parse::<ParameterRange>(), line.parse::<Seats>());
        let _ = (Address::parse(line).map(|it| it.page()), BotChoice::parse_builtin(line, None));
        let _ = (Line::parse_in_terminal(line), line::complete(line));
        assert!(line.is_char_boundary(console.complete(&game, line).0));
        console.line(&mut game, line).unwrap();
        if !game.is_over() {
            console.before_tick(&mut game);
            game.step().unwrap();
            console.after_tick(&game);
        }
        for reply in console.replies() {
            if let Reply::Text(text) | Reply::Refused(text) = reply {
                assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
            }
        }
    }
}
