"""nbgrader and otter on the same work. Each gives its seconds, and who got full marks."""

import csv
import json
import time
from concurrent.futures import ThreadPoolExecutor

from notebooks import nbgrader_notebook, plain_notebook
from timing import timed, write


def full_marks(file, student, score, maximum):
    with file.open() as table:
        rows = list(csv.DictReader(table))
    return {row[student] for row in rows if float(row[score]) == float(row[maximum])}


def nbgrader(folder, work, tests, files, processes=1):
    """`autograde` and `generate_feedback`. Each process has a copy of the course, and a share."""
    courses = [folder / str(number) for number in range(processes)]
    for number, course in enumerate(courses):
        for name, text in files.items():
            write(course / "source/hw1" / name, text)
        write(course / "source/hw1/hw1.ipynb", nbgrader_notebook(list(work.values())[-1], tests))
        timed(course, "nbgrader generate_assignment hw1")
        for student in list(work)[number::processes]:
            notebook = nbgrader_notebook(work[student], tests)
            write(course / f"submitted/{student}/hw1/hw1.ipynb", notebook)
    commands, started = ("nbgrader autograde hw1", "nbgrader generate_feedback hw1"), time.time()
    with ThreadPoolExecutor(processes) as pool:
        list(pool.map(lambda course: timed(course, *commands), courses))
    seconds, passed = time.time() - started, set()
    assert len(list(folder.glob("*/feedback/*/hw1/*.html"))) == len(work)
    for course in courses:
        timed(course, "nbgrader export")
        passed |= full_marks(course / "grades.csv", "student_id", "score", "max_score")
    return seconds, passed


def otter(folder, work, tests, command, files=()):
    """`otter run`, which uses no container, once for each submission."""
    for name, assertions in tests.items():
        test = f"OK_FORMAT = False\nfrom otter.test_files import test_case\nname = {name!r}\n"
        test += f"@test_case(points=10)\ndef test(env):\n    exec({assertions!r}, dict(env))\n"
        write(folder / f"tests/{name}.py", test)
    for name in files:
        write(folder / name, files[name])
    timed(folder, f"{command} generate -o autograder.zip {' '.join(files)}")
    seconds, passed = 0, set()
    for student, cells in work.items():
        write(folder / f"{student}.ipynb", plain_notebook(cells))
        seconds += timed(folder, f"{command} run -a autograder.zip {student}.ipynb")
        results = json.loads((folder / "results.json").read_text())["tests"]
        if sum(test.get("score", 0) for test in results) == 10 * len(tests):
            passed.add(student)
    return seconds, passed
