"""Grading on a real Dask scheduler and workers, on loopback."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time

import distributed
import psutil
import pytest
from support import code, make_course, statgrade

import grader
from grader.assignments.demo import pieces

ASSIGNMENT = 'exercises = ["fit_ols", "kfold_mse", "spreads", "advertising_lab"]\ntime_limit = 2'
WORKER = """
import asyncio, sys, distributed
async def main():
    options = dict(host="127.0.0.1", nthreads=2, dashboard_address="127.0.0.1:0")
    async with distributed.Worker(sys.argv[1], **options) as worker:
        await worker.finished()
asyncio.run(main())
"""
LAB = """
import pandas as pd
ads = pd.read_csv("advertising.csv")
X, y = np.c_[np.ones(len(ads)), ads[["TV", "radio", "newspaper"]]], ads["sales"]
r2 = 1 - np.linalg.lstsq(X, y)[1][0] / (len(y) * y.var(ddof=0))
"""


@pytest.fixture(scope="module")
def scheduler():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with (
        distributed.LocalCluster(n_workers=0, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield cluster.scheduler_address, client


@pytest.fixture
def add_worker(scheduler, tmp_path_factory):
    address, client = scheduler
    workers = []

    def add_worker(count=1, prelude="", **environment):
        for _ in range(count):
            home = tmp_path_factory.mktemp("worker")
            command = [sys.executable, "-P", "-c", f"{prelude}\n{WORKER}", address]
            options = {"env": os.environ | {"TMPDIR": str(home)} | environment, "cwd": home}
            workers.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
        client.wait_for_workers(len(workers), timeout=120)
        return workers

    yield add_worker
    for worker in workers:
        worker.kill()
        worker.wait()
    until(lambda: not client.nthreads())


def until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_grades_are_those_of_a_local_run_although_a_worker_is_killed(
    tmp_path, scheduler, add_worker
):
    cells = pieces()["cells"]
    students = {
        f"{ols}_{cv}.py": code(ols, cv, "def spreads(X): return np.std(X, axis=0, ddof=1)", LAB)
        for ols in ("ols_lstsq", "ols_no_intercept", "ols_shape_error")
        for cv in ("cv_masks", "cv_own", "cv_training", "cv_pooled")
    } | {"broken.ipynb": "{", "short.py": cells["ols_pandas"]}
    here, there = tmp_path / "here", tmp_path / "there"
    make_course(here, students, ASSIGNMENT)
    statgrade("new", "spreads", cwd=here)
    local = grader.grade(here / "hw1.toml", here / "submissions")
    shutil.copytree(here, there, ignore=shutil.ignore_patterns("gradebook.sqlite", "hw1-graded"))
    doomed, survivor = add_worker(2)
    orphans = []

    def kill_midway(done, total):
        if done == 3:
            until(psutil.Process(doomed.pid).children)
            orphans.extend(psutil.Process(doomed.pid).children(recursive=True))
            doomed.kill()

    remote = grader.grade(
        there / "hw1.toml", there / "submissions", scheduler=scheduler[0], progress=kill_midway
    )
    assert {"passed", "partial", "failed", "error"} <= {
        item.status for result in local.results.values() for item in result.exercises
    }
    assert (remote.out / "grades.csv").read_text() == (local.out / "grades.csv").read_text()
    for file in local.out.glob("results/*.json"):
        assert json.loads((remote.out / "results" / file.name).read_text()) == json.loads(
            file.read_text()
        )
    # Neither worker leaves a fork server behind.
    until(lambda: not psutil.Process(survivor.pid).children() and not any(map(is_alive, orphans)))


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("unfit", "cause"),
    [
        ({"prelude": "import os; del os.fork"}, "cannot be confined"),
        ({"STATGRADE_MEMORY_MB": "99"}, "memory is 99 MB"),
    ],
)
def test_an_unfit_worker_grades_nothing(tmp_path, scheduler, add_worker, unfit, cause):
    trace = tmp_path / "ran"
    course = make_course(tmp_path, {"ash.py": f"def fit_ols(X, y): open({str(trace)!r}, 'w')"})
    add_worker(**unfit)
    done = statgrade("grade", *course, "--scheduler", scheduler[0])
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert not trace.exists()
