"""The reports of a class, as files."""

from pathlib import Path

from grader.course import facts
from grader.course.assignment import Assignment
from grader.course.standing import Standing
from grader.engine.result import Result
from grader.errors import StatgradeError
from grader.lms.sheet import number, to_csv
from grader.report import words
from grader.report.json_report import to_json
from grader.report.pages import class_page, feedback_page
from grader.report.summary import ClassSummary
from grader.storage import private_folder, write_file

WRITTEN = ("feedback/", "results/", "upload/", "grades.csv", "written.csv", "*.html", ".gitignore")


class Output:
    def __init__(self, current: Standing, folder: Path | None) -> None:
        self.folder, self._assignment = self.folder_for(current.file, folder), current.assignment
        if not (self.folder / "results").is_dir():
            for path in (self.folder / "grades.csv", self.folder / "class.html"):
                if path.exists():
                    raise StatgradeError(f"{path} would be overwritten. Choose another --out.")
        private_folder(self.folder, "\n".join(f"/{name}" for name in WRITTEN))
        for name in ("feedback", "results", "upload"):
            (self.folder / name).mkdir(mode=0o700, exist_ok=True)

    @staticmethod
    def folder_for(assignment_file: Path, out: Path | None) -> Path:
        return out or assignment_file.with_name(f"{assignment_file.stem}-graded")

    def page(self, student: str, result: Result) -> str:
        return feedback_page(result, self._assignment.title, student, self._assignment.feedback)

    def write(self, summary: ClassSummary) -> None:
        for student, result in summary.results.items():
            self.write_file(f"results/{student}.json", to_json(result))
            self.write_file(f"feedback/{student}.html", self.page(student, result))
        self.write_file("grades.csv", grades_csv(summary, self._assignment))
        self._write_written(summary)
        self.write_file("class.html", class_page(summary, self._assignment.title))
        # A page for someone who is no longer in the class must not be handed out.
        for result_file in self.folder.glob("results/*.json"):
            page = self.folder / "feedback" / f"{result_file.stem}.html"
            if result_file.stem not in summary.results and page.exists():
                page.unlink()
                result_file.unlink()

    def write_file(self, name: str, content: str | bytes) -> Path:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        write_file(self.folder / name, data)
        return self.folder / name

    def _write_written(self, summary: ClassSummary) -> None:
        """Each question's answers together, with a column in which to mark them."""
        marks = {(s, a.name): a.points for s, r in summary.results.items() for a in r.adjustments}
        rows = [
            [
                item.name,
                question,
                student,
                answer,
                words.points(marks.get((student, question))),
                "",
                "",
            ]
            for student, result in summary.results.items()
            for item in result.exercises
            for question, answer in item.written.items()
        ]
        if rows and self._has_unsaved_marks(marks):
            advice = "Save them with `statgrade mark --from`, or delete the file"
            summary.notices.append(f"written.csv was not renewed, for it holds marks. {advice}.")
        elif rows:
            header = ["exercise", "item", "student", "answer", "saved", "points", "reason"]
            self.write_file("written.csv", to_csv([header, *sorted(rows, key=lambda row: row[:2])]))

    def _has_unsaved_marks(self, marks: dict[tuple[str, str], float | None]) -> bool:
        if not (path := self.folder / "written.csv").exists():
            return False
        try:
            sheet = facts.read_about_students(path, ("item",), ("points",))
        except StatgradeError:
            return True
        return any(
            number(text) != marks.get((facts.who(sheet, row).lstrip("'"), sheet.cell(row, "item")))
            for row in sheet.rows
            if (text := sheet.cell(row, "points"))
        )


def grades_csv(summary: ClassSummary, assignment: Assignment) -> str:
    extra = [*assignment.by_hand, *["late"] * assignment.policy.costs]
    rows = [["student", "status", *assignment.exercises, *extra, "total", "max"]]
    for student, result in summary.results.items():
        adjustments = {adjustment.name: adjustment.points for adjustment in result.adjustments}
        scores = [*(e.score for e in result.exercises), *(adjustments.get(n, 0) for n in extra)]
        totals = [result.total, result.max_total]
        rows.append([student, result.status, *map(words.points, [*scores, *totals])])
    return to_csv(rows)
