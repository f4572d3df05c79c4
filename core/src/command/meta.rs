//! Meta commands. Each only emits an event, which no script receives, so cameras, selections and
//! clocks live outside the world. None can fail, so none can probe the fog.

use orebit_abi::{CueKind, EntityId, Node, Op, Pos, Reason, Seat};

use super::Sender;
use super::context::{Context, text};
use crate::world::World;

/// What a meta command asks of whoever shows or paces the match. Its text and ids are untrusted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Meta {
    /// Print this.
    Echo(String),
    /// Select an entity, or nothing.
    Select(EntityId),
    /// Point the camera at an entity, or free it.
    Follow(EntityId),
    /// Show an effect.
    #[non_exhaustive]
    Cue {
        /// An animation, or weather.
        kind: CueKind,
        /// Which one.
        name: String,
        /// The entity that it plays on, if any.
        entity: EntityId,
        /// Where it plays otherwise.
        at: Pos,
        /// How strong it is.
        strength: u16,
    },
    /// Stop the clock.
    Pause,
    /// Start the clock.
    Resume,
    /// Play this many ticks while paused.
    Step(u32),
    /// Play this many ticks a second.
    Rate(u32),
}

/// A meta command that ran.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MetaEvent {
    /// Who sent it.
    pub sender: Sender,
    /// What it asks.
    pub meta: Meta,
}

impl MetaEvent {
    /// The name and strength of the weather that it starts. Only the level and the operator have
    /// the weather: a player's cue for it is accepted and logged, and is not to be shown.
    pub fn weather(&self) -> Option<(&str, u16)> {
        let Meta::Cue { kind: CueKind::Weather, name, strength, .. } = &self.meta else {
            return None;
        };
        (self.sender.seat() == Seat::LEVEL).then_some((name, *strength))
    }
}

pub(super) fn report(
    world: &mut World,
    context: &mut Context,
    node: &Node,
    payload: &[u8],
) -> Result<(), Reason> {
    let entity = context.resolve(node.entity);
    let meta = match node.op() {
        Some(Op::Select) => Meta::Select(entity),
        Some(Op::Follow) => Meta::Follow(entity),
        Some(Op::Cue) => Meta::Cue {
            kind: CueKind::from_code(node.mode).ok_or(Reason::Unknown)?,
            name: text(payload).into(),
            entity,
            at: node.at,
            strength: node.index,
        },
        Some(Op::Pause) => Meta::Pause,
        Some(Op::Resume) => Meta::Resume,
        Some(Op::Step) => Meta::Step(node.value as u32),
        Some(Op::Rate) => Meta::Rate(node.value as u32),
        _ => Meta::Echo(text(payload).into()),
    };
    world.meta.push(MetaEvent { sender: context.sender, meta });
    Ok(())
}
