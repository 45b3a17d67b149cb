"""`make bench`, or `make bench ONLY=viewers`. It needs Linux, and Node.js for the peer."""

import os
import resource
import sys
import tempfile
from importlib import import_module

import django

PARTS = [
    "requests",
    "viewers",
    "full_table",
    "pages",
    "long_logs",
    "notebook",
    "archives",
    "rounds",
    "many_tables",
    "odds",
    "library",
    "own_game",
    "posts",
    "imports",
    "threads",
    "pushing",
    "recaps",
]

with tempfile.TemporaryDirectory() as folder:
    for name in ("DATABASE_URL", "BELLPULL_URL", "EMAIL_URL"):
        os.environ.pop(name, None)
    # The limit is raised rather than switched off, so that its cost is counted.
    os.environ.update(BELLPULL_DATA=f"{folder}/data", BELLPULL_RATE_LIMIT="1000000")
    os.environ["DJANGO_SETTINGS_MODULE"] = "bellpull.settings"
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    django.setup()
    import_module("bellpull.database").prepare()
    for part in sys.argv[1:] or PARTS:
        import_module(f"tests.benchmarks.{part}").run()
