import pytest

SECRET = "Dusty shelves.\n:::secret\nThe butler.\n:::"


@pytest.mark.parametrize(
    ("field", "send"),
    [
        ("description", lambda g, odile: g.gm.act("start-scene", name="A", description=SECRET)),
        ("description", lambda g, odile: g.gm.patch(odile, description=SECRET)),
        ("note", lambda g, odile: g.gm.act("roll", expression="d6", note=":::secret Hm")),
    ],
)
def test_a_secret_block_is_refused_where_it_would_be_shown(group, odile, field, send):
    before = group.other.log()
    response = send(group, odile)
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])
    assert group.other.log() == before


def test_notes_that_are_private_anyway_take_one(group, odile):
    assert group.gm.patch(odile, gm_notes=SECRET).status_code == 200


def test_an_edit_rewrites_the_opening_and_is_noted_in_its_own_scene(group):
    garden = group.gm.do("start-scene", name="Garden", description="Roses.")["scene"]
    group.gm.do("start-scene", name="Kitchen")
    group.gm.api.patch(f"{group.api}scenes/{garden}/", {"description": "||Weeds.||"})
    edit = group.other.log()[-1]
    assert (edit["scene"], edit["text"]) == (garden, "Garden: Description changed.")
    assert "Roses" not in group.other.page(scene=garden).text
    group.gm.do("undo", entry=edit["seq"])
    assert "Roses" in group.other.page(scene=garden).text


def test_a_check_in_the_open_leaves_a_private_scenes_request_waiting(group, odile):
    garden = group.gm.do("start-scene", name="Garden")["scene"]
    cellar = group.gm.do("start-scene", name="Cellar", private=True, characters=[odile])["scene"]
    asked = {"action": "maid/check", "params": {"attribute": "will", "target": 77}}
    group.gm.do("request-roll", characters=[odile], scene=cellar, **asked)
    post = group.owner.do("post", character=odile, scene=garden, text="[[check: Will]]")
    assert post["result"]["checks"][0]["result"]["target"] is None
    assert len(group.owner.get("pending/").json()["results"]) == 1


def test_the_gm_chooses_where_to_narrate(group):
    garden = group.gm.do("start-scene", name="Garden")["scene"]
    group.gm.do("start-scene", name="Kitchen")
    assert f'<option value="{garden}"' in group.gm.page("act/post/").text
    group.gm.pages.post(f"{group.url}act/post/", {"text": "It rains.", "scene": garden})
    assert group.gm.log()[-1]["scene"] == garden


def test_an_empty_log_says_whether_a_filter_emptied_it(group, odile):
    assert "Nothing matches yet." in group.owner.page(q="zeppelin").text
    cellar = group.gm.do("start-scene", name="Cellar", private=True)["scene"]
    group.gm.api.patch(f"{group.api}scenes/{cellar}/", {"characters": [odile]})
    assert "Nothing matches yet." not in group.owner.page(scene=cellar).text
