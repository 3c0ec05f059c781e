"""The real settings, with faults that strike at a moment of the test's choosing.

Each is set off by a file in the site's folder.
"""

import os
import signal
import threading
import time
from pathlib import Path

from celery.signals import worker_init
from django.core.signals import request_started
from django.db import connection, transaction

from motorpool.settings import *  # noqa: F403

KILL_AT = Path("kill-at")
SET_BACK = Path("set-clock-back")


class Tripwire:
    """Lets one advance pass to count its statements, then kills -9 part-way through the next."""

    def __init__(self, advance):
        self.advance, self.statements, self.fatal = advance, 0, None

    def __call__(self, *args, **options):
        if KILL_AT.exists():
            if self.statements:
                self.fatal = round(self.statements * (1 + float(KILL_AT.read_text())))
                transaction.on_commit(self.kill)  # at the latest: saved, but not yet answered
            connection.execute_wrappers.append(self.count)
            transaction.on_commit(connection.execute_wrappers.clear)
        return self.advance(*args, **options)

    def count(self, execute, *statement):
        result = execute(*statement)
        self.statements += 1
        if self.statements == self.fatal:
            self.kill()
        return result

    def kill(self):
        KILL_AT.unlink()
        print("Killed", "mid-advance" if connection.in_atomic_block else "once saved", flush=True)
        os.killpg(0, signal.SIGKILL)


def lay_tripwire(**signal_arguments):
    from repairs.actions import time as actions

    if not isinstance(actions.advance, Tripwire):
        actions.advance = Tripwire(actions.advance)


def set_clock_back_when_told():
    while not SET_BACK.exists():
        time.sleep(0.1)
    import time_machine

    time_machine.travel(time.time() - 3600).start()
    print("Clock set back", flush=True)


def watch():
    threading.Thread(target=set_clock_back_when_told, daemon=True).start()


request_started.connect(lay_tripwire)
worker_init.connect(lay_tripwire)
watch()
os.register_at_fork(after_in_child=watch)
