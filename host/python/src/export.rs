//! A network's inputs, and its weights as a bot.

use std::path::PathBuf;

use anyhow::ensure;
use numpy::{
    PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3, PyReadwriteArray3, PyUntypedArrayMethods,
};
use orebit_meter::{Limit, strip, with_source};
use orebit_policy::{Activation, Layer, Policy, write_input};
use orebit_runtime::{OutputFile, OutputKind};
use pyo3::prelude::*;

use crate::batch::Batch;
use crate::errors::raised;

/// `bots/policy`, which `bots/build` rebuilds.
const BOT: &[u8] = include_bytes!("../policy.wasm");

/// The axes are the observation, the slot and the number. `globals` has no slots.
#[pyfunction]
pub fn write_features(
    windows: PyReadonlyArray3<'_, u8>,
    robots: PyReadonlyArray3<'_, f32>,
    globals: PyReadonlyArray2<'_, f32>,
    mut out: PyReadwriteArray3<'_, f32>,
) -> PyResult<()> {
    let (slots, inputs) = (out.shape()[1], out.shape()[2]);
    let windows = windows.as_slice()?.chunks(windows.shape()[2]);
    let robots = robots.as_slice()?.chunks(robots.shape()[2]);
    let globals = globals.as_slice()?.chunks(globals.shape()[1]);
    let globals = globals.flat_map(|globals| std::iter::repeat_n(globals, slots));
    let rows = out.as_slice_mut()?.chunks_mut(inputs);
    for (((window, robot), globals), row) in windows.zip(robots).zip(globals).zip(rows) {
        write_input(window, robot, globals, row);
    }
    Ok(())
}

/// Gives the most fuel that the bot burns on a tick. The layers' shapes have been checked.
#[pyfunction]
pub fn export_policy(
    batch: &Batch,
    layers: Vec<(PyReadonlyArray2<'_, f32>, PyReadonlyArray1<'_, f32>)>,
    is_tanh: bool,
    temperature: f32,
    path: PathBuf,
) -> PyResult<u64> {
    let layers = layers
        .iter()
        .map(|(weights, biases)| Ok(Layer::new(weights.as_slice()?, biases.as_slice()?)));
    let (shape, rules) = (batch.setting.shape, &batch.setting.rules);
    let policy = Policy {
        shape,
        interface: Policy::describe(rules),
        activation: if is_tanh { Activation::Tanh } else { Activation::Relu },
        temperature,
        layers: layers.collect::<PyResult<_>>()?,
    };
    let save = || {
        let (fuel, budget) = (policy.most_fuel(), rules.fuel_per_tick);
        ensure!(
            fuel <= budget,
            "with {} robots this network could burn {fuel} fuel a tick, and the budget is {budget}, \
             apart from what each robot adds: make it smaller, or lower `radius` or `max_robots`",
            shape.slots
        );
        let source = [&b"policy\n"[..], &policy.encode()].concat();
        let most = Limit::SourceBytes.most();
        ensure!(
            source.len() as u64 <= most,
            "its weights take {} bytes, and a bot holds {most}",
            source.len()
        );
        OutputFile::save(&path, OutputKind::Module, &with_source(Some(strip(BOT)?), &source))?;
        Ok(fuel)
    };
    save().map_err(raised)
}
