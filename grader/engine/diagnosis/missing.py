"""Where an answer is not found: what the student may have meant."""

import difflib
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from grader.authoring import Exercise, catalogue
from grader.engine.result import Diagnosis
from grader.engine.script import Script, about
from grader.submission.documents import Location


def function_pointer(exercise: Exercise, scripts: list[Script]) -> Diagnosis | None:
    return pointer(exercise.name, scripts, is_asked_for=True)


def variable_pointer(exercise: Exercise, scripts: list[Script]) -> Diagnosis | None:
    """Point to a variable that is set inside a function, or under nearly its name."""
    found = (
        inside_function(name, script) or misspelt_variable(name, script, exercise)
        for script in about(exercise, scripts)
        for name in exercise.names
    )
    return next(filter(None, found), None)


def misspelt_variable(name: str, script: Script, exercise: Exercise) -> Diagnosis | None:
    bound = {n.lower(): n for s in script.statements if s.role != "stub" for n in s.binds}
    others = [folded for folded, typed in bound.items() if typed not in exercise.variables]
    for near in difflib.get_close_matches(name.lower(), others, n=1, cutoff=0.8):
        return Diagnosis("misspelt", f"`{name}` is never set, but `{bound[near]}` is close.")
    return None


def inside_function(name: str, script: Script) -> Diagnosis | None:
    """Point to a lab's variable that is set only inside a function, where it cannot be read."""
    assignment = re.compile(rf"(?:^|[;,:])\s*{name}\s*(?:,[\w, ]+)?=(?!=)")
    for function in (s for s in script.statements if s.role == "function"):
        if any(map(assignment.search, script.lines(function)[1:])):
            inside = f"`{name}` is set inside `{min(function.binds)}`, at {function.location}"
            advice = "Set it at the top level of your file, for example by returning it."
            return Diagnosis(
                "not_top_level",
                f"{inside}, and is gone when that ends. {advice}",
                function.location,
            )
    return None


def survey(
    scripts: list[Script], names: list[str], labs: Sequence[Exercise] = ()
) -> tuple[list[str], dict[str, Diagnosis | None]]:
    """The names that are attempted; and those that are only begun, as a stub or out of place."""
    attempted = [name for name in names if any(script.attempts(name) for script in scripts)]
    bound = {name for script in scripts for s in script.statements for name in s.binds}
    pointers = {name: pointer(name, scripts) for name in names if name not in attempted}
    begun = {name: found for name, found in pointers.items() if found or name in bound}
    for lab in labs:
        reading = [script for script in scripts if script.reads(lab)]
        is_whole = any(all(map(script.binding, lab.names)) for script in scripts)
        if is_whole or any(script.binding(name) for script in reading for name in lab.names):
            attempted.append(lab.name)
        elif inside := [d for s in reading for n in lab.names if (d := inside_function(n, s))]:
            begun[lab.name] = inside[0]
        elif (reading or lab.stored) and bound & set(lab.names):
            begun[lab.name] = None
    return attempted, begun


def pointer(name: str, scripts: list[Script], *, is_asked_for: bool = False) -> Diagnosis | None:
    """Unless the exercise is asked for, a function that another calls is taken for a helper."""
    helpers = set() if is_asked_for else _helpers(scripts)
    return next((found for script in scripts for found in _pointers(name, script, helpers)), None)


def _helpers(scripts: list[Script]) -> set[str]:
    functions = (s for script in scripts for s in script.statements if s.role == "function")
    return {name for function in functions for name in function.reads - function.binds}


def _pointers(name: str, script: Script, helpers: set[str]) -> Iterator[Diagnosis]:
    document = script.document
    for cell in document.prose:
        if re.search(r"\n[ \t]+return\b", cell.text.partition(f"def {name}(")[2]):
            message = f"{name} is in cell {cell.number}, a text cell. Make that a code cell."
            yield Diagnosis("in_markdown", message)
    hiding_places = [
        ("commented_out", r"[ \t]*#[# \t]*", "is commented out"),
        (
            "not_top_level",
            r"[ \t]+",
            "is inside a class or another block; define it at the top level",
        ),
    ]
    for cell in document.cells:
        for kind, prefix, problem in hiding_places:
            is_there = f"def {name}(" in cell.text
            if is_there and (found := re.search(rf"^{prefix}def {name}\(", cell.text, re.M)):
                line = cell.text.count("\n", 0, found.start()) + 1
                where = Location(document.name, cell.number, line)
                yield Diagnosis(kind, f"{name}, at {where}, {problem}.", where)
    functions = {
        _letters(bound): (bound, statement.location)
        for statement in script.statements
        for bound in statement.binds - helpers
        if statement.role == "function" and bound not in catalogue.files()
    }
    spellings = [_letters(name), _letters("".join(reversed(name.split("_"))))]
    for spelling in spellings:
        # A close name has most of these letters, which is far quicker to tell.
        letters = set(spelling)
        alike = [
            typed for typed in functions if 3 * len(letters.difference(typed)) <= len(spelling)
        ]
        for nearest in difflib.get_close_matches(spelling, alike, n=1, cutoff=0.8):
            typed, where = functions[nearest]
            message = f"There is no {name}, but `{typed}` at {where} is close. Rename it."
            yield Diagnosis("misspelt", message, where)


@lru_cache(4096)
def _letters(name: str) -> str:
    return name.lower().replace("_", "")
