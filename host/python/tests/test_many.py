"""The vectorised environment, and the one with many agents."""

import pickle
import threading

import gymnasium
import numpy as np
import orebit
import pytest
from conftest import allowed, assert_same, command
from gymnasium.error import ResetNeeded
from pettingzoo.test import parallel_api_test, parallel_seed_test

SMALL = {"opponent": "miner", "size": 20, "creatures": 2, "ticks": 12}


def story(envs):
    rng = np.random.default_rng(0)
    steps = [envs.reset(seed=5)]
    for tick in range(40):
        if tick == 5:
            steps.append(envs.reset(options={"reset_mask": np.arange(5) == 2}))
            # Gymnasium's own gives no info of those that it left alone.
            steps[-1][1].clear()
        steps.append(envs.step(allowed(steps[-1][0]["mask"], rng)))
    return steps


@pytest.mark.parametrize("threads", [1, 2, 7, None])
def test_any_number_of_threads_gives_what_gymnasiums_own_loop_does(threads):
    ours = gymnasium.make_vec("orebit/Mining-v0", 5, threads=threads, **SMALL)
    theirs = gymnasium.make_vec("orebit/Mining-v0", 5, vectorization_mode="sync", **SMALL)
    assert isinstance(ours, orebit.VectorEnv)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert_same(story(ours), story(theirs))


def test_gymnasiums_wrappers_count_its_episodes_and_each_has_a_replay():
    envs = orebit.VectorEnv(3, render_mode="rgb_array", **SMALL)
    counted = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    counted.reset(seed=[4, 9, 4])
    *_, (_, _, _, truncated, info) = (counted.step(np.zeros((3, 32), int)) for _ in range(12))
    assert truncated.all()
    assert info["episode"]["l"].tolist() == [12] * 3
    assert [envs.replay(i).seed for i in range(3)] == [4, 9, 4]
    envs.replay(1).save("one.orb")
    assert command("verify", "one.orb", "--rerun")["ticks"] == 12
    assert len(envs.render()) == 3


def test_other_threads_run_while_it_steps():
    envs = orebit.VectorEnv(8, opponent="champion", threads=1)
    worker = threading.Thread(target=envs.reset, kwargs={"seed": 0})
    worker.start()
    refusals = set()
    while worker.is_alive():
        # Only while the other thread is inside the engine can this find it in use.
        try:
            envs._batch.native.layout()
        except RuntimeError as error:
            refusals.add(str(error))
    assert refusals == {"Already mutably borrowed"}


@pytest.mark.parametrize(
    "make",
    [
        lambda: gymnasium.make("orebit/Mining-v0", radius=1, **SMALL),
        lambda: orebit.VectorEnv(2, radius=1, **SMALL),
        lambda: orebit.parallel_env(radius=1, size=20),
    ],
)
def test_a_copy_has_the_same_options_and_needs_a_reset(make):
    env = make()
    first = env.reset(seed=3)
    copied = pickle.loads(pickle.dumps(env))
    with pytest.raises(ResetNeeded):
        copied.unwrapped.render()
    assert_same(copied.reset(seed=3), first)


def test_mistakes_with_many_environments():
    envs = orebit.VectorEnv(2, **SMALL)
    with pytest.raises(ValueError, match="must each have 2 items"):
        envs.reset(seed=[1])
    envs.reset()
    with pytest.raises(ValueError, match=r"shape \(2, 32\)"):
        envs.step(np.zeros(32, int))
    with pytest.raises(ValueError, match="index must be from 0 to 1"):
        envs.replay(2)
    with pytest.raises(orebit.Error, match="the limit is 134217728"):
        orebit.VectorEnv(4096, size=256)


@pytest.mark.parametrize(("level", "players"), [("mining", 2), ("flags", 4)])
def test_it_passes_pettingzoos_checks(level, players):
    parallel_api_test(orebit.parallel_env(level, players, ticks=60), num_cycles=100)
    parallel_seed_test(lambda: orebit.parallel_env(level=level, players=players, ticks=60))


def test_each_agent_has_its_own_seat():
    both = orebit.parallel_env(ticks=30)
    alone = orebit.Env(opponent="idle", seat=2, ticks=30)
    rng = np.random.default_rng(0)
    seen = alone.reset(seed=2)[0]
    assert_same(both.reset(seed=2)[0]["player_2"], seen)
    with pytest.raises(ValueError, match="must be given for"):
        both.step({"player_1": np.zeros(32, int)})
    while both.agents:
        action = allowed(seen["mask"], rng)
        step = alone.step(action)
        seen = step[0]
        together = both.step({"player_1": np.zeros(32, int), "player_2": action})
        assert_same([it["player_2"] for it in together], list(step))
    assert both.replay()[-1].hash == alone.replay()[-1].hash
    with pytest.raises(ResetNeeded):
        both.step({})
