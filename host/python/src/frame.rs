//! A world at one tick, as columns of numbers. `replay.py` gives them their names and shapes.

use numpy::PyArray1;
use orebit_core::abi::{EntityRecord, Event, EventKind, PlayerRecord};
use orebit_core::{IVec2, World};
use pyo3::prelude::*;
use pyo3::types::PyDict;

type Column<'a, T> = (&'a str, &'a dyn Fn(&T) -> i64);

fn table<'py, T>(
    py: Python<'py>,
    rows: &[T],
    columns: &[Column<'_, T>],
) -> PyResult<Bound<'py, PyDict>> {
    let table = PyDict::new(py);
    for (name, read) in columns {
        table.set_item(name, PyArray1::from_iter(py, rows.iter().map(read)))?;
    }
    Ok(table)
}

fn entities<'py>(py: Python<'py>, world: &World) -> PyResult<Bound<'py, PyDict>> {
    let rows: Vec<EntityRecord> = world.entities().copied().collect();
    let columns: [Column<'_, EntityRecord>; _] = [
        ("id", &|it| it.id.0.cast_signed()),
        ("owner", &|it| it.owner.0.into()),
        ("kind", &|it| it.kind.0.into()),
        ("x", &|it| it.at.x.into()),
        ("y", &|it| it.at.y.into()),
        ("health", &|it| it.health.into()),
        ("cargo", &|it| it.cargo.into()),
    ];
    let table = table(py, &rows, &columns)?;
    for (place, attribute) in world.rules().attributes.iter().enumerate() {
        let values = rows.iter().map(|it| i64::from(it.attributes[place]));
        table.set_item(format!("attribute:{}", attribute.name), PyArray1::from_iter(py, values))?;
    }
    Ok(table)
}

fn events<'py>(py: Python<'py>, world: &World) -> PyResult<Bound<'py, PyDict>> {
    let columns: [Column<'_, Event>; _] = [
        ("kind", &|it| it.kind.into()),
        ("entity", &|it| it.entity.0.cast_signed()),
        ("owner", &|it| it.owner.0.into()),
        ("x", &|it| it.at.x.into()),
        ("y", &|it| it.at.y.into()),
        ("other", &|it| it.other.0.cast_signed()),
        ("place_x", &|it| it.place.x.into()),
        ("place_y", &|it| it.place.y.into()),
        ("value", &|it| it.value.into()),
        ("change", &|it| it.change.into()),
        ("index", &|it| it.index.into()),
    ];
    table(py, world.events(), &columns)
}

fn players<'py>(py: Python<'py>, world: &World) -> PyResult<Bound<'py, PyDict>> {
    let columns: [Column<'_, PlayerRecord>; _] = [
        ("seat", &|it| it.seat.0.into()),
        ("score", &|it| it.score),
        ("bank", &|it| it.bank),
        ("fleet", &|it| world.fleet(it.seat).into()),
    ];
    table(py, &Vec::from_iter(world.players()), &columns)
}

pub fn frame_of<'py>(
    py: Python<'py>,
    world: &World,
    with_tiles: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let (frame, rules, size) = (PyDict::new(py), world.rules(), world.size());
    frame.set_item("tick", world.tick())?;
    frame.set_item("hash", format!("{:016x}", world.hash()))?;
    frame.set_item("size", (size.y, size.x))?;
    frame.set_item("entities", entities(py, world)?)?;
    frame.set_item("events", events(py, world)?)?;
    frame.set_item("players", players(py, world)?)?;
    frame.set_item("kinds", Vec::from_iter(rules.kinds.iter().map(|kind| &kind.name)))?;
    frame.set_item("bases", Vec::from_iter(rules.kinds.iter().map(|kind| kind.banks)))?;
    let codes = 0..=EventKind::ALL.len() as u8;
    let names = codes.map(|code| EventKind::from_code(code).map_or("", EventKind::name));
    frame.set_item("event_kinds", Vec::from_iter(names))?;
    if with_tiles {
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let tiles = places.filter_map(|at| world.tile(at));
        let numbers =
            tiles.flat_map(|it| [it.terrain.into(), it.hardness.into(), it.ore, it.tag.into()]);
        frame.set_item("tiles", PyArray1::<u32>::from_iter(py, numbers))?;
    }
    Ok(frame)
}
