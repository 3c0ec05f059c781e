"""Times everything, and prints the worst gap first. docs/performance.md gives the method."""

import argparse
import os
import tempfile

import django

PARTS = ("usual", "lead", "busy", "tenfold", "fleet", "sweep", "odds", "serve")


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--only", default="", help="a pattern that a case's name must hold")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="motorpool-bench-") as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.pop("REDIS_URL", None)
        os.environ |= {"MOTORPOOL_DATA": folder, "DJANGO_SETTINGS_MODULE": "benchmarks.settings"}
        django.setup()
        from benchmarks.run import run  # models can only be imported now

        run(options.seed, options.parts, options.only)


main()
