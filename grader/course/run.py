"""Grading a whole class. The sandbox starts on one core while the rest is imported on another."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from grader.authoring import catalogue
from grader.course.layout import PRIVATE, output_folder
from grader.course.outcome import GradedClass, Options
from grader.sandbox.launcher import Sandbox

USUAL_LIBRARIES = {"pandas"}  # someone in every class needs it


def grade_class(
    file: Path, submissions: Path, roster: Path | None, options: Options
) -> GradedClass:
    with _sandbox(file, options, submissions) as sandbox:
        from grader.course.batch import grade_download

        return grade_download(file, submissions, roster, options, sandbox)


def regrade_class(file: Path, never_lower: bool, everything: bool, options: Options) -> GradedClass:
    with _sandbox(file, options) as sandbox:
        from grader.course.batch import regrade

        return regrade(file, never_lower, everything, options, sandbox)


@contextlib.contextmanager
def _sandbox(file: Path, options: Options, *work: Path) -> Iterator[Sandbox | None]:
    """None for a cluster, whose workers have their own."""
    if options.scheduler:
        yield None
        return
    ours = [file.parent / PRIVATE, output_folder(file, options.out)]
    with Sandbox(private=[*ours, *work, *catalogue.own_files(file.parent).values()]) as sandbox:
        sandbox.load_ahead(USUAL_LIBRARIES)
        yield sandbox
