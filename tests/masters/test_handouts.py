"""What students get of a master, and what they do not."""

import json
import re
import zlib
from pathlib import Path

import nbformat
import pytest
from homeworks import MASTER, make_homework, notebook, sources
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.assignments.handout import release
from grader.masters.handout import for_students, handout_cells, read_handout
from grader.masters.key import encode
from grader.masters.master import Master

# Each cell has `secret` in all that is a solution, and `given` in all that students must get.
CELLS = [
    "given# = 1",
    "md:Some given# text",
    "step = secret#\nanswer# = step  # ANSWER",
    "# secret# is the trick\nanswer# = f(\n    secret#,  # ANSWER 2\n    secret#,\n)",
    "# ANSWER\nanswer#, other# = secret#",
    "answer# = secret#  # secret# is why  # ANSWER",
    "%time answer# = 1\nanswer# = secret#  # ANSWER",
    "@secret#\ndef answer#(x):  # ANSWER\n    'The given# docstring.'\n    return secret#",
    "answer# = lambda x: secret#  # ANSWER",
    "for i in secret#:\n    answer# = secret#  # ANSWER",
    "given# = 1\n### BEGIN SOLUTION\nanswer# = secret#  # ANSWER\n### END SOLUTION\nprint(given#)",
    "def answer#(given#):  # ANSWER\n    # BEGIN SOLUTION\n    return secret#\n    # END SOLUTION",
    "given# = 1\n# BEGIN SOLUTION NO PROMPT\nsecret#()\n# END SOLUTION",
    "#begin solution\nsecret# = 1\n#end solution\ngiven#",
    "given#\n### BEGIN HIDDEN TESTS\nassert secret#\n### END HIDDEN TESTS",
    "# FIGURE figure# 2\nplt.plot(secret#)",
    "md:ANSWER written# 3\nIt is secret#.\n\nAnd secret# too.",
    "md:A given# question?\n\n**ANSWER written#**\n\nsecret#",
    "md:given#\n<!-- BEGIN SOLUTION -->\nsecret#\n<!-- END SOLUTION -->",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(CELLS), max_size=6), st.sampled_from(["\n", "\r\n"]))
def test_no_line_of_a_solution_reaches_the_handout(templates, newline):
    numbered = (
        re.sub(r"(?<=[a-z])#", str(number), text)
        for number, text in enumerate([*templates, CELLS[2]])
    )
    saved = json.loads(notebook(numbered))
    for cell in saved["cells"]:
        cell["source"] = "".join(cell["source"]).replace("\n", newline)
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "secret"}]
        cell["metadata"] = {"note": "secret"}
    master = Master((Path("master.ipynb"), json.dumps(saved).encode()))

    cells = json.dumps(list(handout_cells(master, [], "hw", dict.fromkeys(master.questions, 1))))
    assert "secret" not in cells
    assert b"secret" not in zlib.decompress(encode(for_students(master.homework("hw"))))
    for number, text in enumerate(templates):
        for word in ("given", "answer", "written", "figure"):
            assert (f"{word}{number}" in cells) == (f"{word}#" in text)


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    cells = MASTER | {"data": MASTER["data"].replace("shops.csv", "/home/me/Drive/shops.csv")}
    (folder / "map.png").write_bytes(b"a picture")
    return release(make_homework(folder, cells | {"map": "md:![The shops](map.png)"}), None).folder


def test_students_get_the_whole_data_unchanged_and_the_images(handout):
    for name in ("shops.csv", "map.png"):
        assert (handout / name).read_bytes() == (handout.parent / name).read_bytes()
    assert 'pd.read_csv("shops.csv")' in sources(handout / "hw2.ipynb")[2]


def test_the_encoded_data_is_in_a_collapsed_cell(handout):
    nbformat.validate(read := nbformat.read(handout / "hw2.ipynb", 4))
    [long] = [cell for cell in read.cells if len(cell.source) > 400]
    assert (long.metadata.cellView, long.metadata.jupyter) == ("form", {"source_hidden": True})


def test_the_handout_holds_no_conclusion_and_no_fixed_value(handout):
    keys = {answer.name: answer.keys[0] for answer in read_handout(handout / "hw2.homework")}
    assert keys["significant"] == {"@": "form", "is": "a collection of values"}
    assert keys["rows"] == keys["simulated"] == {"@": "form", "is": "a number"}
