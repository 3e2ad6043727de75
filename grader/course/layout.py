"""Where things are in a course's folder."""

from pathlib import Path

PRIVATE = ".statgrade"
FINGERPRINT = "statgrade.fingerprint"


def output_folder(assignment_file: Path, given: Path | None = None) -> Path:
    return given or assignment_file.with_name(f"{assignment_file.stem}-graded")


def handout_folder(assignment_file: Path, given: Path | None = None) -> Path:
    return given or assignment_file.with_name(f"{assignment_file.stem}-handout")
