"""Comparing people's names as they are typed: in any order, letter case and spelling of accents."""

import hashlib
import re
import unicodedata
from functools import lru_cache

from grader.submission.entries import plain

MAX_NAME_BYTES = 200
ACCENTS = re.compile("[\u0300-\u036f]")
STROKED = str.maketrans("øłđðı", "olddi")  # Unicode does not take these apart
NAMELESS = {"anon", "participant"}  # what downloads call everyone under anonymous marking


def same_id(text: str) -> str:
    """Return an id or a file's name in the one form by which it is compared."""
    return unicodedata.normalize("NFKC", text).strip().casefold()


@lru_cache(2**12)
def words_of(name: str) -> tuple[str, ...]:
    """Return the words of a name, without case, accents and punctuation."""
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(STROKED)
    return tuple(re.findall(r"(?:[^\W_]|[\u0900-\u0eff])+", re.sub("['’]", "", bare)))


def spellings(name: str) -> set[str]:
    """Return a name's forms. "Quill, Fenna", "fenna_quill" and "quillfenna" have one in common."""
    words = words_of(name)
    if any(word.isdigit() for word in words):  # "1-11" is neither "11-1" nor "111"
        return {" ".join(words)}
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def is_same_name(one: str, other: str) -> bool:
    return one == other or not spellings(one).isdisjoint(spellings(other))


def could_be_one_person(one: str, other: str) -> bool:
    """Tell whether two names are the same, but perhaps for a middle name that one leaves out."""
    fewer, more = sorted([set(words_of(one)), set(words_of(other))], key=len)
    return is_same_name(one, other) or (len(fewer) > 1 and fewer <= more)


def key_of(name: str, number: str) -> str:
    """Return what a student's row and files are called in the reports."""
    return file_safe("_".join(dict.fromkeys(filter(None, [name, number]))))


def file_safe(name: str) -> str:
    """Return a name that can be a file's. Two names that differ stay different."""
    safe = plain(name).replace("/", " ").replace("\\", " ").lstrip(".")
    safe = safe.encode()[:MAX_NAME_BYTES].decode(errors="ignore")
    digest = hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:6]
    return name if safe == name else f"{safe}-{digest}"
