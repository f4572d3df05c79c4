//! How a call starts, and what its end means.

use orebit_abi::Document;
use orebit_core::{Call, Fault, FaultKind, HostError, Stop};
use orebit_meter::{Outline, STACK_BYTES};

/// The traps that the standard defines for what a script may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trap {
    /// `unreachable`, which is also how the meter stops a call.
    Unreachable,
    /// A load, store, fill or copy outside memory.
    MemoryOutOfBounds,
    /// An index outside a table.
    TableOutOfBounds,
    /// An indirect call to an empty slot.
    NullFunction,
    /// An indirect call to a function of another type.
    WrongFunctionType,
    /// An integer division or remainder by zero.
    DivisionByZero,
    /// A quotient or converted float that does not fit.
    Overflow,
    /// A conversion of a NaN to an integer.
    NotANumber,
}

impl Trap {
    fn message(self) -> &'static str {
        match self {
            Self::Unreachable => "reached an `unreachable` instruction",
            Self::MemoryOutOfBounds => "memory access out of bounds",
            Self::TableOutOfBounds => "table index out of bounds",
            Self::NullFunction => "indirect call to a null function",
            Self::WrongFunctionType => "indirect call to a function of another type",
            Self::DivisionByZero => "integer division by zero",
            Self::Overflow => "integer overflow in a division or a conversion",
            Self::NotANumber => "conversion of a NaN to an integer",
        }
    }
}

/// How an engine says that a call ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The export returned.
    Returned,
    /// An instruction trapped.
    Trapped(Trap),
    /// An import gave this fault.
    Faulted(Fault),
    /// Anything else, such as the engine's own stack running out.
    Broke(String),
}

/// The values of the meter's three globals. See [`orebit_meter::exports`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counters {
    /// The fuel left before the hard cap.
    pub fuel: i64,
    /// The stack left.
    pub stack: i64,
    /// The most pages that memory may grow to.
    pub pages: i64,
}

fn full_tank(call: &Call) -> i64 {
    0_i64.saturating_add_unsigned(call.fuel_cap())
}

/// What a call has burned, given fuel left that is not negative.
pub(crate) fn burned(call: &Call, fuel: i64) -> u64 {
    full_tank(call).abs_diff(fuel)
}

#[cold]
pub(crate) fn out_of_fuel() -> Fault {
    Fault::new(FaultKind::Fuel, "burned more fuel than the hard cap on one call")
}

/// An interpreter's message ends with the frames of its source, a line each.
fn with_own_backtrace(fault: Fault) -> Fault {
    let mut parts = fault.message.split("\n    at ");
    let mut split = Fault::new(fault.kind, parts.next().unwrap_or_default()).with_backtrace(parts);
    split.refused = fault.refused;
    split
}

impl Counters {
    /// What the globals must hold as a call starts, or the fault of a module that may not run.
    pub fn start(outline: &Outline, call: &mut Call) -> Result<Self, Fault> {
        call.set_source(outline.source.clone());
        let (needed, allowed) = (outline.memory_pages, call.memory_pages());
        if needed > allowed.into() {
            call.set_fuel_used(call.fuel_cap());
            let text = format!("starts with {needed} pages of memory; the rules allow {allowed}");
            return Err(Fault::new(FaultKind::Trap, &text));
        }
        Ok(Self { fuel: full_tank(call), stack: STACK_BYTES, pages: allowed.into() })
    }

    /// Judges a call by the globals that it left and its exit, and reports its fuel. After a
    /// return only [`Self::fuel`] matters.
    pub fn finish(self, exit: Exit, call: &mut Call) -> Result<(), Stop> {
        let fault = match exit {
            Exit::Broke(why) => return Err(Stop::Host(HostError(format!("sandbox: {why}")))),
            _ if self.pages < 0 => {
                let text = "the host has no memory left for a script that is within its limit";
                return Err(Stop::Host(HostError(text.into())));
            }
            _ if self.fuel < 0 => out_of_fuel(),
            Exit::Returned => {
                call.set_fuel_used(burned(call, self.fuel));
                return Ok(());
            }
            _ if self.stack < 0 => Fault::new(FaultKind::Stack, "calls nested too deeply"),
            Exit::Trapped(trap) => Fault::new(FaultKind::Trap, trap.message()),
            Exit::Faulted(fault) if call.read(Document::Source as i32).is_some() => {
                with_own_backtrace(fault)
            }
            Exit::Faulted(fault) => fault,
        };
        call.set_fuel_used(call.fuel_cap());
        Err(fault.into())
    }
}
