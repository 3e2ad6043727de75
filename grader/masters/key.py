"""A master's key: worked out once by running it, and then kept in the course's private folder."""

import contextlib
import hashlib
import threading
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import metadata
from os.path import relpath
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from grader.authoring.cases import PUBLIC_SECRET
from grader.authoring.homework import Homework, Kind, Solved
from grader.errors import StatgradeError
from grader.masters.master import Master
from grader.masters.sources import Source, digest_of
from grader.storage import private_folder, write_file

if TYPE_CHECKING:
    from grader.masters.solving import Solver

LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "statsmodels")
RETRY_SECONDS = 20
T = TypeVar("T")

_failures: dict[object, tuple[StatgradeError, float]] = {}
_lock = threading.RLock()  # so that a server's threads do not all run a new master


class PublicKey(msgspec.Struct):
    """What is learnt from a master without the secret. `sources` are the files that it reads."""

    libraries: str
    sources: list[Source]
    private: dict[str, str]  # the digest of each file of truth or of hidden data
    kinds: dict[str, Kind]
    must_draw: bool
    datasets: list[Solved]
    figures: dict[str, str]


class HiddenKey(msgspec.Struct):
    libraries: str
    datasets: list[Solved]


@dataclass(frozen=True)
class Key:
    """The key of one master. `folder` is the private one, and `supplied` is `hidden_data`."""

    master: Master
    folder: Path
    seconds: float
    supplied: Path | None = None

    @cached_property
    def public(self) -> PublicKey:
        """Return what running the master shows. It is run again once it or its files change."""
        with _lock:
            stored = _read(self.public_file, PublicKey)
            if not stored or self._is_outdated(stored):
                _write(self.public_file, stored := self._work_out_unless_failed())
            return stored

    @property
    def public_file(self) -> Path:
        supplied = f"-{self.supplied.name}" if self.supplied else ""
        return self.folder / "masters" / f"{self.master.file.stem}-{self.master.digest}{supplied}"

    @cached_property
    def version(self) -> str:
        """Return a hash that changes with the master's code and data, and not with its text."""
        files = [(source.name, source.digest) for source in self.public.sources]
        parts = self.master.digest, sorted(files), sorted(self.public.private.items())
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def hidden_file(self, secret: bytes) -> Path:
        fingerprint = hashlib.sha256(b"homework " + secret).hexdigest()[:8]
        return self.folder / "cases" / f"{self.master.file.stem}-{self.version}-{fingerprint}"

    def homework(self, name: str, secret: bytes | None = None) -> Homework:
        """Return the homework with its public datasets and, given the secret, its hidden ones."""
        public = self.public
        return msgspec.structs.replace(
            self.master.homework(name),
            kinds=public.kinds,
            public=public.datasets,
            hidden=self._hidden(secret) if secret else [],
            must_draw=public.must_draw,
        )

    @contextlib.contextmanager
    def solver(self) -> Iterator["Solver"]:
        from grader.masters.solving import Solver
        from grader.sandbox.launcher import Sandbox

        with Sandbox() as sandbox:
            solver = Solver(self.master, sandbox, self.seconds)
            with contextlib.closing(solver):
                yield solver

    def _work_out_unless_failed(self) -> PublicKey:
        """Spare a served course from running a failing master again for every page."""
        state = self.public_file, self.seconds, self.master.file.parent.stat().st_mtime_ns
        error, until = _failures.get(state, (None, 0.0))
        if error and time.monotonic() < until:
            raise error
        try:
            return self._work_out()
        except StatgradeError as failure:
            _failures[state] = failure, time.monotonic() + RETRY_SECONDS
            raise

    def _work_out(self) -> PublicKey:
        from grader.masters.drawing import Drawer

        if self.supplied and not self.supplied.exists():
            raise StatgradeError(f"`hidden_data` names {self.supplied}, which is not there.")
        with self.solver() as solver:
            sources, given = solver.find_files()
            solver.require_steady(given)
            drawer = Drawer(solver, given, self.supplied)
            kinds = drawer.kinds()
            others = (
                drawer.datasets(PUBLIC_SECRET, 1, kinds) if "computed" in kinds.values() else []
            )
            must_draw, figures = solver.homework.must_draw, solver.figures(given)
        datasets = [given, *others]
        return PublicKey(
            _libraries(), sources, self._private(), kinds, must_draw, datasets, figures
        )

    def _hidden(self, secret: bytes) -> list[Solved]:
        """Return the hidden datasets. They are stored, and outlast an upgrade of the libraries."""
        from grader.masters.drawing import HIDDEN_DATASETS, Drawer

        public, file = self.public, self.hidden_file(secret)
        if not {"computed", "prediction"} & set(public.kinds.values()):
            return []
        with _lock:
            if (stored := _read(file, HiddenKey)) and stored.libraries == _libraries():
                return stored.datasets
            with self.solver() as solver:
                solver.homework.must_draw = public.must_draw
                again = (
                    [solver.solve(old.dataset.files) for old in stored.datasets] if stored else []
                )
                datasets = [each for each in again if isinstance(each, Solved)]
                if not again or len(datasets) < len(again):
                    drawer = Drawer(solver, public.datasets[0], self.supplied)
                    datasets = drawer.datasets(secret, HIDDEN_DATASETS, public.kinds)
            _write(file, HiddenKey(_libraries(), datasets))
            return datasets

    def own_files(self) -> list[Path]:
        """Return the master with all the files of the instructor's that go with it."""
        folder = self.master.file.parent
        read = [folder / source.path for source in self.public.sources if source.path]
        return [self.master.file, *read, *self.private_files(), *self.master.images().values()]

    def model_figure(self, name: str) -> list[str]:
        """Return the master's own picture for a figure, as data URLs."""
        drawn = self.public.figures.get(name)
        return [drawn] if drawn else self.master.saved_figure(name)

    def private_files(self) -> list[Path]:
        """Return the files of truth and of hidden data, which students must never get."""
        folder, answers = self.master.file.parent, self.master.answers
        paths = [
            folder / marked.options["truth"] for marked in answers if "truth" in marked.options
        ]
        if self.supplied:
            paths += [self.supplied, *sorted(self.supplied.glob("**/[!.]*"))]
        return [path for path in paths if path.is_file() and path.suffix != ".pyc"]

    def _private(self) -> dict[str, str]:
        folder = self.master.file.parent
        return {Path(relpath(f, folder)).as_posix(): digest_of(f) for f in self.private_files()}

    def _is_outdated(self, stored: PublicKey) -> bool:
        folder = self.master.file.parent
        return (
            stored.libraries != _libraries()
            or any(source.has_changed(folder) for source in stored.sources)
            or not self._private().items() <= stored.private.items()
        )


def encode(stored: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(stored), 3)


def decode(data: bytes, kind: type[T]) -> T:
    """Raises ValueError for data that is damaged."""
    try:
        return msgspec.msgpack.decode(zlib.decompress(data), type=kind)
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError(str(error)) from None


def _read(file: Path, kind: type[T]) -> T | None:
    try:
        return _decoded(file, file.stat().st_mtime_ns, kind)  # type: ignore[arg-type]
    except FileNotFoundError:
        return None
    except ValueError:
        raise StatgradeError(f"{file} is damaged. Delete it, and it is made again.") from None


@lru_cache(8)
def _decoded(file: Path, changed_at: int, kind: type[T]) -> T:
    return decode(file.read_bytes(), kind)


def _write(file: Path, stored: object) -> None:
    private_folder(file.parents[1])
    file.parent.mkdir(mode=0o700, exist_ok=True)
    write_file(file, encode(stored))


@cache
def _libraries() -> str:
    return " ".join(map(metadata.version, LIBRARIES))
