import html
import json
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import orebit
import pandas as pd
import pytest
from conftest import GOLDEN, OREBIT, command


def test_a_match_is_the_command_lines_byte_for_byte():
    Path("map.txt").write_bytes(b"\xef\xbb\xbf1..$%@\r\n@%$..2\r\n")
    subprocess.run([OREBIT, "new", "mine", "--lang", "js"], check=True, capture_output=True)
    ours = orebit.run(Path("mine"), "miner,fleet=4", seed=9, map="map.txt", bots=2, out="a.orb")
    flags = ["--seed", 9, "--map", "map.txt", "--set", "bots=2", "--out", "b.orb"]
    theirs = command("run", "mine", "miner,fleet=4", *flags)
    assert Path("a.orb").read_bytes() == Path("b.orb").read_bytes()
    assert ours.hash == theirs["hash"]
    assert ours.scores == [player["score"] for player in theirs["players"]]
    assert pd.DataFrame(ours.players)["name"].tolist() == ["mine", "miner"]


def test_demo_bots_faults_and_endless_levels():
    assert [it["name"] for it in orebit.run(level="flags", ticks=5).players][:2] == [
        "captain",
        "sprinter",
    ]
    with pytest.warns(RuntimeWarning, match=r"'bot' \(seat 1\) faulted: .tick 3: "):
        faulty = orebit.run(f"{GOLDEN}/modules/bot.wasm,panic_at=3", ticks=5).players[0]
    assert faulty["first_fault"].startswith("tick 3: ")
    with pytest.raises(orebit.Error, match="has no end, so give `ticks`"):
        orebit.run("idle", level="frontier", size=48)


def test_a_result_names_the_winner():
    result = orebit.run("idle", "captain", level="flags", seed=1)
    assert (result.verdict, result.winner) == ("won", 2)
    assert orebit.run("idle", ticks=2).winner is None


def test_a_result_and_its_replay_can_be_pickled():
    result = orebit.run("miner", "idle", seed=1, ticks=20, out="first.orb")
    copied = pickle.loads(pickle.dumps(result))
    copied.replay.save("copy.orb")
    assert (copied, copied.replay[-1].hash) == (result, result.hash)
    assert Path("copy.orb").read_bytes() == Path("first.orb").read_bytes()


@pytest.mark.parametrize("name", ["tour", "second-tour", "clip"])
def test_frames_and_tables_agree_with_the_export(name):
    path = GOLDEN / f"{name}.orb"
    printed = subprocess.run([OREBIT, "export", path], check=True, capture_output=True).stdout
    header, *lines = map(json.loads, printed.splitlines())
    replay = orebit.Replay(path)
    assert [frame.tick for frame in replay] == [line["tick"] for line in lines]
    assert replay[replay.first_tick].ore.tolist() == header["map"]["ore"]
    entities, events = pd.DataFrame(replay.entities()), pd.DataFrame(replay.events())
    entities["id"] = entities["id"].map("#{:016x}".format)
    columns = ["tick", "id", "kind", "owner", "x", "y", "health", "cargo"]
    exported = pd.DataFrame(
        [it | {"tick": line["tick"]} for line in lines for it in line["entities"]]
    )
    assert sorted(entities[columns].to_numpy().tolist()) == sorted(
        exported[columns].to_numpy().tolist()
    )
    assert events["kind"].tolist() == [it["kind"] for line in lines for it in line["events"]]
    assert replay.stats() == command("stats", path)


def test_a_seek_gives_what_playing_on_does():
    replay = orebit.Replay(GOLDEN / "keyframes.orb")
    hashes = [frame.hash for frame in replay]
    for tick in [-1, 0, *np.random.default_rng(0).integers(len(replay), size=20)]:
        assert replay[tick].hash == hashes[tick]
    assert hashes[-1] == command("replay", GOLDEN / "keyframes.orb")["hash"]
    with pytest.raises(IndexError, match=f"has ticks 0 to {len(hashes) - 1}"):
        replay.seek(len(hashes))


def test_a_bad_file_names_its_cause():
    whole = bytearray((GOLDEN / "tour.orb").read_bytes())
    whole[len(whole) // 2] ^= 1
    Path("damaged.orb").write_bytes(whole)
    Path("notes.txt").write_text("mine")
    for name, words in (
        ("gone.orb", "gone.orb"),
        ("notes.txt", "not an Orebit replay"),
        ("damaged.orb", "checksum"),
    ):
        with pytest.raises(orebit.Error, match=words):
            list(orebit.Replay(name))
    with pytest.raises(orebit.Error, match="will not overwrite"):
        orebit.run("idle", ticks=1, out="notes.txt")


def test_a_notebook_gets_the_viewer_in_a_frame_of_its_own():
    replay = orebit.Replay(GOLDEN / "tour.orb")
    subprocess.run([OREBIT, "view", GOLDEN / "tour.orb", "--html", "page.html"], check=True)
    start, page, end = replay._repr_html_().split('"', 2)
    assert (start, html.unescape(page)) == ("<iframe srcdoc=", Path("page.html").read_text())
    assert "allow-same-origin" not in end


@pytest.mark.parametrize(
    "work",
    [
        "orebit.run('wanderer', ticks=10**15)",
        "while True: envs.step(envs.action_space.sample())",
    ],
)
def test_ctrl_c_interrupts(work):
    program = f"""
import orebit, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
envs = orebit.VectorEnv(4, opponent="wanderer")
envs.reset()
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
{work}
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, timeout=120, check=False
    )
    assert done.returncode == -signal.SIGINT
    assert done.stderr.rstrip().endswith(b"KeyboardInterrupt")
