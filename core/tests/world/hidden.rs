//! A match with an open half, in which seat 1 plays, and secrets that it must never learn.
//!
//! A new entity's id depends on how many its owner has had. So the hidden half has owners of its
//! own, and what seat 2 keeps out of sight differs only in kind.

use orebit_core::abi::*;
use orebit_core::{Match, Sender, World};

use crate::generate::{Picker, Region, SIZE, Scenario, Tree};
use crate::scripts::{RESOLVE, Seen, Tape, start_taped};
use crate::stage::{BASE, BOT, MOOD, PLAN, PLATE, SECRET};

const NO_SUCH_SEAT: u16 = 9;
const OPEN: Region = Region { west: 0, seats: [0, 1, 2, NO_SUCH_SEAT] };
const HIDDEN: Region = Region { west: 32, seats: [3, 4, 3, 4] };
/// A column inside the wall between them, where seat 2 keeps entities that set its prices.
const VAULT: i32 = 25;

/// What seat 1 was told, and the hash of the whole world.
pub struct Told {
    pub observations: Vec<Vec<u8>>,
    pub failures: Vec<Failure>,
    pub hash: u64,
}

/// Seats 1 and 2 and the level play `open`. Beyond a wall, seats 3 and 4 and the level play
/// `hidden`, which also decides seat 2's prices, and the level's labels and private attributes.
pub fn play_beside(open: &Scenario, hidden: &Scenario) -> Told {
    let mut rules = open.rules();
    rules.width = HIDDEN.west as u32 + SIZE.x as u32;
    rules.ticks += 1;
    rules.max_players = 4;
    // To reach a limit is to show it.
    rules.max_fleet = Rules::default().max_fleet;
    rules.max_entities = Rules::default().max_entities;
    if rules.revision == 2 {
        rules.work_per_tick = 1_000_000;
        // Allies have no secrets from each other.
        rules.teams = vec![Team::new("a", &[1]), Team::new("b", &[2]), Team::new("c", &[3, 4])];
    }
    let seen = Seen::default();
    let mut game = start_taped(&rules, open.seed, &Tape::new(), &seen);
    for seat in [3, 4] {
        let entrant = orebit_core::Entrant::unscripted(&format!("hidden{seat}"));
        game.join(Seat(seat), entrant).unwrap();
    }
    send(&mut game, Seat::LEVEL, setup(open, hidden));
    game.step().unwrap();

    let mut failures = Vec::new();
    for (sends, secrets) in open.ticks.iter().zip(hidden.ticks.iter().cycle()) {
        for (seat, command) in orders(game.world(), sends, secrets, hidden.seed as i32) {
            send(&mut game, seat, command);
        }
        game.step().unwrap();
        let own = game.world().failures().iter().filter(|(sender, _)| sender.seat() == Seat(1));
        failures.extend(own.map(|&(_, failure)| failure));
        if game.is_over() {
            break;
        }
    }
    let observations =
        seen.lock().unwrap().iter().map(|bytes| without_rival_scores(bytes)).collect();
    Told { observations, failures, hash: game.world().hash() }
}

fn send(game: &mut Match, seat: Seat, command: Command) {
    game.submit(Sender::console_of(seat), Queue::Tick, command.nodes()).unwrap();
}

fn setup(open: &Scenario, hidden: &Scenario) -> Command {
    let fill = |west, east, tile| {
        Command::set_tiles(Pos::new(west, 0), Pos::new(east - west, SIZE.y.into()), &[tile])
    };
    let vault = (0..SIZE.y.into()).map(|y| {
        let kind = if hidden.seed >> y & 1 == 0 { BOT } else { BASE };
        Node::spawn(kind, Seat(2), Pos::new(VAULT, y), 0, 0)
    });
    Command::bundle([
        fill(SIZE.x.into(), HIDDEN.west, Tile::WALL),
        fill(VAULT, VAULT + 1, Tile::FLOOR),
        Command::bundle(vault),
        // Seat 2 can pay any price, or whether it builds would give the price away.
        Command::bundle([Node::grant(Seat(2), i32::MAX); 256]),
        open.setup(OPEN),
        hidden.setup(HIDDEN),
    ])
}

/// Each seat's command for one tick.
fn orders(
    world: &World,
    sends: &[(Sender, Tree)],
    secrets: &[(Sender, Tree)],
    secret: i32,
) -> [(Seat, Command); 5] {
    let give = |seat: u16, region, sends: &[(Sender, Tree)]| {
        let picker = Picker { world, sender: Sender::console_of(Seat(seat)), region };
        let suited = sends.iter().filter(|(sender, tree)| {
            [Sender::Level, RESOLVE].contains(sender) == (seat == 0)
                && !matches!(tree, Tree::Group(Op::Repeat, _))
        });
        Command::bundle(suited.map(|(_, tree)| picker.command(tree)))
    };
    let choice = secret as usize % SIZE.y as usize;
    let maybe_alive = world.owned_by(Seat(3)).nth(choice).map_or(EntityId(5), |it| it.id);
    let probes = world.owned_by(Seat(1)).map(|entity| Node::attack(entity.id, maybe_alive));
    let unseen = world.occupant((VAULT, choice as i32).into()).unwrap().id;
    let stamps =
        world.entities().map(|it| Node::set_attribute(it.id, SECRET, secret, EntityId::NONE));
    let moods = world
        .owned_by(Seat(2))
        .map(|it| Node::set_attribute(it.id, MOOD, world.tick() as i32, unseen));
    let plan =
        (world.rules().revision == 2).then(|| Node::set_value(Seat::LEVEL, PLAN, secret.into()));
    let level = Command::bundle([
        Command::bundle(stamps.chain(moods).chain(plan)),
        Node::spawn(PLATE, Seat::LEVEL, Pos::new(5, 3), 0, secret).into(),
        give(0, OPEN, sends),
        // This fails, so that `NEWEST` in the hidden half cannot mean an entity of the open one.
        Node::spawn(PLATE, Seat(NO_SUCH_SEAT), Pos::default(), 0, 0).into(),
        give(0, HIDDEN, secrets),
    ]);
    [
        (Seat::LEVEL, level),
        (Seat(1), Command::bundle([Command::bundle(probes), give(1, OPEN, sends)])),
        (Seat(2), give(2, OPEN, sends)),
        (Seat(3), give(3, HIDDEN, secrets)),
        (Seat(4), give(4, HIDDEN, secrets)),
    ]
}

/// Scores are public, and they alone.
fn without_rival_scores(observation: &[u8]) -> Vec<u8> {
    const PLAYER: usize = size_of::<PlayerRecord>();
    let mut bytes = observation.to_vec();
    let (header, lists) = bytes.split_at_mut(size_of::<ObservationHeader>());
    let header: ObservationHeader = bytemuck::pod_read_unaligned(header);
    for rival in lists.chunks_mut(PLAYER).take(header.players as usize).skip(1) {
        let blanked = PlayerRecord { score: 0, ..bytemuck::pod_read_unaligned(rival) };
        rival.copy_from_slice(bytemuck::bytes_of(&blanked));
    }
    bytes
}
