//! The one table of what can be typed. The parser, help and completion all read it.

use orebit_abi::{Dir, FunctionSpec, Op, Printable, VerbId};
use orebit_core::{Match, Role};

use crate::view::ConsoleView;
use crate::words;

/// What a row's word asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action<'a> {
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
    Restart,
    Quit,
    Verb(VerbId),
    Native(&'a FunctionSpec),
    Published(&'a FunctionSpec),
}

const ORDERS: &str = "Orders, one tick each";
const COMPOSITES: &str = "Composites";
const AT_ONCE: &str = "At once, even while paused";
const CLOCK: &str = "The clock";
const EFFECTS: &str = "The operator's orders, one tick each";

/// Each row has what it does, its name and other spellings, its arguments, and its help.
type Group = (&'static str, &'static [(Action<'static>, &'static str, &'static str, &'static str)]);

#[rustfmt::skip]
const GROUPS: [Group; 5] = [
    (ORDERS, &[
        (Action::Op(Op::Move), "move go", "DIR", "step to the next tile"),
        (Action::Op(Op::Swap), "swap", "DIR", "change places with an ally"),
        (Action::Op(Op::Mine), "mine dig", "[DIR]", "mine the next tile, or the one underfoot"),
        (Action::Op(Op::Transfer), "transfer give", "[ENTITY] [N]", "hand ore to an ally; by default all, to a base"),
        (Action::Op(Op::Attack), "attack", "[ENTITY]", "strike it, or the nearest enemy"),
        (Action::Op(Op::Build), "build", "KIND [DIR]", "build there, or on the nearest free tile"),
        (Action::Op(Op::Act), "act", "VERB [DIR|ENTITY] [N]", "use one of the level's verbs"),
        (Action::Op(Op::Aim), "aim", "VERB X,Y|ENTITY [N]", "use a verb on that tile, or on the entity's"),
        (Action::Wait, "wait", "[N]", "do nothing for a tick, or for N"),
    ]),
    (COMPOSITES, &[
        (Action::Op(Op::Bundle), "bundle", "{ A; B; ... }", "run all in one tick"),
        (Action::Op(Op::Atomic), "atomic", "{ A; B; ... }", "run all in one tick, or none if one fails"),
        (Action::Op(Op::Branch), "branch", "{ TEST; THEN; ELSE }", "run TEST, and then one side by its success"),
        (Action::Op(Op::Repeat), "repeat", "N COMMAND", "run it on each of N ticks, or until it fails"),
    ]),
    (AT_ONCE, &[
        (Action::Op(Op::Echo), "echo", "TEXT", "print it"),
        (Action::Op(Op::Select), "select", "ENTITY", "choose who takes your orders"),
        (Action::Op(Op::Follow), "follow", "[ENTITY]", "keep the camera on it, or on the selection"),
        (Action::Map, "map look", "[ENTITY|X,Y]", "show the view round the camera, or round there"),
        (Action::Inspect, "inspect", "[ENTITY|X,Y]", "describe an entity and its tile"),
        (Action::List, "list", "", "list the entities in sight, with their numbers"),
        (Action::Status, "status", "", "show the tick, the scores and the briefing"),
        (Action::Queue, "queue", "", "list the orders that wait"),
        (Action::Clear, "clear", "", "drop the orders that wait"),
        (Action::Call, "call", "FUNCTION [ARGUMENT...]", "call a function; its name alone works too"),
        (Action::Help, "help ?", "[COMMAND]", "list the commands, or explain one"),
        (Action::Quit, "quit exit", "", "stop playing"),
    ]),
    (CLOCK, &[
        (Action::Op(Op::Pause), "pause", "", "stop the clock"),
        (Action::Op(Op::Resume), "resume", "", "start the clock"),
        (Action::Op(Op::Step), "step", "[N]", "play a tick, or N, and stay paused"),
        (Action::Op(Op::Rate), "rate", "N", "play N ticks a second"),
        (Action::Restart, "restart", "", "end the match, and play it again from the start"),
    ]),
    (EFFECTS, &[
        (Action::Op(Op::Hurt), "hurt", "ENTITY N", "take N health from it"),
        (Action::Op(Op::Heal), "heal", "ENTITY N", "give it up to N health"),
        (Action::Op(Op::SetStatus), "set-status", "ENTITY STATUS [N|off]", "give it a status for N ticks or for good, or end it"),
        (Action::Op(Op::SetKind), "set-kind", "ENTITY KIND", "turn it into another kind"),
        (Action::Op(Op::SetValue), "set-value", "VALUE [SEAT] N", "set one of the world's values, or a seat's"),
    ]),
];

const FOOTNOTE: &str = "\
DIR is north, east, south or west; n, e, s or w; or up, right, down or left.
ENTITY is a number from `list`, a name, a kind (the nearest), a DIR (the
neighbour), a place X,Y, or `me`. Orders go to the selection, unless they start
with an entity, as in `2: move north`. A # starts a comment.";

#[derive(Debug)]
pub(crate) struct Row<'a> {
    pub action: Action<'a>,
    pub name: &'a str,
    /// The name and its other spellings, with spaces between.
    spellings: &'a str,
    arguments: String,
    help: &'a str,
    group: &'static str,
}

impl<'a> Row<'a> {
    fn function(action: Action<'a>, spec: &'a FunctionSpec, group: &'static str) -> Self {
        let params = spec.params.iter().map(|(param, kind)| match kind.name().to_uppercase() {
            kind if kind.eq_ignore_ascii_case(param) => kind,
            kind => format!("{}:{kind}", Printable(param)),
        });
        let name = &*spec.name;
        let arguments = params.collect::<Vec<_>>().join(" ");
        Self { action, name, spellings: name, arguments, help: &spec.help, group }
    }

    pub fn usage(&self) -> String {
        format!("{} {}", Printable(self.name), self.arguments).trim_end().into()
    }

    pub fn is_function(&self) -> bool {
        matches!(self.action, Action::Native(_) | Action::Published(_))
    }
}

/// Whether an op is one by which the operator changes an entity or a value.
pub(crate) fn is_effect(op: Op) -> bool {
    matches!(op, Op::Hurt | Op::Heal | Op::SetStatus | Op::SetKind | Op::SetValue)
}

/// The first revision of the world that has an action.
fn revision_of(action: Action<'_>) -> u32 {
    match action {
        Action::Op(op) if op == Op::Aim || is_effect(op) => 2,
        _ => 1,
    }
}

/// What a word asks for in every level, in any letter case.
pub(crate) fn built_in(word: &str) -> Option<Action<'static>> {
    let mut rows = GROUPS.iter().flat_map(|group| group.1);
    rows.find(|row| words::position(word, row.1.split(' ')).is_some()).map(|row| row.0)
}

/// What one seat can type.
pub(crate) struct CommandTable<'a> {
    /// The commands, the level's verbs, the native functions and the level's functions, in order.
    rows: Vec<Row<'a>>,
    /// The words that are kept from it, since it is not the operator.
    reserved: Vec<&'a str>,
}

impl<'a> CommandTable<'a> {
    /// The clock, the effects and the level's functions are the operator's alone.
    pub fn new(game: &'a Match, role: Role, operator: bool, restarts: bool) -> Self {
        let mut rows = Vec::new();
        let mut reserved = Vec::new();
        for (group, commands) in GROUPS {
            let revision = game.world().rules().revision;
            let known = commands.iter().filter(|row| revision_of(row.0) <= revision);
            let known = known.filter(|row| restarts || row.0 != Action::Restart);
            if !operator && [CLOCK, EFFECTS].contains(&group) {
                reserved.extend(known.map(|row| row.1));
                continue;
            }
            rows.extend(known.map(|&(action, spellings, arguments, help)| {
                let name = spellings.split(' ').next().unwrap_or(spellings);
                Row { action, name, spellings, arguments: arguments.into(), help, group }
            }));
        }
        rows.extend(game.world().rules().verbs.iter().zip(0..).map(|(verb, id)| Row {
            action: Action::Verb(VerbId(id)),
            name: &verb.name,
            spellings: &verb.name,
            arguments: "[DIR|ENTITY] [N]".into(),
            help: "an order, short for `act` with this verb",
            group: "The level's verbs",
        }));
        for spec in game.natives().specs(role) {
            rows.push(Row::function(Action::Native(spec), spec, "Native functions"));
        }
        for spec in game.level().functions.iter().filter(|_| operator) {
            rows.push(Row::function(Action::Published(spec), spec, "The level's functions"));
        }
        reserved.extend(game.level().functions.iter().filter(|_| !operator).map(|it| &*it.name));
        Self { rows, reserved }
    }

    /// The first row that is `wanted` and spelled like this, or a suggestion.
    fn find(&self, word: &str, what: &str, wanted: fn(&Row) -> bool) -> Result<&Row<'a>, String> {
        let rows = self.rows.iter().filter(|row| wanted(row));
        let mut spelled =
            rows.flat_map(|row| row.spellings.split(' ').map(move |name| (name, row)));
        let names = spelled.clone().map(|(name, _)| name);
        let found = words::position(word, names.clone()).and_then(|place| spelled.nth(place));
        let missing = || match words::position(word, self.reserved.iter().copied()) {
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
        for group in self.rows.chunk_by(|a, b| a.group == b.group) {
            text += &format!("{}\n", group[0].group);
            for row in group {
                text += &format!("  {:32}  {}\n", row.usage(), Printable(row.help));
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
    pub fn candidates(&self, view: &ConsoleView<'_>, typed: &[&str]) -> Vec<String> {
        let names = |wanted: fn(&Row) -> bool| {
            self.rows.iter().filter(move |row| wanted(row)).map(|row| row.name.to_string())
        };
        let Some((first, arguments)) = typed.split_first() else {
            return names(|_| true).collect();
        };
        let Ok(row) = self.command(first) else { return Vec::new() };
        match (row.action, arguments) {
            (Action::Call | Action::Op(Op::Act), [_, ..]) => {
                return self.candidates(view, arguments);
            }
            (Action::Op(Op::Repeat), [_, rest @ ..]) => return self.candidates(view, rest),
            (Action::Op(Op::Bundle | Op::Atomic | Op::Branch), _) => {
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
                "STATUS" => found.extend(view.statuses().map(String::from)),
                "VALUE" => found.extend(view.values().map(String::from)),
                "off" if row.action == Action::Op(Op::SetStatus) => found.push(part.into()),
                "VERB" => found.extend(names(|row| matches!(row.action, Action::Verb(_)))),
                "FUNCTION" => found.extend(names(|row| row.is_function())),
                "COMMAND" => found.extend(names(|_| true)),
                "TEXT" if row.is_function() => found.extend(view.names().map(String::from)),
                _ => {}
            }
        }
        found
    }
}
