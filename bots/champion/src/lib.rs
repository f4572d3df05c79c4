//! The strongest built-in bot, for `mining` and `expedition`.
//!
//! Each tick it looks, plans, fights, works and spends, and each of those has a file:
//!
//! | File | Decides |
//! |---|---|
//! | `land`, `mirror`, `survey` | where the ore is, seen or guessed, and what it costs to bring in |
//! | `opening` | what to buy first |
//! | `outposts` | where a base would pay, and who builds it |
//! | `scouts` | who goes to meet a strike |
//! | `fights` | whom to strike, hunt or run from |
//! | `choice`, `worker` | which ore each robot takes, and when it banks |
//! | `hiring` | when one more robot pays |
//!
//! `orebit debug` shows its log. In the viewer, a yellow line leads to a robot's ore, a green one to
//! an outpost's site, a blue one to a scout's post, and a red one to its prey.

mod choice;
mod fights;
mod hiring;
mod land;
mod mirror;
mod opening;
mod outposts;
mod scouts;
mod style;
mod survey;
mod worker;

use fights::Fights;
use land::Land;
use opening::Opening;
use orebit_sdk::prelude::*;
use scouts::Scouts;
use style::Style;
use survey::Survey;
use worker::Worker;

/// Once its searches have visited this many tiles in a tick, the rest of the fleet waits, so that a
/// crowd which all plans at once does not make it late.
const TILES_A_TICK: u32 = 9000;
const TILES_A_ROBOT: u32 = 12;

/// Races to the richest ground, mines where a round trip pays best, and picks fights that it wins.
/// `style.rs` lists its parameters.
#[derive(Debug)]
pub struct Champion {
    style: Style,
    /// Until it is over.
    opening: Option<Opening>,
    survey: Survey,
    scouts: Option<Scouts>,
    fights: Fights,
    crew: Vec<Worker>,
}

impl Bot for Champion {
    fn new(game: &Game, params: &mut Params) -> Self {
        let land = Land::read(game);
        let scouts = Scouts::new(game);
        Self {
            opening: Some(Opening::new(game, &land, params)),
            style: Style::new(params, scouts.is_some()),
            survey: Survey::new(game, land),
            scouts,
            fights: Fights::default(),
            crew: Vec::new(),
        }
    }

    fn tick(&mut self, game: &Game) {
        let Self { style, opening, survey, scouts, fights, crew } = self;
        worker::muster(game, crew);
        let is_fresh = survey.update(game, style, crew);
        opening.take_if(|opening| opening.is_over(game));

        if let Some(scouts) = scouts {
            scouts.send(game, style, survey, crew);
        }
        match opening {
            Some(opening) => opening.direct(game, survey, crew),
            None if is_fresh => outposts::expand(game, style, survey, crew),
            None => {}
        }
        if is_fresh {
            outposts::review(game, survey, crew);
        }

        fights.fight(game, style, survey, crew);
        let most_tiles = TILES_A_TICK + TILES_A_ROBOT * crew.len() as u32;
        for worker in crew.iter_mut().filter(|worker| !worker.is_fighting) {
            if game.tiles_searched() < most_tiles {
                worker.work(style, survey);
            }
        }

        match opening {
            Some(opening) => opening.spend(game, survey),
            None => {
                let ore_to_come = scouts.as_ref().map_or(0, |scouts| scouts.ore_to_come(game));
                hiring::hire(game, style, survey, crew, ore_to_come);
            }
        }
    }
}

export_bot!(Champion);
