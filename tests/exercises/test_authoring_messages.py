"""What `release` and `verify` tell an author, and what a handout keeps back."""

import io

import numpy as np
import pandas as pd
import pytest
from support import SECRET, statgrade

from grader import StatgradeError
from grader.assignments.handout import release
from grader.assignments.scaffolds import scaffold
from grader.authoring import catalogue
from grader.authoring.cases import draw_cases
from grader.practice import released

PREDICTING = """
from pathlib import Path
import pandas as pd
from grader.authoring import Lab, read_table, train_and_test
from grader.compare import Parts, Predictions

def price_lab(train, test):
    return {{"guesses": 2 * test["size"].to_numpy()}}

exercise = Lab(
    price_lab,
    "Prices.",
    files=["train.csv", "test.csv"],
    answer=Parts(guesses=Predictions(loss="mse")),
)

@exercise.key
def truth(train, test, prices):
    return {{"guesses": {{"truth": prices["price"].to_numpy(), "limit": 9.0}}}}

@exercise.case("houses")
def draw(rng, hidden):
    table = read_table(Path(__file__).with_name("houses.csv"))
    train, test = {}
    return train, test[["size"]], test[["price"]]
"""


def course(folder, split):
    rng = np.random.default_rng(0)
    size = rng.permutation(200) + 50
    (folder / "exercises").mkdir()
    table = pd.DataFrame({"size": size, "price": (2 * size + rng.normal(size=200)).round(2)})
    table.to_csv(folder / "exercises/houses.csv", index=False)
    (folder / "exercises/price_lab.py").write_text(PREDICTING.format(split))
    (folder / "hw1.toml").write_text('exercises = ["price_lab"]')
    return folder / "hw1.toml"


def sizes(tables):
    return {size for table in tables for size in pd.read_csv(io.StringIO(table.text))["size"]}


def test_no_row_to_predict_is_in_the_handout(tmp_path):
    handout = release(course(tmp_path, "train_and_test(rng, table, hidden)"), None).folder
    public = released.load(handout / "price_lab.statgrade").stored[0]
    hidden = draw_cases(catalogue.load("price_lab", tmp_path), SECRET)
    given, asked = sizes(t for c in public for t in c.args), sizes(c.args[1] for c in hidden)
    assert len(given) > 100 and len(asked) > 30
    assert not given & asked


def test_one_public_row_among_those_to_predict_stops_the_release(tmp_path):
    rows = "[0, *range(151, 200)] if hidden else range(100, 150)"
    assignment = course(tmp_path, f"table[:100], table.iloc[rng.permutation({rows})]")
    with pytest.raises(StatgradeError, match="in the public data too"):
        release(assignment, None)
    assert not (tmp_path / "hw1-handout").exists()
    assert "it gives away the truth" in statgrade("verify", tmp_path, "--secrets", 1).stdout


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("survey_lab", "{}['absent']"),
        ("survey_lab", "open('absent.csv')"),
        ("survey_lab", "1 if hidden else 1 / 0"),
        ("spreads", "{}['absent']"),
    ],
)
def test_data_that_cannot_be_drawn_gets_one_line(tmp_path, name, fault):
    file = scaffold(name, tmp_path, None)
    broken = f"@exercise.case('broken')\ndef broken(rng, hidden):\n {fault}\n return draw(rng)"
    file.write_text(f"{file.read_text('utf-8')}\n{broken}", "utf-8")
    (tmp_path / "hw1.toml").write_text(f'exercises = ["{name}"]')
    done = statgrade("release", tmp_path / "hw1.toml")
    [line] = done.stderr.splitlines()
    assert done.returncode and f"{name}.py, line " in line


def test_verify_says_how_little_was_tried(tmp_path):
    file = scaffold("spreads", tmp_path, None)
    file.write_text(file.read_text("utf-8").partition("@exercise.mistake")[0], "utf-8")
    said = statgrade("verify", file, "--secrets", 1).stdout
    assert said.startswith("untested") and "0 of 1 exercises are sound" in said
    assert "No other right solution was tried" in said and "No wrong solution was tried" in said
