"""What an instructor should know about a master before handing it out."""

import builtins
import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from grader.authoring.homework import Answer, Homework, Solved
from grader.authoring.plain import tag_of
from grader.edits.analysis import wrong_edits
from grader.engine.grading import grade_submission
from grader.engine.master_run import MasterRunner
from grader.engine.result import Result
from grader.engine.task import Task, Terms
from grader.errors import StatgradeError
from grader.masters.answers import exercises_of, is_names
from grader.masters.book_data import TABLES
from grader.masters.drawing import HIDDEN_DATASETS, Drawer
from grader.masters.key import Key
from grader.masters.solving import SPREAD_RUNS, Solver, proposed_tolerance
from grader.sandbox import wire
from grader.submission.documents import Cell, Document
from grader.submission.reading import Submission, words

MAX_EDITS = 40
NAME = "master"  # what the checks call the homework while it is verified
KINDS = {
    "computed": "computed: it moves with the data, so a typed-in value earns nothing",
    "conclusion": "a conclusion: it may be typed, and hidden data keeps it",
    "fixed": "fixed: other data seldom or never moves it, so it is graded as it is",
    "prediction": "a prediction: it is graded against the truth, which students never get",
}


@dataclass
class MasterReport:
    """Each answer's kind, and `remarks` on it. Only `problems` make a master unsound."""

    answers: dict[str, str] = field(default_factory=dict)
    remarks: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    edits: int = 0
    seconds: float = 0.0


def verify_master(key: Key, secrets: list[bytes]) -> MasterReport:
    """Grade the master and its handout on each secret, and try it reseeded, nudged and edited."""
    started, homework = time.perf_counter(), key.homework(NAME)
    report = MasterReport({name: KINDS[kind] for name, kind in homework.kinds.items()})
    report.remarks = {name: [] for name in homework.kinds}
    with key.solver() as solver:
        solver.homework.must_draw, given = homework.must_draw, homework.public[0]
        drawer = Drawer(solver, given, key.supplied)
        report.notes += [*_about_files(key, drawer), *_undefined_names(solver)]
        for number, secret in enumerate(
            secrets if len(homework.public) > 1 or key.supplied else secrets[:1]
        ):
            try:
                homework.hidden = drawer.datasets(secret, HIDDEN_DATASETS, homework.kinds)
            except StatgradeError as error:
                report.problems.append(str(error))
                break
            _grade_master(report, solver, homework, is_first=not number)
        found = [
            _about_chance(solver, given),
            _about_ties(solver, drawer, given),
            _about_keys(homework),
        ]
        for name, remark in itertools.chain(*found, _unnoticed_edits(report, solver, homework)):
            report.remarks[name].append(remark)
    report.problems, report.seconds = (
        list(dict.fromkeys(report.problems)),
        time.perf_counter() - started,
    )
    return report


def _grade(solver: Solver, answers: list[Answer], cells: dict[int, str]) -> Result:
    document = Document("work.ipynb", [Cell(*cell) for cell in cells.items()], is_notebook=True)
    tasks = [Task(a, Terms(seconds=solver.seconds), Answer.hidden_cases) for a in answers]
    return grade_submission(solver.sandbox, tasks, partial(Submission, [document]))


def _grade_master(report: MasterReport, solver: Solver, homework: Homework, is_first: bool) -> None:
    """Grade the master as a student's work, with checks where the handout has them."""
    answers, code = exercises_of(homework), solver.master.code
    checked = {
        number: "\n".join(
            [cell.source, *(f'grader.check_notebook("{NAME}.{m.name}")' for m in cell.answers)]
        )
        for number, cell in code.items()
    }
    for item in _grade(solver, answers, {0: "import grader"} | checked).exercises:
        if item.status != "passed":
            why = item.diagnosis.message if item.diagnosis else item.status
            report.problems.append(f"The master itself loses marks on `{item.name}`. {why}")
    handed_out = {number: cell.for_students() for number, cell in code.items()}
    for item in _grade(solver, answers, handed_out).exercises if is_first else ():
        if item.status == "passed":
            advice = "Put its solution between `# BEGIN SOLUTION` and `# END SOLUTION`"
            report.problems.append(f"The handout gets `{item.name}` right as it is. {advice}.")


def _about_files(key: Key, drawer: Drawer) -> Iterator[str]:
    if not (files := {n: f for n, f in drawer.data_files.items() if not n.endswith(".py")}):
        yield "The master reads no data file, so every answer can be typed in."
    from_book = {source.name for source in key.public.sources if not source.path} & TABLES.keys()
    for name, file in files.items():
        shown = ", ".join(file.measured[:12]) + (", ..." if len(file.measured) > 12 else "")
        change = f"Hidden versions have other values of {shown}" if shown else "It is never varied"
        change = f"Hidden data is from {key.supplied}" if key.supplied else change
        origin = f" (from {TABLES[name].credit})" if name in from_book else ""
        yield f"Students get {name}{origin}. {change}."
    for name in drawer.data_files.keys() - files.keys():
        yield f"Students get {name}, which the master imports. It must hold no solution."


def _undefined_names(solver: Solver) -> Iterator[str]:
    """Name what handed-out code uses, though only a solution defines it."""
    code, known = solver.master.code, set(vars(builtins))
    known.update(marked.name for marked in solver.master.answers)
    known.update(word for cell in code.values() for word in words(cell.starter()))
    secret: set[str] = set()
    for statement in solver.runner.script.statements:
        where = statement.location
        if code[where.cell].is_hidden(where.line):
            secret |= statement.binds - known
            continue
        lines = range(where.line, where.line + statement.length)
        if not any(map(code[where.cell].is_hidden, lines)):
            for name in sorted(statement.reads & secret - known):
                yield (
                    f"Cell {where.cell} is handed out and uses `{name}`, which only a solution "
                    "sets. Name it in the question, or hide that cell too."
                )
                known.add(name)
        known |= statement.binds


def _about_chance(solver: Solver, given: Solved) -> Iterator[tuple[str, str]]:
    runs = solver.reseeded(given, SPREAD_RUNS)
    for marked in (m for m in solver.master.answers if "truth" not in m.options):
        failed = sum(marked.name in solver.changed(run, given) for run in runs)
        if (option := proposed_tolerance(marked, given, runs)) or failed:
            proposal = f" Their spread suggests `{option}`." if option else ""
            outside = f"{failed} of {len(runs)} reruns would lose its marks"
            yield marked.name, f"It depends on a draw with no seed, and {outside}.{proposal}"


def _about_ties(solver: Solver, drawer: Drawer, given: Solved) -> Iterator[tuple[str, str]]:
    rng, tied = np.random.default_rng(0), dict[str, None]()
    for _ in range(2):
        files = {name: file.nudged(rng) for name, file in drawer.data_files.items()}
        if files != given.dataset.files and isinstance(run := solver.solve(files), Solved):
            tied |= dict.fromkeys(solver.changed(given, run))
    for name in tied:
        advice = "Make sure that the question says how ties are settled"
        yield name, f"It depends on a tie: it changes when the data moves by a billionth. {advice}."


def _about_keys(homework: Homework) -> Iterator[tuple[str, str]]:
    for answer in exercises_of(homework):
        key, comparison = answer.keys[0], answer.answer.parts[answer.name]
        if is_names(key) and len(key) > 1:
            is_free = getattr(comparison, "any_order", False)
            counts = "Its order counts. If it should not, make it a set."
            yield answer.name, "Any order passes, unless you add `ordered`." if is_free else counts
        if tag_of(key) == "calls":
            yield (
                answer.name,
                f"It is tried on: {'; '.join(key['calls'][:3])}{'; ...' * (len(key['calls']) > 3)}",
            )
        if homework.kinds[answer.name] == "prediction":
            yield answer.name, f"A loss ({key['loss']}) of up to {key['limit']:.4g} passes."


def _unnoticed_edits(
    report: MasterReport, solver: Solver, homework: Homework
) -> Iterator[tuple[str, str]]:
    """Try small wrong edits of the solutions, and yield those that leave an answer right."""
    script, code, answers = solver.runner.script, solver.master.code, exercises_of(homework)
    by_answer = []
    for marked in homework.answers:
        steps = [
            script.statements[index].location for index in sorted(script.needed([marked.name]))
        ]
        own = [
            where.line
            for where in steps
            if where.cell == marked.cell and code[where.cell].is_hidden(where.line)
        ]
        nodes = [
            n
            for n in code[marked.cell].statements
            if n.lineno in own or (marked.is_function and getattr(n, "name", "") == marked.name)
        ]
        edits = (
            edit for node in reversed(nodes) for edit in wrong_edits(code[marked.cell].source, node)
        )
        by_answer.append([(marked, edit) for edit in itertools.islice(edits, 4)])
    tried = [pair for row in itertools.zip_longest(*by_answer) for pair in row if pair][:MAX_EDITS]
    for marked, (description, source) in tried:
        [answer] = [each for each in answers if each.name == marked.name]
        if homework.kinds[marked.name] in ("conclusion", "prediction"):
            continue  # many ways lead to the same conclusion
        report.edits += 1
        cells = homework.solution | {marked.cell: source}
        with MasterRunner(solver.sandbox, answer, solver.seconds, cells) as runner:
            if _goes_unnoticed(runner, answer):
                yield marked.name, f"It would not notice {description}."


def _goes_unnoticed(runner: MasterRunner, answer: Answer) -> bool:
    """Tell whether an edited master gets full marks for a value that is not the very same."""
    name, is_changed = answer.name, False
    for case in answer.graded_cases():
        values = runner.run(answer.dataset(case), draws=answer.homework.must_draw)
        if name not in values.keys or answer.differs(name, case, {name: values.value(name)}):
            return False
        is_changed |= wire.encode(values.value(name)) != wire.encode(case.expected[name])
    return is_changed
