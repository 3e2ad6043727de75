"""The reports of a class, as files."""

from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.layout import output_folder
from grader.course.standing import Standing
from grader.course.written_sheet import renew_sheet
from grader.engine.result import Result
from grader.errors import StatgradeError
from grader.lms.sheet import to_csv
from grader.report import words
from grader.report.json_report import to_json
from grader.report.pages import class_page, feedback_page
from grader.report.summary import ClassSummary
from grader.storage import private_folder, write_file

WRITTEN = ("feedback/", "results/", "upload/", "grades.csv", "written.csv", "*.html", ".gitignore")


class Output:
    def __init__(self, current: Standing, folder: Path | None) -> None:
        self.folder, self._assignment = output_folder(current.file, folder), current.assignment
        if not (self.folder / "results").is_dir():
            for path in (self.folder / "grades.csv", self.folder / "class.html"):
                if path.exists():
                    raise StatgradeError(f"{path} would be overwritten. Choose another --out.")
        private_folder(self.folder, "\n".join(f"/{name}" for name in WRITTEN))
        for name in ("feedback", "results", "upload"):
            (self.folder / name).mkdir(mode=0o700, exist_ok=True)

    def page(self, student: str, result: Result) -> str:
        return feedback_page(result, self._assignment.title, student, self._assignment.feedback)

    def write(self, summary: ClassSummary) -> None:
        for student, result in summary.results.items():
            self.write_file(f"results/{student}.json", to_json(result))
            self.write_file(f"feedback/{student}.html", self.page(student, result))
        self.write_file("grades.csv", grades_csv(summary, self._assignment))
        renew_sheet(self.folder / "written.csv", summary)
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


def grades_csv(summary: ClassSummary, assignment: Assignment) -> str:
    extra = [*assignment.by_hand, *["late"] * assignment.policy.costs]
    rows = [["student", "status", *assignment.exercises, *extra, "total", "max"]]
    for student, result in summary.results.items():
        adjustments = {adjustment.name: adjustment.points for adjustment in result.adjustments}
        scores = [*(e.score for e in result.exercises), *(adjustments.get(n, 0) for n in extra)]
        totals = [result.total, result.max_total]
        rows.append([student, result.status, *map(words.points, [*scores, *totals])])
    return to_csv(rows)
