import pytest
from django.db import connection

from campaigns.models import Entry
from campaigns.models.search import PageWords
from campaigns.models.word_index import INDEXES, having
from tests.campaigns.search.asking import excerpts, make, results, titles


def test_each_kind_is_found_with_names_first(group, gm, ada):
    seq = ada.do("post", text="Who moved the **zither**?")["seq"]
    page = gm.write("Music room", "# Things\n- A [[Old harp|harp]] and a *zither*.")
    sheet = ada.character(name="Odile", description="Plays the zither.")
    scene = make(gm, "scenes", name="Zither")
    table = make(gm, "tables", name="Zither tunes", rows=["A reel", "A dirge"])
    found = [tuple(each.values()) for each in results(ada, "ZITHER")]
    assert [each[:3] for each in found[:4]] == [
        ("scene", scene, "Zither"),
        ("table", table, "Zither tunes"),
        ("page", page, "Music room"),
        ("character", sheet, "Odile"),
    ]
    assert found[2][3] == "Things A harp and a zither."
    assert found[-1] == ("entry", seq, "owner", "Who moved the zither?")
    assert titles(ada, "dirge", kind="table") == ["Zither tunes"]


@pytest.mark.parametrize(
    ("query", "is_found"),
    [
        *((each, True) for each in ("renee", "d'arc", "太郎", "猫", '"the red door"', "ré door")),
        *((each, False) for each in ('"door red"', "次郎", "renee zeppelin", "%", "_", '"', "\\")),
    ],
)
def test_pages_the_box_and_the_log_agree(gm, ada, query, is_found):
    text = "Renée d’Arc shuts the *red* door. 山田太郎は黒猫を見た。"
    gm.write("Hall", text)
    ada.do("post", text=text)
    make(gm, "scenes", name="Attic", description=text)
    for kind in ("page", "scene"):
        assert len(results(ada, query, kind=kind)) == is_found
    in_the_log = [each["seq"] for each in ada.log(q=query)]
    assert [each["id"] for each in results(ada, query, kind="entry")] == in_the_log[::-1]
    assert bool(in_the_log) == is_found


def test_a_page_is_found_by_an_alias_and_by_words_far_apart(gm):
    gm.write("Lady Vane", "Tall.\n\n:::secret\nShe forges wills.\n:::", aliases=["The Heron"])
    gm.write("Birds", "A heron.")
    assert titles(gm, "heron", kind="page") == ["Lady Vane", "Birds"]
    assert titles(gm, "vane tall forges") == ["Lady Vane"]


def test_it_follows_edits_deletions_and_undo(gm, ada):
    page, sheet = gm.write("Shed", "A zither."), ada.character(notes="A zither.")
    assert titles(ada, "zither") == ["Shed", "Odile"]
    gm.edit(page, text="A sackbut.")
    ada.patch(sheet, notes="A sackbut.")
    assert titles(ada, "zither", kind="page") == titles(ada, "zither", kind="character") == []
    assert titles(ada, "sackbut")[:2] == ["Shed", "Odile"]
    gm.api.delete(f"{gm.root}{page}/")
    assert titles(gm, "sackbut", kind="page") == []
    gm.undo_last()
    assert titles(gm, "sackbut", kind="page") == ["Shed"]


def test_next_leads_through_everything_once(gm):
    pages = [gm.write(f"Room {n}", "A zither.") for n in range(3)]
    posts = [gm.do("post", text=f"Zither {n}")["seq"] for n in range(4)]
    found, answer = [], gm.get("search/", q="zither", limit=2).json()
    while found.extend(each["id"] for each in answer["results"]) or answer["next"]:
        answer = gm.api.get(answer["next"]).json()
    assert found == pages + posts[::-1]


@pytest.mark.parametrize(
    ("field", "value"), [("q", "a" * 501), ("q", "\0"), ("kind", "dog"), ("offset", 1001)]
)
def test_a_bad_query_names_its_field(gm, field, value):
    response = gm.get("search/", **{field: value})
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])


def test_the_page_marks_matches_and_leads_to_them(group, gm, ada):
    page = gm.write("<b>Shed</b>", "Two <i>zithers</i> lie here.", folder="Grounds/East")
    posts = [ada.do("post", text=f"Zither {n}")["seq"] for n in range(6)]
    html = ada.page("search/", q="zither").text
    assert "Two &lt;i&gt;<mark>zither</mark>s&lt;/i&gt; lie here." in html
    assert "&lt;b&gt;Shed" in html
    assert "Grounds › East" in html
    assert f'{page}/#:~:text=zithers"' in html
    assert [f'?at={seq}"' in html for seq in posts] == [False, *[True] * 5]
    assert "search/?q=zither&amp;kind=entry" in html
    assert f'?at={posts[0]}"' in ada.page("search/", q="zither", kind="entry").text
    assert "Nothing has “sackbut” in it." in ada.page("search/", q="sackbut", part="results").text


def test_markup_is_no_part_of_the_words(gm):
    gm.write("Shed", "> A [rake](https://example.com/hoe), `x_y`, 3*4\n\n| a | b |\n|---|---|\n")
    assert excerpts(gm, "rake", kind="page") == ["A rake, x_y, 3*4 a b"]
    assert results(gm, "example.com") == []


@pytest.mark.parametrize("model", [Entry, PageWords])
def test_the_database_can_use_its_index(db, model):
    if connection.vendor == "postgresql":  # Left to itself, it would read so small a table through.
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert INDEXES[model._meta.db_table] in model.objects.filter(having(["太 郎"])).explain()


def test_a_post_is_found_by_the_name_behind_a_label(ada):
    ada.do("post", text="She plays [[Zither|it]] badly.")
    assert excerpts(ada, "zither") == ["She plays it badly."]
