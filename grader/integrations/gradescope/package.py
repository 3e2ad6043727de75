"""The autograder's zip: two scripts, statgrade's own wheel, and the course with its secret."""

import base64
import hashlib
import io
import json
import sys
import zipfile
from collections.abc import Iterable, Mapping
from importlib import metadata, resources
from pathlib import Path

from grader.assignments.contents import Contents
from grader.assignments.layout import FINGERPRINT
from grader.assignments.secret import CourseSecret
from grader.authoring import catalogue
from grader.gradebook.environment import LIBRARIES
from grader.integrations.gradescope.results import UNFINISHED
from grader.sandbox.launcher import package_folders

SCRIPTS = ("setup.sh", "run_autograder")
WHEEL = "Wheel-Version: 1.0\nGenerator: statgrade\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def autograder_zip(assignment_file: Path, extra: Iterable[str]) -> bytes:
    """`extra` are further packages to install. The hidden data is the course's own."""
    contents, folder = Contents(assignment_file), assignment_file.parent
    course = CourseSecret(folder)
    paths = [course.file, folder / FINGERPRINT, *folder.glob(f"{catalogue.OWN_FOLDER}/**/*")]
    for exercise in contents.listed:
        course.hidden_cases(exercise)
        paths.append(course.cases_file(exercise))
    paths += contents.master_files(course)
    files = {
        f"course/{p.relative_to(folder).as_posix()}": p.read_bytes() for p in paths if p.is_file()
    }
    pins = [f"{name}=={metadata.version(name)}" for name in LIBRARIES if name != "statgrade"]
    here = resources.files(__package__)
    files |= {name: here.joinpath(name).read_text("utf-8").encode() for name in SCRIPTS}
    files |= {
        "course/assignment.toml": assignment_file.read_bytes(),
        "unfinished.json": json.dumps(UNFINISHED).encode(),
        "python-version": "{}.{}\n".format(*sys.version_info).encode(),
        "requirements.txt": "\n".join([*pins, *extra, ""]).encode(),
    }
    return _zipped(files | _own_wheel())


def _own_wheel() -> dict[str, bytes]:
    """From what is installed, since the source that it was built from may be gone."""
    installed = metadata.distribution("statgrade")
    stem = f"statgrade-{installed.version}"
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for package in package_folders()
        for path in sorted(package.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    for name in ("METADATA", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = WHEEL.encode()
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{stem}.dist-info/RECORD"] = "\n".join([*record, f"{stem}.dist-info/RECORD,,"]).encode()
    return {f"{stem}-py3-none-any.whl": _zipped(files)}


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()


def _zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = (
                3,
                (0o100755 if name in SCRIPTS else 0o100644) << 16,
            )
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
