import pandas as pd
import pytest

from grader import StatgradeError
from grader.authoring import read_table

CLEAN = pd.DataFrame({"kind": ["a, b", "c", "c"], "size": [1234.5, -2.0, None], "n": [1, 2, 3]})


def read(tmp_path, text, **options):
    (tmp_path / "t.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return read_table(tmp_path / "t.csv", **options)


@pytest.mark.parametrize(
    "text",
    [
        'kind,size,n\n"a, b",1234.5,1\nc,-2,2\nc,,3\n',
        "\ufeffkind;size;n\r\na, b;1.234,5;1\r\nc;−2;2\r\nc;NA;3\r\n",
        "A survey\n\nkind\tsize\tn\na, b\t1234.5\t1\n\nc\t-2\t2\nc\t?\t3\n",
        'A survey,,,\n,kind,size,n\n0,"a, b","1,234.5",1\n1, c ,-2,2\n,,,\n2,c,n/a,3',
    ],
)
def test_the_same_table_however_it_is_saved(tmp_path, text):
    pd.testing.assert_frame_equal(read(tmp_path, text), CLEAN)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a;b\n1,234;1\n2,500;2", "line 2 could be a fraction or thousands"),
        ("a,b\n1,2\n3,4\nfive,6", "line 4 has 'five'"),
        ("a,b\n$1,2\n$3,4", r"line 2 has '\$1'"),
        ("a,b\n1,2\n3,4\n5,6,7", "line 4 has 3 cells"),
        ("1,2\n3,4", "names of the columns"),
        ("a,a\n3,4", "2 columns are called 'a'"),
        ("a,b\nx,1\ny,2\nTotal,3", "row of totals"),
        ("", "no table"),
        (b"\xd0\xcf\x11\xe0\0\0", "CSV UTF-8"),  # an .xls file
    ],
)
def test_an_ambiguous_file_gets_its_cause(tmp_path, text, cause):
    with pytest.raises(StatgradeError, match=cause):
        read(tmp_path, text)


def test_the_decimal_mark_can_be_given(tmp_path):
    assert read(tmp_path, "a;b\n1,234;1", decimal=",")["a"][0] == 1.234
    assert read(tmp_path, "a;b\n1,234;1", decimal=".")["a"][0] == 1234
