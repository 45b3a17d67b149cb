"""A real `bellpull serve` on loopback, in a process of its own."""

import os
import re
import signal
import time
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

import httpx

from tests.commands import Forked
from tests.postgres import database_for

ROOT = Path(__file__).parent.parent


def eventually(condition):
    """Waits for a server's background work, and returns what the condition then gave."""
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("It never happened.")


class Server:
    def __init__(self, data, launch=Forked, **environment):
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        if "TEST_POSTGRES" in os.environ:
            inherited["DATABASE_URL"] = database_for(data)
        self.environment = inherited | {"BELLPULL_DATA": str(data), **environment}
        self.output, self.errors = Path(f"{data}.stdout"), Path(f"{data}.stderr")
        self.launch, self.process, self.port = launch, None, 0

    def command(self, *arguments):
        with TemporaryDirectory() as folder:
            files = Path(folder, "stdout"), Path(folder, "stderr")
            process = self.launch([*map(str, arguments)], self.environment, *files)
            try:
                status = process.wait(timeout=60)
            finally:
                process.kill()
            return CompletedProcess(arguments, status, *(file.read_text() for file in files))

    def run(self, *arguments):
        """A command that must succeed."""
        done = self.command(*arguments)
        assert done.returncode == 0, done.stderr
        return done

    def refused(self, *arguments):
        """What a command says when it fails, as it must, with no traceback."""
        done = self.command(*arguments)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
        return done.stderr

    def start(self, *arguments):
        """A restart takes the same port."""
        line = ["serve", "--port", str(self.port), *arguments]
        self.output.write_text("")
        self.process = self.launch(line, self.environment, self.output, self.errors)
        eventually(lambda: "Ctrl-C" in self.output.read_text() or self.process.poll() is not None)
        self.printed = self.output.read_text()
        if "Ctrl-C" not in self.printed:
            raise RuntimeError(f"The server did not start:\n{self.errors.read_text()}")
        self.port = self.port or int(re.search(r":(\d+)/", self.printed)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            try:
                self.process.wait(timeout=10)
            finally:
                self.process.kill()

    def link(self, words):
        """The address on the printed line that holds these words."""
        return re.search(rf"{words}.*?(http\S+)", self.printed)[1]

    def api(self, name):
        """An API client for an account."""
        token = self.run("token", name).stdout.strip()
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.Client(
            base_url=f"{self.url}/api/v1/", headers=headers, trust_env=False, timeout=20
        )
