//! Everything that reads untrusted bytes, as functions for a fuzzer. Each takes any bytes, and
//! panics only if it has found a fault. `docs/testing.md` says how to run them.

mod commands;
mod documents;
mod inputs;
mod meter;
mod network;
mod replays;
mod stage;
mod system;
mod texts;
mod traces;

pub use commands::commands;
pub use documents::documents;
pub use meter::{meter, meter_valid_module};
pub use network::{messages, requests};
pub use replays::{keyframes, replay, segments};
pub use system::system;
pub use texts::{lines, maps};
pub use traces::traces;

#[cfg(test)]
mod tests {
    use super::*;

    /// With no edits, a target also checks that the file which it starts from is sound.
    #[test]
    fn every_target_takes_no_input_and_some_random_ones() {
        let targets = [
            commands, documents, keyframes, lines, maps, messages, meter, replay, requests,
            segments, system, traces,
        ];
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/targets")).unwrap();
        assert_eq!(targets.len(), files.count());
        let mut rng = fastrand::Rng::with_seed(1);
        for target in targets {
            for len in 0..20 {
                target(&Vec::from_iter((0..len * len).map(|_| rng.u8(..))));
            }
        }
    }
}
