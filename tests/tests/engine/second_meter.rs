//! The frozen replays whose scripts run under the second revision of the meter.

use orebit_core::{Playback, Record};
use orebit_runtime::open_replay;
use orebit_tests::golden;

#[test]
fn the_log_names_the_meter_of_each_script() {
    let replay = open_replay(&golden::path("system.orb")).unwrap();
    let (mut playback, mut meters) = (Playback::new(&replay).unwrap(), Vec::new());
    while playback.step().unwrap() {
        meters.extend(playback.log().records.iter().filter_map(|record| match record {
            Record::Load(seat, script) => Some(("load", seat.0, script.meter)),
            Record::Fork(seat, script) => Some(("fork", seat.0, script.meter)),
            _ => None,
        }));
    }
    let loads = [("load", 0, 1), ("load", 1, 2), ("load", 2, 1), ("load", 3, 1)];
    assert_eq!(meters, [&loads[..], &[("fork", 3, 2)]].concat());
}
