"""What an importer sees while a campaign arrives, and afterwards."""

import re

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from bellpull.archive import importing
from campaigns.cache import Cache
from campaigns.members.joining import join
from campaigns.models import ImportProgress
from campaigns.regions import drawing
from rules.people import Role
from tests.bellpull.archive.files import import_zip, saved
from tests.bellpull.archive.test_round_trip import move

PROGRESS = "/campaigns/import/progress/"


def test_any_server_can_follow_a_long_log(group, monkeypatch):
    export, seen = saved(group.gm.get("export/")), []
    check_entry = importing.check_entry

    def look_and_check(*arguments):
        cache.clear()  # Another server shares only the database.
        seen.append(group.gm.pages.get(PROGRESS).json())
        assert group.gm.api.get(f"/api/v1{PROGRESS}").json() == seen[-1]
        assert group.other.pages.get(PROGRESS).json() == {}
        check_entry(*arguments)

    monkeypatch.setattr(importing, "BATCH_BYTES", 0)
    monkeypatch.setattr(importing, "check_entry", look_and_check)
    group.gm.pages.post("/campaigns/import/", {"file": SimpleUploadedFile("a.zip", export)})
    assert seen == [{}, *({"done": done, "total": 4} for done in (1, 2, 3))]
    assert group.gm.pages.get(PROGRESS).json() == {}


def test_an_import_whose_server_died_stops_showing(group, monkeypatch):
    def die(*unused):
        raise SystemExit

    monkeypatch.setattr(importing, "trial_render", die)
    monkeypatch.setattr(importing, "erase", lambda campaign: None)
    with pytest.raises(SystemExit):
        import_zip(group.gm, saved(group.gm.get("export/")))
    assert group.gm.pages.get(PROGRESS).json() == {"done": 4, "total": 4}
    ImportProgress.objects.update(updated_at=timezone.now() - importing.STALLED_AFTER)
    assert group.gm.pages.get(PROGRESS).json() == {}


@pytest.mark.parametrize("way", ["by the GM", "claimed"])
def test_who_played_whom_is_kept_for_the_gm_until_each_is_handed_out(group, odile, way):
    group.other.character(name="Wren")
    group.gm.character("npc", "Cook")
    move(group)
    cast = move(group)  # Even if it moves on before anyone has joined.
    odile = cast["Odile"]["id"]
    played = {name: each["former_player"] for name, each in cast.items()}
    assert played == {"Odile": "owner", "Wren": "other", "Cook": ""}

    join(group.owner.account, group.id, Role.PLAYER)
    said = "<bdi>owner</bdi> played <bdi>Odile</bdi>."
    for page in (f"{group.url}cast/", f"/characters/{odile}/"):
        assert [said in each.pages.get(page).text for each in (group.gm, group.owner)] == [1, 0]
    assert "former_player" not in group.owner.read(odile).json()

    if way == "claimed":
        group.gm.patch(odile, offered=True)
        group.owner.do("claim", character=odile)
    else:
        group.gm.patch(odile, owner=group.owner.id)
    page = group.gm.page("cast/").text
    assert (said in page, "played <bdi>Wren" in page) == (False, True)
    group.gm.do("undo", entry=group.gm.log()[-1]["seq"])
    assert said in group.gm.page("cast/").text


def test_nothing_is_kept_that_was_drawn_before_the_importer_joined(group, odile):
    group.gm.character("npc", "Cook")
    cook = move(group)["Cook"]["id"]

    def digests():
        pages = [group.gm.page(each) for each in ("", "cast/", "dashboard/", "pages/mansion/")]
        pages.append(group.gm.pages.get(f"/characters/{cook}/"))
        return [re.findall(r'data-digest="(\w+)"', page.text) for page in pages]

    assert not [key for key in drawing._drawings._kept if group.id in key[0]]
    first = digests()
    Cache.clear_all()
    assert all(first)
    assert digests() == first
