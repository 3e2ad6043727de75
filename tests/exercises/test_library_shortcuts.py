"""A library's own version of a method is refused, also under the short name that it exports."""

import pytest
from support import code, grade

SHORTCUTS = {
    "log_rank_test": "sm.duration.survdiff(*args)",
    "holm_adjust": "sm.stats.multipletests(*args, method='holm')[1]",
    "benjamini_hochberg": "sm.stats.fdrcorrection(*args)[1]",
}


@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_function_from_statsmodels_api_is_refused(sandbox, name):
    answer = code(f"import statsmodels.api as sm\ndef {name}(*args): return {SHORTCUTS[name]}")
    result = grade(sandbox, answer, name)[name]
    assert result.score == 0
    assert "forbidden" in result.diagnosis.id
