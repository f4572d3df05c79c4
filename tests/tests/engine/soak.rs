//! A few of the soak's matches, and faults that it must catch.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

use orebit_core::abi::Entry;
use orebit_core::{Call, Code, HostError, Script, Stop};
use orebit_tests::soak::{Cast, check};

use crate::SANDBOX;

#[test]
fn the_first_seeds_pass_and_each_is_one_match() {
    let cast = Cast::load(&SANDBOX, &[]);
    let digests: Vec<_> = (0..161).map(|seed| check(&cast, seed).unwrap()).collect();
    assert_eq!(check(&cast, 7).unwrap(), digests[7]);
    let levels: BTreeSet<_> = digests.iter().map(|it| it.split(' ').next()).collect();
    assert_eq!(levels.len(), 16);
}

/// A script whose engine goes wrong.
enum Planted {
    /// It starts afresh when it should be restored.
    Forgetful(Box<dyn Script>),
    /// One call in some thousands, of any match, burns another amount of fuel.
    Erratic(Box<dyn Script>),
}

impl Script for Planted {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        static CALLS: AtomicU64 = AtomicU64::new(1);
        let (Self::Forgetful(script) | Self::Erratic(script)) = self;
        script.run(entry, call)?;
        if matches!(self, Self::Erratic(_))
            && CALLS.fetch_add(1, Ordering::Relaxed).is_multiple_of(2000)
        {
            call.set_fuel_used(1);
        }
        Ok(())
    }

    fn reset(&mut self) {
        let (Self::Forgetful(script) | Self::Erratic(script)) = self;
        script.reset();
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        let (Self::Forgetful(script) | Self::Erratic(script)) = self;
        script.save()
    }

    fn restore(&mut self, state: &[u8]) -> Result<(), HostError> {
        if let Self::Erratic(script) = self { script.restore(state) } else { Ok(()) }
    }

    fn code(&self) -> Option<Code> {
        let (Self::Forgetful(script) | Self::Erratic(script)) = self;
        script.code()
    }
}

#[test]
fn a_planted_fault_is_caught_with_its_seed() {
    let mut cast = Cast::load(&SANDBOX, &[]);
    let first_failure = |cast: &Cast| (1..60).find_map(|seed| check(cast, seed).err()).unwrap();
    cast.wrap = |script| Box::new(Planted::Forgetful(script));
    let failure = first_failure(&cast);
    assert_eq!(failure.check, "restore");
    assert_eq!(check(&cast, failure.seed).unwrap_err().to_string(), failure.to_string());

    cast.wrap = |script| Box::new(Planted::Erratic(script));
    let failure = first_failure(&cast);
    assert!(failure.cause.contains("fuel"), "{failure}");
}
