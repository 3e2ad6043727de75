"""What is still to be graded, and how a regrade adds to that."""

from grader.course.standing import Standing
from grader.gradebook.records import Change, Handin
from grader.gradebook.results import Results
from grader.gradebook.stored import Work


def ungraded(
    current: Standing, handins: list[Handin], results: Results, *, keeps_scores: bool = False
) -> dict[str, list[str]]:
    """Exercises by digest. With `keeps_scores`, a change to an exercise is no reason."""
    settled = results.settled([handin.digest for handin in handins])

    def is_wanted(work: Work, version: str) -> bool:
        return work not in settled or (settled[work] != version and not keeps_scores)

    found = (
        (h.digest, [n for n, v in current.versions.items() if is_wanted((h.digest, n), v)])
        for h in handins
    )
    return {digest: names for digest, names in found if names}


def order_regrade(
    current: Standing, *, never_lower: bool, everything: bool = False, author: str = ""
) -> None:
    """Stored before any grading, so that it holds even if the regrade is cut short."""
    changes = [Change("", "regrade", reason="never lower" * never_lower, author=author)]
    best = current.book.results.best_shares() if never_lower else {}
    changes += [
        Change("", "floor", name, share, "", digest, author=author)
        for (digest, name), share in best.items()
        if share
    ]
    current.book.log(changes)
    # An instructor's own exercise may depend on anything.
    known = {e.name: current.versions[e.name] for e in current.exercises if not e.is_own}
    current.book.results.outdate({} if everything else known)
