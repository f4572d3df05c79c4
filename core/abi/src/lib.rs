//! The records that cross Orebit's sandbox: commands, observations, events, rules and variants.
//!
//! Every record is plain little-endian data with no padding, so C can read it and the state
//! hash can cover its bytes. This crate knows their layout, and holds no world.
//!
//! A `#[repr(C)]` record is frozen, with its `reserved` bytes zero: new data comes in new records.
//! All else that may grow is marked `#[non_exhaustive]`.
#![no_std]

extern crate alloc;

#[cfg(target_endian = "big")]
compile_error!("Orebit's records are little-endian, and are read in place");

mod codes;
mod command;
mod drawing;
mod event;
mod ids;
mod imports;
#[doc(hidden)]
pub mod legal;
mod level;
mod line;
mod node;
mod observation;
mod rules;
mod text;
mod variant;

pub use command::{Command, CueKind, Verdict};
pub use drawing::{Drawing, Shape};
pub use event::{Event, EventKind, Failure, Reason};
pub use ids::{
    Attribute, Dir, EntityId, KindId, Pos, RefusalId, Seat, StatusId, TeamId, ValueId, VerbId,
};
pub use imports::{
    Document, Entry, IMPORT_MODULE, IMPORT_MODULES, Query, QueryKind, Queue, Rejection, VERSION,
};
pub use level::{FunctionSpec, LevelSpec, SettingSpec, Setup};
pub use line::is_line_clear;
pub use node::{Node, Op};
pub use observation::{
    EntityRecord, Observation, ObservationHeader, ObservationTail, PlayerRecord, StatusRecord,
    Terrain, Tile, TileRecord, ValueRecord,
};
pub use rules::{
    Abilities, Appearance, AttributeSpec, Ink, Kind, RefusalSpec, RuleRecord, Rules, RulesError,
    Sprite, Status, Team, TileTag, ValueSpec, Verb, Visibility,
};
pub use text::{Printable, is_name};
pub use variant::{Malformed, Variant, VariantType};
