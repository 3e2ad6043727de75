"""Exceptions, traced back to the first statement that failed."""

import difflib
import re

from grader.engine.attempts import Attempt
from grader.engine.diagnosis.colab import colab_requirement, silent_requirement
from grader.engine.result import Diagnosis
from grader.engine.script import Script
from grader.engine.session import FATAL
from grader.sandbox.protocol import OUR_PACKAGES, Failure
from grader.submission.documents import Location
from grader.submission.outline import ANYTHING
from grader.submission.reading import Submission, words

INSTALLED = ("numpy", "scipy", "pandas", "sklearn", "statsmodels", "matplotlib", "seaborn", "np")
# What the installed libraries import only when a feature needs it.
OPTIONAL = words(
    "tabulate jinja2 openpyxl xlrd xlsxwriter odf pyarrow fastparquet tables lxml bs4 html5lib "
    "sqlalchemy fsspec xarray numba numexpr bottleneck pooch cvxopt polars rich yaml"
)
SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
IMPORTED = re.compile(r"\b(?:import(?:_module)?|from)\b.*")
ARGUMENT_COUNT = re.compile(r"positional arguments?|required keyword-only")
EXPLANATIONS = {
    "NotImplementedError": "The stub's `raise NotImplementedError` is still reached. Remove it.",
    "EOFError": "Nobody is there to answer `input()`: use the function's arguments.",
    "SystemExit": "It exits the program where it should return a value.",
    "RecursionError": "The recursion never reaches a case that stops it.",
    "PermissionError": "Graded code has no network, and cannot start programs or open other files.",
    "FileNotFoundError": "Use the function's arguments: the grader does not have your files.",
}


def first_cause(script: Script, failures: dict[int, Failure], failure: Failure) -> Failure:
    """If a name is undefined because the statement that binds it failed, that failure."""
    for _ in failures:
        if failure.kind not in ("NameError", "NotDefined"):
            break
        name = failure.message if failure.kind == "NotDefined" else failure.name
        earlier = [i for i in script.binding(name) or script.binding(ANYTHING) if i in failures]
        if not earlier:
            break
        failure = failures[earlier[-1]].at(script.statements[earlier[-1]].location)
    return failure


def missing_package(submission: Submission, attempt: Attempt) -> str | None:
    """The package, or Colab's version of one, without which the answer cannot be judged."""
    script = attempt.plan.script
    failures = [trial.outcome.failure for trial in attempt.card.trials]
    for trial in attempt.card.trials:  # a lab's variable may have kept an earlier value
        failures += map(trial.outcome.causes.get, trial.faults)
    used = [script.statements[index] for index in script.needed(attempt.task.exercise.names)]
    # Where the last definition was lost, an earlier draft has been run in its place.
    redefined = {bound for s in used if s.role == "function" for bound in s.binds}
    failures += [attempt.failures.get(script.binding(bound)[-1]) for bound in sorted(redefined)]
    if not any(failures):
        return silent_requirement(attempt.code)
    imported = words(" ".join(i for d in submission.documents for i in IMPORTED.findall(d.text)))
    for failure in filter(None, failures):
        cause = first_cause(script, attempt.failures, failure)
        # The name must be known beforehand, so that it cannot carry hidden data out.
        is_absent = cause.kind == "ModuleNotFoundError" and cause.name in imported | OPTIONAL
        if is_absent and not _is_misspelt(cause.name.lower()):
            return cause.name
        if requirement := colab_requirement(cause, attempt.code):
            return requirement
    return silent_requirement(attempt.code)


def needs_package(package: str, cause: Failure | None, *, settled: bool) -> Diagnosis:
    if "==" in package:
        name, version = package.split("==")
        lack = f"This relies on Colab's {name} {version}, and goes wrong with the version here"
        lack += f" ({cause.kind}: {_first_line(cause.message)})." if cause else "."
    else:
        lack = (
            f"This needs `{package}`, which is not installed here. "
            "If that is a module of your own, hand it in too."
        )
    outcome = "The course does not support it." if settled else "No score is given for now."
    where = cause.trace[-1] if cause and cause.trace else None
    return Diagnosis("needs_package", f"{lack} {outcome}", where)


def exception(
    script: Script, failures: dict[int, Failure], failure: Failure, signature: str
) -> Diagnosis:
    """`failure` must come from a process that has seen no hidden data."""
    cause = first_cause(script, failures, failure)
    where, at = _place(script, cause)
    name = signature.partition("(")[0]
    if cause.kind == "Forbidden":
        what = "statgrade's own code" if cause.message in OUR_PACKAGES else "off limits here"
        message = f"`{cause.message}`, used{at}, is {what}: {name} is to be written from scratch."
        return Diagnosis("forbidden", message, where)
    if cause is failure and cause.kind in FATAL:
        return Diagnosis(cause.kind, f"{name} {cause.message}.")
    if cause.kind == "NotDefined":
        return Diagnosis("not_a_function", f"{name} is not a function once your code has run.")
    if cause.kind == "WireError":
        return Diagnosis("too_large", f"What {name} returned cannot be graded: {cause.message}.")
    if cause.kind == "TypeError" and not where and ARGUMENT_COUNT.search(cause.message):
        message = f"The grader calls `{signature}`, but your function takes other arguments"
        definition = script.definition(name)
        where = definition.location if definition else None
        return Diagnosis("signature", f"{message}: {cause.message}.", where)

    message = statement_failure(script, cause).message
    if cause is not failure:
        lost = name if failure.kind == "NotDefined" else failure.name
        message += f" Because of that, `{lost}` was never defined."
    elif cause.kind in EXPLANATIONS:
        message += f" {EXPLANATIONS[cause.kind]}"
    if cause.kind in SYNTAX_ERRORS:
        return Diagnosis("syntax_error", message, where)
    return Diagnosis("exception" if cause is failure else "earlier_error", message, where)


def statement_failure(script: Script, cause: Failure) -> Diagnosis:
    where, at = _place(script, cause)
    if cause.kind in FATAL:
        return Diagnosis(cause.kind, f"The statement{at} {cause.message}.", where)
    if cause.kind == "Forbidden":
        return Diagnosis("forbidden", f"`{cause.message}`, used{at}, is off limits here.", where)
    text, kind = _first_line(cause.message), cause.kind
    message = f"{kind}{at}{': ' if text else ''}{text}."
    return Diagnosis("syntax_error" if kind in SYNTAX_ERRORS else "exception", message, where)


def _place(script: Script, cause: Failure) -> tuple[Location | None, str]:
    where = cause.trace[-1] if cause.trace else None
    if where and where.file != script.document.name:
        return where, f" in {where.file}, {where}"
    return where, f" at {where}" if where else ""


def _is_misspelt(package: str) -> bool:
    """`nunpy` is, but `geopandas` and `tslearn` are packages of their own."""
    alike = [p for p in INSTALLED if p[0] == package[0] and abs(len(p) - len(package)) < 2]
    return bool(difflib.get_close_matches(package, alike, cutoff=0.8))


def _first_line(message: str) -> str:
    return message.strip().partition("\n")[0][:300].rstrip(".")
