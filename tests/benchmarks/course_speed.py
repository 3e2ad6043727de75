"""A class that uploads within one minute, over HTTP. Exits 1 if a target is missed.

The work is the realistic class of class_speed.py. Each student asks for the feedback as often as
the page does, and an instructor watches the class. The second round has a kill of the server.
"""

import contextlib
import json
import random
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import click
import numpy as np
import requests
from notebooks import RIGHT, plain_notebook, student_cells
from timing import write

sys.path.append(str(Path(__file__).parents[1]))
from web.served import Visitor, server

MINUTE, TARGET_SECONDS, TARGET_SHARE = 60, 3, 0.95


def until_answered(send):
    """As a person reloads a page while the server is away."""
    while True:
        with contextlib.suppress(requests.RequestException):
            return send()
        time.sleep(0.5)


def hand_in(student, name, seed, at):
    """Seconds from first pressing the button to having the feedback."""
    work = plain_notebook(student_cells(seed, realistic=True))
    time.sleep(max(at - time.perf_counter(), 0))
    page, tries = until_answered(lambda: student.hand_in(name, work, "hw.ipynb")), 0
    while "exercises passed" not in page.text:
        assert page.ok, page.text
        time.sleep(min(0.1 * 1.4**tries, 4))
        page, tries = until_answered(lambda: student.get(f"/work/{name}/1")), tries + 1
    return time.perf_counter() - at


def rush(instructor, students, name, first_seed, midway):
    instructor.post(f"/staff/{name}/open", on="")
    is_over, rng, start = threading.Event(), random.Random(), time.perf_counter() + 1

    def watch():
        while not is_over.wait(4):
            until_answered(lambda: instructor.get(f"/staff/{name}"))

    with ThreadPoolExecutor(len(students) + 1) as pool:
        pool.submit(watch)
        waits = [
            pool.submit(hand_in, student, name, seed, start + rng.uniform(0, MINUTE))
            for seed, student in enumerate(students, first_seed)
        ]
        time.sleep(MINUTE / 2)
        midway()
        try:
            seconds = np.array([wait.result() for wait in waits])
        finally:
            is_over.set()
    rows = instructor.settled(name)
    right = {f"s{n}" for n in range(len(students)) if (first_seed + n) % 3}
    assert len(rows) == len(students), "an upload was lost"
    assert {key for key, row in rows.items() if row["total"] == row["max"]} == right
    share, (median, high) = np.mean(seconds < TARGET_SECONDS), np.percentile(seconds, [50, 95])
    print(
        f"{name:7} median {median:.2f} s, 95th percentile {high:.2f} s, longest"
        f" {max(seconds):.2f} s; {share:.1%} within {TARGET_SECONDS} s; none lost;"
        f" all graded after {time.perf_counter() - start:.0f} s"
    )
    return share >= TARGET_SHARE


@click.command()
@click.option("--size", default=300, help="Students.")
def main(size):
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:
        folder = Path(name)
        write(folder / "roster.csv", "ID\n" + "\n".join(f"s{number}" for number in range(size)))
        for assignment in ("calm", "killed"):
            write(folder / f"{assignment}.toml", f"exercises = {json.dumps(list(RIGHT))}")
        process, link = stack.enter_context(server(folder, "--roster", folder / "roster.csv"))
        instructor = Visitor(link)
        students = [Visitor(own) for own in instructor.student_links().values()]

        def kill_and_start():
            process.kill()
            process.wait()
            stack.enter_context(server(folder, "--port", urlsplit(link).port))

        met = [
            rush(instructor, students, "calm", 0, lambda: None),
            rush(instructor, students, "killed", size, kill_and_start),
        ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
