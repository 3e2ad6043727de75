"""Writing files so that a killed process leaves the old version or the new one, never half."""

import io
import os
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path


def private_folder(folder: Path, ignored: str = "*") -> None:
    """Closed to other users and ignored by git. A folder that exists keeps its mode."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_file(folder / ".gitignore", f"{ignored}\n".encode(), replace=False)


def write_file(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Without `replace`, the first writer wins, and what it wrote is on the disk."""
    if not replace and path.exists():
        return
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            if not replace:
                file.flush()
                os.fsync(descriptor)
        if replace:
            os.replace(draft, path)
        else:
            _publish(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _publish(draft: str, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        if not path.exists():  # this file system has no links
            os.replace(draft, path)
