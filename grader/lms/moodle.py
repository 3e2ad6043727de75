"""Moodle: Download all submissions, the offline grading worksheet, and feedback files."""

import re
from collections.abc import Callable, Mapping

from grader.lms.sheet import Sheet, is_formula, maximum, to_csv
from grader.lms.system import (
    Column,
    Entry,
    Feedback,
    Origin,
    Person,
    System,
    Upload,
    cells,
    decimal,
)

NAME = re.compile(r"(?P<name>[^_]+)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)(_(?P<file>.*))?")
IDENTIFIER = re.compile(r"[^\d,;\t|]+(\d+)")  # "Participant 30571", in the teacher's language
EXTENSION = re.compile(r"Extension granted until: *(.*?\d:\d\d(?:\s?[AP]M)?)", re.I)
MAXIMUM = re.compile(r"\d+[.,]\d\d")


class Moodle(System):
    name = "Moodle"
    shares_ids = ids_change = group_ids = True

    def origins(self, files: Mapping[str, Callable[[], bytes]]) -> dict[str, Origin]:
        return {
            name: Origin(
                m["id"],
                m["name"],
                f"{m['name']}_{m['id']}",
                (m["file"] or name) * (m["kind"] == "file"),
            )
            for name in files
            if (m := NAME.fullmatch(name))
        }

    def is_roster(self, sheet: Sheet) -> bool:
        """Its headers may be in any language, so it is known by its cells."""
        is_identified = all(IDENTIFIER.fullmatch(row[0].strip()) for row in sheet.rows)
        has_header = (
            len(sheet.header) > 3
            and all(sheet.header[:4])
            and not IDENTIFIER.fullmatch(sheet.header[0])
        )
        return (
            has_header
            and is_identified
            and bool(sheet.column("Identifier") == 0 or self.columns(sheet))
        )

    def people(self, sheet: Sheet) -> list[Person]:
        people = []
        for index, row in enumerate(sheet.rows):
            [participant] = IDENTIFIER.findall(row[0])
            emails = [cell.strip() for cell in row[:5] if "@" in cell]
            # Under anonymous marking there is neither a name nor an address.
            name = sheet.cell(row, "Full name") or (row[1].strip() if emails else "")
            ids = (*emails, *cells(sheet, row, "ID number", "Username"))
            time = sheet.cell(row, "Last modified (submission)").strip("-")
            is_draft = "draft" in (status := sheet.cell(row, "Status")).lower()
            extension = EXTENSION.search(status)
            people.append(
                Person(
                    index,
                    name,
                    ids,
                    participant,
                    sheet.cell(row, "Group"),
                    time,
                    is_draft,
                    sheet.cell(row, "Due date"),
                    row[0].strip(),
                    extension[1] if extension else "",
                )
            )
        return people

    def cautions(self, sheet: Sheet) -> list[str]:
        unread = "This worksheet is not in English, so its times, groups and drafts are not read."
        return [unread] if sheet.column("Identifier") is None else []

    def columns(self, sheet: Sheet) -> list[Column]:
        """The grade stands just before the maximum, which is the same in every row."""
        places = [
            place
            for place in range(2, len(sheet.header))
            if len({row[place] for row in sheet.rows}) == 1
            and MAXIMUM.fullmatch(sheet.rows[0][place])
        ]
        place = sheet.column("Maximum grade") or max(places, default=None)
        if place is None or not sheet.rows:
            return []
        return [Column(sheet.column("Grade") or place - 1, "", maximum(sheet.rows[0][place]))]

    def upload(self, sheet: Sheet, column: Column, entries: dict[int, Entry]) -> Upload:
        """Other cells stay. A column is left out if one would have to change, as a comment can."""
        most = sheet.rows[0][sheet.column("Maximum grade") or column.place + 1]
        rows, notes = [sheet.header], []
        for index, entry in entries.items():
            rows.append(list(sheet.rows[index]))
            score = min(entry.score, column.maximum or entry.score)  # a higher one is skipped
            rows[-1][column.place] = decimal(score, "," if re.search(r",\d\d?$", most) else ".")
        if any(entry.score == 0 for entry in entries.values()):
            notes.append("Moodle may not save a grade of 0: check one after the upload.")
        if any(entry.score > (column.maximum or entry.score) for entry in entries.values()):
            notes.append("Moodle takes no grade above the maximum, so those were lowered to it.")
        kept = [p for p, cells in enumerate(zip(*rows)) if not any(map(is_formula, cells))]
        return Upload(
            to_csv(([row[place] for place in kept] for row in rows), sheet.separator), notes
        )

    def feedback(self, report: Feedback) -> dict[str, bytes]:
        m = NAME.fullmatch(report.source)
        return (
            {f"{m['name']}_{m['id']}_assignsubmission_file/feedback.html": report.html().encode()}
            if m
            else {}
        )
