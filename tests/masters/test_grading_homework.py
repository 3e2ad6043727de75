"""A master notebook grades work on hidden data: kinds of answer, follow-through, marks by hand."""

import pytest
from homeworks import ANSWERS, MASTER, RIGHT, fixed_secret, grader_for, lost, make_homework, shops

from grader.assignments.contents import Contents

CENTRE = shops().query("Year < 2005")["Sales"].mean()


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return make_homework(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def grade(sandbox, assignment):
    return grader_for(sandbox, assignment)


def test_each_answer_has_its_kind_and_its_points(assignment):
    contents = Contents(assignment)
    stable = {name: kind for name, kind in contents.homework().kinds.items() if kind != "computed"}
    assert stable == {"significant": "conclusion", "rows": "fixed", "simulated": "fixed"}
    by_hand = {"residuals": 2, "why_urban": 3, "total": 14}
    assert contents.settings.maxima == dict.fromkeys(ANSWERS, 1) | {"fit": 2} | by_hand


@pytest.mark.parametrize("work", [MASTER, RIGHT], ids=["the master", "another style"])
def test_right_work_gets_full_marks(grade, work):
    result = grade(work)
    assert ([item.name for item in result.exercises], lost(result)) == (ANSWERS, [])


@pytest.mark.parametrize(
    "edit",
    [
        {"intervals": RIGHT["intervals"] + ".sort_index(ascending=False)"},
        {"intervals": RIGHT["intervals"] + ".round(4).set_axis(['low', 'high'], axis=1)"},
        {"significant": 'significant = {"Intercept", "US[T.Yes]", "Price"}'},
        {"rows": RIGHT["rows"] + f"\nrows = {len(shops().query('Year < 2005'))}"},
        {"centre": 'centre = sales.mean()\ngrader.check_notebook("hw2.centre")'}
        | {"figure": "centre = None"},
    ],
    ids=["order of rows", "rounded", "terms", "a typed count", "reused below its check"],
)
def test_right_work_in_other_forms(grade, edit):
    assert lost(grade({"import": "import grader"} | RIGHT | edit)) == []


@pytest.mark.parametrize(
    ("edit", "wrong", "said"),
    [
        ({"spread": "spread = sales.var()"}, ["spread"], "`spread`"),
        ({"significant": 'significant = {"Price"}'}, ["significant"], "is not right"),
        ({"significant": "significant = set(table)"}, ["significant"], "is not right"),
        ({"simulated": "simulated = 1"}, ["simulated"], "is not right"),
        ({"rmse": "def rmse(a, b): return np.mean((a - b) ** 2)"}, ["rmse"], "rmse("),
        ({"intervals": RIGHT["intervals"].replace("int()", "int(0.1)")}, ["intervals"], "Row"),
        (
            {"fit": 'fit = LinearRegression().fit(X[["Price", "US_Yes"]], table["Sales"])'},
            ["fit"],
            "It lacks Urban[T.Yes]",
        ),
        ({"spread": "spread = 1 / 0"}, ["spread"], "ZeroDivisionError"),
        ({"spread": "spreads = sales.var(ddof=0)"}, ["spread"], "`spreads` is close"),
    ],
)
def test_wrong_work_loses_only_what_is_wrong(grade, edit, wrong, said):
    result = grade(RIGHT | edit)
    assert lost(result) == wrong
    assert said in result[wrong[0]].diagnosis.message
    assert result[wrong[0]].score == 0


def test_a_typed_in_number_earns_nothing(grade):
    item = grade(RIGHT | {"centre": f"centre = {CENTRE}"})["centre"]
    assert (item.score, item.diagnosis.id) == (0, "typed_in")


def test_one_mistake_is_charged_once(grade):
    result = grade(RIGHT | {"centre": "centre = sales.median()"})
    assert lost(result) == ["centre"]
    assert result["spread"].notes == ["This follows from your `centre`, so it earns its points."]


def test_a_second_mistake_or_a_constant_does_not_follow_through(grade):
    also = {"centre": "centre = sales.median()", "spread": "spread = abs(sales - centre).mean()"}
    assert lost(grade(RIGHT | also)) == ["centre", "spread"]
    nothing = {"centre": "centre = np.nan", "spread": "spread = np.nan"}
    assert lost(grade(RIGHT | nothing)) == ["centre", "spread"]


def test_written_answers_and_figures_are_collected(grade):
    result = grade(RIGHT)
    assert result.written("why_urban") == "Its interval holds zero."
    assert result.exercises[0].figures["residuals"].startswith("data:image/png;base64,")
    own_heading = grade(RIGHT | {"written": "md:### Answer why_urban\n", "next": "md:It is noise."})
    assert own_heading.written("why_urban") == "It is noise."


def test_a_tree_can_be_the_figure(grade):
    tree = "sklearn.tree.DecisionTreeRegressor(max_depth=2).fit(X, table['Sales'])"
    drawn = f"# FIGURE residuals\nimport sklearn.tree\nsklearn.tree.plot_tree({tree})"
    result = grade(RIGHT | {"figure": drawn})
    assert (lost(result), len(result.exercises[0].figures["residuals"]) > 9000) == ([], True)


def test_later_work_may_build_on_a_typed_choice(sandbox, tmp_path):
    choice = {
        "best": 'best = shops[["Price", "Year"]].corrwith(shops["Sales"]).abs().idxmax()  # ANSWER',
        "slope": 'slope = np.polyfit(shops[best], shops["Sales"], 1)[0]  # ANSWER',
    }
    grade = grader_for(sandbox, make_homework(tmp_path, {"data": MASTER["data"]} | choice))
    assert (
        lost(grade([MASTER["data"], 'best = "price "', choice["slope"].replace("best", "'Price'")]))
        == []
    )
    assert lost(grade([MASTER["data"], 'best = "Year"', choice["slope"]])) == ["best"]


def test_predictions_are_graded_against_a_truth_that_is_never_handed_out(sandbox, tmp_path):
    predict = 'guess = smf.ols("Sales ~ Price + US", shops).fit().predict(pd.read_csv("new.csv"))'
    assignment = make_homework(tmp_path, [MASTER["data"], f"{predict}  # ANSWER truth=truth.csv"])
    shops()[:100].to_csv(tmp_path / "shops.csv", index=False)
    shops()[100:].drop(columns="Sales").to_csv(tmp_path / "new.csv", index=False)
    shops()[100:][["Sales"]].to_csv(tmp_path / "truth.csv", index=False)
    grade = grader_for(sandbox, assignment)
    assert lost(grade([MASTER["data"], predict.replace("+ US", "+ US + Urban")])) == []
    assert lost(grade([MASTER["data"], 'guess = np.full(50, shops["Sales"].mean())'])) == ["guess"]
    assert lost(grade([MASTER["data"], 'guess = pd.read_csv("truth.csv")["Sales"]'])) == ["guess"]
    assert set(Contents(assignment).homework().public[0].dataset.files) == {"shops.csv", "new.csv"}


@pytest.mark.parametrize("supplied", ["hidden", "draw.py"])
def test_an_instructor_can_supply_the_hidden_data(sandbox, tmp_path, supplied):
    cells = [MASTER["data"], 'top = shops["Sales"].max()  # ANSWER']
    assignment = make_homework(tmp_path, cells, f'hidden_data = "{supplied}"')
    (tmp_path / "hidden").mkdir()
    shops().assign(Sales=777.5).to_csv(tmp_path / "hidden/Shops.csv", index=False)
    table = "pd.DataFrame({'Sales': rng.uniform(700, 800, 150)})"
    (tmp_path / "draw.py").write_text(
        f"import pandas as pd\ndef draw(rng): return {{'shops.csv': {table}}}"
    )
    grade = grader_for(sandbox, assignment)
    assert lost(grade(cells)) == []
    assert lost(grade([MASTER["data"], 'top = min(shops["Sales"].max(), 100)'])) == ["top"]


MODELS = """
from sklearn import cluster, decomposition, linear_model, metrics, neighbors, tree
from scipy.cluster.hierarchy import linkage
from sklearn.cross_decomposition import PLSRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV as Search
X, y = shops[["Price", "Sales"]], shops["US"]
def counts(guess): return metrics.confusion_matrix(y == "Yes", guess)
def fitted(model, rows): return model.fit(rows, y)
def labels(k): return cluster.AgglomerativeClustering(k).fit(X).labels_
"""
KINDS_OF_VALUE = {  # the master's code, right code, and wrong code
    "grown": (
        "tree.DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)",
        "tree.DecisionTreeClassifier(max_depth=2, random_state=1).fit(X.iloc[:, ::-1], y)",
        "tree.DecisionTreeClassifier(max_depth=1).fit(X, y)",
    ),
    "groups": (
        "cluster.AgglomerativeClustering(3).fit(X)",
        "2 - cluster.AgglomerativeClustering(3).fit_predict(X)",
        "cluster.AgglomerativeClustering(3, linkage='single').fit(X)",
    ),
    "pca": (
        "decomposition.PCA().fit(X)",
        "-np.linalg.svd(X - X.mean())[2]",
        "decomposition.PCA().fit(X / X.std())",
    ),
    "logistic": (
        "linear_model.LogisticRegression(C=np.inf, tol=1e-8, max_iter=1000).fit(X, y)",
        "smf.logit('I(1 * (US == \"Yes\")) ~ Sales + Price', shops).fit()",
        "linear_model.LogisticRegression(C=0.01).fit(X, y)",
    ),
    "search": (
        "Search(Ridge(), {'alpha': [1, 1e5]}).fit(X[['Price']], X.Sales)",
        "Search(Ridge(), {'alpha': [1e5, 1]}).fit(X[['Price']].values, X.Sales)",
        "Search(Ridge(), {'alpha': [1, 1e5]}, cv=3).fit(X[['Price']], X.Sales)",
    ),
    "confusion": (
        "metrics.confusion_matrix(y == 'Yes', X.Sales > 8)",
        "pd.crosstab(X.Sales > 8, y)",
        "metrics.confusion_matrix(y == 'Yes', X.Sales > 9)",
    ),
    "means": (
        "shops.groupby('US')[['Sales', 'Price']].mean()",
        "shops.groupby('US', as_index=False)[['Price', 'Sales']].mean()[::-1]",
        "shops.groupby('US')[['Sales', 'Price']].mean().set_axis(['Yes', 'No'])",
    ),
    "extremes": (
        "{'low': X.Sales.quantile(0.1), 'high': X.Sales.quantile(0.9)}",
        "pd.Series({'High': np.percentile(X.Sales, 90), 'Low': np.percentile(X.Sales, 10)})",
        "{'high': X.Sales.quantile(0.1), 'low': X.Sales.quantile(0.9)}",
    ),
    "lopsided": ("counts(X.Sales > 0).T", "pd.crosstab(y, X.Sales > 0)", "counts(X.Sales > 8)"),
    "in_helper": (
        "fitted(tree.DecisionTreeClassifier(max_depth=1), X[['Sales']])",
        "tree.DecisionTreeClassifier(max_depth=1).fit(X[['Sales']], y)",
        "tree.DecisionTreeClassifier(max_depth=4).fit(X[['Sales']], y)",
    ),
    "exact": (
        "smf.logit('I(1 * (US == \"Yes\")) ~ Sales + Price', shops).fit()",
        "linear_model.LogisticRegression(C=1e9, tol=1e-3).fit(X, y)",
        "linear_model.LogisticRegression(C=0.3).fit(X, y)",
    ),
    "baseline": (
        "smf.ols('Sales ~ Price + US', shops).fit()",
        "smf.ols('Sales ~ Price + C(US, Treatment(\"Yes\"))', shops).fit()",
        "smf.ols('Sales ~ I(Price / 10) + US', shops).fit()",
    ),
    "sizes": ("np.bincount(labels(3))", "np.bincount(2 - labels(3))", "[1, 2, 147]"),
    "width": (
        "metrics.silhouette_score(X, labels(2))",
        "metrics.silhouette_score(X, 1 - labels(2))",
        "0.1",
    ),
    "named": ("{'Price', 'US'}", "['us', 'const', 'price']", "['Price', 'Urban']"),
    "hierarchy": (
        "cluster.AgglomerativeClustering(None, distance_threshold=0).fit(X)",
        "linkage(X, 'ward', optimal_ordering=True)",
        "cluster.AgglomerativeClustering(None, distance_threshold=0, linkage='single').fit(X)",
    ),
    "unpruned": (
        "tree.DecisionTreeClassifier(random_state=0).fit(X, y)",
        "tree.DecisionTreeClassifier(random_state=5).fit(X, y)",
        "tree.DecisionTreeClassifier(criterion='entropy').fit(X, y)",
    ),
    "nearest": (
        "neighbors.KNeighborsClassifier(1).fit(X, y)",
        "neighbors.KNeighborsClassifier(1).fit(X.values, y)",
        "tree.DecisionTreeClassifier().fit(X, y)",
    ),
    "crossed": (
        "pd.crosstab(labels(3), labels(2))",
        "pd.crosstab(1 - labels(2), 2 - labels(3))",
        "pd.crosstab(labels(3), y)",
    ),
    "centres": (
        "X.groupby(labels(3)).mean()",
        "X.groupby(2 - labels(3)).mean().to_numpy()",
        "X.groupby(labels(3)).median()",
    ),
    "partial": (
        "PLSRegression(1).fit(X, shops.Year)",
        "make_pipeline(StandardScaler(), PLSRegression(1)).fit(X, shops.Year)",
        "PLSRegression(1, scale=False).fit(X, shops.Year)",
    ),
    "falls": ("X.corr().iloc[0, 1] < 0", "'yes'", "False"),
}


def test_the_type_of_the_key_chooses_the_comparison(sandbox, tmp_path):
    def work(which, mark=""):
        lines = [f"{name} = {codes[which]}{mark}" for name, codes in KINDS_OF_VALUE.items()]
        return [MASTER["data"], MODELS, *lines]

    grade = grader_for(sandbox, make_homework(tmp_path, work(0, "  # ANSWER")))
    assert lost(grade(work(1))) == []
    assert {item.name: item.score for item in grade(work(2)).exercises} == dict.fromkeys(
        KINDS_OF_VALUE, 0
    )


def test_the_terms_that_the_books_stepwise_selection_gives_are_names(sandbox, tmp_path):
    pytest.importorskip("ISLP")
    grade = grader_for(sandbox, make_homework(tmp_path, [MASTER["data"], MASTER["significant"]]))
    stepwise = """
        import statsmodels.api as sm
        from ISLP.models import ModelSpec, Stepwise, sklearn_selected
        shops["US"] = shops["US"].astype("category")
        design = ModelSpec(["Year", "Price", "US"]).fit(shops)
        search = sklearn_selected(sm.OLS, Stepwise.fixed_steps(design, {}, direction="forward"))
        significant = search.fit(shops, shops["Sales"]).selected_state_"""
    assert lost(grade([MASTER["data"], stepwise.format(2)])) == []
    assert lost(grade([MASTER["data"], stepwise.format(3)])) == ["significant"]


def test_a_table_follows_through_under_another_name_and_after_later_changes(sandbox, tmp_path):
    def work(kept, mark=""):
        cells = [
            f'dated = shops[{kept}].assign(when=lambda t: pd.to_datetime(t["Year"], format="%Y"))',
            f"dated_1 = dated{mark}",
            'grader.check_notebook("hw2.dated_1")',
            f'aged = dated.assign(age=2020 - dated["when"].dt.year){mark}',
            'grader.check_notebook("hw2.aged")',
            'aged["Sales"] = 0',
            'grader.check_notebook("hw2")',
        ]
        return [
            "import grader",
            MASTER["data"],
            *(c for c in cells if not mark or "check" not in c),
        ]

    grade = grader_for(sandbox, make_homework(tmp_path, work("shops.Sales > 7", "  # ANSWER")))
    assert lost(grade(work("shops.Sales > 7"))) == []
    assert lost(grade(work("shops.Sales > 6"))) == ["dated_1"]


def test_work_that_is_wrong_on_the_given_data_is_not_saved_by_the_hidden_data(grade):
    only_here = f"centre = sales.mean() + (abs(sales.mean() - {CENTRE}) < 1e-9)"
    assert grade(RIGHT | {"centre": only_here})["centre"].score == 0


def test_a_name_may_be_used_again_in_a_notebook_with_no_checks(grade):
    assert lost(grade(RIGHT | {"later": "fit = LinearRegression()\ncentre = sales.max()"})) == []
    assert lost(grade(RIGHT | {"later": "spread = np.sqrt(spread)"})) == ["spread"]
    assert lost(grade(RIGHT | {"later": "significant = set(X)"})) == ["significant"]


def test_a_wrong_answer_is_judged_before_the_handout_reuses_its_name(sandbox, tmp_path):
    def work(column, mark=""):
        cells = [f'z = shops["{column}"] / 2{mark}', f"top = z.quantile(0.9){mark}"]
        return [MASTER["data"], *cells, 'z = shops["Year"][:7]']

    result = grader_for(sandbox, make_homework(tmp_path, work("Sales", "  # ANSWER")))(
        work("Price")
    )
    assert (lost(result), result["z"].diagnosis.location.cell) == (["z"], 2)
    assert "7 values" not in result["z"].diagnosis.message


def test_comments_hold_a_written_answer_and_a_figure_may_be_out_of_order(grade):
    result = grade(
        {"figure": RIGHT["figure"]} | RIGHT | {"written": "# Answer why_urban\n# Noise."}
    )
    assert (result.written("why_urban"), bool(result.exercises[0].figures)) == ("Noise.", True)


def test_a_master_reads_a_workbook_and_notices_a_newer_file(sandbox, tmp_path):
    cells = ['import pandas as pd\ntop = pd.read_excel("old/t.xlsx")["Sales"].mean()  # ANSWER']
    assignment = make_homework(tmp_path, cells)
    (tmp_path / "data").mkdir()
    shops().to_excel(tmp_path / "data/t.xlsx", index=False)
    assert lost(grader_for(sandbox, assignment)(cells)) == []
    shops()[:50].to_excel(tmp_path / "t.xlsx", index=False)
    [content] = Contents(assignment).homework().public[0].dataset.files.values()
    assert content == (tmp_path / "t.xlsx").read_bytes()


def test_a_near_miss_on_one_hidden_dataset_is_forgiven(sandbox, assignment, grade):
    task = Contents(assignment).tasks(fixed_secret(assignment.parent))[ANSWERS.index("centre")]
    is_one = f"(abs(sales.mean() - {task.cases[0].expected['centre']}) < 1e-9)"
    for factor, score in [(0.005, 1), (0.05, 0.5)]:
        off = {"centre": f"centre = sales.mean() * (1 + {factor} * {is_one})"}
        assert grade(RIGHT | off)["centre"].score == score


def test_a_typed_number_earns_nothing_even_within_a_wide_tolerance(sandbox, tmp_path):
    cell = 'mean = pd.read_csv("shops.csv")["Sales"].mean()'
    cells = ["import pandas as pd", f"{cell}  # ANSWER computed tolerance=0.5"]
    grade = grader_for(sandbox, make_homework(tmp_path, cells))
    assert lost(grade(cells)) == []
    typed = grade([f"mean = {shops()['Sales'].mean()}"])["mean"]
    assert (typed.score, typed.diagnosis.id) == (0, "typed_in")


def test_a_value_that_starts_as_a_literal_is_not_typed_in(sandbox, tmp_path):
    master = [MASTER["data"], 'ends = shops["Sales"].quantile([0.1, 0.9]).tolist()  # ANSWER']
    grade = grader_for(sandbox, make_homework(tmp_path, master))
    value = 'np.quantile(shops["Sales"], q)'
    for filling in [
        f"for q in (0.1, 0.9):\n    ends.append({value})",
        f"def add(q): ends.append({value})\nadd(0.1)\nadd(0.9)",
        f"def add(to, q): to.append({value})\nadd(ends, 0.1)\nadd(ends, 0.9)",
        f"alias = ends\nalias += [{value} for q in (0.1, 0.9)]",
        f"box = [ends]\nbox[0].extend({value} for q in (0.1, 0.9))",
    ]:
        assert lost(grade([MASTER["data"], "ends = []", filling])) == [], filling


def test_a_summary_by_name_of_a_clustered_table_is_matched_by_label(sandbox, tmp_path):
    clustered = "shops['group'] = cluster.AgglomerativeClustering(2).fit_predict(X)"
    one, both = (f"shops.groupby('US')[{c}].mean()" for c in ("'Sales'", "['Sales', 'Price']"))
    start = [MASTER["data"], MODELS, clustered]
    master = [*start, f"one = {one}  # ANSWER", f"both = {both}  # ANSWER"]
    grade = grader_for(sandbox, make_homework(tmp_path, master))
    assert lost(grade([*start, f"one = {one}[::-1]", f"both = {both}[::-1]"])) == []
    wrong = [f"one = 3 * {one}", f"both = {both}.set_axis(['Yes', 'No'])"]
    assert lost(grade([*start, *wrong])) == ["one", "both"]
