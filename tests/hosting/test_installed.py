"""Installed with only what running needs, from a copy of the source that is then deleted."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.hosting.visitor import Campaign, Visitor
from tests.servers import BIN, Site, wait_for

pytestmark = pytest.mark.processes

STEERING_LOST = {"location": 7, "damage": 9, "functions": [4, 1, 2], "repair": 1}


def run(*command, cwd, **variables):
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def from_a_wheel(source, home):
    run(BIN / "uv", "build", "--wheel", cwd=source)
    (wheel,) = source.glob("dist/*.whl")
    run(BIN / "uv", "venv", "--python", sys.executable, home, cwd=source)
    run(BIN / "uv", "pip", "install", "-p", home, "-c", "constraints.txt", wheel, cwd=source)


def from_a_git_url(source, home):
    if not shutil.which("git"):
        pytest.skip("git is not installed.")
    git = ["git", "-c", "user.name=Tests", "-c", "user.email=tests@example.org"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Copy"]):
        run(*git, *words, cwd=source)
    install = [BIN / "uv", "tool", "install", "--python", sys.executable, "-c", "constraints.txt"]
    folders = {"UV_TOOL_DIR": str(home), "UV_TOOL_BIN_DIR": str(home / "bin")}
    run(*install, f"git+{source.as_uri()}", cwd=source, **folders)


@pytest.fixture(params=[from_a_wheel, from_a_git_url])
def installed(request, tmp_path):
    source, home = tmp_path / "source", tmp_path / "installed"
    litter = shutil.ignore_patterns(".*", "__pycache__", "dist")
    shutil.copytree(request.config.rootpath, source, ignore=litter)
    shutil.copy(request.config.rootpath / ".gitignore", source)
    request.param(source, home)
    shutil.rmtree(source)
    with Site(tmp_path, programs=home / "bin", PYTHONPATH="") as site:
        assert site.python("import motorpool; print(motorpool.__file__)").startswith(str(home))
        yield site


def test_installed_site_runs_the_whole_loop(installed):
    server = installed.serve()
    gm = Visitor(installed).become_owner(server.output)
    campaign = Campaign(gm)
    designs = {design["name"]: design["id"] for design in campaign.every("designs/")}
    car = campaign.post("vehicles/", name="Bessie", design=designs["Ground Car"])["id"]
    campaign.post(f"vehicles/{car}/hits/", projectile="lase", pen=12, dice=STEERING_LOST)

    sheet = f"/{campaign.path}vehicles/{car}/"
    assert "Immobile" in gm.page(sheet)
    pages = "".join(map(gm.page, ["/", sheet, "/admin/", "/api/v1/docs/"]))
    files = set(re.findall(r'"(/static/[^"#]+)', pages))
    assert any("theme.css?v=" in file for file in files)
    for file in files:
        gm.page(file)

    campaign.start_clock(days=100)
    wait_for(lambda: campaign.get(f"vehicles/{car}/")["status"] == "ready")
    assert "Immobile" not in gm.page(sheet)
    assert server.stop() == 0
    assert "Traceback" not in server.output
