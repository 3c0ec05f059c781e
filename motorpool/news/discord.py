"""What Discord asks of a webhook's messages, and what its answers mean."""

import datetime
import re
from importlib.metadata import version
from typing import NamedTuple

import msgspec
import urllib3
from django.conf import settings

LENGTH = 2_000
TIMEOUT = 5  # seconds
SUPPRESS_EMBEDS = 1 << 2
LONGEST_PAUSE = 24 * 60 * 60  # seconds

_DISCORDS = re.compile(
    r"https://((ptb|canary)\.)?discord(app)?\.com/api(/v\d+)?/webhooks/\d+/[\w-]+/?"
    r"(\?thread_id=\d+)?",
    re.ASCII,
)
_PATH = re.compile(r"/[\w./~%=&?:+-]*", re.ASCII)

_MARKUP = re.compile(r"[\\*_~|`\[\]<>#@]|:(?=\S)")
# Mentions, links and invitations are also looked for in the text that escaping leaves.
_JOINS = re.compile(r"(?<=@)|(?<=:)(?=/)|(?<=\w\.)(?=[a-zA-Z]{2})")


class Answer(NamedTuple):
    fault: str = ""  # blank if the message was delivered
    dead: bool = False
    pause: datetime.timedelta | None = None  # how long the rate limit says to send nothing


class _RateLimit(msgspec.Struct):
    retry_after: float


def allowed(address: str) -> bool:
    return bool(_DISCORDS.fullmatch(address)) or any(
        address.startswith(origin) and _PATH.fullmatch(address, len(origin))
        for origin in settings.WEBHOOK_ORIGINS
    )


def plain(text: str) -> str:
    """Text that shows as typed, on one line. It must not start the line, where lists begin."""
    parted = _JOINS.sub("\N{ZERO WIDTH SPACE}", " ".join(text.split()))
    return _MARKUP.sub(r"\\\g<0>", parted)


def length(text: str) -> int:
    """In UTF-16 units, the stricter way to count, by which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def post(address: str, content: str) -> Answer:
    """One try. No fault repeats what the library says, since that can hold the address."""
    if not allowed(address):
        return Answer("This site no longer sends news to that address.", dead=True)
    agent = f"DiscordBot ({settings.SITE_URL}, {version('motorpool')})"
    try:
        with urllib3.PoolManager(headers={"User-Agent": agent}) as pool:
            response = pool.request(
                "POST",
                # Without `wait`, Discord reports no error for a message that it fails to save.
                f"{address}{'&' if '?' in address else '?'}wait=true",
                json={
                    "content": content,
                    "allowed_mentions": {"parse": []},
                    "flags": SUPPRESS_EMBEDS,
                },
                timeout=urllib3.Timeout(total=TIMEOUT),
                retries=False,
                redirect=False,
                preload_content=False,
            )
            with response:
                return _answer(response)
    except urllib3.exceptions.HTTPError:
        return Answer(f"Discord could not be reached, or gave no answer in {TIMEOUT} seconds.")


def _answer(response: urllib3.BaseHTTPResponse) -> Answer:
    status, headers = response.status, response.headers
    if status == 429:
        return Answer("Discord is limiting how often this site may post.", pause=_retry(response))
    if status in (401, 404):
        return Answer("Discord does not know this webhook. It may have been deleted.", dead=True)
    spent = headers.get("X-RateLimit-Remaining") == "0"
    pause = _seconds(headers.get("X-RateLimit-Reset-After", "")) if spent else None
    fault = "" if 200 <= status < 300 else f"Discord did not take the message (status {status})."
    return Answer(fault, pause=pause)


def _retry(response: urllib3.BaseHTTPResponse) -> datetime.timedelta | None:
    try:
        return _seconds(msgspec.json.decode(response.read(4096), type=_RateLimit).retry_after)
    except msgspec.DecodeError:  # as from the proxy in front of Discord
        return _seconds(response.headers.get("Retry-After", ""))


def _seconds(value: str | float) -> datetime.timedelta | None:
    try:
        return datetime.timedelta(seconds=min(max(float(value), 1), LONGEST_PAUSE))
    except ValueError:
        return None
