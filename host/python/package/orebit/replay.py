"""A recorded match."""

import html
import json
import operator
from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _native
from .arguments import Path
from .frame import Columns, Frame, table


class Replay:
    """A ``.orb`` file, or a server's data folder. Every tick that is played has its hash checked.

    ``replay[tick]`` seeks, and a loop gives every `Frame`. A notebook shows it in the viewer.
    """

    def __init__(self, path: Path | _native.Recording) -> None:
        self._native = path if isinstance(path, _native.Recording) else _native.Recording(path)
        self.level, self.seed, self.first_tick, self.last_tick = self._native.about()
        self._ticks = range(self.first_tick, self.last_tick + 1)

    def __repr__(self) -> str:
        ticks = f"ticks {self.first_tick} to {self.last_tick}"
        return f"<Replay of {self.level!r}, seed {self.seed}, {ticks}>"

    def __getstate__(self) -> bytes:
        return self._native.to_bytes()

    def __setstate__(self, file: bytes) -> None:
        vars(self).update(vars(Replay(_native.Recording.from_bytes(file))))

    def __len__(self) -> int:
        return len(self._ticks)

    def __iter__(self) -> Iterator[Frame]:
        return map(self.seek, self._ticks)

    def __getitem__(self, tick: int) -> Frame:
        return self.seek(tick)

    def seek(self, tick: int) -> Frame:
        """The world as a tick left it. A negative one counts from the end."""
        wanted = operator.index(tick)
        wanted += self.last_tick + 1 if wanted < 0 else 0
        if wanted not in self._ticks:
            ticks = f"{self.first_tick} to {self.last_tick}"
            raise IndexError(f"there is no tick {tick}: the replay has ticks {ticks}")
        return Frame(self._native.frame(wanted, True))

    def entities(self) -> Columns:
        """A row for each entity on each tick."""
        return self._table("entities")

    def events(self) -> Columns:
        """A row for each event."""
        return self._table("events")

    def players(self) -> Columns:
        """A row for each seat on each tick."""
        return self._table("players")

    def _table(self, name: str) -> Columns:
        tables = [table(self._native.frame(tick, False), name) for tick in self._ticks]
        return {column: np.concatenate([it[column] for it in tables]) for column in tables[0]}

    def stats(self) -> dict[str, Any]:
        """What ``orebit stats --json`` prints."""
        stats: dict[str, Any] = json.loads(self._native.statistics())
        return stats

    def save(self, path: Path) -> None:
        """Writes it as a ``.orb`` file, with its scripts."""
        self._native.save(path)

    def html(self) -> str:
        """The viewer with this match in it, as one page that needs no network."""
        return self._native.page()

    def _repr_html_(self) -> str:
        page = html.escape(self.html())
        style = "width: 100%; height: 640px; border: 0"
        allowed = "allow-scripts allow-downloads"
        return f'<iframe srcdoc="{page}" sandbox="{allowed}" style="{style}"></iframe>'
