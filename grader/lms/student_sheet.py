"""A table with a row for each student, such as one of groups, times or marks."""

from grader.lms.sheet import Row, Sheet, parse

# The surest way of naming a student comes first.
WHO = ("canvas_user_id", "user_id", "ID", "Username", "login_id", "Email", "Student", "Name")
GROUP = ("group", "group_name", "team")
TIME = ("submitted", "submitted_at", "time", "submission time", "date")


def read_student_sheet(name: str, content: bytes, *needed: tuple[str, ...]) -> Sheet:
    """Read a sheet with a column that names students, and one of each of the `needed` headers."""

    def is_wanted(sheet: Sheet) -> bool:
        return all(sheet.column(*names) is not None for names in (WHO, *needed))

    wanted = " and ".join(f"`{header}`" for header in ["student", *(names[0] for names in needed)])
    return parse(name, content, is_wanted, wanted)


def who(sheet: Sheet, row: Row) -> str:
    """Return the text by which a row names its student."""
    return next(filter(None, (sheet.cell(row, name) for name in WHO)), "")
