"""The reader that `read_table` and the sheets of people share."""

import io

import openpyxl
import pandas as pd
import pytest

from grader import StatgradeError
from grader.authoring import read_table
from grader.lms.sheet import maximum, number
from grader.lms.student_sheet import GROUP, TIME, read_student_sheet

TICKETS = ["A/5 21171", "PC 17599", "STON/O2. 3101282", *map(str, range(113803, 113812))]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "t").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / "t", **options)

    return read


def workbook(rows, **formats):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell, form in formats.items():
        book.active[cell].number_format = form
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "# of rooms,price\n3,1.5\n4,2.5\n",
        "colour,n\n#ff0000,1\nblue,2\n#00ff00,3\n",
        "Ticket,Fare\n" + "".join(f"{ticket},7.25\n" for ticket in TICKETS),
        "day,n\n01.02.2024,1\n02.02.2024,2\n",
        "a,b\nNA,NA\n1,2\n",
    ],
)
def test_a_table_is_read_as_pandas_reads_it(read, text):
    pd.testing.assert_frame_equal(read(text), pd.read_csv(io.StringIO(text)))


def test_a_comment_above_the_header_is_passed_over(read):
    assert list(read("# Trees, 1976\na,b,c\n1,2,3\n")) == ["a", "b", "c"]


@pytest.mark.parametrize("units", ["cm,kg", "-,-", "#,(kg)", "-,$"])
def test_a_row_of_units_is_named(read, units):
    with pytest.raises(StatgradeError, match=r"line 2 .* units"):
        read(f"a,b\n{units}\n1,2\n")


def test_a_column_can_be_kept_as_text(read):
    text = "doors,n\n2,1\n4,2\n5more,3\n"
    with pytest.raises(StatgradeError, match=r"text=\['doors'\]"):
        read(text)
    assert list(read(text, text=["doors"])["doors"]) == ["2", "4", "5more"]


@pytest.mark.parametrize(
    "content",
    [
        "kind;size\nélan;1,25\noak;\n".encode("cp1252"),
        "kind\tsize\nélan\t1.25\noak\t\n".encode("utf-16"),
        workbook([["Trees"], [], ["kind", "size"], ["élan", 1.25], ["oak"]]),
    ],
    ids=["cp1252", "utf-16", "xlsx"],
)
def test_a_table_as_excel_saves_it(read, content):
    expected = pd.DataFrame({"kind": ["élan", "oak"], "size": [1.25, None]})
    pd.testing.assert_frame_equal(read(content), expected)


def test_commas_in_names_and_dates_are_not_the_separator():
    text = "student;time\n" + "Lee, Ann;Monday, May 3, 2027, 10:00\n" * 30
    sheet = read_student_sheet("t", text.encode(), TIME)
    assert sheet.rows[0] == ["Lee, Ann", "Monday, May 3, 2027, 10:00"]


def test_a_comma_in_every_line_is_not_the_separator(read):
    table = read("kind;weight, kg;n\noak;1,5;1\nash;2,5;2\n")
    assert list(table["weight, kg"]) == [1.5, 2.5]


def test_a_pasted_space_makes_no_second_team():
    sheet = read_student_sheet("t", "id,team\n007,Team\xa0A\n008,Team A\n".encode(), GROUP)
    cells = [(sheet.cell(row, "id"), sheet.cell(row, *GROUP)) for row in sheet.rows]
    assert cells == [("007", "Team A"), ("008", "Team A")]


def test_a_percentage_in_a_workbook_is_not_read_as_points():
    sheet = read_student_sheet("t", workbook([["id", "points"], ["ann", 0.8]], B2="0%"))
    assert sheet.rows == [["ann", "80%"]]


@pytest.mark.parametrize(
    ("text", "points", "most"),
    [("3,5", 3.5, 3.5), ("1,250", 1.25, None), ("1 000,5", 1000.5, 1000.5), ("3 5", None, None)],
)
def test_points_and_maxima(text, points, most):
    assert (number(text), maximum(text)) == (points, most)
