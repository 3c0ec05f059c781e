import atexit
import os
import shutil
import tempfile

# Never the developer's own data folder.
os.environ["MOTORPOOL_DATA"] = tempfile.mkdtemp(prefix="motorpool-tests-")
os.environ["MOTORPOOL_SECRET_KEY"] = "tests"
atexit.register(shutil.rmtree, os.environ["MOTORPOOL_DATA"], ignore_errors=True)

from motorpool.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
