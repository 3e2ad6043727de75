"""Blackboard Learn: its download with receipts, and its grade upload. It takes no feedback zip."""

import html
import os
import re
from collections.abc import Callable, Mapping

from grader.lms.sheet import Sheet, to_csv
from grader.lms.system import (
    Column,
    Entry,
    Origin,
    Person,
    System,
    Upload,
    cells,
    columns_like,
    decimal,
    full_name,
)

NAME = re.compile(
    r"(?P<attempt>(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(-\d\d){5}))(_(?P<file>.+)|\.txt)"
)
PERSON = re.compile(r"Name: *(.*) \((.+)\)\s*$", re.M)
RENAMING = re.compile(r"Original filename: *(.+?)\s*\n\s*Filename: *(.+?)\s*$", re.M)
GRADE = re.compile(r"(.*?) *(\[Total Pts: *(?:up to )?([\d.,]+).*\])? *\|\d+")
OURS = re.compile(r"|.*; total [\d.]+/[\d.]+(</p>)?", re.S)  # none, or an earlier summary
COMMENT = ("Feedback to Learner", "Feedback Format")


class Blackboard(System):
    name = "Blackboard"
    shares_ids = True

    def origins(self, files: Mapping[str, Callable[[], bytes]]) -> dict[str, Origin]:
        found = {name: m for name in files if (m := NAME.fullmatch(name))}
        receipts = {
            m["attempt"]: files[n]().decode(errors="replace")
            for n, m in found.items()
            if not m["file"]
        }
        # The title comes first, and both it and a user name may hold underscores.
        title = os.path.commonprefix([m["head"] for m in found.values()]).rpartition("_")[0]  # noqa: RUF071
        origins = {}
        for name, m in found.items():
            receipt = receipts.get(m["attempt"], "")
            user, person = (
                m["head"].removeprefix(f"{title}_"),
                PERSON.match(receipt.lstrip("\ufeff")),
            )
            if person and m["head"].endswith(f"_{person[2]}"):
                user = person[2]
            original = {stored: own for own, stored in RENAMING.findall(receipt)}.get(name)
            file = re.split(r"[/\\]", original or m["file"] or "")[-1]
            time = "{}-{}-{}T{}:{}:{}".format(*m["time"].split("-"))
            origins[name] = Origin(user, person[1] if person else user, user, file, time)
        return origins

    def is_roster(self, sheet: Sheet) -> bool:
        return sheet.column("Username") is not None and bool(self.columns(sheet))

    def people(self, sheet: Sheet) -> list[Person]:
        return [
            Person(index, full_name(sheet, row), cells(sheet, row, "Username", "Student ID"), user)
            for index, row in enumerate(sheet.rows)
            if (user := sheet.cell(row, "Username"))
        ]

    def columns(self, sheet: Sheet) -> list[Column]:
        return columns_like(sheet, GRADE)

    def upload(self, sheet: Sheet, column: Column, entries: dict[int, Entry]) -> Upload:
        user = sheet.column("Username")
        has_comments = all(sheet.column(name) is not None for name in COMMENT)
        # The columns for feedback follow the grade, and only an export of one column has them.
        places = [
            user or 0,
            *range(column.place, len(sheet.header) if has_comments else column.place + 1),
        ]
        rows = [[sheet.header[place] for place in places]]
        for index, entry in entries.items():
            row = list(sheet.rows[index])
            row[column.place] = decimal(entry.score)
            if has_comments and OURS.fullmatch(sheet.cell(row, COMMENT[0])):
                for name, text in zip(COMMENT, (html.escape(entry.comment), "SMART_TEXT")):
                    row[sheet.column(name) or 0] = text
            rows.append([row[place] for place in places])
        advice = "Blackboard takes no feedback files. Download this one column with its comments, "
        notes = [] if has_comments else [f"{advice}and the upload will carry a summary."]
        return Upload(to_csv(rows, quoted=True), notes)
