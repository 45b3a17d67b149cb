"""`python -m tests.released v2` records what a release promises and stores, in a new folder.

Run it again under `python -m tests.postgres` to add that database's backup.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.postgres import database_for

folder = Path(__file__).parent / sys.argv[1]
on_postgres = "TEST_POSTGRES" in os.environ
if (folder / "data/postgresql-backup.zip" if on_postgres else folder).exists():
    sys.exit(f"{folder.name} is already recorded, and a release never changes. Name a new one.")

with TemporaryDirectory() as data:
    os.environ |= {
        "DJANGO_SETTINGS_MODULE": "bellpull.settings",
        "BELLPULL_DATA": data,
        "BELLPULL_RATE_LIMIT": "0",
        "BELLPULL_URL": "http://testserver",
        "DATABASE_URL": database_for(data) if on_postgres else "",
    }
    django.setup()

    from tests.released import promises, sample

    sample.record(folder / "data")
    if not on_postgres:
        promises.record(folder)
