"""What masters that come from real courses need."""

from grader.masters.cells import read_code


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
