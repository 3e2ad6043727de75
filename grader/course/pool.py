"""Many submissions at once, with only a few of them in memory."""

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from itertools import islice, starmap

from grader.course.handed_in import submission
from grader.course.standing import Standing
from grader.engine.cores import available_cores
from grader.engine.grading import grade_submission
from grader.gradebook.records import Handin
from grader.gradebook.stored import Stored, Work
from grader.sandbox.launcher import Sandbox, require_confinement

Graded = dict[Work, Stored]
LOOK_SECONDS = 5


@dataclass(frozen=True)
class Pool:
    """`room` gives how many to have under way, and may raise if there is nowhere to grade."""

    start: Callable[[Handin, list[str]], Future[Graded]]
    room: Callable[[], int]

    def grade(self, waiting: Iterator[tuple[Handin, list[str]]]) -> Iterator[Graded]:
        """In the order in which they finish."""
        running: set[Future[Graded]] = set()
        while True:
            running.update(starmap(self.start, islice(waiting, max(self.room() - len(running), 0))))
            if not running:
                return
            finished, running = wait(running, LOOK_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in finished)


@contextlib.contextmanager
def on_this_machine(
    current: Standing, sandbox: Sandbox, jobs: int | None, trusted: bool
) -> Iterator[Pool]:
    tasks = {exercise.name: current.task(exercise) for exercise in current.exercises}
    for task in tasks.values():
        # Done while the fork server starts. A key that fails is reported for each student.
        with contextlib.suppress(Exception):
            _ = task.cases
    require_confinement(sandbox, trusted)

    def grade(handin: Handin, names: list[str]) -> Graded:
        read = partial(submission, current.book, handin)
        result = grade_submission(sandbox, [tasks[name] for name in names], read)
        return Stored.each(result, handin.digest, current.versions)

    # One more than the cores, since each thread spends some time waiting on the others.
    threads = ThreadPoolExecutor(size := jobs or available_cores() + 1)
    try:
        yield Pool(lambda handin, names: threads.submit(grade, handin, names), lambda: 2 * size)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
