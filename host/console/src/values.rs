//! A level's values, as far as one seat may read them.

use orebit_abi::{Printable, Seat, ValueId, ValueRecord, ValueSpec};
use orebit_core::World;

/// Every value that `reader` may read, zeros too, by row and then by seat. The world's own have
/// [`Seat::LEVEL`].
pub fn readable(world: &World, reader: Seat) -> impl Iterator<Item = (&ValueSpec, ValueRecord)> {
    let rules = world.rules();
    let rows = rules.values.iter().zip((0..=u8::MAX).map(ValueId));
    let all = rows.flat_map(move |(spec, id)| {
        let seats = if spec.per_seat { 1..=world.players().len() as u16 } else { 0..=0 };
        seats.map(Seat).map(move |seat| {
            (spec, ValueRecord { value: world.value(seat, id), seat, id, reserved: [0; 5] })
        })
    });
    all.filter(move |(_, record)| rules.may_read(reader, record))
}

/// A line for each row among some of those values.
pub fn lines<'a>(values: impl Iterator<Item = (&'a ValueSpec, ValueRecord)>) -> Vec<String> {
    let part = |&(_, ValueRecord { seat, value, .. }): &(_, ValueRecord)| match seat {
        Seat::LEVEL => value.to_string(),
        _ => format!("{value} for seat {seat}"),
    };
    let line = |row: &[(&'a ValueSpec, ValueRecord)]| {
        let parts: Vec<String> = row.iter().map(part).collect();
        format!("{}: {}", Printable(&row[0].0.name), parts.join(", "))
    };
    values.collect::<Vec<_>>().chunk_by(|a, b| a.1.id == b.1.id).map(line).collect()
}
