"""The manual's own nginx configuration, under its path prefix."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import go_to, live, press
from tests.browser.test_first_evening import make_account
from tests.server import ROOT

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def proxied(own_server, unused_port, tmp_path):
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "No nginx found (apt install nginx-light)."
        )
    own_server.environment["BELLPULL_URL"] = f"http://127.0.0.1:{unused_port}/bellpull"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        own_server.port = probe.getsockname()[1]
    own_server.start()

    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    folders = " ".join(f"{name}_temp_path {name};" for name in TEMPORARY)
    site = f"listen 127.0.0.1:{unused_port}; {location.replace('8000', str(own_server.port))}"
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} "
        f"http {{ access_log off; {folders} server {{ {site} }} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        for _ in range(100):
            with suppress(OSError), socket.create_connection(("127.0.0.1", unused_port)):
                break
            time.sleep(0.1)
        yield own_server
        process.terminate()


def test_pages_invites_and_live_updates_work_under_a_prefix(proxied, visitor):
    gm, player = visitor(), visitor(phone=True)
    missing = []
    for page in (gm, player):
        page.on("response", lambda answer: answer.status == 404 and missing.append(answer.url))
    gm.goto(proxied.link("Make your own account"))
    make_account(gm, "host", "Make my account")
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").fill("Marrowgate")
    press(gm, "Start the campaign")
    press(gm, "Invite your players")
    invite = gm.get_by_role("textbox", name="Invite link").input_value()
    assert invite.startswith(f"{proxied.environment['BELLPULL_URL']}/join/")
    gm.get_by_role("link", name="Table", exact=True).click()
    live(gm)

    player.goto(invite)
    make_account(player, "guest", "Make my account and join")
    go_to(player, "Table")
    player.get_by_label("Your post").fill("/r 2d6")
    press(player, "Post")
    expect(gm.locator("#log .die")).to_have_count(2)
    press(gm, "Options for entry 3")  # drawn by the stream, outside any request
    press(gm, "Undo")
    expect(player.locator("#log .undone")).to_have_count(1)
    assert missing == []
