"""The code chunks of a Quarto, R Markdown, MyST or plain Markdown file."""

import re
from dataclasses import dataclass

PYTHON = re.compile(r"(?:\{code-cell\}\s*$|(?:\{code-cell\}|\{)?\s*\.?i?py(?:thon)?3?\b)", re.I)
# A line that is surely Python, and not prose, data, R or Julia.
PYTHON_LINE = re.compile(
    r"^(?:def \w+ ?\(|from [\w.]+ import |import [a-z][\w.]*(?: as \w+)? *(?:[,;#\r]|$))", re.M
)
RUNNABLE = re.compile(r"\{(?!\.)")  # `{python}` is run, whereas `python` and `{.python}` are shown
SWITCHED_OFF = re.compile(r"\beval\s*=\s*F(?:ALSE|alse)?\b")
SWITCHED_OFF_INSIDE = re.compile(r"^#\s?\|\s*eval\s*[:=]\s*false\b", re.I | re.M)
MYST_OPTIONS = re.compile(r"\A(?:---\n(?:.*\n)*?---\n|(?::[\w-]+:.*\n)+)")


@dataclass(frozen=True)
class Chunk:
    """A fenced block. `label` follows its opening fence; `lines` is its span, with the fences."""

    label: str
    text: str
    lines: range

    @property
    def is_python(self) -> bool:
        return bool(PYTHON.match(self.label) if self.label else PYTHON_LINE.search(self.text))

    @property
    def is_run(self) -> bool:
        """Tell whether rendering the file runs this chunk."""
        is_off = SWITCHED_OFF.search(self.label) or SWITCHED_OFF_INSIDE.search(self.text)
        return RUNNABLE.match(self.label) is not None and not is_off

    @property
    def functions(self) -> set[str]:
        return set(re.findall(r"^def (\w+)", self.text, re.M))

    @property
    def code(self) -> str:
        return MYST_OPTIONS.sub(lambda options: "\n" * options[0].count("\n"), self.text)


def python_chunks(text: str) -> list[Chunk]:
    from markdown_it import MarkdownIt  # slow to import, and most work is not Markdown

    parser = MarkdownIt("zero").enable(["fence", "list", "blockquote"]).disable("inline")
    fences = (token for token in parser.parse(text) if token.type == "fence")
    chunks = (Chunk(f.info.strip(), f.content, range(*f.map or [0])) for f in fences)
    return [chunk for chunk in chunks if chunk.is_python]
