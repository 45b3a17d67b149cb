import unicodedata

import pytest

from campaigns.models import Picture
from tests.campaigns.pictures.files import picture
from tests.campaigns.vault.zips import imported, send, zipped

MAP = picture("PNG", size=(60, 40))
CELLAR = """---
aliases: [Wine cellar, No]
tags: [place]
created: {{date}}
---
Under the [[Hall]]. %%Bones.%%

![[map.png|300]]
"""


def test_a_vault_comes_with_its_folders_links_and_pictures_and_all_of_it_hidden(gm, ada):
    files = {
        "Manor/.obsidian/app.json": "{}",
        "Manor/.trash/Old.md": "Gone.",
        "__MACOSX/Manor/._Hall.md": b"\0\5\26\7",
        "Manor/Hall.md": "See the [[Places/Cellar#Stairs|stairs]].",
        "Manor/Places/Cellar.md": CELLAR,
        "Manor/Art/map.png": MAP,
    }
    pages = imported(gm, files)
    hall, cellar = pages["Hall"], pages["Places/Cellar"]
    assert gm.titles() == ["Cellar", "Hall"]
    assert (hall["text"], hall["links"]) == ("See the [[Cellar|stairs]].", [cellar["id"]])
    assert (cellar["aliases"], cellar["links"]) == (["Wine cellar", "No"], [hall["id"]])
    assert cellar["text"] == (
        "Under the [[Hall]].\n:::secret\nBones.\n:::\n\n"
        f"![](picture:{Picture.objects.get().id})\n"
        ":::secret\ntags: [place]\ncreated: {{date}}\n:::"
    )
    assert (hall["hidden"], cellar["hidden"], ada.titles()) == (True, True, [])


@pytest.mark.parametrize(
    ("note", "open_words"),
    [
        ("One %%SECRET%% two", "One  two"),
        ("One\n%%\nSECRET\n\nSECRET\n%%\ntwo", "One\ntwo"),
        ("One %%SECRET\n\nSECRET", "One"),
        ("One <!-- SECRET -->", "One"),
        ("%%\n:::\nSECRET\n:::secret other\n::::\nSECRET\n%%\nOne", "One"),
        ("%% SECRET's ` %% One `x` %% SECRET %%", " One `x`"),
        ("```\nOne\n%%\nSECRET\n%%", "```\nOne"),
        ("|a|b|\n|-|-|\n|1 %%SECRET%%|2|\n|3|4|\n\nOne", "|a|b|\n|-|-|\n|1 |2|\n|3|4|\n\nOne"),
        ("---\nkiller: SECRET\n---\nOne", "One"),
        ("---\naliases: [SECRET\n---\nOne", "One"),
        ("One\n:::secret\nSECRET\n:::", "One"),
        ("One\n\n> [!GM]- SECRET\n> SECRET\nSECRET\n\ntwo", "One\n\ntwo"),
        ("`%%One%%` %%SECRET%%\n\n```\n%% two\n```", "`%%One%%`\n\n```\n%% two\n```"),
    ],
)
def test_a_comment_stays_secret_once_its_page_is_shown(gm, ada, note, open_words):
    page = imported(gm, {"Will.md": note})["Will"]
    gm.do("show-page", page=page["id"])
    assert page["text"].count("SECRET") == note.count("SECRET")
    assert ada[page["id"]]["text"] == open_words


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (
            "[[the hall]] [[The Hall.md]] ![[The Hall#^a1]]",
            "[[the hall]] [[The Hall]] [[The Hall]]",
        ),
        ("[in](The%20Hall.md) [on](<../The Hall.md#Top>)", "[[The Hall|in]] [[The Hall|on]]"),
        (
            "| [[The Hall\\|in]] | [on](The%20Hall.md) |",
            "| [[The Hall\\|in]] | [[The Hall\\|on]] |",
        ),
        ("[[#Stairs]] [[Unwritten#Top|soon]] [[2d6]]", "Stairs [[Unwritten|soon]] [[2d6]]"),
        ("[[2024-01-05]]", "[[2024-01-05|2024-01-05]]"),
        ("`[[The Hall#Top]]` ends. ^a1b2", "`[[The Hall#Top]]` ends."),
        ("![A cat](https://example.com/cat.png)", "[A cat](https://example.com/cat.png)"),
        ("> [!warning]- Mind the step\n> [!note]", "> **Mind the step**\n> **Note**"),
        ("---\nA rule, and no property.\n---", "---\nA rule, and no property.\n---"),
    ],
)
def test_obsidians_ways_of_linking(gm, typed, kept):
    files = {"Notes/A.md": typed, "The Hall.md": "", "Days/2024-01-05.md": ""}
    assert imported(gm, files)["Notes/A"]["text"] == kept


def test_a_link_tells_neither_the_title_nor_the_folder_of_a_hidden_page(gm, ada):
    files = {"Inn.md": "[[Stranger]], [[Tom]]", "Stranger.md": "---\ntitle: Dracula\n---"}
    inn = imported(gm, files | {"Traitors/Tom.md": "", "Folk/Old/Tom.md": ""})["Inn"]
    gm.do("show-page", page=inn["id"])
    assert ada[inn["id"]]["text"] == "[[Stranger]], [[Tom (2)|Tom]]"
    assert {(gm[each]["folder"], gm[each]["title"]) for each in inn["links"]} == {
        ("", "Dracula"),
        ("Traitors", "Tom"),
    }


def test_templates_drawings_and_titles_that_clash_hold_nothing_up(gm):
    files = {f"{name}.md": "---\ntitle: Crypt\n---" for name in ("Crypt", "Crypt 2")}
    files |= {"New.md": "---\ntitle: <% tp.file.title %>\n---", "A.excalidraw.md": "a" * 240_000}
    assert set(imported(gm, files)) == {"Crypt", "Crypt 2", "New"}


def test_two_notes_of_one_name_keep_their_own_links(gm):
    files = {"A/Index.md": "", "B/Index.md": "", "B/Cook.md": "[[Index]]", "Top.md": "[[A/Index]]"}
    pages = imported(gm, files)
    assert pages["B/Cook"]["links"] == [pages["B/Index"]["id"]]
    assert pages["Top"]["links"] == [pages["A/Index"]["id"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_note_reads_the_same_however_it_was_saved(gm, encoding):
    note = "---\naliases:\n  - Café\n---\nThe crème brûlée is “très” good.\n%%\nIt isn’t.\n%%\n"
    page = imported(gm, {"A.md": note.replace("\n", "\r\n").encode(encoding)})["A"]
    assert page["aliases"] == ["Café"]
    assert page["text"] == "The crème brûlée is “très” good.\n:::secret\nIt isn’t.\n:::"


@pytest.mark.parametrize(
    ("name", "raw"),
    [
        ("Café/Crème", unicodedata.normalize("NFD", "Café/Crème.md").encode()),
        ("Усадьба/Подвал", "Усадьба\\Подвал.md".encode("cp866")),
    ],
)
def test_names_as_macos_and_windows_zip_them(gm, name, raw):
    content = zipped({"x" * len(raw): "Hello."}).replace(b"x" * len(raw), raw)
    assert list(imported(gm, content)) == [name]


def test_a_folder_that_names_the_zip_is_not_a_folder_of_the_notebook(gm):
    assert list(imported(gm, {"Manor/Hall.md": ""}, name="Manor.zip")) == ["Hall"]
    assert "Places/Well" in imported(gm, {"Places/Well.md": ""}, name="Manor.zip")


def test_a_preview_saves_nothing_and_says_what_is_left_out(gm):
    files = {"A.md": "![[map.png]] ![[lost.png]]", "map.png": MAP, "Rules.pdf": b"%PDF-"}
    assert send(gm, files, "preview/").json() == {
        "pages": [{"file": "A.md", "title": "A", "folder": "", "aliases": []}],
        "pictures": 1,
        "notes": [
            "These pictures are not in the zip: lost.png (A.md).",
            "Left out, as neither notes nor pictures that a note shows: Rules.pdf.",
        ],
    }
    assert (gm.titles(), Picture.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"B/Long.md": "a" * 200_001}, "B/Long.md: A page holds 200,000 characters"),
        ({"Huge.md": "a" * 2**21}, "Huge.md: This file can be 1 MB"),
        ({"B.md": MAP}, "B.md: This file is not text"),
        ({"B.md": "![[b.png]]", "b.png": b"no"}, "b.png: That file is not a picture"),
        ({"B.md": "---\naliases: {a: b}\n---"}, "B.md: Its property “aliases” should be a list"),
        ({"B.md": "---\npins: [a]\n---"}, "B.md: Each of its pins needs"),
        ({"B.md": "---\npins: [{x: 2, y: 0, page: A}]\n---"}, "B.md: "),
        ({"B.md": ":::secret nobody\nHm"}, "B.md: No member is named “nobody”"),
        ({"Taken.md": ""}, "Taken.md: There is a page called “Taken”"),
        ({"n" * 101 + ".md": ""}, "nnn.md: "),
    ],
)
def test_a_bad_vault_names_the_file_and_the_cause_and_imports_nothing(gm, files, said):
    gm.write("Taken")
    response = send(gm, {"A.md": "![[map.png]]", "map.png": MAP} | files)
    assert response.status_code in (400, 413)
    assert said in response.json()["detail"]
    assert (gm.titles(), Picture.objects.count()) == (["Taken"], 0)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (b"Hello", "not a zip"),
        ({"a.txt": ""}, "no Markdown"),
        ({f"{n}.md": "" for n in range(5001)}, "5000 notes"),
        ({f"{n}.md": "a" * 2**20 for n in range(21)}, "20 MB"),
        (
            {"A.md": "".join(f"![[{n}.png]]" for n in range(301))}
            | {f"{n}.png": "" for n in range(301)},
            "300 pictures",
        ),
    ],
    ids=["no zip", "no notes", "notes", "size", "pictures"],
)
def test_what_is_no_vault_or_is_past_a_limit(gm, files, said):
    assert said in send(gm, files, "preview/").json()["detail"]


def test_a_repeated_request_imports_once(gm):
    files = {"A.md": "![[map.png]]", "B.md": "", "map.png": MAP}
    first, again = (send(gm, files, HTTP_IDEMPOTENCY_KEY="k").json() for _ in range(2))
    assert (first, gm.titles(), Picture.objects.count()) == (again, ["A", "B"], 1)
