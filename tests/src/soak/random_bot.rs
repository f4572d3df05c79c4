//! A bot that sends random commands, valid and not.

use fastrand::Rng;
use orebit_abi::*;
use orebit_core::{Call, HostError, Match, Script, Sender, Stop};

/// It draws from its seat's own stream, and so has nothing to save.
pub struct RandomBot;

impl Script for RandomBot {
    fn run(&mut self, entry: Entry, call: &mut Call) -> Result<(), Stop> {
        if entry != Entry::Tick {
            return Ok(());
        }
        let mut seed = [0; 8];
        call.fill_randomly(0, &mut seed);
        let mut rng = Rng::with_seed(u64::from_le_bytes(seed));
        let seen = Observation::parse(call.observation_v2()).expect("the host wrote it");
        let (own, _) = seen.entities.split_at(seen.header.own as usize);
        let mut bytes = draw_orders(own, seen.entities, &mut rng).bytes().to_vec();
        if rng.u8(..8) == 0 {
            let place = rng.usize(..bytes.len());
            bytes[place] = rng.u8(..);
        }
        if rng.u8(..16) == 0 {
            call.clear(Queue::Tick as i32);
        }
        call.submit(Queue::Tick as i32, &bytes);
        Ok(())
    }

    fn reset(&mut self) {}

    fn save(&mut self) -> Option<Vec<u8>> {
        Some(Vec::new())
    }

    fn restore(&mut self, _: &[u8]) -> Result<(), HostError> {
        Ok(())
    }
}

impl RandomBot {
    /// Sends the same sort of orders from a seat's console. The match may reject them.
    pub fn type_orders(game: &mut Match, seat: Seat, rng: &mut Rng) {
        let own: Vec<_> = game.world().owned_by(seat).copied().collect();
        let all: Vec<_> = game.world().entities().copied().collect();
        let orders = draw_orders(&own, &all, rng);
        game.submit(Sender::Console(seat), Queue::Tick, orders.nodes()).ok();
    }
}

fn draw_orders(own: &[EntityRecord], seen: &[EntityRecord], rng: &mut Rng) -> Command {
    let orders = Command::bundle(own.iter().chain(own).map(|it| draw_order(it, seen, 2, rng)));
    if rng.u8(..10) == 0 { Command::repeat(rng.u32(1..4), orders) } else { orders }
}

fn draw_order(actor: &EntityRecord, seen: &[EntityRecord], depth: u8, rng: &mut Rng) -> Command {
    let near: Vec<_> =
        seen.iter().filter(|it| (1..=2).contains(&it.at.distance(actor.at))).collect();
    let other = rng.choice(near).map_or(EntityId::NEWEST, |it| it.id);
    let (id, dir) = (actor.id, Dir::ALL[rng.usize(..4)]);
    let (aim, verb) = (Dir::from_code(rng.u8(..5)), VerbId(rng.u8(..3)));
    let choice = rng.u8(..if depth == 0 { 12 } else { 15 });
    let part = |rng: &mut Rng| draw_order(actor, seen, depth - 1, rng);
    match choice {
        0..4 => Node::go(id, dir).into(),
        4 => Node::swap(id, dir).into(),
        5 | 6 => Node::mine(id, aim).into(),
        7 => Node::transfer(id, other, rng.u32(..2000)).into(),
        8 => Node::attack(id, other).into(),
        9 => Node::build(id, KindId(rng.u8(..4)), aim).into(),
        10 => Node::act(id, verb, EntityId::NONE, aim, 0).into(),
        // A world of the first revision rejects the whole command for one of these.
        11 if rng.u8(..20) == 0 => Node::aim(id, verb, actor.at.step(dir).step(dir), 0).into(),
        11 => Node::act(id, verb, other, None, 0).into(),
        12 => Command::bundle([part(rng), part(rng)]),
        13 => Command::atomic([part(rng), part(rng)]),
        _ => Command::branch(part(rng), part(rng), part(rng)),
    }
}
