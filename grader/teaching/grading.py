"""One run over a class: import, grade and report. Only what the gradebook lacks is graded."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader.assignments.files import AssignmentFiles
from grader.assignments.layout import FINGERPRINT, handout_folder, output_folder
from grader.authoring import catalogue
from grader.engine.cores import available_cores
from grader.errors import StatgradeError
from grader.gradebook import schema
from grader.gradebook.results import Results
from grader.gradebook.schema import Attempt, Change, LogEntry
from grader.gradebook.stored_result import ResultKey
from grader.grades import log
from grader.grades.grade import Grades
from grader.grades.notices import summary_of
from grader.grades.regrades import order_regrade
from grader.grades.reports import Reports
from grader.intake.applying import apply_files
from grader.intake.attempts import import_download
from grader.intake.collect import strays
from grader.intake.download import Download, open_download
from grader.intake.records import AssignmentRecords
from grader.jobs.job import Graded
from grader.jobs.planning import job_for, loops_first, setup_for, ungraded
from grader.jobs.pool import Pool, run_jobs
from grader.lms.roster import Roster
from grader.lms.sheet import read_file
from grader.people.roster_import import import_roster
from grader.report.pictures import MAX_KEPT
from grader.report.words import count, listing, some
from grader.teaching.course import Course, opened
from grader.teaching.edit import Edit
from grader.teaching.outcome import Difference, GradedClass
from grader.teaching.renaming import copy_of
from grader.teaching.run import Options

SAVE_SECONDS = 0.5


def grade_download(
    file: Path,
    submissions: Path,
    roster_file: Path | None,
    options: Options,
    pool: Callable[[], Pool],
) -> GradedClass:
    if output_folder(file, options.out).resolve() == submissions.resolve():
        raise StatgradeError("The output folder cannot be the folder of submissions.")
    with opened(file, may_be_new=True) as (course, files):
        download = _download(files, submissions, roster_file, options)
        roster = Roster.of(str(roster_file), read_file(roster_file)) if roster_file else None
        if roster:
            _refuse_other_worksheet(roster, download)
        run = Run(course, files, options, pool)
        if skipped := strays(download):
            what = f"{count(len(skipped), 'file')} that belong to no student or hold no work"
            run.notices.append(f"Skipped {what}: {some(skipped)}.")
        with course.editing("grade") as edit:
            records = edit.unapplied(files, is_new=options.is_new)
            if roster:
                changes = import_roster(edit.session, roster, records.assignment.id)
                if changes.changes_anything or changes.missing:
                    run.roster_changes = changes.sentences()
                if changes.changes_anything:
                    edit.every_assignment()
            imported = import_download(records, download)
            apply_files(records, imported.new)
            if imported.new and (older := copy_of(records)):
                run.notices.append(
                    f"Most of this work is in {older}.toml too. If this is that assignment under a "
                    "new name, remove the old file, and `statgrade rename` carries over its marks."
                )
            if imported.ambiguous:
                cause = "Not graded, since two students now have the name"
                advice = "Name each file by its student's id"
                run.notices.append(f"{cause}: {listing(imported.ambiguous)}. {advice}.")
            run.repeated = [attempt.id for attempt in imported.repeated]
            if graded := run.finish_if_graded(edit, records):
                return graded
        return run.grade("grade")


def regrade(
    file: Path, never_lower: bool, everything: bool, options: Options, pool: Callable[[], Pool]
) -> GradedClass:
    with opened(file) as (course, files):
        run = Run(course, files, options, pool)
        with course.editing("regrade") as edit:
            records = edit.assignment(files)
            entry = order_regrade(
                records, edit.author, never_lower=never_lower, everything=everything
            )
            if graded := run.finish_if_graded(edit, records):
                return graded
        return run.grade("regrade", entry.id)


def _download(
    files: AssignmentFiles, submissions: Path, roster: Path | None, options: Options
) -> Download:
    """Open the download. The course's own files are no student's, if they lie within it."""
    file, folder = files.file, files.file.parent
    named = (FINGERPRINT, catalogue.OWN_FOLDER, files.settings.times, files.settings.groups)
    masters = files.key.own_files() if files.key else []
    ours = [*masters, file, roster or file, handout_folder(file), output_folder(file, options.out)]
    ignored = {path.resolve() for path in [*ours, *(folder / name for name in named)]}
    return open_download(submissions, ignored)


def _refuse_other_worksheet(roster: Roster, download: Download) -> None:
    """Stop if a Moodle worksheet has the download's people, but none of its participant numbers."""
    if roster.system is download.system and roster.system.ids_change:
        numbers, names = (
            {getattr(r, part) for r in roster.people} for part in ("download_id", "name")
        )
        own = [origin for origin in download.origins.values() if origin.name in names]
        if own and not any(origin.id in numbers for origin in own):
            problem = f"{roster.name} is another assignment's worksheet: its participant numbers"
            raise StatgradeError(f"{problem} are not those of the download. Nothing was imported.")


class Run:
    """Grades what an assignment lacks results for, and gathers what there is to tell."""

    def __init__(
        self, course: Course, files: AssignmentFiles, options: Options, pool: Callable[[], Pool]
    ) -> None:
        self._course, self._files, self._options, self._pool = course, files, options, pool
        self._changes: list[Change] = []
        self._elsewhere: list[str] = []  # changes to other assignments
        self.notices: list[str] = []
        self.roster_changes: list[str] = []
        self.repeated: list[int] = []

    def finish_if_graded(self, edit: Edit, records: AssignmentRecords) -> GradedClass | None:
        """Save the edit that began the run. If nothing is left to grade, write the reports too."""
        self._reports = Reports(self._files, self._options.out)
        self._wanted = ungraded(records.attempts, self._files, records.results)
        self._shares = records.results.shares() if self._wanted else {}
        if self._shares and self._files.key:
            earlier = records.results.versions({attempt.digest for attempt in self._wanted})
            current, answers = self._files.key.version, self._files.settings.answers
            if any(
                name in answers and not version.startswith(current) for name, version in earlier
            ):
                what = f"The code or the data of {self._files.key.master.file.name} has changed"
                self.notices.append(f"{what}, so earlier work was graded again.")
        edit.being_graded = {attempt.digest for attempt in self._wanted}
        grades = self._finish(edit)
        return None if self._wanted else self._report(grades)

    def grade(self, kind: str, entry_id: int | None = None) -> GradedClass:
        self._run_jobs()
        with self._course.editing(kind) as edit:
            edit.assignment(self._files)
            edit.continues = edit.session.get(LogEntry, entry_id) if entry_id else None
            return self._report(self._finish(edit))

    def _finish(self, edit: Edit) -> Grades:
        edit.finish()
        self._changes += edit.changes.pop(self._files.name, [])
        self._elsewhere += edit.changed_totals()
        return edit.grades[self._files.name]

    def _run_jobs(self) -> None:
        """Save results as they come, so that a run which is killed loses only the last few."""
        pool, wanted, progress = self._pool(), self._wanted, self._options.progress
        pool.prepare(setup_for(self._files), len(wanted))
        unsaved: Graded = {}
        drawing, undrawn = ThreadPoolExecutor(1), deque[Graded](maxlen=MAX_KEPT)
        with self._course.database.reading() as session:
            ordered = loops_first(session, list(wanted))
            jobs = (job_for(session, attempt, wanted[attempt]) for attempt in ordered)
            saved_at = time.monotonic()
            try:
                # Only this thread writes, so an interrupted run stores no false grader errors.
                for done, results in enumerate(run_jobs(pool, jobs), 1):
                    unsaved |= results
                    undrawn.append(results)
                    # The last jobs, such as an endless loop, leave cores idle for the pictures.
                    while undrawn and len(wanted) - done < available_cores():
                        drawing.submit(self._reports.draw_ahead, undrawn.popleft())
                    if time.monotonic() > saved_at + SAVE_SECONDS:
                        self._save(unsaved)
                        unsaved, saved_at = {}, time.monotonic()
                    if progress:
                        progress(done, len(wanted))
            finally:
                self._save(unsaved)
                drawing.shutdown(cancel_futures=True)

    def _save(self, results: Graded) -> None:
        with self._course.database.writing() as session:
            assignment_id = next(iter(self._wanted)).assignment_id
            Results(session, schema.results, assignment_id).add(results)

    def _report(self, grades: Grades) -> GradedClass:
        summary = summary_of(grades, *self.notices, *self._about_repeated(grades))
        totals = [
            c for c in self._changes if (c.before, c.before_out_of) != (c.after, c.after_out_of)
        ]
        graded = GradedClass(
            summary.results,
            summary.notices,
            self._reports.folder,
            len(self._wanted),
            list(_differences(grades, self._shares, self._changes)),
            [*(log.change_text(change, with_scores=False) for change in totals), *self._elsewhere],
            self.roster_changes,
        )
        self._reports.write(grades, graded)
        return graded

    def _about_repeated(self, grades: Grades) -> Iterator[str]:
        """Name those whose files here are an earlier attempt, in case they have gone back to it."""

        def is_older(attempt: Attempt) -> bool:
            return attempt.id in repeated and not attempt.time and not attempt.serial

        repeated = set(self.repeated) if self._files.settings.attempt == "latest" else set()
        if keys := [
            grade.key
            for grade in grades.all
            if grade.attempt and grade.attempt.id not in repeated
            if any(map(is_older, grade.attempts))
        ]:
            yield (
                f"These files were graded before, so other work still counts for: {listing(keys)}. "
                "If someone has gone back to earlier work, choose it with `statgrade attempts`."
            )


def _differences(
    grades: Grades, shares_before: dict[ResultKey, float | None], changes: list[Change]
) -> Iterator[Difference]:
    """Yield the scores that changed for the same work, and those that would have but are kept."""
    counted = {(c.student_id, item): pair for c in changes for item, pair in c.scores.items()}
    for grade in grades.all:
        for item, raw in zip(grade.result.exercises, grade.graded.exercises):
            work = (grade.attempt.digest if grade.attempt else "", item.name)
            share = shares_before.get(work)
            before = None if share is None else round(share * item.max_score, 2)
            if pair := counted.get((grade.student.id, item.name)):
                yield Difference(grade.key, item.name, pair[0], pair[1], False)
            elif work in shares_before and before != raw.score:
                yield Difference(grade.key, item.name, before, raw.score, item.score != raw.score)
