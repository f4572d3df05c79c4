from pathlib import Path

import gymnasium
import numpy as np
import orebit
import pytest
from conftest import GOLDEN, allowed, assert_same, command
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

LEVELS = [level["name"] for level in command("levels")]


def drawn(text, **options):
    Path("map.txt").write_text(text)
    return orebit.Env(opponent="idle", map="map.txt", bots=1, **options)


def act(env, **by_slot):
    actions = np.zeros(env.action_space.shape, int)
    for slot, name in by_slot.items():
        actions[int(slot[1:])] = env.names.actions.index(name)
    return env.step(actions)


def choices(env, seen, slot):
    return {name for name, it in zip(env.names.actions, seen["mask"][slot], strict=True) if it}


@pytest.mark.parametrize("name", ["Mining", "Expedition", "Flags"])
def test_it_passes_gymnasiums_checks(name):
    check_env(gymnasium.make(f"orebit/{name}-v0").unwrapped)


@pytest.mark.parametrize("level", [*LEVELS, GOLDEN / "modules/level.wasm"])
def test_any_level_plays_and_gives_a_replay_that_runs_again(level):
    env = orebit.Env(level, ticks=40, **({"size": 48} if level == "frontier" else {}))
    rng = np.random.default_rng(0)
    seen, info = env.reset(seed=3)
    total, is_over = info["score"], False
    while not is_over:
        assert seen in env.observation_space
        seen, reward, terminated, truncated, info = env.step(allowed(seen["mask"], rng))
        total, is_over = total + reward, terminated or truncated
        if info["tick"] == 5:
            env.replay().save("early.orb")
    env.replay().save("whole.orb")
    for file, ticks in (("early.orb", 5), ("whole.orb", info["tick"])):
        assert command("verify", file, "--rerun")["ticks"] == ticks
    assert total == info["score"] == command("replay", "whole.orb")["players"][0]["score"]


def test_a_seed_gives_the_match_of_the_command_line():
    env = orebit.Env(opponent=["miner,fleet=5", "foreman"], seat=2, size=32, ticks=60)
    env.reset(seed=7)
    for _ in range(60):
        act(env)
    bots = ["miner,fleet=5", "idle", "foreman"]
    played = command("run", *bots, "--seed", 7, "--set", "size=32", "--ticks", 60)
    assert env.replay()[-1].hash == played["hash"]


def test_with_no_seat_the_seed_chooses_one():
    env = orebit.Env(opponent=["miner", "wanderer"], seat=None, size=24)
    for seed, names in enumerate(
        ["agent miner wanderer", "miner agent wanderer", "miner wanderer agent"], 30
    ):
        assert env.reset(seed=seed)[1]["seat"] == names.split().index("agent") + 1
        assert [player["name"] for player in env.replay().stats()["players"]] == names.split()


def test_a_trip_to_the_ore_and_back():
    env = drawn("########\n1...$%#2\n#######.\n")
    seen, _ = env.reset(seed=0)
    assert choices(env, seen, 0) == choices(env, seen, 2) == {"wait"}
    assert choices(env, seen, 1) == {"wait", "move east", "run east"}
    seen, *_ = act(env, s1="run east")
    window = dict(zip(env.names.channels, seen["windows"][1].transpose(2, 0, 1), strict=True))
    assert window["own"][3].tolist() == [255, 0, 0, 255, 0, 0, 0]
    assert window["wall"][:, 3].tolist() == [255, 255, 255, 0, 255, 255, 255]
    assert (window["ore"][3, 4], window["rock"][3, 5]) == (137, 96)
    assert_same(seen["windows"][1][2:5], seen["map"][:, :7])

    seen, reward, _, _, info = act(env, s1="mine east")
    robot = dict(zip(env.names.robots, seen["robots"][1], strict=True))
    assert (reward, info["mined"][1], robot["cargo"]) == (0, 100, np.float32(0.1))
    assert (robot["base-x"], robot["base-y"], robot["kind:bot"]) == (np.float32(-3 / 7), 0, 1)
    _, _, _, _, info = act(env, s0="attack", s1="move north", s2="move east")
    assert info["failed"][:3].tolist() == [1, 1, 0]
    act(env, s1="run west")
    _, reward, _, _, info = act(env, s1="transfer west")
    assert (reward, info["banked"][1], info["score"], info["tick"]) == (100, 100, 100, 5)


def test_nothing_hidden_changes_an_observation():
    def story(far):
        env = drawn(f"1..$.........{far}..2.\n")
        return [env.reset(seed=1)] + [act(env, s1=it) for it in ("move east", "mine east")]

    assert_same(story("......"), story("@#c%.$"))
    seen = story("......")[0][0]
    assert seen["map"][0, :, 0].tolist() == [255] * 8 + [0] * 15


def test_sight_moves_on_and_the_map_is_remembered():
    env = drawn("1" + "." * 30 + "2\n")
    env.reset(seed=1)
    for _ in range(10):
        seen, *_ = act(env, s1="run east")
    known, sight = seen["map"][0, :, :2].T > 0
    assert np.flatnonzero(known).tolist() == list(range(28))
    assert np.flatnonzero(sight).tolist() == [*range(8), *range(16, 28)]


@pytest.mark.parametrize("level", ["mining", "flags", "ledge"])
def test_the_mask_is_the_cores_own_judgement(level):
    """With one robot acting and nobody else, only the level itself can stop what it allows."""
    settings = {"size": 16, "creatures": 0} if level == "mining" else {}
    env = orebit.Env(level, [] if level == "ledge" else "idle", settings=settings)
    rng = np.random.default_rng(0)
    seen, _ = env.reset(seed=1)
    tried = set()
    for _ in range(140):
        slot = rng.choice(np.flatnonzero(seen["robots"][:, 0]))
        name = env.names.actions[allowed(seen["mask"], rng)[slot]]
        seen, _, _, _, info = act(env, **{f"s{slot}": name})
        assert not info["failed"].any() or name.startswith("use"), name
        tried.add(name.split()[0])
    assert len(tried) >= 3


def test_of_two_robots_that_make_for_one_tile_one_fails():
    Path("map.txt").write_text("1.#..\n..#.2\n")
    env = orebit.Env(opponent="idle", map="map.txt", bots=2)
    seen, _ = env.reset(seed=1)
    ways = {f"s{slot}": (choices(env, seen, slot) - {"wait"}).pop() for slot in (1, 2)}
    assert sorted(ways.values()) == ["move east", "move south"]
    assert act(env, **ways)[4]["failed"][:3].tolist() == [0, 0, 1]


def test_a_robot_keeps_its_slot_until_it_dies():
    env = drawn("1....#\n....2.\n")
    env.reset(seed=1)
    seen, _, _, _, info = act(env, s1="run east")
    hurt = 0
    while not info["died"].any():
        assert seen["robots"][:3, 0].tolist() == [1, 1, 0]
        seen, _, _, _, info = act(env, s1="move east")
        hurt += info["hurt"][1]
    assert (hurt, info["died"][1], seen["robots"][1].any()) == (100, 1, False)


def test_time_running_out_is_told_from_a_verdict():
    env = orebit.Env("first-steps")
    env.reset(seed=0)
    for way in ["east"] * 7 + ["south"] * 3:
        _, _, terminated, truncated, info = act(env, s0=f"move {way}")
    while not terminated:
        _, _, terminated, truncated, info = act(env)
    assert (truncated, info["verdict"], info["rank"]) == (False, "won", 1)
    env.reset()
    *_, (_, _, terminated, truncated, info) = (act(env) for _ in range(30))
    assert (terminated, truncated, info["verdict"]) == (False, True, "lost")
    with pytest.raises(ResetNeeded, match="episode is over"):
        act(env)


def test_the_picture_shows_each_side():
    env = gymnasium.make("orebit/Mining-v0", opponent="idle", render_mode="rgb_array")
    env.reset(seed=1)
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((512, 512, 3), np.uint8)
    for colour, rows in (((86, 180, 233), slice(256)), ((213, 94, 0), slice(256, None))):
        assert (picture[rows] == colour).all(-1).sum() == 8 * 8 + 3 * 6 * 6


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        (np.zeros(31, int), ValueError, r"shape \(32,\), not \(31,\)"),
        (0, ValueError, "shape"),
        (None, ValueError, "shape"),
        (np.zeros(32), TypeError, "whole numbers, not float64"),
        (["wait"] * 32, TypeError, "whole numbers"),
        (np.full(32, 25), ValueError, "no action 25: they go from 0 to 24"),
        (np.full(32, -1), ValueError, "no action -1"),
        (np.full(32, 2**63, np.uint64), ValueError, "no action 9223372036854775808"),
    ],
)
def test_a_bad_action_raises_and_plays_nothing(actions, error, words):
    env = orebit.Env()
    env.reset(seed=0)
    with pytest.raises(error, match=words):
        env.step(actions)
    assert act(env)[4]["tick"] == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"opponent": "minor"}, "there is no bot `minor`"),
        ({"level": "minin"}, "has no level `minin`"),
        ({"sise": 24}, "has no setting `sise`"),
        ({"oponent": "idle"}, "Nor is it an option of the environment: level, opponent"),
        ({"size": 24.5}, "must be a whole number from 16"),
        ({"opponent": ["idle"] * 4}, "too many players"),
        ({"seat": 3}, "seat must be from 1 to 2"),
        ({"max_robots": 0}, "max_robots must be from 1"),
        ({"ticks": 0}, "ticks must be from 1"),
        ({"map": "gone.txt"}, "cannot read the map gone.txt"),
        ({"render_mode": "human"}, "rgb_array"),
    ],
)
def test_a_bad_option_names_its_cause(options, words):
    with pytest.raises(ValueError, match=words):
        orebit.Env(**options)


def test_a_function_is_no_opponent():
    with pytest.raises(TypeError, match="use parallel_env"):
        orebit.Env(opponent=lambda seen: 0)


def test_an_opponents_fault_gives_one_warning():
    env = orebit.Env(opponent=f"{GOLDEN}/modules/bot.wasm,panic_at=3", ticks=5)
    env.reset(seed=0)
    with pytest.warns(RuntimeWarning, match=r"\(seat 2\) faulted: .tick 3: "):
        assert [act(env)[4]["tick"] for _ in range(5)] == [1, 2, 3, 4, 5]
    # Another warning would be an error here.
    env.reset(seed=1)
    assert [act(env)[4]["tick"] for _ in range(5)] == [1, 2, 3, 4, 5]


def test_misuse_raises_and_a_reset_recovers():
    env = orebit.Env(opponent="miner,flete=3", record=False)
    for misuse in (env.render, env.replay, lambda: act(env)):
        with pytest.raises(ResetNeeded):
            misuse()
    with pytest.raises(ValueError, match="seed must be from 0"):
        env.reset(seed=2**64)
    env.reset()
    with pytest.raises(orebit.Error, match="record=False"):
        env.replay()
    with pytest.raises(orebit.Error, match="flete"):
        act(env)
    with pytest.raises(ResetNeeded):
        act(env)
    assert env.reset()[1]["tick"] == 0
