"""The data folder, which holds everything that a site on one machine keeps."""

import os
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

DATABASE = "motorpool.sqlite3"
SECRET_KEY = "secret-key"
ADDRESSES = "addresses"
BACKUPS = "backups"


def folder() -> Path:
    named = os.environ.get("MOTORPOOL_DATA") or platformdirs.user_data_dir("motorpool")
    return Path(named).expanduser().absolute()


def prepare() -> Path:
    """The folder, made if need be, and proved writable."""
    path = folder()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {path}: {error.strerror}. "
            "Name another in MOTORPOOL_DATA."
        ) from error
    return path


@contextmanager
def writing(path: Path, publish: Callable[[Path, Path], None] = os.replace) -> Iterator[Path]:
    """Yield a draft that only its owner can read. It becomes `path` whole, or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as scratch:
        draft = Path(scratch, path.name)
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        publish(draft, path)


def secret_key() -> str:
    path = prepare() / SECRET_KEY
    if not path.exists():
        # Unlike a rename, a link never replaces: processes that start together agree on one key.
        with suppress(FileExistsError), writing(path, os.link) as draft:
            draft.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()


def remember_addresses(urls: list[str]) -> None:
    """Kept in a file so that commands run beside `serve` build the same links."""
    with writing(prepare() / ADDRESSES) as draft:
        draft.write_text("\n".join(urls))


def addresses() -> list[str]:
    """Where `serve` last answered, the one for links first."""
    path = folder() / ADDRESSES
    return path.read_text().split() if path.exists() else ["http://127.0.0.1:8000"]
