//! What a module may not be, and how it is told so.

use wasmparser::{BinaryReaderError, WasmFeatures};

/// WebAssembly 2.0 without `externref`, and with arithmetic in constants.
pub(crate) const FEATURES: WasmFeatures =
    WasmFeatures::WASM2.union(WasmFeatures::EXTENDED_CONST).difference(WasmFeatures::GC_TYPES);

macro_rules! limits {
    ($($variant:ident = $most:expr, $name:literal;)*) => {
        /// A bound on a module, which keeps loading and compiling it affordable.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Limit {
            $(#[doc = concat!("The ", $name, ": at most `", stringify!($most), "`.")] $variant,)*
        }

        impl Limit {
            /// Every limit.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The most that is allowed.
            pub const fn most(self) -> u64 {
                match self {
                    $(Self::$variant => $most,)*
                }
            }

            /// What is counted, in words.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

limits! {
    FileBytes = 64 << 20, "file size in bytes";
    CodeBytes = 8 << 20, "code size in bytes";
    Functions = 30_000, "number of functions";
    Sections = 1_000, "number of sections";
    Types = 10_000, "number of types";
    Parameters = 128, "number of parameters";
    Results = 32, "number of results";
    Imports = 1_000, "number of imports";
    Exports = 10_000, "number of exports";
    Globals = 10_000, "number of globals";
    Segments = 100_000, "number of segments";
    Tables = 16, "number of tables";
    TableSlots = 100_000, "table size";
    DeclarationBytes = 4 << 20, "size of declarations in bytes";
    MemoryPages = 1_024, "initial memory in 64 KiB pages";
    FunctionBytes = 128 << 10, "function size in bytes";
    Locals = 2_048, "number of locals";
    BlockDepth = 1_024, "block depth";
    LoopDepth = 32, "loop depth";
    EdgesByLocals = 2_000_000, "branch edges × locals";
    FrameBytes = 256 << 10, "stack frame in bytes";
    SourceBytes = 1 << 20, "size of source in bytes";
}

impl Limit {
    /// Refuses a count that is past this limit.
    pub fn check(self, found: u64) -> Result<(), Refusal> {
        self.check_in(None, found)
    }

    pub(crate) fn check_in(self, function: Option<u32>, found: u64) -> Result<(), Refusal> {
        if found > self.most() {
            return Err(Refusal::Limit { limit: self, found, function });
        }
        Ok(())
    }
}

/// Why a module cannot be metered. Its text may quote the module, which is untrusted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The bytes do not start as a module's do.
    #[error("not a WebAssembly module: it does not start with `\\0asm` and version 1")]
    NotWasm,
    /// It is malformed, ill-typed, or uses a proposal that is not on the allow-list.
    #[error("not a valid WebAssembly module for Orebit: {0}")]
    Invalid(String),
    /// It is past a limit.
    #[error(
        "{} is past the limit on {}: it has {found}, and the most allowed is {}",
        function.map_or("the module".into(), |index| format!("function {index}")),
        limit.name(),
        limit.most()
    )]
    #[non_exhaustive]
    Limit {
        /// Which limit.
        limit: Limit,
        /// What was counted.
        found: u64,
        /// The function's index, if the limit is on each function.
        function: Option<u32>,
    },
    /// It is valid WebAssembly, but does something that a script may not.
    #[error("{0}")]
    Forbidden(String),
}

/// For `?` within this crate. It is not part of the promise, since the parser's version moves.
#[doc(hidden)]
impl From<BinaryReaderError> for Refusal {
    fn from(error: BinaryReaderError) -> Self {
        Self::Invalid(error.to_string())
    }
}
