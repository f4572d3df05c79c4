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
mod node;
mod observation;
mod rules;
mod text;
mod variant;

pub use command::{Command, CueKind, Verdict};
pub use drawing::{Drawing, Shape};
pub use event::{Event, EventKind, Failure, Reason};
pub use ids::{Attribute, Dir, EntityId, KindId, Pos, Seat, VerbId};
pub use imports::{Document, Entry, IMPORT_MODULE, Query, QueryKind, Queue, Rejection, VERSION};
pub use level::{FunctionSpec, LevelSpec, SettingSpec, Setup};
pub use node::{Node, Op};
pub use observation::{
    EntityRecord, Observation, ObservationHeader, PlayerRecord, Terrain, Tile, TileRecord,
};
pub use rules::{AttributeSpec, Kind, RuleRecord, Rules, RulesError, Verb};
pub use text::{Printable, is_name};
pub use variant::{Malformed, Variant, VariantType};
