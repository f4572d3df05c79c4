//! The records that cross the sandbox: rules, variants, levels' specs, observations and drawings.

use orebit_core::abi::*;
use orebit_core::{Plan, Sender, World};

use crate::inputs::edited;
use crate::stage;

/// A larger map is as sound, and takes too long to make.
const MOST_TILES: u64 = 1 << 12;

/// A world with any rules that were accepted can be played.
fn play(rules: &Rules) {
    assert_eq!(Rules::decode(&rules.encode()).as_ref(), Ok(rules));
    if u64::from(rules.width) * u64::from(rules.height) > MOST_TILES {
        return;
    }
    let mut world = World::new(rules, 1).unwrap();
    let seats = [Seat(1), Seat(2)];
    for seat in seats {
        world.join(seat).ok();
    }
    let spawn = |n: u8| {
        let at = Pos::new(n.into(), 0);
        Node::spawn(KindId(n / 3), seats[usize::from(n % 2)], at, 0, 0)
    };
    let spawns = (0..5).map(spawn).chain(seats.map(|seat| Node::grant(seat, 1000)));
    world.submit(Sender::Level, Queue::Tick, Command::bundle(spawns).nodes()).unwrap();
    stage::play_every_action(&mut world);
    assert_eq!(world.hash(), world.hash_from_scratch());
}

fn read_pack(bytes: &[u8]) {
    for level in LevelSpec::decode_pack(bytes).into_iter().flatten() {
        for (setting, value) in level.settings.iter().zip(["1", "true", "-9"]) {
            let _ = Plan::new(&level, 1).set(&setting.name, value).map_err(|it| it.to_string());
        }
    }
}

/// The input is tried as each kind of record, and as edits to sound rules and a sound pack.
pub fn documents(bytes: &[u8]) {
    for rules in [bytes, &edited(&stage::rules().encode(), bytes)] {
        let _ = Rules::decode_known(rules);
        Rules::decode(rules).iter().for_each(play);
    }
    if let Ok(variants) = Variant::decode(bytes) {
        assert_eq!(Variant::decode(&Variant::encode(&variants)), Ok(variants));
    }
    read_pack(bytes);
    read_pack(&edited(&LevelSpec::encode_pack(stage::BUILTINS[..3].into()), bytes));
    let _ = (Setup::decode(bytes), Drawing::decode(bytes).count());
    let aligned: Vec<u64> = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
    if let Ok(seen) = Observation::parse(bytemuck::cast_slice(&aligned)) {
        let _ = (seen.statuses_of(EntityId(1)), seen.value(Seat(1), ValueId(0)));
    }
}
