"""Whatever can be stored exports and imports again. Values come from each model's own fields."""

import json
import os
from contextlib import suppress
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from bellpull.archive import format, unpacking
from bellpull.archive.checking import checked_record
from bellpull.archive.renaming import renamed
from bellpull.archive.unpacking import read_json
from campaigns.forms.shapes import shape_of
from campaigns.members.joining import join
from campaigns.models import Entry, Membership
from campaigns.play.access import Seat
from campaigns.play.perform import perform
from characters.models import Character
from characters.transfer import cast_export, cast_import
from characters.transfer.cells import read_cell, rearmed, write_cell
from characters.transfer.columns import columns_in
from rules.campaign import CampaignState, Member
from rules.clock import Clock
from rules.common import editing
from rules.errors import Problem
from rules.fields import Mark
from rules.games import GAMES
from rules.library.entries import LibraryEntry
from rules.log import LogEntry
from rules.paths import reach
from rules.people import Role
from rules.sheets import Sheet
from rules.validation import parse
from tests.bellpull.archive.awkward import TEXTS, TIMES, awkward
from tests.bellpull.archive.files import import_zip, saved, unzipped, zipped
from tests.bellpull.archive.test_round_trip import comparable, move
from tests.characters.test_transfer import export, import_csv
from tests.people import Group
from tests.rules.table import Table

SEEDS = range(int(os.environ.get("SEEDS", 1)))
TRIES = 1000
JAPANESE = "猫" * 19_990
NEEDED = {"table": {"rows": ["Tea"]}}  # What a model needs, though no one field of it says so.


def with_library(game, models):
    """Each kind of entry, in place of their base."""
    return [*(each for each in models if each is not LibraryEntry), *game.library_kinds.values()]


def settable(model):
    fields = shape_of(model).children
    return {name: shape for name, shape in fields.items() if Mark.BY_PLAY not in shape.traits}


def until_accepted(attempt, what):
    for _ in range(TRIES):
        with suppress(Problem):
            return attempt()
    raise AssertionError(
        f"No value was accepted for {what}. Teach tests/bellpull/archive/awkward.py one."
    )


def samples(model, random, times):
    """Valid records, in which each field in turn is awkward, whoever it is that sets it."""
    fields = {name: shape for name, shape in shape_of(model).children.items() if name != "id"}

    def one(name):
        given = (each for each, shape in fields.items() if shape.required or each == name)
        values = {each: awkward(fields[each], random, lambda kind: []) for each in given}
        return parse(model, parse(model, NEEDED.get(model.stored_as, {}) | values).stored())

    return [until_accepted(lambda n=name: one(n), (model, name)) for name in [*fields] * times]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_field_of_every_record_passes_an_imports_checks(game, seed):
    random = Random(seed)
    # The clock holds nothing that anyone types, and the other two are not stored as records.
    for model in with_library(game, [*game.sheets, *game.all_records.values()]):
        for record in () if model in (Clock, Member, LogEntry) else samples(model, random, 3):
            line = format.Stored(
                id="mnopqrstuvwx",
                stored_as=model.stored_as,
                schema_version=model.schema_version,
                version=1,
                created_at=timezone.now(),
                deleted_at=None,
                data=record.stored(),
            ).model_dump_json()
            stored = format.Stored.model_validate(renamed(read_json(line.encode()), {}))
            assert checked_record(game, stored).stored() == record.stored()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_field_of_every_sheet_reads_back_from_its_cell(game, seed):
    play = Table(game).play()
    for model in game.sheets:
        for sheet in samples(model, Random(seed), 10):
            stored = sheet.stored()
            for path, shape in columns_in(play, model):
                value = reach(stored, path)
                cell = rearmed(write_cell(value))
                assert (read_cell(shape, cell, exact=True) if cell else shape.default) == value


def fill_by_hand(group, random):
    """Makes one of each kind of record, and then edits every field of it."""

    def seat():
        members = Membership.objects.select_related("campaign", "account")
        return Seat.of(members.get(campaign=group.id, account=group.gm.id))

    def ids(kind):
        play = seat().play
        return [each.id for each in play.all({**play.game.all_records, "character": Sheet}[kind])]

    def make(model):
        fields = settable(model)
        values = {k: awkward(shape, random, ids) for k, shape in fields.items() if shape.required}
        values |= {"kind": model.kind_key()} if issubclass(model, Sheet | LibraryEntry) else {}
        params = {"kind": model.stored_as, "values": NEEDED.get(model.stored_as, {}) | values}
        return perform(seat(), editing.create, params).result["id"]

    def edit(model, record, name):
        values = {name: awkward(settable(model)[name], random, ids)}
        perform(seat(), editing.edit, {"kind": model.stored_as, "id": record, "values": values})

    game = seat().game
    routed = [m for m in game.all_records.values() if m.route and not m.read_only]
    for model in (
        *game.sheets,
        *with_library(game, routed),
        game.all_records[CampaignState.stored_as],
    ):
        if model is not Member:
            made = ids(model.stored_as) if model.single else []
            [record] = made or [until_accepted(lambda m=model: make(m), model)]
            for name in settable(model):
                until_accepted(lambda a=(model, record, name): edit(*a), (model, name))


def cast_of(group):
    cast = group.gm.get("characters/", limit=200).json()["results"]
    return [export(group.gm, each["id"]) for each in cast]


def in_any_order(cast):
    """Less romance, which a new player decides afresh."""
    return sorted(({**each, "romance": None} for each in cast), key=lambda each: each["kind"])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_typed_comes_back_in_a_zip_a_file_and_a_spreadsheet(db, game, seed):
    group, by_json, by_csv = Group(game), Group(game, "2"), Group(game, "3")
    fill_by_hand(group, Random(seed))
    cast = cast_of(group)
    for sheet in cast:
        response = by_json.gm.api.post(f"{by_json.api}characters/", sheet)
        assert response.status_code == 201, response.json()
    assert in_any_order(cast_of(by_json)) == in_any_order(cast)

    response = import_csv(by_csv, saved(group.gm.get("characters/export/")))
    assert response.status_code == 201, response.json()
    assert in_any_order(cast_of(by_csv)) == in_any_order(cast)

    old = group.id
    move(group)
    assert comparable(group.id) == comparable(old)


def test_a_session_may_have_ended_at_any_time(group):
    for time in TIMES:
        session = group.gm.do("start-session")["result"]["session"]
        ended = group.gm.api.patch(f"{group.api}sessions/{session}/", {"ended_at": time})
        assert ended.status_code == 200
    move(group)
    sessions = group.gm.get("sessions/").json()["results"]
    assert [each["ended_at"] for each in sessions] == TIMES
    for each in sessions:
        assert group.gm.page(f"sessions/{each['id']}/").status_code == 200


def test_every_awkward_text_comes_back_from_a_spreadsheet(group):
    for text in TEXTS:
        group.gm.character(name=f"{text}a"[:100], notes=text, weapon=text, powers=[text, text])
    other = Group(suffix="2")
    assert import_csv(other, saved(group.gm.get("characters/export/"))).status_code == 201
    assert sorted(cast_of(other), key=str) == sorted(cast_of(group), key=str)


def test_a_typed_list_may_begin_with_a_brace(group):
    [odile] = import_csv(group, "name,powers,items\nOdile,{Fire}; Ice,{Mop}").json()["characters"]
    assert (odile["powers"], odile["items"][0]["name"]) == (["{Fire}", "Ice"], "{Mop}")


def test_a_name_that_was_stored_with_nothing_to_see_gets_a_stand_in(db):
    group = Group("d20")
    hero = group.gm.character("adventurer", "A")
    row = Character.objects.get()
    row.name, row.data["items"], row.data["skills"] = "\u200b", [{"name": "\u200b"}], {"\u200b": 2}
    row.save()
    [by_csv] = import_csv(group, saved(group.gm.get("characters/export/"))).json()["characters"]
    by_json = group.gm.api.post(f"{group.api}characters/", export(group.gm, hero)).json()
    for sheet in (by_csv, by_json):
        assert (sheet["name"], sheet["items"][0]["name"]) == ("Unnamed", "Unnamed")
        assert [level for name, level in sheet["skills"].items() if "Unnamed" in name] == [2]
    assert "\u200b" in move(group)


def test_a_sheet_larger_than_any_request_comes_back(db):
    group = Group("d20")
    hero = group.gm.character("adventurer", "A", notes=JAPANESE, gm_notes=JAPANESE)
    group.gm.patch(hero, abilities=[{"name": f"{n}", "text": JAPANESE} for n in range(17)])
    file = saved(group.gm.pages.get(f"/characters/{hero}/export/"))
    assert len(file) > 2**20
    assert import_csv(group, saved(group.gm.get("characters/export/"))).status_code == 201
    group.gm.submit("cast/import-character/", {"file": SimpleUploadedFile("a.json", file)})
    group.gm.api.post(f"{group.api}characters/", file, content_type="application/json")
    assert cast_of(group) == [json.loads(file)] * 4


def test_a_cast_too_long_or_wide_to_be_typed_comes_back(db, monkeypatch):
    group, other = Group("neko"), Group("neko", "2")
    for number in range(3):
        group.gm.character("hero", f"{number}", skills={f"{number} {n}": 1 for n in range(20)})
    monkeypatch.setattr(cast_import, "MOST_ROWS", 2)
    for module in (cast_import, cast_export):
        monkeypatch.setattr(module, "MOST_COLUMNS", 50)
    file = saved(group.gm.get("characters/export/"))
    for _ in range(2):
        form, headers = {"file": SimpleUploadedFile("a.csv", file)}, {"Idempotency-Key": "k"}
        other.gm.api.post(f"{other.api}characters/import/", form, "multipart", headers=headers)
    assert cast_of(other) == cast_of(group)

    monkeypatch.setattr(cast_import, "MOST_RECORDS", 5)
    assert "no room" in import_csv(other, file).json()["detail"]
    assert len(cast_of(other)) == 3


def test_a_post_with_a_long_history_comes_back_even_as_the_first_release_wrote_it(group):
    seq = group.gm.do("post", text="One")["seq"]
    history = [
        {"text": f"{JAPANESE}{n}", "until": "2025-01-01T00:00:00Z", "changed_by": "gm"}
        for n in range(199)
    ]
    Entry.objects.filter(seq=seq).update(history=history)
    edit = group.gm.do("edit-post", entry=seq, text="Two")["seq"]
    files = unzipped(saved(group.gm.get("export/")))
    post, edited = files["log.jsonl"][-2:]
    [change] = (each for each in edited["changes"] if each["path"] == ["history"])
    change |= {"from": history, "to": post["history"]}  # That release kept it whole, twice.
    del change["skipped"]
    lines = [json.dumps(each, ensure_ascii=False).encode() for each in files["log.jsonl"]]
    assert len(lines[-1]) * len(history) / 2 < unpacking.LARGEST_UNPACKED

    response = import_zip(group.gm, zipped(files | {"log.jsonl": b"\n".join(lines)}))
    assert response.status_code == 201, response.json()
    log = Entry.objects.filter(campaign=response.json()["id"])
    assert len(str(log.get(seq=edit).changes)) < 2000
    undo = f"/api/v1/campaigns/{response.json()['id']}/actions/undo/"
    assert group.gm.api.post(undo, {"entry": edit}).status_code == 201
    assert (log.get(seq=seq).text, log.get(seq=seq).history) == ("One", history)


def test_hidden_scenes_glimpses_and_undone_reveals_come_back_secret(group, odile):
    cellar = group.gm.api.post(f"{group.api}scenes/", {"name": "Cellar", "hidden": True}).json()
    group.gm.do("post", text="Rats", scene=cellar["id"])
    edit = {"kind": "character", "id": odile, "values": {"stress": 3}, "audience": "gm"}
    assert Entry.objects.get(seq=group.gm.do("edit", **edit)["seq"]).glimpses
    reveals = [
        group.gm.do("reveal", entry=group.gm.do("post", text="Psst", to=[each.id])["seq"])["seq"]
        for each in (group.owner, group.other)
    ]
    group.gm.do("undo", entry=reveals[0])
    group.gm.api.delete(f"{group.api}members/{group.other.id}/")
    old = group.id
    move(group)
    assert comparable(group.id) == comparable(old)

    group.gm.do("undo", entry=reveals[1])
    for person in (group.owner, group.other):
        join(person.account, group.id, Role.PLAYER)
        seen = str(person.log())
        assert [word for word in ("Cellar", "Rats", "Psst") if word in seen] == []
    assert "Cellar" in str(group.gm.log())
