//! Gives wasmtime the imports, as typed functions.

use orebit_core::{Call, Fault};
use orebit_sandbox::{Guest, Import, Returns};
use wasmtime::{Caller, Engine, Error, Global, Linker, Memory, Result, Val};

/// What an instance's imports work on.
#[derive(Default)]
pub(super) struct Host {
    /// The running call, swapped in for its length.
    pub call: Call,
    /// The memory and the fuel. Nothing can run before they are set, as there is no start function.
    pub guest: Option<(Memory, Global)>,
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
                        serve(import, revision, caller, [$($arg,)* $($zero,)*]).map($result)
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
    Ok(linker)
}

fn serve(
    import: Import,
    revision: u32,
    mut caller: Caller<'_, Host>,
    args: [i32; 4],
) -> Result<i64> {
    let (memory, fuel) = caller.data().guest.ok_or_else(|| Error::msg("not instantiated"))?;
    let fuel_before = fuel.get(&mut caller).unwrap_i64();
    let (memory, host) = memory.data_and_store_mut(&mut caller);
    let mut guest = Guest { memory, fuel: fuel_before };
    let result = import.serve(revision, args, &mut guest, &mut host.call).map_err(|fault| {
        host.fault = Some(fault);
        Error::msg("an import faulted")
    });
    let fuel_after = Val::I64(guest.fuel);
    fuel.set(&mut caller, fuel_after)?;
    result
}
