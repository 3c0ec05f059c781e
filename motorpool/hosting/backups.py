"""A backup is a zip of the SQLite database and the secret key: the whole site."""

import shutil
import sqlite3
import tempfile
import zlib
from contextlib import AbstractContextManager, closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from motorpool.hosting import data, lock

WRITE_AHEAD_LOG = f"{data.DATABASE}-wal"
CONTENTS = (data.DATABASE, WRITE_AHEAD_LOG, data.SECRET_KEY)


def new_path(occasion: str, folder: Path | None = None) -> Path:
    if folder is None:
        folder = data.prepare() / data.BACKUPS
        folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{occasion}-{timezone.localtime():%Y-%m-%d-%H%M%S}"
    earlier = len(list(folder.glob(f"{stem}*")))
    return folder / (f"{stem}-{earlier + 1}.zip" if earlier else f"{stem}.zip")


def back_up(target: Path) -> Path:
    """Safe while the site runs: SQLite copies one instant, and holds up no writer."""
    folder = embedded_site()
    if not (folder / data.DATABASE).exists():
        raise CommandError(f"There is no site in {folder} to back up. Check MOTORPOOL_DATA.")
    if target.exists():
        raise CommandError(f"{target} already exists. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as scratch:
            snapshot = Path(scratch, data.DATABASE)
            with opened(folder / data.DATABASE) as live, opened(snapshot) as copy:
                live.backup(copy)
            check(snapshot)
            pack([snapshot, folder / data.SECRET_KEY], target)
    except sqlite3.Error as error:
        raise CommandError(f"Cannot back up the database in {folder}: {error}.") from error
    return target


def restore(source: Path) -> Path | None:
    """Put a backup in the site's place. Returns a backup of what was there, if anything was."""
    folder = embedded_site()
    with lock.sole_use(), tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as scratch:
        restored = unpack(source, Path(scratch))
        displaced = None
        if (folder / data.DATABASE).exists():
            # Byte for byte, since a database that needs restoring may not open.
            displaced = new_path("before-restore")
            pack([folder / name for name in CONTENTS], displaced)
        # SQLite would replay the old database's log into the new one.
        for name in (WRITE_AHEAD_LOG, f"{data.DATABASE}-shm"):
            (folder / name).unlink(missing_ok=True)
        for file in restored:
            with data.writing(folder / file.name) as draft:
                shutil.copyfile(file, draft)
    return displaced


def embedded_site() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This site's data is in PostgreSQL: use pg_dump and pg_restore.")
    return data.prepare()


def pack(files: list[Path], target: Path) -> None:
    try:
        with data.writing(target) as draft, ZipFile(draft, "w", ZIP_DEFLATED) as backup:
            for file in filter(Path.exists, files):
                backup.write(file, file.name)
    except OSError as error:
        raise CommandError(f"Cannot write {target}: {error.strerror}.") from error


def unpack(source: Path, folder: Path) -> list[Path]:
    try:
        with ZipFile(source) as backup:
            backup.extractall(folder, [name for name in backup.namelist() if name in CONTENTS])
        check(folder / data.DATABASE)
    except OSError as error:
        raise CommandError(f"Cannot unpack {source}: {error.strerror}.") from error
    except (BadZipFile, zlib.error, sqlite3.Error) as error:
        raise CommandError(f"{source} is not a sound Motorpool backup: {error}.") from error
    return sorted(folder.iterdir())


def check(database: Path) -> None:
    """Also folds any write-ahead log into the file."""
    with opened(database) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError("its database is damaged")
        if not db.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'"
        ).fetchall():
            raise sqlite3.DatabaseError("it holds no site")


def opened(database: Path) -> AbstractContextManager[sqlite3.Connection]:
    return closing(sqlite3.connect(database, timeout=20))
