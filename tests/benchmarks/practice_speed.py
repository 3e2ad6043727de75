"""Time to the verdict on `fit_ols`, against Python and `nbgrader validate`. Medians of one run."""

import json
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from notebooks import CELLS, IMPORTS, assertions, nbgrader_notebook
from timing import compile_bytecode, timed, write

MODULE = f"import numpy as np\n{CELLS['ols_lstsq']}"


def median(folder, command, runs):
    return statistics.median(timed(folder, command) for _ in range(runs))


def edited(number):
    return CELLS["ols_lstsq"].replace("design", f"design{number}")


def in_watch_mode(folder):
    """From the save to the verdict."""
    write(folder / "watched.py", f"{IMPORTS}\n{edited(0)}")
    command = [sys.executable, "-m", "grader", "check", "watched.py", "--watch"]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, **options) as process:
        times = []
        for number in range(12):
            started = time.perf_counter()
            if number:
                write(folder / "watched.py", f"{IMPORTS}\n{edited(number)}")
            assert any("1 of 1" in line for line in process.stdout)
            times.append(time.perf_counter() - started)
            time.sleep(0.2)
        process.kill()
    return statistics.median(times[1:])


def in_a_notebook(folder):
    check = "t = time.perf_counter(); grader.show(grader.check_notebook('fit_ols')); "
    check += "times.append(time.perf_counter() - t)"
    sources = [f"{IMPORTS}\nimport grader, time\ntimes = []"]
    sources += [source for number in range(12) for source in (edited(number), check)]
    cells = [nbformat.v4.new_code_cell(source) for source in [*sources, "print(times[1:])"]]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, resources={"metadata": {"path": str(folder)}}).execute()
    assert "1 of 1 exercise passed" in str(notebook.cells[-2].outputs)
    return statistics.median(json.loads(notebook.cells[-1].outputs[0].text))


def over_http(folder):
    """Saving a draft and checking it, as the exercise's page does."""
    command = [sys.executable, "-m", "grader", "serve", "--no-browser", "--port=0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        link = next(line for line in server.stdout if line.startswith("http")).strip()
        page, times, version = f"{link}exercise/fit_ols", [], ""
        for number in range(12):
            started, draft = time.perf_counter(), f"{IMPORTS}\n{edited(number)}".encode()
            save = urllib.request.Request(f"{page}/draft?based_on={version}", draft, method="PUT")
            version = json.load(urllib.request.urlopen(save))["version"]
            assert b"Everything is right" in urllib.request.urlopen(f"{page}/check", b"").read()
            times.append(time.perf_counter() - started)
        server.send_signal(signal.SIGINT)
    return statistics.median(times[1:])


if __name__ == "__main__":
    compile_bytecode()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timed(folder, "statgrade start .")
        write(folder / "hw.py", MODULE)
        cells = {"imports": IMPORTS, "fit_ols": CELLS["ols_lstsq"]}
        write(folder / "hw.ipynb", nbgrader_notebook(cells, {"fit_ols": assertions("fit_ols")}))
        python, validate = (
            median(folder, "python hw.py", 11),
            median(folder, "nbgrader validate hw.ipynb", 3),
        )
        rows = [
            ("Cold, a numpy module", median(folder, "statgrade check hw.py", 11), python, 1 / 4),
            ("Cold, a notebook", median(folder, "statgrade check hw.ipynb", 5), validate, 3),
            ("Recheck in watch mode", in_watch_mode(folder), validate, 50),
            ("Recheck in a notebook", in_a_notebook(folder), validate, 50),
            ("Recheck in the web app", over_http(folder), validate, 15),
        ]
    for work, ours, theirs, target in rows:
        ratio = f"{theirs / ours:.2f} times as fast; the target is {target:g}"
        print(f"{work:22} {1000 * ours:6.0f} ms against {1000 * theirs:5.0f} ms: {ratio}")
    sys.exit(any(theirs / ours < target for _, ours, theirs, target in rows))
