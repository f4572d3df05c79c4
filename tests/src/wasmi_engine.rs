//! Scripts on a second engine, the interpreter wasmi, to show that no result depends on the first.
//!
//! It shares the meter and `orebit_sandbox` with the real sandbox, and nothing else. Its
//! faults have no backtrace.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem;

use orebit_abi::Entry;
use orebit_core::{Call, Code, Fault, HostError, Script, Stop};
use orebit_meter::{Mode, Outline, STACK_BYTES, exports};
use orebit_sandbox::{
    Counters, Exit, Guest, Import, MEMORY, NumberType, Returns, State, System, SystemCall, Trap,
};
use wasmi::{
    Caller, Config, Engine, Error, Extern, F32, F64, FuncType, Global, Instance, Linker, Memory,
    Module, Store, TrapCode, Val, ValType,
};

thread_local! {
    /// The imports that scripts have called on this thread.
    pub static CALLED: RefCell<BTreeSet<&'static str>> = RefCell::default();
}

/// An engine whose own stack outlasts the meter's.
pub fn engine() -> Engine {
    let mut config = Config::default();
    config.set_max_recursion_depth(STACK_BYTES as usize / 64);
    config.set_max_stack_height(8 * STACK_BYTES as usize);
    Engine::new(&config)
}

/// A script that runs a module on wasmi. It panics if the meter refuses the module.
pub fn script(wasm: &[u8]) -> Box<dyn Script> {
    let code = Code::new(orebit_meter::strip(wasm).expect("the module is wasm"));
    let outline = Outline::read(code.wasm()).expect("the module is within the limits");
    let metered = orebit_meter::meter(code.wasm(), Mode::Plain).expect("the meter takes it");
    let module = Module::new(&engine(), metered).expect("a metered module is valid");
    Box::new(Interpreted { code, meter: outline.revision(), outline, module, running: None })
}

/// What wasmi's error means.
pub fn exit(error: &Error) -> Exit {
    Exit::Trapped(match error.as_trap_code() {
        Some(TrapCode::UnreachableCodeReached) => Trap::Unreachable,
        Some(TrapCode::MemoryOutOfBounds) => Trap::MemoryOutOfBounds,
        Some(TrapCode::TableOutOfBounds) => Trap::TableOutOfBounds,
        Some(TrapCode::IndirectCallToNull) => Trap::NullFunction,
        Some(TrapCode::BadSignature) => Trap::WrongFunctionType,
        Some(TrapCode::IntegerDivisionByZero) => Trap::DivisionByZero,
        Some(TrapCode::IntegerOverflow) => Trap::Overflow,
        Some(TrapCode::BadConversionToInteger) => Trap::NotANumber,
        _ => return Exit::Broke(error.to_string()),
    })
}

/// The bits of a number or a vector.
pub fn bits(value: &Val) -> Option<u128> {
    Some(match value {
        Val::I32(value) => value.cast_unsigned().into(),
        Val::I64(value) => value.cast_unsigned().into(),
        Val::F32(value) => value.to_bits().into(),
        Val::F64(value) => value.to_bits().into(),
        Val::V128(value) => value.as_u128(),
        _ => return None,
    })
}

/// The number or vector with these bits.
pub fn from_bits(ty: ValType, bits: u128) -> Val {
    match ty {
        ValType::I32 => Val::I32(bits as i32),
        ValType::I64 => Val::I64(bits as i64),
        ValType::F32 => Val::F32(F32::from_bits(bits as u32)),
        ValType::F64 => Val::F64(F64::from_bits(bits as u64)),
        _ => Val::V128(bits.into()),
    }
}

#[derive(Default)]
struct Host {
    call: Call,
    system: System,
    fault: Option<Fault>,
}

struct Interpreted {
    code: Code,
    outline: Outline,
    meter: u32,
    module: Module,
    running: Option<Running>,
}

struct Running {
    store: Store<Host>,
    instance: Instance,
}

impl Running {
    fn new(module: &Module) -> Self {
        let mut linker = Linker::new(module.engine());
        for (from, revision, import) in Import::of_all_revisions() {
            let result = match import.returns() {
                Returns::Nothing => None,
                Returns::I32 => Some(ValType::I32),
                Returns::I64 => Some(ValType::I64),
            };
            let ty = FuncType::new(vec![ValType::I32; import.parameters()], result);
            let serve = move |caller: Caller<'_, Host>, args: &[Val], results: &mut [Val]| {
                CALLED.with_borrow_mut(|called| called.insert(import.name()));
                let args = [0, 1, 2, 3].map(|at| args.get(at).and_then(Val::i32).unwrap_or(0));
                let value = serve(caller, |guest, host| {
                    import.serve(revision, args, guest, &mut host.call)
                })?;
                if let Some(ty) = result {
                    results[0] = from_bits(ty, value as u128);
                }
                Ok(())
            };
            linker.func_new(from, import.name(), ty, serve).expect("names differ");
        }
        SystemCall::ALL.iter().for_each(|&call| link_system_call(&mut linker, call));
        let mut store = Store::new(module.engine(), Host::default());
        let instance = linker.instantiate_and_start(&mut store, module).expect("imports match");
        Self { store, instance }
    }

    fn global(&self, name: &str) -> Global {
        self.instance.get_global(&self.store, name).expect("the meter exports it")
    }

    fn memory(&self) -> Memory {
        self.instance.get_memory(&self.store, MEMORY).expect("a script exports its memory")
    }
}

fn link_system_call(linker: &mut Linker<Host>, call: SystemCall) {
    let of = |number: &NumberType| match number {
        NumberType::I32 => ValType::I32,
        NumberType::I64 => ValType::I64,
        NumberType::F64 => ValType::F64,
    };
    let ty = FuncType::new(call.parameters().iter().map(of), call.results().iter().map(of));
    let serve = move |caller: Caller<'_, Host>, args: &[Val], results: &mut [Val]| {
        let args: Vec<u64> = args.iter().filter_map(bits).map(|bits| bits as u64).collect();
        let stack = caller.get_export(exports::STACK).and_then(Extern::into_global).expect("stack");
        let stack = stack.get(&caller).i64().expect("the stack is an i64");
        let value = serve(caller, |guest, host| {
            call.serve(&args, stack, guest, &mut host.system, &mut host.call)
        })?;
        call.results()
            .iter()
            .zip(results)
            .for_each(|(ty, it)| *it = from_bits(of(ty), value.into()));
        Ok(())
    };
    linker.func_new(call.module(), call.name(), ty, serve).expect("names differ");
}

fn serve<T>(
    mut caller: Caller<'_, Host>,
    import: impl FnOnce(&mut Guest<'_>, &mut Host) -> Result<T, Fault>,
) -> Result<T, Error> {
    let memory = caller.get_export(MEMORY).and_then(Extern::into_memory).expect("memory");
    let global = caller.get_export(exports::FUEL).and_then(Extern::into_global).expect("fuel");
    let fuel = global.get(&caller).i64().expect("fuel is an i64");
    let (memory, host) = memory.data_and_store_mut(&mut caller);
    let mut guest = Guest { memory, fuel };
    let result = import(&mut guest, host);
    host.fault = result.as_ref().err().cloned();
    let fuel = Val::I64(guest.fuel);
    global.set(&mut caller, fuel)?;
    result.map_err(|_| Error::new("an import faulted"))
}

impl Script for Interpreted {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        let start = Counters::start(&self.outline, call)?;
        let start_up = self.running.is_none().then(|| self.outline.start_up(self.meter));
        let running = self.running.get_or_insert_with(|| Running::new(&self.module));
        let globals = [exports::FUEL, exports::STACK, exports::PAGES].map(|at| running.global(at));
        let Running { store, instance } = running;
        let names = start_up.into_iter().flatten().chain([entry.name()]);
        let functions: Vec<_> =
            names.flat_map(|name| instance.get_typed_func::<(), ()>(&*store, name)).collect();
        for (global, value) in globals.iter().zip([start.fuel, start.stack, start.pages]) {
            global.set(&mut *store, Val::I64(value)).expect("the counters are mutable");
        }
        mem::swap(call, &mut store.data_mut().call);
        let result = functions.iter().try_for_each(|function| function.call(&mut *store, ()));
        mem::swap(call, &mut store.data_mut().call);
        store.data_mut().system.end_call(call);
        let exit = match (store.data_mut().fault.take(), result) {
            (Some(fault), _) => Exit::Faulted(fault),
            (None, Ok(())) => Exit::Returned,
            (None, Err(error)) => exit(&error),
        };
        let [fuel, stack, pages] = globals.map(|at| at.get(&*store).i64().expect("an i64"));
        Counters { fuel, stack, pages }.finish(exit, call)
    }

    fn reset(&mut self) {
        self.running = None;
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        let Some(running) = &self.running else { return Some(Vec::new()) };
        let globals = self.outline.mutable_globals.iter().map(|&index| {
            let value = running.global(&exports::global(index)).get(&running.store);
            bits(&value).expect("no mutable global is a reference")
        });
        let (system, memory) =
            (&running.store.data().system, running.memory().data(&running.store));
        Some(State::encode(self.code.hash(), &self.outline, globals, system, memory))
    }

    fn restore(&mut self, state: &[u8]) -> Result<(), HostError> {
        self.reset();
        if state.is_empty() {
            return Ok(());
        }
        let state = State::decode(self.code.hash(), &self.outline, state)?;
        let running = self.running.insert(Running::new(&self.module));
        running.store.data_mut().system = state.system();
        let memory = running.memory();
        let grown = memory.grow(&mut running.store, state.pages() - self.outline.memory_pages);
        grown.map_err(|error| HostError(error.to_string()))?;
        state.fill(memory.data_mut(&mut running.store));
        for (&index, bits) in self.outline.mutable_globals.iter().zip(state.globals()) {
            let global = running.global(&exports::global(index));
            let value = from_bits(global.ty(&running.store).content(), bits);
            global.set(&mut running.store, value).expect("the global is mutable");
        }
        Ok(())
    }

    fn meter(&self) -> u32 {
        self.meter
    }

    fn use_meter(&mut self, revision: u32) {
        self.meter = revision.clamp(self.outline.oldest_revision(), self.outline.revision());
    }

    fn code(&self) -> Option<Code> {
        Some(self.code.clone())
    }
}
