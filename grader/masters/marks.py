"""The marks that an instructor puts in a master notebook, and what each one says."""

import difflib
import math
import re
from dataclasses import dataclass, field
from typing import Any

from grader.errors import StatgradeError, did_you_mean

WORDS = ("ANSWER", "FIGURE", "HINT")
NUMBER_OPTIONS = ("tolerance", "within")
FILE_OPTIONS = ("truth",)
SWITCHES = (
    "check",
    "conclusion",
    "computed",
    "ordered",
    "any_order",
    "clusters",
    "any_sign",
    "any_orientation",
)
OPTIONS = (*NUMBER_OPTIONS, *FILE_OPTIONS, *SWITCHES)
MAX_POINTS = 1e6
NUMBER = r"(?:\d+(?:[.,]\d*)?|\.\d+)"
POINTS = re.compile(rf"[(\[]?({NUMBER})(?: *(?:points?|pts?|marks?))?[)\]]?(?=\s|$),?", re.I)
# What follows a mark's word if it is one, and not a remark such as "Answer: use least squares".
ARGUMENTS = re.compile(rf"(?:(?:\w*_\w*|\w+(?= +\d))? *(?:{POINTS.pattern})?)(?: *\w+=\S+)*", re.I)


@dataclass(frozen=True)
class Mark:
    """One mark. A figure and a written answer have a `name`, and a hint has its `text`."""

    word: str
    name: str = ""
    points: float = 1.0
    options: dict[str, Any] = field(default_factory=dict)
    text: str = ""


def mark_in_comment(comment: str) -> Mark | None:
    """Read the mark in a comment, even after another remark. A mistyped one raises."""
    for part in re.split(r"(?:^|\s)#+", comment):
        word, rest = _first_word(part)
        if word == "HINT" and rest:
            return Mark(word, text=comment.partition(word)[2].strip(" :"))
        if _is_meant(word, rest, "FIGURE", needs_name=True):
            return Mark("FIGURE", *_name_and_points("FIGURE", rest))
        if _is_meant(word, rest, "ANSWER", needs_name=False):
            return _answer(rest)
    return None


def mark_in_text(line: str) -> Mark | None:
    """Read a line of Markdown that heads a written answer. A mistyped one raises."""
    word, rest = _first_word(re.sub(r"[*`\\]|^[#>_\s]+", "", line))
    if not rest or not _is_meant(word, rest, "ANSWER", needs_name=True):
        if word == "ANSWER":
            raise StatgradeError("`ANSWER` needs a name, as in `ANSWER why_urban 3`.")
        return None
    return Mark("ANSWER", *_name_and_points("ANSWER", rest))


def _first_word(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"\s*([A-Za-z]*)[\s:]*(.*?)\s*", text, re.S)
    return (found[1], found[2]) if found else ("", "")


def _is_meant(word: str, rest: str, mark: str, *, needs_name: bool) -> bool:
    """Tell whether a word is this mark. Left unnoticed, a near miss would hand out a solution."""
    if word == mark:
        return True
    is_near = difflib.SequenceMatcher(None, word.upper(), mark).ratio() >= 0.8
    has_name = bool(re.match(r"[^\W\d]", rest))
    is_telling = (word.isupper() or word.upper() == mark) and (has_name or not needs_name)
    if is_near and is_telling and ARGUMENTS.fullmatch(rest):
        raise StatgradeError(f"`{word}` looks like a mark. Write `{mark}`, or else reword it.")
    return False


def _name_and_points(word: str, rest: str) -> tuple[str, float]:
    name, _, after = rest.partition(" ")
    points, left = _points(after.strip())
    if left or not (name := name.rstrip(":")).isidentifier():
        form = f"`{word} name` or `{word} name 3`, with a name such as `why_urban`"
        raise StatgradeError(f"`{word} {rest[:60]}` is not a mark. Write {form}, on its own line.")
    return name, points


def _points(text: str) -> tuple[float, str]:
    if not (found := POINTS.match(text)):
        return 1.0, text
    if (points := float(found[1].replace(",", "."))) > MAX_POINTS:
        raise StatgradeError(f"{found[1]} is over the limit of {MAX_POINTS:,.0f} points.")
    return points, text[found.end() :].strip()


def _answer(rest: str) -> Mark:
    points, rest = _points(rest)
    options: dict[str, Any] = {}
    for typed in re.findall(r"""\w+ *= *(?:"[^"]*"|'[^']*'|\S+)|[^\s,]+""", rest):
        name, _, value = (part.strip(" ,\"'") for part in typed.partition("="))
        if (name := name.lower()) not in OPTIONS:
            hint = did_you_mean(name, OPTIONS) or " A mark is `# ANSWER` or `# ANSWER 2`."
            raise StatgradeError(f"`# ANSWER` has no option {name[:40]!r}.{hint}")
        if bool(value) == (name in SWITCHES):
            form = (
                name if name in SWITCHES else f"{name}={'FILE' if name in FILE_OPTIONS else 0.05}"
            )
            raise StatgradeError(f"Write `{typed}` as `{form}`.")
        options[name] = _number(name, value) if name in NUMBER_OPTIONS else value or True
    return Mark("ANSWER", points=points, options=options)


def _number(name: str, text: str) -> float:
    try:
        number = float(text.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise StatgradeError(f"`{name}` must be a number that is not negative, such as 0.05.")
    return number
