//! Runs untrusted WebAssembly on wasmtime, metered, behind the core's `Script` trait.

mod cache;
mod compiled;
mod epochs;
mod linker;
mod process_limits;
mod profile;
mod program;
mod script;
pub(crate) mod source;
mod transfer;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, fmt};

use orebit_core::{Code, Fault, HostError, Script};
use orebit_meter::{Mode, Outline};
use orebit_sandbox::{LoadError, check_imports};
use wasmtime::{Config, Engine, Linker, Module, OptLevel, WasmBacktraceDetails};

use cache::Cache;
use compiled::{Compiled, engine_failed};
use linker::Host;
pub use profile::Profile;
pub use program::{ModuleInfo, Program};
use script::WasmScript;

/// The revision of the meter's prices, check points and frame sizes, which a replay's header records.
pub const METER_VERSION: u32 = orebit_meter::VERSION;
/// The newest revision of the meter that a module can need. The log records it for each such script.
pub const LATEST_METER_VERSION: u32 = orebit_meter::LATEST_VERSION;

/// Twice the meter's limit, which leaves a quarter of a 2 MiB thread to the host.
const NATIVE_STACK_BYTES: usize = 2 * orebit_meter::STACK_BYTES as usize;
/// Where address space is short, a script's memory moves each time that it has grown by this much.
const MEMORY_STEP_BYTES: u64 = 16 << 20;
const SMALL_GUARD_BYTES: u64 = 64 << 10;
/// How many of the latest programs stay compiled in memory.
const REMEMBERED_PROGRAMS: usize = 64;

/// How a [`Sandbox`] compiles. No option changes what a script does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SandboxOptions {
    /// Where compiled code is kept between runs, if anywhere. Only the user may write to it. The
    /// default is `$OREBIT_CACHE`, or else `orebit` in the user's cache folder.
    pub cache: Option<PathBuf>,
    /// Whether to optimise, as by default. Without, compiling is quicker and running slower.
    pub optimise: bool,
    /// Whether instances share their first memory until they write to it. Each program then holds
    /// a file, so it is the default unless the size of the process's files is limited.
    pub copy_on_write: bool,
    /// Whether [`Program::script_within`] can cut a call short, which makes all scripts a little
    /// slower and takes a thread. It is off by default.
    pub interruptible: bool,
    /// Whether each script reserves 4 GiB of address space, which spares it a check on every load
    /// and store. It is the default unless the process's address space is limited.
    pub reserve_address_space: bool,
}

impl Default for SandboxOptions {
    fn default() -> Self {
        let chosen = env::var_os("OREBIT_CACHE").filter(|folder| !folder.is_empty());
        let cache = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("orebit")));
        Self {
            cache,
            optimise: true,
            copy_on_write: !process_limits::has_file_size_limit(),
            interruptible: false,
            reserve_address_space: !process_limits::has_address_space_limit(),
        }
    }
}

/// Loads modules as [`Program`]s. Clones share their engine and caches.
///
/// Scripts must run on threads with at least 2 MiB of stack, which is Rust's default.
#[derive(Clone)]
pub struct Sandbox(Arc<Shared>);

struct Shared {
    options: SandboxOptions,
    linker: Linker<Host>,
    cache: Option<Cache>,
    remembered: Mutex<VecDeque<Program>>,
}

impl Sandbox {
    /// Starts the engine.
    pub fn new(options: SandboxOptions) -> Result<Self, HostError> {
        let SandboxOptions { cache, optimise, copy_on_write, interruptible, .. } = options.clone();
        let mut config = Config::new();
        config
            .cranelift_opt_level(if optimise { OptLevel::Speed } else { OptLevel::None })
            .memory_init_cow(copy_on_write)
            .epoch_interruption(interruptible)
            .max_wasm_stack(NATIVE_STACK_BYTES)
            // A backtrace needs only function indices, and Windows alone needs unwind tables.
            .wasm_backtrace_max_frames(NonZeroUsize::new(Fault::MAX_FRAMES))
            .wasm_backtrace_details(WasmBacktraceDetails::Disable)
            .generate_address_map(false)
            .native_unwind_info(cfg!(windows));
        if !options.reserve_address_space {
            config
                .memory_reservation(MEMORY_STEP_BYTES)
                .memory_reservation_for_growth(MEMORY_STEP_BYTES)
                .memory_guard_size(SMALL_GUARD_BYTES);
        }
        let linker = Engine::new(&config)
            .and_then(|engine| linker::link(&engine))
            .map_err(|error| HostError(format!("cannot start the sandbox: {error:#}")))?;
        if interruptible {
            epochs::start(linker.engine())?;
        }
        let cache = cache.map(|folder| Cache::new(folder, linker.engine(), copy_on_write));
        Ok(Self(Arc::new(Shared { options, linker, cache, remembered: Mutex::default() })))
    }

    /// Loads a binary module: strips it, and meters and compiles it unless a cache has it.
    pub fn load(&self, bytes: &[u8]) -> Result<Program, LoadError> {
        let code = Code::new(orebit_meter::strip(bytes)?);
        let same = |program: &&Program| program.0.code.hash() == code.hash();
        if let Some(program) = self.remembered().iter().find(same) {
            return Ok(program.clone());
        }
        let program = self.compile(code, Mode::Plain)?;
        let mut remembered = self.remembered();
        remembered.truncate(REMEMBERED_PROGRAMS - 1);
        remembered.push_front(program.clone());
        Ok(program)
    }

    /// Loads a file: as text if its name ends in `.wat`, and otherwise as a binary module.
    pub fn load_file(&self, path: &Path) -> Result<Program, LoadError> {
        self.load(&source::read(path)?)
    }

    /// A slower script that does and burns exactly what the program's own would, and the profile
    /// that it adds to.
    pub fn profiled(&self, program: &Program) -> Result<(Box<dyn Script>, Profile), LoadError> {
        let Program(compiled) = self.compile(program.code(), Mode::Profile)?;
        let profile = Profile::new(compiled.clone());
        Ok((Box::new(WasmScript::new(compiled, Some(profile.clone()))), profile))
    }

    fn compile(&self, code: Code, mode: Mode) -> Result<Program, LoadError> {
        let Shared { linker, cache, .. } = &*self.0;
        let outline = Outline::read(code.wasm())?;
        check_imports(&outline)?;
        // Only a module that has passed every check is ever in the cache.
        let cached = cache.as_ref().and_then(|cache| cache.get(linker.engine(), code.hash(), mode));
        let module = match cached {
            Some(module) => module,
            None => {
                let metered = orebit_meter::meter(code.wasm(), mode)?;
                let module =
                    Module::from_binary(linker.engine(), &metered).map_err(engine_failed)?;
                if let Some(cache) = cache {
                    // A cache that cannot be written only makes the next load slower.
                    let _ = cache.put(&module, code.hash(), mode);
                }
                module
            }
        };
        Compiled::link(linker, code, outline, &module).map(Program)
    }

    fn remembered(&self) -> MutexGuard<'_, VecDeque<Program>> {
        self.0.remembered.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Sandbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sandbox").finish_non_exhaustive()
    }
}
