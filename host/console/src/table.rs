//! The one table of what can be typed. The parser, help and completion all read it.

use orebit_abi::{Dir, FunctionSpec, Op, Printable, VerbId};
use orebit_core::{Match, Role};

use crate::roster::View;
use crate::words;

/// What a row's word asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Does<'a> {
    Op(Op),
    Wait,
    Map,
    Inspect,
    List,
    Status,
    Queue,
    Clear,
    Call,
    Help,
    Quit,
    Verb(VerbId),
    Native(&'a FunctionSpec),
    Published(&'a FunctionSpec),
}

const ORDERS: &str = "Orders, one tick each";
const COMPOSITES: &str = "Composites";
const AT_ONCE: &str = "At once, even while paused";
const CLOCK: &str = "The clock";

/// Each row has what it does, its name and other spellings, its arguments, and its help.
type Group = (&'static str, &'static [(Does<'static>, &'static str, &'static str, &'static str)]);

#[rustfmt::skip]
const GROUPS: [Group; 4] = [
    (ORDERS, &[
        (Does::Op(Op::Move), "move go", "DIR", "step to the next tile"),
        (Does::Op(Op::Swap), "swap", "DIR", "change places with an ally"),
        (Does::Op(Op::Mine), "mine dig", "[DIR]", "mine the next tile, or the one underfoot"),
        (Does::Op(Op::Transfer), "transfer give", "[ENTITY] [N]", "hand ore to an ally; by default all, to a base"),
        (Does::Op(Op::Attack), "attack", "[ENTITY]", "strike it, or the nearest enemy"),
        (Does::Op(Op::Build), "build", "KIND [DIR]", "build there, or on the nearest free tile"),
        (Does::Op(Op::Act), "act", "VERB [DIR|ENTITY] [N]", "use one of the level's verbs"),
        (Does::Wait, "wait", "[N]", "do nothing for a tick, or for N"),
    ]),
    (COMPOSITES, &[
        (Does::Op(Op::Bundle), "bundle", "{ A; B; ... }", "run all in one tick"),
        (Does::Op(Op::Atomic), "atomic", "{ A; B; ... }", "run all in one tick, or none if one fails"),
        (Does::Op(Op::Branch), "branch", "{ TEST; THEN; ELSE }", "run TEST, and then one side by its success"),
        (Does::Op(Op::Repeat), "repeat", "N COMMAND", "run it on each of N ticks, or until it fails"),
    ]),
    (AT_ONCE, &[
        (Does::Op(Op::Echo), "echo", "TEXT", "print it"),
        (Does::Op(Op::Select), "select", "ENTITY", "choose who takes your orders"),
        (Does::Op(Op::Follow), "follow", "[ENTITY]", "keep the camera on it, or on the selection"),
        (Does::Map, "map look", "[ENTITY|X,Y]", "show the view round the camera, or round there"),
        (Does::Inspect, "inspect", "[ENTITY|X,Y]", "describe an entity and its tile"),
        (Does::List, "list", "", "list the entities in sight, with their numbers"),
        (Does::Status, "status", "", "show the tick, the scores and the briefing"),
        (Does::Queue, "queue", "", "list the orders that wait"),
        (Does::Clear, "clear", "", "drop the orders that wait"),
        (Does::Call, "call", "FUNCTION [ARGUMENT...]", "call a function; its name alone works too"),
        (Does::Help, "help ?", "[COMMAND]", "list the commands, or explain one"),
        (Does::Quit, "quit exit", "", "stop playing"),
    ]),
    (CLOCK, &[
        (Does::Op(Op::Pause), "pause", "", "stop the clock"),
        (Does::Op(Op::Resume), "resume", "", "start the clock"),
        (Does::Op(Op::Step), "step", "[N]", "play a tick, or N, and stay paused"),
        (Does::Op(Op::Rate), "rate", "N", "play N ticks a second"),
    ]),
];

const FOOTNOTE: &str = "\
DIR is north, east, south or west; n, e, s or w; or up, right, down or left.
ENTITY is a number from `list`, a name, a kind (the nearest), a DIR (the
neighbour), a place X,Y, or `me`. Orders go to the selection, unless they start
with an entity, as in `2: move north`. A # starts a comment.";

#[derive(Debug)]
pub(crate) struct Row<'a> {
    pub does: Does<'a>,
    pub name: &'a str,
    /// The name and its other spellings, with spaces between.
    spellings: &'a str,
    arguments: String,
    help: &'a str,
    group: &'static str,
}

impl<'a> Row<'a> {
    fn function(does: Does<'a>, spec: &'a FunctionSpec, group: &'static str) -> Self {
        let params = spec.params.iter().map(|(param, kind)| match kind.name().to_uppercase() {
            kind if kind.eq_ignore_ascii_case(param) => kind,
            kind => format!("{}:{kind}", Printable(param)),
        });
        let (name, arguments) = (&*spec.name, params.collect::<Vec<_>>().join(" "));
        Self { does, name, spellings: name, arguments, help: &spec.help, group }
    }

    pub fn usage(&self) -> String {
        format!("{} {}", Printable(self.name), self.arguments).trim_end().into()
    }

    pub fn is_function(&self) -> bool {
        matches!(self.does, Does::Native(_) | Does::Published(_))
    }
}

/// The commands, the level's verbs, the native functions and the level's functions, in that order.
/// What can be typed, and the words that only the operator can.
pub(crate) struct Table<'a>(Vec<Row<'a>>, Vec<&'a str>);

impl<'a> Table<'a> {
    /// The clock and the level's functions are the operator's alone.
    pub fn new(game: &'a Match, role: Role, operator: bool) -> Self {
        let mut rows = Vec::new();
        for (group, commands) in GROUPS.into_iter().filter(|group| operator || group.0 != CLOCK) {
            rows.extend(commands.iter().map(|&(does, spellings, arguments, help)| {
                let name = spellings.split(' ').next().unwrap_or(spellings);
                Row { does, name, spellings, arguments: arguments.into(), help, group }
            }));
        }
        rows.extend(game.world().rules().verbs.iter().zip(0..).map(|(verb, id)| Row {
            does: Does::Verb(VerbId(id)),
            name: &verb.name,
            spellings: &verb.name,
            arguments: "[DIR|ENTITY] [N]".into(),
            help: "an order, short for `act` with this verb",
            group: "The level's verbs",
        }));
        for spec in game.natives().specs(role) {
            rows.push(Row::function(Does::Native(spec), spec, "Native functions"));
        }
        for spec in game.level().functions.iter().filter(|_| operator) {
            rows.push(Row::function(Does::Published(spec), spec, "The level's functions"));
        }
        let all = GROUPS.iter().filter(|group| group.0 == CLOCK).flat_map(|group| group.1);
        let reserved =
            all.map(|row| row.1).chain(game.level().functions.iter().map(|it| &*it.name));
        Self(rows, reserved.filter(|_| !operator).collect())
    }

    /// The first row that is `wanted` and spelled like this, or a suggestion.
    fn find(&self, word: &str, what: &str, wanted: fn(&Row) -> bool) -> Result<&Row<'a>, String> {
        let rows = self.0.iter().filter(|row| wanted(row));
        let mut spelled =
            rows.flat_map(|row| row.spellings.split(' ').map(move |name| (name, row)));
        let names = spelled.clone().map(|(name, _)| name);
        let found = words::position(word, names.clone()).and_then(|place| spelled.nth(place));
        let missing = || match words::position(word, self.1.iter().copied()) {
            Some(_) => format!("{} is for the operator alone", words::quote(word)),
            None => words::unknown(word, what, names, "`help` lists them"),
        };
        found.map(|(_, row)| row).ok_or_else(missing)
    }

    pub fn command(&self, word: &str) -> Result<&Row<'a>, String> {
        self.find(word, "a command", |_| true).map_err(|unknown| match Dir::from_word(word) {
            Some(dir) => {
                format!("{} is not a command; did you mean `move {dir}`?", words::quote(word))
            }
            None => unknown,
        })
    }

    pub fn function(&self, word: &str) -> Result<&Row<'a>, String> {
        self.find(word, "a function", |row| row.is_function())
    }

    pub fn help(&self) -> String {
        let mut text = String::new();
        for group in self.0.chunk_by(|a, b| a.group == b.group) {
            text += &format!("{}\n", group[0].group);
            for row in group {
                text += &format!("  {:31}  {}\n", row.usage(), Printable(row.help));
            }
        }
        format!("{text}\n{FOOTNOTE}")
    }

    pub fn help_on(&self, word: &str) -> Result<String, String> {
        let row = self.command(word)?;
        let mut text = format!("{}\n  {}", row.usage(), Printable(row.help));
        if let Some((_, others)) = row.spellings.split_once(' ') {
            text += &format!("\n  also spelled `{}`", Printable(others));
        }
        if row.arguments.contains("DIR") || row.arguments.contains("ENTITY") {
            text += &format!("\n\n{FOOTNOTE}");
        }
        Ok(text)
    }

    /// What can follow these words, which start at a command's name.
    pub fn candidates(&self, view: &View<'_>, typed: &[&str]) -> Vec<String> {
        let names = |wanted: fn(&Row) -> bool| {
            self.0.iter().filter(move |row| wanted(row)).map(|row| row.name.to_string())
        };
        let Some((first, arguments)) = typed.split_first() else {
            return names(|_| true).collect();
        };
        let Ok(row) = self.command(first) else { return Vec::new() };
        match (row.does, arguments) {
            (Does::Call | Does::Op(Op::Act), [_, ..]) => return self.candidates(view, arguments),
            (Does::Op(Op::Repeat), [_, rest @ ..]) => return self.candidates(view, rest),
            (Does::Op(Op::Bundle | Op::Atomic | Op::Branch), _) => {
                return self.candidates(view, arguments);
            }
            _ => {}
        }
        let slot = row.arguments.split(' ').nth(arguments.len()).unwrap_or_default();
        let mut found = Vec::new();
        for part in slot.split(['[', ']', '|', ':']) {
            match part {
                "DIR" => found.extend(Dir::ALL.iter().map(Dir::to_string)),
                "ENTITY" => found.extend(view.entity_words()),
                "KIND" => found.extend(view.kinds().map(String::from)),
                "VERB" => found.extend(names(|row| matches!(row.does, Does::Verb(_)))),
                "FUNCTION" => found.extend(names(|row| row.is_function())),
                "COMMAND" => found.extend(names(|_| true)),
                "TEXT" if row.is_function() => found.extend(view.names().map(String::from)),
                _ => {}
            }
        }
        found
    }
}
