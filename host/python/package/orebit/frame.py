"""The whole world at one tick, as arrays and as a picture."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Columns: TypeAlias = dict[str, NDArray[Any]]

_PICTURE_PIXELS = 512
_TERRAIN_COLOURS = np.array([(27, 25, 33), (96, 80, 70), (42, 54, 82)])
_ORE_COLOUR = np.array((255, 190, 50))
_TAG_COLOUR = np.array((70, 220, 170))
# The level's, and then the seats', as in the viewer.
_OWNER_COLOURS = np.array(
    [(165, 131, 245), (86, 180, 233), (213, 94, 0), (242, 242, 242), (0, 158, 115), (204, 121, 167)]
)


def table(raw: dict[str, Any], name: str) -> Columns:
    """One of a frame's tables, with its tick, and with names for codes."""
    columns: Columns = dict(raw[name])
    for column in {"id", "entity", "other"} & columns.keys():
        columns[column] = columns[column].view(np.uint64)
    if "kind" in columns:
        names = raw["event_kinds" if name == "events" else "kinds"]
        columns["kind"] = np.array(names, dtype=object)[columns["kind"]]
    rows = len(next(iter(columns.values())))
    return {"tick": np.full(rows, raw["tick"])} | columns


class Frame:
    """The world as a tick left it. Nothing is hidden.

    The grids are read as ``[y, x]``. The tables are dicts of columns, as pandas takes them.
    """

    def __init__(self, raw: dict[str, Any]) -> None:
        tiles = raw["tiles"].reshape(*raw["size"], -1)
        self.tick: int = raw["tick"]
        self.hash: str = raw["hash"]
        self.terrain: NDArray[np.uint32] = tiles[..., 0]
        """0 for floor, 1 for rock and 2 for wall."""
        self.hardness: NDArray[np.uint32] = tiles[..., 1]
        self.ore: NDArray[np.uint32] = tiles[..., 2]
        self.tag: NDArray[np.uint32] = tiles[..., 3]
        self.entities = table(raw, "entities")
        self.events = table(raw, "events")
        self.players = table(raw, "players")
        self._is_base = np.array(raw["bases"], np.bool_)[raw["entities"]["kind"]]

    def __repr__(self) -> str:
        return f"<Frame of tick {self.tick}, hash {self.hash}>"

    def picture(self) -> NDArray[np.uint8]:
        """Rows of red, green and blue. A base fills its tile, and a robot the middle of one."""
        colours = _TERRAIN_COLOURS[self.terrain]
        richness = np.clip(np.log2(self.ore + 1.0) / 12, 0, 1) ** 3 * 0.8
        for tint, strength in (
            (_TAG_COLOUR, 0.25 * (self.tag % 2) + 0.1 * (self.tag > 0)),
            (_ORE_COLOUR, richness),
        ):
            colours = colours + (tint - colours) * strength[..., None]
        height, width = self.terrain.shape
        side = max(1, _PICTURE_PIXELS // max(height, width))
        picture: NDArray[np.uint8] = colours.astype(np.uint8).repeat(side, 0).repeat(side, 1)
        tiles = picture.reshape(height, side, width, side, 3)
        owner = self.entities["owner"]
        paint = _OWNER_COLOURS[np.where(owner > 0, (owner - 1) % (len(_OWNER_COLOURS) - 1) + 1, 0)]
        for these, margin in ((self._is_base, 0), (~self._is_base, side // 5)):
            x, y, inner = (
                self.entities["x"][these],
                self.entities["y"][these],
                slice(margin, side - margin),
            )
            tiles[y, inner, x, inner] = paint[these, None, None]
        return picture
