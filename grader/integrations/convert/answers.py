"""Choosing the answers that take the place of a notebook's tests."""

import ast
from collections import defaultdict
from dataclasses import dataclass, field

from grader.integrations.convert import checks
from grader.integrations.convert.outline import (
    ManualQuestion,
    Outline,
    Test,
    TestedQuestion,
    statements_of,
)
from grader.integrations.convert.points import rounded
from grader.integrations.convert.variables import Change, Variables, binds, reads


@dataclass(eq=False)
class Answer:
    """Something that tests examined, as it was after `change`.

    It is the variable or function `name`, or else the last of the statements of a `use` of it.
    `calls` are the statements by which the tests called a function.
    """

    name: str
    change: Change
    question: TestedQuestion
    is_function: bool = False
    use: list[ast.stmt] = field(default_factory=list)
    calls: list[ast.stmt] = field(default_factory=list)
    checks: list[ast.stmt] = field(default_factory=list)
    points: float = 0


def choose_answers(outline: Outline) -> list[Answer]:
    """Return the answers, with their points. A question that has none becomes a manual one."""
    chooser = _Chooser(outline)
    for step in outline.steps:
        if isinstance(step, TestedQuestion):
            chooser.add(step)
        elif step.is_code:
            chooser.variables.follow(step)
    return list(chooser.answers.values())


class _Chooser:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.variables = outline, Variables()
        self.answers: dict[tuple[str, Change], Answer] = {}
        self._earlier: list[ast.stmt] = []
        code = [n for c in outline.cells if c.is_code for n in statements_of(c.source)]
        self._taken = {name for node in code for name in binds(node)}
        self._definitions = [node for node in code if isinstance(node, ast.FunctionDef)]
        self._called = {
            part.func.id
            for node in code
            for part in ast.walk(node)
            if isinstance(part, ast.Call) and isinstance(part.func, ast.Name)
        }

    def add(self, question: TestedQuestion) -> None:
        code = [checks.statements_in(test) for test in question.tests]
        read = [checks.names_read(statements) for statements in code]
        examined = self._own({name for names in read for name in names}, question)
        figures = set(filter(self.variables.is_figure, examined))
        own = self._with_values_checked(examined - figures, question, [n for c in code for n in c])
        shares: dict[Answer, float] = defaultdict(float)
        unplaced = 0.0
        for test, statements, names in zip(question.tests, code, read):
            found = [
                answer
                for name in names
                if name in own
                for answer in self._answers_for(name, question, test, statements)
            ]
            for answer in found:
                shares[answer] += test.points / len(found)
                answer.checks += statements
            if not found:
                unplaced += test.points
            self._note_omissions(test, statements, is_lost=bool(own) and examined.isdisjoint(names))
            self._earlier += statements
        self.variables.end_question()
        if not shares:
            self._leave_to_marker(question, figures)
            return
        if figures:
            note = "The tests of a figure are left out. Their points stay with the question."
            self.outline.notes.append((question.tests[0].number, note))
        totals = rounded([share + unplaced / len(shares) for share in shares.values()])
        for answer, points in zip(shares, totals):
            answer.points += points

    def _own(self, names: set[str], question: TestedQuestion) -> set[str]:
        """Leave out given variables, and the answers to earlier questions."""
        solved, changes = names & self.variables.solved, self.variables.changes
        if question.first_cell:
            return {
                n for n in solved if changes[n].cell.saved.number >= question.first_cell
            } or solved
        return solved & self.variables.recent or solved

    def _with_values_checked(
        self, names: set[str], question: TestedQuestion, statements: list[ast.stmt]
    ) -> set[str]:
        """Leave out variables whose values the tests left free, unless there is nothing else."""
        free = {name for name in names if checks.is_only_type_checked(name, statements)}
        now = "Its value must now be the master's" if free == names else "It is not an answer now"
        for name in sorted(free):
            note = f"The tests checked only the type of `{name}`. {now}."
            self.outline.notes.append((question.tests[0].number, note))
        return names - free or names

    def _answers_for(
        self, name: str, question: TestedQuestion, test: Test, statements: list[ast.stmt]
    ) -> list[Answer]:
        change = self.variables.changes[name]
        if self.variables.is_object(name) or self._is_defined_again(name):
            return self._uses(Answer(name, change, question), test, statements)
        if not self.variables.is_function(name):
            return [self.answers.setdefault((name, change), Answer(name, change, question))]
        calls = checks.calls_of(name, statements, self._earlier)
        if not calls and name not in self._called:
            return []
        answer = self.answers.setdefault((name, change), Answer(name, change, question, True))
        answer.question = question  # the calls go where everything that they need is set
        answer.calls += checks.renamed(calls, self._taken)
        return [answer]

    def _is_defined_again(self, name: str) -> bool:
        """A function is tried once the notebook has run, so only its last form can be an answer."""
        definitions = [ast.dump(node) for node in self._definitions if node.name == name]
        own = self.variables.definitions.get(name)
        return isinstance(own, ast.FunctionDef) and ast.dump(own) not in definitions[-1:]

    def _uses(self, whole: Answer, test: Test, statements: list[ast.stmt]) -> list[Answer]:
        """Students get the code of a use. So from a hidden test, only an attribute is taken."""
        found = []
        is_function = self.variables.is_function(whole.name)
        for use in checks.uses_of(whole.name, statements, is_function=is_function):
            is_hidden = any(node.lineno in test.hidden_lines for node in use)
            code = "\n".join(map(ast.unparse, use))
            if not is_hidden or code.replace(".", "_").removesuffix("()").isidentifier():
                answer = Answer(whole.name, whole.change, whole.question)
                answer.use = checks.renamed(use, self._taken)
                found.append(self.answers.setdefault((code, whole.change), answer))
            else:
                note = (
                    f"A hidden test's use of `{whole.name}` is left out, or students would see it."
                )
                self.outline.notes.append((test.number, note))
        return list(dict.fromkeys(found))

    def _note_omissions(self, test: Test, statements: list[ast.stmt], *, is_lost: bool) -> None:
        nodes = (node for statement in statements for node in ast.walk(statement))
        if any(
            checks.expects_error(node) and reads(node) & self.variables.solved for node in nodes
        ):
            self.outline.notes.append((test.number, "A test that expects an error is left out."))
        elif is_lost and test.points:
            note = "This test gives no answer of its own. Its points stay with its question."
            self.outline.notes.append((test.number, note))

    def _leave_to_marker(self, question: TestedQuestion, figures: set[str]) -> None:
        number = question.tests[0].number
        cells = [self.variables.changes[name].cell for name in figures]
        last = sorted(cells, key=lambda cell: cell.saved.number)[-1:]
        what = "a figure" if figures else "no variable or function of a solution"
        self.outline.notes.append((number, f"These tests examine {what}, so a person must mark."))
        self.outline.manual.append(
            ManualQuestion(question.name, number, question.points, last, bool(figures))
        )
