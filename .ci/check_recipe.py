"""Runs the systemd recipe in docs/hosting.md as it is printed: install, back up, restore, upgrade.

It needs root. The recipe's paths are moved into a temporary folder, and its user is removed at the
end. Containers run no systemd, so `systemd-analyze` checks the units and systemctl.py runs them.
"""

import os
import pwd
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
USER = f"bellpull-check-{os.getpid()}"


def recipe(machine: Path, port: int) -> list[str]:
    manual = (ROOT / "docs/hosting.md").read_text()
    section = manual.partition("## On a public server")[2].partition("\n## ")[0]
    section = re.sub(r"(?<![\w/])/(etc|opt|var|usr/local)/", rf"{machine}/\1/", section)
    section = re.sub(r"(User=|-[ogu] |--home-dir \S+ )bellpull\b", rf"\1{USER}", section)
    section = section.replace("bellpull serve", f"bellpull serve --port {port}")
    return re.findall(r"```sh\n(.*?)```", section, re.S)


def prepare(machine: Path) -> None:
    machine.chmod(0o755)
    for folder in ("etc/systemd/system", "usr/local/bin", "run"):
        (machine / folder).mkdir(parents=True)
    (machine / "usr/local/bin/python3").symlink_to(sys.executable)
    shutil.copy(ROOT / ".ci/systemctl.py", machine / "usr/local/bin/systemctl")
    os.environ["PATH"] = f"{machine}/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
    os.environ |= {"MACHINE": str(machine), "PIP_QUIET": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    for name in [name for name in os.environ if name.startswith(("BELLPULL_", "DATABASE_"))]:
        del os.environ[name]


def shell(script: str) -> str:
    line = ["sh", "-ec", script]
    return subprocess.run(line, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def whose(token: str, port: int) -> str:
    address = f"http://127.0.0.1:{port}/bellpull/api/v1/me/"
    request = Request(address, headers={"Authorization": f"Bearer {token}"})
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            break
        time.sleep(0.1)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return response.read().decode()


def follow(machine: Path, port: int) -> None:
    install, restore, upgrade = recipe(machine, port)
    data, backups = machine / "var/lib/bellpull", machine / "var/backups/bellpull"
    assert "https://games.example.org/bellpull/password/" in shell(install)
    shell(f"systemd-analyze verify {machine}/etc/systemd/system/*")
    token = shell("bellpull token host").strip()
    assert '"host"' in whose(token, port)

    shell("systemctl start bellpull-backup.service")
    today = max(backups.iterdir(), key=lambda file: file.stat().st_mtime)
    assert "is using this data" in shell(f"! bellpull restore {today} --overwrite 2>&1")

    # The data is lost, and the backup comes back from elsewhere as root's own.
    shell(f"systemctl stop bellpull.service; rm {data}/*; systemctl start bellpull.service")
    assert "another installation" in shell("! systemctl start bellpull-backup.service 2>&1")
    os.chown(today, 0, 0)
    shell(restore.replace("Mon.zip", today.name))
    assert '"host"' in whose(token, port)

    shell(upgrade)
    assert '"host"' in whose(token, port)
    assert {file.owner() for file in data.iterdir()} == {USER}
    print("The systemd recipe installs, backs up, restores and upgrades.")


with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 0)) as probe:
    free_port = probe.getsockname()[1]
    probe.close()
    prepare(Path(name))
    try:
        follow(Path(name), free_port)
    finally:
        shell("systemctl stop bellpull.service")
        with suppress(KeyError):
            shell(f"userdel {pwd.getpwnam(USER).pw_name}")
