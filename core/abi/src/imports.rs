//! The guest's whole interface: what it exports, and the values that its imports take.
//!
//! | Import | Does |
//! |---|---|
//! | `submit(queue, ptr, len) -> i32` | queues a command; 0, or a [`Rejection`] |
//! | `clear(queue) -> i32` | empties one of the script's queues; 0, or a [`Rejection`] |
//! | `observe(ptr, cap) -> i32` | copies the observation if it fits; its length |
//! | `read(document, ptr, cap) -> i32` | copies a [`Document`] if it fits; its length, or -1 |
//! | `query(query_ptr, ptr, cap) -> i32` | copies a [`Query`]'s answer if it fits; its length, or -1 |
//! | `native(name_ptr, name_len, args_ptr, args_len) -> i32` | calls a native function; the length of [`Document::Result`] |
//! | `reply(ptr, len)` | gives the answer to `levels`, `configure` or `call` |
//! | `log(ptr, len)` | adds a line to the log |
//! | `draw(ptr, len)` | adds [`Drawing`](crate::Drawing)s |
//! | `fuel_left() -> i64` | the budget less the fuel burned; negative once the call is late |
//! | `panic(ptr, len)` | ends the call as a fault, with a message |
//! | `refuse(ptr, len)` | the same, blaming the settings or parameters that the user gave |
//!
//! Every argument is an `i32`. Each revision of the interface is a module with all of these. They
//! differ only in `observe`: the first revision's leaves out what it has no record or code for.

use bytemuck::{Pod, Zeroable};

use crate::codes::codes;
use crate::{EntityId, Pos, Seat};

/// The newest revision of the guest interface.
pub const VERSION: u32 = 2;

/// The module that the first revision's imports come from.
pub const IMPORT_MODULE: &str = "orebit_v1";

/// The module of each revision's imports, from the first.
pub const IMPORT_MODULES: &[&str] = &[IMPORT_MODULE, "orebit_v2"];

codes! {
    /// A function that a script exports, under this name. None takes or returns a value.
    #[non_exhaustive]
    pub enum Entry {
        /// A bot, optionally: once per instance, just before its first `tick`.
        Init = 0 => "init",
        /// A bot: on every tick.
        Tick = 1 => "tick",
        /// A pack: replies with its [`LevelSpec`](crate::LevelSpec)s.
        Levels = 2 => "levels",
        /// A pack, once per instance: reads the setup, and replies with the [`Rules`](crate::Rules).
        Configure = 3 => "configure",
        /// A pack: builds the world. All its commands run, as tick 0.
        Prepare = 4 => "prepare",
        /// A pack: on every later tick.
        Animate = 5 => "animate",
        /// A pack: after the last tick. All its commands run, as part of that tick.
        Finish = 6 => "finish",
        /// A pack, optionally: reads the request, and replies with one variant.
        Call = 7 => "call",
        /// A pack whose rules have [`resolves`](crate::Rules::resolves): on every tick after 0,
        /// once the players' commands have run. All its commands run before damage lands.
        Resolve = 8 => "resolve",
    }
}

codes! {
    /// One of a sender's two queues.
    pub enum Queue {
        /// Gives up one command a tick.
        Tick = 0 => "tick",
        /// Is drained at once, even while paused. It takes meta commands, and bundles of them.
        Instant = 1 => "instant",
    }
}

codes! {
    /// Why a command was not queued.
    #[non_exhaustive]
    pub enum Rejection {
        /// The queue's number is neither 0 nor 1.
        NoSuchQueue = 1 => "there is no such queue",
        /// The bytes are not exactly one tree of whole nodes.
        Malformed = 2 => "the nodes do not form one command",
        /// A node's `op` is unknown.
        UnknownOp = 3 => "a node has an unknown op",
        /// A field or payload is out of range, or an unused field is not zero.
        BadField = 4 => "a node has a field out of range",
        /// Composites nest deeper than [`Command::MAX_DEPTH`](crate::Command::MAX_DEPTH).
        TooDeep = 5 => "composites nest more than 16 deep",
        /// A `repeat` is not the root.
        RepeatNotAtRoot = 6 => "repeat is only allowed at the root",
        /// The command is for the level or the operator alone.
        Forbidden = 7 => "this sender may not send that command",
        /// The instant queue was given something other than meta commands.
        NotInstant = 8 => "the instant queue takes only meta commands",
        /// The queue has no room for so many commands or bytes.
        QueueFull = 9 => "the queue is full",
        /// The sender is not in the match, or there is no match yet.
        Absent = 10 => "the sender is not in the match",
    }
}

impl core::error::Error for Rejection {}

codes! {
    /// Something that `read` copies out.
    #[non_exhaustive]
    pub enum Document {
        /// The [`Rules`](crate::Rules), as [`RuleRecord`](crate::RuleRecord)s.
        Rules = 0 => "rules",
        /// The script's [`Setup`](crate::Setup).
        Setup = 1 => "setup",
        /// The seat's briefing, as UTF-8.
        Briefing = 2 => "briefing",
        /// The variant that the latest native function returned.
        Result = 3 => "result",
        /// In `call`: the function's name and then its arguments, as variants.
        Request = 4 => "request",
        /// For the level: the map that the match was given, as UTF-8, if it was given one.
        Map = 5 => "map",
        /// For an interpreter: the source that its module carries. The first line is the file's name.
        Source = 6 => "source",
    }
}

codes! {
    /// What a [`Query`] asks for.
    #[non_exhaustive]
    pub enum QueryKind {
        /// The [`Tile`](crate::Tile)s of a rectangle that lies on the map, row by row.
        Tiles = 0 => "tiles",
        /// The record of `entity`, or nothing if it is dead.
        Entity = 1 => "entity",
        /// The records of the entities in a rectangle, by id.
        Within = 2 => "within",
        /// The records of all that `owner` has.
        Owned = 3 => "owned",
        /// The name of `entity`, as UTF-8.
        Name = 4 => "name",
        /// The [`StatusRecord`](crate::StatusRecord)s of `entity`. Revision 2.
        Statuses = 5 => "statuses",
    }
}

/// A level's question about the world. Bots may not ask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Query {
    /// The entity asked about.
    pub entity: EntityId,
    /// The rectangle's north-west corner.
    pub at: Pos,
    /// The rectangle's width and height.
    pub size: Pos,
    /// The owner asked about.
    pub owner: Seat,
    /// A [`QueryKind`]'s code.
    pub kind: u8,
    /// Zero.
    pub reserved: [u8; 5],
}
