"""The reports of a class, as files."""

import itertools
from collections.abc import Mapping
from pathlib import Path

from grader.assignments.files import AssignmentFiles
from grader.assignments.layout import output_folder
from grader.assignments.settings import Settings
from grader.engine.result import Result
from grader.errors import StatgradeError
from grader.gradebook.contents import digest_of
from grader.gradebook.stored_result import ResultKey, StoredResult
from grader.grades.answers import answers, model_pictures, pictures_of, questions
from grader.grades.grade import Grades
from grader.grades.mark_sheet import written_sheet
from grader.lms.sheet import to_csv
from grader.report import words
from grader.report.json_report import to_json
from grader.report.pages import class_page, feedback_page, marking_page
from grader.report.pictures import pictures
from grader.report.summary import ClassSummary
from grader.storage import EditableFiles, private_folder, write_file

SHEET, SHEET_RECORD = "written.csv", ".written"
IGNORED = ("feedback/", "results/", "upload/", "grades.csv", "written*.csv", "*.html")


class Reports:
    """An assignment's output folder, which only its owner can read and git ignores."""

    def __init__(self, files: AssignmentFiles, folder: Path | None) -> None:
        self.folder, self._settings = output_folder(files.file, folder), files.settings
        self._exercises = {exercise.name: exercise for exercise in files.exercises}
        if not (self.folder / "results").is_dir():
            for path in (self.folder / "grades.csv", self.folder / "class.html"):
                if path.exists():
                    raise StatgradeError(f"{path} would be overwritten. Choose another --out.")
        ignored = "".join(f"/{name}\n" for name in (*IGNORED, SHEET_RECORD, ".gitignore"))
        private_folder(self.folder, ignored.strip())
        # It is ours if it begins as ours does, and an earlier one may list too little.
        listed = (self.folder / ".gitignore").read_text("utf-8", "replace")
        if listed.startswith(f"/{IGNORED[0]}") and ignored not in listed:
            self.write_file(".gitignore", listed + ignored)
        for name in ("feedback", "results", "upload"):
            (self.folder / name).mkdir(mode=0o700, exist_ok=True)

    def page(self, student: str, result: Result) -> str:
        return feedback_page(result, self._settings.title, student, self._settings.feedback)

    def draw_ahead(self, results: Mapping[ResultKey, StoredResult]) -> None:
        """Draw the pictures of some results, which their pages then find ready."""
        for (_, name), row in results.items():
            if row.status != "passed" and self._settings.feedback == "everything":
                item = row.result(self._exercises[name], 0, row.version)
                if item.illustration:
                    pictures(item.exercise, item.illustration)

    def write(self, grades: Grades, summary: ClassSummary) -> None:
        for student, result in summary.results.items():
            self.write_file(f"results/{student}.json", to_json(result))
            self.write_file(f"feedback/{student}.html", self.page(student, result))
        self.write_file("grades.csv", grades_csv(summary, self._settings))
        if sheet := written_sheet(grades):
            self._write_sheet(sheet, summary.notices)
            self._write_marking_pages(grades)
        self.write_file("class.html", class_page(summary, self._settings.title))
        # A page for someone who no longer has a grade must not be handed out.
        for result_file in self.folder.glob("results/*.json"):
            page = self.folder / "feedback" / f"{result_file.stem}.html"
            if result_file.stem not in summary.results and page.exists():
                page.unlink()
                result_file.unlink()

    def write_file(self, name: str, content: str | bytes) -> Path:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        if not (path := self.folder / name).is_file() or path.read_bytes() != data:
            write_file(path, data)
        return path

    def put_away(self, sheet: Path) -> Path | None:
        """Rename an imported written.csv, so that a fresh one can take its place."""
        if sheet.resolve() != (self.folder / SHEET).resolve():
            return None
        names = (self.folder / f"written-imported-{number}.csv" for number in itertools.count(1))
        return sheet.rename(next(name for name in names if not name.exists()))

    def _write_marking_pages(self, grades: Grades) -> None:
        """Write a page for each question that has a model answer, unless it would be the same."""
        records = grades.records
        for item, question in questions(records.files).items():
            if not (question.model or question.is_figure):
                continue
            every = sorted(
                answers(grades, item), key=lambda answer: answer.grades[0].key.casefold()
            )
            models, file = model_pictures(records.files, item), self.folder / f"mark-{item}.html"
            texts = [(answer.grades[0].key, answer.text) for answer in every]
            version = digest_of(repr((self._settings.title, question, models, texts)).encode())
            if not file.is_file() or version.encode() not in file.read_bytes():
                page = marking_page(
                    title=self._settings.title,
                    item=item,
                    version=version,
                    question=question,
                    model_pictures=models,
                    answers=[(*text, pictures_of(records, a)) for text, a in zip(texts, every)],
                )
                self.write_file(file.name, page)

    def _write_sheet(self, sheet: str, notices: list[str]) -> None:
        files = EditableFiles(self.folder / SHEET_RECORD)
        fresh = files.write(SHEET, sheet.encode(errors="replace"))
        files.remove_others()
        if fresh != SHEET:
            notices.append(
                f"{SHEET} has been edited, so it was left as it is, and {fresh} has the answers as "
                "they are now. `statgrade mark ASSIGNMENT --from FILE` saves the marks in either."
            )


def grades_csv(summary: ClassSummary, settings: Settings) -> str:
    extra = [*settings.by_hand, *(["late"] if settings.policy.costs else [])]
    rows = [["student", "status", *settings.exercises, *extra, "total", "max"]]
    for student, result in summary.results.items():
        adjustments = {adjustment.name: adjustment.points for adjustment in result.adjustments}
        scores = [*(e.score for e in result.exercises), *(adjustments.get(n, 0) for n in extra)]
        totals = [result.total, result.max_total]
        rows.append([student, result.status, *map(words.points, [*scores, *totals])])
    return to_csv(rows)
