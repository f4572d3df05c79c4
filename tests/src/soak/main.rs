//! `soak FIRST_SEED COUNT [MODULE...]` checks so many matches on every core, and prints a line for
//! each, in no set order. `tests/soak/matches` builds it, and the modules.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use orebit_runtime::{Sandbox, SandboxOptions, script_thread};
use orebit_tests::soak::{Cast, check};

fn main() -> ExitCode {
    let mut words = std::env::args().skip(1);
    let mut number = || words.next()?.parse::<u64>().ok();
    let (Some(first), Some(count)) = (number(), number()) else {
        eprintln!("usage: soak FIRST_SEED COUNT [MODULE...]");
        return ExitCode::from(2);
    };
    let modules: Vec<_> = words.map(PathBuf::from).collect();
    let cast = Cast::load(&Sandbox::new(SandboxOptions::default()).unwrap(), &modules);
    let (next, has_failed) = (AtomicU64::new(first), AtomicBool::new(false));
    let work = || {
        let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let goes_on = |seed: &u64| seed - first < count && !has_failed.load(Ordering::Relaxed);
        for seed in seeds.take_while(goes_on) {
            match check(&cast, seed) {
                Ok(digest) => println!("{seed} {digest}"),
                Err(failure) => {
                    eprintln!("{failure}\nTo see it again: tests/soak/matches 1 {seed}");
                    has_failed.store(true, Ordering::Relaxed);
                }
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            script_thread("soak").spawn_scoped(scope, work).unwrap();
        }
    });
    ExitCode::from(u8::from(has_failed.into_inner()))
}
