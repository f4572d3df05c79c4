//! A script that runs on wasmtime.

use std::mem;
use std::sync::Arc;

use orebit_abi::Entry;
use orebit_core::{Call, Code, HostError, Script, Stop};
use orebit_meter::exports;
use orebit_sandbox::{Counters, Exit, MEMORY, State, Trap, missing_resolve};
use wasmtime::{Error, Func, Global, Memory, Ref, Result, Store, TypedFunc, Val, WasmBacktrace};

use super::compiled::Compiled;
use super::linker::Host;
use super::stack::on_script_stack;
use super::{Profile, epochs};

pub(super) struct WasmScript {
    compiled: Arc<Compiled>,
    profile: Option<Profile>,
    instance: Option<Instance>,
    meter: u32,
    /// How long a call may run.
    pub epochs: u64,
}

/// An instance, with everything that a call needs already looked up.
struct Instance {
    store: Store<Host>,
    /// By [`Entry`] code.
    entries: Vec<Option<TypedFunc<(), ()>>>,
    /// What is still to run before any entry.
    start_up: Vec<TypedFunc<(), ()>>,
    memory: Memory,
    fuel: Global,
    stack: Global,
    pages: Global,
    /// The guest's own mutable globals.
    globals: Vec<Global>,
}

impl WasmScript {
    pub fn new(compiled: Arc<Compiled>, profile: Option<Profile>) -> Self {
        let meter = compiled.outline.revision();
        Self { compiled, profile, instance: None, meter, epochs: epochs::NEVER }
    }
}

impl Script for WasmScript {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        let start = Counters::start(&self.compiled.outline, call)?;
        let instance = match &mut self.instance {
            Some(instance) => instance,
            empty => empty.insert(
                Instance::new(&self.compiled, self.profile.as_ref(), self.meter)
                    .map_err(Stop::Host)?,
            ),
        };
        if entry == Entry::Resolve && instance.entries[entry as usize].is_none() {
            return Err(missing_resolve().into());
        }
        if let Some(profile) = &self.profile {
            profile.begin(start.fuel);
        }
        instance.store.set_epoch_deadline(self.epochs);
        let mut run = || instance.call(entry, start, call);
        let (end, error) = match self.compiled.needs_stack {
            true => on_script_stack(run).map_err(Stop::Host)?,
            false => run(),
        };
        if error.as_ref().and_then(Error::downcast_ref) == Some(&wasmtime::Trap::Interrupt) {
            return Err(Stop::Overdue);
        }
        let exit = error.as_ref().map_or(Exit::Returned, |error| instance.exit(error));
        let result = end.finish(exit, call);
        if let Some(profile) = &self.profile {
            profile.end(end.fuel, result.is_err());
        }
        result.map_err(|stop| match (stop, error.as_ref().and_then(Error::downcast_ref)) {
            // An interpreter's own functions would tell a script's author nothing.
            (Stop::Fault(fault), Some(backtrace)) if self.compiled.outline.source.is_none() => {
                let (frames, names) = (WasmBacktrace::frames(backtrace), self.compiled.names());
                fault.with_backtrace(frames.iter().map(|frame| names.of(frame.func_index()))).into()
            }
            (stop, _) => stop,
        })
    }

    fn reset(&mut self) {
        self.instance = None;
    }

    /// A script that has not run has no state, and saves no bytes.
    fn save(&mut self) -> Option<Vec<u8>> {
        let Some(Instance { store, globals, memory, .. }) = &mut self.instance else {
            return Some(Vec::new());
        };
        let globals: Vec<_> = globals.iter().map(|global| bits(global.get(&mut *store))).collect();
        let (Compiled { code, outline, .. }, system) = (&*self.compiled, &store.data().system);
        Some(State::encode(code.hash(), outline, globals.into_iter(), system, memory.data(&*store)))
    }

    fn restore(&mut self, state: &[u8]) -> Result<(), HostError> {
        self.instance = if state.is_empty() {
            None
        } else {
            let state = State::decode(self.compiled.code.hash(), &self.compiled.outline, state)?;
            let mut instance = Instance::new(&self.compiled, self.profile.as_ref(), self.meter)?;
            let restored = instance.restore(&state);
            restored.map_err(|error| HostError(format!("cannot restore a script: {error:#}")))?;
            Some(instance)
        };
        Ok(())
    }

    fn fresh(&self) -> Option<Box<dyn Script>> {
        let fresh = Self::new(self.compiled.clone(), self.profile.clone());
        Some(Box::new(Self { epochs: self.epochs, meter: self.meter, ..fresh }))
    }

    fn memory_bytes(&self) -> u64 {
        self.instance.as_ref().map_or(0, |it| it.memory.data_size(&it.store) as u64)
    }

    fn meter(&self) -> u32 {
        self.meter
    }

    fn use_meter(&mut self, revision: u32) {
        let outline = &self.compiled.outline;
        self.meter = revision.clamp(outline.oldest_revision(), outline.revision());
    }

    fn code(&self) -> Option<Code> {
        Some(self.compiled.code.clone())
    }
}

impl Instance {
    /// The meter has ruled out every failure that could be the module's.
    fn new(compiled: &Compiled, profile: Option<&Profile>, meter: u32) -> Result<Self, HostError> {
        Self::instantiate(compiled, profile, meter)
            .map_err(|error| HostError(format!("cannot start a script: {error:#}")))
    }

    fn instantiate(compiled: &Compiled, profile: Option<&Profile>, meter: u32) -> Result<Self> {
        let mut store = Store::new(compiled.linked.module().engine(), Host::default());
        store.set_epoch_deadline(epochs::NEVER);
        let instance = compiled.linked.instantiate(&mut store)?;
        let missing = |name: &str| Error::msg(format!("it does not export `{name}`"));
        let mut global =
            |name: &str| instance.get_global(&mut store, name).ok_or_else(|| missing(name));
        let (fuel, stack) = (global(exports::FUEL)?, global(exports::STACK)?);
        let pages = global(exports::PAGES)?;
        let own = compiled.outline.mutable_globals.iter();
        let globals = own.map(|&index| global(&exports::global(index))).collect::<Result<_>>()?;
        let memory = instance.get_memory(&mut store, MEMORY).ok_or_else(|| missing(MEMORY))?;
        store.data_mut().guest = Some((memory, fuel));
        store.data_mut().stack = Some(stack);

        if let Some(profile) = profile.cloned() {
            let probe = Func::wrap(&mut store, move |function: u32, stack: i64, fuel: i64| {
                profile.probe(function, stack, fuel);
            });
            let table = instance.get_table(&mut store, exports::PROBE);
            table.ok_or_else(|| missing(exports::PROBE))?.set(&mut store, 0, Ref::from(probe))?;
        }
        // A bot may use the name of a pack's entry for something else, and the other way round.
        let entry = |entry: &Entry| instance.get_func(&mut store, entry.name())?.typed(&store).ok();
        let entries = Entry::ALL.iter().map(entry).collect();
        let start_up = compiled.outline.start_up(meter);
        let start_up = start_up
            .map(|name| instance.get_typed_func(&mut store, name))
            .collect::<Result<_>>()?;
        Ok(Self { store, entries, start_up, memory, fuel, stack, pages, globals })
    }

    fn call(
        &mut self,
        entry: Entry,
        start: Counters,
        call: &mut Call,
    ) -> (Counters, Option<Error>) {
        let start_up = mem::take(&mut self.start_up);
        let mut functions = start_up.iter().chain(&self.entries[entry as usize]).peekable();
        if functions.peek().is_none() {
            return (start, None);
        }
        let store = &mut self.store;
        mem::swap(call, &mut store.data_mut().call);
        let mut run = || {
            self.fuel.set(&mut *store, Val::I64(start.fuel))?;
            self.stack.set(&mut *store, Val::I64(start.stack))?;
            self.pages.set(&mut *store, Val::I64(start.pages))?;
            functions.try_for_each(|function| function.call(&mut *store, ()))
        };
        let error = run().err();
        mem::swap(call, &mut store.data_mut().call);
        store.data_mut().system.end_call(call);

        let mut get = |global: Global| global.get(&mut *store).unwrap_i64();
        let mut end = Counters { fuel: get(self.fuel), ..start };
        if error.is_some() {
            (end.stack, end.pages) = (get(self.stack), get(self.pages));
        }
        (end, error)
    }

    fn exit(&mut self, error: &Error) -> Exit {
        use wasmtime::Trap::*;
        if let Some(fault) = self.store.data_mut().fault.take() {
            return Exit::Faulted(fault);
        }
        Exit::Trapped(match error.downcast_ref() {
            Some(UnreachableCodeReached) => Trap::Unreachable,
            Some(MemoryOutOfBounds) => Trap::MemoryOutOfBounds,
            Some(TableOutOfBounds) => Trap::TableOutOfBounds,
            Some(IndirectCallToNull) => Trap::NullFunction,
            Some(BadSignature) => Trap::WrongFunctionType,
            Some(IntegerDivisionByZero) => Trap::DivisionByZero,
            Some(IntegerOverflow) => Trap::Overflow,
            Some(BadConversionToInteger) => Trap::NotANumber,
            _ => return Exit::Broke(error.root_cause().to_string()),
        })
    }

    fn restore(&mut self, state: &State) -> Result<()> {
        self.start_up.clear();
        let store = &mut self.store;
        store.data_mut().system = state.system();
        let more_pages = state.pages() - self.memory.size(&*store);
        self.memory.grow(&mut *store, more_pages)?;
        state.fill(self.memory.data_mut(&mut *store));
        for (global, bits) in self.globals.iter().zip(state.globals()) {
            let value = match global.get(&mut *store) {
                Val::I32(_) => Val::I32(bits as i32),
                Val::I64(_) => Val::I64(bits as i64),
                Val::F32(_) => Val::F32(bits as u32),
                Val::F64(_) => Val::F64(bits as u64),
                _ => Val::V128(bits.into()),
            };
            global.set(&mut *store, value)?;
        }
        Ok(())
    }
}

/// The meter refuses mutable references, so a mutable global is a number or a vector.
pub(super) fn bits(value: Val) -> u128 {
    match value {
        Val::I32(value) => value.cast_unsigned().into(),
        Val::I64(value) => value.cast_unsigned().into(),
        Val::F32(bits) => bits.into(),
        Val::F64(bits) => bits.into(),
        vector => vector.unwrap_v128().as_u128(),
    }
}
