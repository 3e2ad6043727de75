"""Running a master on its own data: which files it reads, and whether its answers can be graded."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from grader.authoring import Mismatch, read_table
from grader.authoring.homework import Homework, MarkedAnswer, Solved
from grader.authoring.lab import Dataset
from grader.authoring.plain import COMPARED_PARTS, kind_of, plain, tag_of
from grader.compare import ByType, Predictions
from grader.compare.grids import Grid
from grader.compare.models import LOSSES
from grader.engine.by_hand import draw_figure
from grader.engine.master_run import MasterRunner, MasterValues
from grader.engine.scoring import difference
from grader.engine.task import Task
from grader.errors import StatgradeError
from grader.masters.answers import comparison_for, exercises_of
from grader.masters.master import Master
from grader.masters.sources import Source, contents, find_source
from grader.sandbox import wire
from grader.sandbox.launcher import Sandbox
from grader.sandbox.protocol import Failure

MAX_ROUNDS = 30  # each finds the files that the one before did not get as far as
RESEEDED_RUNS, SPREAD_RUNS = 2, 8
SPREAD_MARGIN = 2.5
ROUNDING_ERROR = 1e-7
PREDICTION_MARGIN = 0.1
MAX_WORDS = 8
CLOCK = re.compile(r"""\.(now|today|utcnow)\(|(Timestamp|to_datetime)\(["'](now|today)["']""")


class Solver:
    """Runs one master on any dataset, once `find_files` has run it on its own."""

    def __init__(self, master: Master, sandbox: Sandbox, seconds: float) -> None:
        self.master, self.folder = master, master.file.parent
        self.homework: Homework = master.homework("")
        self.sandbox, self.seconds = sandbox, seconds
        first = exercises_of(self.homework)[0]
        self.runner = MasterRunner(sandbox, first, seconds, self.homework.solution)
        self.truths: dict[str, Any] = {}

    def close(self) -> None:
        self.runner.workspace.close()

    def find_files(self) -> tuple[list[Source], Solved]:
        """Run the master until it has every file that it asks for, and return them and its key."""
        sources: dict[str, Source] = {}
        for _ in range(MAX_ROUNDS):
            files = contents(self.folder, list(sources.values()))
            values = self.runner.run(Dataset(files), draws=True)
            modules = [f"{f.name}.py" for f in values.failures if f.kind == "ModuleNotFoundError"]
            found = (find_source(self.folder, asked) for asked in [*values.wanted_files, *modules])
            if not (new := {s.name: s for s in found if s and s.name not in sources}):
                break
            sources |= new
        for failure in [*values.failures, *values.causes.values()][:1]:
            raise self._failure(failure, values)
        for marked in self.master.answers:
            self._check_comparable(marked, values, sources)
        given = self._solved(files, values)
        quick = self.solve(files, given.dataset.probes)
        self.homework.must_draw = isinstance(quick, Failure) or bool(self.changed(given, quick))
        return list(sources.values()), given

    def solve(
        self, files: dict[str, bytes], probes: dict[str, bytes] | None = None, seed: int = 0
    ) -> Solved | Failure:
        """Return the master's key on some files, or why an answer has none there."""
        dataset = Dataset(files, probes or {})
        values = self.runner.run(dataset, draws=self.homework.must_draw, seed=seed)
        if lacking := [m.name for m in self.master.answers if m.name not in values.keys]:
            return values.causes.get(lacking[0]) or Failure("NameError", f"{lacking[0]} is not set")
        try:
            return self._solved(files, values)
        except Mismatch as mismatch:
            return Failure("ValueError", str(mismatch))

    def changed(self, one: Solved, other: Solved, *, as_typed: bool = False) -> list[str]:
        """Return the answers whose key on one dataset would be wrong on the other.

        `as_typed` first rounds a number, as someone would who copies it from their screen.
        """
        found = []
        for marked in (m for m in self.master.answers if "truth" not in m.options):
            typed, key = (wire.decode(side.keys[marked.name]) for side in (one, other))
            typed = float(f"{typed:.3g}") if as_typed and isinstance(typed, float) else typed
            if difference(comparison_for(marked, key), "", typed, key, ()):
                found.append(marked.name)
        return found

    def figures(self, given: Solved) -> dict[str, str]:
        """Draw the master's own figures, for markers to compare with."""
        homework = msgspec.structs.replace(self.homework, public=[given])
        task = Task(exercises_of(homework)[0], self.runner.task.terms)
        names = [name for name, question in self.master.questions.items() if question.is_figure]
        return {n: draw_figure(self.runner.workspace, task, self.runner.script, n) for n in names}

    def require_steady(self, given: Solved) -> None:
        """Raise if an answer depends on the date or on an unseeded draw: right work would fail."""
        script = self.runner.script
        for marked in self.master.answers:
            for step in script.needed([marked.name]):
                if CLOCK.search(script.source(step)):
                    problem = f"`{marked.name}` depends on the day on which it is run"
                    cell = script.statements[step].location.cell
                    raise self.master.error(cell, f"{problem}. Use a date that the question gives.")
        for name in self.unsteady(given, RESEEDED_RUNS):
            [marked] = [each for each in self.master.answers if each.name == name]
            option = proposed_tolerance(marked, given, self.reseeded(given, SPREAD_RUNS))
            allow = (
                f", or allow for it with `# ANSWER {marked.points:g} {option}`" if option else ""
            )
            raise self.master.error(
                marked.cell,
                f"`{name}` changes from run to run, so right work would fail. Give each random "
                f"draw a seed, such as `random_state=0`, and state it in the question{allow}.",
            )

    def unsteady(self, given: Solved, count: int) -> list[str]:
        runs = self.reseeded(given, count)
        return list(dict.fromkeys(name for run in runs for name in self.changed(run, given)))

    def reseeded(self, given: Solved, count: int) -> list[Solved]:
        files, probes = given.dataset.files, given.dataset.probes
        runs = (self.solve(files, probes, seed) for seed in range(1, count + 1))
        return [run for run in runs if isinstance(run, Solved)]

    def _solved(self, files: dict[str, bytes], values: MasterValues) -> Solved:
        keys = dict(values.keys)
        for marked in (m for m in self.master.answers if "truth" in m.options):
            keys[marked.name] = wire.encode(self._target(marked, values.value(marked.name)))
        return Solved(Dataset(files, values.probes), keys)

    def _target(self, marked: MarkedAnswer, predicted: Any) -> dict[str, Any]:
        """Return the key of a prediction: the truth, and a limit just above the master's loss."""
        if marked.name not in self.truths:
            self.truths[marked.name] = _truth(self.folder / marked.options["truth"])
        truth = self.truths[marked.name]
        is_classes = truth.dtype.kind != "f" and len(np.unique(truth)) <= max(2, len(truth) // 10)
        is_classes = is_classes and not np.any(
            np.asarray(predicted).dtype.kind == "f" and np.asarray(plain(predicted)) % 1
        )
        loss: Any = "error" if is_classes or truth.dtype.kind == "U" else "mse"
        mine, actual = (
            Predictions(loss=loss).read(side, truth.copy()) for side in (predicted, truth)
        )
        levels, counts = np.unique(actual, return_counts=True)
        constant = actual.mean() if loss == "mse" else levels[counts.argmax()]
        own, trivial = (LOSSES[loss][1](guess, actual) for guess in (mine, np.array([constant])))
        if own >= trivial:
            raise Mismatch("it predicts the last column no better than a constant does.")
        margin = marked.options.get("tolerance", PREDICTION_MARGIN)
        limit = own * (1 + margin) + marked.options.get("within", 0)
        return {"truth": truth, "limit": min(limit, (own + trivial) / 2), "loss": loss}

    def _check_comparable(
        self, marked: MarkedAnswer, values: MasterValues, sources: dict[str, Source]
    ) -> None:
        name, error = marked.name, self.master.error
        if marked.is_function and not values.probes.get(name):
            how = "Call it, with arguments that are data or variables"
            raise error(
                marked.cell, f"The master never calls `{name}`, so it cannot be tried. {how}."
            )
        key = values.value(name)
        if truth := marked.options.get("truth"):
            if any(Path(source.path) == Path(truth) for source in sources.values()):
                problem = f"The master reads {truth}, and so students would get it"
                raise error(
                    marked.cell, f"{problem}. Remove what reads it; `verify` gives the loss."
                )
            try:
                self._target(marked, key)
            except (Mismatch, StatgradeError) as fault:
                raise error(marked.cell, f"`{name}` does not fit {truth}: {fault}") from None
        elif what := next(_incomparable(key), None):
            verb = "returns" if marked.is_function else "is"
            advice = "Mark a number, a table or a fitted model that you get from it"
            if what == "a sentence":
                advice = f"Make it a written answer: a Markdown cell that starts `ANSWER {name}`"
            elif re.search(r"Figure|Axes|Grid", what):
                advice = f"For a picture, put `# FIGURE {name}` in its cell"
            raise error(marked.cell, f"`{name}` {verb} {what}, which cannot be compared. {advice}.")

    def _failure(self, failure: Failure, values: MasterValues) -> StatgradeError:
        where = failure.trace[0] if failure.trace else None
        place = f"{self.master.file.name}, {where}" if where else self.master.file.name
        message = " ".join(failure.message.split())[:300]
        missing = [asked for asked in values.wanted_files if not find_source(self.folder, asked)]
        missing = [asked for asked in missing if asked in message or "://" in asked]
        if missing and re.search("FileNotFound|URLError|OSError|Permission", failure.kind):
            last = re.split(r"[/\\]", missing[0].partition("?")[0])[-1]
            why = (
                "Graded code has no network" if "://" in missing[0] else f"There is no {missing[0]}"
            )
            return StatgradeError(f"{place}: {why}. Put {last} beside the notebook.")
        if failure.kind == "timeout":
            return StatgradeError(f"{place}: This {message}. Raise `time_limit` in the assignment.")
        advice = "The master must run from top to bottom, in a new kernel, with no network"
        if failure.kind == "ModuleNotFoundError":
            advice = "Install it where statgrade is, or put the module beside the notebook"
        return StatgradeError(f"{place}: {failure.kind}: {message.rstrip('.')}. {advice}.")


def proposed_tolerance(marked: MarkedAnswer, given: Solved, runs: list[Solved]) -> str:
    """Return an option that allows for the spread of an answer, or "" if it is not numbers."""
    with contextlib.suppress(Mismatch, ValueError, TypeError, KeyError):
        key, *others = (_numbers(wire.decode(run.keys[marked.name])) for run in [given, *runs])
        spread = SPREAD_MARGIN * max(np.nanmax(np.abs(other - key)) for other in others)
        size = np.nanmax(np.abs(key))
        option, value = ("tolerance", spread / size) if spread < 0.5 * size else ("within", spread)
        return (
            f"{option}={float(f'{value:.1g}'):g}"
            if spread > ROUNDING_ERROR * max(size, 1e-3)
            else ""
        )
    return ""


def _numbers(key: Any) -> Any:
    if tag_of(key) == "calls":
        return np.concatenate([_numbers(result) for result in key["results"]])
    return np.array(
        Grid.of(key["coefficients"] if tag_of(key) == "model" else key).columns, float
    ).ravel()


def _incomparable(key: Any, depth: int = 0) -> Iterator[str]:
    """Yield what a key holds that no comparison can judge."""
    match tag_of(key):
        case "object":
            yield kind_of(key)
        case "model" if not (key.keys() & COMPARED_PARTS or key.get("outputs")):
            yield f"a {key['type']} that the master does not fit to a table or an array"
        case "calls" if all(result is None for result in key["results"]):
            yield "None"
        case "calls":
            yield from (what for each in key["results"] for what in _incomparable(each, depth + 1))
        case "" if isinstance(key, dict | list):
            items = key.values() if isinstance(key, dict) else key
            yield from (what for item in items for what in _incomparable(item, depth + 1))
        case "" if key is None and not depth:
            yield "None"
        case "" if isinstance(key, str) and len(key.split()) > MAX_WORDS and not depth:
            yield "a sentence"
    if not depth:
        try:
            ByType().compare(key, key)
        except Exception:
            yield kind_of(key)


def _truth(file: Path) -> Any:
    """Return the last column of the file that holds what is to be predicted."""
    column = read_table(file, min_columns=1).iloc[:, -1]
    if column.isna().any():
        raise StatgradeError(f"its last column, {column.name}, has a missing value.")
    values = column.to_numpy()
    return values if values.dtype.kind in "biuf" else values.astype(str)
