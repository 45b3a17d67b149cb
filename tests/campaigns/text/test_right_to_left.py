"""Where names get their marks. The browser tests measure what the marks do."""

from campaigns.models import Entry
from campaigns.text.right_to_left import LEFT_TO_RIGHT_MARK as MARK
from campaigns.text.right_to_left import html_in_order, in_order

NAME = "שרה כהן"


def test_each_phrase_ends_in_a_mark():
    assert in_order(f"{NAME}: 3 → ليلى 5") == f"{NAME}{MARK}: 3 → ليلى{MARK} 5"
    assert in_order("\u202eOdile, 2d6") == "Odile, 2d6"


def test_posts_and_attributes_are_left_alone():
    own = f'<div class="prose" dir="auto"><p>{NAME} 3</p></div><a title="{NAME}"><bdi>{NAME}</bdi>'
    assert html_in_order(f"{own}{NAME} 3</a>") == f"{own}{NAME}{MARK} 3</a>"


def test_entries_prompts_recaps_copies_and_the_story_have_them(group):
    maid = group.owner.character(name=NAME)
    session = group.gm.do("start-session")["result"]["session"]
    seq = group.owner.do("roll", expression="2d6-1", character=maid)["seq"]
    group.gm.do(
        "request-roll", characters=[maid], action="maid/check", params={"attribute": "skill"}
    )
    assert f"{NAME}{MARK}, 2d6-1" in group.gm.page(f"log/{seq}/").text
    assert f"{NAME}{MARK}, 2d6-1" in group.gm.get("copy/", entry=seq).json()["text"]
    assert f"{NAME}{MARK}, 2d6-1" in group.gm.get("story/").getvalue().decode()
    assert (
        f"{NAME}{MARK}"
        in group.owner.page().text.partition('class="prompts"')[2].partition("</ul>")[0]
    )
    assert f"{NAME}{MARK}" in group.gm.page(f"sessions/{session}/").text
    assert MARK not in Entry.objects.get(seq=seq).text
