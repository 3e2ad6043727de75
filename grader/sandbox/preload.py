"""Which libraries the fork server loads. The list is fixed, since the server is not confined."""

SUBMODULES = {
    "pandas": "",
    "scipy": "linalg special optimize stats spatial interpolate cluster",
    "sklearn": "linear_model model_selection metrics preprocessing neighbors tree cluster ensemble "
    "svm decomposition discriminant_analysis naive_bayes cross_decomposition neural_network "
    "pipeline datasets",
    "statsmodels": "api formula.api",
    "ISLP": "models",
    "lifelines": "",
    "lightgbm": "",
    "numba": "",
    "openpyxl": "",
    "xgboost": "",
    "IPython": "display",
    "urllib": "request",
}
PLOTTING = {"matplotlib": "pyplot", "seaborn": "", "plotly": "express"}
# Any part of statsmodels needs most of what its `api` loads.
IMPLIED = {"pylab": {"matplotlib", "pyplot"}, "statsmodels": {"api"}, "read_excel": {"openpyxl"}}
SHELL = "grader.sandbox.inside.shell"
MAGICS = "IPython.core.inputtransformer2"


def libraries_named(words: set[str], *, plotting: bool) -> set[str]:
    """The modules whose every name is among the words of some source text."""
    words = words.union(*(IMPLIED[word] for word in words & IMPLIED.keys()))
    packages = SUBMODULES | PLOTTING if plotting else SUBMODULES
    modules = {*packages, *(f"{p}.{sub}" for p, subs in packages.items() for sub in subs.split())}
    return {module for module in modules if words.issuperset(module.split("."))}
