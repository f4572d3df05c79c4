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
mod stack;
mod transfer;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, fmt, thread};

use orebit_core::{Code, Fault, HostError, Script};
use orebit_meter::{Mode, Outline};
use orebit_sandbox::{LoadError, check_imports};
use rayon_core::ThreadPoolBuilder;
use wasmtime::{Config, Engine, Linker, Module, OptLevel, WasmBacktraceDetails};

use crate::{SCRIPT_STACK_BYTES, Upload};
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

/// Where address space is short, a script's memory moves each time that it has grown by this much.
const MEMORY_STEP_BYTES: u64 = 16 << 20;
const SMALL_GUARD_BYTES: u64 = 64 << 10;
/// With more, a module's largest function takes longer than all the others.
const MAX_COMPILE_THREADS: usize = 8;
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
    /// How many threads compile a module. The default is one for each core, up to 8, unless the
    /// process's address space is limited.
    pub compile_threads: usize,
}

impl Default for SandboxOptions {
    fn default() -> Self {
        let chosen = env::var_os("OREBIT_CACHE").filter(|folder| !folder.is_empty());
        let cache = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("orebit")));
        let has_room = !process_limits::has_address_space_limit();
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self {
            cache,
            optimise: true,
            copy_on_write: !process_limits::has_file_size_limit(),
            interruptible: false,
            reserve_address_space: has_room,
            compile_threads: if has_room { cores.min(MAX_COMPILE_THREADS) } else { 1 },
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
            .parallel_compilation(options.compile_threads > 1)
            .memory_init_cow(copy_on_write)
            .epoch_interruption(interruptible)
            .max_wasm_stack(stack::SCRIPT_BYTES)
            .async_stack_size(stack::SCRIPT_BYTES)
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
        self.load_with(&source::whole(bytes)?, |code| self.compile(code, Mode::Plain))
    }

    /// Loads a file: as text if its name ends in `.wat`, as JavaScript if in `.js` or `.mjs`, and
    /// otherwise as a binary module.
    pub fn load_file(&self, path: &Path) -> Result<Program, LoadError> {
        self.load(&Upload::read(path)?.binary()?)
    }

    /// Loads a whole module. All the scripts of one interpreter share its machine code, so
    /// `compile` is given the module without its source, unless that is remembered.
    pub(crate) fn load_with<E: From<LoadError>>(
        &self,
        wasm: &[u8],
        compile: impl FnOnce(Code) -> Result<Program, E>,
    ) -> Result<Program, E> {
        let (base, _) = orebit_meter::split_source(wasm).map_err(LoadError::from)?;
        let code = Code::new(base);
        let known = self.remembered().iter().find(|program| program.0.code == code).cloned();
        let program = known.map_or_else(|| compile(code), Ok)?;
        let mut remembered = self.remembered();
        remembered.retain(|other| other.0.code != program.0.code);
        remembered.truncate(REMEMBERED_PROGRAMS - 1);
        remembered.push_front(program.clone());
        Ok(Program(program.0.extended_to(wasm)?))
    }

    /// A slower script that does and burns exactly what the program's own would, and the profile
    /// that it adds to.
    pub fn profiled(&self, program: &Program) -> Result<(Box<dyn Script>, Profile), LoadError> {
        let code = program.code();
        let Program(base) = self.compile(code.base().clone(), Mode::Profile)?;
        let compiled = base.extended_to(code.wasm())?;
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
                let module = self.generate_code(&metered).map_err(engine_failed)?;
                if let Some(cache) = cache {
                    // A cache that cannot be written only makes the next load slower.
                    let _ = cache.put(&module, code.hash(), mode);
                }
                module
            }
        };
        self.link(code, outline, &module)
    }

    /// The threads last for one module, so that a host has none of ours while it does not compile.
    fn generate_code(&self, metered: &[u8]) -> wasmtime::Result<Module> {
        let generate = || Module::from_binary(self.0.linker.engine(), metered);
        let threads @ 2.. = self.0.options.compile_threads else { return generate() };
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(SCRIPT_STACK_BYTES);
        pool.build()?.install(generate)
    }

    fn link(&self, code: Code, outline: Outline, module: &Module) -> Result<Program, LoadError> {
        let linked = self.0.linker.instantiate_pre(module).map_err(engine_failed)?;
        // Where address space is short, the thread's own stack has to do if it can.
        let needs_stack = outline.has_light_frames() || self.0.options.reserve_address_space;
        Ok(Program(Compiled::new(code, outline, linked, needs_stack)))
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
