"""Names in posts link themselves, and a page knows the entries that name it."""

import json
import re

import pytest

from campaigns.live.feed import Subscription, read_batch

LINK = re.compile(r'<a href="[^"]*/(\w+)/" class="named[^>]*>([^<]*)</a>')


def links_at_table(person):
    return [(words, target) for target, words in LINK.findall(person.page().text)]


def naming(person, page, **query):
    return [each["text"] for each in person.log(page=page, **query)]


@pytest.mark.parametrize(
    ("title", "post", "linked"),
    [
        ("Boot room", "Into the BOOT  room, that boot room.", ["BOOT  room"]),
        ("Boot room", "“The *Boot room*'s door!”", ["Boot room"]),
        ("Boot room", "Go [[boot room|there]], to the Boot room.", ["there"]),
        ("Boot room", "A reboot room, boot rooms, `Boot room`.", []),
        ("Cook’s café", "At cook's cafe\u0301.", ["cook's cafe\u0301"]),
        ("書斎", "主人は書斎にいる。", ["書斎"]),
        ("Подвал", "Вот подвал. Подвальный.", ["подвал"]),
        ("221B Baker Street", "To [[221B Baker Street]].", ["221B Baker Street"]),
        ("<b>Bold</b>", "A <b>Bold</b> move.", ["&lt;b&gt;Bold&lt;/b&gt;"]),
    ],
)
def test_a_title_links_itself_once_in_a_post(gm, ada, title, post, linked):
    page = gm.write(title)
    text = gm.do("post", text=post)["text"]
    assert links_at_table(ada) == [(words, page) for words in linked]
    assert naming(ada, page) == [text] * len(linked)


def test_old_posts_link_to_a_new_page_and_to_a_renamed_one(gm, ada):
    gm.do("post", text="The [[Scullery]] floods.")
    gm.do("post", text="Mind the sink, and the scullery.")
    assert links_at_table(ada) == []
    page = gm.write("Scullery", aliases=["Sink"])
    assert links_at_table(ada) == [("Scullery", page), ("sink", page)]
    gm.edit(page, title="Wet room")
    assert links_at_table(ada) == [("Scullery", page), ("sink", page)]
    assert len(naming(ada, page)) == 2


def test_the_longest_name_that_the_reader_knows_is_the_one_that_links(gm, ada):
    room, key = gm.write("Boot room"), gm.write("Boot room key", hidden=True)
    gm.do("post", text="A boot room key.")
    assert links_at_table(gm) == [("boot room key", key)]
    assert links_at_table(ada) == [("boot room", room)]
    assert (naming(gm, room), naming(ada, room)) == ([], ["A boot room key."])
    assert ada.get("log/", page=key).json() == ada.get("log/", page="nothing").json()


def test_a_character_links_by_her_name_as_it_is_written_unless_she_is_hidden(gm, ada, bo):
    will = ada.character(name="Will")
    gm.character("npc", "Ghost", hidden=True)
    gm.do("post", text="I will ask Will about the Ghost.")
    ada.do("post", character=will, text="Will shrugs.")
    assert links_at_table(bo) == [("Will", will)]
    assert "Open the sheet" in bo.page(f"notebook/cast/{will}/preview/").text


def test_a_stream_links_a_handout_only_for_those_who_were_shown_it(group, gm, ada, bo):
    page = gm.write("Letter", hidden=True, shown_to=[ada.id])
    seq = gm.do("post", text="A letter comes.")["seq"]
    batch = read_batch(group.id, seq - 1, history=False)
    frames = [batch.frames(Subscription(group.id, who.id, "", 0, True)) for who in (ada, bo, gm)]
    sent = [json.loads(each.partition(b"data: ")[2])["html"] for each in frames]
    assert [page in html for html in sent] == [True, False, True]


def test_a_page_lists_only_what_its_reader_may_read_of_the_story(gm, ada, bo):
    page = gm.write("Well")
    gm.do("post", text="To the well.", to=[ada.id])
    gm.do("post", text="Hm.\n:::secret owner\nThe well.\n:::")
    gm.do("undo", entry=gm.do("post", text="No well.")["seq"])
    gm.do("post", text="Farewell.")
    gm.do("show-page", page=page)
    assert (len(naming(ada, page)), naming(bo, page)) == (3, ["The GM shows “Well”."])


def test_the_entries_that_name_a_page_are_paged_both_ways(group, gm):
    page = gm.write("Well")
    for number in range(7):
        gm.do("post", text=f"Well {number}")
        gm.do("post", text="Unwell")
    for query, firsts in (({}, "036"), ({"before": 999}, "410")):
        found, answer = [], gm.get("log/", page=page, limit=3, **query).json()
        while found.append(answer["results"][0]["text"][-1]) or answer["next"]:
            answer = gm.api.get(answer["next"]).json()
        assert "".join(found) == firsts
    story = gm.page(f"notebook/{page}/story/").text
    assert (story.count("<article"), "Earlier" in story) == (5, True)


def test_entries_beyond_the_nearest_are_found_in_either_direction(gm, monkeypatch):
    monkeypatch.setattr("campaigns.log.naming.NEAR", 2)
    page = gm.write("Boathouse")
    seqs = [gm.do("post", text=text)["seq"] for text in ["The boathouse", "Rain"] * 4][::2]
    for bounds in ({}, {"before": 999}):
        found = gm.api.get(f"{gm.group.api}log/", {"page": page, **bounds}).json()["results"]
        assert [each["seq"] for each in found] == seqs
