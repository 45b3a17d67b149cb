"""The real settings, kept away from anyone's real data."""

import atexit
import os
import shutil
import tempfile

for name in ("DATABASE_URL", "BELLPULL_URL", "BELLPULL_SECRET_KEY", "EMAIL_URL"):
    os.environ.pop(name, None)
# With it, each server that a test starts would compile Bellpull and its dependencies again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["BELLPULL_RATE_LIMIT"] = "0"
if "TEST_POSTGRES" in os.environ:  # set by `python -m tests.postgres`
    os.environ["DATABASE_URL"] = f"{os.environ['TEST_POSTGRES']}/bellpull"
os.environ["BELLPULL_DATA"] = tempfile.mkdtemp(prefix="bellpull-tests-")
atexit.register(shutil.rmtree, os.environ["BELLPULL_DATA"], ignore_errors=True)

from bellpull.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Each test client starts the middleware afresh, and WhiteNoise would list every file each time.
WHITENOISE_AUTOREFRESH = True
if django.VERSION >= (6, 1):  # noqa: F405
    MAILERS = {"default": {}}
