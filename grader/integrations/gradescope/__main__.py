"""What `run_autograder` starts. If it fails, the result that the script wrote first stands."""

import json
import sys
from functools import partial
from pathlib import Path

from grader.assignments.contents import Contents
from grader.assignments.secret import CourseSecret
from grader.engine.grading import grade_submission
from grader.integrations.gradescope.results import results
from grader.sandbox.launcher import Sandbox
from grader.storage import write_file
from grader.submission.reading import read_path


def main(home: Path) -> None:
    folder = home / "source/course"
    contents, secret = Contents(folder / "assignment.toml"), CourseSecret(folder)
    read = partial(read_path, home / "submission")
    with Sandbox(private=[home / "source", home / "results"]) as sandbox:
        if sandbox.confinement == "none":
            sys.exit(f"Student code cannot be confined here: {sandbox.obstacle}.")
        hidden, public = (
            grade_submission(sandbox, contents.tasks(known), read, assigned=contents.exercises)
            for known in (secret, None)
        )
    text = json.dumps(results(contents.settings, public, hidden), allow_nan=False)
    write_file(home / "results/results.json", text.encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
