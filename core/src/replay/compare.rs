//! Finds where two matches part, and says it in words.

use orebit_abi::{Node, Printable, Rules, Seat};

use super::{Playback, Replay, ReplayError};
use crate::command::{self, Sender};
use crate::log::{Record, TickLog};
use crate::world::World;

/// Where two matches first differ. Each text gives the first match's side first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// The first tick whose commands or state differ.
    pub tick: u64,
    /// The first command of that tick that differs.
    pub command: Option<String>,
    /// The first tick whose state differs, and the entity's or tile's field. Different commands
    /// can fail alike, so this may come later, or never.
    pub state: Option<(u64, String)>,
}

/// Why two replays cannot be compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct CompareError {
    /// Which cannot be played: 0 for the first, and 1 for the second.
    pub side: usize,
    /// Why.
    pub cause: ReplayError,
}

/// Plays two replays side by side, to the first difference in their commands and state. Names and
/// fuel may differ. It starts at the first tick that both have.
pub fn compare(first: &Replay, second: &Replay) -> Result<Option<Split>, CompareError> {
    let on = |side| move |cause| CompareError { side, cause };
    let start = first.first_tick().max(second.first_tick());
    let open = |side, replay| Playback::before(replay, start).map_err(on(side));
    let (mut a, mut b, mut split) = (open(0, first)?, open(1, second)?, None);
    loop {
        let more = (a.step().map_err(on(0))?, b.step().map_err(on(1))?);
        let tick = a.world().tick().max(b.world().tick());
        let state = match more {
            (false, false) => return Ok(split),
            (true, false) => Some(format!("the second match stops at tick {}", b.world().tick())),
            (false, true) => Some(format!("the first match stops at tick {}", a.world().tick())),
            (true, true) => {
                if split.is_none() {
                    let command = command_difference(a.world(), a.log(), b.log());
                    split =
                        command.map(|command| Split { tick, command: Some(command), state: None });
                }
                (a.world().hash() != b.world().hash())
                    .then(|| a.world().difference(b.world()))
                    .flatten()
            }
        };
        if let Some(state) = state {
            let split = split.unwrap_or(Split { tick, command: None, state: None });
            return Ok(Some(Split { state: Some((tick, state)), ..split }));
        }
    }
}

fn command_difference(world: &World, a: &TickLog, b: &TickLog) -> Option<String> {
    if a.submits().eq(b.submits()) {
        return None;
    }
    let senders: std::collections::BTreeSet<Sender> =
        a.submits().chain(b.submits()).map(|(sender, _)| sender).collect();
    senders.into_iter().find_map(|sender| {
        let [a, b] = [a, b].map(|log| {
            log.submits().filter(move |(other, _)| *other == sender).map(|(_, nodes)| nodes)
        });
        let [a, b] = first_different_node(world.rules(), a, b)?
            .map(|node| node.map_or(NO_NODE.into(), |node| format!("`{node}`")));
        Some(format!("{sender} gives {a} against {b}"))
    })
}

/// What stands for a node in a list of commands that has run out.
pub(crate) const NO_NODE: &str = "nothing more";

/// The first nodes that differ between two lists of commands, in words.
pub(crate) fn first_different_node<'a>(
    rules: &Rules,
    a: impl Iterator<Item = &'a [Node]>,
    b: impl Iterator<Item = &'a [Node]>,
) -> Option<[Option<String>; 2]> {
    type Step<'a> = (&'a Node, &'a [u8]);
    fn steps<'a>(commands: impl Iterator<Item = &'a [Node]>) -> Vec<Step<'a>> {
        commands.flat_map(command::walk).map(|(_, node, payload)| (node, payload)).collect()
    }
    fn first<'a>(a: &[Step<'a>], b: &[Step<'a>]) -> Option<[Option<Step<'a>>; 2]> {
        (0..a.len().max(b.len()))
            .map(|index| [a.get(index).copied(), b.get(index).copied()])
            .find(|[a, b]| a != b)
    }
    let (a, b) = (steps(a), steps(b));
    // A bundle's count differs whenever its children do, and says less than they do.
    let leaves = |steps: &[Step<'a>]| -> Vec<Step<'a>> {
        steps
            .iter()
            .copied()
            .filter(|(node, _)| node.op() != Some(orebit_abi::Op::Bundle))
            .collect()
    };
    let words = |(node, payload)| command::describe_node(rules, node, payload);
    Some(first(&leaves(&a), &leaves(&b)).or_else(|| first(&a, &b))?.map(|step| step.map(words)))
}

/// The first record in which a re-run's log differs from the replay's, in words.
pub(super) fn log_difference(world: &World, rerun: &TickLog, replay: &TickLog) -> Option<String> {
    if rerun.records == replay.records && rerun.nodes.starts_with(&replay.nodes) {
        return None;
    }
    let words = |record: Option<&Record>| record.map_or("nothing".into(), describe_record);
    let pairs = (0..rerun.records.len().max(replay.records.len()))
        .map(|index| (rerun.records.get(index), replay.records.get(index)));
    let command =
        command_difference(world, rerun, replay).map(|words| format!("{words} in the replay"));
    command.or_else(|| {
        let (a, b) = pairs.into_iter().find(|(a, b)| a != b)?;
        Some(format!("the re-run has {}, but the replay has {}", words(a), words(b)))
    })
}

fn describe_record(record: &Record) -> String {
    let who = |seat: &Seat| Sender::script_of(*seat);
    match record {
        Record::Join(seat, name) => format!("`{}` joining seat {seat}", Printable(name)),
        Record::Leave(seat) => format!("seat {seat} leaving"),
        Record::Load(seat, script) | Record::Fork(seat, script) => {
            format!("{} loading a script named `{}`", who(seat), Printable(&script.name))
        }
        Record::Unload(seat) => format!("seat {seat} losing its script"),
        Record::Restart(seat) => format!("seat {seat} restarting"),
        Record::Request(_) => "a call into the level".into(),
        Record::Submit(sender, _) => format!("a command from {sender}"),
        Record::Resolve(_) => "a command from the level's `resolve`".into(),
        Record::Clear(sender) => format!("{sender} clearing its queue"),
        Record::Observe => "the scripts observing".into(),
        Record::Native(seat, result) => {
            format!("{} making native call {:016x}", who(seat), result.key)
        }
        Record::Call { seat, entry, fault: Some(kind), .. } => {
            format!("a {kind} fault of {} in `{entry}`", who(seat))
        }
        Record::Call { seat, entry, fuel, .. } => {
            format!("{} burning {fuel} fuel in `{entry}`", who(seat))
        }
        Record::Step(hash) | Record::Finish(hash) => format!("the state hash {hash:016x}"),
    }
}
