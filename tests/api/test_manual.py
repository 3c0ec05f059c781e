import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.api.caller import new_token

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="Needs curl and jq.")
@pytest.mark.django_db(transaction=True)
def test_the_manuals_commands_print_what_it_says(game, live_server, tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL))
    variables = {"PATH": os.environ["PATH"], "SITE": live_server.url, "TOKEN": new_token(game.user)}

    ran = subprocess.run(
        ["sh", "-e"], input=script, env=variables, cwd=tmp_path, text=True, capture_output=True
    )

    assert ran.stdout.splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE), ran.stderr
