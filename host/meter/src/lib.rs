//! Rewrites a WebAssembly module to count its own fuel and stack height.
//!
//! An engine's own fuel changes between its releases, and its stack limit counts native bytes. A
//! metered module needs neither: on any engine it burns the same fuel, stops at the same place
//! and computes the same NaNs. The host talks to it through the globals in `exports`.
//!
//! Scripts are run through `orebit-runtime`, whose errors name a [`Limit`] or a [`Refusal`]. The
//! pass itself is for that crate alone: it is hidden from these pages, and not part of the promise,
//! because each new [`VERSION`] changes how it is called.
//!
//! ```
//! use orebit_meter::{Mode, meter, strip};
//!
//! let module = strip(b"\0asm\x01\0\0\0")?;
//! let metered = meter(&module, Mode::Plain)?;
//! assert!(metered.len() > module.len());
//! # Ok::<(), orebit_meter::Refusal>(())
//! ```

mod body;
mod frame;
mod limits;
mod nan;
mod outline;
#[doc(hidden)]
pub mod prices;
mod rewrite;
mod sections;
mod segments;
mod shape;
mod source;

#[doc(hidden)]
pub use frame::{LIGHTNESS, STACK_BYTES};
pub use limits::{Limit, Refusal};
#[doc(hidden)]
pub use outline::{Export, INITIALIZE, Import, Item, Outline, Signature};
#[doc(hidden)]
pub use rewrite::{Mode, meter};
#[doc(hidden)]
pub use sections::{function_names, strip};
#[doc(hidden)]
pub use source::{split_source, with_source};

/// The revision of the prices, check points and frame sizes. Every replay records it, and it holds
/// for each script whose load names no other.
pub const VERSION: u32 = 1;

/// The newest revision that a module can need. The second has the first's prices. It adds system
/// calls and light frames, and runs a start function and `_initialize`.
pub const LATEST_VERSION: u32 = 2;

/// The module that WASI's imports come from.
#[doc(hidden)]
pub const WASI_MODULE: &str = "wasi_snapshot_preview1";
/// The module that AssemblyScript's imports come from.
#[doc(hidden)]
pub const ASSEMBLYSCRIPT_MODULE: &str = "env";
/// The module of the import that reads the meter's stack.
#[doc(hidden)]
pub const METER_MODULE: &str = "orebit_meter";

/// Changes with the pass's source, so that a cache of compiled code never outlives a fix to it.
#[doc(hidden)]
pub const FINGERPRINT: u64 = {
    let mut sources: &[&[u8]] = &[
        include_bytes!("body.rs"),
        include_bytes!("frame.rs"),
        include_bytes!("lib.rs"),
        include_bytes!("limits.rs"),
        include_bytes!("nan.rs"),
        include_bytes!("outline.rs"),
        include_bytes!("prices.rs"),
        include_bytes!("rewrite.rs"),
        include_bytes!("sections.rs"),
        include_bytes!("segments.rs"),
        include_bytes!("shape.rs"),
        include_bytes!("source.rs"),
    ];
    let mut hash = 0_u64;
    while let [source, others @ ..] = sources {
        let mut bytes = *source;
        while let [byte, rest @ ..] = bytes {
            hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
            bytes = rest;
        }
        sources = others;
    }
    hash
};

/// The names of what the pass adds to a module's exports.
///
/// Before each call the host sets the three `i64` globals. Afterwards, the first of them that is
/// negative says why the call failed, whatever the engine reported.
#[doc(hidden)]
pub mod exports {
    /// How every added name begins. A guest's own export may not begin so.
    pub const PREFIX: &str = "orebit:";
    /// The fuel left before the hard cap. It is exact in an import, and after a return.
    pub const FUEL: &str = "orebit:fuel";
    /// The stack left, which starts at [`STACK_BYTES`](crate::STACK_BYTES).
    pub const STACK: &str = "orebit:stack";
    /// The most pages that memory may grow to. Negative if the host could not supply them.
    pub const PAGES: &str = "orebit:pages";
    /// The module's start function, which is left for the host to call under the meter.
    pub const START: &str = "orebit:start";
    /// With [`Mode::Profile`](crate::Mode::Profile), a table of one slot for the host's probe.
    pub const PROBE: &str = "orebit:probe";

    /// One of [`Outline::mutable_globals`](crate::Outline::mutable_globals), for snapshots.
    pub fn global(index: u32) -> String {
        format!("{PREFIX}global{index}")
    }
}
