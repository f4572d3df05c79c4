//! The imports' signatures, pointers and prices. [`Call`] holds what they mean.

use std::borrow::Cow;
use std::ops::Range;

use orebit_abi::{IMPORT_MODULES, Query};
use orebit_core::{Call, Fault, FaultKind};
use orebit_meter::prices::BYTES_PER_FUEL;

use crate::Memory;
use crate::counters::{burned, out_of_fuel};

/// What an import returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    /// No value.
    Nothing,
    /// The low half of what [`Import::serve`] gives.
    I32,
    /// All of what [`Import::serve`] gives.
    I64,
}

macro_rules! imports {
    ($($variant:ident = $name:literal, $parameters:literal, $returns:ident, $price:literal;)*) => {
        /// A function that each of [`IMPORT_MODULES`](orebit_abi::IMPORT_MODULES) has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Import {
            $(#[doc = concat!("`", $name, "`.")] $variant,)*
        }

        impl Import {
            /// Every import.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that a script imports it by.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// How many `i32`s it takes: at most 4.
            pub const fn parameters(self) -> usize {
                match self { $(Self::$variant => $parameters,)* }
            }

            /// What it returns.
            pub const fn returns(self) -> Returns {
                match self { $(Self::$variant => Returns::$returns,)* }
            }

            /// Its price in fuel, before any bytes are counted.
            pub const fn base_price(self) -> u64 {
                match self { $(Self::$variant => $price,)* }
            }
        }
    };
}

imports! {
    Submit = "submit", 3, I32, 100;
    Clear = "clear", 1, I32, 100;
    Observe = "observe", 2, I32, 100;
    Read = "read", 3, I32, 100;
    Query = "query", 3, I32, 200;
    Native = "native", 4, I32, 1000;
    Reply = "reply", 2, Nothing, 100;
    Log = "log", 2, Nothing, 100;
    Draw = "draw", 2, Nothing, 100;
    FuelLeft = "fuel_left", 0, I64, 100;
    Panic = "panic", 2, Nothing, 100;
    Refuse = "refuse", 2, Nothing, 100;
}

/// What an import may touch of the instance that called it.
#[derive(Debug)]
pub struct Guest<'a, M: ?Sized = [u8]> {
    /// The instance's memory.
    pub memory: &'a mut M,
    /// The global [`FUEL`](orebit_meter::exports::FUEL). Store it back, even after a fault.
    pub fuel: i64,
}

impl<M: Memory + ?Sized> Guest<'_, M> {
    pub(crate) fn charge(&mut self, price: u64) -> Result<(), Fault> {
        self.fuel = self.fuel.saturating_sub_unsigned(price);
        if self.fuel < 0 { Err(out_of_fuel()) } else { Ok(()) }
    }

    /// The price of moving bytes, which is that of `memory.copy`.
    fn charge_copy(&mut self, bytes: usize) -> Result<(), Fault> {
        self.charge(bytes as u64 / BYTES_PER_FUEL.cast_unsigned())
    }

    fn buffer(&self, import: Import, ptr: i32, len: i32) -> Result<Range<usize>, Fault> {
        self.range(import.name(), ptr.cast_unsigned().into(), len.cast_unsigned().into())
    }

    /// Bytes that the import of this name was given, which must all be in memory.
    pub(crate) fn range(&self, name: &str, start: u64, len: u64) -> Result<Range<usize>, Fault> {
        if start + len > self.memory.size() as u64 {
            return Err(bad_pointer(name, start, len, self.memory.size()));
        }
        Ok(start as usize..(start + len) as usize)
    }

    /// Bytes that the host only copies, paid for.
    fn copy_in(&mut self, import: Import, ptr: i32, len: i32) -> Result<Cow<'_, [u8]>, Fault> {
        let buffer = self.buffer(import, ptr, len)?;
        self.charge_copy(buffer.len())?;
        Ok(self.memory.read(buffer))
    }

    /// Copies `bytes` if they all fit, and gives their length, or -1 if there are none to give.
    fn copy_out(&mut self, bytes: Option<&[u8]>, buffer: Range<usize>) -> Result<i64, Fault> {
        let Some(bytes) = bytes else { return Ok(-1) };
        if bytes.len() <= buffer.len() {
            self.charge_copy(bytes.len())?;
            self.memory.write(buffer.start, bytes);
        }
        Ok(bytes.len() as i64)
    }
}

#[cold]
fn bad_pointer(name: &str, start: u64, len: u64, memory_len: usize) -> Fault {
    let text =
        format!("`{name}` was given {len} bytes at {start}, but memory ends at {memory_len}");
    Fault::new(FaultKind::Trap, &text)
}

impl Import {
    /// Its type, written as a [`Signature`](orebit_meter::Signature) shows.
    pub fn signature(self) -> String {
        let result = match self.returns() {
            Returns::Nothing => "",
            Returns::I32 => " -> i32",
            Returns::I64 => " -> i64",
        };
        format!("({}){result}", vec!["i32"; self.parameters()].join(", "))
    }

    /// Every import of every revision of the interface, with its module and its revision.
    pub fn of_all_revisions() -> impl Iterator<Item = (&'static str, u32, Self)> {
        let modules = IMPORT_MODULES.iter().zip(1..);
        modules
            .flat_map(|(&module, revision)| Self::ALL.iter().map(move |&it| (module, revision, it)))
    }

    /// Runs the import as one revision of the interface has it. Arguments past
    /// [`Self::parameters`] are ignored.
    ///
    /// The base price comes first, then the check of every pointer, then the price of the bytes,
    /// and only then the work. So a wild length is a bad pointer, not a lack of fuel.
    #[inline]
    pub fn serve(
        self,
        revision: u32,
        args: [i32; 4],
        guest: &mut Guest<impl Memory + ?Sized>,
        call: &mut Call,
    ) -> Result<i64, Fault> {
        let [a, b, c, d] = args;
        guest.charge(self.base_price())?;
        match self {
            Self::Submit => {
                let command = guest.buffer(self, b, c)?;
                guest.charge(command.len() as u64)?;
                return Ok(call.submit(a, &guest.memory.read(command)).into());
            }
            Self::Clear => return Ok(call.clear(a).into()),
            Self::Observe => {
                let seen = if revision == 1 { call.observation() } else { call.observation_v2() };
                return guest.copy_out(Some(seen), guest.buffer(self, a, b)?);
            }
            Self::Read => return guest.copy_out(call.read(a), guest.buffer(self, b, c)?),
            Self::Query => {
                let query = guest.buffer(self, a, size_of::<Query>() as i32)?;
                let buffer = guest.buffer(self, b, c)?;
                let answer = call.query(&bytemuck::pod_read_unaligned(&guest.memory.read(query)));
                // The work is done whether or not the answer fits, so it is paid for either way.
                guest.charge(answer.map_or(0, |(_, work)| work))?;
                return guest.copy_out(answer.map(|(bytes, _)| bytes), buffer);
            }
            Self::Native => {
                let (name, args) = (guest.buffer(self, a, b)?, guest.buffer(self, c, d)?);
                guest.charge(name.len() as u64 + args.len() as u64)?;
                let price = call.native(&guest.memory.read(name), &guest.memory.read(args));
                let result = call.read(orebit_abi::Document::Result as i32).map_or(0, <[u8]>::len);
                guest.charge(price.saturating_add(result as u64))?;
                return Ok(result as i64);
            }
            Self::FuelLeft => {
                return Ok(0_i64
                    .saturating_add_unsigned(call.budget())
                    .saturating_sub_unsigned(burned(call, guest.fuel)));
            }
            Self::Reply => call.reply(&guest.copy_in(self, a, b)?),
            Self::Log => call.log(&guest.copy_in(self, a, b)?),
            Self::Draw => call.draw(&guest.copy_in(self, a, b)?),
            Self::Panic => return Err(Fault::panic(&guest.copy_in(self, a, b)?)),
            Self::Refuse => return Err(Fault::refusal(&guest.copy_in(self, a, b)?)),
        }
        Ok(0)
    }
}
