"""A forum's tags for secrets are converted or refused, and never shown."""

import json

import pytest

from campaigns.text.bbcode import as_markdown
from rules.errors import Invalid
from rules.maid.generators.name_list import read_names
from rules.writing.forum_secrets import refuse_forum_secrets

TAGS = ["private", "secret", "HIDE", "hidden"]


@pytest.mark.parametrize("tag", TAGS)
def test_converting_makes_a_secret_of_each(tag):
    assert as_markdown(f"Tea. [{tag}]Arsenic[/{tag}]") == "Tea. \n:::secret\nArsenic\n:::"


@pytest.mark.parametrize(
    ("pasted", "others_read", "secret"),
    [
        ("Tea. [spoiler][private]Arsenic[/private][/spoiler]", "Tea.", "||Arsenic||"),
        ("[b]Tea. [hide]Arsenic[/hide] Cake.[/b]", "**Tea.** \n **Cake.**", "**Arsenic**"),
        ("[quote]Tea.\n[secret]Arsenic[/secret][/quote]", "> Tea.", "> Arsenic"),
        ("Tea. [private]Ars[hide]en[/hide]ic[/private]", "Tea.", "Arsenic"),
        ("[list][*]Tea[*][private]Arsenic[/private][/list]", "- Tea", "- Arsenic"),
        ("Tea. [b][private]Arsenic", "Tea.", "**Arsenic**"),
        ("Tea. [b][private]Ars[/b]enic[/private]", "Tea.", "**Ars**enic"),
        ("Tea. [Private to GM: It's arsenic.] Cake.", "Tea. \n Cake.", "It's arsenic."),
        ("Tea. [Private to GM: [b]Ars[/b]\nenic]", "Tea.", "**Ars**\nenic"),
        ("Tea. [Private: Arsenic]", "Tea.", "Arsenic"),
        (
            "Tea. [Private: Oh :] [b]Ars[/b] :] enic] Cake.",
            "Tea. \n Cake.",
            "Oh :] **Ars** :] enic",
        ),
        ("Tea :[ [Private: Oh :] Arsenic]", "Tea :[", "Oh :] Arsenic"),
        ("Tea. [Private: Oh :[ Arsenic]", "Tea.", "Oh :[ Arsenic"),
        ("[Private: Oh :] Ars [sic] :[ enic] Tea.", "Tea.", "Oh :] Ars [sic] :[ enic"),
        ("[Private: Oh;-] Ars=[ enic] Tea.", "Tea.", "Oh;-] Ars=[ enic"),
        ("Tea. [Private: Oh :] Arsenic", "Tea.", "Oh :] Arsenic"),
        ("Tea. [Private to GM:] Arsenic", "Tea.", "Arsenic"),
        ("Tea. [Private to GM] Arsenic", "Tea.", "Arsenic"),
        ("Tea. [Private to GM]: Arsenic", "Tea.", "Arsenic"),
        ("[private to GM]Arsenic[/private] Tea.", "Tea.", "Arsenic"),
        ("[Private: a] Ars b] enic] Tea.", "Tea.", "a] Ars b] enic"),
        ("[Private: Arsenic] Tea [sic].", "Tea [sic].", "Arsenic"),
        ("[spoiler=Clue]Tea [hide]Arsenic[/hide][/spoiler]", "Clue: ||Tea||", "||Arsenic||"),
        ("[hide][spoiler=Ars]enic[/hide]Tea[/spoiler]", "||Tea||", "Ars: ||enic||"),
        ("Tea. [hide]Ars\n:::\nenic[/hide]", "Tea.", "Ars\n\\:::\nenic"),
        ("Tea. [code][hide]Arsenic[/hide][/code]", "Tea.", "```\nArsenic\n```"),
        ("Tea. [private ada]Arsenic[/private]", "Tea.", "Arsenic"),
    ],
)
def test_wherever_one_stands_it_converts_to_a_secret(group, pasted, others_read, secret):
    converted = as_markdown(pasted)
    assert f"\n:::secret\n{secret}\n:::" in f"\n{converted}"
    group.owner.do("post", text=converted)
    assert group.other.log()[-1]["text"].strip() == others_read


@pytest.mark.parametrize(
    "words",
    ["[[Secret]]", "[secret](https://example.org)", "[hidden to one side]", "[I said: no]"],
)
def test_converting_keeps_what_only_looks_like_a_tag(words):
    assert as_markdown(f"{words} [b]Tea[/b]") == f"{words} **Tea**"


def test_one_whose_start_is_lost_is_still_refused(group):
    converted = as_markdown("[b]Tea.[/b] private]Arsenic[/private]")
    answer = group.gm.pages.post(f"{group.url}say/", {"text": converted})
    assert "hides nothing here" in answer.text


def test_no_typed_character_turns_a_secret_inside_out():
    assert as_markdown("Tea.\0[hide]Arsenic[/hide]") == "Tea.\n:::secret\nArsenic\n:::"


@pytest.mark.parametrize(
    "typed", ["[{0}]Arsenic[/{0}]", "[{0}=ada]Arsenic", "[{0} to GM: Arsenic]", "[{0}: Arsenic]"]
)
@pytest.mark.parametrize("tag", TAGS)
def test_every_form_refuses_one_that_is_left_as_it_is(group, odile, tag, typed):
    text = f"Tea. {typed.format(tag)}"
    post = group.gm.do("post", text="Tea.")["seq"]
    page = group.gm.api.post(f"{group.api}notebook/", {"title": "Tea"}).json()["id"]
    before = group.gm.log()
    for route, more in {
        "say/": {},
        "act/post/": {},
        "act/edit-post/": {"entry": post},
        "notebook/new/": {"title": "Cake"},
        f"notebook/{page}/edit/": {"title": "Tea"},
        "act/roll/": {"expression": "d6", "note": text},
        "scenes/start/": {"name": "Hall", "description": text},
        f"records/character/{odile}/field/": {"path": '["notes"]', "was": '""', "value": text},
    }.items():
        answer = group.gm.pages.post(group.url + route, {"text": text, **more})
        assert f"[{tag}] hides nothing here" in answer.text, route
    assert group.gm.log() == before


@pytest.mark.parametrize(
    ("field", "refused"), [(["colours", "hair"], True), (["private_notes"], False)]
)
def test_any_field_that_others_read_refuses_one(group, odile, field, refused):
    typed = {"path": json.dumps(field), "was": '""', "value": "Ash [hide]a wig[/hide]"}
    answer = group.owner.pages.post(f"{group.url}records/character/{odile}/field/", typed)
    assert ("hides nothing here" in answer.text) == refused
    assert ("a wig" in group.owner.api.get(f"/api/v1/characters/{odile}/").text) != refused


def test_so_does_a_row_within_a_form():
    with pytest.raises(Invalid, match="hides nothing here"):
        refuse_forum_secrets({"items": [{"name": "Key", "about": "[hide]To the vault[/hide]"}]})


@pytest.mark.parametrize("typed", ["[private]A spy[/private]", "[Private to GM: a spy]"])
def test_in_a_list_of_names_one_hides_its_character(typed):
    assert [each.hidden for each in read_names(f"Ada: Cooks. {typed}\nBo: Tall.")] == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        "Type `[/hide]`.",
        "See [[Secret]].",
        "[hidden to one side] Tea?",
        "See [[Secret: the vault]], or [Secret: a film](https://example.org).",
        "[secret](https://example.org)",
    ],
)
def test_what_only_looks_like_one_is_posted(group, text):
    group.gm.pages.post(f"{group.url}say/", {"text": text})
    assert group.gm.log()[-1]["text"] == text


def test_marks_go_around_a_face_that_starts_like_a_quotation():
    assert as_markdown("[spoiler]>10 left[/spoiler]") == "||>10 left||"
