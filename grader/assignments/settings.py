"""The assignment file. docs/grading.md lists its keys."""

import re
import tomllib
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from grader.assignments.late_policy import LatePolicy
from grader.authoring import Exercise, catalogue
from grader.authoring.exercise import DEFAULT_POINTS
from grader.engine.task import DEFAULT_SECONDS, DEFAULT_SLIP_CREDIT, Terms
from grader.errors import StatgradeError, did_you_mean
from grader.report.words import Detail

if TYPE_CHECKING:
    from grader.masters.master import Master

MAX_BYTES = 2**20
MAX_ATTEMPTS = 100
TOTAL = "total"
Points = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
FORMS = {
    "exercises": 'a list of at least one name, such as ["fit_ols", "kfold_mse"]',
    "notebook": 'the name of a master notebook, in quotes, such as "master.ipynb"',
    "hidden_data": "the name of a folder of data, or of a .py file that draws it, in quotes",
    "title": "text in quotes",
    "points": "a number that is not negative, or a table of them such as { fit_ols = 20 }",
    "time_limit": "a number of seconds from 0.1 to 600",
    "allow_shortcuts": "true, false or a list of exercises",
    "unsupported_packages": 'a list such as ["torch"]',
    "part_credit": "a table of shares from 0 to 1, such as { fit_ols.intercept_last = 0.8 }",
    "slip_credit": "the share that a slip earns, from 0 to 1, such as 0.7",
    "due": "a date and time, such as 2027-03-01T23:59:00",
    "zone": 'a name such as "America/New_York"',
    "grace_minutes": "a number that is not negative",
    "late_penalty": "the share of the maximum that a day costs, from 0 to 1, such as 0.1",
    "cutoff": "a date and time",
    "attempt": '"latest", "first" or "best"',
    "max_attempts": f"a whole number from 1 to {MAX_ATTEMPTS}",
    "times": "the name of a CSV file, in quotes",
    "groups": "the name of a CSV file, in quotes",
    "extensions": "a table of days or dates, such as { fquill = 2 }",
    "students": 'a table such as { "Fenna Quill_50912" = "fquill" }',
    "by_hand": "a table of points, such as { style = 5 }",
    "visibility": '"visible", "after_due_date", "after_published" or "hidden"',
    "install": "what pip installs statgrade from, in quotes",
    "feedback": '"score", "diagnosis" or "everything"',
}


class Settings(msgspec.Struct, frozen=True, dict=True):
    """The keys of an assignment file, with their defaults.

    `read_settings` moves the catalogue's `homeworks` out of `exercises`. It adds a master's
    `answers` to `exercises` and its questions to `by_hand`, and gives every exercise its `points`.
    """

    exercises: list[str] = []
    notebook: str = ""
    hidden_data: str = ""
    title: str = ""
    points: Points | dict[str, Points] = {}
    time_limit: Annotated[float, msgspec.Meta(ge=0.1, le=600)] = DEFAULT_SECONDS
    allow_shortcuts: bool | list[str] = False
    unsupported_packages: list[str] = []
    part_credit: dict[str, dict[str, Share]] = {}
    slip_credit: Share = DEFAULT_SLIP_CREDIT
    feedback: Detail = "everything"
    install: str = ""
    visibility: Literal["visible", "after_due_date", "after_published", "hidden"] = "after_due_date"
    due: Any = None
    zone: str = ""
    grace_minutes: Points = 0
    late_penalty: Share = 0
    cutoff: Any = None
    attempt: Literal["latest", "first", "best"] = "latest"
    max_attempts: Annotated[int, msgspec.Meta(ge=1, le=MAX_ATTEMPTS)] = MAX_ATTEMPTS
    times: str = ""
    groups: str = ""
    extensions: dict[str, Any] = {}
    students: dict[str, str] = {}
    by_hand: dict[str, Points] = {}
    homeworks: list[str] = []
    answers: list[str] = []

    @property
    def listed(self) -> list[str]:
        """Return the exercises that the file itself names."""
        return [name for name in self.exercises if name not in self.answers]

    @cached_property
    def policy(self) -> LatePolicy:
        return LatePolicy.of(
            self.zone, self.due, self.grace_minutes, self.late_penalty, self.cutoff
        )

    @cached_property
    def maxima(self) -> dict[str, float]:
        """Return the points of each exercise, of each item marked by hand, and of the total."""
        points = self.points
        given = points if isinstance(points, dict) else dict.fromkeys(self.exercises, points)
        found = {name: given.get(name, DEFAULT_POINTS) for name in self.exercises} | self.by_hand
        return found | {TOTAL: round(sum(found.values()), 2)}

    def terms(self, exercise: Exercise) -> Terms:
        name, shortcuts = exercise.name, self.allow_shortcuts
        return Terms(
            points=self.maxima.get(name, DEFAULT_POINTS),
            seconds=self.time_limit,
            shortcuts_allowed=name in shortcuts if isinstance(shortcuts, list) else shortcuts,
            part_credit=self.part_credit.get(name, {}),
            unsupported=self.unsupported_packages,
            slip_credit=self.slip_credit,
        )


def read_settings(path: Path) -> Settings:
    """Read and check an assignment file. A mistake raises an error that names it."""
    try:
        settings = _parse(path)
        _check_sources(settings)
    except StatgradeError as error:
        raise StatgradeError(f"{path}: {error}") from None
    homeworks = [name for name in settings.exercises if name in catalogue.homeworks()]
    others = [name for name in settings.exercises if name not in homeworks]
    settings = msgspec.structs.replace(settings, exercises=others, homeworks=homeworks)
    master = master_of(settings, path.parent)
    try:
        settings = _with_points(settings, path.parent, master)
        _check_policy(settings)
    except StatgradeError as error:
        raise StatgradeError(f"{path}: {error}") from None
    return msgspec.structs.replace(settings, title=settings.title or path.stem)


def master_of(settings: Settings, course: Path) -> "Master | None":
    """Return the assignment's notebook and the catalogue's homework that it names, as one."""
    files = [course / settings.notebook] if settings.notebook else []
    files += [catalogue.homeworks()[name] for name in dict.fromkeys(settings.homeworks)]
    if not files:
        return None
    from grader.masters.master import read_master  # most commands are started without one

    return read_master(*files)


def _parse(path: Path) -> Settings:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise StatgradeError("This is over the limit of 1 MB for an assignment file.")
        text = path.read_text("utf-8-sig")
        table = tomllib.loads(text)
    except OSError as error:
        raise StatgradeError(f"{error.strerror}.") from None
    except UnicodeError:
        raise StatgradeError("This is not UTF-8 text. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        curly = " Use straight quotes, not curly ones." if re.search("[“”‘’]", text) else ""
        raise StatgradeError(f"This is not valid TOML: {error}.{curly}") from None
    for key in table.keys() - FORMS.keys():
        hint = did_you_mean(key, FORMS) or f" The keys are {', '.join(FORMS)}."
        raise StatgradeError(f"Unknown key {key!r}.{hint}")
    try:
        return msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        at = re.search(r"`\$\.(\w+)", str(error))
        key = at[1] if at else "exercises"
        raise StatgradeError(f"`{key}` must be {FORMS[key]}.") from None


def _check_policy(settings: Settings) -> None:
    for table in ("extensions", "students", "by_hand"):
        for name in getattr(settings, table).keys() & FORMS.keys():
            raise StatgradeError(f"Move `{name}` above [{table}], or it is part of that table.")
    policy = settings.policy
    if policy.costs and not policy.zone:
        raise StatgradeError('A late policy needs `zone`, such as "America/New_York".')
    for who, extension in settings.extensions.items():
        if isinstance(extension, dict):
            raise StatgradeError(f"Under [extensions], put the name that starts {who!r} in quotes.")
        policy.extended(who, extension)
    for name in settings.by_hand.keys() & {*settings.exercises, TOTAL, "late"}:
        raise StatgradeError(f"`by_hand` cannot have an item called {name!r}.")


def _check_sources(settings: Settings) -> None:
    if not settings.exercises and not settings.notebook:
        raise StatgradeError(
            f"`exercises` must be {FORMS['exercises']}, unless there is a `notebook`."
        )
    if settings.hidden_data and not settings.notebook:
        raise StatgradeError("`hidden_data` is for a `notebook`, and there is none.")
    for key in ("notebook", "hidden_data"):
        path = Path(getattr(settings, key))
        if path.is_absolute() or ".." in path.parts:
            raise StatgradeError(
                f"`{key}` must be within the course's folder, so that a backup has it."
            )


def _with_points(settings: Settings, course: Path, master: "Master | None") -> Settings:
    """Add what a master marks, and work out the points of each exercise."""
    listed = {name: catalogue.load(name, course) for name in settings.exercises}
    marked = {answer.name: answer.points for answer in master.answers} if master else {}
    asked = {name: q.points or 0 for name, q in master.questions.items()} if master else {}
    for name in listed.keys() & {*marked, *asked}:
        raise StatgradeError(f"{name!r} is in `exercises`, and is an answer of the notebook too.")
    given = settings.points
    named = [*settings.exercises, *settings.homeworks]
    table = given if isinstance(given, dict) else dict.fromkeys(named or marked, given)
    _check_names(settings, course, [*named, *marked, *asked])
    for name in table.keys() & settings.homeworks:
        table = _shared_out(name, table[name]) | table
    usual = marked | {name: exercise.default_points for name, exercise in listed.items()}
    return msgspec.structs.replace(
        settings,
        exercises=list(usual),
        answers=list(marked),
        points={name: table.get(name, points) for name, points in usual.items()},
        by_hand={name: table.get(name, points) for name, points in asked.items()}
        | settings.by_hand,
    )


def _shared_out(homework: str, total: float) -> dict[str, float]:
    """Share out a homework's points among its answers and questions, as its master weighs them."""
    from grader.masters.master import read_master

    master = read_master(catalogue.homeworks()[homework])
    weights = {answer.name: answer.points for answer in master.answers}
    weights |= {name: question.points or 0 for name, question in master.questions.items()}
    # Rounding the running sums makes the parts add up to the total.
    sums = [round(total * s / sum(weights.values()), 2) for s in accumulate(weights.values())]
    return {name: round(end - start, 2) for name, start, end in zip(weights, [0, *sums], sums)}


def _check_names(settings: Settings, course: Path, names: list[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise StatgradeError(f"{name!r} is listed twice.")
    for key in ("points", "allow_shortcuts", "part_credit"):
        setting = getattr(settings, key)
        for name in setting if isinstance(setting, dict | list) else ():
            if name in FORMS:
                raise StatgradeError(f"Move `{name}` above [{key}], or it is part of that table.")
            if name not in names:
                hint = did_you_mean(name, names)
                raise StatgradeError(f"`{key}` names {name!r}, which is not in `exercises`.{hint}")
    for name, credits in settings.part_credit.items():
        known = catalogue.load(name, course).mistakes if name in settings.exercises else {}
        for mistake in credits.keys() - known.keys():
            raise StatgradeError(f"{name} has no mistake {mistake!r}. It has {', '.join(known)}.")
