"""Each mistake in a master gets one message, with its cell and the way out."""

import pytest
from homeworks import MASTER, make_homework, shops
from support import statgrade

from grader import StatgradeError
from grader.assignments.contents import Contents

MEAN = 'mean = shops["Sales"].mean()'


def refusal(folder, *cells):
    with pytest.raises(StatgradeError) as raised:
        Contents(make_homework(folder, [MASTER["data"], *cells])).homework()
    assert "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ([f"{MEAN}  # ANSWR"], "cell 2, line 1: `ANSWR` looks like a mark. Write `ANSWER`"),
        ([f"{MEAN}  # Answer 2"], "cell 2, line 1: `Answer` looks like a mark"),
        ([f"{MEAN}  # ANSWER tolerence=0.1"], "no option 'tolerence'. Did you mean"),
        ([f"{MEAN}  # ANSWER tolerance=-1"], "must be a number that is not negative"),
        ([f"{MEAN}  # ANSWER", f"{MEAN}  # ANSWER"], "cell 3: `mean` is marked in cell 2 too"),
        ([f"{MEAN}  # ANSWER", "md:ANSWER mean 2\nWhy."], "cell 3: `mean` is marked in cell 2"),
        ([f"{MEAN}  # ANSWER", "md:ANSWER\nBecause."], "cell 3, line 1: `ANSWER` needs a name"),
        ([f"{MEAN}  # ANSWER", "# FIGURE\nplt.plot()"], "cell 3, line 1: `FIGURE ` is not a mark"),
        (["print(shops)  # ANSWER"], "cell 2, line 1: `# ANSWER` is on a statement that sets no"),
        (["def f():\n    x = 1  # ANSWER"], "cell 2, line 2: A variable inside `f`"),
        ([f"# BEGIN SOLUTION\n{MEAN}  # ANSWER"], "cell 2, line 1: This solution has no `END"),
        ([f"# START SOLUTION\n{MEAN}  # ANSWER"], "Write `# BEGIN SOLUTION`"),
        ([f"{MEAN}  # SOLUTION"], "Run `statgrade convert`"),
        (
            ["best = ['Price', 'US']  # ANSWER"],
            "cell 2, line 1: Does the order of this list count?",
        ),
        (["total = 1  # ANSWER"], "cell 2: `total` is a column of grades.csv"),
        (["mean = (  # ANSWER"], "cell 2, line 1: This is not valid Python"),
        ([MEAN], "marks no answer"),
    ],
)
def test_a_mistake_in_the_marks(tmp_path, cells, said):
    assert said in refusal(tmp_path, *cells)


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (['mean = shops["sales"].mean()  # ANSWER'], "cell 2, line 1: KeyError: 'sales'."),
        (['x = pd.read_csv("data/gone.csv")  # ANSWER'], "Put gone.csv beside the notebook."),
        (["plot = plt.figure()  # ANSWER"], "cannot be compared. For a picture, put `# FIGURE"),
        (["now = pd.Timestamp.now()", "x = now.year  # ANSWER"], "cell 2: `x` depends on the day"),
        (["x = open  # ANSWER"], "cell 2: `x` is an object of type"),
        (["def f(x):  # ANSWER\n    return x"], "cell 2: The master never calls `f`"),
        (["x = np.random.default_rng().normal(9, 1, 99).mean()  # ANSWER"], "tolerance="),
        (
            [f"{MEAN}  # ANSWER", f"same = mean == {shops()['Sales'].mean()}  # ANSWER"],
            "cell 3: No hidden dataset keeps every conclusion: `same` changed",
        ),
    ],
)
def test_a_mistake_that_shows_when_it_runs(tmp_path, cells, said):
    assert said in refusal(tmp_path, *cells)


def test_verify_tells_of_chance_ties_unnoticed_edits_and_a_handout_that_gives_an_answer(tmp_path):
    cells = [
        MASTER["data"],
        'drawn = np.random.default_rng().choice(shops["Sales"], 999).mean()  # ANSWER tolerance=.1',
        'tied = shops.sort_values("Price", kind="stable")["Sales"].to_numpy()  # ANSWER',
        'loose = shops["Sales"].std()  # ANSWER tolerance=0.005',
        f"{MEAN}  # ANSWER\n### BEGIN SOLUTION\nprint(mean)\n### END SOLUTION",
    ]
    done = statgrade("verify", make_homework(tmp_path, cells), "--secrets", 1, "--seed", "a")
    assert done.returncode == 1
    for said in ("no seed", "spread suggests `tolerance=", "depends on a tie", "std(ddof=0)` in"):
        assert said in done.stdout
    assert "The handout gets `mean` right as it is" in done.stdout


def test_a_master_that_reuses_a_name_after_many_checks_is_sound(tmp_path):
    cells = [f"x{n} = shops['Sales'].mean() + {n}  # ANSWER" for n in range(6)]
    cells = [MASTER["data"], "x5 = 0", *cells, "x5 = None"]
    done = statgrade("verify", make_homework(tmp_path, cells), "--secrets", 1, "--seed", "a")
    assert "is sound" in done.stdout


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        (["Sales", "Price"], "no better than a constant"),
        (["Price", "US"], "no better than a constant"),
        (["Price", "gappy"], "gappy, has a missing value"),
    ],
)
def test_a_truth_by_which_any_prediction_would_pass(tmp_path, columns, said):
    table = shops().assign(gappy=shops()["Sales"].shift())
    table[columns].to_csv(tmp_path / "truth.csv", index=False)
    guess = 'guess = smf.ols("Sales ~ Price", shops).fit().predict()  # ANSWER truth=truth.csv'
    assert said in refusal(tmp_path, guess)
