//! The level side of the SDK, the creature library, and the built-in levels.

mod campaign;
mod creatures;
mod expedition;
mod flags;
mod frontier;
mod gravity;
mod maps;
mod mining;
mod regrowth;
mod sandboxed;
mod sdk;
mod text_map;

use orebit_core::abi::{Seat, Terrain};
use orebit_core::{Entrant, IVec2, Match, MatchError, Plan, Script, World, list_levels};

const PLAYER: Seat = Seat(1);

/// Starts a level of a pack. `settings` are `name=value` pairs with spaces between.
fn start_in(
    mut pack: Box<dyn Script>,
    level: &str,
    seed: u64,
    settings: &str,
    players: Vec<Entrant>,
) -> Result<Match, MatchError> {
    let levels = list_levels(&mut *pack)?;
    let mut plan = Plan::new(levels.iter().find(|spec| spec.name == level).unwrap(), seed);
    for (name, value) in settings.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        plan = plan.set(name, value)?;
    }
    Match::start(plan, pack, players)
}

/// Starts a built-in level, linked natively.
fn start(level: &str, seed: u64, settings: &str, players: Vec<Entrant>) -> Match {
    start_in(orebit_levels::link(), level, seed, settings, players).unwrap()
}

fn seats(count: usize) -> Vec<Entrant> {
    (0..count).map(|_| Entrant::unscripted("nobody")).collect()
}

fn bot<B: orebit_sdk::Bot>() -> Entrant {
    Entrant::new("bot", orebit_sdk::link_bot::<B>())
}

fn play(game: &mut Match, ticks: u64) {
    for _ in 0..ticks {
        if !game.is_over() {
            game.step().unwrap();
        }
    }
}

fn places(world: &World) -> impl Iterator<Item = IVec2> + use<> {
    let size = world.size();
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

fn draw(world: &World) -> String {
    let symbol = |at: IVec2| {
        let tile = world.tile(at).unwrap();
        let look = match (world.occupant(at), tile.terrain(), tile.ore > 0) {
            (Some(entity), ..) => world.rules().kinds[usize::from(entity.kind.0)].look,
            (_, Terrain::Rock, ore) => ['%', '*'][usize::from(ore)],
            (_, Terrain::Floor, ore) => ['.', '$'][usize::from(ore)],
            _ => '#',
        };
        (at.x == 0).then_some('\n').into_iter().chain([look])
    };
    places(world).flat_map(symbol).collect()
}
