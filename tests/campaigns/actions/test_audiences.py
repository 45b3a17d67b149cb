"""Forms say who will see an entry, and what is hidden stays out of the pages and the API."""

import json
import re
from datetime import timedelta

from django.utils.timezone import now

from tests.people import Group


def offered(form):
    select = re.search(r'<select[^>]*name="audience".*?</select>', form.text, re.DOTALL)[0]
    return [
        f"*{label}" if selected else label
        for selected, label in re.findall(r"<option[^>]*?( selected)?>(.*?)<", select)
    ]


def notice(form):
    found = re.search(r'<p class="notice" role="status">(.*?)</p>', form.text, re.DOTALL)
    return " ".join(re.sub("<.*?>", "", found[1]).split()) if found else ""


def preview(person, action, **given):
    return person.page(f"act/{action}/", **{"form-given": json.dumps(given)})


def test_an_ordinary_roll_may_be_for_anyone(group, odile):
    form = preview(group.owner, "maid/check", character=odile, attribute="skill")
    assert offered(form) == ["*Everyone", "Only you and the GM", "Only the GM (blind)"]
    assert notice(form) == ""


def test_a_roll_that_answers_a_blind_request_says_so_and_offers_nothing_else(group, odile):
    params = {"attribute": "skill", "target": 8, "audience": "blind"}
    group.gm.do("request-roll", characters=[odile], action="maid/check", params=params)
    form = preview(group.owner, "maid/check", character=odile, attribute="skill")
    adjust = preview(group.owner, "maid/check", **group.owner.pending()[0]["answers"][0]["params"])
    assert offered(form) == offered(adjust) == ["*Only the GM (blind)"]
    assert notice(form) == (
        "This answers the GM&#x27;s request: Roll Skill, to beat 8. "
        "Who sees it: Only the GM (blind)."
    )


def test_a_form_warns_that_a_hidden_character_makes_its_entry_secret(group, odile):
    vexa = group.gm.character(name="Vexa", hidden=True)
    form = preview(group.gm, "maid/favor", characters=[odile, vexa], reason="service")
    assert notice(form) == "Vexa is hidden. Who sees it: Only the GM."
    assert offered(form) == ["*Only the GM"]
    assert notice(preview(group.gm, "maid/favor", characters=[odile], reason="service")) == ""


def test_a_form_claims_no_secrecy_that_the_engine_wont_keep(db):
    group = Group("d20")
    maren, wolf = group.owner.character("adventurer"), group.gm.character("npc", "Wolf")
    lurker = group.gm.character("npc", "Lurker", hidden=True)
    sides = [{"name": "Us", "characters": [maren]}, {"name": "Them", "characters": [wolf, lurker]}]
    assert "Only" not in notice(preview(group.gm, "d20/start-battle", sides=sides))
    assert group.gm.do("d20/start-battle", sides=sides)["audience"] == "everyone"


def test_a_table_can_be_hidden_from_its_first_moment(group):
    before = group.owner.log()
    pasted = {"name": "Plots", "text": "Poison\nFire"}
    assert group.gm.submit("tables/new/", pasted | {"hidden": "on"}).status_code == 200
    table = group.gm.api.post(f"{group.api}tables/import/", pasted | {"hidden": True}).json()
    assert (table["hidden"], group.owner.log()) == (True, before)
    assert "Plots" not in group.owner.page("tables/").text
    assert offered(preview(group.gm, "roll-table", table=table["id"])) == [
        "Everyone",
        "*Only the GM",
    ]


def test_a_hidden_scene_is_nowhere_on_a_players_pages(group):
    vault = group.gm.do("start-scene", name="The vault", audience="gm")["result"]["scene"]
    assert "vault" not in group.owner.page().text + group.owner.get("scenes/").text
    for refused in (group.owner.get("log/", scene=vault), group.owner.page(scene=vault)):
        assert refused.status_code == 404
    assert group.gm.submit("act-at-once/open-scene/", scene=vault).status_code == 204
    assert "<h1><bdi>The vault" in group.owner.page().text


def test_the_composer_says_that_a_hidden_scene_is_the_gms_alone(group):
    assert offered(group.gm.page())[:3] == ["Everyone", "Only the GM", "Only you, owner and the GM"]
    vault = group.gm.do("start-scene", name="The vault", hidden=True)["result"]["scene"]
    assert offered(group.gm.page(scene=vault)) == ["Only the GM"]


def test_a_whisper_that_would_not_arrive_is_refused(group):
    vault = group.gm.do("start-scene", name="The vault", hidden=True)["result"]["scene"]
    vexa = group.gm.character(name="Vexa", hidden=True)
    for name, hidden in (("The vault", {"scene": vault}), ("Vexa", {"character": vexa})):
        refused = group.gm.act("post", text="Psst", to=[group.owner.id], **hidden).json()
        assert refused["detail"] == f"{name} is hidden from owner, who would not get this whisper."


def test_reveal_asks_first_and_its_undo_leaves_nothing_to_find(group):
    secret = group.gm.do("post", text="The butler did it", audience="gm")["seq"]
    assert "Show this entry to everyone?" in group.gm.page(f"log/{secret}/options/").text
    group.gm.do("undo", entry=group.gm.do("reveal", entry=secret)["seq"])
    assert group.owner.log(q="butler") == []
    assert "butler" not in group.owner.page().text


def test_a_glimpse_is_in_her_log_history_and_stream_but_in_no_scene(group, odile):
    cellar = group.gm.do("start-scene", name="The cellar")["result"]["scene"]
    vexa = group.gm.character(name="Vexa", hidden=True)
    seq = group.gm.do("maid/favor", characters=[odile, vexa], amount="3")["seq"]
    glimpse = group.owner.get(f"log/{seq}/").json()
    assert glimpse == group.owner.log()[-1] == group.owner.log(character=odile)[-1]
    assert "Favor 4 → 7" in group.owner.pages.get(f"/characters/{odile}/").text
    assert f"id: {seq}\n" in group.owner.get("stream/", after=seq - 1).text
    assert glimpse not in group.owner.log(scene=cellar) + group.owner.log(q="Vexa")
    assert group.other.get(f"log/{seq}/").status_code == 404


def test_an_explosion_that_ends_by_the_clock_is_in_her_history(group, odile, monkeypatch):
    group.gm.do("maid/stress", character=odile, amount=21)
    monkeypatch.setattr("django.utils.timezone.now", lambda: now() + timedelta(minutes=30))
    line = "Odile, as time passed: Status Exploding → Active, Stress 21 → 0"
    assert group.owner.pages.get(f"/characters/{odile}/").text.count(line) == 1
    group.owner.do("post", character=odile, text="Better now.")
    assert group.owner.pages.get(f"/characters/{odile}/").text.count(line) == 1


def test_everyone_means_the_players_own_characters(group, odile):
    group.gm.character(name="Watcher", owner=group.spectator.id)
    group.gm.character(name="Late", owner=group.other.id, status="dead")
    assert "Who rolls: Odile<" in group.gm.page("ask/maid/check/").text
