"""Plants a secret of each kind, and looks for it on every route out, as each role."""

import re

from django.test import Client

from bellpull.accounts import email as mail
from bellpull.models import User
from campaigns.models import Campaign
from campaigns.sharing.public import public_path
from campaigns.webhooks import delivery
from tests.bellpull.archive.files import saved, unzipped

# Each secret is a number that appears nowhere else, with who may know it beside the GM.
SECRETS = {
    "secret roll": (710001, {"owner"}),
    "blind roll": (710002, set()),
    "whisper": (710003, {"owner", "spectator"}),
    "edit of a whisper": (710004, {"owner", "spectator"}),
    "private notes": (710005, {"owner"}),
    "GM's notes": (710006, set()),
    "hidden character": (710007, set()),
    "NPC's numbers": (710008, set()),
    "change made in secret": (710009, set()),
    "note on a secret": (710010, set()),
    "undone secret": (710011, set()),
}
PLANTED = {name: number for name, (number, _readers) in SECRETS.items()}


def plant(group, odile):
    gm, owner = group.gm, group.owner
    gm.do("start-session")
    owner.do("roll", expression=f"{PLANTED['secret roll'] - 1}+d1", audience="gm")
    owner.do(
        "roll", expression=f"{PLANTED['blind roll'] - 1}+d1", audience="blind", character=odile
    )
    whisper = owner.do("post", text=str(PLANTED["whisper"]), to=[group.spectator.id])
    owner.do("edit-post", entry=whisper["seq"], text=str(PLANTED["edit of a whisper"]))
    owner.patch(odile, private_notes=str(PLANTED["private notes"]))
    gm.patch(odile, gm_notes=str(PLANTED["GM's notes"]), weapon="A mop")
    spy = gm.character("maid", f"Spy {PLANTED['hidden character']}", hidden=True)
    gm.do("maid/check", character=spy, attribute="luck")
    gm.do("request-roll", characters=[odile, spy], action="roll", params={"expression": "d6"})
    cook = gm.character("npc", "Cook")
    gm.patch(cook, spirit=PLANTED["NPC's numbers"], description="Floury")
    secretly = {
        "kind": "character",
        "id": cook,
        "values": {"stress": PLANTED["change made in secret"]},
    }
    gm.do("edit", **secretly, audience="gm", note=str(PLANTED["note on a secret"]))
    gm.do("undo", entry=gm.do("post", text=str(PLANTED["undone secret"]), audience="blind")["seq"])
    return [odile, spy, cook]


def member_routes(group, person, characters, seqs):
    session = group.gm.get("sessions/").json()["results"][0]["id"]
    for route in (
        "",
        "characters/",
        "pending/",
        "members/",
        "mansion/",
        "copy/",
        f"sessions/{session}/recap/",
    ):
        yield person.get(route)
    for route in (
        "",
        "cast/",
        "dashboard/",
        "pages/mansion/",
        "copy/",
        "act/maid/check/",
        f"sessions/{session}/",
    ):
        yield person.page(route)
    yield person.get("copy/", session=session)
    for route in ("export/", "story/", "characters/export/", "characters/deleted/"):
        yield person.get(route)
    for route in ("export/", "story/", "cast/export/"):
        yield person.page(route)
    yield person.pages.get("/")
    yield person.get("log/", limit=200)
    yield person.get("stream/", after=0)
    yield person.page("stream/", after=0)
    for seq in seqs:
        yield from (person.get(f"log/{seq}/"), person.get("copy/", entry=seq))
        yield from (person.page(f"log/{seq}/"), person.page(f"log/{seq}/options/"))
    for character in characters:
        yield from (person.read(character), person.pages.get(f"/characters/{character}/"))
        yield from (
            person.get("log/", character=character),
            person.get("copy/", character=character),
        )
        yield person.api.get(f"/api/v1/characters/{character}/export/")
        yield person.pages.get(f"/characters/{character}/export/")
        yield person.page(f"records/character/{character}/edit/", path='["gm_notes"]')
        yield person.api.post(
            f"{group.api}odds/maid/check/", {"character": character, "attribute": "luck"}
        )


def text_of(response):
    if not response.streaming:
        return response.text
    content = saved(response)
    return str(unzipped(content)) if content.startswith(b"PK") else content.decode()


def found_in(texts):
    numbers = set(map(int, re.findall(r"7100\d\d", " ".join(texts))))
    return {name for name, number in PLANTED.items() if number in numbers}


def known_to(who):
    return {name for name, (_number, readers) in SECRETS.items() if who == "gm" or who in readers}


def test_a_secret_leaves_by_no_route(group, odile, receiver, settings, mailoutbox):
    settings.SENDS_EMAIL = True
    User.objects.exclude(id=group.gm.id).update(email="player@example.org", email_when_waiting=True)
    for kind in ("json", "discord"):
        group.gm.api.post(f"{group.api}webhooks/", {"url": receiver.url, "format": kind})
    group.gm.api.post(f"{group.api}public-links/", {"on": True})
    characters = plant(group, odile)
    campaign = Campaign.objects.get()
    seqs = range(1, campaign.seq + 1)

    for who in ("gm", "owner", "other", "spectator", "outsider"):
        person = group[who]
        responses = list(member_routes(group, person, characters, seqs))
        assert found_in(map(text_of, responses)) == known_to(who), who
        if who != "outsider":
            hits = {name for name, number in PLANTED.items() if person.log(q=str(number))}
            assert hits <= known_to(who), who

    for webhook in delivery.due():
        delivery.catch_up(webhook.id)
    mail.send_due()
    targets = [("entry", str(seq)) for seq in seqs] + [("character", each) for each in characters]
    outside = {
        "webhooks": [body.decode() for _headers, body in receiver.requests],
        "email": [email.subject + email.body for email in mailoutbox],
        "public links": [Client().get(public_path(campaign, *each)).text for each in targets],
        "the GM's copies": [group.gm.get("copy/", **{kind: name}).text for kind, name in targets],
    }
    for route, texts in outside.items():
        assert (bool(texts), found_in(texts)) == (True, set()), route
