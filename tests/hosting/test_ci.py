import os
import subprocess

import pytest

from tests.servers import BIN

SKIPS = {
    "test": "import pytest\ndef test_it(): pytest.skip('No Chromium.')",
    "module": "import pytest\npytest.skip('No Chromium.', allow_module_level=True)",
}


@pytest.mark.processes
@pytest.mark.parametrize(("skip", "ci"), [("test", ""), ("test", "true"), ("module", "true")])
def test_skip_is_named_and_fails_only_in_ci(pytestconfig, tmp_path, skip, ci):
    (tmp_path / "test_skip.py").write_text(SKIPS[skip])
    done = subprocess.run(
        [BIN / "pytest", "-c", pytestconfig.inipath, "-p", "no:cacheprovider", tmp_path],
        env=os.environ | {"CI": ci},
        capture_output=True,
        text=True,
    )
    assert "No Chromium." in done.stdout
    assert bool(done.returncode) == bool(ci)
