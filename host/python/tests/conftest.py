import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

REPO = Path(__file__).parents[3]
GOLDEN = REPO / "tests/golden"
OREBIT = Path(os.environ.get("OREBIT", REPO / "target/debug/orebit")).absolute()


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*words):
    """What the command line prints as JSON. It must succeed."""
    return json.loads(subprocess.check_output([OREBIT, *map(str, words), "--json"]))


def allowed(mask, rng):
    """A random action for each slot, of those that its mask allows."""
    return (mask * (1 + rng.random(mask.shape))).argmax(-1)


def assert_same(ours, theirs):
    """Through any dicts and tuples."""
    np.testing.assert_equal(ours, theirs)
