//! The setting by which a level of the first revision can be played on the second.

use orebit_sdk::level::Setting;

pub const REVISION: Setting<u32> = Setting::integer(
    "revision",
    "The world's revision. 2 bounds each player's work; the first release's clients need 1 for lockstep.",
    1,
    1..=2,
);
