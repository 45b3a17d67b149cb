import hashlib
import hmac
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Webhook
from campaigns.webhooks import delivery, guard, sending
from tests.clients import new_campaign


def add(group, url, **values):
    return group.gm.api.post(f"{group.api}webhooks/", {"url": url, **values})


def deliver(skip_the_wait=False):
    if skip_the_wait:
        Webhook.objects.update(next_try_at=timezone.now())
    for webhook in delivery.due():
        delivery.catch_up(webhook.id)


def posted(receiver):
    return [body["entry"]["text"] for body in receiver.bodies]


def test_entries_go_out_signed_and_in_order_after_the_action(group, receiver):
    secret = add(group, receiver.url).json()["secret"]
    entries = [group.gm.do("post", text=text) for text in ("One", "Two")]
    group.gm.do("post", text="Secret", audience="gm")
    assert receiver.requests == []
    deliver()
    assert ([body["entry"] for body in receiver.bodies], delivery.due().exists()) == (
        entries,
        False,
    )
    headers, body = receiver.requests[0]
    assert (
        headers["X-Bellpull-Signature"]
        == f"sha256={hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()}"
    )


def test_a_failure_is_shown_and_tried_again_later(group, receiver):
    webhook = add(group, receiver.url).json()["id"]
    receiver.answers = [(500, {}, b"")]
    seq = group.gm.do("post", text="One")["seq"]
    group.gm.do("post", text="Two")
    deliver()
    deliver()
    [failure] = group.gm.get(f"webhooks/{webhook}/").json()["failures"]
    assert (posted(receiver), failure["entry"], failure["error"]) == (
        ["One"],
        seq,
        "It answered 500.",
    )
    assert "A webhook is failing" in group.gm.page("dashboard/").text
    assert "It answered 500." in group.gm.page("webhooks/").text
    deliver(skip_the_wait=True)
    assert posted(receiver) == ["One", "One", "Two"]


def test_a_dead_webhook_is_switched_off_and_catches_up_when_switched_on(
    group, receiver, monkeypatch
):
    monkeypatch.setattr(delivery, "BACK_OFF", [0])
    webhook = add(group, receiver.url).json()["id"]
    receiver.answers = [(404, {}, b"")] * 2
    group.gm.do("post", text="One")
    deliver()
    assert not group.gm.get(f"webhooks/{webhook}/").json()["active"]
    group.gm.api.patch(f"{group.api}webhooks/{webhook}/", {"active": True})
    deliver()
    assert posted(receiver) == ["One"] * 3


def test_a_message_that_is_rejected_does_not_block_the_next(group, receiver):
    add(group, receiver.url)
    receiver.answers = [(400, {}, b"")]
    for text in ("One", "Two"):
        group.gm.do("post", text=text)
    deliver()
    assert (posted(receiver), len(Webhook.objects.get().failures)) == (["One", "Two"], 1)


@pytest.mark.parametrize(
    ("headers", "body"), [({"Retry-After": "90"}, b""), ({}, b'{"retry_after": 90.0}')]
)
def test_a_429_is_waited_out(group, receiver, headers, body):
    add(group, receiver.url, format="discord")
    receiver.answers = [(429, headers, body)]
    start = timezone.now()
    group.gm.do("post", text="One")
    deliver()
    webhook = Webhook.objects.get()
    assert (len(receiver.requests), webhook.failures) == (1, [])
    assert (webhook.next_try_at - start).total_seconds() >= 90


def test_discord_gets_no_mentions_and_nothing_too_long(group, receiver):
    add(group, receiver.url, format="discord")
    group.gm.do("post", text="@everyone <@1> " + "🎲" * 3000)
    deliver()
    texts = [body["content"] for body in receiver.bodies]
    assert [body["allowed_mentions"] for body in receiver.bodies] == [{"parse": []}] * len(texts)
    assert ("@everyone" in texts[0], "".join(texts).count("🎲")) == (False, 3000)
    assert max(len(each.encode("utf-16-le")) for each in texts) <= 4000


def test_the_test_button_follows_no_redirect(group, receiver):
    url = f"{group.api}webhooks/{add(group, receiver.url).json()['id']}/test/"
    receiver.answers = [(307, {"Location": receiver.url}, b"")]
    assert "redirect" in group.gm.api.post(url).json()["error"]
    assert group.gm.api.post(url).json() == {"ok": True, "error": ""}
    assert [body["event"] for body in receiver.bodies] == ["test", "test"]


def test_the_connection_goes_to_the_address_that_was_vetted(group, receiver, monkeypatch):
    monkeypatch.setattr(guard, "resolve", lambda host: ["127.0.0.1"])
    add(group, receiver.url.replace("127.0.0.1", "hooks.invalid"))
    group.gm.do("post", text="One")
    deliver()
    assert receiver.requests[0][0]["Host"].startswith("hooks.invalid:")


@pytest.fixture
def resolves_to(monkeypatch):
    """Names resolve as the test says, and nothing can connect."""
    addresses = []
    monkeypatch.setattr(guard, "resolve", lambda host: addresses)
    monkeypatch.setattr(sending, "_post", lambda *args: pytest.fail("It tried to connect."))
    return addresses


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.0.0.5",
        "192.168.1.2",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fd00::1",
        "fe80::1",
        "::ffff:10.0.0.5",
        "64:ff9b::a00:5",
        "2002:a00:5::",
    ],
)
def test_private_addresses_are_refused_when_saved_and_again_when_sent(group, resolves_to, address):
    resolves_to.append("93.184.216.34")
    assert add(group, "https://hooks.invalid/").status_code == 201
    resolves_to.append(address)
    assert "private network" in add(group, "https://hooks.invalid/").json()["fields"]["url"][0]
    group.gm.do("post", text="One")
    deliver()
    assert "private network" in Webhook.objects.get().failures[0]["error"]


@pytest.mark.parametrize(
    "url",
    ["", "hooks.invalid", "file:///a", "http://", "http://a:99999", "http://[", "http://xn--"],
)
def test_an_unusable_address_is_refused(group, resolves_to, url):
    assert list(add(group, url).json()["fields"]) == ["url"]


def test_webhooks_are_the_gms(group, receiver):
    webhook = add(group, receiver.url).json()["id"]
    responses = [
        group.owner.get("webhooks/"),
        group.owner.get(f"webhooks/{webhook}/"),
        group.owner.page("webhooks/"),
    ]
    assert [each.status_code for each in responses] == [403] * 3
    assert receiver.url not in str(group.owner.log())


def test_a_running_server_delivers_by_itself(own_server, receiver):
    own_server.environment["BELLPULL_WEBHOOKS_ALLOW_PRIVATE"] = "1"
    own_server.command("adduser", "host")
    api = own_server.start().api("host")
    campaign = new_campaign(api)
    api.post(f"{campaign}webhooks/", json={"url": receiver.url})
    api.post(f"{campaign}actions/post/", json={"text": "One"})
    for _ in range(300):
        if receiver.requests:
            break
        time.sleep(0.1)
    assert posted(receiver) == ["One"]


def test_setting_the_clock_back_delays_nothing(group, receiver, monkeypatch):
    add(group, receiver.url)
    group.gm.do("post", text="One")
    deliver()
    earlier = timezone.now() - timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    group.gm.do("post", text="Two")
    deliver()
    assert posted(receiver) == ["One", "Two"]


def test_the_page_refuses_an_address_that_it_has_already(group, receiver):
    form = {"url": receiver.url, "format": "json"}
    assert group.gm.pages.post(f"{group.url}webhooks/", form).status_code == 302
    form["url"] = receiver.url.replace("http", "HTTP")
    assert "would get each entry twice" in group.gm.pages.post(f"{group.url}webhooks/", form).text
    assert len(group.gm.get("webhooks/").json()["results"]) == 1
