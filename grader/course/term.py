"""One table for the whole term."""

from collections import Counter
from pathlib import Path

from grader.course.course import Course
from grader.course.roster import Student
from grader.course.standing import Standing
from grader.lms import SYSTEMS
from grader.lms.sheet import to_csv
from grader.report.words import points
from grader.storage import private_folder, write_file

PASSING = tuple(f"{system.name}:" for system in SYSTEMS.values() if system.ids_change)
FOLDER = "term-graded"
PENDING = "pending"


def write_term(folder: Path) -> tuple[Path, list[str]]:
    """A cell is empty where nothing was handed in. A total waits for every pending grade."""
    names: dict[str, str] = {}
    owners: dict[str, str] = {}  # each id that a student is known by, and the first of theirs
    totals: dict[str, dict[str, float | None]] = {}
    everyone: set[str] = set()
    maxima, notices = {}, []
    with Course.existing(folder) as course:
        for stem in course.assignments():
            if not (file := folder / f"{stem}.toml").exists():
                notices.append(f"{file} is gone, so its grades are left out.")
                continue
            grades = (current := Standing(file, course)).grades()[0]
            everyone |= {student.name for student in current.people().students}
            claimed = Counter(
                known for grade in grades for known in set(_lasting_ids(grade.student))
            )
            for grade in grades:
                ids = [known for known in _lasting_ids(grade.student) if claimed[known] == 1]
                ids = ids or [f"{stem}:{grade.student.key}"]
                owner = next((owners[known] for known in ids if known in owners), ids[0])
                owners |= dict.fromkeys(ids, owner)
                names[owner], maxima[stem] = grade.student.name, grade.result.max_total
                totals.setdefault(owner, {})[stem] = grade.result.total
    if absent := sorted(everyone - set(names.values())):
        notices.append(f"Left out, with no grade all term: {'; '.join(absent)}.")
    rows = [["student", "id", *maxima, "total", "max"]]
    for owner in sorted(totals, key=lambda owner: names[owner].casefold()):
        own = totals[owner]
        cells = [PENDING if own.get(stem, 0) is None else points(own.get(stem)) for stem in maxima]
        total = PENDING if PENDING in cells else points(sum(filter(None, own.values())))
        rows.append(
            [names[owner], owner.partition(":")[2], *cells, total, points(sum(maxima.values()))]
        )
    private_folder(folder / FOLDER)
    write_file(folder / FOLDER / "term.csv", to_csv(rows).encode())
    return folder / FOLDER / "term.csv", notices


def _lasting_ids(student: Student) -> list[str]:
    """What they are known by in other assignments too. Failing all else, that is a full name."""
    addresses = [f"roster:{known}" for known in student.ids if "@" in known]
    own = [tag for tag in student.tags if not tag.startswith(PASSING)]
    return [*addresses, *own] or [f"name:{student.name}"] * (" " in student.name)
