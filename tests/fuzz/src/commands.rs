//! Commands, as a script or a client gives them.

use orebit_core::abi::{Node, Queue, Seat};
use orebit_core::{Sender, describe};

use crate::stage;

const SENDERS: [Sender; 4] =
    [Sender::Level, Sender::Operator, Sender::Script(Seat(1)), Sender::Console(Seat(2))];

/// Any nodes, from any sender, are rejected or played, and leave the world sound. Every run of up
/// to eight of them is tried as a command, and so is the whole.
pub fn commands(bytes: &[u8]) {
    let mut game = stage::start();
    let ids: Vec<_> = game.world().entities().map(|entity| entity.id).collect();
    let records = bytes.as_chunks::<{ Node::BYTES }>().0.iter();
    let mut nodes: Vec<Node> = records.map(|record| bytemuck::cast(*record)).collect();
    // Ids cannot be guessed, so small numbers stand for real ones.
    let real = |id: u64| ids.get(usize::try_from(id.checked_sub(8)?).ok()?).copied();
    for node in &mut nodes {
        node.entity = real(node.entity.0).unwrap_or(node.entity);
        node.target = real(node.target).map_or(node.target, |id| id.0);
    }
    let runs = (1..=8).flat_map(|len| nodes.windows(len));
    for command in runs.chain([&nodes[..]]) {
        for sender in SENDERS {
            for &queue in Queue::ALL {
                if game.submit(sender, queue, command).is_ok() {
                    describe(game.world().rules(), command);
                }
            }
        }
    }
    while !game.is_over() {
        game.drain_instant();
        game.step().unwrap();
        assert_eq!(game.world().hash(), game.world().hash_from_scratch());
    }
}
