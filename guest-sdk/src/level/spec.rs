//! What a level says of itself before it is chosen.

use std::ops::RangeInclusive;

use orebit_abi::{FunctionSpec, LevelSpec, Variant, VariantType};

use super::{Setting, World};

type Function<L> = fn(&mut L, &World, &[Variant]) -> Variant;

/// A level's entry in its pack, as `orebit levels` lists it.
#[derive(Debug)]
#[must_use]
pub struct Spec<L> {
    pub(super) listed: LevelSpec,
    /// The body of each of `listed.functions`.
    pub(super) bodies: Vec<Function<L>>,
}

impl<L> Spec<L> {
    /// A level for one player, with no settings. `name` is the one word that users type.
    pub fn new(name: &str, summary: &str) -> Self {
        Self { listed: LevelSpec::new(name, summary, 1..=1), bodies: Vec::new() }
    }

    /// How many players it takes. The host refuses any other number.
    pub fn players(mut self, range: RangeInclusive<u16>) -> Self {
        (self.listed.min_players, self.listed.max_players) = range.into_inner();
        self
    }

    /// Lets users give it a map, which [`Settings::map`](super::Settings::map) then holds.
    pub fn takes_map(mut self) -> Self {
        self.listed.takes_map = true;
        self
    }

    /// Names the built-in bots that play it when a user names none, from seat 1.
    pub fn demo_bots(mut self, bots: &[&str]) -> Self {
        self.listed.demo_bots = bots.iter().map(|&bot| bot.into()).collect();
        self
    }

    /// Adds a setting.
    pub fn setting<T>(mut self, setting: Setting<T>) -> Self {
        self.listed.settings.push(setting.spec());
        self
    }

    /// Publishes a function that the host or the console can call by name, between ticks.
    ///
    /// The host has checked the arguments against `params`. What `body` orders runs in the next
    /// tick. To turn a request down, return [`Variant::Error`].
    pub fn function(
        mut self,
        name: &str,
        help: &str,
        params: &[(&str, VariantType)],
        body: Function<L>,
    ) -> Self {
        self.listed.functions.push(FunctionSpec::new(name, help, params));
        self.bodies.push(body);
        self
    }
}
