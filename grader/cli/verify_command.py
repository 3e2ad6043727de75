import secrets
from pathlib import Path

import click

from grader.assignments.contents import Contents, key_of_master
from grader.authoring import Exercise, catalogue
from grader.engine.verify import verify_all
from grader.errors import StatgradeError
from grader.masters.key import Key
from grader.masters.master import read_master
from grader.masters.verify import verify_master
from grader.practice.homework import shipped_key


@click.command("verify", epilog="Example: statgrade verify master.ipynb")
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("-e", "--exercise", "names", multiple=True, help="Verify this exercise; repeatable.")
@click.option(
    "--secrets",
    "count",
    default=10,
    show_default=True,
    type=click.IntRange(1),
    help="How many course secrets to try.",
)
@click.option("--seed", help="Derive the secrets from this text, to repeat a run.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1), help="Exercises at a time.  [default: all cores]"
)
def command(
    path: Path | None, names: tuple[str, ...], count: int, seed: str | None, jobs: int | None
) -> None:
    """Prove exercises sound: right solutions pass, and each mistake is caught and named.

    PATH is a master notebook, an assignment, an exercise's file, a folder of them, or a course.
    The default is the whole catalogue.
    """
    seed = seed or secrets.token_hex(4)
    keys, exercises = _chosen(path, names)
    unsound = [_verify_master(key, seed, count) for key in keys]
    unsound += [_verify_exercises(exercises, seed, count, jobs)] if exercises else []
    raise SystemExit(any(unsound))


def _chosen(path: Path | None, names: tuple[str, ...]) -> tuple[list[Key], list[Exercise]]:
    """Return the masters and the exercises that are asked for."""
    shipped = catalogue.homeworks()
    homeworks = [
        name
        for name, file in shipped.items()
        if name in names or (file.resolve().is_relative_to(path.resolve()) if path else not names)
    ]
    keys = [shipped_key(read_master(shipped[name])) for name in homeworks]
    exercises = [catalogue.load(name, Path()) for name in names if name not in shipped]
    if not path:
        return keys, exercises if names else catalogue.everything()
    if path.suffix.lower() == ".ipynb":
        return keys or [key_of_master(path)], exercises
    if path.suffix.lower() == ".toml":
        contents = Contents(path)
        return [*keys, *filter(None, [contents.key])], [*exercises, *contents.listed]
    return keys, exercises + _under(path)


def _verify_master(key: Key, seed: str, count: int) -> bool:
    """Show what is found of each answer, and tell whether the master is unsound."""
    click.echo(f"Running {key.master.file.name} on other data, and with small edits...", err=True)
    report = verify_master(key, [f"{seed} {number}".encode() for number in range(count)])
    width = max(map(len, [*report.answers, *key.master.questions]))
    for name, kind in report.answers.items():
        click.echo(f"{name:<{width}}  {kind}")
        for remark in report.remarks[name]:
            click.secho(f"{'':<{width}}    {remark}", fg="yellow")
    for name, question in key.master.questions.items():
        what = "a figure" if question.is_figure else "a written answer"
        click.echo(f"{name:<{width}}  {what}: it is marked by hand")
    click.echo("\n".join(["", *report.notes, *report.problems]))
    click.echo(
        f"{key.master.file.name} {'FAILED' if report.problems else 'is sound'} on {count} secrets "
        f"(--seed {seed}). Wrong edits tried: {report.edits} ({report.seconds:.1f} s)."
    )
    return bool(report.problems)


def _verify_exercises(exercises: list[Exercise], seed: str, count: int, jobs: int | None) -> bool:
    """Show what is found of each exercise, and tell whether any is unsound."""
    right = wrong = unsound = untested = 0
    for found in verify_all(exercises, seed, count, jobs):
        right, wrong = right + found.right_runs, wrong + found.wrong_runs
        unsound += bool(found.problems)
        is_untested = not found.problems and len(found.untried) > 1
        untested += is_untested
        verdict = "FAILED" if found.problems else "untested" if is_untested else "sound"
        click.echo(f"{verdict:6}  {found.name}  ({found.seconds:.1f} s)")
        for problem, times in found.problems.items():
            often = f", on {times} secrets" if times > 1 else ""
            click.echo(f"        {problem}{often}")
            if found.detail[problem]:
                click.echo(f"          {found.detail[problem]}")
        for gap in found.untried:
            click.echo(f"        {gap}")
    sound = len(exercises) - unsound - untested
    click.echo(
        f"{sound} of {len(exercises)} exercises are sound on the public cases "
        f"and {count} secrets (--seed {seed}): {right:,} right and {wrong:,} wrong graded."
    )
    if untested:
        click.echo(f"Of {untested} more, only the solution itself and stubs were tried.")
    return bool(unsound)


def _under(path: Path) -> list[Exercise]:
    names = [
        n for n, file in catalogue.files().items() if file.resolve().is_relative_to(path.resolve())
    ]
    if names:
        return catalogue.in_order([catalogue.load(name) for name in names])
    own = [*catalogue.own_files(path).values()] or sorted(path.glob("[!_.]*.py"))
    if not own and not path.is_file():
        raise StatgradeError(f"{path} holds no exercises.")
    return [catalogue.load_own(file) for file in own or [path]]
