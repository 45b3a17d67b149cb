"""A zip imports whole and works, or is refused with its cause and leaves nothing."""

import codecs
import json
import os
from copy import deepcopy
from zipfile import ZIP_BZIP2

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from bellpull.archive import importing
from campaigns.models import Campaign, Entry, Record
from characters.models import Character, Portrait
from tests.bellpull.archive.files import import_zip, saved, unzipped, zipped
from tests.characters.test_portraits import picture, upload
from tests.people import Group, api_client

EXAMPLES = int(os.environ.get("EXAMPLES", 30))
ODD_VALUES = st.sampled_from(
    [None, True, -1, 0, 7, 10**30, 1.5, "", "x", "a/b", "\x00", "é" * 300, [], [[]], {},
     {"a": 1}, "0001-01-01T00:00:00Z", "2020-01-01T00:00:00", "character", "entry"]
)  # fmt: skip


@pytest.fixture
def heroes(db):
    group = Group("neko")
    group.gm.do("start-scene", name="The roof")
    hero = group.gm.character("hero", "Mina")
    upload(group.gm, hero, picture(size=(8, 8)))
    group.gm.patch(hero, attributes={"yes": 3}, owner=group.owner.id)
    group.gm.do("request-roll", characters=[hero], action="roll", params={"expression": "d6"})
    group.gm.do("edit-post", entry=group.gm.do("post", text="Hello")["seq"], text="Goodbye")
    group.gm.do("start-session")
    group.gm.do("end-session")
    group.gm.do("roll", expression="2d6")
    group.files = unzipped(saved(group.gm.get("export/")))
    return group


def counts():
    return [model.objects.count() for model in (Campaign, Character, Record, Entry, Portrait)]


def refusal(group, content, status=400):
    before, response = counts(), import_zip(group.gm, content)
    assert (response.status_code, counts()) == (status, before), response.json()
    return response.json()["detail"]


def changed(files, path, value):
    files = holder = deepcopy(files)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return files


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["campaign.json", "version"], 2, "campaign.json: This server reads version 1"),
        (["campaign.json", "game"], "chess", "no game named “chess”"),
        (["campaign.json", "entries"], 99, "should hold 99"),
        (["characters.jsonl", 0, "data", "name"], "", "characters.jsonl, line 1: name: This can't"),
        (["characters.jsonl", 0, "data", "portrait"], "a/b", "portrait is missing"),
        (["characters.jsonl", 0, "schema_version"], 9, "A newer Bellpull"),
        (["records.jsonl", 0, "data", "minute_seconds"], 0, "line 1: minute_seconds"),
        (["records.jsonl", 0, "data", "since"], "2020-01-01T00:00:00", "needs its zone"),
        (["records.jsonl", 0, "deleted_at"], "2020-01-01T00:00:00Z", "exactly one clock"),
        (["records.jsonl", 0, "stored_as"], "member", "doesn't belong"),
        (["log.jsonl", 2, "seq"], 2, "log.jsonl, line 3: Entry 3 should come next"),
        (["log.jsonl", -1, "text"], "\x00", "null character"),
        (["log.jsonl", -1, "rolls", 0, "dice", 0, "value"], 7, "rolls"),
        (["log.jsonl", -1, "result", "total"], "7", "result.total"),
        (["log.jsonl", -2, "changes", 0, "id"], "abcdefghijkl", "changes.0"),
        (["log.jsonl"], b'\n{"seq": \n', "log.jsonl, line 2: This is not JSON"),
    ],
)
def test_a_fault_is_named_by_its_line_and_leaves_nothing(heroes, monkeypatch, path, value, cause):
    monkeypatch.setattr(importing, "BATCH_BYTES", 0)  # so that there is something to clean up
    assert cause in refusal(heroes, zipped(changed(heroes.files, path, value)))


def test_what_is_not_a_whole_export_is_refused(heroes):
    files, whole = heroes.files, zipped(heroes.files)
    [portrait] = (name for name in files if name.startswith("portraits/"))
    for content, cause in (
        (b"", "not a zip"),
        (whole[:-30], "not a zip"),
        (whole[:80] + bytes(20) + whole[100:], "damaged"),
        (zipped({"notes.txt": b"Hello"}), "not a campaign's export"),
        (zipped({k: v for k, v in files.items() if k != "log.jsonl"}), "log.jsonl: This file is"),
        (zipped(files, ZIP_BZIP2), "usual compression"),
        (zipped(files | {portrait: b"<svg/>"}), "not a picture"),
        (zipped(files | {"characters.jsonl": files["characters.jsonl"] * 2}), "the same id"),
    ):
        assert cause in refusal(heroes, content)


@pytest.mark.parametrize(
    "limit",
    [
        "unpacking.LARGEST_UNPACKED",
        "unpacking.LARGEST_PIECE",
        "unpacking.LONGEST_LINE",
        "unpacking.MOST_VALUES",
        "importing.MOST_ROWS",
        "importing.MOST_STANDING",
    ],
)
def test_sizes_are_capped(heroes, monkeypatch, limit):
    monkeypatch.setattr(f"bellpull.archive.{limit}", 500 if "LARGEST" in limit else 0)
    assert refusal(heroes, zipped(heroes.files), 413)


def test_records_that_no_page_could_draw_are_refused(heroes):
    [request] = (each for each in heroes.files["records.jsonl"] if each["stored_as"] == "request")
    request["data"]["action"] = "no-such-action"
    assert "contradict" in refusal(heroes, zipped(heroes.files))


def test_a_zip_that_was_unpacked_edited_on_windows_and_zipped_again_imports(heroes):
    lines = "".join(f"{json.dumps(each)}\r\n\r\n" for each in heroes.files["log.jsonl"])
    files = heroes.files | {"log.jsonl": codecs.BOM_UTF8 + lines.encode()}
    files = {f"Roof/{name}": data for name, data in files.items()}
    response = import_zip(heroes.gm, zipped(files | {"__MACOSX/Roof/._campaign.json": b"\x00"}))
    assert response.json()["seq"] == len(heroes.files["log.jsonl"])


def test_a_zip_cannot_speak_for_an_account_here(heroes):
    forged = {"by": heroes.outsider.id, "readers": {heroes.outsider.id: "a"}, "imported": False}
    heroes.files["log.jsonl"][-1] |= forged
    heroes.files["characters.jsonl"][0]["data"]["owner"] = heroes.outsider.id
    new = Campaign.objects.get(id=import_zip(heroes.gm, zipped(heroes.files)).json()["id"])
    entry = new.entries.get(seq=new.seq)
    assert (entry.by, entry.imported, new.characters.get().owner) == (None, True, None)
    assert heroes.outsider.id not in entry.readers


def test_a_result_that_its_template_cannot_draw_is_shown_as_text(heroes):
    files = changed(heroes.files, ["log.jsonl", -2, "result", "session"], "no/such")
    new = import_zip(heroes.gm, zipped(files)).json()
    page = heroes.gm.pages.get(f"/campaigns/{new['id']}/log/{new['seq'] - 1}/")
    assert ("Session 1 ends." in page.text, "Read the recap" in page.text) == (True, False)


def test_nobody_sees_a_campaign_until_it_is_whole(heroes, monkeypatch):
    listed = []

    def look(*unused):
        listed.extend(
            heroes.gm.api.get(f"/api/v1/campaigns/{each}").json()["results"]
            for each in ("", "deleted/")
        )

    monkeypatch.setattr(importing, "trial_render", look)
    assert import_zip(heroes.gm, zipped(heroes.files)).status_code == 201
    assert list(map(len, listed)) == [1, 0]


def test_a_token_for_one_campaign_cannot_import_another(heroes):
    heroes.gm.api = api_client(heroes.gm.account, campaign_id=heroes.id)
    assert "held to one" in refusal(heroes, zipped(heroes.files), 403)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def test_no_value_anywhere_breaks_the_import_or_a_later_page(heroes):
    paths = [path for path in places(heroes.files) if len(path) > 1]
    api, pages = heroes.gm.api, heroes.gm.pages

    @settings(max_examples=EXAMPLES)
    @given(st.sampled_from(paths), ODD_VALUES)
    def check(path, value):
        with transaction.atomic():
            before = counts()
            response = import_zip(heroes.gm, zipped(changed(heroes.files, path, value)))
            if response.status_code == 201:
                base = f"/campaigns/{response.json()['id']}/"
                for route in ("log/", "pending/", "story/", "export/", "characters/export/"):
                    assert api.get(f"/api/v1{base}{route}").status_code == 200
                for seq in range(response.json()["seq"], 4, -1):
                    assert api.post(f"/api/v1{base}actions/undo/", {"entry": seq}).status_code < 500
                for route in ("?at=end", "cast/", "dashboard/"):
                    assert pages.get(base + route).status_code == 200
            else:
                assert (response.status_code, counts()) == (400, before)
            transaction.set_rollback(True)

    check()


def test_no_damage_to_the_zip_breaks_the_import(heroes):
    whole = zipped(heroes.files)

    @settings(max_examples=EXAMPLES)
    @given(st.integers(1, 400), st.binary(min_size=1, max_size=4))
    def check(from_the_end, noise):
        content = bytearray(whole)
        content[-from_the_end : len(whole) - from_the_end + len(noise)] = noise
        assert import_zip(heroes.gm, bytes(content)).status_code in (201, 400, 413)

    check()
