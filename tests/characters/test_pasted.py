"""Sheets as they stand on forums, and spreadsheets with the printed sheets' labels."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.people import Group
from tests.workbooks import ods, xlsx

FORUM = """[img]https://example.org/her.png[/img]
[center][b][size=5]Perpetua Glass[/size][/b][/center]
[b]Age:[/b] 31
[b]Maid Types:[/b] Pure, Sly
[b]Athletics:[/b] 1 [b]Affection:[/b] 3 [b]Skill:[/b] 2
[b]Cunning[/b] - 4
[b]Luck[/b] - 0
[b]Will[/b] - 2
[b]Hair Color:[/b] Ash [b]Eye Color:[/b] Green
[b]Favor:[/b] 9
[b]Stress:[/b] 4/20
[spoiler=History]She kept a lighthouse, and kept the lamp.[/spoiler]
[private]She is the heir.[/private]"""
PLAIN = """Name: Perpetua Glass
Age: 31 | Hair colour: Ash | Eye colour: Green
Attributes: Athletics 1, Affection 3, Skill 2, Cunning 4, Luck 0, Will 2
**Favour** = 9
Stress 4 / 20

Types
- Pure
- Sly

History:
She kept a lighthouse, and kept the lamp.
GM's notes: She is the heir."""


def paste(person, text, route="", **more):
    return person.api.post(f"{person.group.api}characters/paste/{route}", {"text": text, **more})


@pytest.mark.parametrize("text", [FORUM, PLAIN, FORUM.replace("\n", "\r\n")])
def test_a_maid_comes_in_with_the_rest_in_her_notes(group, text):
    maid = paste(group.owner, text).json()
    assert (maid["name"], maid["age"], maid["types"]) == ("Perpetua Glass", 31, ["Pure", "Sly"])
    assert list(maid["attributes"].values()) == [1, 3, 2, 4, 0, 2]
    assert (maid["favor"], maid["stress"], maid["spirit"]) == (9, 4, 20)
    assert (maid["colours"]["hair"], maid["colours"]["eyes"]) == ("Ash", "Green")
    assert maid["notes"].endswith("History:\nShe kept a lighthouse, and kept the lamp.")
    assert "heir" in maid["private_notes"]
    assert "heir" not in group.other.api.get(f"/api/v1/characters/{maid['id']}/").text


@pytest.mark.parametrize(
    ("game", "text", "wanted"),
    [
        (
            "d20",
            "Tamsin\nHP: 7/9  MP: 2/3\nSkills: Combat +2, Juggling -1\nGear: Rope, Lamp (oil, tin)",
            {"hp": 7, "max_hp": 9, "max_mp": 3, "skills.combat": 2, "skills.Juggling": -1},
        ),
        (
            "neko",
            "Tamsin\nYes! 2\nHmm… 3\n^_^: 5\n???: 2\nLooks: Tall.\nVery tall.\n\nSkills\nCooking 3",
            {
                "attributes.hmm": 3,
                "attributes.weird": 2,
                "looks": "Tall.\nVery tall.",
                "skills.Cooking": 3,
            },
        ),
        ("custom", "Tamsin\n[table][tr][td]Knack[/td][td]2[/td][/tr][/table]", {"values.knack": 2}),
    ],
)
def test_any_game_has_its_labels_matched(db, game, text, wanted):
    sheet = paste(Group.with_rolls(game).owner, text).json()

    def at(path):
        first, _, key = path.partition(".")
        return sheet[first][key] if key else sheet[first]

    assert ({path: at(path) for path in wanted}, sheet["notes"]) == (wanted, "")


def test_a_secret_within_one_tag_and_words_in_brackets_are_both_kept(group):
    maid = paste(group.owner, "Wren\n[Private to GM: The heir.]\nLuck: 2\n[I think so]").json()
    assert (maid["private_notes"], maid["notes"]) == ("The heir.", "[I think so]")
    assert maid["attributes"]["luck"] == 2


def test_words_that_a_field_refuses_are_kept_in_the_notes(group):
    text = "Wren\nAge: 30 (says 25)\nStatus: single\nLuck: lots\nTypes: a, b, c\nHidden: yes"
    seen = paste(group.owner, text, "preview/").json()
    assert [(each["line"], each["field"]) for each in seen["matched"]] == [(1, "name"), (2, "age")]
    assert seen["values"]["notes"] == text.removeprefix("Wren\n")
    assert group.gm.get("characters/").json()["results"] == []


@pytest.mark.parametrize(
    ("who", "text", "status", "cause"),
    [
        ("owner", "Wren\nAge: 12", 400, "Line 2: Age: "),
        ("owner", "Luck: 2", 400, "Begin with the name"),
        ("spectator", "Wren", 403, ""),
    ],
)
def test_a_refusal_names_the_line(group, who, text, status, cause):
    refused = paste(group[who], text)
    assert (refused.status_code, cause in refused.json()["detail"]) == (status, True)


def test_the_page_shows_what_went_where_and_then_makes_her(group):
    assert "Kept in the private notes" in group.owner.submit("cast/paste/", {"text": FORUM}).text
    made = group.owner.submit("cast/paste/", {"text": FORUM, "confirmed": "1"})
    assert "Perpetua Glass" in group.owner.pages.get(made["HX-Redirect"]).text


PRINTED = [
    [
        "Name",
        "Maid Types",
        "Maid Roots",
        "Maid Power",
        "Maid Weapon",
        "Hair Color",
        "Eye Color",
        "Skill",
    ],
    ["Perpetua", "Pure", "A lighthouse", "Never sleeps", "A lamp", "Ash", "Green", 3],
]


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(",".join(map(str, row)) for row in PRINTED).encode(),
        xlsx({"Read me": [["Our maids"]], "Maids": [[], *PRINTED]}),
        ods({"Maids": PRINTED}),
    ],
    ids=["csv", "xlsx", "ods"],
)
def test_a_cast_may_have_the_printed_sheets_labels(group, content):
    body = {"file": SimpleUploadedFile("cast", content)}
    made = group.gm.api.post(f"{group.api}characters/import/", body, format="multipart").json()
    (maid,) = made["characters"]
    said = [*maid["types"], maid["roots"], *maid["powers"], maid["weapon"], maid["colours"]["hair"]]
    assert [*said, maid["colours"]["eyes"], maid["attributes"]["skill"]] == PRINTED[1][1:]


def test_a_characters_file_may_give_its_game_in_any_case(group):
    sheet = {"format": "bellpull-character/1", "game": "Maid", "kind": "maid", "name": "Wren"}
    assert group.gm.api.post(f"{group.api}characters/", sheet).status_code == 201
