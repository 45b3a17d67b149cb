import contextlib
import json
import re
from random import Random

import pytest
from django.apps import apps

from bellpull.demo import add_demos
from campaigns.members.joining import join
from campaigns.models import (
    Campaign,
    Entry,
    Membership,
    Mention,
    PageLink,
    PageListing,
    Picture,
    Record,
)
from campaigns.models.search import PageWords
from campaigns.play.access import Seat
from characters.models import Character, Portrait
from rules.dice import rolling
from rules.errors import Problem
from rules.games import GAMES
from rules.people import Role
from tests.bellpull.archive.files import import_zip, saved, unzipped
from tests.campaigns.notebook.writers import Writer
from tests.campaigns.pictures.files import added
from tests.campaigns.test_secrets import SECRETS, found_in, member_routes, plant, text_of
from tests.characters.test_portraits import picture, upload
from tests.people import Group, api_client
from tests.properties.test_random_play import draw_everything, step

# Every other model and field must come back from an export as it went in.
STAYS_BEHIND = {
    "bellpull.User": "Accounts are a server's own.",
    "bellpull.Token": "A secret.",
    "bellpull.Device": "An account's own.",
    "bellpull.PushKey": "The server's secret.",
    "campaigns.DiscordMessage": "It goes with its webhook.",
    "bellpull.WriteCount": "A server's rate limits.",
    "campaigns.ImportProgress": "It lasts only as long as an import.",
    "campaigns.Invite": "A secret.",
    "campaigns.Webhook": "Its address and its key are secrets.",
    "campaigns.Membership": "The importer invites the group again.",
    "campaigns.Campaign.public_key": "A secret.",
    "campaigns.Campaign.created_at": "It is when the campaign came to this server.",
    "campaigns.Entry.by": "An account. `by_name` travels.",
    "campaigns.Entry.idempotency_key": "It answers repeats of a request to the old server.",
    "campaigns.Entry.request_digest": "It goes with that key.",
    "campaigns.Entry.id": "A row number.",
    "campaigns.Mention.id": "A row number.",
    "campaigns.Mention.entry": "A row number. `seq` travels.",
    "campaigns.PageWords.id": "A row number.",
    "campaigns.PageLink.id": "A row number.",
    "campaigns.Picture.uploader": "An account. The importer takes their place.",
    "campaigns.Picture.created_at": "It is when the picture came to this server.",
    "campaigns.Picture.size": "It is drawn afresh.",
    "characters.Character.owner": "The importer hands the characters out.",
}
TRAVELS = {
    Campaign: ("id", ["id"]),
    Character: ("campaign", ["created_at"]),
    Record: ("campaign", ["created_at"]),
    Entry: ("campaign", ["seq"]),
    Mention: ("campaign", ["seq", "id"]),
    PageListing: ("campaign", ["created_at"]),
    PageLink: ("campaign", ["page__created_at", "name"]),
    PageWords: ("campaign", ["page__created_at"]),
    Picture: ("campaign", ["created_at"]),
    Portrait: ("character__campaign", ["character__created_at"]),
}


def test_every_model_travels_or_is_named_as_staying():
    ours = {"bellpull", "campaigns", "characters"}
    models = [m for m in apps.get_models() if m._meta.app_label in ours and not m._meta.proxy]
    assert {m for m in models if m._meta.label not in STAYS_BEHIND} == set(TRAVELS)


def rows_of(campaign_id):
    found = {}
    for model, (path, order) in TRAVELS.items():
        label = model._meta.label
        names = [f.name for f in model._meta.fields if f"{label}.{f.name}" not in STAYS_BEHIND]
        rows = model.objects.filter(**{path: campaign_id}).order_by(*order)
        found[model] = list(rows.values(*names))
    return found


def comparable(campaign_id):
    """Its rows, with ids numbered in order, and less what an import changes on purpose."""
    rows = rows_of(campaign_id)
    with_ids = (Campaign, Character, Record, Picture, Portrait)
    ids = [row["id"] for model in with_ids for row in rows[model]]
    numbers = {each: f"<{number}>" for number, each in enumerate(ids)}
    for entry in rows[Entry]:
        entry["imported"], entry["readers"] = None, sorted(entry["readers"].values())
        entry["glimpses"] = None  # They were for accounts, which stay behind.
        for change in entry["changes"]:
            change["only"] = change["only"] is not None
            if change["path"] == ["owner"]:
                change["from"] = change["to"] = None
    for listing in rows[PageListing]:
        listing["facts"]["circle"] = listing["facts"]["circle"] is not None
    for character in rows[Character]:
        del character["data"]["former_player"]
    for row in rows[Portrait] + rows[Picture]:
        row |= {size: bytes(row[size])[8:12] for size in ("image", "small") if size in row}
    for record in rows[Record]:
        record["data"].pop("by", None)

    def anonymous(match):  # Any other id is an account's.
        return numbers.get(match[0], "<account>")

    pattern = r'(?<=[":])[a-z][a-z0-9]{11}(?=[")]|\\n)'
    return {
        model.__name__: [
            json.loads(re.sub(pattern, anonymous, json.dumps(row, default=str))) for row in each
        ]
        for model, each in rows.items()
    }


def move(group, importer=None):
    """Imports the group's campaign, and points the group at the new one."""
    response = import_zip(importer or group.gm, saved(group.gm.get("export/")))
    assert response.status_code == 201, response.json()
    group.id = response.json()["id"]
    group.url = f"/campaigns/{group.id}/"
    group.api = f"/api/v1{group.url}"
    return {
        each["name"]: each for each in (importer or group.gm).get("characters/").json()["results"]
    }


def write_a_notebook(group):
    gm = Writer(group.gm)
    cellar = gm.write("Cellar", hidden=True, shown_to=[group.owner.id], aliases=["Vault"])
    pins = [{"x": 0.5, "y": 0.5, "page": cellar}]
    hall = gm.write("Lobby", "Wide.", picture=added(group.gm), pins=pins, folder="House")
    gm.edit(hall, title="Hall", append=f":::secret owner\n[[Vault]] ![](picture:{added(group.gm)})")
    gm.edit(hall, text=gm[hall]["text"].replace("Wide", "Narrow"))


def test_a_notebook_keeps_its_links_and_its_past_and_its_secrets_are_the_gms(group):
    write_a_notebook(group)
    move(group)
    join(group.owner.account, group.id, Role.PLAYER)
    gm, player = Writer(group.gm), Writer(group.owner)
    cellar, hall = gm.api.get(gm.root).json()["results"]
    assert (hall["links"], hall["pins"][0]["page"]) == ([cellar["id"]], cellar["id"])
    secret = f":::secret\n[[Vault]] ![](picture:{hall['picture']})\n:::"
    assert gm.texts(hall["id"]) == ["Wide.", f"Wide.\n\n{secret}", f"Narrow.\n\n{secret}"]
    assert (player.titles(), player.texts(hall["id"])) == (["Hall"], ["Wide.", "Wide.", "Narrow."])
    for entry in reversed([each for each in gm.log() if each["action"] == "edit-page"]):
        gm.do("undo", entry=entry["seq"])
    assert gm[hall["id"]]["text"] == "Wide."


def test_every_field_comes_back(group, odile):
    group.gm.do("start-scene", name="The hall")
    upload(group.owner, odile, picture())
    *_others, cook = plant(group, odile)
    text = f"![A vase](picture:{added(group.gm)})\n:::secret\nIt is a copy."
    post = group.gm.do("post", text=text, reply_to=group.owner.do("post", text="Look!")["seq"])
    group.gm.do("react", entry=post["seq"], emoji="heart")
    group.gm.do("reveal", entry=group.gm.do("roll", expression="d6", audience="gm")["seq"])
    group.gm.do("delete-post", entry=group.gm.do("post", text="Oops")["seq"])
    group.gm.api.delete(f"/api/v1/characters/{cook}/")
    group.gm.do("cancel-request", entry=group.gm.pending()[0]["entry"], character=odile)
    write_a_notebook(group)
    old = group.id
    move(group)

    # A new field that this test leaves empty would pass whether it travelled or not.
    unused = {
        f"{model.__name__}.{name}"
        for model, rows in rows_of(old).items()
        for name in rows[0]
        if not any(row[name] for row in rows)
    }
    assert unused == {"Campaign.deleted_at", "Entry.imported"}
    assert comparable(group.id) == comparable(old)


@pytest.mark.parametrize("game", GAMES)
def test_each_game_comes_back_after_any_play_and_plays_on(db, client, monkeypatch, game):
    random = Random(1)
    monkeypatch.setattr(rolling.random, "SystemRandom", lambda: random)
    gm = add_demos()["the GM"]
    members = Membership.objects.select_related("campaign", "account")
    old = members.get(account=gm, campaign__game=game).campaign_id

    def play(campaign_id, steps):
        for _ in range(steps):
            with contextlib.suppress(Problem):
                step(
                    Seat.of(random.choice(members.filter(campaign=campaign_id).order_by("id"))),
                    random,
                )

    play(old, 80)
    gm.api = api_client(gm)
    response = import_zip(gm, saved(gm.api.get(f"/api/v1/campaigns/{old}/export/")))
    assert response.status_code == 201, response.json()
    new = response.json()["id"]
    assert comparable(new) == comparable(old)
    waiting = [
        [
            prompt.text
            for prompt in Seat.of(members.get(account=gm, campaign=each)).play.prompts()
            if prompt.kind not in ("declare", "round")  # An import brings no players to wait on.
        ]
        for each in (old, new)
    ]
    assert waiting[0] == waiting[1]
    play(new, 30)
    draw_everything(client, members.get(campaign=new))


def test_one_export_imports_twice_and_shares_no_id(group, odile):
    upload(group.owner, odile, picture())
    plant(group, odile)
    content = saved(group.gm.get("export/"))
    old = {group.gm.id, group.owner.id, group.spectator.id}
    old |= {
        row["id"]
        for model in (Campaign, Character, Record, Portrait)
        for row in rows_of(group.id)[model]
    }
    for _ in range(2):
        new = import_zip(group.outsider, content).json()
        assert new["role"] == "gm"
        stored = str(rows_of(new["id"]))
        assert [each for each in old if each in stored] == []
    assert group.gm.api.get(f"/api/v1/campaigns/{new['id']}/").status_code == 404


def test_authors_keep_their_names_and_the_importer_hands_out_the_cast(group, odile):
    upload(group.owner, odile, picture())
    group.gm.character("npc", "Cook")
    seq = group.owner.do("post", text="Tea is served.", character=odile)["seq"]
    cast = move(group, group.outsider)
    heir = group.outsider
    assert (cast["Odile"]["owner"], cast["Cook"]["owner"]) == (None, heir.id)
    assert heir.api.get(cast["Odile"]["portrait_url"])["Content-Type"] == "image/webp"
    entry = heir.get(f"log/{seq}/").json()
    assert (entry["by"], entry["by_name"], entry["imported"]) == (None, "owner", True)
    assert "Imported" in heir.page(f"log/{seq}/").text
    assert [each["seq"] for each in heir.log(q="tea", character=cast["Odile"]["id"])] == [seq]
    fresh = heir.do("post", text="And so it goes on.")
    assert (fresh["seq"], fresh["imported"]) == (seq + 1, False)


def test_secrets_stay_with_the_gm_even_when_the_same_accounts_join(group, odile):
    plant(group, odile)
    cast = [each["id"] for each in move(group).values()]
    join(group.owner.account, group.id, Role.PLAYER)
    seqs = range(1, Campaign.objects.get(id=group.id).seq + 1)
    for person, known in ((group.owner, set()), (group.gm, set(SECRETS))):
        assert found_in(map(text_of, member_routes(group, person, cast, seqs))) == known


def test_a_servers_own_secrets_stay_behind(group, receiver):
    hook = group.gm.api.post(f"{group.api}webhooks/", {"url": receiver.url}).json()
    invite = group.gm.api.post(f"{group.api}invites/", {}).json()
    group.gm.api.post(f"{group.api}public-links/", {"on": True})
    exported = str(unzipped(saved(group.gm.get("export/"))))
    secrets = [hook["url"], hook["secret"], invite["code"], Campaign.objects.get().public_key]
    assert [each for each in secrets if each in exported] == []


def test_what_waited_can_be_answered_and_undone(group, odile):
    wren = group.gm.character(name="Wren")
    asked = group.other.do("claim", character=wren)["seq"]
    group.gm.do("request-roll", characters=[odile], action="roll", params={"expression": "d6"})
    group.gm.patch(odile, stress=4, owner=group.other.id)
    handed = group.gm.log()[-1]["seq"]
    group.gm.patch(wren, owner=None)
    odile = move(group)["Odile"]["id"]

    group.gm.do("undo", entry=handed)
    assert (group.gm.read(odile).json()["stress"], group.gm.read(odile).json()["owner"]) == (
        0,
        None,
    )
    assert group.gm.do("approve", entry=asked, yes=True)["result"]["yes"]
    join(group.owner.account, group.id, Role.PLAYER)
    group.gm.patch(odile, owner=group.owner.id)
    [answer] = group.owner.pending()[0]["answers"]
    group.owner.do(answer["action"], **answer["params"])
    assert group.gm.pending() == []


def test_the_story_is_one_file_in_which_text_stays_text(db):
    group = Group("neko")
    group.gm.do("start-scene", name="The <roof>")
    group.owner.do("post", text="**Bold** <script>alert(1)</script> [[2d6]]")
    story = saved(group.spectator.page("story/")).decode()
    assert "<strong>Bold</strong> &lt;script&gt;" in story
    assert '<h2 dir="auto">The &lt;roof&gt;</h2>' in story
    assert not re.search("<script|<link|src=", story)


def test_secret_lines_and_private_scenes_come_back_and_stay_secret(group, odile):
    banner, clue = added(group.gm), added(group.gm, "blue")
    room = {"name": "Oubliette", "private": True, "characters": [odile], "picture": banner}
    cellar = group.gm.do("start-scene", **room)["scene"]
    aside = group.owner.do("post", text="Belladonna", character=odile, scene=cellar)["seq"]
    group.gm.do("react", entry=aside, emoji="wow")
    text = f"Tea. [[1d6]]\n:::secret owner\nArsenic [[1d20+900]] ![](picture:{clue})\n:::"
    seq = group.gm.do("post", text=text, reply_to=aside, dice=[2, 17])["seq"]
    move(group)
    join(group.other.account, group.id, Role.PLAYER)

    whole, told = (each.get(f"log/{seq}/").json() for each in (group.gm, group.other))
    assert [roll["total"] for roll in whole["rolls"]] == [2, 917]
    assert whole["quote"] == {"name": "Odile", "text": "Belladonna"}
    assert group.gm.get(f"log/{aside}/").json()["reactions"][0]["names"] == ["gm"]
    assert ([roll["total"] for roll in told["rolls"]], told["quote"]) == ([2], None)
    pictures = [each["id"] for each in group.gm.get("pictures/").json()["results"]]
    assert [group.other.get(f"pictures/{each}/").status_code for each in pictures] == [404, 404]
    secrets = {"Oubliette", "Belladonna", "Arsenic"}
    for person, known in ((group.other, set()), (group.gm, secrets)):
        read = [*map(person.get, ("log/", "scenes/")), person.get("story/", format="html")]
        text = b"".join(each.getvalue() for each in read).decode()
        assert {word for word in secrets if word in text} == known
