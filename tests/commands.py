"""Runs `manage.py` in a process of its own, forked from one that has done the slow imports.

Those take longer than most commands do. None of them reads a setting, so each command still reads
its own from its own environment.
"""

import gc
import multiprocessing
import os
import runpy
import sys
from pathlib import Path
from subprocess import CompletedProcess, TimeoutExpired
from tempfile import TemporaryDirectory

MANAGE = Path(__file__).parent.parent / "manage.py"
PATIENCE = 60

forks = multiprocessing.get_context("forkserver")
forks.set_forkserver_preload(
    [
        __name__,
        "django.contrib.admin",
        "django.core.management.commands.migrate",
        "django.db.backends.postgresql.base",
        "django.db.backends.sqlite3.base",
        "django.test",
        "django_stubs_ext",
        "environ",
        "filelock",
        "httpx",
        "markdown_it",
        "PIL.Image",
        "rules.games",
        "segno",
        "uvicorn",
        "yaml",
    ]
)


def manage(arguments, environment):
    """Gives what `subprocess.run` would."""
    with TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        process = forks.Process(target=_run, args=(arguments, environment, stdout, stderr))
        process.start()
        process.join(PATIENCE)
        if process.is_alive():
            process.kill()
            raise TimeoutExpired(arguments, PATIENCE)
        return CompletedProcess(arguments, process.exitcode, stdout.read_text(), stderr.read_text())


def _run(arguments, environment, stdout, stderr):
    gc.freeze()  # Or the collector would touch, and so copy, all the memory that it shares.
    for file, stream in ((stdout, sys.stdout), (stderr, sys.stderr)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT), stream.fileno())
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_path(str(MANAGE), run_name="__main__")
