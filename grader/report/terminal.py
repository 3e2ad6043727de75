"""A Result in the terminal. Student text is only ever passed as Text, never as markup."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from grader.engine.result import Example, ExerciseResult, Result
from grader.report import words
from grader.report.values import call_source, shown

COLOURS = {"good": "green", "mixed": "yellow", "bad": "red", "neutral": "default"}
MARKS = {"good": "✓+", "mixed": "◐~", "bad": "✗x", "neutral": "–-"}  # Unicode, then ASCII
MAX_IN_FULL = 3


def show(result: Result) -> None:
    """Print a line for each exercise, then what is wrong, starting with what to fix first."""
    console = Console(highlight=False)
    legacy = not console.encoding.startswith("utf")
    width = max(len(exercise.name) for exercise in result.exercises)
    for exercise in result.exercises:
        tone = words.tone(exercise.status)
        line = Text(f"{MARKS[tone][legacy]} ", COLOURS[tone])
        line.append(f"{exercise.name:<{width}}  ", "default").append(words.label(exercise))
        if exercise.status == "partial" and exercise.score and exercise.max_score:
            line.append(f" ({exercise.score / exercise.max_score:.0%})")
        console.print(line)

    explained = [exercise for exercise in result.exercises if exercise.diagnosis or exercise.notes]
    explained.sort(key=lambda e: (e is not result.next_step, e.status == "passed"))
    for position, exercise in enumerate(explained):
        console.print(Text(f"\n{exercise.name}", "bold"))
        explain(exercise, console, with_example=position < MAX_IN_FULL)

    console.print()
    for note in result.notes:
        console.print(_prose(f"Note: {note}"))
    step = result.next_step
    console.print(Text(f"{words.tally(result)}.{f' Next: {step.name}.' if step else ''}", "bold"))
    if not result.hidden:
        console.print(Text(words.NOT_A_GRADE, "dim"), soft_wrap=True)


def explain(exercise: ExerciseResult, console: Console, *, with_example: bool) -> None:
    for paragraph in _explanation(exercise):
        for line in paragraph.wrap(console, console.width - 2):
            line.rstrip()
            console.print(Text("  ") + line)
    if exercise.example and with_example:
        # Never wrapped or padded, so that it can be pasted.
        console.print(_example(exercise, exercise.example), soft_wrap=True)


def _explanation(result: ExerciseResult) -> Iterator[Text]:
    if result.diagnosis:
        yield _prose(result.diagnosis.message)
        where = result.diagnosis.location
        for excerpt in result.code:
            if where and excerpt.covers(where):
                line = words.printable(excerpt.lines[where.line - excerpt.start.line]).strip()
                yield Text(f"  {where.line} | {line[:200]}", "cyan")
    yield from map(_prose, result.details)
    if wrong := [part for part, share in result.parts.items() if share < 1]:
        right = [part for part in result.parts if part not in wrong]
        if right:
            yield Text(f"Right: {', '.join(right)}. Wrong: {', '.join(wrong)}.")
    yield from (_prose(f"Note: {note}") for note in result.notes)


def _example(result: ExerciseResult, example: Example) -> Text:
    def labelled(label: str, value: str) -> str:
        return f"  {label:<10}" + words.printable(value).replace("\n", "\n" + " " * 12) + "\n"

    text = Text("\n  Try it on this example:\n\n")
    text.append(f"{call_source(result.exercise, example.case.args)}\n\n", "cyan")
    text.append(labelled("Yours", shown(example.value) if example.returned else example.problem))
    text.append(labelled("Expected", shown(example.case.expected)))
    if example.returned and result.diagnosis and example.problem not in result.diagnosis.message:
        text.append(f"  {words.printable(example.problem)}")
    text.rstrip()
    return text


def _prose(message: str) -> Text:
    text = Text(words.printable(message))
    text.highlight_regex(r"`[^`]+`", "cyan")
    return text
