//! The bot's side of the SDK: one script that runs a player's whole fleet.
//!
//! Each layer uses only those before it: `board` holds what is known, `game` keeps it up, `robot`
//! names one entity in it, and `actions`, `search`, `travel` and `chores` give a robot its methods.

mod actions;
mod alarms;
mod board;
mod chores;
mod chunks;
mod entity;
mod field;
#[cfg(feature = "forward")]
mod forecast;
mod frontier;
mod game;
mod order;
mod params;
mod roads;
mod robot;
mod route;
mod saving;
mod search;
mod situation;
mod spread;
mod surroundings;
mod tasks;
mod travel;

use orebit_abi::Entry;

pub use entity::Entity;
pub use field::Field;
#[cfg(feature = "forward")]
pub use forecast::Forecast;
pub use game::Game;
pub use order::{Aim, Order, Repeat};
pub use params::Params;
pub use robot::Robot;
pub use route::{Goal, beside};
pub use search::{Reached, Search};
pub use tasks::{Tasks, race};

use crate::sys::{Guest, Reader, Writer};

/// A player's script. Implement it, and name the type to [`export_bot!`](crate::export_bot).
///
/// The value lives for the whole match, so its fields are the bot's memory. After a fault the
/// host makes a new one.
pub trait Bot: Sized + 'static {
    /// Makes the bot, just before its first tick. It can never be late.
    ///
    /// Read every parameter here: one that the user gave and this did not ask for is refused.
    fn new(game: &Game, params: &mut Params) -> Self;

    /// Decides one tick. The orders given are sent as one bundle when it returns.
    fn tick(&mut self, game: &Game);

    /// The bot's memory as bytes, so that a match in which it is linked natively can be saved,
    /// restored and cloned. By default it cannot. In the sandbox every bot can, without this.
    ///
    /// The SDK saves the [`Game`], with its remembered map, claims and routes. Keep a [`Robot`] as
    /// its id. [`Tasks`] cannot be saved.
    fn save(&self) -> Option<Vec<u8>> {
        None
    }

    /// The bot that gave these bytes to [`save`](Self::save). It runs in place of
    /// [`new`](Self::new), between ticks, and may only read the game.
    fn restore(_game: &Game, _saved: &[u8]) -> Result<Self, String> {
        Err("it does not implement `Bot::restore`".into())
    }
}

/// Makes a [`Bot`] the script of this crate's wasm module. Call it once, outside any function.
#[macro_export]
macro_rules! export_bot {
    ($bot:ty) => {
        $crate::export_entries!($crate::sys::Seated<$bot>: init => Init, tick => Tick);

        // A native build exports nothing, and would call a private bot dead code.
        $crate::if_linked! {
            const _: () = {
                let _ = $crate::link_bot::<$bot>;
            };
        }
    };
}

/// A bot as a script that the core runs natively: unmetered, and open to a debugger. On
/// wasm32 it needs the feature `link`.
#[cfg(any(not(target_arch = "wasm32"), feature = "link"))]
pub fn link_bot<B: Bot>() -> Box<dyn orebit_core::Script> {
    crate::sys::link::<Seated<B>>()
}

/// A bot with its game.
pub struct Seated<B> {
    playing: Option<(Game, B)>,
    /// The first `tick` is shown what `init` was, and must not take it in twice.
    caught_up: bool,
}

impl<B> Default for Seated<B> {
    fn default() -> Self {
        Self { playing: None, caught_up: false }
    }
}

impl<B: Bot> Guest for Seated<B> {
    fn enter(&mut self, entry: Entry) {
        let (game, bot) = self.playing.get_or_insert_with(|| {
            let game = Game::join();
            let mut params = Params::new(game.setup().params.clone());
            let bot = B::new(&game, &mut params);
            if let Err(message) = params.finish() {
                crate::sys::refuse(&message);
            }
            self.caught_up = true;
            (game, bot)
        });
        if entry == Entry::Tick {
            if !std::mem::take(&mut self.caught_up) {
                game.begin_tick();
            }
            // Through a pointer, so that the author's `tick` keeps its name in profiles and backtraces.
            std::hint::black_box::<fn(&mut B, &Game)>(B::tick)(bot, game);
            game.end_tick();
        }
    }

    fn save(&self) -> Option<Vec<u8>> {
        let (game, bot) = self.playing.as_ref()?;
        let mut out = Writer::default();
        out.list(&bot.save()?);
        game.save(&mut out);
        Some(out.0)
    }

    fn restore(saved: &[u8]) -> Result<Self, String> {
        let mut from = Reader(saved);
        let memory = from.bytes().ok_or(Reader::DAMAGED)?;
        let game = Game::restore(&mut from).ok_or(Reader::DAMAGED)?;
        let bot = B::restore(&game, memory)?;
        Ok(Self { playing: Some((game, bot)), caught_up: false })
    }
}
