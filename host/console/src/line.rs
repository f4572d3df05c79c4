//! What a typed line asks for, as far as that can be told without a world.
//!
//! A line that starts with `/` is for the connection, and is read whole here. Any other is for a
//! [`Console`](crate::Console), and is told apart by the same words and table that the console uses.

use orebit_abi::{Dir, Op, Pos};

use crate::table::{self, Action};
use crate::words;

/// The commands that every client takes. Each row's usage is also its error message.
pub const HELP: &str = "\
/say TEXT               speak to those in view
/tell NAME[,NAME] TEXT  speak to those players
/shout TEXT             speak to everyone
/who                    list the players
/watch [X,Y]            report each change of the entity there, or of the one followed
/unwatch                empty the watch list
/logs on|off            show your bot's log
/unload                 stop your bot
/leave                  give up your seat for good; `quit` only disconnects
For the operator:
/invite                 make an invitation, good for one seat
/stop NAME              unload a player's bot
/kick NAME              take away a player's seat
/token NAME             give a player's seat a new token, in place of its old one
/weather KIND [NAME,..] show weather to those players, or to all
/cue KIND X,Y           play an animation for those who see the place
`help` lists the console's commands.";

/// The commands that only a terminal takes. A page has buttons and panels for them.
pub const TERMINAL_HELP: &str = "\
/upload BOT             have a bot run your fleet, in place of any that does
/trace [FILE]           save your bot's last fault and recent ticks, for `orebit debug`
/status                 show the tick and the ping
/scores                 show the leaders";

const USAGE_COLUMNS: usize = 24;

/// A line. Those from `Say` to `Cue` are as [`HELP`] describes them.
#[derive(Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// Nothing, or only a comment.
    Blank,
    /// A command with a slash that cannot be read, and why.
    Mistake(String),

    Say(&'a str),
    Tell(Vec<String>, &'a str),
    Shout(&'a str),
    Who,
    Watch(Option<Pos>),
    Unwatch,
    Logs(bool),
    Unload,
    Leave,
    Invite,
    Stop(&'a str),
    Kick(&'a str),
    /// The server reads this one.
    Token(&'a str),
    Weather(String, Option<Vec<String>>),
    Cue(&'a str, Pos),
    SlashHelp,

    // Only from `parse_in_terminal`.
    Upload(String),
    Trace(Option<String>),
    Status,
    Scores,
    /// `quit` or `/quit`, which must work with no server to ask.
    Disconnect,

    // For the console.
    /// One `move` or `swap`, for the selection, with nothing else.
    Step(Op, Dir),
    Map,
    Help,
    Quit,
    Other,
}

impl<'a> Line<'a> {
    pub fn parse(line: &'a str) -> Self {
        let Some((name, rest)) = slash_command(line) else { return Self::for_console(line) };
        Self::for_connection(&name, rest).unwrap_or_else(|| mistake(&name, HELP))
    }

    /// As [`Line::parse`], with the commands of [`TERMINAL_HELP`] too.
    pub fn parse_in_terminal(line: &'a str) -> Self {
        if trim(line).eq_ignore_ascii_case("quit") {
            return Self::Disconnect;
        }
        let Some((name, rest)) = slash_command(line) else { return Self::for_console(line) };
        match (name.as_str(), rest.chars().next()) {
            ("quit", None) => Self::Disconnect,
            ("status", _) => Self::Status,
            ("scores", _) => Self::Scores,
            ("upload", None) => mistake(&name, TERMINAL_HELP),
            ("upload", _) => Self::Upload(unquoted(rest)),
            ("trace", first) => Self::Trace(first.map(|_| unquoted(rest))),
            _ => Self::parse(line),
        }
    }

    /// Chat and names are taken as they were typed, so quotes and `#` mean nothing in them.
    fn for_connection(name: &str, rest: &'a str) -> Option<Self> {
        let (first, more) = first_word(rest);
        Some(match (name, rest.is_empty()) {
            ("say", false) => Self::Say(rest),
            ("tell", _) => match split_names(rest) {
                (_, "") => return None,
                (list, text) => Self::Tell(names(list), text),
            },
            ("shout", false) => Self::Shout(rest),
            ("who", true) => Self::Who,
            ("watch", true) => Self::Watch(None),
            ("watch", false) => Self::Watch(Some(place(rest)?)),
            ("unwatch", true) => Self::Unwatch,
            ("logs", _) if rest.eq_ignore_ascii_case("on") => Self::Logs(true),
            ("logs", _) if rest.eq_ignore_ascii_case("off") => Self::Logs(false),
            ("unload", true) => Self::Unload,
            ("leave", true) => Self::Leave,
            ("invite", true) => Self::Invite,
            ("stop", false) => Self::Stop(rest),
            ("kick", false) => Self::Kick(rest),
            ("token", false) => Self::Token(rest),
            ("weather", false) => {
                Self::Weather(first.to_lowercase(), (!more.is_empty()).then(|| names(more)))
            }
            ("cue", false) => Self::Cue(first, place(more)?),
            ("help" | "?", _) => Self::SlashHelp,
            _ => return None,
        })
    }

    fn for_console(line: &str) -> Self {
        let mut words = words::read(line).map(Result::ok);
        let Some(first) = words.next() else { return Self::Blank };
        let action = first.and_then(|word| table::built_in(&word.text));
        match (action, words.next(), words.next()) {
            (Some(Action::Map), ..) => Self::Map,
            (Some(Action::Help), ..) => Self::Help,
            (Some(Action::Quit), None, _) => Self::Quit,
            (Some(Action::Op(op @ (Op::Move | Op::Swap))), Some(Some(dir)), None) => {
                Dir::from_word(&dir.text).map_or(Self::Other, |dir| Self::Step(op, dir))
            }
            _ => Self::Other,
        }
    }
}

/// The commands with a slash that start as the line does, for a terminal.
pub fn complete(line: &str) -> Vec<String> {
    let start = line.to_lowercase();
    let rows = TERMINAL_HELP.lines().chain(HELP.lines()).chain(["/help"]);
    let names = rows.map(|row| first_word(row).0);
    names.filter(|name| name.starts_with('/') && name.starts_with(&start)).map(Into::into).collect()
}

/// The line without the space and the byte-order marks at its ends.
pub fn trim(line: &str) -> &str {
    line.trim_matches(words::is_space)
}

/// The name after the slash in lower case, and all that follows it. Two slashes start a comment.
fn slash_command(line: &str) -> Option<(String, &str)> {
    let command = trim(line).strip_prefix('/').filter(|command| !command.starts_with('/'))?;
    let (name, rest) = first_word(command);
    Some((name.to_lowercase(), rest))
}

fn mistake(name: &str, help: &str) -> Line<'static> {
    let row = help.lines().find(|row| first_word(row).0.strip_prefix('/') == Some(name));
    Line::Mistake(match row {
        Some(row) => format!("type it as `{}`", row[..USAGE_COLUMNS].trim_end()),
        None => format!("there is no command `/{name}`; `/help` lists them"),
    })
}

/// A path needs no quotes here, but people give them, round all of it or before a comma.
fn unquoted(path: &str) -> String {
    match path.chars().next() {
        Some(quote @ ('"' | '\'')) => path.replacen(quote, "", 2),
        _ => path.into(),
    }
}

/// The list of names that a text starts with, which may have space round its commas, and the rest.
fn split_names(text: &str) -> (&str, &str) {
    let (mut word, mut rest) = first_word(text);
    while !rest.is_empty() && (word.ends_with(',') || rest.starts_with(',')) {
        (word, rest) = first_word(rest);
    }
    (&text[..text.len() - rest.len()], rest)
}

fn names(list: &str) -> Vec<String> {
    list.split(',').map(|name| name.trim().into()).collect()
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The place that the whole text spells.
fn place(text: &str) -> Option<Pos> {
    let words: Vec<_> = words::read(text).collect::<Result<_, _>>().ok()?;
    let ((x, y), _) = words::place(&words).filter(|&(_, length)| length == words.len())?;
    Some(Pos { x: x.try_into().ok()?, y: y.try_into().ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_is_read_as_what_it_asks_for() {
        let mistake = |text: &str| Line::Mistake(text.into());
        for (line, expected) in [
            (" \u{feff}", Line::Blank),
            ("# a \"comment", Line::Blank),
            ("// say hi", Line::Blank),
            ("#9f2c41d07be3a655: mine", Line::Other),
            ("\u{feff}GO  up # why", Line::Step(Op::Move, Dir::North)),
            ("swap w", Line::Step(Op::Swap, Dir::West)),
            ("move north; mine", Line::Other),
            ("move \"north", Line::Other),
            ("2: move north", Line::Other),
            ("map 3,4", Line::Map),
            ("Exit", Line::Quit),
            ("quit now", Line::Other),
            ("/SAY  it's \"#1 // ok ", Line::Say("it's \"#1 // ok")),
            ("/tell ada,bo hi there", Line::Tell(vec!["ada".into(), "bo".into()], "hi there")),
            ("/tell ada, bo hi, you", Line::Tell(vec!["ada".into(), "bo".into()], "hi, you")),
            ("/tell ada , bo hi", Line::Tell(vec!["ada".into(), "bo".into()], "hi")),
            ("/tell ada, bo", mistake("type it as `/tell NAME[,NAME] TEXT`")),
            ("/weather Rain", Line::Weather("rain".into(), None)),
            ("/cue Spark -3 , 4", Line::Cue("Spark", Pos::new(-3, 4))),
            ("/watch 40000,1", mistake("type it as `/watch [X,Y]`")),
            ("/watch 1,2,3", mistake("type it as `/watch [X,Y]`")),
            ("/tell ada", mistake("type it as `/tell NAME[,NAME] TEXT`")),
            ("/quit now", mistake("there is no command `/quit`; `/help` lists them")),
        ] {
            assert_eq!(Line::parse(line), expected, "{line}");
            assert_eq!(Line::parse_in_terminal(line), expected, "{line}");
        }
    }

    #[test]
    fn only_a_terminal_takes_its_own_commands() {
        for (line, expected) in [
            ("Quit", Line::Disconnect),
            ("/quit", Line::Disconnect),
            ("/scores", Line::Scores),
            ("/trace", Line::Trace(None)),
            ("/trace \"my bot.trace\"", Line::Trace(Some("my bot.trace".into()))),
            ("/upload 'my bot.wasm',a=1", Line::Upload("my bot.wasm,a=1".into())),
            ("/upload", Line::Mistake("type it as `/upload BOT`".into())),
        ] {
            assert_eq!(Line::parse_in_terminal(line), expected, "{line}");
            assert_ne!(Line::parse(line), expected, "{line}");
        }
    }
}
