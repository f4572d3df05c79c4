//! Gives wasmtime the imports, as typed functions.

use orebit_core::{Call, Fault};
use orebit_sandbox::{Guest, Import, NumberType, Returns, System, SystemCall};
use wasmtime::{Caller, Engine, Error, FuncType, Global, Linker, Memory, Result, Val, ValType};

use super::script::bits;

/// What an instance's imports work on.
#[derive(Default)]
pub(super) struct Host {
    /// The running call, swapped in for its length.
    pub call: Call,
    /// The memory and the fuel. Nothing can run before they are set: the meter leaves no start function.
    pub guest: Option<(Memory, Global)>,
    pub stack: Option<Global>,
    pub system: System,
    /// Why an import ended the call.
    pub fault: Option<Fault>,
}

pub(super) fn link(engine: &Engine) -> Result<Linker<Host>> {
    let mut linker = Linker::new(engine);
    for (module, revision, import) in Import::of_all_revisions() {
        macro_rules! wrap {
            ([$($arg:ident),*] $($zero:literal)*, $result:expr) => {
                linker.func_wrap(
                    module,
                    import.name(),
                    move |caller: Caller<'_, Host>, $($arg: i32),*| {
                        let args = [$($arg,)* $($zero,)*];
                        serve(caller, |guest, host| import.serve(revision, args, guest, &mut host.call))
                            .map($result)
                    },
                )?
            };
        }
        let low = |value: i64| value as i32;
        match (import.parameters(), import.returns()) {
            (0, Returns::I64) => wrap!([] 0 0 0 0, i64::from),
            (1, Returns::I32) => wrap!([a] 0 0 0, low),
            (2, Returns::I32) => wrap!([a, b] 0 0, low),
            (2, Returns::Nothing) => wrap!([a, b] 0 0, drop),
            (3, Returns::I32) => wrap!([a, b, c] 0, low),
            (4, Returns::I32) => wrap!([a, b, c, d], low),
            _ => return Err(Error::msg(format!("no wrapper fits `{}`", import.name()))),
        };
    }
    SystemCall::ALL.iter().try_for_each(|&call| link_system_call(&mut linker, call))?;
    Ok(linker)
}

/// These have too many types for typed wrappers, and no bot spends its time in them.
fn link_system_call(linker: &mut Linker<Host>, call: SystemCall) -> Result<()> {
    let types = |types: &'static [NumberType]| {
        types.iter().map(|number| match number {
            NumberType::I32 => ValType::I32,
            NumberType::I64 => ValType::I64,
            NumberType::F64 => ValType::F64,
        })
    };
    let ty = FuncType::new(linker.engine(), types(call.parameters()), types(call.results()));
    linker.func_new(call.module(), call.name(), ty, move |mut caller, values, results| {
        let stack = caller.data().stack.map_or(0, |stack| stack.get(&mut caller).unwrap_i64());
        let mut args = [0; SystemCall::MAX_PARAMETERS];
        args.iter_mut().zip(values).for_each(|(arg, &value)| *arg = bits(value) as u64);
        let result = serve(caller, |guest, host| {
            call.serve(&args, stack, guest, &mut host.system, &mut host.call)
        })?;
        results.fill(match call.results() {
            [NumberType::F64] => Val::F64(result),
            _ => Val::I32(result as i32),
        });
        Ok(())
    })?;
    Ok(())
}

#[inline]
fn serve<T>(
    mut caller: Caller<'_, Host>,
    import: impl FnOnce(&mut Guest<'_>, &mut Host) -> Result<T, Fault>,
) -> Result<T> {
    let (memory, fuel) = caller.data().guest.ok_or_else(|| Error::msg("not instantiated"))?;
    let fuel_before = fuel.get(&mut caller).unwrap_i64();
    let (memory, host) = memory.data_and_store_mut(&mut caller);
    let mut guest = Guest { memory, fuel: fuel_before };
    let result = import(&mut guest, host).map_err(|fault| {
        host.fault = Some(fault);
        Error::msg("an import faulted")
    });
    let fuel_after = Val::I64(guest.fuel);
    fuel.set(&mut caller, fuel_after)?;
    result
}
