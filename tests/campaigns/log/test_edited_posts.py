"""A post keeps every earlier text, in room that grows in step with them."""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns.live.feed import read_batch
from campaigns.log import batches, reading
from campaigns.log.reading import latest
from campaigns.models import Entry
from campaigns.play.access import Seat
from rules.common import edit_and_reveal
from rules.people import ANY_MEMBER

migration = import_module("campaigns.migrations.0003_edits_hold_only_their_own_text")


def edited(person, texts):
    """The post's seq, and each edit's."""
    seq = person.do("post", text=texts[0])["seq"]
    return seq, [person.do("edit-post", entry=seq, text=text)["seq"] for text in texts[1:]]


def drafts(count, words="Tea is served. "):
    return [f"Draft {n:03}: {words * 40}" for n in range(count)]


def all_it_said(person, seq):
    post = person.get(f"log/{seq}/").json()
    return [*(earlier["text"] for earlier in post["history"]), post["text"]]


@pytest.mark.parametrize("words", ["Tea is served. ", "お茶が入りました。"])
def test_the_last_edit_takes_no_more_room_than_the_first(group, words):
    texts = drafts(21, words)
    seq, edits = edited(group.owner, texts)
    sizes = [len(json.dumps(Entry.objects.get(seq=each).changes)) for each in edits]
    assert max(sizes) < sizes[0] + 20
    assert all_it_said(group.other, seq) == texts
    listed = next(entry for entry in group.other.log() if entry["seq"] == seq)
    assert [earlier["text"] for earlier in listed["history"]] == texts[:-1]
    assert f"data: {json.dumps(listed)}\n" in group.other.get("stream/", after=0).text


def undo_and_redo_each(group, seq, edits, texts):
    undone = []
    for left, edit in reversed(list(enumerate(edits, 1))):
        undone.append(group.gm.do("undo", entry=edit)["seq"])
        assert all_it_said(group.gm, seq) == texts[:left]
    for left, undo in enumerate(reversed(undone), 2):
        group.gm.do("undo", entry=undo)
        assert all_it_said(group.gm, seq) == texts[:left]


def test_undo_and_redo_of_any_edit_keep_every_earlier_text(group):
    texts = drafts(5, "お茶")
    undo_and_redo_each(group, *edited(group.owner, texts), texts)


def test_edits_that_each_hold_the_whole_history_are_shortened(group):
    texts = drafts(5, "お茶")
    seq, edits = edited(group.owner, texts)
    rows = Entry.objects.filter(seq__in=edits).order_by("seq")
    as_now = [row.as_record() for row in rows]
    history = Entry.objects.get(seq=seq).history
    for earlier, row in enumerate(rows):
        for change in row.changes:
            del change["skipped"]
            if change["path"] == ["history"]:
                change |= {"from": history[:earlier], "to": history[: earlier + 1]}
        row.save()
    assert "Draft 000" in str(rows.last().changes)

    migration.skip_earlier_edits(apps, SimpleNamespace(connection=connection))
    assert "Draft 000" not in str(rows.last().changes)
    assert [row.as_record() for row in rows.all()] == as_now
    undo_and_redo_each(group, seq, edits, texts)


def test_a_page_gets_earlier_texts_only_when_asked_and_a_few_at_a_time(group):
    seq, _edits = edited(group.owner, drafts(13))
    for page in (
        group.other.page(),
        group.other.page("stream/", after=0),
        group.gm.page("dashboard/"),
    ):
        assert "Draft 000" not in page.text
    assert "What it said before" in group.other.page().text
    assert "Draft 000" not in str(latest(Seat(group.campaign, ANY_MEMBER)).entries[-13].history)
    assert len(group.other.page(f"log/{seq}/").context["entry"].history) == 1
    [post] = (entry for entry in read_batch(group.id, 0, history=False).entries if entry.seq == seq)
    assert [earlier.text for earlier in post.history] == [""]
    first, second = (group.other.page(f"log/{seq}/history/", page=n).text for n in (1, 2))
    assert (first.count("Draft"), "Draft 011" in first, "?page=2" in first) == (10, True, True)
    assert (second.count("Draft"), "Draft 000" in second, "?page=" in second) == (2, True, False)


def test_a_secrets_earlier_texts_are_secret(group):
    seq = group.owner.do("post", text="Psst", audience="gm")["seq"]
    group.owner.do("edit-post", entry=seq, text="Hush")
    assert "Psst" in group.gm.page(f"log/{seq}/history/").text
    assert group.other.page(f"log/{seq}/history/").status_code == 404


def test_a_log_of_much_edited_posts_comes_in_short_pages_with_nothing_missing(group, monkeypatch):
    posts = [edited(group.owner, drafts(4))[0] for _post in range(3)]
    whole = group.other.log()
    monkeypatch.setattr(reading, "HEAVIEST_WITH_HISTORY", 2000)
    pages, url = [], f"{group.api}log/"
    while url:
        page = group.other.api.get(url).json()
        pages, url = [*pages, page["results"]], page["next"]
    assert [entry for page in pages for entry in page] == whole
    rows = Entry.objects.filter(seq__in=posts)
    assert len(pages) > len(posts)
    assert len(batches.read_run(rows, 50, history=True, heaviest=2000).entries) == 1
    assert len(batches.read_run(rows, 50, history=False, heaviest=2000).entries) == 3


@pytest.mark.parametrize(("limit", "value"), [("MOST_EDITS", 2), ("LONGEST_HISTORY", 1500)])
def test_a_post_at_its_limit_of_edits_can_still_be_deleted(group, monkeypatch, limit, value):
    monkeypatch.setattr(edit_and_reveal, limit, value)
    seq, _edits = edited(group.owner, drafts(3))
    refused = group.owner.act("edit-post", entry=seq, text="Once more")
    assert (refused.status_code, f"{value:,}" in refused.json()["detail"]) == (409, True)
    group.owner.do("delete-post", entry=seq)
    assert all_it_said(group.owner, seq) == [*drafts(3), ""]
