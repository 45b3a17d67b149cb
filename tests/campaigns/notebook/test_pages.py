"""The notebook's own pages."""

import html
import json
import re

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.cache import Cache
from campaigns.notebook.writing import add_pages
from campaigns.play.access import Seat
from rules.custom.changing.starters import STARTERS
from rules.games import GAMES
from tests.campaigns.notebook.writers import Writer
from tests.campaigns.pictures.files import added
from tests.people import Group


def buttons(page):
    found = re.findall(r'class="roll-button" hx-\w+="[^"]*/act[^/]*/(.*?)/" hx-vals="(.*?)"', page)
    return [(name, json.loads(json.loads(html.unescape(v))["form-given"])) for name, v in found]


def test_buttons_roll_and_those_in_a_secret_roll_in_secret(group, gm, ada):
    teas = gm.api.post(f"{group.api}tables/", {"name": "Teas", "rows": ["a", "b"]}).json()["id"]
    gm.api.post(f"{group.api}tables/", {"name": "Poisons", "rows": ["a", "b"], "hidden": True})
    text = "[[2d6]] [[table: teas]] [[table: Poisons]] [[check: Luck vs 4]] [[check: Tea]] `[[d4]]`"
    page = gm.write("Rules", f"{text}\n:::secret owner\n[[d8]]")
    assert buttons(ada.page(f"notebook/{page}/").text) == [
        ("roll", {"expression": "2d6"}),
        ("roll-table", {"table": teas}),
        ("maid/check", {"attribute": "luck", "target": 4}),
        ("roll", {"expression": "d8", "audience": "gm"}),
    ]
    assert buttons(group.spectator.page(f"notebook/{page}/").text) == []


def test_a_pages_words_stay_words_and_its_headings_go_under_its_title(gm):
    page = gm.write("<i>A</i>", '# One\n### Two\n# Three\n<button hx-post="/x">', folder="<i>B")
    for route in ("", "preview/", "versions/", "edit/"):
        drawn = gm.page(f"notebook/{page}/{route}").text
        assert "<i>" not in drawn
        assert '<button hx-post="/x' not in drawn
    headings = re.findall(r"<(h\d)>(One|Two|Three)", gm.page(f"notebook/{page}/").text)
    assert headings == [("h2", "One"), ("h3", "Two"), ("h2", "Three")]


def test_folders_count_and_list_only_what_the_reader_knows_of(gm, ada):
    gm.write("Hall", folder="House 100%")
    gm.write("Wine", folder="House 100%/Cellars")
    gm.write("Bones", folder="House 100%/Crypt", hidden=True)
    assert ("3 pages" in gm.page("notebook/").text, "2 pages" in ada.page("notebook/").text) == (
        True,
        True,
    )
    inside = ada.page("notebook/", folder="House 100%").text
    assert [word in inside for word in ("Hall", "Cellars", "Wine", "Crypt")] == [1, 1, 0, 0]
    assert ada.page("notebook/", folder="House 100%/Crypt").status_code == 404


def test_a_newcomer_lands_on_the_front_page_and_is_led_to_a_character(group, gm, ada):
    gm.api.patch(group.api, {"description": "A *damp* house.", "picture": added(gm.person)})
    gm.write("House rules", "Tea at four.\n:::secret\nPoisoned.", pinned=True)
    gm.character(name="Wren", offered=True)
    code = gm.api.post(f"{group.api}invites/", {}).json()["code"]
    landed = group.outsider.pages.post(f"/join/{code}/", follow=True).text
    for words in ("<em>damp</em>", "Tea at four.", "Who will you be?", "Wren"):
        assert words in landed
    assert "Poisoned" not in landed
    picture = re.search(r'class="frontispiece" src="(.*?)"', landed)[1]
    assert group.outsider.pages.get(picture).status_code == 200
    ada.character()
    assert "Who will you be?" not in ada.page("notebook/").text


def test_a_gms_new_page_starts_hidden_and_a_players_does_not(gm, ada):
    ticked = ['name="hidden" checked' in who.page("notebook/new/").text for who in (gm, ada)]
    assert ticked == [True, False]


def test_a_refused_edit_keeps_what_was_typed(gm):
    page = gm.write("Hall")
    typed = {"title": "Hall", "text": "Long work.\r\n:::secret nobody", "was": '{"version": 1}'}
    refused = gm.submit(f"notebook/{page}/edit/", typed)
    assert refused.status_code == 422
    assert "Long work." in refused.text
    assert "No member is named" in refused.text


def test_the_longest_page_can_be_edited_in_any_script(gm):
    page = gm.write("Saga")
    typed = {"title": "Saga", "text": "物語の頁\n" * 40_000, "was": '{"version": 1}'}
    assert gm.submit(f"notebook/{page}/edit/", typed).status_code == 200
    assert gm.page(f"notebook/{page}/").text.count("物語の頁") == 40_000


def test_an_open_editor_does_not_uncover_what_was_made_secret_meanwhile(gm, ada):
    page = gm.write("Hall", "One.\n\nThe butler.\n\nTwo.", shared=True)
    gm.edit(page, text="One.\n\n:::secret\nThe butler.\n:::\n\nTwo.")
    merged = ada.edit(page, text="One.\n\nThe butler.\n\nTwo.\n\nThree.", base_version=1)
    assert merged["text"] == "One.\n\nTwo.\n\nThree."


def test_the_details_form_saves_only_what_was_changed_in_it(gm, ada):
    page = gm.write("Hall", hidden=True, shown_to=[ada.id], aliases=["Lobby"])
    form = gm.page(f"notebook/{page}/details/").text
    was = html.unescape(re.search(r'name="was" value="(.*?)"', form)[1])
    gm.edit(page, aliases=["Foyer"])
    gm.submit(f"notebook/{page}/details/", {"was": was, "folder": "House", "aliases": "Lobby"})
    saved = gm[page]
    fields = [saved[name] for name in ("folder", "aliases", "hidden", "shown_to")]
    assert fields == ["House", ["Foyer"], False, []]


def test_a_map_shows_who_is_in_each_scene_that_the_reader_knows_of(gm, ada, bo):
    odile, spy = ada.character(), gm.character("npc", "Spy", hidden=True)
    attic = gm.do("start-scene", name="Attic", private=True, characters=[odile, spy])["scene"]
    for each in (odile, spy):
        gm.patch(each, scene=attic)
    page = gm.write("House", picture=added(gm.person))
    gm.submit(f"notebook/{page}/pins/new/", {"leads_to": attic, "across": "25", "down": "100"})
    [pin] = gm[page]["pins"]
    assert pin == {"x": 0.25, "y": 1, "page": None, "scene": attic}
    drawn = [who.page(f"notebook/{page}/").text for who in (gm, ada, bo)]
    found = [[word for word in ("Attic", "Odile", "Spy") if word in each] for each in drawn]
    assert found == [["Attic", "Odile", "Spy"], ["Attic", "Odile"], []]
    gm.submit(f"notebook/{page}/pins/remove/", **pin)
    assert gm[page]["pins"] == []


def test_words_from_a_whisper_go_into_a_page_as_a_secret(gm, ada, bo):
    page = bo.write("Journal", "Monday.", shared=True)
    words = "The key is under the third stair from the top."
    route = f"notebook/clip/{gm.do('post', text=words, to=[ada.id])['seq']}/"
    assert bo.submit(route, {"selected": words}).status_code == 404
    form = ada.submit(route, {"selected": words}).text
    assert re.search(r'name="secret"[^>]* checked', form)
    ada.submit(route, {"to_page": page, "words": words, "secret": "on"})
    assert (words in ada[page]["text"], bo[page]["text"]) == (True, "Monday.")


def test_more_pages_take_no_more_queries(group, gm, ada):
    def queries():
        Cache.clear_all()
        with CaptureQueriesContext(connection) as made:
            for route in ("", "notebook/", f"notebook/{hall}/"):
                assert ada.page(route).status_code == 200
        return len(made)

    hall = gm.write("Hall", " ".join(f"[[Room {n}]]" for n in range(30)), pinned=True)
    gm.do("post", text="From the hall to room 3.")
    ada.page()
    few = queries()
    rooms = [{"title": f"Room {n}", "text": "[[Hall]]", "pinned": True} for n in range(30)]
    add_pages(Seat.of(group.campaign.memberships.get(account=gm.id)), rooms)
    assert queries() == few


@pytest.mark.parametrize(
    ("game", "written", "chosen"),
    [
        ("maid", "Skill vs 4", ["skill"]),
        ("d20", "Larceny vs 14", ["larceny"]),
        ("neko", "Yes!", ["yes"]),
        ("custom", "Share a meal", ["share_a_meal"]),
        ("custom", "Chance it + Ballast", ["chance_it", "ballast"]),
    ],
)
def test_a_check_button_opens_its_form_filled_in(db, game, written, chosen):
    group = Group(game)
    if game == "custom":
        group.gm.api.put(f"{group.api}ruleset/", STARTERS["barge"])
    kind = next(key for key, model in GAMES[game].kinds.items() if model.for_players)
    group.gm.character(kind, "Ann", owner=group.owner.id)
    page = Writer(group.gm).write("Rules", f"[[check: {written}]]")
    shown = BeautifulSoup(group.owner.page(f"notebook/{page}/").text, "html.parser")
    button = shown.select_one(".prose button")
    opened = group.owner.pages.get(
        button["hx-get"], json.loads(button.get("hx-vals", "{}")) or None
    )
    form = BeautifulSoup(opened.text, "html.parser")
    assert set(chosen) <= {each["value"] for each in form.select("[checked][value], [selected]")}
