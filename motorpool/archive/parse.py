"""Reading an archive that anyone may have written."""

import codecs
import re
from typing import Annotated, Any, TypeVar

import msgspec

from campaign.errors import Refusal
from motorpool.archive import format

T = TypeVar("T")

FREE_FORM = 200_000  # bytes of one event's data, or of the tables

_Value = bool | Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)] | float | str | None
_Once = _Value | list[_Value] | dict[str, _Value]
_Twice = _Value | list[_Once] | dict[str, _Once]
_Thrice = _Value | list[_Twice] | dict[str, _Twice]

EVENT_DATA = msgspec.json.Decoder(dict[str, _Thrice])
TABLES = msgspec.json.Decoder(dict[str, list[dict[str, _Value]]])

_OPENING = re.compile(rb"\s*\{|\xff\xfe\{")  # UTF-16 gets its own message
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_NOT_OURS = "This is not a Motorpool archive. Use the file from a campaign's Archive page."


class Damaged(Refusal):
    def __init__(self, where: str, why: str) -> None:
        super().__init__(f"This archive cannot be restored. At {where}: {why}", "archive")


class _Label(msgspec.Struct):
    format: str = ""
    version: msgspec.Raw = msgspec.Raw(b"null")


def parse(document: bytes) -> format.Archive:
    """Every value has its type and range. `checks` has yet to see that they agree."""
    document = document.removeprefix(codecs.BOM_UTF8)
    if not _OPENING.match(document):
        raise Refusal(_NOT_OURS, "archive")
    try:
        document.decode()
    except UnicodeDecodeError as error:
        raise Damaged(_line(document, error.start), "the file must be saved as UTF-8.") from None
    label = _decode(msgspec.json.Decoder(_Label), document)
    if label.format != format.FORMAT:
        raise Refusal(_NOT_OURS, "archive")
    version = _decode(msgspec.json.Decoder(format.Id), label.version, "version")
    if version > format.VERSION:
        raise Refusal(
            f"This archive is in format {version}, from a newer Motorpool. This site reads up to "
            f"format {format.VERSION}: ask its operator to upgrade it.",
            "archive",
        )
    # PostgreSQL cannot store this character.
    if b"\\u0000" in document and (nul := _NUL.search(document)):
        raise Damaged(_line(document, nul.start()), "text cannot hold the character \\u0000.")
    return _decode(msgspec.json.Decoder(format.Archive), document)


def free_form(decoder: msgspec.json.Decoder[Any], raw: msgspec.Raw, where: str) -> Any:
    """Such parts are opened one at a time, since a parsed one can be twenty times its size."""
    if len(raw) > FREE_FORM:
        raise Damaged(where, f"it is longer than {FREE_FORM:,} bytes.")
    return _decode(decoder, raw, where)


def _decode(decoder: msgspec.json.Decoder[T], text: bytes | msgspec.Raw, within: str = "") -> T:
    try:
        return decoder.decode(text)
    except msgspec.ValidationError as error:
        why, _, path = str(error).partition(" - at `")
        where = (within + path.rpartition("$")[2].removesuffix("`")).lstrip(".")
        raise Damaged(where or "the top", f"{why[0].lower()}{why[1:200]}.") from None
    except msgspec.DecodeError as error:
        if not (fault := re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))):
            raise Damaged(within or "the end", "the file is cut short.") from None
        where = within or _line(bytes(text), int(fault[2]))
        raise Damaged(where, f"this is not JSON ({fault[1]}).") from None
    except RecursionError:
        raise Damaged(within or "the top", "it is nested too deeply.") from None


def _line(document: bytes, offset: int) -> str:
    breaks = document.count(b"\n", 0, offset)
    return f"line {breaks + 1:,}"
