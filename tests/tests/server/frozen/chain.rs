//! The released data folder becomes a chain of segments, and a frozen chain is carried on.

use std::path::Path;
use std::sync::Arc;

use orebit_protocol::Identity;
use orebit_runtime::{older_segments, open_replay};
use orebit_server::{Options, ServerError};
use orebit_tests::golden;
use serde_json::Value;

use super::folder::{check_log, notes};
use super::server::{self, BareServer};
use crate::fragile_disk::FragileDisk;

fn options(data: &Path) -> Options {
    let mut options = server::options(data);
    options.segment_bytes = 1000;
    options
}

/// Lets a released player in, stops, and gives what the whole log plays and re-runs to.
fn enter_and_stop(data: &Path) -> Value {
    let mut server = BareServer::open(&options(data));
    let token = notes()["players"]["ada"]["token"].as_str().unwrap().into();
    assert!(server.enter(Identity::Token(token)).is_live());
    server.stop();
    assert_eq!(open_replay(data).unwrap().first_tick(), 0);
    check_log(data)
}

#[test]
fn a_death_at_any_call_of_the_first_start_or_segment_loses_nothing() {
    let released = open_replay(&golden::path("server/data")).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for calls in 0.. {
        let mut has_lived = false;
        for cuts_power in [false, true] {
            let data = server::copy();
            let disk = FragileDisk::of(data.path(), None);
            disk.die_after(calls);
            let migrate = || -> Result<(), ServerError> {
                let mut server =
                    BareServer::open_on(Arc::new(disk.clone()), &options(data.path()))?;
                (0..25).try_for_each(|_| server.step_alone())
            };
            has_lived = migrate().is_ok();
            if cuts_power {
                disk.cut_power(&mut rng);
            } else {
                assert!(open_replay(data.path()).unwrap().last_tick() >= released.last_tick());
            }
            assert!(!has_lived || !older_segments(data.path()).unwrap().is_empty());
            enter_and_stop(data.path());
            let split =
                orebit_core::compare(&released, &open_replay(data.path()).unwrap()).unwrap();
            assert_eq!(split.unwrap().tick, released.last_tick() + 1, "after {calls} calls");
        }
        if has_lived {
            return assert!(calls > 20);
        }
    }
}

#[test]
fn the_frozen_chain_plays_and_carries_on() {
    let expected = golden::notes(&golden::path("server-2/notes"));
    assert_eq!(check_log(&golden::path("server-2/data")), expected);
    let data = server::copy_of("server-2/data");
    assert!(older_segments(data.path()).unwrap().len() >= 2);
    assert!(enter_and_stop(data.path())["ticks"].as_u64() > expected["ticks"].as_u64());
}
