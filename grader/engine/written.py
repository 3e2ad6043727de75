"""A lab's written answers. They are read from the source, so no run can put hidden data in them."""

import re

from grader.authoring import Lab
from grader.engine.plan import Script

MAX_LENGTH = 20_000
ASSIGNED = re.compile(r"\w+\s*(?::\s*str\s*)?(\+?)=\s*(\(?\s*[rRfFuU]?[\"'].*)", re.S)
STRING = re.compile(r"""#.*|(\w{0,2})("{3}|'{3}|"|')((?:\\[\s\S]|(?!\2)[^\\])*)\2""")
ESCAPE = re.compile(r"""\\(?:([\\'"])|(n)(?![a-z])|\n)""")  # not the start of \nu or \neq
JOINING = re.compile(r"[\s()+\\]*(\.strip\(\))?\s*")


def written_answers(lab: Lab, scripts: list[Script]) -> dict[str, str]:
    """Return each question's answer, from the first of these files that has one."""
    found = [_answers_in(lab, script) for script in scripts]
    return {name: next(filter(None, (each[name] for each in found)), "") for name in lab.questions}


def _answers_in(lab: Lab, script: Script) -> dict[str, str]:
    """Return the last text that each variable is given, with what is added to it."""
    answers = dict.fromkeys(lab.questions, "")
    for name in lab.questions:
        for index in script.binding(name):
            source = "\n".join(script.lines(script.statements[index]))[:MAX_LENGTH]
            if assigned := ASSIGNED.fullmatch(source.strip()):
                before = answers[name] * bool(assigned[1])
                if text := _as_read(assigned[2]).strip():
                    answers[name] = f"{before} {text}".strip()[:MAX_LENGTH]
    return answers


def _as_read(source: str) -> str:
    """The text of strings that are only joined. Any other expression stays as it was typed."""
    if not JOINING.fullmatch(STRING.sub("", source)):
        return source
    return "".join(
        body if "r" in prefix.lower() else ESCAPE.sub(lambda m: m[1] or "\n" * bool(m[2]), body)
        for prefix, _, body in STRING.findall(source)
    )
