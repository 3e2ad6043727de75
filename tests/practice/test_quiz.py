import re
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import FrameType

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure

from grader.authoring import catalogue
from grader.authoring.quiz import Choose, Compute, Template, templates
from grader.cli import main
from grader.practice import quiz
from grader.practice.progress import Progress

EVERY = templates()
SHARE = Compute("", 0.375, "", [(0.625, "the other class")])


def test_there_are_enough_over_all_chapters() -> None:
    assert len(EVERY) >= 110
    assert {t.chapter for t in EVERY} == {path.parent.name for path in catalogue.files().values()}
    drawn = [template.draw(np.random.default_rng(0)) for template in EVERY]
    assert 2 * sum(isinstance(q, Compute) or bool(q.plot) for q in drawn) >= len(EVERY)


@pytest.mark.parametrize("template", EVERY, ids=lambda template: template.name)
def test_each_wrong_answer_has_its_own_explanation(template: Template) -> None:
    for seed in range(5):
        question = template.draw(np.random.default_rng(seed))
        if isinstance(question, Choose):
            assert len(set(question.wrong.values())) == len(question.wrong)
        else:
            assert quiz.verdict(question, f"{question.right:.4g}") == (True, "")
            assert all(
                quiz.verdict(question, f"{v:.6g}") == (False, why) for v, why in question.wrong
            )
    if question.plot:
        question.plot(ax := Figure().add_subplot())
        assert ax.has_data()


def calls_reference(template: Template) -> bool:
    packages = set()

    def record(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            packages.update(frame.f_globals.get("__name__", "").split(".")[:2])

    previous = sys.getprofile()
    sys.setprofile(record)
    try:
        template.draw(np.random.default_rng(0))
    finally:
        sys.setprofile(previous)
    return "reference" in packages


def test_at_least_half_use_the_reference() -> None:
    assert not calls_reference(Template(lambda rng: SHARE))
    without = [template.name for template in EVERY if not calls_reference(template)]
    assert 2 * len(without) <= len(EVERY), without


@pytest.mark.parametrize("template", EVERY, ids=lambda template: template.name)
def test_no_rounding_noise_is_shown(template: Template) -> None:
    for seed in range(30):
        question = template.draw(np.random.default_rng(seed))
        if isinstance(question, Choose):
            shown = [question.right, *question.wrong, *question.wrong.values()]
        else:
            shown = [f"{question.right:.4g}", *(why for _, why in question.wrong)]
        for text in [question.text, question.why, *shown]:
            assert not re.search(r"\.\d{9}|\de-[1-9]\d|-0(?![.\d])", text)


@pytest.mark.parametrize("typed", ["3/8", "0,375", "37.5%", " 37,5 % ", ".375", "0.38"])
def test_spellings_of_a_number(typed: str) -> None:
    assert quiz.verdict(SHARE, typed) == (True, "")


@pytest.mark.parametrize("typed", ["0.4", "375", "3/0", "nan", "0.36"])
def test_other_numbers_are_wrong(typed: str) -> None:
    assert quiz.verdict(SHARE, typed) == (False, "")


def test_a_miss_comes_back_in_minutes_and_a_right_answer_in_days() -> None:
    progress, now, (missed, known) = Progress(), datetime(2027, 1, 1, tzinfo=UTC), EVERY[:2]
    quiz.review(progress, missed, False, now)
    quiz.review(progress, known, True, now)
    waits = (timedelta(0), timedelta(minutes=5), timedelta(days=10))
    due = [quiz.due(progress, [missed, known], now + wait) for wait in waits]
    assert due == [[], [missed], [missed, known]]


def test_a_sitting_is_remembered(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(main, ["start"])
    said = CliRunner().invoke(main, ["quiz", "trees", "-n", "3"], input="what\na\n1\n" * 3).output
    assert "of 3 right" in said
    assert len(Progress.read(tmp_path / "statgrade-practice").cards) == 3
