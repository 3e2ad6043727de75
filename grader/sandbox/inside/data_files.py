"""A lab's data files, found however the path to them is spelt."""

import builtins
import functools
import io
import os
import re
import sys
import urllib.parse
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from grader.sandbox.inside.inert import InertModule
from grader.sandbox.preload import libraries_named
from grader.submission.documents import Document
from grader.submission.reading import words

COPY_NUMBER = re.compile(r" ?\(\d+\)(?=\.\w+$)")  # as a browser or Colab names a second download
# Functions whose first argument is a path or a URL. Those that fetch a URL get stand-ins below.
READERS = {
    "pandas": ("read_csv", "read_table"),
    "polars": ("read_csv", "scan_csv"),
    "numpy": ("loadtxt", "genfromtxt"),
    "os": ("stat",),
    "io": ("open",),
    "builtins": ("open",),
}


class Uploads(dict[str, bytes]):
    """What Colab's `files.upload()` returns, under whatever spelling the student's file had."""

    def __init__(self, names: list[str], read: Callable[[str], bytes]) -> None:
        super().__init__({name: read(name) for name in names})
        self._read = read

    def __missing__(self, name: str) -> bytes:
        return self._read(name)


class DataFiles:
    def __init__(self, scratch: str, names: list[str]) -> None:
        self._paths = {name.casefold(): str(Path(scratch, name)) for name in names}
        self._names = names

    def install(self, documents: Iterable[Document]) -> None:
        named = {word for document in documents for word in words(document.text)}
        for module in libraries_named(named, plotting=False) & {"pandas", "urllib.request"}:
            import_module(module)  # where no fork server has loaded it
        for module, functions in READERS.items():
            for name in functions if module in sys.modules else ():
                setattr(
                    sys.modules[module], name, self._redirected(getattr(sys.modules[module], name))
                )
        os.chdir = lambda path: None  # the student's own folders are not here
        self._stand_in_for_downloads()
        colab, files = InertModule("google.colab"), InertModule("google.colab.files")
        vars(files)["upload"] = lambda *_, **__: Uploads(self._names, self._read)
        vars(colab).update(files=files, __path__=[])
        sys.modules.update({"google.colab": colab, "google.colab.files": files})

    def locate(self, path: Any) -> Any:
        """The data file that a path or URL ends in; or else the path as it is."""
        if not isinstance(path, str | os.PathLike):
            return path
        text = os.fsdecode(path)
        is_url = "://" in text
        tail = urllib.parse.unquote(urllib.parse.urlsplit(text).path) if is_url else text
        name = COPY_NUMBER.sub("", re.split(r"[/\\]", tail)[-1]).casefold()
        if is_url and name not in self._paths and len(self._paths) == 1:
            return next(iter(self._paths.values()))  # a shared link does not show the file's name
        return self._paths.get(name, path)

    def _redirected(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def redirected(*args: Any, **options: Any) -> Any:
            for name in options.keys() & {"file", "fname", "filepath_or_buffer", "source"}:
                options[name] = self.locate(options[name])
            return function(*map(self.locate, args[:1]), *args[1:], **options)

        return redirected

    def _read(self, path: Any) -> bytes:
        with builtins.open(getattr(path, "full_url", path), "rb") as file:
            return file.read()

    def _stand_in_for_downloads(self) -> None:
        def get(url: str, *_: Any, **__: Any) -> Any:
            content = self._read(url)
            facts = {"status_code": 200, "ok": True, "raise_for_status": lambda: None}
            return SimpleNamespace(content=content, text=content.decode(), **facts)

        def retrieve(url: str, filename: Any = None, *_: Any, **__: Any) -> tuple[Any, None]:
            content = self._read(url)
            if filename and self.locate(filename) == filename:
                Path(filename).write_bytes(content)
            return filename or self.locate(url), None

        sys.modules["requests"] = requests = InertModule("requests")
        vars(requests)["get"] = get
        if library := sys.modules.get("urllib.request"):
            vars(library)["urlopen"] = lambda url, *_, **__: io.BytesIO(self._read(url))
            vars(library)["urlretrieve"] = retrieve
