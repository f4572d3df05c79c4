"""Whole matches between bots."""

import json
import os
import secrets
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .arguments import MAX_SEED, Path, load_game, whole
from .replay import Replay


@dataclass(frozen=True)
class Result:
    """How a match went."""

    level: str
    seed: int
    ticks: int
    hash: str
    verdict: str | None
    """``"won"``, ``"lost"`` or ``"finished"``, if the level gave one."""
    winner: int | None
    """The seat that the verdict names, if it names one. Its allies win with it."""
    players: list[dict[str, Any]]
    """From seat 1: ``seat``, ``name``, ``score``, ``rank``, ``fleet``, ``fuel``, ``late_calls``,
    ``faults`` and ``first_fault``."""
    replay: Replay = field(repr=False, compare=False)

    @property
    def scores(self) -> list[int]:
        """From seat 1."""
        return [player["score"] for player in self.players]


def warn_of_faults(players: list[dict[str, Any]]) -> None:
    """Tells of each bot's first fault. A bot's text is quoted, to keep its control codes out."""
    for player in players:
        if player["faults"]:
            who = f"{player['name']!r} (seat {player['seat']})"
            warnings.warn(f"{who} faulted: {player['first_fault']!r}", RuntimeWarning, stacklevel=3)


def run(
    *bots: Path,
    level: Path = "mining",
    seed: int | None = None,
    ticks: int | None = None,
    map: Path | None = None,
    out: Path | None = None,
    settings: Mapping[str, object] | None = None,
    **more_settings: object,
) -> Result:
    """Plays the match that ``orebit run`` would, and with ``out`` saves its replay.

    Any other keyword is one of the level's settings. With no bots, its demo bots play.
    """
    seed = secrets.randbelow(10**9) if seed is None else whole("seed", seed, 0, MAX_SEED)
    game = load_game(level, {**(settings or {}), **more_settings}, ticks, map)
    summary, recording = game.play([os.fspath(bot) for bot in bots] or game.demo_bots(), seed)
    result = Result(**json.loads(summary), replay=Replay(recording))
    if out is not None:
        result.replay.save(out)
    warn_of_faults(result.players)
    return result
