use orebit_sdk::glam::ivec2;
use orebit_sdk::level::{KindId, Legend, Seat, TextMap, Tile};

const CLEAN: &str = "#b.%\n#*$é";

fn parse(text: &str) -> Result<TextMap, String> {
    let legend = Legend::default().entity('b', KindId(0), Seat(1));
    let legend = legend.home('é', KindId(1), Seat(2)).tile('é', Tile::FLOOR.with_tag(9));
    Ok(TextMap::parse(text, &legend)?)
}

#[test]
fn symbols_become_tiles_and_entities() {
    let map = parse(CLEAN).unwrap();
    assert_eq!(map.size(), ivec2(4, 2));
    let (wall, floor, rock) = (Tile::WALL, Tile::FLOOR, Tile::rock(2));
    let south = [wall, rock.with_ore(400), floor.with_ore(400), floor.with_tag(9)];
    assert_eq!(map.tiles(), [[wall, floor, floor, rock], south].concat());
    let entities: Vec<_> =
        map.entities().iter().map(|e| (e.at, e.kind.0, e.owner.0, e.home)).collect();
    assert_eq!(entities, [(ivec2(1, 0), 0, 1, false), (ivec2(3, 1), 1, 2, true)]);
    assert_eq!(map.places('#').collect::<Vec<_>>(), [ivec2(0, 0), ivec2(0, 1)]);
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let variants = [
        "#b.%\r\n#*$é\r\n",
        "\u{feff}#b.%\n#*$é",
        "\u{feff}\r\n\r\n    #b.%  \r\n\t#*$é\t\r\n   \r\n",
        "#b.%\r#*$é\r",
        "\u{feff}#b.%\r\n\u{feff}#*$é",
        "#b.%\n\n#*$é\n\n\n",
    ];
    for text in variants {
        assert_eq!(parse(text), parse(CLEAN), "{text:?}");
    }
}

#[test]
fn errors_give_the_line_and_the_column() {
    let unknown = "is not in the legend, which has # $ % * . b é";
    let wide = ".".repeat(4097);
    let tall = ".\n".repeat(4097);
    let cases = [
        ("\n  #é.\n  #éx", format!("line 3, column 5: 'x' {unknown}")),
        ("\u{feff}#. .", format!("line 1, column 3: ' ' {unknown}")),
        ("..\x1b", format!("line 1, column 3: '\\u{{1b}}' {unknown}")),
        ("...\r\n ..\r\n", "line 2, column 4: this row has 2 tiles, but the first has 3".into()),
        ("...\n....", "line 2, column 4: this row has 4 tiles, but the first has 3".into()),
        (" \n\n", "line 1, column 1: the map has no rows".into()),
        (&wide, "line 1, column 4097: a map is at most 4096 tiles each way".into()),
        (&tall, "line 4097, column 1: a map is at most 4096 tiles each way".into()),
    ];
    for (text, expected) in cases {
        assert_eq!(parse(text), Err(format!("map {expected}")));
    }
}
