"""Drawing the datasets of a homework, and finding out which answers move with them."""

import hmac
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from grader.authoring import Rng, catalogue
from grader.authoring.cases import PUBLIC_SECRET
from grader.authoring.homework import Kind, MarkedAnswer, Solved
from grader.authoring.imports import run_own
from grader.authoring.plain import tag_of
from grader.errors import StatgradeError
from grader.masters.answers import is_names
from grader.masters.data_files import DataFile, read_data_file
from grader.masters.solving import Solver
from grader.sandbox import wire
from grader.sandbox.protocol import Failure

TRIALS = 4
HIDDEN_DATASETS = 2
# Each draw that changes a conclusion is followed by a milder one.
STRENGTHS = (1, 1, 1, 0.7, 0.7, 0.7, 0.5, 0.5, 0.5, 0.3, 0.3, 0.3, *[0.15] * 8, *[0.07] * 10)
# More than are needed, among which those that move the most answers are taken.
SPARE_CANDIDATES, MAX_CANDIDATES = 3, 16
CHOICE = re.compile(
    r"best|optim|chosen|(?<!\.)choice|select(?!_dtypes)|(arg|idx)(min|max)|\.(alpha|C)_"
)

Files = dict[str, bytes]


class Drawer:
    """Makes datasets like the `given` one. `supplied` is the instructor's folder or generator."""

    def __init__(self, solver: Solver, given: Solved, supplied: Path | None) -> None:
        self._solver, self._given, self._supplied = solver, given, supplied
        self._solved: dict[tuple[bytes, int, float], Solved | Failure] = {}

    @cached_property
    def data_files(self) -> dict[str, DataFile]:
        return {name: read_data_file(name, c) for name, c in self._given.dataset.files.items()}

    def kinds(self) -> dict[str, Kind]:
        """Tell each answer's kind from a few trials. They need no secret, so a handout agrees."""
        trials = [self._draw(PUBLIC_SECRET, number, 1) for number in range(TRIALS)]
        trials += [self._solver.solve(files) for files in self._supplied_files()]
        solved = [trial for trial in trials if isinstance(trial, Solved)]
        if not solved:  # the master may take only mild changes
            solved = self.datasets(PUBLIC_SECRET, 1, {})
        changes = [self._solver.changed(self._given, trial) for trial in solved]
        return {
            marked.name: self._kind(marked, [marked.name in changed for changed in changes])
            for marked in self._solver.master.answers
        }

    def datasets(self, secret: bytes, count: int, kinds: dict[str, Kind]) -> list[Solved]:
        """Return datasets that keep every conclusion, and move as many other answers as can be."""
        kept = {name for name, kind in kinds.items() if kind == "conclusion"}
        computed = {name for name, kind in kinds.items() if kind == "computed"}
        found: list[tuple[set[str], Solved]] = []  # each with the answers that it leaves unmoved
        lost: Counter[str] = Counter()
        failure, strengths = None, iter(STRENGTHS)
        supplied = list(self._supplied_files()) if secret != PUBLIC_SECRET else []
        strength: float | None = next(strengths)
        for number in itertools.count():
            if strength is None or (supplied and number == len(supplied)):
                break
            drawn = (
                self._solver.solve(supplied[number])
                if supplied
                else self._draw(secret, number, strength)
            )
            if isinstance(drawn, Failure):
                failure, strength = drawn, next(strengths, None)
            elif changed := kept.intersection(self._solver.changed(self._given, drawn)):
                lost.update(changed)
                strength = next(strengths, None)
            else:
                rounded = self._solver.changed(self._given, drawn, as_typed=True)
                moved = set(self._solver.changed(self._given, drawn)).intersection(rounded)
                found.append((computed - moved, drawn))
                if not supplied and _is_enough([still for still, _ in found], count):
                    break
        if not found:
            raise self._no_dataset(lost, failure, number)
        choices = itertools.combinations(found, len(found) if supplied else min(count, len(found)))
        best = min(choices, key=lambda chosen: _unmoved([still for still, _ in chosen]))
        return [drawn for _, drawn in best]

    def _draw(self, secret: bytes, number: int, strength: float) -> Solved | Failure:
        """Each file has its own stream, so that adding a file or an answer changes no other."""
        if (key := (secret, number, strength)) not in self._solved:
            files = {
                name: file.varied(_stream(secret, name, number), strength)
                for name, file in self.data_files.items()
            }
            if self._supplied and self._supplied.suffix == ".py":
                files = self._given.dataset.files | self._generated(_stream(secret, "", number))
            is_same = files == self._given.dataset.files
            self._solved[key] = self._given if is_same else self._solver.solve(files)
        return self._solved[key]

    def _generated(self, rng: Rng) -> Files:
        assert self._supplied
        try:
            tables = run_own(self._supplied)["draw"](rng)
            files = {name: table.to_csv(index=False).encode() for name, table in tables.items()}
        except Exception as error:
            form = "It must define `draw(rng)`, which returns a DataFrame for each file's name"
            raise StatgradeError(f"{catalogue.failure(self._supplied, error)}. {form}.") from None
        return self._by_known_names(files, self._supplied)

    def _supplied_files(self) -> Iterator[Files]:
        """Yield a dataset for each folder within the instructor's, or else for that folder."""
        if not self._supplied or self._supplied.suffix == ".py":
            return
        for folder in sorted(p for p in self._supplied.glob("[!.]*") if p.is_dir()) or [
            self._supplied
        ]:
            files = {
                path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()
            }
            yield self._given.dataset.files | self._by_known_names(files, folder)

    def _by_known_names(self, files: Files, origin: Path) -> Files:
        known = {name.rpartition("/")[2].casefold(): name for name in self._given.dataset.files}
        found = {
            known[last]: c
            for n, c in files.items()
            if (last := n.rpartition("/")[2].casefold()) in known
        }
        if not found:
            raise StatgradeError(
                f"{origin} has none of the master's files: {', '.join(known.values())}."
            )
        return found

    def _kind(self, marked: MarkedAnswer, changes: list[bool]) -> Kind:
        options, key = marked.options, wire.decode(self._given.keys[marked.name])
        if "truth" in options:
            return "prediction"
        if "conclusion" in options or "computed" in options:
            return "conclusion" if "conclusion" in options else "computed"
        if _is_in_words(key):
            return "conclusion"
        is_choice = isinstance(key, int | float) and CHOICE.search(self._code_of(marked))
        # A round number, unlike a point of a fine grid, is one that a student would type.
        if is_choice and (isinstance(key, int) or float(f"{key:.3g}") == key or not all(changes)):
            return "conclusion"
        # One that seldom moves could be typed in under one course's secret, and not another's.
        moves = any(changes) if self._supplied else 2 * sum(changes) >= len(changes)
        return "computed" if moves else "fixed"

    def _code_of(self, marked: MarkedAnswer) -> str:
        script = self._solver.runner.script
        own = [
            i
            for i in script.binding(marked.name)
            if script.statements[i].location.cell <= marked.cell
        ]
        return "\n".join([marked.name, *map(script.source, own[-1:])])

    def _no_dataset(
        self, lost: Counter[str], failure: Failure | None, tried: int
    ) -> StatgradeError:
        master, own = self._solver.master, "or supply datasets of your own with `hidden_data`"
        if lost:
            [(name, count)] = lost.most_common(1)
            [marked] = [each for each in master.answers if each.name == name]
            return master.error(
                marked.cell,
                f"No hidden dataset keeps every conclusion: `{name}` changed in {count} of "
                f"{tried}. Ask something less close, or mark it `# ANSWER computed`, {own}.",
            )
        assert failure
        where = f"{master.file.name}, {failure.trace[0]}" if failure.trace else master.file.name
        return StatgradeError(
            f"{where}: On other measurements this fails with {failure.kind}: "
            f"{' '.join(failure.message.split())[:200]}. Look for a typed-in value, {own}."
        )


def _unmoved(stills: Sequence[set[str]]) -> tuple[int, int]:
    """Count the answers that none of some datasets moves, and then those that each does not."""
    return len(set.intersection(*stills)), sum(map(len, stills))


def _is_enough(stills: list[set[str]], count: int) -> bool:
    """Tell whether to stop drawing. That comes later while some answer has not moved at all."""
    if len(stills) < count:
        return False
    never, sometimes = min(map(_unmoved, itertools.combinations(stills, count)))
    return not sometimes or len(stills) >= count + (MAX_CANDIDATES if never else SPARE_CANDIDATES)


def _is_in_words(key: Any) -> bool:
    """Tell whether a key is true or false, a name, or some names: what a student would type."""
    if tag_of(key) == "set":
        return len(key["items"]) <= 30
    if isinstance(key, dict) and not tag_of(key):
        return bool(key) and all(map(_is_in_words, key.values()))
    is_truths = isinstance(key, np.ndarray) and key.dtype == bool and key.size <= 12
    return isinstance(key, bool | str) or is_truths or (is_names(key) and len(key) <= 12)


def _stream(secret: bytes, name: str, number: int) -> Rng:
    return np.random.default_rng(
        int.from_bytes(hmac.digest(secret, f"{name}\0{number}".encode(), "sha256"))
    )
