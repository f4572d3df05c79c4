//! Modules on an engine with no match around them, so that any export can be called.

use orebit_meter::{Mode, STACK_BYTES, exports};
use orebit_tests::wasmi_engine;
use wasmtime::{Config, Engine, Instance, Module, OptLevel, Store, Trap, Val, ValType};

const FUEL: i64 = 1 << 40;

/// What a call gave, as bits, and what it burned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Returned {
        results: Vec<u128>,
        fuel: u64,
    },
    /// By the name that the specification's tests give it.
    Trapped(&'static str),
}

pub trait Bare {
    fn call(&mut self, export: &str, args: &[u128]) -> Outcome;
}

/// The metered module on wasmtime, optimised and not, and on wasmi.
pub fn on_every_engine(wasm: &[u8]) -> Result<Vec<Box<dyn Bare>>, orebit_meter::Refusal> {
    let metered = orebit_meter::meter(wasm, Mode::Plain)?;
    let compiled = |level| {
        let mut config = Config::new();
        config.cranelift_opt_level(level).max_wasm_stack(2 * STACK_BYTES as usize);
        Box::new(Compiled::new(&config, &metered, true))
    };
    let module = wasmi::Module::new(&wasmi_engine::engine(), &metered).unwrap();
    let mut store = wasmi::Store::new(module.engine(), ());
    let instance = wasmi::Instance::new(&mut store, &module, &[]).unwrap();
    let interpreted = Box::new(Interpreted { store, instance });
    Ok(vec![compiled(OptLevel::Speed), compiled(OptLevel::None), interpreted])
}

/// The module as it is, counted by wasmtime's own fuel at the meter's fixed prices. It checks the
/// meter's book-keeping with none of the meter's code.
pub fn on_wasmtime_fuel(wasm: &[u8]) -> impl Bare + use<> {
    let mut cost = wasmtime::OperatorCost::new();
    (cost.MemoryFill, cost.MemoryCopy, cost.MemoryInit, cost.MemoryGrow) = (32, 32, 32, 100);
    let by_size = &mut cost.variable;
    (by_size.memory_fill_per_byte, by_size.memory_copy_per_byte) = (0, 0);
    by_size.memory_init_per_byte = 0;
    let mut config = Config::new();
    config.cranelift_opt_level(OptLevel::None).consume_fuel(true).operator_cost(cost);
    Compiled::new(&config, wasm, false)
}

const COUNTERS: [(&str, i64); 3] =
    [(exports::FUEL, FUEL), (exports::STACK, STACK_BYTES), (exports::PAGES, 1 << 16)];

struct Compiled {
    store: Store<()>,
    instance: Instance,
    metered: bool,
}

impl Compiled {
    fn new(config: &Config, wasm: &[u8], metered: bool) -> Self {
        let module = Module::from_binary(&Engine::new(config).unwrap(), wasm).unwrap();
        let mut store = Store::new(module.engine(), ());
        if !metered {
            store.set_fuel(FUEL as u64).unwrap();
        }
        let instance = Instance::new(&mut store, &module, &[]).unwrap();
        Self { store, instance, metered }
    }

    fn counter(&mut self, name: &str) -> wasmtime::Global {
        self.instance.get_global(&mut self.store, name).unwrap()
    }
}

impl Bare for Compiled {
    fn call(&mut self, export: &str, args: &[u128]) -> Outcome {
        if self.metered {
            for (name, value) in COUNTERS {
                self.counter(name).set(&mut self.store, Val::I64(value)).unwrap();
            }
        } else {
            self.store.set_fuel(FUEL as u64).unwrap();
        }
        let function = self.instance.get_func(&mut self.store, export).unwrap();
        let ty = function.ty(&self.store);
        let value = |(ty, &bits): (ValType, &u128)| match ty {
            ValType::I32 => Val::I32(bits as i32),
            ValType::I64 => Val::I64(bits as i64),
            ValType::F32 => Val::F32(bits as u32),
            ValType::F64 => Val::F64(bits as u64),
            _ => Val::V128(bits.into()),
        };
        let args: Vec<_> = ty.params().zip(args).map(value).collect();
        let mut results = vec![Val::I32(0); ty.results().len()];
        let result = function.call(&mut self.store, &args, &mut results);
        let [fuel, stack] = if self.metered {
            [exports::FUEL, exports::STACK]
                .map(|name| self.counter(name).get(&mut self.store).unwrap_i64())
        } else {
            [self.store.get_fuel().unwrap() as i64, 0]
        };
        let bits = |value: &Val| match *value {
            Val::I32(value) => value.cast_unsigned().into(),
            Val::I64(value) => value.cast_unsigned().into(),
            Val::F32(bits) => bits.into(),
            Val::F64(bits) => bits.into(),
            ref vector => vector.unwrap_v128().as_u128(),
        };
        match result.map_err(|error| error.downcast::<Trap>().expect("a trap")) {
            Ok(()) => returned(results.iter().map(bits).collect(), fuel),
            Err(trap) => trapped(stack, &trap.to_string()),
        }
    }
}

struct Interpreted {
    store: wasmi::Store<()>,
    instance: wasmi::Instance,
}

impl Bare for Interpreted {
    fn call(&mut self, export: &str, args: &[u128]) -> Outcome {
        let Self { store, instance } = self;
        let counters = COUNTERS.map(|(name, value)| {
            let global = instance.get_global(&*store, name).unwrap();
            global.set(&mut *store, wasmi::Val::I64(value)).unwrap();
            global
        });
        let function = instance.get_func(&*store, export).unwrap();
        let ty = function.ty(&*store);
        let value = |(&ty, &bits)| wasmi_engine::from_bits(ty, bits);
        let args: Vec<_> = ty.params().iter().zip(args).map(value).collect();
        let mut results: Vec<_> = ty.results().iter().zip([&0; 32]).map(value).collect();
        let result = function.call(&mut *store, &args, &mut results);
        let [fuel, stack, _] = counters.map(|global| global.get(&*store).i64().unwrap());
        match result {
            Ok(()) => returned(results.iter().filter_map(wasmi_engine::bits).collect(), fuel),
            Err(error) => trapped(stack, &error.to_string()),
        }
    }
}

fn returned(results: Vec<u128>, fuel: i64) -> Outcome {
    Outcome::Returned { results, fuel: FUEL.abs_diff(fuel) }
}

/// Each engine's message holds the specification's. Only the meter may exhaust the stack.
fn trapped(stack: i64, message: &str) -> Outcome {
    let names = [
        "unreachable",
        "out of bounds memory access",
        "undefined element",
        "uninitialized element",
        "indirect call type mismatch",
        "integer divide by zero",
        "integer overflow",
        "invalid conversion to integer",
    ];
    Outcome::Trapped(match names.into_iter().find(|name| message.contains(name)) {
        Some("unreachable") if stack < 0 => "call stack exhausted",
        Some(name) => name,
        None => "the engine itself gave out",
    })
}
