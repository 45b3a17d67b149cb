import pytest

from characters.models import Butler, Maid


def test_only_kind_and_name_are_needed(group):
    sheet = group.owner.read(group.owner.character()).json()
    expected = {"campaign": group.id, "game": "maid", "kind": "maid", "owner": group.owner.id}
    expected |= {"version": 1, "hidden": False, "status": "active", "stress": 0}
    assert sheet.items() >= expected.items()
    assert (Maid.objects.get().id, Butler.objects.count()) == (sheet["id"], 0)


def test_patch_merges_and_logs_the_old_and_new_value(group, odile):
    sheet = group.owner.patch(odile, uniform={"apron": "dirty"}).json()
    assert (sheet["uniform"]["apron"], sheet["uniform"]["skirt"]) == ("dirty", "worn")
    assert (sheet["uniform_penalty"], sheet["version"]) == (-1, 2)
    change = {
        "kind": "character",
        "id": odile,
        "field": "uniform.apron",
        "path": ["uniform", "apron"],
        "from": "worn",
        "to": "dirty",
    }
    assert group.other.log()[-1]["changes"] == [change]


def test_a_sheet_sent_back_unchanged_leaves_no_entry(group, odile):
    before = group.gm.log()
    assert group.owner.patch(odile, **group.owner.read(odile).json()).status_code == 200
    assert group.gm.log() == before


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "a\x00b"}, "name"),
        ({"name": None}, "name"),
        ({"age": 17}, "age"),
        ({"stress": -1}, "stress"),
        ({"stress": True}, "stress"),
        ({"stress": 10**30}, "stress"),
        ({"attributes": {"skill": "lots"}}, "attributes.skill"),
        ({"attributes": {"charm": 1}}, "attributes.charm"),
        ({"uniform": {"apron": "none"}}, "uniform.apron"),
        ({"uniform_penalty": -4}, "uniform_penalty"),
        ({"kind": "butler"}, "kind"),
        ({"version": "last"}, "version"),
        ({"game": "neko"}, "game"),
        ({"wings": 2}, "wings"),
    ],
)
def test_bad_input_names_its_field_and_changes_nothing(group, odile, values, field):
    before = group.owner.read(odile).json()
    response = group.owner.patch(odile, weapon="A mop", **values)
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])
    assert group.owner.read(odile).json() == before


@pytest.mark.parametrize(
    ("who", "read", "write"),
    [
        ("gm", 200, 200),
        ("owner", 200, 200),
        ("other", 200, 403),
        ("spectator", 200, 403),
        ("outsider", 404, 404),
    ],
)
def test_who_may_read_and_write(group, odile, who, read, write):
    assert group[who].read(odile).status_code == read
    assert group[who].patch(odile, stress=1).status_code == write
    deleted = group[who].api.delete(f"/api/v1/characters/{odile}/")
    assert deleted.status_code == (204 if write == 200 else write)
    assert group.gm.read(odile).status_code == (404 if write == 200 else 200)


@pytest.mark.parametrize(
    "values", [{"hidden": True}, {"owner": None}, {"gm_notes": "x"}, {"offered": True}]
)
def test_some_fields_are_the_gms(group, odile, values):
    assert group.owner.patch(odile, **values).status_code == 403
    made = group.owner.api.post(f"{group.api}characters/", {"kind": "maid", "name": "A", **values})
    assert made.status_code == 403
    assert group.gm.patch(odile, **values).status_code == 200


def test_the_gm_can_give_a_character_only_to_a_member(group):
    assert group.other.patch(group.gm.character(owner=group.other.id), stress=1).status_code == 200
    body = {"kind": "maid", "name": "A", "owner": group.outsider.id}
    assert group.gm.api.post(f"{group.api}characters/", body).status_code == 400


def test_locked_numbers_change_only_by_the_gm(group, odile):
    group.set(lock_numbers=True)
    assert group.owner.patch(odile, attributes={"skill": 9}).status_code == 403
    assert group.owner.patch(odile, weapon="A mop").status_code == 200
    assert group.gm.patch(odile, attributes={"skill": 9}).status_code == 200


def test_etags(group, odile):
    url, api = f"/api/v1/characters/{odile}/", group.owner.api
    tag = api.get(url)["ETag"]
    assert api.get(url, headers={"If-None-Match": tag}).status_code == 304
    assert group.gm.api.get(url, headers={"If-None-Match": tag}).status_code == 200

    assert api.patch(url, {"stress": 1}, headers={"If-Match": tag}).status_code == 200
    for stale in (tag, "nonsense"):
        assert api.patch(url, {"stress": 2}, headers={"If-Match": stale}).status_code == 412
    assert api.get(url, headers={"If-None-Match": tag}).json()["stress"] == 1


def test_notes_are_left_out_for_those_who_may_not_read_them(group, odile):
    group.gm.patch(odile, private_notes="PRIVATE", gm_notes="GM-ONLY", weapon="A mop")
    for who, expected in (
        ("gm", [True, True]),
        ("owner", [True, False]),
        ("other", [False, False]),
    ):
        person = group[who]
        texts = [
            person.read(odile).text,
            str(person.log()),
            person.pages.get(f"/characters/{odile}/").text,
        ]
        for text in texts:
            assert ["PRIVATE" in text, "GM-ONLY" in text] == expected


def test_an_npcs_numbers_show_only_once_revealed(group):
    npc = group.gm.character("npc", "Cook", description="Floury", spirit=7777)
    seen = group.owner.read(npc).json()
    assert (seen["description"], "spirit" in seen) == ("Floury", False)
    assert "7777" not in str(group.owner.log()) + group.owner.page("cast/").text
    group.gm.patch(npc, revealed=True)
    assert group.owner.read(npc).json()["spirit"] == 7777


def test_a_hidden_character_is_not_there_at_all(group):
    spy = group.gm.character("npc", "Zuleika", hidden=True)
    group.gm.do("maid/check", character=spy, attribute="luck")
    group.gm.patch(spy, stress=2)
    assert group.owner.read(spy).status_code == 404
    assert group.owner.act("roll", expression="d6", character=spy).status_code == 404
    assert group.owner.get("characters/").json()["results"] == []
    assert "Zuleika" not in str(group.owner.log()) + group.owner.page().text
