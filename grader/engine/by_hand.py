"""Collecting what is marked by hand: written answers and figures.

Written answers are read from the source, and figures are drawn from the data that students have.
So no run can put hidden data in either.
"""

import base64
import contextlib
import hashlib
import re
from dataclasses import replace

from grader.engine.plan import Plan
from grader.engine.reruns import Rerun
from grader.engine.result import ExerciseResult
from grader.engine.script import Script
from grader.engine.session import Workspace
from grader.engine.task import Task
from grader.sandbox.process import Process
from grader.sandbox.protocol import TakePicture
from grader.sandbox.watchdog import Stopped
from grader.submission.documents import MAX_ANSWER_LENGTH, Cell, Document

PLACEHOLDER = "Type your answer here."
ASSIGNED = re.compile(r"\w+\s*(?::\s*str\s*)?(\+?)=\s*(\(?\s*[rRfFuU]?[\"'].*)", re.S)
STRING = re.compile(r"""#.*|(\w{0,2})("{3}|'{3}|"|')((?:\\[\s\S]|(?!\2)[^\\])*)\2""")
ESCAPE = re.compile(r"""\\(?:([\\'"])|(n)(?![a-z])|\n)""")  # not the start of \nu or \neq
JOINING = re.compile(r"[\s()+\\]*(\.strip\(\))?\s*")
HEADING = (
    r"^[#>*_ \t]*answer\b[ \t:*_`]*({})(?![^\W_]|_+[^\W_])[`*_:]*"
    r"(?: *\(?[\d.]+(?: points?\)?|[*_ ]*$))?[*_:]*"
)
FIGURE = r"#[ \t]*FIGURE[ \t:]+({})\b"
CLOSES = re.compile(r"\b(close|clf)\(")
COMMENTS = re.compile(r"(?m)(?:^[ \t]*#.*\n?)+")
PNG = b"\x89PNG"


def collect_by_hand(
    result: ExerciseResult, workspace: Workspace, task: Task, scripts: list[Script]
) -> None:
    """Add each question's answer to a result, from the first of these files that has one."""
    for name, question in task.exercise.by_hand.items():
        if question.is_figure:
            found = (_figure(result, workspace, task, script, name) for script in scripts)
        else:
            found = (_in_text(name, s.document, task) or _in_code(name, s) for s in scripts)
        result.written[name] = next(filter(None, found), "")


def answer_cell(name: str, worth: str = "") -> str:
    """Return the text cell in which a student types a written answer."""
    return f"**Answer `{name}`** {worth}".strip() + f"\n\n*{PLACEHOLDER}*"


def saved_figure(document: Document, name: str) -> list[str]:
    """Return the pictures that a notebook has saved in a figure's cell."""
    cell = _figure_cell(document, name)
    return document.pictures.get(cell.number, []) if cell else []


def picture_digest(pictures: list[str]) -> str:
    return hashlib.sha256("".join(pictures).encode()).hexdigest()[:8]


def draw_figure(workspace: Workspace, task: Task, script: Script, name: str) -> str:
    """Run a file as far as the end of a figure's cell, and return what that drew as a data URL."""
    if not (steps := _figure_steps(script, name)):
        return ""
    others = [s for s in range(len(script.statements)) if s not in {*steps, *script.stubs}]
    above = [step for step in others if step < steps[0]]
    for before in [above, others] if others != above else [above]:  # cells may be out of order
        plan = Plan(script, [*before, *steps], {*before, *steps}, lean=False)
        with _Drawing(workspace, plan, [task]) as run:
            run.own, run.picture = steps, b""
            run.start(run.lab.dataset(task.public_cases[0]))
            with contextlib.suppress(Stopped):
                run.draw()
        if run.picture.startswith(PNG):
            return f"data:image/png;base64,{base64.b64encode(run.picture).decode()}"
    return ""


class _Drawing(Rerun):
    """Keeps the figures that are drawn by its `own` steps, until the code closes them."""

    own: list[int]
    picture: bytes

    def draw(self) -> None:
        self._process = self._load()
        self.picture = self._take(self._process) or self.picture

    def _run(self, process: Process, step: int) -> None:
        closes = step in self.own[1:] and CLOSES.search(self.plan.script.source(step))
        if step == self.own[0] or closes:
            taken = self._take(process)
            self.picture = (taken or self.picture) if closes else b""
        super()._run(process, step)

    def _take(self, process: Process) -> bytes:
        try:
            return process.ask(TakePicture(), self._limit)[1]
        except Stopped as stop:
            self.plan = replace(self.plan, steps=[])  # or loading again would stop here for ever
            raise stop from None


def _figure(
    result: ExerciseResult, workspace: Workspace, task: Task, script: Script, name: str
) -> str:
    """Return a figure's code and a digest of its picture, by which a mark knows what it was for."""
    pictures = saved_figure(script.document, name)
    if not pictures and task.hidden and (drawn := draw_figure(workspace, task, script, name)):
        result.figures[name], pictures = drawn, [drawn]
    code = "\n".join(map(script.source, _figure_steps(script, name)))[:MAX_ANSWER_LENGTH]
    return f"{code}\n# picture {picture_digest(pictures)}".strip() if pictures else code


def _figure_cell(document: Document, name: str) -> Cell | None:
    """Return the last cell that is marked as this figure, and preferably one with a picture."""
    marked = [cell for cell in document.cells if re.search(FIGURE.format(name), cell.text)]
    return max(reversed(marked), key=lambda c: bool(document.pictures.get(c.number)), default=None)


def _figure_steps(script: Script, name: str) -> list[int]:
    """Return the statements of a figure: its cell, or in a module the lines up to `show()`."""
    if not (cell := _figure_cell(script.document, name)):
        return []
    steps = [i for i, s in enumerate(script.statements) if s.location.cell == cell.number]
    if script.document.is_notebook:
        own = (step for step in steps if script.statements[step].role != "stub")
        return [step for step in own if not script.source(step).lstrip().startswith("...")]
    marks = {
        m[1]: cell.text.count("\n", 0, m.start())
        for m in re.finditer(FIGURE.format(r"\w+"), cell.text)
    }
    end = min((line for line in marks.values() if line > marks[name]), default=len(cell.text))
    steps = [step for step in steps if marks[name] < script.statements[step].location.line <= end]
    last = next((step for step in steps if ".show(" in script.source(step)), len(script.statements))
    return [step for step in steps if step <= last]


def _in_text(name: str, document: Document, task: Task) -> str:
    """Return what follows the heading `ANSWER name`, or else what the next text cell holds."""
    exercise, found = task.exercise, ""
    names = "|".join(sorted(exercise.by_hand, key=len, reverse=True)).replace("_", r"\\?_")
    heading = re.compile(HEADING.format(names), re.I | re.M)
    # A script has comments in place of text cells.
    blocks = (block for cell in document.cells for block in COMMENTS.findall(cell.text))
    comments = [re.sub(r"(?m)^[ \t]*#+ ?", "", b) for b in blocks if heading.search(b)]
    cells = {-2 * number: text for number, text in enumerate(comments, 1)}
    cells |= {cell.number: cell.text for cell in document.answers}
    for number, text in cells.items():
        _, *parts = heading.split(text)
        for asked, answer in zip(parts[::2], parts[1::2]):
            if asked.replace("\\", "").lower() != name.lower():
                continue
            answer = re.sub(rf"[*_]?{re.escape(PLACEHOLDER)}[*_]?", "", answer).strip()
            if not document.name.lower().endswith(".ipynb"):  # where one cell holds all the prose
                answer = re.split(r"\n#+ ", answer)[0].strip()
            following = cells.get(number + 1, "").strip()
            is_own = not heading.search(following) and following not in exercise.narrative
            is_own = is_own and not following.startswith("#")  # a heading begins something else
            found = "\n\n".join(filter(None, [answer, following if is_own else ""])) or found
    return found[:MAX_ANSWER_LENGTH]


def _in_code(name: str, script: Script) -> str:
    """Return the last text that a variable is given, with what is added to it."""
    answer = ""
    for index in script.binding(name):
        if assigned := ASSIGNED.fullmatch(script.source(index)[:MAX_ANSWER_LENGTH].strip()):
            before = answer if assigned[1] else ""
            if text := _as_read(assigned[2]).strip():
                answer = f"{before} {text}".strip()[:MAX_ANSWER_LENGTH]
    return answer


def _as_read(source: str) -> str:
    """The text of strings that are only joined. Any other expression stays as it was typed."""
    if not JOINING.fullmatch(STRING.sub("", source)):
        return source
    return "".join(
        body if "r" in prefix.lower() else ESCAPE.sub(lambda m: m[1] or "\n" * bool(m[2]), body)
        for prefix, _, body in STRING.findall(source)
    )
