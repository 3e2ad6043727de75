"""Starting a run over a class. Its pool starts while the rest of statgrade is imported."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.assignments.layout import PRIVATE, output_folder, solution_files
from grader.jobs.pool import Pool

if TYPE_CHECKING:
    from grader.teaching.outcome import GradedClass


@dataclass(frozen=True)
class Options:
    out: Path | None = None
    jobs: int | None = None
    trusted: bool = False
    scheduler: str | None = None
    progress: Callable[[int, int], None] | None = None
    is_new: bool = False  # the assignment is not a renamed one, however alike they look


def grade_class(
    file: Path, submissions: Path, roster: Path | None, options: Options
) -> "GradedClass":
    """Import a download and its roster, grade what is new, and write the reports."""
    with _pool(file, options, submissions) as pool:
        from grader.teaching.grading import grade_download

        return grade_download(file, submissions, roster, options, pool)


def regrade_class(
    file: Path, never_lower: bool, everything: bool, options: Options
) -> "GradedClass":
    """Grade again whatever could now come out differently, and write the reports."""
    with _pool(file, options) as pool:
        from grader.teaching.grading import regrade

        return regrade(file, never_lower, everything, options, pool)


@contextlib.contextmanager
def _pool(file: Path, options: Options, *work: Path) -> Iterator[Callable[[], Pool]]:
    """Give a function that returns the pool, and starts it if that has not been done."""
    out = output_folder(file, options.out)

    @cache
    def pool() -> Pool:
        if options.scheduler:
            from grader.jobs.cluster import ClusterPool

            started: Pool = ClusterPool(options.scheduler, options.jobs, options.trusted)
        else:
            from grader.jobs.processes import local_pool

            private = [file.parent / PRIVATE, out, *work, *solution_files(file.parent)]
            started = local_pool(private, options.jobs, options.trusted)
        return stack.enter_context(contextlib.closing(started))

    with contextlib.ExitStack() as stack:
        if not out.exists():  # a first run is sure to need it
            pool()
        yield pool
