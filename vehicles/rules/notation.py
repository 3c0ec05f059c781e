"""Functions, hit ranges and figures, as people type them and as the book prints them.

    Motor* (move), Cooling, "Lights, front"

A star marks a critical function, and (move) or (fire) one that is needed for that. A name that
could be misread goes in double quotes. Every reader raises `Unreadable`, in words for the user.
"""

import re
from collections.abc import Iterable

from vehicles.rules.design import Function

LONGEST = 5_000

_DASHES = "-‐‑‒–—―−－﹣"
_PLAIN = str.maketrans(dict.fromkeys(_DASHES, "-") | {"＋": "+"})

_QUOTED = r'"((?:[^"]|"")*+)"'
_ITEM = re.compile(rf"\s*+(?:{_QUOTED})?((?:\([^()]*+\)|[^,;\r\n])*+)")
_MARK = r"(?:critical|(?:needed\s+)?(?:to\s+)?(?:move|fire)s?)"
_LAST_MARK = re.compile(rf"(\*|[(\[]\s*{_MARK}(?:\s*(?:[,;/&]|and)\s*{_MARK})*\s*[)\]])\Z", re.I)
_SAFE_NAME = re.compile(r'(?:\([^(),;*"\r\n]*\)|[^(),;*"\r\n])++')
_RANGE = re.compile(r"([0-9]{1,3})(?:\s*(?:-+|to|\.\.)\s*([0-9]{1,3}))?", re.I)
_WHOLE = re.compile(r"[+-]?[0-9]{1,9}(?:\.0*)?")
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)")


class Unreadable(ValueError):
    """What was typed is not what was asked for."""


def read_functions(text: str) -> tuple[Function, ...]:
    if len(text) > LONGEST:
        raise Unreadable(f"Keep the functions to {LONGEST:,} characters.")
    items = (item.groups() for item in _ITEM.finditer(text))
    return tuple(_function(quoted, rest) for quoted, rest in items if quoted or rest.strip())


def _function(quoted: str | None, typed: str) -> Function:
    rest, marks = typed.strip(), ""
    while mark := _LAST_MARK.search(rest):
        rest, marks = rest[: mark.start()].rstrip(), marks + mark[1].lower()
    if rest.startswith("*"):
        rest, marks = rest.lstrip("* "), marks + "*"
    if quoted is not None and rest:
        raise Unreadable(f'After "{quoted}" there can be only *, (move) or (fire), not “{rest}”.')
    if not (name := quoted.replace('""', '"') if quoted else rest):
        raise Unreadable(f"“{typed.strip()}” needs a function's name before it, with no comma.")
    if "*" in rest:
        raise Unreadable(f"“{rest}” has a star in the middle. Put a comma after each function.")
    purposes = [purpose for purpose in ("move", "fire") if purpose in marks]
    if len(purposes) > 1:
        raise Unreadable(f"{name} can be needed to move or to fire, but not both.")
    return Function(name, "*" in marks or "critical" in marks, purposes[0] if purposes else None)


def write_functions(functions: Iterable[Function]) -> str:
    return ", ".join(
        f"{_written(name)}{'*' if critical else ''}{f' ({needed_to})' if needed_to else ''}"
        for name, critical, needed_to in functions
    )


def _written(name: str) -> str:
    if name == name.strip() and _SAFE_NAME.fullmatch(name) and not _LAST_MARK.search(name):
        return name
    return '"' + name.replace('"', '""') + '"'


def read_range(text: str) -> tuple[int, int]:
    """`00-14`, with any dash, or one roll such as `07`."""
    if not (found := _RANGE.fullmatch(_plain(text))):
        raise Unreadable(f"{_shown(text)} is not a hit range. Write it like 00-14.")
    low, high = int(found[1]), int(found[2] or found[1])
    if not low <= high <= 99:
        raise Unreadable(f"{_shown(text)} must run upwards, within 00-99.")
    return low, high


def write_range(low: int, high: int) -> str:
    return f"{low:02}" if low == high else f"{low:02}-{high:02}"


def read_whole(text: str) -> int:
    """`2`, `+2` or `−2`; also `2.0`, as a spreadsheet may save it."""
    if not _WHOLE.fullmatch(figure := _signed(text)):
        raise Unreadable(f"{_shown(text)} is not a whole number.")
    return int(float(figure))


def read_number(text: str) -> float:
    """A comma is a decimal point, unless it could as well be marking thousands."""
    figure = _signed(text)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", figure):
        raise Unreadable(f"{_shown(text)} can be read two ways. Use a point, or no comma.")
    if not _NUMBER.fullmatch(figure := figure.replace(",", ".")):
        raise Unreadable(f"{_shown(text)} is not a number.")
    return float(figure)


def read_quality(text: str) -> int:
    """`4+` or `4`."""
    if not _WHOLE.fullmatch(figure := _plain(text).removesuffix("+").strip()):
        raise Unreadable(f"{_shown(text)} is not a Quality. Write it like 4+.")
    return int(float(figure))


def write_number(number: float) -> str:
    return f"{number:.10f}".rstrip("0").rstrip(".")


def write_signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _plain(text: str) -> str:
    return text.translate(_PLAIN).strip()


def _signed(text: str) -> str:
    return re.sub(r"\A([+-])\s+", r"\1", _plain(text))


def _shown(text: str) -> str:
    text = text.strip()
    return f"“{text[:40]}{'…' if len(text) > 40 else ''}”" if text else "An empty field"
