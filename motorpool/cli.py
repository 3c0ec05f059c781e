"""The `motorpool` command: `serve`, and every Django management command."""

import argparse
import os
import signal
import sys
from contextlib import suppress
from importlib.metadata import version

import django
from django.core import management
from django.core.exceptions import ImproperlyConfigured

from motorpool.hosting import address, data, lock

APPS = ("motorpool", "combat", "repairs", "vehicles", "campaign")
SERVE = "Start the site, with everything that it needs."


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "motorpool.settings")
    try:
        run(sys.argv[1:])
    except (management.CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))


def run(words: list[str]) -> None:
    match words:
        case [] | ["-h" | "--help"]:
            print(overview())
        case ["--version"]:
            print(version("motorpool"))
        case ["serve", *options] | ["help", "serve", *options]:
            chosen = serve_options().parse_args(["--help"] if words[0] == "help" else options)
            for request in (signal.SIGINT, signal.SIGTERM):
                signal.signal(request, signal.default_int_handler)
            with suppress(KeyboardInterrupt):
                serve(chosen.host, chosen.port)
        case _:
            django.setup()  # Django's own start-up would bury a bad setting in a traceback.
            management.execute_from_command_line(["motorpool", *words])


def serve(host: str, port: int) -> None:
    """Not a management command, because the settings depend on where it listens."""
    with lock.sole_use(), address.listen(host, port) as listener:
        data.remember_addresses(address.urls(host, listener.getsockname()[1]))
        django.setup()
        from motorpool.hosting import server

        server.run(listener)


def serve_options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="motorpool serve", description=SERVE)
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="0.0.0.0 lets in phones on your network (default: only this machine)",
    )
    parser.add_argument(
        "--port", type=port_number, default=8000, help="0 takes any free port (default: 8000)"
    )
    return parser


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 65535")
    return int(text)


def overview() -> str:
    django.setup()
    commands = {"serve": SERVE} | {
        name: management.load_command_class(app, name).help
        for name, app in sorted(management.get_commands().items())
        if app in APPS
    }
    return "\n".join(
        [
            "usage: motorpool COMMAND [--help]\n",
            *(f"  {name:<12} {summary}" for name, summary in commands.items()),
            "\nDjango's commands work too: `motorpool help` lists them.",
            f"The data folder is {data.folder()}.",
        ]
    )
