"""Installs Bellpull as a user would, far from this checkout, and rolls a die through it."""

import json
import os
import re
import subprocess
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent


def run(*line: object, folder: Path) -> str:
    words = [str(word) for word in line]
    return subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def fetch(url: str, token: str = "", body: object = None) -> bytes:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    request = Request(url, json.dumps(body).encode() if body else None, headers)
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
        return response.read()


def roll_a_die(folder: Path) -> None:
    bellpull = folder / "env/bin/bellpull"
    os.environ["BELLPULL_DATA"] = tempfile.mkdtemp(dir=folder)
    run(bellpull, "adduser", "host", folder=folder)
    token = run(bellpull, "token", "host", folder=folder).strip()
    line = [bellpull, "serve", "--port", "0", "--demo"]
    with subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http\S+", server.stdout.readline())[0]
            styles = re.search(r"static/\S+/base.css", fetch(f"{url}sign-in/").decode())[0]
            assert b"--paper" in fetch(url + styles)
            api = f"{url}api/v1/campaigns/"
            campaign = json.loads(fetch(api, token, {"name": "Check", "game": "maid"}))["id"]
            entry = json.loads(fetch(f"{api}{campaign}/actions/roll/", token, {"expression": "d6"}))
            assert 1 <= entry["result"]["total"] <= 6
            print(entry["text"])
        finally:
            server.terminate()


with tempfile.TemporaryDirectory() as name:
    empty = Path(name)
    venv.create(empty / "env", with_pip=True)
    pip = [empty / "env/bin/pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "wheel", "--no-deps", "--wheel-dir", empty, ROOT, folder=empty)
    run(*pip, "install", "--no-compile", *empty.glob("*.whl"), folder=empty)
    roll_a_die(empty)
    run(*pip, "install", "--no-deps", "--force-reinstall", f"git+{ROOT.as_uri()}", folder=empty)
    roll_a_die(empty)
