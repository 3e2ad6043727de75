"""An exercise's whole statement, in Markdown and in HTML."""

import textwrap
from functools import cache

from markupsafe import Markup

from grader.authoring import Exercise
from grader.authoring.cases import worked_example
from grader.report.values import call_source, shown


def statement_markdown(exercise: Exercise) -> str:
    middle = exercise.rerun_note or _worked_example(exercise)
    paragraphs = [exercise.statement, middle, exercise.leeway]
    if exercise.forbid:
        names = ", ".join(f"`{name}`" for name in exercise.forbid)
        paragraphs.append(
            f"Off limits inside your function, though fine for checking your work: {names}."
        )
    if exercise.section:
        paragraphs.append(f"Read more in {exercise.section}.")
    return "\n\n".join(filter(None, paragraphs))


def _worked_example(exercise: Exercise) -> str:
    example = worked_example(exercise)
    accepted = dict.fromkeys(map(shown, example.accepted))
    returned = "returns " + "\nor, by another accepted convention, ".join(accepted)
    code = f"{call_source(exercise, example.args)}\n{textwrap.indent(returned, '# ')}"
    return f"```python\n{code}\n```"


@cache
def statement_html(exercise: Exercise) -> Markup:
    return markdown_html(statement_markdown(exercise))


def markdown_html(text: str) -> Markup:
    """Formulas become MathML, which browsers draw with no script and no network."""
    from latex2mathml.converter import convert  # a passing class never needs these
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    def mathml(latex: str, options: dict[str, bool]) -> str:
        try:
            return convert(latex, display="block" if options["display_mode"] else "inline")
        except Exception:  # a notebook's narrative may have any LaTeX
            return str(Markup("<code>{}</code>").format(latex))

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return Markup(markdown.use(dollarmath_plugin, renderer=mathml).render(text))
