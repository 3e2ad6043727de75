"""The one reader of numbers, as people write them with a decimal point or a decimal comma."""

import contextlib
import re
from decimal import Decimal

LOCALES = {".": "en", ",": "de"}  # by decimal mark
SHAPE = re.compile(r"[-+]?(\d[\d.,' ]{0,99}|[.,]\d{1,99})(e[-+]?\d{1,3})?", re.I | re.A)
PLAIN = re.compile(r"-?\d{1,99}(\.(\d{1,2}|\d{4,99}))?", re.A)
GROUPED = re.compile(r"(?<=\d)[' ](?=\d)")
SIGNS = str.maketrans("−’\xa0\u202f\u2009", "-'   ")


def readings(text: str) -> dict[str, Decimal]:
    """Return the number that a text means under each decimal mark with which it makes sense.

    `1.5` and `1.234,5` have one reading, `12` has two that agree, and `1,234` two that differ.
    """
    if PLAIN.fullmatch(text):  # most cells of a large table, for which Babel is slow
        return dict.fromkeys("." if "." in text else ".,", Decimal(text))
    from babel.numbers import NumberFormatError, parse_decimal

    found: dict[str, Decimal] = {}
    if SHAPE.fullmatch(text := text.translate(SIGNS).strip()):
        for mark, group in (".,", ",."):
            digits = GROUPED.sub(group, text).removeprefix("+")
            with contextlib.suppress(NumberFormatError, ArithmeticError):
                found[mark] = parse_decimal(digits, LOCALES[mark], strict=True)
    return found
