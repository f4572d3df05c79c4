//! The SDK refuses just what the core does, for the same reason, wherever the seat can know.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use orebit_harness::Scenario;
use orebit_sdk::abi::{Command, Kind, Node, Op, Rules, Status, StatusId, Team, Verb, VerbId};
use orebit_sdk::prelude::*;

const DRONE: KindId = KindId(3);

fn random_map(rng: &mut Rng) -> String {
    let symbols: Vec<char> = ".........19$%*##bbbbdOrrRc".chars().collect();
    let row = |_| (0..20).map(|_| *rng.pick(&symbols).unwrap()).chain(['\n']).collect::<String>();
    let rows: String = (0..4).map(row).collect();
    // The rival's corner is out of sight, and the seat always has a home.
    let hidden = rows
        .lines()
        .map(|row| format!("{}{}", &row[..10], row[10..].replace(['b', 'd', 'O'], ".")));
    hidden.chain([format!("B{}", "#".repeat(19))]).collect::<Vec<_>>().join("\n")
}

/// No robot can act farther from where it began the tick than it sees.
fn randomise(rules: &mut Rules, rng: &mut Rng) {
    rules.mine_points = rng.below(3);
    rules.transfer_points = rng.below(2);
    rules.receive_points = rng.below(3);
    rules.attack_points = rng.below(3);
    rules.build_points = rng.below(2);
    rules.build_reach = 1 + rng.below(2);
    rules.max_fleet = 6 + rng.below(8);
    for name in ["push", "wave"] {
        let mut verb = Verb::new(name);
        verb.points = rng.below(3);
        verb.range = rng.below(4);
        verb.cost = rng.below(60);
        rules.verbs.push(verb);
    }
    let mut drone = Kind::new("drone", 'd');
    drone.solid = false;
    rules.kinds.push(drone);
    for kind in &mut rules.kinds {
        kind.points = 1 + rng.below(3);
        kind.health = 20 * rng.below(4);
        kind.cargo = 100 * rng.below(4);
        kind.range = rng.below(4);
        kind.cost = rng.below(200);
        kind.cost_step = rng.below(20);
        kind.spacing = rng.below(4) * rng.below(2);
        kind.actions |= rng.below(256);
        kind.builds |= rng.below(16);
        kind.verbs = rng.below(4);
    }
}

/// Moves the rules to the second revision, where the other seat may be an ally.
fn revise(rules: &mut Rules, rng: &mut Rng) {
    rules.revision = 2;
    rules.teams = Vec::from_iter(rng.chance(1, 2).then(|| Team::new("all", &[1])));
    rules.friendly_fire = rng.chance(1, 2);
    rules.blocks_sight = 2 * rng.below(4);
    rules.blocks_shots = 2 * rng.below(4);
    rules.verbs[1].ignores_cover = rng.chance(1, 2);
    for name in ["first", "second", "third"] {
        let mut status = Status::new(name);
        status.points = rng.chance(1, 2).then(|| rng.below(4));
        status.allowed_actions = rng.below(256);
        status.forbidden_actions = rng.below(256) & rng.below(256);
        status.allowed_verbs = rng.below(4);
        status.forbidden_verbs = rng.below(4);
        rules.statuses.push(status);
    }
}

/// One random action, as the SDK judged it.
struct Attempt {
    op: Op,
    /// The same action, unchecked.
    order: Order,
    result: Result<(), Reason>,
    /// Whether the rules pick a tile for it, which no seat can foresee.
    rules_pick_tile: bool,
}

/// Gives random orders, to the dead too, and aims them at whatever it has ever seen.
#[derive(Default)]
struct Prober {
    robots: Vec<Robot>,
    entities: Vec<Entity>,
    /// The last tick's orders, and the bank that they should leave.
    attempts: Vec<Attempt>,
    bank: Option<i64>,
    /// Whether it gives no orders in this tick.
    rests: bool,
    results: BTreeSet<(Op, Result<(), Reason>)>,
}

impl Prober {
    fn tick(&mut self, game: &Game) {
        self.compare(game);
        self.robots.retain(|robot| !robot.is_alive());
        self.robots.extend(game.fleet());
        for entity in game.others().chain(game.fleet().map(|robot| robot.entity())) {
            self.entities.retain(|old| old.id != entity.id);
            self.entities.push(entity);
        }
        let mut rng = game.rng();
        for _ in 0..if self.rests { 0 } else { 40 } {
            let Some(attempt) = self.attempt(game, &mut rng) else { continue };
            // What the SDK refuses is sent all the same, for the core to judge.
            if attempt.result.is_err() {
                game.order(attempt.order.clone());
            }
            let board_is_unsure = attempt.rules_pick_tile && attempt.result.is_ok();
            self.attempts.push(attempt);
            if board_is_unsure {
                break;
            }
        }
        self.bank = Some(game.bank());
    }

    fn compare(&mut self, game: &Game) {
        let failures = game.failures();
        for (attempt, node) in self.attempts.drain(..).zip(1..) {
            let failure = failures.iter().find(|failure| failure.node == node);
            let real = failure.map_or(Ok(()), |failure| Err(failure.reason().unwrap()));
            if attempt.rules_pick_tile && attempt.result.is_ok() && real == Err(Reason::TooClose) {
                return;
            }
            assert_eq!(attempt.result, real, "{:?}", attempt.order);
            self.results.insert((attempt.op, real));
        }
        assert!(self.bank.is_none_or(|bank| bank == game.bank()));
    }

    fn attempt(&self, game: &Game, rng: &mut Rng) -> Option<Attempt> {
        let bot = rng.pick(&self.robots)?;
        let id = bot.id();
        let dir = rng.dir();
        let aim = rng.chance(3, 4).then_some(dir);
        let radius = if rng.chance(3, 4) { 2 } else { 99 };
        let near = |at: IVec2| at.steps_to(bot.at()) <= radius;
        let allies: Vec<_> = self.robots.iter().filter(|ally| near(ally.at())).collect();
        let targets: Vec<_> = self.entities.iter().filter(|entity| near(entity.at)).collect();
        let target = *rng.pick(&targets)?;
        // Under cover, a robot that has stepped can be next to something that nobody saw.
        let is_blind = |at: IVec2| game.tile(at) != Some(Tile::WALL) && !game.can_spot(at);
        let has_cover = game.rules().blocks_sight != 0;
        if has_cover && bot.at().neighbours().into_iter().any(is_blind) {
            return None;
        }
        let ops = [Op::Move, Op::Swap, Op::Mine, Op::Transfer, Op::Attack, Op::Build, Op::Act];
        let op = *rng.pick(&ops)?;
        let (order, result) = match op {
            Op::Move => (Order::go(id, dir), bot.go(dir)),
            Op::Swap => (Order::swap(id, dir), bot.swap(dir)),
            Op::Mine => {
                (Order::mine(id, aim), bot.mine(aim.map_or(bot.at(), |dir| bot.at().step(dir))))
            }
            Op::Transfer if rng.chance(1, 2) => {
                let amount = rng.below(150);
                (Order::transfer(id, target.id, amount), bot.give(target, amount))
            }
            Op::Transfer => {
                let ally = rng.pick(&allies)?;
                let amount = rng.below(150);
                (Order::transfer(id, ally.id(), amount), bot.transfer(ally, amount))
            }
            Op::Attack => (Order::attack(id, target.id), bot.attack(target)),
            Op::Build if has_cover || !sees_all_within(game, bot.at(), 4) => return None,
            Op::Build => {
                let kind = KindId(rng.below(5) as u8);
                let result = aim.map_or_else(|| bot.build(kind), |dir| bot.build_at(kind, dir));
                (Order::build(id, kind, aim), result)
            }
            _ => {
                let verb = VerbId(rng.below(3) as u8);
                let tile = Aim::Tile(bot.at() + ivec2(rng.range(-2..3), rng.range(-2..3)));
                let aims = [Aim::Here, Aim::Towards(dir), Aim::At(target.id), tile];
                let aim = *rng.pick(&aims[..2 + game.rules().revision as usize])?;
                (Order::act(id, verb, aim, 0), bot.act(verb, aim, 0))
            }
        };
        Some(Attempt { op, order, result, rules_pick_tile: op == Op::Build && aim.is_none() })
    }
}

/// Whether the fog can hide nothing within so many columns. The maps are too short to hide a row.
fn sees_all_within(game: &Game, at: IVec2, columns: i32) -> bool {
    let sees = |x: i32| game.sees(ivec2(x.clamp(0, game.size().x - 1), at.y));
    (at.x - columns..=at.x + columns).all(sees)
}

#[test]
fn the_sdk_and_the_core_agree_on_every_action_in_random_games() {
    let mut results = BTreeSet::new();
    for seed in 0..400 {
        println!("seed {seed}");
        let mut rng = Rng::new(seed);
        let is_revised = seed % 2 == 1;
        let prober = Rc::new(RefCell::new(Prober::default()));
        let driver = prober.clone();
        let mut run = Scenario::new(&random_map(&mut rng))
            .legend(|legend| legend.entity('d', DRONE, Seat(1)))
            .rules(|rules| {
                randomise(rules, &mut rng);
                if is_revised {
                    revise(rules, &mut rng);
                }
            })
            .bank(rng.below(3000))
            .seed(seed)
            .drive(move |game| driver.borrow_mut().tick(game));
        for tick in 0..25 {
            // No seat can foresee a status, so they are given in a tick in which it rests.
            prober.borrow_mut().rests = is_revised && tick % 8 == 0;
            if prober.borrow().rests {
                let give =
                    |id| Node::set_status(id, StatusId(rng.below(3) as u8), Some(rng.below(12)));
                let statuses = Command::bundle(run.world().entities().map(|it| it.id).map(give));
                run.order(Seat::LEVEL, statuses);
            }
            run.step();
        }
        results.append(&mut prober.borrow_mut().results);
    }

    // The games must have reached each way in which each action can end.
    use Reason::*;
    let particular: [(Op, &[Reason]); 7] = [
        (Op::Move, &[Blocked, Occupied]),
        (Op::Swap, &[Blocked, NoTarget, WrongTarget]),
        (Op::Mine, &[Blocked, Full, NoOre]),
        (Op::Transfer, &[NoTarget, OutOfRange, WrongTarget, Full, NoOre]),
        (Op::Attack, &[NoTarget, OutOfRange, WrongTarget, AlreadyAttacked, Blocked]),
        (Op::Build, &[Unknown, CannotAfford, LimitReached, NoRoom, Blocked, Occupied, TooClose]),
        (Op::Act, &[Unknown, CannotAfford, Blocked, NoTarget, OutOfRange]),
    ];
    let expected = particular.into_iter().flat_map(|(op, reasons)| {
        let failures = reasons
            .iter()
            .chain(&[NoActor, NotAllowed, NoPoints, Prevented])
            .map(|&reason| Err(reason));
        failures.chain([Ok(())]).map(move |result| (op, result))
    });
    assert_eq!(results, expected.collect());
}

#[test]
fn a_refused_act_keeps_its_points_and_its_ore() {
    let with_verb = |rules: &mut Rules| {
        let mut push = Verb::new("push");
        push.cost = 30;
        rules.verbs.push(push);
        rules.kinds[0].allow_verb(VerbId(0));
    };
    let mut run = Scenario::new("b...r").rules(with_verb).bank(100).drive(|game| {
        let bot = crate::robot(game, 0, 0);
        let push = |aim| bot.act(VerbId(0), aim, 0);
        assert_eq!(push(Aim::At(game.others().next().unwrap().id)), Err(Reason::OutOfRange));
        assert_eq!(push(Aim::At(EntityId(5))), Err(Reason::NoTarget));
        assert_eq!(push(Aim::Towards(Dir::North)), Err(Reason::Blocked));
        assert_eq!(game.bank(), 100);
        assert_eq!([bot.go(Dir::East), push(Aim::Here)], [Ok(()); 2]);
    });
    run.step();
    assert_eq!(run.failures(), []);
    assert_eq!(run.bank(), 70);
}

#[test]
fn a_build_with_no_direction_is_refused_if_every_tile_is_too_close() {
    for (map, expected) in [("B..b.", Err(Reason::TooClose)), ("B......b.", Ok(()))] {
        let mut run = Scenario::new(map).bank(9000).drive(move |game| {
            let bot = game.bots().next().unwrap();
            assert_eq!(bot.build(bot.blueprint().unwrap()), expected);
        });
        run.step();
    }
}

#[test]
fn an_attacker_that_is_out_of_points_keeps_trying() {
    let scenario = Scenario::new("br").rules(|rules| rules.attack_points = 2);
    let mut run = scenario.task(|bot| async move {
        let rival = bot.game().others().next().unwrap();
        for _ in 0..3 {
            bot.keep_trying(|| bot.attack(&rival)).await.unwrap();
        }
    });
    run.run(5);
    assert_eq!(run.world().occupant(ivec2(1, 0)).unwrap().health, 70);
}
