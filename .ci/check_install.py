"""Installs Bellpull as a user would, far from this checkout, and rolls a die through it.

First with the lowest version of each dependency that pyproject.toml allows, then with the newest.
"""

import json
import os
import re
import subprocess
import tempfile
import tomllib
import venv
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent


def run(*line: object, folder: Path) -> str:
    words = [str(word) for word in line]
    return subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def fetch(url: str, token: str = "", body: object = None) -> bytes:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    request = Request(url, json.dumps(body).encode() if body else None, headers)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return response.read()


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["postgres"]]
    assert all(">=" in each for each in wanted), "Give each dependency a lowest version."
    return [each.replace(">=", "==") for each in wanted]


def look_at_the_demo(link: str) -> None:
    """The GM's pages, which between them use most of the dependencies."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with browser.open(link, timeout=60) as home:
        campaigns = set(re.findall(r'href="/(campaigns/[a-z0-9]{12}/)"', home.read().decode()))
    assert campaigns
    for campaign in campaigns:
        for page in ("", "dashboard/", "members/", "story/"):
            browser.open(home.url + campaign + page, timeout=60).close()


def roll_a_die(folder: Path) -> None:
    bellpull = folder / "env/bin/bellpull"
    os.environ["BELLPULL_DATA"] = tempfile.mkdtemp(dir=folder)
    run(bellpull, "adduser", "host", folder=folder)
    token = run(bellpull, "token", "host", folder=folder).strip()
    line = [bellpull, "serve", "--port", "0", "--demo"]
    with subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http\S+", server.stdout.readline())[0]
            look_at_the_demo(
                next(line for line in server.stdout if "as the GM" in line).split()[-1]
            )
            assert json.loads(fetch(f"{url}api/v1/schema/"))["paths"]
            styles = re.search(r"static/\S+/base.css", fetch(f"{url}sign-in/").decode())[0]
            assert b"--paper" in fetch(url + styles)
            api = f"{url}api/v1/campaigns/"
            campaign = json.loads(fetch(api, token, {"name": "Check", "game": "maid"}))["id"]
            entry = json.loads(fetch(f"{api}{campaign}/actions/roll/", token, {"expression": "d6"}))
            assert 1 <= entry["result"]["total"] <= 6
            print(entry["text"])
        finally:
            server.terminate()
    backup = Path(os.environ["BELLPULL_DATA"]).with_suffix(".zip")
    run(bellpull, "backup", backup, folder=folder)
    run(bellpull, "restore", backup, "--overwrite", folder=folder)


with tempfile.TemporaryDirectory() as name:
    empty = Path(name)
    venv.create(empty / "env", with_pip=True)
    pip = [empty / "env/bin/pip", "--quiet", "--disable-pip-version-check"]
    run(*pip, "wheel", "--no-deps", "--wheel-dir", empty, ROOT, folder=empty)
    run(*pip, "install", "--no-compile", *empty.glob("*.whl"), *lowest_versions(), folder=empty)
    roll_a_die(empty)
    venv.create(empty / "env", with_pip=True, clear=True)
    run(*pip, "install", "--no-compile", f"git+{ROOT.as_uri()}", folder=empty)
    roll_a_die(empty)
