from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from filelock import FileLock, Timeout

from motorpool.hosting import data


@contextmanager
def sole_use() -> Iterator[None]:
    """Held while serving or restoring. The system frees it however the process ends."""
    lock = FileLock(data.prepare() / "site.lock", blocking=False)
    try:
        held = lock.acquire()
    except Timeout:
        raise CommandError(
            f"Motorpool is running at {data.addresses()[0]} with the data in {data.folder()}. "
            "Stop it first."
        ) from None
    with held:
        yield
