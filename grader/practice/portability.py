"""What works on a student's own machine, and may not where their work is graded."""

import re
import sys
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.authoring import Exercise
from grader.engine.diagnosis.causes import INSTALLED
from grader.engine.script import Script
from grader.submission.reading import Submission

IMPORT = re.compile(r"^\s*(?:from +(\w+)|import +([\w., ]+))", re.M)
EVERYWHERE = {
    *sys.stdlib_module_names,
    *INSTALLED,
    "grader",
    "ISLP",
    "google",
    "IPython",
    "joblib",
    "patsy",
    "pylab",
    "tqdm",
}


def cautions(work: Submission, scripts: list[Script], exercises: list[Exercise]) -> Iterator[str]:
    """Only about what the answers depend on."""
    main, *helpers = scripts
    needed = main.needed([name for exercise in exercises for name in exercise.names])
    code = "\n".join(
        line for index in sorted(needed) for line in main.lines(main.statements[index])
    )
    imported = _imported(code)
    own = {PurePosixPath(s.document.name).parts[0].removesuffix(".py"): s.document for s in helpers}
    used = [own[name] for name in sorted(imported & own.keys())]
    imported |= {name for document in used for name in _imported(document.text)}
    given = {file for exercise in exercises for file in exercise.files}
    data = [name for name in work.files if PurePosixPath(name).name in code and name not in given]
    if files := [*(document.name for document in used if document.name not in given), *data]:
        yield f"Your answers use {', '.join(files)}, which you must hand in too."
    if packages := sorted(imported - EVERYWHERE - own.keys()):
        yield f"Your answers import {', '.join(packages)}, which the grader may lack. Ask first."


def _imported(code: str) -> set[str]:
    lists = ",".join(map("".join, IMPORT.findall(code)))
    return set(re.findall(r"(?:^|,) *(\w+)", lists))
