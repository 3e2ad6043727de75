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
BOOK_DATA = "/ISLP/data/"  # where `ISLP.load_data` reads. Other libraries' files are left alone
READ_THROUGH = {"ISLP": "pandas", "get_rdataset": "statsmodels.datasets"}
MAX_WANTED = 40
# Functions whose first argument is a path or a URL. Those that fetch a URL get stand-ins below.
READERS = {
    "pandas": ("read_csv", "read_table", "read_excel", "read_parquet", "read_fwf"),
    "polars": ("read_csv", "scan_csv", "read_parquet"),
    "numpy": ("loadtxt", "genfromtxt", "load"),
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
    """Redirects reading to the files of a case. For a master, it notes which others are wanted."""

    def __init__(self, scratch: str, names: list[str], is_master: bool) -> None:
        self._scratch, self._is_master = scratch, is_master
        self._names = [name for name in names if not name.endswith(".py")]
        self._wanted: dict[str, None] = {}
        self._libraries = tuple(folder for folder in sys.path if not folder.startswith(scratch))

    def wanted(self) -> list[str]:
        """Return the paths and URLs that could not be read since this was last asked."""
        found, self._wanted = list(self._wanted)[:MAX_WANTED], {}
        return found

    def install(self, documents: Iterable[Document]) -> None:
        sys.path.append(self._scratch)  # a module that was handed out need not be handed in
        named = {word for document in documents for word in words(document.text)}
        for module in libraries_named(named, plotting=False) & {"pandas", "urllib.request"}:
            import_module(module)  # where no fork server has loaded it
        for library in named & READ_THROUGH.keys():
            import_module(READ_THROUGH[library])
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
        if text.startswith(self._libraries) and BOOK_DATA not in text.replace("\\", "/"):
            return path
        *folders, last = re.split(r"[/\\]", tail.casefold())
        last = COPY_NUMBER.sub("", last)
        found = [name for name in self._names if name.casefold().rpartition("/")[2] == last]
        if is_url and not found and len(self._names) == 1 and not self._is_master:
            found = self._names  # a shared link does not show the file's name
        if not found:
            return path
        # Of two files with one name, the one whose folders are named too.
        best = max(found, key=lambda name: len(set(name.casefold().split("/")) & set(folders)))
        return str(Path(self._scratch, best))

    def _redirected(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def redirected(*args: Any, **options: Any) -> Any:
            names = options.keys() & {"file", "fname", "filepath_or_buffer", "source", "io", "path"}
            options |= {name: self.locate(options[name]) for name in names}
            args = (*map(self.locate, args[:1]), *args[1:])
            paths = [*args[:1], *map(options.get, names)] if self._is_master else []
            texts = [os.fsdecode(p)[:500] for p in paths if isinstance(p, str | os.PathLike)]
            self._wanted |= {text: None for text in texts if BOOK_DATA in text.replace("\\", "/")}
            try:
                return function(*args, **options)
            except OSError:
                self._wanted |= {t: None for t in texts if not t.startswith(self._libraries)}
                raise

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

        def rdataset(dataname: str, *_: Any, **__: Any) -> Any:
            table = import_module("pandas").read_csv(f"{dataname}.csv")
            if table.iloc[:, 0].dtype.kind not in "biuf" and table.iloc[:, 0].is_unique:
                table = table.set_index(table.columns[0])  # as R's names of rows
            return SimpleNamespace(data=table, title=dataname)

        if datasets := sys.modules.get("statsmodels.datasets"):
            vars(datasets)["get_rdataset"] = rdataset
        sys.modules["requests"] = requests = InertModule("requests")
        vars(requests)["get"] = get
        if library := sys.modules.get("urllib.request"):
            vars(library)["urlopen"] = lambda url, *_, **__: io.BytesIO(self._read(url))
            vars(library)["urlretrieve"] = retrieve
