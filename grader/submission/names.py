"""What a file's name says about its content."""

import re

_COPY = r"(?: ?\(\d+\)|[-_ .]\d+| copy(?: \d+)?)?"  # what a browser or an LMS adds to a second copy
_SAVED_AS = rf"{_COPY}(?:\.txt|\.json)?{_COPY}$"
_SUFFIX = r"\.(?:[a-z][a-z0-9]{0,3}|7z|markdown|pages|numbers|parquet|feather|rdata|rproj)"

CODE_FILE = re.compile(rf"\.(?:py|ipynb|qmd|rmd){_SAVED_AS}", re.I)
MODULE = re.compile(rf"\.py{_SAVED_AS}", re.I)
NOTEBOOK = re.compile(rf"\.ipynb{_SAVED_AS}", re.I)
MARKDOWN = re.compile(rf"\.(?:qmd|rmd|md|markdown){_SAVED_AS}", re.I)
TEXT_FILE = re.compile(rf"\.(?:txt|text|md|markdown|json|pyw|py3|ipy){_COPY}$", re.I)
DATA_FILE = re.compile(
    r"\.(?:(?:csv|tsv|txt|dat|data|json)(?:\.gz)?|npy|npz|xlsx?|parquet|feather)$", re.I
)
# Work may be in these, and only a person can read it.
WRITE_UP = re.compile(
    rf"\.(?:pdf|docx?|odt|rtf|pages|html?|tex|r|m|jl|heic|jpe?g|txt|url|webloc|gdoc){_COPY}$", re.I
)
SUFFIX = re.compile(rf"(?<=.){_SUFFIX}{_COPY}$", re.I)

ZIP = re.compile(rf"\.zip{_COPY}$", re.I)
TAR = re.compile(rf"\.(?:tar(?:{_COPY}\.(?:gz|bz2|xz))?|tgz|tbz2?|txz){_COPY}$", re.I)
OTHER_ARCHIVE = re.compile(rf"\.(?:rar|7z|tar\.zst){_COPY}$", re.I)


def is_archive(name: str) -> bool:
    return any(kind.search(name) for kind in (ZIP, TAR, OTHER_ARCHIVE))


def may_hold_code(name: str) -> bool:
    """Tell whether only its content can say if a file is work, as with `hw1.txt` or `hw1`."""
    is_text = TEXT_FILE.search(name) or not SUFFIX.search(name)
    return bool(is_text) and not CODE_FILE.search(name) and not name.lower().startswith("readme")


def original_stem(name: str) -> str:
    """Return `helpers` for `helpers (1).py` or `helpers-2.py`."""
    return re.sub(rf"{_COPY}$", "", without_suffix(name), count=1)


def without_suffix(name: str) -> str:
    """Return `ann` for `ann.qmd`, `ann.tar.gz`, `ann.ipynb (1)` or `ann.ipynb.pdf`."""
    kinds = (CODE_FILE, TAR, OTHER_ARCHIVE, SUFFIX)
    found = next(filter(None, (kind.search(name) for kind in kinds)), None)
    return CODE_FILE.sub("", name[: found.start()]) if found else name
