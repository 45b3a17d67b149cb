import re

import pytest

from bellpull.models import User
from campaigns.models import Webhook
from campaigns.notices.reasons import notices_for
from campaigns.webhooks.discord.writing import split
from tests.bellpull.accounts.test_email import ask
from tests.campaigns.pictures.files import picture
from tests.campaigns.webhooks.test_webhooks import add, deliver
from tests.characters.test_portraits import upload
from tests.discord import Discord, refusal
from tests.people import Group

IDS = {"owner": "1" * 18, "other": "2" * 18}


@pytest.fixture
def discord(group, odile, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE, channel = True, Discord()
    add(group, channel.url, format="discord", bookkeeping=False)
    yield channel
    channel.stop()


def change(group, **values):
    return group.gm.api.patch(f"{group.api}webhooks/{Webhook.objects.get().id}/", values)


def test_characters_speak_under_their_own_names_without_the_bookkeeping(group, odile, discord):
    clyde = group.gm.character("npc", "Clyde of Discord Hall " + "x" * 70)
    group.owner.do("post", character=odile, text="*Tea?* @everyone")
    group.gm.do("post", character=clyde, text="[[1d1]] lump.")
    deliver()
    assert discord.said == [
        ("Odile", "*Tea?* @\u200beveryone"),
        ("Cly·de of Dis·cord Hall " + "x" * 56, "\\[1d1 = 1\\] lump.\n-# 1d1: \\[1\\] = 1"),
    ]
    change(group, bookkeeping=True)
    group.gm.character("npc", "Cook")
    deliver()
    assert "Cook" in discord.said[-1][1]


def test_a_long_post_arrives_whole_and_once_though_a_part_fails(group, discord):
    lines = [f"Line {n} 🎲 of the letter." for n in range(300)]
    group.gm.do("post", text="\n".join(lines))
    answers = iter([discord.answer, lambda *sent: (500, {}, b"")])
    discord.answer, usual = lambda *sent: next(answers, usual)(*sent), discord.answer
    deliver()
    deliver(skip_the_wait=True)
    assert ("\n".join(text for _, text in discord.said).split("\n"), len(discord.said)) == (
        lines,
        5,
    )


def test_a_spoiler_that_is_cut_in_two_stays_covered():
    parts = split("Who? ||" + "the cook " * 300 + "did||")
    assert [part.count("||") for part in parts] == [2, 2]


def test_an_edit_a_deletion_and_an_undo_follow(group, discord):
    first, second, third = (
        group.owner.do("post", text=t)["seq"] for t in ("word " * 500, "Two", "Three")
    )
    roll = group.gm.do("roll", expression="1d1")["seq"]
    deliver()
    group.owner.do("edit-post", entry=first, text="One")
    group.owner.do("delete-post", entry=second)
    group.gm.do("undo", entry=roll)
    deliver()
    assert [text for _, text in discord.said] == ["One", "Three", "1d1: \\[1\\] = 1\n-# undone"]
    discord.messages.clear()  # as a moderator might
    group.owner.do("edit-post", entry=third, text="3")
    deliver()
    assert (discord.said, Webhook.objects.get().failures) == ([], [])


def test_a_post_that_is_moved_out_of_sight_leaves_the_channel(group, odile, discord):
    seq = group.owner.do("post", text="Oops")["seq"]
    deliver()
    cellar = group.gm.do("start-scene", name="Cellar", private=True, characters=[odile])["scene"]
    group.gm.do("move-post", entry=seq, scene=cellar)
    deliver()
    assert discord.said == []


def test_in_a_forum_channel_each_scene_is_a_thread(group, discord):
    discord.is_forum = True
    assert group.gm.api.post(f"{group.api}webhooks/{Webhook.objects.get().id}/test/").json()["ok"]
    attic, hall = (group.gm.do("start-scene", name=name)["scene"] for name in ("Attic", "Hall"))
    seq = group.gm.do("post", text="Up", scene=attic)["seq"]
    deliver()
    group.gm.do("edit-post", entry=seq, text="Above")
    deliver()
    where = {m["content"]: discord.threads[m["thread"]] for m in discord.messages.values()}
    assert (where["Above"], list(discord.threads.values())) == (
        "Attic",
        ["Thistledown", "Attic", "Hall"],
    )
    discord.threads.popitem()
    group.gm.do("post", text="Down", scene=hall)
    deliver()
    assert (discord.said[-1][1], len(discord.threads)) == ("Down", 3)


def test_threads_in_a_plain_channel_are_given_up(group, discord):
    change(group, threads=True)
    group.gm.do("post", text="One")
    deliver()
    assert (discord.said, Webhook.objects.get().threads) == ([("gm", "One")], False)


def test_only_the_one_whose_turn_it_is_gets_a_ping_and_never_for_a_secret(group, odile, discord):
    for name, discord_id in IDS.items():
        User.objects.filter(id=group[name].id).update(discord_id=discord_id)
    wren = group.other.character(name="Wren")
    ask(group, odile, audience="gm")
    group.gm.do("post", text=f"<@{IDS['other']}> @other")
    ask(group, odile)
    scene = group.gm.do("start-scene", name="Attic", characters=[wren])["scene"]
    group.gm.do("post", text="A knock.", scene=scene)
    deliver()
    pings = [m for m in discord.messages.values() if m["allowed_mentions"] != {"parse": []}]
    assert [(m["content"], m["allowed_mentions"]["users"]) for m in pings] == [
        (f"Your turn, <@{each}>.", [each]) for each in IDS.values()
    ]


def test_a_webhook_that_is_gone_is_stopped_at_once_with_discords_words(group, discord):
    discord.answers = [refusal(404, 10015, "Unknown Webhook")]
    group.gm.do("post", text="One")
    deliver()
    deliver(skip_the_wait=True)
    webhook = Webhook.objects.get()
    assert (len(discord.requests), webhook.active) == (1, False)
    assert webhook.failures[0]["error"] == "It answered 404. Discord says: Unknown Webhook"


def test_a_face_is_public_only_while_the_gm_allows_it(group, odile, discord, settings):
    settings.PUBLIC_ORIGIN = "https://bellpull.example.org"
    upload(group.owner, odile, picture())
    for faces in (False, True):
        change(group, faces=faces)
        group.owner.do("post", character=odile, text="Hello")
        deliver()
    without, address = (each.get("avatar_url") for each in discord.messages.values())
    path = address.removeprefix(settings.PUBLIC_ORIGIN)
    assert (without, group.anonymous.get(path)["Content-Type"]) == (None, "image/webp")
    assert group.anonymous.get(re.sub(r"\w+/$", "guess/", path)).status_code == 404
    change(group, faces=False)
    assert group.anonymous.get(path).status_code == 404


def pings_in(discord):
    return sum(text.startswith("Your turn") for _, text in discord.said)


def notices_of(group):
    return {
        each.key for each in notices_for(group.campaign.memberships.get(account=group.owner.id))
    }


def test_it_is_one_turn_until_she_writes(group, odile, discord):
    User.objects.filter(id=group.owner.id).update(discord_id=IDS["owner"])
    scene, pings, keys = (
        group.gm.do("start-scene", name="Attic", characters=[odile])["scene"],
        [],
        [],
    )
    for person in (group.gm, group.gm, group.owner, group.gm):
        person.do("post", text="Hm.", scene=scene)
        deliver()
        pings.append(pings_in(discord))
        keys.append(notices_of(group))
    assert pings == [1, 1, 1, 2]
    assert keys[0] == keys[1] != keys[3]


def test_each_round_of_a_battle_is_told_and_is_a_turn(db, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE, group, discord, keys = True, Group("d20"), Discord(), set()
    User.objects.filter(id=group.owner.id).update(discord_id=IDS["owner"])
    add(group, discord.url, format="discord", bookkeeping=False)
    cast = group.owner.character("adventurer", "Ann"), group.gm.character("npc", "Ogre")
    sides = [{"name": each, "characters": [each]} for each in cast]
    battle = group.gm.do("d20/start-battle", sides=sides)["result"]["battle"]
    for _ in range(2):
        deliver()
        keys |= notices_of(group)
        group.gm.do("d20/end-round", battle=battle)
    deliver()
    discord.stop()
    assert (pings_in(discord), len(keys)) == (3, 2)
    assert sum(text.startswith("Round") for _, text in discord.said) == 2


def test_a_ping_links_to_the_table_if_the_server_has_a_public_address(
    group, odile, discord, settings
):
    settings.PUBLIC_ORIGIN = "https://games.example.org"
    User.objects.filter(id=group.owner.id).update(discord_id=IDS["owner"])
    ask(group, odile)
    deliver()
    assert discord.said[-1][1].endswith(f" <https://games.example.org{group.url}>")
