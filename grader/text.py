"""Turning a file's bytes into text."""

import logging

# It warns of bytes that are not text, for which our callers have their own messages.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes, *declared: str) -> str:
    """Decode a file as editors and spreadsheets save it: in UTF-8, UTF-16 or Windows' cp1252."""
    if data.isascii():  # which spares most checks an import of 55 ms
        return data.decode()
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=[*declared, "utf-8", "cp1252"]).unicode_markup or ""
