import asyncio
import concurrent.futures
import json
import subprocess
import sys
import threading
import time
import warnings
from functools import partial

import pytest
from bots import all_hidden, nth_hidden, trained

from sweepcore import BEGINNER, simulate
from sweepcore.simulation import FileBot, _file_bot, _processes, _workers

pytestmark = pytest.mark.solver

run = partial(simulate, *BEGINNER, games=20, seed=2)
COMMAND = "simulate", 4, 4, 2, "--games", 12, "--seed", 1, "--first", 0, 0, "--json"
both_ways = pytest.mark.parametrize(
    "way", [lambda client: client, lambda client: client.get_executor()], ids=["client", "executor"]
)


@pytest.fixture(scope="module")
def distributed():
    return pytest.importorskip("distributed")  # not at collection, as it is slow to import


@pytest.fixture(scope="module")
def new_cluster(distributed):
    """In this process, on free ports of the loopback, with no dashboard and no profiler."""
    quiet = {
        "distributed.scheduler.http.routes": [],
        "distributed.worker.http.routes": [],
        "distributed.worker.profile.enabled": False,
    }
    with pytest.importorskip("dask").config.set(quiet):
        yield partial(
            distributed.LocalCluster,
            threads_per_worker=1,
            processes=False,
            protocol="tcp",
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        )


@pytest.fixture(scope="module")
def cluster(new_cluster):
    with new_cluster(n_workers=2) as shared:
        yield shared


@pytest.fixture
def client(cluster):
    with cluster.get_client() as client:
        yield client


def ctrl_c(*_):
    raise KeyboardInterrupt


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_bot_may_return_several_cells_and_have_a_bar(client, capsys):
    play = partial(simulate, 4, 4, 2, games=60, seed=3)
    here, there = (
        play(strategy=nth_hidden(0)),
        play(strategy=all_hidden, executor=client, progress=True),
    )
    assert here.wins > 0 and there.lost == here.lost
    assert "Playing 60 of 60" in capsys.readouterr().err


def test_a_worker_that_is_lost_midway_changes_nothing(distributed, cluster, client):
    async def start():
        return await distributed.Worker(cluster.scheduler_address, host="127.0.0.1", nthreads=1)

    def lose_it(done, total):
        if worker.state.executed_count and not lost:
            lost.append(done)
            client.sync(worker.close, executor_wait=False)

    worker, lost = client.sync(start), []
    executor = client.get_executor(workers=[worker.address], allow_other_workers=True)
    assert run(executor=executor, progress=lose_it) == run()
    assert lost[0] < 20


@both_ways
def test_a_worker_that_dies_as_its_batch_arrives_changes_nothing(
    distributed, client, monkeypatch, way
):
    fetch, fetched = distributed.Future._result, []

    async def fetch_and_lose(self, raiseit=True):
        result = await fetch(self, raiseit)
        fetched.append(self.key)
        if len(fetched) == 1:  # what the client hears of a death, and then of the replay
            self._state.lose()
            self.client.loop.call_later(0.05, self._state.finish)
        return result

    monkeypatch.setattr(distributed.Future, "_result", fetch_and_lose)
    assert run(executor=way(client)) == run()
    assert len(fetched) == len(set(fetched)) > 1


def test_a_fetch_that_fails_is_raised(client, monkeypatch):
    async def fail(*_):  # as when the replay of a lost batch fails
        raise OSError("the replay failed")

    monkeypatch.setattr(client, "_gather", fail)
    with pytest.raises(OSError, match="the replay failed"):
        run(executor=client)


def test_ctrl_c_in_the_middle_of_a_fetch_spoils_no_other_fetch(client, monkeypatch):
    """Dask fetches for several futures in one request, which cancelling one must not cancel."""
    fetch, fetching, stopped = client._gather_remote, threading.Event(), threading.Event()

    async def slow_fetch(*arguments):
        fetching.set()
        while not stopped.is_set():
            await asyncio.sleep(0.01)
        return await fetch(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(client, "_gather_remote", slow_fetch)
        patch.setattr(concurrent.futures, "wait", lambda *_: ctrl_c(fetching.wait(60)))
        run(executor=client)
    client.nthreads()  # by whose answer the client's loop has heard of the cancelling
    stopped.set()
    assert run(executor=client) == run()


@both_ways
def test_a_bots_error_keeps_its_note(client, way):
    def fail(kind, view, mines):
        raise kind("oops")

    rebuilt_by_asyncio = concurrent.futures.InvalidStateError, concurrent.futures.CancelledError
    for kind in TypeError, TimeoutError, StopIteration, *rebuilt_by_asyncio:
        with pytest.raises(RuntimeError if kind is StopIteration else kind) as caught:
            run(games=1, strategy=partial(fail, kind), executor=way(client))
        assert "in the game with seed" in caught.value.__notes__[0]


def test_an_executor_keeps_its_options(cluster, client):
    idle, chosen = cluster.workers.values()
    before = idle.state.executed_count, chosen.state.executed_count
    run(games=4, executor=client.get_executor(workers=[chosen.address]))
    assert idle.state.executed_count == before[0] and chosen.state.executed_count > before[1]


@both_ways
def test_a_cancelled_run_is_forgotten(cluster, client, way):
    with pytest.raises(KeyboardInterrupt):
        run(games=10**9, executor=way(client), progress=ctrl_c)
    eventually(lambda: not cluster.scheduler.tasks)


@both_ways
def test_each_batch_of_two_equal_runs_has_its_own_key(client, monkeypatch, way):
    submit, keys = client.submit, []
    monkeypatch.setattr(client, "submit", lambda *a, key: keys.append(key) or submit(*a, key=key))
    assert run(games=2, executor=way(client)) == run(games=2, executor=way(client))
    assert len(set(keys)) == 4


def test_a_client_says_that_it_has_no_workers_and_runs_again_after_ctrl_c(new_cluster, monkeypatch):
    monkeypatch.setattr(_workers, "_PATIENCE_SECONDS", 0.02)
    with new_cluster(n_workers=0) as local, local.get_client() as client:
        for executor in client, client.get_executor():
            with warnings.catch_warnings(), pytest.raises(RuntimeWarning, match="no workers"):
                warnings.filterwarnings("error", ".*no workers", RuntimeWarning)
                run(executor=executor)
        local.scale(1)
        client.wait_for_workers(1)
        for executor in client, client.get_executor():
            with pytest.raises(KeyboardInterrupt):
                run(executor=executor, progress=ctrl_c)
            assert run(executor=executor) == run()


@both_ways
def test_an_asynchronous_client_is_refused(distributed, cluster, way):
    async def main():
        async with distributed.Client(cluster.scheduler_address, asynchronous=True) as client:
            with pytest.raises(TypeError, match="asynchronous"):
                run(executor=way(client))

    asyncio.run(main())


def test_the_command_plays_a_built_in_strategy(command, cluster):
    assert command(*COMMAND, "--dask", cluster.scheduler_address)[:2] == command(*COMMAND)[:2]


def test_the_command_plays_a_bot_as_it_is_now_and_leaves_no_process(command, cluster, tmp_path):
    def wins(weight):
        return simulate(4, 4, 2, games=12, seed=1, first=(0, 0), strategy=nth_hidden(weight)).wins

    assert wins(0) != wins(-1)
    for weight in 0, -1:
        flags = "--strategy", trained(tmp_path, weight), "--dask", cluster.scheduler_address
        assert json.loads(command(*COMMAND, *flags)[1])["wins"] == wins(weight)
    eventually(lambda: not any(one._idle or one._working for one in _file_bot._processes.values()))


def test_workers_end_the_bot_of_a_command_that_went_without_a_word(
    command, cluster, tmp_path, monkeypatch
):
    closed = []
    monkeypatch.setattr("distributed.Client.run", lambda *a, **_: closed.append(a[1].__self__))
    monkeypatch.setattr(_processes, "_IDLE_SECONDS", 0.01)
    flags = "--games", 1, "--strategy", trained(tmp_path, 0), "--dask", cluster.scheduler_address
    assert command(*COMMAND, *flags)[0] == 0
    eventually(lambda: not _file_bot._processes[closed[0].identity]._idle)


@pytest.mark.parametrize("file", ["v1/model.py", "v1/weights.json", "common.py"])
def test_a_worker_with_another_version_of_a_bots_file_is_refused(
    command, cluster, tmp_path, monkeypatch, file
):
    def load_and_change(bot):
        loaded = for_cluster(bot)
        with (tmp_path / file).open("a") as changed:
            changed.write("\n")
        return loaded

    for_cluster = FileBot.for_cluster
    monkeypatch.setattr(FileBot, "for_cluster", load_and_change)
    flags = "--strategy", trained(tmp_path / "v1", 0), "--dask", cluster.scheduler_address
    (tmp_path / "common.py").touch()
    with (tmp_path / "v1/model.py").open("a") as model:
        model.write(f"import sys; sys.path.append({str(tmp_path)!r}); import common\n")
    status, output, errors = command(*COMMAND, "--games", 1, *flags)
    assert (status, output) == (2, "")
    assert f"bot.py loads {file.removeprefix('v1/')}, which a Dask worker" in errors


def test_a_cluster_with_no_workers_and_then_no_scheduler_is_a_line_each(new_cluster):
    with new_cluster(n_workers=0) as local:
        arguments = "-m", "sweepcore", *map(str, COMMAND), "--dask", local.scheduler_address
        process = subprocess.Popen([sys.executable, *arguments], stderr=subprocess.PIPE, text=True)
        assert "has no workers" in process.stderr.readline()
    errors = process.communicate(timeout=60)[1]
    assert (process.returncode, errors.count("\n")) == (2, 1) and "lost the Dask" in errors
