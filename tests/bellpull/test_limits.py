from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.utils import timezone

from bellpull.http import rate_limit
from tests.server import Server


def test_writes_are_limited_for_each_account_across_pages_and_api(group, settings, monkeypatch):
    settings.RATE_LIMIT = 2
    group.owner.do("post", text="One")
    assert group.owner.submit("say/", {"text": "Two"}).status_code == 204
    for refused in (
        group.owner.act("post", text="Three"),
        group.owner.submit("say/", {"text": "Three"}),
    ):
        assert (refused.status_code, "over 2 changes" in refused.text) == (429, True)
        assert 1 <= int(refused["Retry-After"]) <= 60

    assert group.owner.submit("act/roll/", {"form-preview": "1"}).status_code == 200
    assert group.owner.submit("say/", {"text": "Three", "form-preview": "1"}).status_code == 429
    assert [entry["text"] for entry in group.owner.log()[-2:]] == ["One", "Two"]
    group.owner.do("pause")
    group.other.do("post", text="Mine still work")
    monkeypatch.setattr(rate_limit, "WINDOW", timedelta())
    group.owner.do("post", text="A minute later")


def set_clock_back(monkeypatch, **amount):
    earlier = timezone.now() - timedelta(**amount)
    monkeypatch.setattr(timezone, "now", lambda: earlier)


def test_setting_the_clock_back_locks_no_writer_out(group, settings, monkeypatch):
    settings.RATE_LIMIT = 1
    group.owner.do("post", text="One")
    set_clock_back(monkeypatch, seconds=30)
    assert group.owner.act("post", text="Two")["Retry-After"] == "60"
    set_clock_back(monkeypatch, hours=1)
    group.owner.do("post", text="Two")
    assert group.owner.act("post", text="Three").status_code == 429


def test_failed_sign_ins_from_the_future_are_forgotten(db, client, monkeypatch):
    client.post("/sign-in/", {"username": "ada", "password": "wrong"})
    rate_limit.forget_old_counts()
    assert AccessAttempt.objects.count() == 1
    set_clock_back(monkeypatch, hours=1)
    rate_limit.forget_old_counts()
    assert AccessAttempt.objects.count() == 0


@pytest.mark.parametrize(
    ("limit", "route", "body"),
    [
        ("campaigns.play.store.MOST_RECORDS", "characters/", {"kind": "maid", "name": "A"}),
        ("campaigns.play.store.MOST_RECORDS", "scenes/", {"name": "A"}),
        ("campaigns.members.joining.MOST_INVITES", "invites/", {}),
    ],
)
def test_one_too_many_is_refused_with_the_limit(group, monkeypatch, limit, route, body):
    monkeypatch.setattr(limit, 1)
    first, second = (group.gm.api.post(group.api + route, body) for _ in range(2))
    assert (first.status_code, second.status_code, "the limit is 1" in second.text) == (
        201,
        409,
        True,
    )
    assert len(group.gm.get(route).json()["results"]) == 1


def test_the_deployment_checks_pass_behind_https(tmp_path):
    server = Server(tmp_path / "data", BELLPULL_URL="https://games.example.org")
    checked = server.command("check", "--deploy", "--fail-level", "WARNING")
    assert (checked.returncode, checked.stderr) == (0, "")


def test_the_health_route_needs_no_sign_in(db, client):
    assert client.get("/health/").json() == {"status": "ok"}
