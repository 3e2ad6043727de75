"""`statgrade nbgrader autograde` and `nbgrader autograde` on one course, side by side."""

import shutil
import sys
import tempfile
from pathlib import Path

import click
from notebooks import RIGHT, assertions, nbgrader_notebook, student_cells
from timing import compile_bytecode, timed, write

TARGET = 15


@click.command()
@click.option("--size", default=100, help="Submissions, which both grade.")
def main(size):
    compile_bytecode()
    tests = {name: assertions(name) for name in RIGHT}
    with tempfile.TemporaryDirectory() as name:
        ours, theirs = Path(name, "ours"), Path(name, "theirs")
        write(ours / "source/hw1/hw1.ipynb", nbgrader_notebook(student_cells(1, False), tests))
        timed(ours, "nbgrader generate_assignment hw1")
        for seed in range(size):
            cells = student_cells(seed, seed % 3 == 0)
            cells.pop("experiment", None)
            write(ours / f"submitted/s{seed}/hw1/hw1.ipynb", nbgrader_notebook(cells, tests))
        shutil.copytree(ours, theirs)
        seconds = (
            timed(ours, "statgrade nbgrader autograde hw1"),
            timed(theirs, "nbgrader autograde hw1"),
        )
        grades = []
        for folder in (ours, theirs):
            timed(folder, "nbgrader export")
            grades.append(sorted((folder / "grades.csv").read_text().splitlines()))
    assert grades[0] == grades[1], "the two disagree"
    print(f"statgrade  {seconds[0]:7.1f} s for {size}\nnbgrader   {seconds[1]:7.1f} s")
    print(f"ratio      {seconds[1] / seconds[0]:7.1f}")
    sys.exit(seconds[1] / seconds[0] < TARGET)


if __name__ == "__main__":
    main()
