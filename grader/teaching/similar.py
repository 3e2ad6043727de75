"""The page of work that is alike, from the attempts that count."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from grader.errors import StatgradeError
from grader.grades.grade import Grades
from grader.grades.reports import Reports
from grader.intake.records import AssignmentRecords
from grader.jobs.planning import job_for
from grader.practice import worksheet
from grader.report.pages import similarity_page
from grader.similarity.copies import copies, solution_parts
from grader.similarity.pairs import MAX_PAIRS, Pair, alike_pairs
from grader.similarity.shapes import shapes
from grader.submission.reading import Submission, read_path

MAX_CODE = 200_000


@dataclass(frozen=True)
class Similarity:
    pairs: list[Pair]
    copies: list[Pair]
    page: Path


def find_similar(records: AssignmentRecords, starter: Path | None, out: Path | None) -> Similarity:
    """Compare the attempts that count with each other and the solutions, and write the page."""
    code, seen = {}, set()
    for grade in Grades(records).all:
        # The members of a group share one attempt.
        if grade.attempt and grade.attempt not in seen:
            seen.add(grade.attempt)
            with contextlib.suppress(StatgradeError):
                code[grade.key] = _text(job_for(records.session, grade.attempt, []).submission())
    listed, master = records.files.listed, records.files.master
    given = worksheet.module("", listed, "") + (_text(read_path(starter)) if starter else "")
    solutions = {exercise.name: solution_parts(exercise) for exercise in listed}
    if master:
        given += "".join(f"\n{cell.for_students()}" for cell in master.code.values())
        # One cell of library calls is written alike by many, so only the whole counts as a copy.
        solutions[master.file.name] = ["\n".join(cell.solution() for cell in master.code.values())]
    pairs, copied = alike_pairs(code, given), list(copies(code, solutions))
    sides = [
        *(
            (
                f"{p.one} and the solution of {p.other}",
                p,
                code[p.one],
                "\n\n".join(solutions[p.other]),
            )
            for p in copied[:MAX_PAIRS]
        ),
        *((f"{p.one} and {p.other}", p, code[p.one], code[p.other]) for p in pairs),
    ]
    shown = [
        (title, p.score, [_marked(text, p.shared) for text in texts]) for title, p, *texts in sides
    ]
    page = similarity_page(records.settings.title, len(code), shown)
    return Similarity(
        pairs, copied, Reports(records.files, out).write_file("similarity.html", page)
    )


def _text(work: Submission) -> str:
    return "\n".join(document.text for document in work.documents)[:MAX_CODE]


def _marked(code: str, shared: set[int]) -> list[tuple[str, bool]]:
    """Return the lines that are shared, with a few around them."""
    marked = {n for s in shapes(code) if s.features & shared for n in range(s.first, s.last + 1)}
    near = {line + step for line in marked for step in range(-3, 4)}
    return [(text, n in marked) for n, text in enumerate(code.split("\n")) if n in near][:400]
