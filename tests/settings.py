import atexit
import os
import shutil
import tempfile

from tests.servers import is_setting

# Never the developer's own site.
for name in filter(is_setting, list(os.environ)):
    del os.environ[name]
scratch = tempfile.mkdtemp(prefix="motorpool-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
os.environ["MOTORPOOL_DATA"] = scratch
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from motorpool.settings import *  # noqa: E402, F403
from motorpool.settings import DATABASES  # noqa: E402

# Each thread of a live server has a connection, which must not outlast the test's database.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if not os.environ["DATABASE_URL"]:
    # A file, because threads would share the one connection to a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{scratch}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Spares each test client a scan of every static file.
WHITENOISE_AUTOREFRESH = True
