import json
import sys

import pytest

from sweepcore import BEGINNER, simulate

pytestmark = pytest.mark.solver

RUN = ["simulate", "beginner", "--games", 300, "--seed", 4]


@pytest.mark.parametrize("jobs", [1, 3])
def test_json_holds_what_simulate_returns(command, jobs):
    summary = simulate(*BEGINNER, games=300, seed=4, start="opening")
    status, output, errors = command(*RUN, "--start", "opening", "--json", "--jobs", jobs)
    assert (status, errors) == (0, "")
    assert json.loads(output) == {
        "rows": 9,
        "cols": 9,
        "mines": 10,
        "start": "opening",
        "seed": 4,
        "games": 300,
        "wins": summary.wins,
        "win_rate": summary.win_rate,
        "interval": list(summary.interval),
    }


def test_it_runs_on_a_dask_scheduler(command):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert command(*RUN, "--dask", cluster.scheduler_address)[:2] == command(*RUN)[:2]


def test_only_dask_needs_an_extra(command, monkeypatch):
    for module in "distributed", "rich.console":
        monkeypatch.setitem(sys.modules, module, None)
    assert command(*RUN)[1].startswith("Won ")
    status, _, errors = command(*RUN, "--dask", "tcp://127.0.0.1:8786")
    assert status == 2 and ".[dask]" in errors


@pytest.mark.parametrize("flags", [["--games", 0], ["--jobs", 0], ["--jobs", "x"], ["--seed", -1]])
def test_bad_input_is_one_line(command, flags):
    status, output, errors = command(*RUN, *flags)
    assert (status, output, errors.count("\n")) == (2, "", 1)
