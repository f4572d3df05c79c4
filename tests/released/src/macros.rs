//! Calls each released macro in each of its forms, which rustdoc does not describe.
#![allow(dead_code, reason = "nothing here is run")]

use orebit_sdk::abi::Rules;
use orebit_sdk::level::{Level, Settings, Spec, World};
use orebit_sdk::{Bot, Game, Params};

#[derive(Default)]
struct Script;

impl Bot for Script {
    fn new(_: &Game, _: &mut Params) -> Self {
        Self
    }

    fn tick(&mut self, game: &Game) {
        orebit_sdk::log!("text");
        orebit_sdk::log!("{game:?} {} {name}", 1, name = 2,);
    }
}

impl Level for Script {
    fn spec() -> Spec<Self> {
        Spec::new("script", "Only what it must have.")
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        Ok(Rules::default())
    }

    fn prepare(&mut self, _: &World) {}
}

mod bot {
    orebit_sdk::export_bot!(super::Script);
}

mod one_level {
    orebit_sdk::export_levels!(super::Script);

    #[cfg(not(target_arch = "wasm32"))]
    const _: fn() -> Box<dyn orebit_core::Script> = link;
}

mod two_levels {
    orebit_sdk::export_levels!(super::Script, super::Script,);
}
