"""`python -m tests.on_postgresql [pytest's options]` runs the tests on a throwaway PostgreSQL."""

import os
import subprocess
import sys

from tests.servers import BIN, PostgreSQL

if __name__ == "__main__":
    if not PostgreSQL.program:
        sys.exit("PostgreSQL is not installed.")
    with PostgreSQL() as server:
        env = os.environ | {"TEST_DATABASE_URL": server.url()}
        sys.exit(subprocess.call([BIN / "pytest", *sys.argv[1:]], env=env))
