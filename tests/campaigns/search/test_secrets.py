"""Each secret here holds the word "arsenic"."""

import pytest

from tests.campaigns.search.asking import excerpts, make, results, titles

CAST = ("gm", "owner", "other", "spectator")
SECRET = "Tea is decanted.\n\n:::secret owner\nWith arsenic.\n:::\n\n:::secret other\nCake.\n:::"


def finders(group, query="arsenic", **more):
    found = [who for who in CAST if results(group[who], query, **more)]
    on_the_page = [who for who in CAST if "<mark>" in group[who].page("search/", q=query).text]
    assert found == on_the_page
    return found


def test_a_hidden_page_is_found_by_those_shown_it(group, gm):
    page = gm.write("Arsenic", hidden=True, shown_to=[group.other.id])
    assert finders(group) == ["gm", "other"]
    gm.edit(page, shown_to=[])
    assert finders(group) == ["gm"]


@pytest.mark.parametrize("kind", ["page", "entry"])
def test_a_secret_counts_only_for_its_readers(group, gm, kind):
    gm.write("Menu", SECRET) if kind == "page" else gm.do("post", text=SECRET)
    assert finders(group) == finders(group, "decanted arsenic") == ["gm", "owner"]
    assert finders(group, "arsenic cake") == ["gm"]
    assert [excerpts(group[who], "decanted")[0].replace(" · ", " ") for who in CAST] == [
        "Tea is decanted. With arsenic. Cake.",
        "Tea is decanted. With arsenic.",
        "Tea is decanted. Cake.",
        "Tea is decanted.",
    ]


def test_a_phrase_does_not_tell_that_a_secret_stands_within_it(group, gm):
    text = "The red\n:::secret\narsenic\n:::\ndoor"
    gm.write("Hall", text)
    gm.do("post", text=text)
    assert excerpts(group.other, '"red door"') == ["The red door"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Tea with ||arsenic||.",
        "Tea with ||a dash\nof *arsenic*||.",
        "Tea with ||[[Arsenic|sugar]]||.",
        "Tea, `a || b`, with ||arsenic||.",
        "Tea || for two.\n\nWith ||arsenic||.",
        "Tea with ||arsenic|| " + "*a* " * 3000,
    ],
    ids=range(6),
)
def test_a_spoiler_is_neither_found_nor_shown(group, gm, text):
    gm.write("Medlar", text)
    gm.do("post", text=f"Medlar. {text}")
    make(gm, "scenes", name="Medlar", description=text)
    assert finders(group) == group.other.log(q="arsenic") == []
    shown = excerpts(group.other, "medlar tea")
    assert len(shown) == 3
    assert all("▒▒▒" in each and "arsenic" not in each for each in shown)


@pytest.mark.parametrize(
    ("values", "readers"),
    [
        ({"private_notes": "Arsenic"}, ["gm", "owner"]),
        ({"gm_notes": "Arsenic"}, ["gm"]),
        ({"description": "Arsenic", "hidden": True}, ["gm", "owner"]),
        ({"kind": "npc", "notes": "Arsenic", "owner": None}, ["gm"]),
        ({"items": [{"name": "Arsenic"}]}, list(CAST)),
    ],
)
def test_a_sheet_is_found_by_what_its_reader_gets(group, values, readers):
    group.gm.character(**{"owner": group.owner.id} | values)
    assert finders(group) == readers
    told = [who for who in CAST if "Arsenic" in str(results(group[who], "odile"))]
    assert told == readers


def test_hidden_scenes_and_tables_and_blind_rolls_are_the_gms(group, gm, ada):
    make(gm, "scenes", name="Arsenic", hidden=True)
    make(gm, "tables", name="Poisons", rows=["Arsenic", "Gin"], hidden=True)
    ada.do("roll", expression="d6", note="Arsenic", audience="blind")
    assert finders(group) == ["gm"]


def test_a_private_scene_and_its_posts_are_for_its_company(group, gm, ada):
    scene = make(gm, "scenes", name="Arsenic", private=True, characters=[ada.character()])
    ada.do("post", text="Medlar", scene=scene)
    assert finders(group) == finders(group, "medlar") == ["gm", "owner"]


def test_secrets_change_neither_the_order_nor_the_paging(group, gm, bo):
    def everything():
        asked = [{"q": "medlar", "limit": 1, "offset": offset} for offset in range(4)]
        return [bo.get("search/", **each).json() for each in asked]

    gm.write("Attic", "Medlar.")
    cellar, _post = gm.write("Cellar", "Medlar."), gm.do("post", text="Medlar.")
    before = everything()
    gm.edit(cellar, append=":::secret\nMedlar, medlar, medlar.\n:::")
    gm.write("Medlar", hidden=True)
    gm.write("Barn", ":::secret other\nHay.\n:::\n:::secret\nMedlar.\n:::")
    gm.character(gm_notes="Medlar")
    gm.do("post", text="Hay.\n:::secret\nMedlar.")
    gm.do("post", text="Medlar.", audience="gm")
    assert everything() == before
    assert titles(bo, "medlar") == ["Attic", "Cellar", "gm"]
