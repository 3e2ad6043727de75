"""Self-contained HTML pages: one for each student, and one for the class."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from urllib.parse import quote

import jinja2
from markupsafe import Markup, escape

from grader.engine.result import Excerpt, Result
from grader.report import words
from grader.report.pictures import pictures
from grader.report.statement import markdown_html, statement_html
from grader.report.summary import ClassSummary
from grader.report.values import call_source, shown
from grader.submission.documents import Location

MAX_LINE_LENGTH = 400


def feedback_page(
    result: Result, title: str, student: str, detail: words.Detail = "everything"
) -> str:
    template = _environment().get_template("feedback.html")
    return template.render(result=result, title=title, student=student, detail=detail)


def inline_page(result: Result, *, with_pictures: bool) -> str:
    """The page as part of another, such as a notebook, whose own styles it must not touch."""
    style = _environment().get_template("style.css").render()
    style = re.sub(r":root|(?<![.\w])body(?= \{)", "&", style)
    scoped = f".statgrade {{ {style} main {{ padding: 1rem; }} }}"
    main = report_fragment(result, with_pictures=with_pictures)
    return f'<style>{scoped}</style><div class="statgrade"><main>{main}</main></div>'


def report_fragment(result: Result, *, with_pictures: bool) -> str:
    """What is inside a check's page. `data-pictures` marks one that has pictures left to draw."""
    items = [e if with_pictures else replace(e, illustration=None) for e in result.exercises]
    page = feedback_page(replace(result, exercises=items), "Check", "Your work")
    is_waiting = not with_pictures and any(e.illustration for e in result.exercises)
    return f"<div{' data-pictures' * is_waiting}>{content_of(page)}</div>"


def content_of(page: str) -> Markup:
    """One of these pages without its frame, to go within a page of the web app."""
    return Markup(page.partition("<main>")[2].rpartition("</main>")[0])


def _feedback_file(student: str) -> str:
    return f"feedback/{quote(student, safe='')}.html"


def class_page(
    summary: ClassSummary, title: str, address: Callable[[str], str] = _feedback_file
) -> str:
    template = _environment().get_template("class.html")
    return template.render(summary=summary, title=title, address=address)


def marking_page(**shown: object) -> str:
    """Return one question's answers, each beside the model answer."""
    return _environment().get_template("marking.html").render(shown)


def similarity_page(title: str, size: int, shown: Sequence[object]) -> str:
    """`shown` has a heading, a score and two lists of lines for each pair."""
    return (
        _environment().get_template("similarity.html").render(title=title, size=size, shown=shown)
    )


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("grader.report"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {
        "prose": prose,
        "points": words.points,
        "shown": shown,
        "markdown": markdown_html,
    }
    environment.globals |= {
        "words": words,
        "pictures": pictures,
        "statement": statement_html,
        "call_source": call_source,
        "code_lines": _code_lines,
    }
    return environment


def prose(message: str) -> Markup:
    text = str(escape(words.printable(message)))
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", text))


def highlighted(source: str) -> Markup:
    from pygments import highlight  # a passing class never needs these
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    lexer, formatter = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
    return Markup(highlight(words.printable(source), lexer, formatter))


def _code_lines(excerpt: Excerpt, marked: Location | None) -> Iterator[tuple[int, Markup, bool]]:
    """Each line's number, its highlighted text, and whether it is the one to look at."""
    html = highlighted("\n".join(line[:MAX_LINE_LENGTH] for line in excerpt.lines))
    target = marked.line if marked and excerpt.covers(marked) else None
    for number, line in enumerate(html.split("\n")[: len(excerpt.lines)], excerpt.start.line):
        yield number, line, number == target
