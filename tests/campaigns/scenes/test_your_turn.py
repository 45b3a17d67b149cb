"""Replies that are owed, and mentions, in the API and on Home."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.cache import Cache
from campaigns.models import Membership
from campaigns.notices.reasons import notices_for
from campaigns.scenes import shelves


def turns(person):
    return person.get("pending/", optional="true").json()["results"]


def kinds(person):
    return [prompt["kind"] for prompt in turns(person)]


def follow(person, answer, **more):
    return person.act(answer["action"], **answer["params"], **more)


def test_a_reply_is_owed_until_she_posts(house):
    assert turns(house.owner) == []
    said = house.other.do("post", character=house.wren, text="Tea?")
    [prompt] = turns(house.owner)
    assert prompt["text"] == "Your turn in Kitchen: Wren wrote last."
    assert (prompt["entry"], prompt["scene"]) == (said["seq"], house.kitchen)
    assert house.owner.pending() == turns(house.other) == turns(house.spectator) == []

    house.owner.do("post", text="Back soon", ooc=True)
    house.owner.do("react", entry=said["seq"], emoji="heart")
    house.owner.do("roll", character=house.odile, expression="1d6")
    assert kinds(house.owner) == ["reply"]
    assert follow(house.owner, prompt["answers"][0], text="Please").status_code == 201
    assert (kinds(house.owner), kinds(house.other)) == ([], ["reply"])


def test_only_a_standing_post_that_she_may_read_in_an_open_scene_counts(house):
    house.other.do("post", text="Psst", audience="gm")
    house.other.do("delete-post", entry=house.other.do("post", text="Oops")["seq"])
    house.gm.do("undo", entry=house.other.do("post", text="Oops")["seq"])
    assert turns(house.owner) == []
    house.other.do("post", text="Tea?")
    house.gm.api.patch(f"{house.api}scenes/{house.kitchen}/", {"closed": True})
    assert turns(house.owner) == []
    assert house.owner.act("post", text="Late", scene=house.kitchen).status_code == 409


def test_a_dismissed_reply_comes_back_with_the_next_post(house):
    house.other.do("post", text="Tea?")
    before = house.campaign.seq
    assert follow(house.owner, turns(house.owner)[0]["answers"][-1]).status_code == 204
    assert (turns(house.owner), house.campaign.seq) == ([], before)
    house.other.do("post", text="Coffee?")
    assert kinds(house.owner) == ["reply"]


def test_a_mention_waits_until_it_is_read_or_dismissed(house):
    first, second = (house.gm.do("post", text=f"@spectator {n}")["seq"] for n in "12")
    assert [each["entry"] for each in turns(house.spectator)] == [first, second]
    assert house.spectator.act("dismiss-prompt", kind="mention", entry=second).status_code == 204
    assert [each["text"] for each in turns(house.spectator)] == ["gm mentions you in Kitchen."]
    house.spectator.api.post(f"{house.api}read/", {"seq": first, "scene": house.kitchen})
    assert turns(house.spectator) == []


def test_a_whisper_tells_its_readers_and_nobody_else(house):
    def told(person):
        return [each["text"] for each in turns(person) if each["kind"] == "whisper"]

    said = house.other.do("post", text="Psst", to=[house.spectator.id])["seq"]
    house.other.do("edit-post", entry=said, text="Psst!")
    house.owner.do("post", text="A word?", audience="gm")
    house.gm.do("post", text="A note to myself", audience="gm")
    assert told(house.spectator) == ["other whispers to you."]
    assert told(house.gm) == ["owner whispers to you."]
    assert told(house.owner) == told(house.other) == []


def test_a_whisper_is_answered_in_a_whisper(house):
    house.other.do("post", text="Psst", to=[house.owner.id])
    reply = follow(house.owner, turns(house.owner)[0]["answers"][0], text="Yes?").json()
    assert (reply["audience"], reply["to"]) == ("gm", [house.other.id])


def test_a_private_scene_asks_nothing_of_those_outside(house, cellar):
    said = house.gm.do("post", text="@owner and @other, come", scene=cellar)
    assert sorted(kinds(house.owner)) == ["mention", "reply"]
    assert turns(house.other) == []
    assert house.other.act("dismiss-prompt", kind="reply", entry=said["seq"]).status_code == 404
    assert house.owner.act("dismiss-prompt", kind="roll", entry=said["seq"]).status_code == 400


def test_home_lists_them_and_dismisses_them(house):
    said = house.other.do("post", character=house.wren, text="The *kettle* ||did it||")
    home = house.owner.pages.get("/").text
    assert "Wren wrote last" in home
    assert "The kettle ▒▒▒" in home
    assert f"?scene={house.kitchen}&amp;at={said['seq']}" in home
    house.owner.submit("scenes/dismiss/", {"kind": "reply", "entry": said["seq"]})
    assert "wrote last" not in house.owner.pages.get("/").text


def test_more_scenes_than_fill_a_page_take_no_more_queries(house, monkeypatch):
    monkeypatch.setattr(shelves, "AT_ONCE", 2)

    def queries_with(more):
        for _each in range(more):
            scene = house.gm.do("start-scene", name="Room", characters=[house.odile])["scene"]
            house.gm.do("post", text="@owner, ring", scene=scene)
        Cache.clear_all()
        with CaptureQueriesContext(connection) as queries:
            assert len(turns(house.owner)) >= 2 * more
            assert "Your turn" in house.owner.page("scenes/").text
        return len(queries)

    queries_with(1)
    assert queries_with(1) == queries_with(12)


def test_a_handout_reaches_its_player_in_her_scene(house, cellar):
    house.gm.api.patch(f"/api/v1/characters/{house.odile}/", {"scene": cellar})
    page = house.gm.api.post(f"{house.api}notebook/", {"title": "A note", "hidden": True}).json()
    shown = house.gm.do("show-page", page=page["id"], to=[house.owner.id])
    assert shown["scene"] == cellar
    assert [(each["kind"], each["text"]) for each in turns(house.owner)] == [
        ("news", "The GM shows “A note”.")
    ]
    assert turns(house.other) == []


def test_a_scene_that_opens_on_the_pages_tells_its_players(house):
    form = {"name": "Attic", "description": "What now?", "characters": [house.odile]}
    house.gm.pages.post(f"{house.url}act/start-scene/", form)
    assert [each["text"] for each in turns(house.owner)] == ["A new scene: Attic"]
    assert turns(house.other) == []


def test_home_and_the_page_of_prompts_list_a_post_once(house):
    house.gm.do("post", text="@owner, the bell.")
    for page in (house.owner.pages.get("/"), house.owner.page("waiting/")):
        assert page.text.count("the bell.") == 1


def test_every_notice_of_a_post_opens_it_even_with_no_scene(group):
    group.gm.do("post", text="@owner fetch the tea")
    [notice] = notices_for(Membership.objects.get(account=group.owner.id))
    opened = group.owner.pages.get(notice.path)
    assert (opened.status_code, "fetch the tea" in opened.text) == (200, True)


def test_a_handout_for_someone_outside_her_scene_too_stays_out_of_it(house, cellar):
    house.gm.api.patch(f"/api/v1/characters/{house.odile}/", {"scene": cellar})
    page = house.gm.api.post(f"{house.api}notebook/", {"title": "A note"}).json()["id"]
    shown = house.gm.do("show-page", page=page, to=[house.owner.id, house.spectator.id])
    assert shown["scene"] == house.kitchen


def test_one_tap_dismisses_a_post_that_is_both_a_mention_and_a_turn(house):
    said = house.gm.do("post", text="@owner, the bell.")["seq"]
    house.owner.pages.post(
        reverse("dismiss-prompt", args=[house.id]), {"kind": "mention", "entry": said}
    )
    assert turns(house.owner) == []


def test_a_private_scene_offers_an_aside_to_the_gm_that_the_others_there_do_not_read(house):
    both = [house.odile, house.wren]
    attic = house.gm.do("start-scene", name="Attic", private=True, characters=both)["scene"]
    told = house.gm.do("post", text="Wren did it.", scene=attic, to=[house.owner.id])["seq"]
    page = house.owner.page("", scene=attic, at=told).text
    assert f'data-answer-for="to:{house.gm.id} gm"' in page
    assert '<option value="gm">Only you and the GM</option>' in page
    house.owner.pages.post(
        f"{house.url}say/", {"text": "I knew it.", "scene": attic, "audience": "gm"}
    )
    assert house.gm.log()[-1]["text"] == "I knew it."
    assert "I knew it." not in str(house.other.log())
    assert f'value="to:{house.owner.id}"' in house.gm.page("", scene=attic).text


def test_starting_a_private_scene_at_the_table_goes_there(house):
    form = {"name": "Attic", "private": "on", "characters": [house.odile]}
    htmx = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{house.url}"}
    answer = house.gm.pages.post(f"{house.url}scenes/start/", form, headers=htmx)
    assert answer["HX-Redirect"] == f"{house.url}?scene={house.gm.log()[-1]['scene']}"
