import re

import httpx
import pytest
from django.core.management import CommandError, call_command

from bellpull import __version__, database
from tests.commands import from_cold
from tests.server import Server


def test_commands_work_on_an_empty_folder(own_server):
    own_server.launch = from_cold
    assert __version__ in own_server.command("--version").stdout
    missing = own_server.command("token", "nobody")
    assert (missing.returncode, missing.stdout, "adduser" in missing.stderr) == (1, "", True)
    assert "/password/" in own_server.command("adduser", "host", "--admin").stdout
    assert "can reset" in own_server.command("adduser", "Host").stdout
    assert re.fullmatch(r"bp_\S+\n", own_server.command("token", "host", "--read-only").stdout)


def test_a_token_can_be_labelled_and_held_to_a_campaign(group, monkeypatch):
    monkeypatch.setattr(database, "prepare", lambda: None)
    call_command("token", "owner", "--campaign", group.id, "--label", "Dice bot")
    token = group.owner.account.tokens.get()
    assert (token.campaign_id, token.name) == (group.id, "Dice bot")
    with pytest.raises(CommandError, match=f"{group.id}  Thistledown"):
        call_command("token", "owner", "--campaign", "Thistledown")
    with pytest.raises(CommandError, match="in no campaign"):
        call_command("token", "outsider", "--campaign", group.id)
    with pytest.raises(CommandError, match="at most 100"):
        call_command("token", "owner", "--label", "A" * 101)


@pytest.mark.parametrize("name", ["BELLPULL_URL", "DATABASE_URL", "EMAIL_URL"])
def test_a_bad_setting_is_named(tmp_path, name):
    failed = Server(tmp_path / "data", **{name: "games.example.org"}).command("adduser", "host")
    assert (failed.returncode, failed.stderr.startswith(f"{name} must")) == (1, True)


def test_the_demo_is_added_once_and_its_links_last_for_one_run(own_server, elsewhere):
    old_link = own_server.start("--demo").link("demo as the GM")
    assert "--host 0.0.0.0" in own_server.printed
    assert "Try another --port" in elsewhere.refused("serve", "--port", own_server.port)
    own_server.stop()
    own_server.start("--demo")
    with own_server.api("demo-gm") as api:
        [hall] = [
            each for each in api.get("campaigns/").json()["results"] if each["game"] == "maid"
        ]
        assert len(api.get(f"campaigns/{hall['id']}/characters/").json()["results"]) == 16
        statuses = [api.get(link).status_code for link in (old_link, own_server.link("the GM"))]
    assert statuses == [404, 302]


def test_hosts_cookies_and_links_follow_the_public_address(tmp_path, unused_port):
    server = Server(tmp_path / "data", BELLPULL_URL="https://games.example.org/bell/")
    server.port = unused_port
    try:
        server.start()
        assert server.link("Make your own").startswith("https://games.example.org/bell/welcome/")
        with httpx.Client(
            base_url=server.url, headers={"Host": "games.example.org"}, trust_env=False
        ) as web:
            assert web.get("/bell/").headers["Location"] == "/bell/sign-in/?next=/bell/"
            page = web.get("/bell/sign-in/")
            assert re.search("Path=/bell/.*Secure", page.headers["Set-Cookie"])
            assert web.get(re.search(r'"(/bell/static/\S+css)"', page.text)[1]).status_code == 200
            assert (
                web.get("/bell/sign-in/", headers={"Host": "elsewhere.example"}).status_code == 400
            )
    finally:
        server.stop()
