"""Grading a class, beside nbgrader and otter. Exits 1 if a target is missed.

All get the same notebooks and the same kinds of case, and their verdicts must agree. Times are
of whole commands, confined and with HTML feedback written, on a machine that is otherwise idle.
"""

import json
import os
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the sandbox, for timing the students' own code

import click
import notebooks
import peers
from notebooks import LAB, RIGHT, assertions, lab_cells, plain_notebook, student_cells
from timing import compile_bytecode, cost, write

from grader.authoring import catalogue
from grader.authoring.cases import draw_cases
from grader.authoring.values import fresh

del os.environ["OPENBLAS_NUM_THREADS"]
SIZE = 200
GRADE = "statgrade grade hw1.toml submissions --out out"
misses = []


def report(work, figures, value, *, at_least=None, at_most=None):
    target = f"at least {at_least}" if at_least else f"at most {at_most}" if at_most else "none"
    print(f"{work:42} {value:7.2f}  {figures} (target: {target})", flush=True)
    if (at_least and value < at_least) or (at_most and value > at_most):
        misses.append(work)


def class_of(size, cells):
    return {f"s{seed}": cells(seed) for seed in range(size)}


def statgrade(folder, work, exercises, right):
    write(folder / "hw1.toml", f"exercises = {json.dumps(list(exercises))}")
    for student, cells in work.items():
        write(folder / f"submissions/{student}.ipynb", plain_notebook(cells))
    spent = cost(folder, GRADE)
    assert len(list(folder.glob("out/feedback/*.html"))) == len(work)
    assert peers.full_marks(folder / "out/grades.csv", "student", "total", "max") == right
    return spent


def against(name, ours, peer, work, right, sample, at_least=None):
    """A sample and a small one give the peer's time for all, with its start-up counted once."""
    seconds = []
    for size in (2, sample):
        part = dict(islice(work.items(), size))
        with tempfile.TemporaryDirectory() as folder:
            spent, passed = peer(Path(folder), part)
        assert passed == right & part.keys(), "the verdicts disagree"
        seconds.append(spent)
    theirs = seconds[0] + (len(work) - 2) * (seconds[1] - seconds[0]) / (sample - 2)
    figures = f"{1000 * ours.seconds / len(work):.0f} ms against {1000 * theirs / len(work):.0f} ms"
    report(name, figures, theirs / ours.seconds, at_least=at_least)


def own_cpu(work):
    """Of the students' functions on as many cases, in this process, with the libraries loaded."""
    cases = {name: draw_cases(catalogue.load(name), b"benchmark") for name in RIGHT}
    exec(notebooks.IMPORTS, {})
    started = time.process_time()
    for cells in work.values():
        exec("\n".join(cells.values()), namespace := {})
        for name in RIGHT:
            for case in cases[name]:
                namespace[name](*fresh(case.args))
    return time.process_time() - started


def right_class(folder, sample, otter):
    work, tests = class_of(SIZE, student_cells), {name: assertions(name) for name in RIGHT}
    # Each course has a secret of its own, and one short run is at the mercy of the machine.
    runs = [statgrade(folder / name, work, RIGHT, set(work)) for name in ("one", "two", "class")]
    first = sorted(runs, key=lambda run: run.seconds)[1]
    for command in (GRADE, "statgrade regrade hw1.toml --out out"):
        again = cost(folder / "class", command).seconds
        figures = f"{again:.2f} s against {first.seconds:.2f} s"
        report(f"Unchanged, by {command.split()[1]}", figures, again / first.seconds, at_most=0.2)

    many = class_of(10 * SIZE, student_cells)
    large = statgrade(folder / "large", many, RIGHT, set(many))
    figures = f"{large.seconds:.1f} s against {first.seconds:.1f} s"
    report("Ten times the class: time", figures, large.seconds / first.seconds, at_most=11)
    figures = f"{large.megabytes:.0f} MB against {first.megabytes:.0f} MB"
    report("Ten times the class: memory", figures, large.megabytes / first.megabytes, at_most=1.5)

    whole, own = 1000 * first.cpu / SIZE, 1000 * own_cpu(work) / SIZE
    report(
        "CPU beyond their own code, in ms", f"{whole:.0f} less {own:.0f}", whole - own, at_most=60
    )
    for name, peer, size, target in [
        ("nbgrader", lambda at, part: peers.nbgrader(at, part, tests, {}), sample, 100),
        ("two nbgraders", lambda at, part: peers.nbgrader(at, part, tests, {}, 2), sample, None),
        ("otter", otter and (lambda at, part: peers.otter(at, part, tests, otter)), 6, None),
    ]:
        if peer:
            against(
                f"All right, times as fast as {name}", first, peer, work, set(work), size, target
            )


def realistic_class(folder, sample, _):
    work = class_of(SIZE, lambda seed: student_cells(seed, realistic=True))
    right = {student for seed, student in enumerate(work) if seed % 3}
    ours, tests = statgrade(folder, work, RIGHT, right), {name: assertions(name) for name in RIGHT}

    def peer(at, part):
        return peers.nbgrader(at, part, tests, {})

    against("Realistic, times as fast as nbgrader", ours, peer, work, right, sample, 30)


def lab_class(folder, sample, _):
    work = class_of(SIZE, lab_cells)
    ours = statgrade(folder, work, [LAB], set(work))

    def peer(at, part):
        return peers.nbgrader(at, part, *notebooks.lab_assertions())

    against("The lab, times as fast as nbgrader", ours, peer, work, set(work), sample, 10)


CLASSES = {"right": right_class, "realistic": realistic_class, "lab": lab_class}


@click.command()
@click.argument("classes", nargs=-1, type=click.Choice(list(CLASSES)))
@click.option("--sample", default=20, help="How many submissions nbgrader grades.")
@click.option("--otter", help="The path of an `otter` that has ipykernel and scikit-learn.")
def main(classes, sample, otter):
    compile_bytecode()
    for name in classes or CLASSES:
        with tempfile.TemporaryDirectory() as folder:
            CLASSES[name](Path(folder), sample, otter)
    sys.exit(f"Missed: {'; '.join(misses)}" if misses else 0)


if __name__ == "__main__":
    main()
