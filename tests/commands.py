"""Runs `manage.py` in a process of its own, forked from one that has done the slow imports.

Those take longer than most commands do. None of them reads a setting, so each command or server
still reads its own from its own environment.
"""

import gc
import multiprocessing
import os
import runpy
import sys
from pathlib import Path
from subprocess import Popen, TimeoutExpired

MANAGE = Path(__file__).parent.parent / "manage.py"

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


class Forked:
    """As much of `subprocess.Popen` as the tests use. Its output is added to two files."""

    def __init__(self, arguments, environment, stdout, stderr):
        self.args, given = arguments, (arguments, environment, stdout, stderr)
        self._process = forks.Process(target=_run, args=given, daemon=True)
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise TimeoutExpired(self.args, timeout)
        return self.poll()


def from_cold(arguments, environment, stdout, stderr):
    """The same in a new interpreter, for when its start, its exit or its memory is the point."""
    with stdout.open("a") as out, stderr.open("a") as errors:
        line = [sys.executable, MANAGE, *arguments]
        return Popen(line, env=environment, stdout=out, stderr=errors)


def _run(arguments, environment, stdout, stderr):
    gc.freeze()  # Or the collector would touch, and so copy, all the memory that it shares.
    for file, stream in ((stdout, sys.stdout), (stderr, sys.stderr)):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream.fileno())
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_path(str(MANAGE), run_name="__main__")
