use std::collections::BTreeSet;

use orebit_core::abi::{Attribute, CueKind, EntityId, KindId, Node, Pos, Queue, Seat, Variant};
use orebit_core::{Entrant, Match, MatchError, Meta, Sender};

use crate::{PLAYER, bot, places, play, seats, start, start_in};

pub fn restart(game: &mut Match) {
    game.load(Seat::LEVEL, Entrant::new("levels", orebit_levels::link())).unwrap();
}

pub fn set_weather(game: &mut Match, name: &str) -> Variant {
    game.call_level("set-weather", &[Variant::Text(name.into())]).unwrap()
}

pub fn operate(game: &mut Match, node: Node) {
    game.submit(Sender::Operator, Queue::Tick, &[node]).unwrap();
}

#[test]
fn players_get_a_home_when_they_join_and_leave_only_their_score() {
    let mut game = start("frontier", 1, "size=96", Vec::new());
    assert_eq!(game.world().rules().ticks, 0);
    game.join(Seat(5), bot::<orebit_bot_miner::Miner>().param("fleet", "0")).unwrap();
    play(&mut game, 300);
    let home = game.world().owned_by(Seat(5)).find(|entity| entity.is_home()).unwrap().at;
    let plot = game.call_level("plot", &[Variant::Integer(5)]);
    assert_eq!(plot, Ok(Variant::Vector(home.x.into(), home.y.into())));
    let score = game.summary().players[4].score;
    assert!(score > 0);

    game.leave(Seat(5)).unwrap();
    play(&mut game, 2);
    assert_eq!(game.world().owned_by(Seat(5)).count(), 0);
    assert_eq!(game.summary().players[4].score, score);

    // Something else now stands where the base was.
    operate(&mut game, Node::spawn(KindId(1), Seat::LEVEL, home, 0, 0));
    game.join(Seat(5), Entrant::unscripted("back")).unwrap();
    play(&mut game, 2);
    assert_eq!(game.world().owned_by(Seat(5)).count(), 4);
}

#[test]
fn a_full_house_of_large_fleets_is_settled() {
    let mut game = start("frontier", 1, "size=240 bots=200 wildlife=300", seats(100));
    play(&mut game, 3);
    assert!((1..=100).all(|seat| game.world().fleet(Seat(seat)) == 200));
    assert_eq!(game.world().owned_by(Seat::LEVEL).count(), 301);

    let refused = start_in(orebit_levels::link(), "frontier", 1, "size=48", seats(5)).err();
    let message = "a map of size 48 has plots for 4 players, not 5: raise size";
    assert_eq!(refused, Some(MatchError::Refused(message.into())));
}

#[test]
fn the_weather_changes_by_itself_and_restarts_change_no_hash() {
    let [mut steady, mut restarted] = [(); 2].map(|()| start("frontier", 4, "size=72", seats(2)));
    let mut seen = BTreeSet::new();
    for tick in 0..4000 {
        if tick % 97 == 0 {
            restart(&mut restarted);
        }
        play(&mut steady, 1);
        play(&mut restarted, 1);
        assert_eq!(steady.world().hash(), restarted.world().hash(), "tick {tick}");
        for event in steady.world().meta() {
            if let Meta::Cue { kind: CueKind::Weather, name, .. } = &event.meta {
                seen.insert(name.clone());
            }
        }
    }
    assert_eq!(Vec::from_iter(seen), ["clear", "meteors", "rain"]);
}

#[test]
fn a_restarted_script_catches_up_with_players_and_brings_back_the_dead() {
    let mut game = start("frontier", 1, "size=72", seats(1));
    let guard = game.world().named("guard-1").unwrap().id;
    operate(&mut game, Node::set_attribute(guard, Attribute::HEALTH, 0, EntityId::NONE));
    play(&mut game, 3);
    game.leave(PLAYER).unwrap();
    game.join(Seat(2), Entrant::unscripted("late")).unwrap();
    restart(&mut game);
    play(&mut game, 1);
    assert_eq!([1, 2].map(|seat| game.world().fleet(Seat(seat))), [0, 3]);
    assert!(game.world().named("guard-1").is_none());
    play(&mut game, 600);
    assert!(game.world().named("guard-1").is_some());
    assert_eq!(game.world().owned_by(Seat::LEVEL).count(), 10);
    assert_eq!(game.world().fleet(Seat(2)), 3);
}

#[test]
fn rain_mends_and_meteors_bring_ore() {
    let mut game = start("frontier", 1, "size=48 wildlife=0", seats(1));
    let id = game.world().owned_by(PLAYER).find(|entity| !entity.is_home()).unwrap().id;
    let ore = |game: &Match| -> u32 {
        places(game.world()).map(|at| game.world().tile(at).unwrap().ore).sum()
    };
    let before = ore(&game);
    operate(&mut game, Node::set_attribute(id, Attribute::HEALTH, 10, EntityId::NONE));
    assert_eq!(set_weather(&mut game, "Rain"), Variant::Nil);
    play(&mut game, 65);
    assert_eq!(game.call_level("weather", &[]), Ok(Variant::Text("rain".into())));
    assert_eq!((game.world().entity(id).unwrap().health, ore(&game)), (20, before));

    set_weather(&mut game, "meteors");
    play(&mut game, 129);
    assert!(ore(&game) > before);
    assert_eq!(game.world().entity(id).unwrap().health, 20);
}

#[test]
fn bad_requests_get_an_error_and_the_world_goes_on() {
    let mut game = start("frontier", 1, "size=48", seats(1));
    let error = |text: &str| Variant::Error(text.into());
    assert_eq!(set_weather(&mut game, "frogs"), error("`frogs` is not clear, rain or meteors"));
    for seat in [0, 5, -1, i64::MAX] {
        let expected = error(&format!("there is no seat {seat}: seats go from 1 to 4"));
        assert_eq!(game.call_level("plot", &[Variant::Integer(seat)]), Ok(expected));
    }
    // An operator can remove or move anything, the sky included.
    let sky = game.world().named("sky").unwrap().id;
    operate(&mut game, Node::set_attribute(sky, Attribute(0), -7, EntityId::NONE));
    operate(&mut game, Node::teleport(sky, Pos::new(9, 9)));
    operate(&mut game, Node::despawn(sky));
    play(&mut game, 5);
    assert!(game.world().named("sky").is_some());
}

#[test]
fn a_kill_pays_the_killers_owner() {
    let mut game = start("frontier", 1, "size=48", seats(2));
    let killer = game.world().owned_by(Seat(2)).next().unwrap().id;
    let stalker = game.world().named("stalker-4").unwrap().id;
    let before = game.summary().players[0].score;
    operate(&mut game, Node::set_attribute(stalker, Attribute::HEALTH, 0, killer));
    play(&mut game, 2);
    let scores: Vec<_> = game.world().players().map(|player| player.score - before).collect();
    assert_eq!(scores, [0, 400]);
}

#[test]
fn a_player_with_no_bot_and_too_little_for_one_is_given_one_even_across_restarts() {
    let mut game = start("frontier", 1, "size=48 wildlife=0", seats(3));
    play(&mut game, 5);
    let lost = game.world().entities().filter(|it| it.kind == KindId(0) && it.owner != Seat(3));
    for id in lost.map(|bot| bot.id).collect::<Vec<_>>() {
        operate(&mut game, Node::despawn(id));
    }
    operate(&mut game, Node::grant(Seat(1), 499));
    operate(&mut game, Node::grant(Seat(2), 500));
    play(&mut game, 10);
    let fleets = |game: &Match| [1, 2, 3].map(|seat| game.world().fleet(Seat(seat)));
    assert_eq!(fleets(&game), [0, 0, 3]);
    for _ in 0..3 {
        play(&mut game, 128);
        restart(&mut game);
        play(&mut game, 128);
        assert_eq!(fleets(&game), [1, 0, 3]);
    }
}
