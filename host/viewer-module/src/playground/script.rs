//! A script that runs on the browser's engine.

use std::cell::RefCell;
use std::mem;
use std::sync::Arc;

use orebit_core::abi::Entry;
use orebit_core::{Call, Code, Fault, Script, Stop};
use orebit_sandbox::{Counters, Exit, FunctionNames, Guest, Link, System, missing_resolve};

use super::browser::{self, End, Instance};
use super::program::Program;

/// What the imports work on, for the length of a call.
struct Running {
    links: Arc<[Link]>,
    started: Started,
    call: Call,
    fault: Option<Fault>,
}

thread_local! {
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
}

/// A script that has run. Its imports borrow its memory, and so share the instance with the call.
struct Started {
    instance: Arc<Instance>,
    system: System,
}

pub struct BrowserScript {
    program: Program,
    started: Option<Started>,
    meter: u32,
}

impl BrowserScript {
    pub fn new(program: Program) -> Self {
        Self { meter: program.outline.revision(), program, started: None }
    }
}

impl Script for BrowserScript {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        let Program { outline, module, links, code } = &self.program;
        let start = Counters::start(outline, call)?;
        let export = Some(entry.name()).filter(|name| outline.exports_entry(name));
        if entry == Entry::Resolve && export.is_none() {
            return Err(missing_resolve().into());
        }
        let start_up = self.started.is_none().then(|| outline.start_up(self.meter));
        let started = self.started.take().unwrap_or_else(|| Started {
            instance: module.instantiate().into(),
            system: System::default(),
        });
        let instance = started.instance.clone();
        instance.set_counters(start);

        let links = links.clone();
        RUNNING.set(Some(Running { links, started, call: mem::take(call), fault: None }));
        let mut ends = start_up.into_iter().flatten().chain(export).map(|it| instance.call(it));
        let failure = ends.find(|end| !matches!(end, End::Returned));
        let mut running = RUNNING.take().expect("nothing else takes it");
        *call = running.call;
        running.started.system.end_call(call);
        self.started = Some(running.started);

        let has_failed = failure.is_some();
        let exit = match (running.fault, failure) {
            (Some(fault), _) => Exit::Faulted(fault),
            (None, Some(End::Trapped(trap))) => Exit::Trapped(trap),
            (None, _) => Exit::Returned,
        };
        instance.counters().finish(exit, call).map_err(|stop| match stop {
            // An interpreter's own functions would tell a script's author nothing.
            Stop::Fault(fault) if has_failed && outline.source.is_none() => {
                let names = FunctionNames::read(code.wasm());
                fault.with_backtrace(browser::backtrace().map(|index| names.of(index))).into()
            }
            stop => stop,
        })
    }

    fn reset(&mut self) {
        self.started = None;
    }

    fn meter(&self) -> u32 {
        self.meter
    }

    fn use_meter(&mut self, revision: u32) {
        let outline = &self.program.outline;
        self.meter = revision.clamp(outline.oldest_revision(), outline.revision());
    }

    fn code(&self) -> Option<Code> {
        Some(self.program.code.clone())
    }
}

/// Runs one of the running script's imports, by its place among them. The arguments and the result
/// are the bits of numbers.
#[unsafe(no_mangle)]
pub extern "C" fn serve(
    import: usize,
    a: u64,
    b: u64,
    c: u64,
    d: u64,
    e: u64,
    f: u64,
    g: u64,
    h: u64,
    i: u64,
) -> u64 {
    RUNNING.with_borrow_mut(|running| {
        let Running { links, started, call, fault } = running.as_mut().expect("a script called");
        let Started { instance, system } = started;
        let Counters { fuel, stack, .. } = instance.counters();
        let mut guest = Guest { memory: &mut &**instance, fuel };
        let result = match links[import] {
            Link::Own(import, revision) => {
                let args = [a, b, c, d].map(|bits| bits as i32);
                import.serve(revision, args, &mut guest, call).map(i64::cast_unsigned)
            }
            Link::System(it) => {
                it.serve(&[a, b, c, d, e, f, g, h, i], stack, &mut guest, system, call)
            }
        };
        instance.set_fuel(guest.fuel);
        result.unwrap_or_else(|cause| {
            *fault = Some(cause);
            browser::end_running_call();
            0
        })
    })
}
