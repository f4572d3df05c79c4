//! Tests an Orebit bot or level natively, with the real rules and no sandbox, so that `cargo test` and an
//! ordinary debugger work on it.
//!
//! A [`Scenario`] plays a bot on a map drawn as text. A [`Review`] shows it what one seat of a
//! recorded match saw. A [`Playtest`] plays a level, and checks that it is deterministic.
//! That check and `Review` need the feature `replays`, which is on by default.
//!
//! ```
//! use orebit_harness::Scenario;
//!
//! let mut run = Scenario::new("Bb.%9").drive(|game| {
//!     for bot in game.bots() {
//!         if bot.cargo() > 400 { bot.deliver() } else { bot.gather(50) }.ok();
//!     }
//! });
//! run.run_until(20, |run| run.bank() > 400);
//! run.assert_map("Bb..4");
//! ```
//!
//! Nothing is metered here: `fuel_left` always reads the whole budget, and no call is late.

#[cfg(feature = "replays")]
mod determinism;
mod mining;
mod playtest;
#[cfg(feature = "replays")]
mod review;
mod run;
mod scenario;

pub use mining::{mining_legend, mining_rules};
pub use orebit_core::{Summary, World};
pub use playtest::Playtest;
#[cfg(feature = "replays")]
pub use review::{Difference, Review, ReviewError};
pub use run::Run;
pub use scenario::Scenario;

/// Fails the test, as the bot's fault should.
#[track_caller]
fn report(tick: u64, fault: &orebit_core::Fault) -> ! {
    let what = if fault.refused { "refused its parameters" } else { "panicked" };
    panic!("the bot {what} on tick {tick}: {}", orebit_sdk::abi::Printable(&fault.message))
}
