#!/usr/bin/env python3
"""As much of systemctl as check_recipe.py needs: it runs a unit as its user, in its environment."""

import fcntl
import os
import shlex
import signal
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

MACHINE = Path(os.environ["MACHINE"])


def start(name: str) -> None:
    unit = ConfigParser(interpolation=None)
    unit.read_string((MACHINE / "etc/systemd/system" / name).read_text())
    if name.endswith(".timer"):
        return
    service = unit["Service"]
    settings = shlex.split(Path(service["EnvironmentFile"]).read_text())
    line = shlex.split(service["ExecStart"].replace("%%", "%").replace("$$", "$"))
    options = {
        "env": {"PATH": os.defpath, **dict(each.split("=", 1) for each in settings)},
        "user": service["User"],
        "group": service["User"],
        "extra_groups": [],
        "cwd": "/",
    }
    if service.get("Type") == "oneshot":
        sys.exit(subprocess.call(line, **options))
    with (MACHINE / "run" / f"{name}.log").open("w") as log:
        fcntl.flock(log, fcntl.LOCK_EX)  # The service holds it for as long as it lives.
        process = subprocess.Popen(line, stdout=log, stderr=log, **options)
    (MACHINE / "run" / name).write_text(str(process.pid))


def stop(name: str) -> None:
    running = MACHINE / "run" / name
    if running.exists():
        os.kill(int(running.read_text()), signal.SIGTERM)
        running.unlink()
        with (MACHINE / "run" / f"{name}.log").open() as log:
            fcntl.flock(log, fcntl.LOCK_EX)


STEPS = {
    "daemon-reload": [],
    "enable": [start] if "--now" in sys.argv else [],
    "start": [start],
    "stop": [stop],
    "restart": [stop, start],
}
verb, *names = (word for word in sys.argv[1:] if word != "--now")
for step in STEPS[verb]:
    for name in names:
        step(name)
