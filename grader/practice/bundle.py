"""Files packed into text, so that a notebook can carry its data to Colab."""

import base64
import zlib
from pathlib import Path

import msgspec

from grader.practice.template import write_new
from grader.storage import is_within, write_file

CHECK_FILES = (".statgrade", ".homework")


def pack(files: dict[str, bytes]) -> str:
    return base64.b64encode(zlib.compress(msgspec.msgpack.encode(files))).decode()


def unpack(text: str, folder: Path) -> None:
    packed = zlib.decompress(base64.b64decode(text))
    files = msgspec.msgpack.decode(packed, type=dict[str, bytes])
    files = {name: content for name, content in files.items() if is_within(name)}
    # What a check reads is no student's work, and a corrected handout must replace it.
    for name in (name for name in files if name.endswith(CHECK_FILES)):
        if (folder / name).is_file() and (folder / name).read_bytes() != files[name]:
            write_file(folder / name, files[name])
    write_new(folder, files)
