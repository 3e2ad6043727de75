"""Writing files so that a killed process leaves the old version or the new one, never half."""

import hashlib
import io
import itertools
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


def is_within(name: str) -> bool:
    """Tell whether a relative path stays inside the folder that it is joined to."""
    return not Path(name).anchor and ".." not in Path(name).parts


class EditableFiles:
    """Writes files that people may edit afterwards, and never overwrites an edit.

    The `record` file, in the same folder, lists the name and hash of each as it was written.
    """

    def __init__(self, record: Path, mode: int = 0o600) -> None:
        self._record, self._mode = record, mode
        lines = record.read_text("utf-8").splitlines() if record.exists() else []
        self._hashes = {
            n: h for n, _, h in (line.partition("\t") for line in lines) if is_within(n)
        }
        self._wanted: set[str] = set()

    def is_edited(self, name: str) -> bool:
        path = self._record.parent / name
        return path.exists() and _hash(path.read_bytes()) != self._hashes.get(name)

    def write(self, name: str, content: bytes) -> str:
        """Write a file, and return its name. Beside an edited one, it is called NAME-new."""
        for number in itertools.count():
            path = self._record.parent / name
            if number:
                path = path.with_stem(f"{path.stem}-new{number if number > 1 else ''}")
            self._wanted.add(used := Path(name).with_name(path.name).as_posix())
            if not self.is_edited(used) or path.read_bytes() == content:
                break
            if self._hashes.get(used) == _hash(content):  # it was edited from this version
                return used
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content)
        path.chmod(self._mode)
        self._hashes[used] = _hash(content)
        self._save()
        return used

    def remove_others(self) -> None:
        """Delete the files from earlier that were neither written again nor edited."""
        for name in self._hashes.keys() - self._wanted:
            if not self.is_edited(name):
                (self._record.parent / name).unlink(missing_ok=True)
                del self._hashes[name]
        self._save()

    def _save(self) -> None:
        lines = "".join(f"{name}\t{digest}\n" for name, digest in self._hashes.items())
        write_file(self._record, lines.encode())
        self._record.chmod(self._mode)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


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
