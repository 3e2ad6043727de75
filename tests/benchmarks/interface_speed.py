"""Time to the verdict on `fit_ols` through each interface, for small and for large work.

Medians of one run, against Python and `nbgrader validate`. Exits 1 if a target is missed.
"""

import base64
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import nbformat
import requests
from nbclient import NotebookClient
from notebooks import CELLS, IMPORTS, assertions, nbgrader_notebook
from timing import compile_bytecode, timed, write

import grader

sys.path.append(str(Path(__file__).parents[1]))
from web.served import server

ROUNDS = 8
OTHER_CELLS, OUTPUT_MEGABYTES = 300, 15


def edited(number):
    return CELLS["ols_lstsq"].replace("design", f"design{number}")


def other_cells(is_large):
    """Functions and experiments that the answer does not need."""
    cell = "def helper{0}(x):\n    return np.sum(x) + {0}\n\n\nvalue{0} = helper{0}(np.arange(5))"
    return [cell.format(number) for number in range(OTHER_CELLS * is_large)]


def module(is_large, number=0, imports=IMPORTS):
    return "\n".join([imports, *other_cells(is_large), edited(number)])


def notebook(is_large):
    cells = {"imports": IMPORTS} | {f"c{n}": c for n, c in enumerate(other_cells(is_large))}
    cells["fit_ols"] = edited(0)
    content = json.loads(nbgrader_notebook(cells, {"fit_ols": assertions("fit_ols")}))
    picture = base64.b64encode(os.urandom(OUTPUT_MEGABYTES * 750_000 * is_large)).decode()
    output = {"output_type": "display_data", "data": {"image/png": picture}, "metadata": {}}
    content["cells"][0]["outputs"] = [output]
    return json.dumps(content)


def median(folder, command, runs=5):
    return statistics.median(timed(folder, command) for _ in range(runs))


def after_the_first(act):
    times = []
    for number in range(ROUNDS):
        time.sleep(0.2)
        started = time.perf_counter()
        act(number)
        times.append(time.perf_counter() - started)
    return statistics.median(times[1:])


def cold_module(folder, is_large):
    write(folder / "hw.py", module(is_large, imports="import numpy as np"))
    return median(folder, "statgrade check hw.py", 11)


def cold_notebook(folder, is_large):
    write(folder / "hw.ipynb", notebook(is_large))
    return median(folder, "statgrade check hw.ipynb")


def python_api(folder, is_large):
    write(folder / "hw.ipynb", notebook(is_large))

    def check(_):
        assert grader.check(folder / "hw.ipynb").passed

    return after_the_first(check)


def with_pytest(folder, is_large):
    write(folder / "tested/hw.ipynb", notebook(is_large))
    write(folder / "tested/pytest.ini", "[pytest]\nstatgrade_exercises = fit_ols")
    return median(folder / "tested", "pytest", 3)


def on_gradescope(folder, is_large):
    """What `run_autograder` starts, on hidden and on public data."""
    shutil.rmtree(home := folder / "autograder", ignore_errors=True)
    write(folder / "course/hw1.toml", 'exercises = ["fit_ols"]')
    write(home / "submission/hw.ipynb", notebook(is_large))
    write(home / "results/results.json", "")
    timed(folder, "statgrade gradescope course/hw1.toml --out autograder/source.zip")
    zipfile.ZipFile(home / "source.zip").extractall(home / "source")
    seconds = median(folder, "python -m grader.integrations.gradescope autograder")
    tests = json.loads((home / "results/results.json").read_text())["tests"]
    assert sum(test.get("score", 0) for test in tests) == 10
    return seconds


def watch_mode(folder, is_large):
    write(folder / "watched.py", module(is_large))
    command = [sys.executable, "-m", "grader", "check", "watched.py", "--watch"]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}

    def save(number):
        if number:
            write(folder / "watched.py", module(is_large, number))
        assert any("1 of 1" in line for line in process.stdout)

    with subprocess.Popen(command, cwd=folder, **options) as process:
        try:
            return after_the_first(save)
        finally:
            process.kill()


def check_cell(folder, is_large):
    check = "t = time.perf_counter(); grader.show(grader.check_notebook('fit_ols')); "
    check += "times.append(time.perf_counter() - t)"
    sources = [f"{IMPORTS}\nimport grader, time\ntimes = []", *other_cells(is_large)]
    sources += [source for number in range(ROUNDS) for source in (edited(number), check)]
    cells = [nbformat.v4.new_code_cell(source) for source in [*sources, "print(times[1:])"]]
    ran = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(ran, resources={"metadata": {"path": str(folder)}}).execute()
    assert "1 of 1 exercise passed" in str(ran.cells[-2].outputs)
    return statistics.median(json.loads(ran.cells[-1].outputs[0].text))


def web_app(folder, is_large):
    """Saving a draft and checking it, as the exercise's page does."""
    with server(cwd=folder) as (_, link), requests.Session() as session:
        page, saved, session.trust_env = f"{link}exercise/fit_ols", {}, False

        def check(number):
            based_on = {"based_on": saved.get("version")}
            saved.update(
                session.put(f"{page}/draft", module(is_large, number), params=based_on).json()
            )
            assert "Everything is right" in session.post(f"{page}/check").text

        return after_the_first(check)


# With how many times as fast as its yardstick each must be, on small work.
TARGETS = {cold_module: 1 / 4, cold_notebook: 3, python_api: 0, with_pytest: 0, on_gradescope: 0}
TARGETS |= {watch_mode: 50, check_cell: 50, web_app: 15}

if __name__ == "__main__":
    compile_bytecode()
    is_missed = False
    with tempfile.TemporaryDirectory() as name:
        timed(folder := Path(name), "statgrade start .")
        for is_large in (False, True):
            write(folder / "hw.py", module(is_large, imports="import numpy as np"))
            write(folder / "hw.ipynb", notebook(is_large))
            python = median(folder, "python hw.py", 11)
            validate = median(folder, "nbgrader validate hw.ipynb", 3)
            size = "Large" if is_large else "Small"
            print(f"{size}: Python {python:.3f} s, nbgrader {validate:.2f} s")
            for way, target in TARGETS.items():
                ours = way(folder, is_large)
                ratio = (python if way is cold_module else validate) / ours
                print(
                    f"  {way.__name__:14} {1000 * ours:5.0f} ms, {ratio:6.2f} times as fast",
                    flush=True,
                )
                is_missed |= not is_large and ratio < target
    sys.exit(is_missed)
