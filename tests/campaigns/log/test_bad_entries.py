"""One bad entry shows as plain text, the rest go on, and the host's log says why."""

import io
from zipfile import ZipFile

import pytest

from campaigns.models import Entry, Webhook
from campaigns.sharing.markup import BBCODE, Markup
from campaigns.text import markdown
from campaigns.webhooks import delivery
from tests.campaigns.webhooks.test_webhooks import add, deliver
from tests.posts import PAST_THE_LIMITS


def fail(*args, **kwargs):
    raise RuntimeError("A slip of ours")


@pytest.fixture
def bad(group):
    """The entry between two good ones."""
    texts = ("Before", "Spoilt <b>", "After")
    seqs = [group.owner.do("post", text=text)["seq"] for text in texts]
    return Entry.objects.filter(seq=seqs[1])


def everything_read_by(person):
    return {
        "table": person.page().text,
        "page's stream": person.page("stream/", after=0).text,
        "log": person.get("log/").text,
        "stream": person.get("stream/", after=0).text,
        "story": person.get("story/").getvalue().decode(),
    }


@pytest.mark.parametrize(
    "damage",
    [{"rolls": [{"dice": "none"}]}, {"speaker": {"id": 1}}, {"changes": 7}, {"result": []}],
    ids=str,
)
def test_an_entry_that_cannot_be_read(group, bad, caplog, damage):
    bad.update(**damage)
    seq = bad.get().seq
    for where, text in everything_read_by(group.other).items():
        assert all(word in text for word in ("Before", "Spoilt", "After")), where
    assert "Spoilt" in group.other.get("copy/", entry=seq).json()["text"]
    exported = ZipFile(io.BytesIO(group.gm.get("export/").getvalue())).read("log.jsonl")
    assert (b"Spoilt" in exported, b"After" in exported) == (True, True)
    assert f"Entry {seq} of campaign {group.id} can't be read" in caplog.text


@pytest.mark.parametrize("damage", [{"audience": "gm", "rolls": 7}, {"audience": "?"}], ids=str)
def test_a_damaged_secret_stays_secret(group, bad, damage, caplog):
    bad.update(**damage)
    for where, text in everything_read_by(group.other).items():
        assert ("Spoilt" in text, "After" in text) == (False, True), where
    assert "Spoilt" in group.gm.page().text
    assert "can't be read" in caplog.text


def test_an_entry_that_cannot_be_drawn(group, bad, caplog, monkeypatch):
    html = markdown.as_html
    spoils = lambda tokens: "Spoilt" in str(tokens)  # noqa: E731
    monkeypatch.setattr(
        markdown, "as_html", lambda tokens, how: (fail if spoils(tokens) else html)(tokens, how)
    )
    markdown._render.cache_clear()
    read = everything_read_by(group.other)
    for where in ("table", "page's stream", "story"):
        assert all(text in read[where] for text in ("Spoilt &lt;b&gt;", "<p>After</p>")), where
    assert f"Options for entry {bad.get().seq}" in read["table"]
    assert caplog.text.count("RuntimeError: A slip of ours") == 2  # The log draws it once.


def test_a_post_that_cannot_be_converted_is_copied_as_typed(caplog, monkeypatch):
    monkeypatch.setattr(Markup, "_write", fail)
    assert (BBCODE.post("**Hi**"), "A slip of ours" in caplog.text) == ("**Hi**", True)


def test_discord_gets_deep_emphasis_and_a_damaged_entry(group, receiver, caplog):
    add(group, receiver.url, format="discord")
    texts = (PAST_THE_LIMITS["deep emphasis"], "Spoilt", "After")
    seqs = [group.owner.do("post", text=text)["seq"] for text in texts]
    Entry.objects.filter(seq=seqs[1]).update(rolls=7)
    deliver()
    *deep, spoilt, after = (body["content"] for body in receiver.bodies)
    assert ("HELP" in "".join(deep), "Spoilt" in spoilt, "After" in after) == (True, True, True)
    assert "can't be read" in caplog.text


def test_a_message_that_cannot_be_written_is_a_failure_and_the_next_goes(
    group, receiver, caplog, monkeypatch
):
    add(group, receiver.url)
    seq = group.owner.do("post", text="Spoilt")["seq"]
    group.owner.do("post", text="After")
    write = delivery.message
    monkeypatch.setattr(
        delivery, "message", lambda hook, entry: (fail if entry.seq == seq else write)(hook, entry)
    )
    deliver()
    assert [body["entry"]["text"] for body in receiver.bodies] == ["After"]
    assert [failure["entry"] for failure in Webhook.objects.get().failures] == [seq]
    assert "could not be written" in group.gm.page("webhooks/").text
    assert "A slip of ours" in caplog.text
