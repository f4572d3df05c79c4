//! A trained network, as an exported bot holds and runs it.

use orebit_abi::Rules;

use crate::{Action, Shape, global_names, robot_names};

/// A layer's outputs are worked out this many at a time.
const LANES: usize = 32;

/// Bounds on the fuel that the exported bot burns, which `host/python/tests/test_policy.py` holds it to.
const TICK_FUEL: u64 = 1_000_000;
const ROBOT_FUEL: u64 = 25_000;
const INPUT_FUEL: u64 = 50;
const ROW_FUEL: u64 = 100;
const OUTPUT_FUEL: u64 = 250;

/// What is applied after each layer but the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    /// `max(x, 0)`.
    Relu,
    /// `tanh(x)`.
    Tanh,
}

/// One dense layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    outputs: usize,
    /// For each lane's worth of outputs, padded with zeros: the biases, and then each input's weights.
    rows: Vec<[f32; LANES]>,
}

impl Layer {
    /// `weights` has a row for each input, as long as `biases`.
    pub fn new(weights: &[f32], biases: &[f32]) -> Self {
        let block = |first: usize| {
            let rows = [biases].into_iter().chain(weights.chunks(biases.len()));
            rows.map(move |row| {
                std::array::from_fn(|lane| row.get(first + lane).copied().unwrap_or(0.0))
            })
        };
        Self {
            outputs: biases.len(),
            rows: (0..biases.len()).step_by(LANES).flat_map(block).collect(),
        }
    }

    fn inputs(&self) -> usize {
        self.rows.len() / self.outputs.div_ceil(LANES) - 1
    }

    #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
    fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut output = Vec::with_capacity(self.outputs + LANES);
        for block in self.rows.chunks_exact(input.len() + 1) {
            let mut sums = block[0];
            for (&value, weights) in input.iter().zip(&block[1..]) {
                // Most of a window is zeros.
                if value != 0.0 {
                    sums = std::array::from_fn(|lane| sums[lane] + value * weights[lane]);
                }
            }
            output.extend(sums);
        }
        output.truncate(self.outputs);
        output
    }
}

/// A network, and what it was trained to see and do.
#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    /// Its slots and window.
    pub shape: Shape,
    /// What [`Policy::describe`] gave for its level.
    pub interface: String,
    /// For its hidden layers.
    pub activation: Activation,
    /// With 0 it takes the best action, and otherwise draws one by the softmax of scores over this.
    pub temperature: f32,
    /// From the input's.
    pub layers: Vec<Layer>,
}

impl Policy {
    /// The features and actions under some rules. A network fits any level that has the same.
    pub fn describe(rules: &Rules) -> String {
        let actions = Action::all(rules).into_iter().map(|action| action.name(rules)).collect();
        [robot_names(rules), global_names(rules), actions].concat().join(",")
    }

    /// The most fuel that its bot burns on a tick, with every slot filled and no great crowd in sight.
    pub fn most_fuel(&self) -> u64 {
        let of_layer = |layer: &Layer| {
            layer.inputs() as u64 * INPUT_FUEL
                + layer.rows.len() as u64 * ROW_FUEL
                + layer.outputs as u64 * OUTPUT_FUEL
        };
        TICK_FUEL
            + self.shape.slots as u64 * (ROBOT_FUEL + self.layers.iter().map(of_layer).sum::<u64>())
    }

    /// The place of the action to take. `chance` is drawn evenly from 0 up to 1.
    pub fn choose(&self, input: &[f32], mask: &[bool], chance: f32) -> usize {
        let mut scores = self.layers[0].apply(input);
        for layer in &self.layers[1..] {
            for value in &mut scores {
                *value = match self.activation {
                    Activation::Relu => value.max(0.0),
                    Activation::Tanh => value.tanh(),
                };
            }
            scores = layer.apply(&scores);
        }
        let allowed = || scores.iter().copied().enumerate().filter(|&(place, _)| mask[place]);
        // The first of equals, as NumPy's `argmax` takes.
        let first_best = allowed().reduce(|best, next| if next.1 > best.1 { next } else { best });
        let (best, top) = first_best.unwrap_or_default();
        if self.temperature == 0.0 {
            return best;
        }
        let odds: Vec<_> =
            allowed().map(|(place, it)| (place, ((it - top) / self.temperature).exp())).collect();
        let mut left = chance * odds.iter().map(|(_, odds)| odds).sum::<f32>();
        let drawn = odds.into_iter().find(|(_, odds)| {
            left -= odds;
            left < 0.0
        });
        drawn.map_or(best, |(place, _)| place)
    }

    /// As its bot reads it. The two are exported together, so this is no stored format.
    pub fn encode(&self) -> Vec<u8> {
        let Self { shape, interface, activation, temperature, layers } = self;
        let mut words = vec![
            shape.slots as u32,
            shape.radius as u32,
            *activation as u32,
            temperature.to_bits(),
        ];
        for layer in layers {
            words.extend([layer.outputs as u32, layer.rows.len() as u32]);
            words.extend(layer.rows.as_flattened().iter().map(|weight| weight.to_bits()));
        }
        let numbers = words.into_iter().flat_map(u32::to_le_bytes);
        interface.bytes().chain([b'\n']).chain(numbers).collect()
    }

    /// Reads what [`Self::encode`] gave.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (interface, numbers) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
        let mut words = numbers[1..].as_chunks().0.iter().copied().map(u32::from_le_bytes);
        let shape = Shape { slots: words.next()? as usize, radius: words.next()? as usize };
        let activation = *[Activation::Relu, Activation::Tanh].get(words.next()? as usize)?;
        let temperature = f32::from_bits(words.next()?);
        let mut layers = Vec::new();
        while let Some(outputs) = words.next() {
            let len = words.next()? as usize * LANES;
            let weights: Vec<_> = words.by_ref().take(len).map(f32::from_bits).collect();
            layers.push(Layer { outputs: outputs as usize, rows: weights.as_chunks().0.into() });
        }
        let interface = str::from_utf8(interface).ok()?.into();
        Some(Self { shape, interface, activation, temperature, layers })
    }
}
