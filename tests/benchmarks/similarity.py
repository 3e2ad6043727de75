"""Planted copies among independent solutions, and the time for a class of 2,000."""

import ast
import random
import tempfile
import time
import tomllib
from pathlib import Path

import grader
from grader.authoring import catalogue
from grader.similarity.copies import copies, solution_parts
from grader.similarity.pairs import alike_pairs
from grader.teaching.course import opened
from grader.teaching.similar import find_similar

NAMES = ["fit_ols", "knn_classify", "kfold_mse", "fit_kmeans"]
FILE = Path(__file__).with_name("independent_solutions.toml")
INDEPENDENT = [student["code"] for student in tomllib.loads(FILE.read_text("utf-8"))["student"]]


def disguised(code, rng, rewrites=0.0):
    """Renamed, reordered and laid out anew, with a share of its assignments done in two steps."""
    tree = ast.parse(code)
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    names = {name: f"n{rng.getrandbits(20)}" for name in sorted(own)}
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names[node.arg]
        if isinstance(getattr(node, "body", None), list):
            node.body = [new for old in node.body for new in rewritten(old, rng, rewrites)]
    imports = [n for n in tree.body if isinstance(n, ast.Import | ast.ImportFrom)]
    rest = [node for node in tree.body if node not in imports]
    tree.body = imports + rng.sample(rest, len(rest))
    return ast.unparse(ast.fix_missing_locations(tree))


def rewritten(node, rng, share):
    if (
        isinstance(node, ast.Assign)
        and isinstance(node.value, ast.Call)
        and node.value.args
        and rng.random() < share
    ):
        step = ast.Assign([ast.Name("part", ast.Store())], node.value.args[0], lineno=0)
        node.value.args[0] = ast.Name("part", ast.Load())
        return [step, node]
    return [node]


def planted(rewrites):
    """Each student is copied once, in a class of all 40 and that copy."""
    found = 0
    for index, code in enumerate(INDEPENDENT):
        work = dict(enumerate(INDEPENDENT)) | {
            "copy": disguised(code, random.Random(index), rewrites)
        }
        found += any({p.one, p.other} == {index, "copy"} for p in alike_pairs(work, ""))
    return found


def seconds_for(size):
    """Each submission is five students' work put together, about 200 lines."""
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "hw1.toml").write_text(f"exercises = {NAMES[:1]}")
        (folder / "work").mkdir()
        for index in range(size):
            parts = [disguised(code, rng, 0.3) for code in rng.sample(INDEPENDENT, 4)]
            (folder / f"work/s{index}.py").write_text("\n".join([*parts, INDEPENDENT[0]]))
        grader.grade(folder / "hw1.toml", folder / "work")
        started = time.perf_counter()
        with opened(folder / "hw1.toml") as (course, files), course.reading(files) as records:
            find_similar(records, None, None)
        return time.perf_counter() - started


if __name__ == "__main__":
    work, size = dict(enumerate(INDEPENDENT)), len(INDEPENDENT)
    solutions = {name: solution_parts(catalogue.load(name)) for name in NAMES}
    print(f"Independent pairs flagged: {len(alike_pairs(work, ''))} of {size * (size - 1) // 2}")
    print(f"Independent solutions taken for the reference: {len(list(copies(work, solutions)))}")
    for rewrites in (0, 0.5):
        print(
            f"Copies found, with {rewrites:.0%} of calls rewritten: {planted(rewrites)} of {size}"
        )
    copied = {n: disguised("\n".join(parts), random.Random(0)) for n, parts in solutions.items()}
    found = {pair.one for pair in copies(copied, solutions) if pair.one == pair.other}
    print(f"Disguised references found: {len(found)} of {len(NAMES)}", flush=True)
    print(f"2,000 submissions: {seconds_for(2000):.1f} s")
