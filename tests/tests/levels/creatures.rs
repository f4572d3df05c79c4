//! Creatures in small pens, with the players' bots moved by the test.

use std::cell::RefCell;
use std::collections::BTreeSet;

use orebit_core::abi::{EntityRecord, Pos, Queue};
use orebit_core::{Match, Sender};
use orebit_sdk::creature::*;
use orebit_sdk::glam::{IVec2, ivec2};
use orebit_sdk::level::*;
use orebit_sdk::{Place, log};

use crate::{PLAYER, draw, seats, start_in};

const BOT: KindId = KindId(0);
const BEAST: KindId = KindId(1);

thread_local! {
    /// The pen that the next match on this thread is to build.
    static NEXT: RefCell<Option<(String, Species)>> = const { RefCell::new(None) };
}

/// Acts on instinct, and logs each breath and reflex.
struct Diarist;

impl Mind for Diarist {
    fn think(&mut self, me: &mut Creature<'_>) {
        log!("breath");
        me.act_on_instinct();
    }

    fn on_attribute_changed(&mut self, me: &mut Creature<'_>, change: &Change) {
        let by = change.by.and_then(|id| me.world.entities.get(id)).map(|by| by.owner.0);
        log!("changed {} to {} by {by:?} from {}", change.amount, change.value, change.from);
        me.react(change);
    }

    fn on_die(&mut self, _: &World, death: &Death<'_>) {
        log!("die {} at {}, killed: {}", death.name, death.at, death.killer.is_some());
    }

    fn on_escape(&mut self, _: &mut Creature<'_>, _: EntityId) {
        log!("escape");
    }

    fn on_follow(&mut self, _: &mut Creature<'_>, _: EntityId) {
        log!("follow");
    }

    fn on_sleep(&mut self, _: &mut Creature<'_>) {
        log!("sleep");
    }
}

#[derive(Default)]
struct PenLevel(TextMap, Creatures);

impl Level for PenLevel {
    fn spec() -> Spec<Self> {
        Spec::new("pen", "")
    }

    fn configure(&mut self, _: &Settings) -> Result<Rules, String> {
        let (map, species) = NEXT.take().unwrap();
        let legend = Legend::default().entity('b', BOT, PLAYER).tile('c', Tile::FLOOR);
        self.0 = TextMap::parse(&map, &legend)?;
        let species = self.1.add_species(species, Diarist);
        for (n, lair) in self.0.places('c').enumerate() {
            self.1.add(species, format!("beast-{n}"), lair);
        }
        let mut rules = Rules::default();
        [rules.width, rules.height] = self.0.size().as_uvec2().into();
        for (name, look, damage) in [("bot", 'b', 20), ("beast", 'c', 15)] {
            let mut kind = Kind::new(name, look);
            (kind.health, kind.points, kind.damage) = (100, 1, damage);
            kind.allow(&[Op::Move, Op::Attack]);
            rules.kinds.push(kind);
        }
        // Kinds that no fighting species can have.
        rules.kinds.extend([
            Kind::new("statue", 's'),
            Kind::new("sloth", 'z'),
            Kind::new("lamb", 'l'),
        ]);
        rules.kinds[3].allow(&[Op::Move, Op::Attack]);
        rules.kinds[4].allow(&[Op::Move]);
        rules.kinds[4].points = 1;
        (rules.ticks, rules.level_events) = (0, Creatures::EVENTS);
        rules.queue_bytes = 2 << 20;
        Ok(rules)
    }

    fn prepare(&mut self, world: &World) {
        self.0.build(world, IVec2::ZERO);
        self.1.prepare(world);
    }

    fn animate(&mut self, world: &World) {
        self.1.animate(world);
    }
}

orebit_sdk::export_levels!(PenLevel);

struct Pen {
    game: Match,
    /// What the creatures have logged, with the tick.
    diary: Vec<(u64, String)>,
}

impl Pen {
    /// By default its creatures are savage, breathe on every tick, and sense the whole pen.
    fn new(seed: u64, map: &str, adjust: impl FnOnce(&mut Species)) -> Self {
        let mut species = Species::new(BEAST);
        species.personality = Personality::SAVAGE;
        species.rhythm = Rhythm::new(1, 1, 1);
        (species.senses, species.territory, species.healing) = (40, 40, 0);
        adjust(&mut species);
        NEXT.set(Some((map.into(), species)));
        Self { game: start_in(link(), "pen", seed, "", seats(1)).unwrap(), diary: Vec::new() }
    }

    fn play(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.game.step().unwrap();
            let lines = self.game.notes(Seat::LEVEL).lines.iter().cloned();
            self.diary.extend(lines.map(|line| (self.game.world().tick(), line)));
        }
    }

    /// Plays a tick with one command, from the player if it is an action.
    fn with(&mut self, node: Node) {
        let by = if node.op <= Op::Act as u8 { Sender::Console(PLAYER) } else { Sender::Operator };
        self.game.submit(by, Queue::Tick, &[node]).unwrap();
        self.play(1);
    }

    fn set_health(&mut self, id: EntityId, health: i32) {
        self.with(Node::set_attribute(id, Attribute::HEALTH, health, EntityId::NONE));
    }

    fn beast(&self) -> EntityRecord {
        *self.game.world().named("beast-0").unwrap()
    }

    fn at(&self) -> IVec2 {
        self.beast().at.xy().into()
    }

    fn bot(&self, n: usize) -> EntityRecord {
        *self.game.world().owned_by(PLAYER).nth(n).unwrap()
    }

    fn reflexes(&self) -> Vec<&str> {
        self.diary.iter().map(|(_, line)| &line[..]).filter(|&line| line != "breath").collect()
    }

    fn breaths(&self) -> Vec<u64> {
        self.diary.iter().filter(|(_, line)| line == "breath").map(|&(tick, _)| tick).collect()
    }
}

#[test]
fn a_blow_wakes_a_sleeper_at_once_and_says_by_whom_how_much_and_where() {
    let mut pen = Pen::new(1, "..cb", |species| species.rhythm.asleep = 1 << 30);
    pen.play(5);
    pen.with(Node::attack(pen.bot(0).id, pen.beast().id));
    assert_eq!(pen.diary, []);
    pen.play(1);
    assert_eq!(pen.reflexes(), ["changed -20 to 80 by Some(1) from [3, 0]", "follow"]);
    assert_eq!(pen.bot(0).health, 85);
}

#[test]
fn it_breathes_slowly_asleep_and_fast_in_a_fight_and_then_sleeps_again() {
    let mut pen = Pen::new(1, "c..........#b", |species| {
        species.rhythm = Rhythm::new(2, 5, 20);
        (species.senses, species.personality.restlessness) = (4, 0);
    });
    pen.play(60);
    let bot = pen.bot(0).id;
    pen.with(Node::teleport(bot, Pos::new(1, 0)));
    while pen.bot(0).health > 60 {
        pen.play(1);
    }
    pen.with(Node::despawn(bot));
    pen.play(70);
    let gaps: Vec<_> = pen.breaths().windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!(gaps[..6], [20, 20, 20, 2, 2, 2]);
    assert_eq!(gaps.last(), Some(&20));
    assert_eq!(pen.reflexes(), ["follow", "sleep"]);
}

#[test]
fn ten_thousand_sleepers_each_breathe_once_a_period_and_share_out_the_ticks() {
    let map = format!("{}\n", "c".repeat(100)).repeat(100);
    let mut pen = Pen::new(1, &map, |species| (species.senses, species.rhythm.asleep) = (0, 64));
    pen.play(64);
    let breaths = pen.breaths();
    assert_eq!(breaths.len(), 10_000);
    let busiest = breaths.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap();
    assert!(busiest < 10_000 / 64 * 3 / 2, "{busiest} breathed in one tick");
}

#[test]
fn at_low_health_the_savage_fights_on_and_the_cautious_flees() {
    let outcomes = [Personality::SAVAGE, Personality::CAUTIOUS].map(|personality| {
        let mut pen = Pen::new(1, "......c......b", |species| species.personality = personality);
        pen.play(3);
        assert_eq!(pen.at().x, 9);
        pen.set_health(pen.beast().id, 10);
        pen.play(4);
        (pen.at().x, pen.bot(0).health, pen.reflexes().last().unwrap().to_string())
    });
    assert_eq!(outcomes[0], (12, 70, "changed -90 to 10 by None from [10, 0]".into()));
    assert_eq!(outcomes[1], (6, 100, "escape".into()));
}

#[test]
fn it_picks_the_near_and_the_weak_unless_its_judge_is_replaced() {
    let first_step = |map, hurt_east: bool, adjust: fn(&mut Species)| {
        let mut pen = Pen::new(1, map, adjust);
        let start = pen.at();
        if hurt_east {
            // It has chosen by the time the operator acts, so make it choose again.
            pen.set_health(pen.bot(1).id, 10);
            pen.set_health(pen.beast().id, 0);
            pen.play(101);
        } else {
            pen.play(1);
        }
        start.dir_to(pen.at())
    };
    assert_eq!(first_step("b..c....b", false, |_| {}), Some(Dir::West));
    assert_eq!(first_step("b...c...b", true, |_| {}), Some(Dir::East));
    let eastmost = |species: &mut Species| species.judges.target = |_, it| Some(it.at.x.into());
    assert_eq!(first_step("b..c....b", false, eastmost), Some(Dir::East));
}

#[test]
fn equal_choices_are_drawn_by_lot() {
    let east = (0..200).filter(|&seed| {
        let mut pen = Pen::new(seed, "b...c...b", |_| {});
        pen.play(1);
        pen.at().x == 5
    });
    assert!((75..=125).contains(&east.count()));
}

#[test]
fn it_escapes_the_main_threat_by_the_least_dangerous_way() {
    // North leads to a second bot, and east is a dead end.
    let map = "
        ##b##
        ##.##
        ##.##
        ##.##
        #bc.#
        ##.##
        ##.##";
    for seed in 0..8 {
        let mut pen = Pen::new(seed, map, |species| species.personality.aggression = 0);
        pen.play(1);
        assert_eq!(pen.at(), ivec2(2, 5));
    }
}

#[test]
fn it_wanders_near_its_lair() {
    let row = ".".repeat(5);
    let map = format!("{0}{row}c{row}\n{0}", format!("{row}.{row}\n").repeat(5));
    let mut pen = Pen::new(1, &map, |species| {
        (species.territory, species.personality.restlessness) = (4, 100);
    });
    pen.set_health(pen.beast().id, 90);
    let visited: BTreeSet<_> = (0..300).map(|_| (pen.play(1), pen.at().to_array()).1).collect();
    assert_eq!(visited.len(), 13);
    assert!(visited.iter().all(|&at| ivec2(5, 5).steps_to(at.into()) <= 2));
}

#[test]
fn a_line_goes_round_an_obstacle() {
    let map = "
        .........
        ..####...
        .....#...
        .c...#.b.
        .....#...
        ..####...
        #########";
    for seed in 0..8 {
        let mut pen = Pen::new(seed, map, |_| {});
        pen.play(19);
        assert!(pen.bot(0).health < 100, "{}", draw(pen.game.world()));
    }
}

/// Where the creature is after each of the bot's steps along two sides of a square.
fn chase(pursuit: Pursuit) -> Vec<(i32, i32)> {
    let mut pen = Pen::new(1, &format!("c..b...{}", "\n.......".repeat(6)), |species| {
        species.pursuit = pursuit;
    });
    let steps = [[Dir::East; 3], [Dir::South; 3], [Dir::South; 3]].concat();
    steps.iter().map(|&dir| (pen.with(Node::go(pen.bot(0).id, dir)), pen.at().into()).1).collect()
}

#[test]
fn a_trail_keeps_to_the_corner_a_line_cuts_it_and_in_step_keeps_its_offset() {
    let trail = [(1, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (6, 1), (6, 2), (6, 3)];
    assert_eq!(chase(Pursuit::Trail), trail);
    assert!(!chase(Pursuit::Line).contains(&(6, 0)));
    let in_step = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (3, 3), (3, 4), (3, 5)];
    assert_eq!(chase(Pursuit::InStep), in_step);
}

#[test]
fn the_dead_stop_breathing_and_return_fresh_under_their_name_once_the_lair_is_free() {
    let mut pen = Pen::new(1, "c#b", |species| species.returns_after = Some(300));
    let (first, bot) = (pen.beast().id, pen.bot(0).id);
    pen.with(Node::set_attribute(first, Attribute::HEALTH, 0, bot));
    pen.play(299);
    assert!(pen.game.world().named("beast-0").is_none());
    assert_eq!(pen.reflexes(), ["follow", "die beast-0 at [0, 0], killed: true"]);
    assert_eq!(pen.breaths(), [1]);
    pen.play(1);
    assert_eq!((pen.beast().health, pen.beast().id == first), (100, false));

    pen.set_health(pen.beast().id, 0);
    pen.with(Node::teleport(bot, Pos::new(0, 0)));
    pen.play(400);
    pen.with(Node::despawn(bot));
    pen.play(8);
    assert_eq!(pen.at(), IVec2::ZERO);
}

#[test]
fn it_heals_in_its_sleep_up_to_its_full_health() {
    let mut pen = Pen::new(1, "c", |species| {
        (species.healing, species.personality.restlessness) = (30, 0);
    });
    pen.set_health(pen.beast().id, 50);
    pen.play(6);
    let healed = ["changed 30 to 80 by None from [0, 0]", "changed 20 to 100 by None from [0, 0]"];
    assert_eq!(pen.reflexes()[2..], healed);
}

#[test]
fn a_species_whose_kind_cannot_act_is_refused() {
    let start = |kind, aggression| {
        let mut species = Species::new(KindId(kind));
        species.personality.aggression = aggression;
        NEXT.set(Some(("c".into(), species)));
        start_in(link(), "pen", 1, "", seats(1)).err().map(|error| error.to_string())
    };
    for (kind, why) in [
        (2, "`statue` cannot move"),
        (3, "`sloth` needs 1 action point(s) to move, but its `points` is 0"),
        (4, "`lamb` cannot attack"),
        (5, "kind 5, which `rules.kinds` lacks"),
    ] {
        let error = start(kind, 50).unwrap();
        assert!(error.contains(why), "{error}");
    }
    assert_eq!(start(4, 0), None);
}
