"""What masters that come from real courses need."""

import io

import numpy as np
import pandas as pd
import pytest

from grader.masters.cells import read_code
from grader.masters.data_files import read_data_file


def test_starter_lines_take_the_place_of_a_solution():
    cell = read_code(
        "for k in ks:\n"
        "    # BEGIN SOLUTION\n"
        "    # STARTER if ...:\n"
        "    # STARTER     errors[k] = ...\n"
        "    errors[k] = error(k)\n"
        "    # END SOLUTION\n"
        "errors  # ANSWER"
    )
    assert cell.for_students() == "for k in ks:\n    if ...:\n        errors[k] = ...\nerrors"
    assert "STARTER" not in cell.solution()


def test_a_falling_curve_is_varied_and_its_times_are_not():
    seconds = np.arange(60) / 3
    table = pd.DataFrame({"s": seconds, "min": seconds / 60, "volts": 6 * np.exp(-seconds / 9)})
    content = table.round(5).to_csv().encode()
    varied = read_data_file("decay.csv", content).varied(np.random.default_rng(0), 1)
    old, new = (pd.read_csv(io.BytesIO(each)) for each in (content, varied))
    assert new.drop(columns="volts").equals(old.drop(columns="volts"))
    assert new["volts"].is_monotonic_decreasing
    assert (new["volts"] != old["volts"]).mean() > 0.9


def test_a_column_of_uids_is_no_measurement():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"UID": rng.choice(10**6, 50), "cases": rng.choice(10**3, 50)})
    assert read_data_file("a.csv", table.to_csv(index=False).encode()).measured == ["cases"]


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_comma_between_thousands_is_not_taken_for_a_decimal_mark(separator):
    wages = np.random.default_rng(0).integers(500, 4000, 60).tolist()
    table = pd.DataFrame({"wage": [f"{w:,}" if n % 7 == 0 else w for n, w in enumerate(wages)]})
    content = table.assign(town="Ayr").to_csv(index=False, sep=separator).encode()
    varied = read_data_file("a.csv", content).varied(np.random.default_rng(0), 1)
    new = pd.read_csv(io.BytesIO(varied), sep=separator, thousands=",")
    assert new["town"].eq("Ayr").all() and new["wage"].between(500, 4000).all()
    assert (new["wage"] != wages).mean() > 0.7
    assert read_data_file("a.csv", content).nudged(np.random.default_rng(0)) == content


def test_a_whole_number_among_decimal_commas_stays_in_its_column():
    sizes = np.random.default_rng(0).uniform(1, 50, 60).round(1)
    table = pd.DataFrame({"size": [f"{size:g}".replace(".", ",") for size in sizes], "town": "Ayr"})
    file = read_data_file("a.csv", table.to_csv(index=False).encode())
    new = pd.read_csv(io.BytesIO(file.varied(np.random.default_rng(0), 1)), decimal=",")
    assert new["town"].eq("Ayr").all() and (new["size"] != sizes).mean() > 0.7
