"""Writing, linking, versions and the trash, through the API."""

import json

import pytest

from campaigns.models import Entry, Page
from campaigns.notebook.writing import add_pages
from campaigns.play import store
from campaigns.play.access import Seat
from rules.notebook.editing import BadPage
from tests.campaigns.pictures.files import added


def test_a_page_is_written_read_edited_and_deleted(group, ada, bo):
    page = ada.write("Boot room", "Muddy.", folder=" House / Below stairs/", aliases=["Boots"])
    read = bo[page]
    assert (read["folder"], read["author"], read["version"]) == ("House/Below stairs", ada.id, 1)
    assert ada.edit(page, **ada[page] | {"text": "Clean."})["version"] == 2
    assert ada.edit(page, **ada[page])["version"] == 2
    assert ada.change(page, **read).status_code == 412
    assert Page.objects.get(id=page).state.text == "Clean."
    assert ada.api.delete(f"{ada.root}{page}/").status_code == 204
    assert (bo.titles(), bo.open(page).status_code) == ([], 404)


def test_a_shared_page_is_any_players_to_edit_but_not_to_hide(group, gm, ada, bo):
    page = ada.write("Journal")
    assert bo.change(page, text="Mine").status_code == 403
    ada.edit(page, shared=True)
    assert bo.edit(page, append="Day one.")["text"] == "Day one."
    assert group.spectator.api.patch(f"{ada.root}{page}/", {"text": "x"}).status_code == 403
    assert bo.change(page, hidden=True).status_code == 403
    assert bo.api.delete(f"{ada.root}{page}/").status_code == 403
    assert ada.change(page, pinned=True).status_code == 403
    assert gm.edit(page, pinned=True)["pinned"]


@pytest.mark.parametrize(
    ("values", "status", "field"),
    [
        ({"title": " "}, 400, "title"),
        ({"text": "x" * 200_001}, 400, "text"),
        ({"text": "[[a]] " * 2001}, 400, "text"),
        ({"text": ":::secret nobody\nx"}, 400, "text"),
        ({"text": ":::secret all on one line"}, 400, "text"),
        ({"text": "Open :::secret shut"}, 400, "text"),
        ({"text": "![](picture:nothing)"}, 400, "text"),
        ({"picture": "nothing"}, 400, "picture"),
        ({"folder": "a/" * 11}, 400, "folder"),
        ({"shown_to": ["nobody"]}, 404, "shown_to"),
        ({"pins": [{"x": 0, "y": 1, "page": "nothing"}]}, 404, "pins"),
        ({"pins": [{"x": 0, "y": 1}]}, 400, "pins.0"),
        ({"pins": [{"x": 2, "y": 1, "scene": "a"}]}, 400, "pins.0.x"),
        ({"links": []}, 400, "links"),
        ({"colour": "red"}, 400, "colour"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_names_its_field_and_changes_nothing(group, gm, values, status, field):
    page, seq = gm.write("Cellar"), group.campaign.seq
    for response in (gm.send(**{"title": "Attic"} | values), gm.change(page, **values)):
        assert (response.status_code, list(response.json()["fields"])) == (status, [field])
    assert group.campaign.seq == seq


def test_saving_rolls_nothing_and_makes_nothing_unread(group, ada, bo):
    bo.api.post(f"{group.api}read/", {"seq": group.campaign.seq})
    page = ada.write("Rules", "[[2d6]] [[check: Luck]] [[table: Weather]]")
    ada.edit(page, append="[[1d6]]")
    assert bo[page]["text"] == "[[2d6]] [[check: Luck]] [[table: Weather]]\n\n[[1d6]]"
    assert not any(each["rolls"] for each in bo.log())
    assert bo.get("read/").json()["unread"] == 0
    assert "Rules”" not in bo.page().text + bo.page("story/").getvalue().decode()


def test_links_survive_a_rename(gm, ada):
    hall = gm.write("Hall", "To the [[boot ROOM|left]], and [[Nowhere]], not `[[Attic]]`.")
    boots, attic = gm.write("Boot room"), gm.write("Attic", "[[Mud]]")
    assert (ada[hall]["links"], ada[boots]["backlinks"]) == ([boots], [hall])
    gm.edit(boots, title="Scullery", aliases=["Mud"])
    assert (ada[hall]["links"], ada[boots]["backlinks"]) == ([boots], [attic, hall])
    gm.edit(hall, text="Bare.")
    assert ada[boots]["backlinks"] == [attic]


def test_one_folder_holds_one_page_of_a_title(gm):
    gm.write("Notes")
    assert gm.send(title="NOTES").status_code == 409
    other = gm.write("Notes", folder="Old")
    assert gm.change(other, folder="").status_code == 409


def test_a_repeated_request_makes_one_page(gm):
    sent = [gm.api.post(gm.root, {"title": "A"}, HTTP_IDEMPOTENCY_KEY="k") for _ in range(2)]
    assert sent[0].json() == sent[1].json()
    assert gm.titles() == ["A"]


def test_many_pages_are_added_all_or_none(group, gm, monkeypatch):
    seat = Seat.of(group.campaign.memberships.get(account=gm.id))
    with pytest.raises(BadPage) as bad:
        add_pages(seat, [{"title": "A"}, {"title": "a"}])
    assert (bad.value.place, gm.titles()) == (1, [])
    one, two = add_pages(seat, [{"title": "A", "text": "[[B]]"}, {"title": "B"}])
    assert gm[two]["backlinks"] == [one]
    monkeypatch.setattr(store, "MOST_PAGES", 2)
    assert "the limit is 2" in gm.send(title="C").json()["detail"]
    gm.undo_last()
    assert gm.titles() == []


def test_every_version_can_be_read_and_brought_back(gm, ada):
    texts = ["Un café.", "Un thé 🍵.\n\n紅茶です", "", "Fin"]
    page = gm.write("Menu", texts[0])
    for text in texts[1:]:
        gm.edit(page, text=text, title="Carte")
    assert ada.texts(page) == texts
    back = gm.api.post(f"{gm.root}{page}/versions/1/restore/").json()
    assert (back["title"], back["text"], back["version"]) == ("Menu", texts[0], 5)
    assert ada.open(page, "versions/6/").status_code == 404


def test_edits_are_undone_newest_first(gm):
    page = gm.write("Menu", "Tea")
    gm.edit(page, text="Green tea")
    first = gm.log()[-1]["seq"]
    gm.edit(page, title="Carte")
    assert gm.act("undo", entry=first).status_code == 409
    gm.undo_last()
    undoing = gm.do("undo", entry=first)
    assert (gm[page]["text"], gm.titles()) == ("Tea", ["Menu"])
    gm.do("undo", entry=undoing["seq"])
    assert gm.texts(page) == ["Tea", "Green tea", "Green tea", "Green tea", "Tea", "Green tea"]


def test_the_log_holds_only_what_an_edit_changed(gm):
    page = gm.write("Saga", "A long line of lore. " * 2000)
    gm.edit(page, append="More.")
    assert all(len(json.dumps(each.changes)) < 700 for each in Entry.objects.order_by("-seq")[:2])


def test_edits_of_different_paragraphs_merge_and_a_clash_shows_both(ada, bo):
    base = "One.\n\nTwo."
    page = ada.write("Journal", base, shared=True)
    ada.edit(page, text="First.\n\nTwo.", base_version=1)
    assert bo.edit(page, text="One.\n\nSecond.", base_version=1)["text"] == "First.\n\nSecond."
    clash = bo.change(page, text="Premier.\n\nTwo.", base_version=1)
    assert clash.status_code == 412
    assert clash.json()["fields"] == {"text": ["They wrote: First.\n\nYou wrote: Premier."]}


def test_a_deleted_page_comes_back_for_whoever_deleted_it(gm, ada, bo):
    own, taken = ada.write("Diary", "[[Plans]]"), ada.write("Plans")
    ada.api.delete(f"{ada.root}{own}/")
    gm.api.delete(f"{ada.root}{taken}/")
    deleted = [[p["name"] for p in who.open("deleted").json()["results"]] for who in (gm, ada, bo)]
    assert deleted == [["Plans", "Diary"], ["Diary"], []]
    assert ada.api.post(f"{ada.root}{taken}/restore/").status_code == 404
    assert ada.api.post(f"{ada.root}{own}/restore/").json()["links"] == []
    assert gm.api.post(f"{ada.root}{taken}/restore/").json()["backlinks"] == [own]


def test_a_picture_is_for_those_who_read_the_words_that_show_it(gm, ada):
    picture = added(gm.person)
    page = gm.write("Map", f"Open.\n:::secret\n![](picture:{picture})")
    assert ada.get(f"pictures/{picture}/").status_code == 404
    assert ada.send(title="Mine", text=f"![](picture:{picture})").status_code == 400
    gm.do("show-page", page=page, secret=1)
    assert ada.get(f"pictures/{picture}/").status_code == 200


def test_a_page_does_not_come_back_to_a_title_that_is_taken(gm):
    old = gm.write("Hall")
    gm.api.delete(f"{gm.root}{old}/")
    gm.write("Hall")
    assert gm.api.post(f"{gm.root}{old}/restore/").status_code == 409
    assert gm.titles() == ["Hall"]
