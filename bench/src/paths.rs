//! Metered path-finding, against native code, wasmtime's own fuel, wasmi and Lua 5.4.

use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use orebit_meter::{Mode, STACK_BYTES, exports};
use wasmtime::{Config, Engine, Instance, Module, Store, Val};

use crate::release::{Release, output_of};
use crate::table::{Table, Target, built, race};

const ROUNDS: u32 = 50;
const COUNTERS: [(&str, i64); 3] =
    [(exports::FUEL, i64::MAX), (exports::STACK, STACK_BYTES), (exports::PAGES, 1024)];

type Search = Box<dyn FnMut() -> anyhow::Result<u32>>;

/// The module of `bench/paths`, which is also a heavy bot.
pub fn module() -> anyhow::Result<PathBuf> {
    built("../wasm32-unknown-unknown/guest/orebit_bench_paths.wasm")
}

fn on_wasmtime(wasm: &[u8], export: &str, own_fuel: bool) -> anyhow::Result<Search> {
    let build = || {
        let module =
            Module::from_binary(&Engine::new(Config::new().consume_fuel(own_fuel))?, wasm)?;
        let mut store = Store::new(module.engine(), ());
        let instance = Instance::new(&mut store, &module, &[])?;
        if own_fuel {
            store.set_fuel(u64::MAX)?;
        }
        for (name, value) in COUNTERS {
            if let Some(counter) = instance.get_global(&mut store, name) {
                counter.set(&mut store, Val::I64(value))?;
            }
        }
        wasmtime::Result::<_>::Ok((instance.get_typed_func::<u32, u32>(&mut store, export)?, store))
    };
    let (search, mut store) = build().map_err(|error| anyhow!("{error:#}"))?;
    Ok(Box::new(move || search.call(&mut store, ROUNDS).map_err(|error| anyhow!("{error:#}"))))
}

fn on_wasmi(metered: &[u8], export: &str) -> anyhow::Result<Search> {
    let module = wasmi::Module::new(&wasmi::Engine::default(), metered)?;
    let mut store = wasmi::Store::new(module.engine(), ());
    let instance = wasmi::Instance::new(&mut store, &module, &[])?;
    for (name, value) in COUNTERS {
        instance
            .get_global(&store, name)
            .context("a counter is missing")?
            .set(&mut store, wasmi::Val::I64(value))?;
    }
    let search = instance.get_typed_func::<u32, u32>(&store, export)?;
    Ok(Box::new(move || Ok(search.call(&mut store, ROUNDS)?)))
}

fn on_lua(export: &'static str) -> anyhow::Result<Search> {
    let (lua, failed) = (mlua::Lua::new(), |error: mlua::Error| anyhow!("{error}"));
    let searches: mlua::Table =
        lua.load(include_str!("../paths/paths.lua")).eval().map_err(failed)?;
    Ok(Box::new(move || {
        // The functions live only as long as their interpreter.
        let _ = &lua;
        searches
            .get::<mlua::Function>(export)
            .and_then(|search| search.call(ROUNDS))
            .map_err(failed)
    }))
}

pub fn all(table: &mut Table) -> anyhow::Result<()> {
    let wasm = orebit_meter::strip(&std::fs::read(module()?)?)?.to_vec();
    let metered = orebit_meter::meter(&wasm, Mode::Plain)?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("metered.wasm");
    output_of(Release::first()?.probe().arg("meter").arg(module()?).arg(&file))?;
    let first_metered = std::fs::read(file)?;
    let searches: [(_, _, extern "C" fn(u32) -> u32); 2] = [
        ("flood fill", "flood", orebit_bench_paths::flood),
        ("Dijkstra", "dijkstra", orebit_bench_paths::dijkstra),
    ];
    for (name, export, native) in searches {
        let expected = native(ROUNDS);
        let sides: [Search; 7] = [
            on_wasmtime(&metered, export, false)?,
            Box::new(move || Ok(native(std::hint::black_box(ROUNDS)))),
            on_wasmtime(&wasm, export, true)?,
            on_wasmi(&metered, export)?,
            on_lua(export)?,
            on_wasmtime(&wasm, export, false)?,
            on_wasmtime(&first_metered, export, false)?,
        ];
        let [mut a, mut b, mut c, mut d, mut e, mut f, mut g] = sides.map(|mut search| {
            move || {
                ensure!(search()? == expected, "one side's {name} found other distances");
                Ok(())
            }
        });
        let [ours, native, fuel, wasmi, lua, unmetered, first] =
            race(31, [&mut a, &mut b, &mut c, &mut d, &mut e, &mut f, &mut g])?;
        table.row(
            &format!("Metered {name}, against native code"),
            ours / native,
            "×",
            Target::AtMost(2.0),
        );
        table.row("The same, against wasmtime's own fuel", ours / fuel, "×", Target::AtMost(1.05));
        table.row(
            "The same, against wasmtime with no meter",
            ours / unmetered,
            "×",
            Target::AtMost(1.1),
        );
        table.row("The first release's meter, against none", first / unmetered, "×", Target::None);
        table.row("Its speed, against Lua 5.4", lua / ours, "×", Target::AtLeast(20.0));
        table.row("Its speed, against the same module on wasmi", wasmi / ours, "×", Target::None);
    }
    Ok(())
}
