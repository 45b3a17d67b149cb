import html
import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from rules.games import GAMES
from tests.people import Group


def buttons(person, character, **query):
    """The address of each action that the dialog offers, and what its button fills in."""
    drawn = person.pages.get(f"/characters/{character}/rolls/", query).text
    found = []
    for tag in re.findall(r"<button [^>]+>", drawn):
        attributes = {k: html.unescape(v) for k, v in re.findall(r'([\w-]+)="([^"]*)"', tag)}
        if address := attributes.get("hx-get") or attributes.get("hx-post"):
            url = urlsplit(address)
            sent = {k: v[0] for k, v in parse_qs(url.query).items()}
            sent |= json.loads(attributes.get("hx-vals", "{}"))
            found.append((url.path, json.loads(sent["form-given"])))
    return found


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("asked", "audience"),
    [("everyone", "everyone"), ("gm", "gm"), ("blind", "blind"), ("to:someone", "gm")],
)
def test_every_roll_is_for_the_composers_scene_and_audience(db, game, asked, audience):
    group = Group.with_rolls(game)
    kind = next(key for key, model in GAMES[game].kinds.items() if model.for_players)
    character = group.gm.character(kind, owner=group.owner.id)
    scene = group.gm.do("start-scene", name="Attic")["scene"]
    offered = buttons(group.owner, character, scene=scene, audience=asked)
    assert len(offered) > 3
    assert {(given["scene"], given["audience"]) for _, given in offered} == {(scene, audience)}


def test_a_roll_lands_where_the_dialog_was_opened_for(group, odile):
    attic = group.gm.do("start-scene", name="Attic")["scene"]
    group.gm.do("start-scene", name="Cellar")
    address, given = buttons(group.owner, odile, scene=attic, audience="gm")[0]
    form = group.owner.pages.get(address, {"form-given": json.dumps(given)}).text
    assert re.search(r'value="gm"[^>]* (selected|checked)', form)
    fixed = html.unescape(re.search(r'name="form-given" value="([^"]*)"', form)[1])
    sent = {"form-given": fixed, "attribute": given["attribute"], "audience": "gm"}
    assert group.owner.pages.post(address, sent).status_code == 200
    rolled = group.owner.log()[-1]
    assert (rolled["action"], rolled["scene"], rolled["audience"]) == ("maid/check", attic, "gm")
    assert "maid/check" not in [entry["action"] for entry in group.other.log()]


def test_a_secret_is_named_and_an_unknown_audience_is_refused(group, odile):
    address = f"/characters/{odile}/rolls/"
    assert "Only you and the GM" in group.owner.pages.get(address, {"audience": "gm"}).text
    assert "Who sees it" not in group.owner.pages.get(address, {"audience": "everyone"}).text
    refused = group.owner.pages.get(address, {"audience": "gms"})
    assert refused.status_code == 400
    assert "not an audience" in refused.text


def test_a_roll_that_needs_no_form_is_as_secret(group, odile):
    attic = group.gm.do("start-scene", name="Attic")["scene"]
    group.gm.do("start-scene", name="Cellar")
    offered = buttons(group.owner, odile, scene=attic, audience=f"to:{group.other.id}")
    [(address, given)] = [each for each in offered if "at-once" in each[0]]
    assert group.owner.pages.post(address, {"form-given": json.dumps(given)}).status_code == 204
    found = group.gm.log()[-1]
    assert (found["action"], found["scene"], found["audience"]) == ("maid/find-item", attic, "gm")


def test_a_trauma_kit_is_offered_once(db):
    group = Group("d20")
    kits = [{"name": name, "kind": "trauma-kit"} for name in ("Old kit", "New kit")]
    kind = next(key for key, model in GAMES["d20"].kinds.items() if model.for_players)
    character = group.gm.character(kind, owner=group.owner.id, items=kits)
    assert sum("d20/treat" in address for address, _ in buttons(group.owner, character)) == 1
