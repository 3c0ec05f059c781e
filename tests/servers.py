"""Real processes for tests: the site, its workers, PostgreSQL and Redis, all on loopback."""

import itertools
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import urllib3

BIN = Path(sys.executable).parent
PATIENCE = 90  # seconds; reached only when a test fails


def is_setting(name):
    return name.startswith("MOTORPOOL_") or name in ("DATABASE_URL", "EMAIL_URL", "REDIS_URL")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, ignoring=()):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(*ignoring):
            if value := condition():
                return value
        time.sleep(0.05)
    raise TimeoutError(f"Gave up waiting for {condition.__qualname__}.")


def refusal(done):
    """The one line with which a command refused."""
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


class Process:
    """A program and its children, with their output in a file."""

    def __init__(self, command, folder, **options):
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
            self.log = Path(log.name)
            self.popen = subprocess.Popen(
                [str(word) for word in command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=folder,
                start_new_session=True,
                **options,
            )

    @property
    def output(self):
        return self.log.read_text()

    @property
    def running(self):
        return self.popen.poll() is None

    def wait_until(self, condition, ignoring=()):
        def holds():
            assert self.running, f"It stopped:\n{self.output}"
            return condition()

        return wait_for(holds, ignoring)

    def wait_to_say(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.output))

    def wait(self):
        """Returns its exit status."""
        return self.popen.wait(PATIENCE)

    def stop(self, how=signal.SIGTERM):
        self.popen.send_signal(how)
        return self.wait()

    def kill(self):
        if self.running:
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()


class Site:
    """One site's data and processes. `variables` are its environment; `programs` its install."""

    def __init__(self, folder, programs=BIN, **variables):
        self.folder, self.programs = folder, programs
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {name: value for name, value in os.environ.items() if not is_setting(name)}
        self.env |= {"DJANGO_SETTINGS_MODULE": "motorpool.settings"}
        self.env |= {"MOTORPOOL_DATA": str(self.data), **variables}
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # every start would compile every library
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill()
            print(process.output)  # pytest shows it if the test failed

    def run(self, *words):
        """Run a `motorpool` command to its end."""
        return subprocess.run(
            [self.programs / "motorpool", *map(str, words)],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def python(self, code):
        """Run code in the site's Django shell, and return what it prints."""
        done = self.run("shell", "--no-imports", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def start(self, program, *words):
        self.processes.append(Process([self.programs / program, *words], self.folder, env=self.env))
        return self.processes[-1]

    def serve(self):
        server = self.start("motorpool", "serve", "--port", self.port)
        server.wait_to_say("Ctrl-C stops it")
        return server

    def gunicorn(self, workers=2):
        options = [
            "--bind",
            f"127.0.0.1:{self.port}",
            "--workers",
            workers,
            "--threads",
            4,
            "--preload",
        ]
        server = self.start("gunicorn", *options, "--no-control-socket", "motorpool.wsgi")
        server.wait_until(self.health, ignoring=[urllib3.exceptions.HTTPError])
        return server

    def worker(self):
        name = f"worker{len(self.processes)}@localhost"
        options = ["--concurrency", 1, "--hostname", name, "--without-mingle"]
        return self.start("celery", "-A", "motorpool", "worker", *options)

    def beat(self):
        return self.start("celery", "-A", "motorpool", "beat")

    def request(self, method, path, **options):
        return urllib3.request(method, self.url + path, retries=False, timeout=PATIENCE, **options)

    def health(self):
        return self.request("GET", "/health/").json()


class Server:
    """A database or broker that a test can stop and start again on the same port."""

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="motorpool-tests-"))
        self.port = free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def stop(self):
        self.process.stop(signal.SIGINT)


class Redis(Server):
    program = shutil.which("redis-server")

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        self.process = Process([self.program, *options], self.folder)
        self.process.wait_to_say("Ready to accept connections")


class PostgreSQL(Server):
    # Debian keeps the server's programs off the PATH.
    program = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    # It refuses to run as root.
    owner = {"user": "postgres"} if os.name == "posix" and os.geteuid() == 0 else {}
    numbers = itertools.count()

    def url(self, name="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def prepare(self):
        if self.owner:
            shutil.chown(self.folder, **self.owner)
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        initdb = Process([self.program, *options, "data"], self.folder, **self.owner)
        assert initdb.wait() == 0, initdb.output

    def start(self):
        postgres = Path(self.program).resolve().with_name("postgres")
        options = ["-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", "", "-F"]
        self.process = Process([postgres, *options], self.folder, **self.owner)
        self.process.wait_until(self.create_database, ignoring=[psycopg.OperationalError])

    def create_database(self, like=None):
        """Empty, or a copy of the one at the URL `like`. Returns its URL."""
        template = like.rpartition("/")[2] if like else "template1"
        name = f"site{next(self.numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)
