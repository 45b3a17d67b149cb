import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Entry
from rules.games import GAMES
from tests.drawn import headings
from tests.people import Group

HEADINGS = {
    "": "The table",
    "cast/": "The cast",
    "members/": "Members",
    "odds/": "Odds",
    "log/1/": "Entry 1",
    "dashboard/": "Dashboard",
    "settings/": "Settings",
    "pages/mansion/": "Thistledown",
    "pages/battle/": "Battle",
    "pages/party/": "The party",
    "pages/builder/": "Your game",
}
GMS_ROUTES = ["dashboard/", "settings/"]
FIELD = re.compile(r'<(?:input|select|textarea)\b[^>]* name="(?!form-)([^"]+)"')


def edit(person, character, path, was, value, **more):
    data = {"path": json.dumps(path), "was": json.dumps(was), "value": value, **more}
    return person.submit(f"records/character/{character}/field/", data)


@pytest.mark.parametrize("game", GAMES)
def test_every_page_opens_for_those_who_may_see_it(db, client, game):
    group, rules = Group(game), GAMES[game]
    own = {f"pages/{page.slug}/": page.gm_only for page in rules.pages}
    routes = {route: route in GMS_ROUTES for route in HEADINGS if not route.startswith("pages/")}
    pages = [(group.url + route, HEADINGS[route], gms) for route, gms in (routes | own).items()]
    pages.append((f"{group.url}rules/", rules.name, False))
    for kind in rules.kinds:
        sheet = group.gm.character(kind, name=f"Our {kind}", owner=group.owner.id)
        pages.append((f"/characters/{sheet}/", f"Our {kind}", False))
    for url, heading, gms in pages:
        answers = [group[who].pages.get(url) for who in ("gm", "owner", "spectator", "outsider")]
        statuses = [answer.status_code for answer in answers]
        assert statuses == ([200, 403, 403, 404] if gms else [200, 200, 200, 404]), url
        for answer in answers:
            assert (headings(answer) == [heading]) == (answer.status_code == 200), url
        assert client.get(url).url == f"/sign-in/?next={url}"


@pytest.mark.parametrize("game", GAMES)
def test_every_action_has_a_form_that_survives_being_sent_empty(db, game):
    group = Group(game)
    group.gm.character(next(iter(GAMES[game].kinds)))
    for name in GAMES[game].all_actions:
        route = f"act/{name}/"
        form, preview = group.gm.page(route), group.gm.submit(route, {"form-preview": "1"})
        assert (form.status_code, preview.status_code) == (200, 200), name
        assert [bool(title) for title in headings(form, "h2")] == [True], name
        assert f'hx-post="{group.url}{route}"' in form.text, name
        assert 'id="odds"' in preview.text, name
        assert FIELD.findall(preview.text) == FIELD.findall(form.text), name
        before = Entry.objects.count()
        sent = group.gm.submit(route)
        if sent.status_code == 422:
            assert re.search(r'class="fault"[^>]*>\s*[^<\s]', sent.text), name
            assert Entry.objects.count() == before, name
        else:
            assert sent.status_code in (200, 204), name
            if name == "change-house-rules":  # Empty is as the book has them.
                assert Entry.objects.count() == before
                continue
            assert Entry.objects.latest("seq").action == name


def test_pages_hold_no_inline_script_or_style(group, odile):
    for response in (
        group.gm.page(),
        group.gm.page("dashboard/"),
        group.gm.pages.get(f"/characters/{odile}/"),
    ):
        assert "default-src 'self'" in response["Content-Security-Policy"]
        assert "unsafe" not in response["Content-Security-Policy"]
        assert not re.search(r"<style|\sstyle=|\son\w+=|<script(?![^>]*src=)", response.text)


def test_users_text_stays_text(group):
    nasty = "<img src=x onerror=a()>{{7|add:7}}"
    sheet = group.owner.character(name=nasty, description=nasty, weapon=nasty)
    text = f"{nasty} **bold** [a](javascript:a()) ![b](https://example.org/b.png)"
    group.owner.do("post", character=sheet, text=text, note=nasty)
    for page in (group.other.page().text, group.other.pages.get(f"/characters/{sheet}/").text):
        assert "&lt;img src=x onerror=a()&gt;{{7|add:7}}" in page
        assert "<strong>bold</strong>" in page
        assert not re.search(r'<img src=(x|"https)|href="javascript', page)


def test_a_field_is_saved_in_place(group, odile):
    saved = edit(group.owner, odile, ["attributes", "skill"], 3, " ４ ")
    assert json.loads(saved["HX-Trigger"]) == {"saved": {"was": "4"}}
    edit(group.owner, odile, ["notes"], "", "One\r\nTwo")
    edit(group.owner, odile, ["age"], None, "")
    sheet = group.owner.read(odile).json()
    assert (sheet["attributes"]["skill"], sheet["notes"], sheet["age"]) == (4, "One\nTwo", None)


@pytest.mark.parametrize(
    ("who", "value", "says"),
    [
        ("owner", "lots", "whole number"),
        ("owner", "", "whole number"),
        ("other", "1", "can&#x27;t edit"),
    ],
)
def test_a_refused_field_gets_its_cause(group, odile, who, value, says):
    response = edit(group[who], odile, ["stress"], 0, value)
    assert (response.status_code, says in response.text) == (422, True)


def test_two_edits_to_one_field_show_both_values_and_ask(group, odile):
    edit(group.gm, odile, ["weapon"], "", "A mop")
    assert edit(group.owner, odile, ["roots"], "", "A circus").status_code == 200
    clash = edit(group.owner, odile, ["weapon"], "", "A broom")
    assert (clash.status_code, "A mop" in clash.text, "Keep mine" in clash.text) == (
        422,
        True,
        True,
    )
    edit(group.owner, odile, ["weapon"], "", "A broom", overwrite='"A mop"')
    assert group.gm.read(odile).json()["weapon"] == "A broom"


def test_a_field_that_may_not_be_read_cannot_be_guessed_at(group, odile):
    group.gm.patch(odile, gm_notes="A spy")
    right, wrong = (edit(group.owner, odile, ["gm_notes"], was, "x") for was in ("A spy", "A cook"))
    assert (right.status_code, right.text) == (422, wrong.text)
    assert "A spy" not in right.text


def test_a_list_of_names_and_numbers_is_edited_in_a_dialog(db):
    group = Group("neko")
    hero = group.gm.character("hero", skills={"Old": 1})
    route = f"records/character/{hero}/edit/"
    assert 'value="Old"' in group.gm.page(route, path='["skills"]').text
    data = {"path": '["skills"]', "was": '{"Old": 1}', "skills.rows": "2"}
    data |= {
        "skills.0.key": "New",
        "skills.0.value": "2",
        "skills.1.key": "New",
        "skills.1.value": "1",
    }
    assert "there twice" in group.gm.submit(route, data).text
    assert group.gm.submit(route, data | {"skills.1.key": "Newer"}).status_code == 204
    assert group.gm.read(hero).json()["skills"] == {"New": 2, "Newer": 1}


def test_a_refused_form_keeps_what_was_typed(group, odile):
    data = {"attribute": "skill", "target": "-3", "note": "With feeling"}
    response = group.owner.submit("act/maid/check/", data, character=odile)
    assert response.status_code == 422
    for kept in ('value="-3"', ">With feeling</textarea>", "0 or more"):
        assert kept in response.text


@pytest.mark.parametrize(
    ("text", "action"), [("/r 2d6", "roll"), ("/really", "post"), ("/rd6 or 2?", None)]
)
def test_the_box_at_the_table_posts_or_rolls(group, text, action):
    before = group.gm.log()
    response = group.owner.submit("say/", {"text": text, "audience": "everyone"})
    assert response.status_code == (204 if action else 422)
    assert [entry["action"] for entry in group.gm.log()[len(before) :]] == (
        [action] if action else []
    )


def test_home_says_what_waits_and_what_is_unread(group, odile):
    group.owner.submit("read/", {"seq": 999})
    group.gm.do("roll", expression="d6", audience="gm")
    group.gm.do("request-roll", characters=[odile], action="roll", params={"expression": "d6"})
    home = group.owner.pages.get("/").text
    assert ("1 unread" in home, "Waiting on you" in home) == (True, True)
    assert "Waiting on you" not in group.other.pages.get("/").text


@pytest.mark.parametrize("route", ["", "dashboard/", "cast/"])
def test_query_counts_do_not_grow_with_the_cast_or_the_log(group, odile, route):
    def queries():
        group.gm.page(route)
        with CaptureQueriesContext(connection) as captured:
            group.gm.page(route)
        return len(captured)

    few = queries()
    for _ in range(8):
        group.other.do("maid/check", character=group.other.character(), attribute="luck")
    assert queries() == few
