"""The catalogue's homework, for people who study alone."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

import msgspec
from platformdirs import user_cache_path

from grader.authoring import Exercise, Lab, catalogue
from grader.authoring.homework import RERUN
from grader.compare import Parts
from grader.engine.task import DEFAULT_SECONDS
from grader.masters.answers import exercises_of, named
from grader.masters.book_data import book_files_named
from grader.masters.handout import handout_cells
from grader.masters.key import Key
from grader.masters.master import Master, read_master
from grader.masters.notebooks import notebook_text

SECTION = re.compile(r"ISLP (?:sections? )?(\d+)\.(\d+)")


@dataclass(eq=False, kw_only=True)
class CatalogueHomework(Lab):
    """A homework as one entry of the syllabus. What is checked is each of its `answers`."""

    master: Master

    kind = "homework"
    rerun_note = RERUN

    def __post_init__(self) -> None:
        """Skip a lab's checks of its name and its parts, which do not apply to a homework."""

    @property
    def names(self) -> list[str]:
        return [answer.name for answer in self.master.answers]

    @property
    def leeway(self) -> str:
        return ""

    @cached_property
    def answers(self) -> list[Exercise]:
        """Return the answers with their keys. Here a check also judges the conclusions."""
        homework = shipped_key(self.master).homework(self.name)
        homework.answers = [
            msgspec.structs.replace(marked, options=marked.options | {"check": True})
            for marked in homework.answers
        ]
        found = exercises_of(homework)
        for answer in found:
            answer.chapter = self.chapter
        return list(found)

    def notebook(self) -> str:
        """Return the notebook to work in."""
        points = {name: question.points or 0 for name, question in self.master.questions.items()}
        title, *cells = handout_cells(self.master, [], self.name, points)
        return notebook_text([title, {"cell_type": "code", "source": "import grader"}, *cells])

    def solution(self) -> str:
        """Return the master's code, and then its model answers as comments."""
        code = [cell.source for cell in self.master.code.values()]
        models = [
            re.sub(r"(?m)^", "# ", f"{name}: {question.model}")
            for name, question in self.master.questions.items()
            if question.model
        ]
        return "\n\n".join([*code, *models]) + "\n"


def shipped_key(master: Master) -> Key:
    """Return the key of a catalogue's master. It is kept once for each user."""
    return Key(master, user_cache_path("statgrade", ensure_exists=True), DEFAULT_SECONDS)


@cache
def load_homework(name: str) -> CatalogueHomework:
    file = catalogue.homeworks()[name]
    master = read_master(file)
    text = "\n\n".join(filter(None, master.homework(name).narrative)).removeprefix("# ")
    section = SECTION.search(text)
    homework = CatalogueHomework(
        named(name),
        text,
        answer=Parts(),
        files=book_files_named(file.read_text("utf-8")),
        order=1000 + int(section[2]) if section else 2000,  # after its chapter's other exercises
        hints=[hint for cell in master.code.values() for hint in cell.hints],
        master=master,
    )
    homework.chapter, homework.file = file.parent.name, file
    return homework


def answers_called(name: str) -> list[Exercise]:
    """Return all of a homework's answers, or one that is named alone or as `homework.answer`."""
    whole, _, part = name.partition(".")
    if whole not in catalogue.homeworks():
        naming = (n for n, file in catalogue.homeworks().items() if name in file.read_text("utf-8"))
        whole, part = next((n for n in naming if name in load_homework(n).names), ""), name
    return [a for a in load_homework(whole).answers if part in ("", a.name)] if whole else []


def homeworks_on(words: set[str]) -> list[CatalogueHomework]:
    """Return each homework whose data is named by one of these words. No other is parsed."""
    folded = {word.casefold() for word in words}
    return [
        load_homework(name)
        for name, file in catalogue.homeworks().items()
        for data in book_files_named(file.read_text("utf-8"))[:1]
        if re.sub(r"(data|labs)?\.\w+$", "", data).casefold() in folded or data[:-4] in words
    ]


def syllabus() -> list[Exercise]:
    """Return all of the catalogue, in order: functions, labs and homework."""
    return catalogue.in_order([*catalogue.everything(), *map(load_homework, catalogue.homeworks())])
