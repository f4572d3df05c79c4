//! Tests that reach into the state. Those that go through commands are in `core/tests`.

use orebit_abi::{Attribute, Command, Dir, Node, Queue};

use super::entities::SlotUse;
use super::player::Briefing;
use super::*;

fn first() -> Handle {
    Handle::new(Seat(1), 0)
}

/// A living bot, a freed slot, and a queue with two commands.
fn sample() -> World {
    let mut rules = Rules::default();
    (rules.width, rules.height) = (4, 4);
    rules.kinds = vec![Kind::new("bot", 'b'), Kind::new("base", 'B')];
    let mut world = World::new(&rules, 1).unwrap();
    world.join(Seat(1)).unwrap();
    let spawn = |x| Node::spawn(KindId(0), Seat(1), Pos::new(x, 0), 0, 0);
    let setup = Command::bundle([spawn(0), spawn(1), Node::despawn(EntityId::NEWEST)]);
    world.submit(Sender::Level, Queue::Tick, setup.nodes()).unwrap();
    for dir in [Dir::East, Dir::West] {
        world.submit(Sender::Script(Seat(1)), Queue::Tick, &[Node::go(EntityId(1), dir)]).unwrap();
    }
    world.step();
    world
}

#[test]
fn changing_any_field_of_the_state_changes_the_hash() {
    type Change = Box<dyn Fn(&mut World)>;
    fn outcome(verdict: Verdict, winner: Option<Seat>, text: &'static str) -> Change {
        Box::new(move |world| world.outcome = Some(Outcome { verdict, winner, text: text.into() }))
    }
    fn tile(index: usize, tile: Tile) -> Change {
        Box::new(move |world| world.grid.set(index, tile))
    }
    fn queue(sender: Sender, change: fn(&mut CommandQueue)) -> Change {
        Box::new(move |world| change(world.tick_queue_mut(sender)))
    }
    let script = Sender::Script(Seat(1));
    let mut changes: Vec<Change> = vec![
        Box::new(|_| {}),
        Box::new(|world| world.seed += 1),
        Box::new(|world| world.tick += 1 << 40),
        Box::new(|world| world.phase = Phase::Closing),
        outcome(Verdict::Finished, None, ""),
        outcome(Verdict::Won, None, ""),
        outcome(Verdict::Won, Some(Seat(1)), ""),
        outcome(Verdict::Won, None, "well done"),
        tile(5, Tile::WALL),
        tile(6, Tile::WALL),
        tile(5, Tile { hardness: 1, ..Tile::FLOOR }),
        tile(5, Tile::FLOOR.with_ore(1)),
        tile(5, Tile::FLOOR.with_tag(1)),
        Box::new(|world| world.edit(first()).generation += 1),
        Box::new(|world| world.edit(Handle::new(Seat(1), 1)).generation += 1),
        Box::new(|world| world.edit(Handle::new(Seat(1), 1)).next_free += 1),
        Box::new(|world| world.entities.set_slot_use(Seat(1), SlotUse { used: 3, first_free: 2 })),
        Box::new(|world| world.entities.set_slot_use(Seat(1), SlotUse { used: 2, first_free: 0 })),
        Box::new(|world| world.set_name(world.entities.record(first()).id, Some("ada"))),
        Box::new(|world| world.set_name(world.entities.record(first()).id, Some("bob"))),
        Box::new(|world| world.players[1].present = false),
        Box::new(|world| world.players.push(Player::default())),
        Box::new(|world| world.players[1].purse.bank += 1),
        Box::new(|world| world.players[1].purse.adjustment += 1),
        Box::new(|world| world.players[0].purse.bank += 1),
        Box::new(|world| world.players[1].briefing = Briefing::new("dig")),
        Box::new(|world| world.players[0].briefing = Briefing::new("dig")),
        queue(script, CommandQueue::pop),
        queue(script, |queue| queue.repeats += 1),
        queue(script, |queue| {
            let head = queue.nodes[0];
            queue.pop();
            queue.push(&[head]);
        }),
    ];
    for sender in [Sender::Level, Sender::Operator, script, Sender::Console(Seat(1))] {
        changes.push(queue(sender, |queue| queue.push(&[Node::select(EntityId::NONE)])));
    }
    for byte in 0..size_of::<EntityRecord>() {
        // The high bytes of a place would put it off the map, and of a kind or owner off a table.
        if ![9, 11, 13].contains(&byte) {
            changes.push(Box::new(move |world| {
                bytemuck::bytes_of_mut(&mut world.edit(first()).record)[byte] ^= 1
            }));
        }
    }
    assert_eq!(size_of::<EntityRecord>(), 24 + 4 * Attribute::COUNT, "a field has been added");

    let mut hashes = BTreeSet::new();
    for (index, change) in changes.iter().enumerate() {
        let mut world = sample();
        change(&mut world);
        world.commit();
        assert_eq!(world.hash(), world.hash_from_scratch(), "change {index}");
        assert!(hashes.insert(world.hash()), "change {index} leaves a hash that was seen before");
    }
}

#[test]
fn every_rule_is_in_the_hash() {
    let world = sample();
    let (records, base) = (world.rules.encode(), World::new(&world.rules, 1).unwrap().hash());
    for value in (8..records.len()).step_by(16) {
        let other = [1u8, 255].into_iter().find_map(|step| {
            let mut changed = records.clone();
            changed[value] = changed[value].wrapping_add(step);
            Rules::decode(&changed).ok()
        });
        // A number at its maximum with a low byte of 0 can move only in a higher byte.
        let other = other.or_else(|| {
            let mut changed = records.clone();
            changed[value + 1] -= 1;
            Rules::decode(&changed).ok()
        });
        assert_ne!(World::new(&other.unwrap(), 1).unwrap().hash(), base, "record {}", value / 16);
    }
}

#[test]
fn a_default_record_adds_nothing_to_the_hash() {
    let mut world = sample();
    assert_eq!(world.grid.hash_from_scratch(), 0);
    world.grid.set(3, Tile::WALL);
    world.grid.set(3, Tile::FLOOR);
    assert_eq!(world.grid.hash(), 0);
}
